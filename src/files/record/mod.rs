//! Records: files of lines that are written as the work goes, and that a resumed run or breeding adds to.
//!
//! A record carries no mark of whose it is. It is a run's own if making that run again gives the same
//! lines. This module only reads: it finds where to go on, or refuses the file.

mod breeding;
mod existing;
mod reader;
mod run;
mod run_format;

pub(crate) use breeding::continue_breeding;
pub(crate) use existing::{Continuation, Existing, Resumed};
pub(crate) use run::continue_run;
pub(crate) use run_format::RunRecord;
