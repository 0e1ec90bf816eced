//! Births, deaths and meals as JSON Lines.

use std::io::{self, Write};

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
        lines.text(r#","at":["#).number(at.x).text(",").number(at.y).text("]}\n");
    }
    lines.write_to(out)
}

/// `from_second_parent` lists stretches of bits, each from its first up to but without its second number. Like
/// `flipped`, it is null where nothing is inherited, or a program's own crossover does not tell.
fn birth<'a>(lines: &'a mut Lines, parents: &[Option<u64>; 2], inheritance: Option<&Inheritance>) -> &'a mut Lines {
    lines.text(r#","event":"birth","parents":"#).list(parents.iter().flatten(), |lines, &id| lines.number(id));
    let Some(inheritance) = inheritance else { return lines.text(r#","from_second_parent":null,"flipped":null"#) };
    lines.text(r#","from_second_parent":"#);
    lines.list(inheritance.from_second_parent(), |lines, bits| lines.list([bits.start, bits.end], Lines::number));
    lines.text(r#","flipped":"#).list(inheritance.flipped(), Lines::number)
}
