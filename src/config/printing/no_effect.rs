//! Warnings about what a user has asked for, but that can have no effect.

use std::collections::BTreeSet;

use crate::config::{Edit, KeyTable, Path, Population, ScheduledChange, Setting, Species, Thing, World};

impl World {
    /// What a world file states in vain, or may mean otherwise than it is read. It is about a new population.
    pub(crate) fn founding_warnings(&self) -> Vec<String> {
        let mut warnings = self.food_warnings();
        for (number, species) in self.species().iter().enumerate() {
            let (genomes, path) = (species.genomes.len(), |key| self.path_of(species, key));
            let placed =
                self.by_hand().filter(|place| place.genome.is_some() && place.thing == Thing::Critter(number as u8));
            let founders = if genomes == 0 { 0 } else { self.founders(number) as usize - placed.count() };
            if genomes > 0 && species.perfect_genomes {
                warnings.push(format!(
                    "{} is not used, since {} overrules it",
                    path("genomes"),
                    path("perfect_genomes")
                ));
            } else if genomes > founders && self.breed.is_none() {
                warnings.push(format!(
                    "{} holds {genomes} genomes, but only the first {founders} get a founder; raise {} to use them all",
                    path("genomes"),
                    path("count")
                ));
            }
            for (family, specimens) in self.stated_specimens(number) {
                let whose = family.map_or_else(|| path("genomes").to_string(), |name| format!("the family {name}"));
                warnings
                    .extend(self.losses(number, &specimens).map(|lost| format!("the critters of {whose} lose {lost}")));
            }
            warnings.extend(self.shared_letter_warning(number));
        }
        let stated = self.stated.families.iter().flat_map(|families| families.iter());
        for (family, _) in
            self.families().iter().zip(stated).filter(|(family, stated)| family.count == 0 && stated.count.is_none())
        {
            let path = self.path_of(&self.species()[family.species], "count");
            warnings
                .push(format!("no founder is left for the family {}; give it a count, or raise {path}", family.name));
        }
        warnings
    }

    /// Of two species with one first letter, the first has it in a map.
    fn shared_letter_warning(&self, number: usize) -> Option<String> {
        let owner = &self.species()[number];
        let is_unstated = |species: &Species| self.stating(species, "symbol").is_none();
        let mut others = self.species().iter().filter(|other| other.name != owner.name && is_unstated(other));
        let other = others.find(|other| is_unstated(owner) && other.name.starts_with(owner.symbol))?;
        self.extent.map.contains(owner.symbol).then(|| {
            format!(
                "world.map has {:?}, the first letter of several species: it is read as {}, and {} is {:?}; give each a \
                 symbol to choose",
                owner.symbol, owner.name, other.name, other.symbol
            )
        })
    }

    /// A warning for each setting that a later one replaces.
    pub(crate) fn repeated(&self, settings: &[Setting]) -> Vec<String> {
        let path = |setting: &Setting| self.localise(&setting.path).ok();
        let warning = |(number, setting): (usize, &Setting)| {
            let last = settings[number..].iter().rfind(|later| path(later) == path(setting))?;
            (last.value != setting.value).then(|| format!("{} is set twice, and only the last counts", setting.path))
        };
        settings.iter().enumerate().filter_map(warning).collect()
    }

    /// Why a key cannot matter, now or after any scheduled change. A `living` world has its founders already.
    pub(crate) fn why_no_effect(&self, path: &Path, living: bool) -> Option<String> {
        let why = self.why_no_effect_now(path, living)?;
        for later in self.stages() {
            later.ok()?.why_no_effect_now(path, living)?;
        }
        Some(why)
    }

    fn why_no_effect_now(&self, path: &Path, living: bool) -> Option<String> {
        let has_walls = || {
            self.lattice().edges == crate::hex::Edges::Walls || self.by_hand().any(|place| place.thing == Thing::Wall)
        };
        let has_blocks = || self.blocks.count > 0 || self.by_hand().any(|place| matches!(place.thing, Thing::Block(_)));
        match (path.key.table, path.key.name) {
            (KeyTable::Critters, _) if let Some(key) = &path.item => {
                let mut reached = self.species().iter().filter(|species| self.reaches(path, species));
                (!reached.any(|species| species.evolves.contains(key))).then(|| format!("evolves does not name {key}"))
            }
            (KeyTable::Critters, _) => {
                let reached = (0..self.species().len()).filter(|&number| self.reaches(path, &self.species()[number]));
                let reasons = reached.map(|number| self.why_species_ignores(number, path.key.name, living));
                let mut reasons = reasons.collect::<Option<Vec<_>>>()?;
                reasons.dedup();
                (!reasons.is_empty()).then(|| reasons.join("; "))
            }
            (KeyTable::Regions, "dark") if !self.species().iter().any(|species| species.eyes) => {
                Some("nobody has eyes".into())
            }
            (KeyTable::Plants, _) if self.has_zones() && path.region.is_none() => self.why_regions_overrule(path),
            (KeyTable::Plants, "regrow") if self.plants.count == 0 && !self.has_zones() => {
                Some("plants.count is 0".into())
            }
            // A living world may have had blocks and walls painted in.
            (KeyTable::Blocks, "texture") if !living && !has_blocks() && !has_walls() => {
                Some("this world has no blocks and no walls".into())
            }
            (KeyTable::Blocks, "colours") if !living && !has_blocks() => Some("this world has no blocks".into()),
            (KeyTable::Breed, "tournament_size")
                if self.breed.as_ref()?.selection != crate::config::ParentSelection::Tournament =>
            {
                Some("breed.selection is not \"tournament\"".into())
            }
            _ => None,
        }
    }

    /// By zone: its cells at the start that are no walls.
    fn open_cells(&self) -> Vec<usize> {
        let lattice = self.lattice();
        let mut zones = vec![Some(0); lattice.area()];
        for (zone, region) in (1..).zip(self.regions()) {
            self.cells_of(region).into_iter().for_each(|cell| zones[lattice.index(cell)] = Some(zone));
        }
        self.by_hand().filter(|place| place.thing == Thing::Wall).for_each(|wall| zones[lattice.index(wall.at)] = None);
        let mut counts = vec![0; 1 + self.regions().len()];
        zones.into_iter().flatten().for_each(|zone| counts[zone] += 1);
        counts
    }

    /// The zones in which a food can grow.
    fn zones_of(&self, food: usize) -> Vec<usize> {
        let (growths, cells) = (self.growths().into_iter(), self.open_cells());
        let growing = growths.filter(|growth| growth.food == food && growth.count > 0);
        growing.flat_map(|growth| growth.zones).filter(|&zone| cells[zone] > 0).collect()
    }

    /// For a food's key that is meant for the whole world.
    fn why_regions_overrule(&self, path: &Path) -> Option<String> {
        let (path, key) = (self.localise(path).ok()?, path.key.name);
        let food = (0..=self.foods().len()).find(|&food| self.food_path(food, None, key) == path)?;
        let local = self.regions().iter().map(|region| self.food_path(food, Some(region), key));
        let local: Vec<Option<Path>> = local.map(|path| self.stated.has(&path).then_some(path)).collect();
        let is_overruled = |&zone: &usize| zone > 0 && local[zone - 1].is_some();
        let names: Vec<String> = local.iter().flatten().map(Path::to_string).collect();
        (!names.is_empty() && self.zones_of(food).iter().all(is_overruled))
            .then(|| format!("the regions overrule it wherever that food grows; set {}", names.join(" or ")))
    }

    fn why_rewards_overrule(&self, species: &Species) -> Option<String> {
        let eaten: Vec<usize> =
            (0..=self.foods().len()).filter(|&food| species.eats(self.name_of(Thing::of_food(food)))).collect();
        let mut names = BTreeSet::new();
        for (food, zone) in eaten.iter().flat_map(|&food| self.zones_of(food).into_iter().map(move |zone| (food, zone)))
        {
            self.reward(food, zone)?;
            let local = zone.checked_sub(1).map(|region| self.food_path(food, Some(&self.regions()[region]), "reward"));
            let path = local.filter(|path| self.stated.has(path));
            names.insert(path.unwrap_or_else(|| self.food_path(food, None, "reward")).to_string());
        }
        (!names.is_empty() && eaten.len() == species.eats.len()).then(|| {
            let names = Vec::from_iter(names).join(" or ");
            format!("every food of {} has a reward of its own; set {names}", species.name)
        })
    }

    /// Counts that a region has no room for, and foods that nobody eats.
    fn food_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let (growths, cells) = (self.growths(), if self.has_zones() { self.open_cells() } else { Vec::new() });
        let is_painted = |change: &ScheduledChange| matches!(change.edit, Edit::Fill(_));
        for (zone, region) in (1..).zip(self.regions()).filter(|_| !self.schedule().iter().any(is_painted)) {
            let local = || growths.iter().filter(|growth| growth.zones == [zone] && growth.count > 0);
            let (count, name) = (local().map(|growth| growth.count as usize).sum::<usize>(), &region.name);
            let paths: Vec<_> =
                local().map(|one| self.food_path(one.food, Some(region), "count").to_string()).collect();
            if count > cells[zone] {
                let room = match cells[zone] {
                    0 => "no cells; give it an area or a map".into(),
                    cells => format!("only {cells} cells; make it larger"),
                };
                warnings
                    .push(format!("{} cannot reach {count}, since the region {name} has {room}", paths.join(" + ")));
            }
        }
        for food in self.foods().iter().filter(|food| !self.species().iter().any(|eater| eater.eats(&food.name))) {
            let (name, eats) = (&food.name, self.path_of(&self.species()[0], "eats"));
            warnings.push(format!("nobody eats the food {name}, so it is only in the way; add \"{name}\" to {eats}"));
        }
        warnings
    }

    fn why_species_ignores(&self, number: usize, key: &str, living: bool) -> Option<String> {
        let species = &self.species()[number];
        let name = &species.name;
        let is_crossing = matches!(key, "crossover" | "crossover_rate");
        let is_heredity = is_crossing
            || matches!(key, "mate_cost" | "mating_refractory" | "mutation_rate" | "replace" | "mate_within");
        // If all of a fixed population are eaten, new founders take their place.
        let can_be_refounded =
            species.population == Population::Fixed && self.species().iter().any(|eater| eater.eats(name));
        Some(match key {
            "split_at" if !species.heeds(key) => format!("{name} has a fixed population, which does not split"),
            _ if !species.heeds(key) => {
                format!("the brain of {name} is \"{:?}\", which does not use it", species.brain)
            }
            "perfect_genomes" if living && !can_be_refounded => {
                "it is for new founders, and this population is already alive".into()
            }
            _ if self.breed.is_some() => {
                let is_unused = key == "evolve" || is_heredity && key != "crossover";
                is_unused
                    .then(|| "bred critters do not mate in their arena; [breed] has its own keys for that".into())?
            }
            _ if is_heredity && !species.evolve => {
                format!("evolve is false for {name}, so it neither mates nor mutates")
            }
            "crossover" if species.crossover_rate == 0.0 => "crossover_rate is 0".into(),
            "sight_cost" | "max_sight" | "sees_hunters" if !species.eyes => format!("{name} has no sight"),
            "sees_hunters" if !species.feels_hunters => format!("feels_hunters is false for {name}"),
            "step_rate" | "step_size" if species.evolves.is_empty() => format!("evolves names no value for {name}"),
            "sons" if !species.sexes => format!("{name} has no sexes"),
            "meat" if !species.feels_prey && species.prey_ratio == 0.0 => format!("the prey_ratio of {name} is 0"),
            "camouflage" if !species.feels_prey && !self.species().iter().any(|eater| eater.eats(name)) => {
                format!("nobody eats {name}")
            }
            "eat_reward" if species.eats.is_empty() => format!("{name} eats nothing"),
            "eat_reward" if let Some(why) = self.why_rewards_overrule(species) => why,
            "count" if !living && self.founders(number) > species.count => format!(
                "{name} has {} founders, since so many are placed or belong to its families; lower those counts",
                self.founders(number)
            ),
            _ if key != "count" && !living && self.founders(number) == 0 => format!("the count of {name} is 0"),
            _ => return None,
        })
    }
}
