//! The rarer outcomes of a turn: mating, eating prey, handling a block, dying, being ready to split.

use std::sync::atomic::Ordering::Relaxed;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::acting::{Arena, Troop};
use super::compass::Pose;
use super::herd::{Body, GONE, genome_in};
use super::rules::{Effect, Meeting};
use super::{Cause, Event, Kind, Who};
use crate::brain::Genome;
use crate::config::{Population, Thing};
use crate::hex::Cell;

#[derive(Clone)]
pub(super) struct Offspring {
    pub genome: Genome,
    pub parents: [u64; 2],
}

/// What one species' turns in one band leave for the end of the tick.
#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub meals: u64,
    pub offspring: Vec<Offspring>,
    /// The slots of those that died, eaten ones included.
    pub dead: Vec<u32>,
    /// Where critters are strong enough to split.
    pub ripe: Vec<Cell>,
}

/// What came of one band's turns.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Deeds {
    pub band: usize,
    /// The band's stretch of the grid.
    pub spots: std::ops::Range<u32>,
    /// By species.
    pub outcomes: Vec<Outcome>,
    pub plants_eaten: u32,
    /// The change in the number of plants and blocks: in this band, the next, and the one before.
    pub things: [i32; 3],
    pub events: Vec<Event>,
}

impl Deeds {
    pub fn begin(&mut self, band: usize, species: usize) {
        (self.band, self.plants_eaten, self.things) = (band, 0, [0; 3]);
        self.outcomes.resize_with(species, Outcome::default);
        for outcome in &mut self.outcomes {
            outcome.meals = 0;
            outcome.offspring.clear();
            outcome.dead.clear();
            outcome.ripe.clear();
        }
    }

    pub fn count_grazing(&mut self, species: usize, meals: u32, whereabouts: usize) {
        self.outcomes[species].meals += u64::from(meals);
        self.plants_eaten += meals;
        self.things[whereabouts] -= meals as i32;
    }
}

impl Troop<'_> {
    fn body(&self, slot: usize) -> Body {
        let body = &self.bodies[slot];
        Body {
            pose: Pose(body.pose.load(Relaxed)),
            strength: body.strength.load(Relaxed),
            mated: body.mated.load(Relaxed),
        }
    }

    fn who(&self, slot: usize) -> Who {
        Who { species: self.rules.number, id: self.pedigrees[slot].id }
    }
}

impl Arena<'_> {
    /// Carries out any action, with all that can come of it.
    #[inline(never)]
    pub(super) fn encounter(&self, troop: &Troop, slot: usize, effect: &Effect, deeds: &mut Deeds, rng: &mut Pcg64Mcg) {
        let (rules, mut body) = (troop.rules, troop.body(slot));
        let ring = self.compass.ring(self.compass.ring_number(body.pose));
        let mortal = rules.values.population == Population::Open;
        if body.strength == GONE {
            return;
        } else if body.strength + effect.reinforcement < 0 {
            return if mortal {
                self.die(troop, slot, body.pose, Cause::Starved, deeds)
            };
        }
        let (from, ahead) = (body.pose, Pose(body.pose.0.wrapping_add(ring.steps[0])));
        let met = self.kind(ahead);
        body.strength = rules.cap.min(body.strength + effect.reinforcement);
        body.pose = Pose(from.0.wrapping_add(ring.steps[usize::from(effect.step)]));
        self.put(from, Kind::EMPTY);
        match rules.meetings[usize::from(met.0)][1] {
            _ if !effect.is_eventful() => {}
            Meeting::Mate => {
                body.mated = self.tick;
                self.mate(troop, slot, self.occupant(ahead), deeds, rng);
            }
            Meeting::Prey => self.devour(troop, slot, from, ahead, deeds),
            _ => self.handle_block(troop, slot, ahead, deeds),
        }
        self.settle(troop, slot, body);
        if effect.grazes != 0 {
            self.note_grazing(troop, slot, deeds);
        }
        if mortal && body.strength == 0 {
            self.die(troop, slot, body.pose, Cause::Starved, deeds);
        } else if body.strength >= rules.calm.end {
            deeds.outcomes[rules.number].ripe.push(body.pose.cell());
        }
    }

    fn kind(&self, at: Pose) -> Kind {
        Kind(self.cells[self.compass.spot(at)].load(Relaxed))
    }

    fn put(&self, at: Pose, kind: Kind) {
        self.cells[self.compass.spot(at)].store(kind.0, Relaxed);
    }

    fn occupant(&self, at: Pose) -> usize {
        self.occupants[self.compass.spot(at)].load(Relaxed) as usize
    }

    fn settle(&self, troop: &Troop, slot: usize, body: Body) {
        let shared = &troop.bodies[slot];
        shared.pose.store(body.pose.0, Relaxed);
        shared.strength.store(body.strength, Relaxed);
        shared.mated.store(body.mated, Relaxed);
        self.put(body.pose, troop.rules.kind(&body, self.tick));
        self.occupants[self.compass.spot(body.pose)].store(slot as u32, Relaxed);
    }

    fn mate(&self, troop: &Troop, slot: usize, partner: usize, deeds: &mut Deeds, rng: &mut Pcg64Mcg) {
        let (rules, values) = (troop.rules, &troop.rules.values);
        let body = troop.body(partner);
        self.settle(troop, partner, Body { strength: body.strength + values.mate_cost, mated: self.tick, ..body });
        let parents = [slot, partner].map(|parent| troop.pedigrees[parent].id);
        let [Some(ours), Some(theirs)] =
            [slot, partner].map(|parent| genome_in(troop.low, troop.high, parent, values.bits_per_trait))
        else {
            return;
        };
        let crossed = rng.random::<f64>() < values.crossover_rate;
        for mut genome in if crossed { ours.cross(theirs, values.crossover, rng) } else { [ours, theirs] } {
            rules.mutation.apply(&mut genome, rng);
            deeds.outcomes[rules.number].offspring.push(Offspring { genome, parents });
        }
    }

    fn devour(&self, troop: &Troop, slot: usize, from: Pose, ahead: Pose, deeds: &mut Deeds) {
        let Thing::Critter(species) = self.kind(ahead).thing() else { return };
        let (prey, victim) = (&self.troops[usize::from(species)], self.occupant(ahead));
        deeds.outcomes[troop.rules.number].meals += 1;
        if self.recording {
            deeds.events.push(Event::Meal {
                tick: self.tick,
                who: troop.who(slot),
                at: ahead.cell(),
                prey: Some(prey.who(victim)),
            });
        }
        self.die(prey, victim, from, Cause::Eaten, deeds);
    }

    /// `vacated` is the cell that this death leaves free, where a carried block falls: the critter's
    /// own, or the one its eater came from. So no block is lost, however crowded it is.
    fn die(&self, troop: &Troop, slot: usize, vacated: Pose, cause: Cause, deeds: &mut Deeds) {
        troop.bodies[slot].strength.store(GONE, Relaxed);
        let load = troop.minds.get(slot).and_then(|mind| mind.load());
        self.put(vacated, load.map_or(Thing::Empty, Thing::Block).into());
        deeds.things[self.whereabouts(vacated, deeds)] += i32::from(load.is_some());
        deeds.outcomes[troop.rules.number].dead.push(slot as u32);
        if self.recording {
            deeds.events.push(Event::Death {
                tick: self.tick,
                who: troop.who(slot),
                at: troop.body(slot).pose.cell(),
                cause,
            });
        }
    }

    /// Takes or drops: the load and the cell ahead swap what they hold.
    fn handle_block(&self, troop: &Troop, slot: usize, ahead: Pose, deeds: &mut Deeds) {
        let (mind, found) = (&troop.minds[slot], self.kind(ahead).colour());
        self.put(ahead, mind.load().map_or(Thing::Empty, Thing::Block).into());
        mind.carry(found);
        deeds.things[self.whereabouts(ahead, deeds)] += if found.is_some() { -1 } else { 1 };
    }

    /// Which of [`Deeds::things`] counts a cell.
    fn whereabouts(&self, at: Pose, deeds: &Deeds) -> usize {
        let band = self.bands.of_row(at.cell().y);
        let next = (band == deeds.band + 1) | (band + self.bands.count() == deeds.band + 1);
        usize::from(band != deeds.band) * (2 - usize::from(next))
    }

    /// Books the meal of a critter that now stands where a plant was.
    #[inline(never)]
    pub(super) fn note_grazing(&self, troop: &Troop, slot: usize, deeds: &mut Deeds) {
        let pose = Pose(troop.bodies[slot].pose.load(Relaxed));
        deeds.count_grazing(troop.rules.number, 1, self.whereabouts(pose, deeds));
        if self.recording {
            deeds.events.push(Event::Meal { tick: self.tick, who: troop.who(slot), at: pose.cell(), prey: None });
        }
    }
}
