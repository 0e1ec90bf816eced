//! Step 2 of a tick: offspring replace the weakest.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::bands::each;
use super::compass::Pose;
use super::herd::{Body, Pedigree};
use super::raw::prefetch;
use super::state::State;
use super::{Cause, Event, Kind, Phase, Who, stream};
use crate::brain::scale;
use crate::config::Replace;
use crate::hex::Heading;

#[derive(Clone, Copy)]
struct Candidate {
    strength: i32,
    slot: u32,
}

/// Finds those to be replaced.
#[derive(Default)]
pub(super) struct Cull {
    /// By species: the strength of the last one replaced. It only says where to look first.
    last_cutoffs: Vec<i32>,
    /// By thread.
    candidates: Vec<Vec<Candidate>>,
    tied: Vec<u32>,
    chosen: Vec<u32>,
    /// Each offspring as its band's deeds and its place among them.
    offspring: Vec<[u32; 2]>,
}

/// Brings a uniform choice of `count` items, in random order, to the front.
fn draw<T>(items: &mut [T], count: usize, rng: &mut Pcg64Mcg) {
    for place in 0..count {
        items.swap(place, place + scale(rng.next_u32(), (items.len() - place) as u32) as usize);
    }
}

impl Cull {
    /// Lists, in order of slots, all that are no stronger than `limit`.
    fn gather(&mut self, bodies: &[Body], limit: i32, threads: usize) -> usize {
        const BATCH: usize = 64;
        self.candidates.resize_with(threads, Vec::new);
        self.candidates.iter_mut().for_each(Vec::clear);
        let stretch = bodies.len().div_ceil(threads);
        each(threads, bodies.chunks(stretch).zip(&mut self.candidates).enumerate(), |(number, (bodies, list))| {
            let (mut found, mut slot) = (std::mem::take(list), (number * stretch) as u32);
            for bodies in bodies.chunks(BATCH) {
                // A bit for each, the first lowest: there is no branch on any one of them.
                let mut weak = bodies
                    .iter()
                    .rfold(0u64, |bits, body| 2 * bits + u64::from((body.strength as u32) < limit as u32 + 1));
                while weak != 0 {
                    let nth = weak.trailing_zeros();
                    found.push(Candidate { strength: bodies[nth as usize].strength, slot: slot + nth });
                    weak &= weak - 1;
                }
                slot += BATCH as u32;
            }
            *list = found;
        });
        self.candidates.iter().map(Vec::len).sum()
    }

    /// The strength of the `count`th weakest candidate, found by counting a digit at a time.
    fn cutoff(&self, count: usize, limit: i32) -> i32 {
        const DIGIT: u32 = 7;
        let (mut prefix, mut wanted) = (0, count as u32);
        for shift in (0..=limit.max(1).ilog2() / DIGIT).rev().map(|digit| digit * DIGIT) {
            let mut counts = [0u32; 1 << DIGIT];
            for Candidate { strength, .. } in self.candidates.iter().flatten() {
                counts[(strength >> shift) as usize % counts.len()] += u32::from(strength >> shift >> DIGIT == prefix);
            }
            let mut digit = 0;
            while counts[digit] < wanted {
                wanted -= counts[digit];
                digit += 1;
            }
            prefix = prefix << DIGIT | digit as i32;
        }
        prefix
    }

    fn choose_weakest(
        &mut self,
        species: usize,
        bodies: &[Body],
        count: usize,
        cap: i32,
        threads: usize,
        rng: &mut Pcg64Mcg,
    ) {
        self.last_cutoffs.resize(self.last_cutoffs.len().max(species + 1), cap);
        let last = self.last_cutoffs[species].min(cap);
        let mut limit = last + (cap - last) / 4;
        while self.gather(bodies, limit, threads) < count {
            limit += (cap - limit + 1) / 2;
        }
        let cutoff = self.cutoff(count, limit);
        self.last_cutoffs[species] = cutoff;
        for &Candidate { strength, slot } in
            self.candidates.iter().flatten().filter(|candidate| candidate.strength <= cutoff)
        {
            if strength < cutoff { &mut self.chosen } else { &mut self.tied }.push(slot);
        }
        self.fill_from_tied(count, rng);
    }

    fn fill_from_tied(&mut self, count: usize, rng: &mut Pcg64Mcg) {
        let missing = count - self.chosen.len();
        draw(&mut self.tied, missing, rng);
        self.chosen.extend_from_slice(&self.tied[..missing]);
    }
}

impl State {
    pub(super) fn replace_weakest(&mut self, threads: usize) {
        for species in 0..self.herds.len() {
            let cull = &mut self.scratch.cull;
            cull.offspring.clear();
            for (band, deeds) in self.scratch.deeds.iter().enumerate() {
                cull.offspring
                    .extend((0..deeds.outcomes[species].offspring.len() as u32).map(|nth| [band as u32, nth]));
            }
            // Parents can be eaten after mating, and then there may be fewer to replace than offspring.
            let count = cull.offspring.len().min(self.herds[species].len());
            if count > 0 {
                self.replace(species, count, threads);
            }
        }
    }

    fn replace(&mut self, species: usize, count: usize, threads: usize) {
        const AHEAD: usize = 8;
        let mut rng = stream(self.seed, self.tick, Phase::Renewal, species);
        let (rules, cull, tick, deeds) = (&self.rules[species], &mut self.scratch.cull, self.tick, &self.scratch.deeds);
        let mut columns = self.herds[species].columns_mut();
        cull.chosen.clear();
        cull.tied.clear();
        match rules.values.replace {
            Replace::Weakest => cull.choose_weakest(species, columns.bodies, count, rules.cap, threads, &mut rng),
            Replace::Random => {
                cull.tied.extend(0..columns.bodies.len() as u32);
                cull.fill_from_tied(count, &mut rng);
            }
        }
        draw(&mut cull.offspring, count, &mut rng);
        let brood = |nth: usize| {
            (&deeds[cull.offspring[nth][0] as usize].outcomes[species].offspring, cull.offspring[nth][1] as usize)
        };
        for (nth, slot) in cull.chosen.iter().map(|&slot| slot as usize).enumerate() {
            if let Some(&later) = cull.chosen.get(nth + AHEAD) {
                prefetch(columns.bodies, later as usize);
                prefetch(columns.pedigrees, later as usize);
                prefetch(columns.low, later as usize);
                prefetch(brood(nth + AHEAD).0, brood(nth + AHEAD).1);
            }
            let offspring = &brood(nth).0[brood(nth).1];
            let (at, id, parents) = (columns.bodies[slot].pose.cell(), self.next_id + nth as u64, offspring.parents);
            if let Some(events) = &mut self.events {
                events.push(Event::Death {
                    tick,
                    who: Who { species, id: columns.pedigrees[slot].id },
                    at,
                    cause: Cause::Replaced,
                });
                events.push(Event::Birth { tick, who: Who { species, id }, at, parents });
            }
            let pose = Pose::new(at, Heading::new(scale(rng.next_u32(), 6) as usize));
            columns.bodies[slot] = Body { pose, strength: rules.values.strength, mated: tick };
            columns.pedigrees[slot] = Pedigree { id, born: tick, parents };
            columns.set_genome(slot, &offspring.genome);
            self.grid.set(at, Kind::critter(species, false));
        }
        self.next_id += count as u64;
        self.census.species[species].births += count as u64;
        self.census.species[species].deaths += count as u64;
    }
}
