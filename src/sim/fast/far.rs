//! A far dispersal on open ground, without a walk from each mating.
//!
//! The rule lists the critters nearby in the order in which a walk meets them: the nearer first, and of two equally
//! near, the one whose way there takes the lower headings first. Without walls that order follows from their cells.

use std::cmp::Ordering;

use crate::brain::Luck;
use crate::config::Replace;
use crate::hex::{Cell, Edges, Heading, Lattice};
use crate::sim::rules::dispersal::Mating;
use crate::sim::store::{PackedThing, Slots, State};

#[derive(Clone, Default)]
pub struct FarSearch {
    /// Whether the world has no wall, once that has been asked.
    is_open: Option<bool>,
    /// The tick and the species that `by_strength` is for.
    listed_for: Option<(u64, usize)>,
    /// The strength and the slot of each critter, the weakest last.
    by_strength: Vec<(i32, u32)>,
}

impl FarSearch {
    /// Whether it can stand for the walk, and is quicker. Its own cost grows with the population.
    pub fn suits(&mut self, world: &State, mating: &Mating) -> bool {
        let (steps, grid) = (usize::from(mating.dispersal), &world.grid);
        let has_wall = || (0..grid.lattice.height).any(|y| grid.row(y).contains(&PackedThing::WALL));
        steps > 12
            && 24 * steps * steps > world.population(mating.species)
            && *self.is_open.get_or_insert_with(|| !has_wall())
    }

    pub fn replaced(&mut self, world: &State, mating: &Mating, luck: &mut Luck) -> Slots {
        let (bodies, pedigrees, lattice) =
            (world.bodies(mating.species), world.pedigrees(mating.species), world.grid.lattice);
        if self.listed_for.replace((world.tick, mating.species)) != self.listed_for {
            self.by_strength = bodies.iter().map(|body| body.strength).zip(0..).collect();
            self.by_strength.sort_unstable_by(|a, b| b.cmp(a));
        }
        let is_spared = |slot: u32| pedigrees[slot as usize].id >= mating.first_newborn;
        while self.by_strength.pop_if(|&mut (_, slot)| is_spared(slot)).is_some() {}

        // The weakest within reach, and all that tie with the last of those.
        let mut found: Vec<(i32, u32, u32)> = Vec::new();
        for &(strength, slot) in self.by_strength.iter().rev() {
            let strength = if mating.replace == Replace::Weakest { strength } else { 0 };
            if found.get(mating.offspring - 1).is_some_and(|&(cutoff, ..)| strength > cutoff) {
                break;
            }
            let steps = distance(lattice, mating.at, bodies[slot as usize].pose.cell());
            found.extend((steps <= mating.dispersal.into() && !is_spared(slot)).then_some((strength, steps, slot)));
        }
        let Some(&(cutoff, ..)) = found.last() else { return Slots::new() };
        let count = mating.offspring.min(found.len());
        let certain = found.partition_point(|&(strength, ..)| strength < cutoff);
        let (certain, tied) = found.split_at_mut(certain);
        let mut ranks: Vec<usize> = (0..tied.len()).collect();
        luck.draw_to_front(&mut ranks, count - certain.len());
        let cell = |slot: u32| bodies[slot as usize].pose.cell();
        let as_walked = |a: &(i32, u32, u32), b: &(i32, u32, u32)| {
            a.1.cmp(&b.1).then_with(|| compare_ways(lattice, mating.at, [cell(a.2), cell(b.2)], a.1))
        };
        let drawn = ranks[..count - certain.len()].iter().map(|&rank| tied.select_nth_unstable_by(rank, as_walked).1.2);
        certain.iter().map(|&(.., slot)| slot).chain(drawn).collect()
    }
}

/// The steps from one cell to another where nothing is in the way.
fn distance(lattice: Lattice, from: Cell, to: Cell) -> u32 {
    // Across is counted in half cells, since odd rows sit half a cell to the right.
    let across = |cell: Cell| 2 * i32::from(cell.x) + i32::from(cell.y % 2);
    let steps = |across: i32, down: i32| down.unsigned_abs().max((across.unsigned_abs() + down.unsigned_abs()) / 2);
    let (right, down) = (across(to) - across(from), i32::from(to.y) - i32::from(from.y));
    if lattice.edges == Edges::Walls {
        return steps(right, down);
    }
    let (round, height) = (2 * i32::from(lattice.width), i32::from(lattice.height));
    let by_laps = [-1, 0, 1].map(|laps| {
        let right = (right + laps * (height % 2)).abs();
        steps(right.min(round - right), down + laps * height)
    });
    by_laps[0].min(by_laps[1]).min(by_laps[2])
}

/// Which of two cells, both `steps` away, a walk meets first.
fn compare_ways(lattice: Lattice, mut from: Cell, ends: [Cell; 2], steps: u32) -> Ordering {
    for left in (0..steps).rev() {
        for next in Heading::ALL.map(|heading| lattice.neighbour(from, heading)).into_iter().flatten() {
            match ends.map(|end| distance(lattice, next, end) == left) {
                [false, false] => {}
                [true, false] => return Ordering::Less,
                [false, true] => return Ordering::Greater,
                [true, true] => {
                    from = next;
                    break;
                }
            }
        }
    }
    Ordering::Equal
}
