//! How a world file reaches the files that it names.

use crate::config::Source;
use crate::error::Result;

/// Finds the files that a world file names.
pub(crate) trait Loader {
    /// The file `name`, relative to the source named `from`, or `None` if there is no such file.
    fn load(&self, name: &str, from: &str) -> Result<Option<Source>>;

    /// The critters of the save `name`, or of one `region` of it; `None` if that is no save. `species` chooses if
    /// several have genomes.
    fn load_critters(
        &self,
        _name: &str,
        _from: &str,
        _species: Option<&str>,
        _region: Option<&str>,
    ) -> Result<Option<Vec<crate::config::Specimen>>> {
        Ok(None)
    }

    /// Hears that there is no file for the `base` of the source named `from`, and a built-in world is used.
    fn note_built_in_base(&self, _name: &str, _from: &str) {}
}

/// For text that stands alone: its `base` can only be a built-in world.
pub(crate) struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &str, _: &str) -> Result<Option<Source>> {
        Ok(None)
    }
}
