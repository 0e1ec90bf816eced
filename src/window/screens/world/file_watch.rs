//! Does Change props when the world's file, or one that it names, has been saved.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use egui::{Context, Ui};

use super::view::{Request, View};
use crate::config::{Loader, Source, Specimen, World};
use crate::error::Result;
use crate::window::document::Document;
use crate::window::platform::host;
use crate::window::platform::worker::now;
use crate::window::widgets::controls::Control;

/// Seconds between looks at the files. One is applied once it has stood still from one look to the next.
const INTERVAL: f64 = 0.4;

/// When a file was last written, and its length.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Clone, Default)]
pub struct FileWatch {
    is_on: bool,
    /// Each file, with its text as it was last read. The world's own is first.
    files: Vec<(PathBuf, String)>,
    next_look: f64,
    seen: Vec<Stamp>,
    handled: Vec<Stamp>,
}

#[derive(Debug, PartialEq)]
enum Finding {
    Saved,
    CutShort(PathBuf),
}

/// Notes the files that a world file names.
struct NotingLoader<L>(L, RefCell<Vec<(PathBuf, String)>>);

impl<L: Loader> Loader for NotingLoader<L> {
    fn load(&self, name: &str, from: &str) -> Result<Option<Source>> {
        let source = self.0.load(name, from)?;
        self.1.borrow_mut().extend(source.iter().map(|source| (PathBuf::from(&*source.name), source.text.clone())));
        Ok(source)
    }

    fn load_critters(
        &self,
        name: &str,
        from: &str,
        species: Option<&str>,
        region: Option<&str>,
    ) -> Result<Option<Vec<Specimen>>> {
        self.0.load_critters(name, from, species, region)
    }
}

impl FileWatch {
    /// Watches the files that `document` has just been read from.
    pub fn has_read(&mut self, document: &Document) {
        if !self.is_on {
            return;
        }
        let loader = NotingLoader(host::loader(), RefCell::new(vec![(document.location(), document.text.clone())]));
        // A fault is told when the file is applied.
        World::parse(&document.text, &document.location().to_string_lossy(), &loader).ok();
        self.files = loader.1.into_inner();
    }

    /// What has become of the files, if one has been saved anew and then left alone.
    fn look(&mut self) -> Option<Finding> {
        let stamp = |path| std::fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok();
        let stamps: Vec<Stamp> = self.files.iter().map(|(path, _)| stamp(path)).collect();
        let is_still = std::mem::replace(&mut self.seen, stamps.clone()) == stamps;
        if !is_still || stamps.contains(&None) || std::mem::replace(&mut self.handled, stamps) == self.handled {
            return None;
        }
        let mut finding = None;
        for (path, old) in &self.files {
            match host::read_text(path) {
                Ok(new) if new == *old => {}
                Ok(new) if looks_cut_short(old, &new) => return Some(Finding::CutShort(path.clone())),
                _ => finding = Some(Finding::Saved),
            }
        }
        finding
    }

    pub fn switch(&mut self, ui: &mut Ui, document: &Document) {
        let help = "Do Change props whenever the world file, or a file that it names, is saved in an editor. \
                    The world needs a file for this: see File > Save the world as.";
        let control = Control::new("Apply the file when it is saved", help);
        if host::HAS_FILES && control.switch_if(ui, document.path.is_some(), &mut self.is_on) {
            *self = Self { is_on: self.is_on, ..Self::default() };
            self.has_read(document);
        }
    }

    pub fn look_when_due(&mut self, ctx: &Context, view: &mut View) {
        if !self.is_on {
            return;
        }
        ctx.request_repaint_after(Duration::from_secs_f64(INTERVAL + 0.05));
        if now() < self.next_look {
            return;
        }
        self.next_look = now() + INTERVAL;
        // Save to the file changes the text without reading it.
        self.files[0].1.clone_from(&view.document.text);
        match self.look() {
            Some(Finding::CutShort(path)) => view.shell.notices.warn(format!(
                "{} has lost its end, so it may be half-written. If it is whole, press Change props.",
                path.display()
            )),
            Some(Finding::Saved) => view.send(Request::ReadFile),
            None => {}
        }
    }
}

/// Half a world file is often a valid one, which would put defaults in place of all that it lacks.
fn looks_cut_short(old: &str, new: &str) -> bool {
    fn keys(text: &str) -> impl Iterator<Item = &str> {
        let stating = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        stating.filter_map(|line| Some(line.split_once('=')?.0.trim()))
    }
    let last = keys(old).last();
    let times = |text| keys(text).filter(|&key| Some(key) == last).count();
    times(new) < times(old) || old.ends_with('\n') && !new.ends_with('\n') && old.trim_end() != new
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_anywhere_is_not_taken_for_whole() {
        let old = "[plants]\ncount = 100\n\n[critters]\nmate_cost = -20\ncount = 60\n";
        let new = old.replace("-20", "-15");
        assert!(!looks_cut_short(old, &new));
        assert!(!looks_cut_short(old, &old.replace("mate_cost = -20\n", "")));
        assert!((0..new.len()).all(|end| looks_cut_short(old, &new[..end])));
    }

    #[test]
    fn a_saved_base_is_noticed_once_it_has_stood_still() {
        let folder = tempfile::tempdir().unwrap();
        let [base, path] = ["base.toml", "mine.toml"].map(|name| folder.path().canonicalize().unwrap().join(name));
        std::fs::write(&base, "[plants]\ncount = 50\n").unwrap();
        std::fs::write(&path, "base = 'base.toml'\n").unwrap();
        let document = Document { path: Some(path), ..Document::built_in("evol1").unwrap() };
        let mut watch = FileWatch { is_on: true, ..FileWatch::default() };
        watch.has_read(&document.with_text(document.current_text().unwrap()).unwrap());
        assert_eq!([watch.look(), watch.look()], [None, None]);
        std::fs::write(&base, "[plants]\n").unwrap();
        assert_eq!([watch.look(), watch.look()], [None, Some(Finding::CutShort(base.clone()))]);
        std::fs::write(&base, "[plants]\ncount = 7\n").unwrap();
        assert_eq!([watch.look(), watch.look(), watch.look()], [None, Some(Finding::Saved), None]);
    }
}
