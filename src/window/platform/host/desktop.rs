//! On the desktop: files.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::config::{Source, World};
use crate::error::{Error, Result};
use crate::files::{Disk, default_site, stated_site, write_atomically};

pub const HAS_FILES: bool = true;
pub const HAS_THREADS: bool = true;
/// Names a file that is kept up to date with the window's [transcript](crate::window::platform::transcript).
const TRANSCRIPT: &str = "HEXARIUM_TRANSCRIPT";

/// Where links lead.
pub fn site() -> String {
    default_site()
}

/// Has the system open the manual, and gives the news of that.
pub fn open_manual() -> Result<String> {
    let place = manual().ok_or_else(|| {
        Error::failure(
            "This build does not know where its manual is. Read the folder docs of Hexarium's source, or set \
             HEXARIUM_SITE to the address of a site that hosts Hexarium.",
        )
    })?;
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let started = Command::new(opener).arg(&place).stdin(Stdio::null()).spawn();
    let mut child = started
        .map_err(|error| Error::failure(format!("The manual is at {place}, but {opener} cannot be run: {error}.")))?;
    std::thread::spawn(move || child.wait());
    Ok(format!("The manual is at {place}"))
}

/// The address of the manual beside the site. Without a site, the folder of its pages in the source, if that is there.
fn manual() -> Option<String> {
    let pages = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let beside = |site: String| format!("{}/manual/", site.trim().trim_end_matches("index.html").trim_end_matches('/'));
    stated_site().map(beside).or_else(|| pages.is_dir().then(|| pages.display().to_string()))
}

/// Only a page has an address of its own.
pub fn take_link() -> Option<String> {
    None
}

/// Only a page has an address to put it in.
pub fn show_link(_: Option<&str>) {}

/// The desktop has no limits but those of every world.
pub fn check_limits(_: &World) -> Result<()> {
    Ok(())
}

pub fn parse(text: &str, location: &Path) -> Result<World> {
    World::parse(text, &location.to_string_lossy(), &Disk::default())
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_source(path)?.text)
}

pub fn read_source(path: &Path) -> Result<Source> {
    let gone = || Error::input(format!("{} is no longer there", path.display()));
    Disk::default().source(path)?.ok_or_else(gone)
}

pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write_atomically(path, content)
}

/// The news that [`write()`] has succeeded.
pub fn written_in_words(path: &Path) -> String {
    format!("Saved {}.", path.display())
}

/// A file with the line ends of Windows keeps them.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    let line_end = if std::fs::read(path).is_ok_and(|old| old.contains(&b'\r')) { "\r\n" } else { "\n" };
    write(path, |out| out.write_all(text.replace('\n', line_end).as_bytes()))
}

/// The desktop's window asks for itself before it closes.
pub fn guard_closing(_unsaved: bool) {}

pub fn wants_transcript() -> bool {
    std::env::var_os(TRANSCRIPT).is_some()
}

pub fn publish_transcript(text: &str) {
    std::env::var_os(TRANSCRIPT).and_then(|path| std::fs::write(path, text).ok());
}
