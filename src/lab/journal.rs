//! A run's journal, in words.

use serde::Serialize;

use crate::config::Setting;
use crate::sim::{Edit, Run, Switch};

/// A change that was made to a run from outside, in words.
#[derive(Serialize)]
pub struct Intervention {
    /// The tick, or the generation.
    pub at: u64,
    pub what: String,
}

/// The journal, for people. A world's own schedule is not in it, nor is text that left the run as it was.
pub fn interventions(run: &Run) -> Vec<Intervention> {
    let changes = run.journal().iter().filter(|entry| !matches!(entry.edit, Edit::Draft(_)));
    changes.map(|entry| Intervention { at: entry.tick, what: words(&entry.edit) }).collect()
}

/// An edit, for people.
pub fn words(edit: &Edit) -> String {
    match edit {
        Edit::Set(settings) => setting(settings),
        Edit::Props(_) => "Change props".into(),
        Edit::Switch(switch, on) => {
            let name = if *switch == Switch::DecideRandomly { "Decide randomly" } else { "Perfect genomes" };
            format!("{name} {}", if *on { "on" } else { "off" })
        }
        Edit::Reseed(seed) => format!("went on with seed {seed}"),
        Edit::Paint { cells, .. } => format!("painted or erased {} cell(s) by hand", cells.len()),
        Edit::Drag { from, to } => format!("moved a critter from {from} to {to} by hand"),
        Edit::Genome { id, .. } => format!("edited the genome of critter {id} by hand"),
        Edit::Draft(_) => "edited the world's text".into(),
    }
}

pub fn setting(settings: &[Setting]) -> String {
    format!("set {}", settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
}
