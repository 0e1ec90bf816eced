//! A run takes no more memory late than early, as Linux counts it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::kit::{Folder, repository};

/// By this tick the history has filled all its points.
const SETTLED: u64 = 20_000;
/// Room for pages that are first touched late. A leak of one byte a tick is more than this.
const ALLOWED_GROWTH_KIB: u64 = 256;

/// The heap and stacks that a process has in memory.
fn resident_kib(process: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn memory_stays_flat_over_millions_of_ticks() {
    let folder = Folder::new();
    folder.write("medley.toml", std::fs::read(repository("tests/samples/world/medley.toml")).unwrap());
    let tiny = "nursery --set width=4 --set height=4 --set plants.count=4 --set critters.count=4";
    for (world, late_tick) in [(tiny, 2_000_000), ("medley.toml", 400_000)] {
        // The run waits for its rows to be read, so it is never far ahead of them.
        let mut command = folder.command(&format!("run {world} --ticks {} --csv - --every 200", late_tick * 2));
        let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut rows = BufReader::new(run.stdout.take().unwrap()).lines();
        let [early, late] = [SETTLED, late_tick].map(|tick| {
            assert!(rows.any(|row| row.unwrap().starts_with(&format!("{tick},"))), "{world} ended before tick {tick}");
            resident_kib(run.id())
        });
        run.kill().unwrap();
        run.wait().unwrap();
        assert!(late <= early + ALLOWED_GROWTH_KIB, "{world}: {early} KiB grew to {late} by tick {late_tick}");
    }
}
