//! The changes that a run has met, with one that repeats told only once.

use std::collections::BTreeMap;

use crate::sim::{History, Point, Stage, Tally};

/// A change repeats if it has been made this many times.
const REPEATS_FROM: usize = 3;

/// One stage, or all those that began with the same change, if that repeats.
pub struct FoldedStage<'a> {
    /// The first and last tick of each.
    pub spans: Vec<[u64; 2]>,
    changes: &'a [String],
    /// By species, over all of them.
    pub species: Vec<Tally>,
}

/// For each stage, the place of the first that it is folded with, which may be itself.
fn firsts(stages: &[Stage]) -> Vec<usize> {
    let mut alike: BTreeMap<&[String], Vec<usize>> = BTreeMap::new();
    stages.iter().enumerate().for_each(|(place, stage)| alike.entry(&stage.changes).or_default().push(place));
    let first = |(place, stage): (usize, &Stage)| match &alike[&stage.changes[..]] {
        places if places.len() >= REPEATS_FROM => places[0],
        _ => place,
    };
    stages.iter().enumerate().map(first).collect()
}

/// The stages of a run that has come to tick `end`, in the order in which they began.
pub fn folded(stages: &[Stage], end: u64) -> Vec<FoldedStage<'_>> {
    let (mut folded, ends) = (BTreeMap::new(), stages.iter().skip(1).map(|next| next.from).chain([end]));
    for ((stage, until), first) in stages.iter().zip(ends).zip(firsts(stages)) {
        let species = vec![Tally::default(); stage.species.len()];
        let all = folded.entry(first).or_insert(FoldedStage { spans: Vec::new(), changes: &stage.changes, species });
        all.spans.push([stage.from, until]);
        all.species.iter_mut().zip(&stage.species).for_each(|(sum, tally)| sum.add(tally));
    }
    folded.into_values().collect()
}

/// The stages that began with a change, each with the number that charts mark it by, from 1. A change that repeats
/// keeps its number.
pub fn numbered_changes(stages: &[Stage]) -> impl Iterator<Item = (usize, &Stage)> {
    let mut numbers = BTreeMap::new();
    stages.iter().zip(firsts(stages)).filter(|(stage, _)| !stage.changes.is_empty()).map(move |(stage, first)| {
        let next = numbers.len() + 1;
        (*numbers.entry(first).or_insert(next), stage)
    })
}

/// The points of the stage that a tick is in.
pub fn stage_at(history: &History, tick: u64) -> &[Point] {
    let (stages, points) = (history.stages(), history.points());
    let next = stages.partition_point(|stage| stage.from <= tick);
    // A point at the very tick of a change shows the state before it.
    let first =
        points.partition_point(|point| point.tick <= stages[next - 1].from && !stages[next - 1].changes.is_empty());
    &points
        [first..stages.get(next).map_or(points.len(), |next| points.partition_point(|point| point.tick <= next.from))]
}

impl FoldedStage<'_> {
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Such as "0 to 3000", or "from 6000, 9 times".
    pub fn ticks(&self) -> String {
        match self.spans[..] {
            [[from, until]] => format!("{from} to {until}"),
            _ => format!("from {}, {} times", self.spans[0][0], self.spans.len()),
        }
    }

    /// Such as "At tick 3000", or "9 times from tick 6000 to 58000".
    pub fn beginnings(&self) -> String {
        match self.spans[..] {
            [[first, _], .., [last, _]] => format!("{} times from tick {first} to {last}", self.spans.len()),
            _ => format!("At tick {}", self.spans[0][0]),
        }
    }

    pub fn what_changed(&self) -> String {
        if self.has_changes() { self.changes.join(", ") } else { "start".into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;

    #[test]
    fn a_change_that_repeats_has_one_row_and_one_number() {
        let change = |at, count| format!("[[change]]\nat = {at}\nevery = 10\nset = {{ plants.count = {count} }}\n");
        let mut run = Run::new((change(5, 20) + &change(10, 90)).parse().unwrap()).unwrap();
        run.advance(32);
        let _ = run.set(["mate_cost=-3"]).unwrap();
        let meals = run.advance(6).meals;
        let rows = folded(run.stages(), run.tick());
        let ticks: Vec<_> = rows.iter().map(FoldedStage::ticks).collect();
        assert_eq!(ticks, ["0 to 5", "from 5, 4 times", "from 10, 3 times", "32 to 35"]);
        assert_eq!(rows[1].beginnings(), "4 times from tick 5 to 35");
        assert_eq!(rows.iter().map(|row| row.species[0].meals).sum::<u64>(), meals);
        let numbers: Vec<_> = numbered_changes(run.stages()).map(|(number, _)| number).collect();
        assert_eq!(numbers, [1, 2, 1, 2, 1, 2, 3, 1]);
    }
}
