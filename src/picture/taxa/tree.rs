//! The tree of life: time runs to the right, and each taxon is a branch as thick as its population.

use std::ops::Range;

use super::portrait;
use crate::config::World;
use crate::measure::taxa::{Chronicle, Taxon};
use crate::picture::bit_tree::{text, time_axis};
use crate::picture::graphics::drawing::{Position, Shape, VectorImage};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::palette::Palette;

const LEFT: f32 = 12.0;
/// It holds the portraits and names of the living.
const RIGHT_MARGIN: f32 = 150.0;
/// Of the branch with the largest population, at its peak, and of any branch.
const THICKEST: f32 = 44.0;
const THINNEST: f32 = 1.6;

/// The tree, and where its parts are.
pub struct TreeOfLife {
    pub image: VectorImage,
    /// Each taxon's id and the heights of its row, from the top.
    rows: Vec<(u32, Range<f32>)>,
    last_tick: u64,
}

impl TreeOfLife {
    pub fn of(chronicle: &Chronicle, world: &World, width: f32, palette: &Palette) -> Self {
        let largest = chronicle.taxa.iter().map(|taxon| taxon.peak).max().unwrap_or(1);
        let thickness = |population: u32| (THICKEST * population as f32 / largest as f32).max(THINNEST);
        let (mut rows, mut bottom) = (Vec::new(), 4.0);
        for taxon in from_the_top(chronicle) {
            let least = if taxon.died_at.is_some() { 16.0 } else { 28.0 };
            rows.push((taxon.id, bottom..bottom + (thickness(taxon.peak) + 4.0).max(least)));
            bottom = rows[rows.len() - 1].1.end;
        }
        let image = VectorImage { size: [width, bottom + 44.0], shapes: Vec::new() };
        let mut tree = Self { image, rows, last_tick: chronicle.tick.max(1) };
        let mut shapes = time_axis([0, tree.last_tick], |tick| tree.x(tick), [0.0, bottom + 4.0], palette);
        for taxon in &chronicle.taxa {
            let (y, colour) = (tree.y(taxon.id), palette.group(taxon.colour));
            let fork = |parent| vec![[tree.x(taxon.arose_at), tree.y(parent)], [tree.x(taxon.arose_at), y]];
            shapes.extend(taxon.parent.map(|parent| Shape::Line { points: fork(parent), width: 1.2, colour }));
        }
        for taxon in &chronicle.taxa {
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
    fn branch(&self, taxon: &Taxon, thickness: impl Fn(u32) -> f32, palette: &Palette) -> Vec<Shape> {
        let mut edges: Vec<_> = taxon.sizes.iter().map(|&(tick, size)| (self.x(tick), thickness(size) / 2.0)).collect();
        edges.dedup_by(|later, earlier| later.0 - earlier.0 < 2.0);
        edges.push((self.x(taxon.sizes[taxon.sizes.len() - 1].0), thickness(taxon.population) / 2.0));
        let (y, fill) = (self.y(taxon.id), palette.group(taxon.colour));
        let piece = |pair: &[(f32, f32)]| {
            let ((left, before), (right, after)) = (pair[0], (pair[1].0 + 0.8, pair[1].1));
            Shape::Polygon {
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

/// Each taxon is followed by its daughters, the latest first, so that no fork crosses a branch.
fn from_the_top(chronicle: &Chronicle) -> Vec<&Taxon> {
    let daughters = |parent: Option<u32>| chronicle.taxa.iter().filter(move |taxon| taxon.parent == parent);
    let (mut open, mut order): (Vec<_>, _) = (daughters(None).rev().collect(), Vec::new());
    while let Some(taxon) = open.pop() {
        order.push(taxon);
        open.extend(daughters(Some(taxon.id)));
    }
    order
}
