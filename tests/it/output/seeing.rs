//! What the commands show of regions, foods, breeding groups, genes and evolved values.

use serde_json::Value;

use crate::kit::{Folder, assert_has};

#[test]
fn the_summary_and_tables_have_only_the_figures_that_a_world_uses() {
    let folder = Folder::new();
    let plain = folder.ok("run nursery --ticks 5 --csv plain.csv");
    assert!(!["group", "region", "F_ST"].iter().any(|word| plain.contains(word)), "{plain}");
    assert!(folder.text("plain.csv").lines().next().unwrap().ends_with(",largest_pile"));
    folder.ok("sweep nursery --ticks 5 --seeds 1..2 --out plain");
    assert!(!folder.table("plain/runs.csv")[0].contains_key("fst"));

    let printed = folder.ok("run archipelago --ticks 50 --csv a.csv --every 25 --save a.hexsave");
    assert_has(&printed, &["one breeding group", "mean sight", "berry meals", "F_ST among the regions"]);
    let summary = folder.json("run a.hexsave --ticks 30 --csv a.csv --every 25");
    let rows = folder.table("a.csv");
    let last = |column: &str| rows.last().unwrap()[column].parse::<f64>().unwrap();
    assert_eq!(rows.len(), 5, "a resumed run adds to its table");
    assert!((last("fst") - summary["fst"].as_f64().unwrap()).abs() < 1e-12);
    assert_eq!(Some(last("population.heath")), summary["regions"]["heath"]["population"].as_f64());
}

#[test]
fn a_large_populations_groups_are_said_to_be_sampled() {
    let folder = Folder::new();
    let large = "--set width=60 --set height=60 --set critters.count=1200 --set perfect_genomes=true";
    let printed = folder.ok(&format!("run nursery {large} --set mate_within=0.2 --ticks 2 --chart chart.svg"));
    for text in [printed, folder.text("chart.svg")] {
        assert_has(&text, &["a sample of 1000"]);
    }
}

#[test]
fn genome_tells_each_valleys_habits_and_its_export_seeds_the_world() {
    let folder = Folder::new();
    folder.ok("run valleys --ticks 1500 --save v.hexsave");
    let eats_berries = |region: &str| {
        let explained = folder.json(&format!("genome v.hexsave --region {region} --export {region}.txt"));
        assert_eq!(explained["rows"][24], "it touches berry ahead");
        let mut habits = explained["habits"].as_array().unwrap().iter();
        let facing = habits.find(|habit| habit["situation"] == "food_ahead" && habit["food"] == "berry");
        facing.unwrap()["met"]["moves"].as_f64().unwrap()
    };
    assert!(eats_berries("east") > eats_berries("west") + 0.5);
    folder.ok("run valleys --ticks 0 --set perfect_genomes=false --set genomes=west.txt --dump seeded.json");
    assert_has(&folder.text("seeded.json"), &[folder.text("west.txt").split_whitespace().next().unwrap()]);
    assert_has(&folder.refused("genome v.hexsave --region north"), &["east, west"]);
}

#[test]
fn pictures_take_the_colourings_that_a_world_has() {
    let folder = Folder::new();
    let picture = |options: &str| {
        folder.ok(&format!("run mutators --ticks 0 --png world.png {options}"));
        folder.bytes("world.png")
    };
    assert!(picture("") == picture("--colour-by mutation_rate") && picture("") != picture("--colour-by species"));
    assert_has(&folder.refused("run nursery --ticks 0 --png world.png --colour-by group"), &["age, kinship"]);
}

#[test]
fn the_summary_and_the_table_count_the_genes_and_sexes_that_the_dump_lists() {
    let folder = Folder::new();
    let options = "--set sexes=true --set genes.blood.alleles.S=0.4 --csv genes.csv --dump dump.json";
    let summary = folder.json(&format!("run sickle --ticks 12 {options}"));
    let dump: Value = serde_json::from_str(&folder.text("dump.json")).unwrap();
    let critters = dump["critters"].as_array().unwrap();
    let (rows, count) =
        (folder.table("genes.csv"), |holds: &dyn Fn(&&Value) -> bool| critters.iter().filter(holds).count() as f64);
    let is_near = |found: f64, expected: f64| assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    let cell = |column: &str| rows.last().unwrap()[column].parse::<f64>().unwrap();

    for (gene, region) in
        [(&summary["genes"]["blood"], None), (&summary["regions"]["marsh"]["genes"]["blood"], Some("marsh"))]
    {
        let [normal, carriers, sick] = ["A/A", "A/S", "S/S"].map(|genotype| {
            let seen =
                count(&|one| one["genes"]["blood"] == genotype && region.is_none_or(|name| one["region"] == name));
            assert_eq!(gene["genotypes"][genotype].as_f64(), Some(seen));
            seen
        });
        let (all, ending) = (normal + carriers + sick, region.map(|name| format!(".{name}")).unwrap_or_default());
        let share = (sick + carriers / 2.0) / all;
        is_near(gene["alleles"]["S"].as_f64().unwrap(), share);
        is_near(gene["inbreeding"].as_f64().unwrap(), 1.0 - carriers / (2.0 * share * (1.0 - share) * all));
        is_near(gene["forms"]["carrier"].as_f64().unwrap(), carriers);
        is_near(cell(&format!("gene.blood.S{ending}")), share);
        is_near(cell(&format!("form.blood.sickle{ending}")), sick / all);
    }
    is_near(cell("gene.blood.inbreeding"), summary["genes"]["blood"]["inbreeding"].as_f64().unwrap());
    for males in [cell("males"), summary["species"]["critter"]["males"].as_f64().unwrap()] {
        is_near(males, count(&|one| one["sex"] == "male") / critters.len() as f64);
    }
}

#[test]
fn an_allele_is_fixed_at_the_tick_at_which_the_other_is_lost_also_across_a_save() {
    let folder = Folder::new();
    let small = "--set width=6 --set height=6 --set critters.count=8";
    let whole = folder.json(&format!("run mendel {small} --ticks 1500 --csv shares.csv --every 1"));
    let rows = folder.table("shares.csv");
    let end = rows.iter().find(|row| ["0.0", "1.0"].contains(&&*row["gene.coat.D"])).unwrap();
    let (tick, [kept, lost]) =
        (end["tick"].parse::<u64>().unwrap(), if end["gene.coat.D"] == "1.0" { ["D", "d"] } else { ["d", "D"] });
    let gene = &whole["genes"]["coat"];
    assert_eq!([&gene["fixed_at"][kept], &gene["lost_at"][lost]].map(Value::as_u64), [Some(tick); 2]);
    assert!([&gene["fixed_at"][lost], &gene["lost_at"][kept], &gene["inbreeding"]].iter().all(|field| field.is_null()));

    folder.ok(&format!("run mendel {small} --ticks {} --save small.hexsave", tick + 3));
    assert_eq!(folder.json("run small.hexsave --ticks 5")["genes"], whole["genes"]);
    assert_has(&folder.ok("run small.hexsave --ticks 0"), &[&format!("{kept} fixed since tick {tick}")]);
}

#[test]
fn a_chart_has_the_panels_that_its_world_is_about() {
    let folder = Folder::new();
    let chart = |world: &str| {
        folder.ok(&format!("run {world} --ticks 10 --chart chart.svg"));
        folder.text("chart.svg")
    };
    let sickle = chart("sickle");
    assert_has(&sickle, &["S by region", "theory, without migration", "Genotypes of blood in marsh", "Hardy-Weinberg"]);
    assert_has(&chart("wilds"), &["Distribution of size", "diet against size", "Population by diet"]);
    assert!(!sickle.contains("Mean strength") && !chart("evol1").contains("Distribution"));
}

#[test]
fn a_change_that_repeats_is_one_line_of_the_summary_the_chart_and_the_report() {
    let folder = Folder::new();
    folder.write("seasons.toml", "[[change]]\nat = 4\nevery = 4\npaint = [{ what = 'plant', area = [0, 0, 3, 3] }]");
    let summary = folder.ok("run seasons.toml --ticks 41 --chart chart.svg --report page.html");
    assert_has(&summary, &["from 4, 10 times"]);
    let texts = [summary, folder.text("chart.svg"), folder.text("page.html")];
    assert_eq!(texts.map(|text| text.matches("painted plants").count()), [1, 1, 2]);
}
