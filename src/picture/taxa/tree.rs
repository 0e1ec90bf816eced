//! The tree of life: time runs to the right, and each taxon is a branch as thick as its population.

use std::ops::Range;

use super::portrait;
use crate::config::World;
use crate::measure::taxa::{Chronicle, Taxon};
use crate::picture::bit_tree::{round_ticks, text, time_axis};
use crate::picture::graphics::drawing::{DrawnShape, Position, VectorImage};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::palette::Palette;

const LEFT: f32 = 12.0;
/// It holds the portraits and names of the living.
const RIGHT_MARGIN: f32 = 150.0;
/// Of the branch with the largest population, at its peak, and of any branch.
const THICKEST: f32 = 44.0;
const THINNEST: f32 = 1.6;
/// A tall tree repeats the numbers of its axis after this height, so that some are in sight on any screen.
const NUMBERS_EVERY: f32 = 300.0;
const NUMBERS_HEIGHT: f32 = 18.0;

/// The tree, and where its parts are.
pub struct TreeOfLife {
    pub image: VectorImage,
    /// Each taxon's id and the heights of its row, from the top.
    rows: Vec<(u32, Range<f32>)>,
    last_tick: u64,
}

impl TreeOfLife {
    pub fn of(chronicle: &Chronicle, world: &World, width: f32, palette: &Palette) -> Self {
        Self::of_taxa(&from_the_top(chronicle), chronicle, world, width, palette)
    }

    /// Of the living taxa and their ancestors alone.
    pub fn without_dead_ends(chronicle: &Chronicle, world: &World, width: f32, palette: &Palette) -> Self {
        let living = sum_over_clades(chronicle, |taxon| usize::from(taxon.died_at.is_none()));
        let mut taxa = from_the_top(chronicle);
        taxa.retain(|taxon| living[taxon.id as usize] > 0);
        Self::of_taxa(&taxa, chronicle, world, width, palette)
    }

    /// `taxa` are in the order of their rows, and the parent of each is among them.
    fn of_taxa(taxa: &[&Taxon], chronicle: &Chronicle, world: &World, width: f32, palette: &Palette) -> Self {
        let largest = taxa.iter().map(|taxon| taxon.peak).max().unwrap_or(1);
        let thickness = |population: u32| (THICKEST * population as f32 / largest as f32).max(THINNEST);
        let height =
            |taxon: &Taxon| (thickness(taxon.peak) + 4.0).max(if taxon.died_at.is_some() { 16.0 } else { 28.0 });
        let (mut rows, mut numbers, mut bottom) = (Vec::new(), Vec::new(), 4.0);
        let mut height_to_come: f32 = taxa.iter().map(|taxon| height(taxon)).sum();
        for taxon in taxa {
            if height_to_come > NUMBERS_EVERY && numbers.last().is_none_or(|last| bottom > last + NUMBERS_EVERY) {
                numbers.push(bottom + NUMBERS_HEIGHT / 2.0);
                bottom += NUMBERS_HEIGHT;
            }
            rows.push((taxon.id, bottom..bottom + height(taxon)));
            (bottom, height_to_come) = (bottom + height(taxon), height_to_come - height(taxon));
        }
        let image = VectorImage { size: [width, bottom + 44.0], shapes: Vec::new() };
        let mut tree = Self { image, rows, last_tick: chronicle.tick.max(1) };
        let mut shapes = time_axis([0, tree.last_tick], |tick| tree.x(tick), [0.0, bottom + 4.0], palette);
        for tick in round_ticks([0, tree.last_tick], tree.span()).filter(|&tick| tick > 0) {
            shapes
                .extend(numbers.iter().map(|&y| text([tree.x(tick) + 3.0, y], 11.0, tick.to_string(), palette.muted)));
        }
        for taxon in taxa {
            let (y, colour) = (tree.y(taxon.id), palette.group(taxon.colour));
            let fork = |parent| vec![[tree.x(taxon.arose_at), tree.y(parent)], [tree.x(taxon.arose_at), y]];
            shapes.extend(taxon.parent.map(|parent| DrawnShape::Line { points: fork(parent), width: 1.2, colour }));
        }
        for taxon in taxa {
            shapes.extend(tree.branch(taxon, thickness, palette));
            let (end, y) = (tree.x(taxon.died_at.unwrap_or(chronicle.tick)), tree.y(taxon.id));
            let (size, ink) = if taxon.died_at.is_some() { (11.0, palette.muted) } else { (13.0, palette.ink) };
            let cell = if taxon.died_at.is_some() { 16.0 } else { 26.0 };
            shapes.extend(portrait::shapes(taxon, world, [end + 4.0 + cell / 2.0, y], cell, palette));
            shapes.push(text([end + 8.0 + cell, y], size, one_line(&taxon.name, 17), ink));
        }
        tree.image.shapes = shapes;
        tree
    }

    /// A piece between each two of its known populations. They overlap a little, or seams would show.
    fn branch(&self, taxon: &Taxon, thickness: impl Fn(u32) -> f32, palette: &Palette) -> Vec<DrawnShape> {
        let mut edges: Vec<_> = taxon.sizes.iter().map(|&(tick, size)| (self.x(tick), thickness(size) / 2.0)).collect();
        edges.dedup_by(|later, earlier| later.0 - earlier.0 < 2.0);
        edges.push((self.x(taxon.sizes[taxon.sizes.len() - 1].0), thickness(taxon.population) / 2.0));
        let (y, fill) = (self.y(taxon.id), palette.group(taxon.colour));
        let piece = |pair: &[(f32, f32)]| {
            let ((left, before), (right, after)) = (pair[0], (pair[1].0 + 0.8, pair[1].1));
            DrawnShape::Polygon {
                points: vec![[left, y - before], [right, y - after], [right, y + after], [left, y + before]],
                fill,
            }
        };
        edges.windows(2).map(piece).collect()
    }

    pub fn x(&self, tick: u64) -> f32 {
        LEFT + self.span() * tick as f32 / self.last_tick as f32
    }

    fn span(&self) -> f32 {
        (self.image.size[0] - LEFT - RIGHT_MARGIN).max(1.0)
    }

    /// The heights of a taxon's row.
    pub fn row(&self, id: u32) -> Range<f32> {
        self.rows.iter().find(|(taxon, _)| *taxon == id).map_or(0.0..0.0, |(_, heights)| heights.clone())
    }

    fn y(&self, id: u32) -> f32 {
        let Range { start, end } = self.row(id);
        (start + end) / 2.0
    }

    /// The id of the taxon in whose row a point is, if any, and the tick that it is nearest to.
    pub fn at(&self, [x, y]: Position) -> (Option<u32>, u64) {
        let tick = f64::from(((x - LEFT) / self.span()).clamp(0.0, 1.0)) * self.last_tick as f64;
        (self.rows.iter().find(|(_, heights)| heights.contains(&y)).map(|&(id, _)| id), tick.round() as u64)
    }
}

/// By id, the sum of some count over each taxon and all that descend from it.
fn sum_over_clades(chronicle: &Chronicle, count: impl Fn(&Taxon) -> usize) -> Vec<usize> {
    let mut sums = vec![0; chronicle.taxa.len() + 1];
    for taxon in chronicle.taxa.iter().rev() {
        sums[taxon.id as usize] += count(taxon);
        sums[taxon.parent.unwrap_or(0) as usize] += sums[taxon.id as usize];
    }
    sums
}

/// The order of the rows. On either side of a taxon, its later daughters lie nearer to it, so that no fork crosses a branch.
///
/// Daughters lie below their parent. But those that arose before the daughter with most descendants lie above it, since
/// their forks would otherwise have to reach past all those descendants.
fn from_the_top(chronicle: &Chronicle) -> Vec<&Taxon> {
    enum Rows<'a> {
        Clade(&'a Taxon),
        One(&'a Taxon),
    }
    let clade_sizes = sum_over_clades(chronicle, |_| 1);
    // By the parent's id, in order of time. Those without a parent are at 0.
    let mut daughters = vec![Vec::new(); clade_sizes.len()];
    chronicle.taxa.iter().for_each(|taxon| daughters[taxon.parent.unwrap_or(0) as usize].push(taxon));
    // The last of these comes next.
    let mut to_come: Vec<_> = daughters[0].iter().rev().map(|taxon| Rows::Clade(taxon)).collect();
    let mut order = Vec::new();
    while let Some(next) = to_come.pop() {
        match next {
            Rows::One(taxon) => order.push(taxon),
            Rows::Clade(taxon) => {
                let own = &daughters[taxon.id as usize];
                let largest = (0..own.len()).rev().max_by_key(|&nth| clade_sizes[own[nth].id as usize]);
                let (above, below) = own.split_at(largest.unwrap_or(0));
                to_come.extend(below.iter().map(|daughter| Rows::Clade(daughter)));
                to_come.push(Rows::One(taxon));
                to_come.extend(above.iter().rev().map(|daughter| Rows::Clade(daughter)));
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Luck;
    use crate::picture::graphics::palette::LIGHT;
    use crate::sim::Run;

    /// A hundred taxa, of which each lives for 4,000 ticks, and arises from one of the three before it.
    fn hundred_taxa(run: &Run) -> Chronicle {
        let (mut chronicle, luck) = (Chronicle::of(run, &()).unwrap(), &mut Luck::new(1));
        chronicle.tick = 100_000;
        let taxon = |id: u32| {
            let (arose_at, end) = (u64::from(id - 1) * 1000, (u64::from(id + 3) * 1000).min(chronicle.tick));
            let parent = (id > 1).then(|| id - 1 - luck.index(3.min(id as usize - 1)) as u32);
            let (died_at, sizes) = ((end < chronicle.tick).then_some(end), vec![(arose_at, 20), (end, 20)]);
            Taxon { id, parent, arose_at, died_at, sizes, peak: 20, population: 20, ..chronicle.taxa[0].clone() }
        };
        chronicle.taxa = (1..=100).map(taxon).collect();
        chronicle
    }

    #[test]
    fn among_a_hundred_taxa_forks_are_short_and_cross_no_branch_and_the_time_can_be_read_anywhere() {
        let run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        let chronicle = hundred_taxa(&run);
        let order = from_the_top(&chronicle);
        let row = |id: u32| order.iter().position(|taxon| taxon.id == id).unwrap();
        let mut longest = 0;
        for (taxon, parent) in chronicle.taxa.iter().filter_map(|taxon| Some((taxon, taxon.parent?))) {
            let passed = &order[row(taxon.id).min(row(parent)) + 1..row(taxon.id).max(row(parent))];
            assert!(passed.iter().all(|other| other.arose_at > taxon.arose_at));
            longest = longest.max(passed.len());
        }
        assert!(order.len() == 100 && longest < 25, "{longest}");

        let tree = TreeOfLife::of(&chronicle, run.world(), 360.0, &LIGHT);
        let height_of_number = |shape: &DrawnShape| match shape {
            DrawnShape::Text { left, text, .. } if text == "50000" => Some(left[1]),
            _ => None,
        };
        let numbers: Vec<_> = tree.image.shapes.iter().filter_map(height_of_number).collect();
        assert!((1..=100).all(|id| numbers.iter().any(|y| (y - tree.y(id)).abs() < 1.2 * NUMBERS_EVERY)));

        let pruned = TreeOfLife::without_dead_ends(&chronicle, run.world(), 360.0, &LIGHT);
        let lineage = |taxon: &Taxon| std::iter::successors(Some(taxon.id), |&id| chronicle.taxon(id).parent);
        let wanted: std::collections::BTreeSet<u32> = chronicle.living().flat_map(lineage).collect();
        assert!(
            wanted.len() < 70
                && pruned.rows.iter().map(|&(id, _)| id).collect::<std::collections::BTreeSet<_>>() == wanted
        );
    }
}
