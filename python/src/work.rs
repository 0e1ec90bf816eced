//! Doing the library's work for Python: without the GIL, answering Ctrl-C, and with every failure as an exception.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use hexarium::Monitor;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

/// How often Python is asked for signals, and told of progress.
const POLL_EVERY: Duration = Duration::from_millis(100);

/// Options of the commands, with the arguments that stand for them. One comes before those that it begins with.
const ARGUMENTS: [(&str, &str); 20] = [
    ("ancestor", "ancestor"),
    ("arena", "arena"),
    ("at", "at"),
    ("bit", "bit"),
    ("design", "design"),
    ("figure", "figures"),
    ("from", "from_ticks"),
    ("hold", "hold"),
    ("outcome", "outcome"),
    ("out", "out"),
    ("props", "props"),
    ("save", "save"),
    ("seeds", "seeds"),
    ("seed", "seed"),
    ("set", "set"),
    ("species", "species"),
    ("stage", "stage"),
    ("ticks", "ticks"),
    ("vary", "vary"),
    ("warmup", "warmup"),
];

/// A message with `set=` in place of `--set`, and so on. Commands that it quotes stay as they are.
pub fn in_python_terms(message: &str) -> String {
    let reword = |text: String, (option, argument): &(&str, &str)| {
        text.replace(&format!("--{option}:"), &format!("{argument}=...:"))
            .replace(&format!("--{option}"), &format!("{argument}="))
    };
    let parts = message.split('`').enumerate();
    let parts =
        parts.map(|(nth, part)| if nth % 2 == 0 { ARGUMENTS.iter().fold(part.into(), reword) } else { part.into() });
    parts.collect::<Vec<String>>().join("`")
}

/// An exception, which the library's errors turn into by `?`.
pub struct Failure(PyErr);

impl From<hexarium::Error> for Failure {
    fn from(error: hexarium::Error) -> Self {
        Self(match in_python_terms(&error.to_string()) {
            message if error.is_wrong_input() => PyValueError::new_err(message),
            message if error.is_out_of_memory() => PyMemoryError::new_err(message),
            message => PyRuntimeError::new_err(message),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Leaves the engine from within an operator. [`catching`] turns it back into the exception.
pub fn unwind_with(error: PyErr) -> ! {
    std::panic::resume_unwind(Box::new(error))
}

/// A panic becomes an ordinary exception. PyO3's own is one that `except Exception` does not catch.
pub fn catching<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    let of_panic = |payload: Box<dyn Any + Send>| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        PyRuntimeError::new_err(format!("a fault in Hexarium itself: {}", text.unwrap_or("unknown")))
    };
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| payload.downcast::<PyErr>().map_or_else(of_panic, |own| *own))
}

/// Where work is done.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// On the calling thread, without the GIL.
    Here,
    /// On the calling thread, with the GIL. Operators are then called in order, and Ctrl-C and debuggers reach them.
    HereWithPython,
    /// On as many threads as the caller asks for, without the GIL.
    Threads,
}

impl Place {
    pub fn unless_python(self, calls_python: bool) -> Self {
        if calls_python { Self::HereWithPython } else { self }
    }
}

/// Passes progress and warnings to a `hexarium._caller.Caller`, and notes an exception that is to stop the work.
pub struct Watch {
    caller: Py<PyAny>,
    /// Otherwise the calling thread is free, and polls while it waits.
    polls_from_work: bool,
    began: Instant,
    /// In multiples of [`POLL_EVERY`] since then.
    last_poll: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
    warnings: Mutex<Vec<String>>,
    raised: OnceLock<PyErr>,
    is_stopped: AtomicBool,
}

impl Monitor for Watch {
    fn progress(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn should_stop(&self) -> bool {
        if self.polls_from_work {
            let now = self.began.elapsed().as_millis() as u64 / POLL_EVERY.as_millis() as u64;
            if now > self.last_poll.load(Relaxed) {
                self.last_poll.store(now, Relaxed);
                self.poll();
            }
        }
        self.is_stopped.load(Relaxed)
    }

    fn warn(&self, message: &str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(in_python_terms(message));
    }
}

impl Watch {
    fn poll(&self) {
        if self.is_stopped.load(Relaxed) {
            return;
        }
        let asked = Python::try_attach(|py| {
            py.check_signals()?;
            self.pass_on_warnings(py)?;
            let counts = (self.done.load(Relaxed), self.total.load(Relaxed));
            self.caller.call_method1(py, intern!(py, "progress"), counts).map(drop)
        });
        if let Err(error) = asked.unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is ending"))) {
            self.raised.get_or_init(|| error);
            self.is_stopped.store(true, Relaxed);
        }
    }

    fn pass_on_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.into_iter().try_for_each(|warning| self.caller.call_method1(py, "warn", (warning,)).map(drop))
    }

    /// The threads last only as long as the work, so that a process can be forked at any other time.
    fn on_threads<T: Send>(&self, threads: usize, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
        let wait = |pool: &rayon::ThreadPool| {
            let (sender, receiver) = mpsc::channel();
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work())));
                loop {
                    match receiver.recv_timeout(POLL_EVERY) {
                        Err(RecvTimeoutError::Timeout) => self.poll(),
                        result => return result.expect("the work sends its result"),
                    }
                }
            })
        };
        let result = ThreadPoolBuilder::new().num_threads(threads).build_scoped(|thread| thread.run(), wait);
        result.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?
    }
}

/// Makes this thread a pool of its own, so that the library never starts the global one, which a fork would not inherit.
fn keep_work_on_this_thread() {
    if rayon::current_thread_index().is_none() {
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Does some work. An exception from a signal or from `caller` takes the place of its result.
pub fn perform<T: Send>(
    caller: &Bound<PyAny>,
    place: Place,
    work: impl FnOnce(&Watch) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let py = caller.py();
    let threads: Option<usize> = caller.getattr(intern!(py, "threads"))?.extract()?;
    let place = if place == Place::Threads && threads == Some(1) { Place::Here } else { place };
    let watch = Watch {
        caller: caller.clone().unbind(),
        polls_from_work: place != Place::Threads,
        began: Instant::now(),
        last_poll: AtomicU64::new(0),
        done: AtomicU64::new(0),
        total: AtomicU64::new(0),
        warnings: Mutex::default(),
        raised: OnceLock::new(),
        is_stopped: AtomicBool::new(false),
    };
    keep_work_on_this_thread();
    let work = || Ok(catching(|| work(&watch))??);
    let result = match place {
        Place::Here => py.detach(work),
        Place::HereWithPython => work(),
        Place::Threads => py.detach(|| watch.on_threads(threads.unwrap_or(0), work)),
    };
    watch.pass_on_warnings(py)?;
    watch.raised.into_inner().map_or(result, Err)
}
