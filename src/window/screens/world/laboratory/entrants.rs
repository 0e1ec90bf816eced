//! Choosing who takes part in a contest.

use egui::Ui;

use super::keys;
use crate::config::World;
use crate::error::Result;
use crate::study::experiment::NOW;
use crate::study::transplant::GenePool;
use crate::window::freezer::{Freezer, Frozen};
use crate::window::widgets::controls::Control;

const ENTRANTS: Control = Control::new("Entrants", "Two or more. Whatever is in the freezer can take part too.");

pub struct Entrants {
    /// As an experiment names them.
    pub named: Vec<String>,
    frozen: Vec<Frozen>,
}

impl Default for Entrants {
    fn default() -> Self {
        Self { named: vec![NOW.into(), "random".into()], frozen: Vec::new() }
    }
}

impl Entrants {
    pub fn frozen(&self) -> Result<Vec<(String, GenePool)>> {
        let pool = |frozen: &Frozen| GenePool::of_specimens(frozen.specimens.clone().into());
        self.frozen.iter().map(|frozen| Ok((frozen.name.clone(), pool(frozen)?))).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, world: &World, freezer: &Freezer) {
        let regions = world.region_names().map(|region| (format!("{NOW}@{region}"), format!("those in {region}")));
        let others = [("random", "random genomes"), ("perfect", "the perfect genome")];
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
