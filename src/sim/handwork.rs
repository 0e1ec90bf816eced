//! Changing the state by hand: painting, dragging, and editing a genome.

use super::compass::Pose;
use super::state::State;
use super::{Cause, Event, Kind, Phase, Who, stream};
use crate::brain::Genome;
use crate::config::{Place, Thing};
use crate::error::{Error, Result};
use crate::hex::Cell;

impl State {
    /// Painting `Empty` erases; no other brush paints over a critter. `stroke` numbers the edit.
    pub(super) fn paint(&mut self, cells: &[Cell], brush: Thing, stroke: usize) {
        let rng = &mut stream(self.seed, self.tick, Phase::Handwork, stroke);
        for &at in cells {
            match (self.grid.occupant(at), brush) {
                (Some((species, slot)), Thing::Empty) => self.erase(species, slot, at),
                (Some(_), _) => {}
                (None, Thing::Critter(species)) => {
                    self.bear(self.founder(species.into(), &Place::plain(brush, at), rng))
                }
                (None, _) => self.grid.set(at, brush.into()),
            }
        }
        self.recount();
    }

    fn erase(&mut self, species: usize, slot: usize, at: Cell) {
        let columns = self.herds[species].columns();
        let load = columns.minds.get(slot).and_then(|mind| mind.load());
        if let Some(events) = &mut self.events {
            events.push(Event::Death {
                tick: self.tick,
                who: Who { species, id: columns.pedigrees[slot].id },
                at,
                cause: Cause::Erased,
            });
        }
        self.grid.set(at, load.map_or(Thing::Empty, Thing::Block).into());
        self.bury(species, slot);
    }

    pub(super) fn drag(&mut self, from: Cell, to: Cell) -> Result<()> {
        let (species, slot) =
            self.grid.occupant(from).ok_or_else(|| Error::input(format!("there is no critter at {from}")))?;
        if !self.grid.lattice.contains(to) || self.grid.kind(to) != Kind::EMPTY {
            return Err(Error::input(format!("a critter can only be put on an empty cell, and {to} is not one")));
        }
        self.grid.set(to, self.grid.kind(from));
        self.grid.set(from, Kind::EMPTY);
        self.grid.seat(to, slot);
        let pose = &mut self.herds[species].columns_mut().bodies[slot].pose;
        *pose = Pose::new(to, pose.heading());
        self.take_census(self.threads());
        Ok(())
    }

    /// The species and slot of a living critter.
    pub(super) fn find(&self, id: u64) -> Option<(usize, usize)> {
        let slot =
            |species: usize| self.herds[species].columns().pedigrees.iter().position(|pedigree| pedigree.id == id);
        (0..self.herds.len()).find_map(|species| Some((species, slot(species)?)))
    }

    pub(super) fn give_genome(&mut self, id: u64, genome: &Genome) -> Result<()> {
        let (species, slot) = self.find(id).ok_or_else(|| Error::input(format!("critter {id} is not alive")))?;
        self.rules[species].values.admits(genome).map_err(|why| Error::input(format!("that genome {why}")))?;
        self.herds[species].columns_mut().set_genome(slot, genome);
        Ok(())
    }
}
