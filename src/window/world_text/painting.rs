//! What is painted goes into the world's map: walls at any time, since they stay where they are, and
//! all else at tick 0, when the start is being arranged.

use std::collections::BTreeMap;

use super::rewrite;
use super::text::WorldText;
use crate::config::{Edit, Entry, KeyTable, Path, Setting, Thing, Value, plain};
use crate::error::Result;
use crate::hex::{Cell, Drawing};
use crate::sim::Run;

/// By column and row.
type Cells = BTreeMap<[u16; 2], Thing>;

impl WorldText {
    /// This text with the strokes among `entries`, which are the last of the journal of `run`.
    pub(super) fn painted(&self, run: &Run, entries: &[Entry]) -> Result<Self> {
        let mut painted = self.cells_to_draw(run, entries);
        let lattice = self.world.lattice();
        if painted.is_empty() {
            return Ok(self.clone());
        }
        self.check_room_for_maps(1)?;
        let text = self.without_places_at(&mut painted)?;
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
        text.with_same_counts(&values.map(|(key, value)| Setting { path: Path::of(KeyTable::World, key), value }))
    }

    /// The cells in which the strokes differ from what this text puts down.
    fn cells_to_draw(&self, run: &Run, entries: &[Entry]) -> Cells {
        let strokes = entries.iter().filter_map(|entry| match &entry.edit {
            Edit::Paint { cells, brush } => Some((entry.tick, cells, *brush)),
            Edit::Wall(cells) => Some((entry.tick, cells, Thing::Wall)),
            _ => None,
        });
        let strokes = strokes.flat_map(|(tick, cells, brush)| cells.iter().map(move |&cell| (tick, cell, brush)));
        let mut strokes = strokes.filter(|&(_, cell, _)| self.world.lattice().contains(cell)).peekable();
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

    /// A thing of the living world, in this text's numbering of the species and foods.
    fn own_thing(&self, run: &Run, thing: Thing) -> Option<Thing> {
        let is_named = |thing: Thing| matches!(thing, Thing::Critter(_) | Thing::Food(_));
        let is_same = |&own: &Thing| is_named(own) && self.world.name_of(own) == run.world().name_of(thing);
        if is_named(thing) { self.world.things().find(is_same) } else { Some(thing) }
    }

    /// A `[[place]]` and the map cannot share a cell. Since it may be a base's, the text is written out in full.
    ///
    /// Areas may overlap, so once one of them is painted on, all that is placed goes into `painted`, except critters.
    fn without_places_at(&self, painted: &mut Cells) -> Result<Self> {
        let whole = self.world.to_toml();
        let is_critter = |what: &str| self.world.species_names().any(|name| plain(name) == plain(what));
        let (text, has_lost_areas) =
            rewrite::without_places(&whole, |cell| painted.contains_key(&[cell.x, cell.y]), is_critter)?;
        if text == whole {
            return Ok(self.clone());
        }
        for place in self.world.by_hand().filter(|place| has_lost_areas && !matches!(place.thing, Thing::Critter(_))) {
            painted.entry(place.at.into()).or_insert(place.thing);
        }
        Ok(Self { world: text.parse()?, text, names_files: false, ..self.clone() })
    }
}
