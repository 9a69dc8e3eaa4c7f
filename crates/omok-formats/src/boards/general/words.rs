//! How a word of several characters falls into cells.

use std::ops::Range;

use super::{
    SHORTEST_ROW,
    lexicon::{self, Lexicon},
    symbol::{Symbol, Symbols},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Nothing,
    Whole(Symbol),
    /// A cell for each character: `..xo.`.
    Packed,
    /// The same for a short part of a row, between round stones or brackets.
    Fragment,
    /// The same for `x-o-x`, whose dashes may be empty points or lines.
    Linked,
    /// Points and the lines between them: `+--x--+`.
    Drawn,
    /// Stones whose marks or move numbers take the place of a space: `X1O2.`.
    Glued,
    /// Packed rows with slashes between them.
    Rows,
    /// A packed row after a label of this length and a colon.
    Labelled(usize),
}

/// A word stays a row with one slip in this many characters, so that the slip can be named.
const CHARACTERS_A_SLIP: usize = 5;

pub fn cut(lexicon: &Lexicon, line: &str, span: Range<usize>) -> Cut {
    let word = &line[span.clone()];
    let symbols = || word.chars().map(|c| lexicon.of_char(c));
    let (length, used) = if word.is_ascii() {
        (word.len(), word.bytes().fold(Symbols::NONE, |set, byte| set | lexicon.of_ascii(byte)))
    } else {
        (word.chars().count(), symbols().fold(Symbols::NONE, |set, symbol| set | symbol))
    };
    let is_long = length >= SHORTEST_ROW;
    // A date or a decimal has `0` and a lone `.`, as no row does.
    let is_numeral = used.meets(Symbol::Zero)
        && used.meets(Symbol::Dot)
        && used.is_within(Symbols::DIGITS | Symbol::Dot | Symbol::Number)
        && !word.contains("..");
    let has_digits = used.meets(Symbols::of(&[Symbol::One, Symbol::Two, Symbol::Number]));
    if has_digits && is_glued(word) {
        return Cut::Glued;
    }
    if let [b'1' | b'2', b'0'..=b'9', b'x' | b'X', b'1' | b'2', b'0'..=b'9'] = word.as_bytes() {
        // The size in `Board 10x10`.
        return Cut::Whole(Symbol::Word);
    }
    if is_long && has_digits && is_serial_number(&line[..span.start], word) {
        return Cut::Whole(Symbol::Number);
    }
    if is_long && !is_numeral && used.is_within(Symbols::TELLING) {
        return Cut::Packed;
    }
    if let Some(symbol) = lexicon.cell(word) {
        let is_caption = symbol.is_in(Symbols::NAMES) && line[span.end..].starts_with(':');
        return Cut::Whole(if is_caption { Symbol::Word } else { symbol });
    }
    // Markdown's bold, unless it is all of a packed row.
    if let Some(bare) = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"))
        && !bare.is_empty()
        && !bare.contains('*')
        && (line.contains('|')
            || line.split(' ').filter(|word| !word.is_empty()).count() >= SHORTEST_ROW)
    {
        return Cut::Whole(lexicon.cell(bare).unwrap_or_else(|| lexicon::stranger(bare)));
    }
    if word.contains(['-', '=']) {
        let drawn = word.bytes().filter(|byte| b"+-=xXoO".contains(byte)).count();
        let has_junctions = used.meets(Symbol::Junction);
        if drawn == length && (!is_long || word.contains('='))
            || has_junctions && is_nearly_all(drawn, length)
        {
            // Between round stones, dashes alone are empty points.
            let is_cells =
                !has_junctions && !line.contains(['+', '┼']) && touches_stone(line, &span);
            return if is_cells { Cut::Fragment } else { Cut::Drawn };
        }
        let mut between = word.split(['x', 'X', 'o', 'O']);
        if drawn == length
            && (between.next(), between.next_back()) == (Some(""), Some(""))
            && between
                .clone()
                .next()
                .is_some_and(|first| !first.is_empty() && between.all(|other| other == first))
        {
            return Cut::Linked;
        }
    }
    if !is_long {
        let is_fragment = used.is_within(Symbols::CELLS) && !has_digits;
        return match word {
            "" => Cut::Nothing,
            _ if is_fragment && (touches_stone(line, &span) || touches_mark(line, &span, used)) => {
                Cut::Fragment
            }
            _ if word.contains('*') && is_glued(word) => Cut::Glued,
            _ => Cut::Whole(lexicon::stranger(word)),
        };
    }
    if let Some(label @ 1..=2) = word.find(':')
        && word.len() > label + SHORTEST_ROW
        && !word[label + 1..].contains(':')
        && word[..label].parse::<u8>().is_ok()
    {
        return Cut::Labelled(label);
    }
    let rows = word.split('/');
    if word.contains('/') && rows.clone().count() >= SHORTEST_ROW {
        let side = rows.clone().count();
        if rows.clone().all(|row| row.len() == side) {
            return Cut::Rows;
        }
    }
    let has_few_symbols = || {
        let mut unfamiliar = word.chars().filter(|&c| !lexicon.of_char(c).is_in(Symbols::CELLS));
        let first = unfamiliar.next();
        (used - Symbol::Star).len() <= 3
            && !used.meets(Symbol::Number)
            && unfamiliar.all(|c| Some(c) == first)
    };
    let has_few_slips =
        || is_nearly_all(symbols().filter(|symbol| symbol.is_in(Symbols::TELLING)).count(), length);
    // A version such as `v1.0.0`.
    let is_numeral = is_numeral
        || word.contains(".0")
            && !word.contains("..")
            && !used.meets(Symbols::STONES - Symbols::DIGITS);
    if !is_numeral && !word.contains(':') && (has_few_symbols() || has_few_slips()) {
        Cut::Packed
    } else {
        Cut::Whole(lexicon::stranger(word))
    }
}

/// Whether this is the number of `Game 10000`, rather than a packed row.
fn is_serial_number(before: &str, word: &str) -> bool {
    let title = before.trim_end_matches([' ', ':', '=', '.', '"']);
    let letters = title.chars().rev().take_while(|c| c.is_alphabetic());
    word.parse::<u32>().is_ok()
        && !word.starts_with('0')
        && letters.map(char::len_utf8).sum::<usize>() > 1
}

fn is_nearly_all(count: usize, length: usize) -> bool {
    CHARACTERS_A_SLIP * (length - count) <= length
}

/// Whether each stone but the last has a mark or a move number, and at most a point ends the word.
fn is_glued(word: &str) -> bool {
    const STONES: [char; 4] = ['x', 'X', 'o', 'O'];
    let Some(word) = word.strip_prefix(STONES) else { return false };
    let word = word.strip_suffix(['.', '+']).or(word.strip_suffix(STONES)).unwrap_or(word);
    word.split(STONES).all(|mark| {
        mark == "*"
            || mark.bytes().all(|byte| byte.is_ascii_digit()) && lexicon::is_move_number(mark)
    })
}

fn touches_stone(line: &str, span: &Range<usize>) -> bool {
    let is_stone = |c: char| !c.is_ascii() && !c.is_alphabetic() && !"│┃║─━═".contains(c);
    line[..span.start].ends_with(is_stone) || line[span.end..].starts_with(is_stone)
}

/// Whether the word stands just outside the brackets of a last move, as in `..(x)..`.
fn touches_mark(line: &str, span: &Range<usize>, used: Symbols) -> bool {
    !used.meets(Symbols::of(&[Symbol::B, Symbol::W]))
        && (line[..span.start].ends_with([')', ']', '>'])
            || line[span.end..].starts_with(['(', '[', '<']))
}
