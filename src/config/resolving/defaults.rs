//! From what is stated to a whole world: the defaults, and the values that follow from others.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::brain::{BrainKind, NamedAnatomy};
use crate::config::keys::critters::Food;
use crate::config::keys::critters::{Extent, KEYS_WITH_ROWS, Region, Top};
use crate::config::keys::evolvable::{EVOLVABLE, Evolvable};
use crate::config::keys::opening::Opening;
use crate::config::text::source::Origin;
use crate::config::world::layout::Layout;
use crate::config::world::stated::{Placed, Stated, UNNAMED};
use crate::config::world::thing::FOOD_SYMBOLS;
use crate::config::{
    Blocks, Breed, KeyTable, Path, Plants, ScheduledChange, Species, Value, ValueKind, World, advice, excerpt, plain,
};
use crate::error::{Error, Result};

/// What to do about two statements that a file must not make, but a living world's values can come to: `evolve` for a
/// brain that cannot, and a placed critter that is stronger than its species allows.
#[derive(Clone, Copy, PartialEq)]
enum Conflicts {
    Refuse,
    Settle,
}

impl World {
    pub(in crate::config) fn resolve(stated: Stated) -> Result<Self> {
        let mut world = Self::derive(stated, Conflicts::Refuse, None)?;
        // What founders bring along is then stated, so that a save does not depend on this step.
        for number in 0..world.species.len() {
            let (species, brought) = (&world.species[number], world.values_to_inherit(number));
            if !brought.is_empty() && world.stating(species, "inherits").is_none() {
                let path = world.path_of(species, "inherits");
                world.stated.values.insert(path, (Value::Names(brought.into()), Origin::default()));
                world = Self::derive(world.stated, Conflicts::Refuse, None)?;
            }
        }
        world.check_schedule()?;
        Ok(world)
    }

    /// For the origin within a save.
    pub(in crate::config) fn resolve_stored(stated: Stated) -> Result<Self> {
        let world = Self::derive(stated, Conflicts::Settle, None)?;
        world.check_schedule()?;
        Ok(world)
    }

    /// What `stated` gives, which differs from this world's in live values alone. Its critters keep their brains,
    /// and their genomes their rows.
    pub(in crate::config) fn restated(&self, mut stated: Stated) -> Result<Self> {
        let is_new = |changes: &Arc<[ScheduledChange]>| {
            self.stated.changes.as_ref().is_none_or(|old| !Arc::ptr_eq(old, changes))
        };
        let new_schedule = stated.changes.clone().filter(is_new);
        for (species, (key, rows)) in self.species.iter().flat_map(|species| KEYS_WITH_ROWS.map(|keys| (species, keys)))
        {
            let scheduled = new_schedule.iter().flat_map(|changes| changes.iter()).flat_map(|change| change.settings());
            let mut paths = stated.values.keys().chain(scheduled.map(|setting| &setting.path));
            let has_rows = species.get(rows) == Some(Value::Flag(true));
            if species.has_genome()
                && self.stating(species, rows).is_none()
                && (has_rows || paths.any(|path| path.key.name == key))
            {
                stated.values.insert(self.path_of(species, rows), (Value::Flag(has_rows), Origin::default()));
            }
        }
        for species in &self.species {
            let evolve = [self.path_of(species, "evolve"), Path::of(KeyTable::Critters, "evolve")];
            let evolves = evolve
                .iter()
                .find_map(|path| stated.values.get(path))
                .is_none_or(|(value, _)| *value == Value::Flag(true));
            if self.stating(species, "brain").is_none() && evolves != species.has_genome() {
                stated.state_brain(self.path_of(species, "brain"), &species.brain);
            }
        }
        Self::derive(stated, Conflicts::Settle, Some(&self.layout))
    }

    fn with_brains(&self, brains: &[(&Species, BrainKind)]) -> Result<Self> {
        let mut stated = self.stated.clone();
        brains.iter().for_each(|(species, brain)| stated.state_brain(self.path_of(species, "brain"), brain));
        Self::derive(stated, Conflicts::Settle, None)
    }

    /// This world with genomes and learners exchanged, in each combination of the first ten species whose brain is
    /// only implied by `evolve`, and in all of them.
    pub(crate) fn with_other_implied_brains(&self) -> impl Iterator<Item = Self> {
        let implied = self.species.iter().filter(|species| self.stating(species, "brain").is_none());
        let other = |species: &Species| if species.has_genome() { BrainKind::Learner } else { BrainKind::Genome };
        let others: Vec<_> = implied.map(|species| (species, other(species))).collect();
        (1..1u64 << others.len().min(10)).chain([u64::MAX]).filter_map(move |chosen| {
            let brains = others.iter().enumerate().filter(|(nth, _)| chosen >> nth & 1 == 1);
            self.with_brains(&brains.map(|(_, brain)| brain.clone()).collect::<Vec<_>>()).ok()
        })
    }

    /// The one way to a `World`. `layout` spares drawing a map again.
    fn derive(stated: Stated, conflicts: Conflicts, layout: Option<&Arc<Layout>>) -> Result<Self> {
        stated.check_names()?;
        let names = stated.species.keys().cloned().chain(stated.species.is_empty().then(|| UNNAMED.into()));
        let mut world = Self {
            top: Top::default(),
            extent: Extent::default(),
            plants: Plants::default(),
            blocks: Blocks::default(),
            foods: stated.foods.keys().map(|name| Food { name: name.clone(), values: Plants::default() }).collect(),
            regions: stated.regions.keys().map(|name| Region { name: name.clone(), ..Region::default() }).collect(),
            species: names.map(|name| Species { name, ..Species::default() }).collect(),
            genes: Arc::default(),
            breed: stated.breeding.then(|| Breed::defaults_for(&stated)),
            opening: Opening::default(),
            layout: Arc::default(),
            families: Arc::default(),
            stated,
        };
        world.read_stated();
        world.choose_brains(conflicts)?;
        world.name_food()?;
        world.resolve_genes()?;
        world.choose_senses(layout.is_none())?;
        world.choose_symbols()?;
        let places_changed = conflicts == Conflicts::Settle && world.cap_placed_strengths();
        world.layout = match layout.filter(|_| !places_changed) {
            Some(layout) => layout.clone(),
            None => Arc::new(world.lay_out()?),
        };
        world.take_from_layout()?;
        world.families = world.resolve_families()?;
        world.check()?;
        Ok(world)
    }

    /// Copies the stated values into the tables. Paths sort `[critters]` before any species.
    fn read_stated(&mut self) {
        for (path, (value, _)) in &self.stated.values {
            let key = path.key.name;
            match path.key.table {
                KeyTable::Top => self.top.set(key, value),
                KeyTable::World => self.extent.set(key, value),
                KeyTable::Plants => {
                    match (&path.region, self.foods.iter_mut().find(|food| Some(&food.name) == path.food.as_ref())) {
                        (Some(_), _) => {}
                        (None, Some(food)) => food.values.set(key, value),
                        (None, None) => self.plants.set(key, value),
                    }
                }
                KeyTable::Regions => {
                    let reached = self.regions.iter_mut().filter(|region| Some(&region.name) == path.region.as_ref());
                    reached.for_each(|region| region.set(key, value));
                }
                KeyTable::Family | KeyTable::Genes | KeyTable::Forms => {}
                KeyTable::Opening => self.opening.set(key, value),
                KeyTable::Blocks => self.blocks.set(key, value),
                KeyTable::Breed => self.breed.iter_mut().for_each(|breed| breed.set(key, value)),
                KeyTable::Critters => {
                    let reached =
                        |species: &&mut Species| path.species.as_ref().is_none_or(|name| *name == species.name);
                    for species in self.species.iter_mut().filter(reached) {
                        match (&path.item, value) {
                            (Some(item), &Value::Real(step)) => {
                                species.step_sizes[Evolvable::place_of(item)] = Some(step)
                            }
                            _ => species.set(key, value),
                        }
                    }
                }
            }
        }
    }

    /// The path that gives a species its value of a key, if any is stated.
    pub(in crate::config) fn stating(&self, species: &Species, key: &str) -> Option<Path> {
        let common = Path::of(KeyTable::Critters, key);
        [common.clone().for_species(Some(species.name.clone())), common].into_iter().find(|path| self.stated.has(path))
    }

    /// Whether a path sets a species' value. One that states its own is not reached by that of `[critters]`.
    pub(crate) fn reaches(&self, path: &Path, species: &Species) -> bool {
        match self.stated.localise(path).ok().filter(|path| path.key.table == KeyTable::Critters) {
            Some(Path { species: Some(name), .. }) => name == species.name,
            Some(path) => !self.stated.has(&path.for_species(Some(species.name.clone()))),
            None => false,
        }
    }

    /// An error about a species' key, at the line of the first of `keys` that is stated.
    pub(in crate::config) fn fault(&self, species: &Species, keys: &[&str], why: impl std::fmt::Display) -> Error {
        let origin = keys.iter().find_map(|key| self.stated.origin(&self.stating(species, key)?));
        origin.unwrap_or_default().error(format!("{} {why}", self.path_of(species, keys[0])))
    }

    fn choose_brains(&mut self, conflicts: Conflicts) -> Result<()> {
        for number in 0..self.species.len() {
            let species = &self.species[number];
            match (self.stating(species, "brain"), self.stating(species, "evolve")) {
                (None, _) if !species.evolve => self.species[number].brain = BrainKind::Learner,
                // What `[critters]` says of evolving need not hold for a species with its own brain.
                (Some(brain), Some(evolve))
                    if species.evolve && !species.has_genome() && evolve.species >= brain.species =>
                {
                    if conflicts == Conflicts::Settle {
                        self.stated.values.remove(&evolve);
                        self.species[number].evolve = false;
                        continue;
                    }
                    return Err(self.fault(
                        species,
                        &["evolve"],
                        format!(
                            "is true, but only a genome evolves and the brain is \"{:?}\"; leave evolve out",
                            species.brain
                        ),
                    ));
                }
                _ => self.species[number].evolve &= self.species[number].has_genome(),
            }
        }
        Ok(())
    }

    /// Spells each food as the world spells it.
    fn name_food(&mut self) -> Result<()> {
        let known: Vec<Arc<str>> = self
            .species
            .iter()
            .map(|species| species.name.clone())
            .chain(["plant".into()])
            .chain(self.stated.foods.keys().cloned())
            .collect();
        for number in 0..self.species.len() {
            let species = &self.species[number];
            let food = species.eats.iter().map(|name| match known.iter().find(|known| plain(known) == plain(name)) {
                Some(food) if *food == species.name => Err(self.fault(
                    species,
                    &["eats"],
                    "names the species itself; make the eaten a species of their own",
                )),
                Some(food) => Ok(food.clone()),
                None => {
                    let advice = advice(name, &known.iter().map(|name| &**name).collect::<Vec<_>>());
                    Err(self.fault(
                        species,
                        &["eats"],
                        format!("names {:?}, which is neither plant nor a species or food; {advice}", excerpt(name)),
                    ))
                }
            });
            self.species[number].eats = food.collect::<Result<_>>()?;
            let eaten = (0..).zip(&self.foods).filter(|(_, food)| self.species[number].eats(&food.name));
            self.species[number].named_foods = eaten.map(|(number, _)| number).collect();
        }
        Ok(())
    }

    /// Spells the values that evolve, gives genomes the rows that they will need, and fits the founders' to those.
    /// Only a new world heeds its schedule for that: a living one has stated what its genomes have.
    fn choose_senses(&mut self, is_new: bool) -> Result<()> {
        for number in 0..self.species.len() {
            let mut species = self.species[number].clone();
            species.evolves = self.spell_evolvable(&species, "evolves", &species.evolves)?;
            species.inherits = self.spell_evolvable(&species, "inherits", &species.inherits)?;
            for (key, rows) in KEYS_WITH_ROWS {
                let is_wanted = match self.stating(&species, rows) {
                    Some(_) => species.get(rows) == Some(Value::Flag(true)),
                    None => {
                        species.evolving().any(|(_, value)| value.key == key)
                            || self.is_ever_set(number, key, if is_new { self.schedule() } else { &[] })
                    }
                };
                species.set(rows, &Value::Flag(is_wanted && species.has_genome()));
            }
            let foods =
                species.named_foods.iter().map(|&food| self.foods[usize::from(food)].name.to_string()).collect();
            let (anatomy, bits_per_trait) = (species.anatomy(), species.bits_per_trait);
            species.named_anatomy = Arc::new(NamedAnatomy { anatomy, foods, bits_per_trait });
            let adopted = species.adopt_all(&species.genomes);
            species.genomes =
                adopted.map_err(|why| self.fault(&species, &["genomes"], format!("holds one that {why}")))?;
            self.species[number] = species;
        }
        Ok(())
    }

    fn spell_evolvable(&self, species: &Species, key: &str, names: &[Arc<str>]) -> Result<Arc<[Arc<str>]>> {
        let known: Vec<&str> = EVOLVABLE.iter().map(|value| value.key).collect();
        let spelled = |name: &Arc<str>| {
            known.iter().find(|known| plain(known) == plain(name)).map(|&known| known.into()).ok_or_else(|| {
                let why = format!("names {:?}, which cannot evolve; {}", excerpt(name), advice(name, &known));
                self.fault(species, &[key], why)
            })
        };
        names.iter().map(spelled).collect()
    }

    /// Whether a species or one of its forms has a key off its default, now or after a scheduled change.
    fn is_ever_set(&self, number: usize, key: &str, schedule: &[ScheduledChange]) -> bool {
        let (species, default) = (&self.species[number], (Path::of(KeyTable::Critters, key).key.default)());
        let reaches = |path: &Path| match &path.gene {
            Some(name) => self.genes_of(number).any(|(_, gene)| plain(&gene.name) == plain(name)),
            None => path.species.as_ref().is_none_or(|name| plain(name) == plain(&species.name)),
        };
        let scheduled = schedule.iter().flat_map(|change| change.settings()).map(|set| (&set.path, &set.value));
        let of_forms =
            self.stated.values.iter().filter(|(path, _)| path.form.is_some()).map(|(path, (value, _))| (path, value));
        species.get(key).as_ref() != Some(&default)
            || scheduled.chain(of_forms).any(|(path, value)| path.key.name == key && *value != default && reaches(path))
    }

    /// Gives every species a symbol of its own.
    fn choose_symbols(&mut self) -> Result<()> {
        let named = !self.stated.species.is_empty();
        // The default `c`, left standing in `[critters]`, is not meant for named species.
        let chosen = |species: &Species| {
            !named
                || self.stating(species, "symbol").is_some_and(|path| path.species.is_some() || species.symbol != 'c')
        };
        let (chosen, open): (Vec<usize>, Vec<usize>) =
            (0..self.species.len()).partition(|&number| chosen(&self.species[number]));
        let mut taken: BTreeSet<char> = FOOD_SYMBOLS[..self.foods.len()].iter().copied().collect();
        if let Some(species) =
            chosen.iter().map(|&number| &self.species[number]).find(|species| !taken.insert(species.symbol))
        {
            return Err(self.fault(
                species,
                &["symbol"],
                format!("is \"{}\", as is another species' or a food's; each needs its own", species.symbol),
            ));
        }
        let usable = |letter: &char| ValueKind::Symbol.parse(&letter.to_string()).is_ok();
        let first = |species: &Species| species.name.chars().next().filter(usable);
        let mut waiting = Vec::new();
        for number in open {
            match first(&self.species[number]) {
                Some(letter) if taken.insert(letter) => self.species[number].symbol = letter,
                _ => waiting.push(number),
            }
        }
        for number in waiting {
            let species = &mut self.species[number];
            let mut letters = species.name.chars().chain('a'..='z').chain('A'..='Z').chain('α'..='ω').filter(usable);
            species.symbol = letters.find(|&letter| taken.insert(letter)).unwrap_or('?');
        }
        Ok(())
    }

    /// Returns whether any was too strong.
    fn cap_placed_strengths(&mut self) -> bool {
        let Some(places) = &mut self.stated.places else { return false };
        let cap = |what: &str| {
            self.species
                .iter()
                .find(|species| plain(&species.name) == plain(what))
                .map(|species| species.values_of(None).cap())
        };
        let excess =
            |place: &Placed| place.strength.and_then(|strength| cap(&place.what).filter(|&cap| cap < strength));
        let any = places.iter().any(|place| excess(place).is_some());
        if any {
            *places = places
                .iter()
                .map(|place| Placed { strength: excess(place).or(place.strength), ..place.clone() })
                .collect();
        }
        any
    }
}

impl Stated {
    fn state_brain(&mut self, path: Path, brain: &BrainKind) {
        self.values.insert(path, (Value::Text(brain.name().into()), Origin::default()));
    }
}

impl Species {
    pub(in crate::config) fn needs_eyes(&self) -> bool {
        self.has_genome() && (self.sight > 0 || self.evolving().any(|(_, value)| value.key == "sight"))
    }
}
