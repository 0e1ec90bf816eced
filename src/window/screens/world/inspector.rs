//! A critter's own window: who it is, how it decides, and how it has fared.

use egui::{CollapsingHeader, Context, Id, Rect, RichText, Ui, vec2};

use super::descent::{self, DescentViews};
use super::placement::{INSPECTOR_WIDTH, free_place};
use super::view::View;
use super::{circles, freezing, heredity, legend, pane, turns};
use crate::brain::{TraitTable, Vocabulary};
use crate::config::Edit;
use crate::config::evolved_value;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::appearance::Appearance;
use crate::picture::map::shapes::Look;
use crate::picture::map::{circle_view, scene};
use crate::sim::Critter;
use crate::window::runner::{Command, Frame, Watch};
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::field;
use crate::window::widgets::layout::{self, Floating};
use crate::window::widgets::paint;
use crate::window::widgets::plots::{self, Pen};

fn window_id(frame: &Frame, watch: &Watch) -> Id {
    Id::new(("critter", frame.seed, watch.critter.id))
}

/// Where the critters' windows are.
pub fn places(ctx: &Context, frame: &Frame) -> Vec<Rect> {
    frame.watches.iter().filter_map(|watch| ctx.memory(|memory| memory.area_rect(window_id(frame, watch)))).collect()
}

/// `followed` is the id of the critter that the camera follows.
pub fn show_all(ctx: &Context, room: Rect, view: &mut View, followed: &mut Option<u64>, descent: &mut DescentViews) {
    let height = ctx.screen_rect().bottom() - room.top() - 56.0;
    for watch in &view.frame.watches {
        let (id, mut open) = (watch.critter.id, true);
        let tall = match (&watch.genome, watch.weights) {
            (Some(_), _) => 900.0,
            (_, Some(_)) => 680.0,
            _ => 370.0,
        };
        let (title, corner) = (format!("Critter {id}"), free_place(ctx, &places(ctx, view.frame), room.top() + 4.0));
        Floating { title: &title, id: window_id(view.frame, watch), is_open: &mut open }.show(
            ctx,
            |window| {
                let window = window.default_pos(corner).default_size([INSPECTOR_WIDTH, height.min(tall)]);
                window.min_width(INSPECTOR_WIDTH - 30.0).max_height(height)
            },
            |ui| {
                particulars(ui, watch, view, followed, descent);
                heredity::show(ui, &view.frame.world, watch, view.palette);
                brain(ui, watch, view, descent);
            },
        );
        if !open {
            view.send(Command::Unwatch(id));
        }
    }
}

fn brain(ui: &mut Ui, watch: &Watch, view: &mut View, descent: &mut DescentViews) {
    let (critter, palette, alive) = (&watch.critter, view.palette, watch.missed.is_none());
    let species = view.frame.world.species()[critter.species].clone();
    let vocabulary = view.frame.world.vocabulary(critter.species);
    let sensed = watch.intention.as_ref().map(|intention| &intention.senses);
    if let Some(genome) = watch.genome.as_ref().filter(|_| descent.paints_by_ancestor) {
        descent::ancestors(ui, view, descent, watch, genome);
    } else if let Some(genome) = &watch.genome {
        let changed = circles::genome(ui, genome, &vocabulary, sensed, alive, palette);
        if let Some(sums) = sensed.map(|senses| genome.as_ref().sums(senses.rows())) {
            circles::sums(ui, &sums.values().iter().map(|&sum| sum.into()).collect::<Vec<_>>(), palette);
        }
        turns::show(ui, watch, &species, &vocabulary);
        if let Some(genome) = clipboard(ui, genome, alive, view).or(changed) {
            view.send(Edit::Genome { id: critter.id, genome });
        }
    } else if let Some((weights, values)) = &watch.weights {
        let drawing = circle_view::of_weights(weights, sensed, palette);
        circles::view(ui, &drawing, &Vocabulary::classic(vocabulary.food), |spot| {
            format!("The learned weight is {:.2}. A hollow circle is below zero.", circle_view::weight(weights, spot))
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
    folded(ui, "Its strength", "Since this window was opened.", true, |ui| curve(ui, watch, watch.cap, palette));
    if let Some(genome) = &watch.genome {
        folded(ui, "Its habits", "What this genome does, in words.", true, |ui| {
            circles::habits(ui, genome, &vocabulary, view.frame.states_met.get(critter.species))
        });
    }
}

fn particulars(ui: &mut Ui, watch: &Watch, view: &mut View, followed: &mut Option<u64>, descent: &mut DescentViews) {
    let palette = view.palette;
    let (&Critter { id, strength, born, at, .. }, world) = (&watch.critter, &view.frame.world);
    if let Some(missed) = watch.missed {
        let fate = match view.frame.tick <= born && born > 0 {
            true => format!("It is not born until tick {}.", grouped(born)),
            false => {
                format!("It was replaced, or died, by tick {}. This is how it was last seen.", grouped(missed))
            }
        };
        ui.colored_label(ui.visuals().warn_fg_color, fate);
    }
    let age = watch.missed.unwrap_or(view.frame.tick).saturating_sub(born);
    let (name, look) = (
        &world.species()[watch.critter.species].name,
        scene::portrait_of(world, &watch.critter, &watch.appearance, palette),
    );
    let has_genome = world.species()[watch.critter.species].has_genome();
    let state = match watch.critter {
        Critter { matable: true, .. } => ", can mate",
        Critter { load: Some(_), .. } => ", with a block",
        _ => "",
    };
    ui.horizontal(|ui| {
        let (portrait, _) = ui.allocate_exact_size(vec2(34.0, 38.0), egui::Sense::hover());
        let in_world = pane::sight_at(&view.frame.scene, at.into()).filter(|thing| thing.id == Some(id));
        let look = in_world.map_or(Look::Critter(look), |thing| thing.look);
        paint::cell(ui.painter(), Some(look), portrait.center(), 34.0, palette);
        let own: String = watch
            .own_values
            .iter()
            .filter(|(key, _)| !matches!(*key, "size" | "diet"))
            .map(|(key, value)| format!("\nIts own {}: {}", key.replace('_', " "), evolved_value(*value)))
            .collect();
        let sex = watch.critter.sex.map(|sex| format!("{} ", sex.name())).unwrap_or_default();
        let body = body_in_words(watch);
        let facts = format!("Strength {strength}, age {}\n{sex}{name} at {at}{state}{body}{own}", grouped(age));
        ui.add(egui::Label::new(facts).wrap());
    });
    ui.horizontal_wrapped(|ui| {
        let mut follows = *followed == Some(id);
        let follow = Control::new("Follow", "Keep the camera on this critter, and draw its trail.");
        if follow.switch_if(ui, watch.missed.is_none(), &mut follows) {
            *followed = follows.then_some(id);
        }
        if has_genome {
            descent::ancestors_switch(ui, descent);
            freezing::freeze_button(ui, view, id, watch.missed.is_none());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.weak(if watch.critter.parents[0].is_some() { "Child of" } else { "It has no parents." });
        for parent in watch.critter.parents.into_iter().flatten() {
            if ui.link(parent.to_string()).tip("Open this parent's window, if it is alive.").clicked() {
                view.send(Command::Watch(parent));
            }
        }
    });
}

/// A line each for its size and its diet, unless it has those that every plain critter has.
fn body_in_words(watch: &Watch) -> String {
    let (Appearance { size, diet, .. }, mut words) = (watch.appearance, String::new());
    let evolves = |key| watch.own_values.iter().any(|&(own, _)| own == key);
    if size != 1.0 || evolves("size") {
        words += &format!("\nSize {}", evolved_value(size));
    }
    if diet != 0.0 || evolves("diet") {
        let food = match diet {
            ..0.2 => "plants",
            ..=0.5 => "plants and some meat",
            _ => "mostly meat",
        };
        words += &format!("\nDiet {diet:.2}: {food}");
    }
    words
}

fn folded(ui: &mut Ui, title: &str, help: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong()).default_open(open);
    header.show_unindented(ui, body).header_response.tip(help);
}

/// Copying and pasting. Gives the genome that was pasted.
fn clipboard(ui: &mut Ui, genome: &TraitTable, alive: bool, view: &mut View) -> Option<TraitTable> {
    let (id, line) = (ui.id().with("pasted"), ui.id().with("line for pasting"));
    let mut pasted: Option<String> = ui.data(|data| data.get_temp(id)).flatten();
    ui.horizontal(|ui| {
        if circles::copy(ui, genome) {
            view.shell.notices.tell("The genome is on the clipboard. Paste it into another critter.");
        }
        if Control::new("Paste genome…", "Give this critter another genome, from text.").button_if(ui, alive) {
            pasted = pasted.is_none().then(|| circles::copied(ui.ctx()));
            // On a touch screen, the focus would raise a keyboard.
            if pasted.is_some() && !layout::is_compact(ui.ctx()) {
                ui.memory_mut(|memory| memory.request_focus(line));
            }
        }
    });
    let mut given = None;
    if let Some(text) = &mut pasted {
        // A pasted genome takes the place of the one that is offered, wherever the cursor is.
        let is_pasting = ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Paste(_))));
        if is_pasting && ui.memory(|memory| memory.has_focus(line)) {
            text.clear();
        }
        ui.horizontal(|ui| {
            if Control::new("Give it this", "Replace its genome with the one on the right.").button(ui) {
                given = view.shell.notices.check(text.parse());
            }
            ui.add(
                field::single_line(ui, text).id(line).hint_text("Paste 0s and 1s here").desired_width(f32::INFINITY),
            );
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
