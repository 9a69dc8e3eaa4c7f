//! Tells from its first lines whether text holds boards, and in which form.

use super::{
    array::without_comment,
    row::{Role, Row, SHORTEST},
    symbol::Lexicon,
};
use crate::options::{Form, Stones};

#[derive(Debug)]
pub struct Start {
    lexicon: Lexicon,
    row: Row,
    faint_lines: usize,
    /// The opening bracket in which the last line that held anything ended.
    opener: Option<char>,
}

impl Start {
    pub fn new(stones: Stones) -> Start {
        Start { lexicon: Lexicon::new(stones), row: Row::default(), faint_lines: 0, opener: None }
    }

    /// The form, if this line starts a board.
    pub fn form(&mut self, line: &str) -> Option<Form> {
        self.row.cut(line, &self.lexicon);
        let Row { role, cells, text, .. } = &self.row;
        self.faint_lines += usize::from(*role == Role::Faint);
        let is_row = match role {
            Role::Row | Role::Board => cells.len() >= SHORTEST,
            Role::Faint => self.faint_lines >= SHORTEST || text.contains(['[', '{']),
            _ => false,
        };
        let is_cell = cells.first().is_some_and(|cell| self.lexicon.is_familiar(cell.symbol))
            && *role != Role::Blank
            && !text.contains(": ");
        if self.opener.is_some_and(|opener| {
            is_row || opener != '(' && is_cell && text.trim_end().ends_with(',')
        }) {
            return Some(Form::Array);
        } else if is_row {
            return Some(if opens_array(text, cells[0].at as usize) {
                Form::Array
            } else {
                Form::Grid
            });
        }
        let code = without_comment(text).trim();
        if !code.is_empty() {
            let is_wrapped = code.contains("[[") && code.ends_with(',');
            self.opener = code
                .chars()
                .last()
                .filter(|last| "[{(".contains(*last))
                .or(is_wrapped.then_some('['));
        }
        // Words such as `new int[]` may stand between the rows, and rows may be strings.
        let is_nested = ["[[", "{{", "[\"", "['"].iter().any(|sign| code.contains(sign));
        (is_nested && cells.len() >= 3 && code.matches(',').count() >= SHORTEST - 1)
            .then_some(Form::Array)
    }
}

/// Whether a bracket before the first cell holds more than the one row that a line of a grid has.
fn opens_array(text: &str, first_cell: usize) -> bool {
    let count = |text: &str, brackets: [char; 3]| text.matches(brackets).count();
    let open =
        |text: &str| count(text, ['[', '{', '(']).saturating_sub(count(text, [']', '}', ')']));
    let has_rows = text.matches([';', '"', '\'']).count() >= SHORTEST - 1
        && !text.contains("\\n")
        && text.len() > 25
        && text[first_cell..]
            .split([';', '"', '\''])
            .next()
            .is_some_and(|row| row.len() >= SHORTEST);
    match open(&text[..first_cell]) {
        0 => false,
        1 => {
            open(text) > 0
                || has_rows
                || (25..81).contains(&(text.matches(',').count() + 1))
                    && text.matches(',').count() != 25
        }
        _ => true,
    }
}
