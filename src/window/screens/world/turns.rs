//! A critter's turns in words: what it would do now, and what it felt and did in the last tick.

use egui::Ui;

use crate::brain::{ACTION_WORDS, BrainKind, Felt, Senses, Stimulus, Vocabulary};
use crate::config::Species;
use crate::sim::{Effect, Intention, Prospect};
use crate::window::runner::{Watch, WatchedTurn};
use crate::window::widgets::controls::Tip;

/// The room that is kept for the words, so that what is below them stands still while the world runs.
const LINES: f32 = 4.0;

pub fn show(ui: &mut Ui, watch: &Watch, species: &Species, vocabulary: &Vocabulary) {
    ui.vertical(|ui| {
        ui.set_min_height(LINES * ui.text_style_height(&egui::TextStyle::Body) + ui.spacing().item_spacing.y);
        if let Some(words) = watch.intention.as_ref().and_then(|intention| would_do(intention, species)) {
            ui.label(words).tip("Its neighbours may act first, and change what it feels.");
        }
        if let Some(turn) = &watch.last_turn {
            ui.label(did(turn, vocabulary));
        }
    });
}

pub fn textures(felt: &Felt) -> String {
    felt.map(|texture| texture.name()).join(", ")
}

/// Its six neighbours as its genome tells them apart.
fn touched(senses: &Senses, vocabulary: &Vocabulary) -> String {
    let stimuli = senses.anatomy.stimuli();
    let names = senses.rows().filter_map(|row| match stimuli[row] {
        Stimulus::Touch { texture, .. } => Some(texture.name()),
        Stimulus::Seen { .. } | Stimulus::Load { .. } => None,
        Stimulus::Hunter { position } if senses.hunters_seen[position] => None,
        other => Some(vocabulary.sense(other)),
    });
    names.collect::<Vec<_>>().join(", ")
}

fn prospect_words(prospect: &Prospect) -> String {
    let words = match prospect.effect {
        Effect::EatPlant | Effect::EatPrey => "move ahead and eat",
        Effect::Mate => "mate",
        Effect::Bump => "bump into what is ahead",
        _ => ACTION_WORDS[prospect.action.index()],
    };
    if prospect.can_pay { words.into() } else { format!("fail to {words}, being too weak") }
}

fn would_do(Intention { prospects, .. }: &Intention, species: &Species) -> Option<String> {
    let explores = species.brain == BrainKind::Learner && species.exploration > 0.0;
    let unless = if explores { ", unless it explores" } else { "" };
    let too_weak = match prospects.iter().filter(|prospect| !prospect.can_pay).count() {
        0 => String::new(),
        all if all == prospects.len() => " It is too weak for any of them.".into(),
        some => format!(" It is too weak for {some} of them."),
    };
    Some(match &prospects[..] {
        [] => return None,
        _ if species.decide_randomly || species.brain == BrainKind::Random => {
            let actions = if species.anatomy().carries { "nine" } else { "seven" };
            format!("Luck alone picks one of the {actions} actions.{too_weak}")
        }
        [only] => format!("As things stand, it would {}{unless}.", prospect_words(only)),
        [one, other] => format!("A tie: it would {}, or {}{unless}.", prospect_words(one), prospect_words(other)),
        _ => format!("A tie: luck would pick one of {}{unless}.{too_weak}", prospects.len()),
    })
}

fn did(WatchedTurn { senses, action, succeeded }: &WatchedTurn, vocabulary: &Vocabulary) -> String {
    let failure = if *succeeded { "" } else { ", but was too weak" };
    let (felt, action) = (touched(senses, vocabulary), ACTION_WORDS[action.index()]);
    let saw = match [senses.seen, senses.hunters_seen].map(|directions| directions.contains(&true)) {
        [true, true] => " saw food and a hunter,",
        [true, false] => " saw food,",
        [false, true] => " saw a hunter,",
        [false, false] => "",
    };
    format!("At its last turn it felt {felt} (clockwise from ahead),{saw} and chose to {action}{failure}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;

    /// What is said of a perfect forager that faces a plant, before a tick and after it.
    fn said(strength: u32, plant: &str) -> [String; 2] {
        let text = format!(
            "plants.count = 0\n[critters]\ncount = 1\nperfect_genomes = true\n\
             [[place]]\nwhat = 'critter'\nat = [4, 4]\nheading = 0\nstrength = {strength}\n{plant}"
        );
        let mut run = Run::new(text.parse().unwrap()).unwrap();
        let mut watch = Watch::new(&run, run.critters().next().unwrap());
        let before = would_do(watch.intention.as_ref().unwrap(), &run.world().species()[0]).unwrap();
        run.watch(&[watch.critter.id]);
        run.step();
        watch.after_tick(&run, run.events());
        [before, did(&watch.last_turn.unwrap(), &run.world().vocabulary(0))]
    }

    #[test]
    fn it_says_what_a_critter_would_do_and_then_what_it_felt_and_did() {
        let [before, after] = said(50, "[[place]]\nwhat = 'plant'\nat = [5, 4]");
        assert_eq!(before, "As things stand, it would move ahead and eat.");
        assert!(
            after.starts_with("At its last turn it felt soft, empty,") && after.ends_with("move ahead."),
            "{after}"
        );
    }

    #[test]
    fn a_critter_that_cannot_pay_is_said_to_fail() {
        let [before, after] = said(0, "");
        assert_eq!(before, "As things stand, it would fail to move ahead, being too weak.");
        assert!(after.ends_with("chose to move ahead, but was too weak."), "{after}");
    }
}
