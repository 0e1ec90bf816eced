//! What only a follower can notice as a run goes by, and the run does not record.

use std::collections::VecDeque;

use super::profile::Profile;
use crate::sim::Run;

/// The same change, or the settling of the same region, is news this many times. After that it is routine.
pub const MOST_REPEATS: usize = 2;
/// A crash is a fall to a third or less within this many surveys, from at least so many critters.
const CRASH_SURVEYS: usize = 10;
const LEAST_BEFORE_CRASH: u32 = 30;

/// Taxa and regions go by their places in their lists.
#[derive(Clone, Debug)]
pub enum Happening {
    /// With what it was like then.
    Arose {
        taxon: usize,
        profile: Profile,
    },
    DiedOut {
        taxon: usize,
    },
    /// The first time that a critter ate one of its own species.
    FirstKill {
        taxon: usize,
        critter: u64,
    },
    Settled {
        taxon: usize,
        region: usize,
        critters: u32,
    },
    /// `before` is a tick and the population then.
    Crash {
        species: usize,
        before: (u64, u32),
        population: u32,
    },
}

/// Looks out for the crashes of one species.
#[derive(Clone, Default)]
pub struct CrashWatch {
    /// The tick and the population at the latest surveys, since the last crash.
    recent: VecDeque<(u64, u32)>,
    /// What the worst crash left. Only one that leaves half of that is news, or a cycle would be news at every turn.
    lowest: Option<u32>,
}

impl CrashWatch {
    pub fn survey(&mut self, run: &Run, species: usize) -> Option<Happening> {
        let population = run.census().species[species].population;
        self.recent.push_back((run.tick(), population));
        self.recent.drain(..self.recent.len().saturating_sub(CRASH_SURVEYS + 1));
        let before = *self.recent.iter().max_by_key(|&&(_, population)| population)?;
        let is_crash = before.1 >= LEAST_BEFORE_CRASH.max(3 * population) && population > 0;
        if !is_crash || self.lowest.is_some_and(|lowest| 2 * population > lowest) {
            return None;
        }
        (self.lowest, self.recent) = (Some(population), VecDeque::from([(run.tick(), population)]));
        Some(Happening::Crash { species, before, population })
    }
}
