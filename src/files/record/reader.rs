//! Reading a record back, a tick or a generation at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};

use super::existing::Existing;
use crate::error::{Error, Result};

/// No line of a record is nearly this long.
const LONGEST_LINE: u64 = 1 << 24;

/// The lines that were written at one time.
pub(super) struct Block {
    /// The ticks or generations that had been done.
    pub time: u64,
    pub lines: Vec<String>,
    /// The number of its first line, from 1.
    pub line: u64,
    /// Where in the file it lies.
    pub bytes: std::ops::Range<u64>,
}

/// The blocks of a record, in order of time. A line that cannot be part of one is an error.
pub(super) struct Blocks<'a, F> {
    record: Existing<'a>,
    input: BufReader<&'a File>,
    time_of: F,
    lines_read: u64,
    bytes_read: u64,
    /// The block to which the last line read belongs.
    open: Option<Block>,
    /// The length of the header, or 0 if there is no whole one.
    pub header_bytes: u64,
}

impl<'a> Existing<'a> {
    fn unreadable(self, error: std::io::Error) -> Error {
        Error::input(format!("cannot read {}: {error}", self.path.display()))
    }

    fn input(self) -> Result<BufReader<&'a File>> {
        let mut input = BufReader::new(self.file);
        input.rewind().map(|()| input).map_err(|error| self.unreadable(error))
    }

    /// The lines within its first bytes.
    pub fn lines_within(self, bytes: u64) -> Result<impl Iterator<Item = String> + 'a> {
        Ok(self.input()?.take(bytes).lines().map_while(Result::ok))
    }

    /// A record without a header is JSON Lines.
    pub(super) fn blocks<F: Fn(&str) -> Option<u64>>(self, header: Option<&str>, time_of: F) -> Result<Blocks<'a, F>> {
        let mut start = Vec::new();
        self.input()?.take(LONGEST_LINE).read_until(b'\n', &mut start).map_err(|error| self.unreadable(error))?;
        let (first, opening) = (text_of(&start), header.unwrap_or("{\"tick\":"));
        let is_cut_short = !start.ends_with(b"\n") && opening.starts_with(&first);
        if !(is_cut_short || first == opening || header.is_none() && first.starts_with(opening)) {
            return Err(self.refuse_line(1));
        }
        let input = self.input()?;
        let mut blocks =
            Blocks { record: self, input, time_of, lines_read: 0, bytes_read: 0, open: None, header_bytes: 0 };
        if header.is_some() {
            blocks.next_line()?;
            blocks.header_bytes = blocks.bytes_read;
        }
        Ok(blocks)
    }
}

fn text_of(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim_end().into()
}

impl<F: Fn(&str) -> Option<u64>> Blocks<'_, F> {
    /// A last line without its end was cut short by a kill or a full disk, and does not count.
    fn next_line(&mut self) -> Result<Option<String>> {
        let mut line = Vec::new();
        self.input.read_until(b'\n', &mut line).map_err(|error| self.record.unreadable(error))?;
        if !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.lines_read += 1;
        self.bytes_read += line.len() as u64;
        Ok(Some(text_of(&line)))
    }

    fn next_block(&mut self) -> Result<Option<Block>> {
        loop {
            let start = self.bytes_read;
            let Some(line) = self.next_line()? else { return Ok(self.open.take()) };
            let time = (self.time_of)(&line).filter(|&time| self.open.as_ref().is_none_or(|open| open.time <= time));
            let time = time.ok_or_else(|| self.record.refuse_line(self.lines_read))?;
            if let Some(open) = self.open.as_mut().filter(|open| open.time == time) {
                open.lines.push(line);
                open.bytes.end = self.bytes_read;
                continue;
            }
            let next = Block { time, lines: vec![line], line: self.lines_read, bytes: start..self.bytes_read };
            if let Some(whole) = self.open.replace(next) {
                return Ok(Some(whole));
            }
        }
    }
}

impl<F: Fn(&str) -> Option<u64>> Iterator for Blocks<'_, F> {
    type Item = Result<Block>;

    fn next(&mut self) -> Option<Result<Block>> {
        self.next_block().transpose()
    }
}

/// The number with which a row of a table starts.
pub(super) fn first_cell(line: &str) -> Option<u64> {
    line.split_once(',')?.0.parse().ok()
}
