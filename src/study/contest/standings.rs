//! What the games of a contest add up to.

use std::collections::BTreeMap;

use serde::Serialize;

use super::advantage::GrowthSums;
use super::game::GameResult;
use super::games::ContestPlan;
use crate::measure::estimate::Estimate;
use crate::measure::stats::{Spread, Survival, is_beyond_luck};

/// How a [`Contest`](crate::Contest) went. It is the object that `hexarium compete --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standings {
    pub(crate) version: &'static str,
    /// The length of each game.
    pub ticks: u64,
    /// All that were played.
    pub games: u64,
    /// In the order given.
    pub entrants: Vec<EntrantRecord>,
    /// The place of the entrant that has beaten every other more often than luck could explain, if one has.
    pub winner: Option<usize>,
    /// The games without a winner.
    pub undecided: u64,
    /// Those of them in which all starved. The others were tied.
    pub starved: u64,
    /// One, or in a round robin one for each pair.
    pub(crate) matches: Vec<Match>,
}

/// How one entrant did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EntrantRecord {
    /// No other entrant has it.
    pub name: String,
    /// Those that it played.
    pub games: u64,
    /// Those that it won.
    pub wins: u64,
    /// Of all its games, with Wilson's interval.
    pub win_rate: Estimate,
    /// At the end of a game. Its games on one seed count as one sample.
    pub share: Estimate,
    /// Its selection coefficient against the rest, per generation, while it was neither fixed nor lost. `None` if
    /// nobody was born or died.
    pub advantage: Option<Estimate>,
    /// Its share over the ticks. A round robin has none.
    #[serde(skip)]
    pub(crate) course: Vec<(u64, Spread)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Match {
    /// Their places among all entrants, from 0.
    pub entrants: Vec<usize>,
    pub wins: Vec<u64>,
    pub undecided: u64,
}

impl ContestPlan {
    /// Of the games that are finished, each with its number. `None` until every entrant has played.
    pub fn standings<'a>(&self, outcomes: impl Iterator<Item = (&'a usize, &'a GameResult)>) -> Option<Standings> {
        let (numbers, outcomes): (Vec<usize>, Vec<&GameResult>) = outcomes.unzip();
        let unplayed =
            |entrants: &Vec<usize>| Match { entrants: entrants.clone(), wins: vec![0; entrants.len()], undecided: 0 };
        let mut matches: Vec<_> = self.matches.iter().map(unplayed).collect();
        // By entrant and seed.
        let mut shares = vec![BTreeMap::<usize, Vec<f64>>::new(); self.entrants.len()];
        let mut wins = vec![0; self.entrants.len()];
        let mut growths = vec![BTreeMap::<usize, GrowthSums>::new(); self.entrants.len()];
        for (number, outcome) in numbers.into_iter().zip(&outcomes) {
            let (seed, played) = (number / self.matches.len(), &mut matches[number % self.matches.len()]);
            match outcome.winner() {
                Some(winner) => {
                    played.wins[winner] += 1;
                    wins[played.entrants[winner]] += 1;
                }
                None => played.undecided += 1,
            }
            for (place, &entrant) in played.entrants.iter().enumerate() {
                shares[entrant].entry(seed).or_default().push(outcome.shares[place]);
                growths[entrant].entry(seed).or_default().add(outcome.growths[place]);
            }
        }
        let record = |entrant: usize| {
            let by_seed = shares[entrant].values();
            let games = by_seed.clone().map(|shares| shares.len() as u64).sum();
            let means: Vec<_> = by_seed.map(|shares| shares.iter().sum::<f64>() / shares.len() as f64).collect();
            let (Survival { rate, low, high, .. }, share) =
                (Survival::new(wins[entrant], games), Estimate::of_shares(&means)?);
            Some(EntrantRecord {
                name: self.entrants[entrant].name.clone(),
                games,
                wins: wins[entrant],
                win_rate: Estimate { mean: rate, low: Some(low), high: Some(high) },
                share,
                advantage: GrowthSums::advantage(&growths[entrant].values().copied().collect::<Vec<_>>()),
                course: course(&outcomes, entrant),
            })
        };
        let standings = Standings {
            version: env!("CARGO_PKG_VERSION"),
            ticks: self.terms.ticks,
            games: outcomes.len() as u64,
            entrants: (0..self.entrants.len()).map(record).collect::<Option<_>>()?,
            undecided: matches.iter().map(|played| played.undecided).sum(),
            starved: outcomes.iter().filter(|outcome| outcome.starved).count() as u64,
            matches,
            winner: None,
        };
        let leader = standings.ranking()[0];
        let beats = |other| standings.score(leader, other).is_some_and(|[won, lost]| is_beyond_luck(won, lost));
        let winner = (0..self.entrants.len()).all(|other| other == leader || beats(other)).then_some(leader);
        Some(Standings { winner, ..standings })
    }

    /// How it is held, in a sentence.
    pub fn method(&self) -> String {
        let (seeds, pairs) = (self.terms.seeds.len(), self.matches.len());
        format!(
            "{}{seeds} game{} of {} ticks, from {} founders of each entrant, {}.",
            if pairs > 1 { format!("Each of {pairs} pairs plays ") } else { String::new() },
            if seeds == 1 { "" } else { "s" },
            self.terms.ticks,
            self.founders_each(),
            if self.breeds_true() { "which breed true" } else { "whose offspring vary" }
        )
    }
}

fn course(outcomes: &[&GameResult], entrant: usize) -> Vec<(u64, Spread)> {
    let charted: Vec<_> = outcomes.iter().map(|outcome| &outcome.course).filter(|course| !course.is_empty()).collect();
    let point = |(sample, (tick, _)): (usize, &(u64, _))| {
        Some((*tick, Spread::of(charted.iter().map(|course| course[sample].1[entrant]).collect())?))
    };
    charted.first().into_iter().flat_map(|first| first.iter().enumerate()).filter_map(point).collect()
}

impl Standings {
    /// The entrants' places in the order given, the one with most wins first. The larger share breaks a tie.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.entrants.len()).collect();
        ranking.sort_by(|&a, &b| {
            let (a, b) = (&self.entrants[a], &self.entrants[b]);
            b.wins.cmp(&a.wins).then(b.share.mean.total_cmp(&a.share.mean))
        });
        ranking
    }

    /// The games that `entrant` won, and those that `opponent` won, in the match where both played.
    pub fn score(&self, entrant: usize, opponent: usize) -> Option<[u64; 2]> {
        let wins = |played: &Match, one| Some(played.wins[played.entrants.iter().position(|&other| other == one)?]);
        self.matches.iter().find_map(|played| Some([wins(played, entrant)?, wins(played, opponent)?]))
    }

    /// The result in words. Only the [`Self::winner`] is said to win.
    pub fn verdict(&self) -> String {
        let ranking = self.ranking();
        let (first, second) = (&self.entrants[ranking[0]], &self.entrants[ranking[1]]);
        let [won, lost] = self.score(ranking[0], ranking[1]).unwrap_or_default();
        let lead = format!("{} of its {} games, and {} won {}", first.wins, first.games, second.name, second.wins);
        let result = if first.wins == 0 {
            "There is no winner.".into()
        } else if first.wins == second.wins {
            format!("{} and {} are level, with {} wins each.", first.name, second.name, first.wins)
        } else if self.matches.len() > 1 {
            let luck = if self.winner.is_some() { "" } else { ", which may be luck" };
            format!("{} comes first{luck}: it won {lead}. Between those two it was {won} to {lost}.", first.name)
        } else if self.winner.is_some() {
            format!("{} wins: it won {lead}.", first.name)
        } else {
            format!("{} won {lead}, which may be luck.", first.name)
        };
        let undecided = [(self.starved, "All starved"), (self.undecided - self.starved, "The leaders tied")];
        let notes = undecided.into_iter().filter(|&(games, _)| games > 0);
        notes.fold(result, |text, (games, why)| format!("{text} {why} in {games} of the {} games.", self.games))
    }
}
