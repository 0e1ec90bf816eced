//! A map drawn as text: a character a cell, with spaces between.

use std::fmt;

use super::{Cell, MAX_SIDE};

/// A rectangle of symbols. What they stand for is the reader's business.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    width: u16,
    symbols: Vec<char>,
}

impl Drawing {
    /// Indentation and blank lines mean nothing. An error comes with its line, counted from 0.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let mut drawing = Self { width: 0, symbols: Vec::new() };
        for (row, (line, symbols)) in rows(text).enumerate() {
            let before = drawing.symbols.len();
            drawing.symbols.extend(symbols.chars().filter(|symbol| !symbol.is_whitespace()));
            let width = drawing.symbols.len() - before;
            if width.max(row + 1) > usize::from(MAX_SIDE) {
                return Err((line, format!("is over the limit of {MAX_SIDE} cells a side")));
            } else if row == 0 {
                drawing.width = width as u16;
            } else if width != usize::from(drawing.width) {
                let first = drawing.width;
                return Err((
                    line,
                    format!("has {width} cells in this row and {first} in its first; all rows need the same number"),
                ));
            }
        }
        Ok(drawing)
    }

    /// The line of `text`, counted from 0, on which a row is drawn.
    pub fn line_of_row(text: &str, y: u16) -> usize {
        rows(text).nth(y.into()).map_or(0, |(line, _)| line)
    }

    pub fn from_fn(width: u16, height: u16, symbol: impl Fn(Cell) -> char) -> Self {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        Self { width, symbols: cells.map(symbol).collect() }
    }

    pub fn width(&self) -> u16 {
        self.width
    }

    pub fn height(&self) -> u16 {
        self.symbols.len().checked_div(self.width.into()).unwrap_or(0) as u16
    }

    /// Every cell with its symbol, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        let cells = (0..self.height()).flat_map(|y| (0..self.width).map(move |x| Cell { x, y }));
        cells.zip(self.symbols.iter().copied())
    }
}

fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty())
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (cell, symbol) in self.cells() {
            let gap = if cell.x > 0 || cell.y % 2 == 1 { " " } else { "" };
            let end = if cell.x + 1 == self.width { "\n" } else { "" };
            write!(f, "{gap}{symbol}{end}")?;
        }
        Ok(())
    }
}
