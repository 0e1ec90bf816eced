//! The games of a contest: who meets whom, in which world.

use super::entrant::{self, Genomes, NamedGenomes};
use super::game::ContestGame;
use crate::config::{Edit, Setting, StatedFamily, Stock, Value, World, plain};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::lists::MOST;
use crate::study::sample::{Sample, only_evolver};

/// A contest sets these to 0, also where the arena's schedule would raise them.
const KEYS_OF_VARIATION: [&str; 3] = ["crossover_rate", "mutation_rate", "step_rate"];

/// How a contest is held.
#[derive(Clone)]
pub struct Terms {
    /// There is at least one.
    pub seeds: Vec<u64>,
    pub ticks: u64,
    pub round_robin: bool,
    /// The arena's species that the entrants live as, if several could be.
    pub species: Option<String>,
    /// They apply to the arena last, and so can bring back mutation and crossover.
    pub settings: Vec<Setting>,
}

pub struct ContestPlan {
    /// Their names all differ.
    pub(super) entrants: Vec<NamedGenomes>,
    arena: World,
    /// The place of the entrants' species among the arena's.
    species: usize,
    /// The families of the arena's other species.
    residents: Vec<StatedFamily>,
    /// The entrants of each.
    pub(super) matches: Vec<Vec<usize>>,
    pub(super) terms: Terms,
}

impl ContestPlan {
    pub fn new(mut entrants: Vec<NamedGenomes>, arena: &World, terms: Terms) -> Result<Self> {
        let count = entrants.len();
        let matches = if terms.round_robin { count.saturating_mul(count.saturating_sub(1)) / 2 } else { 1 };
        if count < 2 {
            return Err(Error::input("a contest needs at least two entrants; try `random` or `perfect` as the other"));
        } else if matches.saturating_mul(terms.seeds.len()) > MOST {
            return Err(Error::input("these entrants and seeds make more games than the limit of a million"));
        } else if arena.breed.is_some() {
            return Err(Error::input("that arena is bred by generations; a contest needs a world that runs by ticks"));
        }
        entrant::number_namesakes(&mut entrants);
        entrant::check_shapes(&entrants)?;
        let species = host_species(&entrants, arena, terms.species.as_deref())?;
        let residents = residents(arena, species, &terms.settings);
        let mut arena = arena.with_families_of(species, Vec::new())?.without_placed_genomes();
        for entrant in &mut entrants {
            if let Genomes::Sample(sample) = &mut entrant.genomes {
                **sample = sample.given(&terms.settings, &arena.species()[species].name);
            }
        }
        // The last has its way, so the finest traits are kept, and bare genomes fit.
        let mut samples: Vec<_> = entrant::samples(&entrants).collect();
        samples.sort_by_key(|(_, sample)| sample.bits_per_trait().unwrap_or(u8::MAX));
        for (name, sample) in samples {
            arena = sample.fit_arena(&arena, species).map_err(|error| error.within(name))?;
        }
        let arena = with_settings(&breeding_true(&arena, species)?, species, &terms.settings)?;
        let matches = match terms.round_robin {
            true => (0..count).flat_map(|first| (first + 1..count).map(move |second| vec![first, second])).collect(),
            false => vec![(0..count).collect()],
        };
        let contest = Self { entrants, arena, species, residents, matches, terms };
        contest.check_arena()?;
        // Every entrant plays in one of these.
        (0..contest.matches.len().min(count - 1)).try_for_each(|number| contest.world_of(number).map(drop))?;
        Ok(contest)
    }

    fn check_arena(&self) -> Result<()> {
        let (host, places) = (&self.arena.species()[self.species], self.arena.founders(self.species));
        let count = self.arena.path_of(host, "count");
        if self.founders_each() == 0 {
            Err(Error::input(format!("{count} is {places}, too few for {} entrants at once", self.matches[0].len())))
        } else if !host.evolve && host.split_at == 0 && host.population == crate::config::Population::Fixed {
            Err(Error::input(format!("nobody could win, since in this arena a {} neither mates nor splits", host.name)))
        } else {
            Ok(())
        }
    }

    /// A warning for each entrant that cannot keep all that it is in this arena.
    pub fn losses(&self) -> impl Iterator<Item = String> {
        entrant::samples(&self.entrants).filter_map(|(name, sample)| sample.losses_in(&self.arena, self.species, name))
    }

    /// As it is before the entrants are put in.
    pub fn arena(&self) -> &World {
        &self.arena
    }

    /// What the arena's count does not divide evenly is left out.
    pub fn founders_each(&self) -> u32 {
        self.arena.founders(self.species) / self.matches[0].len() as u32
    }

    pub fn breeds_true(&self) -> bool {
        let host = &self.arena.species()[self.species];
        let mutates = host.mutation_rate > 0.0 || host.evolves.iter().any(|key| &**key == "mutation_rate");
        let mutates = mutates || self.arena.genes_of(self.species).any(|(_, gene)| gene.mutation_rate > 0.0);
        !mutates && host.crossover_rate == 0.0 && host.step_rate == 0.0
    }

    pub fn games(&self) -> usize {
        self.matches.len() * self.terms.seeds.len()
    }

    /// The world of a match, with a family for each of its entrants. Run with a seed, it is that seed's game.
    pub fn world_of(&self, number: usize) -> Result<World> {
        let (host, each) = (&self.arena.species()[self.species], self.founders_each());
        let family = |&entrant: &usize| {
            let mut family = StatedFamily::new(&self.entrants[entrant].name, self.entrants[entrant].stock());
            (family.count, family.species) = (Some(each), Some(host.name.to_string()));
            family
        };
        let families: Vec<_> = self.matches[number].iter().map(family).collect();
        let count = Value::Whole(i64::from(each) * families.len() as i64);
        let count = Setting { path: self.arena.path_of(host, "count"), value: count };
        self.arena.with_families_of(self.species, [families, self.residents.clone()].concat())?.with(&[count])
    }

    /// The games go seed by seed, so that those played so far are a fair sample.
    pub fn start(&self, game: usize) -> Result<ContestGame> {
        let (number, seed) = (game % self.matches.len(), self.terms.seeds[game / self.matches.len()]);
        let run = Run::new(self.world_of(number)?.with_seed(seed))?;
        let is_charted = self.matches.len() == 1 && game < ContestGame::MOST_CHARTED;
        Ok(ContestGame::new(run, self.species, self.matches[number].len(), self.terms.ticks, is_charted))
    }
}

/// The families of all species but the entrants'. One that is its whole species stays so, whatever that count is set to.
fn residents(arena: &World, entrants: usize, settings: &[Setting]) -> Vec<StatedFamily> {
    let others = arena.families().iter().filter(|family| family.species != entrants);
    let stated = others.map(|family| {
        let (mut stated, name) =
            (StatedFamily::new(&family.name, family.stock.clone()), &arena.species()[family.species].name);
        if let Stock::Listed(listed) = &mut stated.stock
            && let Ok(sample) = Sample::of_specimens(listed.clone())
        {
            *listed = sample.given(settings, name).specimens().clone();
        }
        stated.count = Some(family.count).filter(|&count| count != arena.founders(family.species));
        stated.species = Some(name.to_string());
        stated.starts_in = family.starts_in.map(|region| arena.regions()[region].name.to_string());
        stated
    });
    stated.collect()
}

fn host_species(entrants: &[NamedGenomes], arena: &World, name: Option<&str>) -> Result<usize> {
    let named = name.and_then(|name| arena.species_names().position(|known| plain(known) == plain(name)));
    let is_brought =
        |name| entrant::samples(entrants).any(|(_, sample)| sample.species_name().map(plain) == Some(plain(name)));
    if let Some(name) = name.filter(|&name| named.is_none() && !is_brought(name)) {
        let known = arena.species_names().collect::<Vec<_>>().join(", ");
        return Err(Error::input(format!("no entrant is of a species named {name:?}, and the arena has: {known}")));
    }
    let mut brought = entrant::samples(entrants).filter(|(_, sample)| sample.species_name().is_some());
    let species = match (named, brought.next()) {
        (Some(species), _) => species,
        (None, Some((name, sample))) => {
            let species = sample.place_in(arena)?;
            if let Some((other, _)) = brought.find(|(_, sample)| sample.place_in(arena).is_ok_and(|own| own != species))
            {
                return Err(Error::input(format!(
                    "{name} and {other} are of different species of this arena; choose with --species which both live as"
                )));
            }
            species
        }
        (None, None) => only_evolver(arena)?,
    };
    let host = &arena.species()[species];
    match host.has_genome() {
        true => Ok(species),
        false => {
            Err(Error::input(format!("in this arena a {} has no genome: its brain is \"{:?}\"", host.name, host.brain)))
        }
    }
}

/// `arena` with a species whose offspring are copies of a parent.
fn breeding_true(arena: &World, species: usize) -> Result<World> {
    let host = &arena.species()[species];
    let mut schedule = arena.schedule().to_vec();
    for change in &mut schedule {
        if let Edit::Set(settings) = &mut change.edit {
            settings.retain(|setting| !KEYS_OF_VARIATION.contains(&setting.path.key.name));
        }
    }
    schedule.retain(|change| change.edit != Edit::Set(Vec::new()));
    let evolves = host.evolves.iter().filter(|key| &***key != "mutation_rate").cloned().collect();
    let values =
        KEYS_OF_VARIATION.map(|key| (key, Value::Real(0.0))).into_iter().chain([("evolves", Value::Names(evolves))]);
    let mut settings: Vec<_> = values.map(|(key, value)| Setting { path: arena.path_of(host, key), value }).collect();
    let genes: Vec<_> = arena.genes_of(species).map(|(_, gene)| Some(gene.name.clone())).collect();
    let of_genes =
        arena.paths().filter(|path| genes.contains(&path.gene) && KEYS_OF_VARIATION.contains(&path.key.name));
    settings.extend(of_genes.map(|path| Setting { path, value: Value::Real(0.0) }));
    for (_, gene) in arena.genes_of(species) {
        settings.push(arena.setting(&format!("genes.{}.linked=true", gene.name))?);
    }
    arena.scheduled(schedule).with(&settings)
}

fn with_settings(arena: &World, species: usize, settings: &[Setting]) -> Result<World> {
    let is_given =
        |setting: &&Setting| matches!(setting.path.key.name, "seed" | "genomes" | "perfect_genomes" | "brain");
    if let Some(Setting { path, .. }) = settings.iter().find(is_given) {
        return Err(Error::input(format!("--set cannot change {path}, which the contest gives each game itself")));
    }
    // The contest has stated these for the entrants' species, which a setting for all species would then not reach.
    let aimed = |setting: &Setting| match setting.path.key.name {
        key if setting.path.species.is_none()
            && setting.path.gene.is_none()
            && (KEYS_OF_VARIATION.contains(&key) || key == "evolves") =>
        {
            Setting { path: arena.path_of(&arena.species()[species], key), value: setting.value.clone() }
        }
        _ => setting.clone(),
    };
    arena.with(&settings.iter().map(aimed).collect::<Vec<_>>()).map_err(|error| error.within("--set"))
}
