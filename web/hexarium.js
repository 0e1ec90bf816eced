// Gives the program its link and its files. Its other half is src/window/platform/host/browser.rs.
"use strict";

(() => {
  // By a file's ending. Phones go by the type to decide what can open a download.
  const MEDIA_TYPES = {
    csv: "text/csv", html: "text/html", png: "image/png", svg: "image/svg+xml", toml: "application/toml", txt: "text/plain",
  };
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

  // Says whether the browser has surely taken it. The site around a frame can forbid downloads, which raises no error:
  // the only sign is that the browser announces none, and not every browser announces any.
  function download(name, bytes) {
    const anchor = document.createElement("a");
    const type = MEDIA_TYPES[name.split(".").pop()] ?? "application/octet-stream";
    Object.assign(anchor, { download: name, href: URL.createObjectURL(new Blob([bytes], { type })) });
    let isAnnounced = false;
    const note = () => { isAnnounced = true; };
    window.navigation?.addEventListener("navigate", note);
    anchor.click();
    window.navigation?.removeEventListener("navigate", note);
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
    return isAnnounced || (window === top && origin !== "null");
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
    env.hexarium_started = () => { statusBox.hidden = !hasStopped; };
    env.hexarium_query = () => js_object(JSON.stringify([...new URLSearchParams(location.search)]));
    env.hexarium_site = () => js_object(location.origin + location.pathname);
    env.hexarium_open_manual = () => open("manual/") !== null;
    env.hexarium_take_link = () => {
      const address = link;
      link = null;
      return handle(address);
    };
    env.hexarium_show_link = (address) => {
      const fragment = get_js_object(address).replace(/^[^#]*/, "");
      history.replaceState(null, "", location.href.replace(/#.*/, "") + fragment);
    };
    env.hexarium_choose_file = () => chooser.click();
    env.hexarium_take_file = () => {
      const file = opened;
      opened = null;
      return handle(file);
    };
    env.hexarium_download = (name, bytes) => download(get_js_object(name), get_js_object(bytes));
    env.hexarium_set_unsaved = (value) => { unsaved = value !== 0; };
    env.hexarium_transcript = (text) => { window.transcript = get_js_object(text); };
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium", version: 1 });
})();
