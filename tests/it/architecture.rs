//! The source keeps to `docs/architecture.md`.

use std::path::{Path, PathBuf};

use crate::kit::repository;

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Each file of a module, with the module's name and the file's code.
fn code() -> Vec<(String, PathBuf, String)> {
    let root = repository("src");
    let describe = |path: PathBuf| {
        let module = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().replace(".rs", "");
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (module, path, lines.join("\n"))
    };
    sources(&root).into_iter().map(describe).filter(|(module, ..)| module != "lib" && module != "main").collect()
}

/// The first line whose `super::` leads to the crate's root, from a file that lies `depth` modules below it.
fn climb_to_root(code: &str, depth: usize) -> Option<&str> {
    let mut in_inline_module = false;
    code.lines().find(|&line| {
        let opens_module = !line.starts_with(' ') && line.contains("mod ") && line.ends_with('{');
        in_inline_module = opens_module || (in_inline_module && line != "}");
        line.contains(&"super::".repeat(depth + usize::from(in_inline_module)))
    })
}

#[test]
fn a_climb_to_the_root_is_found_before_within_and_after_a_module_of_tests() {
    let file = |before, within, after| format!("{before}\nmod tests {{\n    use super::*;\n{within}\n}}\n{after}");
    let (climb, higher_climb) = ("use super::cli;", "    use super::super::cli;");
    assert_eq!(climb_to_root(&file("", "", ""), 1), None);
    assert_eq!(climb_to_root(&file(climb, "", ""), 1), Some(climb));
    assert_eq!(climb_to_root(&file("", higher_climb, ""), 1), Some(higher_climb));
    assert_eq!(climb_to_root(&file("", "", climb), 1), Some(climb));
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_table() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = page.split("## Modules").nth(1).unwrap().split("\n## ").next().unwrap();
    let order: Vec<&str> = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    for (module, path, code) in code() {
        let place = order.iter().position(|&name| name == module).unwrap_or_else(|| panic!("{module} is not listed"));
        // So that every import of another module starts with `crate::` and its name.
        let depth =
            path.strip_prefix(repository("src")).unwrap().iter().count() - usize::from(path.ends_with("mod.rs"));
        assert_eq!(climb_to_root(&code, depth), None, "{path:?}");
        for import in code.split("crate::").skip(1) {
            let name = import.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            assert!(order[..=place].contains(&name), "{path:?} uses crate::{import:.20}");
        }
    }
}

#[test]
fn each_framework_stays_in_its_module() {
    for (module, path, code) in code() {
        for (name, home) in
            [("hecs::", "sim"), ("macroquad::", "window"), ("egui::", "window"), ("clap::", "cli"), ("mpi::", "lab")]
        {
            assert!(module == home || !code.contains(name), "{path:?} names {name}");
        }
        if ["hex", "brain", "sim", "games"].contains(&&*module) {
            assert!(
                ["std::fs", "Instant", "HashMap", ".ln()", ".exp()", ".powf("].iter().all(|name| !code.contains(name)),
                "{path:?}"
            );
        }
    }
}
