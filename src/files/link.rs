//! A link: an address whose fragment holds a moment or a lesson, so that no server sees either.
//!
//! ```text
//! https://example.org/hexarium/#moment=1.nVRNb9swDP0rgs5ZkHTd...5f3a09c2
//! \_________ site ____________/ \kind/ | \______ data _______/ \_check_/
//!                                   version
//! ```
//!
//! The data is a text, deflated and written in the base 64 of addresses. The check is the low half of the XXH3 of the
//! kind and the data, in eight hexadecimal digits. It comes last, so a link that is cut anywhere lacks it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use xxhash_rust::xxh3::xxh3_64;

use crate::config::MAX_FILE_BYTES;
use crate::error::{Error, Result};

const VERSION: u32 = 1;
/// The most characters of a fragment. With its site, it still fits a command line on Windows.
const MAX_FRAGMENT: usize = 30_000;
const CHECK_DIGITS: usize = 8;
/// Names the site that links lead to, where the program is not itself a page.
const SITE: &str = "HEXARIUM_SITE";
/// Where `python3 -m http.server` serves the page.
const LOCAL_SITE: &str = "http://localhost:8000/";

/// What a link holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LinkKind {
    /// A [`Moment`](super::Moment), as JSON.
    Moment,
    /// A lesson's file.
    Lesson,
}

impl LinkKind {
    fn name(self) -> &'static str {
        match self {
            Self::Moment => "moment",
            Self::Lesson => "lesson",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub kind: LinkKind,
    pub text: String,
}

/// The site of the links that the desktop program and the commands make. A build remembers the one it was made with.
pub(crate) fn default_site() -> String {
    std::env::var(SITE)
        .ok()
        .filter(|site| !site.trim().is_empty())
        .unwrap_or_else(|| option_env!("HEXARIUM_SITE").unwrap_or(LOCAL_SITE).into())
}

/// Whether a text is meant as a link, be it a sound one or not.
pub(crate) fn is_link(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches(['<', '"']).to_ascii_lowercase();
    start.starts_with("http://") || start.starts_with("https://") || fragment(&as_sent(text)).is_some()
}

/// Undoes what mail and chat programs do to a link: they wrap it, quote it and escape it.
fn as_sent(text: &str) -> String {
    let escapes = [("%23", "#"), ("%3D", "="), ("%3d", "="), ("%20", ""), ("%0A", ""), ("%0D", "")];
    let text = escapes.iter().fold(text.to_owned(), |text, (escape, meant)| text.replace(escape, meant));
    text.replace(|letter: char| letter.is_whitespace() || matches!(letter, '>' | '\u{200b}' | '\u{ad}'), "")
}

/// The kind that an address names, and what follows it.
fn fragment(address: &str) -> Option<(LinkKind, &str)> {
    let (name, rest) = address.rsplit_once('#')?.1.split_once('=')?;
    let kind = [LinkKind::Moment, LinkKind::Lesson].into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name()))?;
    Some((kind, rest))
}

fn check(kind: LinkKind, data: &str) -> String {
    format!("{:0CHECK_DIGITS$x}", xxh3_64(format!("{}{data}", kind.name()).as_bytes()) as u32)
}

fn cut() -> Error {
    Error::input("this link is cut short; copy all of it again, or ask for a file instead")
}

fn altered() -> Error {
    Error::input("this link has been altered or damaged: its checksum does not match; copy it again")
}

impl Link {
    /// The address on `site`, of which any query or fragment is left out.
    pub fn address(&self, site: &str) -> Result<String> {
        let too_long = |size: String| {
            let instead = if self.kind == LinkKind::Moment { "a save" } else { "its file" };
            let what = self.kind.name();
            Error::input(format!("a link to this {what} would be too long to share: {size}; pass on {instead} instead"))
        };
        if self.text.len() > MAX_FILE_BYTES {
            return Err(too_long("it would hold over 16 MiB".into()));
        }
        let data = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(self.text.as_bytes(), 9));
        let fragment = format!("{VERSION}.{data}.{}", check(self.kind, &data));
        if fragment.len() > MAX_FRAGMENT {
            return Err(too_long(format!("{} characters, where {MAX_FRAGMENT} is the limit", fragment.len())));
        }
        let site = site.trim().split(['?', '#']).next().unwrap_or_default();
        Ok(format!("{site}#{}={fragment}", self.kind.name()))
    }

    /// Unpacks an address. Its site is never looked at.
    pub fn read(address: &str) -> Result<Self> {
        let address = as_sent(address);
        let Some((kind, fragment)) = fragment(&address) else {
            return Err(Error::input(
                "this link holds no moment and no lesson: the part from #moment= or #lesson= on is missing, cut short \
                 or altered. Nothing is ever fetched from an address",
            ));
        };
        // The sentence in which it stood may have ended with it.
        let fragment = fragment.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
        if fragment.len() > MAX_FRAGMENT {
            return Err(Error::input(format!("this link is too long: the limit is {MAX_FRAGMENT} characters")));
        }
        let (version, rest) = fragment.split_once('.').ok_or_else(cut)?;
        match version.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(newer) if newer > VERSION => {
                return Err(Error::input(format!(
                    "this link is from a newer Hexarium (format {newer}; this release reads up to {VERSION}), or has \
                     been altered; update to open it"
                )));
            }
            _ => return Err(altered()),
        }
        let (data, stated) = rest.split_once('.').filter(|(_, check)| check.len() >= CHECK_DIGITS).ok_or_else(cut)?;
        if stated != check(kind, data) {
            return Err(altered());
        }
        let packed = BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| altered())?;
        let bytes = decompress_to_vec_with_limit(&packed, MAX_FILE_BYTES).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => Error::input("this link unpacks to more than the limit of 16 MiB for a file"),
            _ => altered(),
        })?;
        Ok(Self { kind, text: String::from_utf8(bytes).map_err(|_| altered())? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Link, String) {
        let link = Link { kind: LinkKind::Lesson, text: "title = '<b>Größe</b> & more'\n".repeat(3) };
        let address = link.address("https://example.org/class/?world=pond#old").unwrap();
        (link, address)
    }

    #[test]
    fn a_link_as_people_pass_it_on_means_the_same() {
        let (link, address) = sample();
        assert!(address.starts_with("https://example.org/class/#lesson=1."), "{address}");
        let (start, end) = address.split_at(60);
        for passed in [
            format!(" <{address}>\r\n"),
            format!("\"{address}\")."),
            format!("> {start}\n> {end}"),
            format!("{start}%0A{end}"),
            address.replace('#', "%23"),
            address.replace("https://example.org/class/", ""),
        ] {
            assert!(is_link(&passed), "{passed}");
            assert_eq!(Link::read(&passed).as_ref(), Ok(&link), "{passed}");
        }
        assert!(!is_link("run#2.hexsave") && !is_link("nursery"));
    }

    #[test]
    fn every_cut_and_every_changed_character_is_noticed() {
        let (_, address) = sample();
        let fragment = address.find('#').unwrap();
        for at in fragment..address.len() {
            assert!(Link::read(&address[..at]).unwrap_err().to_string().contains("cut short"), "cut at {at}");
            let other = if &address[at..=at] == "7" { "8" } else { "7" };
            let message = Link::read(&[&address[..at], other, &address[at + 1..]].concat()).unwrap_err().to_string();
            assert!(message.contains("altered") || &address[at..=at] == ".", "at {at}: {message}");
        }
        assert!(Link::read(&address.replace("=1.", "=2.")).unwrap_err().to_string().contains("newer Hexarium"));
    }

    #[test]
    fn the_limits_hold_before_and_after_unpacking() {
        let text = (0..8000_u64).map(|number| xxh3_64(&number.to_le_bytes()).to_string()).collect();
        let message = Link { kind: LinkKind::Moment, text }.address("").unwrap_err().to_string();
        assert!(message.contains("too long to share") && message.contains("a save"), "{message}");

        let packed = miniz_oxide::deflate::compress_to_vec(&vec![b' '; MAX_FILE_BYTES + 1], 6);
        let data = BASE64_URL_SAFE_NO_PAD.encode(packed);
        let address = format!("#moment=1.{data}.{}", check(LinkKind::Moment, &data));
        assert!(Link::read(&address).unwrap_err().to_string().contains("more than the limit of 16 MiB"));
    }
}
