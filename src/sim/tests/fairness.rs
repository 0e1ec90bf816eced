//! The order of turns, the cull and regrowth favour no critter, place or direction.

use rayon::prelude::*;

use super::*;
use crate::brain::Action::{Move, Rest};
use crate::hex::{Edges, Heading, Lattice};

/// Four bands, of which the first and last meet round the torus at an odd height.
const TALL: Lattice = Lattice::new(5, 17, Edges::Wrap);

fn picture(token: impl Fn(Cell) -> String) -> String {
    let row = |y| (0..TALL.width).map(|x| token(Cell::new(x, y)) + " ").collect::<String>() + "\n";
    (0..TALL.height).map(row).collect()
}

/// How often, of 400, the critter on the first side gets the plant. Bystanders would upset a fixed
/// order with a random start.
fn contest(plant: Cell, sides: [usize; 2], split: bool) -> usize {
    let rivals = sides.map(|side| TALL.neighbour(plant, Heading::new(side)).unwrap());
    let token = |cell| match rivals.iter().position(|&rival| rival == cell) {
        Some(rival) => format!("c{}", ARROWS[(sides[rival] + 3) % 6]),
        None if cell == plant => "*".into(),
        None if cell.x == 4 && cell.y % 2 == 0 => "c→".into(),
        None => ".".into(),
    };
    let critters = TALL.cells().filter(|&cell| token(cell).starts_with('c'));
    let cast: Vec<_> = critters.map(|cell| (50, if rivals.contains(&cell) { Move } else { Rest })).collect();
    let run = Run::new(drawn(&picture(token), "", &cast)).unwrap();
    let run = if split { run.in_narrow_bands() } else { run };
    let first = run.critter_at(rivals[0]).unwrap().id;
    run.futures(400).filter(|run| run.critter_at(plant).unwrap().id == first).count()
}

#[test]
fn two_that_face_one_plant_each_get_it_half_the_time() {
    let pairs = (0..6).flat_map(|first| (first + 1..6).map(move |second| [first, second]));
    let places = [(2, false), (0, true), (2, true), (4, true), (5, true), (8, true), (9, true), (16, true)];
    let contests: Vec<_> = pairs.flat_map(|sides| places.map(|(y, split)| (Cell::new(1, y), sides, split))).collect();
    contests.into_par_iter().for_each(|(plant, sides, split)| {
        let wins = contest(plant, sides, split);
        assert!(wins.abs_diff(200) <= 40, "{wins} of 400 at {plant}, from {sides:?}");
    });
}

#[test]
fn species_take_turns_to_go_first() {
    let picture = "
        .  .  .  .
          a→ *  b← .
        .  .  .  .";
    let run = scene(picture, "[species.a]\n[species.b]", &[(50, Move); 2]);
    assert!(run.futures(2000).filter(|run| run.at(1, 1).species == 0).count().abs_diff(1000) < 90);
}

#[test]
fn when_all_tie_each_is_as_likely_to_be_replaced() {
    let token = |cell: Cell| if cell.x == 0 || cell == Cell::new(1, 0) { "c→" } else { "." }.to_owned();
    let mut cast = [(100, Rest); 18];
    cast[0].1 = Move;
    let run = scene(&picture(token), "[critters]\nmate_cost = 0\nrest_cost = 0", &cast).grown_up();
    let mut replaced = [0u32; 18];
    for run in run.futures(4500) {
        (1..=18).filter(|&id| run.critter(id).is_none()).for_each(|id| replaced[id as usize - 1] += 1);
    }
    assert!(replaced.iter().all(|count| count.abs_diff(500) < 85), "{replaced:?}");
}

#[test]
fn a_plant_grows_on_any_empty_cell_however_the_bands_are_filled() {
    let token = |cell: Cell| if cell.x * 4 < cell.y { "#" } else { "." }.to_owned();
    for plants in [5, 43] {
        let mut run = scene(&picture(token), "", &[]);
        let _ = run.set([format!("plants.count={plants}"), "regrow=1".into()]).unwrap();
        let empty: Vec<Cell> = TALL.cells().filter(|&cell| run.thing(cell) == Thing::Empty).collect();
        let futures: Vec<Run> = run.futures(3000).collect();
        let chance = f64::from(plants) / empty.len() as f64;
        for &cell in &empty {
            let share = futures.iter().filter(|run| run.thing(cell) == Thing::Plant).count() as f64 / 3000.0;
            assert!((share - chance).abs() < 4.0 * (chance * (1.0 - chance) / 3000.0).sqrt(), "{share} at {cell}");
        }
    }
}

#[test]
fn founders_start_anywhere_and_face_any_way() {
    let world: World = "world = { width = 3, height = 3 }\nplants.count = 4\ncritters.count = 3".parse().unwrap();
    let (mut cells, mut headings) = ([0u32; 9], [0u32; 6]);
    for seed in 0..1500 {
        for critter in Run::new(world.with_seed(seed)).unwrap().critters() {
            cells[world.lattice().index(critter.at)] += 1;
            headings[critter.heading.index()] += 1;
        }
    }
    assert!(cells.iter().all(|count| count.abs_diff(500) < 75), "{cells:?}");
    assert!(headings.iter().all(|count| count.abs_diff(750) < 100), "{headings:?}");
}
