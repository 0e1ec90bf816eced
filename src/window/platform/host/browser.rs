//! In the browser: the link's parameters, uploads and downloads. Its other half is `web/hexarium.js`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use sapp_jsutils::{JsObject, JsObjectWeak};

use crate::config::{NoFiles, World};
use crate::error::{Error, Result};
use crate::window::platform::query::Query;

pub const HAS_FILES: bool = false;
pub const HAS_THREADS: bool = false;
const MOST_SIDE: u16 = 4_096;
const MOST_CRITTERS: u64 = 2_000_000;
/// A page has 2 GiB, which must hold a run, the one before it, and the copies that saving and trials make.
const MOST_MIB: u64 = 400;

// Sound, since they pass only numbers: each stands for an object that the page keeps.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn hexarium_started();
    safe fn hexarium_query() -> JsObject;
    safe fn hexarium_site() -> JsObject;
    safe fn hexarium_open_manual() -> bool;
    safe fn hexarium_take_link() -> JsObject;
    safe fn hexarium_show_link(address: JsObjectWeak);
    safe fn hexarium_choose_file();
    safe fn hexarium_take_file() -> JsObject;
    safe fn hexarium_download(name: JsObjectWeak, bytes: JsObjectWeak) -> bool;
    safe fn hexarium_set_unsaved(unsaved: bool);
    safe fn hexarium_wake_in(milliseconds: f64);
    safe fn hexarium_transcript(text: JsObjectWeak);
}

/// Takes down the page's word that it is loading.
pub fn announce_start() {
    hexarium_started();
}

pub fn query() -> Result<Query> {
    Query::read(&serde_json::from_str::<Vec<_>>(&text_of(&hexarium_query())).expect("pairs of texts"))
}

/// Where links lead: to this page.
pub fn site() -> String {
    text_of(&hexarium_site())
}

/// Opens the manual beside this page in another tab, and gives the news of that.
pub fn open_manual() -> Result<String> {
    match hexarium_open_manual() {
        true => Ok("The manual is open in another tab.".into()),
        false => {
            Err(Error::failure(format!("The browser has not opened it. The manual is under manual/ at {}", site())))
        }
    }
}

/// The page's address, once after each change of its fragment.
pub fn take_link() -> Option<String> {
    Some(hexarium_take_link()).filter(|link| !link.is_nil()).map(|link| text_of(&link))
}

/// Puts a link's fragment into the page's address, or takes that away, so that a reload opens what is open now.
pub fn show_link(address: Option<&str>) {
    hexarium_show_link(JsObject::string(address.unwrap_or_default()).weak());
}

fn text_of(object: &JsObject) -> String {
    let mut text = String::new();
    object.to_string(&mut text);
    text
}

pub fn check_limits(world: &World) -> Result<()> {
    let side = world.lattice().width.max(world.lattice().height);
    let critters: u64 = (0..world.species().len()).map(|species| u64::from(world.founders(species))).sum();
    let mebibytes = crate::sim::founding_bytes(world) >> 20;
    let limit = if side > MOST_SIDE || critters > MOST_CRITTERS {
        format!("limits of {MOST_SIDE} cells a side and {} million critters", MOST_CRITTERS / 1_000_000)
    } else if mebibytes > MOST_MIB {
        format!("limit of {MOST_MIB} MiB of memory: it needs {mebibytes} MiB")
    } else {
        return Ok(());
    };
    Err(Error::input(format!("This world is over the browser's {limit}. The desktop program can run it.")))
}

pub fn parse(text: &str, location: &Path) -> Result<World> {
    World::parse(text, &location.to_string_lossy(), &NoFiles)
}

pub fn read_text(path: &Path) -> Result<String> {
    Err(Error::input(format!("a page cannot read {} by itself; open it again", path.display())))
}

/// A download that may have been blocked is an error, so that the work does not count as saved.
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    content(&mut bytes).map_err(|error| Error::failure(error.to_string()))?;
    let name = path.to_string_lossy();
    if hexarium_download(JsObject::string(&name).weak(), JsObject::buffer(&bytes).weak()) {
        return Ok(());
    }
    Err(Error::failure(format!(
        "{name} may not have been saved: the site around this page can block downloads. If no file has come, use \
         File > Copy link, open that in a tab of its own, and save there."
    )))
}

/// The news that [`write()`] has succeeded. A page never learns what becomes of a download.
pub fn written_in_words(path: &Path) -> String {
    format!("Sent {} to the browser's downloads.", path.display())
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write(path, |out| out.write_all(text.as_bytes()))
}

/// Has the browser ask for a file, which then comes from [`take_upload`].
pub fn ask_for_upload() {
    hexarium_choose_file();
}

/// A file that the user has given to the page.
pub struct Upload {
    pub name: String,
    pub bytes: Result<Vec<u8>>,
    /// Whether it was dropped on the page, and not chosen in a dialog.
    pub was_dropped: bool,
}

pub fn take_upload() -> Option<Upload> {
    let file = Some(hexarium_take_file()).filter(|file| !file.is_nil())?;
    let name = text_of(&file.field("name"));
    let bytes = if file.have_field("bytes") {
        let mut bytes = Vec::new();
        file.field("bytes").to_byte_buffer(&mut bytes);
        Ok(bytes)
    } else {
        Err(Error::input(format!("{name} cannot be read, or is over the browser's limit of 512 MiB")))
    };
    Some(Upload { name, bytes, was_dropped: file.have_field("dropped") })
}

/// Has the browser ask before the page is left.
pub fn guard_closing(unsaved: bool) {
    hexarium_set_unsaved(unsaved);
}

pub fn wants_transcript() -> bool {
    query().is_ok_and(|query| query.transcript.is_some())
}

pub fn publish_transcript(text: &str) {
    hexarium_transcript(JsObject::string(text).weak());
}

/// The page asks for a frame at any input, or when it has been told to.
pub struct Rest;

impl Rest {
    pub fn new() -> Self {
        Self
    }

    pub async fn take(&mut self, delay: Duration) {
        match delay {
            Duration::ZERO => macroquad::miniquad::window::schedule_update(),
            Duration::MAX => {}
            _ => hexarium_wake_in(delay.as_secs_f64() * 1000.0),
        }
        macroquad::window::next_frame().await;
    }
}
