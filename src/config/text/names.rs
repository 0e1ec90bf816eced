//! Matching the names that users type, and quoting them in messages.

use std::sync::Arc;

/// They look like spaces, and come along with text that is copied from a web page or a word processor.
pub(crate) const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// A name without its case and style: `mateCost`, `Mate-Cost` and `mate_cost` are one.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|letter| !matches!(letter, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}

/// The known name that a wrong one most resembles, if any does.
pub(crate) fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(wrong);
    let wrong = plain(&typed);
    let likeness = known.into_iter().map(|name| (strsim::jaro_winkler(&wrong, &plain(name)), name));
    // Alleles can differ in case alone.
    let distance = |name: &str| strsim::levenshtein(&typed, name);
    let alike = likeness.filter(|&(likeness, _)| likeness > 0.75);
    alike.max_by(|a, b| a.0.total_cmp(&b.0).then_with(|| distance(b.1).cmp(&distance(a.1)))).map(|(_, name)| name)
}

/// What to do about a wrong name: the nearest known one, or else all of them.
pub(crate) fn advice(wrong: &str, known: &[&str]) -> String {
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("allowed: {}", known.join(", ")),
    }
}

/// Enough of a user's text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let shown = text.chars().take(70).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain(text.chars().nth(70).map(|_| '…')).collect::<String>().replace(NO_BREAK_SPACES, "<no-break space>")
}

/// The name of a table, of which there are `others` already.
pub(in crate::config) fn checked_word(name: &str, what: &str, others: usize, most: usize) -> Result<Arc<str>, String> {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    if others == most {
        Err(format!("this is over the limit of {most} {what}s"))
    } else if !is_word || plain(name).is_empty() || name.chars().count() > 64 {
        Err(format!(
            "a {what}'s name is one word of up to 64 letters, digits, _ and -, but this is {:?}",
            excerpt(name)
        ))
    } else if what == "food" && matches!(plain(name).as_str(), "plant" | "block" | "wall" | "empty") {
        Err(format!("a food cannot be named {name}: empty, plant, block and wall are other things"))
    } else {
        Ok(name.into())
    }
}
