//! A rule of a program's own, for every run of a sweep.

use crate::error::Result;
use crate::sim::Run;

type Act = Box<dyn FnMut(&mut Run) -> Result<()> + Send>;

pub struct OwnRule {
    pub name: String,
    every: u64,
    copy: Box<dyn Fn() -> Act + Send + Sync>,
}

impl OwnRule {
    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub fn new(
        name: String,
        every: u64,
        act: impl FnMut(&mut Run) -> Result<()> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self { name, every, copy: Box::new(move || Box::new(act.clone())) }
    }

    /// What one run calls before each tick. It has a copy of the rule to itself.
    pub fn for_one_run(&self) -> impl FnMut(&mut Run) -> Result<()> {
        let mut act = (self.copy)();
        move |run| if run.tick().is_multiple_of(self.every) { run.call_rule(&self.name, &mut act) } else { Ok(()) }
    }
}
