//! The keys by which a world says how the window opens it.

use hexarium::World;
use serde_json::Value;

use crate::kit::{Folder, assert_has};

const OPENING: &str = "[opening]\nspeed = 500\nview = [1, 2, 9, 8]\ncolouring = \"age\"\nchart = \"heredity\"\n";

#[test]
fn they_change_no_hash_and_are_kept_by_saves_and_heirs() {
    let folder = Folder::new();
    folder.write("plain.toml", "").write("mine.toml", OPENING).write("heir.toml", "base = 'mine.toml'");
    let hash = |world| folder.json(&format!("run {world}.toml --ticks 30 --save {world}.hexsave"))["state_hash"].take();
    assert_eq!(hash("mine"), hash("plain"));
    for file in ["mine.toml", "heir.toml", "mine.hexsave"] {
        assert_has(&folder.ok(&format!("check {file}")), &[OPENING]);
    }
    assert!(!folder.ok("check plain.toml").contains("opening"));
}

#[test]
fn a_sweep_begun_before_its_world_had_them_goes_on() {
    let (folder, sweep) = (Folder::new(), "sweep sorters --ticks 5 --seeds 1..2 --out s");
    folder.ok(&format!("{sweep} --shard 1/2"));
    let mut manifest: Value = serde_json::from_str(&folder.text("s/manifest.json")).unwrap();
    let (top, rest) = manifest["world"].as_str().unwrap().split_once("[opening]").unwrap();
    manifest["world"] = format!("{top}{}", &rest[rest.find("[world]").unwrap()..]).into();
    assert_eq!(folder.write("s/manifest.json", manifest.to_string()).json(sweep)["performed"], 1);
}

#[test]
fn mistakes_are_named() {
    let message = |text: &str| text.parse::<World>().unwrap_err().to_string();
    assert_has(&message("[opening]\nchart = 'heredty'"), &["opening.chart", "heredity"]);
    assert_has(&message("speed = 100"), &["belongs in [opening]"]);
    let folder = Folder::new();
    assert_has(&folder.refused("run nursery --ticks 1 --set speed=5"), &["write opening.speed"]);
    assert_has(&folder.refused("sweep nursery --ticks 1 --vary opening.speed=1,2 --out s"), &["only for the window"]);
}
