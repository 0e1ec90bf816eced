//! Write-ups as single HTML pages that need no other file. The templates escape all text.

mod chronicle;
mod contest;
mod experiment;
pub mod hand_in;
#[cfg(not(target_arch = "wasm32"))]
mod heat_map;
mod run;
#[cfg(not(target_arch = "wasm32"))]
mod sweep;

use std::collections::BTreeMap;

use minijinja::{Environment, Value, context};

pub use chronicle::chronicle_page;
pub use contest::contest_page;
pub use experiment::experiment_page;
pub use hand_in::hand_in_page;
pub use run::{run_figure, run_page};
#[cfg(not(target_arch = "wasm32"))]
pub use sweep::sweep_page;

use crate::config::World;
use crate::measure::stats::decimals;
use crate::picture::graphics::palette::LIGHT;

/// Fills a template that extends `page.html` with what was found in a world.
fn render(template: &str, world: &World, findings: Value) -> String {
    let colours = [
        ("paper", LIGHT.paper),
        ("ground", LIGHT.ground),
        ("ink", LIGHT.ink),
        ("muted", LIGHT.muted),
        ("rule", LIGHT.rule),
        ("accent", LIGHT.accent),
        ("warning", LIGHT.warning),
    ];
    let title = Some(world.title()).filter(|title| !title.is_empty());
    let page = context! {
        version => env!("CARGO_PKG_VERSION"),
        colours => BTreeMap::from(colours.map(|(name, colour)| (name, colour.to_string()))),
        page => context! {
            title => title.unwrap_or("Untitled world"),
            about => world.about(),
            world => world.to_toml(),
        },
        ..findings
    };
    let mut environment = Environment::new();
    environment.add_filter("percent", percent);
    environment.add_filter("figure", figure);
    environment.add_filter("short", |key: &str| short(key).to_owned());
    environment
        .add_template("page.html", include_str!("templates/page.html"))
        .and_then(|()| environment.render_named_str("findings.html", template, page))
        .expect("the templates are sound")
}

/// A key without its table; a species' name stays.
fn short(key: &str) -> &str {
    let tables = ["critters.", "species.", "breed."];
    tables.iter().find_map(|table| key.strip_prefix(table)).filter(|&rest| rest != "count").unwrap_or(key)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A number with the decimals of another of its size, or its own; a dash for none.
fn figure(number: Option<f64>, like: Option<f64>) -> String {
    number.map_or("–".into(), |number| format!("{number:.*}", decimals(like.unwrap_or(number))))
}
