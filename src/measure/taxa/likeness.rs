//! How alike living taxa are, and how well that tells which of them are closest kin.

use super::chronicle::{Chronicle, Taxon};
use crate::brain::TraitTable;
use crate::config::{Evolvable, World};
use crate::sim::Scale;

/// What taxa are compared by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Likeness {
    /// The share of bits in which a member of one differs from a member of the other.
    Genomes,
    /// The difference between their mean values, as a share of each value's scale, averaged over those that evolve.
    Looks,
}

impl Likeness {
    /// From 0 to 1, for two living taxa of one species. `None` if they have nothing of the kind.
    pub fn difference(self, one: &Taxon, other: &Taxon, world: &World) -> Option<f64> {
        let of_bits = |(own, theirs): (&TraitTable, &TraitTable)| {
            Some(f64::from(own.differences(theirs)?) / own.bits().len() as f64)
        };
        let of_value = |(key, own): (&&str, &f64)| {
            let scale = Scale::of(world.species(), Evolvable::place_of(key));
            Some((scale.position(*own) - scale.position(*other.values.get(key)?)).abs())
        };
        let pairs = one.genomes.iter().flat_map(|own| other.genomes.iter().map(move |theirs| (own, theirs)));
        match self {
            Self::Genomes => mean(pairs.filter_map(of_bits)),
            Self::Looks => mean(one.values.iter().filter_map(of_value)),
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

impl Chronicle {
    /// The tick at which the lines of two taxa parted. `None` if they descend from different founders' taxa.
    fn parting(&self, one: &Taxon, other: &Taxon) -> Option<u64> {
        let (older, younger) = if one.id < other.id { (one, other) } else { (other, one) };
        match self.taxon(younger.parent?) {
            parent if parent.id == older.id => Some(younger.arose_at),
            parent => self.parting(older, parent),
        }
    }

    /// Of all trios of related living taxa in which one pair parted last, the share in which that pair is also the most
    /// alike. Guessing gives a third. `None` if there is no such trio, or nothing to compare.
    pub(crate) fn kinship_told_by(&self, likeness: Likeness, world: &World) -> Option<f64> {
        let living: Vec<&Taxon> = self.living().collect();
        let with_earlier = |(place, one): (usize, &&Taxon)| {
            let pair = |other: &&Taxon| self.parting(one, other).zip(likeness.difference(one, other, world));
            living[..place].iter().map(pair).collect::<Vec<_>>()
        };
        let pairs: Vec<_> = living.iter().enumerate().map(with_earlier).collect();
        let trios = (0..living.len()).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        mean(trios.filter_map(|[a, b, c]| score([pairs[a][b]?, pairs[a][c]?, pairs[b][c]?])))
    }
}

/// 1 if the pair that parted last is the most alike, and 0 if it is not. Equally alike pairs share the point.
fn score(mut pairs: [(u64, f64); 3]) -> Option<f64> {
    pairs.sort_by_key(|&(parted, _)| parted);
    let [_, (before, _), (last, of_kin)] = pairs;
    let ties = pairs.iter().filter(|&&(_, difference)| difference == of_kin).count();
    let is_least = pairs.iter().all(|&(_, difference)| difference >= of_kin);
    (last > before).then(|| f64::from(is_least) / ties as f64)
}

#[cfg(test)]
mod tests {
    use super::score;

    #[test]
    fn a_trio_is_read_right_if_the_pair_that_parted_last_is_the_most_alike() {
        assert_eq!(score([(900, 0.1), (500, 0.3), (500, 0.2)]), Some(1.0));
        assert_eq!(score([(900, 0.25), (500, 0.3), (500, 0.2)]), Some(0.0));
        assert_eq!(score([(900, 0.0), (500, 0.0), (500, 0.0)]), Some(1.0 / 3.0));
        assert_eq!(score([(500, 0.1), (500, 0.3), (500, 0.2)]), None);
    }
}
