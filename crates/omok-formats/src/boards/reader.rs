use std::io::{Read, Seek};

use omok::Board;

use super::{Batch, BoardError, Grid, assemble::Assembler, lines::Lines, pieces::Splitter};

/// Reads boards from a stream, in bounded memory. It buffers by itself.
///
/// Iterate for one [`Board`] at a time, or call [`read_batch`](BoardReader::read_batch) for speed.
/// Either way a board is handed over as soon as its last line has arrived. The first error comes
/// after every board before it, and ends the stream; input with no board is an error too.
#[derive(Debug)]
pub struct BoardReader<R> {
    lines: Lines<R>,
    splitter: Splitter,
    assembler: Assembler,
    uses_grids: bool,
    /// The layout of the last regular board.
    grid: Option<Grid>,
    /// Once the input is over, what is left to report.
    end: Option<Result<(), BoardError>>,
    /// The iterator's boards, and how many of them it has given.
    queued: (Batch, usize),
}

impl<R: Read> BoardReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> BoardReader<R> {
        BoardReader {
            lines: Lines::new(source),
            splitter: Splitter::default(),
            assembler: Assembler::default(),
            uses_grids: true,
            grid: None,
            end: None,
            queued: Default::default(),
        }
    }

    /// A reader that never takes the vector path, for tests and benchmarks to compare with.
    #[doc(hidden)]
    pub fn general(source: R) -> BoardReader<R> {
        BoardReader { uses_grids: false, ..BoardReader::new(source) }
    }

    /// Replaces the content of `batch` with the next boards, and returns whether there were any.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds no board or a faulty one.
    pub fn read_batch(&mut self, batch: &mut Batch) -> Result<bool, BoardError> {
        batch.clear();
        let (queued, given) = &mut self.queued;
        if *given < queued.len() {
            batch.push(queued.size(), &queued.cells()[*given * queued.size().area()..]);
            queued.clear();
            return Ok(true);
        }
        loop {
            while let Some((size, cells)) = self.assembler.finished.front() {
                if !batch.takes(*size) {
                    return Ok(true);
                }
                batch.push(*size, cells);
                self.assembler.finished.pop_front();
            }
            if let Some(end) = &mut self.end {
                return if batch.is_empty() {
                    std::mem::replace(end, Ok(())).map(|()| false)
                } else {
                    Ok(true)
                };
            }
            match self.advance(batch) {
                Ok(true) => {}
                Ok(false) => return Ok(true),
                Err(error) => self.end = Some(Err(error)),
            }
        }
    }

    /// Takes one step. False if `batch` should be handed over first.
    fn advance(&mut self, batch: &mut Batch) -> Result<bool, BoardError> {
        if let Some(piece) = self.splitter.pop() {
            self.assembler.push(piece)?;
        } else if self.find_grid()
            && let Some(grid) = &self.grid
        {
            if !batch.takes(grid.size()) {
                return Ok(false);
            }
            let boards = grid.append(self.lines.unread(), batch);
            self.lines
                .skip(boards * grid.bytes_per_board(), boards as u64 * grid.lines_per_board());
            self.assembler.add_grids(boards as u64);
            // Stopping between boards lets the caller split the rest across threads.
            return Ok(self.lines.unread().len() >= grid.bytes_per_board());
        } else if let Some((number, text)) = self.lines.take()? {
            self.splitter.push_line(number, &text);
        } else if !self.lines.has_ended() {
            if !batch.is_empty() {
                return Ok(false);
            }
            self.lines.fill()?;
        } else if self.splitter.is_idle() {
            self.end = Some(self.assembler.finish());
        } else {
            self.splitter.abandon_group();
        }
        Ok(true)
    }

    fn is_between_boards(&self) -> bool {
        self.splitter.is_idle() && self.assembler.is_between_boards()
    }

    /// Whether a regular board comes next, whose layout is then in `self.grid`.
    fn find_grid(&mut self) -> bool {
        if !self.uses_grids || !self.is_between_boards() {
            return false;
        }
        let text = self.lines.unread();
        if self.grid.as_ref().is_some_and(|grid| grid.matches(text)) {
            return true;
        }
        Grid::detect(text).map(|grid| self.grid = Some(grid)).is_some()
    }
}

impl<R: Read + Seek> BoardReader<R> {
    /// Lets the caller read ahead by other means, such as several threads.
    ///
    /// If the last boards were regular, `read` gets their layout and the offset in the source of
    /// whatever comes next. It returns how many boards it [decoded](Grid::decode) from there without
    /// a break, and this reader goes on after them. Otherwise `read` is not called.
    ///
    /// # Errors
    ///
    /// If the source cannot seek.
    pub fn read_ahead(&mut self, read: impl FnOnce(&Grid, u64) -> u64) -> Result<(), BoardError> {
        let is_drained = self.assembler.finished.is_empty() && self.queued.1 >= self.queued.0.len();
        if is_drained
            && self.end.is_none()
            && self.is_between_boards()
            && let Some(grid) = &self.grid
            && let Some(offset) = self.lines.offset()?
        {
            let boards = read(grid, offset);
            self.lines.jump(
                offset,
                boards * grid.bytes_per_board() as u64,
                boards * grid.lines_per_board(),
            )?;
            self.assembler.add_grids(boards);
        }
        Ok(())
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, BoardError>;

    fn next(&mut self) -> Option<Result<Board, BoardError>> {
        if self.queued.1 >= self.queued.0.len() {
            let (mut batch, _) = std::mem::take(&mut self.queued);
            if let Err(error) = self.read_batch(&mut batch) {
                return Some(Err(error));
            }
            self.queued = (batch, 0);
        }
        let (queued, given) = &mut self.queued;
        *given += 1;
        queued.get(*given - 1).map(Ok)
    }
}
