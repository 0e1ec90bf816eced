//! A link: an address whose fragment holds a moment or a lesson, so that no server sees either.
//!
//! ```text
//! https://example.org/hexarium/#moment=2.nVRNb9swDP0rgs5ZkHTd...5f3a09c2
//! \_________ site ____________/ \kind/ | \______ data _______/ \_check_/
//!                                   version
//! ```
//!
//! The data is a text, deflated and written in the base 64 of addresses. The check is the low half of the XXH3 of the
//! kind and the data, in eight hexadecimal digits. It comes last, so a link that is cut anywhere lacks it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;
use xxhash_rust::xxh3::xxh3_64;

use crate::config::MAX_FILE_BYTES;
use crate::error::{Error, Result};

/// Version 1 lacks the newer edits. A lesson's link is the same in both, and so still says 1.
const VERSION: u32 = 2;
/// The most characters of a fragment.
const MAX_FRAGMENT: usize = 30_000;
/// Places to which people take links, and the most characters that each takes.
const SHORT_PLACES: [(&str, usize); 2] = [("Google Classroom", 2024), ("Windows' command line", 8191)];
/// Each service that wraps a link in an address of its own escapes it once more.
const MOST_WRAPPINGS: usize = 4;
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

    /// What does for such a link.
    fn file(self) -> &'static str {
        if self == Self::Moment { "a save" } else { "the lesson's file" }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub kind: LinkKind,
    pub text: String,
}

/// The site of the links that the desktop program and the commands make. A build remembers the one it was made with.
pub(crate) fn default_site() -> String {
    stated_site().unwrap_or_else(|| LOCAL_SITE.into())
}

/// Where Hexarium is hosted, if the user has said so or the build has.
pub(crate) fn stated_site() -> Option<String> {
    std::env::var(SITE).ok().filter(|site| !site.trim().is_empty()).or(option_env!("HEXARIUM_SITE").map(Into::into))
}

/// Whether a text is meant as a link, be it a sound one or not.
pub(crate) fn is_link(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches(['<', '"']).to_ascii_lowercase();
    start.starts_with("http://") || start.starts_with("https://") || fragment(&as_sent(text)).is_some()
}

/// Undoes what mail and chat programs do to a link: they wrap it, quote it and escape it.
fn as_sent(text: &str) -> String {
    let text =
        (0..MOST_WRAPPINGS).fold(text.to_owned(), |text, _| percent_decode_str(&text).decode_utf8_lossy().into());
    text.replace(|letter: char| letter.is_whitespace() || matches!(letter, '>' | '\u{200b}' | '\u{ad}'), "")
}

/// The kind that an address names, and the version, data and check that follow it. Some wrappers write `*` for `#`.
fn fragment(address: &str) -> Option<(LinkKind, &str)> {
    address.split(['#', '*']).skip(1).find_map(|part| {
        let (name, rest) = part.split_once('=')?;
        let kind =
            [LinkKind::Moment, LinkKind::Lesson].into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name()))?;
        Some((kind, rest))
    })
}

/// Says where a link is too long to go, if anywhere.
pub(crate) fn length_warning(address: &str) -> Option<String> {
    let places = SHORT_PLACES.iter().filter(|(_, most)| address.len() > *most);
    let places: Vec<_> = places.map(|(place, most)| format!("{place} ({most})")).collect();
    let (length, instead) = (address.len(), fragment(address)?.0.file());
    (!places.is_empty()).then(|| {
        format!("this link has {length} characters, too many for {}; pass on {instead} there", places.join(" and "))
    })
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
            let (what, instead) = (self.kind.name(), self.kind.file());
            Error::input(format!("a link to this {what} would be too long to share: {size}; pass on {instead} instead"))
        };
        if self.text.len() > MAX_FILE_BYTES {
            return Err(too_long("it would hold over 16 MiB".into()));
        }
        let data = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(self.text.as_bytes(), 9));
        let version = if self.kind == LinkKind::Lesson { 1 } else { VERSION };
        let fragment = format!("{version}.{data}.{}", check(self.kind, &data));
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
        let (version, rest) = fragment.split_once('.').ok_or_else(cut)?;
        match version.parse::<u32>() {
            Ok(1..=VERSION) => {}
            Ok(newer) if newer > VERSION => {
                return Err(Error::input(format!(
                    "this link is from a newer Hexarium (format {newer}; this release reads up to {VERSION}), or has \
                     been altered; update to open it"
                )));
            }
            _ => return Err(altered()),
        }
        let (data, rest) = rest.split_once('.').ok_or_else(cut)?;
        // What follows the check belongs to the sentence or the address in which the link stood.
        let stated =
            rest.get(..CHECK_DIGITS).filter(|check| check.chars().all(char::is_alphanumeric)).ok_or_else(cut)?;
        if data.len() > MAX_FRAGMENT {
            return Err(Error::input(format!("this link is too long: the limit is {MAX_FRAGMENT} characters")));
        } else if !stated.eq_ignore_ascii_case(&check(kind, data)) {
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
        let escaped =
            |text: &str| percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string();
        let (start, end) = address.split_at(60);
        for passed in [
            format!(" <{address}>\r\n"),
            format!("\"{address}\")."),
            format!("> {start}\n> {end}"),
            format!("{start}%0A{end}"),
            address.replace('#', "%23"),
            format!("{address}&utm_source=x"),
            format!("{address}?utm_source=mail#top"),
            format!("[the lesson]({address}). See you on Monday!"),
            escaped(&address),
            format!("https://mail.example.com/?url={}&data=05%7C02&reserved=0", escaped(&address)),
            format!("https://a.example/?q={}&sa=D", escaped(&format!("https://b.example/?u={}", escaped(&address)))),
            format!("https://guard.example/v3/__{}__;Iw!!abc$", address.replace('#', "*")),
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
        assert!(Link::read(&address.replace("=1.", "=3.")).unwrap_err().to_string().contains("newer Hexarium"));
    }

    #[test]
    fn a_long_link_is_said_to_be_too_long_for_the_places_that_would_cut_it() {
        let warning = |length: usize| length_warning(&format!("{:A<length$}", "#moment=1.")).unwrap_or_default();
        assert_eq!(warning(2024), "");
        assert!(warning(2025).contains("Google Classroom") && !warning(8191).contains("Windows"));
        assert!(warning(8192).contains("Windows") && warning(8192).contains("a save"));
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
