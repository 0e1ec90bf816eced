//! Critters arrive in another world as they left their own, or the user is told what they lose.

use hexarium::{Run, TraitTable, World};

use crate::kit::{Folder, assert_has};

const TOUCH_ROWS: usize = 24;

fn row(genome: &TraitTable, row: usize) -> Vec<u8> {
    (0..7).map(|action| genome.get(row, action)).collect()
}

fn opened(folder: &Folder, text: &str) -> Run {
    Run::new(World::open(folder.write("new.toml", text).path("new.toml")).unwrap()).unwrap()
}

fn sights(run: &Run) -> Vec<f64> {
    run.critters().flat_map(|critter| run.own_values_at(critter.at)).map(|(_, sight)| sight).collect()
}

/// A world that takes the critters of `old.hexsave` as a family, and one that takes them from their export.
fn both_ways(folder: &Folder, values: &str) -> [String; 2] {
    folder.ok("genome old.hexsave --export old.txt");
    [
        format!("{values}\n[[family]]\nname = 'old'\ngenomes = 'old.hexsave'"),
        format!("critters.genomes = 'old.txt'\n{values}"),
    ]
}

#[test]
fn rows_for_eyes_are_not_read_as_rows_for_a_food() {
    let folder = Folder::new();
    folder.ok("run evol1 --set sight=2 --ticks 0 --save old.hexsave");
    for text in both_ways(&folder, "critters.eats = ['plant', 'berry']\nfoods.berry.count = 9") {
        for genome in opened(&folder, &text).genomes(0) {
            assert!((0..6).all(|position| row(&genome, TOUCH_ROWS + position) == row(&genome, 4 * position + 1)));
        }
        assert_has(&folder.warnings("run new.toml --ticks 0"), &["lose their genomes' rows for eyes"]);
    }
}

#[test]
fn foods_go_by_name() {
    let (folder, foods) = (Folder::new(), |other| {
        format!("critters.eats = ['nut', '{other}']\nfoods = {{ nut.count = 9, {other}.count = 9 }}")
    });
    let old = opened(&folder, &foods("berry"));
    folder.ok("run new.toml --ticks 0 --save old.hexsave");
    for text in both_ways(&folder, &foods("toadstool")) {
        for genome in opened(&folder, &text).genomes(0) {
            let before =
                old.genomes(0).find(|old| (0..TOUCH_ROWS).all(|nth| row(old, nth) == row(&genome, nth))).unwrap();
            assert!(
                (0..6).all(|position| row(&genome, TOUCH_ROWS + position) == row(&before, TOUCH_ROWS + 6 + position))
            );
        }
    }
}

#[test]
fn other_bits_a_trait_are_refused_even_at_the_same_length() {
    let folder = Folder::new();
    folder.ok("run evol1 --set bits_per_trait=4 --ticks 0 --save old.hexsave");
    let four_foods =
        "critters.eats = ['a', 'b', 'c', 'd']\nfoods = { a.count = 1, b.count = 1, c.count = 1, d.count = 1 }";
    for text in both_ways(&folder, four_foods) {
        assert_has(&folder.write("new.toml", text).refused("run new.toml --ticks 0"), &["has 4 bits a trait"]);
    }
}

#[test]
fn evolved_values_travel_and_are_passed_on_where_they_do_not_evolve() {
    let folder = Folder::new();
    folder.ok("run nursery --set evolves=sight --set sight=5 --set step_rate=0 --ticks 0 --save old.hexsave");
    for text in both_ways(&folder, "base = 'nursery'\ncritters.eyes = true\ncritters.step_rate = 1") {
        let mut run = opened(&folder, &text);
        assert!(run.advance(100).births > 100);
        assert_eq!(sights(&run), [5.0; 60]);
        assert_eq!(folder.warnings("run new.toml --ticks 9 --save new.hexsave"), "");
        folder.ok("verify new.hexsave");
    }
    folder.ok("run nursery --ticks 0 --save blind.hexsave");
    let mixed = "critters = { count = 120, eyes = true }\nfamily = [{ name = 'a', genomes = ['old.hexsave', 'blind.hexsave'] }]";
    assert_eq!(sights(&opened(&folder, mixed)).iter().sum::<f64>(), 5.0 * 60.0);
}

#[test]
fn genes_travel_by_name() {
    let folder = Folder::new();
    folder.ok("run mendel --set genes.coat.alleles.d=1 --ticks 0 --save old.hexsave");
    for text in both_ways(&folder, "genes = { beak.alleles.B = 1, coat.alleles = { A = 1, d = 0 } }") {
        let run = opened(&folder, &text);
        assert!(run.critters().all(|critter| run.genes_at(critter.at).into_values().eq(["B/B", "d/d"])));
    }
    folder.write("new.toml", &both_ways(&folder, "")[0]);
    assert_has(&folder.warnings("run new.toml --ticks 0"), &["lose their genotypes of coat"]);
}
