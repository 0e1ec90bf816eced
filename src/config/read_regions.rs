//! Reading `[foods.NAME]` and `[regions.NAME]`.

use std::sync::Arc;

use super::read::{Reader, TableEntry};
use super::regions::MAX_REGIONS;
use super::stated::Stated;
use super::{Path, Table, excerpt, plain};
use crate::brain::MAX_OTHER_FOODS;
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
                    _ => self.state(&entry, Table::Regions, |path| Path { region: name.clone(), ..path }, stated)?,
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
        self.table(entry, header)?.iter().try_for_each(|entry| self.state(entry, Table::Plants, owned, stated))
    }
}

fn checked_name(entry: &TableEntry, what: &str, others: usize, most: usize) -> Result<Arc<str>> {
    checked_word(entry.name, what, others, most).map_err(|why| entry.origin.error(why))
}

/// The name of a table, of which there are `others` already.
pub(super) fn checked_word(name: &str, what: &str, others: usize, most: usize) -> Result<Arc<str>, String> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    if others == most {
        Err(format!("this is over the limit of {most} {what}s"))
    } else if !is_word || plain(name).is_empty() || name.chars().count() > 64 {
        Err(format!(
            "a {what}'s name is one word of up to 64 letters, digits, _ and -, but this is {:?}",
            excerpt(name)
        ))
    } else if what == "food" && matches!(plain(name).as_str(), "plant" | "block" | "wall" | "empty") {
        Err(format!("a food cannot be named {name}: empty, plant, block and wall are other things"))
    } else {
        Ok(name.into())
    }
}
