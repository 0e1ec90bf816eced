//! The card over a world whose critters have starved, all of them or in a region, or whose learners' weights have blown up.

use egui::{Align2, Area, Context, Rect, RichText, Ui, vec2};

use super::brush::Tool;
use super::toolbar::REINITIALIZE;
use super::view::{Request, View};
use crate::config::{KeyTable, Path, Setting, Value, World};
use crate::window::runner::{Command, OTHER_RELEASE};
use crate::window::widgets::controls::{Control, grouped};

/// The nursery's values, where those of `world` are harsher. For a world of one species that evolves.
fn gentler_values(world: &World) -> Vec<Setting> {
    let Ok(nursery) = World::built_in("nursery") else { return Vec::new() };
    let ([own], [gentle]) = (world.species(), nursery.species()) else { return Vec::new() };
    let plants = i64::from(nursery.plants.count) * world.lattice().area() as i64 / nursery.lattice().area() as i64;
    let of_critters = |key, value: i64, is_harsher: bool| is_harsher.then(|| (world.path_of(own, key), value));
    let values = [
        of_critters("mate_cost", gentle.mate_cost.into(), own.mate_cost < gentle.mate_cost),
        of_critters(
            "mating_refractory",
            gentle.mating_refractory as i64,
            own.mating_refractory > gentle.mating_refractory,
        ),
        of_critters("eat_reward", gentle.eat_reward.into(), own.eat_reward < gentle.eat_reward),
        of_critters("move_cost", gentle.move_cost.into(), own.move_cost < gentle.move_cost),
        of_critters("turn_cost", gentle.turn_cost.into(), own.turn_cost < gentle.turn_cost),
        of_critters("rest_cost", gentle.rest_cost.into(), own.rest_cost < gentle.rest_cost),
        of_critters("bump_cost", gentle.bump_cost.into(), own.bump_cost < gentle.bump_cost),
        (i64::from(world.plants.count) < plants).then(|| (Path::of(KeyTable::Plants, "count"), plants)),
    ];
    let values = values.into_iter().flatten().filter(|_| own.has_genome() && own.evolve);
    values.map(|(path, value)| Setting { path, value: Value::Whole(value) }).collect()
}

fn advice(world: &World) -> String {
    let cause = "They spent strength faster than they found food.";
    let name = |setting: &Setting| format!("{} {}", setting.path.label().replace(['_', '.'], " "), setting.value);
    match gentler_values(world).iter().map(name).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("{cause} Start again with other luck, or with other values."),
        values => format!(
            "{cause} Evolution gets going in the nursery, which is gentler: it has {values}. \
             Try these under Values, and start again."
        ),
    }
}

/// The title and text of the card about regions that have starved.
fn of_regions(world: &World, regions: &[usize]) -> (String, String) {
    let names: Vec<&str> = regions.iter().map(|&region| &*world.regions()[region].name).collect();
    let could_be_perfect = world.species().iter().any(|species| species.has_genome() && !species.perfect_genomes);
    let perfect = if could_be_perfect { " Founders with Perfect genomes seldom starve." } else { "" };
    (format!("All in {} have starved", names.join(" and ")), advice(world) + perfect)
}

#[derive(Default)]
pub struct TroubleCard {
    /// The regions that the user has been told of, and has chosen to watch on without.
    dismissed: Vec<usize>,
}

impl TroubleCard {
    pub fn show(&mut self, ctx: &Context, room: Rect, view: &mut View, tool: Tool) {
        let frame = view.frame;
        let has_new_region = frame.starved_regions.iter().any(|region| !self.dismissed.contains(region));
        let (title, advice) = match frame.blow_ups.first() {
            _ if tool != Tool::Look || frame.goal.is_some() => return,
            _ if frame.starved && frame.census.total().population == 0 => (
                "Nobody is alive".into(),
                "Pick a critter in the legend and paint some, or drag the chart back to an earlier tick.".into(),
            ),
            _ if frame.starved => ("All have starved".into(), advice(&frame.world)),
            Some(warning) => ("Learning is unstable".into(), warning.clone()),
            None if has_new_region => of_regions(&frame.world, &frame.starved_regions),
            None => return,
        };
        let card = |ui: &mut Ui| {
            ui.set_width((room.width() - 40.0).clamp(160.0, 420.0));
            ui.label(RichText::new(title).heading().color(ui.visuals().warn_fg_color));
            ui.label(advice);
            ui.horizontal_wrapped(|ui| {
                ways_out(ui, view);
                let lives_on = !frame.starved && frame.blow_ups.is_empty();
                if lives_on && Control::new("Watch on", "Hide this. The rest of the world lives on.").button(ui) {
                    self.dismissed.extend(&frame.starved_regions);
                }
            });
        };
        let area = Area::new("troubles".into()).order(egui::Order::Middle).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(room.center_bottom() - vec2(0.0, 44.0))
            .show(ctx, |ui| egui::Frame::popup(ui.style()).inner_margin(10).show(ui, card));
    }
}

fn ways_out(ui: &mut Ui, view: &mut View) {
    if Control::new("Start again", REINITIALIZE.help).button(ui) {
        view.send(Request::Reinitialize);
    }
    let (help, is_possible) = match &view.frame.last_marked_change {
        None => ("Nothing has been changed in this run.".into(), false),
        Some(_) if !view.frame.is_replayable => (OTHER_RELEASE.into(), false),
        Some(change) => (format!("Go back to tick {}, and undo: {}.", grouped(change.tick), change.words), true),
    };
    if Control::new("Go back to before the last change", &help).button_if(ui, is_possible) {
        view.send_paused(Command::UndoMarked);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;
    use crate::window::runner::starved_regions;

    fn starved_of_ten(world: &World) -> usize {
        let starves = |&seed: &u64| {
            let mut run = Run::new(world.with_seed(seed)).unwrap();
            run.advance(2000);
            run.has_starved()
        };
        (1..=10).filter(starves).count()
    }

    #[test]
    fn the_advice_saves_the_worlds_that_it_is_given_for() {
        for name in ["evol1", "desert"] {
            let world = World::built_in(name).unwrap();
            let advised = world.with(&gentler_values(&world)).unwrap();
            let [before, after] = [&world, &advised].map(starved_of_ten);
            assert!(before >= 9 && after <= 1, "{name}: {before}, then {after}");
        }
    }

    #[test]
    fn a_valley_of_random_founders_mostly_starves_and_the_advice_saves_it() {
        let with_a_starved_valley = |world: &World| {
            let starves = |&seed: &u64| {
                let mut run = Run::new(world.with_seed(seed)).unwrap();
                run.advance(1000);
                !starved_regions(&run).is_empty()
            };
            (1..=10).filter(starves).count()
        };
        let perfect = World::built_in("valleys").unwrap();
        let random = perfect.set(["perfect_genomes=false"]).unwrap();
        let advised = random.with(&gentler_values(&random)).unwrap();
        let counts = [&random, &advised, &perfect].map(with_a_starved_valley);
        assert!(counts[0] >= 7 && counts[1] <= 2 && counts[2] == 0, "{counts:?}");
    }

    #[test]
    fn plants_are_advised_only_where_there_are_few() {
        let evol1 = World::built_in("evol1").unwrap();
        assert!(advice(&evol1).contains("it has mate cost -5, mating refractory 3."), "{}", advice(&evol1));
        assert!(advice(&evol1.set(["plants.count=5"]).unwrap()).contains("plants count 100"));
        assert!(!advice(&World::built_in("learners").unwrap()).contains("mat"));
    }
}
