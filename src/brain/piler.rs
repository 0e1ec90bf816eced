//! A bot that heaps up blocks without knowing what a heap is.

use super::{Action, Brain, Luck, Senses, Texture};

/// The memory holds one number: the ticks for which it is still tired.
const TIRED: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piler {
    pub tired_ticks: u32,
    pub wander_rate: f64,
    pub hungry_below: u32,
    /// Whether blocks come in several colours.
    pub sorts: bool,
}

impl Piler {
    /// Ahead-right and ahead-left.
    pub const SIDES: [usize; 2] = [1, 5];

    /// Counts one tick off its tiredness, and says whether it had any.
    #[inline(always)]
    pub fn recover(memory: &mut [f32]) -> bool {
        let tired = memory[TIRED] > 0.0;
        memory[TIRED] = (memory[TIRED] - 1.0).max(0.0);
        tired
    }

    #[inline(always)]
    pub fn is_blocked_by(ahead: Texture) -> bool {
        !matches!(ahead, Texture::Empty | Texture::Soft)
    }

    /// It goes by its load, and by what is ahead and at its [`Self::SIDES`].
    #[inline(always)]
    pub fn work(&self, senses: &Senses) -> Option<Action> {
        let beside = |colour: u8| Self::SIDES.iter().any(|&side| senses.blocks[side] == Some(colour));
        match (senses.load, senses.blocks[0]) {
            (None, Some(colour)) if self.sorts => (!beside(colour)).then_some(Action::Take),
            (None, Some(_)) => {
                Self::SIDES.iter().any(|&side| senses.textures[side] == Texture::Empty).then_some(Action::Take)
            }
            (Some(colour), None) if senses.textures[0] == Texture::Empty => beside(colour).then_some(Action::Drop),
            _ => None,
        }
    }

    #[inline(always)]
    fn forage(senses: &Senses) -> Option<Action> {
        if senses.load.is_some() && senses.textures[0] == Texture::Empty {
            return Some(Action::Drop);
        }
        senses.textures.iter().position(|&texture| texture == Texture::Soft).map(Action::numbered)
    }

    #[inline(always)]
    fn wander(&self, senses: &Senses, luck: &mut Luck) -> Action {
        let blocked = Self::is_blocked_by(senses.textures[0]);
        if blocked || luck.chance(self.wander_rate) { Action::Turn(1 + luck.below(5) as u8) } else { Action::Move }
    }
}

impl Brain for Piler {
    fn memory(&self) -> usize {
        1
    }

    #[inline(always)]
    fn decide(&self, senses: &Senses, memory: &mut [f32], luck: &mut Luck) -> Action {
        let tired = Self::recover(memory);
        let task = match senses.strength < self.hungry_below {
            true => Self::forage(senses),
            false if tired => None,
            false => self.work(senses),
        };
        task.unwrap_or_else(|| self.wander(senses, luck))
    }

    #[inline(always)]
    fn learn(&self, action: Action, _: i32, memory: &mut [f32]) {
        if matches!(action, Action::Take | Action::Drop) {
            memory[TIRED] = self.tired_ticks as f32;
        }
    }
}
