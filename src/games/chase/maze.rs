//! Random mazes that are connected, have no dead ends, and have a set share of open cells.

use rand::Rng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use crate::hex::{Cell, Edges, Heading, Lattice};

/// An open cell, by its place in [`Maze::cells`].
pub(crate) type CellIndex = u16;

/// The way from one open cell to an open neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub to: CellIndex,
    pub heading: u8,
}

type Exits = SmallVec<[Exit; 6]>;

/// The open cells of a walled hex grid, and the lengths of the shortest paths between them.
#[derive(Clone, Debug)]
pub(crate) struct Maze {
    pub lattice: Lattice,
    pub cells: Vec<Cell>,
    exits: Vec<Exits>,
    distances: Vec<u16>,
}

impl Maze {
    /// A maze of at least 7 x 7 in which `open_share` of the cells, 0.4 or more, are open.
    pub fn random(size: [u16; 2], open_share: f64, rng: &mut impl Rng) -> Self {
        let lattice = Lattice::new(size[0], size[1], Edges::Walls);
        let all: Vec<_> = lattice.cells().collect();
        let grid = exits_among(&all, lattice);
        let wanted = (all.len() as f64 * open_share).round() as usize;
        let open = loop {
            if let Some(open) = MazeBuilder::new(&grid).narrowed_to(wanted, rng) {
                break open;
            }
        };
        let cells: Vec<_> = all.into_iter().zip(open).filter_map(|(cell, open)| open.then_some(cell)).collect();
        let exits = exits_among(&cells, lattice);
        let distances =
            (0..cells.len() as CellIndex).flat_map(|index| distances_from(index, &exits, |_| true)).collect();
        Self { lattice, cells, exits, distances }
    }

    /// The two to six ways out of a cell.
    pub fn exits(&self, index: CellIndex) -> &[Exit] {
        &self.exits[usize::from(index)]
    }

    /// The steps of the shortest path from `index` to the nearest of `others`, if there are any.
    pub fn distance(&self, index: CellIndex, others: impl Iterator<Item = CellIndex>) -> Option<u16> {
        others.map(|other| self.distances[usize::from(other) * self.cells.len() + usize::from(index)]).min()
    }
}

/// For each of `cells`, which are in reading order, the ways to its neighbours among them.
fn exits_among(cells: &[Cell], lattice: Lattice) -> Vec<Exits> {
    let exit = |cell, heading: Heading| {
        let Cell { x, y } = lattice.neighbour(cell, heading)?;
        let to = cells.binary_search_by_key(&(y, x), |cell| (cell.y, cell.x)).ok()?;
        Some(Exit { to: to as CellIndex, heading: heading.index() as u8 })
    };
    cells.iter().map(|&cell| Heading::ALL.into_iter().filter_map(|heading| exit(cell, heading)).collect()).collect()
}

const UNREACHED: u16 = u16::MAX;

fn distances_from(start: CellIndex, exits: &[Exits], is_open: impl Fn(usize) -> bool) -> Vec<u16> {
    let mut distances = vec![UNREACHED; exits.len()];
    distances[usize::from(start)] = 0;
    let mut queue = Vec::with_capacity(exits.len());
    queue.push(usize::from(start));
    let mut next = 0;
    while let Some(&here) = queue.get(next) {
        next += 1;
        for there in exits[here].iter().map(|exit| usize::from(exit.to)) {
            if distances[there] == UNREACHED && is_open(there) {
                distances[there] = distances[here] + 1;
                queue.push(there);
            }
        }
    }
    distances
}

/// A maze that is being built. It is connected and free of dead ends between any two steps.
#[derive(Clone)]
struct MazeBuilder<'a> {
    grid: &'a [Exits],
    open: Vec<bool>,
    open_count: usize,
}

impl<'a> MazeBuilder<'a> {
    fn new(grid: &'a [Exits]) -> Self {
        Self { grid, open: vec![true; grid.len()], open_count: grid.len() }
    }

    /// Walls up cells until exactly `wanted` are open. Gives up if a single ring is left that is longer.
    fn narrowed_to(mut self, wanted: usize, rng: &mut impl Rng) -> Option<Vec<bool>> {
        let mut order: Vec<_> = (0..self.grid.len()).collect();
        // The widest places go first, which leaves corridors and not halls.
        for width in (2..=6).rev() {
            order.shuffle(rng);
            for &cell in &order {
                if self.open_count > wanted && self.open[cell] && self.ways(cell).count() >= width {
                    self.try_to_close(cell);
                }
            }
        }
        // The last wall may have taken a whole corridor with it. A cell with two ways can always open.
        while self.open_count < wanted {
            let &cell = order.iter().find(|&&cell| !self.open[cell] && self.ways(cell).count() >= 2)?;
            self.open[cell] = true;
            self.open_count += 1;
        }
        (self.open_count == wanted).then_some(self.open)
    }

    fn ways(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.grid[cell].iter().map(|exit| usize::from(exit.to)).filter(|&to| self.open[to])
    }

    /// Closes `cell` and the dead ends that this makes, unless the maze would fall apart.
    fn try_to_close(&mut self, cell: usize) {
        let mut attempt = self.clone();
        let mut closing = vec![cell];
        while let Some(cell) = closing.pop() {
            if std::mem::take(&mut attempt.open[cell]) {
                attempt.open_count -= 1;
                closing.extend(attempt.ways(cell).filter(|&next| attempt.ways(next).count() < 2));
            }
        }
        if attempt.is_connected() {
            *self = attempt;
        }
    }

    fn is_connected(&self) -> bool {
        self.open.iter().position(|&open| open).is_some_and(|start| {
            let distances = distances_from(start as CellIndex, self.grid, |cell| self.open[cell]);
            distances.iter().filter(|&&distance| distance != UNREACHED).count() == self.open_count
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn every_maze_is_connected_has_no_dead_end_and_is_as_open_as_asked() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for _ in 0..300 {
            let size = [rng.random_range(7..=22), rng.random_range(7..=22)];
            let share = rng.random_range(0.3..1.1_f64).clamp(0.4, 1.0);
            let maze = Maze::random(size, share, &mut rng);
            assert!((maze.cells.len() as f64 - f64::from(size[0] * size[1]) * share).abs() <= 0.5);
            assert!(maze.exits.iter().all(|exits| exits.len() >= 2));
            assert!(!maze.distances.contains(&UNREACHED));
        }
    }

    #[test]
    fn in_an_open_maze_a_path_is_as_the_crow_flies() {
        let maze = Maze::random([7, 7], 1.0, &mut Pcg64Mcg::seed_from_u64(1));
        assert_eq!(maze.distance(0, [6].into_iter()), Some(6));
        assert_eq!(maze.distance(0, [48].into_iter()), Some(9));
        assert_eq!(maze.distance(0, [48, 7].into_iter()), Some(1));
    }
}
