//! The straight way from one world's values to another's, and ladders along it.

use crate::config::{KeyTable, Path, ScheduledChange, Setting, Value, World};
use crate::error::{Error, Result};

/// The way is cut into this many equal parts. A notch is a place on it, from 0 at its start to this at its end.
pub const NOTCHES: u64 = 64;

pub struct Route {
    /// Without a schedule.
    pub start: World,
    /// The live keys that differ, each with its first and last value.
    keys: Vec<(Path, Value, Value)>,
}

/// At this tick, the values become those of this notch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    pub at: u64,
    pub notch: u64,
}

impl Route {
    /// From the values with which `from` starts to those with which `to` ends.
    pub fn new(from: &World, to: &World) -> Result<Self> {
        if from.breed.is_some() || to.breed.is_some() {
            return Err(Error::input("a world that is bred by generations has no living population to harden"));
        }
        let start = from.scheduled(Vec::new());
        let end = start.with_props(&to.at_tick(u64::MAX)?.props_for(&start))?;
        let live = start.paths().filter(|path| path.key.live && path.key.table != KeyTable::Top);
        let ends = live.filter_map(|path| Some((path.clone(), start.get(&path)?, end.get(&path)?)));
        let keys: Vec<_> = ends.filter(|(_, first, last)| first != last).collect();
        if keys.is_empty() {
            return Err(Error::input("the two worlds differ in no value that can change in a living world"));
        }
        Ok(Self { start, keys })
    }

    /// The values at a notch that differ from those at an earlier one.
    pub fn step(&self, from: u64, to: u64) -> Vec<Setting> {
        let changed =
            self.keys.iter().filter(|(_, first, last)| between(first, last, from) != between(first, last, to));
        changed.map(|(path, first, last)| Setting { path: path.clone(), value: between(first, last, to) }).collect()
    }

    /// The world that climbs these rungs.
    pub fn world(&self, rungs: &[Rung]) -> World {
        let below = [0].into_iter().chain(rungs.iter().map(|rung| rung.notch));
        let changes =
            rungs.iter().zip(below).map(|(rung, below)| ScheduledChange::new(rung.at, self.step(below, rung.notch)));
        self.start.scheduled(changes.filter(|change| !change.settings().is_empty()).collect())
    }
}

/// What is not a number changes half way.
fn between(first: &Value, last: &Value, notch: u64) -> Value {
    let along = |first: f64, last: f64| first + (last - first) * notch as f64 / NOTCHES as f64;
    match (first, last) {
        (&Value::Whole(first), &Value::Whole(last)) if notch < NOTCHES => {
            Value::Whole(along(first as f64, last as f64).round() as i64)
        }
        // Three digits are enough for people to read.
        (&Value::Real(first), &Value::Real(last)) if (1..NOTCHES).contains(&notch) => {
            Value::Real(format!("{:.2e}", along(first, last)).parse().unwrap_or(last))
        }
        _ if notch < NOTCHES / 2 => first.clone(),
        _ => last.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_move_in_proportion_and_choices_half_way() {
        let to = "plants = { count = 20, regrow = 0.123456 }\ncritters.replace = 'random'".parse().unwrap();
        let route = Route::new(&"".parse().unwrap(), &to).unwrap();
        let step = |from, to| route.step(from, to).iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        assert_eq!(step(0, 16), "plants.count = 80, plants.regrow = 0.781");
        assert_eq!(step(16, 32), "plants.count = 60, plants.regrow = 0.562, critters.replace = \"random\"");
        assert_eq!(step(32, NOTCHES), "plants.count = 20, plants.regrow = 0.123456");
    }
}
