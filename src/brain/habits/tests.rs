use super::*;
use crate::brain::{Anatomy, Shape, Stimulus};

fn silent(genome: &TraitTable) -> Vec<usize> {
    silent_bits(genome, &Vocabulary::classic(""), &StatesMet::default())
}

#[test]
fn a_wide_genome_has_a_habit_for_each_food_for_sight_and_for_carrying_where_those_were_met() {
    let anatomy = Anatomy { other_foods: 1, eyes: true, carries: true, ..Anatomy::default() };
    let vocabulary = Vocabulary { anatomy, food: "a plant", named_foods: vec![(1, "berry".into())] };
    let mut genome = anatomy.perfect(2);
    let berry_ahead = anatomy.row(Stimulus::Food { position: 0, nth: 0 });
    genome.set(berry_ahead, Action::Move.index(), 0);
    genome.set(berry_ahead, Action::Turn(3).index(), 1);
    genome.set(anatomy.row(Stimulus::Seen { position: 2 }), Action::Turn(2).index(), 2);
    genome.set(anatomy.row(Stimulus::Block { position: 0 }), Action::Take.index(), 1);
    let mut met = StatesMet::default();
    let mut meet = |change: fn(&mut Senses)| {
        let mut senses = Senses { anatomy, ..Senses::new([Texture::Empty; 6]) };
        change(&mut senses);
        met.add(senses, 1);
    };
    meet(|senses| senses.textures[0] = Texture::Soft);
    meet(|senses| (senses.textures[0], senses.foods[0]) = (Texture::Soft, Some(0)));
    meet(|senses| senses.seen[2] = true);
    meet(|senses| (senses.textures[0], senses.blocks[0]) = (Texture::Fuzzy, Some(0)));
    assert_eq!(
        habits(&genome, &vocabulary, &met).iter().map(Habit::to_string).collect::<Vec<_>>(),
        [
            "Facing a plant, it always eats.",
            "Facing berry, it always turns.",
            "Seeing food in another direction, it always turns to it.",
            "Facing a block, with no load, it always takes it.",
        ]
    );
    let silent = silent_bits(&genome, &vocabulary, &met);
    let first_bit = |stimulus| anatomy.row(stimulus) * 9 * 2;
    assert!(silent.contains(&first_bit(Stimulus::Seen { position: 4 })), "that was never met");
    assert!(!silent.contains(&first_bit(Stimulus::Seen { position: 2 })));
}

#[test]
fn the_perfect_genome_has_the_habits_it_was_made_for() {
    let habits = habits(&TraitTable::perfect(Shape::CLASSIC), &Vocabulary::classic("a plant"), &StatesMet::default());
    let words: Vec<_> = habits.iter().map(Habit::to_string).collect();
    assert_eq!(
        words,
        [
            "Facing a plant, it always eats.",
            "Facing a mate, it always tries to mate.",
            "Facing an obstacle, it always turns.",
            "Facing nothing, beside a plant, it always turns to it.",
            "Facing nothing, with no food in reach, it always moves on.",
            "Touching nothing at all, it always moves on.",
        ]
    );
    let states: Vec<_> = habits.iter().map(|habit| habit.states).collect();
    assert_eq!(states, [1024, 1024, 1024, 781, 243, 1]);
}

#[test]
fn ties_are_split_evenly() {
    let blank = TraitTable::blank(Shape::CLASSIC);
    let facing_food = &habits(&blank, &Vocabulary::classic("a fish"), &StatesMet::default())[0];
    assert_eq!(facing_food.in_all_states.moves, 1.0 / 7.0);
    assert_eq!(facing_food.words, "Facing a fish, it turns (71%), eats (14%) or rests (14%).");
    assert_eq!(silent(&blank), [0; 0], "any bit breaks a tie");
}

#[test]
fn a_state_counts_as_often_as_it_is_met() {
    let blank = TraitTable::blank(Shape::CLASSIC);
    let one_plant = [Texture::Empty, Texture::Soft, Texture::Empty, Texture::Empty, Texture::Empty, Texture::Empty];
    let mut five_plants = [Texture::Soft; 6];
    five_plants[0] = Texture::Empty;
    let mut met = StatesMet::default();
    met.add(Senses::new(one_plant), 3);
    met.add(Senses::new(five_plants), 1);
    let habits = habits(&blank, &Vocabulary::classic("a plant"), &met);
    assert_eq!(habits[3].met.map(|shares| shares.turns_to_food), Some(2.0 / 7.0));
    assert!(habits[0].met.is_none() && habits[0].words.contains("never met"));
}

#[test]
fn a_bit_is_silent_where_it_cannot_catch_up_with_the_winner() {
    // Moving gets 1 at the first two positions, whatever is felt there, and nothing else gets any.
    let traits = "1000000".repeat(8) + &"0000000".repeat(16);
    assert_eq!(silent(&traits.parse().unwrap()).len(), 168);
    // With the first position alone, only more for moving changes nothing.
    let traits = "1000000".repeat(4) + &"0000000".repeat(20);
    let more_for_moving: Vec<_> = (4..24).map(|group| group * 7).collect();
    assert_eq!(silent(&traits.parse().unwrap()), more_for_moving);
}
