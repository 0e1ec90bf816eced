//! What a critter's colour stands for.

use super::appearance::Appearance;
use super::group_colours::GroupColours;
use super::taxon_colours::TaxonColours;
use crate::brain::TraitTable;
use crate::config::{EVOLVABLE, World, plain};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::sim::{Critter, Run, Scale, Spacing};

/// The ramp is used in so many steps, so that a crowd has few different looks.
pub const STEPS: u8 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tint {
    #[default]
    Species,
    /// The family that gave it most of its genome, where families are followed.
    Family,
    Strength,
    /// Against the oldest in view.
    Age,
    /// How much of a genome it shares with [`Colouring::kin`], against the least related in view.
    Kinship,
    /// Its breeding group.
    Group,
    /// Its taxon, by [`Colouring::taxa`]. It is not among those offered, since taxa have to be followed from tick 0.
    Taxon,
    /// Its form of the gene with this number.
    Form(usize),
    /// Both its copies of that gene.
    Genotype(usize),
    /// Its own value of what has this place in [`EVOLVABLE`].
    Value(usize),
}

impl Tint {
    /// Those that suit a world.
    pub fn offered(world: &World) -> impl Iterator<Item = Self> {
        let plain = [Self::Species, Self::Family, Self::Strength, Self::Age, Self::Kinship, Self::Group];
        let of_genes = (0..world.genes().len()).flat_map(|gene| [Self::Form(gene), Self::Genotype(gene)]);
        plain.into_iter().chain(of_genes).chain((0..EVOLVABLE.len()).map(Self::Value)).filter(|tint| tint.suits(world))
    }

    /// As users type it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Species => "species",
            Self::Family => "family",
            Self::Strength => "strength",
            Self::Age => "age",
            Self::Kinship => "kinship",
            Self::Group => "group",
            Self::Taxon => "taxon",
            Self::Form(_) => "form",
            Self::Genotype(_) => "genotype",
            Self::Value(place) => EVOLVABLE[place].key,
        }
    }

    /// The same, with its gene if the world has several, as in `genotype.coat`.
    pub fn full_name(self, world: &World) -> String {
        match self {
            Self::Form(gene) | Self::Genotype(gene) if world.genes().len() > 1 => {
                format!("{}.{}", self.name(), world.genes()[gene].name)
            }
            _ => self.name().into(),
        }
    }

    /// The first of those that suit a world which has this name or full name.
    pub fn named(name: &str, world: &World) -> Option<Self> {
        Self::offered(world).find(|tint| [tint.name(), &tint.full_name(world)].map(plain).contains(&plain(name)))
    }

    /// The one that the world names, if that suits it.
    pub fn opening_of(world: &World) -> Self {
        Self::named(&world.opening().colouring, world).unwrap_or_default()
    }

    /// Whether it is offered in a world.
    pub fn suits(self, world: &World) -> bool {
        match self {
            Self::Family => world.species().iter().any(|species| species.has_genome()),
            Self::Group => (0..world.species().len()).any(|species| world.has_breeding_groups(species)),
            Self::Value(place) => world.species().iter().any(|one| one.evolving().any(|(own, _)| own == place)),
            Self::Form(gene) => world.genes().get(gene).is_some_and(|gene| !gene.forms.is_empty()),
            Self::Genotype(gene) => gene < world.genes().len(),
            _ => true,
        }
    }

    /// Whether those that can mate wear their ring. Where colours tell of groups or values, rings would only hide them.
    pub fn shows_mating(self) -> bool {
        matches!(self, Self::Species | Self::Family | Self::Strength | Self::Age | Self::Kinship)
    }

    /// The words for the two ends of the ramp. `None` if it does not use the ramp.
    pub fn ends(self, world: &World) -> Option<[String; 2]> {
        match self {
            Self::Species | Self::Family | Self::Group | Self::Taxon | Self::Form(_) | Self::Genotype(_) => None,
            Self::Strength => Some(["weak", "strong"].map(String::from)),
            Self::Age => Some(["young", "old"].map(String::from)),
            Self::Kinship => Some(["distant", "close"].map(String::from)),
            Self::Value(place) => Some(Scale::of(world.species(), place).ends.map(|end| end.to_string())),
        }
    }
}

/// A tint, and what it needs beside the run. Keep one from frame to frame, so that groups keep their colours.
#[derive(Clone, Default)]
pub struct Colouring {
    pub tint: Tint,
    /// The genome that kinship is measured from. Without one it is the consensus.
    pub kin: Option<TraitTable>,
    pub groups: GroupColours,
    pub taxa: TaxonColours,
}

impl Colouring {
    pub fn by(tint: Tint) -> Self {
        Self { tint, ..Self::default() }
    }

    /// To be called before each moment of a run is drawn. Where families are not followed, species stand in for them.
    pub fn follow(&mut self, run: &Run) {
        if self.tint == Tint::Family && run.families().is_none() || !self.tint.suits(run.world()) {
            self.tint = Tint::Species;
        }
        if self.tint == Tint::Group {
            self.groups.follow(run);
        }
    }
}

/// Gives the critters in view their colours.
pub struct TintScale<'a> {
    run: &'a Run,
    colouring: &'a Colouring,
    kin: Option<TraitTable>,
    /// The amount at the top of the ramp.
    most: f32,
}

impl<'a> TintScale<'a> {
    pub fn over(run: &'a Run, colouring: &'a Colouring, critters: impl Iterator<Item = Critter>) -> Self {
        let consensus = || (0..run.world().species().len()).find_map(|species| run.consensus(species));
        let kin = (colouring.tint == Tint::Kinship).then(|| colouring.kin.clone().or_else(consensus)).flatten();
        let mut scale = Self { run, colouring, kin, most: 1.0 };
        if matches!(colouring.tint, Tint::Age | Tint::Kinship) {
            scale.most = critters.filter_map(|critter| scale.amount(&critter)).fold(1.0, f32::max);
        }
        scale
    }

    fn amount(&self, critter: &Critter) -> Option<f32> {
        match self.colouring.tint {
            Tint::Species | Tint::Family | Tint::Group | Tint::Taxon | Tint::Form(_) | Tint::Genotype(_) => None,
            Tint::Strength => Some(Appearance::of(self.run, critter).fullness),
            Tint::Age => Some((self.run.tick() - critter.born) as f32),
            Tint::Kinship => Some(self.kin.as_ref()?.differences(&self.run.genome_at(critter.at)?)? as f32),
            Tint::Value(place) => {
                let own = self.run.own_values_at(critter.at);
                let &(_, value) = own.iter().find(|(key, _)| *key == EVOLVABLE[place].key)?;
                let scale = Scale::of(self.run.world().species(), place);
                Some(match scale.spacing {
                    // The first steps of a count matter most, so they get most of the ramp.
                    Spacing::Whole => (value / scale.ends[1]).sqrt(),
                    _ => scale.position(value),
                } as f32)
            }
        }
    }

    /// One that the tint does not bear on is grey.
    pub fn colour(&self, critter: &Critter, palette: &Palette) -> Colour {
        let share =
            self.amount(critter).map(|amount| (amount / self.most * f32::from(STEPS)).round() / f32::from(STEPS));
        let colour = match self.colouring.tint {
            Tint::Species => Some(palette.series(critter.species)),
            Tint::Family => {
                self.run.families().and_then(|all| all.main_family(critter.id)).map(|one| palette.family(one))
            }
            Tint::Group => self.colouring.groups.colour_of(self.run, critter).map(|colour| palette.group(colour)),
            Tint::Taxon => self.colouring.taxa.colour_of(critter.id).map(|colour| palette.group(colour)),
            Tint::Kinship => share.map(|share| palette.ramp(1.0 - share)),
            _ => share.map(|share| palette.ramp(share)),
        };
        colour.unwrap_or(palette.untinted)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::picture::graphics::palette::DARK;

    fn family_colours(run: &Run) -> usize {
        let colouring = Colouring::by(Tint::opening_of(run.world()));
        let scale = TintScale::over(run, &colouring, run.critters());
        run.critters().map(|critter| scale.colour(&critter, &DARK)).collect::<HashSet<_>>().len()
    }

    #[test]
    fn the_nurserys_sixty_colours_become_a_few_in_its_first_minute() {
        let left = (1..=20).map(|seed| {
            let mut run = Run::new(World::built_in("nursery").unwrap().with_seed(seed)).unwrap();
            run.follow_families().unwrap();
            assert_eq!(family_colours(&run), 60);
            run.advance(60 * u64::from(run.world().opening().speed));
            family_colours(&run)
        });
        let left: Vec<_> = left.collect();
        assert!(left.iter().all(|&colours| colours <= 6), "{left:?}");
    }

    #[test]
    fn every_colouring_that_a_world_can_open_with_is_offered_where_it_suits() {
        let keys: Vec<_> = EVOLVABLE.iter().map(|value| value.key).collect();
        let gene = "[genes.coat]\nalleles = { D = 0.5, d = 0.5 }\nforms.dark.genotypes = ['D/D']";
        let world = format!("[critters]\nmate_within = 0.5\nsexes = true\nevolves = {keys:?}\n{gene}").parse().unwrap();
        let choices = crate::config::KeyTable::Opening.key("colouring").unwrap().kind.choices();
        assert_eq!(Tint::offered(&world).map(Tint::name).collect::<Vec<_>>(), choices);
    }
}
