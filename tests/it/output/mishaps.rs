//! Kills, full disks and read-only folders lose nothing that was there.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crate::experiments::sweep::{RESULTS, assert_same_results};
use crate::kit::{Folder, assert_has, signal, wait_until};

const SWEEP: &str = "sweep nursery --ticks 500 --seeds 1..30 --vary mate_cost=-5,-10";

/// A command that is killed, with SIGKILL, when this is dropped.
struct Doomed(Child);

impl Doomed {
    /// Returns once the file `name` is larger than it was.
    fn start(folder: &Folder, arguments: &str, name: &str) -> Self {
        let size = || fs::metadata(folder.path(name)).map_or(0, |about| about.len());
        let before = size();
        let doomed = Self(folder.command(arguments).stdout(Stdio::null()).spawn().unwrap());
        wait_until(|| size() > before);
        doomed
    }
}

impl Drop for Doomed {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn a_killed_sweep_finishes_only_what_is_missing() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out whole"));
    drop(Doomed::start(&folder, &format!("{SWEEP} --out killed --threads 1"), "killed/progress/all.log"));
    // As if the kill had come in the middle of a line.
    folder.write("killed/progress/all.log", folder.text("killed/progress/all.log") + "\n0123456789abcdef {\"run\":5,");
    let done = folder.text("killed/progress/all.log").lines().filter(|line| line.ends_with("]]]}")).count();
    assert_eq!(folder.json(&format!("{SWEEP} --out killed"))["performed"], 60 - done);
    assert_same_results(&folder, "whole", "killed");
}

#[test]
fn ctrl_c_ends_a_sweep_with_the_tables_of_what_has_finished() {
    let (folder, long) = (Folder::new(), "sweep nursery --ticks 500 --seeds 1..100000 --threads 1 --out s");
    let mut sweep = Doomed::start(&folder, long, "s/progress/all.log");
    signal(sweep.0.id(), "-INT");
    assert_eq!(sweep.0.wait().unwrap().code(), Some(130));
    assert_has(&folder.text("s/report.html"), &[&format!("{} of the 100000 runs", folder.table("s/runs.csv").len())]);
}

#[test]
fn a_folder_that_is_being_written_is_refused() {
    let (folder, endless) = (Folder::new(), "sweep nursery --ticks 1000000000 --threads 1 --out s");
    let _first = Doomed::start(&folder, &format!("{endless} --shard 1/2"), "s/manifest.json");
    for second in [endless, &format!("{endless} --shard 1/2")] {
        assert_has(&folder.refused(second), &["being written by another process"]);
    }
}

#[test]
fn a_run_killed_among_its_checkpoints_neither_doubles_nor_loses_rows() {
    let folder = Folder::new();
    let records = |name: &str| format!("--csv {name}-s.csv --lineage {name}-l.csv --alleles {name}-a.csv");
    let going_on = format!("--save c.hexsave --checkpoint-every 7 {}", records("killed"));
    drop(Doomed::start(&folder, &format!("run nursery --ticks 1000000000 {going_on}"), "c.hexsave"));
    for pause in 0..6 {
        let _run = Doomed::start(&folder, &format!("run c.hexsave --ticks 1000000000 {going_on}"), "killed-s.csv");
        std::thread::sleep(Duration::from_millis(3 * pause));
    }
    let end = folder.json(&format!("run c.hexsave --ticks 10 {going_on}"));
    let whole = folder.json(&format!("run nursery --ticks {} {}", end["tick"], records("whole")));
    assert_eq!(end["state_hash"], whole["state_hash"]);
    for file in ["s.csv", "l.csv", "a.csv"] {
        assert!(folder.text(&format!("whole-{file}")) == folder.text(&format!("killed-{file}")), "{file} differs");
    }
}

/// Runs a command whose writes fail, as on a full disk, once a file has a few kilobytes.
#[track_caller]
fn fails_for_want_of_room(folder: &Folder, arguments: &str) {
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}");
    let shell =
        Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_hexarium")]).current_dir(folder.path("")).output();
    assert_cannot_write(&shell.unwrap(), 1);
}

#[track_caller]
fn assert_cannot_write(output: &Output, status: i32) {
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write"]);
    assert_eq!(output.status.code(), Some(status));
}

#[test]
fn a_full_disk_leaves_each_file_as_it_was() {
    let folder = Folder::new();
    let outputs = [("save", "e.hexsave"), ("png", "w.png"), ("gif", "w.gif"), ("chart", "c.svg"), ("report", "r.html")];
    for (flag, name) in outputs {
        folder.ok(&format!("run nursery --ticks 1 --{flag} {name}"));
        let before = folder.bytes(name);
        fails_for_want_of_room(&folder, &format!("run nursery --ticks 2 --{flag} {name}"));
        assert!(folder.bytes(name) == before, "{name} has changed");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), outputs.len(), "a draft is left");
}

#[test]
fn a_sweep_goes_on_after_a_full_disk() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out whole"));
    folder.ok(&format!("{SWEEP} --out full --shard 1/2"));
    let results = || RESULTS.map(|name| folder.text(&format!("full/{name}")));
    let before = results();
    for shard in ["1/2", "2/2"] {
        fails_for_want_of_room(&folder, &format!("{SWEEP} --out full --shard {shard}"));
        assert!(results() == before);
    }
    assert!(folder.json(&format!("{SWEEP} --out full"))["performed"].as_u64() < Some(30));
    assert_same_results(&folder, "whole", "full");
}

#[test]
fn a_read_only_folder_is_refused_before_the_work() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    folder.ok("run nursery --ticks 1 --save e.hexsave");
    let before = folder.bytes("e.hexsave");
    // Root may write anywhere, so the command runs as nobody, from where nobody can reach it.
    let is_root = fs::metadata(folder.path("")).unwrap().uid() == 0;
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_hexarium")).arg(folder.path("hexarium")).status();
    assert!(copied.unwrap().success());
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o555)).unwrap();
    for arguments in [
        "run e.hexsave --ticks 1000000000 --save e.hexsave",
        "run e.hexsave --ticks 1000000000 --report r.html",
        "sweep e.hexsave --ticks 1000000000 --out s",
        "harden nursery desert --warmup 1000000000 --out h.toml",
        "genome e.hexsave --export g.txt",
    ] {
        let mut command = Command::new(folder.path("hexarium"));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        assert_cannot_write(&command.args(arguments.split(' ')).current_dir(folder.path("")).output().unwrap(), 2);
    }
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
    assert!(folder.bytes("e.hexsave") == before);
}
