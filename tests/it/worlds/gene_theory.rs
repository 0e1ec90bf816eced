//! Named genes against the formulas of population genetics, in `mendel` and over 20 seeds.
//!
//! A generation is as many births as there are critters. The textbook replaces everybody at once, while here each
//! birth replaces one critter. So a share moves steadily towards what the textbook's next generation would have.

use hexarium::{Run, World};

use crate::kit::{allele_share, genotypes, mean, over_seeds, world};

fn mendel_with(text: &str) -> World {
    format!("base = 'mendel'\n{text}").parse().unwrap()
}

fn advance_to(run: &mut Run, generation: f64) {
    while (run.census().total().births as f64) < generation * f64::from(run.census().total().population) {
        run.step();
    }
}

/// The share of `d` in a generation, averaged over the seeds.
fn recessive_share(world: &World, generation: f64) -> f64 {
    mean(over_seeds(world, 1..=20, |mut run| {
        advance_to(&mut run, generation);
        allele_share(&genotypes(&run, "coat", None), "d")
    }))
}

/// The share of `d` by theory, with these viabilities of the dominant and the recessive form. The textbook takes one
/// step in a generation.
fn by_theory(mut share: f64, [dominant, recessive]: [f64; 2], generations: u32, steps: u32) -> f64 {
    for _ in 0..generations * steps {
        let (pure, rest) = (share * share * recessive, (1.0 - share * share) * dominant);
        let next = (pure + share * (1.0 - share) * dominant) / (pure + rest);
        share += (next - share) / f64::from(steps);
    }
    share
}

const LETHAL: &str = "genes.coat.forms.lethal = { genotypes = ['d/d'], viability = 0 }";

#[test]
fn a_recessive_lethal_declines_by_one_in_its_reciprocal_each_generation() {
    let world = mendel_with(&format!("{LETHAL}\nfamily = [{{ name = 'carriers', genes.coat = 'D/d' }}]"));
    let (seen, textbook, overlapping) =
        (recessive_share(&world, 20.0), 1.0 / 22.0, by_theory(0.5, [1.0, 0.0], 20, 100));
    println!("a lethal after 20 generations: {seen:.3}; the textbook {textbook:.3}, and with overlap {overlapping:.3}");
    assert!((seen - overlapping).abs() < 0.01 && (seen - textbook).abs() < 0.015);
}

#[test]
fn a_favoured_dominant_rises_sooner_than_a_favoured_recessive() {
    for (start, viabilities, generations) in [
        (0.9, [1.0, 0.7], 10),
        (0.9, [1.0, 0.7], 30),
        (0.1, [0.7, 1.0], 10),
        (0.3, [0.7, 1.0], 15),
        (0.3, [1.0, 1.0], 15),
    ] {
        let [dark, pale] = viabilities;
        let forms = format!("dark.viability = {dark}, pale = {{ genotypes = ['d/d'], viability = {pale} }}");
        let world = mendel_with(&format!("genes.coat = {{ alleles.d = {start}, forms = {{ {forms} }} }}"));
        let (seen, due) =
            (recessive_share(&world, generations.into()), by_theory(start, viabilities, generations, 100));
        println!("d from {start} with viabilities {viabilities:?}, after {generations}: {seen:.3} for {due:.3}");
        assert!((seen - due).abs() < 0.05);
    }
}

#[test]
fn mutation_and_selection_balance_at_the_root_of_the_rate() {
    for rate in [0.01_f64, 0.04] {
        let world = mendel_with(&format!("{LETHAL}\ngenes.coat.mutation_rate = {rate}\ngenes.coat.alleles.d = 0"));
        // The root is the share at conception. The living are those that have passed selection.
        let (seen, due) = (recessive_share(&world, 40.0), rate.sqrt() / (1.0 + rate.sqrt()));
        println!("a lethal with the mutation rate {rate}: {seen:.3} for {due:.3}");
        assert!((seen - due).abs() < 0.02);
    }
}

/// The textbook loses 1/2N in a generation. Replacing one at a time doubles that, and births in pairs add a quarter.
#[test]
fn drift_loses_heterozygosity_in_inverse_proportion_to_the_population() {
    let genes: String = (0..16).map(|nth| format!("[genes.g{nth}]\nalleles = {{ A = 0.5, a = 0.5 }}\n")).collect();
    for (count, side) in [(30, 11), (60, 16), (120, 22)] {
        let sized =
            world("mendel", &[&format!("critters.count={count}"), &format!("width={side}"), &format!("height={side}")]);
        let kept = mean(over_seeds(&(sized.to_toml() + &genes).parse().unwrap(), 1..=20, |mut run| {
            advance_to(&mut run, 30.0);
            mean(
                (0..16)
                    .map(|nth| allele_share(&genotypes(&run, &format!("g{nth}"), None), "A"))
                    .map(|share| 4.0 * share * (1.0 - share)),
            )
        }));
        let due = (-1.25 * 30.0 / f64::from(count)).exp();
        println!("{count} critters keep {kept:.2} of their heterozygosity for 30 generations; by theory {due:.2}");
        assert!((kept - due).abs() < 0.07);
    }
}
