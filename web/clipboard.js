// Copying. A page that is served without HTTPS, or within another site, is not given every way to do it, or any.
"use strict";

(() => {
  const dialog = document.getElementById("copying");
  const field = dialog.querySelector("textarea");
  let wasRefused = false;

  function copyByCommand(text) {
    let isCopied = false;
    const supply = (event) => {
      event.preventDefault();
      event.clipboardData.setData("text/plain", text);
      isCopied = true;
    };
    addEventListener("copy", supply);
    document.execCommand("copy");
    removeEventListener("copy", supply);
    return isCopied;
  }

  async function copy(text) {
    try {
      if (!copyByCommand(text)) await navigator.clipboard.writeText(text);
    } catch {
      // The user may always copy what she has selected.
      wasRefused = true;
      field.value = text;
      dialog.showModal();
      field.select();
      hexariumScreen.wake();
    }
  }

  dialog.querySelector("button").addEventListener("click", () => dialog.close());
  // Keys are for the dialog alone.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());

  function register_plugin({ env }) {
    env.hexarium_copy = (text) => void copy(get_js_object(text));
    env.hexarium_take_copy_refusal = () => {
      const answer = wasRefused;
      wasRefused = false;
      return answer;
    };
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_clipboard", version: 1 });
})();
