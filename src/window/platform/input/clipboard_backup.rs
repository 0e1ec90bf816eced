//! Puts back what was on X11's clipboard.
//!
//! macroquad's own widgets, which cannot be switched off, empty it before every frame in which Ctrl+C or Ctrl+X is held.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use egui::Context;
use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use x11_clipboard::Clipboard;

/// How long the program that has copied may take to answer.
const PATIENCE: Duration = Duration::from_secs(3);

enum Content {
    Text(String),
    Png(Arc<[u8]>),
}

enum Request {
    /// There is no reply if the clipboard is empty, as macroquad leaves it.
    Read(Sender<Content>),
    OfferPng(Arc<[u8]>),
}

/// A thread does this. miniquad's own reading would drop events meanwhile, and hang if it got no answer.
static REQUESTS: LazyLock<Sender<Request>> = LazyLock::new(|| {
    let (sender, requests) = channel();
    std::thread::spawn(move || serve(&requests));
    sender
});

fn serve(requests: &Receiver<Request>) -> Option<()> {
    let clipboard = Clipboard::new().ok()?;
    let (atoms, png) = (&clipboard.getter.atoms, clipboard.getter.get_atom("image/png").ok()?);
    let load = |kind| clipboard.load(atoms.clipboard, kind, atoms.property, PATIENCE).ok().filter(|it| !it.is_empty());
    for request in requests {
        match request {
            Request::Read(reply) => {
                let text = load(atoms.utf8_string).and_then(|text| String::from_utf8(text).ok()).map(Content::Text);
                let content = text.or_else(|| Some(Content::Png(load(png)?.into())));
                content.and_then(|content| reply.send(content).ok())
            }
            Request::OfferPng(picture) => clipboard.store(atoms.clipboard, png, &*picture).ok(),
        };
    }
    Some(())
}

#[derive(Default)]
pub struct Backup {
    content: Option<Content>,
    reading: Option<Receiver<Content>>,
    /// Whether macroquad has emptied the clipboard before the last frame.
    was_emptied: bool,
}

impl Backup {
    /// For when another program may have copied something.
    pub fn refresh(&mut self) {
        let (reply, reading) = channel();
        self.reading = REQUESTS.send(Request::Read(reply)).ok().map(|()| reading);
    }

    pub fn note_copy(&mut self, text: &str) {
        *self = Self { content: Some(Content::Text(text.into())), ..Self::default() };
    }

    /// Call it at the start of every frame.
    pub fn restore_if_emptied(&mut self, ctx: &Context) {
        if let Some(read) = self.reading.as_ref().and_then(|reading| reading.try_recv().ok()) {
            self.content = Some(read);
        }
        let controls = [KeyCode::LeftControl, KeyCode::RightControl];
        let is_copying = [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
        let is_emptied = is_copying && controls.into_iter().any(is_key_down);
        let was_emptied = std::mem::replace(&mut self.was_emptied, is_emptied);
        match &self.content {
            Some(Content::Text(text)) if is_emptied => macroquad::miniquad::window::clipboard_set(text),
            // A picture goes by another connection, so it must wait until macroquad's last request has been sent.
            Some(Content::Png(_)) if is_emptied => ctx.request_repaint(),
            Some(Content::Png(picture)) if was_emptied => _ = REQUESTS.send(Request::OfferPng(picture.clone())),
            _ if !is_emptied && controls.into_iter().any(is_key_pressed) => self.refresh(),
            _ => {}
        }
    }
}
