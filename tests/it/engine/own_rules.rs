//! A program's own rule changes a run through its journal, so the save stands without the program.

use hexarium::{Attributes, Cell, Run, Thing};

use crate::kit::{Folder, assert_has, own_seed};

fn ids(run: &Run) -> Vec<u64> {
    run.critters().map(|critter| critter.id).collect()
}

fn empty_cell(run: &Run) -> Cell {
    (0..).map(|x| Cell::from([x, 3])).find(|&cell| run.thing(cell) == Thing::Empty).unwrap()
}

#[test]
fn a_run_under_a_rule_is_verified_and_traced_without_it_and_says_so_once() {
    let (folder, mut run) = (Folder::new(), own_seed("mendel", &["inherits=size"]));
    let rule = |run: &mut Run| {
        let (living, nth) = (ids(run), run.luck().below(500) as usize);
        run.remove(&living[nth..nth + 3])?;
        let genes = [("coat".into(), vec!["d/d".into()])].into();
        run.update(
            &living[..nth.min(2)],
            Attributes { genes, values: [("size".into(), vec![3.0])].into(), ..Default::default() },
        )?;
        run.add(0, &[empty_cell(run)], Attributes { strength: vec![7], ..Default::default() }).map(drop)
    };
    let summary = run.advance_with_rule(20, "meddling", 2, rule).unwrap();
    assert_eq!(summary.population, 610);
    assert_eq!(
        run.history().stages().iter().flat_map(|stage| &stage.changes).collect::<Vec<_>>(),
        ["the rule meddling acts"]
    );
    run.save(folder.path("ruled.hexsave")).unwrap();
    assert_has(&folder.ok("verify ruled.hexsave"), &["the rule meddling made 30 edit(s)"]);
    folder.ok("ancestry ruled.hexsave --no-costs");
    assert_has(&folder.warnings("run ruled.hexsave --ticks 1"), &["goes on without that rule"]);
}

#[test]
fn a_batch_with_one_fault_changes_nothing() {
    let mut run = own_seed("mendel", &["inherits=size"]);
    let (hash, taken, free) = (run.state_hash(), run.critter(1).unwrap().at, empty_cell(&run));
    let sizes = |sizes: &[f64]| Attributes { values: [("size".into(), sizes.into())].into(), ..Default::default() };
    let coats = Attributes { genes: [("coat".into(), vec!["D/d".into(), "D/x".into()])].into(), ..Default::default() };
    for (outcome, cause) in [
        (run.remove(&[1, 9999]), "critter 9999 is not alive"),
        (run.update(&[1, 1], sizes(&[2.0])), "named twice"),
        (run.update(&[1, 2], sizes(&[2.0, 0.5])), "size is 0.5, but must be a number from 1 to 64"),
        (run.update(&[1, 2, 3], sizes(&[2.0, 3.0])), "size has 2 items, but there are 3 critters"),
        (run.update(&[1, 2], coats), "no allele \"x\""),
        (run.add(0, &[free, taken], Attributes::default()).map(drop), "is not free"),
        (run.add(1, &[free], Attributes::default()).map(drop), "no such species"),
    ] {
        assert_has(&outcome.unwrap_err().to_string(), &[cause]);
    }
    assert_eq!(run.state_hash(), hash);
}

#[test]
fn neighbours_are_mutual() {
    let run = own_seed("mendel", &[]);
    let sides: std::collections::BTreeMap<u64, [u64; 6]> = ids(&run).into_iter().zip(run.neighbours()).collect();
    let pairs: Vec<_> = sides
        .iter()
        .flat_map(|(&id, others)| (0..6).map(move |side| (id, side, others[side])))
        .filter(|pair| pair.2 != 0)
        .collect();
    assert!(pairs.len() > 600 && pairs.iter().all(|&(id, side, other)| sides[&other][(side + 3) % 6] == id));
}

#[test]
fn a_column_follows_births_and_is_saved() {
    let (folder, mut run) = (Folder::new(), own_seed("nursery", &[]));
    for (name, is_inherited) in [("infected", false), ("tag", true)] {
        run.add_column(name, 0.0, is_inherited).unwrap();
        run.set_column(name, &ids(&run), &[5.0]).unwrap();
    }
    run.record("count", 3.0).unwrap();
    assert_eq!(run.advance(50).state_hash, own_seed("nursery", &[]).advance(50).state_hash);
    run.save(folder.path("noted.hexsave")).unwrap();
    let mut run = Run::read_save(std::fs::File::open(folder.path("noted.hexsave")).unwrap()).unwrap();
    run.advance(450);
    let totals: Vec<f64> = run.columns().map(|(_, number)| ids(&run).into_iter().map(number).sum()).collect();
    assert_eq!((totals, Vec::from_iter(run.recorded())), (vec![0.0, 300.0], vec![("count", &[(0, 3.0)][..])]));
}
