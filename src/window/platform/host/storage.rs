//! Texts that are kept between launches, by key: in the user's data folder, or in the browser's storage.
//!
//! A key is made of lower-case letters, digits and hyphens. Several windows may share the storage.

#[cfg(target_arch = "wasm32")]
pub use in_browser::Storage;
#[cfg(not(target_arch = "wasm32"))]
pub use in_folder::Storage;

#[cfg(not(target_arch = "wasm32"))]
mod in_folder {
    use std::io::Write;
    use std::path::PathBuf;
    use std::{fs, io};

    use crate::error::{Error, Result};
    use crate::files::io_error;

    /// Names a folder to use in place of the user's data folder.
    const DATA: &str = "HEXARIUM_DATA";
    const ENDING: &str = ".kept";

    /// A file for each key.
    pub struct Storage {
        folder: Option<PathBuf>,
    }

    impl Storage {
        pub const MOST_BYTES: usize = 64 << 20;

        pub fn of_user() -> Self {
            let usual = || Some(directories::ProjectDirs::from("", "", "Hexarium")?.data_local_dir().into());
            let named = std::env::var_os(DATA).filter(|folder| !folder.is_empty()).map(PathBuf::from);
            Self { folder: named.or_else(usual).filter(|_| !cfg!(test)) }
        }

        #[cfg(test)]
        pub fn in_folder(folder: &std::path::Path) -> Self {
            Self { folder: Some(folder.into()) }
        }

        fn file(&self, key: &str) -> Option<PathBuf> {
            Some(self.folder.as_ref()?.join(format!("{key}{ENDING}")))
        }

        pub fn keys(&self) -> Vec<String> {
            let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
            files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(ENDING)?.into())).collect()
        }

        pub fn get(&self, key: &str) -> Option<String> {
            fs::read_to_string(self.file(key)?).ok()
        }

        /// A text is replaced whole. It is not flushed to the disk, which would hold up the frame.
        pub fn set(&self, key: &str, text: &str) -> Result<()> {
            let (Some(folder), Some(file)) = (&self.folder, self.file(key)) else {
                return Err(Error::failure(format!("there is no data folder; name one in {DATA}")));
            };
            let replace = || -> io::Result<()> {
                fs::create_dir_all(folder)?;
                let mut fresh = tempfile::NamedTempFile::new_in(folder)?;
                fresh.write_all(text.as_bytes())?;
                fresh.persist(&file).map(drop).map_err(|refused| refused.error)
            };
            replace().map_err(|error| io_error(folder, error))
        }

        pub fn remove(&self, key: &str) {
            self.file(key).and_then(|file| fs::remove_file(file).ok());
        }
    }
}

/// Its other half is `web/storage.js`.
#[cfg(target_arch = "wasm32")]
mod in_browser {
    use sapp_jsutils::{JsObject, JsObjectWeak};

    use crate::error::{Error, Result};

    // Sound, since they pass only numbers: each stands for an object that the page keeps.
    #[allow(unsafe_code)]
    unsafe extern "C" {
        safe fn hexarium_storage_keys() -> JsObject;
        safe fn hexarium_storage_get(key: JsObjectWeak) -> JsObject;
        safe fn hexarium_storage_set(key: JsObjectWeak, bytes: JsObjectWeak) -> bool;
        safe fn hexarium_storage_remove(key: JsObjectWeak);
    }

    fn text_of(object: JsObject) -> Option<String> {
        let mut bytes = Vec::new();
        Some(object).filter(|object| !object.is_nil())?.to_byte_buffer(&mut bytes);
        String::from_utf8(bytes).ok()
    }

    pub struct Storage;

    impl Storage {
        /// A browser gives a site about 5 MB in all.
        pub const MOST_BYTES: usize = 2 << 20;

        pub fn of_user() -> Self {
            Self
        }

        pub fn keys(&self) -> Vec<String> {
            text_of(hexarium_storage_keys()).unwrap_or_default().lines().map(Into::into).collect()
        }

        pub fn get(&self, key: &str) -> Option<String> {
            text_of(hexarium_storage_get(JsObject::string(key).weak()))
        }

        pub fn set(&self, key: &str, text: &str) -> Result<()> {
            let is_stored =
                hexarium_storage_set(JsObject::string(key).weak(), JsObject::buffer(text.as_bytes()).weak());
            is_stored.then_some(()).ok_or_else(|| Error::failure("the browser's storage is full, or is switched off"))
        }

        pub fn remove(&self, key: &str) {
            hexarium_storage_remove(JsObject::string(key).weak());
        }
    }
}
