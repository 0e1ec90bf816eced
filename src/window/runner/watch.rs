//! Keeps an eye on one critter, tick by tick, and remembers it when it is gone.

use crate::brain::{Action, Senses, TraitTable, Weights};
use crate::hex::{Cell, Heading};
use crate::picture::map::appearance::Appearance;
use crate::sim::{Critter, Event, Heritage, Intention, Run};
use std::collections::VecDeque;

const TRAIL_CELLS: usize = 200;
const STRENGTH_TICKS: usize = 1000;

/// What a critter felt when its turn came, and what it chose.
#[derive(Clone, Copy)]
pub struct WatchedTurn {
    pub senses: Senses,
    pub action: Action,
    pub succeeded: bool,
}

#[derive(Clone)]
pub struct Watch {
    /// As it was last seen.
    pub critter: Critter,
    pub genome: Option<TraitTable>,
    /// The name of each value that evolves, and its own.
    pub own_values: Vec<(&'static str, f64)>,
    pub appearance: Appearance,
    pub heritage: Option<Heritage>,
    /// The region that it is in.
    pub region: Option<usize>,
    /// The most strength that it can have.
    pub cap: i32,
    /// What it would do now, while it lives.
    pub intention: Option<Intention>,
    /// Its turn in the tick that has just run, or its last of all.
    pub last_turn: Option<WatchedTurn>,
    /// A learner's, and its value of each action.
    pub weights: Option<(Weights, [f32; 7])>,
    /// The tick at which it was first missed.
    pub missed: Option<u64>,
    /// The cells it has entered, with their ticks.
    pub trail: VecDeque<(u64, Cell)>,
    pub strengths: VecDeque<(u64, u32)>,
}

impl Watch {
    pub fn new(run: &Run, critter: Critter) -> Self {
        let (genome, own_values, trail, strengths) = Default::default();
        let mut watch = Self {
            critter: critter.clone(),
            genome,
            own_values,
            appearance: Appearance::of(run, &critter),
            heritage: None,
            region: None,
            cap: 0,
            intention: None,
            last_turn: None,
            weights: None,
            missed: None,
            trail,
            strengths,
        };
        watch.note(run, Some(critter));
        watch
    }

    /// After a tick, it is on its cell or the next, unless a replayed hand has moved it.
    pub fn after_tick(&mut self, run: &Run, events: &[Event]) {
        if self.missed.is_some() && run.tick() > self.critter.born + 1 {
            return;
        }
        let (&Critter { id, at, .. }, lattice) = (&self.critter, run.world().lattice());
        let turn = events.iter().find_map(|event| match *event {
            Event::Turn { who, senses, action, succeeded, .. } if who.id == id => {
                Some(WatchedTurn { senses, action, succeeded })
            }
            _ => None,
        });
        self.last_turn = turn.or(self.last_turn);
        let around = Heading::ALL.into_iter().filter_map(|heading| lattice.neighbour(at, heading));
        let mut near = std::iter::once(at).chain(around).filter_map(|cell| run.critter_at(cell));
        let near = near.find(|critter| critter.id == id);
        self.note(run, near.or_else(|| self.search(run)));
    }

    /// After a rewind or a change by hand, it could be anywhere.
    pub fn after_jump(&mut self, run: &Run) {
        self.last_turn.take_if(|_| self.strengths.back().is_some_and(|&(tick, _)| tick != run.tick()));
        self.trail.retain(|&(tick, _)| tick <= run.tick());
        self.strengths.retain(|&(tick, _)| tick < run.tick());
        self.note(run, self.search(run));
    }

    /// In another future, its id may go to another critter.
    fn search(&self, run: &Run) -> Option<Critter> {
        let Critter { id, born, parents, species, .. } = self.critter;
        run.critter(id).filter(|found| (found.born, found.parents, found.species) == (born, parents, species))
    }

    fn note(&mut self, run: &Run, found: Option<Critter>) {
        let Some(critter) = found else {
            let known = self.missed.filter(|&tick| self.critter.born < tick && tick < run.tick());
            (self.missed, self.intention) = (known.or(Some(run.tick())), None);
            return;
        };
        (self.critter, self.missed) = (critter.clone(), None);
        (self.genome, self.own_values) = (run.genome_at(critter.at), run.own_values_at(critter.at));
        (self.appearance, self.heritage) = (Appearance::of(run, &critter), run.heritage_at(critter.at).copied());
        (self.region, self.cap) = (run.region_at(critter.at), run.values_at(critter.at).map_or(0, |own| own.cap()));
        (self.intention, self.weights) = (run.intention(critter.at), run.weights(critter.at));
        if self.trail.back().is_none_or(|&(_, cell)| cell != critter.at) {
            push(&mut self.trail, (run.tick(), critter.at), TRAIL_CELLS);
        }
        push(&mut self.strengths, (run.tick(), critter.strength), STRENGTH_TICKS);
    }
}

fn push<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}

/// The critter nearest to `cell` that `is_wanted`, within `reach` columns and rows.
pub fn nearest(run: &Run, cell: Cell, reach: u16, is_wanted: impl Fn(&Critter) -> bool) -> Option<Critter> {
    let lattice = run.world().lattice();
    let span = |at: u16, size: u16| at.saturating_sub(reach)..at.saturating_add(reach + 1).min(size);
    let apart = |critter: &Critter| {
        u32::from(critter.at.x.abs_diff(cell.x)).pow(2) + u32::from(critter.at.y.abs_diff(cell.y)).pow(2)
    };
    run.critters_in(span(cell.x, lattice.width), span(cell.y, lattice.height)).filter(is_wanted).min_by_key(apart)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replaced_critter_is_missed_and_not_mistaken_for_its_successor() {
        let mut run = Run::new(crate::config::World::built_in("nursery").unwrap()).unwrap();
        let first = run.critters().next().unwrap();
        let mut watch = Watch::new(&run, first.clone());
        while run.critter(first.id).is_some() {
            assert_eq!((watch.missed, Some(watch.critter.clone())), (None, run.critter(first.id)));
            run.step();
            watch.after_tick(&run, &[]);
        }
        let replaced_at = run.tick();
        run.step();
        watch.after_tick(&run, &[]);
        assert_eq!((watch.missed, watch.critter.id, watch.critter.genome), (Some(replaced_at), first.id, first.genome));
        assert_eq!(watch.strengths.len() as u64, replaced_at);
    }
}
