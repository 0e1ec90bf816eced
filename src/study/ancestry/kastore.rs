//! The container of tskit's `.trees` files: arrays of numbers, by name.

use std::collections::BTreeMap;

use bytemuck::{Pod, cast_slice};

/// The size of the file's header, and of each array's descriptor.
const BLOCK: usize = 64;

/// A type of number, with the format's code for it.
pub trait Number: Pod {
    const CODE: u8;
}

macro_rules! codes {
    ($($type:ty = $code:literal),*) => { $(impl Number for $type { const CODE: u8 = $code; })* };
}
codes!(i8 = 0, u8 = 1, i32 = 4, u32 = 5, f64 = 9);

/// Each array's code, length and bytes. Every platform that we build for is little-endian, as the format is.
#[derive(Default)]
pub struct Kastore(BTreeMap<String, (u8, usize, Vec<u8>)>);

impl Kastore {
    pub fn put<T: Number>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        let values: Vec<T> = values.into_iter().collect();
        self.0.insert(name.into(), (T::CODE, values.len(), cast_slice(&values).to_vec()));
    }

    /// Rows of any length, as tskit stores them: one after another, and where each begins.
    pub fn put_rows<T: Number, R: AsRef<[T]>>(&mut self, name: &str, rows: impl IntoIterator<Item = R>) {
        let (mut values, mut offsets) = (Vec::new(), vec![0]);
        for row in rows {
            values.extend_from_slice(row.as_ref());
            offsets.push(values.len() as u32);
        }
        self.put(name, values);
        self.put(&format!("{name}_offset"), offsets);
    }

    /// The header, the descriptors, the names, and then each array at a multiple of 8 bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut name_start = BLOCK * (1 + self.0.len());
        let mut file = vec![0; name_start];
        self.0.keys().for_each(|name| file.extend(name.bytes()));
        for (nth, (name, (code, length, bytes))) in (1..).zip(&self.0) {
            file.resize(file.len().next_multiple_of(8), 0);
            let fields = [usize::from(*code), name_start, name.len(), file.len(), *length].map(|field| field as u64);
            file[BLOCK * nth..][..40].copy_from_slice(cast_slice(&fields));
            file.extend(bytes);
            name_start += name.len();
        }
        let (version, count, size) = (1u32, self.0.len() as u32, file.len() as u64);
        let header = [&b"\x89KAS\r\n\x1a\n"[..], &version.to_le_bytes(), &count.to_le_bytes(), &size.to_le_bytes()];
        file[..24].copy_from_slice(&header.concat());
        file
    }
}
