//! The key to what bodies show of their genes and values, for the legends of the window and of pictures.

use super::appearance::{Appearance, SpeciesStyle};
use super::body::CritterLook;
use super::gene_style::GeneStyle;
use super::tint::Tint;
use crate::config::{Genotype, Genotypes, Sex, Value, World};
use crate::picture::graphics::palette::Palette;
use crate::sim::HeritageCensus;

/// A gene with more genotypes than this is told by its alleles.
const MOST_GENOTYPES: usize = 10;

pub struct KeyEntry {
    pub look: CritterLook,
    pub name: String,
    /// How many of the living it stands for, if they are counted.
    pub count: Option<u32>,
}

/// There are none where all bodies are plain, or under a colouring that has a key of another kind.
pub fn entries(world: &World, tint: Tint, living: &HeritageCensus, palette: &Palette) -> Vec<KeyEntry> {
    let key =
        |species| SpeciesKey { world, species, style: SpeciesStyle::of(world, species, palette), living, palette };
    match tint {
        Tint::Species => (0..world.species().len()).flat_map(|species| key(species).own_looks()).collect(),
        Tint::Form(gene) => {
            let gene = GeneStyle::of(world, gene, palette);
            key(gene.gene.species).forms(&gene, |look, genes| gene.by_form(look, genes))
        }
        Tint::Genotype(gene) => key(world.genes()[gene].species).genotypes(&GeneStyle::of(world, gene, palette)),
        _ => Vec::new(),
    }
}

struct SpeciesKey<'a> {
    world: &'a World,
    species: usize,
    style: SpeciesStyle<'a>,
    living: &'a HeritageCensus,
    palette: &'a Palette,
}

impl SpeciesKey<'_> {
    fn usual(&self) -> Appearance {
        Appearance::of_species(&self.world.species()[self.species])
    }

    fn entry(&self, appearance: Appearance, name: &str, count: Option<u32>) -> KeyEntry {
        KeyEntry { look: self.style.look(&appearance, self.palette), name: name.into(), count }
    }

    /// One that has this genotype, and of its other genes the genotypes that show least.
    fn with_genotype(&self, gene: &GeneStyle, genotype: Genotype) -> (CritterLook, Genotypes) {
        let mut genes = Genotypes::default();
        for other in &self.style.genes {
            let marking = |genotype| other.gene.form_of(genotype).map(|form| other.forms[form].marking);
            genes.0[other.number] =
                other.gene.genotypes().min_by_key(|&genotype| marking(genotype)).unwrap_or_default();
        }
        genes.0[gene.number] = genotype;
        let values = gene.gene.form_of(genotype).into_iter().flat_map(|form| gene.gene.forms[form].values_in(None));
        let appearance =
            values.fold(Appearance { genes: Some(genes), ..self.usual() }, |appearance, one| match one.value {
                Value::Real(value) => appearance.with(one.key, value),
                Value::Whole(value) => appearance.with(one.key, value as f64),
                _ => appearance,
            });
        (self.style.look(&appearance, self.palette), genes)
    }

    /// Each form, and then the genotypes that are in none.
    fn forms(&self, gene: &GeneStyle, shown: impl Fn(CritterLook, Genotypes) -> CritterLook) -> Vec<KeyEntry> {
        let (own, count) = (gene.gene, self.living.gene(gene.number, None));
        let entry = |form: Option<usize>| {
            let genotypes: Vec<_> = own.genotypes().filter(|&genotype| own.form_of(genotype) == form).collect();
            let (look, genes) = self.with_genotype(gene, *genotypes.first()?);
            let name = match (form, &genotypes[..]) {
                (Some(form), _) => own.forms[form].name.to_string(),
                (None, &[only]) => own.spell(only),
                (None, _) => format!("other {}", own.name),
            };
            let count = count.map(|count| genotypes.iter().map(|&genotype| count.of_genotype(genotype)).sum());
            Some(KeyEntry { look: shown(look, genes), name, count })
        };
        (0..own.forms.len()).map(Some).chain([None]).filter_map(entry).collect()
    }

    fn genotypes(&self, gene: &GeneStyle) -> Vec<KeyEntry> {
        let are_few = gene.gene.genotypes().count() <= MOST_GENOTYPES;
        let entry = |genotype: Genotype| {
            let (look, genes) = self.with_genotype(gene, genotype);
            let count = self.living.gene(gene.number, None).map(|count| count.of_genotype(genotype));
            KeyEntry { look: gene.by_genotype(look, genes), name: gene.gene.spell(genotype), count }
        };
        let is_listed = |genotype: &Genotype| are_few || genotype.copies()[0] == genotype.copies()[1];
        gene.gene.genotypes().filter(is_listed).map(entry).collect()
    }

    fn own_looks(&self) -> Vec<KeyEntry> {
        let (usual, species) = (self.usual(), &self.world.species()[self.species]);
        let mut entries: Vec<_> = self.style.genes.iter().flat_map(|gene| self.forms(gene, |look, _| look)).collect();
        if species.sexes {
            entries.extend(
                [Sex::Female, Sex::Male]
                    .map(|sex| self.entry(Appearance { sex: Some(sex), ..usual }, sex.name(), None)),
            );
        }
        let evolves = |key| species.evolving().any(|(_, value)| value.key == key);
        if evolves("diet") {
            let counts = self.living.eaters.get(self.species).copied().flatten();
            let ways = [("grazer", 0.0, 1.0), ("omnivore", 0.35, 2.0), ("hunter", 1.0, 6.0)].into_iter().zip(0..);
            entries.extend(ways.map(|((name, diet, size), way)| {
                self.entry(Appearance { diet, size, ..usual }, name, counts.map(|counts| counts[way]))
            }));
        } else if evolves("size") {
            entries.extend(
                [("small", 1.0), ("large", 8.0)]
                    .map(|(name, size)| self.entry(Appearance { size, ..usual }, name, None)),
            );
        }
        if evolves("shade") {
            entries.extend(
                [("pale", 0.1), ("dark", 0.9)]
                    .map(|(name, shade)| self.entry(Appearance { shade, ..usual }, name, None)),
            );
        }
        if species.prey_ratio > 0.0 {
            let hunter = self.entry(Appearance { diet: 1.0, ..usual }, "a kill", None);
            entries.push(KeyEntry { look: CritterLook { has_killed: true, ..hunter.look }, ..hunter });
        }
        entries
    }
}
