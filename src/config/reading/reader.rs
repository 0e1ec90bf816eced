//! From the text of a world file, and of its bases, to what they state.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::built_in::{built_in_text, no_such_world};
use crate::config::keys::critters::MAX_SPECIES;
use crate::config::keys::index::STEP_SIZES;
use crate::config::keys::path::unknown_table;
use crate::config::text::source::Origin;
use crate::config::world::stated::Stated;
use crate::config::{
    KeyTable, Loader, NO_BREAK_SPACES, NoFiles, Path, Source, Specimen, Value, ValueKind, excerpt, keys, plain,
};
use crate::error::{Error, Result};

/// Each stage of a schedule is checked whole, and has a row in the summary.
pub(in crate::config) const MAX_CHANGES: usize = 10_000;
const MAX_BASES: usize = 32;
const MAX_NAME: usize = 64;

pub(in crate::config) type Found<'a> = Spanned<DeValue<'a>>;

/// One key of a table, as found.
pub(in crate::config) struct TableEntry<'a> {
    pub name: &'a str,
    pub origin: Origin,
    pub found: &'a Found<'a>,
}

pub(in crate::config) struct Reader<'a> {
    pub source: &'a Source,
    pub loader: &'a dyn Loader,
    /// The files that have this one as a base, outermost first.
    heirs: &'a [Arc<str>],
}

pub(in crate::config) fn read(source: &Source, loader: &dyn Loader) -> Result<Stated> {
    Reader { source, loader, heirs: &[] }.file()
}

/// The genomes of the file `name`, which is relative to the source named `from`.
pub(in crate::config) fn read_genomes(name: &str, from: &str, loader: &dyn Loader, origin: &Origin) -> Result<Value> {
    let file = loader.load(name, from).map_err(|error| origin.error(error))?;
    let file =
        file.ok_or_else(|| origin.error(format!("genomes names the file {:?}, which is not there", excerpt(name))))?;
    match genomes_in(&file)? {
        none if none.is_empty() => Err(origin.error(format!("genomes names {}, which holds no genome", file.name))),
        genomes => Ok(Value::Genomes(genomes)),
    }
}

/// A file of genomes has one [`Specimen`] a line, and comments after `#`.
pub(crate) fn genomes_in(file: &Source) -> Result<Arc<[Specimen]>> {
    let lines = file.text.lines().enumerate();
    lines
        .filter(|(_, line)| !line.split('#').next().unwrap_or_default().trim().is_empty())
        .map(|(number, line)| line.parse().map_err(|error| file.origin(0).below(number).error(error)))
        .collect()
}

impl Reader<'_> {
    /// Parsing takes seconds and sixty times the text's memory, too much to spend on a file that is over a limit.
    fn count_headers(&self) -> Result<()> {
        for (header, most, what) in [("[species.", MAX_SPECIES, "species"), ("[[change]]", MAX_CHANGES, "changes")] {
            let is_header = |line: &str| {
                line.trim_start().get(..header.len()).is_some_and(|start| start.eq_ignore_ascii_case(header))
            };
            if let Some((line, _)) = self.source.text.lines().enumerate().filter(|(_, line)| is_header(line)).nth(most)
            {
                return Err(self
                    .source
                    .origin(0)
                    .below(line)
                    .error(format!("this is over the limit of {most} {what}")));
            }
        }
        Ok(())
    }

    fn file(&self) -> Result<Stated> {
        self.count_headers()?;
        let document = DeTable::parse(&self.source.text).map_err(|error| self.syntax_error(&error))?;
        let (mut base, mut stated) = (Stated::default(), Stated::default());
        for entry in self.entries(document.get_ref())? {
            match (plain(entry.name).as_str(), KeyTable::named(entry.name)) {
                ("base", _) => base = self.base(&entry)?,
                ("place", _) => stated.places = Some(self.places(&entry)?),
                ("family", _) => stated.families = Some(self.families(&entry)?),
                ("change", _) => stated.changes = Some(self.changes(&entry)?),
                ("species", _) => self.species(&entry, &mut stated)?,
                ("foods", _) => self.foods(&entry, &mut stated)?,
                ("genes", _) => self.genes(&entry, &mut stated)?,
                ("regions", _) => self.regions(&entry, &mut stated)?,
                (_, Some(table)) => {
                    stated.breeding |= table == KeyTable::Breed;
                    self.values(&entry, table, None, &mut stated)?;
                }
                _ if self.source.text[entry.found.span()].starts_with('[')
                    && KeyTable::Top.key(entry.name).is_none()
                    || entry.found.get_ref().is_table() =>
                {
                    return Err(entry.origin.error(unknown_table(entry.name)));
                }
                _ => self.state(&entry, KeyTable::Top, |path| path, &mut stated)?,
            }
        }
        base.overlay(stated);
        Ok(base)
    }

    /// A table's keys in the order of the file. One key in two spellings is an error.
    pub fn entries<'a>(&self, table: &'a DeTable<'a>) -> Result<Vec<TableEntry<'a>>> {
        let mut seen = BTreeMap::new();
        let entries = self.entries_by_exact_names(table).into_iter().map(|entry| {
            match seen.insert(plain(entry.name), (entry.name, entry.origin.line())) {
                Some((first, line)) => Err(entry.origin.error(format!(
                    "{} is another spelling of {}, on line {}; keep one of them",
                    excerpt(entry.name),
                    excerpt(first),
                    line.unwrap_or(0)
                ))),
                None => Ok(entry),
            }
        });
        entries.collect()
    }

    fn entries_by_exact_names<'a>(&self, table: &'a DeTable<'a>) -> Vec<TableEntry<'a>> {
        let mut keys: Vec<_> = table.iter().collect();
        keys.sort_by_key(|(name, _)| name.span().start);
        let entries = keys.into_iter().map(|(name, found)| TableEntry {
            name: name.get_ref(),
            origin: self.source.origin(name.span().start),
            found,
        });
        entries.collect()
    }

    /// The keys of an entry that has to be a table, written as `header`.
    pub fn table<'a>(&self, entry: &TableEntry<'a>, header: &str) -> Result<Vec<TableEntry<'a>>> {
        self.entries(self.as_table(entry, header)?)
    }

    /// As [`Self::table`], where `A` and `a` are two keys.
    pub fn table_by_exact_names<'a>(&self, entry: &TableEntry<'a>, header: &str) -> Result<Vec<TableEntry<'a>>> {
        Ok(self.entries_by_exact_names(self.as_table(entry, header)?))
    }

    fn as_table<'a>(&self, entry: &TableEntry<'a>, header: &str) -> Result<&'a DeTable<'a>> {
        entry.found.get_ref().as_table().ok_or_else(|| {
            let (name, typed) = (excerpt(entry.name), excerpt(self.typed(entry)));
            entry.origin.error(format!("{name} must be a table, written {header}, but is {typed}"))
        })
    }

    pub fn typed(&self, entry: &TableEntry) -> &str {
        self.source.text.get(entry.found.span()).unwrap_or_default()
    }

    /// An entry's value, which messages call `name`.
    pub fn value(&self, entry: &TableEntry, name: impl std::fmt::Display, kind: ValueKind) -> Result<Value> {
        kind.read(entry.found.get_ref(), self.typed(entry)).map_err(|why| entry.origin.error(format!("{name} {why}")))
    }

    fn values(
        &self,
        entry: &TableEntry,
        table: KeyTable,
        species: Option<Arc<str>>,
        stated: &mut Stated,
    ) -> Result<()> {
        let header = if species.is_some() { "[species.NAME]".into() } else { format!("[{}]", table.name()) };
        self.table(entry, &header)?
            .iter()
            .try_for_each(|entry| self.state(entry, table, |path| path.for_species(species.clone()), stated))
    }

    /// `owned` says whose key it is.
    pub fn state(
        &self,
        entry: &TableEntry,
        table: KeyTable,
        owned: impl Fn(Path) -> Path,
        stated: &mut Stated,
    ) -> Result<()> {
        if table == KeyTable::Critters && plain(entry.name) == plain(STEP_SIZES.name) {
            for step in self.table(entry, "step_sizes = { size = 0.3 }")? {
                let path = owned(Path::of_step_size(step.name).map_err(|error| step.origin.error(error))?);
                let value = self.value(&step, &path, STEP_SIZES.kind)?;
                stated.values.insert(path, (value, step.origin));
            }
            return Ok(());
        }
        let path = owned(Path::in_table(table, entry.name).map_err(|error| entry.origin.error(error))?);
        let value = match (path.key.kind, entry.found.get_ref().as_str()) {
            (ValueKind::Genomes, Some(file)) => read_genomes(file, &self.source.name, self.loader, &entry.origin)?,
            (kind, _) => self.value(entry, &path, kind)?,
        };
        // The rows of a map are counted from its first line, which TOML puts after the quotes.
        let below = path.key.name == "map" && self.typed(entry).get(3..4) == Some("\n");
        stated.values.insert(path, (value, entry.origin.below(below.into())));
        Ok(())
    }

    fn species(&self, entry: &TableEntry, stated: &mut Stated) -> Result<()> {
        for (number, species) in self.table(entry, "[species.NAME]")?.iter().enumerate() {
            let (name, origin) = (species.name, &species.origin);
            if number == MAX_SPECIES {
                return Err(origin.error(format!("this is over the limit of {MAX_SPECIES} species")));
            } else if matches!(plain(name).as_str(), "plant" | "block" | "wall") {
                return Err(
                    origin.error(format!("a species cannot be named {name}: plant, block and wall are other things"))
                );
            } else if plain(name).is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control) {
                return Err(origin.error(format!(
                    "a species' name is one line of 1 to {MAX_NAME} characters, but this is {:?}",
                    excerpt(name)
                )));
            }
            stated.species.insert(name.into(), origin.clone());
            self.values(species, KeyTable::Critters, Some(name.into()), stated)?;
        }
        Ok(())
    }

    fn base(&self, entry: &TableEntry) -> Result<Stated> {
        let name = self.value(entry, "base", ValueKind::Text)?.bare();
        let heirs = [self.heirs, std::slice::from_ref(&self.source.name)].concat();
        let file = self.loader.load(&name, &self.source.name).map_err(|error| entry.origin.error(error))?;
        let (source, loader) = match (file, built_in_text(&name)) {
            (Some(file), _) => (file, self.loader),
            (None, Some(text)) => {
                self.loader.note_built_in_base(&name, &self.source.name);
                (Source::new(&format!("the built-in {name}"), text)?, &NoFiles as &dyn Loader)
            }
            (None, None) => return Err(entry.origin.error(no_such_world(&name).within("base"))),
        };
        if heirs.contains(&source.name) || heirs.len() > MAX_BASES {
            let chain = heirs.iter().take(4).chain([&source.name]).map(|name| &**name).collect::<Vec<_>>().join(" -> ");
            let fault = if heirs.len() > MAX_BASES {
                format!("leads back to itself, or through over {MAX_BASES} files")
            } else {
                "leads back to itself".into()
            };
            return Err(entry.origin.error(format!("base {fault}: {chain}")));
        }
        Reader { source: &source, loader, heirs: &heirs }.file()
    }

    /// TOML knows nothing of our keys, so say what the key on that line allows.
    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let origin = self.source.origin(error.span().map_or(0, |span| span.start));
        let lines = || self.source.text.split('\n').take(origin.line().unwrap_or(1)).map(str::trim);
        let line = lines().last().unwrap_or_default();
        let header = lines().filter_map(|line| line.strip_prefix('[')?.split([']', '.']).next()).last();
        let table = header.map(|name| KeyTable::named(name).unwrap_or(KeyTable::Critters));
        let known = line.split_once('=').and_then(|(name, typed)| {
            let name = name.rsplit('.').next()?.trim();
            let key = table
                .and_then(|table| table.key(name))
                .or_else(|| keys().find(|key| plain(key.name) == plain(name)))?;
            let typed = typed.split(" #").next()?.trim();
            let fault = match key.kind.parse(typed) {
                Ok(number @ Value::Real(_)) => format!("is {typed}, but needs a digit before its point: {number}"),
                _ => key.kind.refuse(typed),
            };
            (DeValue::parse(typed).is_err() && !typed.starts_with(['"', '\'', '['])).then(|| format!("{name} {fault}"))
        });
        // What comes along when a file is pasted from a web page or a word processor.
        let advice = if line.contains(['“', '”', '‘', '’']) {
            " Use straight quotes (\"), not curly ones."
        } else if line.contains(['−', '–']) {
            " Type the minus sign again, as a hyphen (-)."
        } else if self
            .source
            .text
            .split('\n')
            .nth(lines().count() - 1)
            .is_some_and(|line| line.contains(NO_BREAK_SPACES))
        {
            " This line has a no-break space; type its spaces again."
        } else if line.starts_with("```") {
            " Delete the lines of backticks around the file."
        } else {
            ""
        };
        let fault =
            known.unwrap_or_else(|| format!("this is not TOML ({}): {}", error.message().trim(), excerpt(line)));
        origin.error(format!("{fault}{advice}"))
    }
}
