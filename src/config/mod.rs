//! World text to checked values. Files are reached only through a [`Loader`].
//!
//! `read` turns a file and its bases into what is `stated`; `resolve` fills in the defaults, and
//! `checks` holds the keys against each other; `live` changes the values of a world that is running.

#[macro_use]
mod declare;
pub(crate) mod board;
mod breed;
mod built_in;
mod checks;
mod compare;
mod confine;
mod draft;
mod edit;
mod evolvable;
mod families;
mod keys;
mod layout;
mod live;
mod no_effect;
mod opening;
mod path;
mod print;
mod read;
mod read_families;
mod read_lists;
mod read_regions;
#[cfg(test)]
mod reference;
mod regions;
mod resolve;
mod resolve_layout;
mod schedule;
mod source;
mod stated;
mod value;
mod world;

pub(crate) use breed::{Breed, Encoding, PegLattice, Selection, TaskName};
pub(crate) use built_in::{BUILT_IN, built_in_text};
pub(crate) use declare::{Key, Table, keys};
pub(crate) use draft::Draft;
pub use edit::Applied;
pub(crate) use edit::{Author, Change, Edit, Entry, GivenValue, Introduction, Props, Specimen, Switch, Switches};
pub(crate) use evolvable::{CritterValues, EVOLVABLE, Evolvable, OwnValues, Step, evolved_value};
pub(crate) use families::{FoundingFamily, MAX_FAMILIES, StatedFamily, Stock};
pub(crate) use keys::{Blocks, MAX_COLOURS, MAX_SEED, MAX_SPECIES, Plants, Population, Replace, Species};
pub(crate) use layout::Place;
pub use layout::Thing;
pub(crate) use live::LiveValues;
pub(crate) use path::{Path, Setting};
pub(crate) use read::genomes_in;
pub(crate) use regions::{Growth, MAX_FOODS};
pub(crate) use schedule::Brush;
pub(crate) use source::{Loader, MAX_FILE_BYTES, NO_BREAK_SPACES, NoFiles, SAVE_MAGIC, Source};
pub(crate) use value::{Value, ValueKind};
pub use world::World;

/// A name without its case and style: `mateCost`, `Mate-Cost` and `mate_cost` are one.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}

/// The known name that a wrong one most resembles, if any does.
pub(crate) fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wrong = plain(&excerpt(wrong));
    let likeness = known.into_iter().map(|name| (strsim::jaro_winkler(&wrong, &plain(name)), name));
    likeness.filter(|&(likeness, _)| likeness > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// What to do about a wrong name: the nearest known one, or else all of them.
pub(crate) fn advice(wrong: &str, known: &[&str]) -> String {
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("allowed: {}", known.join(", ")),
    }
}

/// Enough of a user's text to recognise it in a message.
fn excerpt(text: &str) -> String {
    let shown = text.chars().take(70).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain(text.chars().nth(70).map(|_| '…')).collect::<String>().replace(NO_BREAK_SPACES, "<no-break space>")
}
