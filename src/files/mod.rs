//! Worlds, saves and tables as bytes, and on disk.

mod dump;
mod envelope;
mod events;
mod experiment_csv;
mod hand_in;
mod history_csv;
mod link;
mod moment;
mod run_csv;

#[cfg(not(target_arch = "wasm32"))]
mod alleles_csv;
#[cfg(not(target_arch = "wasm32"))]
mod breed_csv;
#[cfg(not(target_arch = "wasm32"))]
mod changes;
#[cfg(not(target_arch = "wasm32"))]
mod entrants;
#[cfg(not(target_arch = "wasm32"))]
mod lineage;
mod lines;
#[cfg(not(target_arch = "wasm32"))]
mod open;
#[cfg(not(target_arch = "wasm32"))]
mod output;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod record;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod sweep;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod taxa;

pub(crate) use dump::write_dump;
pub(crate) use envelope::Saved;
#[cfg(any(test, fuzzing))]
pub(crate) use envelope::{Content, seal};
pub(crate) use events::write_events;
pub(crate) use experiment_csv::{write_experiment_runs, write_findings};
pub(crate) use hand_in::{hand_in, keep_moment, lesson_address, linked_lesson};
pub(crate) use history_csv::write_history;
pub(crate) use link::{Link, LinkKind, default_site, is_link, length_warning, stated_site};
pub(crate) use moment::{LinkReplay, Moment};
pub(crate) use run_csv::{run_columns, text_cell, write_run_rows};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use {
    alleles_csv::{allele_count, write_allele_rows},
    breed_csv::{breed_columns, breed_row},
    changes::{Changes, warn_of_no_effect},
    hand_in::{PageVerdict, Verifier},
    lineage::Lineage,
    open::{Disk, Opened, holds_save, is_save, link_in, name_in_messages, split_selector},
    output::{Destination, check_writable, io_error, is_same_file, link_target, lock, try_claim, write_atomically},
};
