//! Python functions as the engine's operators. An exception in one unwinds the tick, as far as `work::catching`.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use hexarium::{Action, Luck, Operators, Senses, TraitTable};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyTuple};

use crate::luck;
use crate::work::unwind_with;

/// No more `Felt` objects than this are kept. Touch alone has 4,096.
const MOST_KEPT: usize = 1 << 16;

/// A `hexarium._operators.Functions`.
#[derive(FromPyObject)]
pub struct Functions {
    decide: Option<Py<PyAny>>,
    crossover: Option<Py<PyAny>>,
    mutate: Option<Py<PyAny>>,
}

impl Functions {
    pub fn any(&self) -> bool {
        self.decide.is_some() || self.crossover.is_some() || self.mutate.is_some()
    }

    pub fn into_operators(self, py: Python) -> PyResult<Operators> {
        let mut operators = Operators::new();
        if !self.any() {
            return Ok(operators);
        }
        let helpers = py.import("hexarium._operators")?;
        let rng = helpers.call_method1("generator", (luck::capsule(py)?,))?.unbind();
        let shared = Arc::new(Shared { helpers: helpers.unbind(), rng, felt: Mutex::default() });
        if let Some(function) = self.decide {
            let shared = shared.clone();
            operators = operators.decide(move |genome: &TraitTable, senses: &Senses, luck: &mut Luck| {
                call(luck, |py| shared.decide(function.bind(py), genome, senses))
            });
        }
        if let Some(function) = self.crossover {
            let shared = shared.clone();
            operators = operators.crossover(move |a: &mut TraitTable, b: &mut TraitTable, luck: &mut Luck| {
                call(luck, |py| shared.cross(function.bind(py), a, b));
            });
        }
        if let Some(function) = self.mutate {
            operators = operators.mutate(move |genome: &mut TraitTable, luck: &mut Luck| {
                call(luck, |py| shared.mutate(function.bind(py), genome));
            });
        }
        Ok(operators)
    }
}

fn call<T>(luck: &mut Luck, operator: impl FnOnce(Python) -> PyResult<T>) -> T {
    luck::lend(luck, || Python::attach(operator)).unwrap_or_else(|error| unwind_with(error))
}

/// The six textures, and then the rows, filled up with 255.
type FeltKey = [u8; 32];

struct Shared {
    /// It checks unusual results, and words what is wrong with them.
    helpers: Py<PyModule>,
    rng: Py<PyAny>,
    /// Making one takes longer than most functions take to decide.
    felt: Mutex<HashMap<FeltKey, Py<PyAny>>>,
}

impl Shared {
    fn decide(&self, function: &Bound<PyAny>, genome: &TraitTable, senses: &Senses) -> PyResult<Action> {
        let (py, actions) = (function.py(), genome.shape().actions());
        let result = function.call1((bits(py, genome), self.felt(py, senses)?, &self.rng))?;
        let number = match result.extract::<usize>() {
            Ok(number) if number < actions && !result.is_instance_of::<PyBool>() => number,
            _ => return Err(PyErr::from_value(self.helpers.bind(py).call_method1("wrong_action", (result, actions))?)),
        };
        Ok(Action::numbered(number))
    }

    fn cross(&self, function: &Bound<PyAny>, a: &mut TraitTable, b: &mut TraitTable) -> PyResult<()> {
        let py = function.py();
        let result = function.call1((bits(py, a), bits(py, b), &self.rng))?;
        let (first, second) = self.helpers.bind(py).call_method1("pair", (result,))?.extract()?;
        self.read("crossover", &first, a)?;
        self.read("crossover", &second, b)
    }

    fn mutate(&self, function: &Bound<PyAny>, genome: &mut TraitTable) -> PyResult<()> {
        self.read("mutate", &function.call1((bits(function.py(), genome), &self.rng))?, genome)
    }

    /// Gives `genome` the bits that an operator returned.
    fn read(&self, operator: &str, result: &Bound<PyAny>, genome: &mut TraitTable) -> PyResult<()> {
        let length = genome.shape().bits();
        let as_bytes = |array: &Bound<PyAny>| {
            let bytes = array.cast::<PyArray1<u8>>().ok()?.to_vec().ok()?;
            (bytes.len() == length && bytes.iter().fold(0, |all, bit| all | bit) <= 1).then_some(bytes)
        };
        let new = match as_bytes(result) {
            Some(bytes) => bytes,
            None => as_bytes(&self.helpers.bind(result.py()).call_method1("genome", (operator, result, length))?)
                .expect("it was checked and converted"),
        };
        let mut old = vec![0; length];
        genome.unpack(&mut old);
        (0..length).filter(|&bit| old[bit] != new[bit]).for_each(|bit| genome.flip(bit));
        Ok(())
    }

    fn felt(&self, py: Python, senses: &Senses) -> PyResult<Py<PyAny>> {
        let textures = senses.textures.map(|texture| texture as u8);
        let mut key: FeltKey = [u8::MAX; _];
        key[..textures.len()].copy_from_slice(&textures);
        key[textures.len()..].iter_mut().zip(senses.rows()).for_each(|(place, row)| *place = row as u8);
        let kept = || self.felt.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(felt) = kept().get(&key) {
            return Ok(felt.clone_ref(py));
        }
        let parts = (PyTuple::new(py, textures)?, PyTuple::new(py, senses.rows().collect::<Vec<_>>())?);
        let felt = self.helpers.call_method1(py, "Felt", parts)?;
        if kept().len() < MOST_KEPT {
            kept().entry(key).or_insert_with(|| felt.clone_ref(py));
        }
        Ok(felt)
    }
}

/// A new array, which the function may change or keep.
#[allow(unsafe_code)]
fn bits<'py>(py: Python<'py>, genome: &TraitTable) -> Bound<'py, PyArray1<u8>> {
    let array = PyArray1::zeros(py, genome.shape().bits(), false);
    // SAFETY: nothing else refers to it yet. A checked borrow would take as long as all the rest of a call.
    genome.unpack(unsafe { array.as_slice_mut() }.expect("a new array is contiguous"));
    array
}
