//! Cuts a line into cells, and tells whether it is a row.

use std::ops::Range;

use super::{
    clean::{clean, is_clean},
    labels::Axis,
    symbol::{Kind, Lexicon, Symbol},
};

/// The cells of the shortest row.
pub const SHORTEST: usize = omok::Size::MIN.get() as usize;
/// From this many cells on, a line is a whole board.
const WHOLE_BOARD: usize = 81;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub symbol: Symbol,
    /// Where its word starts in the row's text.
    pub at: u32,
}

/// What parts the cells of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Spaced,
    Packed,
    Table(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// An empty line, or a piece of a border.
    #[default]
    Blank,
    Title,
    /// One or two numbers: a count, an answer, or a row that was cut short.
    Short,
    ColumnLabels(Axis),
    /// Says which symbol is Black or White, as in `X Black   O White`.
    Legend([(Symbol, Kind); 2]),
    /// Only fillers or blank cells. It is a row if the board's empty points look like that.
    Faint,
    Row,
    Board,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    /// Where its text starts in the stream.
    pub offset: u64,
    /// The blank lines and borders since the row above.
    pub gap: u8,
    pub role: Role,
    pub style: Style,
    pub cells: Vec<Cell>,
    /// Whether a table's first and last cells lie outside its bars.
    pub is_open: bool,
    /// A word that stands directly after the cells.
    pub word: Option<u32>,
    pub text: String,
    /// Places in the text, each with its place in the line, if that had to be cleaned.
    places: Vec<(u32, u32)>,
}

const SEPARATOR: u8 = 1;
const OPENER: u8 = 2;
const DRESSED: u8 = 4;
const BAR: u8 = 8;
const SEMICOLON: u8 = 16;
const COMMA: u8 = 32;
const TAB: u8 = 64;

const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b',' => COMMA,
            b'|' => BAR | SEPARATOR,
            b';' => SEMICOLON | SEPARATOR,
            b'\t' => TAB | SEPARATOR,
            b'[' | b'(' | b'"' | b'\'' | b'\\' => SEPARATOR | OPENER,
            b' ' | b'\n' | b'\r' | 0x1a | b':' | b'`' | b']' | b')' | b'{' | b'}' | b'<' | b'>' => {
                SEPARATOR
            }
            0x1b | 0x80.. => DRESSED,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

fn class(byte: u8) -> u8 {
    CLASSES[usize::from(byte)]
}

impl Row {
    pub fn cut(&mut self, text: &str, lexicon: &Lexicon) {
        let classes = |text: &str| text.bytes().fold(0, |all, byte| all | class(byte));
        let mut seen = classes(text);
        self.text.clear();
        self.places.clear();
        if seen & DRESSED == 0 || is_clean(text) {
            self.text.push_str(text);
        } else {
            clean(text, &mut self.text, &mut self.places);
            seen = classes(&self.text);
        }
        let is_table = |delimiter: &u8| {
            seen & class(*delimiter) & !SEPARATOR != 0
                && self.text.bytes().filter(|byte| byte == delimiter).nth(SHORTEST - 2).is_some()
        };
        self.style = b"|;,\t".iter().copied().find(is_table).map_or(Style::Spaced, Style::Table);
        self.is_open = self.style == Style::Table(b'|') && is_open(&self.text);
        if let Some((index, word)) = self.split(lexicon) {
            self.unpack(index, word, lexicon);
        }
        self.role = self.role(lexicon);
    }

    /// Where a cell is in the line, if one byte there tells its value.
    pub fn place(&self, cell: Cell) -> Option<usize> {
        let (at, word) = (cell.at as usize, self.word_at(cell.at));
        let is_plain = self.style == Style::Packed || word.len() == 1 || cell.symbol.is_numeric();
        (is_plain && self.text.as_bytes().get(at).copied() == Some(cell.symbol.ascii()?)).then(
            || {
                let before = self.places.iter().rfind(|(own, _)| *own <= cell.at);
                before.map_or(cell.at, |(own, in_line)| cell.at - own + in_line) as usize
            },
        )
    }

    pub fn word_at(&self, at: u32) -> &str {
        let rest = &self.text[at as usize..];
        &rest[..rest.bytes().take_while(|&byte| class(byte) & (SEPARATOR | COMMA) == 0).count()]
    }

    /// Makes a cell of each word, and returns the longest word that could be a packed row.
    fn split(&mut self, lexicon: &Lexicon) -> Option<(usize, Range<usize>)> {
        let (text, cells, bytes) = (&*self.text, &mut self.cells, self.text.as_bytes());
        let delimiter =
            if let Style::Table(delimiter) = self.style { Some(delimiter) } else { None };
        // Where semicolons part the cells, a comma is a decimal point.
        let ends = if delimiter == Some(b';') { SEPARATOR } else { SEPARATOR | COMMA };
        let (mut at, mut field, mut longest) = (0, 0, None::<(usize, Range<usize>)>);
        cells.clear();
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            let symbol = if class(byte) & ends == 0 {
                let mut tail = u64::from(byte);
                while let Some(&next) = bytes.get(at).filter(|&&next| class(next) & ends == 0) {
                    (at, tail) = (at + 1, tail << 8 | u64::from(next));
                }
                match bytes[start..at] {
                    [only] => Symbol::of(only.into()),
                    // A numbered stone may touch the next cell, as in `X1O2.`.
                    [stone @ (b'X' | b'O'), b'1'..=b'9', b'X' | b'O' | b'.', ..] => {
                        at = start + 2;
                        Symbol::of(stone.into())
                    }
                    _ => match lexicon.remembered(&text[start..at], tail) {
                        Symbol::WORD if is_qualifier(&bytes[at..]) => continue,
                        symbol if symbol.is_name() => symbol,
                        symbol => {
                            if at - start
                                >= longest.as_ref().map_or(SHORTEST, |(_, word)| word.len() + 1)
                            {
                                longest = Some((cells.len(), start..at));
                            }
                            symbol
                        }
                    },
                }
            } else if Some(byte) == delimiter {
                let is_blank = field == cells.len();
                field = cells.len() + usize::from(is_blank);
                if !is_blank {
                    continue;
                }
                Symbol::BLANK
            } else if class(byte) & OPENER == 0 {
                continue;
            } else if bytes[start..].starts_with(b"\\n") {
                // A line break in a program's string. What follows the string is no cell.
                at = if bytes.get(at + 1) == Some(&b'"') { bytes.len() } else { at + 1 };
                continue;
            } else if delimiter.is_none()
                && let Some(end) = empty_box(bytes, start)
            {
                at = end;
                Symbol::of('.')
            } else {
                continue;
            };
            cells.push(Cell { symbol, at: start as u32 });
        }
        if delimiter.is_some() && field == cells.len() {
            cells.push(Cell { symbol: Symbol::BLANK, at: bytes.len() as u32 });
        }
        longest
    }

    /// Makes a cell of each character of a word, if they are cells and the line has hardly any other.
    fn unpack(&mut self, index: usize, range: Range<usize>, lexicon: &Lexicon) {
        let is_cell = |cell: &&Cell| !matches!(lexicon.kind(cell.symbol), Kind::Word | Kind::Blank);
        let word = &self.text[range.clone()];
        let is_name = !matches!(
            lexicon.kind(self.cells[index].symbol),
            Kind::Word | Kind::Mark | Kind::Strange
        ) && word.starts_with(char::is_alphabetic);
        let is_date_or_size = matches!(
            word.as_bytes(),
            [b'1'..=b'2', _, _, _, b'-' | b'.', b'0'..=b'1', _, b'-' | b'.', b'0'..=b'3', _]
                | [b'2', b'0', _, _, b'.']
                | [b'1'..=b'2', b'0'..=b'9', b'x', b'1'..=b'2', b'0'..=b'9']
        );
        let has_cells = self.style == Style::Table(b'|')
            || self.cells.iter().filter(is_cell).count() >= SHORTEST;
        // As in `Case 12000`.
        let is_number = word.len() < 9
            && !word.starts_with('0')
            && word.parse::<u32>().is_ok()
            && self.cells.iter().any(|cell| cell.symbol == Symbol::WORD);
        if is_name || is_number || is_date_or_size || word.len() < WHOLE_BOARD && has_cells {
            return;
        }
        let cell = |(at, c)| Cell { symbol: Symbol::of(c), at: (range.start + at) as u32 };
        let mut packed = Vec::from_iter(word.char_indices().map(cell));
        let strangers =
            packed.iter().filter(|cell| lexicon.kind(cell.symbol) == Kind::Strange).count();
        if packed.len() < SHORTEST
            || strangers > 1 && Axis::of_columns(packed.iter().map(|cell| cell.symbol)).is_none()
        {
            return;
        }
        // Dashes join the points of `+-X-+`, and slashes part the rows of a board on one line.
        let mut points = word.split('-').filter(|point| !point.is_empty());
        let is_joined = word.contains('-')
            && word.contains('+')
            && points.all(|point| point.chars().count() == 1);
        let rows = word.split('/').count();
        let is_sliced = rows >= SHORTEST && word.split('/').all(|row| row.chars().count() == rows);
        packed.retain(|cell| {
            !(is_joined && cell.symbol == Symbol::of('-')
                || is_sliced && cell.symbol == Symbol::of('/'))
        });
        self.style = Style::Packed;
        if is_sliced || packed.len() >= WHOLE_BOARD {
            self.cells = packed;
        } else {
            self.cells.splice(index..=index, packed);
        }
    }

    /// Keeps the longest run of cells, and drops the words around it.
    fn role(&mut self, lexicon: &Lexicon) -> Role {
        let tally = |cells: &[Cell]| {
            let mut counts = [0_usize; 8];
            // A byte for each kind keeps the sum in a register.
            for part in cells.chunks(255) {
                let sum: u64 =
                    part.iter().map(|cell| 1 << (8 * lexicon.kind(cell.symbol) as u32)).sum();
                counts
                    .iter_mut()
                    .zip(sum.to_le_bytes())
                    .for_each(|(count, more)| *count += usize::from(more));
            }
            counts
        };
        let mut counts = tally(&self.cells);
        let has_words = counts[Kind::Word as usize] > 0;
        if let Some(legend) = legend(self, has_words) {
            return Role::Legend(legend);
        }
        self.word = None;
        if has_words {
            // As in a note beside a row: `WHITE (O) has 3 stones`.
            let mut names = self.cells.iter_mut().filter(|cell| cell.symbol.is_name());
            if let (Some(only), None) = (names.next(), names.next()) {
                only.symbol = Symbol::WORD;
            }
            let runs = self.cells.split(|cell| lexicon.kind(cell.symbol) == Kind::Word);
            let ranges = runs.scan(0, |start, run| {
                Some(std::mem::replace(start, *start + run.len() + 1)..*start - 1)
            });
            let mut run =
                ranges.max_by_key(|run| (run.len(), usize::MAX - run.start)).unwrap_or_default();
            // Among many cells, one word is a slip of the finger, and garbled ones are stones.
            let words = counts[Kind::Word as usize];
            let is_slip = (words == 1 && lexicon.kind(self.cells[0].symbol) != Kind::Word
                || self.text.contains('\u{fffd}')
                    && counts[Kind::Empty as usize] + counts[Kind::Filler as usize] > 3)
                && self.cells.len() >= SHORTEST
                && counts[Kind::Strange as usize] <= 1
                && self.cells[run.clone()]
                    .iter()
                    .filter(|cell| cell.symbol != Symbol::BLANK)
                    .count()
                    < SHORTEST;
            let mut inside = self.cells.iter().take(self.cells.len() - 1).skip(1);
            if is_slip && run.len() < WHOLE_BOARD {
                return Role::Row;
            } else if self.style != Style::Packed
                && run.len() >= WHOLE_BOARD
                && counts[Kind::Word as usize] == 1
                && inside.any(|cell| cell.symbol == Symbol::WORD)
            {
                return Role::Board;
            }
            self.word = self.cells.get(run.end).map(|word| word.at);
            // `# row 3` is a comment.
            run.end -= usize::from(
                self.word.is_some()
                    && self.cells[run.clone()]
                        .last()
                        .is_some_and(|last| last.symbol == Symbol::of('#')),
            );
            self.cells.truncate(run.end);
            self.cells.drain(..run.start);
            counts = tally(&self.cells);
        }
        let [black, white, empty, fillers, blanks, marks, strange, _] = counts;
        let (written, familiar) = (self.cells.len() - blanks, black + white + empty + fillers);
        let repeats = || self.cells.windows(2).any(|pair| pair[0].symbol == pair[1].symbol);
        if 3 * strange >= written.max(1)
            && let Some(axis) = Axis::of_columns(self.cells.iter().map(|cell| cell.symbol))
        {
            Role::ColumnLabels(axis)
        } else if has_words && (written < SHORTEST || 2 * familiar <= written || strange > 3) {
            Role::Title
        } else if written == fillers + marks && (self.cells.len() < WHOLE_BOARD || has_words) {
            if self.cells.len() < SHORTEST { Role::Blank } else { Role::Faint }
        } else if self.cells.len() < 3 {
            if self.cells.iter().any(|cell| cell.symbol.is_numeric()) {
                Role::Short
            } else {
                Role::Title
            }
        } else if 2 * strange > self.cells.len() && !repeats() {
            Role::Title
        } else if self.cells.len() >= WHOLE_BOARD
            || self.style == Style::Packed && self.text.matches('/').count() >= SHORTEST - 1
        {
            let is_border = written == fillers + marks && !self.is_square();
            if is_border { Role::Blank } else { Role::Board }
        } else {
            Role::Row
        }
    }

    pub fn is_square(&self) -> bool {
        self.cells.len().isqrt().pow(2) == self.cells.len()
    }

    /// Whether the widest space of the line is in its very middle.
    pub fn has_middle_gap(&self) -> bool {
        let gap = |index: usize| {
            let [left, right] = [index - 1, index].map(|index| self.cells[index].at);
            ((right - left) as usize).saturating_sub(self.word_at(left).len())
        };
        let (length, middle) = (self.cells.len(), self.cells.len() / 2);
        length.is_multiple_of(2)
            && middle >= SHORTEST
            && (2..length).all(|index| index == middle || gap(index) < gap(middle))
    }
}

fn legend(row: &Row, has_words: bool) -> Option<[(Symbol, Kind); 2]> {
    // A board's `Debug` form has these letters and this title.
    if has_words
        && let Some((_, size)) = row.text.split_once("Board ")
        && size.trim_end().split_once('x').is_some_and(|(rows, cols)| rows == cols)
    {
        return Some([(Symbol::of('x'), Kind::Black), (Symbol::of('o'), Kind::White)]);
    }
    let name = |symbol: Symbol| {
        let is_name =
            [Symbol::BLACK, Symbol::WHITE, Symbol::of('흑'), Symbol::of('백')].contains(&symbol);
        is_name.then(|| symbol.familiar_kind())
    };
    let is_stone = |symbol: Symbol| {
        name(symbol).is_none()
            && !symbol.is_numeric()
            && matches!(symbol.familiar_kind(), Kind::Black | Kind::White)
    };
    let mut symbols =
        row.cells.iter().map(|cell| cell.symbol).filter(|&symbol| symbol != Symbol::of('='));
    let mut pair = || match (symbols.next()?, symbols.next()?) {
        (stone, color) | (color, stone) if name(color).is_some() && is_stone(stone) => {
            Some((stone, name(color)?))
        }
        _ => None,
    };
    Some([pair()?, pair()?]).filter(|both| both[0].1 != both[1].1)
}

/// Whether a word before these bytes only qualifies a cell, as in `Cell::Black` or `Some(Black)`.
fn is_qualifier(after: &[u8]) -> bool {
    let inside = |rest: &[u8]| {
        rest.iter().take_while(|&&byte| class(byte) & (SEPARATOR | COMMA) == 0).count()
    };
    matches!(after, [b'(', rest @ ..] if rest.get(inside(rest)) == Some(&b')'))
        || after.starts_with(b"::")
}

/// The end of `[ ]`, `( )`, `' '` or `''`, if one starts here.
fn empty_box(bytes: &[u8], start: usize) -> Option<usize> {
    let opener = bytes[start];
    let end = start + 1 + bytes[start + 1..].iter().take_while(|&&byte| byte == b' ').count();
    let is_box = match (opener, *bytes.get(end)?) {
        (b'[', b']') | (b'(', b')') => end > start + 1,
        (b'\'', b'\'') | (b'"', b'"') => {
            matches!(bytes[..start].last(), None | Some(b' ' | b'[' | b'\n'))
                && bytes.get(end + 1) != Some(&opener)
        }
        _ => false,
    };
    is_box.then_some(end + 1)
}

/// Whether a table has no bars around it: there is text beyond both, or room for a cell before the first.
fn is_open(text: &str) -> bool {
    let mut fields = text.split('|');
    let (first, second, last) =
        (fields.next().unwrap_or_default(), fields.next(), fields.next_back());
    !first.is_empty() && last != Some("")
        || first.trim().is_empty() && second.is_some_and(|second| second.len() == first.len())
}
