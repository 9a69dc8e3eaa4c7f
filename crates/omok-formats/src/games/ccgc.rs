//! The Chinese computer games championship:
//! `{[C5][first team][second team][result][date and place][event];B(J,10);W(L,10)}`.

use memchr::memmem;
use omok::{Color, Point, Record, Size, Step};

use super::{
    cut::{At, Context, Cut, Fault, Parser, Scope},
    vocabulary::results,
};
use crate::{
    cause::{GameCause, excerpt},
    limits,
};

const START: &[u8] = b"{[C5]";

pub fn starts_game(text: &[u8]) -> bool {
    text.starts_with(START)
}

/// In GBK, half of a character can look like a brace, but none stands after ASCII.
pub fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    if !starts_game(bytes) {
        return scope.stray(bytes);
    }
    let next = memmem::find(&bytes[1..], START).map_or(bytes.len(), |next| 1 + next);
    let close = bytes[..next].windows(2).position(|pair| pair[0].is_ascii() && pair[1] == b'}');
    scope.game(bytes, close.map_or(next, |before| before + 2), Parser::Text(parse))
}

fn parse(text: &str, _: &mut Context<'_>) -> Result<Record, Fault> {
    let game = text.strip_suffix('}').ok_or(GameCause::Unclosed { closer: "\"}\"" }.at(0))?;
    if game.len() > limits::GAME_ITEMS {
        return Err(GameCause::TooManyItems.at(0));
    }
    let (header, moves) =
        game.split_at(game.find("];").map_or(game.trim_end().len(), |end| end + 1));
    let expected = |example, part: &str| {
        GameCause::Expected { example, found: excerpt(part) }
            .at(part.as_ptr().addr() - text.as_ptr().addr())
    };
    let fields = header[2..]
        .strip_suffix(']')
        .ok_or_else(|| expected("{[C5][first][second][result][date][event];B(H,8)}", text))?;
    let mut record = Record::new(Size::FIFTEEN);
    for (key, value) in
        ["PB", "PW", "RE", "DT", "EV"].into_iter().zip(fields.split("][").skip(1).map(str::trim))
    {
        if key == "RE" {
            record.set_recorded(results::meaning(value).unwrap_or(None));
        }
        if !value.is_empty() {
            record.add_property(key, value);
        }
    }
    for part in moves.split(';').map(str::trim).filter(|part| !part.is_empty()) {
        let read = || {
            let (color, rest) = part.split_once('(')?;
            let color = Color::ALL
                [["B", "W"].iter().position(|letter| letter.eq_ignore_ascii_case(color.trim()))?];
            let (point, mark) = rest.split_once(')')?;
            // A program may add its opinion of the move.
            (mark.is_empty() || mark.trim_start().starts_with("MARK[") && !mark.contains('('))
                .then_some((color, point))
        };
        let (color, name) = read().ok_or_else(|| expected("B(H,8)", part))?;
        let point = Point::from_notation(&name.replace([',', ' '], ""), record.size());
        record.push(color, point.map_or(Step::Malformed(part), Step::Place));
    }
    Ok(record)
}
