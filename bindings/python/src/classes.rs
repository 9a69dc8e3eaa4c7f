//! `Board` and `Game`, either of which can stand for a board. Their methods have a module each.

use std::io::Cursor;

use omok::{Board, Game, Labels, Rule};
use omok_formats::{
    input::{self, Input, Options},
    records::{Encoding, Entry},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes, sync::PyOnceLock, types::PyString};

use crate::{
    arrays,
    errors::{self, BoardError},
};

/// Stones on a square board, in any arrangement.
///
/// `source` is text (or a file's bytes), nested lists, an array, a board or a game.
/// Without it the board is empty, and 15x15 unless `size` says otherwise. `stones` gives the symbols of
/// Black, White and perhaps an empty point, such as "o,x" or "0,1,-1". `form` and `encoding` are those of
/// the text. If it has labels, they name the board's points.
#[pyclass(name = "Board", module = "omok_referee", eq, mapping)]
#[derive(Clone)]
pub struct PyBoard(pub Board, pub Option<Labels>);

/// The labels that a board was printed with are no part of it.
impl PartialEq for PyBoard {
    fn eq(&self, other: &PyBoard) -> bool {
        self.0 == other.0
    }
}

impl PyBoard {
    pub fn labelled(board: Board, labels: Option<Labels>) -> PyBoard {
        let own = labels.filter(|&labels| labels != Labels::notation(board.size()));
        PyBoard(board, own)
    }

    /// A record is a board if it has set-up stones and no moves.
    pub fn of_entry(py: Python<'_>, entry: &Entry) -> PyResult<Option<PyBoard>> {
        let record =
            entry.record.as_ref().map_err(|why| errors::board_text(py, &entry.file, why))?;
        Ok(record.moves().next().is_none().then(|| PyBoard(record.start(), None)))
    }
}

/// A game under one rule, move by move. A move that is refused raises, and changes nothing.
///
/// It starts from an empty board (15x15 unless `size` says otherwise) or from the stones of
/// `board`, with `turn` to move: a colour, or "count" for White if Black has more stones.
/// `moves`, a move string or points, are then pushed. With `passes=False` nobody may pass, and a side
/// that has only forbidden points left loses.
#[pyclass(name = "Game", module = "omok_referee", eq)]
#[derive(PartialEq)]
pub struct PyGame(pub Game);

/// Whatever `Board(source)` accepts.
pub fn board(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    Ok(board_with(source, Options::default())?.0)
}

#[cold]
pub fn not_a_board(file: &str) -> PyErr {
    BoardError::new_err(errors::in_file(
        file,
        "this is a game record, not a board; use read_records",
    ))
}

fn parse(py: Python<'_>, text: Vec<u8>, options: Options) -> PyResult<PyBoard> {
    let refuse = |error| errors::board_text(py, "", &error);
    // A board has no rule, so one that is not understood does not matter.
    let options = Options { rule: Some(Rule::default()), ..options };
    match input::open(Cursor::new(text), "", options).map_err(refuse)? {
        Input::Boards(mut boards) => {
            Ok(PyBoard::labelled(boards.single().map_err(refuse)?, boards.labels()))
        }
        Input::Records { mut entries } => {
            let first = entries.next().map_or(Ok(None), |entry| PyBoard::of_entry(py, &entry))?;
            first.filter(|_| entries.next().is_none()).ok_or_else(|| not_a_board(""))
        }
    }
}

/// The same, with what its text or its values cannot say for themselves.
pub fn board_with(source: &Bound<'_, PyAny>, options: Options) -> PyResult<PyBoard> {
    static SQUARE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = source.py();
    let parse_text = |text: &Bound<'_, PyString>| {
        let options = Options { encoding: Some(Encoding::UTF_8), ..options };
        parse(py, text.to_string_lossy().as_bytes().into(), options)
    };
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(board.try_borrow()?.clone());
    }
    if let Ok(game) = source.cast::<PyGame>() {
        return Ok(PyBoard(game.try_borrow()?.0.board().clone(), None));
    }
    if let Ok(text) = source.cast::<PyString>() {
        return parse_text(text);
    }
    let stones = (options.stones != Default::default()).then(|| options.stones.to_string());
    if let Some(board) = stones.is_none().then(|| arrays::board(source, source)).flatten() {
        return Ok(PyBoard(board?, None));
    }
    if let Ok(bytes) = source.extract::<PyBackedBytes>() {
        return parse(py, bytes.to_vec(), options);
    }
    let square = SQUARE.import(py, "omok_referee._arrays", "square")?.call1((source, stones))?;
    match square.extract::<(Bound<'_, PyAny>, Bound<'_, PyAny>)>() {
        Ok((cells, original)) => {
            let board =
                arrays::board(&cells, &original).ok_or_else(|| arrays::not_bytes(&cells))?;
            Ok(PyBoard(board?, None))
        }
        Err(_) => parse_text(square.cast()?),
    }
}
