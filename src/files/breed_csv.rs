//! The table that `breed --csv` writes: a row for each generation.

use std::path::Path;

use super::{Log, Verdict};
use crate::error::Result;
use crate::lab::breed::Breeding;

pub(crate) fn breed_columns(breeding: &Breeding) -> String {
    let islands = (1..=breeding.breed().islands).map(|island| format!(",island_{island}_best"));
    std::iter::once("generation,evaluations,best,mean".into()).chain(islands).collect()
}

/// The last generation's row, if there has been one.
pub(crate) fn breed_row(breeding: &Breeding) -> Option<String> {
    let all = breeding.latest()?;
    let islands = breeding.islands().into_iter().map(|island| format!(",{}", island.best));
    let row = format!("{},{},{},{}", all.generation, breeding.evaluations(), all.best, all.mean);
    Some(std::iter::once(row).chain(islands).collect())
}

impl Log {
    /// Opens the table for a resumed breeding, without the rows that came after its save.
    pub fn resume_breed_csv(path: &Path, breeding: &Breeding) -> Result<Self> {
        let (mut header, history) = (Some(breed_columns(breeding)), breeding.history());
        Self::resume(path, |line| {
            if let Some(header) = header.take() {
                return if header == line { Verdict::Keep } else { Verdict::Foreign };
            }
            let figures: Vec<_> = line.split(',').take(4).map(|cell| cell.parse::<f64>().ok()).collect();
            let [Some(generation), _, Some(best), Some(mean)] = figures[..] else { return Verdict::Foreign };
            match history.iter().find(|point| point.generation as f64 == generation) {
                _ if generation > breeding.generation() as f64 => Verdict::Later,
                Some(point) if (point.best, point.mean) != (best, mean) => Verdict::Foreign,
                _ => Verdict::Keep,
            }
        })
    }
}
