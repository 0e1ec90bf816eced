//! Reading the files that an experiment names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::envelope::Saved;
use super::open::{Disk, Opened, holds_save, is_save, link_in, name_in_messages, split_selector};
use crate::config::{genomes_in, plain};
use crate::error::{Error, Result};
use crate::study::contest::ContestProtocol;
use crate::study::inputs::{Input, Inputs};
use crate::study::sample::Sample;

impl Disk {
    /// Reads the world, save or link that `path` names into `inputs`, and gives the name to use for it there.
    pub fn hold(&self, path: &Path, inputs: &mut Inputs) -> Result<String> {
        let (file, ending) = split_selector(path);
        let name = file.to_string_lossy();
        if inputs.get(&name).is_none_or(|held| held.name != name) {
            inputs.hold(&*name, self.open(&file)?.into_input());
        }
        Ok(format!("{name}{ending}"))
    }

    /// Adds entrants to a contest. Each path is a save or link, perhaps with `@`, a file of genomes, `random`, `perfect`, or
    /// a folder of such files, which makes it a round robin. An entrant is named after its file, and where two files have
    /// one name, after their whole paths.
    pub fn enter(&self, paths: &[PathBuf], contest: &mut ContestProtocol, inputs: &mut Inputs) -> Result<()> {
        let mut files = Vec::new();
        for path in paths {
            contest.round_robin |= path.is_dir();
            files.extend(if path.is_dir() { self.entrant_files(path)? } else { vec![path.clone()] });
        }
        let names: Vec<_> = files.iter().map(|path| short_name(path)).collect();
        for (path, name) in files.iter().zip(&names) {
            let is_ambiguous =
                link_in(path).is_none() && names.iter().zip(&files).any(|(other, file)| other == name && file != path);
            contest.names.push(if is_ambiguous { path.display().to_string() } else { name.clone() });
            contest.entrants.push(self.hold_entrant(path, inputs)?);
        }
        Ok(())
    }

    /// The saves and files of genomes in a folder, by name. Hidden files are passed over, and all else with a warning.
    fn entrant_files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> =
            listed.map_err(|error| Error::input(format!("cannot read {}: {error}", folder.display())))?;
        paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
        paths.sort();
        // A broken save or text file is somebody's entry, so it stays, and its fault is reported.
        let is_entry = |path: &PathBuf| {
            let is_text = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
            path.is_file()
                && (is_text
                    || is_save(path)
                    || holds_save(path)
                    || Self::default().hold_entrant(path, &mut Inputs::default()).is_ok())
        };
        let (entries, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_entry);
        for path in others {
            self.warn(format!("{} is left out: it is neither a save nor a file of genomes", path.display()));
        }
        match entries.is_empty() {
            true => Err(Error::input(format!("the folder {} holds no save and no file of genomes", folder.display()))),
            false => Ok(entries),
        }
    }

    fn hold_entrant(&self, path: &Path, inputs: &mut Inputs) -> Result<String> {
        let (file, ending) = split_selector(path);
        let name = name_in_messages(&file);
        if link_in(&file).is_some() || is_save(&file) || holds_save(&file) {
            let held = self.hold(path, inputs)?;
            match inputs.get(&file.to_string_lossy()).map(|held| &held.input) {
                Some(Input::Run(_)) => Ok(held),
                _ => Err(Error::input(format!(
                    "{name} is a saved breeding; enter the file that `hexarium breed --champion` writes"
                ))),
            }
        } else if !ending.is_empty() {
            Err(Error::input(format!("{} names a region or a tick, but {name} is not a save", path.display())))
        } else if let Some(source) = self.source(&file)? {
            let sample = Sample::of_specimens(genomes_in(&source)?).map_err(|error| error.within(&name))?;
            Ok(inputs.hold(name, Input::Genomes(sample)))
        } else if matches!(&*plain(&name), "random" | "perfect") {
            Ok(name)
        } else {
            Err(Error::input(format!(
                "there is no file {name}; an entrant is a save, a file of genomes, a folder of those, random or perfect"
            )))
        }
    }
}

impl Opened {
    /// A saved breeding stands for its world.
    pub fn into_input(self) -> Input<'static> {
        match self {
            Self::Saved(Saved::Run(run)) => Input::Run(Cow::Owned(*run)),
            other => Input::World(other.into_world()),
        }
    }
}

/// Without its folder and ending.
fn short_name(path: &Path) -> String {
    let (file, ending) = split_selector(path);
    let stem =
        if link_in(&file).is_some() { "link".into() } else { file.file_stem().unwrap_or_default().to_string_lossy() };
    format!("{stem}{ending}")
}
