//! How the window first shows a world. None of it bears on a run.

use std::sync::Arc;

use super::{EVOLVABLE, Table, ValueKind, World};
use crate::hex::Area;

const COLOURINGS: &[&str] = listed(
    &const { with_evolvable_keys(&["species", "family", "strength", "age", "kinship", "group", "form", "genotype"]) },
);
#[rustfmt::skip]
const CHARTS: &[&str] = listed(&const { with_evolvable_keys(&[
    "usual", "strength", "meals", "births", "plants", "populations", "cycle", "heredity", "piles", "groups", "diet",
    "regions", "fst", "families", "founders", "alleles", "genotypes", "forms", "males", "eaters", "cloud", "distribution",
]) });

/// Some names at the start of an array, and how many they are.
type Names = ([&'static str; 64], usize);

/// Every value that can evolve has a colouring and a chart under its key.
const fn with_evolvable_keys(names: &[&'static str]) -> Names {
    let (mut all, mut count, mut next) = ([""; 64], 0, 0);
    while next < names.len() + EVOLVABLE.len() {
        all[count] = if next < names.len() { names[next] } else { EVOLVABLE[next - names.len()].key };
        let mut first = 0;
        while !all[first].as_bytes().eq_ignore_ascii_case(all[count].as_bytes()) {
            first += 1;
        }
        (count, next) = (count + (first == count) as usize, next + 1);
    }
    (all, count)
}

const fn listed((all, count): &'static Names) -> &'static [&'static str] {
    all.split_at(*count).0
}

table! {
    Opening in Opening {
        /// Ticks a second, to the slider's nearest step. Over 10,000 is as fast as it goes.
        fixed speed: u32 = 10, ValueKind::whole(1, 1_000_000), extra;
        /// The cells to zoom in on. `[]` is the whole world.
        fixed view: Option<Area> = None, ValueKind::Area, extra;
        /// What critters' colours stand for.
        fixed colouring: Arc<str> = "species".into(), ValueKind::Choice(COLOURINGS), extra;
        /// The chart. One that this world lacks gives way to the usual one.
        fixed chart: Arc<str> = "usual".into(), ValueKind::Choice(CHARTS), extra;
    }
}

impl World {
    pub(crate) fn opening(&self) -> &Opening {
        &self.opening
    }

    /// For telling whether two worlds are the same to a simulation.
    pub(crate) fn without_opening(mut self) -> Self {
        self.stated.values.retain(|path, _| path.key.table != Table::Opening);
        Self { opening: Opening::default(), ..self }
    }
}
