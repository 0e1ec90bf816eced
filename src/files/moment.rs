//! A moment of a run or a breeding without its state: what it takes to get there again, and the hash to expect.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Link, LinkKind, Saved};
use crate::config::{Draft, Edit, Entry, World};
use crate::error::{Error, Result};
use crate::replay::journal::Journaled;
use crate::sim::{ENGINE_REVISION, Run};
use crate::study::breed::{Breeding, BreedingRecipe};

/// What a link to a moment holds, as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Moment {
    #[serde(flatten)]
    recipe: Recipe,
    hash: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Recipe {
    Run { engine: u32, world: String, journal: Vec<Entry>, tick: u64 },
    Breeding(BreedingRecipe),
}

fn other_release() -> Error {
    Error::input(
        "this was run, wholly or in part, by a release that runs differently from this one, so it cannot be replayed \
         here, and a link to it would lead elsewhere; use a save",
    )
}

/// The same journal without the names of files, and without what was typed and never applied.
fn without_private_text(mut journal: Vec<Entry>) -> Vec<Entry> {
    for entry in &mut journal {
        if let Edit::Draft(draft) = &mut entry.edit {
            let Draft { text, standalone, typed, .. } = Arc::make_mut(draft);
            standalone.take().into_iter().for_each(|alone| *text = alone);
            *typed = None;
        }
    }
    journal
}

impl Moment {
    pub fn of(saved: &Saved) -> Result<Self> {
        match saved {
            Saved::Run(run) => Self::of_run(run),
            Saved::Breeding(breeding) if !breeding.is_replayable() => Err(other_release()),
            Saved::Breeding(breeding) => {
                Ok(Self { recipe: Recipe::Breeding(breeding.recipe()), hash: breeding.hash_text() })
            }
        }
    }

    pub fn of_run(run: &Run) -> Result<Self> {
        if !run.is_replayable() {
            return Err(other_release());
        }
        let (world, journal) = (run.origin().to_stored(), without_private_text(run.journal().into()));
        let recipe = Recipe::Run { engine: ENGINE_REVISION, world, journal, tick: run.tick() };
        Ok(Self { recipe, hash: run.hash_text() })
    }

    /// Its link on `site`.
    pub fn address(&self, site: &str) -> Result<String> {
        let text = serde_json::to_string(self).expect("a moment is plain data");
        Link { kind: LinkKind::Moment, text }.address(site)
    }

    pub fn read(address: &str) -> Result<Self> {
        Self::from_link(&Link::read(address)?)
    }

    /// Trusts nothing in the link.
    pub fn from_link(link: &Link) -> Result<Self> {
        if link.kind == LinkKind::Lesson {
            return Err(Error::input("this link holds a lesson, not a moment; `hexarium LINK` opens it"));
        }
        let unusable = |why: String| Error::input(format!("this link cannot be used: {why:.200}"));
        let mut moment: Self = serde_json::from_str(&link.text).map_err(|error| unusable(error.to_string()))?;
        match &mut moment.recipe {
            Recipe::Run { engine, .. } if *engine != ENGINE_REVISION => return Err(other_release()),
            Recipe::Breeding(recipe) if !recipe.is_of_this_release() => return Err(other_release()),
            Recipe::Run { journal, tick, .. } if !journal.iter().map(|entry| entry.tick).chain([*tick]).is_sorted() => {
                return Err(unusable("its journal is out of order".into()));
            }
            Recipe::Run { journal, .. } => *journal = without_private_text(std::mem::take(journal)),
            Recipe::Breeding(_) => {}
        }
        Ok(moment)
    }

    /// The world at the start. It can name no file.
    pub fn origin(&self) -> Result<World> {
        let origin = match &self.recipe {
            Recipe::Run { world, .. } => World::from_stored(world),
            Recipe::Breeding(recipe) => recipe.origin(),
        };
        origin.map_err(|error| error.within("this link cannot be used"))
    }

    /// Its tick or generation.
    pub fn time(&self) -> u64 {
        match &self.recipe {
            Recipe::Run { tick, .. } => *tick,
            Recipe::Breeding(recipe) => recipe.generation,
        }
    }

    /// "tick" or "generation".
    pub fn time_unit(&self) -> &'static str {
        match self.recipe {
            Recipe::Run { .. } => Run::TIME_UNIT,
            Recipe::Breeding(_) => Breeding::TIME_UNIT,
        }
    }

    /// Replays it all. `progress` hears of each tick or generation.
    pub fn replay(self, mut progress: impl FnMut(u64)) -> Result<Saved> {
        let mut replay = Replay::new(self)?;
        while !replay.step()? {
            progress(replay.time());
        }
        Ok(replay.life)
    }
}

/// The way to a moment, a step at a time.
pub(crate) struct Replay {
    moment: Moment,
    pub life: Saved,
}

impl Replay {
    pub fn new(moment: Moment) -> Result<Self> {
        let life = match moment.recipe {
            Recipe::Run { .. } => Saved::Run(Box::new(Run::new(moment.origin()?)?)),
            Recipe::Breeding(_) => Saved::Breeding(Box::new(Breeding::new(moment.origin()?)?)),
        };
        Ok(Self { moment, life })
    }

    pub fn time(&self) -> u64 {
        match &self.life {
            Saved::Run(run) => run.time(),
            Saved::Breeding(breeding) => breeding.time(),
        }
    }

    /// Makes the changes that are due. Then either runs one tick or generation, or says that the moment is reached.
    ///
    /// # Errors
    /// If the journal cannot be followed, or leads to another hash.
    pub fn step(&mut self) -> Result<bool> {
        let (now, unit) = (self.time(), self.moment.time_unit());
        let is_reached = now >= self.moment.time();
        let hash = match (&self.moment.recipe, &mut self.life) {
            (Recipe::Run { journal, .. }, Saved::Run(run)) => {
                run.follow(journal).map(|()| step_or_hash(&mut **run, is_reached))
            }
            (Recipe::Breeding(recipe), Saved::Breeding(breeding)) => {
                recipe.apply_due(breeding).map(|()| step_or_hash(&mut **breeding, is_reached))
            }
            _ => unreachable!("a replay lives as its recipe says"),
        };
        match hash.map_err(|error| error.within(format_args!("this link cannot be followed at {unit} {now}")))? {
            Some(hash) if hash != self.moment.hash => Err(Error::input(format!(
                "this link has been altered: it states the hash {:.16}, but its replay to {unit} {now} gives {hash}",
                self.moment.hash
            ))),
            _ => Ok(is_reached),
        }
    }
}

fn step_or_hash(life: &mut impl Journaled, is_reached: bool) -> Option<String> {
    if !is_reached {
        life.step_once();
    }
    is_reached.then(|| life.hash_text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Thing;
    use crate::hex::Cell;

    /// A run that has been edited at its first tick, on the way and at its last.
    fn edited_run() -> Run {
        let world = World::built_in("nursery").unwrap();
        let (text, standalone) = ("base = '/home/ada/mine.toml'".into(), Some(world.to_stored()));
        let mut run = Run::new(world).unwrap();
        run.edit(Edit::Draft(Arc::new(Draft { text, standalone, typed: Some("secret".into()), ..Draft::default() })))
            .unwrap();
        run.advance(20);
        run.paint((0..20).map(|x| Cell::new(x, 3)), Thing::Critter(0)).unwrap();
        run.advance(20);
        run.paint([Cell::new(4, 4), Cell::new(5, 4)], Thing::Wall).unwrap();
        run
    }

    fn json(run: &Run) -> String {
        Link::read(&Moment::of_run(run).unwrap().address("").unwrap()).unwrap().text
    }

    fn open(text: String) -> Result<Run> {
        Moment::from_link(&Link { kind: LinkKind::Moment, text })?.replay(drop)?.into_run()
    }

    #[test]
    fn a_link_leads_to_the_same_run_and_names_no_file() {
        let run = edited_run();
        assert_eq!(run.discrepancy(&open(json(&run)).unwrap()), None);
        assert!(!json(&run).contains("/home/ada") && !json(&run).contains("secret"));
    }

    #[test]
    fn a_link_that_was_rewritten_is_refused_with_the_cause() {
        let json = json(&edited_run());
        for (from, to, cause) in [
            ("\"tick\":40}", "\"tick\":41}", "has been altered"),
            ("\"tick\":40}", "\"tick\":39}", "out of order"),
            ("\"engine\":1", "\"engine\":7", "runs differently"),
            ("\"world\":\"", "\"world\":\"base = 'Cargo.toml'\\n", "neither a file nor a built-in world"),
        ] {
            assert!(json.contains(from), "{from} is not in {json}");
            let message = open(json.replace(from, to)).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
