//! `hexarium compete`, for programs.

use std::borrow::Cow;
use std::path::PathBuf;

use super::monitor::{Monitor, reading};
use crate::config::{Source, World, genomes_in};
use crate::error::Result;
use crate::files::Disk;
use crate::sim::Run;
use crate::study::contest::{ContestProtocol, Standings};
use crate::study::inputs::{Input, Inputs};
use crate::study::protocol::Protocol;
use crate::study::sample::Sample;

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
    /// A save, `SAVE@TICK`, `SAVE@REGION`, a file of genomes, `random` or `perfect`. A folder of files stands for all of them, and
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

    fn enter(&self, disk: &Disk, contest: &mut ContestProtocol, inputs: &mut Inputs<'a>) -> Result<()> {
        let place = contest.entrants.len();
        let mut hold = |kind: &str, input| {
            contest.entrants.push(inputs.hold(format!("entrant {place}"), input));
            contest.names.push(kind.into());
        };
        match &self.origin {
            Origin::Run(run) => hold("run", Input::Run(Cow::Borrowed(run))),
            Origin::Text(text) => {
                let sample = Source::new("genomes", text).and_then(|source| Sample::of_specimens(genomes_in(&source)?));
                let name = self.name.as_deref().unwrap_or("genomes");
                hold("genomes", Input::Genomes(sample.map_err(|error| error.within(name))?));
            }
            Origin::Path(path) => disk.enter(std::slice::from_ref(path), contest, inputs)?,
        }
        if let ([only], Some(name)) = (&mut contest.names[place..], &self.name) {
            only.clone_from(name);
        }
        Ok(())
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
    protocol: ContestProtocol,
}

impl<'a> Contest<'a> {
    /// All at once in the nursery, for 2,000 ticks on each of the seeds 1 to 100.
    pub fn new(entrants: impl IntoIterator<Item = Entrant<'a>>) -> Self {
        Self { entrants: entrants.into_iter().collect(), arena: None, protocol: ContestProtocol::default() }
    }

    /// The world in which they meet: see [`Setup::arena`](crate::Setup::arena).
    pub fn arena(self, world: World) -> Self {
        Self { arena: Some(world), ..self }
    }

    /// Changes values of the arena, each `KEY=VALUE`. Entrants breed true, unless these give mutation or crossover.
    pub fn set<S: Into<String>>(mut self, settings: impl IntoIterator<Item = S>) -> Self {
        self.protocol.set.extend(settings.into_iter().map(Into::into));
        self
    }

    /// A game is played on each, as in `1..100` or `3,7,9`.
    pub fn seeds(mut self, list: impl Into<String>) -> Self {
        self.protocol.seeds = list.into();
        self
    }

    /// The length of each game.
    pub fn ticks(mut self, ticks: u64) -> Self {
        self.protocol.ticks = ticks;
        self
    }

    /// Whether each pair meets by itself, rather than all at once.
    pub fn round_robin(mut self, round_robin: bool) -> Self {
        self.protocol.round_robin = round_robin;
        self
    }

    /// The species, if several have genomes in an entrant or in the arena.
    pub fn species(mut self, name: impl Into<String>) -> Self {
        self.protocol.species = Some(name.into());
        self
    }

    /// Plays the games, on the current [rayon] thread sample. The monitor counts them.
    ///
    /// # Errors
    /// If an entrant cannot be read or does not suit the others or the arena, a value is not allowed, or it is stopped.
    pub fn conduct(&self, monitor: &dyn Monitor) -> Result<Standings> {
        let (mut protocol, mut inputs) = (self.protocol.clone(), Inputs::default());
        let arena = self.arena.clone().map_or_else(|| World::built_in(ContestProtocol::ARENA), Ok)?;
        protocol.arena = inputs.hold("the arena", Input::World(arena));
        // Files that are read together get names that tell their folders apart.
        let unnamed_files = self.entrants.iter().map(|one| one.path().filter(|_| one.name.is_none()).cloned());
        reading(Disk::default(), monitor, |disk| match unnamed_files.collect::<Option<Vec<_>>>() {
            Some(paths) => disk.enter(&paths, &mut protocol, &mut inputs),
            None => self.entrants.iter().try_for_each(|one| one.enter(disk, &mut protocol, &mut inputs)),
        })?;
        let (contest, done) = protocol.conduct(&inputs, monitor)?;
        Ok(contest.standings(done.iter()).expect("there is a game"))
    }
}
