//! `hexarium compete`, for programs.

use std::path::PathBuf;

use super::monitor::{Counter, Monitor, reading};
use crate::config::{Setting, Source, World, genomes_in};
use crate::error::{Error, Result};
use crate::files::{Disk, no_effect_warnings, pool_of_entrant};
use crate::sim::Run;
use crate::study::contest::{self, Genomes, Standings, Terms};
use crate::study::lists::Seeds;
use crate::study::transplant::GenePool;

/// One side of a [`Contest`]. Nothing is read or checked until that is held.
#[derive(Clone, Debug)]
#[must_use]
pub struct Entrant<'a> {
    name: Option<String>,
    origin: Origin<'a>,
}

#[derive(Clone, Debug)]
enum Origin<'a> {
    Path(PathBuf),
    Run(&'a Run),
    Text(String),
}

impl<'a> Entrant<'a> {
    /// A save, `SAVE@REGION`, a file of genomes, `random` or `perfect`. A folder of files stands for all of them, and
    /// makes the contest a round robin.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self { name: None, origin: Origin::Path(path.into()) }
    }

    /// The living of a run.
    pub fn of_run(run: &'a Run) -> Self {
        Self { name: None, origin: Origin::Run(run) }
    }

    /// The text of a file of genomes: one to a line, as `0` and `1`.
    pub fn of_text(genomes: impl Into<String>) -> Self {
        Self { name: None, origin: Origin::Text(genomes.into()) }
    }

    /// With this name in the standings.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn path(&self) -> Option<&PathBuf> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }

    fn read(&self, disk: &Disk, species: Option<&str>) -> Result<Vec<contest::Entrant>> {
        let (kind, pool) = match &self.origin {
            Origin::Path(path) => {
                let mut entrants = disk.entrants(std::slice::from_ref(path), species)?;
                if let ([only], Some(name)) = (&mut entrants[..], &self.name) {
                    only.name.clone_from(name);
                }
                return Ok(entrants);
            }
            Origin::Run(run) => ("run", pool_of_entrant(run, species, None)),
            Origin::Text(text) => {
                let genomes = Source::new("genomes", text).and_then(|source| genomes_in(&source));
                ("genomes", genomes.and_then(GenePool::of_specimens))
            }
        };
        let name = self.name.as_deref().unwrap_or(kind);
        let genomes = Genomes::Pool(Box::new(pool.map_err(|error| error.within(name))?));
        Ok(vec![contest::Entrant { name: name.into(), genomes }])
    }
}

/// Who leaves more descendants? Puts entrants into one arena in equal numbers, on many seeds.
///
/// ```
/// use hexarium::{Contest, Entrant};
///
/// let contest = Contest::new([Entrant::open("perfect"), Entrant::open("random")]).seeds("1..4").ticks(300);
/// let standings = contest.conduct(&())?;
/// assert!(standings.entrants[0].share.mean > standings.entrants[1].share.mean);
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Contest<'a> {
    entrants: Vec<Entrant<'a>>,
    arena: Option<World>,
    set: Vec<String>,
    seeds: String,
    ticks: u64,
    round_robin: bool,
    species: Option<String>,
}

impl<'a> Contest<'a> {
    /// All at once in the nursery, for 2,000 ticks on each of the seeds 1 to 100.
    pub fn new(entrants: impl IntoIterator<Item = Entrant<'a>>) -> Self {
        let (entrants, seeds) = (entrants.into_iter().collect(), Terms::SEEDS.into());
        Self { entrants, arena: None, set: Vec::new(), seeds, ticks: Terms::TICKS, round_robin: false, species: None }
    }

    /// The world in which they meet: see [`Setup::arena`](crate::Setup::arena).
    pub fn arena(self, world: World) -> Self {
        Self { arena: Some(world), ..self }
    }

    /// Changes values of the arena, each `KEY=VALUE`. Entrants breed true, unless these give mutation or crossover.
    pub fn set<S: Into<String>>(mut self, settings: impl IntoIterator<Item = S>) -> Self {
        self.set.extend(settings.into_iter().map(Into::into));
        self
    }

    /// A game is played on each, as in `1..100` or `3,7,9`.
    pub fn seeds(self, list: impl Into<String>) -> Self {
        Self { seeds: list.into(), ..self }
    }

    /// The length of each game.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// Whether each pair meets by itself, rather than all at once.
    pub fn round_robin(self, round_robin: bool) -> Self {
        Self { round_robin, ..self }
    }

    /// The species, if several have genomes in an entrant or in the arena.
    pub fn species(self, name: impl Into<String>) -> Self {
        Self { species: Some(name.into()), ..self }
    }

    /// Plays the games, on the current [rayon] thread pool. The monitor counts them.
    ///
    /// # Errors
    /// If an entrant cannot be read or does not suit the others or the arena, a value is not allowed, or it is stopped.
    pub fn conduct(&self, monitor: &dyn Monitor) -> Result<Standings> {
        if self.ticks == 0 {
            return Err(Error::input("a contest needs at least 1 tick"));
        }
        let Seeds(seeds) = self.seeds.parse().map_err(|error: Error| error.within("--seeds"))?;
        let settings = self.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>>>();
        let settings = settings.map_err(|error| error.within("--set"))?;
        let round_robin = self.round_robin || self.entrants.iter().filter_map(Entrant::path).any(|path| path.is_dir());
        let terms = Terms { seeds, ticks: self.ticks, round_robin, species: self.species.clone(), settings };
        let arena = self.arena.clone().map_or_else(|| World::built_in("nursery"), Ok)?;
        let entrants = reading(Disk::default(), monitor, |disk| self.read_entrants(disk))?;
        let contest = contest::Contest::new(entrants, &arena, terms)?;
        let settings = &contest.terms().settings;
        let warnings = no_effect_warnings(contest.arena(), settings, false).into_iter();
        warnings.chain(arena.repeated(settings)).for_each(|warning| monitor.warn(&warning));
        let counter = Counter::new(monitor, contest.games());
        contest.conduct(|| counter.add_one(), || monitor.should_stop())
    }

    /// Files that are read together get names that tell their folders apart.
    fn read_entrants(&self, disk: &Disk) -> Result<Vec<contest::Entrant>> {
        let species = self.species.as_deref();
        let unnamed_files = self.entrants.iter().map(|one| one.path().filter(|_| one.name.is_none()).cloned());
        match unnamed_files.collect::<Option<Vec<_>>>() {
            Some(paths) => disk.entrants(&paths, species),
            None => Ok(self.entrants.iter().map(|one| one.read(disk, species)).collect::<Result<Vec<_>>>()?.concat()),
        }
    }
}
