//! What a world's map and its `[[place]]` entries put down, and the values that they imply.

use super::layout::Layout;
use super::source::Origin;
use super::{Path, Table, Value, World};
use crate::error::Result;
use crate::hex::Drawing;

impl World {
    pub(super) fn lay_out(&mut self) -> Result<Layout> {
        let mut layout = Layout::new(&self.species);
        let map = self.extent.map.clone();
        if !map.trim().is_empty() {
            let origin = self.stated.origin(&Path::of(Table::World, "map")).unwrap_or_default();
            let drawing =
                Drawing::parse(&map).map_err(|(line, why)| origin.below(line).error(format!("world.map {why}")))?;
            self.take_size(&drawing, &origin)?;
            layout.draw(&drawing, self, |y| origin.below(Drawing::line_of_row(&map, y)))?;
        }
        layout.place(self.stated.places.as_deref().unwrap_or_default(), self)?;
        self.check_region_cells()?;
        Ok(layout)
    }

    /// Fills in the size, the counts and the colours that the map implies.
    pub(super) fn take_from_layout(&mut self) -> Result<()> {
        let layout = self.layout.clone();
        if let Some(drawn) = &layout.drawn {
            (self.extent.width, self.extent.height) = layout.size;
            let unstated = |table| !self.stated.has(&Path::of(table, "count"));
            self.plants.count = if unstated(Table::Plants) { drawn.foods[0] } else { self.plants.count };
            let foods = (1..=self.foods.len()).filter(|&food| !self.stated.has(&self.food_path(food, None, "count")));
            for food in foods.collect::<Vec<_>>() {
                self.foods[food - 1].values.count = drawn.foods[food];
            }
            self.blocks.count = if unstated(Table::Blocks) { drawn.blocks } else { self.blocks.count };
            for (number, &count) in drawn.critters.iter().enumerate() {
                if self.stating(&self.species[number], "count").is_none() {
                    self.species[number].count = count;
                }
            }
        }
        if let Some(origin) =
            self.stated.origin(&Path::of(Table::Blocks, "colours")).filter(|_| self.blocks.colours < layout.colours)
        {
            return Err(origin.error(format!(
                "blocks.colours is {}, but a block of colour {} is put down",
                self.blocks.colours, layout.colours
            )));
        }
        self.blocks.colours = self.blocks.colours.max(layout.colours);
        Ok(())
    }

    fn take_size(&mut self, drawing: &Drawing, origin: &Origin) -> Result<()> {
        let (width, height) = (drawing.width(), drawing.height());
        if width.min(height) < 3 {
            return Err(origin.error(format!("world.map is {width} by {height}, but must be at least 3 by 3")));
        }
        for (key, drawn) in [("width", width), ("height", height)] {
            let path = Path::of(Table::World, key);
            if let Some((value, origin)) =
                self.stated.values.get(&path).filter(|(value, _)| *value != Value::Whole(drawn.into()))
            {
                return Err(origin.error(format!("{path} is {value}, but the map sets it to {drawn}; leave it out")));
            }
        }
        (self.extent.width, self.extent.height) = (width, height);
        Ok(())
    }
}
