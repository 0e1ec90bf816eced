//! A mean, and how sure it is.

use std::fmt;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::stats::decimals;

/// The mean of independent samples, with Student's 95% t interval. One sample gives no interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Estimate {
    /// `None` without samples.
    pub(crate) fn of(samples: &[f64]) -> Option<Self> {
        let n = samples.len() as f64;
        let mean = samples.mean();
        let reach = StudentsT::new(0.0, 1.0, n - 1.0).ok().map(|t| t.inverse_cdf(0.975) * samples.std_dev() / n.sqrt());
        (!samples.is_empty()).then(|| Self {
            mean,
            low: reach.map(|reach| mean - reach),
            high: reach.map(|reach| mean + reach),
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = f.precision().unwrap_or_else(|| decimals(self.mean));
        write!(f, "{:.digits$}", self.mean)?;
        match self.low.zip(self.high) {
            Some((low, high)) => write!(f, " ({low:.digits$} to {high:.digits$})"),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_the_interval_that_scipy_gives() {
        let estimate = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 10.0]).unwrap();
        assert_eq!(format!("{estimate:.4}"), "4.0000 (-0.3899 to 8.3899)");
    }

    #[test]
    fn too_few_samples_give_no_interval() {
        assert_eq!(Estimate::of(&[]), None);
        assert_eq!(Estimate::of(&[12.0]).unwrap().to_string(), "12.0");
    }
}
