//! A learner's net, four numbers at a time. Each sum is taken in the order of `brain/learner.rs`, so it rounds alike.

use wide::{CmpEq, CmpLt, f32x4};

use crate::brain::{Felt, Learner, Net, POSITIONS};

/// A learner with `4 * QUADS` hidden units.
pub struct VectorNet<const QUADS: usize>(pub Learner);

#[inline(always)]
fn quad(memory: &[f32], start: usize) -> f32x4 {
    f32x4::new(*memory[start..start + 4].as_array().expect("these are four"))
}

#[inline(always)]
fn add_to_quad(memory: &mut [f32], start: usize, change: f32x4) {
    let sum = quad(memory, start) + change;
    memory[start..start + 4].copy_from_slice(sum.as_array_ref());
}

/// A column of the rows of the active inputs, added up.
#[inline(always)]
fn column_sum(memory: &[f32], rows: &[usize; POSITIONS], column: usize) -> f32 {
    rows.iter().map(|row| memory[row + column]).sum()
}

/// The same for four columns.
#[inline(always)]
fn column_sums(memory: &[f32], rows: &[usize; POSITIONS], first: usize) -> f32x4 {
    let mut sums = quad(memory, rows[0] + first);
    for row in &rows[1..] {
        sums += quad(memory, row + first);
    }
    sums
}

impl<const QUADS: usize> VectorNet<QUADS> {
    /// With its size known to the compiler.
    #[inline(always)]
    pub fn learner(&self) -> Learner {
        Learner { hidden_units: 4 * QUADS, ..self.0 }
    }

    #[inline(always)]
    fn hidden(&self, rows: &[usize; POSITIONS], memory: &[f32]) -> [f32x4; QUADS] {
        let mut hidden = [f32x4::ZERO; QUADS];
        for (nth, activities) in hidden.iter_mut().enumerate() {
            let inputs = column_sums(memory, rows, 4 * nth);
            *activities = inputs / (1.0 + inputs.abs());
        }
        hidden
    }

    /// The values of four actions in a row.
    #[inline(always)]
    fn four_values(&self, first: usize, hidden: &[f32x4; QUADS], memory: &[f32]) -> f32x4 {
        let (learner, mut sums) = (self.learner(), f32x4::splat(-0.0));
        for (nth, &activities) in hidden.iter().enumerate() {
            let products = |action: usize| quad(memory, learner.outputs(first + action).start + 4 * nth) * activities;
            for of_one_unit in f32x4::transpose([products(0), products(1), products(2), products(3)]) {
                sums += of_one_unit;
            }
        }
        learner.unit * sums
    }
}

/// The greatest of four numbers, none of which is NaN.
#[inline(always)]
fn greatest(numbers: f32x4) -> f32 {
    let [a, b, c, d] = numbers.to_array();
    let greater = |one: f32, other: f32| if one > other { one } else { other };
    greater(greater(a, c), greater(b, d))
}

impl<const QUADS: usize> Net for VectorNet<QUADS> {
    /// Those of the first four actions, and of the last four. The middle action is in both.
    type Values = (f32x4, f32x4);

    #[inline(always)]
    fn action_values(&self, felt: &Felt, memory: &[f32]) -> Self::Values {
        let rows = self.learner().rows(felt);
        let hidden = self.hidden(&rows, memory);
        match QUADS {
            0 => (column_sums(memory, &rows, 0), column_sums(memory, &rows, 3)),
            _ => (self.four_values(0, &hidden, memory), self.four_values(3, &hidden, memory)),
        }
    }

    /// In a linear net only one value has changed. Loading four weights, of which one was just stored, would stall.
    #[inline(always)]
    fn values_after(&self, (low, high): Self::Values, trained: usize, felt: &Felt, memory: &[f32]) -> Self::Values {
        if QUADS > 0 {
            return self.action_values(felt, memory);
        }
        let value = f32x4::splat(column_sum(memory, &self.learner().rows(felt), trained));
        let is_trained = |actions: [f32; 4]| f32x4::new(actions).cmp_eq(f32::from(trained as u8));
        (is_trained([0.0, 1.0, 2.0, 3.0]).blend(value, low), is_trained([3.0, 4.0, 5.0, 6.0]).blend(value, high))
    }

    #[inline(always)]
    fn greatest(&(low, high): &Self::Values) -> f32 {
        greatest(low.max(high).max(f32x4::splat(f32::MIN)))
    }

    #[inline(always)]
    fn best_actions(&(low, high): &Self::Values) -> Option<u8> {
        let limit = f32x4::splat(Learner::BLOWN_UP);
        let highest = f32x4::splat(greatest(low.fast_max(high)));
        let best = low.cmp_eq(highest).move_mask() | high.cmp_eq(highest).move_mask() << 3;
        (low.abs().cmp_lt(limit) & high.abs().cmp_lt(limit)).all().then_some(best as u8)
    }

    #[inline(always)]
    fn train(&self, felt: &Felt, action: usize, target: f32, memory: &mut [f32]) {
        let learner = self.learner();
        let (rows, outputs, mut sum) = (learner.rows(felt), learner.outputs(action).start, -0.0);
        if QUADS == 0 {
            let step = learner.rate * (target - column_sum(memory, &rows, action));
            return rows.iter().for_each(|row| memory[row + action] += step);
        }
        let hidden = self.hidden(&rows, memory);
        for (nth, &activities) in hidden.iter().enumerate() {
            (quad(memory, outputs + 4 * nth) * activities).to_array().into_iter().for_each(|product| sum += product);
        }
        let step = learner.rate * (target - learner.unit * sum) / learner.unit;
        for (nth, &activities) in hidden.iter().enumerate() {
            let slopes = (1.0 - activities.abs()) * (1.0 - activities.abs());
            let back = step * quad(memory, outputs + 4 * nth) * slopes;
            for row in rows {
                add_to_quad(memory, row + 4 * nth, back);
            }
            add_to_quad(memory, outputs + 4 * nth, step * learner.output_share() * activities);
        }
    }
}
