//! Making the user's changes, and undoing them.

use std::sync::Arc;

use super::catches;
use super::change::Change;
use super::command::Loaded;
use super::frame::Reply;
use super::state::Runner;
use crate::config::{Draft, Edit, Setting, World};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::window::platform::host;
use crate::window::widgets::controls::grouped;
use crate::window::world_text::{GeneChange, WorldText, has_switch, values_unlike};

fn listed(settings: &[Setting]) -> String {
    let item = |Setting { path, value }: &Setting| match value.to_string() {
        short if short.len() <= 24 => format!("{} = {short}", path.label()),
        _ => path.label(),
    };
    settings.iter().map(item).collect::<Vec<_>>().join(", ")
}

impl Runner {
    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        let before = self.text();
        let edit = match edit {
            Edit::Set(settings) => before.edit_that_sets(settings, self.timeline.run().world())?,
            edit => edit,
        };
        let mut warnings = self.change(|run| run.apply(edit))?.warnings;
        if let (None, Some(fault)) = (&before.painting_fault, &self.text().painting_fault) {
            warnings.push(format!("What you have painted will not be in the next population's world: {fault}"));
        }
        self.warn(warnings);
        Ok(())
    }

    /// New alleles and forms wait for Reinitialize. A living form's values change at once.
    pub(super) fn change_gene(&mut self, change: &GeneChange) -> Result<()> {
        let (old, living) = (self.text(), self.timeline.run().world());
        let (text, (gone, new)) = (old.with_gene(change)?, change.differences(&old.world));
        let mut paths = gone.iter().chain(new.iter().map(|setting| &setting.path));
        let is_live = paths.all(|path| path.key.live && living.localise(path).is_ok());
        let warnings = self.change(|run| take_text(run, &text, is_live, Vec::new()))?;
        self.warn(warnings);
        Ok(())
    }

    pub(super) fn catch(&mut self, id: u64) -> Result<()> {
        let run = self.timeline.run();
        let Some(critter) = run.critter(id) else { return Ok(()) };
        let (index, kind) = (run.journal().len(), catches::kind_of(run, &critter));
        self.edit(Edit::Catch(id))?;
        self.catches.note(index, id, kind);
        Ok(())
    }

    /// The run's text once a file is `loaded`.
    fn text_from(&mut self, Loaded { text, before, .. }: Loaded) -> WorldText {
        let old = self.text();
        old.replaced_by(text, before.as_ref().unwrap_or(&old.world))
    }

    pub(super) fn change_props(&mut self, loaded: Loaded) -> Result<()> {
        let old = self.text();
        let mut overwritten = loaded.before.as_ref().map(|file| old.set_by_hand(file)).unwrap_or_default();
        let mut overruled = values_unlike(&old.world, &loaded.text.world);
        let is_edited = loaded.is_edited && loaded.text.text != old.text;
        let new = self.text_from(loaded);
        let stays = |setting: &Setting| new.world.get(&setting.path).as_ref() == Some(&setting.value);
        overwritten.retain(|setting| !stays(setting));
        overruled.retain(|setting| has_switch(&setting.path) && stays(setting));

        let (tick, before) = (self.timeline.run().tick(), self.timeline.run().world().clone());
        let (living, due) = (before.at_tick(tick)?, new.world.at_tick(tick)?);
        let mut switched = values_unlike(&due, &living);
        switched.retain(|Setting { path, .. }| has_switch(path) && new.world.get(path) != old.world.get(path));
        let other_values = living.differences(&due).iter().any(|setting| !has_switch(&setting.path));
        let is_live = other_values || !switched.is_empty() || living.schedule() != due.schedule();
        let is_change = is_live || is_edited || !is_alike(&old.world, &new.world);
        let mut warnings =
            if is_change { self.change(|run| take_text(run, &new, is_live, switched))? } else { Vec::new() };

        let changed = before.differences(self.timeline.run().world());
        let mut news = match changed.is_empty() {
            true => "Change props: no value of the living world has changed.".into(),
            false => format!("The same critters now live with {}.", listed(&changed)),
        };
        if !overwritten.is_empty() {
            news += &format!("\nThe file has overwritten what you had set: {}.", listed(&overwritten));
        }
        self.replies.push(if is_change { Reply::Changed(news) } else { Reply::News(news) });

        let mut waiting = before.waiting(&new.world);
        waiting.extend(new.seed_chosen.then(|| format!("seed = {}", new.world.seed())));
        let own = [
            (!waiting.is_empty()).then(|| format!("Waiting for Reinitialize: {}.", waiting.join(", "))),
            (!overruled.is_empty()).then(|| format!("The switch overrules the file: {}.", listed(&overruled))),
        ];
        warnings.extend(own.into_iter().flatten());
        self.warn(warnings);
        Ok(())
    }

    pub(super) fn reinitialize(&mut self, typed: Option<Loaded>) -> Result<()> {
        let text = match typed {
            Some(typed) => Arc::new(self.text_from(typed)),
            None => self.text(),
        };
        host::check_limits(&text.world)?;
        self.replies.push(Reply::Reinitialized(Box::new(text.next_run(self.timeline.run())?)));
        Ok(())
    }

    /// Goes back to just before `change`, and takes it and all after it out of the journal.
    pub(super) fn undo(&mut self, change: Option<Change>) -> Result<()> {
        let Change { index, tick, words, .. } = change.ok_or_else(|| Error::input("There is no change to undo."))?;
        self.timeline.undo(index)?;
        self.wind_to(tick);
        let is_slow = tick > 0 && self.timeline.hindrance().is_some();
        let wait = if is_slow { " This world is too large for snapshots, so it is replayed from tick 0." } else { "" };
        self.replies.push(Reply::Undone(format!("Undone, at tick {}: {words}.{wait}", grouped(tick))));
        Ok(())
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Run) -> Result<T>) -> Result<T> {
        let outcome = self.timeline.change(change)?;
        self.find_watched();
        Ok(outcome)
    }

    fn warn(&mut self, warnings: Vec<String>) {
        self.replies.extend((!warnings.is_empty()).then(|| Reply::Warning(warnings.join("\n"))));
    }
}

fn is_alike(world: &World, other: &World) -> bool {
    world.to_toml() == other.to_toml()
}

/// Gives the run a text and, if `is_live`, its values. Those that are `switched` take over from their switches.
/// Returns the warnings.
fn take_text(run: &mut Run, text: &WorldText, is_live: bool, switched: Vec<Setting>) -> Result<Vec<String>> {
    let entries_before = run.journal().len();
    let warnings = if is_live { run.change_props(&text.world)?.warnings } else { Vec::new() };
    if !switched.is_empty() {
        run.edit(Edit::Set(switched))?;
    }
    let follows = run.journal().len() - entries_before;
    run.apply(Edit::Draft(Arc::new(Draft { follows, ..text.to_draft() }))).map(|_| warnings)
}
