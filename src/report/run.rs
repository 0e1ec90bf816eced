//! The page of one run.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Value, context};

use crate::measure::changes::folded;
use crate::picture::charts::{chart, history};
use crate::picture::graphics::export;
use crate::picture::graphics::palette::LIGHT;
use crate::picture::map::circle_view;
use crate::picture::map::snapshot::Snapshot;
use crate::picture::map::tint::{Colouring, Tint};
use crate::replay::journal::Journaled;
use crate::sim::{Run, Summary};
use crate::study::explain::{Critters, Explanation};

/// The write-up of a run since tick 0. With the summary of its last ticks, it says who survived them.
pub fn run_page(run: &Run, summary: Option<&Summary>) -> String {
    let species = run.world().species();
    let stages = folded(run.stages(), run.tick()).into_iter().map(|stage| {
        let tallies = stage.species.iter().zip(species).map(|(tally, species)| {
            let (strength, meals, births) = (tally.mean_strength(), tally.meal_rate(), tally.birth_rate());
            context! { name => species.name, strength, meals, births }
        });
        context! { ticks => stage.ticks(), changes => stage.what_changed(), species => tallies.collect::<Value>() }
    });
    let genomes = (0..species.len()).filter_map(|number| Explanation::of_consensus(run, Critters::all_of(number))).map(
        |explanation| {
            let circles = export::svg(
                &circle_view::of_genome(&explanation.genome, &explanation.vocabulary, None, &LIGHT),
                64.0,
                &LIGHT,
            );
            context! { circles => Value::from_safe_string(circles), ..Value::from_serialize(&explanation) }
        },
    );
    let families = run.families().into_iter().flat_map(|families| families.named());
    let findings = context! {
        summary,
        families => families.map(|(name, family)| context! { name, fate => family.fate() }).collect::<Value>(),
        seed => run.origin().seed(),
        tick => run.tick(),
        state_hash => run.hash_text(),
        starved => run.has_starved(),
        several => species.len() > 1,
        stages => stages.collect::<Value>(),
        charts => Value::from_safe_string(chart::svg(&history::charts(run), history::PANEL)),
        picture => Value::from_safe_string(BASE64_STANDARD.encode(Snapshot::of(run, 640.0, &mut Colouring::by(Tint::opening_of(run.world()))).png())),
        genomes => genomes.collect::<Value>(),
        interventions => run.interventions(),
    };
    super::render(include_str!("templates/run.html"), run.origin(), findings)
}

/// A run at a glance, to stand within another page. Its pictures are images, which that page's styles cannot change.
pub fn run_figure(run: &Run) -> String {
    let encoded = |bytes: &[u8]| Value::from_safe_string(BASE64_STANDARD.encode(bytes));
    let explanations =
        (0..run.world().species().len()).filter_map(|number| Explanation::of_consensus(run, Critters::all_of(number)));
    let genomes = explanations.map(|explanation| {
        let circles = export::svg(
            &circle_view::of_genome(&explanation.genome, &explanation.vocabulary, None, &LIGHT),
            56.0,
            &LIGHT,
        );
        context! { circles => encoded(circles.as_bytes()), species => explanation.species }
    });
    let world = Snapshot::of(run, 440.0, &mut Colouring::by(Tint::opening_of(run.world())));
    let total = run.census().total();
    let findings = context! {
        seed => run.seed(),
        tick => run.tick(),
        population => total.population,
        births => total.births,
        meals => total.meals,
        picture => encoded(&world.png()),
        genomes => genomes.collect::<Value>(),
        charts => encoded(chart::svg(&history::charts(run), history::PANEL).as_bytes()),
    };
    super::render(include_str!("templates/figure.html"), run.origin(), findings)
}
