//! Whether a record is a resumed run's own.
//!
//! The plain way is to replay the run from its origin, and compare every line. After a long run that would take
//! as long again, so there it is enough that the record's end agrees with the save. Either way, no line is
//! dropped that has not been made again.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::existing::{Continuation, Existing, Resumed};
use super::reader::Block;
use super::run_format::{LIVING, RunRecord};
use crate::config::Entry;
use crate::error::{Error, Result};
use crate::files::lineage::LineageRow;
use crate::replay::Replay;
use crate::replay::journal::Journaled;
use crate::sim::Run;

/// A run of up to this many ticks times cells is always replayed. That takes a second or two.
const SHORT_RUN: u64 = 4_000_000;
/// Events agree with a save if they add up to this many of its history's last points, and are at least as many.
const POINTS_COMPARED: usize = 32;

/// `every` is the ticks between a table's rows. `progress` hears of each tick that is replayed.
pub(crate) fn continue_run(
    record: Existing,
    format: RunRecord,
    resumed: &Resumed<Run>,
    every: u64,
    progress: &dyn Fn(u64),
) -> Result<Continuation> {
    let (saved, saved_at) = (resumed.as_saved, resumed.now.tick());
    let comparison = Comparison { record, format, resumed, progress };
    let Outline { header_bytes, last, latest, living } = comparison.outline()?;
    let last_death = last.as_ref().and_then(|block| LineageRow::parse(block.lines.last()?)?.death);
    if format == RunRecord::Lineage && last_death.is_some_and(|(_, number)| number != saved.census().total().deaths) {
        return Err(comparison.refuse(0));
    }

    let is_short = saved.is_replayable() && saved_at.saturating_mul(saved.world().lattice().area() as u64) <= SHORT_RUN;
    let lacks_events = if last.is_none() || !is_short && latest > saved_at {
        comparison.compare(saved, saved_at + 1..=LIVING).map(|_| false)?
    } else if !is_short && comparison.end_agrees_with_save(last.as_ref(), living.as_ref())? {
        false
    } else if saved.is_replayable() {
        comparison.compare(&Run::new(saved.origin().clone())?, 0..=LIVING)?
    } else {
        return Err(Error::input(format!(
            "{} does not end where the save does, and a save from a release that runs differently cannot be replayed \
             to see whether it is its own; name another file",
            record.path.display()
        )));
    };

    let mut continuation = Continuation { keep: header_bytes, ..Continuation::default() };
    let mut has_gap = saved_at > 0 && latest <= saved_at && living.is_none();
    if let Some(block) = &last {
        (continuation.keep, continuation.last) = (block.bytes.end, Some(block.time));
        has_gap = format == RunRecord::Events && lacks_events;
        if format.is_table() {
            let is_whole = block.lines.len() == format.lines_now(saved).len();
            has_gap = (block.time + 1).next_multiple_of(every) < saved_at || !is_whole && block.time < saved_at;
            if !is_whole {
                (continuation.keep, continuation.last) = (block.bytes.start, None);
            }
        }
    }
    continuation.warnings.extend(has_gap.then(|| record.gap_warning("tick", last.map(|block| block.time), saved_at)));
    continuation.warnings.extend((latest > saved_at).then(|| record.dropped_warning("tick", saved_at, latest)));
    Ok(continuation)
}

/// How a record lies round the tick of the save.
struct Outline {
    header_bytes: u64,
    /// The last block up to the save.
    last: Option<Block>,
    /// The tick that the record reaches.
    latest: u64,
    /// A lineage's rows of the living.
    living: Option<Block>,
}

struct Comparison<'a> {
    record: Existing<'a>,
    format: RunRecord,
    resumed: &'a Resumed<'a, Run>,
    progress: &'a dyn Fn(u64),
}

impl Comparison<'_> {
    fn blocks(&self) -> Result<super::reader::Blocks<'_, impl Fn(&str) -> Option<u64>>> {
        self.record.blocks(self.format.header(self.resumed.now).as_deref(), |line| self.format.time_of(line))
    }

    fn outline(&self) -> Result<Outline> {
        let blocks = self.blocks()?;
        let mut outline = Outline { header_bytes: blocks.header_bytes, last: None, latest: 0, living: None };
        for block in blocks {
            let block = block?;
            outline.latest = outline.latest.max(RunRecord::earliest_tick(&block));
            if block.time == LIVING {
                outline.living = Some(block);
            } else if block.time <= self.resumed.now.tick() {
                outline.last = Some(block);
            }
        }
        Ok(outline)
    }

    fn refuse(&self, line: u64) -> Error {
        match self.format {
            RunRecord::Lineage => Error::input(format!(
                "{} is not this run's lineage up to tick {}, so adding to it would leave a gap or mix two runs; name \
                 another file",
                self.record.path.display(),
                self.resumed.now.tick()
            )),
            _ => self.record.refuse_line(line),
        }
    }

    /// Compares the blocks of some times with what `start` goes on to write, with this command's changes or without.
    /// It says whether something happened, between the last of them and the save, that they do not tell.
    fn compare(&self, start: &Run, times: RangeInclusive<u64>) -> Result<bool> {
        let [changed, unchanged] = [self.resumed.now, self.resumed.as_saved].map(Run::copy_of_journal);
        match self.replay(start, &changed, times.clone()) {
            Err(_) if changed.len() > unchanged.len() => self.replay(start, &unchanged, times),
            result => result,
        }
    }

    fn replay(&self, start: &Run, journal: &Arc<[Entry]>, times: RangeInclusive<u64>) -> Result<bool> {
        let (format, saved_at) = (self.format, self.resumed.now.tick());
        let (mut run, mut lacks_events) = (Cow::Borrowed(start), false);
        for (number, block) in self.blocks()?.enumerate() {
            let block = block?;
            if block.time < *times.start() {
                continue;
            } else if block.time > *times.end() {
                break;
            }
            let due = RunRecord::earliest_tick(&block).max(if block.time == LIVING { saved_at } else { 0 });
            while run.tick() < due {
                // A record that was begun from the save starts with the first lines that follow it.
                let is_past_save = run.tick() > saved_at || format.is_table() && run.tick() == saved_at;
                if number == 0 && is_past_save && !format.lines_now(&run).is_empty() {
                    return Err(self.refuse(block.line));
                }
                run.to_mut().record_events(!format.is_table());
                Replay::<Run, _>::in_place(run.to_mut(), journal.clone(), due).step()?;
                (self.progress)(run.tick());
            }
            // The first rows of a command are written after its changes, and all others before any.
            if !format.matches(&block, &run) {
                run.to_mut().follow(journal)?;
                if !format.matches(&block, &run) {
                    return Err(self.refuse(block.line));
                }
            }
            if format == RunRecord::Events && block.time <= saved_at {
                let unwritten = format.lines_now(&run).len() - block.lines.len();
                lacks_events = unwritten > 0 || event_count(&run) < event_count(self.resumed.as_saved);
            }
        }
        Ok(lacks_events)
    }

    /// Whether a record with nothing after the save ends as only this run's would.
    fn end_agrees_with_save(&self, last: Option<&Block>, living: Option<&Block>) -> Result<bool> {
        let (format, saved) = (self.format, self.resumed.as_saved);
        Ok(match format {
            RunRecord::Figures | RunRecord::Alleles => {
                // Two runs that have died out end alike, so their starts are compared too.
                last.is_some_and(|block| block.time == saved.tick() && format.matches(block, saved))
                    && (!saved.is_replayable() || self.compare(&Run::new(saved.origin().clone())?, 0..=0).is_ok())
            }
            RunRecord::Lineage => {
                living.is_some_and(|block| RunRecord::earliest_tick(block) > 0 && format.matches(block, saved))
            }
            RunRecord::Events => self.events_add_up_to_history()?,
        })
    }

    fn events_add_up_to_history(&self) -> Result<bool> {
        let points = self.resumed.as_saved.history().points();
        let points = &points[points.len().saturating_sub(POINTS_COMPARED)..];
        let mut found = vec![0; points.len()];
        for block in self.blocks()? {
            let Block { time, lines, .. } = block?;
            if let Some(point) = points.iter().position(|point| time <= point.tick && point.tick - time < point.ticks) {
                found[point] += lines.iter().filter(|line| !line.contains("\"event\":\"death\"")).count() as u64;
            }
        }
        let expected = points.iter().map(|point| point.species.iter().map(|one| one.births + one.meals).sum::<u64>());
        Ok(found.iter().sum::<u64>() >= POINTS_COMPARED as u64 && expected.eq(found))
    }
}

fn event_count(run: &Run) -> u64 {
    let total = run.census().total();
    total.births + total.deaths + total.meals
}
