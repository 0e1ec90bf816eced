//! Reading `[[place]]` and `[[change]]`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::reader::{MAX_CHANGES, Reader, TableEntry};
use crate::config::keys::critters::{MAX_STRENGTH, TICK};
use crate::config::keys::path::as_key;
use crate::config::keys::value::{area, coordinates};
use crate::config::text::source::Origin;
use crate::config::world::edit::{Edit, Fill};
use crate::config::world::stated::Placed;
use crate::config::{MAX_COLOURS, Path, ScheduledChange, Setting, Sex, Value, ValueKind, advice, excerpt, plain};
use crate::error::{Error, Result};
use crate::hex::{Area, Cell, Heading};

impl Reader<'_> {
    /// Each table of a list, with where it starts.
    pub fn list<'a>(
        &self,
        entry: &TableEntry<'a>,
        header: &str,
    ) -> Result<impl Iterator<Item = Result<(Origin, Vec<TableEntry<'a>>)>>> {
        let Some(items) = entry.found.get_ref().as_array() else {
            return Err(entry.origin.error(format!(
                "{} is a list, so each one is written {header}, with two brackets",
                excerpt(entry.name)
            )));
        };
        let name = entry.name;
        Ok(items.iter().map(move |found| {
            let item = TableEntry { name, origin: self.source.origin(found.span().start), found };
            Ok((item.origin.clone(), self.table(&item, header)?))
        }))
    }

    pub fn whole(&self, entry: &TableEntry, kind: ValueKind) -> Result<i64> {
        Ok(if let Value::Whole(number) = self.value(entry, entry.name, kind)? { number } else { 0 })
    }

    pub fn places(&self, entry: &TableEntry) -> Result<Arc<[Placed]>> {
        self.list(entry, "[[place]]")?
            .map(|item| item.and_then(|(origin, entries)| self.place(origin, &entries)))
            .collect()
    }

    fn place(&self, origin: Origin, entries: &[TableEntry]) -> Result<Placed> {
        let (mut what, mut at, mut heading, mut strength, mut genome, mut colour) =
            (None, None, None, None, None, None);
        let (mut genes, mut sex) = (BTreeMap::new(), None);
        for entry in entries {
            let text = || self.value(entry, entry.name, ValueKind::Text).map(|value| value.bare());
            match plain(entry.name).as_str() {
                "what" => what = Some(text()?),
                "at" | "area" => self.cells(entry, &mut at)?,
                "heading" => heading = Some(Heading::new(self.whole(entry, ValueKind::whole(0, 5))? as usize)),
                "strength" => strength = Some(self.whole(entry, ValueKind::whole(0, MAX_STRENGTH))? as i32),
                "genes" => genes = self.genotypes(entry)?,
                "sex" => {
                    let name = self.value(entry, entry.name, ValueKind::Choice(&["female", "male"]))?.bare();
                    sex = [Sex::Female, Sex::Male].into_iter().find(|sex| sex.name() == name);
                }
                "genome" => genome = Some(text()?.parse().map_err(|error| entry.origin.error(error))?),
                "colour" => colour = Some(self.whole(entry, ValueKind::whole(1, MAX_COLOURS.into()))? as u8),
                _ => {
                    return Err(unknown(
                        entry,
                        "[[place]]",
                        &["what", "at", "area", "heading", "strength", "genome", "genes", "sex", "colour"],
                    ));
                }
            }
        }
        let (Some(what), Some(at)) = (what, at) else {
            return Err(origin.error("[[place]] needs both what and at, as in what = \"plant\" and at = [3, 4]"));
        };
        Ok(Placed { what, area: at, heading, strength, genome, genes, sex, colour, origin })
    }

    /// Reads `at` or `area` into `cells`.
    fn cells(&self, entry: &TableEntry, cells: &mut Option<Area>) -> Result<()> {
        let (found, typed) = (entry.found.get_ref(), excerpt(self.typed(entry)));
        let read = match (plain(entry.name).as_str(), coordinates(found).as_deref()) {
            _ if cells.is_some() => Err("give either at or area, not both".into()),
            ("at", Some(&[x, y])) => Ok(Area::of_cell(Cell::new(x, y))),
            ("at", _) => Err(format!("at is {typed}, but must be a cell [x, y], counted from 0")),
            _ => area(found).ok_or_else(|| format!("area is {typed}, but must be {}", ValueKind::Area.allowed())),
        };
        *cells = Some(read.map_err(|why| entry.origin.error(why))?);
        Ok(())
    }

    /// One stroke of `paint`.
    fn fill(&self, origin: &Origin, entries: &[TableEntry]) -> Result<Fill> {
        let (mut name, mut cells, mut colour) = (None, None, None);
        for entry in entries {
            match plain(entry.name).as_str() {
                "what" | "region" if name.is_some() => {
                    return Err(entry.origin.error("give either what or region, not both"));
                }
                key @ ("what" | "region") => {
                    name = Some((self.value(entry, key, ValueKind::Text)?.bare(), key == "region"))
                }
                "at" | "area" => self.cells(entry, &mut cells)?,
                "colour" => colour = Some(self.whole(entry, ValueKind::whole(1, MAX_COLOURS.into()))? as u8),
                _ => return Err(unknown(entry, "paint", &["what", "region", "at", "area", "colour"])),
            }
        }
        let missing =
            || origin.error("paint needs what (or region) and area, as in { what = \"wall\", area = [5, 0, 5, 9] }");
        let ((what, is_region), area) = name.zip(cells).ok_or_else(missing)?;
        Ok(Fill { what, is_region, colour, area })
    }

    /// The values that are set at one tick, and repeat alike, become one change. Each stroke is one, and follows them.
    pub fn changes(&self, entry: &TableEntry) -> Result<Arc<[ScheduledChange]>> {
        let (mut sets, mut strokes, mut seen) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (number, item) in self.list(entry, "[[change]]")?.enumerate() {
            let (origin, entries) = item?;
            let (mut at, mut every, mut set, mut fills) = (None, None, Vec::new(), Vec::new());
            // A save states it wherever it matters, unless its release spared the living.
            let mut living = !self.source.is_stored;
            for entry in &entries {
                match plain(entry.name).as_str() {
                    "living" => living = self.value(entry, entry.name, ValueKind::Flag)? == Value::Flag(true),
                    "at" => at = Some(self.whole(entry, TICK)? as u64),
                    "every" => every = Some(self.whole(entry, ValueKind::whole(1, 1 << 53))? as u64),
                    "set" => self.settings(&self.table(entry, "set = { plants.count = 80 }")?, "", &mut set)?,
                    "paint" if entry.found.get_ref().is_table() => {
                        fills.push(self.fill(&entry.origin, &self.table(entry, "")?)?)
                    }
                    "paint" => {
                        for stroke in self.list(entry, "[[change.paint]]")? {
                            fills.push(stroke.and_then(|(origin, entries)| self.fill(&origin, &entries))?);
                        }
                    }
                    _ => return Err(unknown(entry, "[[change]]", &["at", "set", "every", "paint", "living"])),
                }
            }
            if number.max(sets.len() + strokes.len() + fills.len().saturating_sub(1)) >= MAX_CHANGES {
                return Err(origin.error(format!("this is over the limit of {MAX_CHANGES} changes")));
            }
            let Some(at) = at.filter(|_| !(set.is_empty() && fills.is_empty())) else {
                return Err(origin.error(
                    "[[change]] needs both at and set (or paint), as in at = 3000 and set = { plants.count = 80 }",
                ));
            };
            if let Some(twice) = set.iter().find(|setting| !seen.insert((at, every, plain(&setting.path.to_string()))))
            {
                return Err(origin.error(format!("{} is set twice at tick {at}; keep one of them", twice.path)));
            }
            strokes.extend(fills.into_iter().map(|fill| ScheduledChange {
                at,
                every,
                edit: Edit::Fill(fill),
                living,
                origin: origin.clone(),
            }));
            if !set.is_empty() {
                sets.entry((at, every, living)).or_insert((origin, Vec::new())).1.extend(set);
            }
        }
        let sets = sets.into_iter().map(|((at, every, living), (origin, set))| ScheduledChange {
            at,
            every,
            edit: Edit::Set(set),
            living,
            origin,
        });
        let mut changes: Vec<ScheduledChange> = sets.chain(strokes).collect();
        changes.sort_by_key(ScheduledChange::order);
        Ok(changes.into())
    }

    fn settings(&self, entries: &[TableEntry], prefix: &str, set: &mut Vec<Setting>) -> Result<()> {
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

pub(in crate::config) fn unknown(entry: &TableEntry, list: &str, known: &[&str]) -> Error {
    entry.origin.error(format!("unknown key {} in {list}; {}", excerpt(entry.name), advice(entry.name, known)))
}
