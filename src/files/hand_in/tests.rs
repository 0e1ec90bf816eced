use std::time::Duration;

use super::*;
use crate::config::Source;
use crate::course::{Answers, Evidence, Lesson, LessonMeasurement, MeasurementResult, Work};
use crate::sim::Run;

const LESSON: &str = "title = '<i>Mine</i>'\nquestion = 'Why </p>?'\nworld = 'nursery'\n\
    [[measurement]]\ntitle = 'Fresh'\nticks = 20\nseeds = '1..3'\narms = [{ name = '<b>&', set = ['learning_rate=0.5'] }]\n\
    [[measurement]]\ntitle = 'Own'\nfrom = 'now'\nticks = 20\nseeds = '1..3'";
const WORDS: &str = "</p><script>alert('x')</script> &amp; {{ 7 }} \"a/b\"\nname=\"hexarium-hand-in\" content=\"2.";

fn work(lesson: &str) -> (Lesson, Work) {
    let lesson = Lesson::read(&Source::new("mine", lesson).unwrap(), |_| Ok(())).unwrap();
    let mut run = Run::new(lesson.world.set(["mate_cost=-9", "seed=4"]).unwrap()).unwrap();
    run.advance(30);
    let moment = keep_moment(&run, &lesson, None, "https://example.org/").unwrap();
    let result = |one: &LessonMeasurement| {
        let own = one.experiment.needs_present_moment().then(|| run.clone());
        let moment = own.as_ref().map(|_| moment.link.clone());
        let findings = one.experiment.conduct(&lesson.inputs(own), &()).unwrap();
        MeasurementResult::new(lesson.fingerprint(one), moment, findings)
    };
    let results = lesson.measurements.iter().map(result).collect();
    let [name, prediction, conclusion] = [WORDS; 3].map(String::from);
    let answers = Answers { name, prediction, conclusion, is_committed: true, ..Answers::default() };
    (lesson, Work { answers, evidence: Evidence { moments: vec![moment], results } })
}

fn verify(page: String) -> PageVerdict {
    Verifier::new(Duration::from_secs(600), None).verify(Ok(page))
}

#[test]
fn a_page_is_verified_and_its_words_stay_text() {
    let (lesson, work) = work(LESSON);
    assert_eq!(work.evidence.moments[0].caption, "Tick 30, from seed 4, mate_cost = -9");
    let page = hand_in(&lesson, &work, "https://example.org/");
    assert!(["<script", "<i>", "<b>", "Why </p>"].iter().all(|markup| !page.contains(markup)), "{page}");
    assert!(shown::unescaped(&page).contains(&work.evidence.results[0].findings.warnings[0]));
    for saved in [page.replace('\n', "\r\n"), page] {
        let verdict = verify(saved);
        assert_eq!((verdict.fault, verdict.moments, verdict.measurements), (None, 1, 2));
        assert!(verdict.answers == work.answers && verdict.missing.is_empty() && verdict.notes.is_empty());
    }
    let unfinished = verify(hand_in(&lesson, &Work::default(), ""));
    assert_eq!((unfinished.verified, unfinished.missing.len()), (true, 4));
}

#[test]
fn a_steps_moment_has_only_the_charts_that_the_steps_show() {
    let cases = [
        ("hunters", "Population by diet", "Heredity"),
        ("tape", "families", "Heredity"),
        ("selection", "Meals", "Heredity"),
    ];
    for (name, shown, other) in cases {
        let lesson = Lesson::built_in(name).unwrap();
        let mut run = Run::new(lesson.world.clone()).unwrap();
        run.advance(20);
        run.measure();
        let [of_step, asked_for] = [Some(0), None].map(|step| keep_moment(&run, &lesson, step, "").unwrap().charts);
        assert!(of_step.contains(shown) && !of_step.contains(other) && asked_for.contains(other), "{name}");
    }
}

#[test]
fn a_page_opens_as_its_lesson_with_all_her_work() {
    let (lesson, work) = work(LESSON);
    let page = hand_in(&lesson, &work, "");
    let opened = Lesson::read(&Source::new("page.html", &page).unwrap(), |_| Ok(())).unwrap();
    assert!(Lesson::is_meant(&page) && opened.text == lesson.text);
    assert!(hand_in(&opened, opened.work_on_page.as_ref().unwrap(), "") == page);
}

#[test]
fn a_stored_page_of_version_2_is_verified_and_opens_with_her_work() {
    let page = include_str!("../../../tests/saves/pages/second.html");
    let verdict = verify(page.into());
    assert_eq!((verdict.fault, verdict.moments, verdict.measurements), (None, 1, 1));
    assert!(verify(page.replacen("base64,", "base64,1", 1)).fault.is_some_and(|fault| fault.contains("were changed")));

    let lesson = Lesson::read(&Source::new("page.html", page).unwrap(), |_| Ok(())).unwrap();
    let Work { answers, evidence } = &**lesson.work_on_page.as_ref().unwrap();
    assert_eq!((&*answers.name, answers.conclusion_before_answer.as_deref()), ("Ada", Some("So it is.")));
    let (moment, result) = (&evidence.moments[0], lesson.result(&lesson.measurements[0], evidence).unwrap());
    assert!(moment.of_step == Some(0) && moment.charts.contains("<svg"));
    assert!(result.revision == 1 && !result.findings.curves(0).is_empty());
}

#[test]
fn no_text_of_a_page_can_be_changed_unnoticed() {
    let (lesson, work) = work(LESSON);
    let page = hand_in(&lesson, &work, "");
    let released = include_str!("../../../tests/saves/pages/first.html");
    let common =
        ["<h1>", "<p class=\"words\">", "<h2>", "<h3>", "Each run lasts ", "<td>", "hexarium sweep ", "#moment="];
    for (page, own) in [
        (&*page, ["<p class=\"warning\">", "base64,", "#lesson=1.", "{{ 7", "\nwidth = "]),
        (released, ["Designed genome: ", "Random genomes: 0 of ", "<p class=\"note words\">", "so it", "\nwidth = "]),
    ] {
        for before in common.iter().chain(&own) {
            let changed = page.replacen(before, &format!("{before}1"), 1);
            assert!(verify(changed).fault.is_some_and(|fault| fault.contains("were changed")), "after {before}");
        }
    }
}

#[test]
fn a_page_that_was_made_from_false_data_is_refused_with_the_cause() {
    let (lesson, work) = work(LESSON);
    let page = hand_in(&lesson, &work, "");
    let forged = |change: fn(&mut Evidence)| {
        let mut work = work.clone();
        change(&mut work.evidence);
        hand_in(&lesson, &work, "")
    };
    for (changed, cause) in [
        (page[..page.floor_char_boundary(page.len() / 2)].into(), "cut short"),
        ("<html>An essay</html>".into(), "not a page that a lesson has made"),
        (
            forged(|it| it.results[1].findings.rows[0].cells[2].as_mut().unwrap().mean += 9.0),
            "measurement 2 gives other",
        ),
        (forged(|it| it.results[0].findings.verdict = "It wins.".into()), "measurement 1 gives other"),
        (forged(|it| it.results[0].findings.warnings.clear()), "measurement 1 gives other"),
        (forged(|it| it.moments[0].caption = "Tick 9000".into()), "moment 1 is not what"),
        (forged(|it| it.moments[0].link.truncate(60)), "moment 1: this link is cut short"),
    ] {
        let fault = verify(changed).fault.expect(cause);
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn an_earlier_releases_result_is_held_to_its_means_and_lengths() {
    let (lesson, work) = work(LESSON);
    let verdict = |change: fn(&mut MeasurementResult)| {
        let mut work = work.clone();
        work.evidence.results[1].revision = 0;
        change(&mut work.evidence.results[1]);
        verify(hand_in(&lesson, &work, ""))
    };
    let wider = verdict(|it| it.findings.rows[0].cells[2].as_mut().unwrap().low = Some(-9.0));
    assert!(wider.verified && wider.notes[0].contains("measurement 2 is from an earlier release"));
    for other in [
        verdict(|it| it.findings.rows[0].cells[2].as_mut().unwrap().mean += 1.0),
        verdict(|it| it.findings.method = it.findings.method.replace("20", "2000")),
    ] {
        assert!(other.fault.unwrap().contains("have been corrected"));
    }
}

#[test]
fn a_page_cannot_hold_up_the_others() {
    let (_, mut work) = work(LESSON);
    let endless = Source::new("mine", &LESSON.replace("ticks = 20", "ticks = 1000000000")).unwrap();
    let endless = Lesson::read(&endless, |_| Ok(())).unwrap();
    work.evidence.moments.clear();
    work.evidence.results[0].fingerprint = endless.fingerprint(&endless.measurements[0]);
    let verdict = Verifier::new(Duration::from_millis(50), None).verify(Ok(hand_in(&endless, &work, "")));
    assert!(verdict.fault.unwrap().contains("takes too long"));
}
