//! Worlds, saves and tables as bytes, and on disk.

#[cfg(not(target_arch = "wasm32"))]
mod alleles_csv;
#[cfg(not(target_arch = "wasm32"))]
mod breed_csv;
mod dump;
mod envelope;
mod events;
#[cfg(not(target_arch = "wasm32"))]
mod lineage;
#[cfg(not(target_arch = "wasm32"))]
mod log;
#[cfg(not(target_arch = "wasm32"))]
mod open;
#[cfg(not(target_arch = "wasm32"))]
mod output;
mod run_csv;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod sweep;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use alleles_csv::{allele_columns, allele_count, write_allele_rows};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use breed_csv::{breed_columns, breed_row};
pub(crate) use dump::write_dump;
pub(crate) use envelope::Saved;
#[cfg(any(test, fuzzing))]
pub(crate) use envelope::{Content, seal};
pub(crate) use events::write_events;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use lineage::Lineage;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use log::{Log, Verdict};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use open::{Disk, Opened, is_save};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use output::{check_writable, io_error, write_atomically};
pub(crate) use run_csv::{RUN_COLUMNS, text_cell, write_run_rows};
