//! A world file, read and checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::genes::{Gene, Genotypes};
use super::layout::Layout;
use super::stated::Stated;
use crate::brain::{Operators, Shape};
use crate::config::keys::critters::Food;
use crate::config::keys::critters::{Extent, Region, Top};
use crate::config::keys::genes::GeneKeys;
use crate::config::keys::opening::Opening;
use crate::config::text::source::Origin;
use crate::config::{Blocks, Breed, KeyTable, Path, Place, Plants, Setting, Species, Value};
use crate::error::{Error, Result};
use crate::hex::Lattice;

/// A world's values, all checked: the origin from which a [`Run`](crate::Run) can start. It never changes.
///
/// ```
/// use hexarium::World;
///
/// let world: World = "base = 'evol1'\n[plants]\ncount = 50".parse()?;
/// let easier = world.set(["mateCost=-5", "seed=7"])?;
/// assert!(easier.to_toml().contains("mate_cost = -5"));
/// assert!(world.set(["mateCost=5"]).is_err());
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(in crate::config) stated: Stated,
    pub(in crate::config) top: Top,
    pub(in crate::config) extent: Extent,
    pub(crate) plants: Plants,
    pub(crate) blocks: Blocks,
    pub(in crate::config) foods: Vec<Food>,
    pub(in crate::config) regions: Vec<Region>,
    /// In order of name.
    pub(in crate::config) species: Vec<Species>,
    pub(in crate::config) genes: Arc<[Gene]>,
    pub(crate) breed: Option<Breed>,
    pub(in crate::config) opening: Opening,
    pub(in crate::config) layout: Arc<Layout>,
    pub(in crate::config) families: Arc<[crate::config::FoundingFamily]>,
}

impl World {
    /// This world with other values, each `KEY=VALUE` as for `--set`.
    ///
    /// # Errors
    /// If a key is unknown or reaches no species, or a value is not allowed.
    pub fn set<S: AsRef<str>>(&self, settings: impl IntoIterator<Item = S>) -> Result<Self> {
        self.with(&settings.into_iter().map(|text| self.setting(text.as_ref())).collect::<Result<Vec<_>>>()?)
    }

    /// This world with a program's own operators in place of the built-in ones, for all its genomes. It sets
    /// `own_operators`, so a save of its run says that it needs them: see [`Run::read_save_with`](crate::Run::read_save_with).
    ///
    /// # Errors
    /// If no species has a genome.
    pub fn with_operators(&self, operators: Operators) -> Result<Self> {
        let names = Value::Names(operators.names().map(Arc::from).collect());
        let evolvers = self.species.iter().filter(|species| species.has_genome());
        let settings: Vec<_> = evolvers
            .map(|species| Setting { path: self.path_of(species, "own_operators"), value: names.clone() })
            .collect();
        if settings.is_empty() {
            return Err(Error::input("no critter of this world has a genome for those operators to work on"));
        }
        let mut world = self.with(&settings)?;
        world.stated.operators = operators;
        Ok(world)
    }

    pub(crate) fn operators(&self) -> &Operators {
        &self.stated.operators
    }

    /// Reads `KEY=VALUE` as meant for this world.
    pub(crate) fn setting(&self, text: &str) -> Result<Setting> {
        Setting::parse_in(text, self.breed.is_some())
    }

    /// The world that its file would give with these values. For a living world see [`Self::changed`].
    pub(crate) fn with(&self, settings: &[Setting]) -> Result<Self> {
        if settings.is_empty() {
            return Ok(self.clone());
        }
        let mut stated = self.stated.clone();
        stated.set(settings, &Origin::default())?;
        let world = Self::resolve(stated)?;
        // A living world may have stopped breeding, which is no fault of these settings.
        match world.check_genes_are_passed_on() {
            Err(error) if self.check_genes_are_passed_on().is_ok() => Err(error),
            _ => Ok(world),
        }
    }

    /// For [`Self::with`] to deal out genomes to all founders, also those that are placed by hand or belong to a family.
    pub(crate) fn without_placed_genomes(mut self) -> Self {
        let plain = |place| super::stated::Placed { genome: None, genes: BTreeMap::new(), ..place };
        self.stated.places = self.stated.places.map(|places| places.iter().cloned().map(plain).collect());
        self.stated.families = None;
        self
    }

    /// The seed must be at most [`crate::config::MAX_SEED`].
    pub(crate) fn with_seed(&self, seed: u64) -> Self {
        let mut world = self.clone();
        world.top.seed = seed;
        world.stated.values.insert(Path::of(KeyTable::Top, "seed"), (Value::Whole(seed as i64), Origin::default()));
        world
    }

    /// Its name, for people.
    pub fn title(&self) -> &str {
        &self.top.title
    }

    /// What it is, what to notice and what to try.
    pub fn about(&self) -> &str {
        &self.top.about
    }

    /// What decides all luck.
    pub fn seed(&self) -> u64 {
        self.top.seed
    }

    /// Cells across.
    pub fn width(&self) -> u16 {
        self.extent.width
    }

    /// Cells down.
    pub fn height(&self) -> u16 {
        self.extent.height
    }

    /// In order of name. A species' place here is its number everywhere else.
    pub fn species_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.species.iter().map(|species| &*species.name)
    }

    /// The shape of a species' genomes; `None` if it has another brain, or there is no such species.
    pub fn genome_shape(&self, species: usize) -> Option<Shape> {
        self.species.get(species).filter(|species| species.has_genome()).map(Species::genome_shape)
    }

    /// The value of a key, named as for `--set`, as a world file would have it.
    ///
    /// # Errors
    /// If this world has no such key.
    pub fn value(&self, key: &str) -> Result<String> {
        let path = self.localise(&Path::parse(key, self.breed.is_some())?)?;
        self.get(&path).map(|value| value.to_string()).ok_or_else(|| Error::input(format!("this world has no {path}")))
    }

    /// In order of name.
    pub(crate) fn genes(&self) -> &Arc<[Gene]> {
        &self.genes
    }

    /// The genes of a species, each with its place among the world's.
    pub(crate) fn genes_of(&self, species: usize) -> impl Iterator<Item = (usize, &Gene)> {
        self.genes.iter().enumerate().filter(move |(_, gene)| gene.species == species)
    }

    /// The genes of a critter of a species, by name, each with a genotype such as `D/d`.
    ///
    /// # Panics
    /// If they are those of a critter of another world or species.
    pub fn genotypes(&self, species: usize, genes: &Genotypes) -> BTreeMap<String, String> {
        self.genes_of(species).map(|(place, gene)| (gene.name.to_string(), gene.spell(genes.0[place]))).collect()
    }

    /// The shade of the ground in a region, or outside all.
    pub(crate) fn ground(&self, region: Option<usize>) -> f64 {
        let own = region
            .map(|region| &self.regions[region])
            .filter(|region| self.stated.has(&self.region_path(region, "ground")));
        own.map_or(self.extent.ground, |region| region.ground)
    }

    pub(crate) fn extent(&self) -> &Extent {
        &self.extent
    }

    pub(crate) fn has_sea(&self) -> bool {
        self.extent.sea
    }

    pub(crate) fn lattice(&self) -> Lattice {
        Lattice::new(self.extent.width, self.extent.height, self.extent.edges)
    }

    pub(crate) fn species(&self) -> &[Species] {
        &self.species
    }

    /// Whether `mate_within` can divide a species, now or after a scheduled change.
    pub(crate) fn has_breeding_groups(&self, species: usize) -> bool {
        let mut scheduled = self.schedule().iter().flat_map(|change| change.settings());
        let species = &self.species[species];
        species.has_genome() && (species.mate_within < 1.0 || scheduled.any(|set| set.path.key.name == "mate_within"))
    }

    /// The critters of a species at the start: its count, or more if more are put down by hand or belong to families.
    pub(crate) fn founders(&self, species: usize) -> u32 {
        let counted = self.species[species].count.max(self.layout.by_hand.critters[species]);
        counted.max(self.founders_spoken_for(&self.families, species))
    }

    /// What the map and `[[place]]` put down.
    pub(crate) fn by_hand(&self) -> impl Iterator<Item = Place> {
        self.layout.things(self.lattice())
    }

    /// The path of a species' key: in `[critters]` if the world names no species.
    pub(crate) fn path_of(&self, species: &Species, key: &str) -> Path {
        Path::of(KeyTable::Critters, key).for_species((!self.stated.species.is_empty()).then(|| species.name.clone()))
    }

    /// The path with its species spelled as here. One that reaches no species is an error.
    pub(crate) fn localise(&self, path: &Path) -> Result<Path> {
        self.stated.localise(path)
    }

    /// Every value of this world, each species' by itself, in the order of the reference page.
    pub(crate) fn paths(&self) -> impl Iterator<Item = Path> {
        let species =
            self.species.iter().flat_map(|species| Species::KEYS.iter().map(|key| self.path_of(species, key.name)));
        let breed = KeyTable::Breed.keys().iter().map(Path::new).filter(|_| self.breed.is_some());
        let steps =
            self.stated.values.keys().filter(|path| path.key.table == KeyTable::Critters && path.item.is_some());
        self.general_paths().into_iter().chain(species).chain(steps.cloned()).chain(breed)
    }

    /// Those that belong to no species and not to `[breed]`. Of a form, and of a food in a region, only what is stated.
    pub(crate) fn general_paths(&self) -> Vec<Path> {
        let tables = [KeyTable::Top, KeyTable::World, KeyTable::Plants, KeyTable::Blocks];
        let mut paths: Vec<Path> = tables.into_iter().flat_map(KeyTable::keys).map(Path::new).collect();
        paths.extend(
            (1..=self.foods.len())
                .flat_map(|food| Plants::KEYS.iter().map(move |key| self.food_path(food, None, key.name))),
        );
        for region in &self.regions {
            paths.extend(Region::KEYS.iter().map(|key| self.region_path(region, key.name)));
            let is_local_food =
                |path: &&Path| path.key.table == KeyTable::Plants && path.region.as_ref() == Some(&region.name);
            paths.extend(self.stated.values.keys().filter(is_local_food).cloned());
        }
        for gene in self.genes.iter().map(|gene| Some(gene.name.clone())) {
            paths.extend(KeyTable::Genes.keys().iter().map(|key| Path { gene: gene.clone(), ..Path::new(key) }));
            let stated = self.stated.values.keys().filter(|path| path.gene == gene);
            paths.extend(stated.filter(|path| path.item.is_some() || path.form.is_some()).cloned());
        }
        paths
    }

    /// False for an extra key that this world does not use.
    pub(crate) fn is_worth_stating(&self, path: &Path) -> bool {
        let follows_from_others =
            matches!((path.key.table, path.key.name), (KeyTable::Regions, "ground") | (KeyTable::Genes, "species"));
        !path.key.is_extra
            || self.stated.has(path)
            || !follows_from_others && self.get(path) != Some((path.key.default)())
    }

    /// `None` for a species or table that is not there. Of `[critters]` beside named species, what they have in common.
    pub(crate) fn get(&self, path: &Path) -> Option<Value> {
        let (key, stated) = (path.key.name, |path: &Path| self.stated.values.get(path).map(|(value, _)| value.clone()));
        let gene = || self.genes.iter().find(|gene| Some(&gene.name) == path.gene.as_ref());
        match (path.key.table, &path.species) {
            (KeyTable::Critters, _) if path.item.is_some() => stated(path)
                .or_else(|| stated(&path.clone().for_species(None)))
                .or_else(|| self.get(&Path::of(KeyTable::Critters, "step_size").for_species(path.species.clone()))),
            (KeyTable::Genes, _) if path.item.is_some() => stated(path),
            (KeyTable::Genes, _) => {
                let &Gene { copies, mutation_rate, linked, species, .. } = gene()?;
                GeneKeys { copies, mutation_rate, linked, species: self.species[species].name.clone() }.get(key)
            }
            (KeyTable::Forms, _) => stated(path)
                .or_else(|| stated(&Path { region: None, ..path.clone() }))
                .or_else(|| self.species[gene()?.species].get(key)),
            (KeyTable::Top, _) => self.top.get(key),
            (KeyTable::World, _) => self.extent.get(key),
            (KeyTable::Plants, _) => match (&path.region, &path.food) {
                (Some(_), _) => stated(path),
                (None, Some(name)) => self.foods.iter().find(|food| food.name == *name)?.values.get(key),
                (None, None) => self.plants.get(key),
            },
            (KeyTable::Regions, _) => {
                let region = self.regions.iter().position(|region| Some(&region.name) == path.region.as_ref())?;
                if key == "ground" {
                    Some(Value::Real(self.ground(Some(region))))
                } else {
                    self.regions[region].get(key)
                }
            }
            (KeyTable::Blocks, _) => self.blocks.get(key),
            (KeyTable::Family, _) => {
                Some(Value::Whole(self.families[self.stated.family_named(path.family.as_ref()?).ok()?.0].count.into()))
            }
            (KeyTable::Opening, _) => self.opening.get(key),
            (KeyTable::Breed, _) => self.breed.as_ref()?.get(key),
            (KeyTable::Critters, Some(name)) => self.species.iter().find(|species| species.name == *name)?.get(key),
            (KeyTable::Critters, None) if self.stated.species.is_empty() => self.species[0].get(key),
            (KeyTable::Critters, None) => Some(stated(path).unwrap_or_else(path.key.default)),
        }
    }
}

impl World {
    pub(crate) fn opening(&self) -> &Opening {
        &self.opening
    }

    /// For telling whether two worlds are the same to a simulation.
    pub(crate) fn without_opening(mut self) -> Self {
        self.stated.values.retain(|path, _| path.key.table != KeyTable::Opening);
        Self { opening: Opening::default(), ..self }
    }
}
