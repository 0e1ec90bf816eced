//! What a bit of a genome stands for.

use crate::brain::ACTION_WORDS;
use crate::config::World;

/// The trait that a bit of a species' genomes belongs to, such as "move ahead when it is soft ahead".
pub fn trait_in_words(world: &World, species: usize, bit: usize) -> String {
    let vocabulary = world.vocabulary(species);
    let (row, action) = world.species()[species].genome_shape().trait_of(bit);
    format!("{} when {}", ACTION_WORDS[action], vocabulary.condition(vocabulary.anatomy.stimuli()[row]))
}

/// What is added to a bit's trait when the bit flips to `state`, 0 or 1.
pub fn change_of_trait(world: &World, species: usize, bit: usize, state: u8) -> i8 {
    let width = usize::from(world.species()[species].bits_per_trait);
    (1 << (width - 1 - bit % width)) * if state == 1 { 1 } else { -1 }
}
