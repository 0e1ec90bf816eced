//! `lessons`, links to lessons, and `verify` on a class's pages.

use crate::kit::{Folder, assert_has, repository};

#[test]
fn a_teacher_starts_from_a_built_in_lesson_and_shares_her_own() {
    let folder = Folder::new();
    let listed = folder.json("lessons");
    let listed = listed["lessons"].as_array().unwrap();
    assert_eq!(listed.len(), repository("lessons").read_dir().unwrap().count());
    assert!(listed.iter().all(|lesson| lesson["link"].as_str().unwrap().len() < 80));

    let own = folder.ok("lessons random").replace("Random or designed?", "<Größe> & co").replace("1000", "20");
    folder.write("mine.toml", format!("\u{feff}{}", own.replace('\n', "\r\n")));
    let link = folder.ok("link mine.toml --site https://example.org/");
    assert!(link.starts_with("https://example.org/#lesson=1."), "{link}");
    assert_eq!(folder.ok(&format!("lessons '{link}'")), own);
    assert_has(&folder.ok("lessons mine.toml --measure"), &["20 ticks", "Random acts (control)"]);

    assert_eq!(folder.json("lessons mine.toml")["digest"], folder.ok("lessons mine.toml --digest").trim());

    assert_has(&folder.refused("run mine.toml --ticks 1"), &["is a lesson, not a world"]);
    assert_has(&folder.refused("mine.toml --seed 3"), &["takes no --seed"]);
    assert_has(&folder.refused("lessons randon"), &["did you mean random"]);
    assert_has(&folder.refused("lessons gone.toml"), &["there is no file"]);
}

#[test]
fn a_folder_of_pages_gets_a_verdict_for_each() {
    let page = std::fs::read_to_string(repository("tests/saves/pages/first.html")).unwrap();
    let folder = Folder::new();
    folder.write("class/Ada/page (1).HTML", &page).write("class/._page.html", [0, 5]).write("class/essay.pdf", "%PDF");
    assert_has(&folder.ok("verify class"), &["Ada", "Verified 1 of 1", "essay.pdf"]);

    folder.write("class/bob.html", page.replace("so it is", "it is not")).write("class/empty.html", "");
    let ended = folder.run("verify class --json");
    let report: serde_json::Value = serde_json::from_str(&ended.out).unwrap();
    let verdicts: Vec<_> = report["pages"].as_array().unwrap().iter().map(|page| page["verified"] == true).collect();
    assert_eq!((ended.status, verdicts), (Some(1), vec![true, false, false]));
    assert_has(&Folder::new().refused("verify ."), &["holds no pages"]);
}

#[test]
fn a_class_is_checked_against_the_lesson_that_was_set_and_written_as_a_table() {
    let folder = Folder::new();
    folder.write("class/ada.html", std::fs::read(repository("tests/saves/pages/first.html")).unwrap());
    folder.write("set.toml", folder.ok("lessons class/ada.html")).ok("verify class --lesson set.toml --csv class.csv");
    let row = &folder.table("class.csv")[0];
    let cells = ["page", "name", "lesson", "choice", "prediction", "conclusion"].map(|column| &*row[column]);
    assert_eq!(cells, ["ada.html", "Ada", "e40c84b0", "Far below both", "<b>x</b> & y", "so it is"]);

    folder.write("mine.toml", folder.ok("lessons random").replace("ticks = 1000", "ticks = 999"));
    let ended = folder.run("verify class --lesson mine.toml");
    assert_eq!(ended.status, Some(1));
    assert_has(&ended.out, &["another lesson than", folder.ok("lessons mine.toml --digest").trim()]);
    assert_has(&folder.refused("verify class --csv class/ada.html"), &["never overwritten"]);
}
