//! Charts of named genes: the genotypes beside those that Hardy and Weinberg expect, and the theory's curves.

use super::chart::{Chart, Curve, Patch};
use super::lines::ChartLine;
use crate::config::{Genotype, World};
use crate::measure::owner::GenePart;
use crate::measure::theory::Theory;
use crate::measure::topic::ALLELES;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::gene_style::GeneStyle;
use crate::sim::{GeneCount, HeritageCensus, Point};

/// Of more genotypes than this, the commonest are shown.
const MOST_BARS: usize = 10;

/// A gene of two copies, in a region or in the whole world.
#[derive(Clone, Copy)]
pub struct GeneInPlace {
    pub gene: usize,
    pub region: Option<usize>,
}

impl GeneInPlace {
    pub fn all_in(world: &World) -> Vec<Self> {
        let genes = (0..world.genes().len()).filter(|&gene| world.genes()[gene].copies == 2);
        let places = || [None].into_iter().chain((0..world.regions().len()).map(Some));
        genes.flat_map(|gene| places().map(move |region| Self { gene, region })).collect()
    }

    /// Such as "coat", or "coat in marsh".
    pub fn name(self, world: &World) -> String {
        let place = self.region.map(|region| format!(" in {}", world.regions()[region].name));
        format!("{}{}", world.genes()[self.gene].name, place.unwrap_or_default())
    }
}

/// For each genotype, a bar of those seen, in the colours of its copies, and beside it a bar of those expected.
pub fn genotypes(subject: GeneInPlace, living: &HeritageCensus, world: &World, palette: &Palette) -> Chart {
    let (style, nobody) = (GeneStyle::of(world, subject.gene, palette), GeneCount::default());
    let count = living.gene(subject.gene, subject.region).unwrap_or(&nobody);
    let mut genotypes: Vec<Genotype> = style.gene.genotypes().collect();
    let are_all_shown = genotypes.len() <= MOST_BARS;
    genotypes.sort_by_key(|&genotype| std::cmp::Reverse(count.of_genotype(genotype)));
    genotypes.truncate(MOST_BARS);
    genotypes.sort();

    let (mut patches, mut words, expected_colour) = (Vec::new(), Vec::new(), palette.muted.towards(palette.paper, 0.5));
    for (nth, &genotype) in genotypes.iter().enumerate() {
        let at = |offset: f64| (nth as f64 + 0.5 + offset) / genotypes.len() as f64;
        let bar =
            |[left, right]: [f64; 2], height, colour| Patch { x: [at(left), at(right)], y: [0.0, height], colour };
        let (seen, expected) = (count.of_genotype(genotype), count.expected(genotype));
        let [first, second] = genotype.copies().map(|allele| style.alleles[allele]);
        patches.extend([
            bar([-0.3, -0.01], seen.into(), first),
            bar([-0.155, -0.01], seen.into(), second),
            bar([0.01, 0.3], expected, expected_colour),
        ]);
        let counts = if genotypes.len() <= 3 { format!(": {seen} ({expected:.0})") } else { String::new() };
        words.push((at(0.0), style.gene.spell(genotype) + &counts));
    }
    let alleles = style.gene.alleles.iter().zip(&style.alleles).enumerate().map(|(number, (allele, &colour))| {
        let share = count.allele_share(number).map(|share| format!(" {share:.2}")).unwrap_or_default();
        Curve::key(&format!("{}{share}", allele.name), colour)
    });
    let inbreeding = count.inbreeding().map(|inbreeding| format!("Inbreeding {inbreeding:.2}."));
    Chart {
        title: format!("Genotypes of {} now", subject.name(world)),
        axis_words: [words, Vec::new()],
        curves: alleles.chain([Curve::key("(expected by Hardy-Weinberg)", expected_colour)]).collect(),
        notes: inbreeding.into_iter().chain((!are_all_shown).then(|| "Rarer genotypes are left out.".into())).collect(),
        // So that the axis stands still while the bars move.
        top: count.population() * 0.6,
        patches,
        ..Chart::default()
    }
}

/// The theory's curve for each line of an allele that has one. `points` are those for which the world's values hold.
/// Only the first has a name.
pub fn theory(lines: &[ChartLine], world: &World, points: &[Point], palette: &Palette) -> Vec<Curve> {
    let mut curves = Vec::new();
    for line in lines.iter().filter(|line| *line.series.topic == ALLELES) {
        let GenePart { gene, part, region } = GenePart::at(line.owner.index);
        let Some(theory) = Theory::of(world, gene, region) else { continue };
        let course = theory.course(points).into_iter().map(|(tick, shares)| (tick as f64, shares[part]));
        let name = if region.is_some() { "theory, without migration" } else { "theory" };
        curves.push(Curve {
            line: course.collect(),
            ..Curve::key(if curves.is_empty() { name } else { "" }, palette.ink)
        });
    }
    curves
}
