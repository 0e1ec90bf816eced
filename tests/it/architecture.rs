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
        (module, path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    sources(&root).into_iter().map(describe).filter(|(module, ..)| module != "lib" && module != "main").collect()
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
        assert!(!code.contains(&"super::".repeat(depth)) || code.contains("mod tests"), "{path:?}");
        for import in code.split("crate::").skip(1) {
            assert!(order[..=place].iter().any(|name| import.starts_with(name)), "{path:?} uses crate::{import:.20}");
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
