//! The rules once more, as plainly as they can be written, to hold the fast tick against.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::*;
use crate::config::Species;
use crate::hex::Heading;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    Plant,
    Critter(usize),
}

struct PlainCritter {
    at: Cell,
    heading: Heading,
    strength: i32,
    mated: u64,
    genome: Vec<bool>,
}

struct Plain {
    world: World,
    values: Species,
    rng: Pcg64Mcg,
    cells: Vec<Content>,
    critters: Vec<PlainCritter>,
    offspring: Vec<Vec<bool>>,
    tick: u64,
    births: u64,
    meals: u64,
}

impl Plain {
    fn new(world: &World) -> Self {
        let mut plain = Self {
            world: world.clone(),
            values: world.species()[0].clone(),
            rng: Pcg64Mcg::seed_from_u64(world.seed()),
            cells: vec![Content::Nothing; world.lattice().area()],
            critters: Vec::new(),
            offspring: Vec::new(),
            tick: 0,
            births: 0,
            meals: 0,
        };
        for number in 0..plain.values.count as usize {
            let at = plain.scatter(Content::Critter(number));
            let founder = plain.newborn(at, Genome::perfect(2).to_string().chars().map(|bit| bit == '1').collect());
            plain.critters.push(founder);
        }
        for _ in 0..world.plants.count {
            plain.scatter(Content::Plant);
        }
        plain
    }

    fn cell(&mut self, at: Cell) -> &mut Content {
        &mut self.cells[self.world.lattice().index(at)]
    }

    fn scatter(&mut self, content: Content) -> Cell {
        let lattice = self.world.lattice();
        loop {
            let at = Cell::new(self.rng.random_range(0..lattice.width), self.rng.random_range(0..lattice.height));
            if *self.cell(at) == Content::Nothing {
                *self.cell(at) = content;
                return at;
            }
        }
    }

    fn newborn(&mut self, at: Cell, genome: Vec<bool>) -> PlainCritter {
        let heading = Heading::ALL[self.rng.random_range(0..6)];
        PlainCritter { at, heading, strength: self.values.strength, mated: self.tick, genome }
    }

    fn is_matable(&self, number: usize) -> bool {
        let critter = &self.critters[number];
        critter.strength > -self.values.mate_cost && self.tick - critter.mated >= self.values.mating_refractory
    }

    fn neighbour(&self, number: usize, position: usize) -> Cell {
        let critter = &self.critters[number];
        self.world.lattice().neighbour(critter.at, critter.heading.turned(position)).unwrap()
    }

    fn decide(&mut self, number: usize) -> usize {
        let mut sums = [0; 7];
        for position in (0..6).filter(|_| !self.values.decide_randomly) {
            let texture = match self.cells[self.world.lattice().index(self.neighbour(number, position))] {
                Content::Nothing => 0,
                Content::Plant => 1,
                Content::Critter(other) => 2 + usize::from(self.is_matable(other)),
            };
            for (action, sum) in sums.iter_mut().enumerate() {
                let bits = &self.critters[number].genome[((position * 4 + texture) * 7 + action) * 2..];
                *sum += 2 * u8::from(bits[0]) + u8::from(bits[1]);
            }
        }
        let best: Vec<usize> = (0..7).filter(|&action| sums.iter().all(|&sum| sum <= sums[action])).collect();
        best[self.rng.random_range(0..best.len())]
    }

    fn pay(&mut self, number: usize, reinforcement: i32) -> bool {
        let sum = self.critters[number].strength + reinforcement;
        if sum >= 0 {
            self.critters[number].strength = sum.min(self.values.strength);
        }
        sum >= 0
    }

    fn act(&mut self, number: usize) {
        let (action, ahead) = (self.decide(number), self.neighbour(number, 0));
        match (action, *self.cell(ahead)) {
            (0, Content::Critter(other)) if self.is_matable(number) && self.is_matable(other) => {
                self.mate([number, other])
            }
            (0, Content::Critter(_)) => _ = self.pay(number, self.values.bump_cost),
            (0, content) => {
                let eats = content == Content::Plant;
                if self.pay(number, if eats { self.values.eat_reward } else { self.values.move_cost }) {
                    self.meals += u64::from(eats);
                    let from = std::mem::replace(&mut self.critters[number].at, ahead);
                    *self.cell(from) = Content::Nothing;
                    *self.cell(ahead) = Content::Critter(number);
                }
            }
            (6, _) => _ = self.pay(number, self.values.rest_cost),
            _ if self.pay(number, self.values.turn_cost) => {
                self.critters[number].heading = self.critters[number].heading.turned(action);
            }
            _ => {}
        }
    }

    fn mate(&mut self, parents: [usize; 2]) {
        let cut = self.rng.random_range(1..336);
        for (parent, other) in [(parents[0], parents[1]), (parents[1], parents[0])] {
            self.pay(parent, self.values.mate_cost);
            self.critters[parent].mated = self.tick;
            let bits = self.critters[parent].genome[..cut].iter().chain(&self.critters[other].genome[cut..]);
            self.offspring.push(bits.map(|bit| bit ^ self.rng.random_bool(self.values.mutation_rate)).collect());
        }
    }

    fn step(&mut self) {
        let mut order: Vec<usize> = (0..self.critters.len()).collect();
        order.shuffle(&mut self.rng);
        order.iter().for_each(|&number| self.act(number));
        order.shuffle(&mut self.rng);
        order.sort_by_key(|&number| self.critters[number].strength);
        for (genome, weakest) in std::mem::take(&mut self.offspring).into_iter().zip(order) {
            self.critters[weakest] = self.newborn(self.critters[weakest].at, genome);
            self.births += 1;
        }
        for _ in self.cells.iter().filter(|&&content| content == Content::Plant).count() as u32..self.world.plants.count
        {
            if self.rng.random_bool(self.world.plants.regrow) {
                self.scatter(Content::Plant);
            }
        }
        self.tick += 1;
    }
}

const TICKS: u64 = 300;
const SEEDS: u64 = 12;

/// Mean strength, births and meals, for each seed.
fn figures(world: &World, of: impl Fn(World) -> [f64; 3] + Sync) -> Vec<[f64; 3]> {
    (0..SEEDS).into_par_iter().map(|seed| of(world.with_seed(seed))).collect()
}

fn plainly(world: World) -> [f64; 3] {
    let mut plain = Plain::new(&world);
    (0..TICKS).for_each(|_| plain.step());
    let strength: i32 = plain.critters.iter().map(|critter| critter.strength).sum();
    [f64::from(strength) / plain.critters.len() as f64, plain.births as f64, plain.meals as f64]
}

fn in_bands(world: World) -> [f64; 3] {
    let mut run = Run::new(world).unwrap().in_narrow_bands();
    run.state.threaded_from = usize::MAX;
    let summary = run.advance(TICKS);
    [summary.mean_strength.unwrap(), summary.births as f64, summary.meals as f64]
}

#[test]
fn a_split_world_gives_the_figures_of_acting_one_at_a_time() {
    let world: World = "world = { width = 48, height = 49 }\nplants.count = 588\ncritters.count = 353".parse().unwrap();
    for setting in ["regrow=1", "regrow=0.05", "decide_randomly=true", "mating_refractory=3"] {
        let world = world.set(["perfect_genomes=true", setting]).unwrap();
        let samples = [figures(&world, plainly), figures(&world, in_bands)];
        for figure in 0..3 {
            let [(plain, plain_error), (fast, fast_error)] = samples.each_ref().map(|runs| {
                let mean = runs.iter().map(|run| run[figure]).sum::<f64>() / SEEDS as f64;
                (mean, runs.iter().map(|run| (run[figure] - mean).powi(2)).sum::<f64>() / (SEEDS * (SEEDS - 1)) as f64)
            });
            let allowed = 4.0 * (plain_error + fast_error).sqrt();
            println!("{setting}, figure {figure}: {plain:.1} plainly, {fast:.1} in bands, allowed {allowed:.1}");
            assert!((plain - fast).abs() < allowed && allowed < 0.08 * plain);
        }
    }
}
