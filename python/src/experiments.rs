//! Sweeps, assays, contests and breedings. Tables cross to Python as the commands' CSV, and summaries as their JSON.

use std::path::PathBuf;

use hexarium::{Assay, Contest, Entrant, Sweep};
use pyo3::prelude::*;

use crate::run::Run;
use crate::setup::{Arguments, Source};
use crate::work::{Place, perform};

#[derive(FromPyObject)]
pub enum DesignTable {
    Text { text: String },
    File(PathBuf),
}

/// `runs.csv` and `summary.csv`.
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
    out: Option<PathBuf>,
) -> PyResult<(String, String)> {
    perform(caller, Place::Threads.unless_python(setup.calls_python()), |watch| {
        let mut sweep = Sweep::new(setup.into_setup(watch)?).seeds(seeds);
        sweep = ticks.into_iter().fold(sweep, Sweep::ticks);
        sweep = vary.into_iter().fold(sweep, Sweep::vary);
        sweep = figures.into_iter().fold(sweep, Sweep::figure);
        sweep = match design {
            Some(DesignTable::Text { text }) => sweep.design_text(text),
            Some(DesignTable::File(path)) => sweep.design(path),
            None => sweep,
        };
        let tables = out.into_iter().fold(sweep, Sweep::out).perform(watch)?;
        Ok((tables.runs.csv().into(), tables.summary.csv().into()))
    })
}

/// The findings by species.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn assay(
    caller: &Bound<PyAny>,
    run: &Run,
    species: Option<String>,
    region: Option<String>,
    arena: Option<Source>,
    settings: Vec<String>,
    ticks: u64,
    replicates: u64,
    seed: u64,
) -> PyResult<String> {
    let calls_python = run.calls_python || arena.as_ref().is_some_and(Source::calls_python);
    perform(caller, Place::Threads.unless_python(calls_python), |watch| {
        let mut assay = Assay::new().set(settings).ticks(ticks).replicates(replicates).seed(seed);
        assay = species.into_iter().fold(assay, Assay::species);
        assay = region.into_iter().fold(assay, Assay::region);
        if let Some(arena) = arena {
            assay = assay.arena(arena.into_arena(watch)?);
        }
        Ok(serde_json::to_string(&assay.conduct(&*run.read()?, watch)?).expect("findings are plain objects"))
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
