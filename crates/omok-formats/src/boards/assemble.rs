//! Puts pieces together into boards, and checks their count.

use std::collections::VecDeque;

use omok::Size;

use super::{
    error::{BoardError, Fault},
    pieces::Piece,
    reading::{Empties, Failure, Reading},
    tokens::{Kind, Role, Tokens},
};

/// The most digits of a count. A longer number can only be a packed row or a heading.
const COUNT_DIGITS: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Assembler {
    tokens: Tokens,
    draft: Option<Draft>,
    /// A whole board with a blank line in an odd place. If a row follows it at once, that line ended
    /// a short board, and the rest was the start of the next.
    suspect: Option<(Reading, BoardError)>,
    /// The size and cells of boards that are complete.
    pub finished: VecDeque<(Size, Vec<u8>)>,
    boards: u64,
    /// How the last board showed its empty points.
    empties: Option<Empties>,
    count: Option<Count>,
}

#[derive(Debug)]
struct Count {
    promised: u64,
    piece: Piece,
    /// `10000` is a packed row too, which only the next row can tell.
    may_be_row: bool,
}

/// The board being read.
#[derive(Debug)]
struct Draft {
    readings: Vec<Reading>,
    best_failure: Option<Failure>,
    last: (u64, String),
    rows: usize,
    /// For each blank line between two rows, how many rows came before, and the last of them.
    gaps: Vec<(usize, u64, String)>,
}

impl Draft {
    fn new() -> Draft {
        Draft {
            readings: Reading::all().collect(),
            best_failure: None,
            last: (0, String::new()),
            rows: 0,
            gaps: Vec::new(),
        }
    }

    /// Whether all so far may have been layout, such as a table's top border.
    fn may_be_nothing(&self) -> bool {
        self.readings.iter().any(|reading| reading.rows() == 0)
    }

    fn push(
        &mut self,
        line: u64,
        tokens: &Tokens,
        role: Role,
    ) -> Result<Option<Reading>, BoardError> {
        self.readings.retain_mut(|reading| match reading.push(line, tokens, role) {
            Ok(()) => true,
            Err(failure) => {
                if self.best_failure.as_ref().is_none_or(|best| failure.merit > best.merit) {
                    self.best_failure = Some(failure);
                }
                false
            }
        });
        self.rows += usize::from(role == Role::Row);
        self.last.0 = line;
        tokens.text().clone_into(&mut self.last.1);

        // A block of stones amid blank cells is no small board of its own.
        let unfinished =
            |reading: &Reading| reading.empties == Empties::Implied && !reading.is_complete();
        if self.readings.iter().any(unfinished) {
            self.readings.retain(|reading| {
                !reading.is_complete()
                    || reading.has_written_empty
                    || reading.empties == Empties::Implied
            });
        }
        match self.readings.iter().position(Reading::is_complete) {
            Some(index) => Ok(Some(self.readings.swap_remove(index))),
            None if self.readings.is_empty() => {
                Err(self.best_failure.take().expect("every reading failed").into_error())
            }
            None => Ok(None),
        }
    }

    fn note_gap(&mut self) {
        if self.rows > 0 && self.gaps.last().is_none_or(|gap| gap.0 < self.rows) {
            self.gaps.push((self.rows, self.last.0, self.last.1.clone()));
        }
    }

    /// The error for a board that stops here.
    fn cut_short(self) -> BoardError {
        let likeliest = self.readings.iter().rev().max_by_key(|reading| reading.merit());
        let missing = likeliest
            .and_then(|reading| Some((reading.merit(), reading.missing_rows(reading.rows())?)));
        match (missing, self.best_failure) {
            (Some((merit, _)), Some(failure)) if failure.merit > merit => failure.into_error(),
            (Some((_, fault)), _) => fault.at(self.last.0, &self.last.1),
            (None, failure) => failure.map_or(Fault::NoBoard.anywhere(), Failure::into_error),
        }
    }
}

impl Assembler {
    /// Whether the next line starts afresh, so that the vector reader may take over. It does so only
    /// after a board with its empty points written out, so that its boards change nothing here.
    pub fn is_between_boards(&self) -> bool {
        self.empties == Some(Empties::Written) && self.draft.is_none() && self.suspect.is_none()
    }

    /// Counts boards that the vector reader took.
    pub fn add_grids(&mut self, boards: u64) {
        self.boards += boards;
    }

    pub fn push(&mut self, piece: Piece) -> Result<(), BoardError> {
        self.tokens.split(&piece.text);
        let role = match self.tokens.role() {
            Role::Separators if self.draft.is_none() && self.empties == Some(Empties::Written) => {
                Role::Gap
            }
            role => role,
        };
        if let Some(promised) = self.count_in(&piece) {
            self.count = Some(Count { promised, piece, may_be_row: role == Role::Row });
            return Ok(());
        }
        if let Some((reading, error)) = self.suspect.take() {
            if role == Role::Row {
                return Err(error);
            }
            self.accept(reading);
        }
        match role {
            Role::Gap => self.draft.iter_mut().for_each(Draft::note_gap),
            Role::Border => {}
            Role::Prose if piece.is_code => {}
            Role::Prose => match self.draft.take() {
                Some(draft) if !draft.may_be_nothing() => return Err(draft.cut_short()),
                _ => {}
            },
            Role::Row | Role::Separators | Role::Ruled => {
                self.settle_count(&piece)?;
                self.push_row(piece.line, role)?;
            }
        }
        Ok(())
    }

    /// Releases a board that was held back, and checks that nothing is missing.
    pub fn finish(&mut self) -> Result<(), BoardError> {
        if let Some((reading, _)) = self.suspect.take() {
            self.accept(reading);
        }
        match (self.draft.take(), &self.count) {
            (Some(draft), _)
                if !draft.may_be_nothing()
                    || self.boards == 0
                    || self.empties == Some(Empties::Implied) =>
            {
                Err(draft.cut_short())
            }
            (_, Some(Count { promised, piece, .. })) if *promised != self.boards => {
                Err(Fault::Count { promised: *promised, found: self.boards }
                    .at(piece.line, &piece.text))
            }
            _ if self.boards == 0 => Err(Fault::NoBoard.anywhere()),
            _ => Ok(()),
        }
    }

    /// The number that this piece holds, if it is the count of the boards.
    fn count_in(&self, piece: &Piece) -> Option<u64> {
        let is_first = self.boards == 0
            && self.count.is_none()
            && self.suspect.is_none()
            && self.draft.is_none();
        if !is_first || piece.is_code {
            return None;
        }
        let mut text = piece.text.trim_matches([' ', '"']);
        // A spreadsheet pads the line with separators, but `1,,,,` may be a row.
        if self.tokens.role() != Role::Row || self.tokens.has(Kind::Other) {
            text = text.trim_matches([' ', '"', ',', ';', '\t']);
        }
        let is_number =
            text.len() <= COUNT_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_row = text.len() > 1 && text.starts_with('0') && self.tokens.role() == Role::Row;
        text.parse().ok().filter(|_| is_number && !is_row)
    }

    /// Turns the count into a first row if `next` is a packed row of the same width.
    fn settle_count(&mut self, next: &Piece) -> Result<(), BoardError> {
        let Some(count) = self.count.as_mut().filter(|count| count.may_be_row) else {
            return Ok(());
        };
        count.may_be_row = false;
        let width = count.promised.to_string().len();
        if self.tokens.packed_words().map(str::len).eq([width])
            && let Some(Count { piece, .. }) = self.count.take()
        {
            self.tokens.split(&piece.text);
            self.push_row(piece.line, Role::Row)?;
            if next.line > piece.line + 1 {
                self.draft.iter_mut().for_each(Draft::note_gap);
            }
            self.tokens.split(&next.text);
        }
        Ok(())
    }

    fn push_row(&mut self, line: u64, role: Role) -> Result<(), BoardError> {
        let draft = self.draft.get_or_insert_with(Draft::new);
        let Some(reading) = draft.push(line, &self.tokens, role)? else { return Ok(()) };
        let odd_gap = draft.gaps.first().filter(|_| draft.gaps.len() + 1 < draft.rows);
        match odd_gap
            .and_then(|(rows, line, text)| Some(reading.missing_rows(*rows)?.at(*line, text)))
        {
            Some(error) => self.suspect = Some((reading, error)),
            None => self.accept(reading),
        }
        self.draft = None;
        Ok(())
    }

    fn accept(&mut self, reading: Reading) {
        self.boards += 1;
        // A full board does not tell.
        if reading.has_written_empty || reading.empties == Empties::Implied {
            self.empties = Some(reading.empties);
        }
        self.finished.extend(reading.into_board());
    }
}
