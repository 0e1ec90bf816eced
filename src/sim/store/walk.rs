//! Walking outwards from a cell, round walls.

use super::grid::PackedThing;
use super::neighbours::Pose;
use super::state::State;
use crate::brain::POSITIONS;
use crate::hex::{Cell, Heading};

/// A breadth-first search, with buffers that are kept from one walk to the next.
#[derive(Default)]
pub struct Walker {
    /// By grid index: the number of the last walk that reached it.
    reached_in: Vec<u32>,
    walks: u32,
    /// Nearest first.
    reached: Vec<Cell>,
    /// Where in `reached` the cells of the last step begin.
    frontier: usize,
    through_walls: bool,
}

impl Walker {
    /// The cells within some steps of `from`, itself included, by ways that cross no wall.
    pub fn within(&mut self, world: &State, from: Cell, steps: u16) -> &[Cell] {
        self.start(world, from, false);
        (0..steps).all(|_| self.step(world));
        &self.reached
    }

    /// What `wanted` finds within some steps; or if that is nothing, as few steps further as it takes. It is empty
    /// only if no cell that can be reached has any.
    pub fn nearest<T>(&mut self, world: &State, from: Cell, steps: u16, wanted: impl Fn(Cell) -> Option<T>) -> Vec<T> {
        let found = self.within(world, from, steps).iter().filter_map(|&cell| wanted(cell)).collect();
        self.go_on(world, found, wanted)
    }

    /// As [`Self::nearest`] from no steps on, and over walls too.
    pub fn nearest_over_walls<T>(&mut self, world: &State, from: Cell, wanted: impl Fn(Cell) -> Option<T>) -> Vec<T> {
        self.start(world, from, true);
        self.go_on(world, Vec::new(), wanted)
    }

    fn go_on<T>(&mut self, world: &State, mut found: Vec<T>, wanted: impl Fn(Cell) -> Option<T>) -> Vec<T> {
        while found.is_empty() && self.step(world) {
            found.extend(self.reached[self.frontier..].iter().filter_map(|&cell| wanted(cell)));
        }
        found
    }

    fn start(&mut self, world: &State, from: Cell, through_walls: bool) {
        if self.walks == u32::MAX || self.reached_in.is_empty() {
            (self.reached_in, self.walks) = (vec![0; world.grid.things.len()], 0);
        }
        (self.walks, self.frontier, self.through_walls) = (self.walks + 1, 0, through_walls);
        self.reached_in[world.grid.index(from)] = self.walks;
        self.reached.clear();
        self.reached.push(from);
    }

    /// Goes one step further, and says whether that reached any cell.
    fn step(&mut self, world: &State) -> bool {
        let (table, last_step) = (&*world.neighbours, self.frontier..self.reached.len());
        self.frontier = last_step.end;
        for nth in last_step {
            for heading in 0..POSITIONS {
                let next = table.ahead(Pose::new(self.reached[nth], Heading::new(heading)));
                let index = table.grid_index(next);
                if self.reached_in[index] != self.walks
                    && (self.through_walls || world.grid.things[index] != PackedThing::WALL)
                {
                    self.reached_in[index] = self.walks;
                    self.reached.push(next.cell());
                }
            }
        }
        self.reached.len() > self.frontier
    }
}
