//! Genomes of many shapes, held against a plain reading of their text.

use std::collections::BTreeSet;

use super::*;

fn shapes() -> impl Iterator<Item = Shape> {
    let sizes = [(24, 7), (31, 9), (1, 3), (5, 8), (42, 16)];
    sizes.into_iter().flat_map(|(rows, actions)| (1..=4).map(move |bits| Shape::new(rows, actions, bits).unwrap()))
}

fn ones(shape: Shape) -> TraitTable {
    TraitTable::parse(&"1".repeat(shape.bits()), shape).unwrap()
}

#[test]
fn traits_and_sums_are_what_the_text_says() {
    let luck = &mut Luck::new(1);
    for shape in shapes() {
        let (genome, mut rebuilt) = (TraitTable::random(shape, luck), ones(shape));
        let (text, bits) = (genome.to_string(), usize::from(shape.bits_per_trait()));
        let read = |row: usize, action: usize| {
            u8::from_str_radix(&text[(row * shape.actions() + action) * bits..][..bits], 2).unwrap()
        };
        for (row, action) in (0..shape.rows()).flat_map(|row| (0..shape.actions()).map(move |action| (row, action))) {
            assert_eq!(genome.get(row, action), read(row, action));
            rebuilt.set(row, action, read(row, action));
        }
        assert_eq!([&rebuilt, &TraitTable::parse(&text, shape).unwrap()], [&genome; 2]);
        for _ in 0..200 {
            let rows = [(); 6].map(|()| luck.index(shape.rows()));
            let due: Vec<u8> =
                (0..shape.actions()).map(|action| rows.iter().map(|&row| read(row, action)).sum::<u8>()).collect();
            let sums = genome.as_ref().sums(rows);
            assert_eq!(sums.values(), due);
            assert_eq!(Some(&due[sums.choose(luck.word() as u32)]), due.iter().max());
        }
    }
}

#[test]
fn every_tie_is_broken_exactly_evenly() {
    for actions in [7, 9] {
        for tied in 1..1u32 << actions {
            let mut genome = TraitTable::blank(Shape::new(1, actions, 1).unwrap());
            (0..actions).for_each(|action| genome.set_bit(action, tied >> action & 1 == 1));
            let (sums, mut wins) = (genome.as_ref().sums([0]), vec![0; actions]);
            (0..2520).for_each(|nth| wins[sums.choose(u32::MAX / 5040 * (2 * nth + 1))] += 1);
            let due: Vec<_> = (0..actions).map(|action| (tied >> action & 1) * 2520 / tied.count_ones()).collect();
            assert_eq!((wins, u32::from(sums.best())), (due, tied));
        }
    }
}

#[test]
fn the_perfect_genome_forages_in_every_state() {
    for (bits, felt) in (2..=4).flat_map(|bits| every_state().map(move |felt| (bits, felt))) {
        let towards_food = (1..6).filter(|&k| felt[k] == Texture::Soft).map(|k| 1 << k).sum();
        let allowed: u16 = match felt[0] {
            Texture::Soft | Texture::Hard => 1,
            _ if towards_food != 0 => towards_food,
            Texture::Empty => 1,
            Texture::Fuzzy => 0b11_1110,
        };
        assert_eq!(
            TraitTable::perfect(Shape::touch(bits)).as_ref().sums(touch_rows(&felt)).best(),
            allowed,
            "{felt:?}"
        );
    }
}

#[test]
fn agreement_counts_every_state_and_every_tie() {
    let perfect = TraitTable::perfect(Shape::CLASSIC);
    let genome = TraitTable::random(Shape::touch(4), &mut Luck::new(6));
    let share = |felt: Felt| {
        let [own, due] = [&genome, &perfect].map(|genome| genome.as_ref().sums(touch_rows(&felt)).best());
        f64::from((own & due).count_ones()) / f64::from(own.count_ones())
    };
    assert!((genome.agreement() - every_state().map(share).sum::<f64>() / 4096.0).abs() < 1e-12);
    assert_eq!(perfect.agreement(), 1.0);
}

#[test]
fn wrong_text_is_named() {
    assert!("0101".parse::<TraitTable>().unwrap_err().to_string().contains("has 4"));
    assert!("01x".parse::<TraitTable>().unwrap_err().to_string().contains("'x'"));
}

#[test]
fn mutation_at_one_flips_every_bit_and_at_zero_none() {
    let luck = &mut Luck::new(1);
    for shape in shapes() {
        let (mut genome, mut flipped) = (TraitTable::blank(shape), Vec::new());
        BitFlipper::new(0.0).apply(&mut genome, luck, |bit| flipped.push(bit));
        BitFlipper::new(1.0).apply(&mut genome, luck, |bit| flipped.push(bit));
        assert_eq!((genome, flipped), (ones(shape), (0..shape.bits()).collect()));
    }
}

#[test]
fn every_bit_mutates_at_the_rate() {
    let luck = &mut Luck::new(2);
    let mutants = (0..20_000).map(|_| {
        let mut genome = TraitTable::blank(Shape::CLASSIC);
        BitFlipper::new(0.05).apply(&mut genome, luck, |_| {});
        genome
    });
    assert!(
        Alleles::count(mutants.collect::<Vec<_>>().iter().map(TraitTable::as_ref))
            .unwrap()
            .frequencies()
            .all(|share| (share - 0.05).abs() < 0.007)
    );
}

#[test]
fn crossover_swaps_the_bits_that_it_says_and_no_others() {
    let luck = &mut Luck::new(3);
    for crossover in [Crossover::OnePoint, Crossover::TwoPoint, Crossover::Uniform, Crossover::Rows] {
        for shape in shapes().flat_map(|shape| [shape; 20]) {
            let parents = [(); 2].map(|()| TraitTable::random(shape, luck));
            let mut children = parents.clone();
            let [first, second] = &mut children;
            let [swapped, kept] = crossover.apply(first, second, luck).stretches(shape.bits());
            assert_eq!(swapped.iter().chain(&kept).map(|bits| bits.len()).sum::<usize>(), shape.bits());
            let is_between_rows = |bit: u16| usize::from(bit).is_multiple_of(shape.bits() / shape.rows());
            assert!(match crossover {
                Crossover::Uniform => true,
                Crossover::Rows => swapped.iter().all(|bits| is_between_rows(bits.start) && is_between_rows(bits.end)),
                _ => swapped.len() == 1 && swapped[0].start > 0,
            });
            for (from, stretches) in [(1, swapped), (0, kept)] {
                for bit in stretches.into_iter().flatten().map(usize::from) {
                    assert_eq!(children[0].bit(bit), parents[from].bit(bit));
                    assert_eq!(children[1].bit(bit), parents[1 - from].bit(bit));
                }
            }
        }
    }
}

#[test]
fn a_tail_starts_at_any_bit_but_the_first() {
    let luck = &mut Luck::new(4);
    for shape in [Shape::CLASSIC, Shape::touch(3), Shape::new(6, 9, 4).unwrap()] {
        let (length, parents) = (shape.bits(), [TraitTable::blank(shape), ones(shape)]);
        let child = |_| {
            let [mut first, mut second] = parents.clone();
            Crossover::OnePoint.apply(&mut first, &mut second, luck);
            first.to_string()
        };
        let tails = (1..length).map(|cut| "0".repeat(cut) + &"1".repeat(length - cut));
        assert!((0..7000).map(child).collect::<BTreeSet<_>>() == tails.collect());
    }
}

#[test]
fn alleles_give_consensus_and_diversity() {
    for shape in shapes() {
        let alleles =
            Alleles::count([ones(shape), ones(shape), TraitTable::blank(shape)].iter().map(TraitTable::as_ref))
                .unwrap();
        assert_eq!(alleles.consensus(), ones(shape));
        assert!((alleles.diversity() - 2.0 / 3.0).abs() < 1e-12);
    }
}
