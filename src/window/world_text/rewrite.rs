//! Writes values into a world file's text, and leaves its comments, order and spelling alone.

use crate::config::{Path, Setting, plain};
use crate::error::{Error, Result};
use crate::hex::{Area, Cell};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

/// `text`, which is a valid world file, with `settings` in it.
pub fn with_settings(text: &str, settings: &[Setting]) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    for setting @ Setting { path, value } in settings {
        let table = match (&path.tables()[..], &path.item) {
            ([outer @ .., last], Some(_)) => {
                let inline = entry(table_at(&mut document, outer)?, last, toml_edit::value(InlineTable::new()));
                as_table(inline, last)?
            }
            (names, _) => table_at(&mut document, names)?,
        };
        let is_set = |name| settings.iter().any(|other| other.path == Path { key: name, ..path.clone() });
        for key in path.key.table.keys().iter().filter(|&key| displaced(setting).contains(&key.name) && !is_set(key)) {
            table.remove(&spelling(table, key.name));
        }
        let mut value: toml_edit::Value = value.to_string().parse().map_err(invalid)?;
        let item = match path.gene.as_ref().and(path.item.as_ref()) {
            // Unlike other names, `A` and `a` are two alleles.
            Some(allele) => table.entry(allele).or_insert(Item::Value(value.clone())),
            None => entry(table, path.name(), Item::Value(value.clone())),
        };
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
    Ok(document.to_string())
}

/// `text` with a table that may hold nothing, such as a new region's.
pub fn with_table(text: &str, names: &[&str]) -> Result<String> {
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    if let Some((name, outer)) = names.split_last() {
        entry(table_at(&mut document, outer)?, name, toml_edit::table());
    }
    Ok(document.to_string())
}

/// The table that `names` lead to, outermost first. Those that are missing are made.
fn table_at<'a>(document: &'a mut DocumentMut, names: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for name in names {
        let mut fresh = Table::new();
        fresh.set_implicit(true);
        table = as_table(entry(table, name, Item::Table(fresh)), name)?;
    }
    Ok(table)
}

fn as_table<'a>(item: &'a mut Item, name: &str) -> Result<&'a mut dyn TableLike> {
    item.as_table_like_mut().ok_or_else(|| Error::input(format!("{name} is not a table")))
}

/// `text` without the key or table that `names` lead to, nor the tables that this leaves empty.
pub fn without(text: &str, names: &[&str]) -> Result<String> {
    fn remove(table: &mut dyn TableLike, names: &[&str]) {
        let Some((name, inner)) = names.split_first() else { return };
        let spelled = if table.contains_key(name) { name.to_string() } else { spelling(table, name) };
        let within = table.get_mut(&spelled).and_then(Item::as_table_like_mut).filter(|_| !inner.is_empty());
        let is_emptied = within.is_some_and(|within| {
            remove(within, inner);
            within.is_empty()
        });
        if inner.is_empty() || is_emptied {
            table.remove(&spelled);
        }
    }
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    remove(document.as_table_mut(), names);
    Ok(document.to_string())
}

/// The keys of the same table that would contradict a setting.
fn displaced(Setting { path, value }: &Setting) -> &'static [&'static str] {
    match (path.key.name, value.text()) {
        ("map", Some(map)) if !map.is_empty() && path.region.is_none() => &["width", "height"],
        ("brain", Some(brain)) if brain != "genome" => &["evolve"],
        _ => &[],
    }
}

/// `text`, as `World::to_toml` gives it, without what its `[[place]]` entries put on `unwanted` cells. An area of
/// critters is split into its other cells. If any other area has such a cell, only critters stay, and the flag is true.
pub fn without_places(
    text: &str,
    unwanted: impl Fn(Cell) -> bool,
    is_critter: impl Fn(&str) -> bool,
) -> Result<(String, bool)> {
    let mut document: DocumentMut = text.parse().map_err(invalid)?;
    let Some(places) = document.get_mut("place").and_then(Item::as_array_of_tables_mut) else {
        return Ok((text.into(), false));
    };
    let holds_critters = |place: &Table| place.get("what").and_then(Item::as_str).is_some_and(&is_critter);
    let is_touched = |place: &Table| cells_of(place).any(&unwanted);
    let has_lost_areas =
        places.iter().any(|place| place.contains_key("area") && !holds_critters(place) && is_touched(place));
    let mut kept = ArrayOfTables::new();
    for place in places.iter().filter(|place| !has_lost_areas || holds_critters(place)) {
        if !is_touched(place) {
            kept.push(place.clone());
            continue;
        }
        for cell in cells_of(place).filter(|&cell| !unwanted(cell)) {
            let mut one = place.clone();
            one.remove("area");
            one.insert("at", toml_edit::value(Array::from_iter([cell.x, cell.y].map(i64::from))));
            kept.push(one);
        }
    }
    *places = kept;
    Ok((document.to_string(), has_lost_areas))
}

fn cells_of(place: &Table) -> impl Iterator<Item = Cell> + use<> {
    let numbers = place.get("at").or(place.get("area")).and_then(Item::as_array).into_iter().flatten();
    let numbers: Vec<u16> = numbers.filter_map(|number| u16::try_from(number.as_integer()?).ok()).collect();
    let mut corners = numbers.chunks_exact(2).map(|pair| Cell::new(pair[0], pair[1]));
    let area = corners.next().map(|first| Area { first, last: corners.next().unwrap_or(first) });
    area.into_iter().flat_map(|area| area.cells())
}

fn invalid(error: toml_edit::TomlError) -> Error {
    Error::input(error.to_string())
}

/// How `table` spells `name`, if it has it.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table.iter().map(|(key, _)| key).find(|key| plain(key) == plain(name)).unwrap_or(name).to_owned()
}

/// What `table` holds under `name` in any spelling, which is `fresh` if it held nothing.
fn entry<'a>(table: &'a mut dyn TableLike, name: &str, fresh: Item) -> &'a mut Item {
    let spelled = spelling(table, name);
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
    fn a_map_displaces_the_size_and_a_brain_displaces_evolve() {
        let text = "[world]\nWidth = 20\nheight = 20\n[critters]\ncount = 1\nevolve = true\n[plants]\ncount = 1\n";
        let text = rewritten(text, &[r#"map=". . .\n. # .\n. . .""#, "brain=random"]);
        let world: crate::config::World = text.parse().unwrap();
        assert_eq!((world.lattice().width, world.species()[0].has_genome()), (3, false));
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
