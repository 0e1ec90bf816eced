//! What a panel of the world's screen is given, and what it can ask for.

use crate::config::Edit;
use crate::picture::graphics::palette::Palette;
use crate::window::document::Document;
use crate::window::runner::{Command, Frame};
use crate::window::shell::Shell;
use crate::window::start::Start;
use crate::window::widgets::controls::Control;

/// A panel reads the run from this, and changes it only by [sending](Self::send) requests.
pub struct View<'a> {
    pub frame: &'a Frame,
    pub document: &'a Document,
    pub palette: &'static Palette,
    pub is_running: bool,
    pub shell: &'a mut Shell,
    /// They are carried out in order, once every panel has been shown.
    pub requests: Vec<Request>,
}

impl View<'_> {
    pub fn send(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    /// Pauses the run first.
    pub fn send_paused(&mut self, command: Command) {
        self.requests.extend([Request::SetRunning(false), command.into()]);
    }
}

pub enum Request {
    /// For the runner.
    Command(Command),
    SetRunning(bool),
    Reinitialize,
    ChangeProps,
    /// Reads the world's file again, whatever has been typed.
    ReadFile,
    /// Throws away what has been typed under Text.
    Revert,
    /// Writes the changed values into the world's file.
    SaveValues,
    OpenTab(Control<'static>),
    OpenLaboratory,
    SetUpContest,
    /// Puts another world in the window.
    Open(Box<Start>),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Edit> for Request {
    fn from(edit: Edit) -> Self {
        Self::Command(Command::Edit(edit))
    }
}
