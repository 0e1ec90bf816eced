//! One Undo for all that destroys. A screen undoes its own changes, and this history holds what happens outside it.

use super::freezer::FreezerEntry;

/// Something that has been done, with what it takes to reverse it. Reversing a step gives another.
pub enum UndoStep {
    /// The earlier run with this key has left the window.
    PutAside(String),
    /// An entry has left the freezer.
    Discarded(FreezerEntry),
    /// The entry with this key has come back into the freezer.
    BroughtBack(String),
    /// These keys of the storage have lost these texts, which were of something that the words name.
    Overwritten(String, Vec<(String, Option<String>)>),
}

/// Why a step is made.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoReason {
    Action,
    Undo,
    Redo,
}

/// Each step is noted with the screen's undo depth, the number of its own changes that it could undo at the time.
/// That puts the two histories in one order.
#[derive(Default)]
pub struct UndoHistory {
    /// The undo depth of the screen that is shown.
    pub depth: usize,
    done: Vec<(UndoStep, usize)>,
    undone: Vec<(UndoStep, usize)>,
}

impl UndoHistory {
    pub fn note(&mut self, step: UndoStep, cause: UndoReason) {
        match cause {
            UndoReason::Undo => self.undone.push((step, self.depth)),
            UndoReason::Redo => self.done.push((step, self.depth)),
            UndoReason::Action => {
                // The changes that a run has brought along are undone before the run itself.
                let depth = if matches!(step, UndoStep::PutAside(_)) { 0 } else { self.depth };
                self.done.push((step, depth));
                self.undone.clear();
            }
        }
    }

    pub fn can_undo(&self) -> bool {
        self.depth > 0 || !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The step to reverse for an Undo, or `None` if it is the screen's turn.
    pub fn step_to_undo(&mut self) -> Option<UndoStep> {
        self.done.pop_if(|(_, depth)| self.depth <= *depth).map(|(step, _)| step)
    }

    /// The step to reverse for a Redo, or `None` if it is the screen's turn.
    pub fn step_to_redo(&mut self, can_screen_redo: bool) -> Option<UndoStep> {
        self.undone.pop_if(|(_, depth)| self.depth >= *depth || !can_screen_redo).map(|(step, _)| step)
    }

    /// The last step, whatever the screen has done since.
    pub fn last_step(&mut self) -> Option<UndoStep> {
        self.done.pop().map(|(step, _)| step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_and_the_screens_changes_are_undone_and_redone_in_one_order() {
        let mut history = UndoHistory { depth: 1, ..UndoHistory::default() };
        history.note(UndoStep::BroughtBack("a".into()), UndoReason::Action);
        history.depth = 2;
        let mut order = String::new();
        for cause in [[UndoReason::Undo; 3], [UndoReason::Redo; 3]].concat() {
            match if cause == UndoReason::Undo {
                history.step_to_undo()
            } else {
                history.step_to_redo(history.depth < 2)
            } {
                Some(step) => {
                    history.note(step, cause);
                    order += "step ";
                }
                None => {
                    history.depth = if cause == UndoReason::Undo { history.depth - 1 } else { history.depth + 1 };
                    order += &format!("{} ", history.depth);
                }
            }
        }
        assert_eq!(order, "1 step 0 1 step 2 ");
    }
}
