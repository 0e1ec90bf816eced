//! What is painted goes into the world's map: walls at any time, since they stay where they are, and
//! all else at tick 0, when the start is being arranged.

use std::collections::BTreeMap;

use super::{WorldText, rewrite};
use crate::config::{MAX_FILE_BYTES, Path, Setting, Table, Thing, Value};
use crate::error::{Error, Result};
use crate::hex::{Cell, Drawing};
use crate::sim::{Edit, Entry, Run};

/// By column and row.
type Cells = BTreeMap<[u16; 2], Thing>;

impl WorldText {
    pub(super) fn map(&self) -> Option<Drawing> {
        let map = self.world.get(&Path::of(Table::World, "map"))?;
        Drawing::parse(map.text().filter(|map| !map.trim().is_empty())?).ok()
    }

    /// This text with the strokes among `entries`, which are the last of the journal of `run`.
    pub(super) fn painted(&self, run: &Run, entries: &[Entry]) -> Result<Self> {
        let painted = self.cells_to_draw(run, entries);
        let lattice = self.world.lattice();
        if painted.is_empty() {
            return Ok(self.clone());
        } else if 2 * lattice.area() > MAX_FILE_BYTES {
            return Err(Error::input("its map would be over the limit of 16 MiB for a world file"));
        }
        let text = self.without_places_at(&painted)?;
        let old: Vec<char> = self.map().iter().flat_map(Drawing::cells).map(|(_, symbol)| symbol).collect();
        let symbol = |cell: Cell| match painted.get(&[cell.x, cell.y]) {
            Some(thing) => thing.symbol(self.world.species()),
            None => old.get(lattice.index(cell)).copied().unwrap_or(Thing::Empty.symbol(&[])),
        };
        let map = Drawing::from_fn(lattice.width, lattice.height, symbol).to_string();
        // With its size stated, the world keeps it when the map is deleted.
        let values = [
            ("width", Value::Whole(lattice.width.into())),
            ("height", Value::Whole(lattice.height.into())),
            ("map", Value::Text(map.into())),
        ];
        text.with_same_counts(&values.map(|(key, value)| Setting { path: Path::of(Table::World, key), value }))
    }

    /// The cells in which the strokes differ from what this text puts down.
    fn cells_to_draw(&self, run: &Run, entries: &[Entry]) -> Cells {
        let strokes = entries.iter().filter_map(|entry| match &entry.edit {
            Edit::Paint { cells, brush } => Some(cells.iter().map(|&cell| (entry.tick, cell, *brush))),
            _ => None,
        });
        let mut strokes = strokes.flatten().filter(|&(_, cell, _)| self.world.lattice().contains(cell)).peekable();
        let mut painted = Cells::new();
        if strokes.peek().is_none() {
            return painted;
        }
        let stated: Cells = self.world.by_hand().map(|place| (place.at.into(), place.thing)).collect();
        let stated = |cell: &[u16; 2]| stated.get(cell).copied().unwrap_or(Thing::Empty);
        for (tick, cell, brush) in strokes {
            let before = painted.get(&[cell.x, cell.y]).copied().unwrap_or_else(|| stated(&cell.into()));
            let thing = match self.own_thing(run, brush) {
                _ if run.thing(cell) == Thing::Wall => Thing::Wall,
                // Only the eraser paints over a critter.
                Some(thing) if tick == 0 && thing != Thing::Wall => match (before, thing) {
                    (Thing::Critter(_), thing) if thing != Thing::Empty => before,
                    _ => thing,
                },
                _ if before == Thing::Wall => Thing::Empty,
                _ => before,
            };
            painted.insert(cell.into(), thing);
        }
        painted.retain(|cell, thing| *thing != stated(cell));
        painted
    }

    /// A thing of the living world, in this text's numbering of the species.
    fn own_thing(&self, run: &Run, thing: Thing) -> Option<Thing> {
        let Thing::Critter(number) = thing else { return Some(thing) };
        let name = &run.world().species().get(usize::from(number))?.name;
        let own = self.world.species().iter().position(|species| species.name == *name)?;
        Some(Thing::Critter(own as u8))
    }

    /// A `[[place]]` and the map cannot share a cell. Since it may be a base's, the text is written out in full.
    fn without_places_at(&self, painted: &Cells) -> Result<Self> {
        let whole = self.world.to_toml();
        let is_painted = |at: [i64; 2]| painted.contains_key(&at.map(|along| along as u16));
        let text = rewrite::without_places(&whole, is_painted)?;
        if text.len() == whole.len() {
            return Ok(self.clone());
        }
        Ok(Self { world: text.parse()?, text, names_files: false, ..self.clone() })
    }
}
