//! Adding a region to the living world, and giving a region values of its own.

use egui::Ui;

use crate::config::{Edit, Setting, Value};
use crate::window::screens::world::brush::Brush;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;

const ADD: Control =
    Control::new("Add a region…", "Name a part of the world, paint it, and give it values of its own.");

#[derive(Default)]
pub struct NewRegion {
    /// What has been typed, while it asks for a name.
    name: Option<String>,
}

impl NewRegion {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, brush: &mut Brush) {
        let Some(name) = field::ask_for_name(ui, ADD, "marsh", &mut self.name) else { return };
        if view.shell.notices.check(view.frame.world.with_region(&name)).is_some() {
            view.shell.notices.tell(format!("Drag in the world to paint {name}. Its own values are under Values."));
            view.send(Edit::AddRegion(name.as_str().into()));
            (brush.coming_region, self.name) = (Some(name), None);
        }
    }
}

/// A menu of the foods' values that a region still has from the whole world. The one that is picked becomes its own.
pub fn offer_food_values(ui: &mut Ui, view: &mut View, name: &str) {
    // The text has the region's cells as they have been painted.
    let world = &view.frame.text.world;
    let Some(region) = world.regions().iter().find(|region| &*region.name == name) else { return };
    Control::new("Give it its own…", "Let a food be worth more or less here, or grow apart.").menu(ui, |ui| {
        for (food, key) in
            (0..=world.foods().len()).flat_map(|food| ["reward", "count", "regrow"].map(|key| (food, key)))
        {
            let [own, count] = [key, "count"].map(|key| world.food_path(food, Some(region), key));
            let is_offered = world.get(&own).is_none() && (key != "regrow" || world.get(&count).is_some());
            if is_offered && Control::new(&field::name(&own), own.key.help).item(ui) {
                let share = world.cells_of(region).len() as f64 / world.lattice().area() as f64;
                let value = match (key, world.get(&world.food_path(food, None, key))) {
                    ("count", Some(Value::Whole(all))) => Value::Whole((all as f64 * share) as i64),
                    ("regrow", Some(regrow)) => regrow,
                    _ => Value::Whole(world.reward(food, 0).unwrap_or(world.species()[0].eat_reward).into()),
                };
                view.send(Edit::Set(vec![Setting { path: own, value }]));
            }
        }
    });
}
