//! That the figures are the command line's is tested in `cli/experiment_tests.rs`.

use serde_json::{Value, json};

use super::*;
use crate::sim::Run;
use crate::study::pacer::advance;

fn experiment(keys: Value) -> Experiment {
    serde_json::from_value(keys).unwrap()
}

fn nursery() -> Material {
    Material::of_run(Run::new(World::built_in("nursery").unwrap()).unwrap())
}

#[test]
fn a_tick_at_a_time_it_finds_what_threads_find() {
    for (keys, ticks) in [
        (json!({ "after": 10, "ticks": 20, "seeds": "1..3", "vary": ["mate_cost=-5,-9"] }), 130),
        (json!({ "kind": "assay", "ticks": 15, "seeds": "1..2" }), 120),
        (json!({ "kind": "contest", "entrants": ["now", "perfect"], "ticks": 15, "seeds": "1..3" }), 45),
    ] {
        let experiment = experiment(keys);
        let (logbook, mut work) = experiment.begin(&nursery(), Pacer::stepwise(), |_| Ok(())).unwrap();
        let pauses = std::iter::from_fn(|| advance(work.as_mut()).is_none().then_some(())).count();
        assert_eq!(pauses, ticks);
        assert_eq!(logbook.findings(), experiment.conduct(&nursery()).unwrap());
    }
}

#[test]
fn cancelling_keeps_the_same_seeds_in_every_row() {
    let experiment = experiment(json!({ "ticks": 10, "vary": ["mate_cost=-5,-9"] }));
    let pacer = Pacer::stepwise();
    let (logbook, mut work) = experiment.begin(&nursery(), pacer.clone(), |_| Ok(())).unwrap();
    assert!((0..45).all(|_| advance(work.as_mut()).is_none()));
    pacer.cancel();
    assert!((0..1000).all(|_| advance(work.as_mut()).is_none()));
    let findings = logbook.findings();
    assert!(!findings.is_complete && findings.rows.iter().all(|row| row.runs == 2));
}

#[test]
fn what_is_wrong_is_named_before_anything_runs() {
    for (keys, words) in [
        (json!({ "seeds": "1..100000" }), "limits"),
        (json!({ "vary": ["eat_reward=1..1000", "strength=1..1000"] }), "limits"),
        (json!({ "seeds": "" }), "seeds"),
        (json!({ "ticks": 0 }), "`ticks` must be"),
        (json!({ "vary": ["mate_cots=-1"] }), "did you mean mate_cost?"),
        (json!({ "from": "now", "vary": ["width=10,20"] }), "cannot change"),
        (json!({ "figures": ["diversty"] }), "did you mean diversity?"),
        (json!({ "world": "../mine.toml" }), "built-in"),
        (json!({ "set": ["genomes=mine.txt"] }), "genomes"),
        (json!({ "world": "pegs" }), "bred by generations"),
        (json!({ "kind": "assay", "vary": ["mate_cost=-1"] }), "no use for `vary`"),
        (json!({ "kind": "contest", "entrants": ["now"] }), "at least two"),
        (json!({ "kind": "contest", "entrants": ["now", "mine.hexsave"] }), "there is no entrant"),
        (json!({ "kind": "mutants", "arena": "now@west" }), "region"),
        (json!({ "kind": "assay", "world": "rocks" }), "living population"),
    ] {
        let begun = experiment(keys.clone()).begin(&nursery(), Pacer::stepwise(), |_| Ok(()));
        let message = begun.map(drop).unwrap_err().to_string();
        assert!(message.contains(words), "{keys}: {message}");
    }
}
