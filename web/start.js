// Downloads the program and starts it, and then keeps a copy of the site for offline.js to serve.
"use strict";

(() => {
  const PROGRAM = "hexarium.wasm";
  const programAddress = new URL(`${PROGRAM}?release=${RELEASE}`, location.href).href;

  // The chart library links wasm-bindgen, for measuring text that our charts never measure.
  const absent = (name) => () => { throw new Error(`${name} is not provided`); };
  const unused = new Proxy({}, { get: (_, name) => (String(name).startsWith("__wb") ? absent(name) : undefined) });
  importObject.__wbindgen_placeholder__ = importObject.__wbindgen_externref_xform__ = unused;
  Object.setPrototypeOf(importObject.env, unused);

  // It is compiled from its bytes, so the content type that the server gives it does not matter.
  async function download() {
    try {
      const response = await fetch(programAddress);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const [reader, parts] = [response.body.getReader(), []];
      for (let part; (part = (await reader.read()).value); ) {
        parts.push(part);
        progressBar.value += part.length;
      }
      return await new Blob(parts).arrayBuffer();
    } catch (error) {
      stopWith(`${PROGRAM} could not be downloaded (${error.message}). Reload the page to try again.`);
    }
  }

  // The page and its scripts go in together, and last, so that the copy is always one whole release.
  async function keepCopy(program) {
    const { scope } = await navigator.serviceWorker.register("offline.js");
    const cache = await caches.open(`hexarium ${scope}`);
    const scripts = [...ourScripts().map((script) => script.src), hexariumWorkers.address];
    if (await cache.match(scripts[0])) return;
    await cache.put(programAddress, new Response(program));
    await cache.addAll([new Request(scope, { cache: "no-cache" }), ...scripts]);
    for (const request of await cache.keys()) {
      if (![scope, programAddress, ...scripts].includes(request.url)) await cache.delete(request);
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
    hexariumWorkers.module = module;
    register_plugins(plugins);
    wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
    wasm_memory = wasm_exports.memory;
    plugins.forEach((plugin) => plugin.on_init?.());
    wasm_exports.main();
    // Without HTTPS, in a sandbox, or with a full disk there is no copy, and each visit needs the network.
    keepCopy(bytes).catch(() => {});
  }

  start().catch((error) => stopWith(`Hexarium could not start (${error.message}). Reload the page to try again.`));
})();
