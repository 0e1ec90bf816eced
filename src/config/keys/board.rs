//! A peg solitaire board as it is drawn in a world file.

use crate::hex::{Cell, Drawing};

/// A board's holes fit the bits of a `u128`.
const MAX_HOLES: usize = 128;

/// The English board.
pub(crate) const ENGLISH: &str = "\
- - o o o - -
- - o o o - -
o o o o o o o
o o o . o o o
o o o o o o o
- - o o o - -
- - o o o - -
";

/// A hole, and whether the game starts with a peg in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hole {
    pub at: Cell,
    pub has_peg: bool,
}

/// Reads the holes of a drawing, row by row: `o` is a peg, `.` an empty hole and `-` no hole.
pub(crate) fn holes(drawing: &str) -> Result<Vec<Hole>, String> {
    // Indentation means nothing, so a short row is most likely one whose `-` were left out.
    let drawing = Drawing::parse(drawing).map_err(|(_, why)| format!("{why}, with - where there is no hole"))?;
    let mut holes = Vec::new();
    for (at, sign) in drawing.cells().filter(|&(_, sign)| sign != '-') {
        if !matches!(sign, 'o' | 'O' | '.') {
            return Err(format!("has {sign:?} at {at}; allowed are o (a peg), . (an empty hole) and - (no hole)"));
        } else if holes.len() == MAX_HOLES {
            return Err(format!("is over the limit of {MAX_HOLES} holes"));
        }
        holes.push(Hole { at, has_peg: sign != '.' });
    }
    if holes.iter().any(|hole| hole.has_peg) { Ok(holes) } else { Err("has no peg; draw one as o".into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_drawing_is_explained() {
        let many = "o".repeat(129);
        for (drawing, words) in [
            ("o o x", "has 'x' at [2, 0]"),
            ("o o o\n o .", "with - where there is no hole"),
            (". . .", "no peg"),
            ("", "no peg"),
            (&many, "limit of 128 holes"),
        ] {
            let message = holes(drawing).unwrap_err();
            assert!(message.contains(words), "{message}");
        }
    }
}
