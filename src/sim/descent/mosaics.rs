//! A genome as a mosaic of its founders' bits. Critters with the same mosaic mostly share one copy of it.

use std::ops::Range;

use super::slab::Slab;
use crate::sim::event::Inheritance;

/// The bits from the end of the piece before up to `end`, which all descend from one founder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub end: u16,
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
    pieces
        .iter()
        .scan(0, |start, piece| Some((std::mem::replace(start, piece.end.into())..piece.end.into(), piece.founder)))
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
        for (parent, bits) in inheritance.stretches(length) {
            let pieces = &mut unread[parent];
            while pieces[0].end <= bits.start {
                *pieces = &pieces[1..];
            }
            crossed.pop_if(|last| last.founder == pieces[0].founder);
            while pieces[0].end < bits.end {
                crossed.push(pieces[0]);
                *pieces = &pieces[1..];
            }
            crossed.push(Piece { end: bits.end, ..pieces[0] });
        }
        match whole.iter().position(|pieces| pieces == crossed) {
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

    /// Tells how many bits each founder has gained or lost since the last call, and frees mosaics that nobody carries.
    #[inline]
    pub fn settle(&mut self, mut gained: impl FnMut(u32, i64)) {
        for number in self.changed.drain(..) {
            let mosaic = &mut self.mosaics[number];
            let change = i64::from(mosaic.carriers) - i64::from(mosaic.settled);
            if change != 0 {
                stretches(&mosaic.pieces).for_each(|(bits, founder)| gained(founder, change * bits.len() as i64));
            }
            (mosaic.settled, mosaic.is_listed_as_changed) = (mosaic.carriers, false);
            if mosaic.carriers == 0 {
                self.mosaics.free(number);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.mosaics.bytes() + self.mosaics.all().iter().map(|mosaic| size_of_val(&mosaic.pieces[..])).sum::<usize>()
    }
}
