//! Web Workers: copies of this program, without its window, that a page starts and talks to in messages.
//!
//! Its other halves are `web/workers.js`, in the page, and `web/worker.js`, in each worker. Messages are heard between
//! frames, and in a hidden tab too. The desktop has threads, and starts no workers.

use std::ops::ControlFlow;

/// What the page does with a worker's message: it sends that worker some messages, or it ends all their work.
pub type ReplyToWorker = ControlFlow<Ending, Vec<Vec<u8>>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// A worker could not start or has crashed, so the work is still to be done.
    Broken,
}

#[cfg(target_arch = "wasm32")]
pub use in_browser::{WebWorkers, tell_page};
#[cfg(not(target_arch = "wasm32"))]
pub use on_desktop::WebWorkers;

#[cfg(not(target_arch = "wasm32"))]
mod on_desktop {
    use super::{Ending, ReplyToWorker};

    pub enum WebWorkers {}

    impl WebWorkers {
        pub fn start(
            _most: usize,
            _first: impl FnOnce() -> Vec<u8>,
            _hear: impl FnMut(usize, &[u8]) -> ReplyToWorker + 'static,
        ) -> Option<Self> {
            None
        }

        pub fn ending(&self) -> Option<Ending> {
            match *self {}
        }
    }
}

#[cfg(target_arch = "wasm32")]
// The imports pass only numbers, which stand for objects that the page keeps, and the exports' names are unique.
#[allow(unsafe_code)]
mod in_browser {
    use std::cell::RefCell;
    use std::collections::BTreeMap;
    use std::ops::ControlFlow::{Break, Continue};

    use sapp_jsutils::{JsObject, JsObjectWeak};

    use super::{Ending, ReplyToWorker};

    unsafe extern "C" {
        /// Gives the number of the new pool, or 0 if the browser refuses.
        safe fn hexarium_start_workers(most: usize, first_message: JsObjectWeak) -> u32;
        safe fn hexarium_tell_worker(pool: u32, worker: usize, message: JsObjectWeak);
        safe fn hexarium_stop_workers(pool: u32);
        safe fn hexarium_tell_page(message: JsObjectWeak);
    }

    type Listener = Box<dyn FnMut(usize, &[u8]) -> ReplyToWorker>;

    thread_local! {
        /// Who hears each pool of workers, until it has ended.
        static POOLS: RefCell<BTreeMap<u32, Result<Listener, Ending>>> = RefCell::default();
    }

    /// Dropping them stops them at once.
    pub struct WebWorkers {
        pool: u32,
    }

    impl WebWorkers {
        /// Starts one for each core, but at `most` so many, and sends each the `first` message.
        pub fn start(
            most: usize,
            first: impl FnOnce() -> Vec<u8>,
            hear: impl FnMut(usize, &[u8]) -> ReplyToWorker + 'static,
        ) -> Option<Self> {
            let pool =
                Some(hexarium_start_workers(most, JsObject::buffer(&first()).weak())).filter(|&pool| pool > 0)?;
            POOLS.with_borrow_mut(|pools| pools.insert(pool, Ok(Box::new(hear))));
            Some(Self { pool })
        }

        pub fn ending(&self) -> Option<Ending> {
            POOLS.with_borrow(|pools| pools[&self.pool].as_ref().err().copied())
        }
    }

    impl Drop for WebWorkers {
        fn drop(&mut self) {
            hexarium_stop_workers(self.pool);
            POOLS.with_borrow_mut(|pools| pools.remove(&self.pool));
        }
    }

    /// The page calls this with each message of a worker, and with an empty one if a worker fails.
    #[unsafe(no_mangle)]
    extern "C" fn hexarium_hear_worker(pool: u32, worker: usize, message: JsObject) {
        let mut bytes = Vec::new();
        message.to_byte_buffer(&mut bytes);
        POOLS.with_borrow_mut(|pools| {
            let Some(Ok(hear)) = pools.get_mut(&pool) else { return };
            match if bytes.is_empty() { Break(Ending::Broken) } else { hear(worker, &bytes) } {
                Continue(replies) => {
                    replies.iter().for_each(|reply| hexarium_tell_worker(pool, worker, JsObject::buffer(reply).weak()));
                }
                Break(ending) => {
                    hexarium_stop_workers(pool);
                    pools.insert(pool, Err(ending));
                }
            }
        });
    }

    /// For a worker.
    pub fn tell_page(message: &[u8]) {
        hexarium_tell_page(JsObject::buffer(message).weak());
    }
}
