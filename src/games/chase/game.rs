//! The rules of one game. In a step every runner moves, then every ghost; nobody stands still.

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wide::f32x8;

use super::maze::{CellIndex, Maze};
use super::program::{Program, Readings, Sensor};
use super::runner::{MazeRunner, Personality, lowest};
use crate::config::Breed;

/// The pheromone on a cell that a ghost has just left. It fades by one a step.
pub(crate) const FRESH_TRAIL: u32 = 10;

/// What all the teams of an island face in one generation.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub maze: Maze,
    personalities: Vec<Personality>,
    pub steps: u32,
    pheromone: bool,
    seed: u64,
}

impl Round {
    pub fn random(breed: &Breed, rng: &mut impl Rng) -> Self {
        Self {
            maze: Maze::random([breed.maze_width, breed.maze_height], breed.open_share, rng),
            personalities: (0..breed.runners).map(|_| Personality::random(rng)).collect(),
            steps: breed.steps,
            pheromone: breed.pheromone,
            seed: rng.random(),
        }
    }

    /// The catches of `team` in a game, as the mean of the round's first `games`.
    pub fn mean_catches(&self, team: &[Program], games: u32) -> f64 {
        let catches = (0..games).map(|number| {
            let mut game = Game::new(self, team.len(), number);
            while game.steps < self.steps {
                game.step(self, team);
            }
            f64::from(game.catches)
        });
        catches.sum::<f64>() / f64::from(games)
    }
}

/// A game under way.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub ghosts: Vec<CellIndex>,
    /// Where each ghost was a step ago.
    pub came_from: Vec<CellIndex>,
    pub runners: Vec<MazeRunner>,
    pub steps: u32,
    pub catches: u32,
    /// Where runners were caught in the last step.
    pub caught_at: Vec<CellIndex>,
    /// For each cell, the step at which its pheromone will be gone.
    trail_ends: Vec<u32>,
    rng: Pcg64Mcg,
    stack: Vec<f32x8>,
}

impl Game {
    /// The start of a round's game with that `number`. It is the same for every team.
    pub fn new(round: &Round, ghosts: usize, number: u32) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(round.seed ^ u64::from(number));
        let cells = round.maze.cells.len();
        let ghosts: Vec<_> = (0..ghosts).map(|_| rng.random_range(0..cells as CellIndex)).collect();
        let runners =
            round.personalities.iter().map(|&kind| MazeRunner::spawn(kind, &round.maze, &ghosts, &mut rng)).collect();
        Self {
            came_from: ghosts.clone(),
            ghosts,
            runners,
            steps: 0,
            catches: 0,
            caught_at: Vec::new(),
            trail_ends: vec![0; cells],
            rng,
            stack: Vec::new(),
        }
    }

    /// `team` has a program for each ghost.
    pub fn step(&mut self, round: &Round, team: &[Program]) {
        self.caught_at.clear();
        self.move_runners(&round.maze);
        self.catch(&round.maze);
        for (ghost, program) in team.iter().enumerate() {
            self.move_ghost(ghost, program, round);
        }
        self.catch(&round.maze);
        self.steps += 1;
    }

    /// The pheromone on a cell: 10 when fresh, 0 when gone.
    pub fn pheromone(&self, place: CellIndex) -> f32 {
        self.trail_ends[usize::from(place)].saturating_sub(self.steps) as f32
    }

    fn move_runners(&mut self, maze: &Maze) {
        for index in 0..self.runners.len() {
            let others = all_but(&self.runners, index).map(|other| other.at);
            let exit = self.runners[index].choose(maze, &self.ghosts, others, &mut self.rng);
            (self.runners[index].at, self.runners[index].heading) = (exit.to, exit.heading);
        }
    }

    fn move_ghost(&mut self, ghost: usize, program: &Program, round: &Round) {
        let (maze, here) = (&round.maze, self.ghosts[ghost]);
        let exits = maze.exits(here);
        let mut readings = Readings::default();
        for (way, there) in exits.iter().map(|exit| exit.to).enumerate() {
            for sensor in Sensor::ALL {
                readings[sensor as usize][way] = match sensor {
                    Sensor::Runner => {
                        maze.distance(there, self.runners.iter().map(|runner| runner.at)).unwrap_or(0).into()
                    }
                    Sensor::Ghost => maze.distance(there, all_but(&self.ghosts, ghost).copied()).unwrap_or(0).into(),
                    Sensor::Back => (there == self.came_from[ghost]).into(),
                    Sensor::Exits => maze.exits(there).len() as f32,
                    Sensor::Index => ghost as f32,
                    Sensor::Pheromone => self.pheromone(there),
                };
            }
        }
        let scores = program.scores(&readings, &mut self.stack);
        self.ghosts[ghost] = exits[lowest(&scores[..exits.len()], &mut self.rng)].to;
        self.came_from[ghost] = here;
        if round.pheromone {
            self.trail_ends[usize::from(here)] = self.steps + FRESH_TRAIL;
        }
    }

    /// A runner that shares a cell with a ghost is caught, and starts again elsewhere.
    fn catch(&mut self, maze: &Maze) {
        for runner in self.runners.iter_mut().filter(|runner| self.ghosts.contains(&runner.at)) {
            self.catches += 1;
            self.caught_at.push(runner.at);
            *runner = MazeRunner::spawn(runner.personality, maze, &self.ghosts, &mut self.rng);
        }
    }
}

fn all_but<T>(items: &[T], index: usize) -> impl Iterator<Item = &T> + Clone {
    items[..index].iter().chain(&items[index + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round(pheromone: bool) -> Round {
        Round::random(&Breed { pheromone, ..Breed::default() }, &mut Pcg64Mcg::seed_from_u64(1))
    }

    #[test]
    fn everybody_moves_one_cell_a_step_and_a_caught_runner_starts_again_far_away() {
        let (round, team) = (round(true), vec![Program::greedy(); 4]);
        let mut game = Game::new(&round, 4, 0);
        let apart = |a, b| round.maze.distance(a, [b].into_iter());
        for _ in 0..300 {
            let before = game.clone();
            game.step(&round, &team);
            assert!(before.ghosts.iter().zip(&game.ghosts).all(|(&a, &b)| apart(a, b) == Some(1)));
            let leaps = before.runners.iter().zip(&game.runners).filter(|(a, b)| apart(a.at, b.at) != Some(1));
            assert!(leaps.count() <= game.caught_at.len());
            assert!(game.runners.iter().all(|runner| !game.ghosts.contains(&runner.at)));
            assert_eq!(game.catches - before.catches, game.caught_at.len() as u32);
        }
        assert!(game.catches > 5);
    }

    #[test]
    fn a_trail_fades_by_one_a_step_and_can_be_switched_off() {
        for (pheromone, expected) in [(true, [9.0, 8.0, 7.0]), (false, [0.0; 3])] {
            let (round, team) = (round(pheromone), ["(+ back pheromone)".parse().unwrap()]);
            let mut game = Game::new(&round, 1, 0);
            let start = game.ghosts[0];
            let trail = [(); 3].map(|()| {
                game.step(&round, &team);
                game.pheromone(start)
            });
            assert_eq!(trail, expected);
        }
    }
}
