//! The manual's written lists name all that the program has, and nothing else.

use std::collections::BTreeSet;

use serde_json::Value;

use super::generated::commands;
use crate::kit::{Folder, repository};

/// A world that gives every optional field. Its own names start with `my`, which tells them from the program's.
const WORLD: &str = r#"
foods.myberry = { count = 20, reward = -5 }
regions = { mywest.area = [0, 0, 9, 19], myeast.area = [10, 0, 19, 19] }
family = [{ name = "myfamily", species = "myfish", count = 10 }]
species.myshark = { count = 3, eats = ["myfish"], symbol = "s" }

[species.myfish]
eats = ["plant", "myberry"]
mate_cost = -5
mating_refractory = 3
mate_within = 0.9
sexes = true
evolves = ["size", "diet", "shade", "sons", "sight", "mutation_rate"]

[genes.mygene]
species = "myfish"
alleles = { myA = 0.5, myB = 0.5 }
forms.myform = { genotypes = ["myA/myA"], viability = 0.9 }
"#;

fn read(name: &str) -> String {
    std::fs::read_to_string(repository(name)).unwrap()
}

/// The words of some names, without what stands for a user's own names, for a number, or for a figure's statistic.
fn words(names: &str) -> BTreeSet<String> {
    let statistics = ["_mean", "_low", "_high", "_not_yet", "_median"];
    let words = names.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words
        .map(|word| statistics.iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word))
        .filter(|word| word.starts_with(char::is_lowercase) && !word.starts_with("my"))
        .map(|word| word.split('_').map(|part| part.parse::<u32>().map_or(part, |_| "N")).collect::<Vec<_>>().join("_"))
        .collect()
}

/// What a text has between pairs of a mark.
fn enclosed(text: &str, mark: char) -> impl Iterator<Item = &str> {
    text.split(mark).skip(1).step_by(2)
}

fn section<'a>(page: &'a str, anchor: &str) -> &'a str {
    let is_wanted = |section: &&str| super::anchor(section.lines().next().unwrap()) == anchor;
    page.split("\n## ").find(is_wanted).unwrap_or_else(|| panic!("no heading of the second level is #{anchor}"))
}

/// Each of the names is written as code in a section of the manual, at the top of its page, or in a section of that
/// page that it links to. And each name in the first column of the section's tables is one of them.
#[track_caller]
fn assert_lists(place: &str, names: &[String]) {
    let (file, anchor) = place.split_once('#').unwrap();
    let page = read(&format!("docs/{file}"));
    let own = section(&page, anchor);
    let linked = own.split("](#").skip(1).map(|link| section(&page, link.split(')').next().unwrap()));
    let code = |text: &str| enclosed(text, '`').flat_map(words).collect::<Vec<_>>();
    let explained: BTreeSet<_> = linked.chain([own, page.split("\n## ").next().unwrap()]).flat_map(code).collect();
    let first_cells = own.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next());
    let listed: BTreeSet<_> = first_cells.filter(|cell| cell.starts_with('`')).flat_map(code).collect();
    let real = words(&names.join(" "));
    let (missing, stale) = (&real - &explained, &listed - &real);
    assert!(missing.is_empty() && stale.is_empty(), "docs/{place} lacks {missing:?}, and has no use for {stale:?}");
}

/// The names of the fields, at any depth.
fn fields(value: &Value) -> String {
    match value {
        Value::Object(object) => object.iter().map(|(name, inner)| format!("{name} {}", fields(inner))).collect(),
        Value::Array(items) => items.iter().map(fields).collect(),
        _ => String::new(),
    }
}

fn columns(folder: &Folder, file: &str) -> String {
    folder.text(file).lines().next().unwrap().into()
}

/// A stretch of a source file, for names that no single run gives all of.
fn source(file: &str, from: &str, to: &str) -> String {
    read(file).split_once(from).unwrap().1.split_once(to).unwrap().0.into()
}

/// The string literals of one word.
fn literals(code: &str) -> String {
    enclosed(code, '"').filter(|text| !text.contains([' ', '{'])).collect::<Vec<_>>().join(" ")
}

/// A folder with that world as `my.toml`, and a run of it as `my.hexsave`.
fn folder_with_save() -> Folder {
    let folder = Folder::new();
    folder.write("my.toml", WORLD).ok("run my.toml --ticks 100 --save my.hexsave");
    folder
}

#[test]
fn what_a_run_writes() {
    let folder = folder_with_save();
    let summary = folder
        .json("run my.toml --ticks 30 --csv figures --alleles bits --lineage lineage --events events --dump dump");
    assert_lists("fields.md#the-summary-of-a-run", &[fields(&summary)]);
    assert_lists("fields.md#figures-over-time", &[columns(&folder, "figures")]);
    assert_lists("fields.md#bits-and-lineages", &[columns(&folder, "bits"), columns(&folder, "lineage")]);
    assert_lists("fields.md#the-final-state", &[fields(&folder.text("dump").parse().unwrap())]);

    let events: Vec<Value> = folder.text("events").lines().map(|line| line.parse().unwrap()).collect();
    let events = events.iter().map(|event| format!("{} {}", event["event"], fields(event))).collect();
    let causes = source("src/sim/event.rs", "enum Cause {", "}").to_lowercase();
    let causes = causes.lines().filter(|line| !line.contains("///")).collect();
    assert_lists("fields.md#events", &[events, causes]);
}

#[test]
fn what_a_sweep_writes() {
    let folder = folder_with_save();
    let summary = folder.json("sweep my.hexsave --from 0 --ticks 5 --seeds 1..2 --out out");
    let files = folder.path("out").read_dir().unwrap().map(|entry| format!("{:?}", entry.unwrap().file_name()));
    let [runs, means] = ["out/runs.csv", "out/summary.csv"].map(|file| columns(&folder, file));
    assert_lists("fields.md#files-of-a-sweep", &[files.collect(), runs, means]);
    assert_lists("fields.md#the-summary-of-a-sweep", &[fields(&summary)]);

    let refusal = folder.refused("sweep my.toml --ticks 5 --figure unknown --out other");
    assert_lists("fields.md#figures-of-the-charts", &[refusal.split_once("allowed:").unwrap().1.into()]);
}

#[test]
fn what_the_experiments_print() {
    let folder = folder_with_save();
    let printed = |command: &str| fields(&folder.json(&format!("{command} --ticks 5 --seeds 1..2")));
    assert_lists("fields.md#an-assay", &[printed("assay my.hexsave")]);
    assert_lists("fields.md#a-contest", &[printed("compete perfect random")]);
    assert_lists("fields.md#fitness-over-time", &[printed("fitness my.hexsave --csv csv"), columns(&folder, "csv")]);
    let explained = fields(&folder.json("genome my.hexsave --species myfish"));
    assert_lists(
        "fields.md#a-genome",
        &[explained, fields(&folder.json("genome yard")), printed("genome nursery --mutants")],
    );
    let ladder =
        folder.json("harden nursery nursery --set mate_cost=-6 --warmup 9 --hold 9 --seeds 1..2 --out ladder.toml");
    assert_lists("fields.md#a-ladder", &[fields(&ladder)]);
}

#[test]
fn what_a_replay_prints() {
    let folder = folder_with_save();
    folder.ok("run my.hexsave --set mate_cost=-6 --ticks 1 --save changed.hexsave");
    let differences = literals(&source("src/replay/journal.rs", "let [claimed, found]", "fn interventions"));
    assert_lists("fields.md#a-verdict", &[fields(&folder.json("verify changed.hexsave")), differences]);

    let history = fields(&folder.json("chronicle my.hexsave --csv taxa"));
    let kinds = literals(&source("src/measure/taxa/news.rs", "fn tell(", "fn name_of_food("));
    assert_lists("fields.md#taxa-and-news", &[history, kinds, columns(&folder, "taxa")]);

    folder.ok("run nursery --ticks 1000 --set crossover_rate=0 --save old.hexsave");
    assert_lists("fields.md#ancestry", &[fields(&folder.json("ancestry old.hexsave --ticks 2 --replicates 2"))]);

    folder.write("page.html", read("tests/saves/pages/first.html"));
    let pages = fields(&folder.json("verify page.html --csv class.csv"));
    assert_lists("fields.md#pages-handed-in", &[pages, columns(&folder, "class.csv")]);
}

#[test]
fn what_a_breeding_writes() {
    let written = ["pegs", "ghosts --set steps=5", "foragers --set steps=5", "builders --set steps=5"].map(|task| {
        let folder = Folder::new();
        fields(&folder.json(&format!("breed {task} --generations 1 --csv csv"))) + &columns(&folder, "csv")
    });
    assert_lists("fields.md#a-breeding", &written);
}

#[test]
fn the_commands_and_the_lessons() {
    assert_lists("commands.md#the-commands", &commands());
    let lessons = Folder::new().json("lessons");
    let names: Vec<_> =
        lessons["lessons"].as_array().unwrap().iter().map(|lesson| lesson["name"].to_string()).collect();
    assert_lists("teachers.md#what-each-lesson-meets", &names);
}
