//! The colours and markings of a gene's forms and alleles, which the map and the charts share.

use super::body::{CritterLook, Features};
use crate::config::{Gene, Genotype, Genotypes, World};
use crate::picture::graphics::palette::{Colour, Palette};

pub struct GeneStyle<'a> {
    /// Its place among the world's.
    pub number: usize,
    pub gene: &'a Gene,
    /// That of its species, for a genotype that is in no form.
    usual_colour: Colour,
    pub forms: Vec<FormStyle>,
    /// An allele has the colour of the form that two copies of it make, unless an earlier allele does.
    pub alleles: Vec<Colour>,
}

#[derive(Clone, Copy)]
pub struct FormStyle {
    pub colour: Colour,
    /// 0 is none.
    pub marking: u8,
    pub has_shade: bool,
}

impl<'a> GeneStyle<'a> {
    pub fn of(world: &'a World, number: usize, palette: &Palette) -> Self {
        let gene = &world.genes()[number];
        let (usual_colour, pure) = (palette.series(gene.species), |allele: usize| Genotype::new([allele; 2]));
        // The first hues of groups are like those of the species, and earlier genes have taken the next.
        let taken =
            world.species().len() + world.genes()[..number].iter().map(|gene| gene.forms.len().max(1)).sum::<usize>();
        let mut hues = (taken..).map(|hue| palette.group(hue));
        let mut commonest_first: Vec<usize> = (0..gene.alleles.len()).collect();
        commonest_first.sort_by(|&a, &b| gene.alleles[b].share.total_cmp(&gene.alleles[a].share));

        // The forms of homozygotes come first. If every genotype has a form, the commonest looks like its species.
        let of_homozygotes = commonest_first.iter().filter_map(|&allele| gene.form_of(pure(allele)));
        let mut next_marking = u8::from(gene.genotypes().any(|genotype| gene.form_of(genotype).is_none()));
        let mut forms = vec![None; gene.forms.len()];
        for form in of_homozygotes.chain(0..gene.forms.len()) {
            forms[form].get_or_insert_with(|| {
                let (marking, has_shade) =
                    (next_marking, gene.forms[form].values.iter().any(|value| value.key == "shade"));
                next_marking = marking.saturating_add(1);
                FormStyle {
                    colour: if marking == 0 { usual_colour } else { hues.next().unwrap_or(usual_colour) },
                    marking,
                    has_shade,
                }
            });
        }
        let forms: Vec<FormStyle> = forms.into_iter().flatten().collect();
        let mut alleles = Vec::new();
        for allele in 0..gene.alleles.len() {
            let own = gene.form_of(pure(allele)).map_or(usual_colour, |form| forms[form].colour);
            alleles.push(if alleles.contains(&own) { hues.next().unwrap_or(own) } else { own });
        }
        Self { number, gene, usual_colour, forms, alleles }
    }

    pub fn form_in(&self, genes: Genotypes) -> Option<FormStyle> {
        Some(self.forms[self.gene.form_of(genes.0[self.number])?])
    }

    /// A body in the colour and marking of its form of this gene, whatever its shade.
    pub fn by_form(&self, look: CritterLook, genes: Genotypes) -> CritterLook {
        let (colour, marking) = self.form_in(genes).map_or((self.usual_colour, 0), |form| (form.colour, form.marking));
        CritterLook { colour, features: Features { markings: [marking, 0], is_shaded: false, ..look.features }, ..look }
    }

    /// A body with each half in the colour of one of its copies.
    pub fn by_genotype(&self, look: CritterLook, genes: Genotypes) -> CritterLook {
        let [colour, other] = genes.0[self.number].sorted().copies().map(|allele| self.alleles[allele]);
        let other_half = (other != colour).then_some(other);
        let features = Features { markings: [0; 2], other_half, is_shaded: false, ..look.features };
        CritterLook { colour, features, strength: CritterLook::FULL, ..look }
    }
}
