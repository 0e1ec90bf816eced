//! A run, as `hexarium.Run` holds it.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};
use std::time::Instant;

use hexarium::{Monitor, Summary, Trial};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arrays;
use crate::records::{Buffer, Records};
use crate::rules::Rule;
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
    /// How often a rule has been called on it.
    rule_calls: AtomicU64,
    /// The lock is free while a rule acts.
    is_in_rule: AtomicBool,
    wants_events: AtomicBool,
}

fn unavailable<T>(error: TryLockError<T>) -> PyErr {
    PyRuntimeError::new_err(match error {
        TryLockError::WouldBlock => "this run is busy; give each thread a copy(), and do not use it from its operators",
        TryLockError::Poisoned(_) => "a fault in Hexarium itself left this run in the middle of a change",
    })
}

impl Run {
    pub fn of(mut run: hexarium::Run, calls_python: bool) -> Self {
        // It may be a copy that a rule has made.
        run.attribute_edits_to(None);
        run.record_events(false);
        run.clear_events();
        Self {
            tick: run.tick().into(),
            run: RwLock::new(run),
            calls_python,
            rule_calls: 0.into(),
            is_in_rule: false.into(),
            wants_events: false.into(),
        }
    }

    /// Makes a change between ticks. Its events wait in the run until the next are taken.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut hexarium::Run) -> Result<T, hexarium::Error>) -> Result<T, Failure> {
        let mut run = self.write()?;
        run.record_events(self.wants_events.load(Relaxed));
        let result = catching(|| edit(&mut run));
        run.record_events(false);
        Ok(result??)
    }

    fn as_rule(&self, call: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
        self.rule_calls.fetch_add(1, Relaxed);
        self.is_in_rule.store(true, Relaxed);
        let result = call();
        self.is_in_rule.store(false, Relaxed);
        result
    }

    /// Stands for another run, which is a sweep's, during the call of a rule.
    pub fn holding(&self, run: &mut hexarium::Run, call: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
        self.tick.store(run.tick(), Relaxed);
        std::mem::swap(run, &mut *self.write()?);
        let result = self.as_rule(call);
        std::mem::swap(run, &mut *self.write()?);
        result
    }

    pub fn read(&self) -> PyResult<RwLockReadGuard<'_, hexarium::Run>> {
        self.run.try_read().map_err(unavailable)
    }

    pub fn write(&self) -> PyResult<RwLockWriteGuard<'_, hexarium::Run>> {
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
    fn step(&self, run: &mut hexarium::Run, trial: &mut Trial, records: &mut Records) -> Result<(), Failure> {
        run.check_room_to_grow()?;
        records.note(run, false)?;
        let last_whole = self.calls_python.then(|| run.try_clone()).transpose()?;
        run.record_events(records.wants_events);
        match last_whole {
            Some(whole) => catching(|| trial.step(run)).inspect_err(|_| *run = whole)?,
            None => trial.step(run),
        }
        run.record_events(false);
        self.tick.store(run.tick(), Relaxed);
        Ok(records.note(run, true)?)
    }

    fn run_ticks(
        &self,
        ticks: u64,
        rule: Option<&Rule>,
        records: &mut Records,
        watch: &Watch,
    ) -> Result<Summary, Failure> {
        if self.is_in_rule.load(Relaxed) {
            return Err(PyRuntimeError::new_err("a rule cannot advance its own run; it can advance a copy()").into());
        }
        let mut run = self.write()?;
        if rule.is_none() && ticks > 0 && self.rule_calls.load(Relaxed) == 0 {
            run.missing_rule_warning().iter().for_each(|warning| watch.warn(warning));
        }
        let (start, mut trial) = (run.tick(), Trial::new(&run, ticks));
        // Reading the clock after each tick would cost a small world several percent.
        let cells = u64::from(run.world().width()) * u64::from(run.world().height());
        let ask_every =
            if self.calls_python || rule.is_some() { 1 } else { (CELLS_BETWEEN_POLLS / cells).next_power_of_two() };
        while !trial.is_over(&run) {
            if let Some(rule) = rule.filter(|rule| run.tick().is_multiple_of(rule.every)) {
                run.attribute_edits_to(Some(&rule.name));
                drop(run);
                let called = self.as_rule(|| rule.call());
                run = self.write()?;
                run.attribute_edits_to(None);
                called?;
            }
            self.step(&mut run, &mut trial, records)?;
            watch.progress(run.tick() - start, ticks);
            if run.tick() & (ask_every - 1) == 0 && watch.should_stop() {
                break;
            }
        }
        Ok(trial.summary(&run, 0.0))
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
        rule: Option<Rule>,
        keep: &Bound<PyAny>,
    ) -> PyResult<String> {
        let (width, height) = self.size()?;
        // A rule is called on the caller's own thread, where Ctrl-C and debuggers reach it.
        let is_threaded = rule.is_none() && u32::from(width) * u32::from(height) >= THREADED_FROM;
        let place = if is_threaded { Place::Threads } else { Place::Here };
        let mut records = Records { every, wants_events: self.wants_events.load(Relaxed), ..Records::default() };
        let summary = perform(caller, place.unless_python(self.calls_python), |watch| {
            let began = Instant::now();
            let mut summary = self.run_ticks(ticks, rule.as_ref(), &mut records, watch)?;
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

    /// The number of the rule's call that is under way, or 0 outside one.
    fn rule_call(&self) -> u64 {
        if self.is_in_rule.load(Relaxed) { self.rule_calls.load(Relaxed) } else { 0 }
    }

    fn keep_events(&self, wanted: bool) {
        self.wants_events.store(wanted, Relaxed);
    }

    /// The events of the edits since the last tick, as lines of JSON.
    fn waiting_events<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut lines = Buffer::default();
        self.read()?.write_events(&mut lines)?;
        lines.into_python(py)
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

    fn neighbours<'py>(&self, py: Python<'py>, species: Vec<usize>) -> PyResult<Bound<'py, PyAny>> {
        catching(|| arrays::neighbours(py, &*self.read()?, &species))?
    }

    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        catching(|| arrays::grid(py, &*self.read()?))?
    }
}
