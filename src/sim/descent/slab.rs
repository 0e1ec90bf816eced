//! Numbered items whose numbers are used again, so that memory follows what is in use.

use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, Default)]
pub struct Slab<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Slab<T> {
    /// The number of an item to fill in. It may be a freed one, with its old contents and their allocations.
    #[inline]
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.items.push(T::default());
            self.items.len() as u32 - 1
        })
    }

    #[inline]
    pub fn add(&mut self, item: T) -> u32 {
        let number = self.take();
        self[number] = item;
        number
    }

    #[inline]
    pub fn free(&mut self, number: u32) {
        self.free.push(number);
    }

    /// Freed items too.
    pub fn all(&self) -> &[T] {
        &self.items
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.free[..])
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: u32) -> &T {
        &self.items[number as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.items[number as usize]
    }
}
