//! The values that the next breeding will start with.

use egui::Ui;

use crate::config::{KeyTable, Path, Setting, Value, World};
use crate::error::Result;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;

const DISCARD: Control = Control::new("Discard", "Go back to the last value that was accepted.");

pub struct NextValues {
    /// With every value that has been accepted.
    world: World,
    rejected: Vec<RejectedValue>,
}

/// What was entered, but makes no world. It stays in its field until it is corrected or discarded.
struct RejectedValue {
    path: Path,
    /// `None` if it is not even of the key's type.
    value: Option<Value>,
    error: String,
}

impl NextValues {
    pub fn new(world: World) -> Self {
        Self { world, rejected: Vec::new() }
    }

    /// The world that the fields show, or else what to tell the user.
    pub fn world(&self) -> Result<&World, String> {
        match self.rejected.first() {
            Some(RejectedValue { path, .. }) => Err(format!("Correct or discard {} first.", path.label())),
            None => Ok(&self.world),
        }
    }

    /// A field for each value that bears on the task. The `running` world sets the range of the sliders.
    pub fn show(&mut self, ui: &mut Ui, running: &World) {
        let heeded = |key| running.breed.as_ref().is_some_and(|breed| breed.heeds(key));
        for path in running.paths().filter(|path| path.key.table == KeyTable::Breed && path.key.name != "task") {
            if heeded(path.key) {
                self.field(ui, path, running);
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, path: Path, running: &World) {
        let (Some(accepted), Some(usual)) = (self.world.get(&path), running.get(&path)) else { return };
        let rejected = self.rejected.iter().find(|rejected| rejected.path == path);
        let shown = rejected.and_then(|rejected| rejected.value.as_ref()).unwrap_or(&accepted);
        let entered = field::show(ui, &path, shown, &usual);
        let discarded = rejected.is_some_and(|rejected| {
            ui.colored_label(ui.visuals().warn_fg_color, &rejected.error);
            DISCARD.button(ui)
        });
        if discarded {
            self.rejected.retain(|rejected| rejected.path != path);
        } else if let Some(entered) = entered {
            self.enter(path, entered);
        }
    }

    /// Values that were rejected are tried again afterwards, since one key can limit another.
    fn enter(&mut self, path: Path, entered: Result<Setting>) {
        let mut earlier = std::mem::take(&mut self.rejected);
        earlier.retain(|rejected| rejected.path != path);
        match entered {
            Ok(setting) => self.try_setting(setting),
            Err(error) => self.rejected.push(RejectedValue { path, value: None, error: error.to_string() }),
        }
        for rejected in earlier {
            match rejected.value {
                Some(value) => self.try_setting(Setting { path: rejected.path, value }),
                None => self.rejected.push(rejected),
            }
        }
    }

    fn try_setting(&mut self, setting: Setting) {
        match self.world.with(std::slice::from_ref(&setting)) {
            Ok(world) => self.world = world,
            Err(error) => {
                let Setting { path, value } = setting;
                self.rejected.push(RejectedValue { path, value: Some(value), error: error.to_string() });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(values: &mut NextValues, text: &str) {
        let setting = values.world.setting(text).unwrap();
        values.enter(setting.path.clone(), Ok(setting));
    }

    #[test]
    fn a_value_that_another_forbids_waits_until_that_one_allows_it() {
        let mut values = NextValues::new(World::built_in("ghosts").unwrap());
        enter(&mut values, "elite=30");
        assert!(values.world().unwrap_err().contains("elite"));
        enter(&mut values, "population=40");
        assert_eq!(values.world().unwrap().breed.as_ref().unwrap().elite, 30);
    }
}
