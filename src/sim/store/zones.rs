//! Which region each cell is in, and what stands and was eaten there. Only a world with regions or named foods keeps this.
//!
//! Zone 0 is all that lies in no region, and the regions follow.

use std::sync::Arc;

use super::grid::{Grid, PackedThing};
use crate::brain::Luck;
use crate::config::{Growth, MAX_FOODS, Thing, World};
use crate::hex::Cell;

#[derive(Clone)]
pub struct Zones {
    /// By grid index.
    of_cell: Vec<u8>,
    /// By zone: the grid indices of its cells, in reading order.
    cells: Arc<[Vec<u32>]>,
    /// By zone and food: the plants there now.
    standing: Vec<[u32; MAX_FOODS]>,
    /// By zone: the meals since tick 0 of each food, and from `MAX_FOODS` on of each species as prey.
    pub meals: Vec<Vec<u64>>,
    /// By zone.
    dark: Vec<bool>,
    /// By zone and food.
    pub rewards: Vec<[Option<i32>; MAX_FOODS]>,
    pub growths: Arc<[Growth]>,
}

impl Zones {
    /// [`Self::recount`] must follow.
    pub fn new(world: &World, grid: &Grid) -> Self {
        let count = 1 + world.regions().len();
        let mut zones = Self {
            of_cell: vec![0; grid.things.len()],
            cells: Arc::new([]),
            standing: Vec::new(),
            meals: vec![vec![0; MAX_FOODS + world.species().len()]; count],
            dark: Vec::new(),
            rewards: Vec::new(),
            growths: Arc::new([]),
        };
        for (zone, region) in (1..).zip(world.regions()) {
            world.cells_of(region).into_iter().for_each(|cell| zones.set(grid, cell, zone));
        }
        zones.adopt(world);
        zones
    }

    /// Adds a zone without cells. [`Self::adopt`] and [`Self::recount`] must follow.
    pub fn insert(&mut self, zone: usize) {
        self.of_cell.iter_mut().for_each(|own| *own += u8::from(usize::from(*own) >= zone));
        self.meals.insert(zone, vec![0; self.meals[0].len()]);
    }

    pub fn adopt(&mut self, world: &World) {
        let rewards =
            |zone| std::array::from_fn(|food| (food <= world.foods().len()).then(|| world.reward(food, zone))?);
        self.dark = std::iter::once(false).chain(world.regions().iter().map(|region| region.dark)).collect();
        self.rewards = (0..self.meals.len()).map(rewards).collect();
        self.growths = world.growths().into();
    }

    #[inline(always)]
    pub fn at(&self, grid_index: usize) -> usize {
        self.of_cell[grid_index].into()
    }

    /// [`Self::recount`] must follow.
    pub fn set(&mut self, grid: &Grid, cell: Cell, zone: u8) {
        self.of_cell[grid.index(cell)] = zone;
    }

    #[inline(always)]
    pub fn is_dark(&self, grid_index: usize) -> bool {
        self.dark[self.at(grid_index)]
    }

    #[inline(always)]
    pub fn reward(&self, grid_index: usize, food: usize) -> Option<i32> {
        self.rewards[self.at(grid_index)][food]
    }

    pub fn recount(&mut self, grid: &Grid) {
        let mut cells = vec![Vec::new(); self.meals.len()];
        self.standing = vec![[0; MAX_FOODS]; cells.len()];
        for index in grid.lattice.cells().map(|cell| grid.index(cell)) {
            let zone = self.at(index);
            cells[zone].push(index as u32);
            grid.things[index].thing().food().into_iter().for_each(|food| self.standing[zone][food] += 1);
        }
        self.cells = cells.into();
    }

    /// Where [`Self::meals`] counts a thing that can be eaten.
    pub fn meal_column(food: Thing) -> usize {
        if let Thing::Critter(species) = food { MAX_FOODS + usize::from(species) } else { food.food().unwrap_or(0) }
    }

    #[inline]
    pub fn count_meal(&mut self, grid_index: usize, food: Thing) {
        let zone = self.at(grid_index);
        self.meals[zone][Self::meal_column(food)] += 1;
        food.food().into_iter().for_each(|food| self.standing[zone][food] -= 1);
    }

    /// The plants of a food in all zones.
    pub fn total(&self, food: usize) -> u32 {
        self.standing.iter().map(|zone| zone[food]).sum()
    }

    /// The plants of a growth's food in its zones.
    #[inline]
    pub fn standing(&self, growth: &Growth) -> u32 {
        growth.zones.iter().map(|&zone| self.standing[zone][growth.food]).sum()
    }

    /// Puts up to `count` plants on a uniform choice of the empty cells of a growth's zones. `sown` hears of each grid index.
    pub fn sow(
        &mut self,
        grid: &mut Grid,
        growth: &Growth,
        mut count: u32,
        luck: &mut Luck,
        mut sown: impl FnMut(usize),
    ) {
        let Self { of_cell, cells, standing, .. } = self;
        let lists = || growth.zones.iter().map(|&zone| &cells[zone]);
        let nth_cell = |mut nth: usize| {
            lists().find_map(|list| {
                list.get(nth).copied().or_else(|| {
                    nth -= list.len();
                    None
                })
            })
        };
        let food = PackedThing::from(Thing::of_food(growth.food));
        let mut plant = |grid: &mut Grid, index: usize| {
            grid.things[index] = food;
            standing[usize::from(of_cell[index])][growth.food] += 1;
            sown(index);
        };
        // Guessing costs what is sown. After many misses, one scan of the cells is cheaper.
        let (all, mut misses) = (lists().map(Vec::len).sum::<usize>(), 0);
        while count > 0 && misses < all / 4 {
            match nth_cell(luck.below(all as u32) as usize)
                .filter(|&index| grid.things[index as usize] == PackedThing::EMPTY)
            {
                Some(index) => {
                    plant(grid, index as usize);
                    count -= 1;
                }
                None => misses += 1,
            }
        }
        if count > 0 {
            let mut empty: Vec<u32> =
                lists().flatten().copied().filter(|&index| grid.things[index as usize] == PackedThing::EMPTY).collect();
            let count = empty.len().min(count as usize);
            luck.draw_to_front(&mut empty, count);
            empty[..count].iter().for_each(|&index| plant(grid, index as usize));
        }
    }
}
