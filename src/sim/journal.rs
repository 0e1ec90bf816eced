//! Making the edits of users, programs and the schedule, and entering the first two in the journal.

use std::collections::BTreeSet;

use super::event::Cause;
use super::luck::Phase;
use super::rules::{batches, painting};
use super::run::Run;
use crate::config::{Applied, Author, Edit, Entry, GivenValue, ScheduledChange, ScheduledPaint, Thing, World};
use crate::error::{Error, Result};
use crate::hex::Cell;

/// Changes that repeat are marked in the history until it has this many stages.
const MARKED_STAGES: usize = 200;

impl Run {
    /// Makes a user's edit, and enters it in the journal. One that fails changes nothing.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Applied> {
        self.enter(Entry {
            tick: self.tick(),
            given: self.values.given_by(&edit),
            edit,
            rule: self.acting_rule.clone(),
        })
    }

    /// Makes the edit of an entry just as it was first made, and enters it in the journal at this tick.
    pub(crate) fn enter(&mut self, entry: Entry) -> Result<Applied> {
        let (mut marks, applied) = self.change(&entry.edit, &entry.given, Author::User)?;
        if let Some(rule) = &entry.rule {
            let is_new = self.latest_rule.replace(rule.clone()).as_ref() != Some(rule);
            marks = Vec::from_iter(is_new.then(|| format!("the rule {rule} acts")));
        }
        marks.into_iter().for_each(|mark| self.history.mark(self.state.tick, mark));
        self.journal.push(Entry { tick: self.tick(), ..entry });
        Ok(applied)
    }

    /// [`Self::apply`], where nobody is to be told what waits.
    pub(crate) fn edit(&mut self, edit: Edit) -> Result<()> {
        self.apply(edit).map(drop)
    }

    /// Replays the entries of `journal` that are due now. It must begin with this run's own journal;
    /// call this before each step, and after the last.
    pub(crate) fn follow(&mut self, journal: &[Entry]) -> Result<()> {
        while let Some(entry) = journal.get(self.journal.len()).filter(|entry| entry.tick <= self.tick()) {
            _ = self.enter(entry.clone())?;
        }
        Ok(())
    }

    pub(super) fn perform_scheduled(&mut self, change: &ScheduledChange) {
        let given = if change.living { self.values.given_by(&change.edit) } else { Vec::new() };
        // Only the first rounds of changes that repeat are checked beforehand.
        let marks = self
            .change(&change.edit, &given, Author::Schedule)
            .map_or_else(|error| vec![format!("skipped: {error}")], |(marks, _)| marks);
        if change.every.is_none() || self.stages().len() < MARKED_STAGES {
            marks.into_iter().for_each(|mark| self.history.mark(self.state.tick, mark));
        }
    }

    /// Makes an edit, and returns what changed, in words for the charts.
    fn change(&mut self, edit: &Edit, given: &[GivenValue], author: Author) -> Result<(Vec<String>, Applied)> {
        let (values, applied) = self.values.edited(edit, author)?;
        let (world, state) = (self.values.world(), &mut self.state);
        let first_event = state.events.len();
        let marks = match edit {
            Edit::Set(_) | Edit::Props(_) | Edit::Switch(..) | Edit::Reseed(_) => {
                state.adopt(values.world())?;
                let mut marks = world.changes_in_words(values.world());
                for (species, key) in given {
                    painting::give_value(state, *species, key);
                    marks.extend(values.world().value_in_words(*species, key).filter(|_| marks.is_empty()));
                }
                marks
            }
            Edit::AddRegion(name) => {
                let region = values.world().region_named(name)?;
                state.add_region(values.world(), region)?;
                self.history.add_region(region);
                vec![format!("added the region {name}")]
            }
            Edit::Wall(cells) => {
                check_stroke(world, cells, ScheduledPaint::Thing(Thing::Wall))?;
                let (luck, on_wall) =
                    (&mut state.luck(Phase::Painting, self.journal.len()), BTreeSet::from_iter(cells));
                painting::build_wall(state, cells, |cell| on_wall.contains(&cell), &mut self.walker, luck);
                vec![stroke_in_words(world, ScheduledPaint::Thing(Thing::Wall))]
            }
            &Edit::Paint { ref cells, brush } => {
                check_stroke(world, cells, ScheduledPaint::Thing(brush))?;
                painting::paint(state, cells, brush, &[], &mut state.luck(Phase::Painting, self.journal.len()));
                vec![stroke_in_words(world, ScheduledPaint::Thing(brush))]
            }
            &Edit::PaintGenotypes { ref cells, species, ref genes } => {
                let brush = Thing::Critter(species);
                check_stroke(world, cells, ScheduledPaint::Thing(brush))?;
                let given = world.given_genotypes(species.into(), genes).map_err(Error::input)?;
                painting::paint(state, cells, brush, &given, &mut state.luck(Phase::Painting, self.journal.len()));
                vec![format!("painted {}", Vec::from_iter(genes.values().cloned()).join(" "))]
            }
            &Edit::Catch(id) => {
                batches::remove(state, &[id], Cause::Eaten)?;
                // One mark stands for a whole hunt.
                let is_hunting = self.journal.last().is_some_and(|last| matches!(last.edit, Edit::Catch(_)));
                Vec::from_iter((!is_hunting).then(|| "caught by hand".into()))
            }
            Edit::Remove(ids) => {
                batches::remove(state, &ids.0, Cause::Removed).map(|()| vec!["removed critters".into()])?
            }
            Edit::Add(added) => {
                let (species, cells, attributes) = &**added;
                check_stroke(world, cells, ScheduledPaint::Thing(Thing::Critter(*species)))?;
                batches::add(
                    state,
                    (*species).into(),
                    cells,
                    attributes,
                    &mut state.luck(Phase::Painting, self.journal.len()),
                )?;
                vec![stroke_in_words(world, ScheduledPaint::Thing(Thing::Critter(*species)))]
            }
            Edit::Update(update) => {
                batches::update(state, &update.0.0, &update.1).map(|()| vec!["changed critters".into()])?
            }
            &Edit::PaintRegion { ref cells, region } => {
                check_stroke(world, cells, ScheduledPaint::Region(region))?;
                painting::paint_region(state, cells.iter().copied(), region);
                vec![stroke_in_words(world, ScheduledPaint::Region(region))]
            }
            Edit::Introduce(newcomers) => {
                check_stroke(world, &newcomers.cells, ScheduledPaint::Thing(Thing::Critter(newcomers.species)))?;
                painting::introduce(state, newcomers, &mut state.luck(Phase::Painting, self.journal.len()))?;
                vec![format!("painted {}", newcomers.family)]
            }
            Edit::Fill(fill) => {
                let brush = world.brush(fill).map_err(Error::input)?;
                let luck = &mut state.luck(Phase::Filling, world.lattice().index(fill.area.first));
                let cells: Vec<Cell> = fill.area.cells().collect();
                let has_walls = cells.iter().any(|&cell| state.thing(cell) == Thing::Wall);
                match brush {
                    ScheduledPaint::Thing(Thing::Wall) => {
                        painting::build_wall(state, &cells, |cell| fill.area.contains(cell), &mut self.walker, luck)
                    }
                    ScheduledPaint::Thing(thing) => painting::paint(state, &cells, thing, &[], luck),
                    ScheduledPaint::Region(region) => painting::paint_region(state, cells.into_iter(), region),
                }
                vec![match brush {
                    ScheduledPaint::Thing(Thing::Empty) if world.has_sea() => "land rose".into(),
                    ScheduledPaint::Thing(Thing::Empty) if has_walls => "the wall fell".into(),
                    ScheduledPaint::Thing(Thing::Wall) if world.has_sea() => "the sea rose".into(),
                    _ => stroke_in_words(world, brush),
                }]
            }
            &Edit::Drag { from, to } => painting::drag(state, from, to).map(|()| vec!["moved a critter".into()])?,
            Edit::Genome { id, genome } => {
                painting::edit_genome(state, *id, genome).map(|()| vec![format!("edited genome {id}")])?
            }
            Edit::Draft(_) | Edit::NameTaxon { .. } => Vec::new(),
        };
        self.follow_descent(
            first_event,
            if let Edit::Introduce(newcomers) = edit { Some(&newcomers.family) } else { None },
        );
        self.values = values;
        match edit {
            Edit::Catch(_) | Edit::Remove(_) | Edit::Add(_) | Edit::Update(_) => {
                self.shortcuts.follow_critters(&mut self.state)
            }
            _ => self.shortcuts.prepare(&mut self.state, self.values.world()),
        }
        self.history.resume(&self.state);
        Ok((marks, applied))
    }
}

fn check_stroke(world: &World, cells: &[Cell], brush: ScheduledPaint) -> Result<()> {
    let fault = match (cells.iter().find(|&&cell| !world.lattice().contains(cell)), brush) {
        (Some(outside), _) => format!("{outside} is outside the world"),
        (_, ScheduledPaint::Thing(thing)) if !world.things().any(|known| known == thing) => {
            "this world has no such species or colour of block, or no such food".into()
        }
        (_, ScheduledPaint::Region(region)) if usize::from(region.unwrap_or(0)) >= world.regions().len() => {
            "this world has no such region".into()
        }
        _ => return Ok(()),
    };
    Err(Error::input(fault))
}

fn stroke_in_words(world: &World, brush: ScheduledPaint) -> String {
    match brush {
        ScheduledPaint::Thing(Thing::Empty) => "erased".into(),
        ScheduledPaint::Thing(thing @ (Thing::Critter(_) | Thing::Food(_))) => {
            format!("painted {}", world.name_of(thing))
        }
        ScheduledPaint::Thing(thing) => format!("painted {}s", world.name_of(thing)),
        ScheduledPaint::Region(Some(region)) => {
            format!("painted the region {}", world.regions()[usize::from(region)].name)
        }
        ScheduledPaint::Region(None) => "erased regions".into(),
    }
}
