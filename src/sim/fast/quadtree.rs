//! The world as squares within squares, each of which knows the weakest critters in it.

use crate::config::Replace;
use crate::hex::{Cell, Lattice};
use crate::sim::rules::dispersal::Mating;
use crate::sim::store::{Grid, PackedThing, State};

/// The side of the smallest squares, in cells.
const LEAST_SIDE: u16 = 8;

/// The critters in a part of the world that offspring may replace.
#[derive(Clone, Copy)]
pub struct Weakest {
    pub strength: i32,
    /// How many have that strength.
    pub ties: u32,
    /// Where one of those is.
    pub cell: Cell,
    /// How many there are of any strength.
    all: u32,
}

impl Weakest {
    const NOBODY: Self = Self { strength: i32::MAX, ties: 0, cell: Cell::new(0, 0), all: 0 };

    #[inline]
    fn with(self, other: Self) -> Self {
        let least = if other.strength < self.strength { other } else { self };
        let ties = if other.strength == self.strength { self.ties + other.ties } else { least.ties };
        Self { ties, all: self.all + other.all, ..least }
    }

    fn among(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::NOBODY, Self::with)
    }

    /// If any may be replaced, all tie at 0.
    #[inline]
    pub fn under(self, replace: Replace) -> Self {
        if replace == Replace::Random { Self { strength: 0, ties: self.all, ..self } } else { self }
    }
}

/// Its side is [`LEAST_SIDE`] at level 0, and doubles with each level. The world's edge may cut it short.
#[derive(Clone, Copy)]
pub struct Square {
    level: u8,
    column: u16,
    row: u16,
}

impl Square {
    fn smallest_around(cell: Cell) -> Self {
        Self { level: 0, column: cell.x / LEAST_SIDE, row: cell.y / LEAST_SIDE }
    }

    fn parent(self) -> Self {
        Self { level: self.level + 1, column: self.column / 2, row: self.row / 2 }
    }

    /// `None` for one of the smallest.
    #[inline]
    pub fn quarters(self) -> Option<[Self; 4]> {
        let level = self.level.checked_sub(1)?;
        Some([0, 1, 2, 3].map(|nth| Self { level, column: 2 * self.column + nth % 2, row: 2 * self.row + nth / 2 }))
    }

    /// A cell of it, and the most steps from there to any other if it has no wall.
    #[inline]
    pub fn centre_and_radius(self, lattice: Lattice) -> (Cell, i32) {
        let side = LEAST_SIDE << self.level;
        let middle = |number: u16, end: u16| (number * side + side / 2).min(end - 1);
        (Cell::new(middle(self.column, lattice.width), middle(self.row, lattice.height)), 3 * i32::from(side) / 4)
    }
}

/// The squares of one size, in reading order. Their columns and rows come in pairs, so the last may be outside the world.
struct Level {
    columns: usize,
    weakest: Vec<Weakest>,
    has_wall: Vec<bool>,
}

impl Level {
    #[inline]
    fn index(&self, square: Square) -> usize {
        usize::from(square.row) * self.columns + usize::from(square.column)
    }
}

/// It holds until a wall changes.
pub struct Quadtree {
    levels: Vec<Level>,
    /// By the index of each of the smallest squares: the cells and the strengths of its critters.
    critters: Vec<Vec<(Cell, i32)>>,
}

impl Quadtree {
    pub fn new(grid: &Grid) -> Self {
        let Lattice { width, height, .. } = grid.lattice;
        let level = |level: u32| {
            let [columns, rows] =
                [width, height].map(|cells| usize::from(cells.div_ceil(LEAST_SIDE << level)).next_multiple_of(2));
            Level { columns, weakest: vec![Weakest::NOBODY; columns * rows], has_wall: vec![false; columns * rows] }
        };
        let top = width.max(height).div_ceil(LEAST_SIDE).next_power_of_two().ilog2();
        let mut levels = Vec::from_iter((0..=top).map(level));
        for wall in grid.lattice.cells().filter(|&cell| grid.get(cell) == PackedThing::WALL) {
            squares_around(&mut levels, wall).for_each(|(level, index)| level.has_wall[index] = true);
        }
        Self { critters: vec![Vec::new(); levels[0].weakest.len()], levels }
    }

    pub fn whole_world(&self) -> Square {
        Square { level: self.levels.len() as u8 - 1, column: 0, row: 0 }
    }

    #[inline]
    pub fn has_wall(&self, square: Square) -> bool {
        let level = &self.levels[usize::from(square.level)];
        level.has_wall[level.index(square)]
    }

    #[inline]
    pub fn weakest_in(&self, square: Square, replace: Replace) -> Weakest {
        let level = &self.levels[usize::from(square.level)];
        level.weakest[level.index(square)].under(replace)
    }

    /// Those in one of the smallest squares.
    #[inline]
    pub fn critters_in(&self, square: Square) -> impl Iterator<Item = Weakest> {
        self.critters[self.levels[0].index(square)].iter().map(|&(cell, strength)| Weakest {
            strength,
            ties: 1,
            cell,
            all: 1,
        })
    }

    /// Counts afresh those of a mating's species that are not spared.
    pub fn fill(&mut self, world: &State, mating: &Mating) {
        self.critters.iter_mut().for_each(Vec::clear);
        self.levels.iter_mut().for_each(|level| level.weakest.fill(Weakest::NOBODY));
        for (body, pedigree) in world.bodies(mating.species).iter().zip(world.pedigrees(mating.species)) {
            if pedigree.id < mating.first_newborn {
                self.insert(body.pose.cell(), body.strength);
            }
        }
    }

    pub fn insert(&mut self, cell: Cell, strength: i32) {
        self.critters[self.levels[0].index(Square::smallest_around(cell))].push((cell, strength));
        for (level, index) in squares_around(&mut self.levels, cell) {
            level.weakest[index] = level.weakest[index].with(Weakest { strength, ties: 1, cell, all: 1 });
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        let mut square = Square::smallest_around(cell);
        self.critters[self.levels[0].index(square)].retain(|&(other, _)| other != cell);
        for level in 0..self.levels.len() {
            let weakest = match square.quarters() {
                Some(quarters) => Weakest::among(quarters.map(|quarter| self.weakest_in(quarter, Replace::Weakest))),
                None => Weakest::among(self.critters_in(square)),
            };
            let index = self.levels[level].index(square);
            (self.levels[level].weakest[index], square) = (weakest, square.parent());
        }
    }
}

/// The level and the index of each square that holds a cell.
#[inline]
fn squares_around(levels: &mut [Level], cell: Cell) -> impl Iterator<Item = (&mut Level, usize)> {
    let squares = std::iter::successors(Some(Square::smallest_around(cell)), |square| Some(square.parent()));
    levels.iter_mut().zip(squares).map(|(level, square)| {
        let index = level.index(square);
        (level, index)
    })
}
