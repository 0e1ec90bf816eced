//! Small drawn worlds, and what must hold of any state.

mod bodies;
mod builders;
mod edits;
mod fairness;
mod families;
mod food_chains;
mod genealogy;
mod genes;
mod mating;
mod places;
mod random_worlds;
mod rules;
mod saving;
mod senses;
mod shortcuts;
mod splitting;

use super::store::{Bands, CritterRef, Roster};
use super::{Critter, Run};
use crate::brain::{Action, Shape, Texture, TraitTable};
use crate::config::{Thing, World};
use crate::hex::Cell;

const ARROWS: [char; 6] = ['→', '↘', '↙', '←', '↖', '↗'];

/// The genome that takes one action whatever it feels.
fn always(action: Action) -> TraitTable {
    let mut genome = TraitTable::blank(Shape::CLASSIC);
    Texture::ALL.into_iter().for_each(|texture| genome.set(texture as usize, action.index(), 3));
    genome
}

fn tokens(picture: &str) -> Vec<Vec<&str>> {
    picture.trim().lines().map(|row| row.split_whitespace().collect()).collect()
}

/// A world as drawn, where a critter is its symbol and an arrow. `cast` has each critter's strength
/// and, for a genome, its one action; in reading order, which is that of their ids, from 1.
fn drawn(picture: &str, values: &str, cast: &[(i32, Action)]) -> World {
    let rows = tokens(picture);
    let terrain = |token: &&str| if token.contains(ARROWS) { "." } else { token }.to_owned();
    let map: Vec<String> = rows.iter().map(|row| row.iter().map(terrain).collect()).collect();
    let mut text = format!("world.map = '''\n{}'''\n{values}\n", map.join("\n"));
    let (species, mut cast) = (text.parse::<World>().unwrap().species().to_vec(), cast.iter());
    for (y, row) in rows.iter().enumerate() {
        for (x, token) in row.iter().enumerate() {
            let Some(heading) = ARROWS.iter().position(|&arrow| token.ends_with(arrow)) else { continue };
            let species = species.iter().find(|species| token.starts_with(species.symbol)).unwrap();
            let (name, &(strength, action)) = (&species.name, cast.next().unwrap());
            text +=
                &format!("[[place]]\nwhat = '{name}'\nat = [{x}, {y}]\nheading = {heading}\nstrength = {strength}\n");
            if species.has_genome() {
                text += &format!("genome = '{}'\n", always(action));
            }
        }
    }
    text.parse().unwrap()
}

/// A drawn world in which nothing regrows, in bands of four rows if it has eight or more.
fn scene(picture: &str, values: &str, cast: &[(i32, Action)]) -> Run {
    Run::new(drawn(picture, values, cast).set(["regrow=0"]).unwrap()).unwrap().in_narrow_bands()
}

impl Run {
    /// Splits the world as if it were large.
    fn in_narrow_bands(mut self) -> Self {
        self.state.bands = Bands::of_rows(self.world(), 4);
        self.state.rosters.fill(Roster::default());
        self.state.threaded_from = 0;
        self.state.recount();
        self
    }

    /// Lets the refractory period pass with nobody acting.
    fn grown_up(mut self) -> Self {
        self.state.tick = 1000;
        self.shortcuts.prepare(&mut self.state, self.values.world());
        self
    }

    fn stepped(mut self) -> Self {
        self.step();
        self.assert_sound();
        self
    }

    /// The next tick, with each of many seeds.
    fn futures(&self, seeds: u64) -> impl Iterator<Item = Self> {
        (0..seeds).map(|seed| {
            let mut run = self.clone();
            (run.state.seed, run.state.threaded_from) = (seed, usize::MAX);
            run.step();
            run
        })
    }

    fn at(&self, x: u16, y: u16) -> Critter {
        self.critter_at(Cell::new(x, y)).unwrap()
    }

    fn strengths(&self) -> Vec<u32> {
        let mut critters: Vec<_> = self.critters().collect();
        critters.sort_by_key(|critter| critter.id);
        critters.iter().map(|critter| critter.strength).collect()
    }

    fn token(&self, cell: Cell) -> String {
        let arrow = self.critter_at(cell).map(|critter| ARROWS[critter.heading.index()]);
        std::iter::once(self.thing(cell).symbol(self.world().species())).chain(arrow).collect()
    }

    #[track_caller]
    fn assert_looks(&self, picture: &str) {
        let lattice = self.world().lattice();
        let row = |y| (0..lattice.width).map(|x| self.token(Cell::new(x, y))).collect::<Vec<_>>();
        assert_eq!((0..lattice.height).map(row).collect::<Vec<_>>(), tokens(picture));
    }

    /// The grid, the components and the running counts all tell the same story.
    #[track_caller]
    fn assert_sound(&self) {
        let state = &self.state;
        for (species, values) in state.species.iter().enumerate() {
            for (slot, body) in state.bodies(species).iter().enumerate() {
                assert_eq!(state.critter_at(body.pose.cell()), Some(CritterRef { species, slot }));
                assert!((0..=values.greatest_strength()).contains(&body.strength));
            }
        }
        let occupied = state.grid.lattice.cells().filter(|&cell| matches!(self.thing(cell), Thing::Critter(_)));
        let ids: std::collections::BTreeSet<u64> = self.critters().map(|critter| critter.id).collect();
        assert_eq!([occupied.count(), ids.len()], [self.census().total().population as usize; 2]);
        let mut recounted = state.clone();
        recounted.recount();
        for (kept, counted) in state.zones.iter().zip(&recounted.zones) {
            assert!(kept.growths.iter().all(|growth| kept.standing(growth) == counted.standing(growth)));
        }
        assert_eq!((&recounted.census, &recounted.terrain_counts), (&state.census, &state.terrain_counts));
    }
}
