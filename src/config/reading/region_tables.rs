//! Reading `[foods.NAME]` and `[regions.NAME]`.

use std::sync::Arc;

use super::reader::{Reader, TableEntry};
use crate::brain::MAX_OTHER_FOODS;
use crate::config::keys::critters::MAX_REGIONS;
use crate::config::text::names::checked_word;
use crate::config::world::stated::Stated;
use crate::config::{KeyTable, Path, plain};
use crate::error::Result;

impl Reader<'_> {
    pub fn foods(&self, entry: &TableEntry, stated: &mut Stated) -> Result<()> {
        for food in self.table(entry, "[foods.NAME]")? {
            let name = checked_name(&food, "food", stated.foods.len(), MAX_OTHER_FOODS.into())?;
            stated.foods.insert(name.clone(), food.origin.clone());
            self.growth(&food, Some(name), None, stated)?;
        }
        Ok(())
    }

    pub fn regions(&self, entry: &TableEntry, stated: &mut Stated) -> Result<()> {
        for region in self.table(entry, "[regions.NAME]")? {
            let name = Some(checked_name(&region, "region", stated.regions.len(), MAX_REGIONS)?);
            stated.regions.extend(name.clone().map(|name| (name, region.origin.clone())));
            for entry in self.table(&region, "[regions.NAME]")? {
                match plain(entry.name).as_str() {
                    "plants" => self.growth(&entry, None, name.clone(), stated)?,
                    "foods" => {
                        for food in self.table(&entry, "foods.NAME = { count = 50 }")? {
                            self.growth(&food, Some(food.name.into()), name.clone(), stated)?;
                        }
                    }
                    _ => self.state(&entry, KeyTable::Regions, |path| Path { region: name.clone(), ..path }, stated)?,
                }
            }
        }
        Ok(())
    }

    /// The keys of `[plants]`, for a food or a region or both.
    fn growth(
        &self,
        entry: &TableEntry,
        food: Option<Arc<str>>,
        region: Option<Arc<str>>,
        stated: &mut Stated,
    ) -> Result<()> {
        let owned = |path| Path { food: food.clone(), region: region.clone(), ..path };
        let header = if region.is_some() { "{ count = 50 }" } else { "[foods.NAME]" };
        self.table(entry, header)?.iter().try_for_each(|entry| self.state(entry, KeyTable::Plants, owned, stated))
    }
}

fn checked_name(entry: &TableEntry, what: &str, others: usize, most: usize) -> Result<Arc<str>> {
    checked_word(entry.name, what, others, most).map_err(|why| entry.origin.error(why))
}
