//! Rules of a program's own, which act on many critters between ticks.

use std::sync::Arc;

use super::luck::Phase;
use super::notes::Column;
use super::rules::batches::find_all;
use super::run::Run;
use super::store::WorldView;
use super::summary::{Summary, Trial};
use crate::brain::Luck;
use crate::config::{Attributes, Edit, Fill, Ids, ScheduledPaint, Thing};
use crate::error::{Error, Result};
use crate::hex::{Area, Cell, Heading};

/// What [`Run::paint_area`] puts on cells.
#[derive(Clone, Copy, Debug)]
pub enum Paint<'a> {
    /// As a world file names it: `wall`, `plant`, `empty`, a food or a species.
    Thing(&'a str),
    /// A block of this colour, counted from 1.
    Block(u8),
    /// The region of this name, or with an empty name none.
    Region(&'a str),
}

impl Paint<'_> {
    fn filling(self, area: Area) -> Fill {
        let (what, is_region, colour) = match self {
            Self::Thing(name) => (name, false, None),
            Self::Block(colour) => ("block", false, Some(colour)),
            Self::Region(name) => (name, true, None),
        };
        Fill { what: what.into(), is_region, colour, area }
    }
}

impl Run {
    /// As [`Self::advance`], and calls a rule before each tick that is a multiple of `every`. What the rule changes
    /// goes into the journal, so a save of the run replays without it.
    ///
    /// ```
    /// # use hexarium::{Run, World};
    /// let mut run = Run::new(World::built_in("nursery")?)?;
    /// run.advance_with_rule(100, "old age", 1, |run| {
    ///     let old: Vec<u64> = run.critters().filter(|one| run.tick() - one.born > 20).map(|one| one.id).collect();
    ///     run.remove(&old)
    /// })?;
    /// assert!(run.critters().all(|one| run.tick() - one.born <= 21));
    /// # Ok::<(), hexarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of the rule. The run is then at the start of a tick.
    pub fn advance_with_rule(
        &mut self,
        ticks: u64,
        name: &str,
        every: u64,
        mut rule: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<Summary> {
        let mut trial = Trial::new(self, ticks);
        while !trial.is_over(self) {
            if self.tick().is_multiple_of(every) {
                self.call_rule(name, &mut rule)?;
            }
            self.check_room_to_grow()?;
            trial.step(self);
        }
        Ok(trial.summary(self, 0.0))
    }

    pub(crate) fn call_rule(&mut self, name: &str, rule: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.attribute_edits_to(Some(name));
        let outcome = rule(self);
        self.attribute_edits_to(None);
        outcome
    }

    /// Marks the coming edits as those of a rule. The charts and the summary then name the rule once, and not each edit.
    pub fn attribute_edits_to(&mut self, rule: Option<&str>) {
        self.acting_rule =
            rule.map(|name| self.latest_rule.clone().filter(|latest| &**latest == name).unwrap_or_else(|| name.into()));
    }

    /// The name of the rule that has last changed this run, if any has.
    pub fn latest_rule(&self) -> Option<&str> {
        self.latest_rule.as_deref()
    }

    /// What to tell somebody who runs this on without a rule, if one has changed it.
    pub fn missing_rule_warning(&self) -> Option<String> {
        let rule = self.latest_rule()?;
        Some(format!("the rule {rule} has shaped this run, but from here it goes on without that rule"))
    }

    /// Luck for a rule. It follows from the seed and the tick, so ask for it once in a tick.
    pub fn luck(&self) -> Luck {
        self.state.luck(Phase::OwnRule, 0)
    }

    /// Ends some lives. A fixed population is restocked in the next tick.
    ///
    /// # Errors
    /// If one of them is not alive. Then nothing changes.
    pub fn remove(&mut self, ids: &[u64]) -> Result<()> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        if ids.is_empty() { Ok(()) } else { self.edit(Edit::Remove(Ids(ids).into())) }
    }

    /// Puts founders of a species on some cells, and gives their ids.
    ///
    /// # Errors
    /// If a cell holds more than a plant, or `attributes` do not suit the species. Then nothing changes.
    pub fn add(&mut self, species: usize, cells: &[Cell], attributes: Attributes) -> Result<std::ops::Range<u64>> {
        let (first, species) = (self.state.next_id, u8::try_from(species).unwrap_or(u8::MAX));
        if !cells.is_empty() {
            self.edit(Edit::Add(Arc::new((species, cells.into(), attributes))))?;
        }
        Ok(first..self.state.next_id)
    }

    /// Changes some living critters.
    ///
    /// # Errors
    /// If one of them is not alive or is named twice, or `attributes` do not suit it. Then nothing changes.
    pub fn update(&mut self, ids: &[u64], attributes: Attributes) -> Result<()> {
        if ids.is_empty() { Ok(()) } else { self.edit(Edit::Update(Arc::new((Ids(ids.into()), attributes)))) }
    }

    /// Paints the area from one corner to the other, as a `[[change]]` does.
    ///
    /// # Errors
    /// If the area is not within the world, or the world has no such thing. Then nothing changes.
    pub fn paint_area(&mut self, paint: Paint, first: Cell, last: Cell) -> Result<()> {
        self.edit(Edit::Fill(paint.filling(Area { first, last })))
    }

    /// As [`Self::paint_area`], for any cells.
    ///
    /// # Errors
    /// Likewise.
    pub fn paint_cells(&mut self, paint: Paint, cells: Vec<Cell>) -> Result<()> {
        match self.world().brush(&paint.filling(Area::of_cell(Cell::new(0, 0)))).map_err(Error::input)? {
            _ if cells.is_empty() => Ok(()),
            ScheduledPaint::Thing(Thing::Wall) => self.edit(Edit::Wall(cells)),
            ScheduledPaint::Thing(brush) => self.edit(Edit::Paint { cells, brush }),
            ScheduledPaint::Region(region) => self.edit(Edit::PaintRegion { cells, region }),
        }
    }

    /// For each of [`Self::critters`], the ids on its six sides, by heading: east first, and then clockwise. 0 is nobody.
    pub fn neighbours(&self) -> impl Iterator<Item = [u64; 6]> {
        let (state, lattice) = (&self.state, self.world().lattice());
        let id_at =
            move |cell: Option<Cell>| cell.and_then(|cell| state.critter_at(cell)).map_or(0, |other| state.id(other));
        let bodies = (0..state.species.len()).flat_map(|species| state.bodies(species));
        bodies.map(move |body| Heading::ALL.map(|heading| id_at(lattice.neighbour(body.pose.cell(), heading))))
    }

    /// Keeps a number of the program's own for each critter. A newborn has the default, or if it `is_inherited`, the
    /// number of one of its parents. A column that is there already keeps its numbers.
    ///
    /// # Errors
    /// If the default is not finite, or the column is there with another default.
    pub fn add_column(&mut self, name: &str, default: f64, is_inherited: bool) -> Result<()> {
        check_finite(name, &[default])?;
        let column =
            self.notes.columns.entry(name.into()).or_insert(Column { default, is_inherited, values: [].into() });
        if (column.default, column.is_inherited) != (default, is_inherited) {
            return Err(Error::input(format!("there is a column {name} already, with another default or inheritance")));
        }
        self.state.listening.for_columns = true;
        Ok(())
    }

    /// The name of each such column, and a way from a critter's id to its number.
    pub fn columns(&self) -> impl Iterator<Item = (&str, impl Fn(u64) -> f64)> {
        self.notes.columns.iter().map(|(name, column)| (&**name, |id| column.get(id)))
    }

    /// Gives some living critters their numbers in a column: one for all of them, or one for each.
    ///
    /// # Errors
    /// If there is no such column, a critter is not alive, or the numbers are not finite or too few. Then nothing changes.
    pub fn set_column(&mut self, name: &str, ids: &[u64], numbers: &[f64]) -> Result<()> {
        check_finite(name, numbers)?;
        find_all(&self.state, ids)?;
        let column = self
            .notes
            .columns
            .get_mut(name)
            .ok_or_else(|| Error::input(format!("there is no column {name}; add it first")))?;
        if numbers.len() != 1 && numbers.len() != ids.len() {
            return Err(Error::input(format!(
                "{name} has {} items, but there are {} critters",
                numbers.len(),
                ids.len()
            )));
        }
        ids.iter().zip(numbers.iter().cycle()).for_each(|(&id, &number)| column.set(id, number));
        Ok(())
    }

    /// Records a figure of the program's own for this tick, in place of any that it has for it.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn record(&mut self, name: &str, figure: f64) -> Result<()> {
        check_finite(name, &[figure])?;
        let recorded = self.notes.figures.entry(name.into()).or_default();
        recorded.pop_if(|&mut (tick, _)| tick == self.state.tick);
        recorded.push((self.state.tick, figure));
        Ok(())
    }

    /// The name of each such figure, with its ticks and values in order.
    pub fn recorded(&self) -> impl Iterator<Item = (&str, &[(u64, f64)])> {
        self.notes.figures.iter().map(|(name, recorded)| (&**name, &recorded[..]))
    }
}

fn check_finite(name: &str, numbers: &[f64]) -> Result<()> {
    let wrong = numbers.iter().find(|number| !number.is_finite());
    wrong.map_or(Ok(()), |wrong| Err(Error::input(format!("{name} is {wrong}, but must be a finite number"))))
}
