//! What counts as having happened in a run: a figure past a threshold, as in `family.amber.share>=1`.

use serde_json::{Map, Value};

use crate::error::{Error, Result};

/// The column of `runs.csv` that says whether it happened.
pub const OUTCOME: &str = "outcome";

type Comparison = fn(&f64, &f64) -> bool;

/// A sign comes before those that it begins with.
const COMPARISONS: [(&str, Comparison); 8] = [
    (">=", f64::ge),
    ("≥", f64::ge),
    ("<=", f64::le),
    ("≤", f64::le),
    ("==", f64::eq),
    ("=", f64::eq),
    (">", f64::gt),
    ("<", f64::lt),
];

pub struct Outcome {
    /// A column of `runs.csv`, or a charted figure.
    pub figure: String,
    /// Without one, the figure has to be true, or to have a value other than 0.
    threshold: Option<(Comparison, f64)>,
}

impl Outcome {
    pub fn parse(text: &str) -> Result<Self> {
        let split = COMPARISONS.iter().find_map(|&(sign, comparison)| Some((text.split_once(sign)?, comparison)));
        let Some(((figure, threshold), comparison)) = split else {
            return Ok(Self { figure: text.trim().into(), threshold: None });
        };
        let number = match &*threshold.trim().to_lowercase() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            number => number.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let wrong =
            || Error::input(format!("`{threshold:.70}` is not a number; write it as in 'population.shark>=10'"));
        Ok(Self { figure: figure.trim().into(), threshold: Some((comparison, number.ok_or_else(wrong)?)) })
    }

    /// It has not in a run where its figure has no value.
    pub fn has_happened(&self, figures: &Map<String, Value>) -> bool {
        let value = figures.get(&self.figure).and_then(|value| value.as_f64().or(value.as_bool().map(f64::from)));
        value.is_some_and(|value| match self.threshold {
            Some((comparison, threshold)) => comparison(&value, &threshold),
            None => value != 0.0 || self.figure.contains("fixed_at") || self.figure.contains("lost_at"),
        })
    }
}
