//! Experiments and breedings. Tables cross to Python as the commands' CSV, and summaries as their JSON.

use std::path::PathBuf;

use hexarium::{Contest, Entrant, Experiment, Sweep};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::rules::SweptRule;
use crate::run::Run;
use crate::setup::{Arguments, Source};
use crate::work::{Place, in_python_terms, perform};

#[derive(FromPyObject)]
pub enum DesignTable {
    Text { text: String },
    File(PathBuf),
}

/// `runs.csv` and `summary.csv`. Given a `shard`, it only adds those runs to the folder `out`.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn sweep(
    caller: &Bound<PyAny>,
    setup: Arguments,
    ticks: Option<u64>,
    seeds: String,
    vary: Vec<String>,
    design: Option<DesignTable>,
    figures: Vec<String>,
    from_ticks: Option<String>,
    outcome: Option<String>,
    rule: Option<Py<PyAny>>,
    out: Option<PathBuf>,
    shard: Option<String>,
) -> PyResult<(String, String)> {
    perform(caller, Place::Threads.unless_python(setup.calls_python() || rule.is_some()), |watch| {
        let mut sweep = Sweep::new(setup.into_setup(watch)?).seeds(seeds);
        sweep = rule.into_iter().try_fold(sweep, SweptRule::add_to)?;
        sweep = ticks.into_iter().fold(sweep, Sweep::ticks);
        sweep = vary.into_iter().fold(sweep, Sweep::vary);
        sweep = figures.into_iter().fold(sweep, Sweep::figure);
        sweep = from_ticks.into_iter().fold(sweep, Sweep::from_ticks);
        sweep = outcome.into_iter().fold(sweep, Sweep::outcome);
        sweep = match design {
            Some(DesignTable::Text { text }) => sweep.design_text(text),
            Some(DesignTable::File(path)) => sweep.design(path),
            None => sweep,
        };
        if let Some((shard, folder)) = shard.zip(out.as_ref()) {
            return Ok(sweep.perform_shard(&shard, folder, watch).map(|()| Default::default())?);
        }
        let tables = out.into_iter().fold(sweep, Sweep::out).perform(watch)?;
        Ok((tables.runs.csv().into(), tables.summary.csv().into()))
    })
}

/// An experiment of any kind, whose `keys` are a JSON object. It gives what its command prints as JSON, its method, its
/// verdict and its ladder.
#[pyfunction]
pub fn experiment(
    caller: &Bound<PyAny>,
    kind: &str,
    inputs: Vec<(String, Source)>,
    keys: &str,
) -> PyResult<(String, String, String, Option<String>)> {
    let keys: serde_json::Map<_, _> =
        serde_json::from_str(keys).map_err(|error| PyValueError::new_err(error.to_string()))?;
    let calls_python = inputs.iter().any(|(_, source)| source.calls_python());
    perform(caller, Place::Threads.unless_python(calls_python), |watch| {
        let mut experiment =
            keys.iter().fold(Experiment::new(kind), |experiment, (key, value)| experiment.with(key, value));
        for (key, source) in inputs {
            experiment = experiment.input(&key, source.into_setup()?);
        }
        let results = experiment.conduct(watch)?;
        let json = serde_json::to_string(&results).expect("results are plain objects");
        Ok((json, results.method, in_python_terms(&results.verdict), results.ladder))
    })
}

/// The standings, and the verdict. An entrant's text is a file of genomes.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn compete(
    caller: &Bound<PyAny>,
    entrants: Vec<(Option<String>, Source)>,
    arena: Source,
    settings: Vec<String>,
    seeds: String,
    ticks: u64,
    round_robin: bool,
    species: Option<String>,
) -> PyResult<(String, String)> {
    perform(caller, Place::Threads.unless_python(arena.calls_python()), |watch| {
        let runs = entrants.iter().map(|(_, source)| source.run().map(Run::read).transpose());
        let runs = runs.collect::<PyResult<Vec<_>>>()?;
        let entrants = entrants.iter().zip(&runs).map(|((name, source), run)| {
            let entrant = match source {
                Source::Run(_) => Entrant::of_run(run.as_ref().expect("each run was read")),
                Source::Text { text } => Entrant::of_text(text),
                Source::Path(path) => Entrant::open(path),
            };
            name.iter().fold(entrant, Entrant::named)
        });
        let contest = Contest::new(entrants).arena(arena.into_arena(watch)?).set(settings);
        let contest = contest.seeds(seeds).ticks(ticks).round_robin(round_robin);
        let standings = species.into_iter().fold(contest, Contest::species).conduct(watch)?;
        Ok((serde_json::to_string(&standings).expect("standings are plain objects"), standings.verdict()))
    })
}

/// The table of generations, the summary, and the champion as text. Whatever stops it, `save` gets what was bred.
#[pyfunction]
pub fn breed(
    caller: &Bound<PyAny>,
    setup: Arguments,
    generations: Option<u64>,
    save: Option<PathBuf>,
) -> PyResult<(String, String, String)> {
    perform(caller, Place::Threads, |watch| {
        let mut breeding = hexarium::Breeding::new(setup.into_setup(watch)?, watch)?;
        let keep = |breeding: &hexarium::Breeding| save.iter().try_for_each(|path| breeding.save(path));
        // So that a path that cannot be written is refused before the work.
        keep(&breeding)?;
        let bred = breeding.advance(generations, watch);
        keep(&breeding).and(bred)?;
        let champion = breeding.champion(watch)?;
        let summary = serde_json::to_string(&champion).expect("a summary is a plain object");
        Ok((breeding.table().csv().into(), summary, champion.text()))
    })
}
