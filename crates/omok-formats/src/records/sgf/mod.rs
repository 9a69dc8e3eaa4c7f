//! The Smart Game Format, as five-in-a-row programs really write it.

mod frame;
mod read;
mod scan;
mod write;

pub use frame::Framer;
pub use read::parse;
pub use scan::starts_game;
pub use write::write;

use omok::{Color, Point, Recorded, Size, Step};

/// Properties that only a game's first node has, and that the writer supplies itself.
const FILE_KEYS: [&str; 4] = ["GM", "FF", "CA", "SZ"];

#[inline]
fn point(value: &[u8], size: Size) -> Option<Point> {
    let &[x, y] = value else { return None };
    Some(Point::new(y.wrapping_sub(b'a'), x.wrapping_sub(b'a')))
        .filter(|&point| size.contains(point))
}

fn step(value: &str, size: Size) -> Step<'_> {
    match value.trim_ascii() {
        "" => Step::Pass,
        "tt" if size <= Size::NINETEEN => Step::Pass,
        trimmed => point(trimmed.as_bytes(), size).map_or(Step::Malformed(value), Step::Place),
    }
}

/// The meaning of `RE`. Words that name no colour, such as "won by a foul", have none.
fn result(value: &str) -> Option<Recorded> {
    let value = value.trim().to_ascii_lowercase();
    let (winner, how) = value.split_once('+').unwrap_or((&value, ""));
    match (winner.trim(), how.trim()) {
        (_, "draw") | ("0" | "draw" | "jigo" | "和棋" | "和局" | "무승부", "") => {
            Some(Recorded::Draw)
        }
        ("b" | "black" | "黑胜" | "黑勝" | "흑승", _) => Some(Recorded::Win(Color::Black)),
        ("w" | "white" | "白胜" | "白勝" | "백승", _) => Some(Recorded::Win(Color::White)),
        _ => None,
    }
}

/// The shortest standard spelling of a result.
const fn spell_result(recorded: Recorded) -> &'static str {
    match recorded {
        Recorded::Win(Color::Black) => "B+",
        Recorded::Win(Color::White) => "W+",
        Recorded::Draw => "0",
    }
}
