//! The `breed` command: its outputs, its saves, and what it refuses.

use crate::kit::{Folder, assert_has, repository};

/// Each task, small enough to breed in a moment.
pub const SMALL: [&str; 4] = [
    "ghosts --set islands=5 --set population=6 --set maze_width=9 --set steps=20 --set held_out=4",
    "pegs --set islands=5 --set population=6 --set restart_after=3",
    "foragers --set islands=5 --set population=6 --set steps=5 --set held_out=4",
    "builders --set islands=5 --set population=6 --set steps=20 --set held_out=4",
];

#[test]
fn the_result_depends_on_the_islands_and_not_on_the_threads() {
    let folder = Folder::new();
    for world in SMALL {
        let result = |more: &str| {
            let mut summary = folder.json(&format!("breed {world} --generations 8 {more}"));
            summary["seconds"].take();
            summary
        };
        let alone = result("--threads 1");
        assert_eq!([result("--threads 2"), result("--threads 7")], [alone.clone(), alone.clone()]);
        assert_ne!(result("--set islands=4")["state_hash"], alone["state_hash"]);
        assert_ne!(result("--seed 2")["state_hash"], alone["state_hash"]);
        assert_eq!((alone["generation"].as_u64(), alone["evaluations"].as_u64()), (Some(8), Some(240)));
    }
}

#[test]
fn a_resumed_breeding_gives_the_same_state_and_the_same_table() {
    let folder = Folder::new();
    for world in SMALL {
        let whole = folder.json(&format!("breed {world} --generations 9 --csv whole.csv"));
        folder.ok(&format!("breed {world} --generations 4 --csv parts.csv --save half.hexsave"));
        // These rows come after the save, as when a job is killed between checkpoints.
        folder.ok("breed half.hexsave --generations 2 --csv parts.csv");
        assert_eq!(
            folder.json("breed half.hexsave --generations 5 --csv parts.csv")["state_hash"],
            whole["state_hash"]
        );
        assert_eq!(folder.text("parts.csv"), folder.text("whole.csv"));
        assert_eq!(folder.text("whole.csv").lines().count(), 10);
        assert!(folder.text("whole.csv").starts_with("generation,evaluations,best,mean,island_1_best,"));

        let other = folder.ok(&format!("breed {world} --generations 9 --seed 2 --csv -"));
        folder.write("other.csv", &other);
        assert_has(&folder.refused("breed half.hexsave --generations 1 --csv other.csv"), &["did not write that"]);
        assert_eq!(folder.text("other.csv"), other);
    }
}

#[test]
fn a_saved_breeding_goes_on_with_other_values() {
    let folder = Folder::new();
    folder.ok(&format!("breed {} --generations 2 --save a.hexsave", SMALL[0]));
    let plain = folder.json("breed a.hexsave --generations 2");
    let changed = folder.ok("breed a.hexsave --generations 2 --set runners=2 --seed 9 --save b.hexsave");
    assert_has(&changed, &["seed 9, after generation 4", "After generation 2: breed.runners = 2"]);
    assert!(!changed.contains(plain["state_hash"].as_str().unwrap()));
    assert_has(
        &folder.ok("verify b.hexsave"),
        &["generation 2: ", "runners = 2", "Verified: a replay to generation 4"],
    );
    assert_has(&folder.ok("check b.hexsave"), &["runners = 2"]);
    assert_eq!(folder.json("breed b.hexsave --set generations=6")["generation"], 6);
    assert_has(&folder.refused("breed a.hexsave --set population=9"), &["breed.population cannot change"]);
}

#[test]
fn a_sweep_of_pheromone_has_the_breedings_that_the_command_gives() {
    let (folder, world) = (Folder::new(), format!("{} --set generations=3", SMALL[0]));
    folder.ok(&format!("sweep {world} --seeds 1..2 --vary pheromone=true,false --out trails"));
    let runs = folder.text("trails/runs.csv");
    for (row, pheromone) in [(2, true), (4, false)] {
        let alone = folder.json(&format!("breed {world} --seed 2 --set pheromone={pheromone}"));
        assert_has(runs.lines().nth(row).unwrap(), &[alone["state_hash"].as_str().unwrap()]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_a_killed_breeding_goes_on_from_its_checkpoint() {
    for (signal, status) in [("-INT", Some(130)), ("-KILL", None)] {
        let (folder, world) = (Folder::new(), SMALL[0]);
        let mut command = folder.command(&format!("breed {world} --generations 1000000 --save s.hexsave --csv s.csv"));
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        crate::kit::wait_until(|| folder.path("s.hexsave").exists() && folder.text("s.csv").lines().count() > 3);
        crate::kit::signal(child.id(), signal);
        assert_eq!(child.wait().unwrap().code(), status);

        let rows = folder.text("s.csv").lines().count() - 1;
        let resumed = folder.json("breed s.hexsave --generations 2 --csv s.csv");
        assert!(status.is_none() || resumed["generation"] == rows + 2);
        let whole = folder.json(&format!("breed {world} --generations {} --csv whole.csv", resumed["generation"]));
        assert_eq!((&resumed["state_hash"], folder.text("s.csv")), (&whole["state_hash"], folder.text("whole.csv")));
    }
}

#[test]
fn wrong_input_is_named() {
    let folder = Folder::new();
    folder.ok("run evol1 --ticks 0 --save run.hexsave");
    folder.ok("breed pegs --generations 0 --save bred.hexsave");
    folder.write("ragged.toml", "base = 'pegs'\n[breed]\nboard = '''\no o .\n o o\n'''");
    folder.write("mine.toml", "base = 'pegs'");
    folder.write("timed.toml", "base = 'foragers'\n[[change]]\nat = 5\nset = { plants.count = 9 }");
    for (arguments, words) in [
        ("breed evol1", "no [breed] table"),
        ("breed run.hexsave", "hexarium run"),
        ("run ghosts --ticks 1", "hexarium breed"),
        ("run bred.hexsave --ticks 1", "hexarium breed"),
        ("breed ragged.toml", "ragged.toml, line 3: breed.board has 2 cells"),
        ("breed timed.toml", "[[change]] is for worlds that run by ticks"),
        ("breed ghosts --set islands=0", "from 1 to 4096"),
        ("breed ghosts --set task=ghost", "\"ghosts\" or \"pegs\""),
        ("breed ghosts --set width=31", "world.width has no bearing on the task \"ghosts\""),
        ("breed pegs --set pheromone=false", "no bearing on the task \"pegs\""),
        ("breed ghosts --set islands=4096 --set population=100000", "over the limit"),
        ("breed foragers --set critters.count=0", "no critter of this world has a genome"),
        ("breed builders --set carries=false", "needs carries = true"),
        ("breed foragers --set width=16384 --set height=16384", "limit of 65536 cells"),
        ("breed ghosts --save nowhere/g.hexsave", "cannot write"),
        ("breed mine.toml --csv mine.toml", "never overwritten"),
    ] {
        assert_has(&folder.refused(arguments), &[words]);
    }
}

/// A forager's later generations depend on the critter engine, which has its own stored saves.
#[test]
fn the_saves_of_the_first_release_open_and_go_on() {
    let folder = Folder::new();
    for (task, hash) in [("ghosts", "a4346ffe3230cf1f"), ("pegs", "1bcf74754775bb8f"), ("foragers", "cd17ba19b7dcce25")]
    {
        folder.write("old.hexsave", std::fs::read(repository(&format!("tests/saves/{task}.hexsave"))).unwrap());
        assert_eq!(folder.json("breed old.hexsave --generations 0")["state_hash"], hash);
        assert_eq!(folder.json("breed old.hexsave --generations 3")["generation"], 7);
        let verdict = folder.run("verify old.hexsave");
        assert!(
            task == "foragers" || !verdict.out.contains("NOT verified"),
            "raise REVISION in study/breed/journal.rs"
        );
    }
}

#[test]
fn a_stored_breeding_of_builders_opens_and_verifies() {
    let folder = Folder::new();
    folder.write("old.hexsave", std::fs::read(repository("tests/saves/builders.hexsave")).unwrap());
    assert_eq!(folder.json("breed old.hexsave --generations 0")["state_hash"], "1a7500e01e8e16a7");
    assert_eq!(folder.json("breed old.hexsave --generations 3")["generation"], 7);
    folder.ok("verify old.hexsave");
}
