//! A number for each living critter, by its id.

/// A hash table with linear probing. Its order depends on nothing but its contents' history, and nobody reads it in order.
#[derive(Clone, Debug)]
pub struct IdMap {
    /// Ids start at 1, so 0 marks a free place. The length is a power of two.
    places: Vec<(u64, u32)>,
    len: usize,
}

impl IdMap {
    pub fn with_room_for(count: usize) -> Self {
        Self { places: vec![(0, 0); (4 * count).next_power_of_two().max(16)], len: 0 }
    }

    /// Multiplying by the golden ratio spreads consecutive ids evenly.
    #[inline]
    fn home(&self, id: u64) -> usize {
        (id.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.places.len().trailing_zeros())) as usize
    }

    /// The place of an id, or the free one where it would go.
    #[inline]
    fn place(&self, id: u64) -> usize {
        let mut place = self.home(id);
        while self.places[place].0 != id && self.places[place].0 != 0 {
            place = (place + 1) & (self.places.len() - 1);
        }
        place
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<u32> {
        let (found, value) = self.places[self.place(id)];
        (found != 0).then_some(value)
    }

    #[inline]
    pub fn insert(&mut self, id: u64, value: u32) {
        if 2 * self.len >= self.places.len() {
            self.grow();
        }
        let place = self.place(id);
        self.len += usize::from(self.places[place].0 == 0);
        self.places[place] = (id, value);
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_room_for(self.len));
        old.places.into_iter().filter(|&(id, _)| id != 0).for_each(|(id, value)| self.insert(id, value));
    }

    #[inline]
    pub fn remove(&mut self, id: u64) -> Option<u32> {
        let (mut gap, mask) = (self.place(id), self.places.len() - 1);
        let (found, value) = self.places[gap];
        if found == 0 {
            return None;
        }
        // Later entries that were pushed past the gap move back into it.
        let mut next = (gap + 1) & mask;
        while self.places[next].0 != 0 {
            if next.wrapping_sub(self.home(self.places[next].0)) & mask >= next.wrapping_sub(gap) & mask {
                (self.places[gap], gap) = (self.places[next], next);
            }
            next = (next + 1) & mask;
        }
        (self.places[gap].0, self.len) = (0, self.len - 1);
        Some(value)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
    }
}
