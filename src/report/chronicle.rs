//! The page of a run's history of life.

use minijinja::{Value, context};

use crate::measure::taxa::{Chronicle, Taxon};
use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::export;
use crate::picture::graphics::palette::LIGHT;
use crate::picture::taxa::portrait;
use crate::picture::taxa::tree::TreeOfLife;
use crate::picture::taxa::web::FoodWeb;
use crate::replay::journal::Journaled;
use crate::sim::Run;

/// More news than this is folded away.
const HEADLINES: usize = 15;
/// The tree and the food web are drawn a second time at this width, since a phone would shrink their names too far.
const NARROW: f32 = 360.0;

/// The tree of life, the news, the food web and the field guide.
pub fn chronicle_page(chronicle: &Chronicle, run: &Run) -> String {
    let world = run.world();
    let svg = |image: &VectorImage| Value::from_safe_string(export::svg(image, 1.0, &LIGHT));
    let card = |taxon: &Taxon| {
        context! {
            portrait => svg(&portrait::picture(taxon, world, 72.0, &LIGHT)),
            facts => chronicle.facts(taxon),
            id => taxon.id, name => taxon.name, description => taxon.description,
        }
    };
    let has_web = chronicle.living().any(|taxon| !taxon.eats.is_empty());
    let findings = context! {
        seed => run.origin().seed(),
        tick => chronicle.tick,
        state_hash => run.hash_text(),
        interventions => run.interventions(),
        tree => [1000.0, NARROW].map(|width| svg(&TreeOfLife::of(chronicle, world, width, &LIGHT).image)),
        web => has_web.then(|| [760.0, NARROW].map(|width| svg(&FoodWeb::of(chronicle, world, width, &LIGHT).image))),
        headlines => chronicle.headlines(0..=chronicle.tick, HEADLINES),
        news => chronicle.news,
        living => chronicle.living().map(card).collect::<Value>(),
        dead => chronicle.taxa.iter().filter(|taxon| taxon.died_at.is_some()).map(card).collect::<Value>(),
    };
    super::render(include_str!("templates/chronicle.html"), run.origin(), findings)
}
