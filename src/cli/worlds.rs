//! `hexarium worlds`.

use serde_json::json;

use super::console;
use crate::config::{BUILT_IN, World, built_in_text};
use crate::error::Result;

/// Lists the built-in worlds, or prints one to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hexarium worlds\n  hexarium worlds evol1 > mine.toml")]
pub(super) struct Args {
    /// The world to print
    name: Option<String>,
    /// Prints each world's name, title, about and text as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let text = |name: &str| built_in_text(name).unwrap_or_default();
        let describe = |name: &str| {
            World::built_in(name).map(
                |world| json!({ "name": name, "title": world.title(), "about": world.about(), "text": text(name) }),
            )
        };
        let row = |name: &str| World::built_in(name).map(|world| vec![name.into(), world.title().into()]);
        let names = BUILT_IN.iter().map(|&(name, _)| name);
        console::print(match (&self.name, self.json) {
            (Some(name), true) => describe(name)?.to_string(),
            (Some(name), false) => World::built_in(name).map(|_| text(name).trim_end().to_owned())?,
            (None, true) => console::json(&names.map(describe).collect::<Result<Vec<_>>>()?)?,
            (None, false) => console::table(&names.map(row).collect::<Result<Vec<_>>>()?, &[0, 1]),
        })
    }
}
