//! Finds the rows in array literals. Each innermost pair of brackets holds a row, several rows, a
//! whole board, or something else such as a length.

use std::{mem, ops::Range};

use super::{
    draft::fault,
    grid::Grid,
    row::{Role, Row, SHORTEST, Style},
    symbol::Kind,
};
use crate::{
    cause::{BoardCause, SourceCause},
    error::ReadError,
    limits::LINE_BYTES,
};

#[derive(Debug, Default)]
pub struct Arrays {
    /// The text since the last opening bracket, with its comments blanked, and where it starts.
    group: Option<(u64, u64)>,
    text: String,
    depth: usize,
    is_in_comment: bool,
}

/// Brackets, and what starts a comment.
const IS_SPECIAL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] =
            matches!(byte as u8, b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'/' | b'#' | b'%');
        byte += 1;
    }
    table
};

/// Whether the bracket at the start only wraps one cell, as in `Some(Black)`.
fn wraps_a_cell(text: &[u8]) -> Option<usize> {
    let inside = text[1..]
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || b".:-_'".contains(&byte))
        .count();
    (text[0] == b'(' && text.get(1 + inside) == Some(&b')')).then_some(inside + 2)
}

pub fn without_comment(line: &str) -> &str {
    &line
        [..["//", " #", "/*"].iter().filter_map(|mark| line.find(mark)).min().unwrap_or(line.len())]
}

impl Arrays {
    /// `text` is one line with its ending.
    pub fn push(
        &mut self,
        line: u64,
        offset: u64,
        text: &str,
        grid: &mut Grid,
    ) -> Result<(), ReadError> {
        let (bytes, mut at, mut copied) = (text.as_bytes(), 0, 0);
        while at < bytes.len() {
            if !self.is_in_comment {
                at +=
                    bytes[at..].iter().take_while(|&&byte| !IS_SPECIAL[usize::from(byte)]).count();
                self.keep(&text[mem::replace(&mut copied, at)..at]);
            }
            let rest = &text[at..];
            let is_after_space = at == 0 || bytes[at - 1].is_ascii_whitespace();
            match rest.as_bytes() {
                [] => break,
                _ if self.is_in_comment || rest.starts_with("/*") => {
                    let end = rest.find("*/");
                    self.is_in_comment = end.is_none();
                    at += self.blank(end.map_or(rest, |end| &rest[..end + 2]));
                }
                [b'/', b'/', ..] => at += self.blank(rest),
                [b'#' | b'%', b' ', ..] if is_after_space => at += self.blank(rest),
                [b'[' | b'{' | b'(', ..] if wraps_a_cell(rest.as_bytes()).is_none() => {
                    if self.group.is_some() && self.text.contains('\n') {
                        self.check_closed(grid)?;
                    }
                    at += 1;
                    (self.group, self.depth) = (Some((line, offset + at as u64)), self.depth + 1);
                    self.text.clear();
                }
                [b']' | b'}' | b')', ..] => {
                    at += 1;
                    self.close(grid)?;
                }
                other => {
                    at += wraps_a_cell(other).unwrap_or(1);
                    continue;
                }
            }
            copied = at;
        }
        self.keep(&text[copied..]);
        if self.text.len() > LINE_BYTES {
            return Err(ReadError::at(line, SourceCause::TooLong { limit: LINE_BYTES }));
        }
        // A board in another layout would otherwise pass for a title.
        if self.depth == 0 && !text.contains([']', '}', ')']) {
            let row = grid.cut(line, offset, text.trim_end());
            return grid.push(row);
        }
        Ok(())
    }

    /// Takes a line that completes no row, for the sake of the brackets that it opens.
    pub fn follow(&mut self, line: u64, offset: u64, text: &str) {
        let code = without_comment(text);
        let open = &code[code.rfind([']', '}', ')']).unwrap_or(0)..];
        if let Some(at) = open.rfind(['[', '{', '(']).map(|at| code.len() - open.len() + at + 1) {
            self.group = Some((line, offset + at as u64));
            self.depth += open.matches(['[', '{', '(']).count();
            code[at..].clone_into(&mut self.text);
            self.blank(&text[code.len()..]);
        } else if self.text.len() < LINE_BYTES {
            self.blank(text);
        }
    }

    fn keep(&mut self, text: &str) {
        if self.group.is_some() {
            self.text.push_str(text);
        }
    }

    fn blank(&mut self, comment: &str) -> usize {
        if self.group.is_some() {
            self.text.extend(
                comment
                    .bytes()
                    .map(|byte| if matches!(byte, b'\n' | b'\r') { byte.into() } else { ' ' }),
            );
        }
        comment.len()
    }

    /// Refuses cells that lack their closing bracket, since more of them may be lost.
    pub fn check_closed(&mut self, grid: &mut Grid) -> Result<(), ReadError> {
        let Some((line, offset)) = self.group.take() else { return Ok(()) };
        let mut parts = self.text.trim_start().lines().take(1).chain([self.text.trim_start()]);
        let has_cells = |row: &Row| matches!(row.role, Role::Row | Role::Faint | Role::Board);
        let row = parts.find_map(|text| Some(grid.cut(line, offset, text)).filter(has_cells));
        row.map_or(Ok(()), |row| Err(fault(&row, BoardCause::Unclosed)))
    }

    fn close(&mut self, grid: &mut Grid) -> Result<(), ReadError> {
        self.depth = self.depth.saturating_sub(1);
        let Some((line, offset)) = self.group.take() else { return grid.end_rows() };
        let text = &self.text;
        let cut = |grid: &mut Grid, part: Range<usize>| {
            let start = part.end - text[part.clone()].trim_start_matches(['\n', '\r']).len();
            let above = crate::lines::count(&text.as_bytes()[..start], b'\n');
            grid.cut(line + above, offset + start as u64, &text[start..part.end])
        };
        let mut whole = cut(grid, 0..text.len());
        let is_flat = self.depth == 0 || whole.cells.len() > 27;
        if !is_flat
            && whole.style != Style::Packed
            && whole.cells.len() >= SHORTEST
            && whole.cells.iter().all(|cell| grid.lexicon.is_familiar(cell.symbol))
        {
            return grid.push(whole);
        }
        let parts = |separators: &[char]| {
            let mut start = 0;
            Vec::from_iter(text.split(separators).map(|part| {
                start += part.len() + 1;
                start - part.len() - 1..start - 1
            }))
        };
        let lines = || {
            let end =
                |line: &Range<usize>| text[line.clone()].trim_end().trim_end_matches(',').len();
            Vec::from_iter(
                parts(&['\n', ';']).iter().map(|line| line.start..line.start + end(line)),
            )
        };
        let quoted = if text.contains(['"', '\'']) {
            parts(&['"', '\'']).into_iter().skip(1).step_by(2).collect()
        } else {
            Vec::new()
        };
        let is_row = |part: &Range<usize>| {
            text[part.clone()].chars().count() >= SHORTEST
                && !matches!(
                    grid.lexicon.kind(grid.lexicon.symbol(&text[part.clone()])),
                    Kind::Black | Kind::White | Kind::Empty
                )
        };
        let rows = if quoted.iter().filter(|part| is_row(part)).count() >= 3 {
            quoted
        } else {
            let has_lines = text.trim().matches(['\n', ';']).count() >= SHORTEST - 1;
            match whole.role {
                Role::Row | Role::Faint | Role::Board
                    if is_flat && has_lines && is_divided(text) =>
                {
                    lines()
                }
                Role::Title if has_lines => lines(),
                Role::Row | Role::Faint if is_flat && whole.cells.len() >= SHORTEST * SHORTEST => {
                    whole.role = Role::Board;
                    return grid.push(whole);
                }
                Role::Row | Role::Faint | Role::Board
                    if whole.cells.len() >= SHORTEST || self.depth > 0 =>
                {
                    return grid.push(whole);
                }
                _ => Vec::new(),
            }
        };
        if rows.is_empty() {
            return Ok(());
        }
        for part in rows {
            let row = cut(grid, part);
            if row.role == Role::Blank { grid.recycle(row) } else { grid.push(row)? }
        }
        grid.end_rows()
    }
}

/// Whether about as many lines hold about as many cells each, so that they are the rows. Otherwise
/// they only wrap a flat array.
fn is_divided(text: &str) -> bool {
    let cells =
        |line: &str| line.split([',', ' ', '\t']).filter(|cell| !cell.trim().is_empty()).count();
    let mut lengths = Vec::from_iter(text.split(['\n', ';']).map(cells).filter(|&cells| cells > 0));
    lengths.sort_unstable();
    let (total, usual) =
        (lengths.iter().sum::<usize>(), lengths.get(lengths.len() / 2).copied().unwrap_or(0));
    text.contains(';')
        || lengths.len().abs_diff(usual) <= 1
            && (lengths.len() == usual || total.isqrt().pow(2) != total)
}
