//! The four records of a run, and whether some lines of one are what a run writes.

use std::collections::HashMap;

use super::existing::is_same_line;
use super::reader::{Block, first_cell};
use crate::files::alleles_csv::{allele_columns, write_allele_rows};
use crate::files::events::write_events;
use crate::files::lineage::{self, LineageRow};
use crate::files::run_csv::{run_columns, write_run_rows};
use crate::sim::{Event, Run};

/// The time given to a lineage's rows of the living. They end the file, and do not say when they were written.
pub(super) const LIVING: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunRecord {
    Figures,
    Alleles,
    Lineage,
    Events,
}

impl RunRecord {
    pub fn header(self, run: &Run) -> Option<String> {
        match self {
            Self::Figures => Some(run_columns(run)),
            Self::Alleles => Some(allele_columns(run)),
            Self::Lineage => Some(lineage::COLUMNS.into()),
            Self::Events => None,
        }
    }

    /// A table describes the state at some ticks. The others tell what happened during every tick.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Figures | Self::Alleles)
    }

    /// The ticks that had run when this line was written.
    pub(super) fn time_of(self, line: &str) -> Option<u64> {
        match self {
            Self::Figures | Self::Alleles => first_cell(line).filter(|&tick| tick != LIVING),
            Self::Lineage => LineageRow::parse(line)?.death.map_or(Some(LIVING), |(tick, _)| tick.checked_add(1)),
            Self::Events => first_cell(line.strip_prefix("{\"tick\":")?)?.checked_add(1).filter(|&tick| tick != LIVING),
        }
    }

    /// The ticks that must have run before a block can be written.
    pub(super) fn earliest_tick(block: &Block) -> u64 {
        let rows = block.lines.iter().filter_map(|line| LineageRow::parse(line));
        if block.time == LIVING { rows.map(|row| row.alive_from()).max().unwrap_or(0) } else { block.time }
    }

    /// What the run writes now. For a lineage that is only each id and death number: the rest is from earlier ticks.
    pub(super) fn lines_now(self, run: &Run) -> Vec<String> {
        let write = match self {
            Self::Figures => write_run_rows,
            Self::Alleles => write_allele_rows,
            Self::Events => write_events,
            Self::Lineage => {
                let dead = run.events().iter().filter_map(|event| match event {
                    Event::Death { who, .. } => Some(who.id),
                    _ => None,
                });
                let first = run.census().total().deaths + 1 - dead.clone().count() as u64;
                return dead.zip(first..).map(|(id, number)| format!("{id},{number}")).collect();
            }
        };
        let mut text = Vec::new();
        write(&mut text, run).expect("writing to memory succeeds");
        String::from_utf8_lossy(&text).lines().map(String::from).collect()
    }

    /// Whether the block is what the run writes now, or the start of that.
    pub(super) fn matches(self, block: &Block, run: &Run) -> bool {
        let rows = || block.lines.iter().filter_map(|line| LineageRow::parse(line));
        if block.time == LIVING {
            let mut rows: HashMap<_, _> = rows().map(|row| (row.id, row)).collect();
            let mut critters = run.critters();
            return critters.all(|one| rows.remove(&one.id).is_none_or(|row| row.describes(&one, run)))
                && rows.is_empty();
        }
        let expected = self.lines_now(run);
        let is_expected = |(line, expected): (&String, &String)| match self {
            Self::Lineage => LineageRow::parse(line)
                .and_then(|row| Some(format!("{},{}", row.id, row.death?.1)))
                .is_some_and(|found| found == *expected),
            Self::Events => line == expected || Some(line) == without_inheritance(expected).as_ref(),
            _ => is_same_line(line, expected),
        };
        block.lines.len() <= expected.len() && block.lines.iter().zip(&expected).all(is_expected)
    }
}

/// A birth as the first release wrote it.
fn without_inheritance(event: &str) -> Option<String> {
    let (before, rest) = event.split_once(",\"from_second_parent\":")?;
    Some(format!("{before}{}", &rest[rest.find(",\"id\":")?..]))
}
