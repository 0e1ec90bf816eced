//! Lists as people type them after `--vary` and `--seeds`: `a,b,c`, `1..30`, `0.2..0.3:0.025`.

use std::collections::HashSet;
use std::str::FromStr;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::config::{MAX_SEED, Setting};
use crate::error::{Error, Result};

/// The most values in a list, and the most runs in a sweep.
pub const MOST: usize = 1_000_000;

/// A key, and the values that a sweep gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl Axis {
    /// The key and the list of `KEY=VALUES`.
    pub fn split(text: &str) -> Result<(&str, &str)> {
        Setting::split(text)
            .ok_or_else(|| Error::input("expected KEY=VALUES, such as mate_cost=-5,-10 or regrow=0.2..0.8:0.2"))
    }
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, values) = Self::split(text)?;
        Ok(Self { key: key.trim().to_owned(), values: expand(values)? })
    }
}

/// Seeds, each of them once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seeds(pub Vec<u64>);

impl FromStr for Seeds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let seed = |value: &String| {
            let seed = value.parse().ok().filter(|&seed| seed <= MAX_SEED);
            seed.ok_or_else(|| {
                Error::input(format!(
                    "`{value}` is not a seed: a whole number from 0 to 2^53, or a range such as 1..30"
                ))
            })
        };
        expand(text)?.iter().map(seed).collect::<Result<_>>().map(Self)
    }
}

impl Seeds {
    /// Reads `--seeds`.
    pub fn of(list: &str) -> Result<Vec<u64>> {
        list.parse().map(|Self(seeds)| seeds).map_err(|error: Error| error.within("--seeds"))
    }

    /// The list of so many seeds from `first` on. After the largest comes 0.
    pub fn in_a_row(first: u64, count: u64) -> String {
        match first.saturating_add(count.saturating_sub(1)) {
            last if last > MAX_SEED && first <= MAX_SEED => format!("{first}..{MAX_SEED},0..{}", last - MAX_SEED - 1),
            last => format!("{first}..{last}"),
        }
    }
}

/// Such as `5000`, `5_000` or `5e3`.
pub fn whole_number(text: &str) -> Option<u64> {
    number(text).filter(Decimal::is_integer)?.try_into().ok()
}

/// A list of ticks, in rising order.
pub fn ticks(list: &str) -> Result<Vec<u64>> {
    let tick = |value: &String| {
        let wrong = || Error::input(format!("`{value}` is not a tick; list them as in 0..5000:500 or 100,2000"));
        whole_number(value).ok_or_else(wrong)
    };
    let mut ticks = expand(list)?.iter().map(tick).collect::<Result<Vec<_>>>()?;
    ticks.sort_unstable();
    Ok(ticks)
}

/// The list of about eleven round ticks from 0 up to `last`.
pub fn spread_over(last: u64) -> String {
    let power = 10u64.pow((last / 10).max(1).ilog10());
    let step = [1, 2, 5, 10].into_iter().map(|digit| digit * power).find(|step| last / step <= 12).unwrap_or(power);
    format!("0..{last}:{step}")
}

/// How many values a list has, without writing them out.
pub fn length(list: &str) -> Result<usize> {
    items(list).try_fold(0, |length, item| match ends(item) {
        Some((first, rest)) => Ok(length + range(first, rest, MOST.saturating_sub(length))?.len()),
        None => Ok(length + 1),
    })
}

/// What is before and after a range's dots. Text may hold two dots too, as a path does.
fn ends(item: &str) -> Option<(&str, &str)> {
    item.split_once("..").filter(|(first, _)| number(first).is_some())
}

/// Every value of a list, with its ranges written out.
fn expand(list: &str) -> Result<Vec<String>> {
    let mut values = Vec::with_capacity(length(list)?);
    for item in items(list) {
        match ends(item) {
            _ if item.is_empty() => return Err(Error::input("a value is missing")),
            // As in 0,05 or 1,000, which would otherwise pass for two values.
            _ if !values.is_empty() && item.len() > 1 && item.starts_with('0') && item.parse::<u64>().is_ok() => {
                return Err(Error::input(format!(
                    "`{item}` follows a comma, which parts values; write a decimal point (0.05), and nothing between thousands"
                )));
            }
            Some((first, rest)) => values.extend(range(first, rest, MOST)?),
            None => values.push(number(item).map_or_else(|| item.to_owned(), plain)),
        }
    }
    once_each(&values)?;
    Ok(values)
}

pub fn once_each<'a>(items: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let mut seen = HashSet::new();
    match items.into_iter().find(|&item| !seen.insert(item)) {
        Some(twice) => Err(Error::input(format!("`{twice}` is listed twice"))),
        None => Ok(()),
    }
}

/// A key's value for JSON: a number or a flag as such, and the rest as text.
pub fn typed(value: &str) -> serde_json::Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

/// An argument as one would type it in a shell.
pub fn quoted(word: &str) -> String {
    // shlex would also quote the `=` and `,` of every setting.
    let is_plain = shlex::try_quote(&word.replace(['=', ','], "_")).is_ok_and(|quoted| quoted.len() == word.len());
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or_else(|| word.into(), Into::into)
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let ends_item = move |letter| {
        match letter {
            '"' => quoted = !quoted,
            '[' if !quoted => depth += 1,
            ']' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted
    };
    list.split(ends_item).map(str::trim)
}

/// Counts in decimals, so that 0.1 + 0.2 is 0.3 and the end is met exactly.
fn range(first: &str, rest: &str, room: usize) -> Result<impl ExactSizeIterator<Item = String>> {
    let wrong = |why: &str| Error::input(format!("the range `{first}..{rest}` {why}"));
    let (last, step) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
    let read = |text| number(text).ok_or_else(|| wrong("is not of the form FIRST..LAST:STEP"));
    let (first, last) = (read(first)?, read(last)?);
    let step = match step {
        Some(step) => read(step)?,
        None if first.is_integer() && last.is_integer() => Decimal::ONE,
        None => return Err(wrong("needs a step, as in 0.2..0.3:0.025")),
    };
    if step.is_zero() || (step.is_sign_negative() && first < last) {
        return Err(wrong("has a step that never reaches its end"));
    }
    let step = if last < first { -step.abs() } else { step };
    let steps = last
        .checked_sub(first)
        .and_then(|span| span.checked_div(step))
        .and_then(|steps| usize::try_from(steps.floor()).ok())
        .filter(|&steps| steps < room)
        .ok_or_else(|| wrong("goes past the limit of a million values"))?;
    Ok((0..steps + 1).map(move |i| plain(first.saturating_add(step.saturating_mul(i.into())))))
}

fn number(text: &str) -> Option<Decimal> {
    // Through f64, a number in any notation is its shortest decimal; a long seed must not be rounded.
    let text = text.trim();
    // As in a world file, 10_000 is a number.
    let has_digit_groups = text.split('_').skip(1).all(|group| group.starts_with(|digit: char| digit.is_ascii_digit()));
    let text = &*if has_digit_groups && !text.starts_with('_') { text.replace('_', "") } else { text.into() };
    let exact = |text: &str| Decimal::from_str_exact(text).ok();
    match text.parse::<f64>().ok()? {
        float if text.contains(['e', 'E']) => exact(&float.to_string()),
        // The bits of a genome are not a number.
        _ if text.len() > 40 => None,
        _ => exact(text),
    }
}

fn plain(number: Decimal) -> String {
    number.normalize().to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ranges_include_their_end() {
        for (list, values) in [
            ("0.2..0.3:0.025", "0.2 0.225 0.25 0.275 0.3"),
            ("1..4", "1 2 3 4"),
            ("-5..-20:5", "-5 -10 -15 -20"),
            ("-5..-20:-5", "-5 -10 -15 -20"),
            ("-0.1..0.1:0.1", "-0.1 0 0.1"),
            ("1..6:2", "1 3 5"),
            ("7..7", "7"),
            ("0, 1e-3..3e-3:1e-3, 1.0", "0 0.001 0.002 0.003 1"),
            ("wrap,../walls", "wrap ../walls"),
            (r#"["a","b"],"c,d""#, r#"["a","b"] "c,d""#),
        ] {
            assert_eq!(expand(list).unwrap().join(" "), values);
        }
    }

    #[test]
    fn a_wrong_list_says_why() {
        for (list, why) in [
            ("", "missing"),
            ("1,,2", "missing"),
            ("0,05", "decimal point"),
            ("0.1..0.5", "needs a step"),
            ("1..5:0", "never reaches"),
            ("1..5:-1", "never reaches"),
            ("1..", "FIRST..LAST:STEP"),
            ("1..nan", "FIRST..LAST:STEP"),
            ("0..1:1e-20", "a million"),
            ("1..3,2.0", "`2` is listed twice"),
        ] {
            let message = expand(list).unwrap_err().to_string();
            assert!(message.contains(why), "{list}: {message}");
        }
    }

    #[test]
    fn seeds_are_whole_and_at_most_two_to_the_53() {
        assert_eq!("3,5..7".parse::<Seeds>().unwrap().0, [3, 5, 6, 7]);
        assert!("9007199254740992".parse::<Seeds>().is_ok());
        for wrong in ["9007199254740993", "-1", "1.5", "one"] {
            assert!(wrong.parse::<Seeds>().is_err(), "{wrong}");
        }
    }

    const NUMBER: &str = "-?([0-9]{1,3}|[0-9]{9,31}|[0-9]?\\.[0-9]{0,30}|[0-9]e-?[0-9]{1,3}|inf|nan)";

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_gives_a_bounded_list_or_an_error(text in "[-0-9.:,=e\\[\\]\" aé]{0,24}") {
            if let Ok(axis) = format!("key={text}").parse::<Axis>() {
                prop_assert!((1..=MOST + 24).contains(&axis.values.len()));
            }
        }

        #[test]
        fn any_seeds_are_distinct_and_within_the_limit(first in NUMBER, joint in ",|\\.\\.", last in NUMBER) {
            if let Ok(Seeds(seeds)) = format!("{first}{joint}{last}").parse() {
                prop_assert!(seeds.len() <= MOST && seeds.iter().all(|&seed| seed <= MAX_SEED));
                prop_assert_eq!(seeds.iter().collect::<HashSet<_>>().len(), seeds.len());
            }
        }

        #[test]
        fn any_range_stays_between_its_ends(first in NUMBER, last in NUMBER, step in NUMBER) {
            if let Ok(values) = range(&first, &format!("{last}:{step}"), 1000) {
                let ends = [&first, &last].map(|end| end.parse::<f64>().unwrap());
                for value in values {
                    let value: f64 = value.parse().unwrap();
                    prop_assert!(ends[0].min(ends[1]) <= value && value <= ends[0].max(ends[1]));
                }
            }
        }
    }
}
