//! A program's own ways of deciding by a genome, of crossing two, and of mutating one.

use std::fmt;
use std::sync::{Arc, PoisonError, RwLock};

use super::{Action, Luck, Senses, TraitTable};
use crate::error::{Error, Result};

/// Chooses a critter's action by its genome, in place of adding up its traits. Functions of this form are one.
pub trait Decide: Send + Sync {
    /// It is not asked under `decide_randomly`.
    fn decide(&self, genome: &TraitTable, senses: &Senses, luck: &mut Luck) -> Action;
}

/// Makes two offspring from copies of their parents' genomes, in place of `crossover`. Functions of this form are one.
pub trait Cross: Send + Sync {
    /// It is asked with the chance `crossover_rate`, and must leave both genomes in their shape.
    fn cross(&self, a: &mut TraitTable, b: &mut TraitTable, luck: &mut Luck);
}

/// Changes an offspring's genome, in place of `mutation_rate`. Functions of this form are one.
pub trait Mutate: Send + Sync {
    /// It is asked for every offspring while `evolve` is on, and must leave the genome in its shape.
    fn mutate(&self, genome: &mut TraitTable, luck: &mut Luck);
}

impl<F: Fn(&TraitTable, &Senses, &mut Luck) -> Action + Send + Sync> Decide for F {
    fn decide(&self, genome: &TraitTable, senses: &Senses, luck: &mut Luck) -> Action {
        self(genome, senses, luck)
    }
}

impl<F: Fn(&mut TraitTable, &mut TraitTable, &mut Luck) + Send + Sync> Cross for F {
    fn cross(&self, a: &mut TraitTable, b: &mut TraitTable, luck: &mut Luck) {
        self(a, b, luck);
    }
}

impl<F: Fn(&mut TraitTable, &mut Luck) + Send + Sync> Mutate for F {
    fn mutate(&self, genome: &mut TraitTable, luck: &mut Luck) {
        self(genome, luck);
    }
}

/// Any of the three operators. Those that use nothing but their arguments give the same run on any number of threads.
///
/// Give them to one world with [`World::with_operators`](crate::World::with_operators), or to all with
/// [`register_operators`].
#[derive(Clone, Default)]
pub struct Operators {
    pub(crate) decide: Option<Arc<dyn Decide>>,
    pub(crate) crossover: Option<Arc<dyn Cross>>,
    pub(crate) mutate: Option<Arc<dyn Mutate>>,
}

static REGISTERED: RwLock<Operators> = RwLock::new(Operators::new());

/// Lets the worlds and saves that this program opens name these operators in `own_operators`.
pub fn register_operators(operators: Operators) {
    *REGISTERED.write().unwrap_or_else(PoisonError::into_inner) = operators;
}

impl Operators {
    /// What the key `own_operators` calls them.
    pub(crate) const NAMES: [&str; 3] = ["decide", "crossover", "mutate"];

    /// None of them.
    pub const fn new() -> Self {
        Self { decide: None, crossover: None, mutate: None }
    }

    /// With this way of deciding.
    #[must_use]
    pub fn decide(self, operator: impl Decide + 'static) -> Self {
        Self { decide: Some(Arc::new(operator)), ..self }
    }

    /// With this way of crossing.
    #[must_use]
    pub fn crossover(self, operator: impl Cross + 'static) -> Self {
        Self { crossover: Some(Arc::new(operator)), ..self }
    }

    /// With this way of mutating.
    #[must_use]
    pub fn mutate(self, operator: impl Mutate + 'static) -> Self {
        Self { mutate: Some(Arc::new(operator)), ..self }
    }

    /// The names of those that are there.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let present = [self.decide.is_some(), self.crossover.is_some(), self.mutate.is_some()];
        Self::NAMES.into_iter().zip(present).filter_map(|(name, present)| present.then_some(name))
    }

    /// Those that are `wanted`: from these, or else from the registered ones.
    pub(crate) fn select(&self, wanted: &[Arc<str>]) -> Result<Self> {
        let registered = REGISTERED.read().unwrap_or_else(PoisonError::into_inner);
        let [decide, crossover, mutate] = Self::NAMES.map(|name| wanted.iter().any(|wanted| &**wanted == name));
        let selected = Self {
            decide: self.decide.clone().or_else(|| registered.decide.clone()).filter(|_| decide),
            crossover: self.crossover.clone().or_else(|| registered.crossover.clone()).filter(|_| crossover),
            mutate: self.mutate.clone().or_else(|| registered.mutate.clone()).filter(|_| mutate),
        };
        let missing: Vec<&str> =
            wanted.iter().map(|name| &**name).filter(|name| selected.names().all(|found| found != *name)).collect();
        match missing.is_empty() {
            true => Ok(selected),
            false => Err(Error::input(format!(
                "it needs a program's own {} (see own_operators), so only a program that supplies those can run or replay it",
                missing.join(" and ")
            ))),
        }
    }
}

impl fmt::Debug for Operators {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
