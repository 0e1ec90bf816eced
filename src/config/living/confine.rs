//! One region as a world of its own, in which any critters can be tried in that region's conditions.

use crate::config::keys::critters::KEYS_WITH_ROWS;
use crate::config::text::source::Origin;
use crate::config::{KeyTable, Path, Setting, Value, World, advice, excerpt, plain};
use crate::error::{Error, Result};
use crate::hex::{Area, Cell, Drawing};

impl World {
    /// The place of a region among [`Self::region_names`].
    pub(crate) fn region_named(&self, name: &str) -> Result<usize> {
        self.region_names().position(|known| plain(known) == plain(name)).ok_or_else(|| {
            let known: Vec<&str> = self.region_names().collect();
            let advice = if known.is_empty() { "this world has no regions".into() } else { advice(name, &known) };
            Error::input(format!("no region is named {:?}; {advice}", excerpt(name)))
        })
    }

    /// This world with walls everywhere but in one region. That keeps its darkness, its foods' counts and rewards,
    /// and by area its share of all else. It has no schedule, places or families. `zone_at` is `None` for a wall.
    /// Without a region, it keeps the cells that lie in none.
    pub(crate) fn confined_to(&self, region: Option<usize>, zone_at: impl Fn(Cell) -> Option<usize>) -> Result<Self> {
        let (lattice, zone) = (self.lattice(), region.map_or(0, |region| region + 1));
        let kept = region.map(|region| &self.regions[region]);
        let mut open_cells = vec![0u64; self.regions.len() + 1];
        lattice.cells().filter_map(&zone_at).for_each(|zone| open_cells[zone] += 1);
        if open_cells[zone] == 0 {
            let place = kept.map_or("the rest of the world".into(), |kept| format!("the region {}", kept.name));
            return Err(Error::input(format!("{place} has no open cell")));
        }
        let part = |count: u32, cells: u64| ((u64::from(count) * open_cells[zone] + cells / 2) / cells) as i64;
        let share = |count, cells| Value::Whole(part(count, cells));
        let all_cells = open_cells.iter().sum();

        let map =
            Drawing::from_fn(lattice.width, lattice.height, |at| if zone_at(at) == Some(zone) { '.' } else { '#' });
        let everywhere = Area { first: Cell::new(0, 0), last: Cell::new(lattice.width - 1, lattice.height - 1) };
        let mut settings = Vec::new();
        let mut set = |path, value| settings.push(Setting { path, value });
        set(Path::of(KeyTable::World, "map"), Value::Text(map.to_string().into()));
        if let Some(kept) = kept {
            set(self.region_path(kept, "area"), Value::Area(Some(everywhere)));
            set(self.region_path(kept, "dark"), Value::Flag(kept.dark));
        }
        set(Path::of(KeyTable::Blocks, "count"), share(self.blocks.count.max(self.layout.by_hand.blocks), all_cells));
        for (number, species) in self.species.iter().enumerate() {
            let founders = self.founders(number);
            set(self.path_of(species, "count"), Value::Whole(part(founders, all_cells).max(founders.min(1).into())));
        }
        for growth in self.growths().iter().filter(|growth| growth.zones.contains(&zone)) {
            let path = |key| self.food_path(growth.food, None, key);
            set(path("count"), share(growth.count, growth.zones.iter().map(|&zone| open_cells[zone]).sum()));
            set(path("regrow"), Value::Real(growth.regrow));
            self.reward(growth.food, zone).into_iter().for_each(|gain| set(path("reward"), Value::Whole(gain.into())));
        }

        let mut stated = self.unscheduled().stated;
        (stated.places, stated.families) = (None, None);
        stated.regions.retain(|name, _| kept.is_some_and(|kept| *name == kept.name));
        let is_kept = |path: &Path| {
            path.key.table != KeyTable::Plants && path.key.live && path.region.as_ref() == kept.map(|kept| &kept.name)
        };
        stated.values.retain(|path, _| path.region.is_none() || is_kept(path));
        stated.set(&settings, &Origin::default())?;
        Self::resolve(stated)
    }

    /// For [`Self::with`] to draw a whole map.
    pub(crate) fn without_places(mut self) -> Self {
        self.stated.places = None;
        self
    }

    /// Without its schedule. Genomes keep the rows that they have for a scheduled `sight` or `prey_ratio`.
    pub(crate) fn unscheduled(&self) -> Self {
        let mut world = self.scheduled(Vec::new());
        for (species, (_, rows)) in self.species.iter().flat_map(|species| KEYS_WITH_ROWS.map(|keys| (species, keys))) {
            if species.get(rows) == Some(Value::Flag(true)) {
                world.stated.values.insert(self.path_of(species, rows), (Value::Flag(true), Origin::default()));
            }
        }
        world
    }
}
