//! The names that `brain = "..."` can take.

use std::sync::{Arc, PoisonError, RwLock};

use super::Brain;
use crate::error::Error;

/// The most numbers a critter may remember.
const MAX_MEMORY: usize = 1 << 20;

static REGISTERED: RwLock<Vec<BrainKind>> = RwLock::new(Vec::new());

#[derive(Clone)]
pub(crate) enum BrainKind {
    Genome,
    Learner,
    Random,
    Piler,
    Registered(Arc<str>, Arc<dyn Brain>),
}

impl BrainKind {
    const BUILT_IN: [Self; 4] = [Self::Genome, Self::Learner, Self::Random, Self::Piler];

    pub fn all() -> Vec<Self> {
        let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
        Self::BUILT_IN.into_iter().chain(registered.iter().cloned()).collect()
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Genome => "genome",
            Self::Learner => "learner",
            Self::Random => "random",
            Self::Piler => "piler",
            Self::Registered(name, _) => name,
        }
    }
}

impl PartialEq for BrainKind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl std::fmt::Debug for BrainKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// Lets the world files that this program reads say `brain = "name"`.
///
/// # Errors
/// If the name is taken, or the brain asks for a memory of over 2^20 numbers.
pub fn register_brain(name: &str, brain: impl Brain + 'static) -> Result<(), Error> {
    if brain.memory() > MAX_MEMORY {
        return Err(Error::input(format!("a brain can remember at most {MAX_MEMORY} numbers")));
    }
    let mut registered = REGISTERED.write().unwrap_or_else(PoisonError::into_inner);
    if BrainKind::BUILT_IN.iter().chain(registered.iter()).any(|known| known.name().eq_ignore_ascii_case(name)) {
        return Err(Error::input(format!("there already is a brain named {name:?}")));
    }
    registered.push(BrainKind::Registered(name.into(), Arc::new(brain)));
    Ok(())
}
