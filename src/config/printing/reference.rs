//! Keeps the list of keys in `docs/keys.md` as they are declared.

use crate::config::{Key, KeyTable};

fn row(key: &Key) -> String {
    let live = if key.live { "live" } else { "" };
    let default = (key.default)().to_string();
    let default = if default.contains('\n') { "see `hexarium worlds`".into() } else { format!("`{default}`") };
    let allowed = key.kind.allowed().replace(" (a cost is zero or negative)", "").replace("a whole number from ", "");
    format!(
        "| `{}` | {default} | {} | {live} | {} |\n",
        key.name,
        allowed.replace('\\', "\\\\").replace('*', "\\*"),
        key.help
    )
}

fn section(table: KeyTable) -> String {
    let title = if table == KeyTable::Top {
        "At the top".into()
    } else {
        format!(
            "`[{}{}]`",
            table.name(),
            if matches!(table, KeyTable::Regions | KeyTable::Genes) { ".NAME" } else { "" }
        )
    };
    let rows: String = table.keys().iter().map(row).collect();
    format!("\n### {title}\n\n| key | default | allowed | | meaning |\n|---|---|---|---|---|\n{rows}")
}

#[test]
fn the_reference_page_lists_every_key() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let due = format!(
        "{}-->\n{}",
        page.split_once("-->").unwrap().0,
        KeyTable::ALL.map(section).concat() + &section(KeyTable::Genes)
    );
    if std::env::var_os("HEXARIUM_UPDATE").is_some() {
        return std::fs::write(path, due).unwrap();
    }
    assert!(page == due, "the keys have changed; run: HEXARIUM_UPDATE=1 cargo test --lib reference_page");
}
