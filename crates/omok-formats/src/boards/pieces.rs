//! Cuts lines into pieces that hold at most one row each.
//!
//! Most lines are one piece. In an array literal of any language a row is whatever stands between
//! a pair of innermost brackets, on one line or several, and the code around it is passed over.

use std::collections::VecDeque;

use omok::Size;

use super::{
    clean::clean,
    role::Role,
    symbols::Kind,
    tokens::{SHORTEST_BOARD_LINE, SHORTEST_ROW, Tokens},
};

const OPENING: [char; 3] = ['[', '{', '('];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];
/// A bracket that stays open for longer than any board takes was no array.
const MOST_GROUP_BYTES: usize = 64 * 1024;

#[derive(Debug)]
pub(super) struct Piece {
    pub line: u64,
    pub text: String,
    /// Whether it came with brackets, and so may be code between the rows of a board.
    pub is_code: bool,
}

#[derive(Debug, Default)]
pub(super) struct Splitter {
    ready: VecDeque<Piece>,
    /// The lines since the last bracket, if that was an opening one.
    group: Option<Vec<Piece>>,
    group_bytes: usize,
    /// Whether the group is a value of its own, as in `dx = [0, 1, 1]`, rather than an item.
    group_is_named: bool,
    tokens: Tokens,
}

impl Splitter {
    pub fn is_idle(&self) -> bool {
        self.ready.is_empty() && self.group.is_none()
    }

    pub fn pop(&mut self) -> Option<Piece> {
        self.ready.pop_front()
    }

    pub fn push_line(&mut self, line: u64, text: &str) {
        let text = clean(text);
        let code = self.without_comment(&text);
        if code.len() < text.len() && code.trim().is_empty() {
            return;
        }
        if code.contains(BRACKETS) {
            return self.push_bracketed(line, code);
        }
        let piece = Piece { line, text: code.to_owned(), is_code: false };
        match &mut self.group {
            Some(group) => {
                self.group_bytes += code.len() + 1;
                group.push(piece);
                if self.group_bytes > MOST_GROUP_BYTES {
                    self.abandon_group();
                }
            }
            None => self.emit(piece),
        }
    }

    /// Reads the lines after a bracket that never closes as ordinary lines.
    pub fn abandon_group(&mut self) {
        if self.group.as_deref().is_some_and(is_column) {
            return self.close_group();
        }
        for piece in self.group.take().into_iter().flatten() {
            self.emit(piece);
        }
    }

    fn without_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(at) = memchr::memchr2_iter(b'#', b'/', text.as_bytes())
            .find(|&at| ["#", "//", "/*"].iter().any(|mark| text[at..].starts_with(mark)))
        else {
            return text;
        };
        // A mark with a row after it may as well be a mistyped cell.
        self.tokens.split(&text[at + 1..]);
        if self.tokens.role() == Role::Row && self.tokens.cells() >= 3 { text } else { &text[..at] }
    }

    fn push_bracketed(&mut self, line: u64, text: &str) {
        let before = self.ready.len();
        let mut closes_array = false;
        for part in text.split_inclusive(BRACKETS) {
            let content = part.trim_end_matches(BRACKETS);
            let was_open = self.group.is_some();
            if let Some(group) = &mut self.group {
                group.push(Piece { line, text: content.to_owned(), is_code: true });
            }
            if content.len() == part.len() {
                break;
            }
            let rows_so_far = self.ready.len();
            self.close_group();
            if closes_array && self.ready.len() > rows_so_far {
                self.ready.insert(rows_so_far, Piece { line, text: String::new(), is_code: true });
                closes_array = false;
            }
            if part.ends_with(OPENING) {
                (self.group, self.group_bytes) = (Some(Vec::new()), 0);
                self.group_is_named = content.trim_end().ends_with(['=', ':']);
            } else {
                closes_array |= !was_open;
            }
        }
        // Only cells may run on to the next line; a bracket in prose need never close.
        if let Some([rest]) = self.group.as_deref() {
            self.tokens.split(&rest.text);
            if self.tokens.has(Kind::Other) {
                self.close_group();
            }
        }
        let has_row_under_way =
            self.group.iter().flatten().any(|piece| !piece.text.trim().is_empty());
        if self.ready.len() == before && !has_row_under_way {
            // The brackets held no row, so they may mark a label or the last move.
            self.tokens.split(text);
            let is_row = self.tokens.role() == Role::Row && self.tokens.cells() >= SHORTEST_ROW;
            if is_row {
                return self.ready.push_back(Piece { line, text: text.to_owned(), is_code: true });
            }
        }
        if closes_array {
            self.ready.push_back(Piece { line, text: String::new(), is_code: true });
        }
    }

    fn close_group(&mut self) {
        let Some(mut group) = self.group.take() else { return };
        group.retain(|piece| !piece.text.trim().is_empty());
        let Some(line) = group.first().map(|piece| piece.line) else { return };
        let text = Vec::from_iter(group.iter().map(|piece| piece.text.trim())).join(" ");
        self.tokens.split(&text);
        let is_long = self.tokens.all().len() >= SHORTEST_ROW;
        let is_row = matches!(self.tokens.role(), Role::Row | Role::Separators)
            && (is_long || self.tokens.cells() >= 3 && !self.group_is_named);
        if group.len() == 1 && !is_row {
            return;
        }
        let cells = self.tokens.written().count();

        // A flat array parts its rows by semicolons, by lines or not at all.
        let parts = group.iter().flat_map(|piece| {
            piece.text.split(';').map(|text| Piece {
                text: text.to_owned(),
                is_code: true,
                ..*piece
            })
        });
        let parts: Vec<Piece> = parts.filter(|piece| !piece.text.trim().is_empty()).collect();
        let is_square = parts.len() >= Size::MIN.get().into() && cells == parts.len().pow(2);
        let is_one_row = cells <= Size::MAX.get().into()
            || cells >= SHORTEST_BOARD_LINE && cells.isqrt().pow(2) == cells;
        if (is_one_row || is_column(&group)) && !is_square {
            self.emit(Piece { line, text, is_code: true });
        } else {
            parts.into_iter().for_each(|piece| self.emit(piece));
        }
    }

    /// Queues a piece, or each of its words if they are packed rows, as in `"x....", ".o...",`.
    fn emit(&mut self, mut piece: Piece) {
        if piece.is_code {
            // An array's last comma opens no further cell.
            piece.text.truncate(piece.text.trim_end_matches([' ', '\t', ',']).len());
        }
        self.tokens.split(&piece.text);
        let words = self.tokens.packed_words();
        let is_square = words.clone().all(|word| word.len() == words.len());
        if words.len() > 1 && (is_square || piece.text.contains(['"', '\''])) {
            self.ready.extend(words.map(|word| Piece { text: word.to_owned(), ..piece }));
        } else {
            self.ready.push_back(piece);
        }
    }
}

/// Whether these lines are an array printed with one item on each.
fn is_column(group: &[Piece]) -> bool {
    let is_item = |piece: &&Piece| {
        piece.text.trim().strip_suffix(',').is_some_and(|item| item.len() < SHORTEST_ROW)
    };
    2 * group.iter().filter(is_item).count() > group.len()
}
