//! Which genome is on screen: the one that the user has picked, or else the latest best.

use egui::Ui;

use super::breeder::{BreedingStatus, Fetch, Fetched, Pick};
use super::game_view::GameView;
use super::playback::Playback;
use crate::config::World;
use crate::picture::graphics::palette::Palette;
use crate::study::breed::EditedTeam;
use crate::window::platform::worker::now;
use crate::window::widgets::controls::{Control, section};

/// While breeding goes on, the best of a generation plays this long before that of the newest takes its place.
const SECONDS_A_LEADER: f64 = 1.5;

pub struct Viewer {
    pub pick: Pick,
    game: Option<GameView>,
    /// When `game` was put on screen.
    shown_since: f64,
    /// Whether the breeder has yet to answer a request.
    is_fetching: bool,
    /// Games whose programs the user has edited, other than the one on screen.
    edits: Vec<GameView>,
    error: Option<String>,
}

impl Viewer {
    /// The last of the `edits` is put on screen.
    pub fn new(edits: Vec<EditedTeam>, world: &World) -> Self {
        let mut edits: Vec<_> = edits.into_iter().filter_map(|edit| GameView::of_edit(edit, world)).collect();
        Self { pick: Pick::Latest, game: edits.pop(), shown_since: 0.0, is_fetching: false, edits, error: None }
    }

    /// Notes the user's choice, and gives the request for the breeder.
    pub fn choose(&mut self, pick: Pick) -> Fetch {
        (self.pick, self.is_fetching) = (pick, true);
        Fetch { pick, by_user: true }
    }

    /// The request for the breeder, if it is time to show a newer best or the champion.
    pub fn follow(&mut self, ctx: &egui::Context, status: &BreedingStatus) -> Option<Fetch> {
        if self.is_fetching || self.error.is_some() || self.pick != Pick::Latest {
            return None;
        }
        if let Some(game) = &self.game {
            let is_outdated = game.origin.generation < status.generation;
            let is_champion_new = status.outcome.is_some() && (is_outdated || !game.origin.is_champion);
            let wait = self.shown_since + SECONDS_A_LEADER - now();
            if game.is_in_use() || !is_outdated && !is_champion_new {
                return None;
            } else if wait > 0.0 && !is_champion_new {
                ctx.request_repaint_after_secs(wait as f32);
                return None;
            }
        }
        self.is_fetching = true;
        Some(Fetch { pick: Pick::Latest, by_user: false })
    }

    /// Shows what the breeder has sent, unless that would take a game away from the user unasked.
    pub fn receive(&mut self, Fetched { origin, player, by_user }: Fetched, world: &World) {
        self.is_fetching = false;
        if !by_user && self.game.as_ref().is_some_and(GameView::is_in_use) {
            return;
        }
        match GameView::new(origin, player, world) {
            Ok(mut next) => {
                if let Some(before) = self.game.as_ref().filter(|_| !by_user && !next.origin.is_champion) {
                    next.take_over_from(before);
                }
                self.put_on_screen(next);
            }
            Err(error) => self.error = Some(error.to_string()),
        }
    }

    fn put_on_screen(&mut self, game: GameView) {
        self.edits.extend(self.game.replace(game).filter(GameView::is_edited));
        (self.shown_since, self.error) = (now(), None);
    }

    /// The game that is on screen.
    pub fn playback(&self) -> Option<&dyn Playback> {
        Some(&*self.game.as_ref()?.playback)
    }

    pub fn undo(&mut self) {
        self.game.iter_mut().for_each(|game| game.playback.undo());
    }

    /// The one on screen is last.
    pub fn edited_teams(&self) -> Vec<EditedTeam> {
        self.edits.iter().chain(&self.game).filter_map(GameView::edited_team).collect()
    }

    /// A button for each edit that is not on screen.
    pub fn edit_buttons(&mut self, ui: &mut Ui, generation: u64) {
        if !self.edits.is_empty() {
            section(ui, "Your edits");
        }
        let is_clicked =
            |(_, edit): &(usize, &GameView)| Control::new(&edit.title(generation), "Watch this edit again.").button(ui);
        if let Some((index, _)) = self.edits.iter().enumerate().filter(is_clicked).reduce(|first, _| first) {
            let edit = self.edits.remove(index);
            self.pick = Pick::Latest;
            self.put_on_screen(edit);
        }
    }

    /// `generation` is the last that has been bred.
    pub fn show(&mut self, ui: &mut Ui, generation: u64, palette: &Palette) {
        match (&self.error, &mut self.game) {
            (Some(error), _) => drop(ui.colored_label(ui.visuals().warn_fg_color, error)),
            (None, Some(game)) => game.show(ui, generation, palette),
            (None, None) => drop(ui.centered_and_justified(|ui| ui.weak("Waiting for the first generation."))),
        }
    }
}
