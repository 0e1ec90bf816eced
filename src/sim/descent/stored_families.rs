//! [`Families`] within a save. The same families always give the same bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::families::{Families, FounderEntry, NamedFamily};
use super::mosaics::Piece;
use crate::config::MAX_FAMILIES;
use crate::sim::event::Who;
use crate::sim::store::State;

#[derive(Serialize, Deserialize)]
pub struct StoredFamilies {
    since: u64,
    named: Vec<NamedFamily>,
    /// The place in `named` of each founder that has one, by its id.
    members: BTreeMap<u64, u16>,
    /// Each different one, as the end and the founder's id of each piece.
    mosaics: Vec<Vec<(u16, u64)>>,
    /// The place in `mosaics` of each critter with a genome, in the order of the state.
    living: Vec<u32>,
}

fn with_genomes(state: &State) -> impl Iterator<Item = Who> {
    let species = (0..state.species.len()).filter(|&species| state.species[species].has_genome());
    species.flat_map(|species| state.critters(species)).map(|critter| state.who(critter))
}

impl StoredFamilies {
    pub fn of(families: &Families, state: &State) -> Self {
        let (mut mosaics, mut places) = (Vec::new(), BTreeMap::new());
        let place_of = |who: Who| {
            let pieces = families.founders_of(who.id).map(|(bits, founder)| (bits.end as u16, founder.id));
            *places.entry(pieces.collect::<Vec<_>>()).or_insert_with_key(|pieces| {
                mosaics.push(pieces.clone());
                mosaics.len() as u32 - 1
            })
        };
        let living = with_genomes(state).map(place_of).collect();
        let founders = families.present.iter().map(|&number| families.founders[number]);
        let members = founders.filter_map(|founder| Some((founder.id, founder.named?))).collect();
        Self { since: families.since, named: families.named.clone(), members, mosaics, living }
    }

    /// `None` if they cannot be the families of this state.
    pub fn restore(self, state: &State) -> Option<Families> {
        let mut families = Families::empty(state);
        (families.since, families.named) = (self.since, self.named);
        let are_named_well = families.named.len() <= MAX_FAMILIES
            && families.named.iter().all(|family| family.species < state.species.len());
        (are_named_well && self.since <= state.tick && self.living.len() == with_genomes(state).count())
            .then_some(())?;
        // Keyed by species too, so that no mosaic or founder can belong to two.
        let (mut mosaics, mut founders) = (BTreeMap::new(), BTreeMap::new());
        for (Who { species, id }, place) in with_genomes(state).zip(self.living) {
            let stored = self.mosaics.get(place as usize)?;
            let is_whole = stored.is_sorted_by(|a, b| a.0 < b.0)
                && stored.first()?.0 > 0
                && stored.last()?.0 == families.lengths[species];
            let is_kin =
                |named: &u16| families.named.get(usize::from(*named)).is_some_and(|one| one.species == species);
            let are_kin = stored.iter().all(|(_, founder)| self.members.get(founder).is_none_or(is_kin));
            (is_whole && are_kin && !families.living.contains_key(&id)).then_some(())?;
            let mosaic = *mosaics.entry((species, place)).or_insert_with(|| {
                families.mosaics.add(stored.iter().map(|&(end, id)| {
                    let entry = FounderEntry { id, species: species as u8, named: self.members.get(&id).copied() };
                    Piece {
                        end: end.into(),
                        founder: *founders.entry((species, id)).or_insert_with(|| families.founders.add(entry)),
                    }
                }))
            });
            families.add_living(id, mosaic);
        }
        families.present = founders.into_values().collect();
        families.settle(state.tick);
        Some(families)
    }
}
