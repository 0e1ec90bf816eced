//! What a breeding has come to, for people and as JSON.

use std::fmt;

use serde::Serialize;

use crate::brain::TraitTable;
use crate::games::chase::Program;
use crate::games::pegs::Jump;
use crate::hex::Cell;

/// The object that `breed --json` prints.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct BreedSummary {
    pub version: &'static str,
    pub seed: u64,
    pub generation: u64,
    pub state_hash: String,
    /// The genomes scored since the start.
    pub evaluations: u64,
    /// What `best` and `mean` count.
    pub measure: &'static str,
    /// Of the last generation, as is `mean`.
    pub best: Option<f64>,
    pub mean: Option<f64>,
    /// The time that the command bred for. The library has no clock, and gives 0.
    pub seconds: f64,
    /// `None` before the first generation.
    #[serde(flatten)]
    pub outcome: Option<ChampionResult>,
}

/// A task's champion, and how good it is.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum ChampionResult {
    Ghosts {
        held_out: CatchRates,
        programs: Vec<Program>,
    },
    /// A move is the holes jumped from, over and to, each as `[column, row]`.
    Pegs {
        pegs_left: u32,
        moves: Vec<[Cell; 3]>,
    },
    Foragers {
        held_out: MealRates,
        share_of_perfect: Option<f64>,
        genome: TraitTable,
    },
    Builders {
        held_out: Pairs,
        genome: TraitTable,
    },
}

/// Catches a game, in mazes never bred on.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CatchRates {
    pub champion: f64,
    pub greedy: f64,
    pub random: f64,
}

/// Meals per critter-tick, in arenas never bred on.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct MealRates {
    pub champion: f64,
    pub perfect: f64,
    pub random: f64,
}

/// Touching pairs of blocks, in arenas never bred on.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Pairs {
    pub champion: f64,
    pub piler: f64,
    pub random: f64,
}

/// A genome in the form in which it can be watched.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Player {
    Team(Vec<Program>),
    Solitaire(Vec<Jump>),
    /// Foragers or builders.
    Colony(TraitTable),
}

impl BreedSummary {
    /// Its numbers as columns for a sweep, the one by which the task is judged first.
    pub fn figures(&self) -> Vec<(&'static str, f64)> {
        let evaluations = ("evaluations", self.evaluations as f64);
        let mut figures = match self.outcome {
            Some(ChampionResult::Ghosts { held_out: CatchRates { champion, greedy, random }, .. }) => {
                vec![
                    ("held_out.champion", champion),
                    ("held_out.greedy", greedy),
                    ("held_out.random", random),
                    evaluations,
                ]
            }
            Some(ChampionResult::Pegs { pegs_left, .. }) => vec![evaluations, ("pegs_left", pegs_left.into())],
            Some(ChampionResult::Foragers {
                held_out: MealRates { champion, perfect, random },
                share_of_perfect,
                ..
            }) => vec![
                ("share_of_perfect", share_of_perfect.unwrap_or(f64::NAN)),
                ("held_out.champion", champion),
                ("held_out.perfect", perfect),
                ("held_out.random", random),
                evaluations,
            ],
            Some(ChampionResult::Builders { held_out: Pairs { champion, piler, random }, .. }) => {
                vec![
                    ("held_out.champion", champion),
                    ("held_out.piler", piler),
                    ("held_out.random", random),
                    evaluations,
                ]
            }
            None => vec![evaluations],
        };
        figures.push(("generation", self.generation as f64));
        figures.extend(self.best.map(|best| ("best", best)).into_iter().chain(self.mean.map(|mean| ("mean", mean))));
        figures
    }
}

impl ChampionResult {
    /// The champion as text: its programs, its moves or its genome.
    pub fn champion(&self) -> String {
        match self {
            Self::Ghosts { programs, .. } => team_text(programs.iter().map(|program| format!("{program:#}"))),
            Self::Pegs { moves, .. } => {
                moves.iter().map(|[from, over, to]| format!("{from} over {over} to {to}\n")).collect()
            }
            Self::Foragers { genome, .. } | Self::Builders { genome, .. } => format!("{genome}\n"),
        }
    }
}

/// A team's programs as text, each under its ghost's number.
pub(crate) fn team_text(programs: impl Iterator<Item = String>) -> String {
    let ghost = |(number, program): (usize, String)| {
        let label = format!("Ghost {number}: ");
        format!("{label}{program}").replace('\n', &format!("\n{:1$}", "", label.len())) + "\n"
    };
    programs.enumerate().map(ghost).collect()
}

/// The verdict, in a sentence or two.
impl fmt::Display for ChampionResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ghosts { held_out: CatchRates { champion, greedy, random }, .. } => write!(
                f,
                "In mazes it was never bred on, the champion team makes {champion:.2} catches a game. Greedy chasers make {greedy:.2}, and random walkers {random:.2}."
            ),
            Self::Pegs { pegs_left: 1, moves } => write!(f, "Solved: {} jumps leave one peg.", moves.len()),
            Self::Pegs { pegs_left, .. } => write!(f, "Not solved: the best game leaves {pegs_left} pegs."),
            Self::Foragers { held_out: MealRates { champion, perfect, random }, share_of_perfect, .. } => {
                write!(f, "In arenas it was never bred on, the champion gets {champion:.3} meals per critter-tick")?;
                if let Some(share) = share_of_perfect {
                    write!(f, ", {:.1}% of the perfect genome's {perfect:.3}", share * 100.0)?;
                }
                write!(f, ". Random deciders get {random:.3}.")
            }
            Self::Builders { held_out: Pairs { champion, piler, random }, .. } => write!(
                f,
                "In arenas it was never bred on, the champion leaves {champion:.1} pairs of blocks touching. The designed piler leaves {piler:.1}, and random deciders {random:.1}."
            ),
        }
    }
}
