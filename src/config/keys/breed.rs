//! The keys of `[breed]`.

use std::sync::Arc;

use super::critters::RATE;
use crate::config::{Key, KeyTable, ValueKind, board};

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
pub(crate) enum ParentSelection {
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
choice!(SELECTION = ParentSelection { Tournament: "tournament", Proportional: "proportional" });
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
        fixed selection: ParentSelection = ParentSelection::Tournament, SELECTION;
        /// How many random genomes are compared to pick a parent. At 1 there is no selection, which serves as a
        /// control.
        fixed tournament_size: u32 = 4, ValueKind::whole(1, 100);
        /// How many of an island's fittest pass to the next generation unchanged.
        fixed elite: u32 = 1, ValueKind::whole(0, 100_000);
        /// The chance that a child is a whole copy of one parent.
        fixed copy_rate: f64 = 0.1, RATE;
        /// The chance that a child which is not a whole copy is a cross of two parents. In a team of ghosts, this
        /// applies to each ghost.
        fixed crossover_rate: f64 = 0.5, RATE;
        /// The chance of a mutation: for each bit of a critter's genome, for each number of a game of pegs, or for each
        /// ghost that was not crossed.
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
        /// Pegs: whether a genome gives each jump on the board a priority, or has a number for each move that picks one
        /// of the legal jumps.
        fixed encoding: Encoding = Encoding::Priorities, ENCODING;
        /// Pegs: the pegs added to a game's score for each earlier game of its generation that ended on the same board.
        fixed repeat_penalty: f64 = 1.0, ValueKind::Real { min: 0.0, max: 100.0 };
        /// Pegs: on "hex" the board's odd rows sit half a hole to the right, and pegs jump in six directions.
        fixed lattice: PegLattice = PegLattice::Square, LATTICE;
        /// Pegs: the board, drawn with o for a peg, . for an empty hole and - for no hole. The default is the English
        /// one.
        fixed board: Arc<str> = board::ENGLISH.into(), ValueKind::Text;
    }
}

impl Breed {
    pub const MAX_GENERATIONS: u64 = 1_000_000_000;
    pub const MAX_NODES: usize = 200;

    /// Whether a key of any table has a bearing on this task.
    pub fn heeds(&self, key: &Key) -> bool {
        match (key.table, key.name) {
            (KeyTable::Top | KeyTable::Opening, _) => true,
            (KeyTable::Breed, "steps" | "held_out") => self.task != TaskName::Pegs,
            (KeyTable::Breed, "encoding" | "repeat_penalty" | "lattice" | "board") => self.task == TaskName::Pegs,
            (
                KeyTable::Breed,
                "games" | "ghosts" | "runners" | "maze_width" | "maze_height" | "open_share" | "max_nodes"
                | "size_penalty" | "borrow_rate" | "pheromone",
            ) => self.task == TaskName::Ghosts,
            (KeyTable::Breed, _) => true,
            _ => self.task.breeds_critters(),
        }
    }

    /// Whether a key shapes the genomes or their number, and so cannot change once breeding has begun.
    pub fn is_shaped_by(key: &Key) -> bool {
        let ours = ["task", "islands", "population", "ghosts", "max_nodes", "encoding", "lattice", "board"];
        if key.table == KeyTable::Breed {
            ours.contains(&key.name)
        } else {
            matches!(
                key.name,
                "brain"
                    | "bits_per_trait"
                    | "eyes"
                    | "sight"
                    | "evolves"
                    | "carries"
                    | "prey_ratio"
                    | "feels_prey"
                    | "feels_hunters"
            )
        }
    }
}
