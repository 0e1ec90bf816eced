//! What `run` records and draws: lineage, alleles, pictures and the report.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::kit::{Folder, assert_has};

type Row = BTreeMap<String, String>;

fn ancestors(row: &Row) -> Vec<&str> {
    row["ancestor_list"].trim_matches(['[', ']']).split(',').filter(|&id| id != "none").collect()
}

/// Checks that ids are unique, and that every ancestor has a row and was born no later.
#[track_caller]
fn assert_closed(lineage: &[Row]) {
    let born = |row: &Row| row["origin_time"].parse::<u64>().unwrap();
    let births: BTreeMap<_, _> = lineage.iter().map(|row| (&*row["id"], born(row))).collect();
    assert_eq!(births.len(), lineage.len());
    assert!(lineage.iter().all(|row| ancestors(row).iter().all(|parent| births[parent] <= born(row))));
}

#[test]
fn the_lineage_has_everybody_who_ever_lived() {
    for (world, founders) in [("nursery", 60), ("reef", 2600)] {
        let folder = Folder::new();
        let summary = folder.json(&format!("run {world} --ticks 220 --lineage l.csv --dump d.json"));
        let lineage = folder.table("l.csv");
        assert_closed(&lineage);
        assert_eq!(summary["births"], lineage.len() - founders);
        assert_eq!(lineage.iter().filter(|row| row["ancestor_list"] == "[none]").count(), founders);

        let dump: Value = serde_json::from_str(&folder.text("d.json")).unwrap();
        let dumped = dump["critters"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| format!("{} {} {}", one["id"], one["parents"], one["born"]));
        let living = lineage.iter().filter(|row| row["destruction_time"].is_empty());
        let living = living.map(|row| format!("{} [{}] {}", row["id"], ancestors(row).join(","), row["origin_time"]));
        assert_eq!(living.collect::<BTreeSet<_>>(), dumped.collect());
    }
}

#[test]
fn a_resumed_run_writes_the_files_of_an_unbroken_one() {
    let folder = Folder::new();
    let records = |name: &str| format!("--lineage {name}-l.csv --alleles {name}-a.csv --every 20");
    folder.ok("run nursery --ticks 100 --save start.hexsave");
    folder.ok(&format!("run start.hexsave --ticks 100 {}", records("whole")));
    // Begun after tick 0, it names no parent that it has no row for.
    assert_closed(&folder.table("whole-l.csv"));
    folder.ok(&format!("run start.hexsave --ticks 20 --save half.hexsave {}", records("parts")));
    for ticks in [7, 80] {
        folder.ok(&format!("run half.hexsave --ticks {ticks} {}", records("parts")));
    }
    for file in ["l.csv", "a.csv"] {
        assert!(folder.text(&format!("whole-{file}")) == folder.text(&format!("parts-{file}")), "{file} differs");
    }

    let before = folder.text("parts-l.csv");
    folder.ok("run half.hexsave --ticks 200 --save late.hexsave");
    assert_has(&folder.refused("run late.hexsave --ticks 1 --lineage parts-l.csv"), &["would leave a gap"]);
    folder.ok("run nursery --seed 2 --ticks 120 --save other.hexsave");
    folder.refused("run other.hexsave --ticks 1 --lineage parts-l.csv");
    folder.refused("run other.hexsave --ticks 1 --alleles parts-a.csv");
    assert!(folder.text("parts-l.csv") == before);
}

#[test]
fn alleles_and_diversity_are_those_of_the_dumped_genomes() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 25 --every 10 --alleles a.csv --csv s.csv --save e.hexsave");
    let genomes = folder.ok("genome e.hexsave --export -");
    let (alleles, figures) = (folder.table("a.csv"), folder.table("s.csv"));
    assert_eq!(alleles.iter().map(|row| &*row["tick"]).collect::<Vec<_>>(), ["0", "10", "20", "25"]);
    let mut differing = 0.0;
    for bit in 0..336 {
        let ones = genomes.lines().filter(|genome| genome.as_bytes()[bit] == b'1').count() as f64;
        assert!((alleles[3][&format!("bit_{bit}")].parse::<f64>().unwrap() - ones / 60.0).abs() < 1e-6);
        differing += ones * (60.0 - ones) / (60.0 * 59.0 / 2.0);
    }
    assert!((figures[3]["diversity"].parse::<f64>().unwrap() - differing / 336.0).abs() < 1e-9);
    assert_has(&folder.refused("run learners --ticks 1 --alleles a.csv"), &["no species of this world has a genome"]);
}

#[test]
fn pictures_change_nothing_and_are_the_same_on_any_threads() {
    let folder = Folder::new();
    let plain = folder.json("run rocks --ticks 25")["state_hash"].take();
    for n in [1, 3] {
        let pictures = format!("--png {n}.png --gif {n}.gif --frames 3 --chart {n}.svg --report {n}.html");
        assert_eq!(folder.json(&format!("run rocks --ticks 25 --threads {n} {pictures}"))["state_hash"], plain);
    }
    for ending in ["png", "gif", "svg", "html"] {
        assert!(folder.bytes(&format!("1.{ending}")) == folder.bytes(&format!("3.{ending}")), "the {ending} differs");
    }
    let film = folder.bytes("1.gif");
    let frames = gif::DecodeOptions::new().read_info(&film[..]).unwrap().into_iter().map(|frame| frame.unwrap().buffer);
    assert_eq!(frames.collect::<BTreeSet<_>>().len(), 4, "ticks 0, 9, 18 and 25");
    assert_has(&folder.text("1.svg"), &["Mean strength", "diversity", "agreement with the perfect genome", "Piles"]);
    assert_has(&folder.text("1.html"), &["0 to 25", "Facing a plant", plain.as_str().unwrap()]);
    assert_has(&folder.refused("run rocks --ticks 1 --chart c.pdf"), &[".svg or .png"]);
}

#[test]
fn a_world_with_nobody_and_a_run_of_no_ticks_are_drawn() {
    let folder = Folder::new();
    folder.ok("run evol1 --set critters.count=0 --ticks 0 --png w.png --gif w.gif --chart c.png --report r.html --alleles a.csv");
    assert!(folder.bytes("c.png").starts_with(b"\x89PNG"));
    assert_has(&folder.text("r.html"), &["has nobody alive"]);
    assert_eq!(folder.table("a.csv")[0]["bit_0"], "");
}

#[test]
fn a_users_text_stays_text() {
    let folder = Folder::new();
    let world = "title = '<script>a</script>'\nabout = '</p><script>'\ncritters.count = 9\n\
                 [species.'=1+1,\"<script>']\nsymbol = 'x'\n[species.plain]\n\
                 [[change]]\nat = 2\nset = { species.'=1+1,\"<script>'.mate_cost = -1 }";
    folder.write("w.toml", world);
    folder.ok("run w.toml --ticks 5 --report r.html --chart c.svg --png w.png --lineage l.csv --alleles a.csv");
    folder.ok("sweep w.toml --ticks 5 --seeds 1 --vary 'title=@a,<script>' --vary 'about=-b,+<script>' --out s");
    for page in ["r.html", "c.svg", "s/report.html"].map(|name| folder.text(name)) {
        assert!(!page.contains("<script") && page.contains("&lt;script"));
    }
    for name in ["l.csv", "a.csv", "s/runs.csv", "s/summary.csv"] {
        let rows = folder.table(name);
        let mut cells = rows.iter().flatten().flat_map(|(column, cell)| [column, cell]);
        assert!(cells.clone().any(|cell| cell.contains("=1+1,\"<script>")), "{name}");
        assert_eq!(cells.find(|cell| cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err()), None);
    }
}
