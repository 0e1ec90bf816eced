//! A NumPy `Generator` that draws the engine's own luck, so that an operator's chances need no state of their own.

use std::cell::RefCell;
use std::ffi::c_void;

use hexarium::Luck;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

thread_local! {
    /// The luck of the operator that this thread is in.
    static LENT: RefCell<Luck> = RefCell::new(Luck::new(0));
}

/// NumPy's `bitgen_t`.
#[repr(C)]
struct BitGenerator {
    unused_state: usize,
    next_uint64: extern "C" fn(*mut c_void) -> u64,
    next_uint32: extern "C" fn(*mut c_void) -> u32,
    next_double: extern "C" fn(*mut c_void) -> f64,
    next_raw: extern "C" fn(*mut c_void) -> u64,
}

extern "C" fn word(_: *mut c_void) -> u64 {
    LENT.with_borrow_mut(Luck::word)
}

extern "C" fn half_word(_: *mut c_void) -> u32 {
    LENT.with_borrow_mut(Luck::word) as u32
}

extern "C" fn fraction(_: *mut c_void) -> f64 {
    LENT.with_borrow_mut(Luck::fraction)
}

/// What `numpy.random.Generator` wants as its bit generator's `capsule`.
pub fn capsule(py: Python) -> PyResult<Bound<PyCapsule>> {
    let generator = BitGenerator {
        unused_state: 0,
        next_uint64: word,
        next_uint32: half_word,
        next_double: fraction,
        next_raw: word,
    };
    PyCapsule::new_with_value(py, generator, c"BitGenerator")
}

/// During `call`, the generator draws on `luck`.
pub fn lend<T>(luck: &mut Luck, call: impl FnOnce() -> T) -> T {
    LENT.with_borrow_mut(|lent| std::mem::swap(lent, luck));
    let result = call();
    LENT.with_borrow_mut(|lent| std::mem::swap(lent, luck));
    result
}
