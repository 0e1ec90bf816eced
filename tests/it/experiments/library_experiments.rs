//! The library's experiments give what the commands give, and can be stopped.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hexarium::{Ancestry, Assay, Breeding, Contest, Entrant, Luck, Monitor, Setup, Shape, Sweep, TraitTable};
use serde::Serialize;
use serde_json::Value;

use crate::kit::Folder;

fn json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

#[test]
fn each_experiment_gives_what_its_command_does() {
    let (folder, mut run) = (Folder::new(), Setup::open("nursery").set(["mate_cost=-10"]).seed(3).start(&()).unwrap());
    let saved = folder.json("run nursery --set mate_cost=-10 --seed 3 --ticks 100 --save a.hexsave");
    assert_eq!(run.advance(100).state_hash, saved["state_hash"]);

    folder.json("sweep a.hexsave --ticks 20 --seeds 1..3 --vary plants.count=0,40 --out s");
    let tables = Sweep::new(run.clone()).ticks(20).seeds("1..3").vary("plants.count=0,40").perform(&()).unwrap();
    assert_eq!([tables.runs.csv(), tables.summary.csv()], [folder.text("s/runs.csv"), folder.text("s/summary.csv")]);
    assert_eq!(tables.runs.numbers("seed").unwrap(), [1.0, 2.0, 3.0, 1.0, 2.0, 3.0]);
    assert_eq!((tables.runs.numbers("version"), tables.runs.column("none")), (None, None));

    let contest = Contest::new([Entrant::of_run(&run).named("a"), Entrant::open("random")]).seeds("1,2").ticks(50);
    assert_eq!(json(contest.conduct(&()).unwrap()), folder.json("compete a.hexsave random --seeds 1,2 --ticks 50"));
    assert_eq!(json(Ancestry::of(&run, None, &()).unwrap()), folder.json("ancestry a.hexsave --no-costs"));

    let mut breeding = Breeding::new(Setup::open("pegs").set(["population=10"]), &()).unwrap();
    breeding.advance(Some(2), &()).unwrap();
    let bred = folder.json("breed pegs --set population=10 --generations 2 --csv b.csv");
    assert_eq!(json(breeding.champion(&()).unwrap())["state_hash"], bred["state_hash"]);
    assert_eq!(breeding.table().csv(), folder.text("b.csv"));
}

/// It stops the work when it is asked for the tenth time.
#[derive(Default)]
struct Impatient {
    asked: AtomicU32,
    warnings: Mutex<Vec<String>>,
}

impl Monitor for Impatient {
    fn should_stop(&self) -> bool {
        self.asked.fetch_add(1, Relaxed) >= 9
    }

    fn warn(&self, message: &str) {
        self.warnings.lock().unwrap().push(message.into());
    }
}

#[test]
fn a_monitor_stops_each_experiment_and_hears_its_warnings() {
    let (mut run, for_ever) = (Setup::open("nursery").start(&()).unwrap(), 1 << 40);
    let at_50 =
        |run: &mut hexarium::Run| if run.tick() < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(run.advance_with(for_ever, at_50).unwrap().tick, 50);
    let entrants = [Entrant::open("perfect"), Entrant::open("random")];
    let errors = [
        Sweep::new(run.clone()).ticks(for_ever).perform(&Impatient::default()).err(),
        Assay::new().ticks(for_ever).conduct(&run, &Impatient::default()).err(),
        Contest::new(entrants).conduct(&Impatient::default()).err(),
        Ancestry::of(&run, None, &Impatient::default()).err(),
        Breeding::new(Setup::open("ghosts"), &()).unwrap().advance(None, &Impatient::default()).err(),
    ];
    assert!(errors.iter().all(|error| error.as_ref().is_some_and(|error| error.is_stopped())), "{errors:?}");

    let monitor = Impatient::default();
    run.adjust(None, &["width=30".into()], &monitor).unwrap();
    assert!(monitor.warnings.lock().unwrap()[0].contains("waits for a new population"));
}

#[test]
fn a_genome_of_any_shape_unpacks_to_its_bits() {
    for (rows, actions, bits) in [(24, 7, 2), (1, 1, 1), (37, 9, 3), (5, 16, 4)] {
        let genome = TraitTable::random(Shape::new(rows, actions, bits).unwrap(), &mut Luck::new(1));
        let mut bytes = vec![9; genome.shape().bits()];
        genome.unpack(&mut bytes);
        assert_eq!(bytes, genome.bits().map(u8::from).collect::<Vec<_>>());
    }
}
