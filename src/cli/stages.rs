//! A run's summary for people: a row for each stage between changes, or for all the stages of a change that repeats.

use super::{console, variation};
use crate::measure::changes::folded;
use crate::sim::{Run, Summary};

pub(super) fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or_else(|| "-".into(), |value| format!("{value:.decimals$}"))
}

pub(super) fn describe(run: &Run, summary: &Summary) -> String {
    let title = console::title(run.world());
    let mut lines =
        vec![format!("{title}, seed {}, at tick {}\n", summary.seed, summary.tick), table(run), String::new()];
    for (name, species) in &summary.species {
        let verdict = match (species.survived, species.population) {
            (true, _) => "survived",
            (false, 0) => "none alive",
            (false, _) => "did not survive",
        };
        lines.push(format!(
            "{name}: {verdict}. Late mean strength {}, population {}, {} births, {} meals.",
            figure(species.late_mean_strength, 1),
            species.population,
            species.births,
            species.meals
        ));
    }
    lines.extend(variation::describe(run, summary));
    lines.extend(
        run.families()
            .into_iter()
            .flat_map(|families| families.named())
            .map(|(name, family)| format!("The family {name} {}.", family.fate())),
    );
    lines.extend(run.has_starved().then(|| {
        "All have starved. Try cheaper and quicker mating (mate_cost, mating_refractory), or more food.".into()
    }));
    lines.extend((summary.blocks > 0).then(|| {
        format!("{} blocks in {} piles, the largest of {}.", summary.blocks, summary.piles, summary.largest_pile)
    }));
    lines.push(format!(
        "State hash {}. {} critter-steps in {:.2} s.",
        summary.state_hash, summary.critter_steps, summary.seconds
    ));
    lines.join("\n")
}

pub(super) fn table(run: &Run) -> String {
    let species = run.world().species();
    let mut rows = vec![
        ["ticks", "species", "mean strength", "meals/critter-tick", "births/critter-tick", "what changed"]
            .map(String::from)
            .to_vec(),
    ];
    for stage in folded(run.stages(), run.tick()) {
        for (number, tally) in stage.species.iter().enumerate() {
            let [ticks, changes] = if number == 0 { [stage.ticks(), stage.what_changed()] } else { Default::default() };
            rows.push(vec![
                ticks,
                species[number].name.to_string(),
                figure(tally.mean_strength(), 1),
                figure(tally.meal_rate(), 4),
                figure(tally.birth_rate(), 4),
                changes,
            ]);
        }
    }
    console::table(&rows, &[0, 1, 5])
}
