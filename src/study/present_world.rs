//! A run's world as it is now, as an arena in which other critters can be tried.

use super::selection::Group;
use crate::config::{KeyTable, Path, Setting, StatedFamily, Stock, Thing, Value, World};
use crate::error::Result;
use crate::hex::{Cell, Drawing};
use crate::sim::Run;

impl Run {
    /// One region as a world of its own, in which any critters can be tried in its conditions. It has the region's
    /// present cells, walls, foods and darkness, its share by area of the critters and blocks, and no schedule.
    ///
    /// # Errors
    /// If there is no such region, or it has no room for what it should hold.
    pub fn region_as_world(&self, name: &str) -> Result<World> {
        self.present_world(Some(self.world().region_named(name)? + 1))
    }

    /// Its present values, walls and regions, without a schedule; or one zone of them, walled off.
    pub(crate) fn present_world(&self, zone: Option<usize>) -> Result<World> {
        let is_wall = |at| self.thing(at) == Thing::Wall;
        if let Some(zone) = zone {
            let zone_at = |at| (!is_wall(at)).then(|| self.region_at(at).map_or(0, |region| region + 1));
            return self.world().confined_to(zone.checked_sub(1), zone_at);
        }
        let (mut world, lattice, mut settings) = (self.world().unscheduled(), self.world().lattice(), Vec::new());
        let drawing = |symbol: &dyn Fn(Cell) -> char| {
            Value::Text(Drawing::from_fn(lattice.width, lattice.height, symbol).to_string().into())
        };
        let mut stated = vec![Thing::Empty; lattice.area()];
        world.by_hand().for_each(|place| stated[lattice.index(place.at)] = place.thing);
        if lattice.cells().any(|at| is_wall(at) != (stated[lattice.index(at)] == Thing::Wall)) {
            let thing = |at| match stated[lattice.index(at)] {
                _ if is_wall(at) => Thing::Wall,
                Thing::Wall => Thing::Empty,
                thing => thing,
            };
            let value = drawing(&|at| thing(at).symbol(world.species()));
            settings.push(Setting { path: Path::of(KeyTable::World, "map"), value });
            world = world.without_places();
        }
        for (number, region) in world.regions().iter().enumerate() {
            let is_within = |&at: &Cell| self.region_at(at) == Some(number);
            let stated = world.cells_of(region);
            if !stated.iter().all(is_within) || stated.len() != lattice.cells().filter(is_within).count() {
                let map = drawing(&|at| if is_within(&at) { 'x' } else { '.' });
                let values = [("map", map), ("area", Value::Area(None))];
                settings.extend(values.map(|(key, value)| Setting { path: world.region_path(region, key), value }));
            }
        }
        world.with(&settings)
    }

    /// As [`Self::present_world`]. Where there are several species, each is founded from its living members in `group`'s
    /// zone, and one that has died out there is absent.
    pub(crate) fn arena(&self, group: &Group) -> Result<World> {
        let mut world = self.present_world(group.zone)?;
        if world.species().len() == 1 || self.tick() == 0 {
            return Ok(world);
        }
        let mut residents = Group::default();
        residents.zone = group.zone;
        for (number, species) in self.world().species().iter().enumerate() {
            if let Ok(sample) = residents.sample(self, number) {
                let stock = Stock::Listed(sample.specimens().clone());
                let mut family = StatedFamily::new(&format!("resident {}", species.name), stock);
                family.species = Some(species.name.to_string());
                world = world.with_families_of(number, vec![family])?;
            } else if residents.cells(self, number).next().is_none() && self.census().total().population > 0 {
                let none = Setting { path: world.path_of(species, "count"), value: Value::Whole(0) };
                world = world.with_families_of(number, Vec::new())?.with(&[none])?;
            }
        }
        Ok(world)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_keeps_its_present_cells_its_own_values_and_its_share_of_the_rest() {
        let text = "plants.count = 80\nblocks.count = 8\nfoods.berry = { count = 50, reward = 5 }\n\
            [regions.top]\narea = [0, 0, 19, 3]\ndark = true\nfoods.berry = { count = 7, regrow = 0.5, reward = -9 }\n\
            [regions.bottom]\narea = [0, 19, 19, 19]\n[[change]]\nat = 9\nset = { regions.bottom.dark = true }";
        let mut run = Run::new(text.parse::<World>().unwrap()).unwrap();
        let top = run.world().region_named("Top").unwrap();
        run.paint_region((0..20).map(|x| Cell::new(x, 4)), Some(top as u8)).unwrap();
        let world = run.region_as_world("top").unwrap();
        let keys = "critters.count plants.count blocks.count foods.berry.count foods.berry.regrow foods.berry.reward regions.top.dark";
        let values: Vec<_> = keys.split(' ').map(|key| world.value(key).unwrap()).collect();
        assert_eq!(values, ["15", "20", "2", "7", "0.5", "-9", "true"]);
        let confined = Run::new(world.to_toml().parse().unwrap()).unwrap();
        assert!(world.lattice().cells().all(|at| (confined.thing(at) == Thing::Wall) == (at.y > 4)));
    }

    #[test]
    fn the_present_world_has_the_walls_and_regions_that_were_painted() {
        let text = "regions.top.area = [0, 0, 19, 3]\n[[place]]\nwhat = 'wall'\narea = [5, 0, 5, 19]\n\
            [[change]]\nat = 1\npaint = [{ what = 'empty', area = [5, 0, 5, 9] }, { what = 'wall', area = [9, 9, 12, 9] }]";
        let mut run = Run::new(text.parse::<World>().unwrap()).unwrap();
        assert_eq!(run.present_world(None).unwrap().to_toml(), run.world().unscheduled().to_toml());
        run.advance(2);
        run.paint_region((0..20).map(|x| Cell::new(x, 7)), Some(0)).unwrap();
        let again = Run::new(run.present_world(None).unwrap()).unwrap();
        let ground = |run: &Run, at| (run.thing(at) == Thing::Wall, run.region_at(at));
        assert!(run.world().lattice().cells().all(|at| ground(&run, at) == ground(&again, at)));
        assert_eq!([Cell::new(5, 7), Cell::new(9, 9)].map(|at| ground(&again, at)), [(false, Some(0)), (true, None)]);
    }
}
