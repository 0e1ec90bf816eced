//! How a body's look follows from its genes and values, so that kin look alike and a new kind is noticed at once.

use super::body::{BodyPlan, CritterLook, Features};
use super::gene_style::GeneStyle;
use crate::brain::BrainKind;
use crate::config::{Genotypes, Sex, Species, World};
use crate::picture::graphics::palette::{Colour, Palette, grey};
use crate::sim::{Critter, Run};

/// Shades are shown in so many steps.
pub const SHADES: u8 = 20;

/// What a critter has that can be seen.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub size: f64,
    pub diet: f64,
    pub shade: f64,
    /// `None` in a species without eyes.
    pub sight: Option<u8>,
    pub sex: Option<Sex>,
    pub genes: Option<Genotypes>,
    /// Its strength, against the most that it can have.
    pub fullness: f32,
}

impl Appearance {
    /// Of a strong critter with its species' values.
    pub fn of_species(species: &Species) -> Self {
        let Species { size, diet, shade, .. } = *species;
        Self { size, diet, shade, sight: species.eyes.then_some(species.sight), sex: None, genes: None, fullness: 1.0 }
    }

    /// Of a critter that is alive in `run`.
    pub fn of(run: &Run, critter: &Critter) -> Self {
        let Some(values) = run.values_at(critter.at) else {
            return Self::of_species(&run.world().species()[critter.species]);
        };
        Self {
            size: values.size,
            diet: values.diet,
            shade: values.shade,
            sight: values.eyes.then_some(values.sight),
            sex: critter.sex,
            genes: run.heritage_at(critter.at).map(|heritage| heritage.genes),
            fullness: (critter.strength as f32 / values.cap() as f32).min(1.0),
        }
    }

    /// The same with another value for a key, if that can be seen.
    pub fn with(mut self, key: &str, value: f64) -> Self {
        match key {
            "size" => self.size = value,
            "diet" => self.diet = value,
            "shade" => self.shade = value,
            "sight" => self.sight = self.sight.map(|_| value.round() as u8),
            _ => {}
        }
        self
    }
}

/// What the bodies of one species show.
pub struct SpeciesStyle<'a> {
    plan: BodyPlan,
    colour: Colour,
    has_sizes: bool,
    /// Whether all have the colour of their shade. Otherwise only the forms that state one do.
    has_shades: bool,
    /// Whether its shade matters, and so must not give way to a form's colour.
    has_camouflage: bool,
    /// Its genes that have forms. The first two show.
    pub genes: Vec<GeneStyle<'a>>,
    /// Whether its bodies show nothing inherited but their eyes, and so have room to show strength and readiness to mate.
    pub is_plain: bool,
}

pub fn body_plan(species: &Species) -> BodyPlan {
    match species.brain {
        _ if species.eats.iter().filter(|food| &***food != "plant").count() > species.named_foods.len() => {
            BodyPlan::Hunter
        }
        BrainKind::Genome => BodyPlan::Evolver,
        BrainKind::Learner => BodyPlan::Learner,
        BrainKind::Piler => BodyPlan::Builder,
        _ => BodyPlan::Wanderer,
    }
}

impl<'a> SpeciesStyle<'a> {
    pub fn all(world: &'a World, palette: &Palette) -> Vec<Self> {
        (0..world.species().len()).map(|species| Self::of(world, species, palette)).collect()
    }

    pub fn of(world: &'a World, number: usize, palette: &Palette) -> Self {
        let species = &world.species()[number];
        let with_forms = world.genes_of(number).filter(|(_, gene)| !gene.forms.is_empty());
        let genes: Vec<_> = with_forms.map(|(gene, _)| GeneStyle::of(world, gene, palette)).take(2).collect();
        let (has_sizes, has_shades) = (species.size > 1.0 || world.varies_in(number, "size"), has_shades(species));
        let has_diets = species.diet > 0.0 || world.varies_in(number, "diet");
        Self {
            plan: body_plan(species),
            colour: palette.series(number),
            is_plain: !(has_sizes || has_shades || has_diets || species.sexes) && genes.is_empty(),
            has_camouflage: species.camouflage > 0.0,
            has_sizes,
            has_shades,
            genes,
        }
    }

    /// Facing east, and carrying nothing.
    pub fn look(&self, appearance: &Appearance, palette: &Palette) -> CritterLook {
        let (mut colour, mut markings, mut is_shaded) = (self.colour, [0; 2], self.has_shades);
        for (nth, gene) in self.genes.iter().enumerate() {
            let Some(form) = appearance.genes.and_then(|genes| gene.form_in(genes)) else { continue };
            if form.has_shade {
                is_shaded = true;
            } else if form.marking > 0 {
                markings[nth] = form.marking;
                (colour, is_shaded) = if nth == 0 { (form.colour, self.has_camouflage) } else { (colour, is_shaded) };
            }
        }
        // Its length grows more slowly than its size, or the largest would cover all their neighbours.
        let length = if self.has_sizes { 8.0 * libm::pow(appearance.size, 0.28) } else { 10.0 };
        let features = Features {
            size: length.round() as u8,
            jaws: diet_step(appearance.diet),
            is_male: appearance.sex == Some(Sex::Male),
            markings,
            other_half: None,
            is_shaded,
            is_outlined: is_shaded && self.has_sizes,
        };
        let colour = match is_shaded {
            true => colour_of_shade(shade_step(appearance.shade)),
            false => colour_by_diet(colour, appearance.diet, palette),
        };
        let fullness = if self.is_plain { appearance.fullness } else { 1.0 };
        let strength = (fullness * f32::from(CritterLook::FULL)).round() as u8;
        CritterLook { sight: appearance.sight, strength, features, ..CritterLook::new(self.plan, colour) }
    }
}

fn has_shades(species: &Species) -> bool {
    species.shade > 0.0 || species.camouflage > 0.0 || species.evolving().any(|(_, value)| value.key == "shade")
}

/// Whether the ground is drawn in its shade, as it must be wherever a body is.
pub fn has_shaded_ground(world: &World) -> bool {
    let regions = (0..world.regions().len()).map(Some).chain([None]);
    let is_shaded = |(number, species)| has_shades(species) || world.varies_in(number, "shade");
    regions.map(|region| world.ground(region)).any(|shade| shade > 0.0)
        || world.species().iter().enumerate().any(is_shaded)
}

pub fn shade_step(shade: f64) -> u8 {
    (shade * f64::from(SHADES)).round() as u8
}

pub fn colour_of_shade(step: u8) -> Colour {
    grey(f32::from(step) / f32::from(SHADES))
}

fn diet_step(diet: f64) -> u8 {
    // A slight taste for meat is common among grazers, and does not show.
    (diet * f64::from(Features::FULL_JAWS) + 0.2) as u8
}

/// The more it lives on meat, the redder.
pub fn colour_by_diet(colour: Colour, diet: f64, palette: &Palette) -> Colour {
    colour.towards(palette.hunter, [0.0, 0.35, 0.8, 1.0][usize::from(diet_step(diet)).min(3)])
}
