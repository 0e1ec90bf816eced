//! What a page shows, in a form that stays the same when a browser saves the page again.

use xxhash_rust::xxh3::xxh3_64;

/// Each tag but those of styles, and the text that follows it. All other `<` and `>` of a page are escaped.
fn elements(html: &str) -> impl Iterator<Item = (&str, &str)> {
    html.split('<').filter_map(|element| element.split_once('>')).filter(|(tag, _)| !tag.starts_with("style"))
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

pub(super) fn unescaped(html: &str) -> String {
    let escapes = [("&#x27;", "'"), ("&#39;", "'"), ("&#x2f;", "/"), ("&quot;", "\""), ("&nbsp;", "\u{a0}")];
    let escapes = escapes.iter().chain(&[("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")]);
    escapes.fold(html.into(), |text, (escape, meant)| text.replace(escape, meant))
}

/// Its texts, and the values of some attributes, in order and without white space.
pub(super) fn words<'a>(html: &'a str, attributes: &[&str]) -> Vec<String> {
    let of_element = |(tag, text): (&'a str, &'a str)| {
        let shown = attributes.iter().filter(move |_| !tag.starts_with("link"));
        shown.filter_map(move |name| attribute(tag, name)).chain([text])
    };
    let words = elements(html).flat_map(of_element).map(|text| unescaped(text).replace(char::is_whitespace, ""));
    words.filter(|text| !text.is_empty()).collect()
}

/// Of all its words, links and pictures.
pub(super) fn digest(page: &str) -> String {
    format!("{:016x}", xxh3_64(words(page, &["href", "src"]).join("\n").as_bytes()))
}
