//! The keys of `[breed]`.

use super::Kind;

table! {
    Breed in Breed {
        /// The number of populations that are bred side by side.
        fixed islands: u32 = 1, Kind::whole(1, 4096);
    }
}

impl Breed {
    /// Checks the keys against each other. An error is the key at fault and what is wrong with it.
    pub(super) fn check(&self) -> Result<(), (&'static str, String)> {
        Ok(())
    }
}
