//! Evolves critters in the nursery, then takes away plants until they no longer survive.
//!
//! `cargo run --release --example harden_by_hand`

use hexarium::{Error, Run, World};

fn main() -> Result<(), Error> {
    let mut run = Run::new(World::built_in("nursery")?)?;
    run.advance(3_000);
    let _ = run.change_props(&World::built_in("evol1")?)?;

    println!("plants  strength  meals");
    for plants in [100, 50, 25, 12, 6, 3, 1, 0] {
        let _ = run.set([format!("plants.count={plants}"), "mating_refractory=100".into()])?;
        let (before, stage) = (run.advance(0), run.advance(2_000));
        println!("{plants:6}  {:8.1}  {:5}", stage.late_mean_strength.unwrap_or(0.0), stage.meals - before.meals);
        if !stage.survived {
            break;
        }
    }
    if let Some(genome) = run.critters().max_by_key(|critter| critter.strength).and_then(|critter| critter.genome) {
        println!("The strongest acts as the perfect genome would in {:.0}% of all states.", 100.0 * genome.agreement());
    }
    Ok(())
}
