//! The summary's lines on breeding groups, genes, evolved values and regions. A world without any has none.

use std::collections::{BTreeMap, BTreeSet};

use super::console;
use crate::config::evolved_value;
use crate::measure::topic::sample_note;
use crate::sim::{EATERS, GeneSummary, Run, Summary};

const MOST_SIZES: usize = 12;

pub(super) fn describe(run: &Run, summary: &Summary) -> Vec<String> {
    let (world, heritages, mut lines) = (run.world(), run.heritage_census().unwrap_or_default(), Vec::new());
    for (number, name) in world.species_names().enumerate() {
        let species = &summary.species[name];
        if world.has_breeding_groups(number) && !species.groups.is_empty() {
            let note = if species.groups_sampled { format!(" {}", sample_note()) } else { String::new() };
            lines.push(format!("{name}: {}.{note}", groups(&species.groups)));
        }
        lines.extend(species.males.map(|share| format!("{name}: {:.0}% are male.", 100.0 * share)));
        if let Some(counts) = heritages.eaters.get(number).copied().flatten() {
            let counts: Vec<_> = counts.iter().zip(EATERS).map(|(count, eaters)| format!("{count} {eaters}")).collect();
            lines.push(format!("{name}: {}.", counts.join(", ")));
        }
        let means = species.values.iter().map(|(key, &mean)| format!("mean {key} {}", evolved_value(mean)));
        lines
            .extend((!species.values.is_empty()).then(|| format!("{name}: {}.", means.collect::<Vec<_>>().join(", "))));
    }
    lines.extend(summary.genes.iter().flat_map(|(name, gene)| gene_in_words(name, gene)));
    if !summary.regions.is_empty() {
        lines.extend([String::new(), regions(summary), String::new()]);
    }
    for (name, species) in &summary.species {
        let whose = if summary.species.len() > 1 { format!("{name}: ") } else { String::new() };
        let words = |fst| format!("{whose}F_ST among the regions is {fst:.3}: 0 is mixed, and 1 is wholly apart.");
        lines.extend(species.fst.map(words));
    }
    lines
}

fn share(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{share:.3}"))
}

fn gene_in_words(name: &str, gene: &GeneSummary) -> Vec<String> {
    let allele = |(allele, &own): (&String, _)| match (gene.fixed_at[allele], gene.lost_at[allele]) {
        (Some(tick), _) => format!("{allele} fixed since tick {tick}"),
        (_, Some(tick)) => format!("{allele} absent since tick {tick}"),
        _ => format!("{allele} {}", share(own)),
    };
    let counts = |title: &str, counts: &BTreeMap<String, u32>| {
        let seen: Vec<_> =
            counts.iter().filter(|(_, count)| **count > 0).map(|(name, count)| format!("{name} {count}")).collect();
        (!seen.is_empty()).then(|| format!("  {title}: {}.", seen.join(", ")))
    };
    let inbreeding = gene.inbreeding.map(|inbreeding| format!(" Inbreeding {inbreeding:.3}.")).unwrap_or_default();
    let alleles =
        format!("The gene {name}: {}.{inbreeding}", gene.alleles.iter().map(allele).collect::<Vec<_>>().join(", "));
    [Some(alleles), counts("Genotypes", &gene.genotypes), counts("Forms", &gene.forms)].into_iter().flatten().collect()
}

fn groups(sizes: &[u32]) -> String {
    let listed: Vec<_> = sizes.iter().take(MOST_SIZES).map(u32::to_string).collect();
    match sizes.len() {
        1 => "one breeding group".into(),
        count @ ..=MOST_SIZES => format!("{count} breeding groups, of {}", listed.join(", ")),
        count => format!("{count} breeding groups, the largest of {}", listed.join(", ")),
    }
}

/// A row for each region. Its meals are those since tick 0.
fn regions(summary: &Summary) -> String {
    let all = || summary.regions.values();
    let foods: BTreeMap<_, _> = all().flat_map(|region| &region.meals).collect();
    // The species, and the key of a value that evolves in it.
    let values: BTreeSet<_> =
        summary.species.iter().flat_map(|(name, one)| one.values.keys().map(move |key| (name, key))).collect();
    let mut header = vec!["region".into(), "population".to_owned()];
    header.extend(foods.keys().map(|food| format!("{food} meals")));
    let whose = |species| if summary.species.len() > 1 { format!(" of {species}") } else { String::new() };
    header.extend(values.iter().map(|(species, key)| format!("mean {key}{}", whose(species))));
    header.extend(
        summary.genes.iter().flat_map(|(name, gene)| gene.alleles.keys().map(move |allele| format!("{name} {allele}"))),
    );
    let rows = summary.regions.iter().map(|(name, region)| {
        let means = values.iter().map(|&(species, key)| summary.species[species].regions[name].values.get(key));
        let means = means.map(|mean| mean.map_or("-".into(), |&mean| evolved_value(mean)));
        let shares = region.genes.values().flat_map(|gene| gene.alleles.values().copied().map(share));
        let figures = [name.clone(), region.population.to_string()].into_iter();
        figures.chain(region.meals.values().map(u64::to_string)).chain(means).chain(shares).collect()
    });
    console::table(&[header].into_iter().chain(rows).collect::<Vec<_>>(), &[0])
}
