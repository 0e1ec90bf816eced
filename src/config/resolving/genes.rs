//! From the stated genes to checked ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::keys::genes::GeneKeys;
use crate::config::text::source::Origin;
use crate::config::world::genes::{Allele, FormValue, MAX_ALLELES};
use crate::config::world::stated::SHARES_TOLERANCE;
use crate::config::world::variants::MAX_VARIANTS;
use crate::config::{Form, Gene, GivenGenotypes, KeyTable, NamedGenotypes, Path, Population, Value, World};
use crate::config::{advice, excerpt, plain};
use crate::error::Result;

impl World {
    /// Where species are named, each gene's is then stated, so that it stays whichever of them can breed later.
    pub(super) fn resolve_genes(&mut self) -> Result<()> {
        self.genes =
            self.stated.genes.iter().map(|(name, origin)| self.resolve_gene(name, origin)).collect::<Result<_>>()?;
        for gene in self.genes.iter().filter(|_| self.species.len() > 1) {
            let path = Path { gene: Some(gene.name.clone()), ..Path::of(KeyTable::Genes, "species") };
            let name = Value::Text(self.species[gene.species].name.clone());
            self.stated.values.entry(path).or_insert((name, Origin::default()));
        }
        Ok(())
    }

    fn resolve_gene(&self, name: &Arc<str>, origin: &Origin) -> Result<Gene> {
        let (mut keys, mut alleles, mut last_share) = (GeneKeys::default(), Vec::new(), origin);
        let stated =
            self.stated.values.iter().filter(|(path, _)| path.gene.as_ref() == Some(name) && path.form.is_none());
        for (path, (value, origin)) in stated {
            match (&path.item, value) {
                (Some(name), &Value::Real(share)) => {
                    alleles.push(Allele { name: name.clone(), share });
                    last_share = origin;
                }
                _ => keys.set(path.key.name, value),
            }
        }
        let total: f64 = alleles.iter().map(|allele| allele.share).sum();
        if alleles.is_empty() {
            return Err(origin.error(format!("the gene {name} needs alleles, as in alleles = {{ A = 0.5, a = 0.5 }}")));
        } else if alleles.len() > MAX_ALLELES {
            return Err(last_share.error(format!("the gene {name} is over the limit of {MAX_ALLELES} alleles")));
        } else if (total - 1.0).abs() > SHARES_TOLERANCE {
            let total = (total * 1e9).round() / 1e9;
            return Err(
                last_share.error(format!("the shares of genes.{name}.alleles add up to {total}, but must add up to 1"))
            );
        }
        let species =
            self.species_with_gene(&keys.species).map_err(|why| origin.error(format!("the gene {name} {why}")))?;
        let GeneKeys { copies, mutation_rate, linked, .. } = keys;
        let mut gene = Gene { name: name.clone(), species, copies, mutation_rate, linked, alleles, forms: Vec::new() };
        for (form, origin) in self.stated.forms_of(name) {
            gene.forms.push(self.resolve_form(&gene, form, origin)?);
        }
        Ok(gene)
    }

    /// An error continues the sentence "the gene NAME".
    fn species_with_gene(&self, stated: &str) -> Result<usize, String> {
        let names: Vec<&str> = self.species_names().collect();
        let breeders: Vec<usize> = (0..names.len()).filter(|&one| self.species[one].can_breed()).collect();
        match breeders[..] {
            _ if !stated.is_empty() => names.iter().position(|name| plain(name) == plain(stated)).ok_or_else(|| {
                format!("has species = {:?}, which is not in this world; {}", excerpt(stated), advice(stated, &names))
            }),
            [] => Ok(0),
            [only] => Ok(only),
            _ => {
                let names: Vec<&str> = breeders.iter().map(|&one| names[one]).collect();
                Err(format!("needs a species, since several breed: {}", names.join(", ")))
            }
        }
    }

    /// `gene` has the earlier forms.
    fn resolve_form(&self, gene: &Gene, name: &str, origin: &Origin) -> Result<Form> {
        let mut form = Form { name: name.into(), genotypes: Vec::new(), values: Vec::new() };
        let is_own = |path: &Path| path.gene.as_ref() == Some(&gene.name) && path.form.as_deref() == Some(name);
        for (path, (value, origin)) in self.stated.values.iter().filter(|(path, _)| is_own(path)) {
            let region = path.region.as_deref().map(|region| self.region_named(region)).transpose()?;
            let Value::Names(genotypes) = value else {
                form.values.push(FormValue { key: path.key.name, value: value.clone(), region });
                continue;
            };
            if region.is_some() {
                return Err(origin.error(format!("{path} cannot differ between regions; make another form")));
            }
            for text in genotypes.iter() {
                let genotype = gene.parse(text).map_err(|why| origin.error(format!("{path}: {why}")))?;
                if let Some(other) = gene.form_of(genotype) {
                    return Err(origin.error(format!(
                        "the genotype {} is in two forms, {} and {name}; it can have only one",
                        gene.spell(genotype),
                        gene.forms[other].name
                    )));
                }
                form.genotypes.push(genotype.sorted());
            }
        }
        form.genotypes.sort();
        form.genotypes.dedup();
        match gene.genotypes().next().filter(|_| form.genotypes.is_empty()) {
            Some(first) => {
                Err(origin
                    .error(format!("the form {name} needs genotypes, as in genotypes = [\"{}\"]", gene.spell(first))))
            }
            None => Ok(form),
        }
    }

    /// Genotypes by name, for a critter of a species. An error is a whole sentence.
    pub(crate) fn given_genotypes(&self, species: usize, named: &NamedGenotypes) -> Result<GivenGenotypes, String> {
        let given = |(name, genotype): (&String, &String)| {
            let Some((place, gene)) = self.genes_of(species).find(|(_, gene)| plain(&gene.name) == plain(name)) else {
                let known: Vec<&str> = self.genes_of(species).map(|(_, gene)| &*gene.name).collect();
                let advice = if known.is_empty() { "add a table [genes.NAME]".into() } else { advice(name, &known) };
                return Err(format!("a {} has no gene named {}; {advice}", self.species[species].name, excerpt(name)));
            };
            Ok((place, gene.parse(genotype)?))
        };
        named.iter().map(given).collect()
    }

    /// Each key but `viability` has one source: its species, a critter's own value, or one gene.
    pub(super) fn check_forms(&self) -> Result<()> {
        let mut setters = BTreeMap::new();
        for (path, (_, origin)) in self.stated.values.iter().filter(|(path, _)| path.form.is_some() && path.key.live) {
            let Some(gene) = self.genes.iter().find(|gene| Some(&gene.name) == path.gene.as_ref()) else { continue };
            let (key, setter) = (path.key.name, *setters.entry((gene.species, path.key.name)).or_insert(&gene.name));
            if *setter != gene.name && key != "viability" {
                let why = "only viability can be set by several genes";
                return Err(origin.error(format!("{key} is set by two genes, {setter} and {}; {why}", gene.name)));
            } else if self.species[gene.species].evolving().any(|(_, value)| value.key == key) {
                return Err(
                    origin.error(format!("{key} is set by the gene {setter}, and evolves too; keep one of the two"))
                );
            }
        }
        let crowded = self.genes.iter().find(|gene| self.variants(gene.species).count() > MAX_VARIANTS);
        crowded.map_or(Ok(()), |gene| {
            Err(self.stated.genes[&gene.name].error(format!(
                "the forms of {} are over the limit of {MAX_VARIANTS} combinations of forms and regions that differ in more \
                 than viability",
                self.species[gene.species].name
            )))
        })
    }

    /// A gene is passed on in a mating, in a split, or to the newcomers of a fixed population that loses critters.
    pub(in crate::config) fn check_genes_are_passed_on(&self) -> Result<()> {
        for gene in self.genes.iter().filter(|gene| self.founders(gene.species) > 0) {
            let name = &self.species[gene.species].name;
            let is_eaten = self.species.iter().any(|eater| eater.eats(name));
            let passes_on = self.variant_values(gene.species).iter().any(|one| {
                one.can_breed() || one.population == Population::Fixed && (is_eaten || one.death_rate > 0.0)
            });
            if !passes_on {
                return Err(self.stated.genes[&gene.name].error(format!(
                    "the gene {} would never be passed on, since {name} cannot breed: its brain is \"{:?}\", which does \
                     not mate, and it does not split",
                    gene.name, self.species[gene.species].brain
                )));
            }
        }
        Ok(())
    }
}
