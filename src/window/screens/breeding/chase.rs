//! Ghosts in their maze, with their trails and their programs.

use std::collections::VecDeque;

use egui::{Sense, TextEdit, Ui, Vec2};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::playback::{Playback, between};
use crate::config::Breed;
use crate::games::chase::{CellIndex, FRESH_TRAIL, Game, Program, Round};
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, VectorImage};
use crate::picture::graphics::palette::{BLACK, Colour, Palette, WHITE};
use crate::picture::map::shapes::{self, BodyPlan, CritterLook};
use crate::study::breed::team_text;
use crate::window::widgets::controls::Control;
use crate::window::widgets::paint;

const NEW_MAZE: Control =
    Control::new("New maze", "Try this team in another maze, against other runners.").key(egui::Key::M);
const GREEDY: Control =
    Control::new("Greedy chasers", "See in the same game what ghosts do that all take the shortest path.")
        .key(egui::Key::G);
const COPY: Control = Control::new("Copy programs", "Copy these programs as text, with your edits.");
const RESTORE: Control = Control::new("Restore", "Go back to the programs as they were bred.");
const PROGRAM: Control = Control::new(
    "",
    "This scores each neighbouring cell, and the ghost takes the lowest. Edit it to see what happens; the breeding is not changed.\n\
     runner: steps from there to the nearest runner\nghost: to the nearest other ghost\nback: 1 where it came from\n\
     exits: the ways out of there\nindex: its own number\npheromone: how fresh the trail is there",
);

pub(crate) struct ChasePlayback {
    breed: Breed,
    rng: Pcg64Mcg,
    round: Round,
    game: Game,
    team: Vec<Program>,
    /// The programs as they are being typed.
    drafts: Vec<String>,
    /// The programs as they were bred.
    bred: Vec<String>,
    /// The drafts that Restore has taken away, the latest last.
    discarded: Vec<Vec<String>>,
    greedy: bool,
    /// Where the ghosts were in the last few steps, the latest first.
    trails: VecDeque<Vec<CellIndex>>,
    runners_before: Vec<CellIndex>,
}

impl ChasePlayback {
    pub fn new(team: Vec<Program>, breed: &Breed, seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let round = Round::random(breed, &mut rng);
        let bred: Vec<_> = team.iter().map(|program| format!("{program:#}")).collect();
        Self {
            breed: breed.clone(),
            rng,
            game: Game::new(&round, team.len(), 0),
            round,
            drafts: bred.clone(),
            discarded: Vec::new(),
            bred,
            team,
            greedy: false,
            trails: VecDeque::new(),
            runners_before: Vec::new(),
        }
    }

    /// With other texts for its programs. One that does not parse leaves the bred program at play.
    pub fn with_drafts(mut self, drafts: Vec<String>) -> Self {
        for (program, draft) in self.team.iter_mut().zip(&drafts) {
            draft.parse().into_iter().for_each(|typed| *program = typed);
        }
        Self { drafts, ..self }
    }

    fn centre(&self, cell_index: CellIndex) -> Position {
        shapes::centre(self.round.maze.cells[usize::from(cell_index)].into())
    }

    /// Ghosts that share a cell fan out, so that none is hidden.
    fn sidestep(&self, number: usize) -> f32 {
        let ghosts = &self.game.ghosts;
        let sharing =
            |others: &[CellIndex]| others.iter().filter(|&&cell_index| cell_index == ghosts[number]).count() as f32;
        0.4 * (sharing(&ghosts[..number]) - sharing(&ghosts[number + 1..])) / sharing(ghosts)
    }

    fn maze(&self, palette: &Palette) -> Vec<DrawnShape> {
        let maze = &self.round.maze;
        let mut open = (0..).zip(&maze.cells).peekable();
        let tile = |cell| {
            let fill = match open.next_if(|&(_, &open)| open == cell) {
                Some((cell_index, _)) => {
                    palette.ground.towards(palette.matable, 0.3 * self.game.pheromone(cell_index) / FRESH_TRAIL as f32)
                }
                None => palette.wall.towards(palette.ground, 0.3),
            };
            shapes::tile(Placement::at(shapes::centre(cell.into())), fill)
        };
        maze.lattice.cells().map(tile).collect()
    }

    /// Shows a ghost's program, and says whether the user has typed another.
    fn program(&mut self, ui: &mut Ui, number: usize, palette: &Palette) -> bool {
        ui.horizontal(|ui| {
            let (icon, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            paint::shapes(ui.painter(), &ghost([0.0; 2], number, palette), icon.center(), 19.0);
            ui.label(format!("Ghost {number}"));
        });
        let edit = TextEdit::multiline(&mut self.drafts[number])
            .code_editor()
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .margin(crate::window::widgets::field::margin(ui));
        PROGRAM.explain(ui.add(edit));
        match self.drafts[number].parse() {
            Ok(program) => std::mem::replace(&mut self.team[number], program) != self.team[number],
            Err(why) => {
                ui.colored_label(ui.visuals().warn_fg_color, why);
                false
            }
        }
    }
}

fn ghost(at: Position, number: usize, palette: &Palette) -> Vec<DrawnShape> {
    let (place, sheet) = (Placement::at(at), palette.series(number));
    let mut shapes = vec![place.disc([0.0, -0.1], 0.42, sheet), place.rectangle([-0.42, -0.1], [0.42, 0.36], sheet)];
    shapes.extend([-0.28, 0.0, 0.28].map(|x| place.disc([x, 0.36], 0.14, sheet)));
    let eyes = |radius, colour: Colour| [-0.17, 0.17].map(|x| place.disc([x, -0.12], radius, colour));
    shapes.extend(eyes(0.13, WHITE).into_iter().chain(eyes(0.07, BLACK)));
    shapes
}

impl Playback for ChasePlayback {
    fn length(&self) -> u32 {
        self.round.steps
    }

    fn seconds_a_step(&self) -> f64 {
        0.14
    }

    fn rewind(&mut self) {
        self.game = Game::new(&self.round, self.team.len(), 0);
        self.trails.clear();
        self.runners_before.clear();
    }

    fn step(&mut self) {
        self.trails.push_front(self.game.ghosts.clone());
        self.trails.truncate(FRESH_TRAIL as usize);
        self.runners_before = self.game.runners.iter().map(|runner| runner.at).collect();
        let greedy = vec![Program::greedy(); self.team.len()];
        self.game.step(&self.round, if self.greedy { &greedy } else { &self.team });
    }

    fn tally(&self) -> String {
        format!("Catches: {}", self.game.catches)
    }

    fn drawing(&self, progress: f32, palette: &Palette) -> VectorImage {
        let (maze, mut shapes) = (&self.round.maze, self.maze(palette));
        let moving = |from: Option<&CellIndex>, to| {
            let from = from.filter(|&&from| maze.distance(from, [to].into_iter()) == Some(1));
            between(self.centre(*from.unwrap_or(&to)), self.centre(to), progress)
        };
        let ghosts =
            self.game.ghosts.iter().zip(&self.game.came_from).map(|(&at, from)| moving(Some(from), at)).enumerate();
        for (number, at) in ghosts.clone() {
            let points: Vec<_> =
                [at].into_iter().chain(self.trails.iter().map(|cells| self.centre(cells[number]))).collect();
            let width = |age| 0.24 * (1.0 - age as f32 / FRESH_TRAIL as f32);
            shapes.extend(
                points
                    .windows(2)
                    .zip(0..)
                    .map(|(ends, age)| Placement::at([0.0; 2]).line(ends, width(age), palette.series(number))),
            );
        }
        for (number, runner) in self.game.runners.iter().enumerate() {
            let place = Placement::at(moving(self.runners_before.get(number), runner.at))
                .facing(60.0 * f32::from(runner.heading));
            shapes.extend(CritterLook::new(BodyPlan::Evolver, palette.plant).shapes(place.scaled(1.15), palette));
        }
        shapes.extend(ghosts.flat_map(|(number, [x, y])| ghost([x + self.sidestep(number), y], number, palette)));
        shapes.extend(
            self.game.caught_at.iter().map(|&cell_index| {
                Placement::at(self.centre(cell_index)).ring(0.4 + 0.6 * progress, 0.14, palette.ink)
            }),
        );
        VectorImage { size: shapes::extent([maze.lattice.width, maze.lattice.height]), shapes }
    }

    fn substitute(&self) -> Option<&'static str> {
        self.greedy.then_some("Ghosts that take the shortest path")
    }

    fn edit(&self) -> Option<[&[String]; 2]> {
        (self.drafts != self.bred).then_some([&self.bred, &self.drafts])
    }

    fn undo_depth(&self) -> usize {
        self.discarded.len()
    }

    fn undo(&mut self) {
        self.drafts = self.discarded.pop().unwrap_or_else(|| self.drafts.clone());
    }

    fn details(&mut self, ui: &mut Ui, palette: &Palette) -> bool {
        let mut changed = false;
        ui.horizontal_wrapped(|ui| {
            if NEW_MAZE.button(ui) {
                (self.round, changed) = (Round::random(&self.breed, &mut self.rng), true);
            }
            changed |= GREEDY.switch(ui, &mut self.greedy);
            if COPY.button_if(ui, !self.greedy) {
                ui.ctx().copy_text(team_text(self.drafts.iter().cloned()));
            }
            if RESTORE.button_if(ui, self.edit().is_some() && !self.greedy) {
                self.discarded.push(std::mem::replace(&mut self.drafts, self.bred.clone()));
            }
        });
        let runners: Vec<_> =
            self.game.runners.iter().map(|runner| format!("{:?}", runner.personality).to_lowercase()).collect();
        let pheromone = if self.breed.pheromone { " Purple is pheromone." } else { "" };
        ui.weak(format!("The green runners: {}.{pheromone}", runners.join(", ")));
        ui.add_enabled_ui(!self.greedy, |ui| {
            for number in 0..self.team.len() {
                changed |= self.program(ui, number, palette);
            }
        });
        changed
    }
}
