//! Whether a table of generations is a resumed breeding's own.

use super::existing::{Continuation, Existing, Resumed, is_same_line};
use super::reader::{Block, first_cell};
use crate::error::Result;
use crate::files::breed_csv::{breed_columns, breed_row};
use crate::replay::Replay;
use crate::study::breed::{BreedingRun, Cluster};

/// Checks the last row up to the save and every row after it. `progress` hears of each generation bred for that.
pub(crate) fn continue_breeding(
    record: Existing,
    Resumed { as_saved, now }: &Resumed<BreedingRun>,
    progress: &dyn Fn(u64),
) -> Result<Continuation> {
    let (saved_at, history) = (now.generation(), now.history());
    let blocks = record.blocks(Some(&breed_columns(now)), first_cell)?;
    let (header_bytes, mut last, mut later) = (blocks.header_bytes, None, Vec::new());
    for block in blocks {
        let block = block?;
        // The save remembers some generations, which tells most other tables at once.
        let cells: Vec<_> = block.lines[0].split(',').skip(2).take(2).collect();
        let remembered = history.iter().find(|point| point.generation == block.time);
        if remembered.is_some_and(|point| !is_same_line(&cells.join(","), &format!("{},{}", point.best, point.mean))) {
            return Err(record.refuse_line(block.line));
        } else if block.time <= saved_at {
            last = Some(block);
        } else {
            later.push(block);
        }
    }

    let check = |block: &Block, breeding: &BreedingRun| match (breed_row(breeding), &block.lines[..]) {
        (Some(row), [line]) if is_same_line(&row, line) => Ok(()),
        _ => Err(record.refuse_line(block.line)),
    };
    match &last {
        Some(block) if block.time == saved_at => check(block, now)?,
        Some(block) => check(block, &Replay::of(*now)?.until(block.time).finish(&())?)?,
        None => {}
    }
    let check_later = |breeding: &BreedingRun| {
        let mut copy = BreedingRun::decode(&breeding.encode())?;
        later.iter().try_for_each(|block| {
            // A table of its own may have a gap, but none that it has not led up to.
            let goal = if last.is_some() { block.time } else { copy.generation() + 1 };
            while copy.generation() < goal {
                copy.step(&Cluster::alone());
                progress(copy.generation());
            }
            check(block, &copy)
        })
    };

    let (keep, last_time) =
        (last.as_ref().map_or(header_bytes, |block| block.bytes.end), last.as_ref().map(|b| b.time));
    let mut warnings = Vec::new();
    if let Some(end) = later.last() {
        check_later(now).or_else(|_| check_later(as_saved))?;
        warnings.push(record.dropped_warning("generation", saved_at, end.time));
    }
    if last_time.unwrap_or(0) < saved_at && (last.is_some() || later.is_empty()) {
        warnings.push(record.gap_warning("generation", last_time, saved_at));
    }
    Ok(Continuation { keep, last: last_time, warnings })
}
