//! A student's work, kept between sittings as she goes.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Part;
use crate::course::{Answers, Evidence, Lesson};
use crate::error::Result;
use crate::files::{pack, unpack};
use crate::window::platform::host::Storage;

const WORDS: &str = "lesson-words-";
const EVIDENCE: &str = "lesson-evidence-";
/// For the files of lessons that are not built in, so that the menu can offer them again.
const FILES: &str = "lesson-file-";

/// What changes with every key that she types. The evidence, which is large, is kept apart.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    pub answers: Answers,
    pub part: Part,
    /// The numbers of the steps whose buttons she has pressed.
    pub done: Vec<usize>,
}

/// The place of one lesson's work in the storage.
pub struct Keeper {
    storage: Storage,
    /// Of the title and the question, so that her work outlasts other corrections to the lesson.
    digest: String,
}

impl Keeper {
    pub fn new(storage: Storage, lesson: &Lesson) -> Self {
        let digest = format!("{:016x}", xxh3_64(format!("{}\n{}", lesson.title, lesson.question).as_bytes()));
        Self { storage, digest }
    }

    fn key(&self, prefix: &str) -> String {
        format!("{prefix}{}", self.digest)
    }

    pub fn words(&self) -> Words {
        self.storage.get(&self.key(WORDS)).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn evidence(&self) -> Evidence {
        self.storage.get(&self.key(EVIDENCE)).and_then(|text| unpack(&text)).unwrap_or_default()
    }

    pub fn keep_words(&self, words: &Words) -> Result<()> {
        self.storage.set(&self.key(WORDS), &serde_json::to_string(words).expect("they are plain data"))
    }

    pub fn keep_evidence(&self, evidence: &Evidence) -> Result<()> {
        self.storage.set(&self.key(EVIDENCE), &pack(evidence))
    }

    /// If it fails, her link or file still opens the lesson.
    pub fn keep_file(&self, lesson: &Lesson) {
        if lesson.built_in_name().is_none() {
            self.storage.set(&self.key(FILES), &pack(&(&lesson.title, &lesson.text))).ok();
        }
    }

    pub fn erase(&self) {
        [WORDS, EVIDENCE].into_iter().for_each(|prefix| self.storage.remove(&self.key(prefix)));
    }
}

/// The title and file of each lesson that was opened here and is not built in.
pub fn kept_files(storage: &Storage) -> Vec<(String, String)> {
    let keys = storage.keys().into_iter().filter(|key| key.starts_with(FILES));
    let mut files: Vec<_> = keys.filter_map(|key| unpack(&storage.get(&key)?)).collect();
    files.sort();
    files
}
