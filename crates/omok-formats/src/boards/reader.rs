use std::{
    io::{Read, Seek, SeekFrom},
    mem,
};

use omok::{Board, Labels};

use super::{batch::Batch, fast::Layout, grid::Grid, pieces::Pieces, stripes::Stripes};
use crate::{
    cause::BoardCause,
    error::ReadError,
    options::{Options, Stones},
    source::Window,
};

/// A batch is handed over once it has so many boards.
const ENOUGH_BOARDS: usize = 256;
/// The most boards between two attempts to learn a layout.
const LONGEST_PAUSE: u64 = 1024;

/// Reads boards from a stream, in bounded memory. It buffers by itself.
///
/// Iterate for one [`Board`] at a time, or call [`read_batch`](BoardReader::read_batch) for speed.
/// Either way a board is handed over as soon as its last line has arrived, unless lines that came
/// with it show that it is misread. The first error comes after every board that is beyond doubt, and
/// ends the stream; input with no board is an error too.
#[derive(Debug)]
pub struct BoardReader<R> {
    window: Window<R>,
    options: Options,
    /// From the first read on.
    state: Option<Box<State>>,
    /// The iterator's boards, and how many of them it has given.
    queued: (Batch, usize),
    labels: Option<Labels>,
}

#[derive(Debug)]
struct State {
    pieces: Pieces,
    grid: Grid,
    /// How many boards have gone into batches.
    given: u64,
    /// Once the input is over, what is left to report.
    end: Option<Result<(), ReadError>>,
    /// The offset and the count of boards after the last piece that completed one.
    mark: (u64, u64),
    pace: Pace,
    next_lesson: u64,
    pause: u64,
}

#[derive(Debug)]
enum Pace {
    General,
    /// The last board had this layout, and so has the one that the general reader is at. Once it is
    /// through, it has seen all that lies between two such boards.
    Repeating(Layout),
    /// At the end of a board, and the next ones may be taken by the vector path.
    Fast(Layout, Option<Labels>),
}

impl<R: Read> BoardReader<R> {
    /// A reader at the start of `source`.
    pub fn new(source: R) -> BoardReader<R> {
        BoardReader::of(Window::new(source, true), Options::default())
    }

    pub(crate) fn of(window: Window<R>, options: Options) -> BoardReader<R> {
        BoardReader { window, options, state: None, queued: Default::default(), labels: None }
    }

    /// Says which symbols the boards are written with. Call it before reading.
    #[must_use]
    pub fn with_stones(self, stones: Stones) -> BoardReader<R> {
        let options = Options { stones, ..self.options };
        self.with_options(options)
    }

    /// Says what the boards cannot say for themselves. Call it before reading.
    #[must_use]
    pub fn with_options(self, options: Options) -> BoardReader<R> {
        BoardReader { options, ..self }
    }

    /// The [labels](Batch::labels) of the board or the batch that was given last.
    pub fn labels(&self) -> Option<Labels> {
        self.labels
    }

    /// Reads input that holds exactly one board.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds no board, a faulty one or more than one.
    pub fn single(&mut self) -> Result<Board, ReadError> {
        self.window.is_live = false;
        let first = self.next().unwrap_or_else(|| Err(ReadError::anywhere(BoardCause::NoBoard)))?;
        match self.try_fold(1, |count, board| board.map(|_| count + 1))? {
            1 => Ok(first),
            count => Err(ReadError::anywhere(BoardCause::Several(count))),
        }
    }

    /// Replaces the content of `batch` with the next boards, and returns whether there were any.
    ///
    /// # Errors
    ///
    /// If the source fails, or holds no board or a faulty one.
    pub fn read_batch(&mut self, batch: &mut Batch) -> Result<bool, ReadError> {
        batch.truncate(0);
        let (queued, given) = &mut self.queued;
        if *given < queued.len() {
            batch.admit(queued.size(), queued.labels());
            batch.push(&queued.cells()[*given * queued.size().area()..]);
            queued.truncate(0);
            return Ok(true);
        }
        let window = &mut self.window;
        let state = self.state.get_or_insert_with(|| {
            let mut pieces = Pieces::new(&self.options);
            pieces.encoding = window.start_text(self.options.encoding).unwrap_or(pieces.encoding);
            let (grid, mark) = (Grid::new(&self.options), (window.offset(), 0));
            Box::new(State {
                pieces,
                grid,
                given: 0,
                end: None,
                mark,
                pace: Pace::General,
                next_lesson: 0,
                pause: 1,
            })
        });
        while state.take_ready(batch) && state.end.is_none() && batch.len() < ENOUGH_BOARDS {
            match state.advance(window, batch) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => state.fail(error, batch),
            }
        }
        match &mut state.end {
            Some(end) if batch.is_empty() => mem::replace(end, Ok(())).map(|()| false),
            _ => {
                self.labels = batch.labels();
                Ok(true)
            }
        }
    }

    /// If the source is a file whose last boards were all as long, the rest of it for several threads to
    /// read. Call [`skip_stripes`](BoardReader::skip_stripes) before reading on.
    pub fn stripes(&self) -> Option<Stripes> {
        let (state, file) = (self.state.as_ref()?, self.window.file.clone()?);
        let Pace::Fast(layout, labels) = &state.pace else { return None };
        if self.queued.1 < self.queued.0.len()
            || !state.grid.ready.is_empty()
            || state.grid.pending.is_some()
        {
            return None;
        }
        let offset =
            (&*file).stream_position().ok()?.checked_sub(self.window.unread().len() as u64)?;
        let bytes = file.metadata().ok()?.len().checked_sub(offset)?;
        Some(Stripes { file, layout: layout.clone(), labels: *labels, offset, bytes })
    }

    /// Goes on after so many boards of the stripes.
    ///
    /// # Errors
    ///
    /// If the file cannot seek.
    pub fn skip_stripes(&mut self, stripes: &Stripes, boards: u64) -> Result<(), ReadError> {
        let bytes = boards * stripes.layout.bytes() as u64;
        (&*stripes.file).seek(SeekFrom::Start(stripes.offset + bytes))?;
        self.window.jump(bytes);
        if let Some(state) = &mut self.state {
            state.pass(boards, stripes.layout.lines, self.window.offset());
        }
        Ok(())
    }
}

impl State {
    /// Moves the general reader's boards to `batch`, and returns whether it took them all.
    fn take_ready(&mut self, batch: &mut Batch) -> bool {
        while let Some(board) = self.grid.ready.front() {
            if !batch.admit(board.size, board.labels) {
                return false;
            }
            batch.push(&board.cells);
            self.grid.ready.pop_front();
            self.given += 1;
        }
        true
    }

    /// Keeps the boards that the error casts no doubt on.
    fn fail(&mut self, error: ReadError, batch: &mut Batch) {
        self.end = Some(self.grid.release().and(Err(error)));
        let sound =
            usize::try_from(self.grid.sound.saturating_sub(self.given - batch.len() as u64))
                .unwrap_or(usize::MAX);
        self.grid.ready.truncate(sound.saturating_sub(batch.len()));
        batch.truncate(sound);
    }

    /// Counts boards that the general reader has not seen.
    fn pass(&mut self, boards: u64, lines_in_each: u64, offset: u64) {
        self.pieces.line += boards * lines_in_each;
        self.grid.boards += boards;
        self.given += boards;
        self.mark = (offset, self.grid.boards);
    }

    /// Takes a step, and returns false if the batch should be handed over first.
    fn advance(
        &mut self,
        window: &mut Window<impl Read>,
        batch: &mut Batch,
    ) -> Result<bool, ReadError> {
        if let Some(goes_on) = self.advance_fast(window, batch)? {
            return Ok(goes_on);
        }
        if let Some(length) =
            self.pieces.take(window.unread(), window.offset(), window.is_last(), &mut self.grid)?
        {
            window.skip(length);
            if self.grid.boards > self.mark.1 {
                self.after_board(window)?;
            }
        } else if window.is_last() {
            self.pieces.finish(&mut self.grid)?;
            self.end = Some(Ok(()));
        } else if window.is_live && !may_go_on(window.unread()) && self.grid.can_release() {
            self.grid.release()?;
        } else {
            return wait(window, batch);
        }
        Ok(true)
    }

    fn after_board(&mut self, window: &Window<impl Read>) -> Result<(), ReadError> {
        let (start, before) = mem::replace(&mut self.mark, (window.offset(), self.grid.boards));
        let is_alone = self.grid.boards == before + 1;
        match mem::replace(&mut self.pace, Pace::General) {
            Pace::Repeating(layout) if is_alone && layout.matches(window.unread()) => {
                self.pace = Pace::Fast(layout, self.grid.release_like_the_last()?);
            }
            _ if is_alone
                && self.grid.boards >= self.next_lesson
                && !window.unread().is_empty() =>
            {
                (self.next_lesson, self.pause) =
                    (self.grid.boards + self.pause, LONGEST_PAUSE.min(2 * self.pause));
                // The cells' places are those in the decoded text, so that must be the bytes themselves.
                let is_verbatim =
                    |text: &&[u8]| self.pieces.encoding.decode_part(text).0.as_bytes() == *text;
                let text = window.since(start).filter(is_verbatim);
                let layout = text.and_then(|text| Layout::learn(&self.grid, text, start));
                self.pace = layout
                    .filter(|layout| layout.matches(window.unread()))
                    .map_or(Pace::General, Pace::Repeating);
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes a step on the vector path, if the next board is one for it.
    fn advance_fast(
        &mut self,
        window: &mut Window<impl Read>,
        batch: &mut Batch,
    ) -> Result<Option<bool>, ReadError> {
        let Pace::Fast(layout, labels) = &self.pace else { return Ok(None) };
        if !batch.admit(layout.size, *labels) {
            return Ok(Some(false));
        }
        // What follows a board may show that it is misread, so the last waits for the next.
        let (before, text) = (batch.len(), window.unread());
        let span = layout.append(text, batch);
        batch.truncate(batch.len().saturating_sub(1).max(before));
        let (taken, rest, lines) = ((batch.len() - before) as u64, &text[span.end..], layout.lines);
        let is_cut =
            if window.is_live { layout.is_begun(rest) } else { rest.len() < 2 * layout.bytes() };
        window.skip(span.last);
        self.pass(taken, lines, window.offset());
        if taken >= 8 {
            (self.next_lesson, self.pause) = (0, 1);
        }
        if batch.len() >= ENOUGH_BOARDS {
            Ok(Some(false))
        } else if is_cut && !window.is_last() && !window.has_failed() {
            wait(window, batch).map(Some)
        } else {
            self.pace = Pace::General;
            Ok(None)
        }
    }
}

/// Waits for more input, but not while its writer may be waiting for these boards.
fn wait(window: &mut Window<impl Read>, batch: &Batch) -> Result<bool, ReadError> {
    if window.is_live && !batch.is_empty() { Ok(false) } else { window.fill().map(|()| true) }
}

/// Whether an unfinished line may be one more row, or the labels beneath a board. A prompt has words.
fn may_go_on(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    !line.trim().is_empty()
        && !crate::lines::is_title(&line)
        && line.contains(|c: char| c.is_alphanumeric() || ".,".contains(c))
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Result<Board, ReadError>> {
        if self.queued.1 >= self.queued.0.len() {
            let (mut batch, _) = mem::take(&mut self.queued);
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
