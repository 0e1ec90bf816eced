//! Choosing who takes part in a contest.

use egui::Ui;

use super::keys;
use crate::config::World;
use crate::error::Result;
use crate::study::contest::ContestProtocol;
use crate::study::inputs::{Input, Inputs, NOW};
use crate::window::freezer::{Freezer, Frozen};
use crate::window::widgets::controls::Control;

const ENTRANTS: Control = Control::new("Entrants", "Two or more. Whatever is in the freezer can take part too.");

pub struct Entrants {
    /// As an experiment names them.
    named: Vec<String>,
    frozen: Vec<Frozen>,
    /// Whether the freezer's entries are to take the place of those that are ticked.
    pub wants_frozen: bool,
}

impl Default for Entrants {
    fn default() -> Self {
        Self { named: vec![NOW.into(), "random".into()], frozen: Vec::new(), wants_frozen: false }
    }
}

/// What a command calls the file of a frozen entrant with that place.
fn file_name(place: usize, frozen: &Frozen) -> String {
    let words = frozen.name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold((place + 1).to_string(), |stem, word| format!("{stem}-{word}")) + ".txt"
}

impl Entrants {
    pub fn has_frozen(&self) -> bool {
        self.wants_frozen || !self.frozen.is_empty()
    }

    /// A contest between them.
    pub fn contest(&self) -> ContestProtocol {
        let mut contest = ContestProtocol { entrants: self.named.clone(), ..ContestProtocol::default() };
        contest.names = (0..self.named.len()).map(|place| contest.name_of(place)).collect();
        for (place, frozen) in self.frozen.iter().enumerate() {
            contest.entrants.push(file_name(place, frozen));
            contest.names.push(frozen.name.clone());
        }
        contest
    }

    /// Puts those from the freezer among the inputs of that contest.
    pub fn hold_frozen(&self, inputs: &mut Inputs) -> Result<()> {
        for (place, frozen) in self.frozen.iter().enumerate() {
            inputs.hold(file_name(place, frozen), Input::Genomes(frozen.sample()?));
        }
        Ok(())
    }

    /// Ticks the entries that would live as one species here: that of the newest. A lone one meets the living.
    fn tick_frozen(&mut self, world: &World, freezer: &Freezer) {
        let species = freezer.entries().filter_map(|frozen| frozen.hosts_in(world).ok()).last();
        self.frozen = freezer
            .entries()
            .filter(|frozen| species.is_some() && frozen.hosts_in(world).ok() == species)
            .cloned()
            .collect();
        match self.frozen.len() {
            0 => {}
            1 => self.named = vec![NOW.into()],
            _ => self.named.clear(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, world: &World, freezer: &Freezer) {
        if std::mem::take(&mut self.wants_frozen) {
            self.tick_frozen(world, freezer);
        }
        let regions = world.region_names().map(|region| (format!("{NOW}@{region}"), format!("those in {region}")));
        let others = [("now@0", "the founders"), ("random", "random genomes"), ("perfect", "the perfect genome")];
        let offered: Vec<_> = ([(NOW.into(), "the living".into())].into_iter().chain(regions))
            .chain(others.map(|(name, words)| (name.into(), words.into())))
            .collect();
        self.named.retain(|name| offered.iter().any(|(known, _)| known == name));
        self.frozen.retain(|frozen| freezer.entries().any(|entry| entry == frozen));
        let boxes = |ui: &mut Ui| {
            for (name, words) in &offered {
                switch(ui, Control::new(words, ENTRANTS.help), &mut self.named, name);
            }
            for frozen in freezer.entries() {
                switch(ui, Control::new(&frozen.name, &frozen.describe()), &mut self.frozen, frozen);
            }
        };
        keys::row(ui, ENTRANTS, |ui| ui.horizontal_wrapped(boxes));
    }
}

/// A check box for whether `one` is among the `chosen`.
fn switch<T: Clone + PartialEq>(ui: &mut Ui, control: Control, chosen: &mut Vec<T>, one: &T) {
    let mut is_on = chosen.contains(one);
    if control.switch(ui, &mut is_on) {
        chosen.retain(|other| other != one);
        chosen.extend(is_on.then(|| one.clone()));
    }
}
