//! A record belongs to one run: a resumed run adds to its own, and leaves every other as it is.

use crate::kit::{Folder, assert_has, repository};

const KINDS: [&str; 4] = ["csv", "alleles", "lineage", "events"];

/// The options that write every kind of record, to `NAME.KIND`.
fn records(name: &str) -> String {
    KINDS.map(|kind| format!("--{kind} {name}.{kind}")).join(" ")
}

#[track_caller]
fn assert_refused_untouched(folder: &Folder, command: &str, file: &str) {
    let before = folder.bytes(file);
    assert_has(&folder.refused(&format!("{command} {file}")), &[file]);
    assert!(folder.bytes(file) == before, "{file} has changed");
}

#[test]
fn another_runs_record_is_refused_whether_longer_or_shorter() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 50 --save k.hexsave");
    folder.write("later.toml", "base = 'nursery'\n[[change]]\nat = 80\nset.mate_cost = -30");
    for other in [
        "evol1 --seed 9 --ticks 500 --every 100",
        "nursery --seed 2 --ticks 30 --every 100",
        "nursery --seed 2 --ticks 50 --every 100",
        "nursery --set mutation_rate=0.2 --ticks 45 --every 100",
        "later.toml --ticks 300 --every 50",
        "k.hexsave --seed 2 --ticks 100 --every 50",
    ] {
        KINDS.iter().for_each(|kind| drop(std::fs::remove_file(folder.path(&format!("other.{kind}")))));
        folder.ok(&format!("run {other} {}", records("other")));
        for kind in KINDS {
            assert_refused_untouched(&folder, &format!("run k.hexsave --ticks 1 --{kind}"), &format!("other.{kind}"));
        }
    }
}

/// A run this long is not replayed from its origin, unless the record's end disagrees with the save.
#[test]
fn a_long_run_knows_its_own_records_too() {
    let folder = Folder::new();
    let start =
        "run nursery --set width=60 --set height=60 --set critters.count=200 --set plants.count=600 --every 400";
    folder.ok(&format!("{start} --ticks 1300 {}", records("whole")));
    folder.ok(&format!("{start} --ticks 1200 --seed 2 {}", records("other")));
    folder.ok(&format!("{start} --ticks 1200 --save k.hexsave {}", records("parts")));
    assert_eq!(folder.warnings(&format!("run k.hexsave --every 400 --ticks 30 {}", records("parts"))), "");
    assert_has(&folder.warnings(&format!("run k.hexsave --every 400 --ticks 100 {}", records("parts"))), &["dropped"]);
    for kind in KINDS {
        assert!(folder.bytes(&format!("whole.{kind}")) == folder.bytes(&format!("parts.{kind}")), "{kind} differs");
        assert_refused_untouched(&folder, &format!("run k.hexsave --ticks 1 --{kind}"), &format!("other.{kind}"));
    }
}

#[test]
fn another_breedings_table_is_refused() {
    let (folder, small) = (Folder::new(), "breed ghosts --set islands=1 --set population=6 --set held_out=1");
    for saved_at in [0, 3] {
        folder.ok(&format!("{small} --generations {saved_at} --save b.hexsave"));
        for generations in [2, 6] {
            folder.ok(&format!("{small} --seed 2 --generations {generations} --csv other.csv"));
            assert_refused_untouched(&folder, "breed b.hexsave --generations 1 --csv", "other.csv");
        }
    }
    folder.ok(&format!("{small} --generations 6 --csv own.csv"));
    assert_has(&folder.warnings("breed b.hexsave --generations 1 --csv own.csv"), &["generation 6", "dropped"]);
    folder.ok("breed b.hexsave --generations 3 --save b.hexsave");
    assert_has(&folder.warnings("breed b.hexsave --generations 1 --csv own.csv"), &["gap", "generation 4"]);
}

#[test]
fn nothing_is_touched_before_every_record_is_accepted() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 50 --save k.hexsave");
    folder.write("notes.csv", "my notes").ok("run nursery --ticks 90 --csv b.csv");
    let before = folder.bytes("b.csv");
    for kind in ["lineage", "events"] {
        let command = format!("run k.hexsave --ticks 1 --csv b.csv --alleles new.csv --{kind}");
        assert_refused_untouched(&folder, &command, "notes.csv");
    }
    assert!(folder.bytes("b.csv") == before && !folder.path("new.csv").exists());
}

#[test]
fn dropped_lines_and_gaps_are_said_aloud() {
    let folder = Folder::new();
    folder.ok(&format!("run nursery --ticks 50 --save a.hexsave {}", records("r")));
    let changed = format!("run a.hexsave --set mate_cost=-90 --ticks 40 {}", records("r"));
    assert_eq!(folder.warnings(&changed), "");
    assert_eq!(folder.warnings(&changed).matches("later lines are dropped").count(), 4);

    folder.ok("run a.hexsave --set mate_cost=-90 --ticks 100 --save b.hexsave");
    let said = folder.warnings("run b.hexsave --ticks 5 --csv r.csv --alleles r.alleles --events r.events");
    assert_eq!(said.matches("has a gap").count(), 3, "{said}");
    // Nobody has been replaced in that gap, so a lineage lacks nothing until mating is cheap again.
    folder.ok("run b.hexsave --set mate_cost=0 --ticks 50 --save c.hexsave");
    assert_refused_untouched(&folder, "run c.hexsave --ticks 5 --lineage", "r.lineage");
}

#[test]
fn a_record_cut_short_by_a_full_disk_has_a_gap() {
    let folder = Folder::new();
    folder.ok(&format!("run nursery --ticks 200 --save a.hexsave {}", records("r")));
    for (kind, lost) in [("csv", 300), ("alleles", 9000), ("events", 10)] {
        let (name, whole) = (format!("r.{kind}"), folder.bytes(&format!("r.{kind}")));
        folder.write(&name, &whole[..whole.len() - lost]);
        assert_has(&folder.warnings(&format!("run a.hexsave --ticks 1 --{kind} {name}")), &["has a gap"]);
    }
}

#[test]
fn a_table_that_a_spreadsheet_has_saved_is_still_its_own() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 5 --csv r.csv --save a.hexsave");
    folder.write("r.csv", format!("\u{feff}{}", folder.text("r.csv").replace(".0,", ",").replace('\n', "\r\n")));
    assert_eq!(folder.warnings("run a.hexsave --ticks 5 --csv r.csv"), "");
    assert_eq!(folder.table("r.csv").len(), 11);
}

/// These files are never made again: they stand for what users have stored.
#[test]
fn a_save_of_the_first_release_goes_on_with_its_records() {
    let folder = Folder::new();
    for sample in repository("tests/saves/records").read_dir().unwrap().map(Result::unwrap) {
        folder.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
    }
    let files = ["figures.csv", "alleles.csv", "lineage.csv", "events.jsonl", "generations.csv"];
    let before = files.map(|name| folder.text(name));
    let options: String = KINDS.iter().zip(files).map(|(kind, file)| format!(" --{kind} {file}")).collect();
    assert_eq!(folder.warnings(&format!("run run.hexsave --ticks 30 --every 10{options}")), "");
    assert_eq!(folder.warnings("breed breeding.hexsave --generations 2 --csv generations.csv"), "");
    for (name, before) in files.into_iter().zip(before) {
        // The rows of the living end a lineage, and are written anew.
        let past: String = before.split_inclusive('\n').filter(|line| !line.ends_with(",critter,\n")).collect();
        assert!(folder.text(name).starts_with(&past) && folder.text(name).len() > before.len(), "{name}");
    }
}
