//! Makes one game of some lines of moves. Numbers must run without a gap, colours must alternate, and
//! each row but the last must have as many moves as the others.

use omok::{Color, Record, Step};

use super::{
    line::{Line, Moves},
    tokens::{self, Spot, Word},
};
use crate::{
    cause::{GameCause, excerpt},
    games::{
        cut::{At, Fault, Parsed},
        facts::Facts,
    },
    options::Options,
};

/// The moves after one number, or on one line if there are no numbers.
struct Round {
    offset: usize,
    number: Option<u32>,
    moves: usize,
    column: Option<usize>,
}

/// The game of one line, one cell or one string.
pub fn one_game(text: &str, facts: &Facts, options: &Options) -> Result<Record, GameCause> {
    let mut record = facts.record(options);
    if push_plain(text.as_bytes(), &mut record, options) {
        return Ok(record);
    }
    let moves = match Line::read(&text.replace(['\n', '\r'], " ")) {
        Line::Moves(moves) => moves,
        Line::Blank => Moves::default(),
        Line::Link(link) => return link.record(facts, options),
        _ => return Err(GameCause::NotAMove { at: 1, text: excerpt(text) }),
    };
    build(&[(0, moves)], facts, options).map(|parsed| parsed.record).map_err(|(_, cause)| cause)
}

/// The usual line: points on the board, perhaps with spaces or commas. False if it has anything else.
#[inline]
fn push_plain(mut bytes: &[u8], record: &mut Record, options: &Options) -> bool {
    let (size, mut color) = (record.size(), Color::Black);
    loop {
        match tokens::name(bytes)
            .and_then(|(spot, length)| Some((spot.step(size, options.origin)?, length)))
        {
            Some((step, length)) => {
                record.push(color, step);
                (bytes, color) = (&bytes[length..], !color);
            }
            None if matches!(bytes, [b' ' | b',', ..]) => bytes = &bytes[1..],
            None => return bytes.is_empty(),
        }
    }
}

/// Each line comes with its offset.
pub fn game(lines: &[(usize, Moves)], facts: &Facts, options: &Options) -> Result<Parsed, Fault> {
    build(lines, facts, options).map_err(|(offset, cause)| cause.at(offset))
}

fn build(
    lines: &[(usize, Moves)],
    facts: &Facts,
    options: &Options,
) -> Result<Parsed, (usize, GameCause)> {
    let rounds = check_rounds(lines).err();
    let (mut record, mut move_offsets, mut turn) =
        (facts.record(options), Vec::new(), Color::Black);
    for (offset, line) in
        lines.iter().take_while(|(offset, _)| rounds.as_ref().is_none_or(|(at, _)| offset <= at))
    {
        let mut colors = line
            .words
            .iter()
            .filter_map(|word| if let Word::Color(color) = word { Some(*color) } else { None })
            .peekable();
        let has_colors = colors.peek().is_some();
        for &word in &line.words {
            let at = move_offsets.len() + 1;
            match word {
                Word::Move(_)
                    if has_colors
                        && colors.next() != Some(turn)
                        && rounds.as_ref().is_none_or(|(at, _)| at != offset) =>
                {
                    return Err((*offset, GameCause::OutOfTurn { at, color: !turn }));
                }
                Word::Move(spot) => {
                    push(&mut record, turn, spot, options);
                    move_offsets.push(*offset);
                    turn = !turn;
                }
                Word::Score(recorded) => record.set_recorded(Some(recorded)),
                Word::Other => {
                    return Err((
                        *offset,
                        GameCause::NotAMove { at, text: line.stranger.clone().unwrap_or_default() },
                    ));
                }
                Word::Number(_) | Word::Color(_) => {}
            }
        }
        if let Some(color) = colors.next().filter(|_| rounds.is_none()) {
            return Err((
                *offset,
                GameCause::NotAMove { at: move_offsets.len() + 1, text: excerpt(color.name()) },
            ));
        }
    }
    rounds.map_or(Ok(Parsed { record, move_offsets }), Err)
}

pub fn push(record: &mut Record, color: Color, spot: Spot, options: &Options) {
    match spot.step(record.size(), options.origin) {
        Some(step) => record.push(color, step),
        None => record.push(color, Step::Malformed(&spot.spelling())),
    }
}

fn check_rounds(lines: &[(usize, Moves)]) -> Result<(), (usize, GameCause)> {
    let is_numbered = lines.iter().any(|(_, line)| line.numbers().next().is_some());
    let mut rounds = Vec::<Round>::new();
    for &(offset, ref line) in lines {
        let (before, is_wrapped) =
            (rounds.len(), rounds.last().is_some_and(|last| last.column.is_none()));
        // A line may go on with the last of several rounds on the line above.
        if line.number().is_none()
            && !(is_numbered && (is_wrapped || line.numbers().next().is_some() && before > 0))
        {
            rounds.push(Round { offset, number: None, moves: 0, column: Some(line.column) });
        }
        for word in &line.words {
            match (word, rounds.len() == before, rounds.last_mut()) {
                (&Word::Number(number), is_first, _) => {
                    let column = (is_first && line.number().is_some()).then_some(line.column);
                    rounds.push(Round { offset, number: Some(number), moves: 0, column });
                }
                (Word::Move(_), _, Some(round)) => round.moves += 1,
                _ => {}
            }
        }
    }
    // A single number before a whole game is its label.
    let [earlier @ .., _] = &rounds[..] else { return Ok(()) };
    if earlier.is_empty()
        && (rounds[0].moves > 2 || rounds[0].number.is_none_or(|number| number <= 1))
    {
        return Ok(());
    }
    let votes = |moves| earlier.iter().filter(|round| round.moves == moves).count();
    let is_wrapped = !is_numbered && 2 * (votes(1) + votes(2)) < earlier.len();
    let wanted = if votes(1) > votes(2) { 1 } else { 2 };
    let first = rounds[0].number.filter(|&first| first == 0).unwrap_or(1);
    for (index, (round, due)) in rounds.iter().zip(first..).enumerate().filter(|_| !is_wrapped) {
        let is_last = index == earlier.len();
        // In a spreadsheet, White's move alone in a row stands in the second column.
        let is_shifted = wanted == 2 && round.moves == 1 && round.column > rounds[0].column;
        if is_numbered && round.number != Some(due) {
            return Err((round.offset, GameCause::Number { found: round.number, wanted: due }));
        } else if round.moves != wanted && !(is_last && round.moves == 1 && !is_shifted) {
            return Err((round.offset, GameCause::Round { found: round.moves, wanted }));
        }
    }
    Ok(())
}
