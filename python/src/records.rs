//! The figures and events that a run keeps for Python as it advances.

use std::io::{self, Write};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Bytes that grow only as far as the memory allows.
#[derive(Default)]
pub struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Buffer {
    pub fn into_python(self, py: Python) -> PyResult<Bound<PyBytes>> {
        PyBytes::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

/// What is noted after each tick.
#[derive(Default)]
pub struct Records {
    pub every: Option<u64>,
    pub wants_events: bool,
    /// Rows of `run --csv`.
    pub figures: Buffer,
    /// Lines of `run --events`.
    pub events: Buffer,
}

impl Records {
    /// Takes the events that the run holds, and `with_figures` its figures if they are due. It takes all or nothing.
    pub fn note(&mut self, run: &mut hexarium::Run, with_figures: bool) -> PyResult<()> {
        let lengths = (self.figures.0.len(), self.events.0.len());
        self.write(run, with_figures).map_err(|_| {
            self.figures.0.truncate(lengths.0);
            self.events.0.truncate(lengths.1);
            PyMemoryError::new_err(format!("there is no memory for the records of tick {}", run.tick()))
        })
    }

    fn write(&mut self, run: &mut hexarium::Run, with_figures: bool) -> io::Result<()> {
        if with_figures && self.every.is_some_and(|every| run.tick().is_multiple_of(every)) {
            run.measure();
            let table = run.figures_table();
            self.figures.write_all(table.csv().split_once('\n').unwrap_or_default().1.as_bytes())?;
        }
        if self.wants_events {
            run.write_events(&mut self.events)?;
        }
        run.clear_events();
        Ok(())
    }
}
