//! Games as JSON: an object is its `board` if it has one, and else its `moves`. A list is moves.

mod own;

use std::borrow::Cow;

use omok::{Board, Color, Outcome, Record, Setup, Size, Step};
use serde_json::value::RawValue;

pub use self::own::write;
use super::{
    cut::{At, Context, Cut, Cutter, Fault, Finish, Parser, Scope},
    facts::{Facts, Key},
    numbered, typed,
};
use crate::{
    boards::board_in_json,
    cause::{Cause, GameCause, excerpt},
    error::ReadError,
    json::{self, Next, Object, Values},
    lines,
    options::Options,
};

const OWN: &[u8] = b"{\"omok\":";

/// Whether the objects at the start of some JSON are bare boards, or else games. `None` until the
/// first has arrived.
pub fn start(head: &[u8], is_all: bool) -> Option<Result<bool, ReadError>> {
    let (mut values, mut at, mut found) = (Values::default(), lines::skip_blanks(head, 0), None);
    while at < head.len() && !head[at..].starts_with(OWN) {
        let length = match values.next(&head[at..], is_all) {
            Next::Skip(length) => length,
            Next::Value(length) => {
                let text = String::from_utf8_lossy(&head[at..at + length]);
                let Ok(object) = json::object(&text) else { return Some(Ok(false)) };
                let has_rule = object.keys().any(|key| Key::named(key) == Some(Key::Rule));
                match (json::board(&object), moves_of(&object)) {
                    (None, None) if found.is_none() => {
                        return Some(Err(ReadError::anywhere(json::other_keys(&object))));
                    }
                    (Some(_), _) if !has_rule => found = Some(Ok(true)),
                    _ => return Some(Ok(false)),
                }
                length
            }
            Next::Broken { .. } => return found.or(Some(Ok(false))),
            Next::More => return found,
        };
        at = lines::skip_blanks(head, at + length);
    }
    found.filter(|_| at == head.len()).or((is_all || at < head.len()).then_some(Ok(false)))
}

fn moves_of<'a>(object: &Object<'a>) -> Option<&'a RawValue> {
    let moves = object.get("moves").copied().filter(|moves| moves.get().starts_with(['[', '"']))?;
    let objects = serde_json::from_str::<Vec<Object<'_>>>(moves.get()).unwrap_or_default();
    objects.first().is_none_or(|first| json::coordinates(first).is_some()).then_some(moves)
}

#[derive(Default)]
pub struct Games(Values);

impl Cutter for Games {
    fn cut(&mut self, bytes: &[u8], scope: &Scope<'_>) -> Cut {
        let line = lines::whole(bytes, scope.is_last);
        // Our own lines need not be parsed twice.
        match line.map(|end| bytes[..end].trim_ascii_end()) {
            Some(line) if line.starts_with(OWN) && line.ends_with(b"}") && !self.0.is_in_array => {
                return Cut::Game(
                    line.len(),
                    Parser::Text(|text, context| {
                        own::parse(text, context.options).map_err(|cause| cause.at(0))
                    }),
                );
            }
            _ if !b"{[],".contains(&bytes[0]) => return line.map_or(Cut::More, Cut::Stray),
            _ => {}
        }
        match self.0.next(bytes, scope.is_last) {
            Next::Value(length) => Cut::Game(length, Parser::Text(parse)),
            Next::Skip(length) => Cut::Skip(length),
            Next::Broken { length, offset, cause } => Cut::broken(length, cause.at(offset)),
            Next::More => Cut::More,
        }
    }

    fn finish(&mut self) -> Finish {
        if self.0.is_in_array {
            Finish::Game(Box::new(Err(GameCause::EndsEarly { missing: "\"]\"" }.at(0))))
        } else {
            Finish::Nothing
        }
    }
}

fn parse(text: &str, context: &mut Context<'_>) -> Result<Record, Fault> {
    let options = context.options;
    let game = || -> Result<Record, Cause> {
        if text.starts_with('[') {
            let mut record = Record::new(options.size_or_default());
            return push_moves(&mut record, text, Color::Black, options).map(|()| record);
        }
        let object = json::object(text)?;
        if object.contains_key("omok") {
            own::parse(text, options)
        } else {
            record(&object, options)
        }
    };
    game().map_err(|cause| cause.at(0))
}

/// A string's text, or any other value as it is written. `None` for `null`, a list or an object.
fn scalar(value: &RawValue) -> Option<Cow<'_, str>> {
    match value.get().as_bytes()[0] {
        b'"' => serde_json::from_str(value.get()).ok(),
        b'[' | b'{' | b'n' => None,
        _ => Some(value.get().into()),
    }
}

fn record(object: &Object<'_>, options: &Options) -> Result<Record, Cause> {
    let (mut facts, board) = (Facts::default(), json::board(object));
    let is_play = |key: &str| {
        matches!(key, "moves" | "turn" | "v")
            || key == "passes" && object.contains_key("v")
            || key == "board" && board.is_some()
    };
    for (key, value) in object.iter().filter(|(key, _)| !is_play(key)) {
        match (scalar(value), Key::named(key)) {
            (Some(value), _) => facts.set_named(key, &value)?,
            // Such as a rule that is an object, or a colour's list of stones.
            (None, Some(_)) if board.is_none() && value.get() != "null" => {
                return Err(GameCause::bad_value(key, value.get()).into());
            }
            (None, _) => {}
        }
    }
    let turn = object.get("turn").and_then(|turn| scalar(turn)?.parse().ok());
    let is_saved_game = is_saved_game(object, turn)?;
    let board = board.map(|board| board_of(board, is_saved_game, options)).transpose()?;
    if let Some(board) = &board {
        facts.set(Key::Size, &board.size().to_string())?;
    }
    let Some(moves) = moves_of(object).filter(|_| board.is_none() || is_saved_game) else {
        let mut record = facts.record(options);
        set_up(&mut record, board.as_ref().ok_or_else(|| json::other_keys(object))?, turn);
        return Ok(record);
    };
    if let Some(text) = scalar(moves) {
        return Ok(typed::one_game(&text, &facts, options)?);
    }
    let (mut record, first) =
        (facts.record(options), turn.filter(|_| is_saved_game).unwrap_or(Color::Black));
    if is_saved_game {
        add_ending(&mut record, object)?;
    }
    if board.is_some() || first == Color::White {
        let board = board.unwrap_or(Board::new(record.size()));
        set_up(&mut record, &board, Some(first));
    }
    push_moves(&mut record, moves.get(), first, options).map(|()| record)
}

/// The JavaScript package saves a game as its start and the moves from there, with a version.
fn is_saved_game(object: &Object<'_>, turn: Option<Color>) -> Result<bool, GameCause> {
    let Some(version) = object.get("v").filter(|_| turn.is_some() || object.contains_key("ending"))
    else {
        return Ok(false);
    };
    let bad = |key| GameCause::bad_value(key, object.get(key).map_or("null", |value| value.get()));
    match version.get().parse::<u64>() {
        Ok(1 | 2) => turn.map(|_| true).ok_or_else(|| bad("turn")),
        Ok(later @ 3..) => Err(GameCause::Version { found: later.to_string() }),
        _ => Err(bad("v")),
    }
}

/// What a saved game of version 2 has beside its moves.
fn add_ending(record: &mut Record, game: &Object<'_>) -> Result<(), Cause> {
    if let Some(ending) = game.get("ending") {
        let fields = json::object(ending.get())?;
        let field = |key| fields.get(key).and_then(|value| scalar(value));
        let winner = field("winner").and_then(|name| name.parse().ok());
        let outcome = Outcome::off_board(&field("reason").unwrap_or_default(), winner);
        record.set_ending(outcome.ok_or_else(|| GameCause::bad_value("ending", ending.get()))?);
    }
    if game.get("passes").is_some_and(|passes| passes.get() == "false") {
        record.add_property(Record::WITHOUT_PASSES.0, Record::WITHOUT_PASSES.1);
    }
    Ok(())
}

fn board_of(value: &RawValue, is_saved_game: bool, options: &Options) -> Result<Board, Cause> {
    if !is_saved_game {
        return board_in_json(value, options).map_err(|error| error.facts().clone());
    }
    let cells: Vec<i8> = serde_json::from_str(value.get()).map_err(|error| json::broken(&error))?;
    let board =
        Size::new(cells.len().isqrt()).ok().and_then(|size| Board::from_cells(&cells, size).ok());
    Ok(board.ok_or_else(|| GameCause::bad_value("board", value.get()))?)
}

fn set_up(record: &mut Record, board: &Board, turn: Option<Color>) {
    record.add_stones(board);
    turn.into_iter().for_each(|turn| record.add_setup(Setup::Turn(turn)));
}

/// A move is a name, a pair, or an object with `x` and `y` or `row` and `col`, which count from 0.
fn push_moves(
    record: &mut Record,
    list: &str,
    first: Color,
    options: &Options,
) -> Result<(), Cause> {
    let moves: Vec<&RawValue> = serde_json::from_str(list).map_err(|error| json::broken(&error))?;
    // A list whose moves count from 1 has nothing in its first place.
    let moves = moves
        .split_first()
        .filter(|(first, _)| first.get() == "null")
        .map_or(&moves[..], |(_, rest)| rest);
    let mut sides = [None, None];
    for (index, value) in moves.iter().enumerate() {
        let (text, at, size) = (value.get(), index + 1, record.size());
        let color = if index % 2 == 0 { first } else { !first };
        let object = text.starts_with('{').then(|| json::object(text)).transpose()?;
        let side = object
            .iter()
            .flat_map(|object| ["color", "colour", "player", "side"].map(|key| object.get(key)))
            .flatten()
            .next();
        if let Some(side) = side.and_then(|side| scalar(side)) {
            let named =
                typed::color(&side).or((side == "2" || side == "-1").then_some(Color::White));
            let is_new =
                *sides[index % 2].get_or_insert(side.to_string()) != side || sides[0] == sides[1];
            if is_new || named.is_some_and(|named| named != color) {
                return Err(GameCause::OutOfTurn { at, color: !color }.into());
            }
        }
        let pair = match &object {
            Some(object) => json::coordinates(object),
            None => serde_json::from_str::<[&RawValue; 2]>(text).ok(),
        };
        match (
            scalar(value).filter(|_| text.starts_with('"')),
            pair.map(|pair| {
                pair.map(|number| {
                    number.get().trim_matches('"').trim_end_matches(".0").parse::<i64>()
                })
            }),
        ) {
            (Some(name), _) => record.push(color, typed::step(name.trim(), size, options.origin)),
            (_, Some([Ok(x), Ok(y)])) => {
                let point = u8::try_from(x)
                    .ok()
                    .zip(u8::try_from(y).ok())
                    .and_then(|(x, y)| numbered::point(x, y, 0, size));
                record.push(color, point.map_or(Step::Malformed(&format!("{x},{y}")), Step::Place));
            }
            _ => return Err(GameCause::NotAMove { at, text: excerpt(text) }.into()),
        }
    }
    Ok(())
}
