//! A program written against the first release (4a5aed0), which names every public item, field and trait.
//!
//! If a change stops this file compiling, it breaks users' programs too. Such a change needs an upgrade step in
//! `CHANGELOG.md`.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Cursor};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use hexarium::{
    Action, Applied, Brain, Cell, Critter, Error, Heading, Luck, Run, Senses, SpeciesSummary, Summary, Texture,
    TraitTable, World, register_brain,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::kit::{Folder, assert_has};

/// Compiles only if each of the types meets the bounds.
macro_rules! implement {
    ($($type:ty),+ : $($bounds:tt)+) => {
        const _: () = {
            const fn meets<T: $($bounds)+>() {}
            $(meets::<$type>();)+
        };
    };
}

implement!(Action, Applied, Cell, Critter, Error, TraitTable, Heading, Luck: Send + Sync + Unpin + 'static);
implement!(Run, Senses, SpeciesSummary, Summary, Texture, World, Box<dyn Brain>: Send + Sync + Unpin + 'static);
implement!(Action, Applied, Cell, Critter, Error, TraitTable, Heading, Luck: UnwindSafe + RefUnwindSafe);
implement!(Senses, SpeciesSummary, Summary, Texture: UnwindSafe + RefUnwindSafe);
implement!(Action, Texture: Copy + Debug + Eq);
implement!(Applied: Clone + Debug + Default + Eq);
implement!(Cell: Copy + Debug + Display + Ord + Hash + Serialize + DeserializeOwned + From<[u16; 2]> + Into<[u16; 2]>);
implement!(Critter: Clone + Debug + PartialEq + Serialize);
implement!(Error: Clone + Eq + std::error::Error);
implement!(TraitTable: Clone + Debug + Display + Eq + Hash + FromStr<Err = Error> + Serialize + DeserializeOwned);
implement!(Heading: Copy + Debug + Default + Eq + Hash + Serialize);
implement!(Run: Clone + Debug);
implement!(Senses: Copy + Debug);
implement!(SpeciesSummary, Summary: Clone + Debug + PartialEq + Serialize);
implement!(World: Clone + Debug + FromStr<Err = Error>);

const _: fn() -> ExitCode = hexarium::main;
const _: fn(Heading) -> usize = {
    const fn index(heading: Heading) -> usize {
        heading.index()
    }
    index
};
const CORNER: Cell = Cell::new(0, 0);

/// A brain with only the method that is required.
struct Idler;

impl Brain for Idler {
    fn decide(&self, _: &Senses, _: &mut [f32], _: &mut Luck) -> Action {
        Action::Rest
    }
}

/// A brain that uses every method, sense and action.
struct Busybody;

impl Brain for Busybody {
    fn memory(&self) -> usize {
        2
    }

    fn wake(&self, memory: &mut [f32], luck: &mut Luck) {
        let sixths: u32 = luck.below(5_u32);
        memory[0] = (sixths + 1) as f32;
    }

    fn decide(&self, senses: &Senses, memory: &mut [f32], luck: &mut Luck) -> Action {
        let Senses { textures, blocks, load, strength, .. } = *senses;
        let _: ([Texture; 6], [Option<u8>; 6], Option<u8>, u32) = (textures, blocks, load, strength);
        // Users match on this without a wildcard, so `Texture` can gain no variant.
        match textures[0] {
            Texture::Empty if load.is_some() && luck.chance(0.2_f64) => Action::Drop,
            Texture::Empty if strength < 10 && memory[1] < 0.0 => Action::Rest,
            Texture::Empty | Texture::Soft => Action::Move,
            Texture::Fuzzy if blocks[0].is_some() && load.is_none() => Action::Take,
            Texture::Fuzzy | Texture::Hard => Action::Turn(memory[0] as u8),
        }
    }

    fn learn(&self, action: Action, reinforcement: i32, memory: &mut [f32]) {
        if let Action::Move | Action::Turn(_) = action {
            memory[1] += reinforcement as f32;
        }
    }
}

#[test]
fn registered_brains_run_as_released() -> Result<(), Error> {
    register_brain("facade-idler", Idler)?;
    register_brain("facade-busybody", Busybody)?;
    assert!(register_brain("genome", Idler).unwrap_err().is_wrong_input());
    let text = "blocks = { count = 30, colours = 2 }
        species.busy = { count = 20, brain = 'facade-busybody' }
        species.idle = { count = 5, brain = 'facade-idler' }";
    assert_eq!(Run::new(text.parse()?)?.advance(200).state_hash, "714abfb0a3f79ed8");
    assert_eq!([Texture::Empty, Texture::Soft, Texture::Fuzzy, Texture::Hard].map(|felt| felt as u8), [0, 1, 2, 3]);
    Ok(())
}

#[test]
fn a_world_is_made_changed_and_read() -> Result<(), Error> {
    let world: World = World::built_in("nursery")?.set(["seed=7"])?.set(vec!["title=T".to_string()])?;
    let (title, about, seed, text): (&str, &str, u64, String) =
        (world.title(), world.about(), world.seed(), world.to_toml());
    assert_eq!((title, about.is_empty(), seed), ("T", false, 7));
    assert_eq!(World::from_str(&text)?.to_toml(), text);
    let folder = Folder::new();
    assert_eq!(World::open(folder.write("a.toml", &text).path("a.toml"))?.to_toml(), text);
    let error: Error = world.set(["no_such_key=1"]).unwrap_err();
    assert!(error.is_wrong_input());
    assert_has(&error.to_string(), &["no_such_key"]);
    Ok(())
}

#[test]
fn a_run_is_stepped_changed_and_saved() -> Result<(), Box<dyn std::error::Error>> {
    let mut run = Run::new(World::built_in("nursery")?)?;
    let () = run.step();
    let Applied { waiting, warnings, .. } = run.set(["mate_cost=-7", "width=30"])?;
    let (waiting, warnings): (Vec<String>, Vec<String>) = (waiting, warnings);
    assert_eq!((waiting.len(), warnings.len()), (1, 0));
    run.advance(50);
    let _: Applied = run.change_props(&World::built_in("desert")?)?;
    run.advance(50);
    let (tick, seed, hash, world): (u64, u64, u64, &World) = (run.tick(), run.seed(), run.state_hash(), run.world());
    assert_eq!((tick, seed, format!("{hash:016x}")), (101, world.seed(), "b12a02fa8f157495".into()));

    let mut save = Vec::new();
    let written: io::Result<()> = run.write_save(&mut save);
    written?;
    let read: Result<Run, Error> = Run::read_save(Cursor::new(save));
    assert_eq!(read?.state_hash(), hash);
    let map: String = run.to_map();
    assert_eq!(map.matches('c').count(), run.critters().count());
    Ok(())
}

#[test]
fn a_summary_has_its_fields() -> Result<(), Error> {
    let all: Summary = Run::new(World::built_in("nursery")?)?.advance(100_u64);
    let _: ([&String; 2], bool, f64) = ([&all.version, &all.state_hash], all.survived, all.seconds);
    let _: [u64; 6] = [all.seed, all.tick, all.births, all.deaths, all.meals, all.critter_steps];
    let _: [u32; 5] = [all.population, all.plants, all.blocks, all.piles, all.largest_pile];
    let species: &BTreeMap<String, SpeciesSummary> = &all.species;
    let one = &species["critter"];
    let strengths: [Option<f64>; 2] = [one.mean_strength, one.late_mean_strength];
    assert_eq!(strengths, [all.mean_strength, all.late_mean_strength]);
    assert_eq!((one.survived, one.population), (all.survived, all.population));
    let totals: [u64; 5] = [one.births, one.deaths, one.meals, one.critter_steps, one.blow_ups];
    assert_eq!(totals, [all.births, all.deaths, all.meals, all.critter_steps, 0]);
    Ok(())
}

#[test]
fn a_critter_and_its_genome_are_read() -> Result<(), Error> {
    let text = "critters.perfect_genomes = true\nplace = [{ what = 'critter', at = [0, 0], heading = 2 }]";
    let run = Run::new(text.parse()?)?;
    let critter: Critter = run.critter_at(CORNER).unwrap();
    assert!(run.critters().any(|other: Critter| other == critter));
    let Critter { id, species, at, heading, strength, born, parents, matable, load, genome, .. } = critter;
    let _: ([u64; 2], [Option<u64>; 2]) = ([id, born], parents);
    let _: (usize, u32, bool, Option<u8>) = (species, strength, matable, load);
    // Users build and take apart a `Cell` by its fields, so it can gain none.
    let Cell { x, y } = at;
    assert_eq!((Cell { x, y }, at.to_string(), heading.index()), (Cell::from([0_u16, 0]), "[0, 0]".into(), 2));
    assert_eq!(serde_json::to_string(&(at, heading)).unwrap(), "[[0,0],2]");

    let genome: TraitTable = genome.unwrap();
    let (bits, sums, agreement): (u8, [u8; 7], f64) =
        (genome.shape().bits_per_trait(), genome.sums(&[Texture::Soft; 6]), genome.agreement());
    assert_eq!((bits, sums.iter().max(), agreement), (2, Some(&sums[0]), 1.0));
    assert_eq!(genome.to_string().parse::<TraitTable>()?, genome);
    assert_eq!(serde_json::from_value::<TraitTable>(genome.to_string().into()).unwrap(), genome);
    assert_eq!(serde_json::to_value(&genome).unwrap(), genome.to_string());
    Ok(())
}
