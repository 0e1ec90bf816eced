//! The source keeps to `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::kit::repository;

/// The names that lead from the crate's root to a module or an item.
type Names = Vec<String>;

/// Each file's code by its module, without comments and tests.
fn modules() -> BTreeMap<Names, String> {
    fn read(path: &Path, mut names: Names, found: &mut BTreeMap<Names, String>) {
        names.push(path.file_stem().unwrap().to_str().unwrap().into());
        names.pop_if(|name| name == "mod");
        match path.read_dir() {
            _ if names.last().is_some_and(|name| name.ends_with("tests") || name == "templates") => {}
            Ok(entries) => entries.for_each(|entry| read(&entry.unwrap().path(), names.clone(), found)),
            Err(_) => {
                let text = std::fs::read_to_string(path).unwrap();
                let lines = text.lines().take_while(|&line| line != "mod tests {");
                let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
                found.insert(names, code.join("\n"));
            }
        }
    }
    let mut found = BTreeMap::new();
    repository("src").read_dir().unwrap().for_each(|entry| read(&entry.unwrap().path(), Vec::new(), &mut found));
    found.retain(|names, _| names != &["lib"] && names != &["main"]);
    found
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '*')
}

/// Reads a path such as `a::{b, c::d}` off the start of `text`, and gives each of its ends.
fn read_paths(text: &mut &str, mut names: Names) -> Vec<Names> {
    *text = text.trim_start();
    if text.starts_with('{') {
        let mut paths = Vec::new();
        while !text.starts_with('}') {
            *text = &text[1..];
            paths.extend(read_paths(text, names.clone()));
            *text = text.trim_start_matches(|letter| !matches!(letter, ',' | '}'));
        }
        *text = &text[1..];
        return paths;
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_in_name(letter)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    match name {
        "" => return Vec::new(),
        "self" => {}
        "crate" => names.clear(),
        "super" => _ = names.pop(),
        name => names.push(name.into()),
    }
    if rest.starts_with("::") { read_paths(text, names) } else { vec![names] }
}

#[test]
fn a_path_is_read_to_each_of_its_ends() {
    let paths = read_paths(&mut "super::a::{self, b as c, d::{e},\n}; f::g", vec!["up".into(), "here".into()]);
    assert_eq!(paths, [vec!["up", "a"], vec!["up", "a", "b"], vec!["up", "a", "d", "e"]]);
}

/// Each path within the crate that a module's code names, and whether it only passes that on with `pub use`.
fn paths_in(module: &Names, all: &BTreeMap<Names, String>) -> Vec<(Names, bool)> {
    let (code, mut paths) = (&all[module], Vec::new());
    for (end, _) in code.match_indices("::") {
        let before = code[..end].trim_end_matches(is_in_name);
        let first = &code[before.len()..end];
        let is_child = all.contains_key(&[&module[..], &[first.into()]].concat());
        if (is_child || matches!(first, "crate" | "super")) && !before.ends_with("::") && !before.ends_with("(in ") {
            let statement = before.rsplit(';').next().unwrap();
            let is_passed_on = statement.contains("pub use ") || statement.contains(") use ");
            let named = read_paths(&mut &code[before.len()..], module.clone());
            paths.extend(named.into_iter().map(|path| (path, is_passed_on)));
        }
    }
    paths
}

/// For each file, the other files that define what it uses.
fn imports() -> BTreeMap<Names, BTreeSet<Names>> {
    let all = modules();
    let paths: BTreeMap<_, _> = all.keys().map(|module| (module, paths_in(module, &all))).collect();
    let defining = |path: &Names| {
        let mut path = path.clone();
        loop {
            let length = (1..=path.len()).rfind(|&length| all.contains_key(&path[..length]))?;
            let item = path.get(length)?;
            let is_item = |(passed, is_passed_on): &&(Names, bool)| {
                let is_among_all = || all.get(&passed[..passed.len() - 1]).is_some_and(|code| code.contains(item));
                *is_passed_on && (passed.last() == Some(item) || passed.last().unwrap() == "*" && is_among_all())
            };
            match paths[&path[..length].to_vec()].iter().find(is_item) {
                Some((passed, _)) => path = [passed, &path[length + 1..]].concat(),
                None => return Some(path[..length].to_vec()),
            }
        }
    };
    let used = |module: &Names| {
        let own = paths[module].iter().filter(|(_, is_passed_on)| !is_passed_on);
        own.filter_map(|(path, _)| defining(path)).filter(|other| other != module).collect()
    };
    all.keys().map(|module| (module.clone(), used(module))).collect()
}

/// Holds the parts of a module to the order of the table under a heading of the page.
#[track_caller]
fn assert_imports_follow_table(heading: &str, parent: &[&str]) {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let section = page.split(heading).nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = section.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
    let order: Vec<&str> = rows.flat_map(|row| row.split(", ")).map(|part| part.trim_matches(['`', '/'])).collect();
    let place = |module: &Names| {
        let part = module.get(parent.len()).filter(|_| module[..parent.len()] == *parent)?;
        let place = order.iter().position(|name| name.trim_end_matches(".rs") == part);
        Some(place.unwrap_or_else(|| panic!("{part} is not listed under {heading}")))
    };
    let mut wrong = Vec::new();
    for (module, used) in imports().into_iter().filter(|(module, _)| place(module).is_some()) {
        let later = used.iter().filter(|other| place(other) > place(&module));
        wrong.extend(later.map(|other| format!("{} uses {}", module.join("/"), other.join("/"))));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_table() {
    assert_imports_follow_table("## Modules", &[]);
}

#[test]
fn a_part_of_sim_imports_only_from_those_above_it_in_its_table() {
    assert_imports_follow_table("## The engine", &["sim"]);
}

#[test]
fn a_part_of_the_window_imports_only_from_those_above_it_in_its_table() {
    assert_imports_follow_table("## The window", &["window"]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let reaches = |from: &Names, to: &Names| {
        let (mut reached, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(module) = next.pop() {
            next.extend(imports[module].iter().filter(|&other| reached.insert(other)));
        }
        reached.contains(to)
    };
    let mut in_circles = Vec::new();
    for (module, used) in &imports {
        let back = used.iter().filter(|other| reaches(other, module));
        in_circles.extend(back.map(|other| format!("{} uses {}", module.join("/"), other.join("/"))));
    }
    assert!(in_circles.is_empty(), "{in_circles:#?}");
}

#[test]
fn each_framework_stays_in_its_module() {
    for (module, code) in modules() {
        for (name, home) in
            [("hecs::", "sim"), ("macroquad::", "window"), ("egui::", "window"), ("clap::", "cli"), ("mpi::", "study")]
        {
            assert!(module[0] == home || !code.contains(name), "{module:?} names {name}");
        }
        let unrepeatable = ["std::fs", "Instant", "::HashMap", ".ln()", ".exp()", ".powf("];
        let is_engine = ["hex", "brain", "sim", "games"].contains(&&*module[0]);
        assert!(!is_engine || unrepeatable.iter().all(|name| !code.contains(name)), "{module:?}");
    }
}

#[test]
fn the_rules_show_no_machinery() {
    for (module, code) in modules().into_iter().filter(|(module, _)| module.get(1).is_some_and(|part| part == "rules"))
    {
        for word in ["Atomic", "Relaxed", "prefetch", "Packed", "band", "unsafe", "thread"] {
            assert!(!code.contains(word), "{module:?} has {word}");
        }
    }
}
