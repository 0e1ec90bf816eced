//! The lessons of the course, which are the files of `lessons/`.

use super::lesson::Lesson;
use crate::config::{Source, advice};
use crate::error::{Error, Result};

macro_rules! lessons {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../lessons/", $name, ".toml")))),*] };
}

/// Each unit's title, and its lessons' names and files, in the order of the course.
pub const UNITS: &[(&str, &[(&str, &str)])] = &[
    ("How selection works", lessons!["random", "starving", "hardening", "foraging", "selection"]),
    ("Where variation comes from", lessons!["mutations", "need", "perfect"]),
    ("Genes that you can see", lessons!["bird", "dominant", "lethal", "resistance", "sons"]),
    ("Chance and place", lessons!["drift", "place", "eyes", "learning"]),
    ("Descent and species", lessons!["descent", "species", "tree", "hunters", "tape"]),
];

/// The [digests](Lesson::digest) that these lessons had in earlier releases. Add to it when one is reworded.
const EARLIER_DIGESTS: &[(&str, &str)] = &[
    ("descent", "c3c2de0b"),
    ("drift", "3884f9df"),
    ("eyes", "569369e3"),
    ("foraging", "55240de9"),
    ("hardening", "97452911"),
    ("learning", "518348b0"),
    ("mutations", "52b6233c"),
    ("need", "4bb9adc7"),
    ("place", "e2bdb8ab"),
    ("random", "0e3a72bf"),
    ("selection", "13f58bdf"),
    ("species", "5dedbc52"),
    ("starving", "9bdbdccc"),
];

fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    UNITS.iter().flat_map(|(_, lessons)| *lessons).copied()
}

impl Lesson {
    pub fn built_in(name: &str) -> Result<Self> {
        let Some((name, text)) = files().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) else {
            let names: Vec<_> = files().map(|(name, _)| name).collect();
            return Err(Error::input(format!("there is no lesson {name:.70}; {}", advice(name, &names))));
        };
        Self::read(&Source::new(name, text)?, |_| Ok(()))
    }

    /// With their names, in the order of the course.
    pub fn all_built_in() -> impl Iterator<Item = (&'static str, Self)> {
        files().map(|(name, _)| (name, Self::built_in(name).expect("the built-in lessons are sound")))
    }

    /// Its name, if it is a built-in lesson, word for word.
    pub fn built_in_name(&self) -> Option<&'static str> {
        files().find(|(_, text)| text.trim_end().lines().eq(self.text.trim_end().lines())).map(|(name, _)| name)
    }

    /// Its name, if it is a built-in lesson of this release or of an earlier one.
    pub fn name_in_course(&self) -> Option<&'static str> {
        let earlier = || EARLIER_DIGESTS.iter().find(|(_, digest)| *digest == self.digest()).map(|&(name, _)| name);
        self.built_in_name().or_else(earlier)
    }

    /// Whether they are one file, or one lesson of the course.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.text.trim_end() == other.text.trim_end()
            || self.name_in_course().is_some_and(|name| other.name_in_course() == Some(name))
    }

    /// What `verify` lists it by: its name in the course, or else its digest.
    pub fn label(&self) -> String {
        self.name_in_course().map_or_else(|| self.digest(), Into::into)
    }
}
