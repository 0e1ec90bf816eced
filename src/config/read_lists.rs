//! Reading `[[place]]` and `[[change]]`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::keys::{MAX_STRENGTH, TICK};
use super::path::as_key;
use super::read::{Entry, Reader};
use super::source::Origin;
use super::stated::Placed;
use super::value::whole;
use super::{Change, Kind, MAX_COLOURS, Path, Setting, Value, advice, excerpt, plain};
use crate::error::{Error, Result};
use crate::hex::{Cell, Heading, MAX_SIDE};

/// Each stage of a schedule is checked whole, and has a row in the summary.
pub(super) const MAX_CHANGES: usize = 10_000;

impl Reader<'_> {
    /// Each table of a list, with where it starts.
    fn list<'a>(
        &self,
        entry: &Entry<'a>,
        header: &str,
    ) -> Result<impl Iterator<Item = Result<(Origin, Vec<Entry<'a>>)>>> {
        let Some(items) = entry.found.get_ref().as_array() else {
            return Err(entry.origin.error(format!(
                "{} is a list, so each one is written {header}, with two brackets",
                excerpt(entry.name)
            )));
        };
        let name = entry.name;
        Ok(items.iter().map(move |found| {
            let item = Entry { name, origin: self.source.origin(found.span().start), found };
            Ok((item.origin.clone(), self.table(&item, header)?))
        }))
    }

    fn whole(&self, entry: &Entry, kind: Kind) -> Result<i64> {
        Ok(if let Value::Whole(number) = self.value(entry, entry.name, kind)? { number } else { 0 })
    }

    pub fn places(&self, entry: &Entry) -> Result<Arc<[Placed]>> {
        self.list(entry, "[[place]]")?
            .map(|item| item.and_then(|(origin, entries)| self.place(origin, &entries)))
            .collect()
    }

    fn place(&self, origin: Origin, entries: &[Entry]) -> Result<Placed> {
        let (mut what, mut at, mut heading, mut strength, mut genome, mut colour) =
            (None, None, None, None, None, None);
        for entry in entries {
            let text = || self.value(entry, entry.name, Kind::Text).map(|value| value.bare());
            match plain(entry.name).as_str() {
                "what" => what = Some(text()?),
                "at" => at = Some(self.cell(entry)?),
                "heading" => heading = Some(Heading::new(self.whole(entry, Kind::whole(0, 5))? as usize)),
                "strength" => strength = Some(self.whole(entry, Kind::whole(0, MAX_STRENGTH))? as i32),
                "genome" => genome = Some(text()?.parse().map_err(|error| entry.origin.error(error))?),
                "colour" => colour = Some(self.whole(entry, Kind::whole(1, MAX_COLOURS.into()))? as u8),
                _ => {
                    return Err(unknown(
                        entry,
                        "[[place]]",
                        &["what", "at", "heading", "strength", "genome", "colour"],
                    ));
                }
            }
        }
        let (Some(what), Some(at)) = (what, at) else {
            return Err(origin.error("[[place]] needs both what and at, as in what = \"plant\" and at = [3, 4]"));
        };
        Ok(Placed { what, at, heading, strength, genome, colour, origin })
    }

    fn cell(&self, entry: &Entry) -> Result<Cell> {
        let coordinate =
            |found: &super::read::Found| u16::try_from(whole(found.get_ref())?).ok().filter(|&n| n < MAX_SIDE);
        let cell = match entry.found.get_ref().as_array().map(|items| &items[..]) {
            Some([x, y]) => coordinate(x).zip(coordinate(y)),
            _ => None,
        };
        let refused = || {
            entry
                .origin
                .error(format!("at is {}, but must be a cell [x, y], counted from 0", excerpt(self.typed(entry))))
        };
        cell.map(|(x, y)| Cell::new(x, y)).ok_or_else(refused)
    }

    /// Changes at one tick become one.
    pub fn changes(&self, entry: &Entry) -> Result<Arc<[Change]>> {
        let (mut changes, mut seen) = (BTreeMap::new(), BTreeSet::new());
        for (number, item) in self.list(entry, "[[change]]")?.enumerate() {
            let (origin, entries) = item?;
            if number == MAX_CHANGES {
                return Err(origin.error(format!("this is over the limit of {MAX_CHANGES} changes")));
            }
            let (mut at, mut set) = (None, Vec::new());
            for entry in &entries {
                match plain(entry.name).as_str() {
                    "at" => at = Some(self.whole(entry, TICK)? as u64),
                    "set" => self.settings(&self.table(entry, "set = { plants.count = 80 }")?, "", &mut set)?,
                    _ => return Err(unknown(entry, "[[change]]", &["at", "set"])),
                }
            }
            let Some(at) = at.filter(|_| !set.is_empty()) else {
                return Err(
                    origin.error("[[change]] needs both at and set, as in at = 3000 and set = { plants.count = 80 }")
                );
            };
            if let Some(twice) = set.iter().find(|setting| {
                !seen.insert((
                    at,
                    setting.path.key.table,
                    setting.path.key.name,
                    setting.path.species.as_deref().map(plain),
                ))
            }) {
                return Err(origin.error(format!("{} is set twice at tick {at}; keep one of them", twice.path)));
            }
            changes.entry(at).or_insert((origin, Vec::new())).1.extend(set);
        }
        Ok(changes.into_iter().map(|(at, (origin, set))| Change { origin, ..Change::new(at, set) }).collect())
    }

    fn settings(&self, entries: &[Entry], prefix: &str, set: &mut Vec<Setting>) -> Result<()> {
        for entry in entries {
            if let Some(table) = entry.found.get_ref().as_table() {
                let name = if plain(prefix) == "species." { as_key(entry.name) } else { entry.name.into() };
                self.settings(&self.entries(table)?, &format!("{prefix}{name}."), set)?;
                continue;
            }
            let path =
                Path::parse(&format!("{prefix}{}", entry.name), false).map_err(|error| entry.origin.error(error))?;
            if !path.key.live {
                return Err(entry
                    .origin
                    .error(format!("{path} cannot change in a living world, so it cannot be scheduled")));
            }
            set.push(Setting { value: self.value(entry, &path, path.key.kind)?, path });
        }
        Ok(())
    }
}

fn unknown(entry: &Entry, list: &str, known: &[&str]) -> Error {
    entry.origin.error(format!("unknown key {} in {list}; {}", excerpt(entry.name), advice(entry.name, known)))
}
