//! Writes values into a world file's text, and leaves its comments, order and spelling alone.

use crate::config::{Setting, Table, plain};
use crate::error::{Error, Result};
use toml_edit::{DocumentMut, Item, TableLike};

/// `text`, which is a valid world file, with `settings` in it.
pub fn with_settings(text: &str, settings: &[Setting]) -> Result<String> {
    let invalid = |error: toml_edit::TomlError| Error::input(error.to_string());
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    for Setting { path, value } in settings {
        let tables = match (&path.species, path.key.table) {
            (Some(species), _) => vec!["species", species],
            (None, Table::Top) => vec![],
            (None, table) => vec![table.name()],
        };
        let mut table: &mut dyn TableLike = document.as_table_mut();
        for name in tables {
            let mut fresh = toml_edit::Table::new();
            fresh.set_implicit(true);
            let inner = entry(table, name, Item::Table(fresh)).as_table_like_mut();
            table = inner.ok_or_else(|| Error::input(format!("{name} is not a table")))?;
        }
        let mut value: toml_edit::Value = value.to_string().parse().map_err(invalid)?;
        let item = entry(table, path.key.name, Item::Value(value.clone()));
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
    Ok(document.to_string())
}

/// What `table` holds under `name` in any spelling, which is `fresh` if it held nothing.
fn entry<'a>(table: &'a mut dyn TableLike, name: &str, fresh: Item) -> &'a mut Item {
    let spelled = table.iter().map(|(key, _)| key).find(|key| plain(key) == plain(name));
    let spelled = spelled.unwrap_or(name).to_owned();
    if !table.contains_key(&spelled) {
        table.insert(&spelled, fresh);
    }
    table.get_mut(&spelled).expect("it is there now")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str, settings: &[&str]) -> String {
        let settings: Vec<_> = settings.iter().map(|text| Setting::parse(text).unwrap()).collect();
        with_settings(text, &settings).unwrap()
    }

    #[test]
    fn comments_order_and_spelling_stay() {
        let text = "# Mine\n[Critters]\n# dear\nmateCost = -20   # was -30\ncount = 5\n\n[plants]\ncount = 9\n";
        assert_eq!(rewritten(text, &["mate_cost=-5"]), text.replace("-20", "-5"));
    }

    #[test]
    fn what_the_file_left_to_its_base_is_added() {
        let text = rewritten("base = 'ocean'\n", &["species.fish.eat_reward=7", "seed=3"]);
        assert_eq!(text, "base = 'ocean'\nseed = 3\n\n[species.fish]\neat_reward = 7\n");
    }

    #[test]
    fn dotted_keys_and_inline_tables_are_found() {
        let text = "plants.count = 9 # few\nspecies = { a = { strength = 5 } }\n";
        let settings = ["plants.count=8", "species.a.strength=6", "species.a.move_cost=0"];
        let text = rewritten(text, &settings);
        assert!(text.starts_with("plants.count = 8 # few\n"), "{text}");
        let world: crate::config::World = text.parse().unwrap();
        assert_eq!((world.species()[0].strength, world.species()[0].move_cost), (6, 0));
    }
}
