//! What a program can do to a run. Each edit goes into the journal, so it is saved, replayed and verified.

use super::run::Run;
use crate::brain::TraitTable;
use crate::config::{Applied, Edit, Setting, Thing, World};
use crate::error::{Error, Result};
use crate::hex::Cell;

impl Run {
    /// Changes values of the living world, each `KEY=VALUE` as for `--set`. A value that evolves is given to all the
    /// living, who evolve on from there.
    ///
    /// # Errors
    /// If a key is unknown or reaches no species, or a value is not allowed. Then nothing changes.
    pub fn set<S: AsRef<str>>(&mut self, settings: impl IntoIterator<Item = S>) -> Result<Applied> {
        self.apply(Edit::Set(settings.into_iter().map(|text| Setting::parse(text.as_ref())).collect::<Result<_>>()?))
    }

    /// Change props: the living population takes on a world's values as scheduled for this tick,
    /// and the rest of its schedule. The seed stays.
    ///
    /// # Errors
    /// If those values do not suit the living world. Then nothing changes.
    pub fn change_props(&mut self, file: &World) -> Result<Applied> {
        if file.breed.is_some() {
            return Err(Error::input("a world that is bred by generations has no props for living critters"));
        }
        let (tick, missed) = (self.tick(), file.strokes_missed(self.tick(), self.origin()));
        let file = file.before_tick(tick)?;
        let mut applied = self.apply(Edit::Props(file.props_for(self.values.stated())))?;
        applied.warnings.extend(missed.first().map(|first| {
            format!(
                "that world paints from tick {first} on, but what it paints before tick {tick} is left out: the cells \
                 stay as they are, and only its later paintings are made"
            )
        }));
        Ok(Applied { waiting: self.values.stated().waiting(&file), ..applied })
    }

    /// Puts a thing on each of some cells. [`Thing::Empty`] erases; no other brush paints over a critter.
    ///
    /// # Errors
    /// If a cell is outside the world, or the world has no such thing. Then nothing changes.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, brush: Thing) -> Result<()> {
        self.edit(Edit::Paint { cells: cells.into_iter().collect(), brush })
    }

    /// Puts cells into the region that has this place among [`World::region_names`], or with `None` into none.
    ///
    /// # Errors
    /// If a cell is outside the world, or the world has no such region. Then nothing changes.
    pub fn paint_region(&mut self, cells: impl IntoIterator<Item = Cell>, region: Option<u8>) -> Result<()> {
        self.edit(Edit::PaintRegion { cells: cells.into_iter().collect(), region })
    }

    /// Carries a critter to another cell.
    ///
    /// # Errors
    /// If there is no critter at `from`, or `to` is not empty.
    pub fn move_critter(&mut self, from: Cell, to: Cell) -> Result<()> {
        self.edit(Edit::Drag { from, to })
    }

    /// Gives a living critter another genome.
    ///
    /// # Errors
    /// If it is not alive, or the genome does not have the shape of its species'.
    pub fn set_genome(&mut self, id: u64, genome: &TraitTable) -> Result<()> {
        self.edit(Edit::Genome { id, genome: genome.clone() })
    }
}
