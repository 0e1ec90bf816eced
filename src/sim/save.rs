//! A run as the body of a save: a JSON head (its length first), and then the state.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::descent::stored_families::StoredFamilies;
use super::notes::Notes;
use super::record::codec::{self, StateHead, require};
use super::record::history::History;
use super::run::Run;
use crate::brain::Operators;
use crate::config::{Edit, Entry, LiveValues, MAX_SEED, Props, Switches, World};
use crate::error::{Error, Result};

#[derive(Serialize, Deserialize)]
struct Head {
    /// The release that wrote it, for people.
    release: String,
    revision: u32,
    origin: String,
    journal: Vec<Entry>,
    props: Props,
    switches: Switches,
    seed: u64,
    history: History,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    families: Option<StoredFamilies>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
}

impl Run {
    /// A digest of the tick, every cell, and every critter in order. It is the same on any number of
    /// threads, in the browser, across any save and resume, and in every release.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        let Ok(()) = codec::encode::<std::convert::Infallible>(&self.state, &mut |bytes| {
            hasher.update(bytes);
            Ok(())
        });
        hasher.digest()
    }

    pub(crate) fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let head = serde_json::to_vec(&Head {
            release: env!("CARGO_PKG_VERSION").into(),
            revision: self.revision,
            origin: self.origin.to_stored(),
            journal: self.journal.clone(),
            props: self.values.props(),
            switches: self.values.switches(),
            seed: self.seed(),
            history: self.history.clone(),
            notes: self.notes.clone(),
            families: self.families.as_ref().map(|families| StoredFamilies::of(families, &self.state)),
        })?;
        out.write_all(&(head.len() as u64).to_le_bytes())?;
        out.write_all(&head)?;
        codec::encode(&self.state, &mut |bytes| out.write_all(bytes))
    }

    /// Trusts nothing in `input`, whose limit is its length.
    pub(crate) fn decode(input: &mut io::Take<impl Read>, operators: &Operators) -> Result<Self> {
        let length: u64 = codec::read(input)?;
        let head = io::read_to_string(input.by_ref().take(length)).map_err(|error| Error::input(error.to_string()))?;
        let mut head: Head = serde_json::from_str(&head).map_err(|error| Error::input(error.to_string()))?;
        let origin = World::from_stored_with(&head.origin, operators)?;
        require(head.seed <= MAX_SEED && origin.breed.is_none(), "world")?;
        let state_head = StateHead::read(input, origin.species().len())?;
        let origin = with_brains_as_stored(origin, &state_head, input.limit());
        let with_regions = head.journal.iter().try_fold(origin.clone(), |world, entry| match &entry.edit {
            Edit::AddRegion(name) => world.with_region(name),
            _ => Ok(world),
        })?;
        let values = LiveValues::restore(&with_regions, &head.props, head.switches, head.seed)?;
        let state = codec::decode(input, &state_head, values.world())?;
        require(input.limit() == 0, "length")?;
        require(head.history.fits(state.tick, state.herds.len()), "history")?;
        let last_edit = head.journal.last().map_or(0, |entry| entry.tick);
        require(head.journal.is_sorted_by_key(|entry| entry.tick) && last_edit <= state.tick, "journal")?;
        head.history.resume(&state);
        let families = head.families.map(|stored| stored.restore(&state));
        let named = families.iter().flatten().flat_map(|families| families.named().map(|(name, _)| name));
        let has_all_named = named.take(origin.families().len()).eq(origin.family_names());
        require(has_all_named && families.as_ref().is_none_or(Option::is_some), "record of families")?;
        let mut run = Self {
            latest_rule: head.journal.iter().rev().find_map(|entry| entry.rule.clone()),
            notes: head.notes,
            journal: head.journal,
            revision: head.revision,
            ..Self::assemble(origin, values, state, head.history)
        };
        run.state.listening.for_columns = !run.notes.columns.is_empty();
        families.flatten().map_or(Ok(()), |families| run.start_families(families))?;
        Ok(run)
    }
}

/// A format 1 save of `run WORLD --props OTHER` can state an `evolve` that implies learners where its critters have
/// genomes, or the reverse. The `length` of their records tells which they are.
fn with_brains_as_stored(origin: World, head: &StateHead, length: u64) -> World {
    let fits = |world: &World| head.length_of_rest(world) == Some(length);
    if fits(&origin) {
        return origin;
    }
    let corrected = origin.with_other_implied_brains().find(fits);
    corrected.unwrap_or(origin)
}
