//! Finding what the entrants of a contest name, and `FILE@REGION`.

use std::path::{Path, PathBuf};

use super::{Disk, Opened, Saved, holds_save, is_save, link_in, name_in_messages};
use crate::config::{World, genomes_in, plain};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::assay::species_with_genomes;
use crate::study::contest::{Entrant, Genomes};
use crate::study::transplant::GenePool;

/// `FILE@REGION` as those two. A file that has `@` in its own name is taken whole.
pub(crate) fn split_region(path: &Path) -> (PathBuf, Option<String>) {
    let name = path.file_name().and_then(|name| name.to_str()).filter(|_| !path.exists());
    match name.and_then(|name| name.rsplit_once('@')).filter(|(file, _)| !file.is_empty()) {
        Some((file, region)) => (path.with_file_name(file), Some(region.into())),
        None => (path.into(), None),
    }
}

impl Opened {
    pub fn into_arena(self, region: Option<&str>) -> Result<World> {
        match (self, region) {
            (opened, Some(region)) => opened.into_run()?.region_as_world(region),
            (Self::Saved(Saved::Run(run)), None) => Ok(run.world().unscheduled()),
            (opened, None) => Ok(opened.into_world()),
        }
    }
}

/// The living of a run, or of one region. `species` chooses if several have genomes.
pub(crate) fn pool_of_entrant(run: &Run, species: Option<&str>, region: Option<&str>) -> Result<GenePool> {
    let is_alone = species_with_genomes(run, None).is_ok_and(|all| all.len() == 1);
    match species_with_genomes(run, species.filter(|_| !is_alone))?[..] {
        [only] => GenePool::of_run(run, only, region),
        _ => Err(Error::input("several of its species have genomes; choose one with --species")),
    }
}

impl Disk {
    /// A world, a save's present values, or one region of either as a world of its own.
    pub fn arena(&self, path: &Path) -> Result<World> {
        let (file, region) = split_region(path);
        self.open(&file)?.into_arena(region.as_deref()).map_err(|error| error.within(name_in_messages(&file)))
    }

    /// Each path is a save or link, `SAVE@REGION`, a file of genomes, `random`, `perfect`, or a folder of such files. An entrant
    /// is named after its file, and where two files have one name, after their whole paths.
    pub fn entrants(&self, paths: &[PathBuf], species: Option<&str>) -> Result<Vec<Entrant>> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(if path.is_dir() { self.entrant_files(path)? } else { vec![path.clone()] });
        }
        let names: Vec<_> = files.iter().map(|path| short_name(path)).collect();
        let entrant = |(path, name): (&PathBuf, &String)| {
            let is_ambiguous =
                link_in(path).is_none() && names.iter().zip(&files).any(|(other, file)| other == name && file != path);
            let name = if is_ambiguous { path.display().to_string() } else { name.clone() };
            Ok(Entrant { name, genomes: self.genomes_of_entrant(path, species)? })
        };
        files.iter().zip(&names).map(entrant).collect()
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
                    || Self::default().genomes_of_entrant(path, None).is_ok())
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

    fn genomes_of_entrant(&self, path: &Path, species: Option<&str>) -> Result<Genomes> {
        let (file, region) = split_region(path);
        let name = name_in_messages(&file);
        let pool = if link_in(&file).is_some() || is_save(&file) || holds_save(&file) {
            let Opened::Saved(Saved::Run(run)) = self.open(&file)? else {
                return Err(Error::input(format!(
                    "{name} is a saved breeding; enter the file that `hexarium breed --champion` writes"
                )));
            };
            pool_of_entrant(&run, species, region.as_deref())
        } else if region.is_some() {
            return Err(Error::input(format!("{} names a region, but {name} is not a save", path.display())));
        } else if let Some(source) = self.source(&file)? {
            GenePool::of_specimens(genomes_in(&source)?)
        } else {
            return match &*plain(&file.to_string_lossy()) {
                "random" => Ok(Genomes::Random),
                "perfect" => Ok(Genomes::Perfect),
                _ => Err(Error::input(format!(
                    "there is no file {name}; an entrant is a save, a file of genomes, a folder of those, random or perfect"
                ))),
            };
        };
        pool.map(|pool| Genomes::Pool(Box::new(pool))).map_err(|error| error.within(name))
    }
}

/// Without its folder and ending.
fn short_name(path: &Path) -> String {
    let (file, region) = split_region(path);
    let stem =
        if link_in(&file).is_some() { "link".into() } else { file.file_stem().unwrap_or_default().to_string_lossy() };
    region.map_or_else(|| stem.to_string(), |region| format!("{stem}@{region}"))
}
