//! The state at tick 0.

use rand_pcg::Pcg64Mcg;

use super::growth::sow;
use super::herd::Wits;
use super::state::State;
use super::turnover::{Newborn, any_heading};
use super::{Kind, Phase, stream};
use crate::config::{Place, Thing, World};
use crate::error::Result;

impl State {
    pub(super) fn found(world: &World) -> Result<Self> {
        let founders: Vec<u32> = (0..world.species().len()).map(|species| world.founders(species)).collect();
        let mut state = Self::empty(world, &founders)?;
        let rng = &mut stream(world.seed(), 0, Phase::Founding, 0);
        let (mut empty, mut plants, mut blocks) =
            (world.lattice().area() as u32, world.plants.count, world.blocks.count);
        for place in world.by_hand() {
            match place.thing {
                Thing::Critter(species) => {
                    state.admit(state.founder(species.into(), &place, rng), founders[usize::from(species)])
                }
                thing => state.grid.set(place.at, thing.into()),
            }
            plants = plants.saturating_sub((place.thing == Thing::Plant).into());
            blocks = blocks.saturating_sub(matches!(place.thing, Thing::Block(_)).into());
            empty -= 1;
        }

        // No founder is matable, so that bit can mark the cells that still wait for theirs.
        let critters = founders
            .iter()
            .zip(&state.herds)
            .enumerate()
            .map(|(species, (count, herd))| (Kind::critter(species, true), count - herd.len() as u32));
        let colours = u32::from(world.blocks.colours);
        let blocks =
            (0..colours).map(|colour| (Thing::Block(colour as u8).into(), (blocks + colours - 1 - colour) / colours));
        for (kind, count) in critters.chain(blocks).chain([(Kind::PLANT, plants)]) {
            sow(&mut state.grid.kinds, empty, count, kind, rng);
            empty -= count;
        }
        // In reading order, so that slots start sorted.
        for at in world.lattice().cells() {
            if let (true, Thing::Critter(species)) = (state.grid.kind(at).is_matable(), state.grid.kind(at).thing()) {
                state.admit(
                    state.founder(species.into(), &Place::plain(Thing::Critter(species), at), rng),
                    founders[usize::from(species)],
                );
            }
        }
        state.recount();
        Ok(state)
    }

    pub(super) fn founder(&self, species: usize, place: &Place, rng: &mut Pcg64Mcg) -> Newborn {
        let rules = &self.rules[species];
        Newborn {
            species,
            at: place.at,
            heading: place.heading.unwrap_or_else(|| any_heading(rng)),
            strength: place.strength.unwrap_or(rules.values.strength),
            parents: [0; 2],
            wits: place.genome.map_or_else(|| rules.founder(self.herds[species].len(), rng), Wits::Genome),
        }
    }
}
