//! A critter's own window: who it is, how it decides, and how it has fared.

use egui::{CollapsingHeader, Context, Id, Pos2, Rect, RichText, Ui, pos2, vec2};

use super::{Session, circles, legend, turns};
use crate::brain::{TraitTable, Vocabulary};
use crate::config::evolved_value;
use crate::picture::palette::Palette;
use crate::picture::shapes::Look;
use crate::picture::{circle_view, scene};
use crate::sim::{Critter, Edit};
use crate::window::runner::{Command, Watch};
use crate::window::shell::Shell;
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::field;
use crate::window::widgets::layout::Floating;
use crate::window::widgets::paint;
use crate::window::widgets::plots::{self, Pen};

const WIDTH: f32 = 276.0;
/// The width that the panels and the world need beside such a window.
const PANELS: f32 = 930.0;

pub fn opens_at_the_right(ctx: &Context) -> bool {
    ctx.screen_rect().right() - WIDTH - 18.0 > PANELS
}

impl Session {
    fn window_id(&self, watch: &Watch) -> Id {
        Id::new(("critter", self.frame.seed, watch.critter.id))
    }

    fn window_places(&self, ctx: &Context) -> Vec<Rect> {
        self.frame
            .watches
            .iter()
            .filter_map(|watch| ctx.memory(|memory| memory.area_rect(self.window_id(watch))))
            .collect()
    }

    /// On a wide screen, the panels make way for the windows that stand in a row at its right edge.
    pub(super) fn make_way(&self, ctx: &Context) {
        let (mut places, right) = (self.window_places(ctx), ctx.screen_rect().right());
        places.sort_by(|a, b| b.right().total_cmp(&a.right()));
        let yields = |edge: f32, place: &Rect| place.right() > edge - 24.0 && place.left() > PANELS;
        let edge = places
            .iter()
            .fold(right, |edge, place| if yields(edge, place) { edge.min(place.left() - 6.0) } else { edge });
        if edge < right {
            egui::SidePanel::right("way").resizable(false).exact_width(right - edge).show(ctx, |_| ());
        }
    }

    /// So that the world stays in view: in that row, or else over the panel on the left.
    fn free_place(&self, ctx: &Context, top: f32) -> Pos2 {
        let (taken, right) = (self.window_places(ctx), ctx.screen_rect().right());
        let row = (1..).map(|nth| right + 2.0 - nth as f32 * (WIDTH + 20.0)).take_while(|&left| left > PANELS);
        let is_free = |corner: &Pos2| !taken.iter().any(|place| place.contains(*corner + vec2(WIDTH / 2.0, 60.0)));
        let free = row.chain([6.0]).map(|left| pos2(left, top)).find(is_free);
        free.unwrap_or(pos2(6.0, top) + vec2(30.0, 36.0) * (taken.len() % 8) as f32)
    }

    pub(super) fn inspectors(&mut self, ctx: &Context, room: Rect, shell: &mut Shell) {
        let height = ctx.screen_rect().bottom() - room.top() - 56.0;
        for watch in &self.frame.watches.clone() {
            let (id, mut open) = (watch.critter.id, true);
            let tall = match (&watch.genome, watch.weights) {
                (Some(_), _) => 900.0,
                (_, Some(_)) => 680.0,
                _ => 370.0,
            };
            let (title, corner) = (format!("Critter {id}"), self.free_place(ctx, room.top() + 4.0));
            Floating { title: &title, id: self.window_id(watch), is_open: &mut open }.show(
                ctx,
                |window| {
                    let window = window.default_pos(corner).default_size([WIDTH, height.min(tall)]);
                    window.min_width(WIDTH - 30.0).max_height(height)
                },
                |ui| self.inspector(ui, watch, shell),
            );
            if !open {
                self.runner.send(Command::Unwatch(id));
            }
        }
    }

    fn inspector(&mut self, ui: &mut Ui, watch: &Watch, shell: &mut Shell) {
        let (critter, palette, alive) = (&watch.critter, shell.theme.palette(), watch.missed.is_none());
        let species = self.frame.world.species()[critter.species].clone();
        self.particulars(ui, watch, palette);
        let vocabulary = self.frame.world.vocabulary(critter.species);
        let sensed = watch.intention.as_ref().map(|intention| &intention.senses);
        if let Some(genome) = watch.genome.as_ref().filter(|_| self.outlook.descent.paints_by_ancestor) {
            self.ancestors(ui, watch, genome, palette);
        } else if let Some(genome) = &watch.genome {
            let changed = circles::genome(ui, genome, &vocabulary, sensed, alive, palette);
            if let Some(sums) = sensed.map(|senses| genome.as_ref().sums(senses.rows())) {
                circles::sums(ui, &sums.values().iter().map(|&sum| sum.into()).collect::<Vec<_>>(), palette);
            }
            turns::show(ui, watch, &species, &vocabulary);
            if let Some(genome) = clipboard(ui, genome, alive, shell).or(changed) {
                self.runner.send(Command::Edit(Edit::Genome { id: critter.id, genome }));
            }
        } else if let Some((weights, values)) = &watch.weights {
            let drawing = circle_view::of_weights(weights, sensed, palette);
            circles::view(ui, &drawing, &Vocabulary::classic(vocabulary.food), |spot| {
                format!(
                    "The learned weight is {:.2}. A hollow circle is below zero.",
                    circle_view::weight(weights, spot)
                )
            });
            sensed.into_iter().for_each(|_| circles::sums(ui, values, palette));
            turns::show(ui, watch, &species, &vocabulary);
        } else {
            ui.label(legend::nature(&species));
            if let Some(senses) = sensed {
                ui.label(format!("From ahead, clockwise, it feels: {}.", turns::textures(&senses.textures)));
            }
            turns::show(ui, watch, &species, &vocabulary);
        }
        folded(ui, "Its strength", "Since this window was opened.", true, |ui| {
            curve(ui, watch, species.cap(), palette)
        });
        if let Some(genome) = &watch.genome {
            folded(ui, "Its habits", "What this genome does, in words.", true, |ui| {
                circles::habits(ui, genome, &vocabulary, self.frame.states_met.get(critter.species))
            });
        }
    }

    fn particulars(&mut self, ui: &mut Ui, watch: &Watch, palette: &Palette) {
        let (&Critter { id, strength, born, at, .. }, world) = (&watch.critter, &self.frame.world);
        if let Some(missed) = watch.missed {
            let fate = match self.frame.tick <= born && born > 0 {
                true => format!("It is not born until tick {}.", grouped(born)),
                false => {
                    format!("It was replaced, or died, by tick {}. This is how it was last seen.", grouped(missed))
                }
            };
            ui.colored_label(ui.visuals().warn_fg_color, fate);
        }
        let age = watch.missed.unwrap_or(self.frame.tick).saturating_sub(born);
        let (name, look) = (
            &world.species()[watch.critter.species].name,
            scene::portrait(world, &watch.critter, watch.sight, palette),
        );
        let has_genome = world.species()[watch.critter.species].has_genome();
        let state = match watch.critter {
            Critter { matable: true, .. } => ", can mate",
            Critter { load: Some(_), .. } => ", with a block",
            _ => "",
        };
        ui.horizontal(|ui| {
            let (portrait, _) = ui.allocate_exact_size(vec2(34.0, 38.0), egui::Sense::hover());
            let in_world = super::stage::sight_at(&self.frame.scene, at.into()).filter(|thing| thing.id == Some(id));
            let look = in_world.map_or(Look::Critter(look), |thing| thing.look);
            paint::cell(ui.painter(), Some(look), portrait.center(), 34.0, palette);
            let own: String = watch
                .own_values
                .iter()
                .map(|(key, value)| format!("\nIts own {}: {}", key.replace('_', " "), evolved_value(*value)))
                .collect();
            let facts = format!("Strength {strength}, age {}\n{name} at {at}{state}{own}", grouped(age));
            ui.add(egui::Label::new(facts).wrap());
        });
        ui.horizontal_wrapped(|ui| {
            let mut follows = self.outlook.stage.followed == Some(id);
            let follow = Control::new("Follow", "Keep the camera on this critter, and draw its trail.");
            if follow.switch_if(ui, watch.missed.is_none(), &mut follows) {
                self.outlook.stage.followed = follows.then_some(id);
            }
            if has_genome {
                self.ancestors_switch(ui);
                self.freeze_button(ui, id, watch.missed.is_none());
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak(if watch.critter.parents[0].is_some() { "Child of" } else { "It has no parents." });
            for parent in watch.critter.parents.into_iter().flatten() {
                if ui.link(parent.to_string()).tip("Open this parent's window, if it is alive.").clicked() {
                    self.runner.send(Command::Watch(parent));
                }
            }
        });
    }
}

fn folded(ui: &mut Ui, title: &str, help: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong()).default_open(open);
    header.show_unindented(ui, body).header_response.tip(help);
}

/// Copying and pasting. Gives the genome that was pasted.
fn clipboard(ui: &mut Ui, genome: &TraitTable, alive: bool, shell: &mut Shell) -> Option<TraitTable> {
    let id = ui.id().with("pasted");
    let mut pasted: Option<String> = ui.data(|data| data.get_temp(id)).flatten();
    ui.horizontal(|ui| {
        if circles::copy(ui, genome) {
            shell.notices.tell("The genome is on the clipboard. Paste it into another critter.");
        }
        if Control::new("Paste genome…", "Give this critter another genome, from text.").button_if(ui, alive) {
            pasted = pasted.is_none().then(|| circles::copied(ui.ctx()));
        }
    });
    let mut given = None;
    if let Some(text) = &mut pasted {
        ui.horizontal(|ui| {
            if Control::new("Give it this", "Replace its genome with the one on the right.").button(ui) {
                given = shell.notices.check(text.parse());
            }
            ui.add(field::single_line(ui, text).hint_text("Paste 0s and 1s here").desired_width(f32::INFINITY));
        });
    }
    ui.data_mut(|data| data.insert_temp(id, pasted.filter(|_| given.is_none())));
    given
}

fn curve(ui: &mut Ui, watch: &Watch, cap: i32, palette: &Palette) {
    let points = || watch.strengths.iter().map(|&(tick, strength)| [tick as f64, strength.into()]);
    let (first, last) = points().fold((f64::MAX, 0f64), |(first, last), [tick, _]| (first.min(tick), last.max(tick)));
    let first = first.min(last);
    let axes = plots::axes("own strength", [first, last.max(first + 20.0)], [0.0, 1.1 * f64::from(cap)]);
    let shown = axes.height(80.0).show(ui, |_| ());
    let (pen, colour) = (Pen::new(ui, shown.transform), paint::colour(palette.accent));
    pen.line(points(), 1.5, colour);
    pen.dot(points().next_back(), colour);
}
