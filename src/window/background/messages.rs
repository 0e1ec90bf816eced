//! What the page and its Web Workers say to each other, as JSON. Both are always of one release.

// The desktop starts no workers, so there nothing is unpacked but in tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

use std::borrow::Cow;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::progress::Count;
use super::replay_job::ReplayGoal;
use crate::config::World;
use crate::error::{Error, Result};
use crate::files::Saved;
use crate::sim::Run;
use crate::study::execution::Tabulated;
use crate::study::experiment::{AnyProtocol, ExperimentKeys, Findings};
use crate::study::inputs::{Held, Input, Inputs};
use crate::study::sample::Sample;

/// From the page to a worker, which carries out its orders one after another.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Replay(ReplayGoal),
    /// Do all that comes before this experiment's runs. Each worker does so for itself.
    Plan(PackedExperiment),
    /// Do the run of this number.
    Run(usize),
    /// Count these further runs as done, by their numbers and outcomes, and sum up all that are.
    SumUp(Vec<(usize, String)>),
}

/// From a worker to the page. `seconds` are what carrying out the order took.
#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// Of a replay, or of the planning.
    Progress(Count),
    Reached(PackedSave),
    Planned(Count),
    Ran {
        number: usize,
        outcome: String,
        seconds: f64,
    },
    Summed {
        summary: Box<SentTables>,
        runs: usize,
        seconds: f64,
    },
    Failed {
        message: String,
        is_wrong_input: bool,
    },
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        Self::Failed { message: error.to_string(), is_wrong_input: error.is_wrong_input() }
    }
}

/// The error that an [`Answer::Failed`] stands for.
pub fn error(message: String, is_wrong_input: bool) -> Error {
    if is_wrong_input { Error::input(message) } else { Error::failure(message) }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(message: &[u8]) -> Option<T> {
    serde_json::from_str(str::from_utf8(message).ok()?).ok()
}

/// A `.hexsave` in base64.
#[derive(Serialize, Deserialize)]
pub struct PackedSave(String);

impl PackedSave {
    pub fn new(saved: &Saved) -> Self {
        match saved {
            Saved::Run(run) => Self::of_run(run),
            Saved::Breeding(breeding) => Self::written(|bytes| breeding.write_save(bytes)),
        }
    }

    fn of_run(run: &Run) -> Self {
        Self::written(|bytes| run.write_save(bytes))
    }

    fn written(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> Self {
        let mut bytes = Vec::new();
        write(&mut bytes).expect("writing to memory cannot fail");
        Self(BASE64_STANDARD.encode(bytes))
    }

    pub fn unpack(self) -> Result<Saved> {
        let bytes = BASE64_STANDARD.decode(self.0).map_err(|error| Error::failure(error.to_string()))?;
        Saved::read(Cursor::new(&bytes[..]))
    }
}

#[derive(Serialize, Deserialize)]
pub struct PackedExperiment {
    world: Option<String>,
    after: Option<u64>,
    kind: String,
    keys: Map<String, Value>,
    stem: String,
    /// The name, the argument and the content of each input.
    held: Vec<(String, String, PackedInput)>,
}

#[derive(Serialize, Deserialize)]
enum PackedInput {
    World(String),
    Run(PackedSave),
    Genomes(Sample),
}

impl PackedExperiment {
    pub fn new(ExperimentKeys { world, after, protocol }: &ExperimentKeys, inputs: &Inputs) -> Self {
        let pack = |Held { name, argument, input }: &Held| {
            let input = match input {
                Input::World(world) => PackedInput::World(world.to_stored()),
                Input::Run(run) => PackedInput::Run(PackedSave::of_run(run)),
                Input::Genomes(sample) => PackedInput::Genomes(sample.clone()),
            };
            (name.clone(), argument.clone(), input)
        };
        let ((kind, keys), held) = (protocol.kind_and_keys(), inputs.held.iter().map(pack).collect());
        Self { world: world.clone(), after: *after, kind: kind.into(), keys, stem: inputs.stem.clone(), held }
    }

    pub fn unpack(self) -> Result<(ExperimentKeys, Inputs<'static>)> {
        let unpack = |(name, argument, input)| {
            let input = match input {
                PackedInput::World(text) => Input::World(World::from_stored(&text)?),
                PackedInput::Run(save) => Input::Run(Cow::Owned(save.unpack()?.into_run()?)),
                PackedInput::Genomes(sample) => Input::Genomes(sample),
            };
            Ok(Held { name, argument, input })
        };
        let Self { world, after, kind, keys, stem, held } = self;
        let inputs = Inputs { stem, held: held.into_iter().map(unpack).collect::<Result<_>>()? };
        Ok((ExperimentKeys { world, after, protocol: AnyProtocol::read(&kind, keys)? }, inputs))
    }
}

/// An experiment's tables at one moment.
#[derive(Serialize, Deserialize)]
pub struct SentTables {
    findings: Findings,
    /// The runs' own lines in each of the findings' fans, which findings do not store.
    lines_of_fans: Vec<Vec<Vec<[f64; 2]>>>,
    lines: Vec<Map<String, Value>>,
}

impl SentTables {
    pub fn of(tables: &dyn Tabulated) -> Self {
        let mut findings = tables.findings();
        let fans = findings.rows.iter_mut().flat_map(|row| &mut row.fans);
        Self { lines_of_fans: fans.map(|fan| std::mem::take(&mut fan.runs)).collect(), findings, lines: tables.lines() }
    }
}

impl Tabulated for SentTables {
    fn findings(&self) -> Findings {
        let mut findings = self.findings.clone();
        let fans = findings.rows.iter_mut().flat_map(|row| &mut row.fans);
        fans.zip(&self.lines_of_fans).for_each(|(fan, lines)| fan.runs = lines.clone());
        findings
    }

    fn lines(&self) -> Vec<Map<String, Value>> {
        self.lines.clone()
    }
}
