//! The manual is true: its commands run and print what it shows, its worlds load, and its links lead somewhere.

mod generated;
mod lists;

use std::path::PathBuf;

use rayon::prelude::*;

use crate::kit::{Folder, assert_has, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let paths =
        repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([repository("README.md")]);
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Each fenced block, with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// What a link to a heading has after its `#`.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

fn shell(folder: &Folder, script: &str) -> String {
    let outcome = folder.shell(script);
    assert_eq!(outcome.status, Some(0), "{script}\n{}", outcome.err);
    outcome.out
}

/// A page's `sh` blocks that call `hexarium` run in order in one folder. Its `output` blocks quote what they print.
#[test]
fn the_commands_run_and_print_what_the_pages_show() {
    pages().par_iter().for_each(|(_, page)| {
        let (folder, mut printed) = (Folder::new(), String::new());
        for (language, block) in blocks(page) {
            match language {
                "sh" if block.lines().any(|line| line.starts_with("hexarium ")) => printed += &shell(&folder, block),
                "output" => assert_has(&printed, &block.lines().collect::<Vec<_>>()),
                "toml" => drop(folder.write("shown.toml", block).ok("check shown.toml")),
                _ => {}
            }
        }
    });
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in
            page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let text = std::fs::read_to_string(&target).unwrap_or_default();
            let mut headings = text
                .lines()
                .filter(|line| line.starts_with('#'))
                .map(|line| anchor(line.trim_start_matches(['#', ' '])));
            assert!(
                target.exists() && (wanted.is_empty() || headings.any(|found| found == wanted)),
                "{link} in {path:?}"
            );
        }
    }
}
