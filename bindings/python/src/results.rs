//! The libraries' results as the classes of `_results.py`.

use omok::{Analysis, Answer, Line, Outcome, Reason, Ruling, Size, Verdict, Win};
use omok_explain::{AuditReport, Coordinates, Explanation, Language, Position};
use omok_formats::records::Entry;
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use serde::Serialize;

use crate::{
    arguments::{Side, named},
    errors,
    objects::{Object, class, point_object, point_objects},
    points,
};

/// `build!(py, Class { field: value, ... })` calls a class with keywords.
macro_rules! build {
    ($py:expr, $class:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let fields = PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, stringify!($field)), $value)?;)*
        class($py, stringify!($class))?.call((), Some(&fields))
    }};
}

/// The name that an enum has in JSON.
fn name(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(str::to_owned)
}

fn each<'py, T>(
    py: Python<'py>,
    items: &[T],
    convert: impl Fn(&T) -> Object<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.iter().map(convert).collect::<PyResult<Vec<_>>>()?)
}

fn line<'py>(py: Python<'py>, line: &Line, size: Size) -> Object<'py> {
    build!(
        py,
        Line {
            color: line.color().name(),
            anchor: point_object(py, line.anchor(), size)?,
            direction: line.direction().name(),
            length: line.length(),
            status: name(line.status()),
            stones: point_objects(py, line.stones(), size)?,
        }
    )
}

pub fn verdict<'py>(py: Python<'py>, of: &Verdict, size: Size, win: Option<Win>) -> Object<'py> {
    build!(
        py,
        Verdict {
            size: size.get(),
            rule: of.rule().name(),
            winner: win.map(|win| win.color.name()),
            anchor: win.map(|win| point_object(py, win.anchor, size)).transpose()?,
            conflict: of.decision().is_conflict(),
            lines: each(py, of.lines(), |one| line(py, one, size))?,
            answer: Answer(win).to_string(),
        }
    )
}

pub fn outcome(py: Python<'_>, of: Outcome) -> Object<'_> {
    build!(
        py,
        Outcome {
            winner: of.winner().map(|color| color.name()),
            reason: of.reason().name(),
            foul: if let Reason::Foul(foul) = of.reason() { Some(foul.name()) } else { None },
            text: of.to_string(),
        }
    )
}

pub fn analysis<'py>(py: Python<'py>, of: &Analysis, size: Size) -> Object<'py> {
    let stones = |points: &[omok::Point]| point_objects(py, points.iter().copied(), size);
    let (ruling, foul) = match of.ruling() {
        Ruling::Wins => ("wins", None),
        Ruling::Forbidden(foul) => ("forbidden", Some(foul.name())),
        Ruling::Allowed => ("allowed", None),
    };
    build!(
        py,
        Analysis {
            point: point_object(py, of.point(), size)?,
            color: of.color().name(),
            ruling: ruling,
            foul: foul,
            apparent_foul: of.apparent_foul().map(|foul| foul.name()),
            lines: each(py, of.lines(), |one| line(py, one, size))?,
            fours: each(py, of.fours(), |four| build!(
                py,
                Four {
                    direction: four.direction().name(),
                    stones: stones(four.stones())?,
                    completions: stones(four.completions())?,
                }
            ))?,
            threes: each(py, of.threes(), |three| build!(
                py,
                Three {
                    direction: three.direction().name(),
                    stones: stones(three.stones())?,
                    live: three.is_live(),
                    extensions: each(py, three.extensions(), |extension| analysis(
                        py, extension, size
                    ))?,
                }
            ))?,
            lookalikes: each(py, of.lookalikes(), |shape| build!(
                py,
                Lookalike {
                    direction: shape.direction().name(),
                    stones: stones(shape.stones())?,
                    flaw: name(shape.flaw()),
                }
            ))?,
        }
    )
}

/// The options that every `explain` method has.
pub struct Asked<'a, 'py> {
    pub at: Option<&'a Bound<'py, PyAny>>,
    pub color: Option<Side>,
    pub lang: &'a str,
    /// `None` leaves the position's own labels.
    pub coordinates: Option<&'a str>,
    pub numbers: bool,
}

pub fn labelled(position: Position, coordinates: &str) -> PyResult<Position> {
    let labels = named::<Coordinates>(coordinates)?.labels(position.board().size());
    Ok(position.with_labels(labels))
}

pub fn explanation<'py>(py: Python<'py>, position: Position, asked: Asked<'_, 'py>) -> Object<'py> {
    let at = asked.at.map(|at| points::point(at, position.board().size())).transpose()?;
    let position = asked.coordinates.into_iter().try_fold(position, labelled)?;
    let language = named(asked.lang)?;
    let words = match at {
        None => position.explain(language),
        Some(point) => {
            let words = position.explain_at(point, asked.color.map(|side| side.0), language);
            words.map_err(errors::off_board)?
        }
    };
    self::words(py, &words, asked.numbers)
}

pub fn words<'py>(py: Python<'py>, words: &Explanation, numbers: bool) -> Object<'py> {
    let diagram = words.diagram().clone();
    let diagram = if numbers { diagram } else { diagram.without_numbers() };
    build!(
        py,
        Explanation {
            summary: words.summary(),
            notes: each(py, words.notes(), |note| {
                build!(py, Note { depth: note.depth(), text: note.text() })
            })?,
            text: words.to_string(),
            diagram: diagram.to_string(),
            svg: diagram.svg(),
        }
    )
}

/// What a notebook shows of a game or a record.
pub fn picture(position: &Position) -> String {
    position.explain(Language::English).diagram().svg()
}

pub fn audit<'py>(
    py: Python<'py>,
    entry: &Entry,
    rule: Option<omok::Rule>,
    opening: Option<omok::OpeningCheck>,
    language: Language,
) -> Object<'py> {
    let report = AuditReport::new(
        entry.record.as_ref().map_err(|error| errors::worded(error, language)),
        rule,
        opening,
        language,
    );
    build!(
        py,
        Audit {
            file: &*entry.file,
            game: entry.game,
            size: report.size,
            rule: report.rule,
            moves: report.moves,
            ending: report.ending,
            at: report.at,
            winner: report.winner,
            recorded: report.recorded,
            status: report.status.name(),
            black: report.black,
            white: report.white,
            rule_assumed: report.rule_assumed,
            explained_by: report.explained_by,
            reason: report.reason,
            rule_clue: report.rule_clue,
            recorded_clue: report.recorded_clue,
            opening: report.opening,
        }
    )
}
