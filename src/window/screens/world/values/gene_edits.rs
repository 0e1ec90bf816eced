//! What the panel of values can do to a gene. Each step leaves one that a world file can state.

use crate::config::{Allele, Form, Gene, Genotype, World, plain};
use crate::error::{Error, Result};

/// A gene with two equally common alleles, named after its first letter, of which the capital one is dominant.
pub fn new_gene(name: &str, world: &World) -> Result<Gene> {
    if world.genes().iter().any(|gene| plain(&gene.name) == plain(name)) {
        return Err(Error::input(format!("There is a gene named {name} already.")));
    }
    let letter = name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('a');
    let allele = |letter: char| Allele { name: letter.to_string().into(), share: 0.5 };
    let genotypes = vec![Genotype::new([0, 0]), Genotype::new([0, 1])];
    Ok(Gene {
        name: name.into(),
        species: world.species().iter().position(|species| species.can_breed() && species.evolve).unwrap_or(0),
        copies: 2,
        mutation_rate: 0.0,
        linked: false,
        alleles: vec![allele(letter.to_ascii_uppercase()), allele(letter.to_ascii_lowercase())],
        forms: vec![Form { name: "dominant".into(), genotypes, values: Vec::new() }],
    })
}

/// The new allele has an equal share, which it takes from the others in proportion.
pub fn add_allele(gene: &mut Gene, name: &str) -> Result<()> {
    if gene.alleles.iter().any(|allele| &*allele.name == name) {
        return Err(Error::input(format!("The gene has an allele {name} already.")));
    }
    let share = 1.0 / (gene.alleles.len() + 1) as f64;
    gene.alleles.iter_mut().for_each(|allele| allele.share *= 1.0 - share);
    gene.alleles.push(Allele { name: name.into(), share });
    round_shares(gene);
    Ok(())
}

/// The others share out what it had, and the genotypes that have it leave their forms.
pub fn remove_allele(gene: &mut Gene, allele: usize) {
    let (left, count) = (1.0 - gene.alleles.remove(allele).share, gene.alleles.len() as f64);
    gene.alleles.iter_mut().for_each(|one| one.share = if left > 0.0 { one.share / left } else { 1.0 / count });
    round_shares(gene);
    keep_genotypes(gene, |copies| {
        (!copies.contains(&allele)).then(|| copies.map(|other| other - usize::from(other > allele)))
    });
}

fn round_shares(gene: &mut Gene) {
    gene.alleles.iter_mut().for_each(|allele| allele.share = (allele.share * 1e4).round() / 1e4);
}

/// With one copy, only the homozygotes keep their forms.
pub fn set_copies(gene: &mut Gene, copies: u8) {
    gene.copies = copies;
    keep_genotypes(gene, |[first, second]| (first == second).then_some([first, second]));
}

/// The new form takes a genotype that has none, or else one from a form that has several.
pub fn add_form(gene: &mut Gene, name: &str) -> Result<()> {
    if gene.forms.iter().any(|form| plain(&form.name) == plain(name)) {
        return Err(Error::input(format!("The gene has a form named {name} already.")));
    }
    let free = gene.genotypes().find(|&genotype| gene.form_of(genotype).is_none());
    let spare = || gene.forms.iter_mut().find(|form| form.genotypes.len() > 1)?.genotypes.pop();
    let genotype = free
        .or_else(spare)
        .ok_or_else(|| Error::input("Each genotype has a form of its own already. Add an allele, or remove a form."))?;
    gene.forms.push(Form { name: name.into(), genotypes: vec![genotype], values: Vec::new() });
    Ok(())
}

/// Gives a genotype to a form, from any other that has it, or takes it away if the form has it.
pub fn toggle_genotype(gene: &mut Gene, form: usize, genotype: Genotype) -> Result<()> {
    let owner = gene.form_of(genotype);
    if let Some(owner) = owner.map(|owner| &mut gene.forms[owner]) {
        if owner.genotypes.len() == 1 {
            let name = &owner.name;
            return Err(Error::input(format!(
                "This is the only genotype of {name}. Give that form another, or remove it."
            )));
        }
        owner.genotypes.retain(|&other| other != genotype);
    }
    if owner != Some(form) {
        gene.forms[form].genotypes.push(genotype);
        gene.forms[form].genotypes.sort();
    }
    Ok(())
}

/// Gives the forms what `kept` makes of their genotypes. A form that is left with none goes.
fn keep_genotypes(gene: &mut Gene, kept: impl Fn([usize; 2]) -> Option<[usize; 2]>) {
    for form in &mut gene.forms {
        form.genotypes = form.genotypes.iter().filter_map(|old| kept(old.copies())).map(Genotype::new).collect();
    }
    gene.forms.retain(|form| !form.genotypes.is_empty());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::world_text::{GeneChange, WorldText};

    #[test]
    fn each_step_gives_a_world_with_the_gene_that_was_meant() {
        let world = World::built_in("nursery").unwrap();
        let (after, text) = (new_gene("coat", &world).ok(), WorldText::new(world.to_toml(), world));
        let mut text = text.with_gene(&GeneChange { before: None, after }).unwrap();
        let mut step = |edit: &dyn Fn(&mut Gene)| {
            let mut gene = text.world.genes()[0].clone();
            let before = Some(gene.clone());
            edit(&mut gene);
            text = text.with_gene(&GeneChange { before, after: Some(gene) }).unwrap();
            let gene = &text.world.genes()[0];
            let spelled = |form: &Form| form.genotypes.iter().map(|&one| gene.spell(one)).collect::<Vec<_>>().join(" ");
            gene.forms.iter().map(|form| format!("{}: {}", form.name, spelled(form))).collect::<Vec<_>>().join(", ")
        };
        assert_eq!(step(&|gene| add_form(gene, "pale").unwrap()), "dominant: C/C C/c, pale: c/c");
        assert_eq!(step(&|gene| add_allele(gene, "B").unwrap()), "dominant: C/C C/c, pale: c/c");
        let with_b = |gene: &mut Gene| toggle_genotype(gene, 1, gene.parse("B/B").unwrap()).unwrap();
        assert_eq!(step(&with_b), "dominant: C/C C/c, pale: B/B c/c");
        assert_eq!(step(&|gene| remove_allele(gene, 2)), "dominant: C/C, pale: B/B");
        assert_eq!(step(&|gene| set_copies(gene, 1)), "dominant: C, pale: B");
        assert_eq!(step(&|gene| set_copies(gene, 2)), "dominant: C/C, pale: B/B");
    }
}
