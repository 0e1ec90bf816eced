//! The table that `breed --csv` writes: a row for each generation.

use crate::study::breed::BreedingRun;

pub(crate) fn breed_columns(breeding: &BreedingRun) -> String {
    let islands = (1..=breeding.breed().islands).map(|island| format!(",island_{island}_best"));
    std::iter::once("generation,evaluations,best,mean".into()).chain(islands).collect()
}

/// The last generation's row, if there has been one.
pub(crate) fn breed_row(breeding: &BreedingRun) -> Option<String> {
    let all = breeding.latest()?;
    let islands = breeding.islands().into_iter().map(|island| format!(",{}", island.best));
    let row = format!("{},{},{},{}", all.generation, breeding.evaluations(), all.best, all.mean);
    Some(std::iter::once(row).chain(islands).collect())
}
