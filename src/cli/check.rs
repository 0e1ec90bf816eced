//! `hexarium check`.

use super::console;
use super::world_args::WorldArgs;
use crate::config::{Source, World};
use crate::error::{Error, Result};

/// Validates a world, and prints it as a world file with its values filled in
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexarium check mine.toml\n  hexarium check nursery --set plants.count=50 > sparse.toml"
)]
pub(super) struct Args {
    #[command(flatten)]
    world: WorldArgs,
    /// Prints the same tables as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        let text = world_file(self.world.open(&console::disk())?.world());
        if !self.json {
            return console::print(text.trim_end());
        }
        let tables: toml::Table = text.parse().map_err(|error: toml::de::Error| Error::failure(error.to_string()))?;
        console::print(console::json(&tables)?)
    }
}

/// A world as one file, with a warning if its bases add up to more than can be read back.
pub(super) fn world_file(world: &World) -> String {
    let text = world.to_toml();
    if !Source::fits(text.as_bytes()) {
        console::warn("as one file this world is over the limit of 16 MiB, so it cannot be read back; keep its bases");
    }
    text
}
