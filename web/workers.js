// Starts Web Workers for the program, and passes their messages. Its other half is src/window/platform/web_workers.rs.
"use strict";

const hexariumWorkers = (() => {
  // start.js sets `module` to the compiled program, so that no worker has to download or compile it.
  const shared = { address: new URL(`worker.js?release=${RELEASE}`, location.href).href, module: null };
  const pools = new Map();
  let lastPool = 0;

  function startWorker(pool, number, firstMessage) {
    const worker = new Worker(shared.address);
    const hear = (message) => hasStopped || wasm_exports.hexarium_hear_worker(pool, number, js_object(message));
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = worker.onmessageerror = (event) => {
      event.preventDefault();
      hear(new Uint8Array());
    };
    pools.get(pool).push(worker);
    worker.postMessage(shared.module);
    worker.postMessage(firstMessage);
  }

  function stop(pool) {
    pools.get(pool)?.forEach((worker) => worker.terminate());
    pools.delete(pool);
    // Not at once: the program may be in the middle of a frame.
    setTimeout(hexariumScreen.wake);
  }

  function register_plugin({ env }) {
    env.hexarium_start_workers = (most, message) => {
      const [pool, count] = [++lastPool, Math.min(most, navigator.hardwareConcurrency || 1)];
      pools.set(pool, []);
      try {
        for (let number = 0; number < count; number++) startWorker(pool, number, get_js_object(message));
        return pool;
      } catch {
        // A sandboxed frame may not start any.
        stop(pool);
        return 0;
      }
    };
    env.hexarium_tell_worker = (pool, number, message) => pools.get(pool)[number].postMessage(get_js_object(message));
    env.hexarium_stop_workers = stop;
    // Only workers call this.
    env.hexarium_tell_page = () => {};
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_workers", version: 1 });
  return shared;
})();
