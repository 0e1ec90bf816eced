//! The pages that are made from what the command prints. `HEXARIUM_UPDATE=1` rewrites them.

use crate::kit::{Folder, repository};

/// Compares what follows a page's comment with what is due there.
fn assert_generated(name: &str, due: &str) {
    let page = std::fs::read_to_string(repository(name)).unwrap();
    let due = format!("{}-->\n{due}", page.split_once("-->").unwrap().0);
    if std::env::var_os("HEXARIUM_UPDATE").is_some() {
        return std::fs::write(repository(name), due).unwrap();
    }
    assert!(page == due, "{name} is out of date; run: HEXARIUM_UPDATE=1 cargo test --test it docs::generated");
}

/// The names that `hexarium -h` lists.
pub fn commands() -> Vec<String> {
    let help = Folder::new().ok("-h");
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    lines.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help").map(Into::into).collect()
}

/// One paragraph of a command's help, as Markdown.
fn help_paragraph(paragraph: &str) -> String {
    let (heading, lines) = paragraph.split_once('\n').unwrap_or((paragraph, ""));
    let row = |line: &str| {
        let (name, meaning) = line.trim().split_once("  ").unwrap();
        format!("| `{name}` | {} |\n", meaning.trim())
    };
    if heading.starts_with("Usage:") || heading.starts_with("Example") {
        format!("\n```text\n{paragraph}\n```\n")
    } else if heading.ends_with(':') {
        let rows: String = lines.lines().filter(|line| !line.contains("-h, --help")).map(row).collect();
        if rows.is_empty() { rows } else { format!("\n| {} | |\n|---|---|\n{rows}", heading.trim_end_matches(':')) }
    } else {
        format!("\n{}.\n", paragraph.trim_end_matches('.'))
    }
}

#[test]
fn the_page_of_options_is_the_help_of_every_command() {
    let section = |command: &str| {
        let help = Folder::new().ok(&format!("{command} -h"));
        let paragraphs: String = help.trim().split("\n\n").map(help_paragraph).collect();
        format!("\n## {}\n{paragraphs}", format!("hexarium {command}").trim())
    };
    let sections: String = commands().iter().map(|command| section(command)).collect();
    assert_generated("docs/options.md", &(section("") + &sections));
}

#[test]
fn the_page_of_worlds_describes_every_built_in_world() {
    let section = |world: &serde_json::Value| {
        let [name, title, about] = ["name", "title", "about"].map(|field| world[field].as_str().unwrap());
        format!("\n## {title} (`{name}`)\n\n{about}\n")
    };
    let sections: String = Folder::new().json("worlds").as_array().unwrap().iter().map(section).collect();
    assert_generated("docs/worlds.md", &sections);
}
