//! Breeding on real ranks, all on this machine. These need the `mpi` feature and Open MPI's `mpirun`.

use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::breeding::SMALL;
use crate::kit::{Ended, Folder, assert_has, signal, wait_until};

/// A job that hangs is ended after a minute, and then has none of the statuses that the tests expect.
const MPIRUN: &str = "--timeout 60 --mca btl self,vader --mca pml ob1 --mca oob_tcp_if_include lo \
                      --oversubscribe --allow-run-as-root";
/// Each rank leaves its process id in a file.
const RANK: &str = r#"echo $$ > "rank$OMPI_COMM_WORLD_RANK.pid"; exec "$0" "$@""#;

fn start(folder: &Folder, ranks: u32, arguments: &str) -> Child {
    let hexarium = folder.command(arguments);
    let mut job = Command::new("mpirun");
    job.args(MPIRUN.split_whitespace()).args(["-n", &ranks.to_string(), "sh", "-c", RANK]);
    job.arg(hexarium.get_program()).args(hexarium.get_args()).current_dir(folder.path(""));
    job.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn end(job: Child) -> Ended {
    job.wait_with_output().unwrap().into()
}

fn json(folder: &Folder, ranks: u32, arguments: &str) -> Value {
    let outcome = end(start(folder, ranks, &format!("{arguments} --json")));
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    serde_json::from_str(&outcome.out).unwrap()
}

#[test]
fn any_number_of_ranks_gives_the_state_table_and_save_of_one_thread() {
    let folder = Folder::new();
    for world in SMALL {
        let breed = |name: &str| format!("breed {world} --generations 8 --csv {name}.csv --save {name}.hexsave");
        let alone = folder.json(&format!("{} --threads 1", breed("alone")));
        // Six ranks are more than there are islands.
        for ranks in [2, 3, 6] {
            assert_eq!(json(&folder, ranks, &breed("ranks"))["state_hash"], alone["state_hash"]);
            assert_eq!(folder.text("ranks.csv"), folder.text("alone.csv"));
            assert_eq!(folder.bytes("ranks.hexsave"), folder.bytes("alone.hexsave"));
        }
    }
}

#[test]
fn wrong_input_or_a_full_disk_ends_the_job_with_one_message() {
    for (arguments, status, words) in [
        ("breed ghosts --set islands=0", 2, "from 1 to 4096"),
        ("breed missing.hexsave", 2, "cannot read missing.hexsave"),
        ("breed ghosts --save nowhere/g.hexsave", 2, "cannot write"),
        (
            "breed ghosts --set population=4 --set held_out=2 --generations 2 --save full.hexsave --checkpoint-every 1",
            1,
            "No space left",
        ),
    ] {
        let folder = Folder::new();
        std::os::unix::fs::symlink("/dev/full", folder.path("full.hexsave")).unwrap();
        let outcome = end(start(&folder, 3, arguments));
        assert_eq!((outcome.status, outcome.err.matches(words).count()), (Some(status), 1), "{}", outcome.err);
    }
}

#[test]
fn a_killed_or_interrupted_rank_ends_the_job_and_other_ranks_go_on_from_the_checkpoint() {
    for (rank, how, status, words) in [(1, "-KILL", 137, "rank 1"), (0, "-KILL", 137, "rank 0"), (2, "-INT", 130, "")] {
        let (folder, world) = (Folder::new(), SMALL[0]);
        let job = start(
            &folder,
            3,
            &format!("breed {world} --generations 1000000 --save s.hexsave --csv s.csv --checkpoint-every 5"),
        );
        wait_until(|| folder.path("s.hexsave").exists());
        signal(folder.text(&format!("rank{rank}.pid")).trim().parse().unwrap(), how);
        let outcome = end(job);
        assert_eq!(outcome.status, Some(status), "{}", outcome.err);
        assert_has(&outcome.err, &[words]);

        let resumed = json(&folder, 2, "breed s.hexsave --generations 3 --csv s.csv");
        let whole = folder.json(&format!("breed {world} --generations {} --csv whole.csv", resumed["generation"]));
        assert_eq!((&resumed["state_hash"], folder.text("s.csv")), (&whole["state_hash"], folder.text("whole.csv")));
    }
}
