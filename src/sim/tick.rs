//! The tick: act, replace, split, regrow.
//!
//! A turn itself is `rules::turn::take_turn`. `shortcuts` either calls the rules, or gives the same result sooner.

use super::fast::Shortcuts;
use super::luck::Phase;
use super::order::{TurnOrder, sort_now_and_then};
use super::rules::dying::remove_dead;
use super::rules::regrowth::regrow;
use super::rules::replacing::replace;
use super::rules::restocking::restock;
use super::rules::splitting::split_all;
use super::store::{State, Walker};

pub fn tick(world: &mut State, order: &mut TurnOrder, shortcuts: &mut Shortcuts, walker: &mut Walker) {
    // 1. Every critter senses, decides and acts.
    shortcuts.begin_tick(world);
    let results = order.each_turn(world, |world, species, turns| shortcuts.take_turns(world, species, turns));

    // 2. The dead go, and the young come.
    let vacancies = remove_dead(world, results);
    replace(world, results, walker, shortcuts);
    if !results.ready_to_split().is_empty() || world.owed.iter().any(|&owed| owed > 0) {
        let luck = &mut world.luck(Phase::Births, 0);
        restock(world, &vacancies, walker, luck);
        split_all(world, results, luck);
    }

    world.tick += 1;
    sort_now_and_then(world);
    shortcuts.take_census(world, results);

    // 3. Plants grow back.
    regrow(world);
}
