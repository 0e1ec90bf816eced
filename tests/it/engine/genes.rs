//! Genes and bodies as users state them, and what the commands then write.

use hexarium::{Run, World};
use serde_json::Value;

use crate::kit::{Folder, assert_has, world};

const COAT: &str = "[genes.coat]\nalleles = { D = 0.5, d = 0.5 }\n";
const DARK: &str = "[genes.coat.forms.dark]\ngenotypes = ['D/D', 'd/D']\n";

fn refusal(text: &str) -> String {
    text.parse::<World>().expect_err(text).to_string()
}

#[test]
fn a_wrong_gene_is_refused_with_its_cause() {
    let tail = "[genes.tail]\nalleles.T = 1\n[genes.tail.forms.long]\ngenotypes = 'T/T'\n";
    for (text, cause) in [
        (
            "[genes.coat]\nalleles = { D = 0.5, d = 0.4 }".into(),
            "line 2: the shares of genes.coat.alleles add up to 0.9",
        ),
        ("[genes.coat]".into(), "needs alleles"),
        ("[genes.coat]\nalleles = ['D', 'd']".into(), "must be a table"),
        (format!("{COAT}copies = 3"), "genes.coat.copies is 3"),
        (format!("{COAT}mutation = 0.1"), "did you mean mutation_rate?"),
        (format!("{COAT}[genes.coat.forms.dark]\nshade = 1"), "needs genotypes"),
        (
            format!("{COAT}[genes.coat.forms.dark]\ngenotypes = ['D/x']"),
            "line 4: genes.coat.forms.dark.genotypes: the gene coat has no allele \"x\"",
        ),
        (format!("{COAT}[genes.coat.forms.dark]\ngenotypes = ['Dd']"), "write one as in \"D/d\""),
        (format!("{COAT}{DARK}[genes.coat.forms.pale]\ngenotypes = ['D/d']"), "D/d is in two forms, dark and pale"),
        (format!("{COAT}{DARK}count = 5"), "count cannot differ between forms"),
        (format!("{COAT}{DARK}regions.marsh.viability = 0.5"), "reaches no region"),
        (format!("{COAT}{DARK}split_at = 50"), "in a form of critter, split_at is 50"),
        (format!("{COAT}{DARK}shade = 1\n{tail}shade = 0.5"), "shade is set by two genes, coat and tail"),
        (
            format!("critters.evolves = ['shade']\n{COAT}{DARK}shade = 1"),
            "shade is set by the gene coat, and evolves too",
        ),
        (format!("critters.brain = 'learner'\n{COAT}"), "cannot breed"),
        (format!("species = {{ a = {{}}, b = {{}} }}\n{COAT}"), "needs a species, since several breed: a, b"),
        (format!("{COAT}[[family]]\nname = 'a'\ngenes.cote = 'D/d'"), "did you mean coat?"),
        ("[[place]]\nwhat = 'critter'\nat = [0, 0]\nsex = 'male'".into(), "add sexes = true"),
        ("critters.prey_ratio = 0.5".into(), "must be 0 (never) or at least 1"),
        ("critters.step_sizes = { sise = 0.5 }".into(), "did you mean size?"),
    ] {
        assert_has(&refusal(&text), &[cause]);
    }
}

#[test]
fn genes_have_limits() {
    let genes = |count: usize, form: &str| -> String {
        (0..count)
            .map(|nth| format!("[genes.g{nth}]\nalleles.A = 1\nforms.f = {{ genotypes = 'A/A', {form} }}\n"))
            .collect()
    };
    Run::new(genes(32, "viability = 0.99").parse().unwrap()).unwrap().advance(50);
    assert_has(&refusal(&genes(33, "")), &["limit of 32 genes"]);
    let alleles: String = (0..17).map(|nth| format!("alleles.a{nth} = {}\n", u8::from(nth == 0))).collect();
    assert_has(&refusal(&format!("[genes.coat]\n{alleles}")), &["limit of 16 alleles"]);
}

#[test]
fn the_other_alleles_share_what_a_setting_leaves() {
    let three: World = "[genes.Blood]\nalleles = { A = 0.5, a = 0.375, O = 0.125 }".parse().unwrap();
    let shares =
        |world: &World| ["A", "a", "O"].map(|name| world.value(&format!("genes.blood.alleles.{name}")).unwrap());
    assert_eq!(shares(&three.set(["genes.blood.alleles.A=0.2"]).unwrap()), ["0.2", "0.6", "0.2"]);
    assert_has(&three.set(["genes.blood.alleles.o=0.2"]).unwrap_err().to_string(), &["no allele \"o\"", "A, O, a"]);
    let replaced: World =
        "base = 'mendel'\n[genes.coat]\nalleles = { D = 0.5, x = 0.5 }\nforms.dark.genotypes = 'D/x'".parse().unwrap();
    assert!(replaced.value("genes.coat.alleles.d").is_err());
}

#[test]
fn each_new_world_is_printed_as_a_file_that_runs_alike() {
    for name in ["mendel", "sickle", "moths", "resistance", "sons", "wilds"] {
        let [built_in, printed] = [world(name, &[]), world(name, &[]).to_toml().parse().unwrap()];
        assert_eq!(Run::new(built_in).unwrap().advance(30), Run::new(printed).unwrap().advance(30), "{name}");
    }
}

#[test]
fn dumps_and_births_tell_genes_and_sexes() {
    let folder = Folder::new();
    folder.ok("run mendel --set sexes=true --set death_rate=0.01 --ticks 9 --dump d.json --events e.jsonl");
    let dump: Value = serde_json::from_str(&folder.text("d.json")).unwrap();
    let events: Vec<Value> = folder.text("e.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let young: Vec<_> = dump["critters"].as_array().unwrap().iter().filter(|critter| critter["born"] != 0).collect();
    assert!(young.len() > 50 && events.iter().any(|event| event["cause"] == "accident"));
    for critter in young {
        let birth = events.iter().find(|event| event["event"] == "birth" && event["id"] == critter["id"]).unwrap();
        assert_eq!((&birth["genes"], &birth["sex"]), (&critter["genes"], &critter["sex"]));
        assert!(
            ["D/D", "D/d", "d/d"].contains(&critter["genes"]["coat"].as_str().unwrap()) && critter["sex"].is_string()
        );
    }
}

#[test]
fn advice_keeps_the_case_of_an_allele() {
    for allele in ["D", "d"] {
        let refusal = crate::kit::Folder::new()
            .refused(&format!("sweep mendel --ticks 1 --outcome 'genes.coat.{allele}>=1' --out s"));
        assert!(refusal.contains(&format!("did you mean gene.coat.{allele}?")), "{refusal}");
    }
}
