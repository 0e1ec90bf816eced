//! The perfect genome: a designed forager, and the yardstick for evolved ones.

use std::sync::LazyLock;

use super::{ACTIONS, Action, POSITIONS, Shape, TEXTURES, Texture, TraitTable, touch_row};

impl TraitTable {
    /// It needs the rows of touch, and two bits a trait or more. All other rows and actions are 0.
    pub(crate) fn perfect(shape: Shape) -> Self {
        let (mut genome, ahead, moving) = (Self::blank(shape), 0, Action::Move.index());
        genome.set(touch_row(ahead, Texture::Empty), moving, 1);
        genome.set(touch_row(ahead, Texture::Soft), moving, 3);
        genome.set(touch_row(ahead, Texture::Hard), moving, 3);
        for turn in 1..POSITIONS {
            genome.set(touch_row(ahead, Texture::Fuzzy), turn, 1);
            genome.set(touch_row(turn, Texture::Soft), turn, 2);
        }
        genome
    }

    /// How often, by touch alone, it does what the perfect genome might do, over all 4,096 states and all ties.
    pub(crate) fn agreement(&self) -> f64 {
        static PERFECT: LazyLock<Vec<u8>> = LazyLock::new(|| TraitTable::perfect(Shape::CLASSIC).best_in_every_state());
        // Any number of ties divides 420, so the sum is exact.
        const SHARE: [u32; 8] = [0, 420, 210, 140, 105, 84, 70, 60];
        let agreed = self.best_in_every_state().into_iter().zip(PERFECT.iter());
        let agreed =
            agreed.map(|(best, perfect)| (best & perfect).count_ones() * SHARE[best.count_ones() as usize & 7]);
        f64::from(agreed.sum::<u32>()) / (420.0 * 4096.0)
    }

    /// Which of the first seven actions tie for the highest sum. States that agree in their first positions share the
    /// work of adding those up, with the sums as the bytes of a word.
    fn best_in_every_state(&self) -> Vec<u8> {
        let mut sums = vec![0u64];
        for position in 0..POSITIONS {
            let rows: [u64; TEXTURES] =
                Texture::ALL.map(|texture| self.as_ref().add_rows([touch_row(position, texture)])[0]);
            sums = sums.iter().flat_map(|sum| rows.map(|row| sum + row)).collect();
        }
        let best = |sums: &u64| {
            let sums = &sums.to_le_bytes()[..ACTIONS];
            let highest = sums.iter().copied().fold(0, u8::max);
            sums.iter().rev().fold(0, |set, &sum| set << 1 | u8::from(sum == highest))
        };
        sums.iter().map(best).collect()
    }
}
