//! What a breeding world must not say, and the defaults of its task.

use crate::brain::TraitTable;
use crate::config::keys::declare::Field;
use crate::config::world::stated::Stated;
use crate::config::{Breed, KeyTable, Path, Setting, TaskName, Value, World, board};
use crate::error::{Error, Result};

/// In all populations together. It keeps a breeding and its save within about a gigabyte.
const MAX_GENES: u64 = 50_000_000;
/// Every genome of every generation gets an arena of its own.
const MAX_ARENA_CELLS: usize = 256 * 256;

impl Breed {
    /// The defaults of the task that is stated: a rate that suits whole programs would scramble a genome.
    pub(in crate::config) fn defaults_for(stated: &Stated) -> Self {
        let ghosts = Self::default();
        let task = stated.values.get(&Path::of(KeyTable::Breed, "task")).and_then(|(name, _)| TaskName::read(name));
        match task.unwrap_or(ghosts.task) {
            TaskName::Ghosts => ghosts,
            task @ TaskName::Pegs => Self {
                task,
                generations: 12_500,
                islands: 1,
                population: 400,
                mutation_rate: 0.02,
                restart_after: 150,
                ..ghosts
            },
            task @ TaskName::Foragers => Self {
                task,
                generations: 150,
                islands: 4,
                population: 50,
                steps: 50,
                crossover_rate: 0.9,
                mutation_rate: 0.01,
                ..ghosts
            },
            task @ TaskName::Builders => Self {
                task,
                generations: 90,
                islands: 1,
                population: 50,
                steps: 1000,
                crossover_rate: 0.9,
                mutation_rate: 0.01,
                ..ghosts
            },
        }
    }

    /// An error is the key at fault and what is wrong with it.
    fn check(&self, world: &World) -> Result<(), (&'static str, String)> {
        let Self { islands, population, elite, .. } = *self;
        let genes = match self.task {
            TaskName::Ghosts => (self.ghosts * self.max_nodes) as usize,
            TaskName::Pegs => 6 * board::holes(&self.board).map_err(|why| ("board", why))?.len(),
            task => world.check_arena(task).map_err(|why| ("task", format!("is {}, {why}", task.value())))?,
        };
        // Even the smallest genome takes room.
        let most = MAX_GENES / genes.max(100) as u64;
        if u64::from(islands) * u64::from(population) > most {
            Err((
                "population",
                format!("is {population} on each of {islands} islands, over the limit of {most} such genomes"),
            ))
        } else if elite >= population {
            Err(("elite", format!("is {elite}, but must be less than population, which is {population}")))
        } else {
            Ok(())
        }
    }
}

impl World {
    /// The species that the tasks "foragers" and "builders" breed: the first that has genomes and critters.
    pub(crate) fn forager(&self) -> Option<usize> {
        (0..self.species.len()).find(|&number| self.species[number].has_genome() && self.founders(number) > 0)
    }

    /// This world with founders that all have `genome`, in the species that [`Self::forager`] names.
    pub(crate) fn seeded_with(&self, genome: TraitTable) -> Result<Self> {
        let species = self.forager().ok_or_else(|| Error::input("no critter of this world has a genome"))?;
        let values = [("genomes", Value::Genomes([genome.into()].into())), ("perfect_genomes", Value::Flag(false))];
        self.with(&values.map(|(key, value)| Setting { path: self.path_of(&self.species[species], key), value }))
    }

    /// The critter world that is left without the `[breed]` table.
    pub(crate) fn without_breeding(&self) -> Self {
        let mut world = Self { breed: None, ..self.clone() };
        world.stated.breeding = false;
        world.stated.values.retain(|path, _| path.key.table != KeyTable::Breed);
        world
    }

    /// Gives the bits of the genome that is bred.
    fn check_arena(&self, task: TaskName) -> Result<usize, String> {
        let species = &self.species[self.forager().ok_or("but no critter of this world has a genome")?];
        if self.lattice().area() > MAX_ARENA_CELLS {
            Err(format!("whose arena has a limit of {MAX_ARENA_CELLS} cells; lower world.width or world.height"))
        } else if task == TaskName::Builders
            && !(species.carries && self.blocks.count.max(self.layout.by_hand.blocks) >= 2)
        {
            Err("which needs carries = true and at least two blocks; base = \"builders\" has both".into())
        } else if task == TaskName::Foragers && species.bits_per_trait < 2 {
            Err("but the perfect genome, its yardstick, needs a bits_per_trait of 2 or more".into())
        } else if species.decide_randomly {
            Err("but decide_randomly would overrule every genome".into())
        } else {
            Ok(species.genome_shape().bits())
        }
    }

    pub(in crate::config) fn check_breeding(&self) -> Result<()> {
        let Some(breed) = &self.breed else { return Ok(()) };
        let task = breed.task.value();
        let idle = |path: &Path, value| !breed.heeds(path.key) && value != (path.key.default)();
        if let Some((path, (_, origin))) =
            self.stated.values.iter().find(|(path, (value, _))| idle(path, value.clone()))
        {
            return Err(origin.error(format!(
                "{path} has no bearing on the task {task}; `hexarium check` prints the keys that have"
            )));
        }
        let has_critters = self.by_hand().next().is_some() || !self.stated.species.is_empty();
        let checked = if !self.schedule().is_empty() {
            Err((
                "task",
                format!("is {task}, but [[change]] is for worlds that run by ticks; use --set on a saved breeding"),
            ))
        } else if has_critters && !breed.task.breeds_critters() {
            Err(("task", format!("is {task}, which has no use for [species] or [[place]]")))
        } else {
            breed.check(self)
        };
        checked.map_err(|(key, why)| {
            let path = Path::of(KeyTable::Breed, key);
            self.stated.origin(&path).unwrap_or_default().error(format!("{path} {why}"))
        })
    }
}
