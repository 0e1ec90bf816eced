// Texts that are kept between sittings. Its other half is src/window/host/storage.rs.
"use strict";

(() => {
  // Other pages of the site share the storage.
  const PREFIX = "hexarium/";
  const item = (key) => PREFIX + get_js_object(key);
  // Texts cross as UTF-8. -1 is what the Rust side knows as nil.
  const handle = (text) => (text === null ? -1 : js_object(new TextEncoder().encode(text)));

  // A storage that is full or switched off throws.
  const orElse = (failure, use) => (...values) => {
    try {
      return use(...values);
    } catch {
      return failure;
    }
  };

  function register_plugin({ env }) {
    env.hexarium_storage_keys = orElse(-1, () => {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return handle(ours.map((key) => key.slice(PREFIX.length)).join("\n"));
    });
    env.hexarium_storage_get = orElse(-1, (key) => handle(localStorage.getItem(item(key))));
    env.hexarium_storage_set = orElse(false, (key, bytes) => {
      localStorage.setItem(item(key), new TextDecoder().decode(get_js_object(bytes)));
      return true;
    });
    env.hexarium_storage_remove = orElse(undefined, (key) => localStorage.removeItem(item(key)));
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_storage", version: 1 });
})();
