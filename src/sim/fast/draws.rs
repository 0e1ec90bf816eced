//! Draws of luck kept as whole numbers, so that what depends on them need not wait for a fraction.

use crate::brain::Luck;

/// A fraction is the upper bits of a word.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS;
const FRACTIONS: f64 = (1u64 << FRACTION_BITS) as f64;

/// What [`Luck::fraction`] makes of the word that it draws.
pub fn fraction_of(word: u64) -> f64 {
    (word >> (u64::BITS - FRACTION_BITS)) as f64 / FRACTIONS
}

/// A probability, as the number of fractions that are below it.
#[derive(Clone, Copy)]
pub struct Chance(u64);

impl Chance {
    pub fn new(probability: f64) -> Self {
        Self((probability * FRACTIONS).ceil() as u64)
    }

    /// As [`Luck::chance`].
    #[inline(always)]
    pub fn draw(self, luck: &mut Luck) -> bool {
        luck.word() >> (u64::BITS - FRACTION_BITS) < self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_give_what_the_fraction_does_even_at_a_probability_s_edge() {
        for luck in (0..100).map(Luck::new) {
            let fraction = luck.copy().fraction();
            assert_eq!(fraction_of(luck.copy().word()), fraction);
            for probability in [0.0, fraction.next_down(), fraction, fraction.next_up(), 1.0] {
                assert_eq!(Chance::new(probability).draw(&mut luck.copy()), luck.copy().chance(probability));
            }
        }
    }
}
