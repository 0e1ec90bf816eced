//! An experiment that is a contest.

use std::slice::from_ref;

use super::commands::CommandLine;
use super::material::{NOW, split_region};
use super::{Experiment, Figure, Findings, Logbook, Material, Measured, Row, settings};
use crate::config::{World, advice, plain};
use crate::error::{Error, Result};
use crate::study::contest::{Contest, Entrant, Genomes, Record, Terms};
use crate::study::pacer::Pacer;
use crate::study::sweep::FinishedRun;

const WINS: &str = "win_rate";
const SHARE: &str = "share";

pub struct Competing {
    contest: Contest,
    pub outline: Findings,
}

impl Competing {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let named = experiment.entrants.iter().map(|name| entrant(name, experiment, material));
        let mut entrants = named.collect::<Result<Vec<_>>>().map_err(|error| error.within("entrants"))?;
        let mut warnings = Vec::new();
        for (place, (name, pool)) in material.frozen.iter().enumerate() {
            let genomes = Genomes::Pool(Box::new(pool.clone()));
            entrants.push((Entrant { name: name.clone(), genomes }, format!("{}.txt", material.frozen_stem(place))));
            if !pool.specimens()[0].values.is_empty() {
                warnings.push(format!("The command's figures will differ: a file lacks the evolved values of {name}."));
            }
        }
        let (entrants, arguments): (Vec<_>, Vec<_>) = entrants.into_iter().unzip();
        let rows: Vec<_> = entrants.iter().map(|entrant| Row::new(&entrant.name)).collect();

        let (arena, arena_argument) = material.arena(experiment.arena.as_deref().unwrap_or(NOW))?;
        let (list, seeds) = experiment.seeds_or(Terms::SEEDS, rows.len())?;
        let (ticks, settings) = (experiment.ticks.unwrap_or(Terms::TICKS), settings(&arena, &experiment.set)?);
        let terms = Terms { seeds, ticks, round_robin: false, species: experiment.species.clone(), settings };
        let contest = Contest::new(entrants, &arena, terms)?;
        allow(contest.arena())?;
        let command = (arguments[1..].iter())
            .fold(CommandLine::new("compete", &arguments[0]), |command, argument| command.and(argument))
            .with("--arena", arena_argument)
            .with_each("--species", &experiment.species)
            .with_each("--set", &experiment.set)
            .with("--ticks", ticks)
            .with("--seeds", list);
        let outline = Findings {
            method: format!("{} The seeds are {list}.", contest.method()),
            figures: vec![Figure::new(WINS, "wins"), Figure::new(SHARE, "share at the end")],
            rows,
            seeds: contest.games(),
            warnings,
            commands: material.preparation(experiment).into_iter().chain([command.into()]).collect(),
            ..Findings::default()
        };
        Ok(Self { contest, outline })
    }

    pub async fn perform(&self, pacer: &Pacer, logbook: &Logbook) -> Result<()> {
        let contest = &self.contest;
        let play = |place: usize| async move {
            let mut game = contest.start(place)?;
            while !game.is_over() {
                game.step();
                pacer.pause().await;
            }
            let outcome = game.finish();
            let records = contest.standings(from_ref(&outcome)).into_iter().flat_map(|alone| alone.entrants);
            for (row, record) in records.enumerate() {
                logbook.enter(row, &contest.terms().seeds, place, as_run(&record));
            }
            Ok(outcome)
        };
        let outcomes = pacer.each(contest.games(), play).await.into_iter().collect::<Result<Vec<_>>>()?;
        let standings = contest.standings(&outcomes).expect("there is a seed");
        logbook.conclude(|findings| {
            findings.verdict = standings.verdict();
            for (row, record) in findings.rows.iter_mut().zip(&standings.entrants) {
                let wins = Measured { count: Some((record.wins, record.games)), ..record.win_rate.into() };
                (row.label, row.cells) = (record.name.clone(), vec![Some(wins), Some(record.share.into())]);
            }
        });
        Ok(())
    }
}

/// From an entrant's record of one game.
fn as_run(record: &Record) -> FinishedRun {
    let mut run = FinishedRun::default();
    run.figures.extend([(WINS.into(), (record.wins > 0).into()), (SHARE.into(), record.share.mean.into())]);
    record.course.iter().for_each(|(tick, share)| run.sample(*tick, [(SHARE.into(), share.median)]));
    run
}

/// With what the command calls it.
fn entrant(name: &str, experiment: &Experiment, material: &Material) -> Result<(Entrant, String)> {
    let (who, region) = split_region(name);
    let named = |name: &str, genomes| Entrant { name: name.into(), genomes };
    Ok(match (&*plain(who), region) {
        ("random", None) => (named("random", Genomes::Random), "random".into()),
        ("perfect", None) => (named("perfect", Genomes::Perfect), "perfect".into()),
        (NOW, _) => {
            let pool = Genomes::Pool(Box::new(material.gene_pool(experiment.species.as_deref(), region)?));
            (named(region.unwrap_or("the living"), pool), material.save_argument_in(region))
        }
        _ => {
            let advice = advice(name, &[NOW, "now@REGION", "random", "perfect"]);
            return Err(Error::input(format!("there is no entrant {name:.70}; {advice}")));
        }
    })
}
