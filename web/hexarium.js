// Starts the program, and gives it the link and files. Its other half is src/window/host/browser.rs.
"use strict";

(() => {
  const PROGRAM = "hexarium.wasm";
  const chooser = document.getElementById("chooser");
  let opened = null;
  let unsaved = false;
  let link = location.hash ? location.href : null;

  // -1 is what the Rust side knows as nil.
  const handle = (value) => (value === null ? -1 : js_object(value));

  // A file that is too large for the program's memory, or cannot be read, is handed over without its bytes.
  async function take(file, how = {}) {
    if (!file) return;
    const buffer = file.size < 2 ** 29 ? await file.arrayBuffer().catch(() => null) : null;
    opened = buffer ? { name: file.name, bytes: new Uint8Array(buffer), ...how } : { name: file.name };
    chooser.value = "";
    canvas.focus();
    hexariumScreen.wake();
  }

  chooser.addEventListener("change", () => take(chooser.files[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0], { dropped: true });
  });
  addEventListener("hashchange", () => {
    link = location.hash ? location.href : null;
    hexariumScreen.wake();
  });
  addEventListener("beforeunload", (event) => unsaved && !hasStopped && event.preventDefault());

  function register_plugin({ env }) {
    env.hexarium_started = () => { statusLine.hidden = !hasStopped; };
    env.hexarium_query = () => js_object(JSON.stringify([...new URLSearchParams(location.search)]));
    env.hexarium_site = () => js_object(location.origin + location.pathname);
    env.hexarium_take_link = () => {
      const address = link;
      link = null;
      return handle(address);
    };
    env.hexarium_show_link = (address) => {
      const fragment = get_js_object(address).replace(/^[^#]*/, "");
      history.replaceState(null, "", location.pathname + location.search + fragment);
    };
    env.hexarium_choose_file = () => chooser.click();
    env.hexarium_take_file = () => {
      const file = opened;
      opened = null;
      return handle(file);
    };
    env.hexarium_download = (name, bytes) => {
      const anchor = document.createElement("a");
      anchor.download = get_js_object(name);
      anchor.href = URL.createObjectURL(new Blob([get_js_object(bytes)]));
      anchor.click();
      setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
    };
    env.hexarium_set_unsaved = (value) => { unsaved = value !== 0; };
    env.hexarium_transcript = (text) => { window.transcript = get_js_object(text); };
  }

  // The chart library links wasm-bindgen, for measuring text that our charts never measure.
  const absent = (name) => () => { throw new Error(`${name} is not provided`); };
  const unused = new Proxy({}, { get: (_, name) => (String(name).startsWith("__wb") ? absent(name) : undefined) });
  importObject.__wbindgen_placeholder__ = importObject.__wbindgen_externref_xform__ = unused;
  Object.setPrototypeOf(importObject.env, unused);

  // It is compiled from its bytes, so the content type that the server gives it does not matter.
  async function download() {
    try {
      const response = await fetch(PROGRAM);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return await response.arrayBuffer();
    } catch (error) {
      stopWith(`${PROGRAM} could not be downloaded (${error.message}). Reload the page to try again.`);
    }
  }

  async function start() {
    if (location.protocol === "file:") {
      return stopWith("Hexarium cannot start from a file: it needs a web server. In its folder, run: python3 -m http.server");
    }
    if (!window.WebAssembly) return stopWith("Hexarium needs WebAssembly, which this browser lacks or has switched off.");
    if (!canvas.getContext("webgl")) {
      return stopWith("Hexarium needs WebGL, which this browser lacks or has switched off. Turn on graphics acceleration in its settings, or try another browser.");
    }
    const bytes = await download();
    if (hasStopped) return;
    const module = await WebAssembly.compile(bytes).catch(() =>
      stopWith(`${PROGRAM} is not a program that this browser can run. The download was cut short, the server sent another page in its place, or the browser is too old.`),
    );
    if (hasStopped) return;
    register_plugins(plugins);
    wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
    wasm_memory = wasm_exports.memory;
    plugins.forEach((plugin) => plugin.on_init?.());
    wasm_exports.main();
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium", version: 1 });
  start().catch((error) => stopWith(`Hexarium could not start (${error.message}). Reload the page to try again.`));
})();
