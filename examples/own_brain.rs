//! The whole `hexarium` command, window included, with one more brain.
//!
//! `cargo run --release --example own_brain -- evol1 --set brain=grazer`

use std::process::ExitCode;

use hexarium::{Action, Brain, Luck, Senses, Texture};

/// Heads for any food it feels. With none, it circles where it last ate, and later strikes out.
struct Grazer;

/// The one number it remembers.
const TICKS_SINCE_FOOD: usize = 0;

impl Brain for Grazer {
    fn memory(&self) -> usize {
        1
    }

    fn decide(&self, senses: &Senses, memory: &mut [f32], luck: &mut Luck) -> Action {
        let food = senses.textures.iter().position(|&texture| texture == Texture::Soft);
        memory[TICKS_SINCE_FOOD] = if food.is_some() { 0.0 } else { memory[TICKS_SINCE_FOOD] + 1.0 };
        match food {
            Some(0) => Action::Move,
            Some(side) => Action::Turn(side as u8),
            None if senses.textures[0] != Texture::Empty => Action::Turn(1 + luck.below(5) as u8),
            None if memory[TICKS_SINCE_FOOD] < 6.0 && luck.chance(0.3) => Action::Turn(1),
            None => Action::Move,
        }
    }
}

fn main() -> ExitCode {
    hexarium::register_brain("grazer", Grazer).expect("no other brain has that name");
    hexarium::main()
}
