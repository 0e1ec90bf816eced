//! The page of a contest.

use minijinja::{Value, context};

use crate::picture::charts::chart::{self, Chart, Curve};
use crate::picture::graphics::palette::LIGHT;
use crate::study::contest::{ContestPlan, Standings};

/// The chart and the table of pairs show this many of the leaders.
const MOST_CURVES: usize = 8;
const MOST_PAIRED: usize = 50;

/// `command` is one that gives these standings again.
pub fn contest_page(contest: &ContestPlan, standings: &Standings, command: &str) -> String {
    let ranking = standings.ranking();
    let paired = &ranking[..if standings.matches.len() > 1 { ranking.len().min(MOST_PAIRED) } else { 0 }];
    let scores = |&entrant: &usize| {
        let score = |&opponent: &usize| standings.score(entrant, opponent).filter(|_| opponent != entrant);
        paired.iter().map(score).collect::<Vec<_>>()
    };
    let findings = context! {
        method => contest.method(),
        verdict => standings.verdict(),
        ranked => ranking.iter().map(|&entrant| &standings.entrants[entrant]).collect::<Vec<_>>(),
        scores => paired.iter().map(scores).collect::<Vec<_>>(),
        chart => shares_chart(standings).map(|shares| Value::from_safe_string(chart::svg(&[shares], [860, 340]))),
        command,
    };
    super::render(include_str!("templates/contest.html"), contest.arena(), findings)
}

/// The leaders' shares over the ticks. A round robin has no such chart.
fn shares_chart(standings: &Standings) -> Option<Chart> {
    let mut leaders = standings.ranking();
    leaders.truncate(MOST_CURVES);
    leaders.sort_unstable();
    let curve = |(nth, &entrant): (usize, &usize)| {
        let record = &standings.entrants[entrant];
        Curve {
            name: record.name.clone(),
            colour: LIGHT.series(nth),
            line: record.course.iter().map(|(tick, share)| (*tick as f64, share.median)).collect(),
            band: record.course.iter().map(|(tick, share)| (*tick as f64, share.low, share.high)).collect(),
        }
    };
    let curves: Vec<_> = leaders.iter().enumerate().map(curve).collect();
    let (title, x_label) = ("Share of the living's bits".into(), "tick".into());
    (!curves[0].line.is_empty()).then(|| Chart { title, x_label, curves, top: 1.0, ..Chart::default() })
}
