//! Gomotur's `.rec`: two names, `x,y,milliseconds` lines counted from 0, and perhaps an end code.

use omok::Record;

use super::{
    cut::{At, Context, Cut, Fault, Parser, Scope},
    numbered,
};
use crate::{
    cause::{GameCause, excerpt},
    lines, name,
};

pub fn cut(bytes: &[u8], scope: &Scope<'_>) -> Cut {
    for (names, line) in lines::from(bytes, 0).take(3).enumerate() {
        let text = &bytes[line.clone()];
        if numbered::is_move_like(text) {
            return scope.game(
                bytes,
                numbered::end_of_moves(bytes, line.start, 0),
                Parser::Text(parse),
            );
        } else if names == 2 && numbered::holds_end_code(text) {
            return scope.game(bytes, line.end, Parser::Text(parse));
        } else if lines::starts_games(&String::from_utf8_lossy(text)) {
            break;
        }
    }
    scope.stray(bytes)
}

/// Gomotur names a file `NNNNxxxxNN`: the two engines' numbers and the starts of their names, then
/// the game's number. They take turns to start, and the name lines keep their order.
fn second_moved_first(stem: &str) -> bool {
    let is_number = |part: &[u8]| part.iter().all(u8::is_ascii_digit);
    let stem = stem.as_bytes();
    stem.len() == 10
        && is_number(&stem[..4])
        && !is_number(&stem[4..8])
        && is_number(&stem[8..])
        && stem[9].is_multiple_of(2)
}

fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    let lines = numbered::split(text)?;
    let names =
        lines.iter().take(2).take_while(|line| !numbered::is_move_like(line.as_bytes())).count();
    let (names, rest) = lines.split_at(names);
    let (moves, end_code) = match rest {
        [moves @ .., last] if numbered::is_end_code(last) => (moves, Some(last)),
        moves => (moves, None),
    };
    let is_empty_game = names.len() == 2 && moves.is_empty() && end_code.is_some();
    if !is_empty_game && !moves.iter().any(|line| numbered::split_move(line).is_some()) {
        return Err(GameCause::Expected { example: "7,7,0", found: excerpt(text) }.at(0));
    }
    let mut record = Record::new(numbered::size_for(moves, 0, context.options));
    let keys: &[&str] = match names {
        [_, _] if second_moved_first(name::stem(context.name)) => &["PW", "PB"],
        [_, _] => &["PB", "PW"],
        _ => &["SEATS"],
    };
    keys.iter().zip(names).for_each(|(key, name)| record.add_property(key, name));
    if let Some(code) = end_code {
        record.add_property("ENDCODE", code);
    }
    numbered::push_moves(&mut record, moves, 0);
    Ok(record)
}
