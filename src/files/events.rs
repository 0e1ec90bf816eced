//! Births, deaths and meals as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::hex::Cell;
use crate::sim::{Cause, Event, Inheritance, Run};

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
    Birth {
        parents: Vec<u64>,
        /// The stretches of bits, each from its first up to but without its second number. All others are from the first
        /// parent. Like `flipped`, it is `None` where nothing is inherited, or a program's own crossover does not tell.
        from_second_parent: Option<Vec<[usize; 2]>>,
        flipped: Option<Vec<usize>>,
    },
    Death {
        cause: Cause,
    },
    Meal {
        food: &'a str,
        prey: Option<u64>,
    },
}

/// Writes the events of the last tick.
pub(crate) fn write_events(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let name = |species: usize| &*run.world().species()[species].name;
    let mut lines = Vec::with_capacity(128 * run.events().len());
    for event in run.events() {
        let (tick, who, at, what) = match *event {
            Event::Birth { tick, who, at, parents, ref inheritance } => {
                let stretches =
                    |all: &Inheritance| all.from_second_parent().map(|bits| [bits.start, bits.end]).collect();
                let birth = What::Birth {
                    parents: parents.into_iter().flatten().collect(),
                    from_second_parent: inheritance.as_ref().map(stretches),
                    flipped: inheritance.as_ref().map(|inheritance| inheritance.flipped().collect()),
                };
                (tick, who, at, birth)
            }
            Event::Death { tick, who, at, cause } => (tick, who, at, What::Death { cause }),
            Event::Meal { tick, who, at, food, prey } => {
                (tick, who, at, What::Meal { food: run.world().name_of(food), prey: prey.map(|prey| prey.id) })
            }
            _ => continue,
        };
        serde_json::to_writer(&mut lines, &Line { tick, what, id: who.id, species: name(who.species), at })?;
        lines.push(b'\n');
    }
    out.write_all(&lines)
}
