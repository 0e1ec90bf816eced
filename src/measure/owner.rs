//! Whom a figure can be about: the whole world, a species, a region, a family, a food, an allele.

use std::sync::Arc;

use crate::config::{Gene, MAX_FOODS, Thing, World};
use crate::sim::EATERS;

/// One of those for whom a series has a value.
#[derive(Clone, Default)]
pub struct Owner {
    /// By this the series finds its value.
    pub index: usize,
    /// Its name in a legend. `None` where there is no other owner to tell it from.
    pub name: Option<Arc<str>>,
    /// What follows the series' name in the name of a column.
    pub path: Vec<Arc<str>>,
    /// What stands before and after the series' name in a sentence.
    pub words: [String; 2],
    /// The name of its panel, where a topic has too many lines for one.
    pub panel: Option<String>,
    /// `None` leaves the colour to the series.
    pub hue: Option<Hue>,
    /// Whether its values follow from those of other owners, so that it is not drawn.
    pub is_implied: bool,
}

/// What the colour of a line stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Hue {
    /// A species, or a named family.
    Numbered(usize),
    Region(usize),
    Food(usize),
    /// A gene, and one of its alleles.
    Allele(usize, usize),
    /// A gene, and one of its forms.
    Form(usize, usize),
    /// A species, and a place in [`EATERS`].
    Eater(usize, usize),
    Matable,
    /// Nothing that the map shows.
    Ink,
    Muted,
}

impl Owner {
    pub fn numbered(index: usize, name: &str) -> Self {
        let (words, hue) = ([String::new(), format!(" of {name}")], Some(Hue::Numbered(index)));
        Self { index, name: Some(name.into()), path: vec![name.into()], words, hue, ..Self::default() }
    }

    /// The part of it that is in one region.
    pub fn in_region(&self, region: usize, world: &World) -> Self {
        let (name, [before, after]) = (world.regions()[region].name.clone(), self.words.clone());
        Self {
            index: pair(self.index, region),
            path: self.path.iter().cloned().chain([name.clone()]).collect(),
            words: [before, format!("{after} in {name}")],
            name: Some(name),
            hue: Some(Hue::Region(region)),
            ..self.clone()
        }
    }
}

/// Two numbers as one index. The second is under 256.
pub fn pair(first: usize, second: usize) -> usize {
    first << 8 | second
}

pub fn unpair(index: usize) -> (usize, usize) {
    (index >> 8, index & 255)
}

pub fn whole_world(_: &World) -> Vec<Owner> {
    vec![Owner::default()]
}

pub fn each_species(world: &World) -> Vec<Owner> {
    match world.species().len() {
        1 => whole_world(world),
        _ => world.species_names().enumerate().map(|(index, name)| Owner::numbered(index, name)).collect(),
    }
}

pub fn species_where(world: &World, holds: impl Fn(usize) -> bool) -> Vec<Owner> {
    each_species(world).into_iter().filter(|owner| holds(owner.index)).collect()
}

pub fn species_with_genomes(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].has_genome())
}

pub fn species_with_groups(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.has_breeding_groups(species))
}

pub fn species_among_regions(world: &World) -> Vec<Owner> {
    if world.regions().len() > 1 { species_with_genomes(world) } else { Vec::new() }
}

/// Those in which the value at a place in `EVOLVABLE` evolves.
pub fn species_that_evolve(world: &World, place: usize) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].evolving().any(|(own, _)| own == place))
}

pub fn each_region(world: &World) -> Vec<Owner> {
    (0..world.regions().len()).map(|region| Owner::default().in_region(region, world)).collect()
}

pub fn world_with_families(world: &World) -> Vec<Owner> {
    if world.families().is_empty() { Vec::new() } else { whole_world(world) }
}

pub fn named_families(world: &World) -> Vec<Owner> {
    world.family_names().enumerate().map(|(index, name)| Owner::numbered(index, name)).collect()
}

/// The whole world, if any food is poison anywhere in it.
pub fn world_with_poison(world: &World) -> Vec<Owner> {
    let is_poison = |food, zone| world.reward(food, zone).is_some_and(|reward| reward < 0);
    let has_poison =
        (0..=world.foods().len()).any(|food| (0..=world.regions().len()).any(|zone| is_poison(food, zone)));
    if has_poison && world.has_zones() { whole_world(world) } else { Vec::new() }
}

/// Or, in a world without regions, each food. There are none where plants are the only food. The index is the region
/// times [`MAX_FOODS`], plus the food.
pub fn each_food_in_each_region(world: &World) -> Vec<Owner> {
    let places = if world.regions().is_empty() { whole_world(world) } else { each_region(world) };
    let owner = |food: usize, place: &Owner| {
        let name: Arc<str> = world.name_of(Thing::of_food(food)).into();
        Owner {
            index: place.index * MAX_FOODS + food,
            name: place.name.clone().or(Some(name.clone())),
            words: [format!("{name}'s "), place.words[1].clone()],
            // A line for each food in each region would be too many for one chart.
            panel: place.name.as_ref().map(|_| name.to_string()),
            path: place.path.iter().cloned().chain([name]).collect(),
            hue: place.hue.or(Some(Hue::Food(food))),
            is_implied: false,
        }
    };
    let foods = (0..=world.foods().len()).filter(|_| !world.foods().is_empty());
    foods.flat_map(|food| places.iter().map(move |place| owner(food, place))).collect()
}

pub fn species_with_sexes(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].sexes)
}

/// For each species whose diets differ: its grazers, its omnivores and its hunters.
pub fn each_way_of_eating(world: &World) -> Vec<Owner> {
    let owner = |species: &Owner, way: usize| Owner {
        index: pair(species.index, way),
        name: Some(EATERS[way].into()),
        path: species.path.iter().cloned().chain([EATERS[way].into()]).collect(),
        words: [
            species.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default(),
            format!(" of {}", EATERS[way]),
        ],
        panel: species.name.as_deref().map(String::from),
        hue: Some(Hue::Eater(species.index, way)),
        is_implied: false,
    };
    let species = species_where(world, |species| world.varies_in(species, "diet"));
    species.iter().flat_map(|species| (0..EATERS.len()).map(move |way| owner(species, way))).collect()
}

pub fn genes_of_two_copies(world: &World) -> Vec<Owner> {
    let genes = world.genes().iter().enumerate().filter(|(_, gene)| gene.copies == 2);
    let hue = |gene| Some(if world.genes().len() > 1 { Hue::Allele(gene, 0) } else { Hue::Ink });
    genes.map(|(number, gene)| Owner { hue: hue(number), ..Owner::numbered(number, &gene.name) }).collect()
}

/// An allele or a form of a gene, in a region or in the whole world.
#[derive(Clone, Copy)]
pub struct GenePart {
    pub gene: usize,
    pub part: usize,
    pub region: Option<usize>,
}

/// It stands for the region of an owner that has none.
const EVERYWHERE: usize = 255;

impl GenePart {
    /// That of the owner with this index.
    pub fn at(index: usize) -> Self {
        let (gene_and_part, region) = unpair(index);
        let (gene, part) = unpair(gene_and_part);
        Self { gene, part, region: (region != EVERYWHERE).then_some(region) }
    }
}

/// The alleles or forms of a gene that have these names: in the whole world, and then each by region. One that
/// `is_implied` has no panel of regions.
fn parts_of(
    world: &World,
    gene: usize,
    names: Vec<&Arc<str>>,
    hue: fn(usize, usize) -> Hue,
    is_implied: impl Fn(usize) -> bool,
) -> Vec<Owner> {
    let (name_of_gene, is_one_of_several) = (&world.genes()[gene].name, world.genes().len() > 1);
    let whose = if is_one_of_several { format!("{name_of_gene}: ") } else { String::new() };
    let (mut whole, mut regional) = (Vec::new(), Vec::new());
    for (part, name) in names.into_iter().enumerate() {
        let owner = Owner {
            index: pair(gene, part),
            name: Some(name.clone()),
            path: vec![name_of_gene.clone(), name.clone()],
            words: [whose.clone(), format!(" of {name}")],
            panel: Some(format!("{whose}{name} by region")),
            hue: Some(hue(gene, part)),
            is_implied: is_implied(part),
        };
        regional.extend((0..world.regions().len()).map(|region| owner.in_region(region, world)));
        let panel = is_one_of_several.then(|| name_of_gene.to_string());
        whole.push(Owner { index: pair(owner.index, EVERYWHERE), panel, is_implied: false, ..owner });
    }
    [whole, regional].concat()
}

pub fn each_allele(world: &World) -> Vec<Owner> {
    let of_gene = |(number, gene): (usize, &Gene)| {
        let commoner = match &gene.alleles[..] {
            [first, second] => Some(usize::from(second.share >= first.share)),
            _ => None,
        };
        parts_of(world, number, gene.alleles.iter().map(|allele| &allele.name).collect(), Hue::Allele, |allele| {
            commoner == Some(allele)
        })
    };
    world.genes().iter().enumerate().flat_map(of_gene).collect()
}

pub fn each_form(world: &World) -> Vec<Owner> {
    let of_gene = |(number, gene): (usize, &Gene)| {
        // Where the ground does not choose among forms, the alleles by region tell enough.
        let is_implied = |_| !world.varies_in(gene.species, "shade");
        parts_of(world, number, gene.forms.iter().map(|form| &form.name).collect(), Hue::Form, is_implied)
    };
    world.genes().iter().enumerate().flat_map(of_gene).collect()
}
