//! Which values are shown, and under which headings.

use crate::config::{KeyTable, Path, Species, ValueKind, World};

/// The paths that bear on a world, under headings, with those that are changed most often first.
pub fn groups(world: &World) -> Vec<(String, Vec<Path>)> {
    let general = world.general_paths();
    let those =
        |wanted: &dyn Fn(&Path) -> bool| general.iter().filter(|path| wanted(path)).cloned().collect::<Vec<_>>();
    let table =
        |table: KeyTable| those(&|path| path.key.table == table && path.food.is_none() && path.region.is_none());
    let species = world.species().iter().map(|species| {
        let keys = KeyTable::Critters.keys().iter().filter(|key| species.heeds(key.name));
        let mut paths: Vec<_> = keys.map(|key| world.path_of(species, key.name)).collect();
        let steps = species.evolving().filter_map(|(_, value)| Path::of_step_size(value.key).ok());
        let owner = world.path_of(species, "step_size").species;
        paths.extend(steps.map(|path| path.for_species(owner.clone())));
        paths.sort_by_key(|path| (!path.key.live, path.key.kind == ValueKind::Flag));
        (if world.species().len() > 1 { species.name.to_string() } else { "Critters".into() }, paths)
    });
    let foods = world.foods().iter().map(|food| {
        (format!("Food: {}", food.name), those(&|path| path.food.as_ref() == Some(&food.name) && path.region.is_none()))
    });
    let regions = world.regions().iter().map(|region| {
        let mut paths = those(&|path| path.region.as_ref() == Some(&region.name) && path.gene.is_none());
        paths.sort_by_key(|path| !path.key.live);
        (format!("Region: {}", region.name), paths)
    });
    let genes = world
        .genes()
        .iter()
        .map(|gene| (format!("Gene: {}", gene.name), those(&|path| path.gene.as_ref() == Some(&gene.name))));
    let others = [("Blocks", KeyTable::Blocks), ("Size and map", KeyTable::World), ("Title and seed", KeyTable::Top)];
    let plants = std::iter::once(("Plants".into(), table(KeyTable::Plants)));
    plants
        .chain(species)
        .chain(genes)
        .chain(foods)
        .chain(regions)
        .chain(others.map(|(title, which)| (title.into(), table(which))))
        .collect()
}

/// Whether a world uses the rule that a key belongs to. The others wait under "More rules".
pub fn is_used(world: &World, path: &Path) -> bool {
    let any = |holds: fn(&Species) -> bool| world.species().iter().any(holds);
    match path.key.name {
        "sight" | "sight_cost" if any(|species| species.eyes) => true,
        "step_rate" | "step_size" if any(|species| !species.evolves.is_empty()) => true,
        "sons" if any(|species| species.sexes) => true,
        "meat" if any(|species| species.prey_ratio > 0.0) => true,
        "shade" | "ground" if any(|species| species.camouflage > 0.0) => true,
        "reward" if world.has_zones() => true,
        key => (path.region.is_some() && key != "ground") || world.is_worth_stating(path),
    }
}
