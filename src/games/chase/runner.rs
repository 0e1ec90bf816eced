//! Runners keep away from the ghosts. Each has its own way to choose among the moves that are safe.

use rand::{Rng, RngExt};

use super::maze::{CellIndex, Exit, Maze};

/// A cell is safe when no ghost can reach it in its next move.
const SAFE_DISTANCE: u16 = 2;

/// How a runner chooses among safe moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Personality {
    /// Goes where the nearest ghost is farthest.
    Coward,
    /// Takes any.
    Drifter,
    /// Turns as little as it can.
    Sprinter,
    /// Goes where there are most ways out.
    Planner,
    /// Goes where the nearest other runner is farthest.
    Loner,
}

impl Personality {
    pub fn random(rng: &mut impl Rng) -> Self {
        const ALL: [Personality; 5] = [
            Personality::Coward,
            Personality::Drifter,
            Personality::Sprinter,
            Personality::Planner,
            Personality::Loner,
        ];
        ALL[rng.random_range(0..ALL.len() as u32) as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MazeRunner {
    pub at: CellIndex,
    pub heading: u8,
    pub personality: Personality,
}

impl MazeRunner {
    /// A runner on a random cell that is safe, if a few tries find one.
    pub(super) fn spawn(personality: Personality, maze: &Maze, ghosts: &[CellIndex], rng: &mut impl Rng) -> Self {
        let mut at = 0;
        for _ in 0..100 {
            at = rng.random_range(0..maze.cells.len() as CellIndex);
            if maze.distance(at, ghosts.iter().copied()) > Some(SAFE_DISTANCE) {
                break;
            }
        }
        Self { at, heading: rng.random_range(0..6), personality }
    }

    /// The safe move that it likes best; without one, the move that keeps it farthest from the ghosts.
    pub(super) fn choose(
        &self,
        maze: &Maze,
        ghosts: &[CellIndex],
        others: impl Iterator<Item = CellIndex> + Clone,
        rng: &mut impl Rng,
    ) -> Exit {
        let exits = maze.exits(self.at);
        let mut dislikes = [0.0; 6];
        for (dislike, exit) in dislikes.iter_mut().zip(exits) {
            let room = maze.distance(exit.to, ghosts.iter().copied()).unwrap_or(SAFE_DISTANCE);
            let turn = self.heading.abs_diff(exit.heading);
            *dislike = match self.personality {
                _ if room < SAFE_DISTANCE => 10.0 - f32::from(room),
                Personality::Coward => -f32::from(room),
                Personality::Drifter => 0.0,
                Personality::Sprinter => f32::from(turn.min(6 - turn)),
                Personality::Planner => -(maze.exits(exit.to).len() as f32),
                Personality::Loner => -f32::from(maze.distance(exit.to, others.clone()).unwrap_or(0)),
            };
        }
        exits[lowest(&dislikes[..exits.len()], rng)]
    }
}

/// The place of the lowest of up to eight scores. Ties fall at random.
pub(super) fn lowest(scores: &[f32], rng: &mut impl Rng) -> usize {
    let least = scores.iter().fold(f32::INFINITY, |least, &score| if score < least { score } else { least });
    let (mut tied, mut count) = ([0; 8], 0);
    for (place, &score) in scores.iter().enumerate() {
        tied[count] = place;
        count += usize::from(score == least);
    }
    tied[rng.random_range(0..count as u32) as usize]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// The headings that a runner facing east ever takes in an open 7 x 7 maze, with another runner on cell 0.
    fn headings(personality: Personality, at: CellIndex, ghosts: &[CellIndex]) -> Vec<u8> {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let maze = Maze::random([7, 7], 1.0, &mut rng);
        let runner = MazeRunner { at, heading: 0, personality };
        let taken: Vec<_> = (0..99).map(|_| runner.choose(&maze, ghosts, [0].into_iter(), &mut rng).heading).collect();
        (0..6).filter(|heading| taken.contains(heading)).collect()
    }

    #[test]
    fn each_personality_chooses_in_its_own_way_among_safe_moves() {
        // Cell 24 is the centre, and a ghost on 26 guards the cell east of it.
        assert_eq!(headings(Personality::Drifter, 24, &[26]), [1, 2, 3, 4, 5]);
        assert_eq!(headings(Personality::Coward, 24, &[26]), [2, 3, 4]);
        assert_eq!(headings(Personality::Sprinter, 24, &[26]), [1, 5]);
        assert_eq!(headings(Personality::Loner, 24, &[26]), [1]);
        assert_eq!(headings(Personality::Planner, 3, &[48]), [1, 2]);
    }
}
