use std::io::{Read, Seek};

use omok::{Board, Labels, Size};

use super::{
    Batch, BoardError, BoardWarning, Grid, Stones,
    error::Fault,
    general::{Margins, Pipeline},
    lines::Lines,
};

/// Learning a layout costs as much as reading this many boards without one.
const COST_OF_LEARNING: u64 = 8;
/// The most boards between two attempts to learn a layout.
const LONGEST_PAUSE: u64 = 128 * COST_OF_LEARNING;

/// Reads boards from a stream, in bounded memory. It buffers by itself.
///
/// Iterate for one [`Board`] at a time, or call [`read_batch`](BoardReader::read_batch) for speed.
/// Either way a board is handed over as soon as its last line has arrived, unless lines that came
/// with it show that it is misread. The first error comes after every board before it, and ends
/// the stream; input with no board is an error too.
#[derive(Debug)]
pub struct BoardReader<R> {
    lines: Lines<R>,
    pipeline: Box<Pipeline>,
    /// The layout that boards last repeated.
    grid: Option<Box<Grid>>,
    schedule: Schedule,
    /// Once the input is over, what is left to report.
    end: Option<Result<(), BoardError>>,
    /// The iterator's boards, and how many of them it has given.
    queued: (Batch, usize),
    last_given: (Size, Margins),
    warnings: Vec<BoardWarning>,
}

/// When to try the vector path, in boards read.
#[derive(Debug)]
struct Schedule {
    next_try: u64,
    next_lesson: u64,
    pause: u64,
}

/// What [`BoardReader::advance`] did.
enum Step {
    Went,
    /// The batch should be handed over first.
    Stopped,
}

impl<R: Read> BoardReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> BoardReader<R> {
        BoardReader {
            lines: Lines::new(source),
            pipeline: Box::new(Pipeline::new(Stones::default())),
            grid: None,
            schedule: Schedule { next_try: 1, next_lesson: 1, pause: 1 },
            end: None,
            queued: Default::default(),
            last_given: (Size::MIN, Margins::default()),
            warnings: Vec::new(),
        }
    }

    /// A reader that never takes the vector path, for tests and benchmarks to compare with.
    #[doc(hidden)]
    pub fn general(source: R) -> BoardReader<R> {
        let mut reader = BoardReader::new(source);
        reader.schedule.next_try = u64::MAX;
        reader
    }

    /// Says which symbols the boards are written with. Call it before reading.
    #[must_use]
    pub fn with_stones(mut self, stones: Stones) -> BoardReader<R> {
        if *self.pipeline.stones() != stones {
            *self.pipeline = Pipeline::new(stones);
        }
        self
    }

    /// The [labels](Batch::labels) of the board or the batch that was given last.
    pub fn labels(&self) -> Option<Labels> {
        let (size, margins) = self.last_given;
        margins.labels(size)
    }

    /// The warnings about the boards given since the last call.
    pub fn take_warnings(&mut self) -> Vec<BoardWarning> {
        std::mem::take(&mut self.warnings)
    }

    /// Reads input that holds exactly one board.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds no board, a faulty one or more than one.
    pub fn single(&mut self) -> Result<Board, BoardError> {
        let first = self.next().unwrap_or_else(|| Err(Fault::NoBoard.anywhere()))?;
        match self.try_fold(1, |count, board| board.map(|_| count + 1))? {
            1 => Ok(first),
            count => Err(Fault::SeveralBoards(count).anywhere()),
        }
    }

    /// Replaces the content of `batch` with the next boards, and returns whether there were any.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds no board or a faulty one.
    pub fn read_batch(&mut self, batch: &mut Batch) -> Result<bool, BoardError> {
        batch.truncate(0);
        let (queued, given) = &mut self.queued;
        if *given < queued.len() {
            batch.admit(queued.size(), queued.margins());
            batch.push(&queued.cells()[*given * queued.size().area()..]);
            queued.truncate(0);
            return Ok(true);
        }
        while self.take_ready(batch) && self.end.is_none() {
            match self.advance(batch) {
                Ok(Step::Went) => {}
                Ok(Step::Stopped) => break,
                Err(error) => {
                    self.pipeline.release(None);
                    self.end = Some(Err(error));
                }
            }
        }
        match &mut self.end {
            Some(end) if batch.is_empty() => std::mem::replace(end, Ok(())).map(|()| false),
            _ => {
                self.last_given = (batch.size(), batch.margins());
                Ok(true)
            }
        }
    }

    /// Moves the general reader's boards to `batch`, and returns whether it took them all.
    fn take_ready(&mut self, batch: &mut Batch) -> bool {
        while let Some(board) = self.pipeline.ready().front_mut() {
            // A warning comes with its board, and no sooner.
            if !(board.warnings.is_empty() || batch.is_empty())
                || !batch.admit(board.size, board.margins)
            {
                return false;
            }
            batch.push(&board.cells);
            self.warnings.append(&mut board.warnings);
            self.pipeline.ready().pop_front();
        }
        true
    }

    fn advance(&mut self, batch: &mut Batch) -> Result<Step, BoardError> {
        if self.pipeline.boards() >= self.schedule.next_try
            && let Some(step) = self.take_grids(batch)?
        {
            return Ok(step);
        }
        if let Some((number, text, bytes)) = self.lines.take()? {
            self.pipeline.push(number, &text, bytes)?;
        } else if self.lines.has_ended() {
            self.pipeline.finish()?;
            self.end = Some(Ok(()));
        } else if self.pipeline.can_release() && !may_go_on_a_board(self.lines.unread()) {
            self.pipeline.release(None);
        } else {
            return self.wait(batch);
        }
        Ok(Step::Went)
    }

    /// Waits for more input, but not while there are boards to hand over.
    fn wait(&mut self, batch: &Batch) -> Result<Step, BoardError> {
        if !batch.is_empty() {
            return Ok(Step::Stopped);
        }
        self.lines.fill()?;
        Ok(Step::Went)
    }

    /// Takes a step on the vector path, if the next board is one for it.
    fn take_grids(&mut self, batch: &mut Batch) -> Result<Option<Step>, BoardError> {
        let (boards, text) = (self.pipeline.boards(), self.lines.unread());
        if text.is_empty() {
            return Ok(None);
        }
        let is_between_boards = self.pipeline.is_between_boards();
        let fits = |grid: &Grid| grid.memory == self.pipeline.memory() && grid.matches(text);
        let mut grid = self.grid.as_deref().filter(|grid| is_between_boards && fits(grid));
        let schedule = &mut self.schedule;
        if grid.is_none() && is_between_boards && boards >= schedule.next_lesson {
            (schedule.next_lesson, schedule.pause) =
                (boards + schedule.pause, LONGEST_PAUSE.min(2 * schedule.pause));
            if let Some(learnt) = Grid::learn(text, &self.pipeline).filter(fits) {
                grid = Some(self.grid.insert(Box::new(learnt)));
            }
        }
        let Some(grid) = grid else {
            schedule.next_try = boards + 1;
            return Ok(None);
        };
        self.pipeline.release(grid.footer);
        if !self.pipeline.ready().is_empty() {
            return Ok(Some(Step::Went));
        }
        if !batch.admit(grid.size, grid.margins) {
            return Ok(Some(Step::Stopped));
        }

        // What follows a board may show that it is misread, so the last one waits for the start of
        // the next, or is left to the general reader.
        let before = batch.len();
        let run = grid.append(text, usize::MAX, batch);
        let waits = !self.lines.has_ended() && grid.is_begun(&text[run.end..]);
        let is_all = run.end == text.len() && grid.margins.cols.is_none();
        batch.truncate(batch.len() - usize::from(!is_all));
        let taken = (batch.len() - before) as u64;
        self.lines.skip(if is_all { run.end } else { run.last }, taken * grid.lines);
        self.pipeline.add_boards(taken);
        if taken >= COST_OF_LEARNING {
            (schedule.next_lesson, schedule.pause) = (0, 1);
        }
        if waits {
            return self.wait(batch).map(Some);
        }
        schedule.next_try = boards + taken + u64::from(!is_all);
        // Stopping between boards lets the caller split the rest across threads.
        Ok((taken > 0).then_some(Step::Stopped))
    }
}

/// Whether an unfinished line may be one more row, or the labels beneath a board. A prompt has words.
fn may_go_on_a_board(line: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !b"xXoObBwW".contains(byte);
    let has_word = line.split(|byte| !byte.is_ascii_alphabetic()).any(|word| {
        word.iter().filter(|byte| is_letter(byte)).count() > 1
            && !word.eq_ignore_ascii_case(&b"abcdefghijklmnopqrstuvwxyz"[..word.len().min(26)])
    });
    line.iter().any(|byte| byte.is_ascii_alphanumeric() || b".,".contains(byte)) && !has_word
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
        self.read_stripes(|grid, offset| {
            let boards = if grid.is_even() { read(grid, offset) } else { 0 };
            (boards, boards * grid.bytes_per_board() as u64)
        })
    }

    /// As [`read_ahead`](BoardReader::read_ahead), for layouts with titles or notes too: `read`
    /// returns the boards and the bytes of the [stripes](Grid::decode_stripe) that it decoded.
    #[doc(hidden)]
    pub fn read_stripes(
        &mut self,
        read: impl FnOnce(&Grid, u64) -> (u64, u64),
    ) -> Result<(), BoardError> {
        let is_drained = self.pipeline.ready().is_empty()
            && !self.pipeline.can_release()
            && self.queued.1 >= self.queued.0.len();
        if is_drained
            && self.end.is_none()
            && self.pipeline.is_between_boards()
            && let Some(grid) =
                self.grid.as_ref().filter(|grid| grid.memory == self.pipeline.memory())
            && let Some(offset) = self.lines.offset()?
        {
            let (boards, bytes) = read(grid, offset);
            self.lines.jump(offset, bytes, boards * grid.lines)?;
            self.pipeline.add_boards(boards);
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
