//! Who descends from whom, in the ALife Data Standard.
//!
//! A critter's row is written when it dies, and those of the living at the end, so only the living
//! are held in memory. `death_number` counts the run's deaths, so a resumed run can tell if any are missing.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use super::lines::Lines;
use super::run_csv::{quoted, text_cell};
use crate::sim::{Critter, Event, Run};

pub(super) const COLUMNS: &str = "id,ancestor_list,origin_time,destruction_time,species,death_number";

struct Life {
    species: usize,
    born: u64,
    /// 0 is none.
    parents: [u64; 2],
}

pub(crate) struct Lineage {
    living: HashMap<u64, Life>,
    /// By species: its name as a cell.
    names: Vec<String>,
    deaths: u64,
}

impl Lineage {
    /// Goes on after the lines that the file has. A parent that died before the file began has no row,
    /// and so is not named. The run has to record its events.
    pub fn new(run: &Run, lines: impl Iterator<Item = String>) -> Self {
        let life = |critter: Critter| {
            let parents = critter.parents.map(|id| id.unwrap_or(0));
            (critter.id, Life { species: critter.species, born: critter.born, parents })
        };
        let mut living: HashMap<_, _> = run.critters().map(life).collect();
        let parents = living.values().flat_map(|life| life.parents);
        let mut without_row: HashSet<u64> = parents.filter(|id| !living.contains_key(id)).collect();
        for line in lines {
            if let Some(row) = LineageRow::parse(&line) {
                without_row.remove(&row.id);
            }
        }
        for life in living.values_mut() {
            life.parents = life.parents.map(|id| if without_row.contains(&id) { 0 } else { id });
        }
        let names = run.world().species_names().map(|name| quoted(&text_cell(name))).collect();
        Self { living, names, deaths: run.census().total().deaths }
    }

    /// Takes in the events of the last tick, and writes the rows of those who died in it.
    pub fn write_dead(&mut self, out: &mut dyn Write, run: &Run) -> io::Result<()> {
        let mut rows = Lines::with_room_for(32 * run.events().len());
        for event in run.events() {
            match *event {
                Event::Birth { tick, who, parents, .. } => {
                    self.living.insert(
                        who.id,
                        Life { species: who.species, born: tick, parents: parents.map(|id| id.unwrap_or(0)) },
                    );
                }
                Event::Death { tick, who, .. } => {
                    self.deaths += 1;
                    if let Some(life) = self.living.remove(&who.id) {
                        self.add_row(&mut rows, who.id, &life, Some((tick, self.deaths)));
                    }
                }
                _ => {}
            }
        }
        rows.write_to(out)
    }

    pub fn write_living(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut living: Vec<_> = self.living.iter().collect();
        living.sort_unstable_by_key(|&(id, _)| id);
        living.into_iter().try_for_each(|(&id, life)| {
            let mut row = Lines::with_room_for(64);
            self.add_row(&mut row, id, life, None);
            row.write_to(out)
        })
    }

    /// `death` is its tick and its number.
    fn add_row(&self, rows: &mut Lines, id: u64, life: &Life, death: Option<(u64, u64)>) {
        rows.number(id);
        match life.parents {
            [0, 0] => rows.text(",[none],"),
            [only, 0] | [0, only] => rows.text(",[").number(only).text("],"),
            [one, other] => rows.text(",\"[").number(one).text(",").number(other).text("]\","),
        };
        let species = &self.names[life.species];
        match death {
            Some((tick, number)) => {
                rows.number(life.born).text(",").number(tick).text(",").text(species).text(",").number(number)
            }
            None => rows.number(life.born).text(",,").text(species).text(","),
        };
        rows.text("\n");
    }
}

/// A row, read back.
pub(super) struct LineageRow<'a> {
    pub id: u64,
    ancestors: &'a str,
    born: u64,
    species: &'a str,
    /// Its tick and its number.
    pub death: Option<(u64, u64)>,
}

impl<'a> LineageRow<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (id, rest) = line.split_once(',')?;
        let (ancestors, rest) = rest.trim_start_matches(['"', '[']).split_once(']')?;
        let (born, rest) = rest.trim_start_matches(['"', ',']).split_once(',')?;
        let (died, rest) = rest.split_once(',')?;
        let (species, number) = rest.rsplit_once(',')?;
        let death = if died.is_empty() { None } else { Some((died.parse().ok()?, number.parse().ok()?)) };
        Some(Self { id: id.parse().ok()?, ancestors, born: born.parse().ok()?, species, death })
    }

    /// The first tick at which the critter was there: 0 for a founder.
    pub fn alive_from(&self) -> u64 {
        self.born.saturating_add((self.born > 0 || self.ancestors != "none").into())
    }

    pub fn describes(&self, critter: &Critter, run: &Run) -> bool {
        let mut parents = self.ancestors.split(',').filter_map(|id| id.parse().ok());
        let name = text_cell(&run.world().species()[critter.species].name).replace('"', "");
        (self.id, self.born) == (critter.id, critter.born)
            && self.species.replace('"', "") == name
            && parents.all(|id| critter.parents.contains(&Some(id)))
    }
}
