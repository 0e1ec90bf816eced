//! Births, deaths and meals as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::hex::Cell;
use crate::sim::{Cause, Event, Run};

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    #[serde(flatten)]
    what: What<'a>,
    id: u64,
    species: &'a str,
    at: Cell,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum What<'a> {
    Birth { parents: Vec<u64> },
    Death { cause: Cause },
    Meal { food: &'a str, prey: Option<u64> },
}

/// Writes the events of the last tick.
pub(crate) fn write_events(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let name = |species: usize| &*run.world().species()[species].name;
    for event in run.events() {
        let (tick, who, at, what) = match *event {
            Event::Birth { tick, who, at, parents, .. } => {
                (tick, who, at, What::Birth { parents: parents.into_iter().flatten().collect() })
            }
            Event::Death { tick, who, at, cause } => (tick, who, at, What::Death { cause }),
            Event::Meal { tick, who, at, food, prey } => {
                (tick, who, at, What::Meal { food: run.world().name_of(food), prey: prey.map(|prey| prey.id) })
            }
            _ => continue,
        };
        serde_json::to_writer(&mut *out, &Line { tick, what, id: who.id, species: name(who.species), at })?;
        writeln!(out)?;
    }
    Ok(())
}
