//! From what is stated to a whole world: defaults, and checks of one key against another.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::keys::{Extent, MAX_CRITTERS, MAX_SPECIES, Top};
use super::layout::Layout;
use super::source::Origin;
use super::stated::{Placed, Stated, UNNAMED};
use super::{Blocks, Breed, Kind, Path, Plants, Population, Species, Table, Value, World, advice, excerpt, plain};
use crate::brain::{BrainKind, Operators, Shape};
use crate::error::{Error, Result};
use crate::hex::Drawing;

/// What to do about two statements that a file must not make, but a living world's values can come to: `evolve` for a
/// brain that cannot, and a placed critter that is stronger than its species allows.
#[derive(Clone, Copy, PartialEq)]
enum Conflicts {
    Refuse,
    Settle,
}

impl World {
    pub(super) fn resolve(stated: Stated) -> Result<Self> {
        let world = Self::derive(stated, Conflicts::Refuse, None)?;
        world.check_schedule()?;
        Ok(world)
    }

    /// For the origin within a save.
    pub(super) fn resolve_stored(stated: Stated) -> Result<Self> {
        let world = Self::derive(stated, Conflicts::Settle, None)?;
        world.check_schedule()?;
        Ok(world)
    }

    /// What `stated` gives, which differs from this world's in live values alone. Its critters keep their brains.
    pub(super) fn restated(&self, stated: Stated) -> Result<Self> {
        let world = Self::derive(stated, Conflicts::Settle, Some(&self.layout))?;
        let changed = self.species.iter().zip(&world.species).filter(|(before, after)| before.brain != after.brain);
        let brains: Vec<_> = changed.map(|(before, _)| (before, before.brain.clone())).collect();
        if brains.is_empty() { Ok(world) } else { world.with_brains(&brains) }
    }

    fn with_brains(&self, brains: &[(&Species, BrainKind)]) -> Result<Self> {
        let mut stated = self.stated.clone();
        for (species, brain) in brains {
            stated.values.insert(self.path_of(species, "brain"), (Value::Text(brain.name().into()), Origin::default()));
        }
        Self::derive(stated, Conflicts::Settle, Some(&self.layout))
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
        if let Some((_, origin)) = stated.species.iter().nth(MAX_SPECIES) {
            return Err(origin.error(format!("this is over the limit of {MAX_SPECIES} species")));
        }
        let names = stated.species.keys().cloned().chain(stated.species.is_empty().then(|| UNNAMED.into()));
        let mut world = Self {
            top: Top::default(),
            extent: Extent::default(),
            plants: Plants::default(),
            blocks: Blocks::default(),
            species: names.map(|name| Species { name, ..Species::default() }).collect(),
            breed: stated.breeding.then(|| Breed::defaults_for(&stated)),
            layout: Arc::default(),
            stated,
        };
        world.read_stated();
        world.choose_brains(conflicts)?;
        world.name_food()?;
        world.choose_symbols()?;
        let places_changed = conflicts == Conflicts::Settle && world.cap_placed_strengths();
        world.layout = match layout.filter(|_| !places_changed) {
            Some(layout) => layout.clone(),
            None => Arc::new(world.lay_out()?),
        };
        world.take_from_layout()?;
        world.check()?;
        Ok(world)
    }

    /// Copies the stated values into the tables. Paths sort `[critters]` before any species.
    fn read_stated(&mut self) {
        for (path, (value, _)) in &self.stated.values {
            let key = path.key.name;
            match path.key.table {
                Table::Top => self.top.set(key, value),
                Table::World => self.extent.set(key, value),
                Table::Plants => self.plants.set(key, value),
                Table::Blocks => self.blocks.set(key, value),
                Table::Breed => self.breed.iter_mut().for_each(|breed| breed.set(key, value)),
                Table::Critters => {
                    let reached =
                        |species: &&mut Species| path.species.as_ref().is_none_or(|name| *name == species.name);
                    self.species.iter_mut().filter(reached).for_each(|species| species.set(key, value));
                }
            }
        }
    }

    /// The path that gives a species its value of a key, if any is stated.
    pub(super) fn stating(&self, species: &Species, key: &str) -> Option<Path> {
        let common = Path::of(Table::Critters, key);
        [common.clone().for_species(Some(species.name.clone())), common].into_iter().find(|path| self.stated.has(path))
    }

    /// An error about a species' key, at the line of the first of `keys` that is stated.
    fn fault(&self, species: &Species, keys: &[&str], why: impl std::fmt::Display) -> Error {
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
        let known: Vec<Arc<str>> =
            self.species.iter().map(|species| species.name.clone()).chain(["plant".into()]).collect();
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
                        format!("names {:?}, which is neither plant nor a species; {advice}", excerpt(name)),
                    ))
                }
            });
            self.species[number].eats = food.collect::<Result<_>>()?;
        }
        Ok(())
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
        let mut taken = BTreeSet::new();
        if let Some(species) =
            chosen.iter().map(|&number| &self.species[number]).find(|species| !taken.insert(species.symbol))
        {
            return Err(self.fault(
                species,
                &["symbol"],
                format!("is \"{}\", as is another species'; each needs its own", species.symbol),
            ));
        }
        let usable = |letter: &char| Kind::Symbol.parse(&letter.to_string()).is_ok();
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
        let cap =
            |what: &str| self.species.iter().find(|species| plain(&species.name) == plain(what)).map(Species::cap);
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

    fn lay_out(&mut self) -> Result<Layout> {
        let mut layout = Layout::new(&self.species);
        let map = self.extent.map.clone();
        if !map.trim().is_empty() {
            let origin = self.stated.origin(&Path::of(Table::World, "map")).unwrap_or_default();
            let drawing =
                Drawing::parse(&map).map_err(|(line, why)| origin.below(line).error(format!("world.map {why}")))?;
            self.take_size(&drawing, &origin)?;
            layout.draw(&drawing, &self.species, |y| origin.below(Drawing::line_of_row(&map, y)))?;
        }
        layout.place(self.stated.places.as_deref().unwrap_or_default(), self.lattice(), &self.species)?;
        Ok(layout)
    }

    /// Fills in the size, the counts and the colours that the map implies.
    fn take_from_layout(&mut self) -> Result<()> {
        let layout = self.layout.clone();
        if let Some(drawn) = &layout.drawn {
            (self.extent.width, self.extent.height) = layout.size;
            let unstated = |table| !self.stated.has(&Path::of(table, "count"));
            self.plants.count = if unstated(Table::Plants) { drawn.plants } else { self.plants.count };
            self.blocks.count = if unstated(Table::Blocks) { drawn.blocks } else { self.blocks.count };
            for (number, &count) in drawn.critters.iter().enumerate() {
                if self.stating(&self.species[number], "count").is_none() {
                    self.species[number].count = count;
                }
            }
        }
        if let Some(origin) =
            self.stated.origin(&Path::of(Table::Blocks, "colours")).filter(|_| self.blocks.colours < layout.colours)
        {
            return Err(origin.error(format!(
                "blocks.colours is {}, but a block of colour {} is put down",
                self.blocks.colours, layout.colours
            )));
        }
        self.blocks.colours = self.blocks.colours.max(layout.colours);
        Ok(())
    }

    fn take_size(&mut self, drawing: &Drawing, origin: &Origin) -> Result<()> {
        let (width, height) = (drawing.width(), drawing.height());
        if width.min(height) < 3 {
            return Err(origin.error(format!("world.map is {width} by {height}, but must be at least 3 by 3")));
        }
        for (key, drawn) in [("width", width), ("height", height)] {
            let path = Path::of(Table::World, key);
            if let Some((value, origin)) =
                self.stated.values.get(&path).filter(|(value, _)| *value != Value::Whole(drawn.into()))
            {
                return Err(origin.error(format!("{path} is {value}, but the map sets it to {drawn}; leave it out")));
            }
        }
        (self.extent.width, self.extent.height) = (width, height);
        Ok(())
    }

    /// Checks the values against each other.
    pub(super) fn check(&self) -> Result<()> {
        for species in &self.species {
            species.check().map_err(|(keys, why)| self.fault(species, keys, why))?;
        }
        self.check_breeding()?;
        self.check_room()
    }

    fn check_room(&self) -> Result<()> {
        let by_hand = &self.layout.by_hand;
        let critters: u64 = (0..self.species.len()).map(|number| u64::from(self.founders(number))).sum();
        let (plants, blocks) = (self.plants.count.max(by_hand.plants), self.blocks.count.max(by_hand.blocks));
        let things = critters + u64::from(plants) + u64::from(blocks) + u64::from(by_hand.walls);
        let (Extent { width, height, .. }, cells) = (&self.extent, self.lattice().area() as u64);
        let fault = if critters > MAX_CRITTERS as u64 {
            format!("the counts add up to {critters} critters, over the limit of {MAX_CRITTERS}")
        } else if things > cells {
            format!(
                "{things} things do not fit in the {cells} cells of a {width}x{height} world ({critters} critters, {plants} plants, {blocks} blocks, {} walls); \
                 lower a count, or raise world.width or world.height",
                by_hand.walls
            )
        } else {
            return Ok(());
        };
        let culprit =
            self.stated.values.iter().rfind(|(path, _)| matches!(path.key.name, "count" | "width" | "height"));
        Err(culprit.map(|(_, (_, origin))| origin.clone()).unwrap_or_default().error(fault))
    }
}

impl Species {
    /// An error is the keys at fault, and what is wrong with the first.
    fn check(&self) -> Result<(), (&'static [&'static str], String)> {
        let Self { strength, max_strength, split_at, .. } = *self;
        if self.perfect_genomes && self.has_genome() && self.bits_per_trait < 2 {
            Err((&["perfect_genomes"], "needs a bits_per_trait of 2 or more, but that is 1".into()))
        } else if max_strength != 0 && max_strength < strength {
            Err((
                &["max_strength"],
                format!("is {max_strength}, but must be 0 or at least strength, which is {strength}"),
            ))
        } else if split_at != 0 && self.population == Population::Fixed {
            Err((
                &["split_at"],
                format!("is {split_at}, but a fixed population does not split; add population = \"open\""),
            ))
        } else if split_at == 1 || split_at > self.cap() {
            Err((
                &["split_at"],
                format!(
                    "is {split_at}, but must be 0, or from 2 to the most a critter can have, which is {} (see max_strength)",
                    self.cap()
                ),
            ))
        } else if let Some(name) = self.own_operators.iter().find(|name| !Operators::NAMES.contains(&&***name)) {
            Err((&["own_operators"], format!("names {:?}; {}", excerpt(name), advice(name, &Operators::NAMES))))
        } else {
            self.genomes
                .iter()
                .try_for_each(|genome| self.admits(genome.table().shape()))
                .map_err(|why| (&["genomes"][..], format!("holds one that {why}")))
        }
    }

    /// Whether a critter of this species can have a genome of this shape.
    pub fn admits(&self, shape: Shape) -> Result<(), String> {
        if !self.has_genome() {
            Err(format!("is of no use to a {}, whose brain is \"{:?}\"", self.name, self.brain))
        } else if shape != self.genome_shape() {
            let (has, needs) = (shape.bits(), self.genome_shape().bits());
            Err(format!("has {has} bits, but bits_per_trait = {} needs {needs}", self.bits_per_trait))
        } else {
            Ok(())
        }
    }
}
