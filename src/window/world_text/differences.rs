//! The values in which one world differs from another.

use crate::config::{Setting, World};
use crate::error::Result;

/// The values of `world` for which `other` has another.
pub fn values_unlike(world: &World, other: &World) -> Vec<Setting> {
    let values = world.paths().filter_map(|path| Some(Setting { value: world.get(&path)?, path }));
    values.filter(|setting| other.get(&setting.path).is_some_and(|value| value != setting.value)).collect()
}

/// The values of `world` for which `other` has no place, such as those of a region that it lacks.
pub fn values_added(world: &World, other: &World) -> Vec<Setting> {
    let paths = world.paths().filter(|path| other.localise(path).is_err() || other.get(path).is_none());
    paths.filter_map(|path| Some(Setting { value: world.get(&path)?, path })).collect()
}

/// What a file that gives `from` must state, to have the values of `to`.
pub fn settings_between(from: &World, to: &World) -> Result<Vec<Setting>> {
    let mut settings = values_unlike(to, from);
    // One value can change the default of another, as a map does that of the counts.
    settings.extend(values_unlike(to, &from.with(&settings)?));
    Ok(settings)
}
