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

/// How a genome's choices divide over some states, with ties split evenly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shares {
    pub moves: f64,
    pub turns_to_food: f64,
    pub turns_elsewhere: f64,
    pub rests: f64,
}

impl Shares {
    /// Each state comes with how often it counts. `None` if there is none.
    fn of(genome: &Genome, states: impl Iterator<Item = (Felt, u64)>) -> Option<Self> {
        // This is divisible by any number of ties, so the sums are exact.
        const WHOLE: u64 = 420;
        let (mut moves, mut to_food, mut elsewhere, mut rests) = (0, 0, 0, 0);
        for (felt, times) in states {
            let best = genome.best(&felt);
            for action in (MOVE..=REST).filter(|action| best >> action & 1 == 1) {
                *match action {
                    MOVE => &mut moves,
                    REST => &mut rests,
                    turn if felt[turn] == Texture::Soft => &mut to_food,
                    _ => &mut elsewhere,
                } += times * WHOLE / u64::from(best.count_ones());
            }
        }
        let total = moves + to_food + elsewhere + rests;
        let share = |part: u64| part as f64 / total as f64;
        (total > 0).then(|| Self {
            moves: share(moves),
            turns_to_food: share(to_food),
            turns_elsewhere: share(elsewhere),
            rests: share(rests),
        })
    }
}

/// What a genome does in a situation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    pub situation: Situation,
    /// How many of the 4,096 states are of this situation.
    pub states: u32,
    /// Over those states, each counted once.
    #[serde(flatten)]
    pub in_all_states: Shares,
    /// Over those states as often as they are met in a world. `None` if none was.
    pub met: Option<Shares>,
    /// `met` as a sentence, or failing that `in_all_states`.
    pub words: String,
}

/// The habits of a genome over all states alike. `food` is what its species eats, as in "facing a plant".
pub fn habits(genome: &Genome, food: &str) -> Vec<Habit> {
    let habit = |situation: Situation| {
        let states = || every_state().filter(move |felt| situation.holds(felt));
        let in_all_states = Shares::of(genome, states().map(|felt| (felt, 1))).expect("every situation has a state");
        Habit {
            situation,
            states: states().count() as u32,
            in_all_states,
            met: None,
            words: words(situation, in_all_states, food),
        }
    };
    Situation::ALL.map(habit).into()
}

/// The habits of a genome in a world where each of these states is met that many times.
pub fn habits_as_met(genome: &Genome, food: &str, met: &[(Felt, u64)]) -> Vec<Habit> {
    let as_met = |habit: Habit| {
        let met = Shares::of(genome, met.iter().copied().filter(|(felt, _)| habit.situation.holds(felt)));
        let words = match met {
            Some(shares) => words(habit.situation, shares, food),
            None => format!("{} (This was never met, so all such states count alike.)", habit.words),
        };
        Habit { met, words, ..habit }
    };
    habits(genome, food).into_iter().map(as_met).collect()
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

fn words(situation: Situation, shares: Shares, food: &str) -> String {
    let Shares { moves, turns_to_food: to_food, turns_elsewhere: elsewhere, rests } = shares;
    let (opening, moving) = match situation {
        Situation::FoodAhead => (format!("Facing {food}"), "eats"),
        Situation::MateAhead => ("Facing a mate".into(), "tries to mate"),
        Situation::ObstacleAhead => ("Facing an obstacle".into(), "bumps into it"),
        Situation::FoodBeside => (format!("Facing nothing, beside {food}"), "moves on"),
        Situation::NothingAhead => ("Facing nothing, with no food in reach".into(), "moves on"),
        Situation::Alone => ("Touching nothing at all".into(), "moves on"),
    };
    let mut actions = vec![(moves, moving), (rests, "rests")];
    match situation {
        Situation::FoodBeside => actions.extend([(to_food, "turns to it"), (elsewhere, "turns elsewhere")]),
        _ => actions.push((to_food + elsewhere, "turns")),
    }
    actions.retain(|&(share, _)| share > 0.0);
    actions.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let [(_, only)] = actions[..] {
        return format!("{opening}, it always {only}.");
    }
    // Rounding must not turn "nearly always" into always, nor "hardly ever" into never.
    let said = |&(share, action): &(f64, &str)| match share * 100.0 {
        ..1.0 => format!("{action} (under 1%)"),
        percent if percent > 99.0 => format!("{action} (over 99%)"),
        percent => format!("{action} ({percent:.0}%)"),
    };
    let mut actions: Vec<_> = actions.iter().map(said).collect();
    let last = actions.pop().unwrap_or_default();
    format!("{opening}, it {} or {last}.", actions.join(", "))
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
        assert_eq!(facing_food.in_all_states.moves, 1.0 / 7.0);
        assert_eq!(facing_food.words, "Facing a fish, it turns (71%), eats (14%) or rests (14%).");
        assert_eq!(silent_bits(&blank), [0; 0], "any bit breaks a tie");
    }

    #[test]
    fn a_state_counts_as_often_as_it_is_met() {
        let blank: Genome = "0".repeat(336).parse().unwrap();
        let one_plant = [Texture::Empty, Texture::Soft, Texture::Empty, Texture::Empty, Texture::Empty, Texture::Empty];
        let mut five_plants = [Texture::Soft; 6];
        five_plants[0] = Texture::Empty;
        let habits = habits_as_met(&blank, "a plant", &[(one_plant, 3), (five_plants, 1)]);
        assert_eq!(habits[3].met.map(|shares| shares.turns_to_food), Some(2.0 / 7.0));
        assert!(habits[0].met.is_none() && habits[0].words.contains("never met"));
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
