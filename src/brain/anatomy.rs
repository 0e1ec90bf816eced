//! What the rows and columns of a genome stand for.
//!
//! ```text
//! rows     24      touch: each texture at each position
//!          6 each  each other food that it eats, at each position
//!          6       with eyes: food seen in each direction
//!          6 + 2   if it carries: a block at each position; no load; a load
//!          6       if it feels prey: one of its own species that it could eat, at each position
//!          6       if it feels hunters: what could eat it, at each position
//! columns  7       move, five turns, rest
//!          2       if it carries: take, drop
//! ```
//!
//! Each neighbouring cell counts by one row: that of its food, block, prey or hunter if there is one, and otherwise
//! that of its texture. What is seen beyond it counts besides: food by the row of the eyes, a hunter by the hunter's.

use super::{ACTIONS, Action, POSITIONS, Senses, Shape, TEXTURES, Texture, TraitTable, touch_row, touch_rows};
use crate::error::Error;

/// Besides plants.
pub(crate) const MAX_OTHER_FOODS: u8 = 7;

/// The senses and actions that a species' genomes have. The default is the original's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Anatomy {
    /// The named foods that it eats.
    pub other_foods: u8,
    pub eyes: bool,
    pub carries: bool,
    #[serde(default)]
    pub prey: bool,
    #[serde(default)]
    pub hunters: bool,
}

/// What one row of a genome stands for. Positions count clockwise from 0, which is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stimulus {
    Touch {
        position: usize,
        texture: Texture,
    },
    /// `nth` counts the named foods that the species eats, from 0.
    Food {
        position: usize,
        nth: usize,
    },
    Seen {
        position: usize,
    },
    Block {
        position: usize,
    },
    Load {
        laden: bool,
    },
    Prey {
        position: usize,
    },
    Hunter {
        position: usize,
    },
}

impl Anatomy {
    /// Every anatomy that a world can give, the simplest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let both = [(false, false), (true, false), (false, true), (true, true)];
        both.into_iter().flat_map(move |(prey, hunters)| {
            let with_foods =
                move |other_foods| both.map(|(eyes, carries)| Self { other_foods, eyes, carries, prey, hunters });
            (0..=MAX_OTHER_FOODS).flat_map(with_foods)
        })
    }

    #[inline(always)]
    pub fn is_classic(self) -> bool {
        self == Self::default()
    }

    pub fn actions(self) -> usize {
        if self.carries { Action::Drop.index() + 1 } else { ACTIONS }
    }

    pub fn shape(self, bits_per_trait: u8) -> Shape {
        let rows = self.row(Stimulus::Hunter { position: 0 }) + POSITIONS * usize::from(self.hunters);
        Shape::new(rows, self.actions(), bits_per_trait).expect("a world's limits are within a table's")
    }

    /// The row of a stimulus that this anatomy has.
    #[inline(always)]
    pub fn row(self, stimulus: Stimulus) -> usize {
        let first_food = POSITIONS * TEXTURES;
        let first_seen = first_food + POSITIONS * usize::from(self.other_foods);
        let first_block = first_seen + POSITIONS * usize::from(self.eyes);
        let first_prey = first_block + (POSITIONS + 2) * usize::from(self.carries);
        let first_hunter = first_prey + POSITIONS * usize::from(self.prey);
        match stimulus {
            Stimulus::Touch { position, texture } => touch_row(position, texture),
            Stimulus::Food { position, nth } => first_food + POSITIONS * nth + position,
            Stimulus::Seen { position } => first_seen + position,
            Stimulus::Block { position } => first_block + position,
            Stimulus::Load { laden } => first_block + POSITIONS + usize::from(laden),
            Stimulus::Prey { position } => first_prey + position,
            Stimulus::Hunter { position } => first_hunter + position,
        }
    }

    /// What each row stands for, in order.
    pub fn stimuli(self) -> Vec<Stimulus> {
        let touch =
            (0..POSITIONS).flat_map(|position| Texture::ALL.map(|texture| Stimulus::Touch { position, texture }));
        let foods = (0..self.other_foods.into())
            .flat_map(|nth| (0..POSITIONS).map(move |position| Stimulus::Food { position, nth }));
        let seen = (0..POSITIONS).map(|position| Stimulus::Seen { position }).filter(|_| self.eyes);
        let blocks = (0..POSITIONS).map(|position| Stimulus::Block { position });
        let carrying = blocks.chain([false, true].map(|laden| Stimulus::Load { laden })).filter(|_| self.carries);
        let prey = (0..POSITIONS).map(|position| Stimulus::Prey { position }).filter(|_| self.prey);
        let hunters = (0..POSITIONS).map(|position| Stimulus::Hunter { position }).filter(|_| self.hunters);
        touch.chain(foods).chain(seen).chain(carrying).chain(prey).chain(hunters).collect()
    }

    /// The designed forager, which treats each food and prey as a plant, and makes no use of eyes or of carrying.
    pub fn perfect(self, bits_per_trait: u8) -> TraitTable {
        let classic = TraitTable::perfect(Shape::touch(bits_per_trait));
        if self.is_classic() { classic } else { self.fit(&classic, bits_per_trait).unwrap_or(classic) }
    }

    /// A genome for this anatomy, from one whose own is not known: one of its length, or a classic one. `None` for any
    /// other.
    pub fn fit(self, genome: &TraitTable, bits_per_trait: u8) -> Option<TraitTable> {
        let is_classic = genome.shape() == Shape::touch(bits_per_trait);
        let of_its_length = genome.reshaped(self.shape(bits_per_trait));
        of_its_length.or_else(|| is_classic.then(|| self.convert(genome, Self::default(), |_| None)))
    }

    /// A genome of the anatomy `from`, row by row in this one. `same_food` finds each of this one's foods in `from`.
    ///
    /// Where `from` lacks a row, a food or prey is treated as a plant, a hunter as anything fuzzy, and the rest is 0.
    pub(super) fn convert(
        self,
        genome: &TraitTable,
        from: Self,
        same_food: impl Fn(usize) -> Option<usize>,
    ) -> TraitTable {
        let mut converted = TraitTable::blank(self.shape(genome.shape().bits_per_trait()));
        for (row, stimulus) in self.stimuli().into_iter().enumerate() {
            let source = match stimulus {
                Stimulus::Food { position, nth } => match same_food(nth) {
                    Some(nth) => Stimulus::Food { position, nth },
                    None => Stimulus::Touch { position, texture: Texture::Soft },
                },
                Stimulus::Prey { position } if !from.prey => Stimulus::Touch { position, texture: Texture::Soft },
                Stimulus::Hunter { position } if !from.hunters => Stimulus::Touch { position, texture: Texture::Fuzzy },
                Stimulus::Seen { .. } if !from.eyes => continue,
                Stimulus::Block { .. } | Stimulus::Load { .. } if !from.carries => continue,
                same => same,
            };
            for action in 0..self.actions().min(from.actions()) {
                converted.set(row, action, genome.get(from.row(source), action));
            }
        }
        converted
    }
}

impl TraitTable {
    /// One trait: what feeling `texture` at `position` adds to the value of `action`.
    ///
    /// # Panics
    /// If the genome has no such position or action.
    pub fn trait_for(&self, position: usize, texture: Texture, action: Action) -> u8 {
        self.get(touch_row(position, texture), action.index())
    }

    /// The value of each action (move, turns of 1 to 5 sixths, rest) for six textures felt.
    ///
    /// # Panics
    /// If the genome lacks the rows of touch, or those actions. No world's does.
    pub fn sums(&self, felt: &[Texture; 6]) -> [u8; 7] {
        let sums = self.as_ref().sums(touch_rows(felt));
        std::array::from_fn(|action| sums.values()[action])
    }
}

impl Senses {
    /// The rows of its genome that stand for what it senses now.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = usize> + use<> {
        let (anatomy, mut rows, mut count) = (self.anatomy, [0u8; 2 * POSITIONS + 1], 0);
        let mut add = |stimulus, is_sensed: bool| {
            rows[count] = anatomy.row(stimulus) as u8;
            count += usize::from(is_sensed);
        };
        for position in 0..POSITIONS {
            match (self.foods[position], self.blocks[position]) {
                (Some(nth), _) if nth < anatomy.other_foods => add(Stimulus::Food { position, nth: nth.into() }, true),
                (_, Some(_)) if anatomy.carries => add(Stimulus::Block { position }, true),
                _ if anatomy.prey && self.prey[position] => add(Stimulus::Prey { position }, true),
                _ if anatomy.hunters && self.hunters[position] => add(Stimulus::Hunter { position }, true),
                _ => add(Stimulus::Touch { position, texture: self.textures[position] }, true),
            }
            match self.hunters_seen[position] {
                true if anatomy.hunters => add(Stimulus::Hunter { position }, true),
                _ => add(Stimulus::Seen { position }, anatomy.eyes & self.seen[position]),
            }
        }
        add(Stimulus::Load { laden: self.load.is_some() }, anatomy.carries);
        rows.into_iter().take(count).map(usize::from)
    }
}

/// Reads a genome of any world, from its bits alone. Where several shapes have that length it takes the classic one,
/// or else the simplest; a world reads the bits anew in its own shape.
impl std::str::FromStr for TraitTable {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let length = super::table::count_bits(text)?;
        let wider = [2, 1, 3, 4].into_iter().flat_map(|bits| Anatomy::all().map(move |anatomy| anatomy.shape(bits)));
        match (1..=4).map(Shape::touch).chain(wider).find(|shape| shape.bits() == length) {
            Some(shape) => Self::parse(text, shape),
            None => Err(Error::input(format!(
                "a genome has 336 bits (168, 504 or 672 with another bits_per_trait), but this one has {length}"
            ))),
        }
    }
}

impl<'de> serde::Deserialize<'de> for TraitTable {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
