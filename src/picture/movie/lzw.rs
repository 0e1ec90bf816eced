//! A GIF frame's compression, in a third of the `gif` crate's time: with a frame's few colours, the code that follows a
//! code can be looked up in a plain table.

const MOST_CODES: usize = 4096;

/// The least size of a code, and then the codes. `pixels` is not empty.
pub fn compress(pixels: &[u8]) -> Vec<u8> {
    let colours = (1 + usize::from(pixels.iter().copied().fold(0, u8::max))).max(4).next_power_of_two();
    let (clear, end, first_width) = (colours as u16, colours as u16 + 1, colours.ilog2() + 1);
    // By a pixel and the code of a run of pixels: the code of that run with the pixel added, or 0.
    let mut longer = vec![[0u16; MOST_CODES]; colours];
    // The entries of that table which are in use, in the order of their codes.
    let mut entries: Vec<(u8, u16)> = Vec::with_capacity(MOST_CODES);
    let mut out = Bits { bytes: vec![colours.ilog2() as u8], waiting: 0, count: 0, width: first_width };
    out.put(clear);
    let mut run = u16::from(pixels[0]);
    for &pixel in &pixels[1..] {
        let entry = &mut longer[usize::from(pixel)][usize::from(run) % MOST_CODES];
        if *entry != 0 {
            run = *entry;
            continue;
        }
        out.put(run);
        let code = end + 1 + entries.len() as u16;
        if usize::from(code) < MOST_CODES {
            *entry = code;
            entries.push((pixel, run));
            out.width = code.ilog2() + 1;
        } else {
            out.put(clear);
            entries.drain(..).for_each(|(pixel, run)| longer[usize::from(pixel)][usize::from(run)] = 0);
            out.width = first_width;
        }
        run = pixel.into();
    }
    out.put(run);
    // A reader makes one more code after the last run.
    out.width = (usize::from(end) + 1 + entries.len()).min(MOST_CODES - 1).ilog2() + 1;
    out.put(end);
    out.bytes.extend(&out.waiting.to_le_bytes()[..out.count.div_ceil(8) as usize]);
    out.bytes
}

/// Codes one after another, the lowest bit first.
struct Bits {
    bytes: Vec<u8>,
    waiting: u64,
    /// Of the bits that are waiting.
    count: u32,
    /// Of a code.
    width: u32,
}

impl Bits {
    #[inline(always)]
    fn put(&mut self, code: u16) {
        self.waiting |= u64::from(code) << self.count;
        self.count += self.width;
        if self.count >= u32::BITS {
            self.bytes.extend((self.waiting as u32).to_le_bytes());
            (self.waiting, self.count) = (self.waiting >> u32::BITS, self.count - u32::BITS);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::brain::Luck;

    #[test]
    fn the_gif_crate_reads_back_the_pixels() {
        let luck = &mut Luck::new(1);
        let lengths = (1..600).chain((4_000..4_200).step_by(3)).chain([u16::MAX]);
        for (width, colours) in lengths.flat_map(|length| [1, 2, 5, 64, 256].map(|colours| (length, colours))) {
            let pixels: Vec<u8> = (0..width).map(|_| luck.below(colours) as u8).collect();
            let frame = gif::Frame { width, height: 1, buffer: super::compress(&pixels).into(), ..Default::default() };
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[0; 3 * 256]).unwrap();
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&file[..]).unwrap();
            let read = decoder.read_next_frame().unwrap().unwrap();
            assert!(*read.buffer == pixels, "{width} pixels of {colours} colours");
        }
    }
}
