//! Unsafe ways to memory: lending it to threads, unchecked neighbours, and hints to the processor and the system.
//! Each function is sound for any argument. `docs/performance.md` has what the hints gain.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicU32;

use crate::brain::POSITIONS;

/// Plain data that can be lent to several threads at once.
///
/// Bands that act together never touch the same cell or critter, but which those are is known only
/// at run time. Relaxed atomics make that safe and compile to plain loads and stores; between the
/// phases the data is plain again, so scans of it can use vector instructions.
///
/// # Safety
/// `Shared` has the layout of `Self`, and every bit pattern is valid for both.
pub unsafe trait Share: Sized {
    type Shared: Sync;
}

// SAFETY: an atomic integer is laid out as its integer; `share` checks the alignment.
unsafe impl Share for u32 {
    type Shared = AtomicU32;
}

#[inline(always)]
pub fn share<T: Share>(plain: &mut [T]) -> &[T::Shared] {
    const { assert!(size_of::<T>() == size_of::<T::Shared>() && align_of::<T>() == align_of::<T::Shared>()) };
    // SAFETY: the layouts agree, and the exclusive borrow lasts as long as the result.
    unsafe { std::slice::from_raw_parts(plain.as_mut_ptr().cast(), plain.len()) }
}

/// The offsets from a grid index to its six neighbours, so that two checks of bounds do for seven.
#[derive(Clone, Copy, Default)]
pub struct Offsets {
    offsets: [i32; POSITIONS],
    /// No offset is below `-back` or above `forth`.
    back: u32,
    forth: u32,
}

impl Offsets {
    pub fn new(offsets: [i32; POSITIONS]) -> Self {
        let extreme = |pick: fn(i32, i32) -> i32| offsets.into_iter().fold(0, pick).unsigned_abs();
        Self { offsets, back: extreme(i32::min), forth: extreme(i32::max) }
    }

    /// The index of a position around `index`.
    #[inline(always)]
    pub fn at(&self, index: u32, position: usize) -> u32 {
        index.wrapping_add_signed(self.offsets[position])
    }

    /// The item at an index, and a way to that at each position around it.
    #[inline(always)]
    pub fn around<'a, T>(&self, items: &'a [T], index: u32) -> (&'a T, impl Fn(usize) -> &'a T + Copy) {
        assert!(index >= self.back && u64::from(index) + u64::from(self.forth) < items.len() as u64);
        let centre = items.as_ptr().wrapping_add(index as usize);
        // SAFETY: by the check above, the index and each offset from it lie within `items`.
        (unsafe { &*centre }, move |position: usize| unsafe { &*centre.offset(self.offsets[position] as isize) })
    }
}

/// Starts bringing an element into the cache. Past the end it does no harm.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks for huge pages under room for `capacity` items from `start` on, before it is first written.
/// With small ones, a large world spends a quarter of its time finding its pages.
pub fn prefer_huge_pages<T>(start: *const T, capacity: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let first = start.addr().next_multiple_of(HUGE_PAGE);
    let _length = (start.addr() + capacity * size_of::<T>()).saturating_sub(first) / HUGE_PAGE * HUGE_PAGE;
    #[cfg(target_os = "linux")]
    if _length > 0 {
        // SAFETY: this advice changes no content and no mapping, and is refused where it cannot apply.
        unsafe { libc::madvise(start.with_addr(first).cast_mut().cast(), _length, libc::MADV_HUGEPAGE) };
    }
}

/// Whether the system would lend this much. `try_reserve` would ask the program's allocator, which may not return.
pub fn has_room(bytes: u64) -> bool {
    let layout = usize::try_from(bytes.max(1)).ok().and_then(|bytes| Layout::array::<u8>(bytes).ok());
    // SAFETY: the size is not 0, and the block is given back unused, with the layout that it was lent with.
    layout.is_some_and(|layout| unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        (!block.is_null()).then(|| System.dealloc(block, layout)).is_some()
    })
}
