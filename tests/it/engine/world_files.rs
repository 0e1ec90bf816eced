//! World files as people save and type them, and as they get them wrong.

use hexarium::World;

use crate::kit::{Folder, assert_has};

const CLEAN: &str = r#"title = "Café"
[world]
edges = "walls"
map = """
. * .
 c . #
. B .
"""
[plants]
regrow = 1.0
[critters]
count = 2
mate_cost = -5
[[change]]
at = 10
set = { critters.mate_cost = -6 }
"#;

fn resolved(text: &str) -> String {
    text.parse::<World>().unwrap().to_toml()
}

#[test]
fn a_file_means_the_same_however_it_is_saved_or_typed() {
    let folder = Folder::new();
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let typed = [
        ("1.0", "1"),
        ("= 2", "= 2.0"),
        ("mate_cost", "mateCost"),
        ("mate_cost", "Mate-Cost"),
        ("mate_cost", "MATE_COST"),
        ("\"walls\"", "'Walls'"),
        ("[critters]", "[Critters]"),
        ("[[change]]", "[[Change]]"),
        (" = ", "\t=\t"),
        ("-5\n", "-5  # cheap\n\n"),
    ];
    let variants = typed.map(|(clean, other)| CLEAN.replace(clean, other).into_bytes()).into_iter().chain([
        CLEAN.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ]);
    for bytes in variants {
        assert_eq!(
            folder.write("a.toml", &bytes).ok("check a.toml"),
            resolved(CLEAN),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_fault_is_told_with_its_file_line_key_and_what_is_allowed() {
    let folder = Folder::new();
    let faults: &[(&str, &[&str])] = &[
        ("[critters]\nmate_cots = -5", &["line 2", "mate_cots", "did you mean mate_cost"]),
        ("[plants]\nmate_cost = -5", &["line 2", "belongs in [critters]"]),
        ("[critters]\nseed = 5", &["line 2", "before any table"]),
        ("[plant]\ncount = 5", &["line 1", "did you mean plants"]),
        ("[critters]\nmate_cost = -5\nmateCost = -6", &["line 3", "another spelling", "line 2"]),
        ("[critters]\nmove_cost = 1", &["line 2", "critters.move_cost is 1", "zero or negative"]),
        ("[critters]\ncount = 60.5", &["line 2", "60.5", "whole number"]),
        ("[plants]\nregrow = 1.5", &["line 2", "plants.regrow is 1.5", "from 0 to 1"]),
        ("[plants]\nregrow = nan", &["line 2", "is nan"]),
        ("[plants]\nregrow = 0,5", &["line 2", "regrow is 0,5", "decimal comma"]),
        ("[world]\nedges = wrap", &["line 2", "\"wrap\" or \"walls\""]),
        ("[world]\nedges = “wrap”", &["line 2", "straight quotes"]),
        ("[world]\n\u{a0}width = 9", &["line 2", "no-break space"]),
        ("[critters]\nmate_cost = −5", &["line 2", "hyphen"]),
        ("```toml\nseed = 1\n```", &["line 1", "backticks"]),
        ("seed = '3'", &["line 1", "without quotes"]),
        ("[world]\nwidth = 2", &["line 2", "from 3 to 16384"]),
        ("[world]\nwidth = 16385", &["line 2", "16384"]),
        ("[critters]\ncount = 50000001", &["line 2", "50000000"]),
        ("[critters]\nstrength = 1000001", &["line 2", "1000000"]),
        ("seed = 9007199254740993", &["line 1", "2^53"]),
        ("world = { width = 4, height = 4 }\nplants.count = 10\ncritters.count = 7", &["17 things", "16 cells"]),
        ("[world]\nmap = '''\n. . .\n. x .\n. . .'''", &["line 4", "'x' at [1, 1]", "c critter"]),
        ("[world]\nmap = '''\n. . .\n. .\n. . .'''", &["line 4", "2 cells"]),
        ("place = [{ what = 'plant', at = [1, 1] },\n{ what = 'wall', at = [1, 1] }]", &["line 2", "one cell"]),
        ("[[place]]\nwhat = 'plant'\nat = [20, 0]", &["outside", "[19, 19]"]),
        ("[[place]]\nwhat = 'critter'\nat = [0, 0]\ngenome = '0101'", &["line 4", "336"]),
        ("[[change]]\nat = 5\nset = { world.width = 9 }", &["line 3", "cannot be scheduled"]),
        ("[[change]]\nat = 5\nset = { plants.count = 399 }", &["do not fit", "tick 5"]),
        ("base = 'a.toml'", &["line 1", "leads back to itself"]),
        ("base = 'nowhere.toml'", &["line 1", "nowhere.toml"]),
        ("[species.wall]", &["line 1", "cannot be named"]),
        ("[species.shark]\neats = ['fsh']\n[species.fish]", &["line 2", "did you mean fish"]),
        ("[species.shark]\neats = ['shark']", &["line 2", "itself"]),
        ("[critters]\nsplit_at = 50", &["line 2", "fixed population"]),
        ("[critters]\npopulation = 'open'\nsplit_at = 500", &["line 3", "max_strength"]),
        ("[critters]\nbrain = 'piler'\nevolve = true", &["line 3", "only a genome"]),
        ("[critters]\nperfect_genomes = true\nbits_per_trait = 1", &["line 2", "bits_per_trait"]),
    ];
    for (text, parts) in faults {
        let message = folder.write("a.toml", text).refused("check a.toml");
        assert_has(&message, parts);
        assert_has(&message, &["a.toml"]);
    }
    assert_has(&folder.write("a.toml", b"seed = 1\ntitle = 'Caf\xe9'").refused("check a.toml"), &["line 2", "UTF-8"]);
    assert_has(&folder.write("a.toml", vec![b'#'; (16 << 20) + 1]).refused("check a.toml"), &["16 MiB"]);
}

#[test]
fn an_empty_file_has_evol1s_values() {
    let values = |text: String| text.split_once("[world]").unwrap().1.to_owned();
    assert_eq!(values(resolved("")), values(resolved("base = 'evol1'")));
}

#[test]
fn over_a_base_tables_merge_and_lists_replace() {
    let folder = Folder::new();
    folder.write("class/base.toml", CLEAN);
    folder.write(
        "class/mine/a.toml",
        "base = '../base.toml'\ncritters.eat_reward = 9\nchange = [{ at = 7, set.regrow = 0 }]",
    );
    let merged = folder.ok("check class/mine/a.toml");
    assert_has(&merged, &["Café", "mate_cost = -5", "eat_reward = 9", "at = 7"]);
    assert!(!merged.contains("at = 10"));
}

#[test]
fn what_is_put_down_by_hand_counts_towards_its_count() {
    let counts = |text: &str| {
        let summary = hexarium::Run::new(text.parse().unwrap()).unwrap().advance(0);
        (summary.population, summary.plants, summary.blocks)
    };
    assert_eq!(counts(CLEAN), (2, 1, 1));
    assert_eq!(
        counts("plants.count = 1\nplace = [{ what = 'plant', at = [0, 0] }, { what = 'plant', at = [0, 1] }]"),
        (60, 2, 0)
    );
}

#[test]
fn species_share_what_critters_states() {
    let world = resolved("critters.count = 7\n[species.zebra]\n[species.ant]\ncount = 2\nevolve = false");
    let (ant, zebra) = world.split_once("[species.ant]").unwrap().1.split_once("[species.zebra]").unwrap();
    assert_has(ant, &["count = 2", "symbol = \"a\"", "brain = \"learner\""]);
    let summary = hexarium::Run::new(world.parse().unwrap()).unwrap().advance(0);
    assert_eq!((summary.species["zebra"].population, zebra.contains("symbol = \"z\"")), (7, true));
}

#[test]
fn what_regions_rewards_or_families_overrule_is_named() {
    let folder = Folder::new();
    folder
        .write("bare.toml", "[regions.a]\nplants.count = 90")
        .write("small.toml", "[regions.a]\narea = [0, 0, 2, 2]\nplants.count = 90");
    folder.write("uneaten.toml", "foods.berry.count = 9");
    for (arguments, cause) in [
        ("valleys --set plants.count=10", "set regions.east.plants.count or regions.west.plants.count"),
        ("valleys --set eat_reward=10", "has a reward of its own"),
        ("valleys --set foods.berry.reward=10", "the regions overrule it"),
        ("rivals --set critters.count=3", "belong to its families"),
        ("bare.toml", "the region a has no cells"),
        ("small.toml", "the region a has only 9 cells"),
        ("uneaten.toml", "nobody eats the food berry"),
    ] {
        assert_has(&folder.warnings(&format!("run {arguments} --ticks 0")), &[cause]);
    }
    assert_eq!(folder.warnings("run valleys --set regions.east.plants.count=10 --ticks 0"), "");
}
