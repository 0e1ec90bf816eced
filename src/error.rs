//! The one error type: a message for a person, and whose fault it is.

/// What went wrong, in words fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    WrongInput,
    OutOfMemory,
    Stopped,
    Other,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Something the user can mend: a world file, an argument, a path, a damaged save.
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { message: message.into(), reason: Reason::WrongInput }
    }

    /// Anything else, such as a full disk.
    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self { message: message.into(), reason: Reason::Other }
    }

    /// Something that needs more memory than there is.
    pub(crate) fn out_of_memory(message: impl Into<String>) -> Self {
        Self { message: message.into(), reason: Reason::OutOfMemory }
    }

    /// Work that was given up because its caller asked for that.
    pub(crate) fn stopped() -> Self {
        Self { message: "stopped before it was finished".into(), reason: Reason::Stopped }
    }

    /// The same error, saying where it arose.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Whether the input was at fault. The commands then exit with 2, and otherwise with 1.
    pub fn is_wrong_input(&self) -> bool {
        self.reason == Reason::WrongInput
    }

    /// Whether a world was too large for the memory.
    pub fn is_out_of_memory(&self) -> bool {
        self.reason == Reason::OutOfMemory
    }

    /// Whether the work was given up at its caller's wish.
    pub fn is_stopped(&self) -> bool {
        self.reason == Reason::Stopped
    }
}
