//! A moment of a run or a breeding without its state: what it takes to get there again, and the hash to expect.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::envelope::Saved;
use super::link::{Link, LinkKind};
use crate::config::{Draft, Edit, World};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::replay::journal::Journaled;
use crate::replay::{Recipe, Replay};
use crate::sim::Run;
use crate::study::breed::{BreedingRecipe, BreedingRun};

const UNUSABLE: &str = "this link cannot be used";
const ALTERED: &str = "this link has been altered";

/// What a link to a moment holds, as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Moment {
    #[serde(flatten)]
    of: MomentOf,
    hash: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MomentOf {
    Run(Recipe),
    Breeding(BreedingRecipe),
}

/// A [`Replay`] of whichever a link holds.
pub(crate) enum LinkReplay {
    Run(Box<Replay>),
    Breeding(Box<Replay<BreedingRun>>),
}

impl Moment {
    pub fn of(saved: &Saved) -> Result<Self> {
        match saved {
            Saved::Run(run) => Self::of_run(run),
            Saved::Breeding(breeding) => {
                breeding.check_replayable()?;
                Ok(Self { of: MomentOf::Breeding(breeding.copy_of_journal()), hash: breeding.hash_text() })
            }
        }
    }

    pub fn of_run(run: &Run) -> Result<Self> {
        Ok(Self { of: MomentOf::Run(Recipe::of(run)?), hash: run.hash_text() }.without_private_text())
    }

    /// Without the names of files, and without what was typed and never applied.
    fn without_private_text(mut self) -> Self {
        let MomentOf::Run(recipe) = &mut self.of else { return self };
        for entry in Arc::make_mut(&mut recipe.journal) {
            if let Edit::Draft(draft) = &mut entry.edit {
                let Draft { text, standalone, typed, .. } = Arc::make_mut(draft);
                standalone.take().into_iter().for_each(|alone| *text = alone);
                *typed = None;
            }
        }
        self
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
        let moment = serde_json::from_str(&link.text).map(Self::without_private_text);
        moment.map_err(|error| Error::input(format!("{UNUSABLE}: {:.200}", error.to_string())))
    }

    /// The world at the start. It can name no file.
    pub fn origin(&self) -> Result<World> {
        let origin = match &self.of {
            MomentOf::Run(recipe) => recipe.origin(),
            MomentOf::Breeding(recipe) => recipe.origin(),
        };
        origin.map_err(|error| error.within(UNUSABLE))
    }

    /// Its tick or generation.
    pub fn time(&self) -> u64 {
        match &self.of {
            MomentOf::Run(recipe) => recipe.tick,
            MomentOf::Breeding(recipe) => recipe.generation,
        }
    }

    /// "tick" or "generation".
    pub fn time_unit(&self) -> &'static str {
        match self.of {
            MomentOf::Run(_) => Run::TIME_UNIT,
            MomentOf::Breeding(_) => BreedingRun::TIME_UNIT,
        }
    }

    /// Its replay, which fails unless it ends with the link's hash.
    pub fn begin(self) -> Result<LinkReplay> {
        let Self { of, hash } = self;
        let begun = match of {
            MomentOf::Run(recipe) => recipe.replay().map(|it| LinkReplay::Run(it.expecting(hash, ALTERED).into())),
            MomentOf::Breeding(recipe) => {
                recipe.replay().map(|it| LinkReplay::Breeding(it.expecting(hash, ALTERED).into()))
            }
        };
        begun.map_err(|error| error.within(UNUSABLE))
    }

    /// Replays it all.
    pub fn reach(self, monitor: &dyn Monitor) -> Result<Saved> {
        Ok(match self.begin()? {
            LinkReplay::Run(replay) => Saved::Run(replay.finish(monitor)?.into()),
            LinkReplay::Breeding(replay) => Saved::Breeding(replay.finish(monitor)?.into()),
        })
    }
}

impl LinkReplay {
    pub fn time(&self) -> u64 {
        match self {
            Self::Run(replay) => replay.current.time(),
            Self::Breeding(replay) => replay.current.time(),
        }
    }

    /// As [`Replay::step`].
    pub fn step(&mut self) -> Result<bool> {
        match self {
            Self::Run(replay) => replay.step(),
            Self::Breeding(replay) => replay.step(),
        }
    }

    pub fn into_saved(self) -> Saved {
        match self {
            Self::Run(replay) => Saved::Run(replay.current.into()),
            Self::Breeding(replay) => Saved::Breeding(replay.current.into()),
        }
    }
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
        Moment::from_link(&Link { kind: LinkKind::Moment, text })?.reach(&())?.into_run()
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
