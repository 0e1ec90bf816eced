//! The runs of an experiment that have finished. The work writes it, and anyone may read it meanwhile.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Findings;
use crate::study::sweep::{FinishedRun, Replicates};

/// Clones are the same logbook.
#[derive(Clone)]
pub struct Logbook(Arc<Mutex<Entries>>);

struct Entries {
    /// A row's figures may lag behind its runs.
    findings: Findings,
    /// By row, and in the order of the seeds, so that sums do not depend on which thread was first.
    runs: Vec<Replicates>,
    /// What must be done before the first run, and how much of it is.
    preparation: Option<(&'static str, f32)>,
}

impl Entries {
    fn new(findings: Findings) -> Self {
        Self { runs: findings.rows.iter().map(|_| Replicates(Vec::new())).collect(), findings, preparation: None }
    }
}

impl Logbook {
    /// `outline` has all but the figures' values.
    pub(super) fn new(outline: Findings) -> Self {
        Self(Arc::new(Mutex::new(Entries::new(outline))))
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn start_again(&self, outline: Findings) {
        *self.entries() = Entries::new(outline);
    }

    pub(super) fn note_preparation(&self, what: &'static str, share: f32) {
        self.entries().preparation = Some((what, share));
    }

    pub(super) fn amend(&self, change: impl FnOnce(&mut Findings)) {
        change(&mut self.entries().findings);
    }

    /// Enters the run of a row with one of the `seeds`.
    pub(super) fn enter(&self, row: usize, seeds: &[u64], place: usize, mut run: FinishedRun) {
        run.run = place;
        run.figures.shift_insert(0, "seed".into(), seeds[place].into());
        self.enter_in_order(row, run);
    }

    /// Enters a run among those of its row, by its number.
    pub(super) fn enter_in_order(&self, row: usize, run: FinishedRun) {
        let mut entries = self.entries();
        entries.preparation = None;
        let runs = &mut entries.runs[row].0;
        runs.insert(runs.partition_point(|earlier| earlier.run < run.run), run);
    }

    /// Sums up all runs, and then lets `change` have the last word.
    pub(super) fn conclude(&self, change: impl FnOnce(&mut Findings)) {
        let mut findings = self.findings();
        change(&mut findings);
        self.entries().findings = findings;
    }

    /// What is being done, and the share of it that is done.
    pub fn progress(&self) -> (String, f32) {
        let entries = self.entries();
        let done: usize = entries.runs.iter().map(|runs| runs.0.len()).sum();
        let all = entries.runs.len() * entries.findings.seeds;
        match entries.preparation {
            Some((what, share)) => (what.into(), share),
            None => (format!("{done} of {all} runs"), done as f32 / all as f32),
        }
    }

    pub fn findings(&self) -> Findings {
        let Entries { findings, runs, .. } = &mut *self.entries();
        for (row, runs) in findings.rows.iter_mut().zip(runs).filter(|(row, runs)| row.runs != runs.0.len()) {
            row.sum_up(runs, &findings.figures);
        }
        findings.clone()
    }

    /// Each row's runs. The first figure of each tells it from the others.
    pub fn runs(&self) -> Vec<Vec<FinishedRun>> {
        self.entries().runs.iter().map(|runs| runs.0.clone()).collect()
    }
}
