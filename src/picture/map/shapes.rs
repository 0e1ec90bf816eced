//! What stands on a cell, as it is drawn. The unit is a cell's width.

pub use super::body::{BodyPlan, CritterLook};
pub use super::cells::{CELL_RADIUS, ROW_HEIGHT, cell_at, centre, extent, tile};
use super::foods::{self, block};
use super::ground::Ground;
use crate::picture::graphics::drawing::{DrawnShape, Placement};
use crate::picture::graphics::palette::{Colour, Palette};

/// How a cell's ground looks, or what is on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    Ground(Ground),
    /// 0 is a plant, and the named foods follow.
    Food(usize),
    Block(u8),
    Wall,
    Critter(CritterLook),
}

impl Look {
    /// Its full picture, for a cell centred on `place`.
    pub fn shapes(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        match self {
            Look::Ground(ground) => ground.shapes(place, palette),
            Look::Food(food) => foods::shapes(food, place, palette),
            Look::Block(colour) => block(place, colour, palette),
            Look::Wall => self.specks(place, palette),
            Look::Critter(figure) => figure.shapes(figure.facing(place), palette),
        }
    }

    /// Its full picture or, if not `is_detailed`, its specks.
    pub fn drawn(self, place: Placement, is_detailed: bool, palette: &Palette) -> Vec<DrawnShape> {
        if is_detailed { self.shapes(place, palette) } else { self.specks(place, palette) }
    }

    /// A shape or two to stand for it, where a cell is only a few pixels wide.
    fn specks(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        let colour = self.colour(palette);
        match self {
            Look::Ground(ground) => vec![ground.speck(place, palette)],
            Look::Food(0) => vec![place.regular(4, 0.33, colour)],
            Look::Food(_) => vec![place.disc([0.0; 2], 0.27, colour)],
            Look::Block(_) => vec![place.rectangle([-0.4, -0.4], [0.4, 0.4], colour)],
            Look::Wall => vec![place.facing(30.0).regular(6, CELL_RADIUS * 1.07, colour)],
            Look::Critter(figure) => {
                let load =
                    figure.load.into_iter().flat_map(|load| Look::Block(load).specks(place.scaled(0.6), palette));
                figure.specks(figure.facing(place), palette).into_iter().chain(load).collect()
            }
        }
    }

    /// The same, no larger than a legend has room for.
    pub fn within_a_cell(mut self) -> Self {
        if let Look::Critter(CritterLook { features, has_killed, .. }) = &mut self {
            features.size = features.size.min(if *has_killed { 6 } else { 11 - features.jaws * 3 / 4 });
        }
        self
    }

    /// Its main colour.
    pub fn colour(self, palette: &Palette) -> Colour {
        match self {
            Look::Ground(ground) => ground.colour(palette),
            Look::Food(food) => palette.food(food),
            Look::Block(colour) => palette.block(colour),
            Look::Wall => palette.wall,
            Look::Critter(figure) => figure.colour,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::palette::{BLACK, LIGHT};

    #[test]
    fn a_matable_critter_differs_in_shape_and_not_only_in_colour() {
        let plain = CritterLook::new(BodyPlan::Evolver, BLACK);
        let [plain, matable] = [plain, CritterLook { ring: Some(BLACK), ..plain }].map(Look::Critter);
        let place = Placement::at([0.0; 2]);
        assert_ne!(plain.shapes(place, &LIGHT), matable.shapes(place, &LIGHT));
        assert_ne!(plain.specks(place, &LIGHT), matable.specks(place, &LIGHT));
    }
}
