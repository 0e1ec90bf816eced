//! The storage in the browser. Its other half is `web/storage.js`.

use std::collections::BTreeMap;

use sapp_jsutils::{JsObject, JsObjectWeak};

use crate::error::{Error, Result};

// Sound, since they pass only numbers: each stands for itself, or for an object that the page keeps.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn hexarium_random_number() -> u32;
    safe fn hexarium_storage_stamp() -> u32;
    safe fn hexarium_storage_stamps() -> JsObject;
    safe fn hexarium_storage_get(key: JsObjectWeak) -> JsObject;
    safe fn hexarium_storage_set(key: JsObjectWeak, bytes: JsObjectWeak) -> bool;
    safe fn hexarium_storage_remove(key: JsObjectWeak);
    safe fn hexarium_storage_ask_to_persist();
    safe fn hexarium_storage_is_persistent() -> bool;
}

/// How many changes the page had counted when a key, or any key, last changed.
pub type Stamp = u32;

pub fn random_number() -> u32 {
    hexarium_random_number()
}

fn text_of(object: JsObject) -> Option<String> {
    let mut bytes = Vec::new();
    Some(object).filter(|object| !object.is_nil())?.to_byte_buffer(&mut bytes);
    String::from_utf8(bytes).ok()
}

pub struct Backend;

impl Backend {
    /// A browser gives a site about 5 MB in all.
    pub const MOST_BYTES: usize = 2 << 20;

    pub fn of_user() -> Self {
        Self
    }

    pub fn stamp(&self) -> Stamp {
        hexarium_storage_stamp()
    }

    pub fn stamps(&self) -> BTreeMap<String, Stamp> {
        text_of(hexarium_storage_stamps()).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        text_of(hexarium_storage_get(JsObject::string(key).weak()))
    }

    pub fn set(&self, key: &str, text: &str) -> Result<()> {
        let is_stored = hexarium_storage_set(JsObject::string(key).weak(), JsObject::buffer(text.as_bytes()).weak());
        is_stored.then_some(()).ok_or_else(|| Error::failure("the browser's storage is full, or is switched off"))
    }

    /// Firefox asks the user before it makes a storage persistent. So that waits for an update, which holds work of
    /// her own, and does not come with the first run that is kept.
    pub fn update(&self, key: &str, change: impl FnOnce(Option<String>) -> String) -> Result<()> {
        hexarium_storage_ask_to_persist();
        self.set(key, &change(self.get(key)))
    }

    pub fn remove(&self, key: &str) {
        hexarium_storage_remove(JsObject::string(key).weak());
    }

    pub fn caveat(&self) -> Option<&'static str> {
        let words = "The browser may erase what it keeps, as Safari does after seven days without a visit. \
                     Save what matters as a file.";
        (!hexarium_storage_is_persistent()).then_some(words)
    }
}
