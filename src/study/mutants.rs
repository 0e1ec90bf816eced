//! What each bit of a genome is worth: every mutant that differs in one bit forages in the same arenas as its parent.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::arena::ForagingArena;
use super::assay::AssayProtocol;
use super::command_line::CommandLine;
use super::findings::{Figure, Findings, Measured, Row};
use super::inputs::Inputs;
use super::pacer::Pacer;
use super::protocol::{Done, Plan, Protocol, line, warn_of_settings};
use super::sample::Sample;
use crate::config::{Specimen, World};
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;

/// Every seed has hundreds of trials.
const MOST_SEEDS: usize = 1000;

/// Of the mutants that are said to harm or help, at most this share is expected to be there by luck.
const FALSE_DISCOVERY_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MutantEffect {
    Harmful,
    Helpful,
    /// It cannot be told from its parent.
    Neutral,
}

#[derive(Clone, Serialize)]
pub struct Mutant {
    pub bit: usize,
    /// Its meals per critter-tick less its parent's, arena by arena.
    pub gain: Estimate,
    pub effect: MutantEffect,
}

#[derive(Clone, Serialize)]
pub struct MutantFindings {
    /// Meals per critter-tick.
    pub parent: Estimate,
    pub harmful: usize,
    pub helpful: usize,
    pub neutral: usize,
    /// Those of the neutral that ate exactly as much as their parent in every arena.
    pub identical: usize,
    pub bits: Vec<Mutant>,
    /// That of the parent, in a world with regions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MutantsProtocol {
    /// The parent is the consensus of its critters. Where those live in several regions, it is that of the fullest.
    #[serde(flatten)]
    pub assay: AssayProtocol,
    /// The critter that is the parent instead.
    pub id: Option<u64>,
}

pub struct MutantAssay {
    arena: ForagingArena,
    pub parent: Specimen,
    region: Option<String>,
    seeds: Vec<u64>,
    ticks: u64,
    method: String,
}

impl Protocol for MutantsProtocol {
    type Plan = MutantAssay;

    fn names(&self) -> Vec<&str> {
        self.assay.names()
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let command = CommandLine::new("genome", &inputs.argument(&self.assay.subject)).and("--mutants");
        vec![self.assay.options(command.with_each("--id", self.id).with_each("--region", &self.assay.region), inputs)]
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<MutantAssay> {
        let trials = self.assay.trials(inputs, pacer).await?;
        if trials.seeds.len() > MOST_SEEDS {
            return Err(Error::input(format!("mutants are tried in at most {MOST_SEEDS} arenas")));
        }
        let run = trials.subject.input.run()?;
        let absent = |id| Error::input(format!("no critter {id} with a genome is alive at tick {}", run.tick()));
        let critter = self.id.map(|id| run.critter(id).ok_or_else(|| absent(id))).transpose()?;
        let species = match &critter {
            Some(critter) => critter.species,
            None => trials.subject.group.only_species(&run, self.assay.species.as_deref())?,
        };
        let homes = trials.homes(&run, species)?;
        let own_home =
            critter.as_ref().and_then(|one| homes.iter().find(|(part, _)| part.region() == run.region_at(one.at)));
        let (group, world) = own_home.unwrap_or(&homes[0]);
        let (sample, parent) = match &critter {
            Some(one) => (
                Sample::of_cells(&run, species, [one.at]).ok_or_else(|| absent(one.id))?,
                format!("critter {}", one.id),
            ),
            None => (group.sample(&run, species)?, "the consensus".into()),
        };
        let (arena, region) = (ForagingArena::for_assay(&sample, world, &trials.settings)?, group.place(run.world()));
        let sample = arena.admit(&sample, &trials.settings, pacer);
        warn_of_settings(&trials.settings, std::slice::from_ref(arena.world()), false, pacer);
        let place = region.as_ref().map_or(String::new(), |region| format!(" in {region}"));
        let method = self.assay.method(&format!("The one-bit mutants of {parent}{place}"), run.tick());
        Ok(MutantAssay {
            arena,
            parent: sample.consensus(),
            region,
            seeds: trials.seeds.clone(),
            ticks: self.assay.ticks,
            method,
        })
    }
}

impl MutantAssay {
    /// `None` until every trial is done.
    pub fn results(&self, done: &Done<Self>) -> Option<MutantFindings> {
        let rates: Vec<f64> = (done.len() == self.runs()).then(|| done.values().copied().collect())?;
        let (parent, mutants) = rates.split_at(self.seeds.len());
        let gains = |rates: &[f64]| rates.iter().zip(parent).map(|(mutant, parent)| mutant - parent).collect();
        let gains: Vec<_> = mutants.chunks(parent.len()).map(gains).collect();
        Some(MutantFindings { region: self.region.clone(), ..MutantFindings::of(parent, &gains) })
    }
}

impl Plan for MutantAssay {
    /// The net meals per critter-tick.
    type Outcome = f64;
    const UNIT: &'static str = "trials";

    fn worlds(&self) -> Vec<World> {
        vec![self.arena.world().clone()]
    }

    /// The parent's in each arena, and then each mutant's.
    fn runs(&self) -> usize {
        (1 + self.parent.genome.shape().bits()) * self.seeds.len()
    }

    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<f64> {
        let mut specimen = self.parent.clone();
        if let Some(bit) = (number / self.seeds.len()).checked_sub(1) {
            specimen.genome.flip(bit);
        }
        let foraging = self.arena.foraging(&[specimen], self.seeds[number % self.seeds.len()], self.ticks)?;
        Ok(foraging.finish(pacer).await)
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let found = self.results(done);
        let counts = found.as_ref().map(|found| [found.harmful, found.helpful, found.neutral]);
        let row = |(place, label): (usize, &str)| {
            let count = counts.map(|counts| counts[place]);
            let cell = count.map(|count| Measured { mean: count as f64, low: None, high: None, count: None });
            Row::new(label, count.unwrap_or(0), vec![cell])
        };
        Findings {
            method: self.method.clone(),
            figures: vec![Figure::new("mutants", "mutants")],
            rows: ["harmful", "helpful", "neutral"].into_iter().enumerate().map(row).collect(),
            seeds: self.seeds.len(),
            verdict: found.map(|found| found.verdict()).unwrap_or_default(),
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        let of_mutant = |Mutant { bit, gain, effect }| {
            line(
                json!({ "treatment": effect, "bit": bit, "gain": gain.mean, "gain_low": gain.low, "gain_high": gain.high }),
            )
        };
        self.results(done).into_iter().flat_map(|found| found.bits).map(of_mutant).collect()
    }

    fn json(&self, done: &Done<Self>) -> Value {
        json!(self.results(done))
    }
}

impl MutantFindings {
    fn of(parent: &[f64], gains: &[Vec<f64>]) -> Self {
        let estimate = |values: &[f64]| Estimate::of(values).expect("there is a seed");
        let p_values: Vec<_> = gains.iter().map(|gains| p_value(gains)).collect();
        let threshold = discovery_threshold(p_values.iter().flatten().copied().collect());
        let mutant = |nth: usize| {
            let gain = estimate(&gains[nth]);
            let effect = match p_values[nth] {
                Some(p) if p <= threshold && gain.mean < 0.0 => MutantEffect::Harmful,
                Some(p) if p <= threshold => MutantEffect::Helpful,
                _ => MutantEffect::Neutral,
            };
            Mutant { bit: nth, gain, effect }
        };
        let bits: Vec<_> = (0..gains.len()).map(mutant).collect();
        let [harmful, helpful, neutral] = [MutantEffect::Harmful, MutantEffect::Helpful, MutantEffect::Neutral]
            .map(|effect| bits.iter().filter(|mutant| mutant.effect == effect).count());
        let identical = p_values.iter().filter(|p| p.is_none()).count();
        Self { parent: estimate(parent), harmful, helpful, neutral, identical, bits, region: None }
    }

    pub fn verdict(&self) -> String {
        let Self { harmful, helpful, neutral, identical, .. } = self;
        format!(
            "Of {} one-bit mutants, {harmful} harm, {helpful} help, and {neutral} cannot be told from their parent. \
             Of the last, {identical} ate exactly as much in every arena.",
            self.bits.len()
        )
    }
}

/// Of Student's two-sided test that the mean is 0. `None` if every value is 0, so that there is nothing to test.
fn p_value(values: &[f64]) -> Option<f64> {
    let n = values.len() as f64;
    values.iter().any(|&value| value != 0.0).then(|| {
        // Short trials can give equal gains by luck, and t would then be infinite. The sign test stands in.
        let spread = values.std_dev();
        match StudentsT::new(0.0, 1.0, n - 1.0) {
            Ok(students) if spread > 1e-12 => 2.0 * students.sf(values.mean().abs() * n.sqrt() / spread),
            _ => libm::exp2(1.0 - n),
        }
    })
}

/// The highest p-value that counts as a discovery, by Benjamini and Hochberg's procedure.
fn discovery_threshold(mut p_values: Vec<f64>) -> f64 {
    p_values.sort_by(f64::total_cmp);
    let allowed = |rank: usize| FALSE_DISCOVERY_RATE * (rank + 1) as f64 / p_values.len() as f64;
    (0..p_values.len()).rfind(|&rank| p_values[rank] <= allowed(rank)).map_or(0.0, allowed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Luck;

    #[test]
    fn luck_alone_is_not_called_an_effect() {
        let luck = &mut Luck::new(1);
        let mut gains = |shift: f64| (0..20).map(|_| shift + luck.normal()).collect::<Vec<_>>();
        let mut all: Vec<_> = (0..300).map(|_| gains(0.0)).collect();
        assert!(all.iter().filter(|gains| p_value(gains) < Some(0.05)).count() > 5);
        assert_eq!(p_value(&[0.1, 0.1]), Some(0.5));
        all.extend([gains(-2.0), gains(-2.0), gains(2.0), vec![0.0; 20], vec![-1.0; 20]]);
        let found = MutantFindings::of(&[1.0; 20], &all);
        assert_eq!([found.harmful, found.helpful, found.neutral, found.identical], [3, 1, 301, 1]);
    }
}
