//! The exercise that this world comes from: write how a critter chooses an action, how two genomes are crossed, and how
//! one mutates. Then watch them evolve a population, in the window or by any command:
//!
//! `cargo run --release --example own_operators -- nursery --set own_operators=decide,crossover,mutate`
//!
//! Name only some of the three to use the built-in ones for the rest. `cargo test --example own_operators` checks them.

use std::process::ExitCode;

use hexarium::{Action, Luck, Operators, Senses, TraitTable};

/// Adds up, for each action, the traits of what is sensed, and takes one of the highest.
fn decide(genome: &TraitTable, senses: &Senses, luck: &mut Luck) -> Action {
    let sum = |action: usize| senses.rows().map(|row| u32::from(genome.get(row, action))).sum::<u32>();
    let sums: Vec<u32> = (0..genome.shape().actions()).map(sum).collect();
    let best: Vec<usize> = (0..sums.len()).filter(|&action| Some(&sums[action]) == sums.iter().max()).collect();
    Action::numbered(best[luck.below(best.len() as u32) as usize])
}

/// Swaps all bits from a random one on.
fn crossover(a: &mut TraitTable, b: &mut TraitTable, luck: &mut Luck) {
    let length = a.shape().bits();
    for bit in 1 + luck.below(length as u32 - 1) as usize..length {
        let (of_a, of_b) = (a.bit(bit), b.bit(bit));
        a.set_bit(bit, of_b);
        b.set_bit(bit, of_a);
    }
}

/// Flips one bit in two hundred.
fn mutate(genome: &mut TraitTable, luck: &mut Luck) {
    for bit in 0..genome.shape().bits() {
        if luck.chance(0.005) {
            genome.flip(bit);
        }
    }
}

fn main() -> ExitCode {
    hexarium::register_operators(Operators::new().decide(decide).crossover(crossover).mutate(mutate));
    hexarium::main()
}

#[cfg(test)]
mod tests {
    use hexarium::{Run, Shape, Texture, World};

    use super::*;

    #[test]
    fn a_trait_for_food_ahead_decides_only_when_food_is_ahead() {
        let (mut genome, luck) = (TraitTable::blank(Shape::CLASSIC), &mut Luck::new(1));
        genome.set(Texture::Soft as usize, Action::Move.index(), 3);
        let mut moves =
            |ahead| (0..70).filter(|_| decide(&genome, &Senses::new([ahead; 6]), luck) == Action::Move).count();
        assert_eq!(moves(Texture::Soft), 70);
        assert!(moves(Texture::Empty) < 25);
    }

    #[test]
    fn together_they_evolve_foragers_and_without_selection_they_do_not() {
        let late_meals = |replace: &str| -> u64 {
            let world = World::built_in("nursery").unwrap();
            let world =
                world.with_operators(Operators::new().decide(decide).crossover(crossover).mutate(mutate)).unwrap();
            let of_seed = |seed: u64| {
                let mut run =
                    Run::new(world.set([format!("seed={seed}"), format!("replace={replace}")]).unwrap()).unwrap();
                let before = run.advance(1000).meals;
                run.advance(200).meals - before
            };
            (1..=4).map(of_seed).sum()
        };
        let (selected, control) = (late_meals("weakest"), late_meals("random"));
        assert!(selected > 2 * control, "{selected} meals against {control}");
    }
}
