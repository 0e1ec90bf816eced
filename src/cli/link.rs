//! `hexarium link`.

use std::path::PathBuf;

use super::console;
use crate::error::Result;
use crate::files::{Moment, Opened, Saved, default_site, length_warning, lesson_address, name_in_messages};
use crate::sim::Run;
use crate::study::breed::BreedingRun;

/// Prints a link that opens a save's moment in a browser, and that stands for the save in any command
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexarium link evolved.hexsave --site https://example.org/hexarium/
  hexarium run \"$(hexarium link evolved.hexsave)\" --ticks 1000")]
pub(super) struct Args {
    /// A saved run or breeding (.hexsave), a lesson, or a world, for its start
    save: PathBuf,
    #[command(flatten)]
    site: Site,
}

#[derive(clap::Args)]
pub(super) struct Site {
    /// Where Hexarium's page is hosted [default: HEXARIUM_SITE, or else http://localhost:8000/]
    #[arg(long, value_name = "ADDRESS")]
    site: Option<String>,
}

impl Site {
    pub fn address(&self) -> String {
        self.site.clone().unwrap_or_else(default_site)
    }
}

/// With a warning, if it is too long for some places.
pub(super) fn print_link(address: &str) -> Result<()> {
    length_warning(address).iter().for_each(console::warn);
    console::print(address)
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        if let Some(lesson) = console::disk().lesson(&self.save)? {
            return print_link(&lesson_address(&lesson, &self.site.address())?);
        }
        let saved = match console::disk().open(&self.save)? {
            Opened::Saved(saved) => saved,
            Opened::World(world) if world.breed.is_some() => Saved::Breeding(Box::new(BreedingRun::new(*world)?)),
            Opened::World(world) => Saved::Run(Box::new(Run::new(*world)?)),
        };
        let address = Moment::of(&saved).and_then(|moment| moment.address(&self.site.address()));
        print_link(&address.map_err(|error| error.within(name_in_messages(&self.save)))?)
    }
}
