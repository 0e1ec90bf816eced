//! Births, deaths and meals as JSON Lines.

use std::io::{self, Write};

use super::lines::Lines;
use crate::sim::{Event, Inheritance, Run};

/// Writes the events of the last tick.
pub(crate) fn write_events(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let lines = &mut Lines::with_room_for(128 * run.events().len());
    let (mut last_birth, mut last_death, mut last_meal, mut last_species) = (None, None, None, None);
    for event in run.events() {
        let (who, at) = match *event {
            Event::Birth { tick, who, at, ref parents, ref inheritance, ref genes, sex } => {
                lines.recurring(&mut last_birth, tick, |lines| start(lines, tick, r#""birth","parents":"#));
                descent(lines, parents, inheritance.as_ref());
                // A world without genes or sexes writes the lines that its earlier records have.
                if !run.world().genes().is_empty() || run.world().species().iter().any(|species| species.sexes) {
                    lines
                        .text(r#","genes":"#)
                        .json(run.world().genotypes(who.species, genes))
                        .text(r#","sex":"#)
                        .json(sex);
                }
                (who, at)
            }
            Event::Death { tick, who, at, cause } => {
                lines.recurring(&mut last_death, (tick, cause), |lines| {
                    start(lines, tick, r#""death","cause":"#).json(cause)
                });
                (who, at)
            }
            Event::Meal { tick, who, at, food, prey } => {
                lines.recurring(&mut last_meal, (tick, food, prey), |lines| {
                    start(lines, tick, r#""meal","food":"#).json(run.world().name_of(food));
                    lines.text(r#","prey":"#).json(prey.map(|prey| prey.id))
                });
                (who, at)
            }
            Event::GenomeEdit { .. } | Event::Turn { .. } => continue,
        };
        lines.text(r#","id":"#).number(who.id).recurring(&mut last_species, who.species, |lines| {
            lines.text(r#","species":"#).json(&*run.world().species()[who.species].name).text(r#","at":["#)
        });
        lines.number(at.x).text(",").number(at.y).text("]}\n");
    }
    lines.write_to(out)
}

fn start<'a>(lines: &'a mut Lines, tick: u64, event: &str) -> &'a mut Lines {
    lines.text(r#"{"tick":"#).number(tick).text(r#","event":"#).text(event)
}

/// `from_second_parent` lists stretches of bits, each from its first up to but without its second number. Like
/// `flipped`, it is null where nothing is inherited, or a program's own crossover does not tell.
fn descent<'a>(lines: &'a mut Lines, parents: &[Option<u64>; 2], inheritance: Option<&Inheritance>) -> &'a mut Lines {
    lines.list(parents.iter().flatten(), |lines, &id| lines.number(id));
    let Some(inheritance) = inheritance else { return lines.text(r#","from_second_parent":null,"flipped":null"#) };
    lines.text(r#","from_second_parent":"#);
    lines.list(inheritance.from_second_parent(), |lines, bits| lines.list([bits.start, bits.end], Lines::number));
    lines.text(r#","flipped":"#).list(inheritance.flipped(), Lines::number)
}
