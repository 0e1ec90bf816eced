//! The statistics of the laboratory. Every interval is two-sided, at 95%.

use std::fmt;

use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};
use statrs::statistics::{Data, OrderStatistics};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// How many of some runs survived, with Wilson's score interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Survival {
    pub survived: u64,
    pub runs: u64,
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Survival {
    /// Of no runs nothing is known: the interval is all of 0 to 1.
    pub fn new(survived: u64, runs: u64) -> Self {
        let (k, n) = (survived as f64, runs.max(1) as f64);
        let centre = (k + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self {
            survived,
            runs,
            rate: k / n,
            // Exact at the ends, where rounding would leave 1e-17.
            low: if survived == 0 { 0.0 } else { centre - reach },
            high: if survived == runs { 1.0 } else { centre + reach },
        }
    }
}

impl FromIterator<bool> for Survival {
    fn from_iter<I: IntoIterator<Item = bool>>(outcomes: I) -> Self {
        let count = |(survived, runs), outcome| (survived + u64::from(outcome), runs + 1);
        let (survived, runs) = outcomes.into_iter().fold((0, 0), count);
        Self::new(survived, runs)
    }
}

impl fmt::Display for Survival {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (low, high) = (self.low * 100.0, self.high * 100.0);
        let Self { survived, runs, .. } = self;
        write!(f, "{survived} of {runs} ({low:.0}% to {high:.0}%)")
    }
}

/// Whether so many wins against so many losses are more than luck gives: the exact binomial test, two-sided, at 5%.
pub fn is_beyond_luck(won: u64, lost: u64) -> bool {
    won > lost && Binomial::new(0.5, won + lost).is_ok_and(|fair| 2.0 * fair.cdf(lost) <= 0.05)
}

/// The median time of an event that has come at `times`, and in `not_yet` more runs will come later than all of those.
/// `None` unless it has come in more than half.
pub fn median_time(mut times: Vec<f64>, not_yet: usize) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    let all = times.len() + not_yet;
    Some(times.get(all / 2)?.midpoint(times[(all - 1) / 2]))
}

/// The decimals with which people read a figure of this size.
pub fn decimals(figure: f64) -> usize {
    match figure.abs() {
        1000.0.. => 0,
        10.0.. => 1,
        1.0.. | 0.0 => 2,
        _ => 4,
    }
}

/// Where the middle 80% of some samples lie: the band around a curve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The 10th percentile.
    pub low: f64,
    pub median: f64,
    /// The 90th percentile.
    pub high: f64,
}

impl Spread {
    /// By Hyndman and Fan's definition 8 of a quantile. `None` without samples.
    pub fn of(samples: Vec<f64>) -> Option<Self> {
        let mut data = (!samples.is_empty()).then(|| Data::new(samples))?;
        Some(Self { low: data.quantile(0.1), median: data.median(), high: data.quantile(0.9) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
    }

    // The expected values are SciPy's and NumPy's.
    #[test]
    fn survival_has_wilsons_interval() {
        for (survived, runs, low, high) in
            [(17, 20, 0.639_581, 0.947_631), (0, 20, 0.0, 0.161_125), (30, 30, 0.886_487, 1.0), (0, 0, 0.0, 1.0)]
        {
            let survival = Survival::new(survived, runs);
            assert_near(survival.low, low);
            assert_near(survival.high, high);
        }
        let counted: Survival = [true, false, true].into_iter().collect();
        assert_eq!(counted.to_string(), "2 of 3 (21% to 94%)");
    }

    #[test]
    fn a_win_needs_what_the_binomial_test_needs() {
        for (least, lost) in [(6, 0), (8, 1), (15, 5)] {
            assert!(is_beyond_luck(least, lost), "{least} to {lost}");
            assert!(!is_beyond_luck(least - 1, lost) && !is_beyond_luck(lost, least), "{least} to {lost}");
        }
    }

    #[test]
    fn a_median_time_counts_those_who_still_wait_as_late() {
        let median = |not_yet| median_time(vec![30.0, 10.0, 20.0], not_yet);
        assert_eq!([0, 1, 2, 3].map(median), [Some(20.0), Some(25.0), Some(30.0), None]);
        assert_eq!(median_time(Vec::new(), 0), None);
    }

    #[test]
    fn a_spread_holds_the_middle_four_fifths() {
        let spread = Spread::of((1..=20).rev().map(f64::from).collect()).unwrap();
        assert_near(spread.low, 2.366_667);
        assert_near(spread.median, 10.5);
        assert_near(spread.high, 18.633_333);
        assert_eq!(Spread::of(Vec::new()), None);
    }
}
