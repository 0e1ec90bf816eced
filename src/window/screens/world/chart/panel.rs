//! The buttons that choose a chart, and the chart that is chosen.

use egui::Ui;

use super::over_time::LinesChart;
use super::{cycle, families, genotypes, values};
use crate::config::World;
use crate::measure::topic::{ChartKind, FAMILIES, MEALS, PLANTS, POPULATIONS, TOPICS, Topic};
use crate::picture::charts::values::first_axes;
use crate::picture::map::tint::Tint;
use crate::window::runner::Command;
use crate::window::screens::world::descent::{self, DescentViews};
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{self, Control};
use crate::window::widgets::layout;

const CYCLE: Control = Control::new("One against another", "One population against another. A cycle shows as a loop.");
const STRENGTHS: Control =
    Control::new("Show strengths", "Open a frame with a bar for each critter.").key(egui::Key::S);
const LATEST: Control =
    Control::new("To the latest tick", "After rewinding, return without changing the past.").key(egui::Key::End);

/// With more charts than this to choose from, the other controls go into a menu.
const MOST_BESIDE_OPTIONS: usize = 6;

/// What the user has chosen to see in the chart.
#[derive(Clone)]
pub struct ChartPanel {
    mode: ChartMode,
    lines: LinesChart,
    /// What is across and what is up in a cycle: a species' index, or `None` for plants.
    cycle_axes: [Option<usize>; 2],
    /// The same in the cloud: places in `EVOLVABLE`.
    cloud_axes: [usize; 2],
    /// The number of the value whose distribution is shown.
    distributed: usize,
    /// The number of the gene and place whose genotypes are shown.
    gene_in_place: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum ChartMode {
    Of(&'static Topic),
    /// One population against another.
    Cycle,
}

impl ChartPanel {
    pub fn suited_to(world: &World) -> Self {
        let species = world.species().len();
        let topic = Topic::opening_of(world);
        let usual = if species < 3 { vec![&PLANTS, &MEALS] } else { vec![&PLANTS] };
        Self {
            mode: match &*world.opening().chart {
                "families" => ChartMode::Of(&FAMILIES),
                "cycle" if (POPULATIONS.suits)(world) => ChartMode::Cycle,
                _ => ChartMode::Of(topic.beside.unwrap_or(topic)),
            },
            lines: LinesChart::with(if topic.beside.is_some() { vec![&PLANTS, topic] } else { usual }),
            cycle_axes: if species > 1 { [Some(0), Some(1)] } else { [None, Some(0)] },
            cloud_axes: first_axes(world),
            distributed: 0,
            gene_in_place: 0,
        }
    }

    /// Whether the chart shows figures that a run notes only when it is measured.
    pub fn needs_measures(&self) -> bool {
        matches!(self.mode, ChartMode::Of(topic) if topic.needs_measures())
    }

    /// A button for each chart that suits the world. Gives their number.
    fn mode_buttons(&mut self, ui: &mut Ui, world: &World) -> usize {
        let mut modes = Vec::new();
        // Here, unlike in picture files, each founder is a family even where none is named.
        let suits = |topic: &Topic| if *topic == FAMILIES { Tint::Family.suits(world) } else { (topic.suits)(world) };
        for &topic in TOPICS.iter().filter(|topic| topic.beside.is_none() && suits(topic) && topic.matters_in(world)) {
            modes.push((ChartMode::Of(topic), Control::new(topic.name, topic.help)));
            modes.extend((*topic == POPULATIONS).then_some((ChartMode::Cycle, CYCLE)));
        }
        if modes.iter().all(|(mode, _)| *mode != self.mode) {
            self.mode = modes[0].0;
        }
        controls::one_of(ui, &mut self.mode, &modes);
        modes.len()
    }

    /// A switch for each topic of a right-hand axis, greyed out while another chart is shown.
    fn right_axis_switches(&mut self, ui: &mut Ui, world: &World) {
        for &topic in TOPICS.iter().filter(|topic| (topic.suits)(world) && topic.matters_in(world)) {
            let Some(left) = topic.beside else { continue };
            let mut on = self.lines.right_topics.contains(&topic);
            if Control::new(topic.name, topic.help).switch_if(ui, self.mode == ChartMode::Of(left), &mut on) {
                self.lines.right_topics.retain(|other| *other != topic);
                self.lines.right_topics.extend(on.then_some(topic));
            }
        }
    }

    /// The controls, and under them the chart in all the room that is left.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, descent: &mut DescentViews, shows_strengths: &mut bool) {
        let (frame, palette) = (view.frame, view.palette);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| self.controls(ui, view, descent, shows_strengths));
        let ChartMode::Of(topic) = self.mode else { return cycle::show(ui, frame, &mut self.cycle_axes, palette) };
        let command = match topic.kind {
            _ if *topic == FAMILIES => families::show(ui, frame, &mut descent.species, palette).map(Command::Seek),
            ChartKind::Lines => self.lines.show(ui, frame, topic, palette).map(Command::Seek),
            ChartKind::Distribution => {
                values::distribution(ui, frame, &mut self.distributed, palette).map(Command::Seek)
            }
            ChartKind::Genotypes => return genotypes::show(ui, frame, &mut self.gene_in_place, palette),
            ChartKind::Cloud => {
                let clicked = values::cloud(ui, frame, &mut self.cloud_axes, palette);
                clicked.map(|id| Command::WatchSeen { id, tick: frame.tick })
            }
        };
        command.into_iter().for_each(|command| view.send_paused(command));
    }

    fn controls(&mut self, ui: &mut Ui, view: &mut View, descent: &mut DescentViews, shows_strengths: &mut bool) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let modes = self.mode_buttons(ui, &view.frame.world);
        ui.spacing_mut().item_spacing.x = 8.0;
        // Many rows, or rows that are high enough for a finger, would leave no room for the chart.
        if layout::is_compact(ui.ctx()) || modes > MOST_BESIDE_OPTIONS {
            Control::new("More…", "More lines, and the way back from the past.")
                .menu(ui, |ui| self.options(ui, view, descent, shows_strengths));
        } else {
            ui.separator();
            self.options(ui, view, descent, shows_strengths);
        }
    }

    fn options(&mut self, ui: &mut Ui, view: &mut View, descent: &mut DescentViews, shows_strengths: &mut bool) {
        if self.mode == ChartMode::Of(&FAMILIES) {
            descent::tree_switch(ui, descent);
        } else {
            self.right_axis_switches(ui, &view.frame.world);
        }
        STRENGTHS.switch(ui, shows_strengths);
        if LATEST.button_if(ui, view.frame.tick < view.frame.latest) {
            view.send_paused(Command::Seek(view.frame.latest));
        }
    }
}
