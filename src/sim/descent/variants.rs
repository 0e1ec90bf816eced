//! The variants of each bit that the living have, or have inherited: each founder's, and the mutations of those.
//!
//! The variants of a bit form a tree, under a root that stands for no variant. A mutation is fixed at the moment when
//! nobody is left that has, or descends from, anything beside it.

use super::graph::Ancestor;
use super::slab::Slab;

const NOT_FIXED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    /// In whom it arose.
    critter: u64,
    edits: u32,
    pub state: bool,
    pub arose_at: u64,
    fixed_at: u64,
    pub parent: u32,
    children: u32,
    /// The exclusive or of their numbers, which is the number of an only child.
    children_xor: u32,
}

impl Variant {
    pub fn ancestor(&self) -> Ancestor {
        Ancestor { critter: self.critter, edits: self.edits }
    }

    /// The first tick at which all the living had inherited it.
    pub fn fixed_at(&self) -> Option<u64> {
        (self.fixed_at != NOT_FIXED).then_some(self.fixed_at)
    }
}

#[derive(Clone, Debug)]
pub struct Variants {
    /// The root of each bit has that bit's number.
    variants: Slab<Variant>,
    /// By variant: the living that have it unchanged. It is kept apart since each birth and death counts every bit here.
    carriers: Vec<u32>,
    /// By bit: a variant that all the living have inherited, from which the search for the next one goes on.
    last_fixed: Vec<u32>,
}

impl Variants {
    pub fn new(length: u16) -> Self {
        let mut variants = Slab::default();
        let roots: Vec<u32> = (0..length).map(|_| variants.take()).collect();
        Self { variants, carriers: vec![0; length.into()], last_fixed: roots }
    }

    pub fn get(&self, variant: u32) -> &Variant {
        &self.variants[variant]
    }

    /// One more than the highest number.
    pub fn count(&self) -> usize {
        self.carriers.len()
    }

    fn is_root(&self, variant: u32) -> bool {
        (variant as usize) < self.last_fixed.len()
    }

    /// A variant and those that it came from, back to a founder's.
    pub fn line(&self, variant: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(variant), |&one| Some(self.variants[one].parent))
            .take_while(|&one| !self.is_root(one))
    }

    /// The variants of a bit that all the living have inherited, from a founder's on.
    pub fn fixed(&self, bit: usize) -> impl Iterator<Item = u32> {
        std::iter::successors(self.sole_heir(bit as u32), |&one| self.sole_heir(one))
    }

    /// The child through which all who descend from a variant do so, if there is one.
    #[inline]
    fn sole_heir(&self, number: u32) -> Option<u32> {
        let variant = &self.variants[number];
        (self.carriers[number as usize] == 0 && variant.children == 1).then_some(variant.children_xor)
    }

    /// A new variant, which must be given a carrier.
    #[inline]
    fn add(&mut self, parent: u32, state: bool, Ancestor { critter, edits }: Ancestor, arose_at: u64) -> u32 {
        let variant = Variant { critter, edits, state, arose_at, fixed_at: NOT_FIXED, parent, ..Variant::default() };
        let number = self.variants.add(variant);
        self.carriers.resize(self.variants.all().len(), 0);
        self.variants[parent].children += 1;
        self.variants[parent].children_xor ^= number;
        number
    }

    pub fn add_founders(&mut self, bit: usize, state: bool, founder: Ancestor, tick: u64) -> u32 {
        self.last_fixed[bit] = bit as u32;
        self.add(bit as u32, state, founder, tick)
    }

    #[inline]
    pub fn add_mutation(&mut self, parent: u32, mutant: Ancestor, tick: u64) -> u32 {
        self.add(parent, !self.variants[parent].state, mutant, tick)
    }

    /// Counts a critter that has these variants, one for each bit.
    #[inline]
    pub fn add_carrier(&mut self, genome: &[u32]) {
        let carriers = &mut self.carriers[..];
        genome.iter().for_each(|&variant| carriers[variant as usize] += 1);
    }

    /// The reverse. What all the others have inherited is then fixed, at `tick`.
    #[inline]
    pub fn remove_carrier(&mut self, genome: &[u32], tick: u64) {
        let mut bit = 0;
        loop {
            let carriers = &mut self.carriers[..];
            let was_last = |&variant: &u32| {
                carriers[variant as usize] -= 1;
                carriers[variant as usize] == 0
            };
            let Some(further) = genome[bit..].iter().position(was_last) else { return };
            bit += further;
            self.lose_last_carrier(genome[bit], bit, tick);
            bit += 1;
        }
    }

    fn lose_last_carrier(&mut self, mut number: u32, bit: usize, tick: u64) {
        while !self.is_root(number) && self.carriers[number as usize] == 0 && self.variants[number].children == 0 {
            let parent = self.variants[number].parent;
            self.variants[parent].children -= 1;
            self.variants[parent].children_xor ^= number;
            self.variants.free(number);
            if self.last_fixed[bit] == number {
                self.last_fixed[bit] = parent;
            }
            number = parent;
        }
        while let Some(heir) = self.sole_heir(self.last_fixed[bit]) {
            self.variants[heir].fixed_at = self.variants[heir].fixed_at.min(tick);
            self.last_fixed[bit] = heir;
        }
    }

    pub fn bytes(&self) -> usize {
        self.variants.bytes() + size_of_val(&self.carriers[..])
    }
}
