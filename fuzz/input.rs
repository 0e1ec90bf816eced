//! Feeds the kind of input that `HEXARIUM_INPUT` names. One binary for all spares six builds.
#![no_main]

use std::sync::LazyLock;

use hexarium::fuzz_targets;

static TARGET: LazyLock<fn(&[u8]) -> bool> = LazyLock::new(|| match std::env::var("HEXARIUM_INPUT").as_deref() {
    Ok("world") => fuzz_targets::world,
    Ok("map") => fuzz_targets::map,
    Ok("set") => fuzz_targets::set,
    Ok("vary") => fuzz_targets::vary,
    Ok("design") => fuzz_targets::design,
    Ok("genome") => fuzz_targets::genome,
    Ok("program") => fuzz_targets::program,
    Ok("save") => fuzz_targets::save,
    Ok("link") => fuzz_targets::link,
    _ => panic!("HEXARIUM_INPUT must be world, map, set, vary, design, genome, program, save or link"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TARGET(bytes);
});
