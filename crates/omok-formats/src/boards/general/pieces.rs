//! Stage 3: cuts lines into pieces that hold at most one row each.
//!
//! Most lines are one piece. In an array literal of any language a row is whatever stands between
//! a pair of innermost brackets, on one line or several, and the code around it is passed over.

use std::ops::Range;

use super::{
    LONGEST_ROW, SHORTEST_BOARD_LINE, SHORTEST_ROW,
    symbol::{Symbol, Symbols},
    text::{Piece, Setting, Sheet, Token},
    tokens::Found,
};
use crate::boards::BoardError;

/// A bracket that stays open for longer than any board takes was no array.
const MOST_GROUP_BYTES: u32 = 64 * 1024;

/// The next stage.
pub trait Take: FnMut(Piece<'_>) -> Result<(), BoardError> {}
impl<F: FnMut(Piece<'_>) -> Result<(), BoardError>> Take for F {}

#[derive(Debug, Default)]
pub struct Cutter {
    /// The place and the setting of a bracket that an earlier line left open.
    open: Option<(u32, Setting)>,
    /// The lines since then.
    group: Sheet,
    /// Room for a piece that is put together.
    text: String,
    tokens: Vec<Token>,
}

impl Cutter {
    pub fn is_idle(&self) -> bool {
        self.open.is_none()
    }

    #[inline]
    pub fn push(
        &mut self,
        line: Piece<'_>,
        found: Found,
        take: &mut impl Take,
    ) -> Result<(), BoardError> {
        let is_too_far = |(at, _): (u32, _)| line.at.wrapping_sub(at) > MOST_GROUP_BYTES;
        if found.longest_word >= SHORTEST_BOARD_LINE || self.open.is_some_and(is_too_far) {
            self.finish(take)?;
        }
        if found.longest_word >= SHORTEST_BOARD_LINE {
            // Anything may stand beside a board that is one word.
            let mut boards = line.words().filter(|word| word.len() >= SHORTEST_BOARD_LINE);
            let setting =
                if line.text.contains([',', '\t', '"']) { Setting::Array } else { Setting::Line };
            boards.try_for_each(|word| take(line.part(word, setting)))
        } else if found.brackets == 0 && self.is_idle() {
            if found.packed_words > 1 { take_words(line, take) } else { take(line) }
        } else if found.brackets == 0 {
            self.group.push(&line);
            Ok(())
        } else if self.are_marks(&line, found) {
            self.tokens.clear();
            // The comma of R's `[1,]` opens no cell.
            let is_mark = |token: &&Token| is_bracket(token) || token.symbol == Symbol::Trailing;
            self.tokens.extend(line.tokens.iter().filter(|token| !is_mark(token)));
            self.tokens.extend(line.tokens.last().filter(|last| last.symbol == Symbol::Trailing));
            let row = Piece { tokens: &self.tokens, setting: Setting::Code, ..line };
            if self.open.is_none() {
                return take(row);
            }
            self.group.push(&row);
            Ok(())
        } else {
            self.push_code(line, found, take)
        }
    }

    /// Reads the lines after a bracket that never closes as ordinary lines.
    pub fn finish(&mut self, take: &mut impl Take) -> Result<(), BoardError> {
        if self.is_idle() || is_column(&self.group) {
            return self.close_group(take);
        }
        self.open = None;
        self.group.iter().try_for_each(|piece| take_words(piece, take))
    }

    /// Whether the line's brackets mark labels, cells or moves within one row.
    fn are_marks(&self, line: &Piece<'_>, found: Found) -> bool {
        let tokens = line.tokens;
        // A row may have labels and a note, but a flat array is no row.
        if !(SHORTEST_ROW..=2 * LONGEST_ROW).contains(&(tokens.len() - found.brackets)) {
            return false;
        }
        // Angle brackets give no token, and in `[X1|O2>` one takes the place of another bracket.
        let has_angles = line.text.contains('|') && line.text.contains(['<', '>']);
        let (mut inside, mut most_inside, mut outside) = (None, 0, 0);
        let (mut is_code, mut last) = (false, None);
        for token in tokens {
            match (token.symbol, &mut inside) {
                (Symbol::Open, Some(_)) if !has_angles => return false,
                (Symbol::Open, _) => inside = Some(0),
                (Symbol::Close, None)
                    if !has_angles && (last == Some(Symbol::Close) || !self.is_idle()) =>
                {
                    return false;
                }
                (Symbol::Close, _) => inside = None,
                (_, Some(count)) => {
                    *count += usize::from(token.is_written());
                    most_inside = most_inside.max(*count);
                }
                (symbol, None) => {
                    outside += usize::from(token.is_written());
                    is_code |= symbol == Symbol::Word || line.spelling(*token) == "=";
                }
            }
            last = Some(token.symbol);
        }
        let is_closed = inside.is_none() || has_angles;
        let is_among_cells = outside > 0 && !is_code && !line.text.contains([',', ';']);
        is_closed
            && (most_inside <= 1 && found.brackets > 0 && (outside > 0 || found.brackets > 2)
                || is_among_cells)
    }

    fn push_code(
        &mut self,
        line: Piece<'_>,
        found: Found,
        take: &mut impl Take,
    ) -> Result<(), BoardError> {
        let brackets = line.tokens.iter().enumerate().filter(|(_, token)| is_bracket(token));
        // The first token after an opening bracket of this line, and that bracket's setting.
        let mut open: Option<(usize, Setting)> = None;
        for (index, bracket) in brackets {
            if let Some((start, setting)) = open.take() {
                let group = line.part(start..index, setting);
                let is_object = bracket.symbol == Symbol::Open
                    && group.tokens.first().is_some_and(|token| token.symbol == Symbol::Word);
                if group.tokens.len() <= LONGEST_ROW && found.packed_words == 0 && !is_object {
                    take_row(group, take)?;
                } else if !is_object {
                    self.start_group(&group);
                    self.close_group(take)?;
                }
            } else if !self.is_idle() {
                self.group.push(&line.part(0..index, Setting::Array));
                self.close_group(take)?;
            } else if bracket.symbol == Symbol::Close {
                // The end of an array of rows parts two boards, as a blank line does.
                take(line.part(0..0, Setting::Line))?;
            }
            if bracket.symbol == Symbol::Open {
                let is_named =
                    line.between(line.at, bracket.at).trim_ascii_end().ends_with(['=', ':']);
                open = Some((index + 1, if is_named { Setting::Code } else { Setting::Array }));
            }
        }
        let Some((start, setting)) = open else { return Ok(()) };
        let rest = line.part(start..line.tokens.len(), setting);
        self.start_group(&Piece {
            at: if rest.tokens.is_empty() { line.at } else { rest.at },
            ..rest
        });
        // Only cells may run on to the next line; a bracket in prose need never close.
        if rest.tokens.iter().any(|token| token.symbol.is_in(Symbols::STRANGERS)) {
            self.close_group(take)?;
        }
        Ok(())
    }

    fn start_group(&mut self, first: &Piece<'_>) {
        self.open = Some((first.at, first.setting));
        self.group.clear();
        self.group.push(first);
    }

    fn close_group(&mut self, take: &mut impl Take) -> Result<(), BoardError> {
        let Some((_, setting)) = self.open.take() else { return Ok(()) };
        let lines =
            self.group.iter().map(without_last_comma).filter(|line| !line.tokens.is_empty());
        // A flat array parts its rows by semicolons, by lines or not at all.
        let parts =
            lines.clone().flat_map(|line| semicolon_parts(line).map(move |part| (line, part)));
        let (rows, cells) =
            (parts.clone().count(), lines.clone().map(|line| line.written().count()).sum());
        let is_square = rows >= SHORTEST_ROW && cells == rows * rows;
        let is_one_row = cells <= LONGEST_ROW
            || cells >= SHORTEST_BOARD_LINE
                && cells == usize::isqrt(cells).pow(2)
                && lines
                    .clone()
                    .all(|line| line.tokens.iter().all(|token| token.symbol != Symbol::Word));
        if is_square || !(is_one_row || is_column(&self.group)) {
            return parts.clone().try_for_each(|(line, part)| {
                let is_whole = part.len() == line.tokens.len();
                take_words(
                    if is_whole {
                        Piece { setting: Setting::Array, ..line }
                    } else {
                        line.part(part, Setting::Array)
                    },
                    take,
                )
            });
        }
        let Some(first) = lines.clone().next() else { return Ok(()) };
        self.text.clear();
        self.tokens.clear();
        for line in lines {
            // Spaces keep every token in its place.
            let gap = (line.at.wrapping_sub(first.at) as usize).saturating_sub(self.text.len());
            self.text.extend(std::iter::repeat_n(' ', gap));
            self.text.push_str(line.text);
            self.tokens.extend_from_slice(line.tokens);
        }
        let last = self.group.iter().next_back().and_then(|line| line.tokens.last().copied());
        self.tokens.extend(last.filter(|token| token.symbol == Symbol::Trailing));
        take_words(Piece { text: &self.text, tokens: &self.tokens, setting, ..first }, take)
    }
}

fn is_bracket(token: &Token) -> bool {
    token.symbol.is_in(Symbols::BRACKETS)
}

fn take_row(row: Piece<'_>, take: &mut impl Take) -> Result<(), BoardError> {
    if row.tokens.is_empty() {
        return Ok(());
    }
    // `0 0 0 0 0; 0 0 0 0 0; …` is the one board that is no longer than a row.
    if row.tokens.len() == SHORTEST_ROW.pow(2) && semicolon_parts(row).count() == SHORTEST_ROW {
        return semicolon_parts(row).try_for_each(|part| take(row.part(part, Setting::Array)));
    }
    take(row)
}

/// Takes a piece, or each of its words if they are packed rows, as in `"x....", ".o...",`.
fn take_words(piece: Piece<'_>, take: &mut impl Take) -> Result<(), BoardError> {
    let words = || piece.words().filter(|word| word.len() >= SHORTEST_ROW);
    let count = words().count();
    if count > 1 && (piece.text.contains(['"', '\'']) || words().all(|word| word.len() == count)) {
        words().try_for_each(|word| take(piece.part(word, piece.setting)))
    } else {
        take(piece)
    }
}

fn without_last_comma(line: Piece<'_>) -> Piece<'_> {
    match line.tokens {
        [tokens @ .., last] if last.symbol == Symbol::Trailing => Piece { tokens, ..line },
        _ => line,
    }
}

fn semicolon_parts(line: Piece<'_>) -> impl Iterator<Item = Range<usize>> + Clone {
    let has_any = line.text.contains(';');
    let stay_together =
        move |a: &Token, b: &Token| !(has_any && line.between(a.end(), b.at).contains(';'));
    let (tokens, mut start) = (line.tokens, 0);
    std::iter::from_fn(move || {
        let length = tokens[start..].chunk_by(stay_together).next()?.len();
        start += length;
        Some(start - length..start)
    })
}

/// Whether these lines are an array printed with one item on each.
fn is_column(group: &Sheet) -> bool {
    let is_item =
        |line: &Piece<'_>| matches!(line.tokens, [_, end] if end.symbol == Symbol::Trailing);
    2 * group.iter().filter(is_item).count() > group.len()
}

#[cfg(test)]
mod tests {
    use crate::boards::general::testing::pieces;

    /// The tokens of each piece, with `~` for a blank.
    fn cut(text: &str) -> Vec<String> {
        let mut found = Vec::new();
        pieces(text, |piece| {
            let spell = |&token: &super::Token| {
                if token.is_written() { piece.spelling(token) } else { "~" }
            };
            found.push(String::from_iter(piece.tokens.iter().map(spell)));
        });
        found
    }

    #[test]
    fn innermost_brackets_hold_a_row_on_any_number_of_lines() {
        assert_eq!(cut("a = [[0, 1, 2], [2,\n 1,\n 0]];"), ["012", "210", ""]);
        assert_eq!(cut("[\"x....\", \".o...\"]"), ["x....", ".o..."]);
        assert_eq!(cut(&format!("[{}]", ["0 1 0 0 2"; 5].join("; "))), ["01002"; 5]);
    }

    #[test]
    fn brackets_among_cells_are_marks() {
        assert_eq!(cut("7 .[X1 X3 X5 X7 X9] ."), ["7.X1X3X5X7X9."]);
        assert_eq!(cut(". X). . ."), [".X..."]);
        assert_eq!(cut("[ ][x][ ][ ][o]"), ["~x~~o"]);
    }

    #[test]
    fn a_bracket_that_never_closes_loses_no_line() {
        assert_eq!(cut("(\n0 1\n2 0"), ["", "01", "20"]);
    }
}
