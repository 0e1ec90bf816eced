//! `hexarium check`.

use super::console;
use super::world_args::WorldArgs;
use crate::error::{Error, Result};

/// Validates a world, and prints it, resolved, as a world file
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
        let text = self.world.open(&console::disk())?.into_world().to_toml();
        if !self.json {
            return console::print(text.trim_end());
        }
        let tables: toml::Table = text.parse().map_err(|error: toml::de::Error| Error::failure(error.to_string()))?;
        console::print(console::json(&tables)?)
    }
}
