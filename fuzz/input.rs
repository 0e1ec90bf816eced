//! Feeds the kind of input that `HEXARIUM_INPUT` names. One binary for all spares six builds.
#![no_main]

use std::sync::LazyLock;

use hexarium::hard_use;

static TARGET: LazyLock<fn(&[u8]) -> bool> = LazyLock::new(|| match std::env::var("HEXARIUM_INPUT").as_deref() {
    Ok("world") => hard_use::world,
    Ok("map") => hard_use::map,
    Ok("set") => hard_use::set,
    Ok("vary") => hard_use::vary,
    Ok("genome") => hard_use::genome,
    Ok("program") => hard_use::program,
    Ok("save") => hard_use::save,
    _ => panic!("HEXARIUM_INPUT must be world, map, set, vary, genome, program or save"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TARGET(bytes);
});
