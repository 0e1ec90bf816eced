//! All that it takes to go on with a run in another launch. It is stored as two lines of JSON, of which
//! the first is enough to list it.

use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::config::{Entry, World};
use crate::error::{Error, Result};
use crate::files::Saved;
use crate::replay::Recipe;
use crate::sim::Run;
use crate::study::breed::EditedTeam;
use crate::window::document::Document;
use crate::window::platform::host;
use crate::window::runner::{Abandoned, Resumption};
use crate::window::start::Start;

/// Two digests of a run, which differ once its [`KeptRun`] would.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Version {
    /// Of what the user has done, which is stored at once.
    pub changes: u64,
    /// Of how far it has run, which can wait a moment.
    pub progress: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct KeptRunHeader {
    pub description: String,
    /// When it last changed, in seconds since 1970.
    pub time: f64,
    /// Its ticks or generations.
    pub length: u64,
    pub unsaved: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptState {
    Replayed {
        #[serde(flatten)]
        recipe: Recipe,
        #[serde(default)]
        abandoned: Arc<Vec<Abandoned>>,
        shown: u64,
        typed: Option<String>,
    },
    /// A whole `.hexsave` in base 64, and the programs as the user has edited them since.
    Bred { save: String, edits: Vec<EditedTeam> },
}

impl KeptState {
    pub fn replayed(
        origin: Arc<str>,
        journal: Arc<[Entry]>,
        abandoned: Arc<Vec<Abandoned>>,
        [shown, end]: [u64; 2],
        typed: Option<String>,
    ) -> Self {
        Self::Replayed { recipe: Recipe::new(origin, journal, end), abandoned, shown, typed }
    }

    pub fn bred(save: &[u8], edits: Vec<EditedTeam>) -> Self {
        Self::Bred { save: BASE64_STANDARD.encode(save), edits }
    }
}

/// A [`Document`] as it is stored.
#[derive(Serialize, Deserialize)]
struct StoredDocument {
    name: String,
    path: Option<String>,
    text: String,
    world: String,
}

pub struct KeptRun {
    pub heading: KeptRunHeader,
    document: StoredDocument,
    state: KeptState,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::input(format!("This run was kept by another release, or has been damaged: {why}"))
}

impl KeptRunHeader {
    pub fn from_text(text: &str) -> Option<Self> {
        serde_json::from_str(text.lines().next()?).ok()
    }
}

impl KeptRun {
    pub fn new(heading: KeptRunHeader, document: &Document, state: KeptState) -> Self {
        let Document { name, path, text, world } = document;
        // The next launch may start in another folder.
        let path = path.as_ref().and_then(|path| Some(std::path::absolute(path).ok()?.to_str()?.into()));
        Self {
            heading,
            document: StoredDocument { name: name.clone(), path, text: text.clone(), world: world.to_stored() },
            state,
        }
    }

    pub fn to_text(&self) -> String {
        let lines = [serde_json::to_string(&self.heading), serde_json::to_string(&(&self.document, &self.state))];
        lines.map(|line| line.expect("it is plain data")).join("\n")
    }

    pub fn from_text(text: &str) -> Result<Self> {
        let (heading, body) = text.split_once('\n').unwrap_or((text, ""));
        let (document, state) = serde_json::from_str(body).map_err(damaged)?;
        Ok(Self { heading: serde_json::from_str(heading).map_err(damaged)?, document, state })
    }

    pub fn start(self) -> Result<Start> {
        let StoredDocument { name, path, text, world } = self.document;
        let document =
            Document { name, path: path.map(Into::into), text, world: World::from_stored(&world).map_err(damaged)? };
        let (life, resumption) = match self.state {
            KeptState::Bred { save, edits } => {
                let mut saved = Saved::read(Cursor::new(BASE64_STANDARD.decode(save).map_err(damaged)?))?;
                if let Saved::Breeding(breeding) = &mut saved {
                    *breeding.edited_teams() = edits;
                }
                (saved, None)
            }
            KeptState::Replayed { recipe, abandoned, shown, typed } => {
                let origin = recipe.origin().map_err(|error| error.within("This kept run cannot be replayed"))?;
                host::check_limits(&origin)?;
                let (journal, end, unsaved) = (recipe.journal, recipe.tick, self.heading.unsaved);
                let resumption = Resumption { journal, end, abandoned, shown, typed, unsaved };
                (Saved::Run(Box::new(Run::new(origin)?)), Some(resumption))
            }
        };
        Ok(Start { document, life, from_save: true, resumption, lesson: None })
    }
}
