//! The steps to every cell, round walls, worked out a span of a row at a time and not cell by cell.
//!
//! A span is a stretch of a row between two walls. Along it the distance is level over some cells, and rises by one
//! with each cell beyond them. So a few such levels tell all of it, and each leads to one level in each span that touches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use smallvec::SmallVec;

use crate::hex::{Cell, Edges, Heading};
use crate::sim::store::{Grid, PackedThing};

/// Farther than any column or distance.
const FAR: i32 = 1 << 20;

/// Its columns run on past the world's width if it crosses the seam. One that goes right round has no ends.
#[derive(Clone)]
struct Span {
    first: i32,
    last: i32,
    /// After this many columns its cells come again.
    period: i32,
    /// Its part of [`Distances::links`].
    links: Range<usize>,
}

/// A cell in column x touches the cells x + `shift` and x + `shift` + 1 of the span `to`, as far as that has them.
#[derive(Clone, Copy)]
struct Link {
    to: usize,
    shift: i32,
}

/// Some columns of a span, which can all be reached in so many steps.
#[derive(Clone, Copy)]
struct Level {
    first: i32,
    last: i32,
    steps: i32,
}

impl Level {
    /// The steps to a column by way of this level.
    #[inline]
    fn steps_to(self, column: i32, period: i32) -> i32 {
        let past_first = column - self.first + if column < self.first { period } else { 0 };
        self.steps + (past_first - (self.last - self.first)).max(0).min(period - past_first)
    }

    /// Whether it leads to all of `other` at least as soon.
    #[inline]
    fn covers(self, other: Self, period: i32) -> bool {
        let spare = other.steps - self.steps;
        let (start, length) = (other.first - (self.first - spare), self.last - self.first + 2 * spare);
        let holds = |start: i32| start >= 0 && start + other.last - other.first <= length;
        spare >= 0 && (holds(start) || holds(start + period) || holds(start - period) || length + 1 >= period)
    }

    fn joins(self, other: Self) -> bool {
        self.steps == other.steps && self.first <= other.last + 1 && other.first <= self.last + 1
    }
}

/// A cell that is not a wall, as a span and one of its columns.
#[derive(Clone, Copy)]
pub struct SpanCell {
    span: usize,
    column: i32,
}

/// It holds until a wall changes.
#[derive(Clone)]
pub struct Distances {
    width: i32,
    /// Row by row, from the left.
    spans: Vec<Span>,
    /// By row: its part of `spans`.
    rows: Vec<Range<usize>>,
    links: Vec<Link>,
    /// By span.
    levels: Vec<SmallVec<[Level; 2]>>,
    reached: Vec<usize>,
    /// The steps and the span of each level that has yet to lead on.
    waiting: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Distances {
    pub fn new(grid: &Grid) -> Self {
        let (mut spans, mut rows) = (Vec::new(), Vec::new());
        for y in 0..grid.lattice.height {
            let start = spans.len();
            spans.extend(spans_of_row(grid, y));
            rows.push(start..spans.len());
        }
        let (width, levels) = (grid.lattice.width.into(), vec![SmallVec::new(); spans.len()]);
        let mut distances =
            Self { width, spans, rows, levels, links: Vec::new(), reached: Vec::new(), waiting: BinaryHeap::new() };
        for y in 0..grid.lattice.height {
            distances.rows[usize::from(y)].clone().for_each(|span| distances.link(grid, y, span));
        }
        distances
    }

    /// Lists the ways from a span in row `y` to those above and below.
    fn link(&mut self, grid: &Grid, y: u16, from: usize) {
        let (&Span { first, last, .. }, start) = (&self.spans[from], self.links.len());
        for leftwards in [Heading::new(2), Heading::new(4)] {
            let (shift, next_y) = grid.lattice.beyond(Cell::new(0, y), leftwards);
            let (next_y, laps) = match grid.lattice.edges {
                Edges::Wrap => (next_y.rem_euclid(grid.lattice.height.into()), &[0, -1, 1, -2, 2][..]),
                Edges::Walls => (next_y, &[0][..]),
            };
            let Some(row) = self.rows.get(next_y as usize) else { continue };
            let spans = &self.spans[row.clone()];
            let goes_round = spans.first().is_some_and(|span| span.period == self.width);
            for shift in laps.iter().take(if goes_round { 1 } else { laps.len() }).map(|laps| shift + laps * self.width)
            {
                let touching = spans.partition_point(|span| span.last < first + shift)
                    ..spans.partition_point(|span| span.first <= last + shift + 1);
                self.links.extend(touching.map(|nth| Link { to: row.start + nth, shift }));
            }
        }
        self.spans[from].links = start..self.links.len();
    }

    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// `None` for a wall.
    #[inline]
    pub fn place(&self, cell: Cell) -> Option<SpanCell> {
        let (row, x) = (self.rows[usize::from(cell.y)].clone(), i32::from(cell.x));
        let before = self.spans[row.clone()].partition_point(|span| span.first <= x);
        let (nth, column) = if before > 0 { (before - 1, x) } else { (row.len().checked_sub(1)?, x + self.width) };
        (column <= self.spans[row.start + nth].last).then_some(SpanCell { span: row.start + nth, column })
    }

    /// Works out the distances up to `limit` from the nearest of some places, each of which counts as so many steps.
    pub fn measure(&mut self, starts: impl IntoIterator<Item = (SpanCell, i32)>, limit: i32) {
        self.reached.drain(..).for_each(|span| self.levels[span].clear());
        for (SpanCell { span, column }, steps) in starts {
            self.add(span, Level { first: column, last: column, steps });
        }
        while let Some(Reverse((steps, span))) = self.waiting.pop() {
            let mut nth = 0;
            // Whatever this adds is in other rows, so the span's own levels stay as they are.
            while let Some(&level) = self.levels[span as usize].get(nth) {
                if level.steps == steps {
                    self.lead_on(span as usize, level, limit);
                }
                nth += 1;
            }
        }
    }

    #[inline]
    fn lead_on(&mut self, from: usize, level: Level, limit: i32) {
        for link in self.spans[from].links.clone() {
            let Link { to, shift } = self.links[link];
            let Span { first: least, last: most, .. } = self.spans[to];
            // The columns from which it steps over: its own, or else the nearest that touches the other span.
            let [first, last] = [level.first, level.last].map(|end| end.max(least - shift - 1).min(most - shift));
            let steps = level.steps + (first - level.last).max(level.first - last).max(0) + 1;
            if steps <= limit {
                self.add(to, Level { first: (first + shift).max(least), last: (last + shift + 1).min(most), steps });
            }
        }
    }

    #[inline]
    fn add(&mut self, span: usize, mut level: Level) {
        let (period, levels) = (self.spans[span].period, &mut self.levels[span]);
        if !(0..period).contains(&level.first) {
            let first = level.first.rem_euclid(period);
            level = Level { first, last: first + level.last - level.first, ..level };
        }
        let mut is_waiting = false;
        if levels.is_empty() {
            self.reached.push(span);
        } else if levels.iter().any(|known| known.covers(level, period)) {
            return;
        } else {
            levels.retain(|known| {
                is_waiting |= known.steps == level.steps;
                if known.joins(level) {
                    level = Level { first: level.first.min(known.first), last: level.last.max(known.last), ..level };
                }
                !level.covers(*known, period)
            });
        }
        levels.push(level);
        if !is_waiting {
            self.waiting.push(Reverse((level.steps, span as u32)));
        }
    }

    /// A distance that is over the limit may be given as any other such.
    #[inline]
    pub fn to(&self, SpanCell { span, column }: SpanCell) -> i32 {
        let period = self.spans[span].period;
        self.levels[span].iter().map(|level| level.steps_to(column, period)).fold(FAR, i32::min)
    }
}

fn spans_of_row(grid: &Grid, y: u16) -> Vec<Span> {
    let (mut spans, mut first, width) = (Vec::new(), 0, i32::from(grid.lattice.width));
    for cells in grid.row(y).split(|&thing| thing == PackedThing::WALL) {
        let last = first + cells.len() as i32 - 1;
        spans.extend((!cells.is_empty()).then_some(Span { first, last, period: FAR, links: 0..0 }));
        first = last + 2;
    }
    let meets_itself =
        spans.first().is_some_and(|span| span.first == 0) && spans.last().is_some_and(|span| span.last == width - 1);
    if grid.lattice.edges == Edges::Wrap && meets_itself {
        let leftmost = spans.remove(0);
        match spans.last_mut() {
            Some(rightmost) => rightmost.last = width + leftmost.last,
            None => spans.push(Span { first: -FAR, last: FAR, period: width, links: 0..0 }),
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use super::*;
    use crate::brain::Luck;
    use crate::hex::Lattice;

    #[test]
    fn distances_are_those_of_a_search_cell_by_cell_among_any_walls() {
        for seed in 0..400 {
            let luck = &mut Luck::new(seed);
            let [width, height] = [(); 2].map(|()| 3 + luck.below(22) as u16);
            let lattice = Lattice::new(width, height, [Edges::Wrap, Edges::Walls][luck.index(2)]);
            let (mut grid, density) = (Grid::new(lattice), [0.0, 0.02, 0.1, 0.4][luck.index(4)]);
            let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
            cells().filter(|_| luck.chance(density)).for_each(|cell| grid.set(cell, PackedThing::WALL));
            let is_open = |cell: &Cell| grid.get(*cell) != PackedThing::WALL;
            let (open, mut distances) = (Vec::from_iter(cells().filter(is_open)), Distances::new(&grid));
            assert!(cells().all(|cell| distances.place(cell).is_some() == is_open(&cell)), "seed {seed}");
            for limit in [4, 9, 1000] {
                let start = open[luck.index(open.len())];
                let (mut due, mut waiting) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
                while let Some(cell) = waiting.pop_front() {
                    let new = Vec::from_iter(
                        lattice.neighbours(cell).filter(|next| is_open(next) && !due.contains_key(next)),
                    );
                    let steps = due[&cell] + 1;
                    due.extend(new.iter().map(|&next| (next, steps)));
                    waiting.extend(new);
                }
                distances.measure(distances.place(start).map(|place| (place, 0)), limit);
                for cell in &open {
                    let found = distances.to(distances.place(*cell).unwrap());
                    assert_eq!(
                        found.min(limit + 1),
                        due.get(cell).map_or(FAR, |&steps| steps).min(limit + 1),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}
