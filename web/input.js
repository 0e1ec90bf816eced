// Reports the page's pointer, touch, key and text events as the `Action`s of src/window/platform/input/action.rs.
"use strict";

(() => {
  // While a text is edited, this hidden field has the focus. It raises the on-screen keyboard, and composes accents.
  const keyboard = document.getElementById("keyboard");
  // The field always holds this much, since Backspace on an on-screen keyboard shows only as a shorter text.
  const PADDING = "\u200b".repeat(32);
  // By their bits in a pointer event's `buttons`.
  const BUTTONS = { primary: 1, secondary: 2, middle: 4 };
  // With Ctrl or Cmd these are ours. All else, such as reloading and zooming, stays the browser's.
  const COMMAND_KEYS = /^([acosxyz]|Arrow.*|Home|End|Backspace|Delete|Enter)$/i;
  const PLACE_NAMES = { BracketLeft: "[", BracketRight: "]" };
  const MOST_FRAMES_AT_ONCE = 8;

  let actions = [];
  let isBehind = false;
  let heldButtons = 0;
  let fieldText = "";
  let isComposing = false;

  function report(...more) {
    actions.push(...more);
    hexariumScreen.wake();
  }

  // A browser opens the keyboard, a file dialog or the clipboard only while it handles the tap or key that asks for it.
  function catchUp() {
    for (let frames = 0; frames < MOST_FRAMES_AT_ONCE && (isBehind || actions.length > 0); frames++) animation();
  }

  // Pointers

  function place(event) {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top].map((length) => length * devicePixelRatio);
  }

  // Each event says which buttons are down, so a release that the page never saw is made up for at the next.
  function setButtons(buttons) {
    for (const [name, bit] of Object.entries(BUTTONS)) {
      if ((buttons ^ heldButtons) & bit) report(buttons & bit ? { press: name } : { release: name });
    }
    heldButtons = buttons;
  }

  for (const [type, phase] of Object.entries({ pointerdown: "start", pointermove: "move", pointerup: "end", pointercancel: "cancel" })) {
    canvas.addEventListener(type, (event) => {
      if (event.pointerType === "mouse") {
        if (phase === "start") canvas.setPointerCapture(event.pointerId);
        // A drag that began outside the page is not ours.
        const buttons = phase === "start" || heldButtons ? event.buttons : 0;
        if (phase === "move") setButtons(buttons & heldButtons);
        if (phase !== "cancel") report({ shift: event.shiftKey }, { move: place(event) });
        setButtons(buttons);
      } else if (phase === "move" && !event.buttons) {
        report({ move: place(event) }); // a pen above the screen
      } else {
        report({ touch: { finger: event.pointerId >>> 0, phase, at: place(event), seconds: event.timeStamp / 1000 } });
      }
      if (phase === "end") catchUp();
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && !heldButtons && report("leave"));
  addEventListener("blur", () => setButtons(0));
  // Left to itself, the browser would open its menu, and take the focus from the hidden field.
  for (const type of ["contextmenu", "mousedown", "touchend"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
  canvas.addEventListener("pointerdown", () => document.activeElement === keyboard || canvas.focus());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixelsPerUnit = [0.5, 17, canvas.clientHeight][event.deltaMode];
    const [x, y] = [event.deltaX, event.deltaY].map((turn) => -turn * pixelsPerUnit);
    // A pinch on a touchpad comes as the wheel with Ctrl.
    const zoom = Math.exp(Math.max(-0.3, Math.min(0.3, y / 50)));
    report(event.ctrlKey ? { zoom } : { scroll: [x * devicePixelRatio, y * devicePixelRatio] });
  }, { passive: false });

  // Keys

  addEventListener("keydown", (event) => {
    if (hasStopped || event.isComposing || event.keyCode === 229 || /^F\d+$/.test(event.key)) return;
    const altGr = event.getModifierState("AltGraph");
    const [ctrl, alt, meta] = [event.ctrlKey && !altGr, event.altKey && !altGr, event.metaKey];
    const isCommand = (ctrl && !alt) || meta;
    const character = [...(event.key ?? "")].length === 1 ? event.key : null;
    const isInField = event.target === keyboard;
    if (!character && /^(Dead|Unidentified|Process|Shift|Control|Alt.*|Meta)$/.test(event.key)) return;
    if (character && isInField && !isCommand) return; // It comes as text.

    const place = character ? (PLACE_NAMES[event.code] ?? event.code.replace(/^Key|^Digit/, "")) : event.key;
    const name = /^[ -~]$/.test(character) ? character : place;
    const isOurs = isCommand ? COMMAND_KEYS.test(name) : !alt || isInField || character !== null;
    if (!isOurs) return;
    // Alt with a letter may open the browser's own menus.
    if (!alt || isInField) event.preventDefault();
    if (isInField) resetField();
    report({ key: { character, place, ctrl, alt, meta, shift: event.shiftKey, repeat: event.repeat } });
    if (!event.repeat) catchUp();
  });

  // Text

  function resetField() {
    isComposing = false;
    keyboard.value = fieldText = PADDING;
    keyboard.setSelectionRange(PADDING.length, PADDING.length);
  }

  // Whatever has changed at the field's end, by a key, an accent or a suggestion, is done to the window's text too.
  keyboard.addEventListener("input", () => {
    const [before, after] = [[...fieldText], [...keyboard.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    report(...before.slice(same).map(() => ({ key: { place: "Backspace" } })));
    for (const part of after.slice(same).join("").replaceAll(PADDING[0], "").split(/(\n)/)) {
      if (part) report(part === "\n" ? { key: { place: "Enter" } } : { text: part });
    }
    fieldText = keyboard.value;
    if (fieldText.lastIndexOf(PADDING[0]) < PADDING.length / 2) setTimeout(() => isComposing || resetField());
  });
  // The field is left alone while letters come: in Korean the key that ends one syllable has already begun the next.
  keyboard.addEventListener("compositionstart", () => { isComposing = true; });
  keyboard.addEventListener("compositionend", () => { isComposing = false; });
  // An iPhone's Done key only takes the focus away.
  keyboard.addEventListener("blur", (event) => {
    if (event.relatedTarget !== canvas && document.hasFocus()) report("end_typing");
  });
  // A word that is being composed must not follow the cursor to another place.
  canvas.addEventListener("pointerdown", resetField);

  addEventListener("paste", (event) => {
    event.preventDefault();
    report({ paste: event.clipboardData.getData("text/plain") });
  });

  function register_plugin({ env }) {
    let wasTyping = false;
    env.hexarium_is_mac = () => /Mac|iPhone|iPad/.test(navigator.platform);
    env.hexarium_take_actions = () => js_object(JSON.stringify(actions.splice(0)));
    env.hexarium_after_frame = (behind, isTyping, x, y) => {
      isBehind = Boolean(behind);
      // An input method shows its choices beside the field.
      if (isTyping) keyboard.style.translate = `${x / devicePixelRatio}px ${y / devicePixelRatio}px`;
      if (Boolean(isTyping) === wasTyping) return;
      wasTyping = Boolean(isTyping);
      (isTyping ? keyboard : canvas).focus({ preventScroll: true });
      resetField();
    };
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_input", version: 1 });
})();
