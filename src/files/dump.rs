//! The state as JSON, streamed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::brain::TraitTable;
use crate::config::{Sex, Thing};
use crate::hex::{Cell, Heading};
use crate::sim::Run;

/// A list that is never held whole.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Dump<Cells, Colours, Critters> {
    tick: u64,
    width: u16,
    height: u16,
    plants: Cells,
    blocks: Cells,
    /// Of `blocks`, in their order, from 1.
    block_colours: Colours,
    walls: Cells,
    critters: Critters,
    /// The cells of each named food.
    foods: BTreeMap<String, Vec<Cell>>,
}

#[derive(Serialize)]
struct Dumped<'a> {
    id: u64,
    species: &'a str,
    at: Cell,
    heading: Heading,
    strength: u32,
    born: u64,
    parents: Vec<u64>,
    matable: bool,
    genome: Option<TraitTable>,
    /// The colour of the block it carries, from 1.
    load: Option<u8>,
    region: Option<&'a str>,
    /// Those that evolve.
    values: BTreeMap<&'static str, f64>,
    genes: BTreeMap<String, String>,
    sex: Option<Sex>,
}

pub(crate) fn write_dump(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let (lattice, species) = (run.world().lattice(), run.world().species());
    let cells =
        |wanted: fn(Thing) -> bool| Streamed(move || lattice.cells().filter(move |&cell| wanted(run.thing(cell))));
    let colour = |cell| if let Thing::Block(colour) = run.thing(cell) { Some(colour + 1) } else { None };
    let critters = || {
        run.critters().map(|critter| Dumped {
            id: critter.id,
            species: &species[critter.species].name,
            at: critter.at,
            heading: critter.heading,
            strength: critter.strength,
            born: critter.born,
            parents: critter.parents.into_iter().flatten().collect(),
            matable: critter.matable,
            genome: critter.genome,
            genes: run.genes_at(critter.at),
            sex: critter.sex,
            region: run.region_at(critter.at).map(|region| &*run.world().regions()[region].name),
            values: run.own_values_at(critter.at).into_iter().collect(),
            load: critter.load.map(|colour| colour + 1),
        })
    };
    let cells_of_food =
        |food| (run.world().name_of(food).into(), lattice.cells().filter(|&cell| run.thing(cell) == food).collect());
    let dump = Dump {
        tick: run.tick(),
        width: lattice.width,
        height: lattice.height,
        plants: cells(|thing| thing == Thing::Plant),
        blocks: cells(|thing| matches!(thing, Thing::Block(_))),
        block_colours: Streamed(|| lattice.cells().filter_map(colour)),
        walls: cells(|thing| thing == Thing::Wall),
        critters: Streamed(critters),
        foods: run.world().things().filter(|thing| matches!(thing, Thing::Food(_))).map(cells_of_food).collect(),
    };
    serde_json::to_writer(&mut *out, &dump)?;
    writeln!(out)
}
