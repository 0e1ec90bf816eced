//! The one error type: a message for a person, and whose fault it is.

/// What went wrong, in words fit to show to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    wrong_input: bool,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Something the user can mend: a world file, an argument, a path, a damaged save.
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { message: message.into(), wrong_input: true }
    }

    /// Anything else, such as a full disk.
    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self { message: message.into(), wrong_input: false }
    }

    /// The same error, saying where it arose.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Whether the input was at fault. The commands then exit with 2, and otherwise with 1.
    pub fn is_wrong_input(&self) -> bool {
        self.wrong_input
    }
}
