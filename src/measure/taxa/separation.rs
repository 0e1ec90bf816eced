//! When the members of a taxon fall into separate parts.

use crate::brain::TraitTable;
use crate::config::{EVOLVABLE, Evolvable, Species, StepKind};

/// Comparing pairs takes long, so in a larger taxon an even sample of this many stands for all.
const MATING_SAMPLE: usize = 500;
/// A critter that the sample left out is compared with this many of each part.
const REPRESENTATIVES: usize = 4;
/// The members from which the distances of genomes are measured, in turn.
const REFERENCES: usize = 6;
/// The width of a gap between genomes, as a share of their bits.
const GENOME_GAP: f64 = 0.2;
/// A gap holds at most a third as many as the fullest stretch of its width on either side.
const GAP_EMPTINESS: usize = 3;

/// What a critter of a species with genomes has inherited.
pub struct Traits {
    pub genome: TraitTable,
    /// Each value that evolves, on a scale on which a gap is 1 wide. See [`on_gap_scale`].
    pub values: Vec<f64>,
}

/// The places of some critters in a list of them.
pub type Part = Vec<usize>;

/// A gap is a factor of 1.6 in a value that changes by factors, 2 in one that counts, and a quarter in a share.
pub fn on_gap_scale((key, value): (&str, f64)) -> f64 {
    let step = EVOLVABLE[Evolvable::place_of(key)].step;
    if step == StepKind::Factor {
        libm::log(value.max(f64::MIN_POSITIVE)) / libm::log(1.6)
    } else if step == StepKind::One {
        value / 2.0
    } else {
        value / 0.25
    }
}

/// The straight distance between two lists of the same values, on that scale.
pub fn gaps_apart(a: &[(&str, f64)], b: &[(&str, f64)]) -> f64 {
    let differences = a.iter().zip(b).map(|(&a, &b)| on_gap_scale(a) - on_gap_scale(b));
    differences.map(|difference| difference * difference).sum::<f64>().sqrt()
}

fn distance(a: &Traits, b: &Traits) -> f64 {
    f64::from(a.genome.differences(&b.genome).unwrap_or(0)) / a.genome.shape().bits() as f64
}

/// Where critters mate: the groups of `least` or more such that no pair across two of them could have offspring.
pub fn breeding_parts(critters: &[Traits], species: &Species, least: usize) -> Vec<Part> {
    let stride = critters.len().div_ceil(MATING_SAMPLE).max(1);
    let (mut left, mut parts): (Part, Vec<Part>) = ((0..critters.len()).step_by(stride).collect(), Vec::new());
    while let Some(first) = left.pop() {
        let (mut part, mut searched) = (vec![first], 0);
        while let Some(&one) = part.get(searched) {
            part.extend(
                left.extract_if(.., |other| distance(&critters[one], &critters[*other]) <= species.mate_within),
            );
            searched += 1;
        }
        parts.push(part);
    }
    parts.retain(|part| part.len() * stride >= least && part.len() >= REPRESENTATIVES);
    if parts.len() > 1 {
        for left_out in (0..critters.len()).filter(|one| one % stride != 0) {
            let nearness = |part: &Part| {
                let distances =
                    part[..REPRESENTATIVES].iter().map(|&one| distance(&critters[one], &critters[left_out]));
                distances.fold(f64::MAX, f64::min)
            };
            let nearest = parts.iter_mut().min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
            nearest.into_iter().for_each(|part| part.push(left_out));
        }
    }
    parts
}

/// Where critters split: the groups of `least` or more that gaps in their values, or else in their genomes, lie between.
pub fn parts_between_gaps(critters: &[Traits], least: usize) -> Vec<Part> {
    let (mut open, mut parts): (Vec<Part>, _) = (vec![(0..critters.len()).collect()], Vec::new());
    while let Some(part) = open.pop() {
        let values = part.first().map_or(0, |&first| critters[first].values.len());
        let in_values = (0..values).filter_map(|value| cut_at_gap(&part, least, |one| critters[one].values[value]));
        let in_genomes = || {
            let mut references = part.iter().step_by(part.len().div_ceil(REFERENCES).max(1));
            references.find_map(|&from| {
                cut_at_gap(&part, least, |one| distance(&critters[from], &critters[one]) / GENOME_GAP)
            })
        };
        match in_values.max_by_key(|&(clearness, _)| clearness).or_else(in_genomes) {
            Some((_, sides)) => open.extend(sides),
            None => parts.push(part),
        }
    }
    parts
}

/// Lines some critters up by their `place`, and cuts the line in the middle of its clearest gap, if it has one. A gap
/// is a stretch 1 wide that is nearly empty, with `least` or more on each side. It need not be quite empty, since
/// mutants are always being born into it.
fn cut_at_gap(part: &[usize], least: usize, place: impl Fn(usize) -> f64) -> Option<(usize, [Part; 2])> {
    let mut places: Vec<f64> = part.iter().map(|&one| place(one)).collect();
    places.sort_unstable_by(f64::total_cmp);
    let count = places.len();
    // By critter: the first that lies more than 1 beyond it.
    let beyond: Vec<usize> = places.iter().map(|from| places.partition_point(|&place| place <= from + 1.0)).collect();
    // By critter: how many the fullest stretch holds among those before it, and among it and those after it.
    let (mut fullest_before, mut fullest_after) = (vec![0; count + 1], vec![0; count + 1]);
    for (first, last) in (0..count).rev().zip(0..count) {
        fullest_after[first] = fullest_after[first + 1].max(beyond[first] - first);
        fullest_before[last + 1] = fullest_before[last].max(last + 1 - beyond.partition_point(|&end| end <= last));
    }
    let gap_from = |start: usize| {
        let end = beyond[start - 1];
        let clearness = fullest_before[start].min(fullest_after[end]).checked_sub(GAP_EMPTINESS * (end - start))?;
        (count - end >= least).then(|| (clearness, (places[start - 1] + places[end]) / 2.0))
    };
    let starts = (least..count).filter(|&start| places[start - 1] < places[start]);
    let clearest = starts.filter_map(gap_from).max_by_key(|&(clearness, _)| clearness);
    let (clearness, middle) = clearest?;
    let (below, above) = part.iter().partition(|&&one| place(one) < middle);
    Some((clearness, [below, above]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::{Luck, Shape};

    fn sizes_of_parts(values: impl Iterator<Item = f64>) -> Vec<usize> {
        let traits = |value| Traits { genome: TraitTable::blank(Shape::CLASSIC), values: vec![value] };
        let mut sizes: Vec<_> =
            parts_between_gaps(&values.map(traits).collect::<Vec<_>>(), 10).iter().map(Vec::len).collect();
        sizes.sort_unstable();
        sizes
    }

    #[test]
    fn a_chain_of_mutants_does_not_join_two_crowds_and_one_wide_crowd_is_not_cut() {
        let chain = (1..20).map(|step| f64::from(step) * 0.2);
        assert_eq!(sizes_of_parts([0.0; 500].into_iter().chain(chain).chain([4.0; 60])).len(), 2);
        assert_eq!(sizes_of_parts([0.0; 50].into_iter().chain([3.0; 20]).chain([6.0; 12])), [12, 20, 50]);
        assert_eq!(sizes_of_parts([0.0; 50].into_iter().chain([3.0; 9])), [59]);
        let luck = &mut Luck::new(1);
        for spread in [0.3, 1.0, 3.0] {
            assert_eq!(sizes_of_parts((0..1000).map(|_| spread * luck.normal())), [1000]);
        }
    }
}
