//! Writing a gene into the text, when its alleles or forms have been changed from the panel of values.

use std::sync::Arc;

use super::rewrite;
use super::text::WorldText;
use crate::config::{Gene, KeyTable, Path, Setting, Value, World};
use crate::error::Result;

/// A gene as it was and as it is to be. It is added if there is none `before`, and removed if there is none `after`.
pub struct GeneChange {
    pub before: Option<Gene>,
    pub after: Option<Gene>,
}

/// What a world file states to have `gene` in `world`.
fn stated(gene: &Gene, world: &World) -> Vec<Setting> {
    let of_gene = |table, key| Path { gene: Some(gene.name.clone()), ..Path::of(table, key) };
    let mut values: Vec<(Path, Value)> =
        gene.alleles.iter().map(|one| (Path::of_allele(&gene.name, &one.name), Value::Real(one.share))).collect();
    let species = Value::Text(world.species()[gene.species].name.clone());
    values.extend((world.species().len() > 1).then(|| (of_gene(KeyTable::Genes, "species"), species)));
    values.extend((gene.copies == 1).then(|| (of_gene(KeyTable::Genes, "copies"), Value::Whole(1))));
    for form in &gene.forms {
        let of_form = |key| Path { form: Some(form.name.clone()), ..of_gene(KeyTable::Forms, key) };
        let genotypes = form.genotypes.iter().map(|&genotype| Arc::from(gene.spell(genotype)));
        values.push((of_form("genotypes"), Value::Names(genotypes.collect())));
        for one in &form.values {
            let region = one.region.map(|region| world.regions()[region].name.clone());
            values.push((Path { region, ..of_form(one.key) }, one.value.clone()));
        }
    }
    values.into_iter().map(|(path, value)| Setting { path, value }).collect()
}

impl GeneChange {
    /// The values that are no longer stated, and those that are new.
    pub fn differences(&self, world: &World) -> (Vec<Path>, Vec<Setting>) {
        let [before, mut after] = [&self.before, &self.after]
            .map(|gene| gene.iter().flat_map(|gene| stated(gene, world)).collect::<Vec<_>>());
        let gone = before.iter().map(|old| old.path.clone()).filter(|path| after.iter().all(|new| new.path != *path));
        let gone = gone.collect();
        after.retain(|new| !before.contains(new));
        (gone, after)
    }
}

impl WorldText {
    pub fn with_gene(&self, change: &GeneChange) -> Result<Self> {
        let (gone, new) = change.differences(&self.world);
        let rewritten = |text: &str| {
            if let (Some(gene), None) = (&change.before, &change.after) {
                return rewrite::without(text, &["genes", &gene.name]);
            }
            let text = rewrite::with_settings(text, &new)?;
            gone.iter()
                .try_fold(text, |text, path| rewrite::without(&text, &[path.tables(), vec![path.name()]].concat()))
        };
        let whole = rewritten(&self.world.to_toml())?;
        let world: World = whole.parse()?;
        // What a `base` states cannot be taken out, so the text is then written in full.
        let gives_it = |text: &String| match self.names_files {
            true => gone.is_empty(),
            false => text.parse::<World>().is_ok_and(|own| own.to_toml() == world.to_toml()),
        };
        Ok(match rewritten(&self.text).ok().filter(gives_it) {
            Some(text) => Self { text, world, ..self.clone() },
            None => Self { text: whole, world, names_files: false, ..self.clone() },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::built_in_text;

    fn text_of(text: &str) -> WorldText {
        WorldText::new(text.into(), text.parse().unwrap())
    }

    #[test]
    fn a_gene_is_added_and_removed_and_the_rest_of_the_text_stays() {
        let (gene, nursery) =
            (World::built_in("mendel").unwrap().genes()[0].clone(), built_in_text("nursery").unwrap());
        let added = text_of(nursery).with_gene(&GeneChange { before: None, after: Some(gene.clone()) }).unwrap();
        let tables = "[genes.coat]\nalleles = { D = 0.5, d = 0.5 }\n\n\
                      [genes.coat.forms.dark]\ngenotypes = [\"D/D\", \"D/d\"]\nshade = 0.9\n";
        assert_eq!(added.text, format!("{nursery}\n{tables}"));
        assert_eq!(added.with_gene(&GeneChange { before: Some(gene), after: None }).unwrap().text, nursery);
    }

    #[test]
    fn a_form_is_taken_out_even_where_a_base_states_it() {
        for text in [built_in_text("sickle").unwrap(), "base = 'sickle'"].map(text_of) {
            let mut gene = text.world.genes()[0].clone();
            let before = Some(gene.clone());
            gene.forms.retain(|form| &*form.name != "normal");
            let changed = text.with_gene(&GeneChange { before, after: Some(gene) }).unwrap();
            assert_eq!(changed.text.parse::<World>().unwrap().genes()[0].forms.len(), 2);
        }
    }

    #[test]
    fn setting_one_share_writes_the_others_and_tells_alleles_by_their_case() {
        let mendel = text_of(built_in_text("mendel").unwrap());
        let changed = mendel.with(&[Setting::parse("genes.coat.alleles.d=0.2").unwrap()]).unwrap();
        assert_eq!(changed.text, mendel.text.replace("D = 0.5, d = 0.5", "D = 0.8, d = 0.2"));
    }
}
