//! A far dispersal, at a cost that follows the rows within reach and not the cells.
//!
//! The rule lists the critters nearby in the order in which a walk meets them: the nearer first, and of two equally
//! near, the one whose way there takes the lower headings first. Only those that luck draws need their place in that order.

use std::cmp::Reverse;

use super::distances::{Distances, SpanCell};
use crate::brain::Luck;
use crate::config::Replace;
use crate::hex::{Cell, Heading};
use crate::sim::rules::dispersal::Mating;
use crate::sim::store::{Slots, State};

/// Up to this dispersal, a walk is quicker.
const MOST_WALKED: u16 = 12;
/// It is quicker too where walls cut the rows into spans of fewer cells than this.
const LEAST_CELLS_PER_SPAN: usize = 24;

#[derive(Clone, Copy)]
struct Candidate {
    strength: i32,
    slot: u32,
    place: SpanCell,
    /// From the mating, once it has been found within reach.
    steps: i32,
}

pub struct FarSearch {
    distances: Distances,
    /// The tick and the species that `by_span` is for.
    listed_for: Option<(u64, usize)>,
    /// The critters in each span, the weakest last.
    by_span: Vec<Vec<Candidate>>,
}

/// A search is made when a mating first needs it, and holds until a wall changes.
#[derive(Default)]
pub struct KeptFarSearch(Option<FarSearch>);

impl KeptFarSearch {
    /// `None` if a walk is quicker.
    pub fn for_mating(&mut self, world: &State, mating: &Mating) -> Option<&mut FarSearch> {
        // Where all tie, the search looks at every critter in the rows within reach, however long those are.
        let in_a_row = world.population(mating.species) / usize::from(world.grid.lattice.height);
        let is_slower = mating.replace == Replace::Random && 4 * usize::from(mating.dispersal) < in_a_row;
        if mating.dispersal <= MOST_WALKED || is_slower {
            return None;
        }
        let new = || FarSearch { distances: Distances::new(&world.grid), listed_for: None, by_span: Vec::new() };
        let (search, lattice) = (self.0.get_or_insert_with(new), world.grid.lattice);
        let most_spans = usize::from(lattice.height) + lattice.area() / LEAST_CELLS_PER_SPAN;
        (search.distances.span_count() <= most_spans).then_some(search)
    }
}

impl FarSearch {
    pub fn replaced(&mut self, world: &State, mating: &Mating, luck: &mut Luck) -> Slots {
        if self.listed_for.replace((world.tick, mating.species)) != self.listed_for {
            self.list(world, mating.species);
        }
        let mut tied = self.weakest_in_reach(world, mating);
        let (count, cutoff) = (mating.offspring.min(tied.len()), tied.iter().map(|one| one.strength).max());
        // A mating has at most two offspring, so at most one critter is certain, and there is no order to keep.
        let mut replaced: Slots = tied.extract_if(.., |one| Some(one.strength) < cutoff).map(|one| one.slot).collect();
        let (mut ranks, missing) = (Vec::from_iter(0..tied.len()), count - replaced.len());
        luck.draw_to_front(&mut ranks, missing);
        replaced.extend(ranks[..missing].iter().map(|&rank| self.nth_met(world, mating.at, &mut tied, rank)));
        replaced
    }

    fn place(&self, cell: Cell) -> SpanCell {
        self.distances.place(cell).expect("critters do not stand or mate in walls")
    }

    fn list(&mut self, world: &State, species: usize) {
        self.by_span.resize_with(self.distances.span_count(), Vec::new);
        self.by_span.iter_mut().for_each(Vec::clear);
        for (slot, body) in (0..).zip(world.bodies(species)) {
            let place = self.place(body.pose.cell());
            self.by_span[place.span].push(Candidate { strength: body.strength, slot, place, steps: 0 });
        }
        self.by_span.iter_mut().for_each(|critters| critters.sort_unstable_by_key(|one| Reverse(one.strength)));
    }

    /// One for each offspring, and all that tie with the last of those. If any may be replaced, all have the strength 0.
    fn weakest_in_reach(&mut self, world: &State, mating: &Mating) -> Vec<Candidate> {
        let (pedigrees, reach) = (world.pedigrees(mating.species), mating.dispersal.into());
        self.distances.measure([(self.place(mating.at), 0)], reach);
        let (mut found, mut two_weakest, last) = (Vec::new(), [i32::MAX; 2], mating.offspring - 1);
        for &span in self.distances.reached() {
            let critters = &mut self.by_span[span];
            for nth in (0..critters.len()).rev() {
                let one = critters[nth];
                let strength = if mating.replace == Replace::Weakest { one.strength } else { 0 };
                if strength > two_weakest[last] {
                    break;
                }
                let steps = self.distances.to(one.place);
                if pedigrees[one.slot as usize].id >= mating.first_newborn {
                    critters.remove(nth);
                } else if steps <= reach {
                    found.push(Candidate { strength, steps, ..one });
                    two_weakest = [two_weakest[0].min(strength), two_weakest[1].min(strength).max(two_weakest[0])];
                }
            }
        }
        found.retain(|one| one.strength <= two_weakest[last]);
        found
    }

    /// The slot of the one among `critters` that a walk meets after `rank` others.
    fn nth_met(&mut self, world: &State, from: Cell, critters: &mut [Candidate], mut rank: usize) -> u32 {
        let steps = critters.select_nth_unstable_by_key(rank, |one| one.steps).1.steps;
        rank -= critters.iter().filter(|one| one.steps < steps).count();
        let mut left = Vec::from_iter(critters.iter().filter(|one| one.steps == steps).copied());
        // As in quickselect, one of them divides the others.
        loop {
            let pivot = left.swap_remove(left.len() / 2);
            if !left.is_empty() {
                let turnings = self.earlier_turnings(world, from, pivot);
                self.distances.measure(turnings, steps);
            }
            let (earlier, later): (Vec<_>, _) = left.iter().partition(|one| self.distances.to(one.place) == steps);
            (left, rank) = match rank.checked_sub(earlier.len()) {
                None => (earlier, rank),
                Some(0) => return pivot.slot,
                Some(past) => (later, past - 1),
            };
        }
    }

    /// The places beside the walk's way to a critter that a lower heading leads to, each with the steps to it. A critter
    /// that is as far away is met earlier if it is no farther by way of one of these.
    fn earlier_turnings(&mut self, world: &State, mut from: Cell, to: Candidate) -> Vec<(SpanCell, i32)> {
        self.distances.measure([(to.place, 0)], to.steps);
        let mut turnings = Vec::new();
        for taken in 1..=to.steps {
            for next in Heading::ALL.into_iter().filter_map(move |heading| world.grid.lattice.neighbour(from, heading))
            {
                let Some(place) = self.distances.place(next) else { continue };
                if self.distances.to(place) == to.steps - taken {
                    from = next;
                    break;
                }
                turnings.push((place, taken));
            }
        }
        turnings
    }
}
