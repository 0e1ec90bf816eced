//! Which critters: `SAVE`, `SAVE@TICK`, and either with `@REGION` or `@TAXON` after it.

use std::sync::Arc;

use super::lists::whole_number;
use super::sample::Sample;
use crate::config::{Edit, Thing, World, plain};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::measure::taxa::Chronicle;
use crate::monitor::Monitor;
use crate::sim::{Critter, Run};

/// Such a text, in its parts.
pub struct Selector<'a> {
    /// A file, a link, or the name of something that is in memory.
    pub source: &'a str,
    parts: Vec<&'a str>,
}

impl<'a> Selector<'a> {
    /// A text for which `is_source` holds is not split, since a file may have `@` in its name.
    pub fn split(text: &'a str, is_source: impl Fn(&str) -> bool) -> Self {
        let is_name = |part: &str| !part.contains(['/', '\\', '.', '#', '=', '&']);
        let (mut source, mut parts) = (text, Vec::new());
        while parts.len() < 2
            && !is_source(source)
            && let Some((before, part)) = source.rsplit_once('@')
            && is_name(part)
            && !before.is_empty()
        {
            source = before.trim_end();
            parts.insert(0, part.trim());
        }
        Self { source, parts }
    }

    /// All that follows the source, with its first `@`.
    pub fn ending(&self) -> String {
        self.parts.iter().map(|part| format!("@{part}")).collect()
    }

    /// The tick, and the name of the region or taxon. A region may have a number as its name.
    pub fn tick_and_group(&self, world: &World) -> Result<(Option<u64>, Option<&'a str>)> {
        match self.parts[..] {
            [only] if world.region_named(only).is_ok() || !only.starts_with(|first: char| first.is_ascii_digit()) => {
                Ok((None, Some(only)))
            }
            [] => Ok((None, None)),
            [tick, ref group @ ..] => match whole_number(tick) {
                Some(tick) => Ok((Some(tick), group.first().copied())),
                None => Err(Error::input(format!("`{tick:.70}` is not a tick; write SAVE@5000, or SAVE@5000@west"))),
            },
        }
    }
}

/// Some of a run's critters. By default it is all of them.
#[derive(Clone, Default)]
pub struct Group {
    /// Zone 0 is all that lies in no region, and the regions follow.
    pub zone: Option<usize>,
    /// Its name, and the ids of its living members in rising order.
    taxon: Option<(String, Arc<[u64]>)>,
}

impl Group {
    /// A region of `run` or, failing that, a taxon, which takes a replay to find. `saved` is that run or a later moment of
    /// it, which knows the names that were given since.
    pub fn named(name: &str, run: &Run, saved: &Run, monitor: &dyn Monitor) -> Result<Self> {
        let no_region = match run.world().region_named(name) {
            Ok(region) => return Ok(Self { zone: Some(region + 1), taxon: None }),
            Err(error) => error,
        };
        monitor.begin("ticks searched for taxa");
        let neither =
            |error: Error| if error.is_wrong_input() { Error::input(format!("{no_region}\n{error}")) } else { error };
        let chronicle = Chronicle::at(saved, run.tick(), monitor).map_err(neither)?;
        let taxon = chronicle.taxon_named(name).map_err(neither)?;
        let mut members = taxon.members.clone();
        members.sort_unstable();
        match members.is_empty() {
            true => Err(Error::input(format!("{} has died out by tick {}", taxon.name, run.tick()))),
            false => Ok(Self { zone: None, taxon: Some((taxon.name.clone(), members.into())) }),
        }
    }

    pub fn is_everybody(&self) -> bool {
        self.zone.is_none() && self.taxon.is_none()
    }

    pub fn region(&self) -> Option<usize> {
        self.zone?.checked_sub(1)
    }

    pub fn taxon(&self) -> Option<&str> {
        self.taxon.as_ref().map(|(name, _)| &**name)
    }

    /// The name of its region, or `elsewhere` for those outside every region.
    pub fn place(&self, world: &World) -> Option<String> {
        self.zone.map(|_| self.region().map_or("elsewhere", |region| &world.regions()[region].name).into())
    }

    fn holds(&self, run: &Run, critter: &Critter) -> bool {
        self.zone.is_none_or(|zone| run.region_at(critter.at) == zone.checked_sub(1))
            && self.taxon.as_ref().is_none_or(|(_, ids)| ids.binary_search(&critter.id).is_ok())
    }

    pub fn cells(&self, run: &Run, species: usize) -> impl Iterator<Item = Cell> {
        run.critters_of(species).filter(|critter| self.holds(run, critter)).map(|critter| critter.at)
    }

    pub fn sample(&self, run: &Run, species: usize) -> Result<Sample> {
        Sample::of_cells(run, species, self.cells(run, species)).ok_or_else(|| {
            let place = self.place(run.world()).map_or(String::new(), |name| format!(" in the region {name}"));
            Error::input(format!("no {} is alive{place} at tick {}", run.world().species()[species].name, run.tick()))
        })
    }

    /// Its parts in each zone where a species has members, the largest first. Without regions, that is itself.
    pub fn by_zone(&self, run: &Run, species: usize) -> Vec<Self> {
        if self.zone.is_some() || run.world().regions().is_empty() {
            return vec![self.clone()];
        }
        let mut members = vec![0; run.world().regions().len() + 1];
        self.cells(run, species).for_each(|at| members[run.region_at(at).map_or(0, |region| region + 1)] += 1);
        let mut zones: Vec<_> = (0..members.len()).filter(|&zone| members[zone] > 0).collect();
        zones.sort_by_key(|&zone| std::cmp::Reverse::<u32>(members[zone]));
        zones.into_iter().map(|zone| Self { zone: Some(zone), ..self.clone() }).collect()
    }

    /// The species that have living genomes in it, or the one of them with that name. There is at least one.
    pub fn species(&self, run: &Run, name: Option<&str>) -> Result<Vec<usize>> {
        let mut species = species_with_genomes(run, name)?;
        let first = species[0];
        species.retain(|&one| self.cells(run, one).next().is_some());
        if species.is_empty() { self.sample(run, first).map(|_| species) } else { Ok(species) }
    }

    /// As [`Self::species`], where it must be one.
    pub fn only_species(&self, run: &Run, name: Option<&str>) -> Result<usize> {
        match self.species(run, name)?[..] {
            [only] => Ok(only),
            ref several => {
                let names: Vec<_> = several.iter().map(|&species| &*run.world().species()[species].name).collect();
                Err(Error::input(format!("several species have genomes; choose with --species: {}", names.join(", "))))
            }
        }
    }

    /// Erases the critters outside a region, or the others of a taxon's species, as a user could by hand.
    pub fn isolate(&self, run: &mut Run) -> Result<()> {
        let members = run.critters().filter(|critter| self.holds(run, critter));
        let Some(species) = members.map(|critter| critter.species).next() else {
            return Err(Error::input(format!("nobody is alive there at tick {}", run.tick())));
        };
        let is_erased = |one: &Critter| !self.holds(run, one) && (self.taxon.is_none() || one.species == species);
        let cells = run.critters().filter(is_erased).map(|critter| critter.at).collect();
        run.edit(Edit::Paint { cells, brush: Thing::Empty })
    }
}

/// The numbers of the species that have living genomes, or of the one of them with that name.
pub fn species_with_genomes(run: &Run, name: Option<&str>) -> Result<Vec<usize>> {
    let species = run.world().species();
    let mut found: Vec<_> = (0..species.len())
        .filter(|&number| species[number].has_genome() && run.census().species[number].population > 0)
        .collect();
    let names = found.iter().map(|&number| &*species[number].name).collect::<Vec<_>>().join(", ");
    found.retain(|&number| name.is_none_or(|name| plain(name) == plain(&species[number].name)));
    match name {
        _ if names.is_empty() => {
            Err(Error::input(format!("no critter that is alive at tick {} has a genome", run.tick())))
        }
        Some(name) if found.is_empty() => {
            Err(Error::input(format!("no species named {name:?} has living genomes; these have: {names}")))
        }
        _ => Ok(found),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_selector_is_split_into_a_source_a_tick_and_a_group() {
        let world: World = "regions.west.area = [0, 0, 3, 3]".parse().unwrap();
        for (text, source, tick, group) in [
            ("a.hexsave", "a.hexsave", None, None),
            ("a.hexsave@5000", "a.hexsave", Some(5000), None),
            ("a.hexsave@5e3@West", "a.hexsave", Some(5000), Some("West")),
            ("a.hexsave@Velo minor", "a.hexsave", None, Some("Velo minor")),
            ("me@home/a@b.hexsave@0", "me@home/a@b.hexsave", Some(0), None),
            ("me@7@9", "me@7", Some(9), None),
        ] {
            let selector = Selector::split(text, |source| source == "me@7");
            assert_eq!((selector.source, selector.tick_and_group(&world)), (source, Ok((tick, group))), "{text}");
        }
        for wrong in ["a@west@5000", "a@5,000"] {
            assert!(Selector::split(wrong, |_| false).tick_and_group(&world).is_err(), "{wrong}");
        }
    }
}
