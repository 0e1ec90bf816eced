//! A run, as `hexarium.Run` holds it.

use std::io::{self, Cursor, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};
use std::time::Instant;

use hexarium::{Monitor, Summary};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arrays;
use crate::setup::{Arguments, Source, operators};
use crate::work::{Failure, Place, Watch, catching, perform};

/// A world of fewer cells has too few critters for the engine to use threads, so none are started for it.
const THREADED_FROM: u32 = 20_000;
/// A smaller world runs several ticks before it asks whether to stop.
const CELLS_BETWEEN_POLLS: u64 = 10_000;

/// A family's name, its share, and the ticks at which it was fixed and lost.
type FamilyRow = (String, f64, Option<u64>, Option<u64>);

#[pyclass(frozen, module = "hexarium._native")]
pub struct Run {
    /// A panic while it is being changed poisons the lock, and so ends its use.
    run: RwLock<hexarium::Run>,
    pub calls_python: bool,
    /// It can be read while the run advances.
    tick: AtomicU64,
}

fn unavailable<T>(error: TryLockError<T>) -> PyErr {
    PyRuntimeError::new_err(match error {
        TryLockError::WouldBlock => "this run is busy; give each thread a copy(), and do not use it from its operators",
        TryLockError::Poisoned(_) => "a fault in Hexarium itself left this run in the middle of a change",
    })
}

/// Bytes that grow only as far as the memory allows.
#[derive(Default)]
struct Buffer(Vec<u8>);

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
    fn into_python(self, py: Python) -> PyResult<Bound<PyBytes>> {
        PyBytes::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

/// What is noted after each tick.
#[derive(Default)]
struct Records {
    every: Option<u64>,
    wants_events: bool,
    /// Rows of `run --csv`.
    figures: Buffer,
    /// Lines of `run --events`.
    events: Buffer,
}

impl Records {
    fn note(&mut self, run: &mut hexarium::Run) -> PyResult<()> {
        let lengths = (self.figures.0.len(), self.events.0.len());
        self.write(run).map_err(|_| {
            self.figures.0.truncate(lengths.0);
            self.events.0.truncate(lengths.1);
            PyMemoryError::new_err(format!("there is no memory for the records of tick {}", run.tick()))
        })
    }

    fn write(&mut self, run: &mut hexarium::Run) -> io::Result<()> {
        if self.every.is_some_and(|every| run.tick().is_multiple_of(every)) {
            run.measure();
            let table = run.figures_table();
            self.figures.write_all(table.csv().split_once('\n').unwrap_or_default().1.as_bytes())?;
        }
        if self.wants_events { run.write_events(&mut self.events) } else { Ok(()) }
    }
}

impl Run {
    fn of(run: hexarium::Run, calls_python: bool) -> Self {
        Self { tick: run.tick().into(), run: RwLock::new(run), calls_python }
    }

    pub fn read(&self) -> PyResult<RwLockReadGuard<'_, hexarium::Run>> {
        self.run.try_read().map_err(unavailable)
    }

    fn write(&self) -> PyResult<RwLockWriteGuard<'_, hexarium::Run>> {
        self.run.try_write().map_err(unavailable)
    }

    /// Looks at it without the GIL.
    fn look<T: Send>(
        &self,
        caller: &Bound<PyAny>,
        look: impl FnOnce(&hexarium::Run) -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        perform(caller, Place::Here, |_| look(&*self.read()?))
    }

    /// If an operator raises, the run goes back to the last whole tick.
    fn run_ticks(&self, ticks: u64, records: &mut Records, watch: &Watch) -> Result<Summary, Failure> {
        let mut run = self.write()?;
        run.record_events(records.wants_events);
        let (start, mut failure) = (run.tick(), None);
        let mut last_whole = self.calls_python.then(|| run.try_clone()).transpose()?;
        let mut after_tick = |run: &mut hexarium::Run| -> Result<(), Failure> {
            self.tick.store(run.tick(), Relaxed);
            watch.progress(run.tick() - start, ticks);
            records.note(run)?;
            if last_whole.take().is_some() {
                last_whole = Some(run.try_clone()?);
            }
            Ok(())
        };
        // Reading the clock after each tick would cost a small world several percent.
        let cells = u64::from(run.world().width()) * u64::from(run.world().height());
        let ask_every = if self.calls_python { 1 } else { (CELLS_BETWEEN_POLLS / cells).next_power_of_two() };
        let mut advance = || {
            run.advance_with(ticks, |run| {
                failure = after_tick(run).err();
                if failure.is_some() || (run.tick() & (ask_every - 1) == 0 && watch.should_stop()) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        };
        let summary = if self.calls_python { catching(advance) } else { Ok(advance()) };
        if let (Err(_), Some(whole)) = (&summary, last_whole) {
            *run = whole;
        }
        run.record_events(false);
        failure.map_or(Ok(summary??), Err)
    }
}

#[pymethods]
impl Run {
    #[new]
    fn new(caller: &Bound<PyAny>, setup: Arguments) -> PyResult<Self> {
        let calls_python = setup.calls_python();
        let place = Place::Here.unless_python(calls_python);
        perform(caller, place, |watch| Ok(Self::of(setup.into_setup(watch)?.start(watch)?, calls_python)))
    }

    #[staticmethod]
    fn from_bytes(caller: &Bound<PyAny>, save: &[u8], functions: &Bound<PyAny>) -> PyResult<Self> {
        let (operators, calls_python) = operators(functions)?;
        perform(caller, Place::Here, |_| {
            Ok(Self::of(hexarium::Run::read_save_with(Cursor::new(save), &operators)?, calls_python))
        })
    }

    fn to_bytes<'py>(&self, caller: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyBytes>> {
        let mut save = Buffer::default();
        let no_room = |_| PyMemoryError::new_err("there is no memory to pickle this run; use save()");
        self.look(caller, |run| Ok(run.write_save(&mut save).map_err(no_room)?))?;
        save.into_python(caller.py())
    }

    fn copy(&self, caller: &Bound<PyAny>) -> PyResult<Self> {
        self.look(caller, |run| Ok(Self::of(run.try_clone()?, self.calls_python)))
    }

    fn at(&self, caller: &Bound<PyAny>, tick: u64) -> PyResult<Self> {
        let at = |watch: &Watch| Ok(Self::of(self.read()?.at_tick(tick, watch)?, self.calls_python));
        perform(caller, Place::Here.unless_python(self.calls_python), at)
    }

    fn save(&self, caller: &Bound<PyAny>, path: PathBuf) -> PyResult<()> {
        self.look(caller, |run| Ok(run.save(path)?))
    }

    /// The summary as JSON. `keep` gets the figures and the events of the ticks that ran, also after an exception.
    fn advance(
        &self,
        caller: &Bound<PyAny>,
        ticks: u64,
        every: Option<u64>,
        events: bool,
        keep: &Bound<PyAny>,
    ) -> PyResult<String> {
        let (width, height) = self.size()?;
        let place = if u32::from(width) * u32::from(height) < THREADED_FROM { Place::Here } else { Place::Threads };
        let mut records = Records { every, wants_events: events, ..Records::default() };
        let summary = perform(caller, place.unless_python(self.calls_python), |watch| {
            let began = Instant::now();
            let mut summary = self.run_ticks(ticks, &mut records, watch)?;
            summary.seconds = began.elapsed().as_secs_f64();
            Ok(serde_json::to_string(&summary).expect("a summary is a plain object"))
        });
        keep.call1((records.figures.into_python(keep.py())?, records.events.into_python(keep.py())?))?;
        summary
    }

    fn adjust(&self, caller: &Bound<PyAny>, props: Option<Source>, settings: Vec<String>) -> PyResult<()> {
        perform(caller, Place::Here, |watch| {
            let props = props.map(|props| props.into_world(watch)).transpose()?;
            Ok(self.write()?.adjust(props, &settings, watch)?)
        })
    }

    fn measure(&self, caller: &Bound<PyAny>) -> PyResult<()> {
        perform(caller, Place::Here, |_| {
            self.write()?.measure();
            Ok(())
        })
    }

    fn tick(&self) -> u64 {
        self.tick.load(Relaxed)
    }

    fn seed(&self) -> PyResult<u64> {
        Ok(self.read()?.seed())
    }

    /// The width and the height.
    fn size(&self) -> PyResult<(u16, u16)> {
        self.read().map(|run| (run.world().width(), run.world().height()))
    }

    fn title(&self) -> PyResult<String> {
        Ok(self.read()?.world().title().into())
    }

    /// Each species' name, its population, and the length of its genomes if it has any.
    fn species(&self) -> PyResult<Vec<(String, u32, Option<usize>)>> {
        let run = self.read()?;
        let describe = |(number, name): (usize, &str)| {
            let bits = run.world().genome_shape(number).map(|shape| shape.bits());
            (name.into(), run.census().species[number].population, bits)
        };
        Ok(run.world().species_names().enumerate().map(describe).collect())
    }

    fn families(&self) -> PyResult<Vec<FamilyRow>> {
        let run = self.read()?;
        let named = run.families().into_iter().flat_map(|families| families.named());
        Ok(named.map(|(name, family)| (name.into(), family.share, family.fixed_at, family.lost_at)).collect())
    }

    fn regions(&self) -> PyResult<Vec<String>> {
        Ok(self.read()?.world().region_names().map(Into::into).collect())
    }

    fn things(&self) -> PyResult<Vec<String>> {
        self.read().map(|run| run.world().things().map(|thing| run.world().name_of(thing).into()).collect())
    }

    fn value(&self, caller: &Bound<PyAny>, key: &str) -> PyResult<String> {
        self.look(caller, |run| Ok(run.world().value(key)?))
    }

    fn world_text(&self, caller: &Bound<PyAny>) -> PyResult<String> {
        self.look(caller, |run| Ok(run.world().to_toml()))
    }

    fn state_hash(&self, caller: &Bound<PyAny>) -> PyResult<u64> {
        self.look(caller, |run| Ok(run.state_hash()))
    }

    fn history(&self, caller: &Bound<PyAny>) -> PyResult<String> {
        self.look(caller, |run| Ok(run.history_table().csv().into()))
    }

    fn figures(&self, caller: &Bound<PyAny>) -> PyResult<String> {
        self.look(caller, |run| Ok(run.figures_table().csv().into()))
    }

    fn html(&self, caller: &Bound<PyAny>) -> PyResult<String> {
        self.look(caller, |run| Ok(run.to_html()))
    }

    fn critters<'py>(&self, py: Python<'py>, species: usize) -> PyResult<Bound<'py, PyDict>> {
        catching(|| arrays::critters(py, &*self.read()?, species))?
    }

    fn genomes<'py>(&self, py: Python<'py>, species: Vec<usize>) -> PyResult<Bound<'py, PyAny>> {
        catching(|| arrays::genomes(py, &*self.read()?, &species))?
    }

    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        catching(|| arrays::grid(py, &*self.read()?))?
    }
}
