//! The breeding itself, as a job in the background.

use std::time::Duration;

use crate::lab::breed::{Breeding, Leader, Outcome, Player, Point};
use crate::window::worker::{IDLE, Job, now};

/// Unless it is hurried, a generation lasts at least this long, so that the chart can be followed.
const SECONDS_A_GENERATION: f64 = 0.1;

pub(crate) enum Command {
    /// Breeds up to the goal; from there, as many generations again as the world names.
    Run,
    Pause,
    Step,
    Hurry(bool),
    Fetch(Pick),
    Save,
}

/// Whom to watch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pick {
    /// The champion once it is known, and until then the best of the last generation.
    Latest,
    Leader(Leader),
}

/// What the window shows of the breeding.
#[derive(Clone, Default)]
pub(crate) struct Status {
    pub generation: u64,
    pub goal: u64,
    pub running: bool,
    pub solved: bool,
    pub islands: Vec<Point>,
    pub history: Vec<Point>,
    pub outcome: Option<Outcome>,
}

pub(crate) struct Report {
    pub status: Status,
    /// The one last asked for, and what to call it.
    pub fetched: Option<(String, Player)>,
    pub save: Option<Vec<u8>>,
}

pub(crate) struct Breeder {
    breeding: Breeding,
    /// It breeds until this generation.
    until: u64,
    hurried: bool,
    next_generation_at: f64,
    champion: Option<(Outcome, Player)>,
    wanted: Option<Pick>,
    save: Option<Vec<u8>>,
    has_news: bool,
}

impl Breeder {
    pub fn start(breeding: Breeding) -> Self {
        let until = breeding.goal();
        Self {
            breeding,
            until,
            hurried: false,
            next_generation_at: 0.0,
            champion: None,
            wanted: None,
            save: None,
            has_news: true,
        }
    }

    fn is_running(&self) -> bool {
        self.breeding.generation() < self.until && !self.breeding.is_solved()
    }

    fn fetch(&self, pick: Pick) -> Option<(String, Player)> {
        let last = self.breeding.generation();
        let leader = match (pick, &self.champion) {
            (Pick::Latest, Some((_, player))) => return Some(("The champion".into(), player.clone())),
            (Pick::Latest, None) => Leader::Generation(last),
            (Pick::Leader(leader), _) => leader,
        };
        let (generation, player) = self.breeding.leader(leader)?;
        let name = match leader {
            Leader::Island(island) => format!("Best of island {} in generation {generation}", island + 1),
            Leader::Generation(_) => format!("Best of generation {generation}"),
        };
        Some((name, player))
    }
}

impl Job for Breeder {
    type Command = Command;
    type Report = Report;

    fn obey(&mut self, command: Command) {
        let breeding = &mut self.breeding;
        match command {
            Command::Run | Command::Step => {
                let one = matches!(command, Command::Step);
                if breeding.is_finished() {
                    breeding.aim_at_more(if one { 1 } else { breeding.breed().generations });
                }
                self.until = breeding.goal().min(if one { breeding.generation() + 1 } else { u64::MAX });
            }
            Command::Pause => self.until = 0,
            Command::Hurry(hurried) => self.hurried = hurried,
            Command::Fetch(pick) => self.wanted = Some(pick),
            Command::Save => breeding.write_save(self.save.insert(Vec::new())).expect("memory can be written to"),
        }
        self.has_news = true;
    }

    fn work(&mut self) -> Duration {
        let generation = self.breeding.generation();
        if self.is_running() {
            let wait = self.next_generation_at - now();
            if wait > 0.0 && !self.hurried {
                return Duration::from_secs_f64(wait.min(SECONDS_A_GENERATION));
            }
            self.breeding.step_in_part();
            if self.breeding.generation() > generation {
                (self.champion, self.has_news) = (None, true);
                self.next_generation_at = now() + SECONDS_A_GENERATION;
            }
        } else if self.champion.is_none() && generation > 0 {
            self.champion = self.breeding.judge_in_part();
            self.has_news |= self.champion.is_some();
        } else {
            return IDLE;
        }
        Duration::ZERO
    }

    fn report(&mut self) -> Option<Report> {
        std::mem::take(&mut self.has_news).then(|| {
            let fetched = self.wanted.and_then(|pick| self.fetch(pick));
            self.wanted = self.wanted.filter(|_| fetched.is_none());
            let status = Status {
                generation: self.breeding.generation(),
                goal: self.breeding.goal(),
                running: self.is_running(),
                solved: self.breeding.is_solved(),
                islands: self.breeding.islands(),
                history: self.breeding.history(),
                outcome: self.champion.as_ref().map(|(outcome, _)| outcome.clone()),
            };
            Report { status, fetched, save: self.save.take() }
        })
    }
}
