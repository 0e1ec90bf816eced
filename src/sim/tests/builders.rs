//! Taking, carrying and dropping blocks.

use super::*;
use crate::brain::Action::{Move, Rest};

const BOTS: &str = "[species.bot]\nbrain = 'piler'\nwander_rate = 0\npopulation = 'open'\n";

fn bot(picture: &str, values: &str, strength: i32, load: Option<u8>) -> Run {
    let mut run = scene(picture, &format!("{BOTS}{values}"), &[(strength, Rest), (50, Move)]);
    run.state.herds[0].columns().loads[0].set(load);
    run.state.recount();
    run
}

/// A bot with these ahead-left, ahead and ahead-right of it.
fn facing([left, ahead, right]: [&str; 3]) -> String {
    format!(
        ".  .  {left}  .
           .  b→ {ahead}  .
         .  .  {right}  ."
    )
}

fn load_after(things: [&str; 3], values: &str, load: Option<u8>) -> Option<u8> {
    bot(&facing(things), values, 50, load).stepped().critter(1).unwrap().load
}

#[test]
fn a_bot_takes_a_block_that_has_a_free_side() {
    let run = bot(&facing(["B", "B", "."]), "", 50, None).stepped();
    run.assert_looks(&facing(["B", ".", "."]));
    assert_eq!((run.at(1, 1).load, run.census().blocks), (Some(0), 2));
    assert_eq!(load_after([".", "B", "#"], "", None), Some(0));
    assert_eq!(load_after(["B", "B", "B"], "", None), None);
}

#[test]
fn a_bot_drops_its_block_beside_another() {
    bot(&facing([".", ".", "B"]), "", 50, Some(0)).stepped().assert_looks(&facing([".", "B", "B"]));
    assert_eq!(load_after([".", ".", "#"], "", Some(0)), Some(0));
    assert_eq!(load_after(["B", "*", "B"], "", Some(0)), Some(0));
}

#[test]
fn a_sorter_takes_strays_and_drops_beside_its_colour() {
    let colours = "[blocks]\ncolours = 3";
    assert_eq!(load_after(["B", "2", "3"], colours, None), Some(1));
    assert_eq!(load_after([".", "2", "2"], colours, None), None);
    assert_eq!(load_after(["B", ".", "2"], colours, Some(1)), None);
    assert_eq!(load_after(["B", ".", "3"], colours, Some(1)), Some(1));
}

#[test]
fn a_bot_is_tired_for_five_ticks() {
    let corridor = "
        .  .  .  .  .  .  .  .  .
          b→ B  .  .  .  .  .  .  .
        B  B  B  B  B  B  B  B  B";
    let mut run = bot(corridor, "", 50, None);
    run.advance(6);
    assert_eq!(run.at(5, 1).load, Some(0));
    assert_eq!(run.stepped().thing(Cell::new(6, 1)), Thing::Block(0));
}

#[test]
fn a_bot_turns_when_blocked_and_now_and_then() {
    let turns = |run: Run| run.futures(1000).filter(|run| run.critter(1).unwrap().heading.index() > 0).count();
    assert_eq!(turns(bot(&facing([".", "#", "."]), "", 50, None)), 1000);
    let mut wanderer = bot(&facing(["."; 3]), "", 50, None);
    let _ = wanderer.set(["species.bot.wander_rate=0.2"]).unwrap();
    assert!(turns(wanderer).abs_diff(200) < 50);
}

#[test]
fn a_hungry_bot_drops_its_block_and_seeks_plants() {
    let mut run = bot(&facing([".", ".", "*"]), "hungry_below = 60", 50, Some(0));
    run.advance(3);
    run.assert_looks(
        ".  .  .  .
           .  .  B  .
         .  .  b↘ .",
    );
}

#[test]
fn a_laden_bot_that_dies_walled_in_leaves_its_block() {
    let run = bot("# # # #\n# b→ # #\n# # # #", "", 1, Some(0)).stepped();
    run.assert_looks("# # # #\n# B # #\n# # # #");
}

#[test]
fn a_laden_bot_that_is_eaten_leaves_its_block_where_its_eater_was() {
    let run = bot("# # # #\n# b→ s← #\n# # # #", "[species.shark]\neats = ['bot']", 50, Some(0)).stepped();
    run.assert_looks("# # # #\n# s← B #\n# # # #");
}

#[test]
fn piles_are_connected_groups_also_round_the_torus() {
    let picture = "
        B  .  .  .  2
          .  .  B  .  .
        .  .  .  B  .
          .  .  .  B  .
        .  B  .  .  .
          .  .  .  .  .";
    let piles = scene(picture, "", &[]).piles().unwrap();
    assert_eq!((piles.count, piles.largest, piles.matching), (3, 3, Some(2.0 / 3.0)));
}
