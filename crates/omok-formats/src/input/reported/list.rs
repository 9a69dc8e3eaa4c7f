//! Lines of moves, with or without labels, as one game or several.

use omok::{Board, Color, Record, Rule, Setup, Size, Step};
use serde_json::{Map, Value};

use super::{
    Reading, Remark, Report, Topic,
    line::{self, Line, Moves},
    lines, passed_over,
    remark::excerpt,
};
use crate::records::{Options, Origin, Rounds, parse_moves};

/// The moves of one line.
struct Row<'a> {
    line: u64,
    text: &'a str,
    label: &'a str,
    moves: Moves,
    /// The settings as the lines above left them.
    size: Option<Size>,
    rule: Option<Rule>,
}

pub(super) fn read(text: &str, options: Options) -> Reading {
    let statements = statements(text);
    let (mut rows, mut others, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    let (mut size, mut rule, mut failure, mut has_settings) = (None, None, None, false);
    for (line, text) in statements.iter().map(|(line, text)| (*line, text.as_str())) {
        match Line::read(text) {
            Line::Moves { label, moves } => rows.push(Row { line, text, label, moves, size, rule }),
            Line::Size(text) => {
                size = line::size(text).map_err(|topic| failure = Some(topic.at(line))).ok();
                has_settings = true;
            }
            Line::Rule(name) => {
                rule = line::rule(name).map_err(|topic| remarks.push(topic.at(line))).ok();
                has_settings = true;
            }
            Line::Other => others.push((line, text)),
        }
    }
    // A setting may also follow the moves that it is meant for.
    for row in &mut rows {
        (row.size, row.rule) = (row.size.or(size).or(options.size), row.rule.or(rule));
    }

    let sheets = sheets(&rows);
    let shape = Shape::of(&rows, sheets);
    let first = rows.first()?;
    let is_plain =
        matches!(&first.moves, Moves::Names(names, _) if names.len() == first.text.len());
    let are_sheets = sheets > Some(1) && others.is_empty();
    if !has_settings && (are_sheets || is_plain && shape != Shape::OneGame) {
        // Those are move strings, which a reader of records streams.
        return None;
    }
    if shape == Shape::GameALine && rows.iter().any(|row| row.moves.len() > 1) {
        // Such as `Best move: h9` below a position.
        others.extend(
            rows.extract_if(.., |row| row.moves.len() == 1).map(|row| (row.line, row.text)),
        );
    }
    // Among moves that follow one another, a line with a number in it is likelier a mistyped move,
    // and to pass over one would swap the colours of the rest.
    let (top, bottom) = (rows.first()?.line, rows.last()?.line);
    let is_slip = |&&(line, text): &&(u64, &str)| {
        let is_like_a_pair = text.matches(',').count() == 1 && !text.contains(' ');
        shape == Shape::OneGame
            && text.contains(char::is_numeric)
            && ((top..bottom).contains(&line) || is_like_a_pair)
    };
    remarks.extend(passed_over(&others)?);
    let slip =
        others.iter().find(is_slip).map(|&(line, text)| Topic::NoPoint(excerpt(text)).at(line));
    if let Some(remark) = failure.or(slip) {
        return Some(Err(remark));
    }
    remarks.extend(assumption(&rows)?);

    let games = rows.chunks(if shape == Shape::GameALine { 1 } else { rows.len() });
    let report = |rows| {
        let record = record(rows, shape, options.origin)?;
        Ok(Report { record, remarks: std::mem::take(&mut remarks) })
    };
    Some(games.map(report).collect())
}

/// The lines, except that an open bracket keeps them together and a JSON object gives one a field.
fn statements(text: &str) -> Vec<(u64, String)> {
    let (mut statements, mut depth) = (Vec::<(u64, String)>::new(), 0_usize);
    for (number, line) in lines(text) {
        match statements.last_mut() {
            Some((_, open)) if depth > 0 => open.extend([" ", line]),
            _ => statements.push((number, line.to_owned())),
        }
        depth = (depth + line.matches(['[', '{']).count())
            .saturating_sub(line.matches([']', '}']).count());
    }
    let object = |text: &str| -> Option<Map<String, Value>> {
        text.starts_with('{').then(|| serde_json::from_str(text).ok())?
    };
    let fields = |(number, text): (u64, String)| match object(&text) {
        Some(fields)
            if matches!(Line::read(&text), Line::Other | Line::Rule(_) | Line::Size(_)) =>
        {
            // Settings apply to what follows them.
            let fields = fields.iter().map(|(key, value)| (number, format!("{key}: {value}")));
            let (settings, others): (Vec<_>, _) = fields
                .partition(|(_, text)| matches!(Line::read(text), Line::Rule(_) | Line::Size(_)));
            [settings, others].concat()
        }
        _ => vec![(number, text)],
    };
    statements.into_iter().flat_map(fields).collect()
}

/// How many score sheets the rows are. `None` unless all of them are numbered rounds.
fn sheets(rows: &[Row<'_>]) -> Option<usize> {
    let of = |row: &Row<'_>| Rounds::of(row.text).filter(|_| matches!(row.moves, Moves::Names(..)));
    let rounds: Vec<Rounds> = rows.iter().map(of).collect::<Option<_>>()?;
    Some(rounds.chunk_by(|above, below| below.follow(above)).count())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    GameALine,
    /// A move or some numbered rounds on each line.
    OneGame,
    /// Each colour's stones, in no order of play.
    Stones,
}

impl Shape {
    fn of(rows: &[Row<'_>], sheets: Option<usize>) -> Shape {
        let all = |test: &dyn Fn(&Row<'_>) -> bool| rows.len() > 1 && rows.iter().all(test);
        let is_numbered = |row: &Row<'_>| row.text.starts_with(|c: char| c.is_ascii_digit());
        let is_rounds = |row: &Row<'_>| row.moves.len() <= 2 || sheets == Some(1);
        let is_move_string =
            |row: &Row<'_>| matches!(row.moves, Moves::Names(..)) && row.label.is_empty();
        if all(&|row| row.moves.len() == 1) && !all(&is_move_string) {
            Shape::OneGame
        } else if all(&|row| line::color(row.label).is_some()) {
            Shape::Stones
        } else if all(&|row| is_rounds(row) && is_numbered(row) && !row.label.is_empty()) {
            Shape::OneGame
        } else {
            Shape::GameALine
        }
    }
}

/// What has to be said of the way that the rows are read. `None` if they are too little to go on.
fn assumption(rows: &[Row<'_>]) -> Option<Option<Remark>> {
    let topic = |row: &Row<'_>| match row.moves {
        Moves::Pairs { keyed_by_row: true, .. } => Some(Topic::RowsFromZero),
        Moves::Pairs { .. } => Some(Topic::PairsFromZero),
        Moves::Names(..) => None,
    };
    // `3 2` is also the second line of an answer, and `Version: v2` is prose.
    let is_enough =
        rows.len() > 1 || rows[0].moves.len() > 1 || rows[0].label.to_lowercase().contains("pos");
    is_enough.then(|| rows.iter().find_map(|row| Some(topic(row)?.at(row.line))))
}

fn record(rows: &[Row<'_>], shape: Shape, origin: Origin) -> Result<Record, Remark> {
    let size = rows[0].size.unwrap_or(Size::FIFTEEN);
    let (mut record, mut stones, mut turn) = (Record::new(size), Board::new(size), Color::Black);
    record.set_rule(rows[0].rule);
    for row in rows {
        let no_point = |text| Topic::NoPoint(excerpt(text)).at(row.line);
        let mut steps = Record::new(size);
        match &row.moves {
            Moves::Names(text, _) => {
                steps = parse_moves(text, size, origin).map_err(|_| no_point(text))?
            }
            Moves::Pairs { pairs, .. } => pairs.iter().for_each(|pair| pair.push(turn, &mut steps)),
        }
        record.set_recorded(steps.recorded());
        turn = line::color(row.label).filter(|_| shape != Shape::GameALine).unwrap_or(turn);
        for (_, step) in steps.moves() {
            match (shape, step) {
                (Shape::GameALine | Shape::OneGame, _) => {
                    record.push(turn, step);
                    turn = !turn;
                }
                (Shape::Stones, Step::Place(point)) => {
                    if stones.get(point).is_some() || stones.set(point, Some(turn)).is_err() {
                        return Err(
                            Topic::ListedTwice(point.notation(size).to_string()).at(row.line)
                        );
                    }
                    record.add_setup(Setup::Stone(point, Some(turn)));
                }
                (Shape::Stones, Step::Malformed(text)) => {
                    return Err(Topic::NoPoint(excerpt(text)).at(row.line));
                }
                (Shape::Stones, Step::Pass) => return Err(no_point("pass")),
            }
        }
    }
    Ok(record)
}
