//! The kernels of `_batch.py`. Each call works on one block of a batch, without the GIL.

use numpy::{PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray3};
use omok::{Board, Cell, CellsError, ConflictPolicy, Decision, Rule, Size};
use pyo3::prelude::*;

use crate::{
    arguments::{Side, named},
    arrays::{self, Array, Cells},
    errors::{ConflictError, Details},
    points,
};

/// `winner`, `row`, `col` and `conflict`.
type Columns<'py> = (
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, i16>,
    PyReadwriteArray1<'py, i16>,
    PyReadwriteArray1<'py, bool>,
);

/// The options of one `judge_batch`, checked.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct Judge {
    rule: Rule,
    on_conflict: ConflictPolicy,
}

#[pymethods]
impl Judge {
    #[new]
    fn new(rule: &str, conflict: &str) -> PyResult<Judge> {
        Ok(Judge { rule: named(rule)?, on_conflict: named(conflict)? })
    }

    /// Judges `cells`, which were made from `source`, the boards of a batch from `first` on.
    fn run<'py>(
        &self,
        cells: &Bound<'py, PyAny>,
        source: &Bound<'py, PyAny>,
        first: usize,
        mut out: Columns<'py>,
    ) -> PyResult<()> {
        let (py, array) = (cells.py(), Array::borrow(cells)?);
        let (cells, size) = (array.cells()?, array.size()?);
        let (winners, conflicts) = (out.0.as_slice_mut()?, out.3.as_slice_mut()?);
        let (rows, cols) = (out.1.as_slice_mut()?, out.2.as_slice_mut()?);
        let (judged, refused) = py.detach(|| {
            let mut decisions = Vec::new();
            let judged = match cells {
                Cells::Unsigned(cells) => omok::judge_batch(cells, size, self.rule, &mut decisions),
                Cells::Signed(cells) => omok::judge_batch(cells, size, self.rule, &mut decisions),
            };
            let places = winners.iter_mut().zip(rows).zip(cols).zip(conflicts);
            for (index, (decision, (((winner, row), col), conflict))) in
                decisions.into_iter().zip(places).enumerate()
            {
                *conflict = decision.is_conflict();
                (*winner, *row, *col) = match decision.try_settle(self.on_conflict) {
                    Ok(None) => (0, -1, -1),
                    Ok(Some(win)) => {
                        (win.color.number(), win.anchor.row.into(), win.anchor.col.into())
                    }
                    Err(conflict) => return (judged, Some((first + index, conflict))),
                };
            }
            (judged, None)
        });
        if let Some((board, conflict)) = refused {
            let error = ConflictError::new_err(format!("board {board}: {conflict}"));
            return Err(error.with(py, "board", board));
        }
        judged.map_err(|error| arrays::bad_cells(error, source, Some(first)))
    }
}

/// The options of one `forbidden_batch` or `legal_batch`, checked.
#[pyclass(module = "omok_referee._native", frozen)]
pub struct Masker {
    rule: Rule,
    legal: bool,
}

impl Masker {
    /// Fills the masks of a few boards. A colour of 0 is told by counting stones.
    fn fill<C: Cell>(
        &self,
        cells: &[C],
        size: Size,
        colors: &[i8],
        masks: &mut [bool],
        decisions: &mut Vec<Decision>,
    ) -> Result<(), CellsError> {
        decisions.clear();
        if self.legal {
            omok::judge_batch(cells, size, self.rule, decisions)?;
            masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = cell.into() == 0);
        } else {
            masks.fill(false);
        }
        let has_fouls = self.rule.has_fouls();
        let boards = cells.chunks(size.area()).zip(masks.chunks_mut(size.area())).zip(colors);
        for (index, ((cells, mask), &color)) in boards.enumerate() {
            let color = Side::of_cell(color);
            if decisions.get(index).is_some_and(|&decision| decision != Decision::NoWinner) {
                mask.fill(false);
            } else if !self.legal || color.map_or(has_fouls, |color| self.rule.restricts(color)) {
                let board = Board::from_cells(cells, size).map_err(|error| error.after(index))?;
                for point in
                    board.forbidden(self.rule, color.unwrap_or_else(|| board.turn_by_count()))
                {
                    mask[points::action(point, size)] = !self.legal;
                }
            }
        }
        Ok(())
    }

    fn fill_all<C: Cell>(
        &self,
        cells: &[C],
        size: Size,
        colors: &[i8],
        masks: &mut [bool],
    ) -> Result<(), CellsError> {
        /// So many boards stay in the cache between the passes over them.
        const BOARDS: usize = 256;
        let (mut decisions, length) = (Vec::new(), BOARDS * size.area());
        let blocks = cells.chunks(length).zip(colors.chunks(BOARDS)).zip(masks.chunks_mut(length));
        for (block, ((cells, colors), masks)) in blocks.enumerate() {
            self.fill(cells, size, colors, masks, &mut decisions)
                .map_err(|error| error.after(block * BOARDS))?;
        }
        Ok(())
    }
}

#[pymethods]
impl Masker {
    #[new]
    fn new(rule: &str, legal: bool) -> PyResult<Masker> {
        Ok(Masker { rule: named(rule)?, legal })
    }

    /// A colour's value in `colors`.
    #[staticmethod]
    fn number(color: Side) -> u8 {
        color.0.number()
    }

    /// As `Judge.run`.
    fn run<'py>(
        &self,
        cells: &Bound<'py, PyAny>,
        source: &Bound<'py, PyAny>,
        first: usize,
        colors: PyReadonlyArray1<'py, i8>,
        mut out: PyReadwriteArray3<'py, bool>,
    ) -> PyResult<()> {
        let (py, array) = (cells.py(), Array::borrow(cells)?);
        let (cells, size) = (array.cells()?, array.size()?);
        let (colors, masks) = (colors.as_slice()?, out.as_slice_mut()?);
        let filled = py.detach(|| match cells {
            Cells::Unsigned(cells) => self.fill_all(cells, size, colors, masks),
            Cells::Signed(cells) => self.fill_all(cells, size, colors, masks),
        });
        filled.map_err(|error| arrays::bad_cells(error, source, Some(first)))
    }
}
