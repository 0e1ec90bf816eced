//! The keys of `[breed]`, and what a breeding world must not say.

use std::sync::Arc;

use super::declare::Field;
use super::keys::RATE;
use super::stated::Stated;
use super::{Key, Path, Setting, Table, Value, ValueKind, World, board};
use crate::brain::TraitTable;
use crate::error::{Error, Result};

/// In all populations together. It keeps a breeding and its save within about a gigabyte.
const MAX_GENES: u64 = 50_000_000;
/// Every genome of every generation gets an arena of its own.
const MAX_ARENA_CELLS: usize = 256 * 256;
const MAZE_SIDE: ValueKind = ValueKind::whole(7, 64);

/// What is bred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskName {
    Ghosts,
    Pegs,
    Foragers,
    Builders,
}

impl TaskName {
    /// Whether it breeds critter genomes, in an arena that the rest of the world file describes.
    pub fn breeds_critters(self) -> bool {
        matches!(self, Self::Foragers | Self::Builders)
    }
}

/// How parents are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Tournament,
    Proportional,
}

/// How a genome stands for a game of peg solitaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Priorities,
    Moves,
}

/// Whether pegs jump in four directions or in six.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PegLattice {
    Square,
    Hex,
}

choice!(TASK = TaskName { Ghosts: "ghosts", Pegs: "pegs", Foragers: "foragers", Builders: "builders" });
choice!(SELECTION = Selection { Tournament: "tournament", Proportional: "proportional" });
choice!(ENCODING = Encoding { Priorities: "priorities", Moves: "moves" });
choice!(LATTICE = PegLattice { Square: "square", Hex: "hex" });

table! {
    Breed in Breed {
        /// What is bred. The defaults of this table are the values of the built-in world of that name.
        fixed task: TaskName = TaskName::Ghosts, TASK;
        /// The generations to breed. A solved game of pegs ends sooner.
        fixed generations: u64 = 50, ValueKind::whole(1, Breed::MAX_GENERATIONS as i64);
        /// The populations that are bred side by side. After a generation each sends its best to another.
        fixed islands: u32 = 8, ValueKind::whole(1, 4096);
        /// The genomes on each island.
        fixed population: u32 = 25, ValueKind::whole(2, 100_000);
        /// Whether a parent is the winner of a tournament, or is drawn in proportion to its fitness.
        fixed selection: Selection = Selection::Tournament, SELECTION;
        /// The entrants of a tournament. 1 is the control without selection.
        fixed tournament_size: u32 = 4, ValueKind::whole(1, 100);
        /// How many of an island's fittest pass to the next generation unchanged.
        fixed elite: u32 = 1, ValueKind::whole(0, 100_000);
        /// The chance that a child is a whole copy of one parent.
        fixed copy_rate: f64 = 0.1, RATE;
        /// The chance that any other child, or each ghost of it, is a cross of two parents.
        fixed crossover_rate: f64 = 0.5, RATE;
        /// The chance that a gene mutates: a bit of a critter, a number for pegs, or a ghost that was not crossed.
        fixed mutation_rate: f64 = 0.3, RATE;
        /// An island starts afresh when its best has not improved for this many generations. 0 is never.
        fixed restart_after: u32 = 0, ValueKind::whole(0, 1_000_000);
        /// All but pegs: the steps of a game, or the ticks in an arena.
        fixed steps: u32 = 100, ValueKind::whole(1, 10_000);
        /// All but pegs: the mazes or arenas, never bred on, in which the champion is measured.
        fixed held_out: u32 = 100, ValueKind::whole(1, 10_000);
        /// Ghosts: the games that a team plays in each maze.
        fixed games: u32 = 4, ValueKind::whole(1, 100);
        /// Ghosts: the size of a team.
        fixed ghosts: u32 = 4, ValueKind::whole(1, 16);
        /// Ghosts: the runners that they hunt.
        fixed runners: u32 = 4, ValueKind::whole(1, 16);
        /// Ghosts: a maze's cells across.
        fixed maze_width: u16 = 21, MAZE_SIDE;
        /// Ghosts: a maze's cells down.
        fixed maze_height: u16 = 21, MAZE_SIDE;
        /// Ghosts: the share of a maze's cells that are open.
        fixed open_share: f64 = 0.6, ValueKind::Real { min: 0.4, max: 1.0 };
        /// Ghosts: the most words and numbers in a program.
        fixed max_nodes: u32 = 40, ValueKind::whole(1, Breed::MAX_NODES as i64);
        /// Ghosts: a team's fitness is its catches, divided by 1 plus this for each word and number of its programs.
        fixed size_penalty: f64 = 0.003, RATE;
        /// Ghosts: the chance that a crossover takes from the program of another member of the team.
        fixed borrow_rate: f64 = 0.25, RATE;
        /// Ghosts: whether they leave a fading trail that their programs can sense.
        fixed pheromone: bool = true, ValueKind::Flag;
        /// Pegs: a priority for each jump, or for each move a number taken modulo the count of legal jumps.
        fixed encoding: Encoding = Encoding::Priorities, ENCODING;
        /// Pegs: the pegs added to a game's score for each earlier game of its generation that ended on the same board.
        fixed repeat_penalty: f64 = 1.0, ValueKind::Real { min: 0.0, max: 100.0 };
        /// Pegs: on "hex" the board's odd rows sit half a hole to the right, and pegs jump in six directions.
        fixed lattice: PegLattice = PegLattice::Square, LATTICE;
        /// Pegs: the board, drawn with o for a peg, . for an empty hole and - for no hole. The default is the English one.
        fixed board: Arc<str> = board::ENGLISH.into(), ValueKind::Text;
    }
}

impl Breed {
    pub const MAX_GENERATIONS: u64 = 1_000_000_000;
    pub const MAX_NODES: usize = 200;

    /// The defaults of the task that is stated: a rate that suits whole programs would scramble a genome.
    pub(super) fn defaults_for(stated: &Stated) -> Self {
        let ghosts = Self::default();
        let task = stated.values.get(&Path::of(Table::Breed, "task")).and_then(|(name, _)| TaskName::read(name));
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

    /// Whether a key of any table has a bearing on this task.
    pub fn heeds(&self, key: &Key) -> bool {
        match (key.table, key.name) {
            (Table::Top | Table::Opening, _) => true,
            (Table::Breed, "steps" | "held_out") => self.task != TaskName::Pegs,
            (Table::Breed, "encoding" | "repeat_penalty" | "lattice" | "board") => self.task == TaskName::Pegs,
            (
                Table::Breed,
                "games" | "ghosts" | "runners" | "maze_width" | "maze_height" | "open_share" | "max_nodes"
                | "size_penalty" | "borrow_rate" | "pheromone",
            ) => self.task == TaskName::Ghosts,
            (Table::Breed, _) => true,
            _ => self.task.breeds_critters(),
        }
    }

    /// Whether a key shapes the genomes or their number, and so cannot change once breeding has begun.
    pub fn is_shaped_by(key: &Key) -> bool {
        let ours = ["task", "islands", "population", "ghosts", "max_nodes", "encoding", "lattice", "board"];
        if key.table == Table::Breed {
            ours.contains(&key.name)
        } else {
            matches!(key.name, "brain" | "bits_per_trait" | "eyes" | "sight" | "evolves" | "carries")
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
        let values = [("genomes", Value::Genomes([genome].into())), ("perfect_genomes", Value::Flag(false))];
        self.with(&values.map(|(key, value)| Setting { path: self.path_of(&self.species[species], key), value }))
    }

    /// The critter world that is left without the `[breed]` table.
    pub(crate) fn without_breeding(&self) -> Self {
        let mut world = Self { breed: None, ..self.clone() };
        world.stated.breeding = false;
        world.stated.values.retain(|path, _| path.key.table != Table::Breed);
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

    pub(super) fn check_breeding(&self) -> Result<()> {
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
            let path = Path::of(Table::Breed, key);
            self.stated.origin(&path).unwrap_or_default().error(format!("{path} {why}"))
        })
    }
}
