//! A link stands for a save in every command.

use crate::kit::{Folder, assert_has, repository};

fn link(folder: &Folder, arguments: &str) -> String {
    folder.ok(&format!("link {arguments}")).trim_end().into()
}

#[test]
fn a_link_gives_what_its_save_gives() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 60 --seed 4 --save first.hexsave");
    folder.ok("run first.hexsave --ticks 40 --set mate_cost=-9 --seed 5 --save run.hexsave");
    folder.ok("breed pegs-triangle --generations 2 --save breeding.hexsave");
    let run = link(&folder, "run.hexsave --site https://example.org/class/");
    assert!(run.starts_with("https://example.org/class/#moment=2.") && run.len() < 1500, "{run}");
    for command in ["verify {}", "check {}", "genome {}", "run {} --ticks 20 --csv -", "check nursery --props {}"] {
        assert_eq!(
            folder.ok(&command.replace("{}", &format!("'{run}'"))),
            folder.ok(&command.replace("{}", "run.hexsave"))
        );
    }
    assert_eq!(link(&folder, &format!("'{run}' --site https://example.org/class/")), run);
    let breeding = link(&folder, "breeding.hexsave");
    assert_eq!(folder.json(&format!("verify '{breeding}'")), folder.json("verify breeding.hexsave"));
}

#[test]
fn a_link_that_cannot_be_made_or_followed_gets_a_short_message() {
    let folder = Folder::new();
    let whole = link(&folder, "nursery");
    for (broken, cause) in [
        (whole[..whole.len() / 2].to_owned(), "cut short"),
        (whole.replace("=2.", "=2.A"), "altered"),
        ("https://example.org/run.hexsave".into(), "Nothing is ever fetched"),
    ] {
        let message = folder.refused(&format!("run '{broken}' --ticks 1"));
        assert!(message.contains(cause) && message.len() < 250, "{message}");
    }
    folder.ok("run nursery --ticks 0 --set width=60 --set height=60 --set critters.count=900 --save many.hexsave");
    folder.ok("genome many.hexsave --export many.txt");
    assert_has(&folder.refused(&format!("link {}", seeded(&folder))), &["too long to share", "a save"]);
}

/// A world that lists the genomes of `many.txt`.
fn seeded(folder: &Folder) -> &'static str {
    folder.write("seeded.toml", "[world]\nwidth = 60\nheight = 60\n[critters]\ncount = 900\ngenomes = 'many.txt'");
    "seeded.toml"
}

#[test]
fn the_links_of_earlier_releases_open() {
    for (name, hash) in
        [("run.txt", "d0554ad60a4a8fe7"), ("breeding.txt", "3a4b4991dc2a408c"), ("genes.txt", "0dca769b15581521")]
    {
        let link = std::fs::read_to_string(repository("tests/saves/links").join(name)).unwrap();
        assert_eq!(Folder::new().json(&format!("verify '{link}'"))["state_hash"], hash);
    }
}
