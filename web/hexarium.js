// What the window asks of the page. Its other half is src/window/host/browser.rs.
"use strict";

(() => {
  const status = document.getElementById("status");
  const chooser = document.getElementById("chooser");
  const wake = () => importObject.env.sapp_schedule_update();
  let opened = null;
  let unsaved = false;
  let alarm;

  // -1 is what the Rust side knows as nil.
  const handle = (value) => (value === null ? -1 : js_object(value));

  async function take(file) {
    if (!file) return;
    opened = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    chooser.value = "";
    canvas.focus();
    wake();
  }

  chooser.addEventListener("change", () => take(chooser.files[0]));
  window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  // The window has its own use for these keys.
  canvas.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && "os=-".includes(event.key)) event.preventDefault();
  });
  window.addEventListener("error", (event) => {
    status.textContent = `Hexarium has stopped (${event.message}). Reload the page to start again.`;
    status.hidden = false;
  });

  function register_plugin({ env }) {
    env.hexarium_started = () => {
      status.hidden = true;
      window.ondrop = (event) => {
        event.preventDefault();
        take(event.dataTransfer.files[0]);
      };
    };
    env.hexarium_parameter = (name) => handle(new URLSearchParams(location.search).get(get_js_object(name)));
    env.hexarium_choose_file = () => chooser.click();
    env.hexarium_take_file = () => {
      const file = opened;
      opened = null;
      return handle(file);
    };
    env.hexarium_download = (name, bytes) => {
      const link = document.createElement("a");
      link.download = get_js_object(name);
      link.href = URL.createObjectURL(new Blob([get_js_object(bytes)]));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    };
    env.hexarium_set_unsaved = (value) => { unsaved = value !== 0; };
    env.hexarium_wake_in = (milliseconds) => {
      clearTimeout(alarm);
      alarm = setTimeout(wake, milliseconds);
    };
    env.hexarium_transcript = (text) => { window.transcript = get_js_object(text); };
    // miniquad only remembers the text for the next Ctrl+C, so a Copy button would do nothing.
    const remember = env.sapp_set_clipboard;
    env.sapp_set_clipboard = (text, length) => {
      remember(text, length);
      navigator.clipboard?.writeText(UTF8ToString(text, length));
    };
  }

  // The chart library links wasm-bindgen, for measuring text that our charts never measure.
  const absent = (name) => () => { throw new Error(`${name} is not provided`); };
  const unused = new Proxy({}, { get: (_, name) => (String(name).startsWith("__wb") ? absent(name) : undefined) });
  importObject.__wbindgen_placeholder__ = importObject.__wbindgen_externref_xform__ = unused;
  Object.setPrototypeOf(importObject.env, unused);

  miniquad_add_plugin({ register_plugin, name: "hexarium", version: 1 });
  load("hexarium.wasm");
})();
