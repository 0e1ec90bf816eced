use super::*;
use crate::config::{Edit, Source};
use crate::error::Result;
use crate::sim::Run;

const SMALL: &str = "title = 'Mine'\nquestion = 'Why?'\nworld = 'nursery'\n";

fn read(text: &str) -> Result<Lesson> {
    Lesson::read(&Source::decode("mine.toml", text.as_bytes())?, |_| Ok(()))
}

#[test]
fn a_fault_is_named_with_its_line() {
    let own_world = "title = 'Mine'\nquestion = 'Why?'\nworld = '''\nbase = 'nursery'\nplants.cont = 3\n'''";
    for (text, parts) in [
        (format!("{SMALL}choises = []"), ["line 4", "choises"]),
        (SMALL.replace("'Why?'", "“Why?”"), ["line 2", "straight quotes"]),
        (SMALL.replace("nursery", "nursry"), ["line 3", "did you mean nursery"]),
        (SMALL.replace("nursery", "pegs"), ["line 3", "bred by generations"]),
        (SMALL.replace("Why?", " "), ["mine.toml", "needs a title and a question"]),
        (own_world.into(), ["line 5", "did you mean"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nset = ['width=9']"), ["line 4", "add restart = true"]),
        (format!("{SMALL}\n[[measurement]]\ntitle = 'It'\nfigures = ['meels']"), ["line 5", "did you mean meals"]),
        (format!("{SMALL}[[measurement]]\ntitle = 'It'\ntiks = 4"), ["line 4", "tiks"]),
        (format!("{SMALL}[[measurement]]\ntitle = 'It'\nanswer = 'So'"), ["line 4", "move `answer` up"]),
        (format!("{SMALL}[[measurement]]\nticks = 4"), ["line 4", "needs a title"]),
        (format!("{SMALL}[[measurement]]\ntitle = 'It'\nticks = 'many'"), ["ticks", "a whole number"]),
        (format!("{SMALL}[[measurement]]\ntitle = 'It'\nkind = 'swep'"), ["line 4", "sweep"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nticks = -4"), ["line 6", "a whole number from 0"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nset = 'width=9'"), ["line 6", "square brackets"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nunseen = true"), ["line 4", "needs restart = true, and ticks"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nhistory = 'trea'"), ["there is no choice", "tree"]),
        (format!("{SMALL}[[step]]\ntext = 'Go'\nchart = 'meels'"), ["line 4", "meals"]),
    ] {
        let message = read(&text).err().expect(&text).to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{text}\n{message}");
    }
}

#[test]
fn a_lesson_can_name_no_file() {
    for rest in [
        "world = 'worlds/pond.toml'",
        "world = \"base = 'worlds/pond.toml'\"",
        "world = \"critters.genomes = 'tests/samples/genome/spaced.txt'\"",
        "world = 'pond'\n[[step]]\ntext = ''\nrestart = true\nset = ['genomes=tests/samples/genome/spaced.txt']",
        "world = 'nursery'\n[[measurement]]\ntitle = ''\nset = ['genomes=tests/samples/genome/spaced.txt']",
        "world = 'nursery'\n[[measurement]]\ntitle = ''\narms = [{ world = 'worlds/pond.toml' }]",
    ] {
        assert!(read(&format!("title = 'Mine'\nquestion = 'Why?'\n{rest}")).is_err(), "{rest}");
    }
}

#[test]
fn a_file_from_windows_is_the_same_lesson() {
    let (name, lesson) = Lesson::all_built_in().next().unwrap();
    let saved = read(&format!("\u{feff}{}", lesson.text.replace('\n', "\r\n"))).unwrap();
    assert_eq!((saved.built_in_name(), &saved.question), (Some(name), &lesson.question));
}

#[test]
fn a_lesson_is_told_from_a_world() {
    assert!(Lesson::is_meant(SMALL) && Lesson::is_meant("question = “Why?”"));
    assert!(!Lesson::is_meant("about = '''\nquestion = why\n'''") && !Lesson::is_meant("title = 'question'"));
}

#[test]
fn a_result_outlasts_new_words_but_not_another_experiment() {
    let text = format!("{SMALL}[[measurement]]\ntitle = 'It'\nticks = 5");
    let fingerprint = |text: &str| read(text).map(|lesson| lesson.fingerprint(&lesson.measurements[0])).unwrap();
    assert_eq!(fingerprint(&text), fingerprint(&text.replace("'It'", "'That'")));
    assert_ne!(fingerprint(&text), fingerprint(&text.replace("= 5", "= 6")));
    assert_ne!(fingerprint(&text), fingerprint(&text.replace("nursery", "evol1")));
}

#[test]
fn a_choice_may_be_in_any_case() {
    let experiment = |keys: &str| {
        read(&format!("{SMALL}[[measurement]]\ntitle = 'It'\n{keys}")).unwrap().measurements.remove(0).experiment
    };
    assert!(experiment("kind = 'SWEEP'\nfrom = 'Now'").needs_present_moment());
    assert!(
        !experiment("kind = 'Sweep'").needs_present_moment() && experiment("kind = 'ASSAY'").needs_present_moment()
    );
}

#[test]
fn a_variant_is_another_lesson_and_a_rewording_is_not() {
    let text = format!("{SMALL}answer = 'So'\n[[step]]\ntext = 'Go'\nticks = 5");
    let identity = |text: &str| read(text).unwrap().identity();
    assert_eq!(identity(&text), identity(&text.replace("'So'", "'Thus'").replace("'Go'", "'Run'")));
    for variant in [text.replace("= 5", "= 6"), text.replace("nursery", "evol1"), format!("choices = ['A']\n{text}")] {
        assert_ne!(identity(&text), identity(&variant));
    }
}

const STEPS: &str = "[[step]]\ntext = ''\nrestart = true\nset = ['plants.count=50']\nticks = 10\n\
    [[step]]\ntext = ''\nset = ['mate_cost=-9']\nticks = 5\n[[step]]\ntext = 'Third'\nticks = 5\n";

/// What a student does who presses the first two steps, and lets each run for so long.
fn pressed(lesson: &Lesson, [first, second]: [u64; 2]) -> Run {
    let mut run = Run::new(lesson.world.set(["plants.count=50"]).unwrap()).unwrap();
    run.advance(first);
    run.edit(Edit::Set(lesson.steps[1].settings(&lesson.world).unwrap())).unwrap();
    run.advance(second);
    run
}

#[test]
fn a_step_goes_on_only_from_the_state_that_it_follows_and_can_bring_that_about() {
    let lesson = read(&format!("{SMALL}{STEPS}")).unwrap();
    let (lead_up, due) = (lesson.lead_up(2).unwrap(), pressed(&lesson, [10, 5]));
    let start = Run::new(lesson.world.with(&lead_up.settings).unwrap()).unwrap();
    assert_eq!(lead_up.recipe(&start).replay().unwrap().finish(&()).unwrap().state_hash(), due.state_hash());
    assert!(lead_up.is_met_by(&due));
    for other in [start, pressed(&lesson, [10, 4]), pressed(&lesson, [10, 6]), pressed(&lesson, [9, 6])] {
        assert!(!lead_up.is_met_by(&other));
    }
}

#[test]
fn after_a_step_that_leaves_her_a_free_hand_her_own_run_goes_on() {
    let lesson =
        read(&format!("{SMALL}{}", STEPS.replace("text = 'Third'", "text = 'Paint'\n[[step]]\ntext = ''"))).unwrap();
    let lead_up = lesson.lead_up(3).unwrap();
    assert!(lead_up.is_met_by(&pressed(&lesson, [12, 30])));
    assert!(!lead_up.is_met_by(&pressed(&lesson, [10, 1])));
    let mut other_world = Run::new(lesson.world.clone()).unwrap();
    other_world.advance(20);
    assert!(!lesson.lead_up(3).unwrap().is_met_by(&other_world));
}
