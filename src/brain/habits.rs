//! A genome explained exactly, by trying it in every one of the 4,096 things a critter can feel.

use std::fmt;

use serde::Serialize;

use super::{Felt, Genome, Texture, every_state};

const MOVE: usize = 0;
const REST: usize = 6;

/// A family of states, named by what matters in them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Situation {
    FoodAhead,
    MateAhead,
    ObstacleAhead,
    FoodBeside,
    NothingAhead,
    Alone,
}

impl Situation {
    const ALL: [Self; 6] =
        [Self::FoodAhead, Self::MateAhead, Self::ObstacleAhead, Self::FoodBeside, Self::NothingAhead, Self::Alone];

    fn holds(self, felt: &Felt) -> bool {
        let food_beside = felt[1..].contains(&Texture::Soft);
        match self {
            Self::FoodAhead => felt[0] == Texture::Soft,
            Self::MateAhead => felt[0] == Texture::Hard,
            Self::ObstacleAhead => felt[0] == Texture::Fuzzy,
            Self::FoodBeside => felt[0] == Texture::Empty && food_beside,
            Self::NothingAhead => felt[0] == Texture::Empty && !food_beside,
            Self::Alone => *felt == [Texture::Empty; 6],
        }
    }
}

/// What a genome does in a situation: shares of its states, each counted once, with ties split evenly.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    pub situation: Situation,
    pub states: u32,
    pub moves: f64,
    pub turns_to_food: f64,
    pub turns_elsewhere: f64,
    pub rests: f64,
    /// The same as a sentence.
    pub words: String,
}

/// The habits of a genome. `food` is what its species eats, as in "facing a plant".
pub fn habits(genome: &Genome, food: &str) -> Vec<Habit> {
    let habit = |situation: Situation| {
        let (mut states, mut deeds) = (0, [0.0; 4]);
        for felt in every_state().filter(|felt| situation.holds(felt)) {
            states += 1;
            let best = genome.best(&felt);
            for action in (MOVE..=REST).filter(|action| best >> action & 1 == 1) {
                let deed = match action {
                    MOVE => 0,
                    REST => 3,
                    turn if felt[turn] == Texture::Soft => 1,
                    _ => 2,
                };
                // 420 is divisible by any number of ties, so the sums are exact.
                deeds[deed] += f64::from(420 / best.count_ones());
            }
        }
        let shares = deeds.map(|deed| deed / f64::from(420 * states));
        let [moves, turns_to_food, turns_elsewhere, rests] = shares;
        Habit { situation, states, moves, turns_to_food, turns_elsewhere, rests, words: words(situation, shares, food) }
    };
    Situation::ALL.map(habit).into()
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

fn words(situation: Situation, [moves, to_food, elsewhere, rests]: [f64; 4], food: &str) -> String {
    let (opening, moving) = match situation {
        Situation::FoodAhead => (format!("Facing {food}"), "eats"),
        Situation::MateAhead => ("Facing a mate".into(), "tries to mate"),
        Situation::ObstacleAhead => ("Facing an obstacle".into(), "bumps into it"),
        Situation::FoodBeside => (format!("Facing nothing, beside {food}"), "moves on"),
        Situation::NothingAhead => ("Facing nothing, with no food in reach".into(), "moves on"),
        Situation::Alone => ("Touching nothing at all".into(), "moves on"),
    };
    let mut deeds = vec![(moves, moving), (rests, "rests")];
    match situation {
        Situation::FoodBeside => deeds.extend([(to_food, "turns to it"), (elsewhere, "turns elsewhere")]),
        _ => deeds.push((to_food + elsewhere, "turns")),
    }
    deeds.retain(|&(share, _)| share > 0.0);
    deeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let [(_, only)] = deeds[..] {
        return format!("{opening}, it always {only}.");
    }
    // Rounding must not turn "nearly always" into always, nor "hardly ever" into never.
    let said = |&(share, deed): &(f64, &str)| match share * 100.0 {
        ..1.0 => format!("{deed} (under 1%)"),
        percent if percent > 99.0 => format!("{deed} (over 99%)"),
        percent => format!("{deed} ({percent:.0}%)"),
    };
    let mut deeds: Vec<_> = deeds.iter().map(said).collect();
    let last = deeds.pop().unwrap_or_default();
    format!("{opening}, it {} or {last}.", deeds.join(", "))
}

/// The bits that can be flipped, one at a time, without changing the choice in any state.
pub fn silent_bits(genome: &Genome) -> Vec<usize> {
    let choices: Vec<_> = every_state().map(|felt| (felt, genome.best(&felt))).collect();
    let is_silent = |&bit: &usize| {
        let mut flipped = *genome;
        flipped.flip(bit);
        choices.iter().all(|(felt, best)| flipped.best(felt) == *best)
    };
    (0..genome.len()).filter(is_silent).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_perfect_genome_has_the_habits_it_was_made_for() {
        let habits = habits(&Genome::perfect(2), "a plant");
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
        let blank: Genome = "0".repeat(336).parse().unwrap();
        let facing_food = &habits(&blank, "a fish")[0];
        assert_eq!(facing_food.moves, 1.0 / 7.0);
        assert_eq!(facing_food.words, "Facing a fish, it turns (71%), eats (14%) or rests (14%).");
        assert_eq!(silent_bits(&blank), [0; 0], "any bit breaks a tie");
    }

    #[test]
    fn a_bit_is_silent_where_it_cannot_catch_up_with_the_winner() {
        // Moving gets 1 at the first two positions, whatever is felt there, and nothing else gets any.
        let traits = "1000000".repeat(8) + &"0000000".repeat(16);
        assert_eq!(silent_bits(&traits.parse().unwrap()).len(), 168);
        // With the first position alone, only more for moving changes nothing.
        let traits = "1000000".repeat(4) + &"0000000".repeat(20);
        let more_for_moving: Vec<_> = (4..24).map(|group| group * 7).collect();
        assert_eq!(silent_bits(&traits.parse().unwrap()), more_for_moving);
    }
}
