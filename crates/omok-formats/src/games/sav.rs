//! Yixin's `.sav`: lines for the height, the width and the number of moves, then `row column` from 0.

use omok::{Color, Record, Step};

use super::{
    cut::{At, Context, Cut, Fault, Parser, Scope, square_size},
    numbered,
};
use crate::{
    cause::{GameCause, excerpt},
    lines,
};

pub fn starts_game(text: &[u8]) -> bool {
    let mut lines = lines::from(text, 0).map(|line| String::from_utf8_lossy(&text[line]));
    let [Some(height), Some(width), Some(count)] = [(); 3].map(|()| lines.next()) else {
        return false;
    };
    height == width
        && square_size(&height).is_ok_and(|_| {
            !height.contains(|c: char| c.is_ascii_punctuation() || c.is_alphabetic())
        })
        && count.trim().parse::<u16>().is_ok()
        && lines.next().is_none_or(|first| first.split_whitespace().count() == 2)
}

/// The moves go on up to the next line with a single number, which starts another game.
pub fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    let next = lines::from(bytes, 0).skip(3).find(|line| starts_game(&bytes[line.start..]));
    scope.game(bytes, next.map_or(bytes.len(), |line| line.start), Parser::Text(parse))
}

fn parse(text: &str, _: &mut Context<'_>) -> Result<Record, Fault> {
    let expected = |example, line: &str| {
        GameCause::Expected { example, found: excerpt(line) }
            .at(line.as_ptr().addr() - text.as_ptr().addr())
    };
    let lines = numbered::split(text)?;
    let [height, width, count, moves @ ..] = &lines[..] else {
        return Err(expected("15, 15 and 9 on three lines", text));
    };
    let mut record =
        Record::new(square_size(&format!("{height}x{width}")).map_err(|cause| cause.at(0))?);
    for (line, color) in moves.iter().zip(Color::ALL.into_iter().cycle()) {
        let numbers = line
            .split_once([' ', '\t'])
            .and_then(|(row, col)| Some((col.trim().parse().ok()?, row.parse().ok()?)));
        let (col, row) = numbers.ok_or_else(|| expected("7 7", line))?;
        record.push(
            color,
            numbered::point(col, row, 0, record.size()).map_or(Step::Malformed(line), Step::Place),
        );
    }
    match count.parse().map_err(|_| expected("9", count))? {
        promised if promised != moves.len() => Err(Fault {
            cause: GameCause::MoveCount { promised, found: moves.len() }.into(),
            ..expected("", count)
        }),
        _ => Ok(record),
    }
}
