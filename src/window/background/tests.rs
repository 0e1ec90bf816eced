//! The page and its workers, with the messages passed by hand.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::dispatching::Dispatcher;
use super::messages::{Order, PackedExperiment, decode, encode};
use super::progress::Progress;
use super::replay::hear;
use super::replay_job::{ReplayGoal, ReplayReport};
use super::serving::Server;
use crate::config::World;
use crate::course::Lesson;
use crate::files::Moment;
use crate::sim::Run;
use crate::study::experiment::ExperimentKeys;
use crate::study::inputs::{Input, Inputs};
use crate::study::sample::Sample;
use crate::window::platform::web_workers::{Ending, ReplyToWorker};

/// Worker 0 carries out two orders for each one of the others'.
fn converse(workers: usize, first: &Order, mut hear: impl FnMut(usize, &[u8]) -> ReplyToWorker) -> Ending {
    let mut all: Vec<_> = (0..workers).map(|_| (Server::default(), VecDeque::from([encode(first)]))).collect();
    loop {
        assert!(all.iter().any(|(_, orders)| !orders.is_empty()), "all workers wait, and the work is not done");
        for worker in (0..workers).chain([0]) {
            let ((server, orders), answers) = (&mut all[worker], Mutex::new(Vec::new()));
            let Some(order) = orders.pop_front() else { continue };
            server.serve(&order, &|answer| answers.lock().unwrap().push(answer.to_vec()));
            for answer in answers.into_inner().unwrap() {
                match hear(worker, &answer) {
                    Continue(more) => orders.extend(more),
                    Break(ending) => return ending,
                }
            }
        }
    }
}

fn in_workers(workers: usize, experiment: &ExperimentKeys, inputs: &Inputs) -> Arc<Progress> {
    let progress = Arc::<Progress>::default();
    let (order, mut dispatcher) =
        (Order::Plan(PackedExperiment::new(experiment, inputs)), Dispatcher::new(progress.clone()));
    assert_eq!(converse(workers, &order, |worker, answer| dispatcher.hear(worker, answer)), Ending::Finished);
    progress
}

fn evolved(world: &str, ticks: u64) -> Run {
    let mut run = Run::new(World::built_in(world).unwrap()).unwrap();
    run.advance(ticks);
    run
}

fn experiment(keys: Value) -> ExperimentKeys {
    serde_json::from_value(keys).unwrap()
}

#[test]
fn any_number_of_workers_gives_the_tables_that_threads_give() {
    let run = evolved("nursery", 60);
    let frozen = Sample::of_run(&run, 0, None).unwrap();
    let mut inputs = Inputs::of_run(run);
    inputs.hold("frozen.txt", Input::Genomes(frozen));
    for keys in [
        json!({ "ticks": 30, "seeds": "1..7", "vary": ["plants.count=0,50"] }),
        json!({ "world": "mendel", "ticks": 10, "seeds": "1..3" }),
        json!({ "from": "0,30", "ticks": 20, "seeds": "1..3" }),
        json!({ "kind": "assay", "subject": "now", "ticks": 20, "seeds": "1..3" }),
        json!({ "kind": "contest", "entrants": ["frozen.txt", "perfect"], "ticks": 30, "seeds": "1..3" }),
        json!({ "kind": "mutants", "subject": "now", "ticks": 2, "seeds": "1..2" }),
        json!({ "kind": "fitness", "subject": "now", "at": "30,60", "ticks": 20, "seeds": "1..2" }),
        json!({ "kind": "harden", "set": ["plants.count=90"], "warmup": 9, "stage": 9, "hold": 9, "seeds": "1..2" }),
    ] {
        let experiment = experiment(keys.clone());
        let expected = experiment.execute(&inputs, &()).unwrap_or_else(|error| panic!("{keys}: {error}"));
        for workers in [1, 3] {
            let progress = in_workers(workers, &experiment, &inputs);
            let (status, (runs, unit)) = (progress.status(), expected.runs());
            let tables = status.tables.as_ref().unwrap();
            assert_eq!((tables.findings(), tables.lines()), (expected.findings(), expected.lines()), "{keys}");
            assert_eq!((status.count.done, status.count.total, &*status.count.unit), (runs as u64, runs as u64, unit));
        }
    }
}

#[test]
fn every_lessons_measurements_reach_a_worker_unchanged() {
    for (_, lesson) in Lesson::all_built_in() {
        let inputs = lesson.inputs(None);
        for experiment in lesson.measurements.iter().map(|measurement| &measurement.experiment) {
            let packed: PackedExperiment = decode(&encode(&PackedExperiment::new(experiment, &inputs))).unwrap();
            let (arrived, its_inputs) = packed.unpack().unwrap();
            assert_eq!(&arrived, experiment);
            assert_eq!(its_inputs.held[0].input.world().unwrap().to_toml(), lesson.world.to_toml());
        }
    }
}

#[test]
fn a_workers_error_reaches_the_page() {
    let (inputs, experiment) = (Inputs::of_run(evolved("nursery", 5)), experiment(json!({ "from": "900" })));
    let failure = in_workers(2, &experiment, &inputs).status().failure.clone();
    assert_eq!(failure, Some(experiment.execute(&inputs, &()).err().unwrap()));
}

#[test]
fn an_order_that_a_worker_cannot_carry_out_leaves_the_work_to_the_page() {
    let mut dispatcher = Dispatcher::new(Arc::default());
    assert_eq!(converse(1, &Order::Run(0), |worker, answer| dispatcher.hear(worker, answer)), Ending::Broken);
}

#[test]
fn a_worker_replays_a_link_with_its_charts_filled_in() {
    let (run, newest) = (evolved("mutators", 100), Cell::new(None));
    let order = Order::Replay(ReplayGoal::Linked(Moment::of_run(&run).unwrap()));
    assert_eq!(converse(1, &order, |_, answer| hear(answer, &newest)), Ending::Finished);
    let Some(ReplayReport::Ended(Ok(reached))) = newest.take() else { panic!("it has not ended") };
    let reached = reached.into_run().unwrap();
    assert_eq!(reached.state_hash(), run.state_hash());
    assert!(reached.history().points().iter().all(|point| point.measures.is_some()));
}
