//! The commands that give the same figures as an experiment.

use std::fmt::Display;

use super::lists::quoted;

#[derive(Debug)]
pub struct CommandLine(String);

impl CommandLine {
    pub fn new(command: &str, argument: &str) -> Self {
        Self::bare(command).and(argument)
    }

    pub fn bare(command: &str) -> Self {
        Self(format!("hexarium {command}"))
    }

    /// With another argument.
    pub fn and(self, argument: &str) -> Self {
        Self(format!("{} {}", self.0, quoted(argument)))
    }

    pub fn with(self, flag: &str, value: impl Display) -> Self {
        self.and(flag).and(&value.to_string())
    }

    pub fn with_each(self, flag: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |command, value| command.with(flag, value))
    }
}

impl From<CommandLine> for String {
    fn from(command: CommandLine) -> Self {
        command.0
    }
}
