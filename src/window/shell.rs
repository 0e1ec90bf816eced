//! What all screens share.

use super::chooser::Chooser;
use super::freezer::{Freezer, Frozen};
use super::widgets::notices::Notices;
use super::widgets::theme::Theme;
use crate::error::Result;
use crate::files::Moment;
use crate::sim::Run;

/// What outlasts any one run.
pub struct Shell {
    pub theme: Theme,
    pub notices: Notices,
    pub chooser: Chooser,
    /// The moment that the screen was asked for, to make a link to.
    pub moment: Option<Result<Moment>>,
    /// The copy of its run that the screen was asked for, for a lesson.
    pub copy: Option<Box<Run>>,
    pub freezer: Freezer,
}

impl Shell {
    /// Puts critters into the freezer, or says why not.
    pub fn freeze(&mut self, frozen: Result<Frozen>) {
        self.notices.check(frozen.and_then(|frozen| self.freezer.add(frozen)));
    }
}
