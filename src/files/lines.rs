//! Lines put together piece by piece, for the records that grow by millions a second.

use std::io::{self, Write};
use std::ops::Range;

pub(super) struct Lines(Vec<u8>);

impl Lines {
    pub fn with_room_for(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Adds what `add` writes for `key`. If that is the key of the `last` time, its text is only copied.
    #[inline]
    pub fn recurring<K: PartialEq>(
        &mut self,
        last: &mut Option<(K, Range<usize>)>,
        key: K,
        add: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        match last {
            Some((known, bytes)) if *known == key => self.0.extend_from_within(bytes.clone()),
            _ => *last = Some((key, self.0.len()..add(self).0.len())),
        }
        self
    }

    /// A JSON array, each of whose items `add` writes.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        add: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.text("[");
        for (nth, item) in items.into_iter().enumerate() {
            add(if nth > 0 { self.text(",") } else { self }, item);
        }
        self.text("]")
    }

    #[inline]
    pub fn json(&mut self, value: impl serde::Serialize) -> &mut Self {
        serde_json::to_writer(&mut self.0, &value).expect("writing to memory succeeds");
        self
    }

    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0)
    }
}
