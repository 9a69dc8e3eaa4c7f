//! What keys and values mean, on which the reader and the writer must agree.

use omok::{Color, Point, Recorded, Size, Step};

/// Properties that only a game's first node has, and that the writer supplies itself.
pub const FILE_KEYS: [&str; 4] = ["GM", "FF", "CA", "SZ"];

/// Properties that describe the whole game, in whichever node they stand.
pub const GAME_KEYS: [&str; 12] =
    ["RE", "RU", "PB", "PW", "BR", "WR", "GN", "EV", "RO", "DT", "PC", "GC"];

#[inline]
pub fn point(value: &[u8], size: Size) -> Option<Point> {
    let &[x, y] = value else { return None };
    Some(Point::new(y.wrapping_sub(b'a'), x.wrapping_sub(b'a')))
        .filter(|&point| size.contains(point))
}

pub fn step(value: &str, size: Size) -> Step<'_> {
    match value.trim_ascii() {
        "" => Step::Pass,
        "tt" if size <= Size::NINETEEN => Step::Pass,
        trimmed => point(trimmed.as_bytes(), size).map_or(Step::Malformed(value), Step::Place),
    }
}

/// The shortest standard spelling of a result.
pub const fn spell_result(recorded: Recorded) -> &'static str {
    match recorded {
        Recorded::Win(Color::Black) => "B+",
        Recorded::Win(Color::White) => "W+",
        Recorded::Draw => "0",
    }
}
