//! A rule of your own: critters die of old age. Does a short life slow their evolution?
//!
//! ```sh
//! cargo run --release --example own_rule
//! ```

use hexarium::{Error, Run, World};

/// The nursery after 3,000 ticks in which nobody outlives `lifespan`.
fn aged(lifespan: u64, seed: u64) -> Result<Run, Error> {
    let mut run = Run::new(World::built_in("nursery")?.set([format!("seed={seed}")])?)?;
    run.advance_with_rule(3_000, "old age", 1, |run| {
        let old = run.critters().filter(|critter| run.tick() - critter.born > lifespan);
        run.remove(&old.map(|critter| critter.id).collect::<Vec<_>>())
    })?;
    Ok(run)
}

fn main() -> Result<(), Error> {
    println!("lifespan  meals, the mean of 10 seeds");
    // The last is the control, in which nobody gets old.
    for lifespan in [5, 20, 3_000] {
        let meals = (1..=10).map(|seed| Ok(aged(lifespan, seed)?.census().total().meals));
        println!("{lifespan:>8}  {}", meals.sum::<Result<u64, Error>>()? / 10);
    }
    Ok(())
}
