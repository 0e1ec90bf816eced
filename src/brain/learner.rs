//! Q-learning with a small neural net: 24 inputs, 7 outputs, and perhaps a hidden layer.

use rand::{Rng, RngExt};

use super::ties::pick;
use super::{ACTIONS, Action, Brain, Felt, Luck, POSITIONS, Senses, TEXTURES, Texture, state_numbered, touch_row};

const INPUTS: usize = POSITIONS * TEXTURES;
const MAX_HIDDEN: usize = 256;

// The memory: a few notes, then the weights from the inputs, then those from the hidden layer.
/// The state last felt, plus 1; 0 for a newborn.
const STATE: usize = 0;
const ACTION: usize = 1;
const REINFORCEMENT: usize = 2;
const BLOW_UPS: usize = 3;
const NOTES: usize = 4;

/// As a set, with a bit for each.
const ALL_ACTIONS: u8 = (1 << ACTIONS) - 1;

/// What each (position, texture) adds to the value of each action.
pub(crate) type Weights = [[[f32; ACTIONS]; TEXTURES]; POSITIONS];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Learner {
    pub rate: f32,
    pub discount: f32,
    pub exploration: f64,
    /// 0 makes the net linear.
    pub hidden_units: usize,
    /// The size of the largest reinforcement. Hidden units saturate unless errors are near 1.
    pub unit: f32,
}

/// The arithmetic of a net whose weights are in a critter's memory.
pub(crate) trait Net {
    /// The learned value of each action.
    type Values;

    fn action_values(&self, felt: &Felt, memory: &[f32]) -> Self::Values;

    /// The same, when they were `before` until `trained` was trained.
    fn values_after(&self, before: Self::Values, trained: usize, felt: &Felt, memory: &[f32]) -> Self::Values;

    fn greatest(values: &Self::Values) -> f32;

    /// The actions that tie for the greatest value, a bit each; `None` if any value has blown up.
    fn best_actions(values: &Self::Values) -> Option<u8>;

    /// One step down the gradient, towards `target` as the value of `action` in state `felt`.
    fn train(&self, felt: &Felt, action: usize, target: f32, memory: &mut [f32]);
}

impl Learner {
    /// A value no sum of reinforcements comes near, yet far from overflow, so no NaN ever arises.
    pub const BLOWN_UP: f32 = 1e12;

    /// The width of the layer that the inputs feed.
    #[inline(always)]
    fn width(&self) -> usize {
        if self.hidden_units == 0 { ACTIONS } else { self.hidden_units }
    }

    /// Where the weights of the six active inputs start.
    #[inline(always)]
    pub fn rows(&self, felt: &Felt) -> [usize; POSITIONS] {
        std::array::from_fn(|position| NOTES + touch_row(position, felt[position]) * self.width())
    }

    /// The weights from the hidden layer to an action.
    #[inline(always)]
    pub fn outputs(&self, action: usize) -> std::ops::Range<usize> {
        let start = NOTES + (INPUTS + action) * self.hidden_units;
        start..start + self.hidden_units
    }

    fn hidden(&self, felt: &Felt, memory: &[f32]) -> [f32; MAX_HIDDEN] {
        let (rows, mut hidden) = (self.rows(felt), [0.0; MAX_HIDDEN]);
        for (unit, activity) in hidden[..self.hidden_units].iter_mut().enumerate() {
            let input: f32 = rows.iter().map(|row| memory[row + unit]).sum();
            *activity = input / (1.0 + input.abs());
        }
        hidden
    }

    /// The learned value of each action.
    pub fn values(&self, felt: &Felt, memory: &[f32]) -> [f32; ACTIONS] {
        if self.hidden_units == 0 {
            let rows = self.rows(felt);
            return std::array::from_fn(|action| rows.iter().map(|row| memory[row + action]).sum());
        }
        let hidden = self.hidden(felt, memory);
        std::array::from_fn(|action| {
            self.unit
                * memory[self.outputs(action)]
                    .iter()
                    .zip(&hidden)
                    .map(|(weight, activity)| weight * activity)
                    .sum::<f32>()
        })
    }

    /// The part of a step that the weights from the hidden layer take, so that one rate suits any number of units.
    #[inline(always)]
    pub fn output_share(&self) -> f32 {
        (8.0 / self.hidden_units as f32).min(1.0)
    }

    /// Learns from how the last action turned out, and chooses the number of the next. `net` is `self`, or a quicker way
    /// to the same.
    #[inline(always)]
    pub fn decide_by<N: Net>(&self, net: &N, felt: &Felt, memory: &mut [f32], luck: &mut Luck) -> usize {
        let mut values = net.action_values(felt, memory);
        if let Some(last) = (memory[STATE] as u16).checked_sub(1) {
            let target = memory[REINFORCEMENT] + self.discount * N::greatest(&values);
            let tried = usize::from(memory[ACTION] as u8) % ACTIONS;
            net.train(&state_numbered(last.into()), tried, target, memory);
            values = net.values_after(values, tried, felt, memory);
        }
        let best = N::best_actions(&values).unwrap_or_else(|| {
            memory[BLOW_UPS] += 1.0;
            self.wake(memory, luck);
            ALL_ACTIONS
        });
        memory[STATE] = f32::from(1 + felt.iter().rev().fold(0, |number, &texture| 4 * number + texture as u16));
        let choices = if luck.chance(self.exploration) { ALL_ACTIONS } else { best };
        pick(choices, luck.0.next_u32())
    }

    /// Notes what was tried and what it was worth, to learn from in the next turn.
    #[inline(always)]
    pub fn remember(action: usize, reinforcement: i32, memory: &mut [f32]) {
        memory[ACTION] = f32::from(action as u8);
        memory[REINFORCEMENT] = reinforcement as f32;
    }

    /// A linear net's weights. For one with a hidden layer, the nearest thing: a sixth of the
    /// values among empty cells, plus what each texture changes when it is felt alone.
    pub fn weights(&self, memory: &[f32]) -> Weights {
        let nothing = [Texture::Empty; POSITIONS];
        let base = self.values(&nothing, memory);
        std::array::from_fn(|position| {
            Texture::ALL.map(|texture| {
                let mut felt = nothing;
                felt[position] = texture;
                let (row, values) = (self.rows(&felt)[position], self.values(&felt, memory));
                std::array::from_fn(|action| match self.hidden_units {
                    0 => memory[row + action],
                    _ => values[action] - base[action] * 5.0 / 6.0,
                })
            })
        })
    }

    /// The actions that tie for the highest value, a bit each.
    #[inline(always)]
    pub fn best(values: &[f32; ACTIONS]) -> u8 {
        let highest = greatest(values);
        values.iter().rev().fold(0, |set, &value| set << 1 | u8::from(value == highest))
    }

    /// How often this critter's weights blew up and were started afresh.
    pub fn blow_ups(memory: &[f32]) -> u32 {
        memory[BLOW_UPS] as u32
    }
}

impl Net for Learner {
    type Values = [f32; ACTIONS];

    fn action_values(&self, felt: &Felt, memory: &[f32]) -> Self::Values {
        self.values(felt, memory)
    }

    fn values_after(&self, _: Self::Values, _: usize, felt: &Felt, memory: &[f32]) -> Self::Values {
        self.values(felt, memory)
    }

    fn greatest(values: &Self::Values) -> f32 {
        greatest(values)
    }

    fn best_actions(values: &Self::Values) -> Option<u8> {
        values.iter().all(|value| value.abs() < Self::BLOWN_UP).then(|| Self::best(values))
    }

    fn train(&self, felt: &Felt, action: usize, target: f32, memory: &mut [f32]) {
        let step = self.rate * (target - self.values(felt, memory)[action]);
        let rows = self.rows(felt);
        if self.hidden_units == 0 {
            return rows.iter().for_each(|row| memory[row + action] += step);
        }
        let (step, hidden) = (step / self.unit, self.hidden(felt, memory));
        for (unit, output) in self.outputs(action).enumerate() {
            let slope = (1.0 - hidden[unit].abs()) * (1.0 - hidden[unit].abs());
            let back = step * memory[output] * slope;
            rows.iter().for_each(|row| memory[row + unit] += back);
            memory[output] += step * self.output_share() * hidden[unit];
        }
    }
}

#[inline(always)]
fn greatest(values: &[f32; ACTIONS]) -> f32 {
    values.iter().fold(f32::MIN, |greatest, &value| if value > greatest { value } else { greatest })
}

impl Brain for Learner {
    #[inline(always)]
    fn memory(&self) -> usize {
        NOTES + INPUTS * self.width() + ACTIONS * self.hidden_units
    }

    fn wake(&self, memory: &mut [f32], luck: &mut Luck) {
        memory[NOTES..].fill(0.0);
        // Hidden units that start alike stay alike.
        memory[NOTES..][..INPUTS * self.hidden_units].fill_with(|| luck.0.random::<f32>() - 0.5);
    }

    fn decide(&self, senses: &Senses, memory: &mut [f32], luck: &mut Luck) -> Action {
        Action::numbered(self.decide_by(self, &senses.textures, memory, luck))
    }

    #[inline]
    fn learn(&self, action: Action, reinforcement: i32, memory: &mut [f32]) {
        Self::remember(action.index(), reinforcement, memory);
    }
}
