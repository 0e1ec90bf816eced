//! A run as an animated GIF.

use std::io::{self, Write};

use gif::{Encoder, Frame, Repeat};
use rayon::prelude::*;

use super::snapshot::Snapshot;
use super::tint::{Colouring, Tint};
use crate::sim::Run;

/// The world's longer side, in pixels.
const SIDE: f32 = 560.0;
/// In hundredths of a second.
const DELAY: u16 = 10;
const LAST_DELAY: u16 = 150;

pub struct Animation {
    colouring: Colouring,
    /// The frames that are drawn and compressed.
    frames: Vec<Frame<'static>>,
    /// These are drawn together, once there are enough for all threads.
    waiting: Vec<Snapshot>,
}

impl Animation {
    pub fn new(tint: Tint) -> Self {
        Self { colouring: Colouring::by(tint), frames: Vec::new(), waiting: Vec::new() }
    }

    pub fn add_frame(&mut self, run: &Run) {
        self.waiting.push(Snapshot::of(run, SIDE, &mut self.colouring));
        if self.waiting.len() >= 4 * rayon::current_num_threads() {
            self.encode_waiting();
        }
    }

    fn encode_waiting(&mut self) {
        self.frames.par_extend(self.waiting.par_drain(..).map(|snapshot| {
            let mut picture = snapshot.pixels();
            let (width, height) = (picture.width() as u16, picture.height() as u16);
            let mut frame = Frame { delay: DELAY, ..Frame::from_rgba_speed(width, height, picture.data_mut(), 30) };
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
