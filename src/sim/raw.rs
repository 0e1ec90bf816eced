//! The engine's only unsafe code. Each function is sound for any argument.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicI32, AtomicU8, AtomicU32, AtomicU64};

use super::Kind;
use super::herd::{Body, Columns, ColumnsMut, HighBits, Mind, Pedigree};
use crate::brain::{POSITIONS, Plane};

/// A hecs world of one archetype, which remembers where its columns are.
///
/// hecs searches for a column and counts its borrows atomically, which would take 7% of a small
/// world's tick. Here a borrow of the store is a borrow of its columns.
#[derive(Default)]
pub(super) struct Store {
    world: hecs::World,
    addresses: Addresses,
}

#[derive(Default)]
struct Addresses(Column<Body>, Column<Pedigree>, Column<Plane>, Column<HighBits>, Column<Mind>);

struct Column<T>(NonNull<[T]>);

// SAFETY: a column is reached only through the store that owns its components, which are `Send`.
unsafe impl<T: hecs::Component> Send for Column<T> {}
// SAFETY: as above, and they are `Sync`.
unsafe impl<T: hecs::Component> Sync for Column<T> {}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(NonNull::from(&mut [][..]))
    }
}

impl<T: hecs::Component> Column<T> {
    fn of(world: &hecs::World) -> Self {
        let column = world.archetypes().find_map(|archetype| archetype.get::<&mut T>());
        column.map_or_else(Self::default, |mut column| Self(NonNull::from(&mut *column)))
    }
}

impl Store {
    /// The only way to the world itself, since spawning and despawning move its columns.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut hecs::World) -> R) -> R {
        // Should `change` panic, no stale address is left.
        self.addresses = Addresses::default();
        let (result, world) = (change(&mut self.world), &self.world);
        self.addresses =
            Addresses(Column::of(world), Column::of(world), Column::of(world), Column::of(world), Column::of(world));
        result
    }

    #[inline(always)]
    pub fn columns(&self, bits_per_trait: u8) -> Columns<'_> {
        let Addresses(a, b, c, d, e) = &self.addresses;
        // SAFETY: the columns lie on the heap where `change` last found them, and the store is borrowed.
        let (bodies, pedigrees, low, high, minds) =
            unsafe { (a.0.as_ref(), b.0.as_ref(), c.0.as_ref(), d.0.as_ref(), e.0.as_ref()) };
        Columns { bodies, pedigrees, low, high, minds, bits_per_trait }
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> ColumnsMut<'_> {
        let Addresses(a, b, c, d, e) = &mut self.addresses;
        // SAFETY: as above. The borrow is exclusive, and columns of different types do not overlap.
        let (bodies, pedigrees, low, high, minds) =
            unsafe { (a.0.as_mut(), b.0.as_mut(), c.0.as_mut(), d.0.as_mut(), e.0.as_mut()) };
        ColumnsMut { bodies, pedigrees, low, high, minds }
    }
}

/// A [`Body`] that several threads can reach.
#[repr(C, align(8))]
pub(super) struct SharedBody {
    pub pose: AtomicU32,
    pub strength: AtomicI32,
    pub mated: AtomicU64,
}

/// Plain data that can be lent to several threads at once.
///
/// Bands that act together never touch the same cell or critter, but which those are is known only
/// at run time. Relaxed atomics make that safe and compile to plain loads and stores; between the
/// phases the data is plain again, so scans of it can use vector instructions.
///
/// # Safety
/// `Shared` has the layout of `Self`, and every bit pattern is valid for both.
pub(super) unsafe trait Share: Sized {
    type Shared: Sync;
}

// SAFETY: `Kind` is a transparent `u8`.
unsafe impl Share for Kind {
    type Shared = AtomicU8;
}

// SAFETY: an atomic integer is laid out as its integer; `share` checks the alignment.
unsafe impl Share for u32 {
    type Shared = AtomicU32;
}

// SAFETY: both are `repr(C)`, with the same integers in the same order.
unsafe impl Share for Body {
    type Shared = SharedBody;
}

#[inline(always)]
pub(super) fn share<T: Share>(plain: &mut [T]) -> &[T::Shared] {
    const { assert!(size_of::<T>() == size_of::<T::Shared>() && align_of::<T>() == align_of::<T::Shared>()) };
    // SAFETY: the layouts agree, and the exclusive borrow lasts as long as the result.
    unsafe { std::slice::from_raw_parts(plain.as_mut_ptr().cast(), plain.len()) }
}

/// The offsets from a spot to its six neighbours, so that two checks of bounds do for seven.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    offsets: [i32; POSITIONS],
    /// No offset is below `-back` or above `forth`.
    back: u32,
    forth: u32,
}

impl Reach {
    pub fn new(offsets: [i32; POSITIONS]) -> Self {
        let extreme = |pick: fn(i32, i32) -> i32| offsets.into_iter().fold(0, pick).unsigned_abs();
        Self { offsets, back: extreme(i32::min), forth: extreme(i32::max) }
    }

    #[inline(always)]
    pub fn ahead(&self) -> i32 {
        self.offsets[0]
    }

    /// The item at a spot, and a way to that at each position around it.
    #[inline(always)]
    pub fn around<'a, T>(&self, items: &'a [T], spot: u32) -> (&'a T, impl Fn(usize) -> &'a T + Copy) {
        assert!(spot >= self.back && u64::from(spot) + u64::from(self.forth) < items.len() as u64);
        let centre = items.as_ptr().wrapping_add(spot as usize);
        // SAFETY: by the check above, the spot and each offset from it lie within `items`.
        (unsafe { &*centre }, move |position: usize| unsafe { &*centre.offset(self.offsets[position] as isize) })
    }
}

/// Starts bringing an element into the cache. Past the end it does no harm.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks for huge pages under room for `capacity` items from `start` on, before it is first written.
/// With small ones, a large world spends a quarter of its time finding its pages.
pub(super) fn prefer_huge_pages<T>(start: *const T, capacity: usize) {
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
pub(super) fn has_room(bytes: u64) -> bool {
    let layout = usize::try_from(bytes.max(1)).ok().and_then(|bytes| Layout::array::<u8>(bytes).ok());
    // SAFETY: the size is not 0, and the block is given back unused, with the layout that it was lent with.
    layout.is_some_and(|layout| unsafe {
        let block = std::hint::black_box(System.alloc(layout));
        (!block.is_null()).then(|| System.dealloc(block, layout)).is_some()
    })
}
