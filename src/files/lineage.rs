//! Who descends from whom, in the ALife Data Standard.
//!
//! A critter's row is written when it dies, and those of the living at the end, so only the living
//! are held in memory. `death_number` counts the run's deaths: by it, a resumed run knows exactly
//! which rows are its past.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use super::{Log, Verdict, text_cell};
use crate::error::{Error, Result};
use crate::sim::{Event, Run};

const COLUMNS: &str = "id,ancestor_list,origin_time,destruction_time,species,death_number";

struct Life {
    species: usize,
    born: u64,
    /// 0 is none.
    parents: [u64; 2],
}

pub(crate) struct Lineage {
    log: Log,
    living: BTreeMap<u64, Life>,
    deaths: u64,
}

impl Lineage {
    /// Starts in an empty log. The run has to record its events.
    pub fn begin(log: Log, run: &Run) -> Result<Self> {
        Self::new(log, living(run), &HashSet::new(), run)
    }

    /// Goes on after the deaths that came before the save.
    pub fn resume(path: &Path, run: &Run) -> Result<Self> {
        let (living, deaths) = (living(run), run.census().total().deaths);
        let parents: HashSet<u64> = living.values().flat_map(|life| life.parents).collect();
        let (mut header, mut buried, mut last) = (Some(COLUMNS), HashSet::new(), None);
        let log = Log::resume(path, |line| {
            if let Some(header) = header.take() {
                return if header == line { Verdict::Keep } else { Verdict::Foreign };
            }
            let number = |cell: Option<&str>| cell?.parse::<u64>().ok();
            match (number(line.split(',').next()), number(line.rsplit(',').next())) {
                (Some(id), Some(death)) if death <= deaths && !living.contains_key(&id) => {
                    buried.extend(parents.get(&id));
                    last = Some(death);
                    Verdict::Keep
                }
                (Some(_), death)
                    if death.is_none_or(|death| death == deaths + 1) && last.is_none_or(|last| last == deaths) =>
                {
                    Verdict::Later
                }
                _ => Verdict::Foreign,
            }
        });
        if last.is_some_and(|last| last < deaths) {
            return Err(Error::input(format!(
                "{} is not this run's lineage up to tick {}, so adding to it would leave a gap; name another file",
                path.display(),
                run.tick()
            )));
        }
        Self::new(log?, living, &buried, run)
    }

    /// A parent that died before the file began has no row, and so is not named.
    fn new(mut log: Log, mut living: BTreeMap<u64, Life>, buried: &HashSet<u64>, run: &Run) -> Result<Self> {
        if log.kept == 0 {
            log.write(|out| writeln!(out, "{COLUMNS}"))?;
        }
        let alive: HashSet<u64> = living.keys().copied().collect();
        for life in living.values_mut() {
            life.parents = life.parents.map(|id| if alive.contains(&id) || buried.contains(&id) { id } else { 0 });
        }
        Ok(Self { log, living, deaths: run.census().total().deaths })
    }

    /// Takes in the events of the last tick.
    pub fn record(&mut self, run: &Run) -> Result<()> {
        for &event in run.events() {
            match event {
                Event::Birth { tick, who, parents, .. } => {
                    self.living.insert(who.id, Life { species: who.species, born: tick, parents });
                }
                Event::Death { tick, who, .. } => {
                    self.deaths += 1;
                    if let Some(life) = self.living.remove(&who.id) {
                        self.log.write(|out| write_row(out, run, who.id, &life, Some((tick, self.deaths))))?;
                    }
                }
                Event::Meal { .. } => {}
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.log.flush()
    }

    /// Adds the rows of the living.
    pub fn finish(mut self, run: &Run) -> Result<()> {
        self.log.write(|out| self.living.iter().try_for_each(|(&id, life)| write_row(out, run, id, life, None)))?;
        self.flush()
    }
}

fn living(run: &Run) -> BTreeMap<u64, Life> {
    let life = |critter: crate::sim::Critter| {
        let parents = critter.parents.map(|id| id.unwrap_or(0));
        (critter.id, Life { species: critter.species, born: critter.born, parents })
    };
    run.critters().map(life).collect()
}

/// `death` is its tick and its number.
fn write_row(out: &mut dyn Write, run: &Run, id: u64, life: &Life, death: Option<(u64, u64)>) -> io::Result<()> {
    let ancestors = match life.parents {
        [0, 0] => "[none]".into(),
        [only, 0] | [0, only] => format!("[{only}]"),
        [one, other] => format!("[{one},{other}]"),
    };
    let (species, (died, number)) = (text_cell(&run.world().species()[life.species].name), death.unzip());
    let mut row = csv::WriterBuilder::new().buffer_capacity(128).from_writer(Vec::new());
    row.serialize((id, ancestors, life.born, died, species, number))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
