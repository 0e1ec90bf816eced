//! What a handed-in page holds as data, from which it is verified and from which its student can go on.
//!
//! It is the `content` of a `meta` element: the version, a full stop, and the data as [`pack`] gives it. Version 1
//! lacks the digest, the moments' charts and the measurements' curves, and its page shows no warnings.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::work::Work;
use crate::config::MAX_FILE_BYTES;
use crate::error::{Error, Result};

/// Narrow enough to be read on a phone. A wider screen shows several charts side by side.
pub const CHART_SIZE: [u32; 2] = [380, 240];
const VERSION: u32 = 2;
const MARK: &str = "name=\"hexarium-hand-in\" content=\"";

#[derive(Serialize, Deserialize)]
pub struct PageData {
    pub engine: u32,
    /// The lesson's file.
    pub lesson: String,
    #[serde(flatten)]
    pub work: Work,
    /// Of all the words, links and pictures that the page shows.
    pub digest: Option<String>,
}

impl PageData {
    pub fn is_in(text: &str) -> bool {
        text.trim_start().starts_with('<') && text.contains(MARK)
    }

    pub fn read(page: &str) -> Result<Self> {
        let Some((_, rest)) = page.split_once(MARK) else {
            return Err(Error::input("this is not a page that a lesson has made"));
        };
        let damaged = || Error::input("it is damaged or cut short");
        let (version, packed) = rest.split('"').next().and_then(|data| data.split_once('.')).ok_or_else(damaged)?;
        match version.parse::<u32>() {
            Ok(1..=VERSION) if page.contains("</footer>") => unpack(packed).ok_or_else(damaged),
            Ok(newer) if newer > VERSION => Err(Error::input("it is from a newer Hexarium; update to open it")),
            _ => Err(damaged()),
        }
    }

    pub fn to_text(&self) -> String {
        format!("{VERSION}.{}", pack(self))
    }
}

/// Data as a short text of letters, digits, `-` and `_`.
pub fn pack(data: &impl Serialize) -> String {
    let json = serde_json::to_vec(data).expect("it is plain data");
    BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(&json, 6))
}

pub fn unpack<T: DeserializeOwned>(text: &str) -> Option<T> {
    let packed = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MAX_FILE_BYTES).ok()?;
    serde_json::from_str(str::from_utf8(&json).ok()?).ok()
}
