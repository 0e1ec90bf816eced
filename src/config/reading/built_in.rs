//! The files of `worlds/`, compiled in.

use crate::config::{excerpt, nearest, plain};
use crate::error::Error;

macro_rules! worlds {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../../worlds/", $name, ".toml"))),)*] };
}

/// Each world's name and text, in the order in which a newcomer should meet them.
pub(crate) const BUILT_IN: &[(&str, &str)] = worlds![
    "nursery",
    "evol1",
    "desert",
    "rocks",
    "ladder",
    "million",
    "drift",
    "rivals",
    "valleys",
    "islands",
    "cave",
    "mutators",
    "archipelago",
    "mendel",
    "sickle",
    "moths",
    "resistance",
    "sons",
    "wilds",
    "learners",
    "nature-nurture",
    "pond",
    "ocean",
    "reef",
    "pilers",
    "sorters",
    "hungry-pilers",
    "yard",
    "commons",
    "ghosts",
    "pegs",
    "pegs-triangle",
    "foragers",
    "builders",
];

/// A built-in world's text, by its name with or without `.toml`.
pub(crate) fn built_in_text(name: &str) -> Option<&'static str> {
    let name = plain(name);
    let name = name.strip_suffix(".toml").unwrap_or(&name);
    BUILT_IN.iter().find(|(known, _)| plain(known) == name).map(|&(_, text)| text)
}

pub(in crate::config) fn no_such_world(name: &str) -> Error {
    let advice = match nearest(name, BUILT_IN.iter().map(|&(known, _)| known)) {
        Some(known) => format!("did you mean {known}?"),
        None => "`hexarium worlds` lists those".into(),
    };
    Error::input(format!("{} is neither a file nor a built-in world; {advice}", excerpt(name)))
}
