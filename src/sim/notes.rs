//! What a program notes for itself: columns with a number for each critter, and figures over time.
//!
//! A save keeps them. They bear on no rule, so they are in neither the journal nor the hash, and a replay lacks them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::event::Event;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notes {
    pub columns: BTreeMap<String, Column>,
    /// By name: each tick at which it was recorded, with its value.
    pub figures: BTreeMap<String, Vec<(u64, f64)>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub default: f64,
    pub is_inherited: bool,
    /// By id, for those of the living whose value is not the default.
    pub values: BTreeMap<u64, f64>,
}

impl Column {
    pub fn get(&self, id: u64) -> f64 {
        self.values.get(&id).copied().unwrap_or(self.default)
    }

    pub fn set(&mut self, id: u64, value: f64) {
        if value == self.default {
            self.values.remove(&id)
        } else {
            self.values.insert(id, value)
        };
    }
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.figures.is_empty()
    }

    /// Births come first, since a parent can die in the tick in which its offspring is born.
    pub fn follow(&mut self, events: &[Event]) {
        for column in self.columns.values_mut() {
            for event in events {
                if let Event::Birth { who, parents: [Some(first), second], .. } = *event
                    && column.is_inherited
                {
                    // Which parent moved first is a matter of luck, and so is the order of ids.
                    let parent = second.filter(|_| who.id % 2 == 1).unwrap_or(first);
                    column.set(who.id, column.get(parent));
                }
            }
            for event in events {
                if let Event::Death { who, .. } = event {
                    column.values.remove(&who.id);
                }
            }
        }
    }
}
