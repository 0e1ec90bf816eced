//! A genome explained by what it chooses. A classic one is tried in every one of the 4,096 things a critter can feel.
//! One with more rows has far too many states for that, and is tried in those that were met.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Action, POSITIONS, Senses, Texture, TraitTable, Vocabulary, every_state};

/// States that a genome can tell apart, each with how often it was met.
#[derive(Default)]
pub struct StatesMet(BTreeMap<u128, (Senses, u64)>);

impl StatesMet {
    pub fn add(&mut self, senses: Senses, times: u64) {
        let rows = senses.rows().fold(0, |set, row| set | 1 << row);
        self.0.entry(rows).or_insert((senses, 0)).1 += times;
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The states that a genome is tried in.
    fn tried(&self, vocabulary: &Vocabulary) -> Vec<Senses> {
        match vocabulary.anatomy.is_classic() {
            true => every_state().map(Senses::new).collect(),
            false => self.0.values().map(|&(senses, _)| senses).collect(),
        }
    }
}

/// A family of states, named by what matters in them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Situation {
    FoodAhead,
    MateAhead,
    ObstacleAhead,
    FoodBeside,
    FoodSeenAhead,
    FoodSeenAside,
    NothingAhead,
    Alone,
    BlockAhead,
    LadenBesideBlock,
    LadenAwayFromBlocks,
}

impl Situation {
    const ALL: [Self; 11] = [
        Self::FoodAhead,
        Self::MateAhead,
        Self::ObstacleAhead,
        Self::FoodBeside,
        Self::FoodSeenAhead,
        Self::FoodSeenAside,
        Self::NothingAhead,
        Self::Alone,
        Self::BlockAhead,
        Self::LadenBesideBlock,
        Self::LadenAwayFromBlocks,
    ];

    /// `food` is the place of a named food among those that the species eats. `None` is any other that feels soft.
    fn holds(self, food: Option<u8>, senses: &Senses) -> bool {
        let (felt, carries) = (&senses.textures, senses.anatomy.carries);
        let is_block = |position: usize| carries && senses.blocks[position].is_some();
        let mut soft = (0..POSITIONS).filter(|&position| felt[position] == Texture::Soft);
        let (faces_nothing, is_laden) = (felt[0] == Texture::Empty, carries && senses.load.is_some());
        let is_searching = faces_nothing && soft.clone().next().is_none();
        let sees = senses.seen.contains(&true);
        match self {
            Self::FoodAhead => felt[0] == Texture::Soft && senses.foods[0] == food,
            Self::MateAhead => felt[0] == Texture::Hard && !is_block(0),
            Self::ObstacleAhead => felt[0] == Texture::Fuzzy && !is_block(0),
            Self::FoodBeside => faces_nothing && !is_searching && soft.all(|position| senses.foods[position] == food),
            Self::FoodSeenAhead => is_searching && senses.seen[0],
            Self::FoodSeenAside => is_searching && sees && !senses.seen[0],
            Self::NothingAhead => is_searching && !sees,
            Self::Alone => *felt == [Texture::Empty; POSITIONS] && !sees,
            Self::BlockAhead => is_block(0) && !is_laden,
            Self::LadenBesideBlock => is_laden && faces_nothing && (1..POSITIONS).any(is_block),
            Self::LadenAwayFromBlocks => is_laden && faces_nothing && !(1..POSITIONS).any(is_block),
        }
    }
}

/// How a genome's choices divide over some states, with ties split evenly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ChoiceShares {
    pub moves: f64,
    /// To food that it touches or, if it touches none, to food that it sees.
    pub turns_to_food: f64,
    pub turns_elsewhere: f64,
    pub rests: f64,
    /// Only for a genome that can carry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takes: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drops: Option<f64>,
}

/// The actions that tie for the highest sum, a bit each.
fn best(genome: &TraitTable, senses: &Senses) -> u16 {
    genome.as_ref().sums(senses.rows()).best()
}

impl ChoiceShares {
    /// Each state comes with how often it counts. `None` if there is none.
    fn of(genome: &TraitTable, states: impl Iterator<Item = (Senses, u64)>) -> Option<Self> {
        // This is divisible by any number of ties, so the sums are exact.
        const WHOLE: u64 = 2520;
        let (mut moves, mut to_food, mut elsewhere, mut rests, mut takes, mut drops) = (0, 0, 0, 0, 0, 0);
        for (senses, times) in states {
            let (best, soft) = (best(genome, &senses), senses.textures.map(|texture| texture == Texture::Soft));
            let food = if soft.contains(&true) { soft } else { senses.seen };
            for action in (0..genome.shape().actions()).filter(|action| best >> action & 1 == 1) {
                *match Action::numbered(action) {
                    Action::Move => &mut moves,
                    Action::Turn(_) if food[action] => &mut to_food,
                    Action::Turn(_) => &mut elsewhere,
                    Action::Rest => &mut rests,
                    Action::Take => &mut takes,
                    Action::Drop => &mut drops,
                } += times * WHOLE / u64::from(best.count_ones());
            }
        }
        let total = moves + to_food + elsewhere + rests + takes + drops;
        let (share, carries) =
            (|part: u64| part as f64 / total as f64, genome.shape().actions() > Action::Take.index());
        (total > 0).then(|| Self {
            moves: share(moves),
            turns_to_food: share(to_food),
            turns_elsewhere: share(elsewhere),
            rests: share(rests),
            takes: carries.then(|| share(takes)),
            drops: carries.then(|| share(drops)),
        })
    }
}

/// What a genome does in a situation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Habit {
    pub situation: Situation,
    /// The named food that the situation is about, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub food: Option<Arc<str>>,
    /// How many of the states that were tried are of this situation.
    pub states: u32,
    /// Over those states, each counted once.
    #[serde(flatten)]
    pub in_all_states: ChoiceShares,
    /// Over those states as often as they are met in a world. `None` if none was.
    pub met: Option<ChoiceShares>,
    /// `met` as a sentence, or failing that `in_all_states`.
    pub words: String,
}

/// A habit for each situation that has any state that is tried. For a classic genome nothing need have been met.
pub fn habits(genome: &TraitTable, vocabulary: &Vocabulary, states_met: &StatesMet) -> Vec<Habit> {
    let tried = states_met.tried(vocabulary);
    let habit = |(situation, food): (Situation, Option<u8>)| {
        let states = || tried.iter().filter(|senses| situation.holds(food, senses));
        let in_all_states = ChoiceShares::of(genome, states().map(|&senses| (senses, 1)))?;
        let met = ChoiceShares::of(
            genome,
            states_met.0.values().copied().filter(|(senses, _)| situation.holds(food, senses)),
        );
        let food = food.map(|nth| vocabulary.named_foods[usize::from(nth)].1.clone());
        let mut words = words(situation, met.unwrap_or(in_all_states), food.as_deref().unwrap_or(vocabulary.food));
        if met.is_none() && states_met.count() > 0 {
            words += " (This was never met, so all such states count alike.)";
        }
        Some(Habit { situation, food, states: states().count() as u32, in_all_states, met, words })
    };
    let with_each_food = |situation: Situation| {
        let is_about_food = matches!(situation, Situation::FoodAhead | Situation::FoodBeside);
        let named = (0..vocabulary.anatomy.other_foods).filter(move |_| is_about_food).map(Some);
        std::iter::once(None).chain(named).map(move |food| (situation, food))
    };
    Situation::ALL.into_iter().flat_map(with_each_food).filter_map(habit).collect()
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

fn words(situation: Situation, shares: ChoiceShares, food: &str) -> String {
    let ChoiceShares { moves, turns_to_food: to_food, turns_elsewhere: elsewhere, rests, takes, drops } = shares;
    let (opening, moving) = match situation {
        Situation::FoodAhead => (format!("Facing {food}"), "eats"),
        Situation::MateAhead => ("Facing a mate".into(), "tries to mate"),
        Situation::ObstacleAhead => ("Facing an obstacle".into(), "bumps into it"),
        Situation::FoodBeside => (format!("Facing nothing, beside {food}"), "moves on"),
        Situation::FoodSeenAhead => ("Seeing food ahead".into(), "moves towards it"),
        Situation::FoodSeenAside => ("Seeing food in another direction".into(), "moves on"),
        Situation::NothingAhead => ("Facing nothing, with no food in reach".into(), "moves on"),
        Situation::Alone => ("Touching nothing at all".into(), "moves on"),
        Situation::BlockAhead => ("Facing a block, with no load".into(), "bumps into it"),
        Situation::LadenBesideBlock => ("Carrying a block, beside another".into(), "moves on"),
        Situation::LadenAwayFromBlocks => ("Carrying a block, with no other near".into(), "moves on"),
    };
    let mut actions = vec![(moves, moving), (rests, "rests")];
    match situation {
        Situation::FoodBeside | Situation::FoodSeenAside => {
            actions.extend([(to_food, "turns to it"), (elsewhere, "turns elsewhere")]);
        }
        _ => actions.push((to_food + elsewhere, "turns")),
    }
    let (taking, dropping) = match situation {
        Situation::BlockAhead => ("takes it", "tries to drop"),
        Situation::LadenBesideBlock | Situation::LadenAwayFromBlocks => ("tries to take", "drops it"),
        _ => ("tries to take", "tries to drop"),
    };
    actions.extend([(takes.unwrap_or(0.0), taking), (drops.unwrap_or(0.0), dropping)]);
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

/// The bits that can be flipped, one at a time, without changing the choice in any state that is tried.
pub fn silent_bits(genome: &TraitTable, vocabulary: &Vocabulary, met: &StatesMet) -> Vec<usize> {
    let (shape, tried) = (genome.shape(), met.tried(vocabulary));
    let mut choices_by_row = vec![Vec::new(); shape.rows()];
    for senses in &tried {
        let choice = best(genome, senses);
        senses.rows().for_each(|row| choices_by_row[row].push((senses, choice)));
    }
    let is_silent = |&bit: &usize| {
        let mut flipped = genome.clone();
        flipped.flip(bit);
        choices_by_row[shape.trait_of(bit).0].iter().all(|&(senses, choice)| best(&flipped, senses) == choice)
    };
    (0..shape.bits()).filter(is_silent).collect()
}

#[cfg(test)]
mod tests;
