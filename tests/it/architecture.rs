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
            [("hecs::", "sim"), ("macroquad::", "window"), ("egui::", "window"), ("clap::", "cli"), ("mpi::", "study")]
        {
            assert!(module == home || !code.contains(name), "{path:?} names {name}");
        }
        if ["hex", "brain", "sim", "games"].contains(&&*module) {
            assert!(
                ["std::fs", "Instant", "::HashMap", ".ln()", ".exp()", ".powf("]
                    .iter()
                    .all(|name| !code.contains(name)),
                "{path:?}"
            );
        }
    }
}

/// Each file of `sim` but its tests, as a path within it, with what its `super::` and `crate::sim::` paths lead to.
fn imports_within_sim() -> Vec<(Vec<String>, Vec<Vec<String>>)> {
    let name =
        |text: &str| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap().to_owned();
    let files = code().into_iter().filter(|(module, path, _)| module == "sim" && !path.ends_with("mod.rs"));
    let describe = |(_, path, code): (String, PathBuf, String)| {
        let within = path.strip_prefix(repository("src/sim")).unwrap().with_extension("");
        let file: Vec<String> = within.iter().map(|part| part.to_str().unwrap().into()).collect();
        let code = code.split("\nmod tests {").next().unwrap();
        let siblings = code.split("super::").skip(1).map(|rest| [&file[..file.len() - 1], &[name(rest)]].concat());
        let imports = siblings.chain(code.split("crate::sim::").skip(1).map(|rest| vec![name(rest)])).collect();
        (file, imports)
    };
    files.map(describe).filter(|(file, _)| file[0] != "tests").collect()
}

#[test]
fn a_part_of_sim_imports_only_from_those_above_it_in_its_table() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = page.split("## The engine").nth(1).unwrap().split("\n## ").next().unwrap();
    let parts = table.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
    let order: Vec<&str> = parts.flat_map(|row| row.split(", ")).map(|part| part.trim_matches(['`', '/'])).collect();
    let place = |part: &str| order.iter().position(|&name| name.trim_end_matches(".rs") == part);
    for (file, imports) in imports_within_sim() {
        for import in imports {
            assert!(place(&import[0]).is_some() && place(&import[0]) <= place(&file[0]), "{file:?} uses {import:?}");
            assert!(import.len() > 1 || import[0] != file[0], "{file:?} should name the file of its own folder");
        }
    }
}

#[test]
fn no_circle_of_imports_joins_the_files_of_sim() {
    let mut files = imports_within_sim();
    let known: Vec<_> = files.iter().map(|(file, _)| file.clone()).collect();
    for (file, imports) in &files {
        let names_a_file = |import: &Vec<String>| known.iter().any(|file| file.starts_with(import));
        assert!(imports.iter().all(names_a_file), "{file:?} imports through a mod.rs: {imports:?}");
    }
    // Take away files that import none of those left, until none is left.
    while let Some(leaf) = files.iter().position(|(_, imports)| files.iter().all(|(file, _)| !imports.contains(file))) {
        files.remove(leaf);
    }
    assert!(
        files.is_empty(),
        "a circle runs through some of {:?}",
        files.iter().map(|file| &file.0).collect::<Vec<_>>()
    );
}

#[test]
fn the_rules_show_no_machinery() {
    for (_, path, code) in code().into_iter().filter(|(_, path, _)| path.starts_with(repository("src/sim/rules"))) {
        for word in ["Atomic", "Relaxed", "prefetch", "Packed", "band", "unsafe", "thread"] {
            assert!(!code.contains(word), "{path:?} has {word}");
        }
    }
}
