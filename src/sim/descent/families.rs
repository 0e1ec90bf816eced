//! The share of the living's bits that descends from each founder and each family.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::mosaics::{Mosaics, Piece, stretches};
use super::slab::Slab;
use crate::config::{MAX_FAMILIES, plain};
use crate::sim::event::{Event, Who};
use crate::sim::store::State;

/// A family that has a name, or a founder that belongs to none and so is a family by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// Its place among [`Families::named`].
    Named(usize),
    /// The founder's id.
    Founder(u64),
}

/// A critter without parents: one that the world began with, or that was painted, or that restocked an empty world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Founder {
    /// Its id.
    pub id: u64,
    /// The place of its species among the world's.
    pub species: usize,
    /// Its family.
    pub family: Family,
    /// The fraction of the bits of its species' living that descend from it.
    pub share: f64,
}

/// How a named family has fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FamilySummary {
    /// The fraction of the bits of its species' living that descend from its founders; 0 if there are no living.
    pub share: f64,
    /// The tick since which its share has been 1, if it is.
    pub fixed_at: Option<u64>,
    /// The tick since which its share has been 0, if it is.
    pub lost_at: Option<u64>,
}

impl FamilySummary {
    /// What follows the family's name in a sentence.
    pub(crate) fn fate(&self) -> String {
        match (self.fixed_at, self.lost_at, 100.0 * self.share) {
            (Some(tick), ..) => format!("has been fixed since tick {tick}"),
            (_, Some(tick), _) => format!("was lost at tick {tick}"),
            (.., ..0.1) => "has a share of under 0.1%".into(),
            (.., 99.9..) => "has a share of over 99.9%".into(),
            (.., percent) => format!("has a share of {percent:.1}%"),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NamedFamily {
    pub name: Arc<str>,
    pub species: usize,
    pub fixed_at: Option<u64>,
    pub lost_at: Option<u64>,
    /// Of the living, those that descend from it.
    #[serde(skip)]
    bits: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FounderEntry {
    pub id: u64,
    pub species: u8,
    pub named: Option<u16>,
}

/// From which founder each bit of each living genome descends. A mutation, or an edit by hand, does not change which.
///
/// See [`Run::follow_families`](crate::Run::follow_families).
#[derive(Clone, Debug)]
pub struct Families {
    pub(super) since: u64,
    pub(super) named: Vec<NamedFamily>,
    pub(super) founders: Slab<FounderEntry>,
    pub(super) mosaics: Mosaics,
    /// Each one's mosaic, by its id. Nothing depends on the map's order.
    pub(super) living: FxHashMap<u64, u32>,
    /// By species: the length of a genome, or 0 without one.
    pub(super) lengths: Vec<u16>,
    /// By species: the bits of all its living.
    totals: Vec<u64>,
    /// By founder: the living's bits that descend from it.
    founders_bits: Vec<u64>,
    /// The founders that are not lost.
    pub(super) present: Vec<u32>,
}

/// By species: the length of a genome, or 0 without one.
pub(super) fn genome_lengths(state: &State) -> Vec<u16> {
    state
        .species
        .iter()
        .map(|species| if species.has_genome() { species.genome_shape.bits() as u16 } else { 0 })
        .collect()
}

impl Families {
    /// With nobody in it.
    pub(super) fn empty(state: &State) -> Self {
        Self {
            since: state.tick,
            named: Vec::new(),
            founders: Slab::default(),
            mosaics: Mosaics::default(),
            living: FxHashMap::default(),
            lengths: genome_lengths(state),
            totals: vec![0; state.species.len()],
            founders_bits: Vec::new(),
            present: Vec::new(),
        }
    }

    /// The living are the founders. `named` has each family's name, species and members' ids.
    pub(in crate::sim) fn new<'a>(state: &State, named: impl Iterator<Item = (&'a str, usize, Vec<u64>)>) -> Self {
        let mut families = Self::empty(state);
        for (name, species, members) in named {
            let family = families.family_named(name, species);
            members.into_iter().for_each(|id| families.add_founder(Who { species, id }, family));
        }
        for who in (0..state.species.len()).flat_map(|species| state.critters(species)).map(|one| state.who(one)) {
            if families.lengths[who.species] > 0 && !families.living.contains_key(&who.id) {
                families.add_founder(who, None);
            }
        }
        families.settle(state.tick);
        families
    }

    /// The number of the family of this name and species, which is added if it is new and there is room.
    /// A name that another species has taken gets a number after it.
    fn family_named(&mut self, name: &str, species: usize) -> Option<u16> {
        let mut names = (1..).map(|nth| if nth == 1 { name.into() } else { format!("{name} {nth}") });
        let place = |name: &str| self.named.iter().position(|family| plain(&family.name) == plain(name));
        let name = names.find(|name| place(name).is_none_or(|place| self.named[place].species == species))?;
        let place = place(&name).unwrap_or(self.named.len());
        if place == self.named.len() && place < MAX_FAMILIES {
            self.named.push(NamedFamily { name: name.into(), species, fixed_at: None, lost_at: None, bits: 0 });
        }
        (place < self.named.len()).then_some(place as u16)
    }

    fn add_founder(&mut self, who: Who, named: Option<u16>) {
        let founder = self.founders.add(FounderEntry { id: who.id, species: who.species as u8, named });
        self.present.push(founder);
        let mosaic = self.mosaics.add([Piece { end: self.lengths[who.species].into(), founder }]);
        self.add_living(who.id, mosaic);
    }

    #[inline]
    pub(super) fn add_living(&mut self, id: u64, mosaic: u32) {
        self.living.insert(id, mosaic);
        self.mosaics.change_carriers(mosaic, 1);
    }

    /// Takes in the events of a tick or an edit, which led to `tick`. Founders among them join the family `joining`.
    pub(in crate::sim) fn follow(&mut self, events: &[Event], tick: u64, joining: Option<&str>) {
        for event in events {
            let Event::Birth { who, parents, inheritance, .. } = event else { continue };
            let mosaic_of = |parent: Option<u64>| self.living.get(&parent?).copied();
            match (mosaic_of(parents[0]), inheritance) {
                (Some(first), Some(inheritance)) => {
                    let mosaic = self.mosaics.inherit([first, mosaic_of(parents[1]).unwrap_or(first)], inheritance);
                    self.add_living(who.id, mosaic);
                }
                _ if self.lengths[who.species] == 0 => {}
                _ => {
                    let family = joining.and_then(|name| self.family_named(name, who.species));
                    self.add_founder(*who, family);
                }
            }
        }
        // Deaths come last, since a parent can die before its offspring are born.
        for event in events {
            if let Event::Death { who, .. } = event
                && let Some(mosaic) = self.living.remove(&who.id)
            {
                self.mosaics.change_carriers(mosaic, -1);
            }
        }
        self.settle(tick);
    }

    /// Brings the founders' and families' bits up to date.
    pub(super) fn settle(&mut self, tick: u64) {
        self.founders_bits.resize(self.founders.all().len(), 0);
        if self.mosaics.settle(&mut self.founders_bits) {
            self.totals.fill(0);
            self.named.iter_mut().for_each(|family| family.bits = 0);
            self.present.retain(|&number| {
                let (founder, bits) = (self.founders[number], self.founders_bits[number as usize]);
                self.totals[usize::from(founder.species)] += bits;
                founder.named.into_iter().for_each(|named| self.named[usize::from(named)].bits += bits);
                if bits == 0 {
                    self.founders.free(number);
                }
                bits > 0
            });
        }
        for family in &mut self.named {
            let is_fixed = family.bits > 0 && family.bits == self.totals[family.species];
            family.fixed_at = is_fixed.then(|| family.fixed_at.unwrap_or(tick));
            family.lost_at = (family.bits == 0).then(|| family.lost_at.unwrap_or(tick));
        }
    }

    /// The tick at which following began. Those who lived then count as founders.
    pub fn since(&self) -> u64 {
        self.since
    }

    fn share(&self, bits: u64, species: usize) -> f64 {
        bits as f64 / self.totals[species].max(1) as f64
    }

    /// Each named family: those of the world file in its order, and then those that were painted in.
    pub fn named(&self) -> impl ExactSizeIterator<Item = (&str, FamilySummary)> {
        self.named.iter().map(|family| {
            let NamedFamily { fixed_at, lost_at, bits, species, .. } = *family;
            (&*family.name, FamilySummary { share: self.share(bits, species), fixed_at, lost_at })
        })
    }

    /// The place among the world's species of a named family's.
    pub(crate) fn species_of(&self, named: usize) -> usize {
        self.named[named].species
    }

    /// A family's name, or "founder 17".
    pub fn name_of(&self, family: Family) -> String {
        match family {
            Family::Named(number) => self.named.get(number).map_or_else(String::new, |named| named.name.to_string()),
            Family::Founder(id) => format!("founder {id}"),
        }
    }

    fn describe(&self, number: u32) -> Founder {
        let entry = self.founders[number];
        let (id, species) = (entry.id, entry.species.into());
        let family = entry.named.map_or(Family::Founder(id), |named| Family::Named(named.into()));
        Founder { id, species, family, share: self.share(self.founders_bits[number as usize], species) }
    }

    pub(in crate::sim) fn founders_in_any_order(&self) -> impl Iterator<Item = Founder> {
        self.present.iter().map(|&number| self.describe(number))
    }

    /// The founders from which any living bit descends, the largest share first.
    pub fn founders(&self) -> Vec<Founder> {
        let mut founders: Vec<Founder> = self.founders_in_any_order().collect();
        founders.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.id.cmp(&b.id)));
        founders
    }

    /// A living critter's genome in stretches, each with the founder that it descends from. There are none for
    /// a critter that is not alive or has no genome.
    pub fn founders_of(&self, id: u64) -> impl Iterator<Item = (Range<usize>, Founder)> {
        let pieces = self.living.get(&id).map_or(&[][..], |&mosaic| self.mosaics.pieces(mosaic));
        stretches(pieces).map(|(bits, founder)| (bits, self.describe(founder)))
    }

    /// The family that gave a living critter most of its bits. Of several, the first in order.
    pub fn main_family(&self, id: u64) -> Option<Family> {
        let mut parts: smallvec::SmallVec<[(Family, usize); 16]> = smallvec::SmallVec::new();
        for (bits, founder) in self.founders_of(id) {
            match parts.iter_mut().find(|(family, _)| *family == founder.family) {
                Some((_, count)) => *count += bits.len(),
                None => parts.push((founder.family, bits.len())),
            }
        }
        parts.into_iter().min_by_key(|&(family, count)| (std::cmp::Reverse(count), family)).map(|(family, _)| family)
    }

    pub(in crate::sim) fn bytes(&self) -> u64 {
        (self.founders.bytes()
            + size_of_val(&self.founders_bits[..])
            + size_of_val(&self.present[..])
            + self.mosaics.bytes()
            + self.living.capacity() * size_of::<(u64, u32)>()) as u64
    }
}
