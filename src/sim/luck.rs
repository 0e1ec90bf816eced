//! Generators that derive from (seed, tick, phase, lane), so that none needs storing.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

/// What a generator is for. Its place in this list seeds it, so add new ones at the end.
#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Founding,
    BandOrder,
    Acting,
    Replacing,
    /// Restocking and splitting.
    Births,
    /// How many plants grow, and in which bands.
    Regrowth,
    Sowing,
    Painting,
    /// A stroke of the schedule.
    Filling,
    Accidents,
    OwnRule,
}

/// SplitMix64's finaliser: neighbouring inputs give unrelated outputs.
#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The lane is a band or a species.
#[inline]
pub(crate) fn stream(seed: u64, tick: u64, phase: Phase, lane: usize) -> Pcg64Mcg {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let high = mix(mix(seed.wrapping_add(GOLDEN)).wrapping_add(tick.wrapping_mul(GOLDEN)));
    let low = mix(high ^ mix(seed ^ (phase as u64 + 1) << 56).wrapping_add((lane as u64).wrapping_mul(GOLDEN)));
    Pcg64Mcg::new(u128::from(high ^ low.rotate_left(32)) << 64 | u128::from(low))
}

/// The successes among `trials`, each with probability `chance`.
pub(super) fn binomial(trials: u32, chance: f64, rng: &mut Pcg64Mcg) -> u32 {
    if chance >= 1.0 || chance <= 0.0 || trials == 0 {
        return if chance > 0.0 { trials } else { 0 };
    }
    let (n, odds) = (f64::from(trials), chance / (1.0 - chance));
    around_mode(0..=trials, (n + 1.0) * chance, |k| ((n - k) * odds, k + 1.0), rng)
}

/// The marked ones among `drawn` of `all`, drawn without putting back.
pub(super) fn hypergeometric(all: u32, marked: u32, drawn: u32, rng: &mut Pcg64Mcg) -> u32 {
    let range = drawn.saturating_sub(all - marked)..=drawn.min(marked);
    let [all, marked, drawn] = [all, marked, drawn].map(f64::from);
    let ratio = |k: f64| ((marked - k) * (drawn - k), (k + 1.0) * (all - marked - drawn + k + 1.0));
    around_mode(range, (drawn + 1.0) * (marked + 1.0) / (all + 2.0), ratio, rng)
}

/// Draws from a distribution with one peak, given P(k + 1) / P(k) as a fraction.
///
/// rand_distr's samplers call the platform's `ln`, whose last bit differs between a desktop and a
/// browser. This takes only arithmetic, and some 15 steps for each standard deviation.
fn around_mode(
    range: std::ops::RangeInclusive<u32>,
    mode: f64,
    ratio: impl Fn(f64) -> (f64, f64),
    rng: &mut Pcg64Mcg,
) -> u32 {
    const NEGLIGIBLE: f64 = 1e-12;
    let (least, most) = range.into_inner();
    let mode = (mode as u32).clamp(least, most);
    let above = (mode..most).scan(1.0, |weight, k| {
        let (top, bottom) = ratio(k.into());
        *weight *= top / bottom;
        (*weight > NEGLIGIBLE).then_some((k + 1, *weight))
    });
    let below = (least..mode).rev().scan(1.0, |weight, k| {
        let (top, bottom) = ratio(k.into());
        *weight *= bottom / top;
        (*weight > NEGLIGIBLE).then_some((k, *weight))
    });
    let others = above.chain(below);
    let mut left = rng.random::<f64>() * (1.0 + others.clone().map(|(_, weight)| weight).sum::<f64>());
    let mut others = others;
    let drawn = others.find(|&(_, weight)| {
        left -= weight;
        left < 0.0
    });
    drawn.map_or(mode, |(k, _)| k)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(mut draw: impl FnMut(&mut Pcg64Mcg) -> u32) -> (f64, f64) {
        let draws: Vec<f64> = (0..40_000).map(|tick| draw(&mut stream(1, tick, Phase::Regrowth, 0)).into()).collect();
        let mean = draws.iter().sum::<f64>() / 40_000.0;
        (mean, draws.iter().map(|draw| (draw - mean).powi(2)).sum::<f64>() / 40_000.0)
    }

    #[test]
    fn draws_have_the_textbook_mean_and_variance() {
        for ((mean, variance), expected) in [
            (moments(|rng| binomial(2000, 0.02, rng)), (40.0, 39.2)),
            (moments(|rng| binomial(1, 0.25, rng)), (0.25, 0.1875)),
            (moments(|rng| hypergeometric(101, 40, 60, rng)), (23.762, 5.884)),
            (moments(|rng| hypergeometric(10, 4, 10, rng)), (4.0, 0.0)),
        ] {
            assert!((mean - expected.0).abs() <= 0.02 * f64::sqrt(expected.1), "{mean} for {expected:?}");
            assert!((variance - expected.1).abs() <= 0.03 * expected.1, "{variance} for {expected:?}");
        }
    }
}
