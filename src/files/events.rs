//! Births, deaths and meals as JSON Lines.

use std::io::{self, Write};

use smallvec::SmallVec;

use super::lines::Lines;
use crate::sim::{Event, Inheritance, Run};

/// Writes the events of the last tick.
pub(crate) fn write_events(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let lines = &mut Lines::with_room_for(128 * run.events().len());
    for event in run.events() {
        let (Event::Birth { tick, who, at, .. }
        | Event::Death { tick, who, at, .. }
        | Event::Meal { tick, who, at, .. }) = *event
        else {
            continue;
        };
        lines.text(r#"{"tick":"#).number(tick);
        match event {
            Event::Birth { parents, inheritance, .. } => birth(lines, parents, inheritance.as_ref()),
            Event::Death { cause, .. } => lines.text(r#","event":"death","cause":"#).json(cause),
            &Event::Meal { food, prey, .. } => {
                lines.text(r#","event":"meal","food":"#).json(run.world().name_of(food));
                lines.text(r#","prey":"#).json(prey.map(|prey| prey.id))
            }
            _ => lines,
        };
        lines.text(r#","id":"#).number(who.id).text(r#","species":"#).json(&*run.world().species()[who.species].name);
        lines.text(r#","at":"#).json(at).text("}\n");
    }
    lines.write_to(out)
}

/// `from_second_parent` lists stretches of bits, each from its first up to but without its second number. Like
/// `flipped`, it is null where nothing is inherited, or a program's own crossover does not tell.
fn birth<'a>(lines: &'a mut Lines, parents: &[Option<u64>; 2], inheritance: Option<&Inheritance>) -> &'a mut Lines {
    type List<T> = SmallVec<[T; 8]>;
    let stretches =
        |all: &Inheritance| all.from_second_parent().map(|bits| [bits.start, bits.end]).collect::<List<_>>();
    lines.text(r#","event":"birth","parents":"#).json(parents.iter().flatten().collect::<List<_>>());
    lines.text(r#","from_second_parent":"#).json(inheritance.map(stretches));
    lines.text(r#","flipped":"#).json(inheritance.map(|all| all.flipped().collect::<List<_>>()))
}
