//! Measures every built-in lesson, holds its answer to the figures, and makes `docs/course.md` of both.

use rayon::prelude::*;

use super::{Lesson, Step, UNITS};
use crate::measure::series::extra_figures;
use crate::measure::taxa::{Chronicle, Likeness};
use crate::sim::Run;
use crate::study::findings::{Findings, Measured};

const INTRODUCTION: &str = "\
# The course

These are the lessons under **Worlds > Lessons**, with their measured answers; [teachers](teachers.md) have a page of their
own. Brackets hold 95% intervals. `hexarium lessons NAME --measure` prints the same tables.

<!-- Made from lessons/ by: HEXARIUM_UPDATE=1 cargo test --lib the_course -->
";

/// A figure of the run as a step leaves it.
fn after_step(lesson: &Lesson, index: usize, figure: &str) -> f64 {
    let mut lesson = lesson.clone();
    lesson.steps.insert(index + 1, Step { restart: false, unseen: false, ..lesson.steps[index].clone() });
    let lead_up = lesson.lead_up(index + 1).unwrap();
    let start = Run::new(lesson.world.with(&lead_up.settings).unwrap()).unwrap();
    let run = lead_up.recipe(&start).replay().unwrap().finish(&()).unwrap();
    let mut figures = extra_figures(run.world()).into_iter();
    let (series, owner) = figures.find(|(series, owner)| series.column_of(owner) == figure).unwrap();
    series.now(&run, owner.index).unwrap()
}

/// Whether the run of the first step has four taxa, whose kinship the genomes tell and the looks do not.
fn likeness_misleads_in_her_own_run(lesson: &Lesson) -> bool {
    let mut run = Run::new(lesson.world.clone()).unwrap();
    run.advance(lesson.steps[0].ticks.unwrap());
    let chronicle = Chronicle::of(&run, &()).unwrap();
    let told = [Likeness::Looks, Likeness::Genomes].map(|by| chronicle.kinship_told_by(by, run.world()));
    chronicle.living().filter(|taxon| taxon.species_number == 0).count() == 4 && told == [Some(0.0), Some(1.0)]
}

/// What the `answer` of each lesson says, in figures.
fn claims(name: &str, lesson: &Lesson, found: &[Findings]) -> Vec<bool> {
    // By measurement, row and figure.
    let cell = |measurement: usize, row: usize, figure: usize| found[measurement].rows[row].cell(figure).unwrap();
    let mean = |measurement, row, figure| cell(measurement, row, figure).mean;
    let below = |lower: Measured, higher: Measured| lower.ends()[1] < higher.ends()[0];
    match name {
        "random" => vec![
            mean(0, 0, 0) < 0.1 * mean(0, 1, 0),
            mean(0, 0, 1) == 0.0,
            (9.0..10.0).contains(&(mean(0, 2, 0) / mean(0, 1, 0))),
        ],
        "starving" => {
            vec![mean(0, 0, 0) == 0.0, mean(0, 1, 0) == 0.0, mean(0, 2, 0) > 0.6, (9.0..15.0).contains(&mean(0, 0, 1))]
        }
        "hardening" => vec![mean(0, 0, 0) >= 0.8, mean(0, 1, 0) <= 0.2, mean(0, 2, 0) == 0.0],
        "foraging" => vec![
            (mean(0, 0, 0) - mean(0, 1, 0)).abs() < 3.0,
            below(cell(1, 0, 0), cell(1, 2, 0)),
            below(cell(2, 2, 0), cell(2, 0, 0)),
        ],
        "selection" => vec![
            (0.2..0.3).contains(&(mean(0, 3, 0) / mean(0, 0, 0))),
            [1, 2].iter().all(|&row| (0.85..1.15).contains(&(mean(0, row, 0) / mean(0, 0, 0)))),
        ],
        "mutations" => vec![
            mean(0, 2, 0) > 336.0 / 2.0,
            mean(0, 0, 0) > mean(0, 1, 0),
            below(cell(1, 0, 0), cell(1, 1, 0)),
            below(cell(1, 2, 0), cell(1, 1, 0)),
        ],
        "need" => vec![mean(0, 0, 0) < 0.5 * mean(0, 1, 0), below(cell(0, 0, 0), cell(0, 1, 0))],
        "perfect" => vec![
            below(cell(0, 0, 0), cell(0, 1, 0)),
            (mean(1, 0, 0) - mean(0, 0, 0)).abs() < 0.03,
            mean(1, 0, 0) < 0.7 * mean(1, 1, 0),
        ],
        "drift" => vec![mean(0, 0, 0) < 1.2, mean(0, 2, 0) > 2.5, below(cell(0, 1, 0), cell(0, 2, 0))],
        "place" => vec![
            mean(0, 0, 0) > 0.9,
            mean(1, 1, 0) > 0.9,
            !below(cell(2, 0, 1), cell(2, 1, 1)),
            !below(cell(2, 1, 1), cell(2, 0, 1)),
        ],
        "descent" => vec![mean(0, 0, 0) == 1.0, mean(0, 1, 0) < 1.2],
        "species" => vec![mean(0, 0, 0) > 1.7, mean(0, 1, 0) < 1.2],
        "eyes" => vec![mean(0, 0, 0) < 1.5, below(cell(0, 0, 0), cell(0, 1, 0)), mean(0, 0, 1) > 2.5],
        "learning" => vec![
            below(cell(0, 0, 1), cell(0, 0, 0)),
            below(cell(1, 0, 1), cell(1, 0, 0)),
            mean(1, 1, 0) < 0.5 * mean(1, 0, 1),
        ],
        "bird" => vec![mean(0, 0, 0) > 0.7, mean(0, 1, 0) < 0.5, below(cell(0, 1, 0), cell(0, 0, 0))],
        "dominant" => vec![
            (mean(0, 0, 0) - 0.2).abs() < 0.05,
            below(cell(0, 0, 0), cell(0, 1, 0)),
            mean(1, 0, 0).abs() < 0.04,
            below(cell(1, 0, 0), cell(1, 1, 0)),
        ],
        "lethal" => {
            vec![(0.12..0.18).contains(&mean(0, 0, 0)), below(cell(0, 1, 0), cell(0, 0, 0)), mean(0, 1, 0) > 0.03]
        }
        "resistance" => vec![
            mean(0, 0, 0) > 0.9 && mean(0, 0, 1) < 0.1,
            mean(0, 1, 0) == 0.0,
            below(cell(1, 0, 0), cell(1, 1, 0)) && mean(1, 1, 0) > 0.8,
        ],
        "sons" => vec![[0, 1].iter().all(|&row| (0.35..0.65).contains(&mean(0, row, 0))), mean(0, 2, 0) < 0.15],
        "tree" => vec![
            mean(0, 0, 0) < 0.33 && below(cell(0, 0, 0), cell(0, 0, 1)),
            [(0, 1), (1, 0), (1, 1)].iter().all(|&(row, figure)| mean(0, row, figure) > 0.85),
            likeness_misleads_in_her_own_run(lesson),
        ],
        "hunters" => {
            let hunters = |index| after_step(lesson, index, "eaters.hunters");
            vec![mean(0, 0, 0) > 30.0, mean(0, 1, 0) == 0.0, mean(0, 2, 0) < 3.0, hunters(1) == 0.0, hunters(2) > 30.0]
        }
        "tape" => {
            let last = |figure: usize| {
                let curve = found[0].figures[figure].curve.as_deref().unwrap();
                found[0].rows[0].fan(curve).unwrap().points.last().unwrap().1
            };
            vec![
                last(0).low > 20.0,
                mean(0, 1, 0) == 0.0,
                (1..4).all(|family| last(family).high - last(family).low > 0.3),
            ]
        }
        _ => vec![false],
    }
}

fn table(title: &str, findings: &Findings) -> String {
    let mut rows = findings.table();
    rows[0][0] = title.into();
    rows.insert(1, vec!["---".into(); rows[0].len()]);
    let lines: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("\n{lines}")
}

fn section(number: usize, name: &str, lesson: &Lesson, found: &[Findings]) -> String {
    let tables: String = lesson.measurements.iter().zip(found).map(|(one, found)| table(&one.title, found)).collect();
    let Lesson { title, question, answer, .. } = lesson;
    format!(
        "\n### {number}. {title} (`{name}`)\n\n{question}\n\n<details><summary>The answer</summary>\n\n{answer}\n{tables}\n</details>\n"
    )
}

#[test]
fn the_course_says_what_its_lessons_measure() {
    let lessons: Vec<_> = Lesson::all_built_in().collect();
    let measure = |(_, lesson): &(&str, Lesson)| {
        lesson.measurements.iter().map(|one| one.experiment.conduct(&lesson.inputs(None), &()).unwrap()).collect()
    };
    let found: Vec<Vec<Findings>> = lessons.par_iter().map(measure).collect();
    let mut due = String::from(INTRODUCTION);
    let mut faults = String::new();
    for (number, ((name, lesson), found)) in (1..).zip(lessons.iter().zip(&found)) {
        let (claims, section) = (claims(name, lesson, found), section(number, name, lesson, found));
        let warnings: Vec<_> = found.iter().flat_map(|findings| &findings.warnings).collect();
        if claims.contains(&false) || !warnings.is_empty() {
            faults += &format!("{section}{claims:?} {warnings:?}\n");
        }
        let unit = UNITS.iter().find(|(_, lessons)| lessons[0].0 == *name);
        due.extend(unit.map(|(title, _)| format!("\n## {title}\n")));
        due += &section;
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/course.md");
    if std::env::var_os("HEXARIUM_UPDATE").is_some() {
        std::fs::write(path, &due).unwrap();
    }
    assert!(faults.is_empty(), "{faults}");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page == due, "the lessons have changed; run: HEXARIUM_UPDATE=1 cargo test --lib the_course");
}
