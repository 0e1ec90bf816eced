//! A far dispersal, without looking at every cell or critter within reach.
//!
//! The rule lists the critters nearby in the order in which a walk meets them, the nearer first, and luck draws places
//! in that list. Here those that tie are counted by whole squares. Only squares that may hold a drawn place are opened.

use super::open_ground;
use super::quadtree::{Quadtree, Square, Weakest};
use super::ways::Ways;
use crate::brain::Luck;
use crate::config::Replace;
use crate::hex::Cell;
use crate::sim::rules::dispersal::Mating;
use crate::sim::store::{Slots, State};

/// Up to this dispersal, a walk is quicker.
const MOST_WALKED: u16 = 12;
/// Near a wall it is quicker up to this one, if all critters tie.
const MOST_WALKED_NEAR_WALLS: u16 = 25;

/// The weakest of a square, or a single critter.
#[derive(Clone, Copy)]
struct Group {
    weakest: Weakest,
    /// `None` if one critter, whose steps are known, stands for it.
    square: Option<Square>,
    /// The steps from the mating to each of them are within these.
    least_steps: i32,
    most_steps: i32,
}

struct FarSearch {
    tree: Quadtree,
    ways: Ways,
    /// The tick and the species that `tree` is filled for.
    filled_for: Option<(u64, usize)>,
    /// The slots that have been given to offspring since the tree was brought up to date.
    given: Slots,
}

/// A search is made when a mating first needs it, and holds until a wall changes. Among many walls there is none.
#[derive(Default)]
pub struct KeptFarSearch(Option<Option<FarSearch>>);

impl KeptFarSearch {
    /// `None` if a walk is quicker.
    pub fn replaced(&mut self, world: &State, mating: &Mating, luck: &mut Luck) -> Option<Slots> {
        if mating.dispersal <= MOST_WALKED {
            return None;
        }
        let search = |ways| FarSearch { tree: Quadtree::new(&world.grid), ways, filled_for: None, given: Slots::new() };
        let search = self.0.get_or_insert_with(|| Ways::new(&world.grid).map(search)).as_mut()?;
        let is_near_wall = search.may_meet_wall(search.tree.whole_world(), mating);
        if is_near_wall && mating.replace == Replace::Random && mating.dispersal <= MOST_WALKED_NEAR_WALLS {
            return None;
        }
        search.bring_up_to_date(world, mating);
        search.ways.start_from(mating.at, mating.dispersal.into(), is_near_wall);
        Some(search.draw(world, mating, luck))
    }

    /// Call this for every mating, however those to be replaced were found.
    #[inline]
    pub fn note_replaced(&mut self, world: &State, mating: &Mating, replaced: &[u32]) {
        if let Some(Some(search)) = &mut self.0
            && search.filled_for == Some((world.tick, mating.species))
        {
            search.given.extend_from_slice(replaced);
        }
    }
}

impl FarSearch {
    fn may_meet_wall(&self, square: Square, mating: &Mating) -> bool {
        let is_in_reach = || {
            let (centre, radius) = square.centre_and_radius(self.ways.lattice);
            open_ground::steps(self.ways.lattice, mating.at, centre) - radius <= mating.dispersal.into()
        };
        self.tree.has_wall(square)
            && is_in_reach()
            && square.quarters().is_none_or(|quarters| quarters.into_iter().any(|one| self.may_meet_wall(one, mating)))
    }

    fn draw(&mut self, world: &State, mating: &Mating, luck: &mut Luck) -> Slots {
        let (mut tied, mut certain) = (self.weakest_in_reach(mating), None);
        // One that is weaker than all others is certain, and luck draws the second from the rest.
        if let (&[Group { weakest: only @ Weakest { ties: 1, .. }, .. }], 2) = (&tied[..], mating.offspring) {
            self.tree.remove(only.cell);
            let others = self.weakest_in_reach(mating);
            if !others.is_empty() {
                (tied, certain) = (others, Some(only.cell));
            }
        }
        let count = tied.iter().map(|group| group.weakest.ties).sum();
        let ranks = draw_ranks(count, mating.offspring - certain.iter().len(), luck);
        let rings = Vec::from_iter(ranks.into_iter().map(|rank| self.ring_of(mating.replace, tied.clone(), rank)));
        let drawn = rings.into_iter().map(|(ring, steps, rank)| self.ways.nth_met(ring, steps, rank));
        certain.into_iter().chain(drawn).map(|cell| world.grid.occupants[world.grid.index(cell)]).collect()
    }

    fn bring_up_to_date(&mut self, world: &State, mating: &Mating) {
        if self.filled_for.replace((world.tick, mating.species)) != self.filled_for {
            self.given.clear();
            self.tree.fill(world, mating);
        }
        for slot in self.given.drain(..).map(|slot| slot as usize) {
            let body = world.bodies(mating.species)[slot];
            self.tree.remove(body.pose.cell());
            // It is still there if the offspring did not live.
            if world.pedigrees(mating.species)[slot].id < mating.first_newborn {
                self.tree.insert(body.pose.cell(), body.strength);
            }
        }
    }

    /// Groups that lie wholly within reach, and together hold all that have the least strength there.
    fn weakest_in_reach(&self, mating: &Mating) -> Vec<Group> {
        let (whole, reach) = (self.tree.whole_world(), i32::from(mating.dispersal));
        let (mut found, mut least) = (Vec::new(), i32::MAX);
        // The larger squares come first, and their weakest rule out most of the smaller ones.
        let (mut waiting, mut next) = (vec![self.group_of(whole, self.tree.weakest_in(whole, mating.replace))], 0);
        while let Some(&group) = waiting.get(next) {
            next += 1;
            if group.weakest.ties == 0 || group.weakest.strength > least || group.least_steps > reach {
                continue;
            }
            match group.square.filter(|_| group.most_steps > reach) {
                Some(square) => self.open(square, mating.replace, least, false, &mut waiting),
                None => {
                    least = group.weakest.strength;
                    found.push(group);
                }
            }
        }
        found.retain(|group| group.weakest.strength == least);
        found
    }

    /// The cells of all among `groups` that are as far away as the one of this rank, their steps, and its rank among them.
    fn ring_of(&self, replace: Replace, mut groups: Vec<Group>, mut rank: u32) -> (Vec<Cell>, i32, usize) {
        let mut kept = Vec::new();
        loop {
            let least = steps_of_rank(&groups, rank, |group| group.least_steps);
            let most = steps_of_rank(&groups, rank, |group| group.most_steps);
            let was_exact = groups.iter().all(|group| group.square.is_none());
            for group in groups.drain(..).filter(|group| group.least_steps <= most) {
                match group.square {
                    _ if group.most_steps < least => rank -= group.weakest.ties,
                    Some(square) => self.open(square, replace, group.weakest.strength, true, &mut kept),
                    None => kept.push(group),
                }
            }
            if was_exact {
                return (kept.iter().map(|group| group.weakest.cell).collect(), least, rank as usize);
            }
            std::mem::swap(&mut groups, &mut kept);
        }
    }

    /// Adds those quarters or critters of a square whose weakest have at most some strength. With `only_weakest`, no
    /// stronger ones will be asked for, so that a lone weakest can stand for its square.
    #[inline]
    fn open(&self, square: Square, replace: Replace, most: i32, only_weakest: bool, groups: &mut Vec<Group>) {
        let Some(quarters) = square.quarters() else {
            let critters = self.tree.critters_in(square).map(|critter| critter.under(replace));
            return critters.filter(|one| one.strength <= most).for_each(|one| groups.push(self.alone(one)));
        };
        for quarter in quarters {
            match self.tree.weakest_in(quarter, replace) {
                weakest if weakest.ties == 0 || weakest.strength > most => {}
                weakest if weakest.ties == 1 && only_weakest => groups.push(self.alone(weakest)),
                weakest => groups.push(self.group_of(quarter, weakest)),
            }
        }
    }

    #[inline(always)]
    fn alone(&self, weakest: Weakest) -> Group {
        let steps = self.ways.steps_to(weakest.cell);
        Group { weakest, square: None, least_steps: steps, most_steps: steps }
    }

    #[inline(always)]
    fn group_of(&self, square: Square, weakest: Weakest) -> Group {
        let (centre, radius) = square.centre_and_radius(self.ways.lattice);
        let (least_steps, most_steps) = self.ways.steps_around(centre, radius, self.tree.has_wall(square));
        Group { weakest, square: Some(square), least_steps, most_steps }
    }
}

/// What [`Luck::draw_to_front`] brings to the front of the numbers below `count`, for at most two that are `wanted`.
fn draw_ranks(count: u32, wanted: usize, luck: &mut Luck) -> Slots {
    let mut ranks: Slots = (0..count).take(wanted).map(|place| place + luck.below(count - place)).collect();
    if let [first, second] = &mut ranks[..]
        && first == second
    {
        *second = 0;
    }
    ranks
}

/// The steps of the critter that comes after `rank` others, if each had the `steps` of its group.
fn steps_of_rank(groups: &[Group], mut rank: u32, steps: impl Fn(&Group) -> i32) -> i32 {
    let (least, most) = groups
        .iter()
        .map(&steps)
        .fold((i32::MAX, i32::MIN), |(least, most), steps| (least.min(steps), most.max(steps)));
    let mut counts = smallvec::SmallVec::<[u32; 128]>::from_elem(0, (most - least + 1) as usize);
    groups.iter().for_each(|group| counts[(steps(group) - least) as usize] += group.weakest.ties);
    let before = counts.iter().take_while(|&&count| rank.checked_sub(count).inspect(|&left| rank = left).is_some());
    least + before.count() as i32
}
