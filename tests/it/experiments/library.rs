//! An experiment of one's own, made with the public library alone.

use std::collections::BTreeMap;
use std::io::Cursor;

use hexarium::{Action, Cell, Event, Luck, Operators, Run, Senses, Texture, Thing, TraitTable, World};

fn nursery() -> World {
    World::built_in("nursery").unwrap()
}

#[test]
fn the_census_the_cells_and_the_history_agree_with_the_summary() {
    let mut run = Run::new(nursery()).unwrap();
    let (summary, world) = (run.advance(300), nursery());
    assert_eq!((world.species_names().collect(), world.value("mateCost").unwrap()), (vec!["critter"], "-5".into()));
    let cells = (0..world.height()).flat_map(|y| (0..world.width()).map(move |x| Cell::new(x, y)));
    assert_eq!(cells.filter(|&cell| run.thing(cell) == Thing::Plant).count() as u32, run.census().plants);
    assert_eq!((run.census().total().meals, run.census().species[0].births), (summary.meals, summary.births));
    assert_eq!(run.history().points().iter().map(|point| point.species()[0].meals).sum::<u64>(), summary.meals);

    let critter = run.critters().next().unwrap();
    let (genome, senses) = (run.genome_at(critter.at).unwrap(), run.senses_at(critter.at).unwrap());
    let moving: u8 = senses.rows().map(|row| genome.get(row, Action::Move.index())).sum();
    assert_eq!(moving, critter.genome.as_ref().unwrap().sums(&senses.textures)[0]);
    assert_eq!(critter.genome.as_ref().unwrap().trait_for(2, Texture::Hard, Action::Rest), genome.get(11, 6));
}

#[test]
fn events_rebuild_every_living_genome_from_the_founders() {
    let own_mutation =
        Operators::new().mutate(|genome: &mut TraitTable, luck: &mut Luck| genome.flip(luck.below(9) as usize));
    let crossed = |how: &str| nursery().set([format!("crossover={how}"), "crossover_rate=0.8".into()]).unwrap();
    let splitting = World::built_in("reef").unwrap();
    for world in [
        crossed("one-point"),
        crossed("two-point"),
        crossed("uniform"),
        splitting,
        nursery().with_operators(own_mutation).unwrap(),
    ] {
        let mut run = Run::new(world).unwrap();
        let living =
            |run: &Run| run.critters().map(|critter| (critter.id, run.genome_at(critter.at).unwrap())).collect();
        let mut genomes: BTreeMap<u64, TraitTable> = living(&run);
        run.record_descent(true);
        while run.tick() < 60 {
            run.step();
            for event in run.events() {
                let Event::Birth { who, parents, inheritance: Some(inheritance), .. } = event else { continue };
                let mut genome = genomes[&parents[0].unwrap()].clone();
                for bit in inheritance.from_second_parent().flatten() {
                    genome.set_bit(bit, genomes[&parents[1].unwrap()].bit(bit));
                }
                inheritance.flipped().for_each(|bit| genome.flip(bit));
                genomes.insert(who.id, genome);
            }
        }
        genomes.retain(|&id, _| run.critter(id).is_some());
        assert!(run.census().total().births > 20 && genomes == living(&run));
    }
}

#[test]
fn edits_are_saved_and_wrong_ones_change_nothing() {
    let mut run = Run::new(nursery()).unwrap();
    let (critter, corner) = (run.critters().last().unwrap(), Cell::new(0, 0));
    let blank = TraitTable::blank(hexarium::Shape::CLASSIC);
    run.paint([corner], Thing::Empty).unwrap();
    run.move_critter(critter.at, corner).unwrap();
    run.set_genome(critter.id, &blank).unwrap();
    let hash = run.state_hash();
    assert!(run.paint([Cell::new(99, 0)], Thing::Wall).is_err() && run.move_critter(critter.at, corner).is_err());
    let mut save = Vec::new();
    run.write_save(&mut save).unwrap();
    let saved = Run::read_save(Cursor::new(save)).unwrap();
    assert_eq!((saved.state_hash(), saved.genome_at(corner)), (hash, Some(blank)));
}

#[test]
fn a_save_says_which_operators_it_needs_and_goes_on_with_them() {
    let operators =
        Operators::new().decide(|_: &TraitTable, _: &Senses, luck: &mut Luck| Action::numbered(luck.below(3) as usize));
    let mut run = Run::new(nursery().with_operators(operators.clone()).unwrap()).unwrap();
    run.advance(50);
    let mut save = Vec::new();
    run.write_save(&mut save).unwrap();
    assert!(Run::read_save(Cursor::new(&save)).unwrap_err().to_string().contains("needs a program's own decide"));
    assert_eq!(Run::read_save_with(Cursor::new(&save), &operators).unwrap().advance(50), run.advance(50));
}
