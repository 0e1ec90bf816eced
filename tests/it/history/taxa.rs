//! The species that arise, and `hexarium chronicle`.

use hexarium::{Chronicle, Run};
use serde_json::Value;

use crate::kit::{Folder, assert_has, over_seeds, repository, world};

fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

fn chronicle_at(mut run: Run, tick: u64) -> Chronicle {
    run.advance(tick);
    Chronicle::of(&run, &()).unwrap()
}

fn living(chronicle: &Chronicle) -> usize {
    chronicle.taxa.iter().filter(|taxon| taxon.population > 0).count()
}

#[test]
#[ignore = "run by .ci/worlds"]
fn worlds_without_barriers_have_one_taxon_throughout() {
    for name in ["nursery", "drift", "mendel"] {
        assert_eq!(over_seeds(&world(name, &[]), 1..=20, |run| chronicle_at(run, 3000).taxa.len()), [1; 20], "{name}");
    }
}

#[test]
#[ignore = "run by .ci/worlds"]
fn two_islands_have_two_taxa_and_one_without_the_wall() {
    let counts = |has_wall: bool| {
        let text = std::fs::read_to_string(repository("worlds/islands.toml")).unwrap();
        let world = if has_wall { &text } else { text.split("[[place]]").next().unwrap() }.parse().unwrap();
        over_seeds(&world, 1..=20, |run| living(&chronicle_at(run, 4000)))
    };
    for (counts, due) in [(counts(true), 2), (counts(false), 1)] {
        println!("{counts:?}");
        assert!(counts.iter().filter(|&&count| count == due).count() >= 18, "{counts:?}");
    }
}

#[test]
fn the_chronicle_of_a_resumed_run_is_that_of_the_whole_and_every_output_has_the_same_taxa() {
    let folder = Folder::new();
    let fast = "islands --set mutation_rate=0.01 --set mate_within=0.2";
    folder.ok(&format!("run {fast} --ticks 1300 --save whole.hexsave"));
    folder.ok(&format!("run {fast} --ticks 333 --save parts.hexsave"));
    folder.ok("run parts.hexsave --ticks 967 --save parts.hexsave");
    let found = folder.json("chronicle whole.hexsave --tree a.nwk --csv a.csv --report a.html");
    assert_eq!(folder.json("chronicle parts.hexsave --threads 1 --tree a.svg"), found);

    let (taxa, rows) = (list(&found["taxa"]), folder.table("a.csv"));
    assert!(taxa.len() >= 2 && rows.len() == taxa.len() && rows[1]["ancestor_list"] == "[1]", "{found}");
    for (taxon, row) in taxa.iter().zip(&rows) {
        assert_eq!(taxon["name"], row["name"]);
        ["a.nwk", "a.html", "a.svg"].iter().for_each(|file| assert_has(&folder.text(file), &[&row["name"]]));
    }
    let dump: Value = serde_json::from_str(&folder.ok("run whole.hexsave --ticks 0 --dump -")).unwrap();
    for critter in list(&dump["critters"]) {
        let own: Vec<_> = taxa.iter().filter(|taxon| list(&taxon["members"]).contains(&critter["id"])).collect();
        assert!(own.len() == 1 && list(&own[0]["range"]).contains(&critter["region"]), "{critter}");
    }
    assert_has(&folder.ok("chronicle whole.hexsave"), &["arose from", "a grazer that lives on plants, in "]);
}

#[test]
fn pictures_are_coloured_by_taxon_alike_in_a_new_run_and_in_a_resumed_one() {
    let folder = Folder::new();
    let fast = "islands --set mutation_rate=0.01 --set mate_within=0.2";
    folder.ok(&format!(
        "run {fast} --ticks 1300 --colour-by taxon --png whole.png --gif a.gif --frames 2 --save a.hexsave"
    ));
    folder.ok("run a.hexsave@700 --ticks 600 --colour-by taxon --png resumed.png");
    folder.ok("run a.hexsave --ticks 0 --colour-by taxon --png saved.png");
    let bytes = |name: &str| std::fs::read(folder.path(name)).unwrap();
    assert!(bytes("whole.png") == bytes("resumed.png") && bytes("whole.png") == bytes("saved.png"));

    // Each living taxon's colour in the tree is worn by many pixels of the map.
    let found = folder.json("chronicle a.hexsave --tree a.svg --width 400");
    assert_has(&folder.text("a.svg"), &["viewBox=\"0 0 400 "]);
    let picture = resvg::tiny_skia::Pixmap::decode_png(&bytes("whole.png")).unwrap();
    let mut pixels = std::collections::BTreeMap::<_, usize>::new();
    picture.pixels().iter().for_each(|one| *pixels.entry([one.red(), one.green(), one.blue()]).or_default() += 1);
    let tree = folder.text("a.svg");
    let is_in_tree = |[red, green, blue]: [u8; 3]| {
        tree.contains(&format!("\" stroke=\"#{red:02x}{green:02x}{blue:02x}\" stroke-width=\"1.2"))
    };
    let daughters =
        list(&found["taxa"]).iter().filter(|taxon| !taxon["parent"].is_null() && taxon["died_at"].is_null());
    let worn = pixels.iter().filter(|&(&colour, &count)| count > 500 && is_in_tree(colour)).count();
    assert!(worn > 0 && worn == daughters.count(), "{worn} colours: {found}");
}

#[test]
fn a_name_that_a_user_gives_lasts_and_stays_text() {
    let folder = Folder::new();
    let hash = &folder.json("run reef --ticks 3 --save a.hexsave")["state_hash"];
    let names =
        [0, 1].map(|nth| folder.json("chronicle a.hexsave")["taxa"][nth]["name"].as_str().unwrap()[..6].to_owned());
    let hostile = "=<b>(it's,so);";
    let renamed =
        folder.shell(&format!("hexarium chronicle a.hexsave --rename \"{}={hostile}\" --save a.hexsave", names[0]));
    assert_eq!(renamed.status, Some(0), "{}", renamed.err);
    folder.ok("verify a.hexsave");
    assert_eq!(&folder.json("run a.hexsave --ticks 0")["state_hash"], hash);
    let found = folder.json("chronicle a.hexsave --tree a.nwk --csv a.csv --report a.html");
    assert_eq!((&found["taxa"][0]["name"], &found["taxa"][1]["eats"][0]["food"]), (&hostile.into(), &hostile.into()));
    assert_eq!(folder.table("a.csv")[0]["name"], format!("'{hostile}"));
    assert_has(&folder.text("a.nwk"), &["('=<b>(it''s,so);':3);"]);
    assert!(!folder.text("a.html").contains("<b>(it"));

    for (pairs, why) in [
        (format!("{}=", names[1]), "needs 1 to 40 letters"),
        (format!("{}=a@b", names[1]), "no @"),
        (format!("{}=Bob --rename Bob=Al --rename Zz=Cy", names[1]), "no taxon is named \"Zz\""),
        ("Bob".into(), "the old name, ="),
    ] {
        assert_has(&folder.refused(&format!("chronicle a.hexsave --rename {pairs}")), &[why]);
    }
}

#[test]
fn the_news_of_families_and_alleles_is_the_summarys() {
    let folder = Folder::new();
    let summary = folder.json("run rivals --ticks 600 --save a.hexsave");
    let found = folder.json("chronicle a.hexsave");
    let tick_of = |kind: &str| &list(&found["news"]).iter().find(|item| item["kind"] == kind).unwrap()["tick"];
    assert_eq!(tick_of("fixed"), &summary["families"]["designed"]["fixed_at"]);
    assert_eq!(tick_of("lost"), &summary["families"]["wild"]["lost_at"]);

    let few = "base = 'drift'\nfamily = []\ncritters.count = 10\nworld = { width = 6, height = 6 }";
    folder.write("few.toml", format!("{few}\ngenes.coat.alleles = {{ D = 0.5, d = 0.5 }}"));
    let summary = folder.json("run few.toml --ticks 1000 --save b.hexsave");
    let fixed = summary["genes"]["coat"]["fixed_at"].as_object().unwrap().iter().find(|(_, tick)| !tick.is_null());
    let (allele, tick) = fixed.unwrap();
    assert_has(&folder.ok("chronicle b.hexsave"), &[&format!(" {tick}  The allele {allele} of coat was fixed")]);
}

#[test]
fn old_saves_and_dead_worlds_have_a_chronicle_and_a_world_has_none() {
    let folder = Folder::new();
    for name in ["critters", "window", "ecosystem", "places"] {
        folder.write("old.hexsave", std::fs::read(repository(&format!("tests/saves/{name}.hexsave"))).unwrap());
        let found = folder.json("chronicle old.hexsave --tree a.png --report a.html");
        let population: u64 = list(&found["taxa"]).iter().map(|taxon| taxon["population"].as_u64().unwrap()).sum();
        assert_eq!(folder.json("run old.hexsave --ticks 0")["population"], population, "{name}");
    }
    folder
        .ok("run nursery --ticks 150 --set population=open --set plants.count=0 --set mate_cost=-200 --save a.hexsave");
    assert_has(&folder.ok("chronicle a.hexsave --tree a.svg --report a.html"), &["Alive now: 0", "died out after"]);
    assert_has(&folder.refused("chronicle nursery"), &["this is a world"]);
}
