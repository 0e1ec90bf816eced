use std::time::Duration;

use super::*;
use crate::course::MeasurementResult;

const LESSON: &str = "title = '<i>Mine</i>'\nquestion = 'Why </p>?'\nworld = 'nursery'\n\
    [[measurement]]\ntitle = 'Fresh'\nticks = 20\nseeds = '1..3'\narms = [{ name = '<b>&' }]\n\
    [[measurement]]\ntitle = 'Own'\nfrom = 'now'\nticks = 20\nseeds = '1..3'";
const WORDS: &str = "</p><script>alert('x')</script> &amp; {{ 7 }} \"a/b\"\nname=\"hexarium-hand-in\" content=\"2.";

fn work(lesson: &str) -> (Lesson, Answers, Evidence) {
    let lesson = Lesson::read(&Source::new("mine", lesson).unwrap(), |_| Ok(())).unwrap();
    let mut run = Run::new(lesson.world.set(["mate_cost=-9", "seed=4"]).unwrap()).unwrap();
    run.advance(30);
    let moment = keep_moment(&run, &lesson, "https://example.org/").unwrap();
    let result = |one: &crate::course::LessonMeasurement| {
        let own = one.experiment.needs_present_moment().then(|| run.clone());
        let moment = own.as_ref().map(|_| moment.link.clone());
        let findings = one.experiment.conduct(&lesson.material(own)).unwrap();
        MeasurementResult { fingerprint: lesson.fingerprint(one), moment, findings }
    };
    let results = lesson.measurements.iter().map(result).collect();
    let [name, prediction, conclusion] = [WORDS; 3].map(String::from);
    let answers = Answers { name, prediction, conclusion, is_committed: true, ..Answers::default() };
    (lesson, answers, Evidence { moments: vec![moment], results })
}

fn verify(page: String) -> PageVerdict {
    Verifier::new(Duration::from_secs(600)).verify(Ok(page))
}

#[test]
fn a_page_is_verified_and_its_words_stay_text() {
    let (lesson, answers, evidence) = work(LESSON);
    assert_eq!(evidence.moments[0].caption, "Tick 30, from seed 4, mate_cost = -9");
    let page = hand_in(&lesson, &answers, &evidence, "https://example.org/");
    assert!(["<script", "<i>", "<b>", "Why </p>"].iter().all(|markup| !page.contains(markup)), "{page}");
    for saved in [page.replace('\n', "\r\n"), page] {
        let verdict = verify(saved);
        assert_eq!((verdict.fault, verdict.moments, verdict.measurements), (None, 1, 2));
        assert!(verdict.answers == answers && verdict.missing.is_empty());
    }
    let unfinished = verify(hand_in(&lesson, &Answers::default(), &Evidence::default(), ""));
    assert_eq!((unfinished.verified, unfinished.missing.len()), (true, 4));
}

#[test]
fn a_page_that_was_changed_is_refused_with_the_cause() {
    let (lesson, answers, evidence) = work(LESSON);
    let page = hand_in(&lesson, &answers, &evidence, "");
    let forged = |change: fn(&mut Evidence)| {
        let mut evidence = evidence.clone();
        change(&mut evidence);
        hand_in(&lesson, &answers, &evidence, "")
    };
    for (changed, cause) in [
        (page.replacen("<td>3 of 3", "<td>2 of 3", 1), "were changed"),
        (page.replace("{{ 7 }}", "{{ 8 }}"), "were changed"),
        (page.replace("#moment=2.", "#moment=2.A"), "were changed"),
        (page[..page.floor_char_boundary(page.len() / 2)].into(), "cut short"),
        ("<html>An essay</html>".into(), "not a page that a lesson has made"),
        (
            forged(|it| it.results[1].findings.rows[0].cells[2].as_mut().unwrap().mean += 9.0),
            "measurement 2 gives other",
        ),
        (forged(|it| it.moments[0].caption = "Tick 9000".into()), "moment 1 is not what"),
        (forged(|it| it.moments[0].link.truncate(60)), "moment 1: this link is cut short"),
    ] {
        let fault = verify(changed).fault.expect(cause);
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_page_cannot_hold_up_the_others() {
    let (_, answers, mut evidence) = work(LESSON);
    let endless = Source::new("mine", &LESSON.replace("ticks = 20", "ticks = 1000000000")).unwrap();
    let endless = Lesson::read(&endless, |_| Ok(())).unwrap();
    (evidence.moments, evidence.results[0].fingerprint) = (Vec::new(), endless.fingerprint(&endless.measurements[0]));
    let verdict = Verifier::new(Duration::from_millis(50)).verify(Ok(hand_in(&endless, &answers, &evidence, "")));
    assert!(verdict.fault.unwrap().contains("takes too long"));
}
