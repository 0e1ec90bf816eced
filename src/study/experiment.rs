//! An experiment of any kind, as a lesson states it and as the window and the library run it.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::assay::AssayProtocol;
use super::command_line::CommandLine;
use super::contest::ContestProtocol;
use super::execution::{Executing, Execution};
pub use super::findings::{Figure, Findings, Row};
use super::fitness::FitnessProtocol;
use super::harden::HardenProtocol;
use super::inputs::{Inputs, NOW, START};
use super::mutants::MutantsProtocol;
use super::pacer::{Mode, Pacer, advance};
use super::protocol::{Protocol, check_size, check_ticks};
use super::sweep::SweepProtocol;
use crate::config::{World, advice, nearest, plain};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::sim::Run;

/// Declares [`AnyProtocol`], with a variant for each kind of experiment.
macro_rules! kinds {
    ($($kind:literal => $variant:ident($protocol:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyProtocol {
            $($variant($protocol),)*
        }

        impl AnyProtocol {
            const KINDS: &[&str] = &[$($kind,)*];

            /// Its kind and its keys, from which [`Self::read`] makes it again.
            pub fn kind_and_keys(&self) -> (&'static str, Map<String, Value>) {
                match self {
                    $(Self::$variant(protocol) => ($kind, keys_of(protocol)),)*
                }
            }

            pub fn read(kind: &str, keys: Map<String, Value>) -> Result<Self> {
                match &*plain(kind) {
                    $($kind => read_keys($kind, keys).map(Self::$variant),)*
                    _ => Err(Error::input(format!("there is no kind {kind:.70}; {}", advice(kind, Self::KINDS)))),
                }
            }

            /// The names of its inputs.
            pub fn names(&self) -> Vec<&str> {
                match self {
                    $(Self::$variant(protocol) => protocol.names(),)*
                }
            }

            async fn plan(&self, first: Vec<String>, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<Arc<dyn Execution>> {
                Ok(match self {
                    $(Self::$variant(protocol) => {
                        let plan = protocol.plan(inputs, pacer).await?;
                        let commands = [first, protocol.commands(inputs)].concat();
                        Arc::new(Executing::new(plan, commands, pacer.warnings()))
                    })*
                })
            }
        }
    };
}

kinds! {
    "sweep" => Sweep(SweepProtocol),
    "assay" => Assay(AssayProtocol),
    "contest" => Contest(ContestProtocol),
    "mutants" => Mutants(MutantsProtocol),
    "harden" => Harden(HardenProtocol),
    "fitness" => Fitness(FitnessProtocol),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct ExperimentKeys {
    /// A built-in world, in place of the inputs' [`START`].
    pub world: Option<String>,
    /// That world is first run for so many ticks, and is then the inputs' [`NOW`].
    pub after: Option<u64>,
    pub protocol: AnyProtocol,
}

impl From<AnyProtocol> for ExperimentKeys {
    fn from(protocol: AnyProtocol) -> Self {
        Self { world: None, after: None, protocol }
    }
}

/// From the keys of a `[[measurement]]`: `kind`, `world`, `after`, `from`, and those of the kind's protocol.
impl TryFrom<Map<String, Value>> for ExperimentKeys {
    type Error = Error;

    fn try_from(mut keys: Map<String, Value>) -> Result<Self> {
        let mut take = |name: &str| {
            let key = keys.keys().find(|key| plain(key) == name)?.clone();
            keys.shift_remove(&key)
        };
        let [kind, world, from] =
            ["kind", "world", "from"].map(|key| take(key).map(|value| read_value::<String>(key, value)));
        let after = take("after").map(|value| read_value("after", value)).transpose()?;
        after.map_or(Ok(()), |ticks| check_ticks("after", ticks))?;
        let mut protocol = AnyProtocol::read(&kind.transpose()?.unwrap_or("sweep".into()), keys)?;
        let from = from.transpose()?.filter(|from| plain(from) != "fresh");
        match &mut protocol {
            AnyProtocol::Sweep(sweep) => {
                if sweep.subject == START && (from.is_some() || after.is_some()) {
                    sweep.subject = NOW.into();
                }
                sweep.from = from.filter(|from| plain(from) != NOW);
            }
            AnyProtocol::Harden(_) if after.is_some() => return Err(Error::input("harden has no use for `after`")),
            _ if from.is_some_and(|from| plain(&from) != NOW) => {
                return Err(Error::input("only a sweep goes on `from` ticks of the past"));
            }
            _ => {}
        }
        Ok(Self { world: world.transpose()?, after, protocol })
    }
}

fn keys_of(protocol: &impl Protocol) -> Map<String, Value> {
    let Ok(Value::Object(keys)) = serde_json::to_value(protocol) else { unreachable!("it is a plain object") };
    keys
}

/// Keys are spelled as freely as a world file's. A fault is named with its key.
fn read_keys<P: Protocol>(kind: &str, keys: Map<String, Value>) -> Result<P> {
    let mut all = keys_of(&P::default());
    let known: Vec<String> = all.keys().cloned().collect();
    for (key, value) in keys {
        let Some(key) = known.iter().find(|known| plain(known) == plain(&key)) else {
            let hint = nearest(&key, known.iter().map(String::as_str)).map(|near| format!("did you mean {near}?"));
            let hint = hint.unwrap_or_else(|| format!("its keys are: {}", known.join(", ")));
            return Err(Error::input(format!("{kind} has no use for `{key:.70}`; {hint}")));
        };
        // One seed, or one tick, is a list too.
        let is_list = ["seeds", "at"].contains(&&**key) && value.is_u64();
        all[key] = if is_list { value.to_string().into() } else { value };
        read_value::<P>(key, all.clone().into())?;
    }
    read_value(kind, all.into())
}

fn read_value<T: serde::de::DeserializeOwned>(key: &str, value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|error| {
        let expected = [
            ("expected u64", "a whole number, without quotes"),
            ("expected a string", "text in quotes"),
            ("expected a sequence", "a list in square brackets"),
            ("expected a boolean", "true or false"),
            ("expected struct", "a list of tables, as in [{ name = \"control\" }]"),
        ];
        let error = error.to_string();
        match expected.iter().find(|(sign, _)| error.contains(sign)) {
            Some((_, words)) => Error::input(format!("`{key}` takes {words}")),
            None => Error::input(format!("`{key}`: {error:.200}")),
        }
    })
}

impl ExperimentKeys {
    /// Whether it is done on the inputs' present moment, and makes none of its own.
    pub fn needs_present_moment(&self) -> bool {
        let is_present = |name: &&str| plain(name.split('@').next().unwrap_or_default()) == NOW;
        self.after.is_none() && self.protocol.names().iter().any(is_present)
    }

    /// Finds what is wrong with it, without running a tick, and gives it with no run done. `allow` may refuse any of
    /// the worlds that would be run.
    pub fn check(&self, inputs: &Inputs, allow: impl Fn(&World) -> Result<()>) -> Result<Arc<dyn Execution>> {
        if self.after.is_some() {
            allow(&self.start(inputs)?)?;
        }
        let pacer = Pacer::new(&(), Mode::CheckOnly);
        let execution = advance(std::pin::pin!(self.plan(inputs, &pacer))).expect("checking does not pause");
        let execution = execution.map_err(without_dashes)?;
        let outline = execution.findings();
        check_size(outline.rows.len(), outline.seeds)?;
        execution.worlds().iter().try_for_each(allow).map(|()| execution)
    }

    /// Does all of it, on the current thread pool.
    pub fn conduct(&self, inputs: &Inputs, monitor: &dyn Monitor) -> Result<Findings> {
        self.execute(inputs, monitor).map(|execution| execution.findings()).map_err(without_dashes)
    }

    /// As [`Self::conduct`], with all its results.
    pub fn execute(&self, inputs: &Inputs, monitor: &dyn Monitor) -> Result<Arc<dyn Execution>> {
        let pacer = &Pacer::on_threads(monitor);
        Pacer::finish(async {
            let execution = self.plan(inputs, pacer).await?;
            execution.perform(pacer).await.map(|()| execution.clone())
        })
    }

    fn start(&self, inputs: &Inputs) -> Result<World> {
        match (&self.world, inputs.get(START)) {
            (Some(name), _) => World::built_in(name).map_err(|error| error.within("world")),
            (None, Some(start)) => start.input.world().cloned(),
            (None, None) => Err(Error::input("`after` needs a `world` to run")),
        }
    }

    /// Does all that comes before the runs.
    pub async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<Arc<dyn Execution>> {
        if self.world.is_none() && self.after.is_none() {
            return self.protocol.plan(Vec::new(), inputs, pacer).await;
        }
        let (world, mut commands) = (self.start(inputs)?, Vec::new());
        let mut inputs = Inputs::of_world(world.clone());
        if let Some(ticks) = self.after {
            let mut run = Run::new(world)?;
            pacer.monitor.begin("ticks of evolution");
            while run.tick() < ticks && pacer.mode != Mode::CheckOnly {
                run.step();
                pacer.monitor.progress(run.tick(), ticks);
                pacer.pause().await;
            }
            let command = CommandLine::new("run", &inputs.argument(START)).with("--seed", run.seed());
            inputs = inputs.with_present(run);
            commands.push(command.with("--ticks", ticks).with("--save", inputs.argument(NOW)).into());
        }
        self.protocol.plan(commands, &inputs, pacer).await
    }
}

/// A message about the keys of an experiment, for a reader who has no command line.
pub fn without_dashes(error: Error) -> Error {
    if error.is_wrong_input() { Error::input(error.to_string().replace("--", "")) } else { error }
}
