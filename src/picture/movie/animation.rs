//! A run as an animated GIF.

use std::io::{self, Write};

use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;

use super::indexed::IndexedImage;
use super::stencil::Stencils;
use crate::picture::graphics::palette::LIGHT;
use crate::picture::map::shapes;
use crate::picture::map::snapshot::Snapshot;
use crate::picture::map::tint::Colouring;
use crate::sim::Run;

/// The most that the world's longer side takes, in pixels.
const SIDE: f32 = 560.0;
/// In hundredths of a second.
const DELAY: u16 = 10;
const LAST_DELAY: u16 = 150;

#[derive(Default)]
pub struct Animation {
    /// The frames that are drawn and compressed.
    frames: Vec<Frame<'static>>,
    /// These are compressed together, once there are enough for all threads.
    waiting: Vec<Waiting>,
    stencils: Stencils,
    /// The last frame, whole.
    last: Option<IndexedImage>,
}

enum Waiting {
    Indexed(IndexedImage),
    FullColour(Snapshot),
}

/// Cells that are an even number of pixels wide look alike in odd rows too, and so compress better.
fn side(run: &Run) -> f32 {
    let [across, down] = shapes::extent([run.world().width(), run.world().height()]);
    let cells = across.max(down);
    if SIDE / cells < 12.0 { SIDE } else { (SIDE / cells / 2.0).floor() * 2.0 * cells }
}

impl Animation {
    pub fn add_frame(&mut self, run: &Run, colouring: &mut Colouring) {
        let snapshot = Snapshot::of(run, side(run), colouring);
        let indexed = snapshot.drawing().map(|drawing| IndexedImage::of(drawing, LIGHT.paper, &mut self.stencils));
        // What a frame leaves out stays as it was, as the legend mostly does.
        let shown = indexed.as_ref().map(|image| image.down_to_last_change(self.last.as_ref()));
        self.waiting.push(shown.map_or(Waiting::FullColour(snapshot), Waiting::Indexed));
        self.last = indexed;
        if self.waiting.len() >= 4 * rayon::current_num_threads() {
            self.encode_waiting();
        }
    }

    fn encode_waiting(&mut self) {
        self.frames.par_extend(self.waiting.par_drain(..).map(|waiting| {
            let mut frame = match waiting {
                Waiting::Indexed(IndexedImage { size: [width, height], colours, pixels, .. }) => {
                    let palette: Vec<u8> = colours.into_iter().flat_map(|colour| colour.0).collect();
                    Frame::from_palette_pixels(width, height, pixels, palette, None)
                }
                Waiting::FullColour(snapshot) => {
                    let mut picture = snapshot.pixels();
                    Frame::from_rgba_speed(picture.width() as u16, picture.height() as u16, picture.data_mut(), 30)
                }
            };
            frame.delay = DELAY;
            frame.make_lzw_pre_encoded();
            frame
        }));
    }

    /// The GIF loops, with a pause on the last frame.
    pub fn write(mut self, out: impl Write) -> io::Result<()> {
        self.encode_waiting();
        let Some(last) = self.frames.last_mut() else { return Ok(()) };
        last.delay = LAST_DELAY;
        let encode = |mut encoder: Encoder<_>| {
            encoder.set_repeat(Repeat::Infinite)?;
            self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
            encoder.into_inner().map(drop)
        };
        Encoder::new(out, self.frames[0].width, self.frames[0].height, &[]).and_then(encode).map_err(io::Error::other)
    }
}
