//! Runs the first stages, so that the tests of the next can start from text.

use super::{
    BoardError, Front, Stones,
    lattice::{Finder, Habit, Lattice},
    lexicon::Lexicon,
    role::Row,
    text::Piece,
};

fn pieces_with(text: &str, stones: &Stones, mut see: impl FnMut(Piece<'_>)) {
    let mut front = Front::new(stones);
    let mut take = |piece: Piece<'_>| {
        see(piece);
        Ok(())
    };
    for (number, line) in (1..).zip(text.lines()) {
        front.push(number, line, line.len() + 1, &mut take).unwrap();
    }
    front.cutter.finish(&mut take).unwrap();
}

pub fn pieces(text: &str, see: impl FnMut(Piece<'_>)) {
    pieces_with(text, &Stones::default(), see);
}

/// What `see` makes of the first lattice, or the first error.
pub fn lattice<T>(
    text: &str,
    stones: &Stones,
    see: impl Fn(&Lattice<'_>) -> Result<T, BoardError>,
) -> Result<T, String> {
    let mut finder = Finder::new(Lexicon::new(stones).stones(), Habit::default());
    let mut results = Vec::new();
    pieces_with(&format!("{text}The end"), stones, |piece| {
        let row = Row::new(piece);
        let found = finder.push(&row, finder.role_of(&row)).map_err(|broken| broken.error);
        results.extend(found.transpose().map(|found| see(&found?.lattice)));
    });
    results.remove(0).map_err(|error| error.to_string())
}
