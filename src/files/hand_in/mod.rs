//! A hand-in: the page for people, which also holds its content as data, so that it can be verified.

mod making;
mod shown;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod verify;

pub(crate) use making::{hand_in, keep_moment, lesson_address, linked_lesson};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use verify::{PageVerdict, Verifier};
