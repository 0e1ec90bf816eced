//! What every kind of game offers, so that it can be watched.

use egui::Ui;

use crate::picture::graphics::drawing::VectorImage;
use crate::picture::graphics::palette::Palette;

/// A game that can be played again and again.
pub(crate) trait Playback {
    fn length(&self) -> u32;
    fn seconds_a_step(&self) -> f64;
    fn rewind(&mut self);
    fn step(&mut self);
    /// How it is going, in a few words.
    fn tally(&self) -> String;
    /// `progress`, from 0 to 1, is how far the last step's movements have come.
    fn drawing(&self, progress: f32, palette: &Palette) -> VectorImage;
    /// Shows the genome, and says whether the user has made it another game.
    fn details(&mut self, ui: &mut Ui, palette: &Palette) -> bool;

    /// The name of the designed genome that plays in place of the bred one, if one does.
    fn substitute(&self) -> Option<&'static str> {
        None
    }

    /// The programs as they were bred and as they are typed, if the user has changed them.
    fn edit(&self) -> Option<[&[String]; 2]> {
        None
    }

    /// How many edits Restore has taken away.
    fn undo_depth(&self) -> usize {
        0
    }

    /// Brings the latest of them back.
    fn undo(&mut self) {}
}

/// The point that is `share` of the way from one to another.
pub(crate) fn between(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    [0, 1].map(|axis| egui::lerp(from[axis]..=to[axis], share))
}
