//! Families: which founders belong to each `[[family]]`, and what they start with.

use rand::seq::SliceRandom;

use super::heritage::change_founder;
use crate::brain::{Luck, TraitTable};
use crate::config::{FoundingFamily, Stock, Thing, World};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::luck::Phase;
use crate::sim::store::{CritterRef, State, WorldView};

/// Deals the founders out to the families at random, so that no family has the better places. Those that are placed with
/// a genome or genes of their own join none. Returns the ids of each family's members.
pub fn deal_families(world: &mut State, origin: &World) -> Result<Vec<Vec<u64>>> {
    let mut members = vec![Vec::new(); origin.families().len()];
    if members.is_empty() {
        return Ok(members);
    }
    let luck = &mut world.luck(Phase::Founding, 1);
    let placed = origin.by_hand().filter(|place| place.has_own_heredity());
    let mut placed: Vec<u64> = placed.filter_map(|place| Some(world.who(world.critter_at(place.at)?).id)).collect();
    placed.sort_unstable();
    for species in 0..origin.species().len() {
        let is_free = |critter: &CritterRef| placed.binary_search(&world.who(*critter).id).is_err();
        let mut free: Vec<CritterRef> = world.critters(species).filter(is_free).collect();
        free.shuffle(&mut luck.0);
        // Those with a region choose first, from the founders that are there already.
        let mut families: Vec<_> = origin.families().iter().zip(&mut members).collect();
        families.sort_by_key(|(family, _)| family.starts_in.is_none());
        for (family, members) in families.into_iter().filter(|(family, _)| family.species == species) {
            if family.starts_in.is_some() {
                free.sort_by_key(|&critter| region_of(world, critter) == family.starts_in);
            } else {
                free.shuffle(&mut luck.0);
            }
            let founders = free.split_off(free.len() - family.count as usize);
            give_genomes(world, family, &founders, luck);
            move_into_region(world, origin, family, &founders, luck)?;
            founders.iter().for_each(|&one| change_founder(world, one, |heritage| heritage.set_genes(&family.genes)));
            *members = founders.into_iter().map(|critter| world.who(critter).id).collect();
        }
    }
    world.recount();
    Ok(members)
}

fn region_of(world: &State, critter: CritterRef) -> Option<usize> {
    world.region_at(world.body(critter).pose.cell())
}

/// Listed genomes are dealt out in a random order, and none twice before all have been dealt once.
fn give_genomes(world: &mut State, family: &FoundingFamily, founders: &[CritterRef], luck: &mut Luck) {
    let all_species = world.species.clone();
    let species = &all_species[family.species];
    match &family.stock {
        Stock::OfSpecies => {}
        Stock::Random => {
            founders.iter().for_each(|&one| world.set_genome(one, &TraitTable::random(species.genome_shape, luck)))
        }
        Stock::Perfect => {
            let perfect = species.anatomy.perfect(species.bits_per_trait);
            founders.iter().for_each(|&one| world.set_genome(one, &perfect));
        }
        Stock::Listed(specimens) => {
            let mut specimens: Vec<_> = specimens.iter().collect();
            specimens.shuffle(&mut luck.0);
            for (&founder, specimen) in founders.iter().zip(specimens.iter().cycle()) {
                world.set_genome(founder, &specimen.genome);
                change_founder(world, founder, |heritage| heritage.take_from(specimen, species));
            }
        }
    }
}

/// Founders that are outside their family's region go to random empty cells of it.
fn move_into_region(
    world: &mut State,
    origin: &World,
    family: &FoundingFamily,
    founders: &[CritterRef],
    luck: &mut Luck,
) -> Result<()> {
    let Some(region) = family.starts_in else { return Ok(()) };
    let is_room = |cell: &Cell| world.region_at(*cell) == Some(region) && world.thing(*cell) == Thing::Empty;
    let mut room: Vec<Cell> = origin.lattice().cells().filter(is_room).collect();
    let outside: Vec<_> = founders.iter().filter(|&&founder| region_of(world, founder) != Some(region)).collect();
    if room.len() < outside.len() {
        return Err(Error::input(format!(
            "the {} founders of the family {} do not fit in the region {}; lower a count, or make the region larger",
            family.count,
            family.name,
            origin.regions()[region].name
        )));
    }
    luck.draw_to_front(&mut room, outside.len());
    outside.into_iter().zip(room).for_each(|(&founder, cell)| world.relocate(founder, cell));
    Ok(())
}
