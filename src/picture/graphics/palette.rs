//! The one palette, in a light and a dark form. Its hues follow Okabe and Ito's set for
//! colour-blind readers, and nothing is told by colour alone: each kind of thing has a shape too.

use std::fmt;

use crate::sim::Family;

/// An opaque sRGB colour. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

const fn rgb(hex: u32) -> Colour {
    Colour([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

const fn rgbs<const N: usize>(hexes: [u32; N]) -> [Colour; N] {
    let (mut colours, mut next) = ([BLACK; N], 0);
    while next < N {
        colours[next] = rgb(hexes[next]);
        next += 1;
    }
    colours
}

impl Colour {
    /// This colour, `share` (0 to 1) of the way to `other`.
    pub fn towards(self, other: Colour, share: f32) -> Colour {
        Colour(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// For the shaded side of a shape.
    pub fn darker(self) -> Colour {
        self.towards(BLACK, 0.35)
    }

    /// For the lit side of a shape.
    pub fn lighter(self) -> Colour {
        self.towards(WHITE, 0.35)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub const WHITE: Colour = rgb(0xffffff);
pub const BLACK: Colour = rgb(0x101216);

/// The grey of a body or of the ground, from 0 (white) to 1 (black). It is the same in both palettes.
pub fn grey(shade: f32) -> Colour {
    rgb(0xf7f5ee).towards(rgb(0x1a1a1c), shade)
}

/// How many groups have a hue of their own. Further ones have shades.
pub const GROUP_HUES: usize = 10;

/// Colours by what they are for.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// Behind panels, charts and pages.
    pub paper: Colour,
    /// Around the world, and between its cells.
    pub backdrop: Colour,
    /// An empty cell.
    pub ground: Colour,
    /// Text.
    pub ink: Colour,
    /// Lesser text, axes and marks.
    pub muted: Colour,
    /// Grid lines and borders.
    pub rule: Colour,
    /// What is selected, or felt right now.
    pub accent: Colour,
    pub warning: Colour,
    pub plant: Colour,
    pub wall: Colour,
    pub matable: Colour,
    /// A body that lives on meat alone.
    pub hunter: Colour,
    /// The burst around one that has just caught its prey.
    pub kill: Colour,
    /// A critter that the colouring does not bear on.
    pub untinted: Colour,
    /// The ground of a lit region and of a dark one, before their tinge.
    pub day: Colour,
    pub night: Colour,
    /// How much darker than a lit region's tiles the seams between them are, from 0 to 1.
    pub seam: f32,
    /// Shallow and deep.
    pub sea: [Colour; 2],
    /// How much whiter than the sea its waves are, from 0 to 1.
    pub foam: f32,
    /// The named foods.
    foods: [Colour; 7],
    regions: [Colour; 8],
    groups: [Colour; GROUP_HUES],
    /// Plain stone first. None is like the colour of a species.
    blocks: [Colour; 6],
    series: [Colour; 6],
    ramp: [Colour; 3],
}

pub const LIGHT: Palette = Palette {
    paper: rgb(0xfcfbf8),
    backdrop: rgb(0xe3e0d6),
    ground: rgb(0xf5f3ea),
    ink: rgb(0x20242b),
    muted: rgb(0x626973),
    rule: rgb(0xd8d6ce),
    accent: rgb(0x0067a5),
    warning: rgb(0xb34700),
    plant: rgb(0x2ba57e),
    wall: rgb(0x4a4f59),
    matable: rgb(0xc8169a),
    hunter: rgb(0x9c0f3a),
    kill: rgb(0xffb400),
    untinted: rgb(0x8b9099),
    day: rgb(0xfffef4),
    seam: 0.07,
    night: rgb(0x33364d),
    sea: rgbs([0xa9dbe6, 0x76b0d4]),
    foam: 0.45,
    foods: rgbs([0xd2405c, 0xc9a227, 0x8d6bd1, 0xa9683c, 0x3f9fd0, 0xe58bb0, 0x7f9c2c]),
    regions: rgbs([0x50627e, 0xa89770, 0x66805f, 0x96758b, 0x3d6a6b, 0x9fabb8, 0x6e5a50, 0xc0a3a0]),
    groups: rgbs([0xe58a00, 0x1478d4, 0xd92b9c, 0x7b4ae0, 0xdc3d1e, 0x00a5b8, 0x8c5a2b, 0x86a800, 0xf07f9a, 0x27407f]),
    blocks: [rgb(0x8f949c), rgb(0x6b4228), rgb(0xee98a8), rgb(0x17503c), rgb(0x7a1238), rgb(0xb48ce8)],
    series: [rgb(0xdb8b00), rgb(0x0072b2), rgb(0xc44a00), rgb(0x56b4e9), rgb(0x3b2d80), rgb(0x8f8a1c)],
    ramp: [rgb(0xe6b422), rgb(0xb5563c), rgb(0x1d2f7a)],
};

pub const DARK: Palette = Palette {
    paper: rgb(0x1b1f26),
    backdrop: rgb(0x101318),
    ground: rgb(0x20262e),
    ink: rgb(0xe6e8eb),
    muted: rgb(0x9ba3ae),
    rule: rgb(0x343b46),
    accent: rgb(0x6cc0f0),
    warning: rgb(0xff9a57),
    plant: rgb(0x1fa87d),
    wall: rgb(0x69717f),
    matable: rgb(0xf557cb),
    hunter: rgb(0xf5335c),
    kill: rgb(0xffd21f),
    untinted: rgb(0x7d8592),
    day: rgb(0x292d31),
    seam: 0.25,
    night: rgb(0x030307),
    sea: rgbs([0x17496b, 0x102a48]),
    foam: 0.14,
    foods: rgbs([0xd9566f, 0xc9a83c, 0x9b80d6, 0xb87c50, 0x4aa3cf, 0xdd93b3, 0x8fab3e]),
    regions: rgbs([0x8498b8, 0xbcae8c, 0x84a17e, 0xa9879e, 0x8fbfbc, 0x66737f, 0x927868, 0xc9b2ba]),
    groups: rgbs([0xffb02e, 0x4aa8ff, 0xff62c4, 0xad8bff, 0xff6a47, 0x2fdbe8, 0xcf9d6b, 0xbce03a, 0xffb3c4, 0xd5e3ff]),
    blocks: [rgb(0x9ba1ab), rgb(0x96643c), rgb(0xb42d50), rgb(0xb4dc96), rgb(0xf0a0a8), rgb(0x7d468c)],
    series: [rgb(0xf2ae26), rgb(0x56b4e9), rgb(0xe8661c), rgb(0xd7ecfa), rgb(0x8f82e8), rgb(0xf0e442)],
    ramp: [rgb(0x4a63c4), rgb(0xd0785c), rgb(0xffe95e)],
};

impl Palette {
    /// The colour of the `index`th species, or line of a chart. After six they return in shades.
    pub fn series(&self, index: usize) -> Colour {
        let (round, hue) = (index / self.series.len(), index % self.series.len());
        self.series[hue].towards(self.ink, (round % 4) as f32 * 0.2)
    }

    /// The colour of a food: 0 is plants, and the named foods follow.
    pub fn food(&self, food: usize) -> Colour {
        food.checked_sub(1).map_or(self.plant, |named| self.foods[named % self.foods.len()])
    }

    /// The colour of a region's lines in charts. Its ground has a tinge of it. They are all greyish, so that none is
    /// taken for the colour of a critter.
    pub fn region(&self, region: usize) -> Colour {
        self.hue_or_shade(&self.regions, region)
    }

    /// Founders' hues step by the golden ratio, so that those of neighbouring ids lie far apart. They leave out the
    /// green of plants, and come in three strengths.
    pub fn family(&self, family: Family) -> Colour {
        let id = match family {
            Family::Named(number) => return self.series(number),
            Family::Founder(id) => id,
        };
        let hue = 175.0 + 285.0 * (id as f64 * 0.618_033_988_75).fract() as f32;
        let channel = |offset: f32| (((hue / 60.0 + offset) % 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        let pure = Colour([0.0, 4.0, 2.0].map(|offset| (60.0 + 185.0 * channel(offset)) as u8));
        let (other, share) = [(self.ink, 0.15), (self.ink, 0.45), (self.paper, 0.18)][(id % 3) as usize];
        pure.towards(other, share)
    }

    pub fn group(&self, colour: usize) -> Colour {
        self.hue_or_shade(&self.groups, colour)
    }

    fn hue_or_shade(&self, hues: &[Colour], index: usize) -> Colour {
        let (other, share) =
            [(WHITE, 0.0), (BLACK, 0.38), (WHITE, 0.42), (self.untinted, 0.55)][index / hues.len() % 4];
        hues[index % hues.len()].towards(other, share)
    }

    /// A block's colour, counted from 0.
    pub fn block(&self, colour: u8) -> Colour {
        self.blocks[usize::from(colour) % self.blocks.len()]
    }

    /// A scale from 0 to 1 that also reads in greyscale: the more, the further from the paper.
    pub fn ramp(&self, share: f32) -> Colour {
        let [low, middle, high] = self.ramp;
        match share.clamp(0.0, 1.0) * 2.0 {
            along if along < 1.0 => low.towards(middle, along),
            along => middle.towards(high, along - 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Relative luminance, as WCAG 2 defines it.
    fn luminance(colour: Colour) -> f32 {
        let [red, green, blue] = colour.0.map(|c| ((f32::from(c) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(a: Colour, b: Colour) -> f32 {
        let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn text_has_the_contrast_that_wcag_asks_for() {
        for palette in [&LIGHT, &DARK] {
            for text in [palette.ink, palette.muted, palette.accent, palette.warning] {
                assert!(contrast(text, palette.paper) >= 4.5, "{text} on {}", palette.paper);
            }
        }
    }

    fn distance(a: Colour, b: Colour) -> u32 {
        (0..3).map(|k| u32::from(a.0[k].abs_diff(b.0[k]))).sum()
    }

    #[test]
    fn no_region_has_the_colour_of_a_critter() {
        for palette in [&LIGHT, &DARK] {
            for region in palette.regions {
                for critter in palette.groups.into_iter().chain(palette.series) {
                    assert!(distance(region, critter) >= 50, "{region} is like {critter}");
                }
            }
        }
    }

    #[test]
    fn no_block_has_the_colour_of_a_species_or_of_another_block() {
        for palette in [&LIGHT, &DARK] {
            for block in 0..crate::config::MAX_COLOURS {
                let earlier = (0..block).map(|other| palette.block(other));
                for other in earlier.chain(palette.series).chain([palette.plant, palette.matable]) {
                    assert!(distance(palette.block(block), other) >= 75, "block {block} is like {other}");
                }
            }
        }
    }

    #[test]
    fn the_ramp_reads_in_greyscale() {
        for palette in [&LIGHT, &DARK] {
            let steps = (0..=10).map(|k| contrast(palette.ramp(k as f32 / 10.0), palette.ground));
            assert!(steps.is_sorted());
        }
    }
}
