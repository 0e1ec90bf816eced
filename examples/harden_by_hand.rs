//! Evolves critters in the nursery, then takes away plants for as long as most forks of them survive.
//!
//! `cargo run --release --example harden_by_hand`

use hexarium::{Assay, Error, Setup, Sweep, World};

const STAGE: u64 = 2_000;

fn main() -> Result<(), Error> {
    let mut run = Setup::open("nursery").start(&())?;
    run.advance(3_000);
    run.adjust(Some(World::built_in("evol1")?), &["mating_refractory=100".into()], &())?;

    println!("plants  forks that survive");
    for plants in [100, 50, 25, 12, 6, 3, 1, 0] {
        let harder = [format!("plants.count={plants}")];
        let forks = Sweep::new(Setup::from(run.clone()).set(&harder)).ticks(STAGE).seeds("1..10").perform(&())?;
        let rate = forks.summary.numbers("survival_rate").expect("runs are judged by survival")[0];
        println!("{plants:6}  {:3.0}%", 100.0 * rate);
        if rate <= 0.5 {
            break;
        }
        run.adjust(None, &harder, &())?;
        run.advance(STAGE);
    }

    for (species, findings) in Assay::new().conduct(&run, &())? {
        println!("Meals per tick of a {species}: {:.3}, and of a founder: {:.3}", findings.evolved, findings.founders);
    }
    Ok(())
}
