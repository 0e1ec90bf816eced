//! What a student has made of a lesson: her words, and the evidence that she has gathered.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Lesson, LessonMeasurement};
use crate::study::experiment::Findings;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    pub name: String,
    /// The text of the one that she picked.
    pub choice: Option<String>,
    /// Her reasons or, where there is nothing to pick, her whole prediction.
    pub prediction: String,
    /// Whether she has committed to the prediction, which she then cannot change.
    pub is_committed: bool,
    pub observations: String,
    pub conclusion: String,
    /// As it stood when she opened the lesson's answer, if she has.
    pub conclusion_before_answer: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    pub moments: Vec<KeptMoment>,
    pub results: Vec<MeasurementResult>,
}

/// A moment of one of her runs.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptMoment {
    pub link: String,
    /// Its seed and tick, and how its world differs from the lesson's.
    pub caption: String,
    /// The charts of the run up to it, as SVG.
    pub charts: String,
}

/// A measurement that has run to its end.
#[derive(Clone, Serialize, Deserialize)]
pub struct MeasurementResult {
    /// See [`Lesson::fingerprint`].
    pub fingerprint: String,
    /// The link to the moment that it started from, if that was her own.
    pub moment: Option<String>,
    pub findings: Findings,
}

impl Answers {
    pub fn has_prediction(&self, lesson: &Lesson) -> bool {
        if lesson.choices.is_empty() { !self.prediction.trim().is_empty() } else { self.choice.is_some() }
    }
}

impl Evidence {
    pub fn result(&self, lesson: &Lesson, measurement: &LessonMeasurement) -> Option<&MeasurementResult> {
        let fingerprint = lesson.fingerprint(measurement);
        self.results.iter().find(|result| result.fingerprint == fingerprint)
    }

    /// It takes the place of an earlier result of the same measurement.
    pub fn add_result(&mut self, result: MeasurementResult) {
        self.results.retain(|earlier| earlier.fingerprint != result.fingerprint);
        self.results.push(result);
    }
}

impl Lesson {
    /// A digest of a measurement and its world. A result outlasts a change to the lesson's words, but not to these.
    pub fn fingerprint(&self, measurement: &LessonMeasurement) -> String {
        format!("{:016x}", xxh3_64(format!("{}\n{}", self.world_text, measurement.keys).as_bytes()))
    }

    /// What she has yet to do, for a sentence such as "Still missing: …".
    pub fn missing(&self, answers: &Answers, evidence: &Evidence) -> Vec<&'static str> {
        let parts = [
            ("name", answers.name.trim().is_empty()),
            ("prediction", !answers.is_committed),
            ("measurement", self.measurements.iter().any(|one| evidence.result(self, one).is_none())),
            ("conclusion", answers.conclusion.trim().is_empty()),
        ];
        parts.into_iter().filter_map(|(part, is_missing)| is_missing.then_some(part)).collect()
    }
}
