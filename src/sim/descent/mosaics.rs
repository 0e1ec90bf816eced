//! A genome as a mosaic of its founders' bits. Critters with the same mosaic mostly share one copy of it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice};

use super::slab::Slab;
use crate::sim::event::Inheritance;

/// The bits from the end of the piece before up to `end`, which all descend from one founder.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Piece {
    pub end: u32,
    pub founder: u32,
}

#[derive(Clone, Debug, Default)]
struct Mosaic {
    /// Neighbours have different founders.
    pieces: Vec<Piece>,
    carriers: u32,
    /// The carriers as of the last [`Mosaics::settle`].
    settled: u32,
    is_listed_as_changed: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Mosaics {
    mosaics: Slab<Mosaic>,
    /// Those whose carriers have changed since the last [`Self::settle`].
    changed: Vec<u32>,
    /// Room to cross two in.
    crossed: Vec<Piece>,
}

/// Each piece's bits and founder.
pub fn stretches(pieces: &[Piece]) -> impl Iterator<Item = (Range<usize>, u32)> {
    let ends = pieces.iter().map(|piece| (piece.end as usize, piece.founder));
    ends.scan(0, |start, (end, founder)| Some((std::mem::replace(start, end)..end, founder)))
}

impl Mosaics {
    pub fn pieces(&self, mosaic: u32) -> &[Piece] {
        &self.mosaics[mosaic].pieces
    }

    /// A new mosaic, which must be given a carrier.
    pub fn add(&mut self, pieces: impl IntoIterator<Item = Piece>) -> u32 {
        self.crossed.clear();
        self.crossed.extend(pieces);
        self.keep_crossed()
    }

    fn keep_crossed(&mut self) -> u32 {
        let number = self.mosaics.take();
        std::mem::swap(&mut self.mosaics[number].pieces, &mut self.crossed);
        number
    }

    /// The mosaic of a child of parents with these two, which must be given a carrier.
    #[inline]
    pub fn inherit(&mut self, parents: [u32; 2], inheritance: &Inheritance) -> u32 {
        if parents[0] == parents[1] || inheritance.from_second.is_empty() {
            parents[0]
        } else {
            self.cross(parents, inheritance)
        }
    }

    fn cross(&mut self, parents: [u32; 2], inheritance: &Inheritance) -> u32 {
        let (whole, crossed) = (parents.map(|parent| &self.mosaics[parent].pieces[..]), &mut self.crossed);
        let (mut unread, length) = (whole, whole[0].last().map_or(0, |piece| piece.end));
        crossed.clear();
        for (parent, bits) in inheritance.stretches(length as u16) {
            let (pieces, start, end) = (&mut unread[parent], u32::from(bits.start), u32::from(bits.end));
            *pieces = &pieces[pieces.partition_point(|piece| piece.end <= start)..];
            let last = pieces.partition_point(|piece| piece.end < end);
            crossed.pop_if(|before| before.founder == pieces[0].founder);
            crossed.extend_from_slice(&pieces[..last]);
            crossed.push(Piece { end, ..pieces[last] });
        }
        // As bytes they are compared in one step.
        match whole.iter().position(|pieces| cast_slice::<_, u8>(pieces) == cast_slice::<_, u8>(crossed)) {
            Some(parent) => parents[parent],
            None => self.keep_crossed(),
        }
    }

    #[inline]
    pub fn change_carriers(&mut self, number: u32, change: i32) {
        let mosaic = &mut self.mosaics[number];
        mosaic.carriers = mosaic.carriers.wrapping_add_signed(change);
        if !std::mem::replace(&mut mosaic.is_listed_as_changed, true) {
            self.changed.push(number);
        }
    }

    /// Adds to `bits`, by founder, those gained or lost since the last call, and frees mosaics that nobody carries.
    /// Returns whether there were any.
    pub fn settle(&mut self, bits: &mut [u64]) -> bool {
        let mut any = false;
        for number in self.changed.drain(..) {
            let mosaic = &mut self.mosaics[number];
            let (change, mut start) = (i64::from(mosaic.carriers) - i64::from(mosaic.settled), 0);
            if change != 0 {
                any = true;
                for piece in &mosaic.pieces {
                    let bits = &mut bits[piece.founder as usize];
                    *bits = bits.wrapping_add_signed(change * i64::from(piece.end - start));
                    start = piece.end;
                }
            }
            (mosaic.settled, mosaic.is_listed_as_changed) = (mosaic.carriers, false);
            if mosaic.carriers == 0 {
                self.mosaics.free(number);
            }
        }
        any
    }

    pub fn bytes(&self) -> usize {
        self.mosaics.bytes() + self.mosaics.all().iter().map(|mosaic| size_of_val(&mosaic.pieces[..])).sum::<usize>()
    }
}
