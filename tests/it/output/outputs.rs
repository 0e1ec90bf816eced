//! Where outputs land, and what a failure or a signal costs.

use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::kit::{Folder, assert_has, signal, wait_until};

const ENDLESS: &str = "run nursery --ticks 9e9 --every 100 --csv a.csv";

/// Returns once the command has written a row to `a.csv`.
fn under_way(folder: &Folder, mut command: Command) -> Child {
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| rows(folder) > 0);
    child
}

/// Where the tests themselves run under `nohup`, a command would inherit that.
#[allow(unsafe_code)]
fn heeding_hangups(mut command: Command) -> Command {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        })
    };
    command
}

fn rows(folder: &Folder) -> usize {
    std::fs::read_to_string(folder.path("a.csv")).map_or(0, |text| text.lines().skip(1).count())
}

#[test]
fn no_output_lands_on_an_input_by_any_link() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 1 --save keep.hexsave");
    folder.ok("genome keep.hexsave --export genomes.txt");
    folder.ok("sweep keep.hexsave --ticks 1 --seeds 1 --out s");
    folder.write("w.toml", "critters.genomes = 'genomes.txt'").write("pegs.txt", "base = 'pegs'");
    for (input, name) in [("keep.hexsave", "save"), ("genomes.txt", "genomes"), ("pegs.txt", "pegs")] {
        symlink(input, folder.path(&format!("soft-{name}"))).unwrap();
        std::fs::hard_link(folder.path(input), folder.path(&format!("hard-{name}"))).unwrap();
    }
    symlink("w.toml", folder.path("world.hexsave")).unwrap();
    std::fs::remove_file(folder.path("s/runs.csv")).unwrap();
    symlink("../keep.hexsave", folder.path("s/runs.csv")).unwrap();
    let inputs = || ["keep.hexsave", "genomes.txt", "w.toml", "pegs.txt"].map(|name| folder.bytes(name));
    let before = inputs();
    for command in [
        "run keep.hexsave --ticks 1 --dump LINK-save",
        "run nursery --ticks 1 --csv LINK-save",
        "run w.toml --ticks 1 --events LINK-genomes",
        "run w.toml --ticks 1 --save world.hexsave",
        "run nursery --props keep.hexsave --ticks 1 --save keep.hexsave",
        "genome w.toml --export LINK-genomes",
        "breed pegs.txt --csv LINK-pegs",
        "harden w.toml desert --out LINK-genomes",
        "sweep keep.hexsave --ticks 1 --seeds 1 --out s",
    ] {
        for link in ["soft", "hard"] {
            assert_has(&folder.refused(&command.replace("LINK", link)), &["never overwritten"]);
        }
    }
    assert!(inputs() == before);
}

#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = Folder::new();
    symlink("state.json", folder.path("latest")).unwrap();
    assert_has(&folder.refused("run nursery --ticks 1 --dump latest --csv state.json"), &["give each its own"]);
    folder.ok("run nursery --ticks 1 --dump latest");
    assert!(folder.path("latest").is_symlink() && folder.text("state.json").starts_with("{\"tick\":1,"));
}

#[test]
fn a_log_that_the_shell_has_opened_is_added_to() {
    let folder = Folder::new();
    for output in ["--dump /dev/stdout >>", "--csv /dev/stderr 2>>", "--dump /dev/fd/3 3>>", "--csv /dev/fd/3 3>>"] {
        let ended =
            folder.write("job.log", "earlier\n").shell(&format!("hexarium run nursery --ticks 1 {output} job.log"));
        assert_eq!(ended.status, Some(0), "{}", ended.err);
        assert!(folder.text("job.log").starts_with("earlier\n") && folder.text("job.log").contains("tick"), "{output}");
    }
    let ended = folder.write("job.log", "earlier\n").shell("hexarium run nursery --ticks 1 --dump job.log >> job.log");
    assert_eq!((ended.status, &*folder.text("job.log")), (Some(2), "earlier\n"));
}

#[test]
fn a_closed_pipe_costs_no_other_output() {
    let folder = Folder::new();
    let ended = folder.shell("hexarium run nursery --ticks 3000 --csv >(head -1) --save b.hexsave");
    assert_eq!((ended.status, &*ended.err), (Some(0), ""));
    assert_eq!(folder.json("run b.hexsave --ticks 0")["tick"], 3000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_output_costs_only_itself() {
    let folder = Folder::new();
    let fails = |arguments: &str, flag: &str| {
        let ended = folder.run(&format!("{arguments} {flag} /dev/full"));
        assert_eq!((ended.status, ended.out.is_empty()), (Some(1), false), "{flag}: {}", ended.err);
        assert_has(&ended.err, &[&format!("{flag}: cannot write /dev/full")]);
    };
    for flag in ["--csv", "--alleles", "--lineage", "--events", "--dump", "--png"] {
        fails(&format!("run nursery --ticks 100 --save a{flag}.hexsave --chart a{flag}.svg"), flag);
        assert_eq!(folder.json(&format!("run a{flag}.hexsave --ticks 0"))["tick"], 100);
        assert!(folder.path(&format!("a{flag}.svg")).exists());
    }
    fails("genome a--csv.hexsave --export g.txt", "--svg");
    assert_eq!(folder.text("g.txt").lines().count(), 60);
    fails("breed pegs --generations 2 --save b.hexsave --champion c.txt", "--csv");
    assert!(folder.json("breed b.hexsave --generations 0")["generation"] == 2 && folder.text("c.txt").contains("over"));
}

#[test]
fn every_signal_to_stop_writes_what_was_asked_for() {
    for (name, status) in [("-INT", 130), ("-TERM", 143), ("-HUP", 129)] {
        let folder = Folder::new();
        let command = folder.command(&format!("{ENDLESS} --save a.hexsave --dump a.json"));
        let mut run = under_way(&folder, heeding_hangups(command));
        signal(run.id(), name);
        assert_eq!(run.wait().unwrap().code(), Some(status));
        let tick = folder.json("run a.hexsave --ticks 0")["tick"].to_string();
        assert_eq!(folder.table("a.csv").last().unwrap()["tick"], tick);
        assert!(folder.text("a.json").starts_with(&format!("{{\"tick\":{tick},")));
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let folder = Folder::new();
    let mut run = under_way(&folder, folder.script(&format!("trap '' HUP; exec hexarium {ENDLESS}")));
    signal(run.id(), "-HUP");
    let before = rows(&folder);
    wait_until(|| rows(&folder) > before + 20);
    signal(run.id(), "-TERM");
    assert_eq!(run.wait().unwrap().code(), Some(143));
}

#[test]
fn a_second_ctrl_c_ends_the_program() {
    let folder = Folder::new();
    // Nobody reads this pipe, so the dump never ends.
    folder.shell("mkfifo stuck");
    let run = std::cell::RefCell::new(under_way(&folder, folder.command(&format!("{ENDLESS} --dump stuck"))));
    wait_until(|| {
        signal(run.borrow().id(), "-INT");
        run.borrow_mut().try_wait().unwrap().is_some()
    });
    assert_eq!(run.into_inner().wait().unwrap().code(), Some(130));
}

#[test]
fn a_second_process_on_one_record_is_refused() {
    let folder = Folder::new();
    let mut first = under_way(&folder, folder.command(ENDLESS));
    let seconds = ["run nursery --ticks 1 --csv", "run nursery --ticks 1 --dump", "breed pegs --generations 1 --csv"];
    let refusals = seconds.map(|second| folder.run(&format!("{second} a.csv")));
    signal(first.id(), "-INT");
    first.wait().unwrap();
    for ended in refusals {
        assert_eq!(ended.status, Some(2));
        assert_has(&ended.err, &["being written by another process"]);
    }
    assert_eq!(folder.table("a.csv")[0]["tick"], "0");
}

/// A library that is loaded first stands in for a file system that has neither.
#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn saves_records_and_sweeps_need_neither_locks_nor_permissions() {
    let folder = Folder::new();
    folder.write(
        "no.c",
        "#include <errno.h>\nint flock() { errno = ENOSYS; return -1; }\nint fchmod() { errno = EPERM; return -1; }",
    );
    let ended = folder.shell(
        "cc -shared -fPIC no.c -o no.so; export LD_PRELOAD=$PWD/no.so
         hexarium run nursery --ticks 5 --save a.hexsave --csv a.csv
         hexarium run a.hexsave --ticks 5 --save a.hexsave --csv a.csv
         hexarium sweep nursery --ticks 5 --seeds 1..4 --out s --shard 1/2
         hexarium sweep nursery --ticks 5 --seeds 1..4 --out s",
    );
    assert_eq!((ended.status, ended.err.matches("has no locks").count()), (Some(0), 1), "{}", ended.err);
    assert_eq!((folder.table("a.csv").len(), folder.table("s/runs.csv").len()), (11, 4));
}

/// Either of these would take an hour.
#[test]
fn ctrl_c_is_answered_within_a_generation_and_while_the_champion_is_measured() {
    for (slow, has_champion) in
        [("population=20000 --set games=100", false), ("population=2 --set held_out=10000", true)]
    {
        let folder = Folder::new();
        let breed = format!("breed ghosts --set islands=1 --set steps=10000 --set {slow} --generations 1");
        let mut command = folder.command(&format!("{breed} --csv a.csv --save a.hexsave --champion c.txt"));
        let breeding = std::cell::RefCell::new(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        wait_until(|| folder.path(if has_champion { "a.hexsave" } else { "a.csv" }).exists());
        signal(breeding.borrow().id(), "-INT");
        wait_until(|| breeding.borrow_mut().try_wait().unwrap().is_some());
        assert_eq!(breeding.into_inner().wait().unwrap().code(), Some(130));
        assert_eq!((folder.path("a.hexsave").exists(), folder.path("c.txt").exists()), (true, has_champion));
    }
}
