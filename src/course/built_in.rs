//! The lessons of the course, which are the files of `lessons/`.

use super::Lesson;
use crate::config::{Source, advice};
use crate::error::{Error, Result};

macro_rules! lessons {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../lessons/", $name, ".toml")))),*] };
}

/// Each one's name and file, in the order of the course.
const LESSONS: &[(&str, &str)] = lessons![
    "random",
    "starving",
    "hardening",
    "foraging",
    "selection",
    "mutations",
    "need",
    "drift",
    "place",
    "descent",
    "species",
    "eyes",
    "learning"
];

impl Lesson {
    pub fn built_in(name: &str) -> Result<Self> {
        let wanted = name.trim();
        let Some((name, text)) = LESSONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted)) else {
            let names: Vec<_> = LESSONS.iter().map(|&(name, _)| name).collect();
            return Err(Error::input(format!("there is no lesson {name:.70}; {}", advice(name, &names))));
        };
        Self::read(&Source::new(name, text)?, |_| Ok(()))
    }

    /// With their names, in the order of the course.
    pub fn all_built_in() -> impl Iterator<Item = (&'static str, Self)> {
        LESSONS.iter().map(|&(name, _)| (name, Self::built_in(name).expect("the built-in lessons are sound")))
    }

    /// Its name, if it is a built-in lesson, word for word.
    pub fn built_in_name(&self) -> Option<&'static str> {
        LESSONS.iter().find(|(_, text)| text.lines().eq(self.text.lines())).map(|&(name, _)| name)
    }
}
