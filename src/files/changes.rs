//! What `--props`, `--set` and `--seed` do to a world, a saved run or a saved breeding.

use super::{Disk, Opened, Saved};
use crate::config::{Applied, Edit, Setting, World};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::breed::BreedingRun;

/// They are made in this order.
pub(crate) struct Changes<'a> {
    pub props: Option<World>,
    /// Each `KEY=VALUE`.
    pub set: &'a [String],
    pub seed: Option<u64>,
}

impl Changes<'_> {
    /// Makes them, and gives the settings of `set`. Warnings go to `disk`.
    pub fn apply(&self, opened: &mut Opened, disk: &Disk) -> Result<Vec<Setting>> {
        let settings = self.settings(opened.world(), disk)?;
        match opened {
            Opened::World(world) => **world = self.change_world(world, &settings, disk)?,
            Opened::Saved(Saved::Run(run)) => self.change_run(run, &settings, disk)?,
            Opened::Saved(Saved::Breeding(breeding)) => self.change_breeding(breeding, settings.clone())?,
        }
        opened.world().repeated(&settings).into_iter().for_each(|warning| disk.warn(warning));
        if self.seed.is_some() && settings.iter().any(|setting| setting.path.key.name == "seed") {
            disk.warn("--set seed has no effect: --seed overrules it");
        }
        Ok(settings)
    }

    /// Makes them to a run that goes on living, and warns of those that have no effect.
    pub fn apply_to_run(&self, run: &mut Run, disk: &Disk) -> Result<()> {
        let settings = self.settings(run.world(), disk)?;
        self.change_run(run, &settings, disk)?;
        let warnings = run.world().repeated(&settings).into_iter();
        warnings.chain(no_effect_warnings(run.world(), &settings, true)).for_each(|warning| disk.warn(warning));
        Ok(())
    }

    fn settings(&self, world: &World, disk: &Disk) -> Result<Vec<Setting>> {
        let settings = self.set.iter().map(|text| world.setting_from(text, disk));
        settings.collect::<Result<_>>().map_err(|error| error.within("--set"))
    }

    fn change_world(&self, world: &World, settings: &[Setting], disk: &Disk) -> Result<World> {
        let mut world = world.clone();
        if let Some(file) = &self.props {
            waiting_warning(&world.waiting(file)).into_iter().for_each(|warning| disk.warn(warning));
            world = world.with_props(&file.props_for(&world)).map_err(|error| error.within("--props"))?;
        }
        let world = world.with(settings).map_err(|error| error.within("--set"))?;
        world.undone(settings).into_iter().for_each(|warning| disk.warn(warning));
        Ok(self.seed.map_or_else(|| world.clone(), |seed| world.with_seed(seed)))
    }

    fn change_run(&self, run: &mut Run, settings: &[Setting], disk: &Disk) -> Result<()> {
        let report = |applied: Applied| {
            waiting_warning(&applied.waiting).into_iter().chain(applied.warnings).for_each(|warning| disk.warn(warning))
        };
        if let Some(file) = &self.props {
            report(run.change_props(file).map_err(|error| error.within("--props"))?);
        }
        if !settings.is_empty() {
            report(run.apply(Edit::Set(settings.into())).map_err(|error| error.within("--set"))?);
        }
        self.seed.map_or(Ok(()), |seed| run.edit(Edit::Reseed(seed)))
    }

    fn change_breeding(&self, breeding: &mut BreedingRun, mut settings: Vec<Setting>) -> Result<()> {
        if self.props.is_some() {
            return Err(Error::input("--props is for a population of critters; change a saved breeding with --set"));
        }
        settings.extend(self.seed.map(|seed| breeding.world().setting(&format!("seed={seed}"))).transpose()?);
        breeding.change(settings).map_err(|error| error.within("--set"))
    }
}

/// Warns of the settings, and of what a world states, that can have no effect. `opened` has the settings already.
pub(crate) fn warn_of_no_effect(opened: &Opened, settings: &[Setting], disk: &Disk) {
    let mut warnings = no_effect_warnings(opened.world(), settings, matches!(opened, Opened::Saved(_)));
    if let Opened::World(world) = opened {
        warnings.extend(world.founding_warnings());
    }
    warnings.into_iter().for_each(|warning| disk.warn(warning));
}

/// `world` has the settings already. It is `living` if it has its founders.
pub(crate) fn no_effect_warnings(world: &World, settings: &[Setting], living: bool) -> Vec<String> {
    let warning = |Setting { path, .. }: &Setting| {
        Some(format!("--set {path} has no effect: {}", world.why_no_effect(path, living)?))
    };
    settings.iter().filter_map(warning).collect()
}

pub(crate) fn waiting_warning(waiting: &[String]) -> Option<String> {
    (!waiting.is_empty()).then(|| {
        format!(
            "left as it is, since it cannot change in a living world and waits for a new population: {}",
            waiting.join(", ")
        )
    })
}
