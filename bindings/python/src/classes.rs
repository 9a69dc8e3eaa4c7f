//! `Board` and `Game`, either of which can stand for a board. Their methods have a module each.

use omok::{Board, Game};
use omok_formats::boards::BoardReader;
use pyo3::{prelude::*, pybacked::PyBackedBytes, sync::PyOnceLock, types::PyString};

use crate::{arguments::named, arrays, errors};

/// Stones on a square board, in any arrangement.
///
/// `source` is text in any spelling (or a file's bytes), nested lists, an array, a board or a game.
/// Without it the board is empty, and 15x15 unless `size` says otherwise. `stones` gives the symbols of
/// Black, White and perhaps an empty point, such as "o,x" or "0,1,-1".
#[pyclass(name = "Board", module = "omok_referee", eq, mapping)]
#[derive(PartialEq)]
pub struct PyBoard(pub Board);

/// A game under one rule, move by move. A move that is refused raises, and changes nothing.
///
/// It starts from an empty board (15x15 unless `size` says otherwise) or from the stones of
/// `board`, with `turn` to move: a colour, or "count" for White if Black has more stones.
/// `moves`, a move string or points, are then pushed.
#[pyclass(name = "Game", module = "omok_referee", eq)]
#[derive(PartialEq)]
pub struct PyGame(pub Game);

/// Whatever `Board(source)` accepts.
pub fn board(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    board_with(source, None)
}

/// The same, with these symbols for the stones.
pub fn board_with(source: &Bound<'_, PyAny>, stones: Option<&str>) -> PyResult<Board> {
    static SQUARE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = source.py();
    let parse = |text: &[u8]| {
        let mut reader =
            BoardReader::new(text).with_stones(stones.map(named).transpose()?.unwrap_or_default());
        let board = reader.single().map_err(|error| errors::board_text(py, "", &error))?;
        errors::warn_of_boards(py, "", reader.take_warnings())?;
        Ok(board)
    };
    if let Ok(board) = source.cast::<PyBoard>() {
        return Ok(board.try_borrow()?.0.clone());
    }
    if let Ok(game) = source.cast::<PyGame>() {
        return Ok(game.try_borrow()?.0.board().clone());
    }
    if let Ok(text) = source.cast::<PyString>() {
        return parse(text.to_string_lossy().as_bytes());
    }
    if let Some(board) = stones.is_none().then(|| arrays::board(source, source)).flatten() {
        return board;
    }
    if let Ok(bytes) = source.extract::<PyBackedBytes>() {
        return parse(&bytes);
    }
    let square =
        SQUARE.import(py, "omok_referee._arrays", "square")?.call1((source, stones.is_some()))?;
    match square.extract::<(Bound<'_, PyAny>, Bound<'_, PyAny>)>() {
        Ok((cells, original)) => {
            arrays::board(&cells, &original).ok_or_else(|| arrays::not_bytes(&cells))?
        }
        Err(_) => parse(square.cast::<PyString>()?.to_string_lossy().as_bytes()),
    }
}
