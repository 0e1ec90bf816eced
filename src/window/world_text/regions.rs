//! Regions that are painted go into their maps, at any tick, since they stay where they are.

use super::text::WorldText;
use crate::config::{Edit, Entry, Setting, Value, plain};
use crate::error::Result;
use crate::hex::{Cell, Drawing};
use crate::sim::Run;

/// The cells of each stroke among the last `entries` of `run`, and the name of the region that it painted.
fn strokes_among<'a>(entries: &'a [Entry], run: &'a Run) -> Vec<(&'a [Cell], Option<&'a str>)> {
    // A stroke has the number that its region had then. A region that was added since may have shifted it.
    let (mut names, mut strokes) = (run.world().region_names().collect::<Vec<_>>(), Vec::new());
    for entry in entries.iter().rev() {
        match &entry.edit {
            Edit::AddRegion(added) => names.retain(|name| plain(name) != plain(added)),
            Edit::PaintRegion { cells, region } => strokes.push((&cells[..], region.map(|n| names[usize::from(n)]))),
            _ => {}
        }
    }
    strokes.reverse();
    strokes
}

impl WorldText {
    /// This text with the regions that were painted among `entries`. One that has changed is drawn in place of its `area`.
    pub(super) fn with_painted_regions(&self, run: &Run, entries: &[Entry]) -> Result<Self> {
        let strokes = strokes_among(entries, run);
        if strokes.is_empty() {
            return Ok(self.clone());
        }
        let (world, lattice) = (&self.world, self.world.lattice());
        self.check_room_for_maps(world.regions().len())?;
        let mut stated = vec![None; lattice.area()];
        for (number, region) in (0u8..).zip(world.regions()) {
            world.cells_of(region).into_iter().for_each(|cell| stated[lattice.index(cell)] = Some(number));
        }
        let mut painted = stated.clone();
        for (cells, name) in strokes {
            // The text may have other regions than the living world, and so number them differently.
            let own = world.region_names().position(|own| Some(own) == name).map(|own| own as u8);
            cells.iter().filter(|&&cell| lattice.contains(cell)).for_each(|&cell| painted[lattice.index(cell)] = own);
        }
        let mut settings = Vec::new();
        for (number, region) in (0u8..).zip(world.regions()) {
            if stated.iter().zip(&painted).any(|(&before, &after)| (before == Some(number)) != (after == Some(number)))
            {
                let symbol = |cell: Cell| if painted[lattice.index(cell)] == Some(number) { 'x' } else { '.' };
                let map = Drawing::from_fn(lattice.width, lattice.height, symbol).to_string();
                settings.push(Setting { path: world.region_path(region, "map"), value: Value::Text(map.into()) });
                let no_area = || Setting { path: world.region_path(region, "area"), value: Value::Area(None) };
                settings.extend(region.area.is_some().then(no_area));
            }
        }
        self.with(&settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Thing, World};

    /// The run that the text of `run` starts.
    fn next_of(run: &Run) -> Run {
        let text = WorldText::of_run(run);
        assert!(text.painting_fault.is_none(), "{:?}", text.painting_fault);
        Run::new(text.text.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_text_holds_painted_regions_and_foods_and_a_gap_in_a_wall_that_is_an_area() {
        let mut run = Run::new(World::built_in("valleys").unwrap()).unwrap();
        let [berry, gap] = [Cell::new(3, 3), Cell::new(30, 7)];
        run.paint([berry], Thing::Empty).unwrap();
        run.paint([berry], Thing::Food(0)).unwrap();
        run.advance(3);
        run.paint([gap], Thing::Empty).unwrap();
        run.paint_region((0..9).map(|x| Cell::new(x, 5)), Some(0)).unwrap();
        run.paint_region([Cell::new(50, 9)], None).unwrap();

        let next = next_of(&run);
        let layout = |run: &Run| {
            let cells = run.world().lattice().cells();
            cells.map(|cell| (run.region_at(cell), run.thing(cell) == Thing::Wall)).collect::<Vec<_>>()
        };
        assert!(layout(&next) == layout(&run));
        assert!(next.world().by_hand().any(|place| (place.at, place.thing) == (berry, Thing::Food(0))));
        assert_eq!([next.census().plants, next.census().total().population], [440, 240]);
    }

    #[test]
    fn regions_that_are_added_to_a_living_world_reach_the_text_with_their_own_cells() {
        let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        run.advance(3);
        for (name, row) in [("south", 9), ("north", 2)] {
            run.edit(Edit::AddRegion(name.into())).unwrap();
            run.edit(Edit::PaintRegion { cells: vec![Cell::new(4, row)], region: Some(0) }).unwrap();
        }
        let _ = run.set(["regions.south.plants.reward=-5"]).unwrap();
        let next = next_of(&run);
        assert_eq!([2, 5, 9].map(|row| next.region_at(Cell::new(4, row))), [Some(0), None, Some(1)]);
        assert_eq!(next.world().reward(0, 2), Some(-5));
    }

    #[test]
    fn erasing_one_critter_of_an_area_leaves_the_others_as_they_are_stated() {
        let world = "critters.count = 0\n[[place]]\nwhat = 'critter'\narea = [2, 2, 4, 3]\nstrength = 7";
        let mut run = Run::new(world.parse().unwrap()).unwrap();
        run.paint([Cell::new(3, 2)], Thing::Empty).unwrap();
        assert_eq!(next_of(&run).critters().map(|critter| critter.strength).collect::<Vec<_>>(), [7; 5]);
    }
}
