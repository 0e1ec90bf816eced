// A Web Worker. Its first message is the compiled program, which is given all later ones. See workers.js.
"use strict";

// The page's other imports are of no use without a window.
const withStubs = (imports) =>
  new Proxy(imports, { get: (_, name) => imports[name] ?? (() => { throw new Error(`${name} is not provided`); }) });
const env = {
  now: () => Date.now() / 1000,
  hexarium_tell_page: (handle) => {
    const message = get_js_object(handle);
    postMessage(message, [message.buffer]);
  },
};

// sapp_jsutils.js needs these two names.
var wasm_memory;
var miniquad_add_plugin = (plugin) => plugin.register_plugin({ env });
importScripts(`sapp_jsutils.js${location.search}`);

onmessage = ({ data: module }) => {
  const { exports } = new WebAssembly.Instance(module, new Proxy({}, { get: () => withStubs(env) }));
  wasm_memory = exports.memory;
  onmessage = ({ data }) => exports.hexarium_serve(js_object(data));
};
onmessageerror = () => postMessage(new Uint8Array());
