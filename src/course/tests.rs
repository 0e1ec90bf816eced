use super::*;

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
