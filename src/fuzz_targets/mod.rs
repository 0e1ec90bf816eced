//! For each kind of input: whatever the bytes, they are refused or they work.
//!
//! `fuzz/` feeds these with a fuzzer, and `tests` with seeded damage. Each panics at a fault, and
//! returns whether the input was accepted.

#[cfg(test)]
mod tests;

use std::io::{Cursor, sink};

use crate::brain::TraitTable;
use crate::config::{NoFiles, Source, TaskName, World};
use crate::files::{Content, Link, LinkKind, Moment, Saved, seal, write_dump, write_run_rows};
use crate::games::chase::Program;
use crate::replay::Replay;
use crate::replay::journal::Journaled;
use crate::sim::Run;
use crate::study::breed::BreedingRun;
use crate::study::sweep::{Design, Subject, SweepPlan};

/// Larger worlds are legal, and only slow.
const MOST_CELLS: usize = 20_000;

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn built_in(name: &str) -> World {
    World::built_in(name).expect("a built-in world")
}

/// It goes on, is written out, and comes back from a save as it was.
fn exercise_run(mut run: Run) {
    run.advance(3);
    write_dump(&mut sink(), &run).and_then(|()| write_run_rows(&mut sink(), &run)).expect("a sink takes all");
    let mut save = Vec::new();
    run.write_save(&mut save).expect("memory takes all");
    let mut resumed = Run::read_save(Cursor::new(save)).expect("a fresh save opens");
    assert_eq!(resumed.world().to_toml(), run.world().to_toml());
    assert_eq!(resumed.advance(2), run.advance(2));
}

/// What `check` accepts prints as a file that means the same, and runs.
fn exercise_world(world: World) {
    let printed = world.to_toml();
    let again: World = printed.parse().unwrap_or_else(|error| panic!("{error}\n{printed}"));
    assert_eq!(again.to_toml(), printed);
    match &world.breed {
        None if world.lattice().area() <= MOST_CELLS => {
            let [run, twin] = [world, again].map(|world| Run::new(world).expect("a checked world runs"));
            assert_eq!(run.clone().advance(2), twin.clone().advance(2));
            exercise_run(run);
        }
        Some(breed) if breed.islands * breed.population <= 500 => {
            drop(BreedingRun::new(world).expect("a checked world breeds"))
        }
        _ => {}
    }
}

/// A world file.
pub fn world(bytes: &[u8]) -> bool {
    Source::decode("a.toml", bytes).and_then(|source| World::read(&source, &NoFiles)).map(exercise_world).is_ok()
}

/// What stands between a map's quotes.
pub fn map(bytes: &[u8]) -> bool {
    world(&[b"world.map = '''", bytes, b"'''\n[species.fish]\n[species.bot]\nbrain = 'piler'"].concat())
}

/// A `--set` on each line, for a new world and for a living one.
pub fn set(bytes: &[u8]) -> bool {
    let accepted = ["ladder", "pond", "pegs-triangle"].map(built_in).map(|world| {
        if let Ok(mut run) = Run::new(world.clone()) {
            text(bytes).lines().for_each(|setting| drop(run.set([setting])));
            exercise_run(run);
        }
        world.set(text(bytes).lines()).map(exercise_world).is_ok()
    });
    accepted.contains(&true)
}

/// `--seeds` on the first line, and a `--vary` on each of the others.
pub fn vary(bytes: &[u8]) -> bool {
    let text = text(bytes);
    let (seeds, axes) = text.split_once('\n').unwrap_or(("1", &text));
    let design = Design::parse(Some(2), seeds, &axes.lines().collect::<Vec<_>>());
    let quick = design.ok().filter(|design| design.combinations() <= 200);
    quick.is_some_and(|design| SweepPlan::new(Subject::World(Box::new(built_in("nursery"))), design).is_ok())
}

/// The table of `--design`.
pub fn design(bytes: &[u8]) -> bool {
    let table = Source::decode("a.csv", bytes);
    let design = table.and_then(|table| Design::parse(Some(2), "1", &[""; 0])?.with_table(&table, false));
    design.is_ok_and(|design| SweepPlan::new(Subject::World(Box::new(built_in("nursery"))), design).is_ok())
}

/// A genome as text.
pub fn genome(bytes: &[u8]) -> bool {
    let check = |genome: TraitTable| assert!(genome.agreement() <= 1.0 && genome.to_string().parse() == Ok(genome));
    text(bytes).parse().map(check).is_ok()
}

/// A ghost's program as text.
pub fn program(bytes: &[u8]) -> bool {
    let check = |program: Program| assert_eq!(format!("{program:#}").parse(), Ok(program));
    text(bytes).parse().map(check).is_ok()
}

/// A save's body, given a sound checksum; and the same bytes as a whole file. A run's body comes
/// without the length of its head, so that the head can grow and shrink.
pub fn save(bytes: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<serde::de::IgnoredAny>();
    let head = values.next().map_or(0, |_| values.byte_offset() as u64);
    let sealed = |content, body: &[u8]| {
        let mut file = Vec::new();
        seal(&mut file, content, |out| out.write_all(body)).expect("memory takes all");
        file
    };
    let files =
        [sealed(Content::Run, &[&head.to_le_bytes(), bytes].concat()), sealed(Content::Breeding, bytes), bytes.into()];
    let Some(saved) = files.into_iter().find_map(|file| Saved::read(Cursor::new(file)).ok()) else { return false };
    match saved {
        Saved::Run(run) => {
            if run.tick() < 200 {
                Replay::of(&*run).and_then(|replay| replay.finish(&())).map(|replayed| run.discrepancy(&replayed)).ok();
            }
            exercise_run(*run);
        }
        Saved::Breeding(breeding) => drop((breeding.state_hash(), breeding.history())),
    }
    true
}

/// What a link to a moment holds, given a sound checksum; and the same bytes as a whole link.
pub fn link(bytes: &[u8]) -> bool {
    let unpacked = Link { kind: LinkKind::Moment, text: text(bytes) };
    if let Ok(address) = unpacked.address("") {
        assert_eq!(Link::read(&address).as_ref(), Ok(&unpacked));
    }
    let is_quick = |moment: &Moment| {
        moment.origin().is_ok_and(|world| match &world.breed {
            None => moment.time() < 200 && world.lattice().area() <= MOST_CELLS,
            Some(breed) => moment.time() < 4 && breed.islands * breed.population <= 500 && breed.task == TaskName::Pegs,
        })
    };
    let moment = Moment::from_link(&unpacked).or_else(|_| Moment::read(&unpacked.text)).ok().filter(is_quick);
    let Some(saved) = moment.and_then(|moment| moment.reach(&()).ok()) else { return false };
    saved.into_run().into_iter().for_each(exercise_run);
    true
}
