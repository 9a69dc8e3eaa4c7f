//! Puts pieces together into boards, and checks their count.

use std::{collections::VecDeque, mem};

use omok::Size;

use super::{
    draft::Draft,
    error::{BoardError, Fault},
    pieces::Piece,
    reading::{Empties, Reading},
    role::Role,
    symbols::Kind,
    tokens::Tokens,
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
    /// Whether the last piece ended a ruled table, whose bottom border is yet to come.
    border_is_due: bool,
}

#[derive(Debug)]
struct Count {
    promised: u64,
    piece: Piece,
    /// `10000` is a packed row too, which only the next row can tell.
    may_be_row: bool,
}

impl Assembler {
    /// Whether the next line starts afresh, so that the vector reader may take over. It does so only
    /// after a board with its empty points written out, so that its boards change nothing here.
    pub fn is_between_boards(&self) -> bool {
        self.empties == Some(Empties::Written)
            && self.draft.is_none()
            && self.suspect.is_none()
            && !self.border_is_due
    }

    /// Counts boards that the vector reader took.
    pub fn add_grids(&mut self, boards: u64) {
        self.boards += boards;
    }

    pub fn push(&mut self, piece: Piece) -> Result<(), BoardError> {
        self.tokens.split(&piece.text);
        let border_is_due = mem::take(&mut self.border_is_due);
        let role = match self.tokens.role() {
            Role::Ruled if border_is_due => Role::Border,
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
            // What stands above `|---|` is a Markdown table's heading, even if it is blank.
            Role::Border if piece.text.contains('|') => {
                _ = self.draft.take_if(|draft| draft.rows == 0)
            }
            Role::Border => {}
            Role::Prose if piece.is_code => {}
            Role::Prose => match self.draft.take() {
                Some(draft) if !draft.is_layout(self.empties) => return Err(draft.cut_short()),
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
            (Some(draft), _) if !draft.is_layout(self.empties) || self.boards == 0 => {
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
        let is_heading = text.len() >= Size::MIN.get().into() && "01234567890".contains(text);
        text.parse().ok().filter(|_| is_number && !is_row && !is_heading)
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
        self.border_is_due = draft.is_ruled && reading.empties != Empties::Drawn;
        match draft.error_at_odd_gap(&reading) {
            Some(error) => self.suspect = Some((reading, error)),
            None => self.accept(reading),
        }
        self.draft = None;
        Ok(())
    }

    fn accept(&mut self, reading: Reading) {
        self.boards += 1;
        // A full board does not tell.
        if reading.has_written_empty() || reading.empties != Empties::Written {
            self.empties = Some(reading.empties);
        }
        self.finished.extend(reading.into_board());
    }
}
