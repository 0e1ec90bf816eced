//! The runner as the window uses it: commands in, frames out.

use super::*;
use crate::config::Edit;
use crate::config::Switch;
use crate::config::{Setting, Thing, World};
use crate::files::{Disk, Opened, Saved};
use crate::hex::Cell;
use crate::picture::graphics::palette::DARK;
use crate::replay::Replay;
use crate::replay::journal::Journaled;
use crate::sim::Run;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::platform::worker::{IDLE, Job};
use crate::window::start::Start;
use crate::window::world_text::{WorldText, founders_in_words};

fn runner_of(run: Run) -> Runner {
    Runner::new(
        run,
        ViewOptions {
            taxa: Default::default(),
            descent: Default::default(),
            view: Default::default(),
            tint: Default::default(),
            palette: &DARK,
            strengths: false,
            consensus: false,
            needs_measures: false,
            region: None,
        },
    )
}

/// As the command line or a link opens a built-in world.
fn opened(name: &str, settings: &[&str]) -> Runner {
    let document = Document::built_in(name).unwrap();
    let world = document.world.set(settings).unwrap();
    runner_of(Start::of_world(document, world).unwrap().life.into_run().unwrap())
}

fn loaded(text: &str, before: Option<&str>) -> Box<Loaded> {
    let (is_edited, before) = (before != Some(text), before.map(|before| before.parse().unwrap()));
    Box::new(Loaded { text: WorldText::new(text.into(), text.parse().unwrap()), before, is_edited })
}

fn file(name: &str) -> String {
    Document::built_in(name).unwrap().text
}

impl Runner {
    /// Carries out a command to its end, and gives the replies.
    fn told(&mut self, command: Command) -> Vec<Reply> {
        self.obey(command);
        while self.work() != IDLE {}
        self.frame().replies
    }

    /// The same, giving all that is said.
    fn says(&mut self, command: Command) -> String {
        let words = self.told(command).into_iter().filter_map(|reply| match reply {
            Reply::News(text) | Reply::Changed(text) | Reply::Undone(text) | Reply::Warning(text) => Some(text),
            Reply::Failed(error) => Some(format!("error: {error}")),
            _ => None,
        });
        words.collect::<Vec<_>>().join("\n")
    }

    fn run_for(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.obey(Command::Step));
    }

    fn set(&mut self, setting: &str) -> String {
        self.says(Command::Edit(Edit::Set(vec![Setting::parse(setting).unwrap()])))
    }

    fn paint(&mut self, brush: Thing, row: u16) -> String {
        let cells = (0..20).map(|x| Cell::new(x, row)).collect();
        self.says(Command::Edit(if brush == Thing::Wall { Edit::Wall(cells) } else { Edit::Paint { cells, brush } }))
    }

    /// Replaces some words under Text, and applies it.
    fn retype(&mut self, old: &str, new: &str) -> String {
        let text = self.text().text.clone();
        assert!(text.contains(old), "{text}");
        self.says(Command::ChangeProps(loaded(&text.replace(old, new), None)))
    }

    fn reinitialized(&mut self, typed: Option<&str>) -> Self {
        match self.told(Command::Reinitialize(typed.map(|text| loaded(text, None)))).pop() {
            Some(Reply::Reinitialized(run)) => runner_of(*run),
            _ => panic!("there is no new run"),
        }
    }

    /// Saves the run, has it verified, and opens the save.
    fn reopened(&mut self, typed: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.hexsave");
        self.told(Command::Write { export: Export::Save, path: path.clone(), typed: typed.map(Into::into) });
        let Ok(Opened::Saved(Saved::Run(run))) = Disk::default().open(&path) else { panic!("there is no save") };
        assert_eq!(run.discrepancy(&Replay::of(&*run).unwrap().finish(&()).unwrap()), None);
        runner_of(*run)
    }

    fn world(&self) -> &World {
        self.timeline.run().world()
    }

    fn hash(&self) -> u64 {
        self.timeline.run().state_hash()
    }

    fn walls(&self) -> Vec<Cell> {
        self.world().lattice().cells().filter(|&cell| self.timeline.run().thing(cell) == Thing::Wall).collect()
    }

    /// The world that a file with its text would give.
    fn written(&mut self) -> World {
        let world: World = self.text().text.parse().unwrap();
        assert_eq!(world.to_toml(), self.text().world.to_toml());
        world
    }
}

#[test]
fn values_and_switches_show_in_the_text() {
    let mut runner = opened("evol1", &[]);
    runner.set("mate_cost=-7");
    runner.set("critters.count=80");
    runner.told(Command::Edit(Edit::Switch(Switch::DecideRandomly, true)));
    let wanted = file("evol1").replace("-20", "-7").replace("= 60", "= 80").replace("ly = false", "ly = true");
    assert_eq!(runner.text().text, wanted);
    runner.retype("eat_reward = 40", "eat_reward = 41");
    let living = &runner.world().species()[0];
    assert_eq!((living.mate_cost, living.eat_reward, living.decide_randomly, living.count), (-7, 41, true, 60));
}

#[test]
fn a_reload_says_what_it_overwrites_and_can_be_undone() {
    let (mut runner, file) = (opened("evol1", &["seed=7"]), file("evol1"));
    runner.set("mate_cost=-7");
    runner.set("critters.count=80");
    runner.told(Command::Edit(Edit::Switch(Switch::DecideRandomly, true)));
    let text = runner.text().text.clone();
    let said = runner.says(Command::ChangeProps(loaded(&file, Some(&file))));
    assert!(said.contains("overwritten what you had set: mate_cost = -7."), "{said}");
    assert!(said.contains("The switch overrules the file: decide_randomly = true."), "{said}");
    assert!(said.contains("Waiting for Reinitialize: critters.count."), "{said}");
    assert_eq!(runner.text().text, text.replace("-7", "-20"));
    runner.told(Command::Undo);
    assert_eq!((runner.world().species()[0].mate_cost, &runner.text().text), (-7, &text));
}

#[test]
fn a_typed_seed_waits_and_is_used_once() {
    let mut runner = opened("evol1", &[]);
    assert!(runner.retype("seed = 1", "seed = 42").contains("Waiting for Reinitialize: seed = 42."));
    let mut next = runner.reopened(None).reinitialized(None);
    assert_eq!((next.world().seed(), next.written().seed()), (42, 42));
    assert_eq!(next.reinitialized(None).world().seed(), 43);
    next.set("seed=42");
    assert_eq!(next.reinitialized(None).hash(), next.hash());
}

#[test]
fn typing_takes_over_from_a_switch() {
    let mut runner = opened("evol1", &[]);
    [true, false].into_iter().for_each(|on| runner.obey(Command::Edit(Edit::Switch(Switch::DecideRandomly, on))));
    let typed = runner.text().text.replace("ly = false", "ly = true");
    assert!(runner.reinitialized(Some(&typed)).world().species()[0].decide_randomly);
    assert_eq!(runner.retype("ly = false", "ly = true"), "The same critters now live with decide_randomly = true.");
    assert!(runner.reopened(None).world().species()[0].decide_randomly);
}

#[test]
fn reinitialize_takes_what_is_typed() {
    let mut next = opened("evol1", &[]).reinitialized(Some(&file("evol1").replace("count = 60", "count = 20")));
    assert_eq!((next.frame().census.total().population, next.written().founders(0)), (20, 20));
}

#[test]
fn waiting_values_a_map_and_typing_are_in_the_save() {
    let mut runner = opened("evol1", &["plants.count=2", "critters.count=1"]);
    runner.set("critters.count=3");
    runner.set(r#"map=". . .\n. # .\n. . .""#);
    assert!(runner.frame().unsaved);
    let mut reopened = runner.reopened(Some("half = a"));
    assert_eq!(reopened.text().typed.as_deref(), Some("half = a"));
    assert_eq!(reopened.reopened(None).text().typed, None);
    let mut next = reopened.reinitialized(None);
    assert_eq!((next.walls(), next.written().founders(0)), (vec![Cell::new(1, 1)], 3));
}

#[test]
fn a_value_that_no_world_can_start_with_is_refused() {
    let mut runner = opened("evol1", &[]);
    assert!(runner.set("width=4").starts_with("error"));
    runner.set("plants.count=5");
    assert_eq!(runner.set("width=4"), "");
    assert!(runner.set("plants.count=100").starts_with("error: no new population could start with this"));
}

#[test]
fn the_text_rewinds_with_an_opened_save() {
    let mut runner = opened("nursery", &[]);
    runner.run_for(50);
    runner.set("mate_cost=-9");
    runner.set("critters.count=80");
    runner.run_for(50);
    let mut runner = runner.reopened(None);
    runner.told(Command::Seek(20));
    runner.set("eat_reward=41");
    let wanted = World::built_in("nursery").unwrap().set(["eat_reward=41"]).unwrap();
    assert_eq!(runner.written().to_toml(), wanted.to_toml());
    assert_eq!(runner.reinitialized(None).world().to_toml(), wanted.with_seed(2).to_toml());
}

#[test]
fn a_late_ladder_from_the_command_line_starts_again_at_its_foot() {
    let ladder = World::built_in("ladder").unwrap();
    let mut run = Run::new(ladder.clone()).unwrap();
    run.advance(3100);
    let _ = run.set(["bump_cost=-2"]).unwrap();
    let wanted = ladder.set(["bump_cost=-2", "seed=2"]).unwrap();
    assert_eq!(runner_of(run).reopened(None).reinitialized(None).world().to_toml(), wanted.to_toml());
}

#[test]
fn the_seed_of_a_link_and_painted_walls_are_in_the_text() {
    let mut runner = opened("evol1", &["seed=7"]);
    runner.run_for(5);
    runner.paint(Thing::Wall, 3);
    runner.paint(Thing::Wall, 4);
    runner.set("critters.count=50");
    runner.paint(Thing::Empty, 4);
    runner.paint(Thing::Plant, 9);
    let walls = runner.walls();
    assert_eq!(walls.len(), 20, "a wall closes over critters");
    let from_file = runner_of(Run::new(runner.written()).unwrap());
    assert_eq!((from_file.world().seed(), from_file.walls()), (7, walls.clone()));
    let next = runner.reinitialized(None);
    assert_eq!((next.world().seed(), next.walls(), next.world().by_hand().count()), (8, walls.clone(), walls.len()));
}

#[test]
fn painting_keeps_unstated_counts_and_replaces_a_place() {
    let text = "[[place]]\nwhat = 'wall'\nat = [2, 2]\n[[place]]\nwhat = 'wall'\nat = [2, 5]\n";
    let document = Document::new("mine".as_ref(), text.into(), text.parse().unwrap());
    let mut runner = runner_of(Start::of_document(document).unwrap().life.into_run().unwrap());
    runner.paint(Thing::Empty, 2);
    runner.paint(Thing::Plant, 2);
    let next = runner.reinitialized(None);
    assert_eq!((next.walls(), next.world().plants.count, next.world().founders(0)), (vec![Cell::new(2, 5)], 100, 60));
    assert!((0..20).all(|x| next.timeline.run().thing(Cell::new(x, 2)) == Thing::Plant));
}

#[test]
fn walls_that_leave_no_room_are_said_to_be_left_out() {
    let mut runner = opened("evol1", &["plants.count=335"]);
    assert!(runner.paint(Thing::Wall, 3).contains("will not be in the next population's world"));
}

#[test]
fn an_unchanged_file_leaves_the_future() {
    let file = file("ladder");
    let mut runner = opened("ladder", &[]).reinitialized(None);
    runner.told(Command::Edit(Edit::Switch(Switch::PerfectGenomes, true)));
    runner.run_for(3050);
    let latest = runner.hash();
    for tick in [10, 3000, 3010] {
        runner.told(Command::Seek(tick));
        assert!(runner.says(Command::ChangeProps(loaded(&file, Some(&file)))).contains("no value"));
    }
    runner.told(Command::Seek(u64::MAX));
    assert_eq!(runner.hash(), latest);
}

#[test]
fn a_seeded_world_says_so() {
    let world = World::built_in("evol1").unwrap();
    let seeded = world.seeded_with(crate::brain::TraitTable::perfect(crate::brain::Shape::CLASSIC)).unwrap();
    assert_eq!(founders_in_words(&world), Some("with random genomes"));
    assert!(founders_in_words(&seeded).unwrap().starts_with("seeded"));
}

#[test]
fn undo_and_redo_are_exact() {
    let mut runner = opened("nursery", &[]);
    assert!(runner.says(Command::Undo).starts_with("error"));
    let mut hashes = Vec::new();
    for (ticks, row) in [(0, 1), (64, 2), (0, 3), (7, 4)] {
        runner.run_for(ticks);
        hashes.push(runner.hash());
        runner.paint(Thing::Wall, row);
    }
    runner.run_for(100);
    let latest = runner.hash();
    for &hash in hashes.iter().rev() {
        runner.told(Command::Undo);
        assert_eq!(runner.hash(), hash);
    }
    assert_eq!((runner.frame().undo_depth, &runner.text().text), (0, &file("nursery")));
    (0..4).for_each(|_| runner.obey(Command::Redo));
    assert_eq!((runner.reopened(None).hash(), runner.frame().can_redo), (latest, false));
}

#[test]
fn undoing_a_fork_brings_the_old_future_back() {
    let mut runner = opened("nursery", &[]);
    runner.run_for(100);
    runner.paint(Thing::Wall, 3);
    runner.run_for(100);
    let latest = runner.hash();
    runner.told(Command::Seek(40));
    runner.set("mate_cost=-9");
    runner.run_for(70);
    assert_eq!(runner.frame().undo_depth, 2);
    runner.told(Command::Undo);
    assert_eq!(runner.frame().undo_depth, 1);
    assert_eq!((runner.frame().tick, runner.frame().latest), (40, 200));
    runner.told(Command::Seek(u64::MAX));
    assert_eq!(runner.hash(), latest);
}

#[test]
fn going_back_to_before_the_last_change_takes_all_of_its_tick_and_passes_over_values_that_wait() {
    let mut runner = opened("nursery", &[]);
    runner.run_for(100);
    let before = runner.hash();
    runner.set("plants.count=0");
    runner.set("mate_cost=-9");
    runner.run_for(300);
    runner.set("critters.count=80");
    assert_eq!(
        runner.says(Command::UndoMarked),
        "Undone, at tick 100: set plants.count = 0; set critters.mate_cost = -9."
    );
    assert_eq!(runner.hash(), before);
}

#[test]
fn files_written_while_rewound_hold_that_tick_and_the_rest_stays_unsaved() {
    let (mut runner, folder) = (opened("nursery", &[]), tempfile::tempdir().unwrap());
    runner.run_for(100);
    runner.obey(Command::Seek(40));
    let path = folder.path().join("chart.csv");
    let replies = runner.told(Command::Write { export: Export::ChartTable, path: path.clone(), typed: None });
    assert!(matches!(replies[..], [Reply::Written(_, Some(40))]));
    assert!(std::fs::read_to_string(path).unwrap().lines().last().unwrap().starts_with("40,"));
    assert_eq!((runner.reopened(None).frame().latest, runner.frame().unsaved), (40, true));
    runner.told(Command::Seek(100));
    runner.reopened(None);
    assert!(!runner.frame().unsaved);
}

#[test]
fn a_save_needs_none_of_the_files_that_its_text_names() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("base.toml"), "plants.count = 7").unwrap();
    let document = Document { path: Some(folder.path().join("mine.toml")), ..Document::built_in("evol1").unwrap() };
    let start = Start::of_document(document.with_text("base = 'base.toml'".into()).unwrap());
    drop(folder);
    let mut reopened = runner_of(start.unwrap().life.into_run().unwrap()).reopened(None);
    assert_eq!(reopened.text().standalone().parse::<World>().unwrap().plants.count, 7);
    assert_eq!(reopened.reinitialized(None).world().plants.count, 7);
}

#[test]
fn a_click_pauses_and_finds_a_critter_that_has_died_since_it_was_seen() {
    let mut runner = opened("nursery", &[]);
    runner.run_for(10);
    let id = runner.timeline.run().critters().next().unwrap().id;
    while runner.timeline.run().critter(id).is_some() {
        runner.run_for(1);
    }
    runner.obey(Command::Speed(1.0));
    runner.told(Command::WatchSeen { id, tick: 10 });
    let frame = runner.frame();
    assert_eq!((frame.tick, frame.watches[0].critter.id, frame.watches[0].missed), (10, id, None));
    assert!(runner.is_still());
}

#[test]
fn a_change_of_speed_does_not_restart_a_run_that_has_just_halted() {
    let mut runner = opened("nursery", &[]);
    runner.obey(Command::Speed(1.0));
    runner.obey(Command::SpeedIfRunning(50.0));
    assert!(!runner.is_still());
    runner.halt();
    runner.obey(Command::SpeedIfRunning(100.0));
    assert!(runner.is_still());
}
