//! Pegs jumping.

use egui::{RichText, Ui};

use super::playback::{Playback, between};
use crate::config::{Breed, PegLattice};
use crate::error::Result;
use crate::games::pegs::{self, Board, Jump, Pegs};
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::picture::map::shapes::{self, ROW_HEIGHT};

const MARGIN: f32 = 0.7;

pub(crate) struct SolitairePlayback {
    board: Board,
    jumps: Vec<Jump>,
    made: usize,
    /// The jump that the list was last scrolled to.
    listed: usize,
}

impl SolitairePlayback {
    pub fn new(jumps: Vec<Jump>, breed: &Breed) -> Result<Self> {
        Ok(Self { board: Board::new(breed)?, jumps, made: 0, listed: 0 })
    }

    fn pegs(&self) -> Pegs {
        self.jumps[..self.made].iter().fold(self.board.start, |pegs, &jump| pegs::after(jump, pegs))
    }

    fn centres(&self) -> Vec<Position> {
        let row = if self.board.lattice == PegLattice::Hex { ROW_HEIGHT } else { 1.0 };
        let places = self.board.holes.iter().map(|hole| pegs::place(hole, self.board.lattice));
        places.map(|[x, y]| [MARGIN + x as f32 / 2.0, MARGIN + y as f32 * row]).collect()
    }
}

fn peg(at: Position, size: f32, colour: Colour) -> [DrawnShape; 3] {
    let place = Placement::at(at).scaled(size);
    [
        place.disc([0.0; 2], 0.34, colour.darker()),
        place.disc([-0.02, -0.03], 0.3, colour),
        place.disc([-0.11, -0.13], 0.08, colour.lighter()),
    ]
}

impl Playback for SolitairePlayback {
    fn length(&self) -> u32 {
        self.jumps.len() as u32
    }

    fn seconds_a_step(&self) -> f64 {
        0.4
    }

    fn rewind(&mut self) {
        self.made = 0;
    }

    fn step(&mut self) {
        self.made += 1;
    }

    fn tally(&self) -> String {
        format!("Pegs left: {}", self.pegs().count_ones())
    }

    fn drawing(&self, progress: f32, palette: &Palette) -> VectorImage {
        let (centres, pegs, last) = (self.centres(), self.pegs(), self.jumps[..self.made].last());
        let wood = palette.ground.towards(palette.wall, 0.35);
        let mut shapes = Vec::new();
        for place in centres.iter().map(|&centre| Placement::at(centre)) {
            shapes.push(match self.board.lattice {
                PegLattice::Square => place.rectangle([-0.48; 2], [0.48; 2], wood),
                PegLattice::Hex => shapes::tile(place, wood),
            });
            shapes.push(place.disc([0.0; 2], 0.14, palette.backdrop));
        }
        let standing =
            (0u8..).zip(&centres).filter(|&(hole, _)| pegs >> hole & 1 == 1 && last.is_none_or(|&[.., to]| to != hole));
        shapes.extend(standing.flat_map(|(_, &centre)| peg(centre, 1.0, palette.series(1))));
        if let Some([from, over, to]) = last.map(|jump| jump.map(|hole| centres[usize::from(hole)])) {
            let flown = (progress * 1.4).min(1.0);
            let at = between(from, to, flown);
            shapes.push(Placement::at([0.0; 2]).line(&[from, at], 0.05, palette.series(0)));
            shapes.extend(peg(over, (2.0 - 2.0 * flown).min(1.0), palette.series(1)));
            shapes.extend(peg(at, 1.0 + 1.6 * flown * (1.0 - flown), palette.series(0)));
        }
        let size = [0, 1].map(|axis| centres.iter().map(|centre| centre[axis]).fold(0.0, f32::max) + MARGIN);
        VectorImage { size, shapes }
    }

    fn details(&mut self, ui: &mut Ui, _: &Palette) -> bool {
        ui.weak("Its jumps, as [column, row]:");
        ui.spacing_mut().item_spacing.y = 1.0;
        for (number, jump) in (1..).zip(&self.jumps) {
            let [from, _, to] = jump.map(|hole| self.board.holes[usize::from(hole)].at);
            let text = RichText::new(format!("{number:2}. {from} to {to}")).monospace();
            let is_last = number == self.made;
            let line = ui.label(if is_last { text.color(ui.visuals().hyperlink_color).underline() } else { text });
            if is_last && std::mem::replace(&mut self.listed, number) != number {
                line.scroll_to_me(None);
            }
        }
        false
    }
}
