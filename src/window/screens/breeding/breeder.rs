//! The breeding itself, as a job in the background.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::study::breed::{BreedingRun, ChampionResult, EditedTeam, GenerationScores, Leader, Player, PlayerOrigin};
use crate::window::platform::worker::{IDLE, Job, now};

/// Except at full speed, a generation lasts at least this long, so that the chart can be followed.
const SECONDS_A_GENERATION: f64 = 0.1;
/// While breeding goes on, retests take at most this share of the time.
const RETEST_SHARE: f64 = 0.25;

pub(crate) enum BreederCommand {
    /// Breeds up to the goal; from there, as many generations again as the world names.
    Run,
    Pause,
    Step,
    FullSpeed(bool),
    Fetch(Fetch),
    /// With the programs that the user has edited.
    Save(Vec<EditedTeam>),
}

/// Whom to watch.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pick {
    /// The champion once it is known, and until then the best of the last generation.
    Latest,
    Leader(Leader),
}

/// A request for a genome to watch.
#[derive(Clone, Copy)]
pub(crate) struct Fetch {
    pub pick: Pick,
    /// False where the viewer only keeps up with the breeding.
    pub by_user: bool,
}

/// The answer to a [`Fetch`].
pub(crate) struct Fetched {
    pub origin: PlayerOrigin,
    pub player: Player,
    pub by_user: bool,
}

/// What the window shows of the breeding.
#[derive(Clone, Default)]
pub(crate) struct BreedingStatus {
    pub generation: u64,
    pub goal: u64,
    pub running: bool,
    pub solved: bool,
    pub islands: Vec<GenerationScores>,
    pub history: Vec<GenerationScores>,
    /// By generation, what its best scores in [`BreedingRun::retest`], as far as that is known.
    pub retests: BTreeMap<u64, f64>,
    /// What the designed genomes score in the same tests, with their names.
    pub baselines: Vec<(&'static str, f64)>,
    pub outcome: Option<ChampionResult>,
}

pub(crate) struct BreederReport {
    pub status: BreedingStatus,
    pub fetched: Option<Fetched>,
    pub save: Option<Vec<u8>>,
}

pub(crate) struct Breeder {
    breeding: BreedingRun,
    /// It breeds until this generation.
    until: u64,
    full_speed: bool,
    next_generation_at: f64,
    next_retest_at: f64,
    retests: BTreeMap<u64, f64>,
    baselines: Vec<(&'static str, f64)>,
    champion: Option<(ChampionResult, Player)>,
    request: Option<Fetch>,
    save: Option<Vec<u8>>,
    has_news: bool,
}

impl Breeder {
    /// A new breeding starts at once. One from a save starts `paused`, so that its champion is the saved one.
    pub fn new(breeding: BreedingRun, paused: bool) -> Self {
        Self {
            until: if paused { 0 } else { breeding.goal() },
            breeding,
            full_speed: false,
            next_generation_at: 0.0,
            next_retest_at: 0.0,
            retests: BTreeMap::new(),
            baselines: Vec::new(),
            champion: None,
            request: None,
            save: None,
            has_news: true,
        }
    }

    fn is_running(&self) -> bool {
        self.breeding.generation() < self.until && !self.breeding.is_solved()
    }

    fn fetch(&self, Fetch { pick, by_user }: Fetch) -> Option<Fetched> {
        let last = self.breeding.generation();
        let leader = match (pick, &self.champion) {
            (Pick::Latest, Some((_, player))) => {
                let origin = PlayerOrigin { generation: last, island: None, is_champion: true };
                return Some(Fetched { origin, player: player.clone(), by_user });
            }
            (Pick::Latest, None) => Leader::Generation(last),
            (Pick::Leader(leader), _) => leader,
        };
        let (generation, player) = self.breeding.leader(leader)?;
        let island = if let Leader::Island(island) = leader { Some(island) } else { None };
        Some(Fetched { origin: PlayerOrigin { generation, island, is_champion: false }, player, by_user })
    }

    /// Does part of a generation, and says how long to rest.
    fn breed(&mut self) -> Duration {
        let (generation, wait) = (self.breeding.generation(), self.next_generation_at - now());
        if wait > 0.0 && !self.full_speed {
            return Duration::from_secs_f64(wait.min(SECONDS_A_GENERATION));
        }
        self.breeding.step_in_part();
        if self.breeding.generation() > generation {
            (self.champion, self.has_news) = (None, true);
            self.next_generation_at = now() + SECONDS_A_GENERATION;
        }
        Duration::ZERO
    }

    /// Retests the earliest generation of the history that has not been, and says whether there was one.
    fn retest_one(&mut self) -> bool {
        if self.breeding.measure().test_name.is_none() {
            return false;
        }
        let (began, kept): (_, Vec<_>) = (now(), self.breeding.history().iter().map(|kept| kept.generation).collect());
        self.retests.retain(|generation, _| kept.binary_search(generation).is_ok());
        let Some(&generation) = kept.iter().find(|kept| !self.retests.contains_key(kept)) else { return false };
        if self.baselines.is_empty() {
            self.baselines = self.breeding.retest_baselines();
        }
        self.retests.extend(self.breeding.retest(generation).map(|figure| (generation, figure)));
        (self.next_retest_at, self.has_news) = (began + (now() - began) / RETEST_SHARE, true);
        true
    }
}

impl Job for Breeder {
    type Command = BreederCommand;
    type Report = BreederReport;

    fn obey(&mut self, command: BreederCommand) {
        let breeding = &mut self.breeding;
        match command {
            BreederCommand::Run | BreederCommand::Step => {
                let one = matches!(command, BreederCommand::Step);
                if breeding.is_finished() {
                    breeding.aim_at_more(if one { 1 } else { breeding.breed().generations });
                }
                self.until = breeding.goal().min(if one { breeding.generation() + 1 } else { u64::MAX });
            }
            BreederCommand::Pause => self.until = 0,
            BreederCommand::FullSpeed(on) => self.full_speed = on,
            BreederCommand::Fetch(request) => self.request = Some(request),
            BreederCommand::Save(edits) => {
                *breeding.edited_teams() = edits;
                breeding.write_save(self.save.insert(Vec::new())).expect("memory can be written to");
            }
        }
        self.has_news = true;
    }

    fn work(&mut self) -> Duration {
        if self.is_running() {
            let retested = now() >= self.next_retest_at && self.retest_one();
            return if retested { Duration::ZERO } else { self.breed() };
        }
        if self.champion.is_none() && self.breeding.generation() > 0 {
            self.champion = self.breeding.judge_in_part();
            self.has_news |= self.champion.is_some();
        } else if !self.retest_one() {
            return IDLE;
        }
        Duration::ZERO
    }

    fn report(&mut self) -> Option<BreederReport> {
        std::mem::take(&mut self.has_news).then(|| {
            let fetched = self.request.and_then(|request| self.fetch(request));
            self.request = self.request.filter(|_| fetched.is_none());
            let status = BreedingStatus {
                generation: self.breeding.generation(),
                goal: self.breeding.goal(),
                running: self.is_running(),
                solved: self.breeding.is_solved(),
                islands: self.breeding.islands(),
                history: self.breeding.history(),
                retests: self.retests.clone(),
                baselines: self.baselines.clone(),
                outcome: self.champion.as_ref().map(|(outcome, _)| outcome.clone()),
            };
            BreederReport { status, fetched, save: self.save.take() }
        })
    }
}
