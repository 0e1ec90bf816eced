//! That the figures are the command line's is tested in `tests/it/experiments/front_ends.rs`.

use serde_json::{Value, json};

use super::*;
use crate::study::inputs::Input;
use crate::study::sample::Sample;

fn experiment(keys: Value) -> ExperimentKeys {
    serde_json::from_value(keys).unwrap()
}

fn nursery() -> Inputs<'static> {
    let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    run.advance(10);
    Inputs::of_run(run)
}

#[test]
fn a_tick_at_a_time_it_finds_what_threads_find() {
    for (keys, ticks) in [
        (json!({ "after": 10, "ticks": 20, "seeds": "1..3", "vary": ["mate_cost=-5,-9"] }), 130),
        (json!({ "kind": "assay", "ticks": 15, "seeds": "1..2" }), 120),
        (json!({ "kind": "contest", "entrants": ["now", "perfect"], "ticks": 15, "seeds": "1..3" }), 45),
        // The three ticks take one replay, to tick 8.
        (json!({ "kind": "contest", "entrants": ["now@8", "now@2", "now@5"], "ticks": 4, "seeds": 1 }), 12),
        (json!({ "from": "0..9:3", "ticks": 5, "seeds": "1..2" }), 49),
        (json!({ "kind": "fitness", "at": "3,6", "ticks": 5, "seeds": "1..2" }), 26),
    ] {
        let (experiment, inputs, pacer) = (experiment(keys.clone()), nursery(), Pacer::new(&(), Mode::Stepwise));
        let mut work = std::pin::pin!(async {
            let execution = experiment.plan(&inputs, &pacer).await.unwrap();
            execution.perform(&pacer).await.map(|()| execution.findings())
        });
        let (pauses, findings) = (0..).find_map(|pauses| Some((pauses, advance(work.as_mut())?))).unwrap();
        assert_eq!(pauses, ticks, "{keys}");
        assert_eq!(findings, experiment.conduct(&inputs, &()));
    }
}

#[test]
fn work_that_is_left_has_the_same_seeds_in_every_row() {
    let (experiment, inputs) = (experiment(json!({ "ticks": 10, "vary": ["mate_cost=-5,-9"] })), nursery());
    let pacer = Pacer::new(&(), Mode::Stepwise);
    let execution = advance(std::pin::pin!(experiment.plan(&inputs, &pacer))).unwrap().unwrap();
    let mut work = execution.perform(&pacer);
    assert!((0..45).all(|_| advance(work.as_mut()).is_none()));
    let findings = execution.findings();
    assert!(!findings.is_complete && findings.rows.iter().all(|row| row.runs == 2));
}

#[test]
fn a_hardenings_controls_can_be_shown_before_its_ladder_is_found() {
    let keys =
        json!({ "kind": "harden", "set": ["plants.count=0"], "warmup": 9, "stage": 9, "hold": 200, "seeds": "1..3" });
    let (experiment, inputs) = (experiment(keys), nursery());
    let checked = experiment.check(&inputs, |_| Ok(())).unwrap();
    Pacer::finish(checked.perform_early(&Pacer::on_threads(&()))).unwrap();
    let (early, whole) = (checked.findings(), experiment.conduct(&inputs, &()).unwrap());
    assert_eq!((early.is_complete, early.rows[0].runs, early.rows[1].runs), (false, 0, 3));
    assert_eq!(early.rows[1..], whole.rows[1..]);
}

#[test]
fn a_command_names_the_windows_run_and_frozen_entrants_as_their_files() {
    let run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    let frozen = Input::Genomes(Sample::of_run(&run, 0, None).unwrap());
    let mut inputs = Inputs::called("my world", run.world().clone()).with_present(run);
    let entrants = ["now@0".into(), inputs.hold("my 'own'.txt", frozen)];
    let contest = experiment(json!({ "kind": "contest", "entrants": entrants, "ticks": 4, "seeds": "1..2" }));
    let words = shlex::split(&contest.conduct(&inputs, &()).unwrap().commands[0]).unwrap();
    assert_eq!(words[1..6], ["compete", "my world.hexsave@0", "my 'own'.txt", "--arena", "my world.hexsave"]);
}

#[test]
fn keys_and_kinds_are_read_in_any_case() {
    let plain = experiment(json!({ "kind": "sweep", "from": "now", "seeds": "3" }));
    assert_eq!(experiment(json!({ "Kind": "SWEEP", "FROM": "Now", "Seeds": 3 })), plain);
}

#[test]
fn rows_that_give_the_same_runs_are_named_and_each_sweep_has_a_folder_of_its_own() {
    let arms = json!([{ "name": "one" }, { "name": "other", "set": ["eat_reward=9"] }, { "name": "same" }]);
    let findings = experiment(json!({ "ticks": 20, "seeds": "1..2", "arms": arms })).conduct(&nursery(), &()).unwrap();
    assert!(findings.warnings[0].starts_with("`one` and `same` gave the same runs"), "{:?}", findings.warnings);
    let folders: Vec<_> = findings.commands.iter().map(|command| command.split("--out").last()).collect();
    assert!(folders[0] != folders[1] && folders[0] == folders[2]);
    assert_eq!(findings.curves(2), ["meals"]);
}

#[test]
fn what_is_wrong_is_named_before_anything_runs() {
    for (keys, words) in [
        (json!({ "seeds": "1..100000" }), "limits"),
        (json!({ "vary": ["eat_reward=1..1000", "strength=1..1000"] }), "limits"),
        (json!({ "seeds": "" }), "seeds"),
        (json!({ "ticks": 0 }), "ticks must be"),
        (json!({ "vary": ["mate_cots=-1"] }), "did you mean mate_cost?"),
        (json!({ "from": "now", "vary": ["width=10,20"] }), "cannot change"),
        (json!({ "figures": ["diversty"] }), "did you mean diversity?"),
        (json!({ "world": "../mine.toml" }), "built-in"),
        (json!({ "set": ["genomes=mine.txt"] }), "genomes"),
        (json!({ "world": "pegs" }), "bred by generations"),
        (json!({ "ticks": "many" }), "`ticks` takes a whole number"),
        (json!({ "tiks": 5 }), "did you mean ticks?"),
        (json!({ "kind": "contset" }), "did you mean contest?"),
        (json!({ "outcome": "popluation>3" }), "did you mean population?"),
        (json!({ "kind": "assay", "vary": ["mate_cost=-1"] }), "no use for `vary`"),
        (json!({ "kind": "contest", "entrants": ["now"] }), "at least two"),
        (json!({ "kind": "contest", "entrants": ["now", "mine.hexsave"] }), "there is no entrant"),
        (json!({ "kind": "mutants", "arena": "now@west" }), "region"),
        (json!({ "kind": "assay", "world": "rocks" }), "living population"),
    ] {
        let read = ExperimentKeys::try_from(keys.as_object().unwrap().clone());
        let message = read.and_then(|experiment| experiment.check(&nursery(), |_| Ok(()))).err().unwrap().to_string();
        assert!(message.contains(words), "{keys}: {message}");
    }
}
