//! A genome's rows and actions, in words.

use std::sync::Arc;

use super::{Anatomy, POSITIONS, Stimulus};

const PLACES: [&str; POSITIONS] =
    ["ahead", "ahead on the right", "behind on the right", "behind", "behind on the left", "ahead on the left"];

/// By [`Action::index`](super::Action::index).
pub(crate) const ACTION_WORDS: [&str; 9] = [
    "move ahead",
    "turn 60° right",
    "turn 120° right",
    "turn around",
    "turn 120° left",
    "turn 60° left",
    "rest",
    "take a block",
    "drop its block",
];

/// What it takes to name the rows of one species' genomes.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Vocabulary {
    pub anatomy: Anatomy,
    /// What feels soft and has no rows of its own, as in "facing a plant".
    pub food: &'static str,
    /// The number in its world, and the name, of each food that has rows.
    pub named_foods: Vec<(usize, Arc<str>)>,
}

impl Vocabulary {
    pub fn classic(food: &'static str) -> Self {
        Self { anatomy: Anatomy::default(), food, named_foods: Vec::new() }
    }

    /// What the rows of a sense are called together.
    pub fn sense(&self, stimulus: Stimulus) -> &str {
        match stimulus {
            Stimulus::Touch { .. } => "touch",
            Stimulus::Food { nth, .. } => &self.named_foods[nth].1,
            Stimulus::Seen { .. } => "food seen",
            Stimulus::Block { .. } => "block",
            Stimulus::Load { .. } => "load",
            Stimulus::Prey { .. } => "prey",
            Stimulus::Hunter { .. } => "hunter",
        }
    }

    /// What follows "when", as in "when it is soft ahead".
    pub fn condition(&self, stimulus: Stimulus) -> String {
        match stimulus {
            Stimulus::Touch { position, texture } => format!("it is {} {}", texture.name(), PLACES[position]),
            Stimulus::Food { position, .. } => format!("it touches {} {}", self.sense(stimulus), PLACES[position]),
            Stimulus::Seen { position } => format!("it sees food {}", PLACES[position]),
            Stimulus::Block { position } => format!("it touches a block {}", PLACES[position]),
            Stimulus::Prey { position } => format!("it touches prey {}", PLACES[position]),
            Stimulus::Hunter { position } => format!("it senses a hunter {}", PLACES[position]),
            Stimulus::Load { laden } => format!("it carries {}", if laden { "a block" } else { "nothing" }),
        }
    }
}
