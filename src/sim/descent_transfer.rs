//! Dropping what a run knows of descent, and giving it what a replay has found. Neither changes any result.

use super::run::Run;

impl Run {
    pub(crate) fn has_genealogy(&self) -> bool {
        !self.genealogies.is_empty()
    }

    pub(crate) fn forget_genealogy(&mut self) {
        self.genealogies.clear();
    }

    /// Families stay if any has a name, since their shares are then among the run's figures.
    pub(crate) fn forget_descent(&mut self) {
        self.forget_genealogy();
        if self.families.take_if(|families| families.named().len() == 0).is_some() {
            self.state.listening.for_families = false;
            self.history.forget_shares();
        }
    }

    /// `replay` must be at the same moment of the same run.
    pub(crate) fn take_descent_from(&mut self, replay: Run) {
        #[cfg(test)]
        assert_eq!(self.state_hash(), replay.state_hash());
        self.history.take_shares_from(&replay.history);
        self.state.listening.for_families = replay.state.listening.for_families;
        (self.families, self.genealogies) = (replay.families, replay.genealogies);
    }

    /// The part of [`Self::bytes`] that the run has whether or not descent is followed.
    pub(crate) fn bytes_without_descent(&self) -> u64 {
        self.state.bytes() + self.history.bytes() - self.history.shares_bytes()
    }
}
