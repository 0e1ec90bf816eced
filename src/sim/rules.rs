//! A species' values, turned into the tables that its turns look things up in.

use std::sync::Arc;

use rand_pcg::Pcg64Mcg;

use super::Kind;
use super::herd::{Body, GONE, Mind, Wits};
use crate::brain::{Action, Brain, BrainKind, Genome, Learner, Lever, Luck, Mutation, Piler, Texture};
use crate::config::{Population, Species, Thing, World};

/// What the thing ahead is to a critter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meeting {
    Nothing,
    Plant,
    Obstacle,
    Block,
    Mate,
    Prey,
}

/// The number of an attempt to take while laden, or to drop nothing.
pub(super) const FUMBLE: usize = 9;

/// What an action does, given what is ahead.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Effect {
    pub reinforcement: i32,
    /// The reinforcement; if another critter or a block is involved, one that nobody can pay.
    pub routine: i32,
    /// Which of its ring's steps the pose takes.
    pub step: u8,
    pub moves: bool,
    /// All ones for eating a plant, and otherwise 0.
    pub grazes: u32,
}

impl Effect {
    pub fn is_eventful(self) -> bool {
        self.routine != self.reinforcement
    }
}

#[derive(Clone)]
pub(super) struct Rules {
    pub values: Species,
    pub number: usize,
    /// By kind.
    textures: [Texture; 256],
    levers: [Lever; 256],
    /// By the kind ahead, and the critter's own matability.
    pub meetings: [[Meeting; 2]; 256],
    /// By meeting and action.
    pub effects: [[Effect; 16]; 6],
    pub cap: i32,
    /// The strengths, before the cap, at which a critter has paid, and neither dies nor splits.
    pub calm: std::ops::Range<i32>,
    /// A critter is matable only above this strength.
    pub mating_floor: i32,
    pub mutation: Mutation,
    pub brain: Option<Arc<dyn Brain>>,
}

impl Rules {
    pub fn new(world: &World, number: usize) -> Self {
        let species = &world.species()[number];
        let meeting = |byte: usize| match Kind(byte as u8).thing() {
            Thing::Empty => Meeting::Nothing,
            Thing::Plant if species.eats("plant") => Meeting::Plant,
            Thing::Block(_) => Meeting::Block,
            _ if Kind(byte as u8) == Kind::critter(number, true) => Meeting::Mate,
            Thing::Critter(other)
                if world.species().get(usize::from(other)).is_some_and(|other| species.eats(&other.name)) =>
            {
                Meeting::Prey
            }
            _ => Meeting::Obstacle,
        };
        let when_matable: [Meeting; 256] = std::array::from_fn(meeting);
        let texture = |byte: usize| match when_matable[byte] {
            Meeting::Nothing => Texture::Empty,
            Meeting::Plant | Meeting::Prey => Texture::Soft,
            Meeting::Mate => Texture::Hard,
            _ if matches!(Kind(byte as u8).thing(), Thing::Block(_) | Thing::Wall) => world.blocks.texture,
            _ => Texture::Fuzzy,
        };
        let meetings =
            [Meeting::Nothing, Meeting::Plant, Meeting::Obstacle, Meeting::Block, Meeting::Mate, Meeting::Prey];
        let least = i32::from(species.population == Population::Open);
        Self {
            number,
            textures: std::array::from_fn(texture),
            levers: std::array::from_fn(|byte| texture(byte).into()),
            meetings: when_matable
                .map(|meeting| [if meeting == Meeting::Mate { Meeting::Obstacle } else { meeting }, meeting]),
            effects: meetings.map(|meeting| std::array::from_fn(|action| effect(species, meeting, action))),
            cap: species.cap(),
            calm: least..if species.split_at > 0 { species.split_at } else { -GONE },
            mating_floor: if species.evolve { -species.mate_cost } else { i32::MAX },
            mutation: Mutation::new(if species.evolve { species.mutation_rate } else { 0.0 }),
            brain: brain(species, world),
            values: species.clone(),
        }
    }

    #[inline(always)]
    pub fn lever(&self, kind: Kind) -> Lever {
        self.levers[usize::from(kind.0)]
    }

    pub fn texture(&self, kind: Kind) -> Texture {
        self.textures[usize::from(kind.0)]
    }

    /// The byte for a critter's cell in a tick.
    #[inline(always)]
    pub fn kind(&self, body: &Body, tick: u64) -> Kind {
        Kind::critter(
            self.number,
            (body.strength > self.mating_floor) & (body.mated + self.values.mating_refractory <= tick),
        )
    }

    /// What the `nth` founder decides with.
    pub fn founder(&self, nth: usize, rng: &mut Pcg64Mcg) -> Wits {
        let Species { bits_per_trait, genomes, .. } = &self.values;
        match &self.brain {
            Some(brain) => {
                let (mut memory, mut luck) = (vec![0.0; brain.memory()], Luck(rng.clone()));
                brain.wake(&mut memory, &mut luck);
                *rng = luck.0;
                Wits::Mind(Mind::new(memory.into(), None))
            }
            None if !self.values.has_genome() => Wits::None,
            None if self.values.perfect_genomes => Wits::Genome(Genome::perfect(*bits_per_trait)),
            None if genomes.is_empty() => Wits::Genome(Genome::random(*bits_per_trait, rng)),
            None => Wits::Genome(genomes[nth % genomes.len()]),
        }
    }

    /// What the child of one parent decides with. Nothing learned is inherited.
    pub fn heir(&self, parent: Option<Genome>, rng: &mut Pcg64Mcg) -> Wits {
        let Some(mut genome) = parent else { return self.founder(0, rng) };
        self.mutation.apply(&mut genome, rng);
        Wits::Genome(genome)
    }
}

fn effect(species: &Species, meeting: Meeting, action: usize) -> Effect {
    let plain = |reinforcement| Effect { reinforcement, routine: reinforcement, step: 7, moves: false, grazes: 0 };
    let eventful = |effect| Effect { routine: GONE, ..effect };
    let moving = |reinforcement| Effect { step: 0, moves: true, ..plain(reinforcement) };
    match (Action::numbered(action), meeting) {
        _ if action >= FUMBLE => plain(species.bump_cost),
        (Action::Move, Meeting::Nothing) => moving(species.move_cost),
        (Action::Move, Meeting::Plant) => Effect { grazes: u32::MAX, ..moving(species.eat_reward) },
        (Action::Move, Meeting::Prey) => eventful(moving(species.eat_reward)),
        (Action::Move, Meeting::Mate) => eventful(plain(species.mate_cost)),
        (Action::Take, Meeting::Block) | (Action::Drop, Meeting::Nothing) => eventful(plain(species.move_cost)),
        (Action::Turn(step), _) => Effect { step, ..plain(species.turn_cost) },
        (Action::Rest, _) => plain(species.rest_cost),
        _ => plain(species.bump_cost),
    }
}

pub(super) fn learner(species: &Species) -> Learner {
    let reinforcements =
        [species.eat_reward, species.move_cost, species.turn_cost, species.rest_cost, species.bump_cost];
    Learner {
        rate: species.learning_rate as f32,
        discount: species.discount as f32,
        exploration: species.exploration,
        hidden_units: species.hidden_units.into(),
        unit: reinforcements.iter().fold(1, |largest, reinforcement| reinforcement.abs().max(largest)) as f32,
    }
}

/// Genomes and random deciders need none: their turns are compiled apart.
fn brain(species: &Species, world: &World) -> Option<Arc<dyn Brain>> {
    let Species { tired_ticks, wander_rate, hungry_below, .. } = *species;
    match &species.brain {
        BrainKind::Genome | BrainKind::Random => None,
        BrainKind::Learner => Some(Arc::new(learner(species))),
        BrainKind::Piler => {
            Some(Arc::new(Piler { tired_ticks, wander_rate, hungry_below, sorts: world.blocks.colours > 1 }))
        }
        BrainKind::Registered(_, brain) => Some(brain.clone()),
    }
}
