//! Ends the command with a message, and not an abort, when a world outgrows the memory as it runs.
//!
//! Stable Rust has no hook for this but an allocator, and a library must not impose one.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

#[global_allocator]
static ALLOCATOR: OrExit = OrExit;

struct OrExit;

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        std::io::stderr()
            .write_all(
                b"error: out of memory; make the world smaller, lower its counts, or run fewer at once (--threads)\n",
            )
            .ok();
        std::process::exit(1);
    }
    block
}

// SAFETY: each call goes to the system's allocator as it is, and none unwinds.
unsafe impl GlobalAlloc for OrExit {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
