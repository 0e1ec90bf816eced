//! Seeded tests of the engine as a whole.

use super::*;
use crate::replay::Replay;
use crate::replay::journal::Journaled;

/// Each task, small enough to breed in a moment.
pub(super) fn small_breedings() -> [BreedingRun; 4] {
    [
        ("ghosts", &["maze_width=9", "maze_height=8", "steps=20", "games=1", "held_out=3"][..]),
        ("pegs", &["restart_after=2"]),
        ("foragers", &["steps=5", "held_out=3"]),
        ("builders", &["steps=5", "held_out=3"]),
    ]
    .map(|(name, own)| {
        let world = World::built_in(name).unwrap().set(own.iter().chain(&["islands=3", "population=6"]));
        BreedingRun::new(world.unwrap()).unwrap()
    })
}

pub(super) fn bred(mut breeding: BreedingRun, generations: u32) -> BreedingRun {
    (0..generations).for_each(|_| breeding.step(&Cluster::alone()));
    breeding
}

fn copy(breeding: &BreedingRun) -> BreedingRun {
    BreedingRun::decode(&breeding.encode()).unwrap()
}

fn change(breeding: &mut BreedingRun, setting: &str) -> Result<()> {
    breeding.change(vec![breeding.world().setting(setting)?])
}

#[test]
fn a_breeding_is_the_same_saved_after_every_generation_and_bred_in_parts() {
    for mut breeding in small_breedings() {
        let whole = bred(copy(&breeding), 9);
        while breeding.generation() < 9 {
            let generation = breeding.generation();
            while breeding.generation() == generation {
                breeding.step_in_part();
            }
            breeding = copy(&breeding);
        }
        assert_eq!(breeding.state_hash(), whole.state_hash());
        let (outcome, _) = std::iter::repeat_with(|| breeding.judge_in_part()).flatten().next().unwrap();
        assert_eq!(outcome.to_string(), whole.summary(&|| false).outcome.unwrap().to_string());
    }
}

#[test]
fn a_replay_goes_through_every_change() {
    for breeding in small_breedings() {
        let unchanged = bred(copy(&breeding), 6);
        let mut breeding = bred(breeding, 2);
        change(&mut breeding, "selection=proportional").unwrap();
        breeding = bred(breeding, 2);
        change(&mut breeding, "seed=7").unwrap();
        breeding = copy(&bred(breeding, 2));
        assert_eq!(breeding.discrepancy(&Replay::of(&breeding).unwrap().finish(&()).unwrap()), None);
        assert_ne!(breeding.state_hash(), unchanged.state_hash());
    }
}

#[test]
fn a_forged_save_does_not_agree_with_its_replay() {
    let [ghosts, ..] = small_breedings();
    let text = bred(ghosts, 3).encode();
    let (before, after) = text.rsplit_once("held_out = 3").unwrap();
    for forged in [text.replacen("\"best\":", "\"best\":1", 1), format!("{before}held_out = 1{after}")] {
        let forged = BreedingRun::decode(&forged).unwrap();
        assert_eq!(forged.discrepancy(&Replay::of(&forged).unwrap().finish(&()).unwrap()), Some("state"));
    }
    let foreign = BreedingRun::decode(&text.replace("\"revisions\":[", "\"revisions\":[9")).unwrap();
    assert!(!foreign.is_replayable() && !bred(foreign, 1).is_replayable());
}

#[test]
fn a_change_that_is_refused_changes_nothing() {
    for breeding in small_breedings() {
        let mut breeding = bred(breeding, 1);
        let before = breeding.encode();
        for (setting, words) in [("islands=4", "cannot change once"), ("elite=6", "less than population")] {
            assert!(change(&mut breeding, setting).unwrap_err().to_string().contains(words));
        }
        assert_eq!(breeding.encode(), before);
    }
}

#[test]
fn a_task_alone_is_its_built_in_world() {
    for name in ["ghosts", "pegs", "foragers", "builders"] {
        let arena = if name == "builders" { "blocks.count = 2\ncritters.carries = true" } else { "" };
        let bare: World = format!("{arena}\n[breed]\ntask = \"{name}\"").parse().unwrap();
        assert_eq!(bare.breed, World::built_in(name).unwrap().breed);
    }
}

#[test]
fn retests_take_out_the_luck_of_the_maze_and_change_nothing() {
    // Without variation one team soon fills the island, so any difference between generations is luck.
    let frozen = ["islands=1", "population=10", "copy_rate=1", "tournament_size=20"];
    let breeding = bred(BreedingRun::new(World::built_in("ghosts").unwrap().set(frozen).unwrap()).unwrap(), 10);
    let (hash, late) = (breeding.state_hash(), &breeding.history()[5..]);
    assert!(late.iter().any(|scores| scores.best != late[0].best));
    let retests: Vec<_> = late.iter().map(|scores| breeding.retest(scores.generation).unwrap()).collect();
    assert_eq!(retests, [retests[0]; 5]);
    let [("greedy", greedy), ("random", random)] = breeding.retest_baselines()[..] else { panic!("other baselines") };
    assert!(greedy > 10.0 * random, "{greedy} and {random}");
    assert_eq!(breeding.state_hash(), hash);
}
