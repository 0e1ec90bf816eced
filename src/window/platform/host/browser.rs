//! In the browser: the link's parameters, uploads and downloads. Its other half is `web/hexarium.js`.

use std::io::{self, Cursor, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use egui::Context;
use sapp_jsutils::{JsObject, JsObjectWeak};

use super::Choice;
use crate::config::{NoFiles, Source, World};
use crate::course::Lesson;
use crate::error::{Error, Result};
use crate::files::{Link, LinkKind, Saved, linked_lesson};
use crate::window::app::App;
use crate::window::document::{Document, Start};
use crate::window::export::Export;
use crate::window::platform::frames;
use crate::window::platform::query::Query;
use crate::window::widgets::controls::grouped;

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
    safe fn hexarium_take_link() -> JsObject;
    safe fn hexarium_show_link(address: JsObjectWeak);
    safe fn hexarium_choose_file();
    safe fn hexarium_take_file() -> JsObject;
    safe fn hexarium_download(name: JsObjectWeak, bytes: JsObjectWeak);
    safe fn hexarium_set_unsaved(unsaved: bool);
    safe fn hexarium_wake_in(milliseconds: f64);
    safe fn hexarium_transcript(text: JsObjectWeak);
}

/// Shows the window in the page, on the world that its link names.
pub fn main() -> ExitCode {
    let app = |ctx: &Context| {
        hexarium_started();
        let mut link = take_link();
        let lesson =
            link.as_deref().and_then(|address| Link::read(address).ok()).filter(|link| link.kind == LinkKind::Lesson);
        link.take_if(|_| lesson.is_some());
        let linked = linked(lesson).map_err(|error| error.within("this link cannot be followed"));
        let warnings = query().map(|query| query.warnings.join("\n")).ok().filter(|text| !text.is_empty());
        let fault = linked.as_ref().err().map(ToString::to_string).or(warnings);
        let start = linked.or_else(|_| Start::of_document(Document::built_in("nursery")?));
        let mut app = App::new(ctx, start.expect("the nursery is a sound world"));
        fault.into_iter().for_each(|fault| app.shell.notices.warn(fault));
        link.into_iter().for_each(|address| app.open_link(&address));
        app
    };
    macroquad::Window::from_config(frames::config(), frames::run(app));
    ExitCode::SUCCESS
}

/// What the page starts with. A link to a moment is replayed afterwards, with its progress shown.
fn linked(lesson_link: Option<Link>) -> Result<Start> {
    let Query { world, seed, lesson, .. } = query()?;
    let named = lesson.map(|name| Lesson::built_in(&name));
    if let Some(lesson) = lesson_link.map(|link| linked_lesson(&link, check_limits)).or(named) {
        return Start::of_lesson(lesson?);
    }
    let document = Document::built_in(world.as_deref().unwrap_or("nursery"))?;
    let world = document.world.set(seed.map(|seed| format!("seed={seed}")))?;
    Start::of_world(document, world)
}

fn query() -> Result<Query> {
    Query::read(&serde_json::from_str::<Vec<_>>(&text_of(&hexarium_query())).expect("pairs of texts"))
}

/// Where links lead: to this page.
pub fn site() -> String {
    text_of(&hexarium_site())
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
        format!("limits of {} cells a side and {} critters", grouped(MOST_SIDE.into()), grouped(MOST_CRITTERS))
    } else if mebibytes > MOST_MIB {
        format!("limit of {MOST_MIB} MiB of memory: it needs {} MiB", grouped(mebibytes))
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

pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    content(&mut bytes).map_err(|error| Error::failure(error.to_string()))?;
    hexarium_download(JsObject::string(&path.to_string_lossy()).weak(), JsObject::buffer(&bytes).weak());
    Ok(())
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write(path, |out| out.write_all(text.as_bytes()))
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

/// The browser has dialogs of its own, and decides where a download goes.
#[derive(Default)]
pub struct Chooser {
    download: Option<Choice>,
    /// Whether the next file that is chosen is for the freezer.
    wants_genomes: bool,
}

impl Chooser {
    pub fn ask_to_open(&mut self) {
        self.wants_genomes = false;
        hexarium_choose_file();
    }

    pub fn ask_for_genomes(&mut self) {
        self.wants_genomes = true;
        hexarium_choose_file();
    }

    pub fn ask_to_write(&mut self, export: Export, name: &str) {
        self.download = Some(Choice::Write(export, Ok(export.file_name(name).into())));
    }

    pub fn was_declined(&self) -> bool {
        false
    }

    pub fn show(&mut self, _: &Context) -> Option<Choice> {
        self.download.take().or_else(|| {
            let file = Some(hexarium_take_file()).filter(|file| !file.is_nil())?;
            let (name, mut bytes) = (text_of(&file.field("name")), Vec::new());
            if !file.have_field("bytes") {
                let fault = Error::input(format!("{name} cannot be read, or is over the browser's limit of 512 MiB"));
                return Some(Choice::Open(Box::new(|| Err(fault))));
            }
            file.field("bytes").to_byte_buffer(&mut bytes);
            // A dialog that is cancelled does not say so, and a world may be dropped on the page after that.
            if std::mem::take(&mut self.wants_genomes) && !file.have_field("dropped") {
                return Some(Choice::Genomes(Source::decode(&name, &bytes)));
            }
            Some(Choice::Open(Box::new(move || uploaded(&name, bytes))))
        })
    }
}

fn uploaded(name: &str, bytes: Vec<u8>) -> Result<Start> {
    if name.to_lowercase().ends_with(".hexsave") {
        return Start::of_save(name.as_ref(), Saved::read(Cursor::new(bytes)).map_err(|error| error.within(name))?);
    }
    let source = Source::decode(name, &bytes)?;
    if Lesson::is_meant(&source.text) {
        return Start::of_lesson(Lesson::read(&source, check_limits)?);
    }
    let world = World::read(&source, &NoFiles)?;
    Start::of_document(Document::new(name.as_ref(), source.text, world))
}
