//! The desktop's clipboard.

#[cfg(target_os = "macos")]
use copypasta::{ClipboardContext, ClipboardProvider};
#[cfg(not(target_os = "macos"))]
pub use macroquad::miniquad::window::{clipboard_get as get, clipboard_set as set};

/// miniquad has no clipboard on a Mac.
#[cfg(target_os = "macos")]
pub fn get() -> Option<String> {
    ClipboardContext::new().ok()?.get_contents().ok()
}

#[cfg(target_os = "macos")]
pub fn set(text: &str) {
    ClipboardContext::new().and_then(|mut clipboard| clipboard.set_contents(text.into())).ok();
}

#[cfg(target_os = "linux")]
pub use on_x11::Backup;

#[cfg(target_os = "linux")]
mod on_x11 {
    use std::sync::LazyLock;
    use std::sync::mpsc::{Receiver, Sender, channel};

    use copypasta::{ClipboardContext, ClipboardProvider};
    use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

    /// Asks a thread to read the clipboard and to send its text. miniquad's own reading would drop events meanwhile,
    /// and hang if the program that has copied does not answer.
    static READER: LazyLock<Sender<Sender<Option<String>>>> = LazyLock::new(|| {
        let (reader, requests) = channel::<Sender<_>>();
        std::thread::spawn(move || {
            let mut clipboard = ClipboardContext::new().ok()?;
            requests.iter().for_each(|reply| _ = reply.send(clipboard.get_contents().ok()));
            Some(())
        });
        reader
    });

    /// macroquad's own widgets, which cannot be switched off, empty the clipboard before every frame in which Ctrl+C or
    /// Ctrl+X is held. This puts its text back.
    #[derive(Default)]
    pub struct Backup {
        text: Option<String>,
        reading: Option<Receiver<Option<String>>>,
    }

    impl Backup {
        /// For when another program may have copied something.
        pub fn refresh(&mut self) {
            let (reply, reading) = channel();
            self.reading = READER.send(reply).ok().map(|()| reading);
        }

        pub fn note_copy(&mut self, text: &str) {
            *self = Self { text: Some(text.into()), reading: None };
        }

        /// Call it at the start of every frame.
        pub fn restore_if_emptied(&mut self) {
            if let Some(read) = self.reading.as_ref().and_then(|reading| reading.try_recv().ok()) {
                // An empty text is macroquad's.
                self.text = if read.as_deref() == Some("") { self.text.take() } else { read };
            }
            let controls = [KeyCode::LeftControl, KeyCode::RightControl];
            let is_copying = [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
            if is_copying && controls.into_iter().any(is_key_down) {
                self.text.as_deref().into_iter().for_each(macroquad::miniquad::window::clipboard_set);
            } else if controls.into_iter().any(is_key_pressed) {
                self.refresh();
            }
        }
    }
}
