// Texts that are kept between visits. Its other half is src/window/platform/host/storage/browser.rs.
"use strict";

(() => {
  // Other pages of the site share the storage.
  const PREFIX = "hexarium/";
  const item = (key) => PREFIX + get_js_object(key);
  // Texts cross as UTF-8. -1 is what the Rust side knows as nil.
  const handle = (text) => (text === null ? -1 : js_object(new TextEncoder().encode(text)));

  // How many changes have been counted, and the count at each item's last change and at the last that may concern any.
  let changes = 0;
  const stamps = new Map();
  let stampOfAll = 0;
  let isPersistent = false;
  let hasAskedToPersist = false;

  // Without a name, any item may have changed.
  function noteChange(name) {
    if (name) stamps.set(name, ++changes);
    else stampOfAll = ++changes;
    hexariumScreen.wake();
  }

  // Other tabs' changes come as events, which a page misses while the browser has it put away.
  addEventListener("storage", (event) => noteChange(event.key));
  document.addEventListener("visibilitychange", () => noteChange());

  function notePersistence(answer) {
    answer?.then((granted) => {
      isPersistent = granted;
      hexariumScreen.wake();
    }, () => {});
  }

  // A storage that is full or switched off throws.
  const orElse = (failure, use) => (...values) => {
    try {
      return use(...values);
    } catch {
      return failure;
    }
  };

  function register_plugin({ env }) {
    env.hexarium_random_number = () => crypto.getRandomValues(new Uint32Array(1))[0];
    env.hexarium_storage_stamp = () => changes;
    env.hexarium_storage_stamps = orElse(-1, () => {
      const ours = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
      const stamped = ours.map((name) => [name.slice(PREFIX.length), Math.max(stamps.get(name) ?? 0, stampOfAll)]);
      return handle(JSON.stringify(Object.fromEntries(stamped)));
    });
    env.hexarium_storage_get = orElse(-1, (key) => handle(localStorage.getItem(item(key))));
    env.hexarium_storage_set = orElse(false, (key, bytes) => {
      localStorage.setItem(item(key), new TextDecoder().decode(get_js_object(bytes)));
      noteChange(item(key));
      return true;
    });
    env.hexarium_storage_remove = orElse(undefined, (key) => {
      localStorage.removeItem(item(key));
      noteChange(item(key));
    });
    env.hexarium_storage_is_persistent = () => isPersistent;
    env.hexarium_storage_ask_to_persist = () => {
      if (!hasAskedToPersist) notePersistence(navigator.storage?.persist());
      hasAskedToPersist = true;
    };
    notePersistence(navigator.storage?.persisted());
  }

  miniquad_add_plugin({ register_plugin, name: "hexarium_storage", version: 1 });
})();
