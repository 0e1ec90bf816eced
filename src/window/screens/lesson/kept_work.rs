//! A student's work, kept between launches as she goes.
//!
//! Several windows may show one lesson. Each writes only what has been done in it, and takes in what the others write.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::config::Source;
use crate::course::{Answers, Evidence, Lesson, Work, merged, pack, unpack};
use crate::error::Result;
use crate::window::platform::host::Storage;

const PREFIX: &str = "lesson-";
const WORDS: &str = "lesson-words-";
const EVIDENCE: &str = "lesson-evidence-";
/// For the files of lessons that are not built in, so that the menu can offer them again.
const FILES: &str = "lesson-file-";
/// The name that she gave last, in any lesson.
const NAME: &str = "lesson-student-name";

/// The pages of the panel, in order.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
pub enum LessonTab {
    #[default]
    Predict,
    Try,
    Measure,
    Conclude,
    HandIn,
}

/// What changes with every key that she types. The evidence, which is large, is kept apart.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    pub answers: Answers,
    pub part: LessonTab,
    /// The numbers of the steps whose buttons she has pressed.
    pub done: Vec<usize>,
}

/// The work on one lesson, and its place in the storage.
pub struct KeptWork {
    pub words: Words,
    evidence: Evidence,
    storage: Storage,
    /// How its keys end.
    digest: String,
    /// As they were when this window last read or wrote them.
    stored: (Words, Evidence),
    /// The words as they were after the last [`Self::keep`].
    last_words: Words,
    has_new_evidence: bool,
    /// Whether the storage has refused her words, and her evidence.
    is_refused: [bool; 2],
}

/// Of a lesson of the course. The first release kept the work on every lesson under this.
fn title_digest(lesson: &Lesson) -> String {
    format!("{:016x}", xxh3_64(format!("{}\n{}", lesson.title, lesson.question).as_bytes()))
}

/// Keeps the file of a lesson that is not in the course, and gives its digest. If keeping fails, her link or file still
/// opens the lesson.
fn keep_file(storage: &Storage, lesson: &Lesson) -> String {
    let (old, digest) = (title_digest(lesson), lesson.identity());
    let old_file = storage.get(&format!("{FILES}{old}")).and_then(|text| unpack::<(String, String)>(&text));
    let old_lesson =
        old_file.and_then(|(title, text)| Lesson::read(&Source::new(&title, &text).ok()?, |_| Ok(())).ok());
    if old_lesson.is_some_and(|old| old.identity() == digest) {
        // They are copied, since a lesson of the course may have the same title.
        let copy =
            |prefix| storage.get(&format!("{prefix}{old}")).map(|it| storage.set(&format!("{prefix}{digest}"), &it));
        if [WORDS, EVIDENCE].into_iter().filter_map(copy).any(|copied| copied.is_err()) {
            return old;
        }
        storage.remove(&format!("{FILES}{old}"));
    }
    storage.set(&format!("{FILES}{digest}"), &pack(&(&lesson.title, &lesson.text))).ok();
    digest
}

/// The title and file of each lesson that was opened here and is not built in.
pub fn kept_files(storage: &Storage) -> Vec<(String, String)> {
    let keys = storage.keys().into_iter().filter(|key| key.starts_with(FILES));
    let mut files: Vec<_> = keys.filter_map(|key| unpack(&storage.get(&key)?)).collect();
    files.sort();
    files
}

impl KeptWork {
    pub fn new(storage: Storage, lesson: &Lesson) -> Self {
        let digest = if lesson.name_in_course().is_some() { title_digest(lesson) } else { keep_file(&storage, lesson) };
        let words =
            storage.get(&format!("{WORDS}{digest}")).and_then(|text| Words::from_text(&text)).unwrap_or_default();
        let evidence: Evidence =
            storage.get(&format!("{EVIDENCE}{digest}")).and_then(|text| unpack(&text)).unwrap_or_default();
        let (stored, last_words) = ((words.clone(), evidence.clone()), words.clone());
        Self { words, evidence, storage, digest, stored, last_words, has_new_evidence: false, is_refused: [false; 2] }
    }

    fn key(&self, prefix: &str) -> String {
        format!("{prefix}{}", self.digest)
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    pub fn evidence_mut(&mut self) -> &mut Evidence {
        self.has_new_evidence = true;
        &mut self.evidence
    }

    pub fn work(&self) -> Work {
        Work { answers: self.words.answers.clone(), evidence: self.evidence.clone() }
    }

    pub fn is_refused(&self) -> bool {
        self.is_refused.contains(&true)
    }

    /// What to say beside the promise that it is kept.
    pub fn caveat(&self) -> Option<&'static str> {
        self.storage.caveat()
    }

    /// Gives her the name that she has typed in another lesson, unless she has one here.
    pub fn fill_in_name(&mut self) {
        if self.words.answers.name.is_empty() {
            self.words.answers.name = self.storage.get(NAME).unwrap_or_default();
        }
    }

    /// Stores what she has done here, and takes in what she has done in other windows. Call it every frame. It says
    /// whether her answers or her evidence have changed.
    pub fn keep(&mut self) -> Result<bool> {
        let (changed, keys) = (self.storage.changed_keys(PREFIX), [self.key(WORDS), self.key(EVIDENCE)]);
        let mut outcome = Ok(());
        if self.words.answers.name != self.last_words.answers.name {
            self.storage.set(NAME, &self.words.answers.name).ok();
        }
        let has_new_words = self.words != self.last_words;
        if has_new_words || changed.contains(&keys[0]) {
            let kept = exchange(&self.storage, &keys[0], has_new_words, &mut self.words, &mut self.stored.0);
            self.is_refused[0] = kept.is_err() || self.is_refused[0] && !has_new_words;
            outcome = kept;
        }
        let mut is_changed = std::mem::take(&mut self.has_new_evidence);
        if is_changed || changed.contains(&keys[1]) {
            let before = self.evidence.clone();
            let kept = exchange(&self.storage, &keys[1], is_changed, &mut self.evidence, &mut self.stored.1);
            self.is_refused[1] = kept.is_err() || self.is_refused[1] && !is_changed;
            (outcome, is_changed) = (outcome.and(kept), is_changed || before != self.evidence);
        }
        if self.words != self.last_words {
            is_changed |= std::mem::replace(&mut self.last_words, self.words.clone()).answers != self.words.answers;
        }
        outcome.map(|()| is_changed)
    }

    /// Puts other work in its place. It gives the keys that this overwrites, and their texts.
    pub fn replace(&mut self, Work { answers, evidence }: Work) -> Vec<(String, Option<String>)> {
        let lost = [(self.key(WORDS), self.words.to_text()), (self.key(EVIDENCE), self.evidence.to_text())];
        let part = if answers.is_committed { LessonTab::Try } else { LessonTab::Predict };
        (self.words, *self.evidence_mut()) = (Words { answers, part, done: Vec::new() }, evidence);
        lost.into_iter().map(|(key, text)| (key, Some(text))).chain([(NAME.into(), self.storage.get(NAME))]).collect()
    }

    /// The next student is not offered this one's name.
    pub fn forget_name(&self) {
        self.storage.remove(NAME);
    }
}

/// A part of the work that has a key of its own.
trait Stored: Clone {
    fn from_text(text: &str) -> Option<Self>;
    fn to_text(&self) -> String;
    /// What two windows have made of `base`, together.
    fn merged(base: &Self, mine: &Self, theirs: &Self) -> Self;
}

impl Stored for Words {
    fn from_text(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    fn to_text(&self) -> String {
        serde_json::to_string(self).expect("they are plain data")
    }

    /// Each window stays on its own part, if that is open to her.
    fn merged(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let answers = Answers::merged(&base.answers, &mine.answers, &theirs.answers);
        let part = if answers.is_committed { mine.part } else { LessonTab::Predict };
        Self { answers, part, done: merged(&base.done, &mine.done, &theirs.done) }
    }
}

impl Stored for Evidence {
    fn from_text(text: &str) -> Option<Self> {
        unpack(text)
    }

    fn to_text(&self) -> String {
        pack(self)
    }

    fn merged(base: &Self, mine: &Self, theirs: &Self) -> Self {
        Self::merged(base, mine, theirs)
    }
}

/// Merges what the key holds into `mine`, and writes the result if `mine` is new. `base` is what it held before. A key
/// that has vanished, as when a browser clears its storage, takes nothing from her.
fn exchange<T: Stored>(storage: &Storage, key: &str, is_new: bool, mine: &mut T, base: &mut T) -> Result<()> {
    let mut take_in = |text: Option<String>| {
        // Reading back what this window has written would lose what is not stored, such as the lines of single runs.
        if let Some(theirs) = text.filter(|text| *text != base.to_text()).as_deref().and_then(T::from_text) {
            (*mine, *base) = (T::merged(base, mine, &theirs), theirs);
        }
        if is_new { mine.to_text() } else { String::new() }
    };
    if !is_new {
        take_in(storage.get(key));
        return Ok(());
    }
    storage.update(key, take_in).map(|()| *base = mine.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::KeptMoment;
    use crate::course::MeasurementResult;
    use crate::study::findings::{Fan, Findings, Row};

    fn lesson(text: &str) -> Lesson {
        Lesson::read(&Source::new("mine", text).unwrap(), |_| Ok(())).unwrap()
    }

    fn moment(link: &str) -> KeptMoment {
        KeptMoment { link: link.into(), caption: String::new(), charts: String::new(), of_step: None }
    }

    #[test]
    fn two_windows_keep_each_others_work() {
        let (folder, random) = (tempfile::tempdir().unwrap(), Lesson::built_in("random").unwrap());
        let open = || KeptWork::new(Storage::in_folder(folder.path()), &random);
        let (mut first, mut second) = (open(), open());
        (second.words.answers.conclusion, second.words.answers.is_committed) = ("So it is.".into(), true);
        second.evidence_mut().moments.push(moment("second"));
        assert!(second.keep().unwrap());
        (first.words.part, first.words.answers.name) = (LessonTab::Conclude, "Ada".into());
        first.evidence_mut().moments.push(moment("first"));
        assert!(first.keep().unwrap());
        for kept in [first, open()] {
            let (Answers { name, conclusion, .. }, moments) = (kept.words.answers, kept.evidence.moments);
            assert!((&*name, &*conclusion) == ("Ada", "So it is.") && moments == [moment("second"), moment("first")]);
        }
        let mut next = KeptWork::new(Storage::in_folder(folder.path()), &Lesson::built_in("drift").unwrap());
        next.fill_in_name();
        assert_eq!((&*next.words.answers.name, next.words.answers.is_committed), ("Ada", false));
    }

    #[test]
    fn a_measurement_still_has_the_lines_of_its_runs_once_it_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let storage = Storage::in_folder(folder.path());
        let fans = vec![Fan { runs: vec![vec![[0.0, 0.5]]], ..Fan::default() }];
        let findings = Findings { rows: vec![Row { fans, ..Row::default() }], ..Findings::default() };
        let (mut mine, mut base) = (Evidence::default(), Evidence::default());
        mine.add_result(MeasurementResult::new(String::new(), None, findings.clone()));
        for is_new in [true, false] {
            exchange(&storage, "evidence", is_new, &mut mine, &mut base).unwrap();
        }
        assert_eq!(mine.results[0].findings, findings);
    }

    #[test]
    fn a_variant_with_the_same_title_has_work_of_its_own() {
        let (folder, random) = (tempfile::tempdir().unwrap(), Lesson::built_in("random").unwrap());
        let open = |lesson: &Lesson| KeptWork::new(Storage::in_folder(folder.path()), lesson);
        let mut original = open(&random);
        original.words.answers.is_committed = true;
        original.keep().unwrap();
        let mut variant = open(&lesson(&random.text.replace("ticks = 1000", "ticks = 500")));
        assert!(!variant.words.answers.is_committed);
        variant.words.answers.prediction = "Mine".into();
        variant.keep().unwrap();
        variant.replace(Work::default());
        variant.keep().unwrap();
        assert!(open(&random).words.answers.is_committed);
    }

    #[test]
    fn the_first_releases_work_on_a_teachers_lesson_opens() {
        let (folder, mine) =
            (tempfile::tempdir().unwrap(), lesson("title = 'Mine'\nquestion = 'Why?'\nworld = 'nursery'"));
        let (storage, digest) = (|| Storage::in_folder(folder.path()), format!("{:016x}", xxh3_64(b"Mine\nWhy?")));
        storage().set(&format!("lesson-file-{digest}"), &pack(&(&mine.title, &mine.text))).unwrap();
        storage().set(&format!("lesson-words-{digest}"), r#"{"answers":{"conclusion":"So"},"part":"Try"}"#).unwrap();
        for _ in 0..2 {
            assert_eq!(KeptWork::new(storage(), &mine).words.answers.conclusion, "So");
        }
        assert_eq!(kept_files(&storage()).len(), 1);
    }
}
