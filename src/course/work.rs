//! What a student has made of a lesson: her words, and the evidence that she has gathered.

use serde::{Deserialize, Serialize};

use crate::study::experiment::Findings;

/// Raise this when a measurement comes to give other figures or words, so that `verify` can tell older results.
const MEASURING_REVISION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub answers: Answers,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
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
    /// The charts of the run up to it: SVG documents, one after another.
    pub charts: String,
    /// If it was kept without her asking: the index of the step with which its run began.
    #[serde(default)]
    pub of_step: Option<usize>,
}

/// A measurement that has run to its end.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MeasurementResult {
    /// See [`Lesson::fingerprint`](super::Lesson::fingerprint).
    pub fingerprint: String,
    /// The link to the moment that it started from, if that was her own.
    pub moment: Option<String>,
    pub findings: Findings,
    /// The [`MEASURING_REVISION`] that made it.
    #[serde(default)]
    pub revision: u32,
}

impl MeasurementResult {
    pub fn new(fingerprint: String, moment: Option<String>, findings: Findings) -> Self {
        Self { fingerprint, moment, findings, revision: MEASURING_REVISION }
    }

    pub fn is_of_earlier_release(&self) -> bool {
        self.revision < MEASURING_REVISION
    }
}

/// Of two versions that began as `base`, the one that has changed. If both have, it is `mine`.
pub fn merged<T: Clone + PartialEq>(base: &T, mine: &T, theirs: &T) -> T {
    if mine == base { theirs.clone() } else { mine.clone() }
}

/// If both have changed, neither is lost.
fn merged_text(base: &String, mine: &String, theirs: &String) -> String {
    let both_changed = mine != base && theirs != base && !mine.contains(theirs);
    match both_changed {
        true if theirs.contains(mine) => theirs.clone(),
        true => format!("{theirs}\n{mine}"),
        false => merged(base, mine, theirs),
    }
}

/// Theirs, without what `mine` has lost since `base`, and with what it has gained.
fn merged_list<T: Clone + PartialEq>(base: &[T], mine: &[T], theirs: &[T]) -> Vec<T> {
    let kept = theirs.iter().filter(|item| mine.contains(item) || !base.contains(item));
    kept.chain(mine.iter().filter(|item| !base.contains(item) && !theirs.contains(item))).cloned().collect()
}

impl Answers {
    /// What two windows have made of `base`, together. The first prediction that was committed to stands.
    pub fn merged(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let text = |field: fn(&Self) -> &String| merged_text(field(base), field(mine), field(theirs));
        let is_settled = theirs.is_committed && !base.is_committed;
        Self {
            name: merged(&base.name, &mine.name, &theirs.name),
            choice: if is_settled { theirs.choice.clone() } else { merged(&base.choice, &mine.choice, &theirs.choice) },
            prediction: text(|answers| &answers.prediction),
            is_committed: merged(&base.is_committed, &mine.is_committed, &theirs.is_committed),
            observations: text(|answers| &answers.observations),
            conclusion: text(|answers| &answers.conclusion),
            conclusion_before_answer: merged(
                &base.conclusion_before_answer,
                &mine.conclusion_before_answer,
                &theirs.conclusion_before_answer,
            ),
        }
    }
}

impl Evidence {
    /// It takes the place of an earlier result of the same measurement.
    pub fn add_result(&mut self, result: MeasurementResult) {
        self.results.retain(|earlier| earlier.fingerprint != result.fingerprint);
        self.results.push(result);
    }

    /// What two windows have made of `base`, together.
    pub fn merged(base: &Self, mine: &Self, theirs: &Self) -> Self {
        let mut both =
            Self { moments: merged_list(&base.moments, &mine.moments, &theirs.moments), results: Vec::new() };
        merged_list(&base.results, &mine.results, &theirs.results).into_iter().for_each(|one| both.add_result(one));
        both
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_two_windows_write_is_all_kept() {
        let base = Answers { observations: "Seen.".into(), conclusion: "So".into(), ..Answers::default() };
        let mine =
            Answers { name: "Ada".into(), conclusion: "So it is".into(), choice: Some("A".into()), ..base.clone() };
        let theirs = Answers {
            observations: String::new(),
            conclusion: "So what".into(),
            choice: Some("B".into()),
            is_committed: true,
            ..base.clone()
        };
        let due = Answers { name: "Ada".into(), conclusion: "So what\nSo it is".into(), ..theirs.clone() };
        assert_eq!(Answers::merged(&base, &mine, &theirs), due);
        assert_eq!(Answers::merged(&base, &base, &theirs), theirs);
        assert_eq!(Answers::merged(&base, &mine, &base), mine);
        assert_eq!(merged_list(&[1, 2, 3], &[2, 3, 4], &[1, 2, 5]), [2, 5, 4]);
    }
}
