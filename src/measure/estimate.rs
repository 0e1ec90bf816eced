//! A mean, and how sure it is.

use std::fmt;

use serde::Serialize;
use statrs::distribution::{Beta, ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::stats::decimals;

/// The mean of independent samples, with its 95% interval. One sample gives no interval.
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
    /// With Student's t interval. `None` without samples.
    pub(crate) fn of(samples: &[f64]) -> Option<Self> {
        let error = samples.std_dev() / (samples.len() as f64).sqrt();
        (!samples.is_empty()).then(|| Self::around(samples.mean(), error, samples.len()))
    }

    /// With Student's t interval, from the standard error that so many samples give.
    pub(crate) fn around(mean: f64, error: f64, samples: usize) -> Self {
        let reach = StudentsT::new(0.0, 1.0, samples as f64 - 1.0).ok().map(|t| t.inverse_cdf(0.975) * error);
        Self { mean, low: reach.map(|reach| mean - reach), high: reach.map(|reach| mean + reach) }
    }

    /// Of samples from 0 to 1. Student's interval serves only where they, and it, stay well clear of both bounds.
    ///
    /// Otherwise the interval is Gaffke's: each end allows for one more sample at that bound, and is a quantile of the
    /// mean under uniformly random weights, for which a beta distribution with the same two moments stands in. For
    /// samples that are all 0 or 1, that is exactly Clopper and Pearson's interval.
    pub(crate) fn of_shares(samples: &[f64]) -> Option<Self> {
        let students = Self::of(samples)?;
        let (Some(low), mean) = (students.low, students.mean) else { return Some(students) };
        if (3.0 * samples.std_dev()).max(mean - low) < mean.min(1.0 - mean) {
            return Some(students);
        }
        let end = |bound: f64, quantile: f64| {
            let all = || samples.iter().chain([&bound]);
            let (mean, variance) = (all().mean(), all().population_variance() / (samples.len() + 2) as f64);
            let size = mean * (1.0 - mean) / variance - 1.0;
            Beta::new(mean * size, (1.0 - mean) * size).map_or(bound, |beta| beta.inverse_cdf(quantile))
        };
        Some(Self { mean, low: Some(end(0.0, 0.025).min(mean)), high: Some(end(1.0, 0.975).max(mean)) })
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
    fn shares_of_0_and_1_have_the_interval_of_clopper_and_pearson() {
        let shares = |ones: usize| Estimate::of_shares(&[vec![1.0; ones], vec![0.0; 20 - ones]].concat()).unwrap();
        assert_eq!(format!("{:.3}", shares(3)), "0.150 (0.032 to 0.379)");
        assert_eq!(format!("{:.3}", shares(0)), "0.000 (0.000 to 0.168)");
        assert_eq!(format!("{:.3}", shares(20)), "1.000 (0.832 to 1.000)");
        assert_eq!(Estimate::of_shares(&[0.48, 0.5, 0.52]), Estimate::of(&[0.48, 0.5, 0.52]));
    }

    #[test]
    fn too_few_samples_give_no_interval() {
        assert_eq!(Estimate::of(&[]), None);
        assert_eq!(Estimate::of(&[12.0]).unwrap().to_string(), "12.0");
    }
}
