//! The general reader: a pipeline in which each stage knows only those before it.
//!
//! | Stage | Gives |
//! |---|---|
//! | [`clean`] | A line without colours, comments and string syntax |
//! | [`tokens`] | Its cells, blanks, brackets and words |
//! | [`pieces`] | Pieces of at most one row |
//! | [`role`] | Whether each is a row, labels, a frame or prose |
//! | [`count`] | The same without the count of the boards |
//! | [`lattice`] | A square of cells, and its labels |
//! | [`alphabet`] | What its symbols mean |
//! | [`build`] | The board, and doubts about it |
//! | [`confirm`] | The same, once the next lines have not contradicted it |

mod alphabet;
mod build;
mod clean;
mod confirm;
mod count;
mod labels;
mod lattice;
mod lexicon;
mod pieces;
mod role;
mod symbol;
#[cfg(test)]
mod testing;
mod text;
mod tokens;
mod words;

use omok::Size;

use self::{
    alphabet::Alphabet,
    confirm::{Gate, Held},
    count::Count,
    lattice::{Broken, Finder, Found, Habit},
    lexicon::Lexicon,
    pieces::{Cutter, Take},
    role::{Role, Row},
    symbol::Symbol,
    text::Piece,
    tokens::Tokenizer,
};
pub(super) use self::{
    build::Watch,
    clean::escape_length,
    confirm::Finished,
    labels::{Margins, Sequence},
};
use super::{BoardError, BoardWarning, Stones, warning::Doubt};

const SHORTEST_ROW: usize = Size::MIN.get() as usize;
const LONGEST_ROW: usize = Size::MAX.get() as usize;
/// The fewest cells of a line that is a whole board. A shorter one is likelier a row that is too long.
pub(super) const SHORTEST_BOARD_LINE: usize = 9 * 9;

/// The stages up to pieces, which need no board.
#[derive(Debug)]
pub(super) struct Front {
    keeps_hashes: bool,
    tokenizer: Tokenizer,
    cutter: Cutter,
    /// The place of the next line in the input.
    at: u32,
}

/// What a line that has no part in any board does to the rows before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aside {
    Ends,
    Nothing,
}

impl Front {
    pub fn new(stones: &Stones) -> Front {
        let lexicon = Lexicon::new(stones);
        let keeps_hashes = lexicon.given.iter().any(|given| given.meets(Symbol::Hash));
        Front { keeps_hashes, tokenizer: Tokenizer::new(lexicon), cutter: Cutter::default(), at: 0 }
    }

    #[inline]
    fn push(
        &mut self,
        line: u64,
        text: &str,
        bytes: usize,
        take: &mut impl Take,
    ) -> Result<(), BoardError> {
        let (at, text) = (self.at, clean::clean(text, self.keeps_hashes));
        // Decoding may have made the line longer than it was.
        self.at = at.wrapping_add(bytes.max(text.as_ref().map_or(0, |text| text.len() + 1)) as u32);
        let Some(text) = text else { return Ok(()) };
        let (piece, found) = self.tokenizer.split(line, at, &text);
        self.cutter.push(piece, found, take)
    }

    /// What this line does between two boards, if it is prose, code or a comment.
    pub fn aside(&mut self, text: &str) -> Option<Aside> {
        let mut aside = Some(Aside::Nothing);
        let mut take = |piece: Piece<'_>| {
            aside = match Row::new(piece).role {
                Role::Prose | Role::Doubtful => aside.and(Some(Aside::Ends)),
                Role::Code => aside,
                _ => None,
            };
            Ok(())
        };
        self.push(0, text, 0, &mut take).ok()?;
        if !self.cutter.is_idle() {
            self.cutter = Cutter::default();
            return None;
        }
        aside
    }
}

/// All that earlier boards can change about the reading of the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Memory {
    habit: Habit,
    alphabet: Alphabet,
    pub watch: Watch,
}

impl Memory {
    pub fn is_numbered(&self) -> bool {
        self.alphabet.is_numbered
    }
}

/// The stages from the alphabet on.
#[derive(Debug)]
struct Back {
    lexicon: Lexicon,
    alphabet: Alphabet,
    /// The doubts that have not been said yet.
    watch: Watch,
    has_guessed: bool,
    gate: Gate,
    boards: u64,
    /// If wanted, the place and the length of each cell of the last board.
    places: Option<Vec<(u32, u16)>>,
}

impl Back {
    #[inline]
    fn take(&mut self, outcome: Result<Option<Found<'_>>, Broken<'_>>) -> Result<bool, BoardError> {
        match outcome {
            Ok(None) => Ok(false),
            Ok(Some(found)) => self.take_board(found).map(|()| true),
            Err(Broken { error, part }) => {
                // A stray symbol explains more than the count of cells or rows that it upsets.
                let stray = part.and_then(|part| {
                    Alphabet::of(&part, &self.lexicon)
                        .err()
                        .filter(|_| !self.alphabet.covers(&part))
                });
                Err(match stray.filter(BoardError::is_about_a_cell) {
                    Some(stray) => stray,
                    None if error.is_missing_rows() => self.gate.surplus().unwrap_or(error),
                    None => error,
                })
            }
        }
    }

    fn take_board(&mut self, found: Found<'_>) -> Result<(), BoardError> {
        let Found { lattice, is_spaced, is_ambiguous, odd_gap } = found;
        let mut doubts = Vec::<Doubt>::new();
        if !self.alphabet.covers(&lattice) {
            let guess;
            (self.alphabet, guess) = Alphabet::of(&lattice, &self.lexicon)?;
            doubts.extend(guess.filter(|_| !std::mem::replace(&mut self.has_guessed, true)));
        }
        let (size, first_line) = (lattice.size(), lattice.first_line());
        let mut cells = Vec::with_capacity(size.area());
        build::build(&lattice, &self.alphabet, &mut cells);
        if let Some(doubt) = self.watch.within(&self.alphabet).check(&cells) {
            self.watch = self.watch.without(&doubt);
            doubts.push(doubt);
        }
        if let Some(places) = &mut self.places {
            *places = lattice.cells().map(|cell| (cell.token.at, cell.token.length)).collect();
        }
        let warnings =
            doubts.into_iter().map(|doubt| BoardWarning::new(doubt, first_line)).collect();
        let board = Finished { size, cells, margins: lattice.margins(), warnings };
        self.gate.hold(Held { board, first_line, is_spaced, is_ambiguous, odd_gap });
        self.boards += 1;
        Ok(())
    }
}

/// The stages from roles on.
#[derive(Debug)]
struct Middle {
    count: Count,
    finder: Finder,
    back: Back,
    /// Whether the finder's heading stood under the last board, and so may not be the next one's.
    has_footer: bool,
}

impl Middle {
    #[inline]
    fn take(&mut self, piece: Piece<'_>) -> Result<(), BoardError> {
        let Middle { count, finder, back, has_footer } = self;
        let boards = back.boards;
        count.push(&Row::new(piece), &mut |row: &Row<'_>| {
            let role = finder.role_of(row);
            back.gate.before(role).map_err(|error| {
                back.take(finder.end(None))
                    .err()
                    .filter(BoardError::is_about_a_cell)
                    .unwrap_or(error)
            })?;
            let is_new = back.take(finder.push(row, role))?;
            match role {
                Role::Heading(labels) => *has_footer = back.gate.label(labels),
                Role::Gap if std::mem::take(has_footer) => finder.drop_heading(),
                Role::Row => *has_footer = false,
                _ => {}
            }
            if back.gate.is_holding() {
                let rows = if is_new { None } else { finder.rows_under_way() };
                back.gate.after(role, rows, row.piece.line, row.piece.text);
            }
            Ok(())
        })?;
        if back.boards > boards {
            count.close();
        }
        Ok(())
    }
}

/// Lines in, boards out.
#[derive(Debug)]
pub(super) struct Pipeline {
    stones: Stones,
    front: Front,
    middle: Middle,
}

impl Pipeline {
    pub fn new(stones: Stones) -> Pipeline {
        let lexicon = Lexicon::new(&stones);
        let finder = Finder::new(lexicon.stones(), Habit::default());
        let back = Back {
            watch: if lexicon.stones().is_empty() { Watch::ALL } else { Watch::default() },
            lexicon,
            alphabet: Alphabet::default(),
            has_guessed: false,
            gate: Gate::default(),
            boards: 0,
            places: None,
        };
        let middle = Middle { count: Count::default(), finder, back, has_footer: false };
        Pipeline { front: Front::new(&stones), stones, middle }
    }

    /// Reads a line, which took this many `bytes` with its ending.
    pub fn push(&mut self, line: u64, text: &str, bytes: usize) -> Result<(), BoardError> {
        self.front.push(line, text, bytes, &mut |piece: Piece<'_>| self.middle.take(piece))
    }

    /// Checks that nothing is missing at the end of the input.
    pub fn finish(&mut self) -> Result<(), BoardError> {
        self.front.cutter.finish(&mut |piece: Piece<'_>| self.middle.take(piece))?;
        let Middle { count, finder, back, .. } = &mut self.middle;
        back.take(finder.end(None))?;
        back.gate.release();
        count.check(back.boards)
    }

    /// Lets the last board go without seeing what follows, perhaps with the labels beneath it.
    pub fn release(&mut self, footer: Option<Sequence>) {
        let gate = &mut self.middle.back.gate;
        footer.map(|labels| gate.label(labels));
        gate.release();
    }

    /// Whether a board is held back only because no line has followed it yet.
    pub fn can_release(&self) -> bool {
        let gate = &self.middle.back.gate;
        gate.is_holding() && gate.is_content()
    }

    pub fn ready(&mut self) -> &mut std::collections::VecDeque<Finished> {
        &mut self.middle.back.gate.ready
    }

    pub fn boards(&self) -> u64 {
        self.middle.back.boards
    }
}

/// What the vector path needs.
impl Pipeline {
    pub fn stones(&self) -> &Stones {
        &self.stones
    }

    /// Whether the next line starts afresh.
    pub fn is_between_boards(&self) -> bool {
        self.front.cutter.is_idle()
            && self.middle.finder.is_idle()
            && self.middle.back.gate.is_content()
    }

    pub fn memory(&self) -> Memory {
        let Back { alphabet, watch, .. } = &self.middle.back;
        Memory {
            habit: self.middle.finder.habit,
            alphabet: alphabet.clone(),
            watch: watch.within(alphabet),
        }
    }

    /// Counts boards that were read by other means.
    pub fn add_boards(&mut self, boards: u64) {
        self.middle.back.boards += boards;
    }

    /// A pipeline that reads on as this one would between two boards, and notes where cells are.
    pub fn scout(&self) -> Pipeline {
        let mut scout = Pipeline::new(self.stones.clone());
        let Middle { count, finder, back, .. } = &mut scout.middle;
        (*count, finder.habit) = (Count::closed(), self.middle.finder.habit);
        (back.alphabet, back.watch) = (self.middle.back.alphabet.clone(), self.middle.back.watch);
        back.places = Some(Vec::new());
        scout
    }

    /// The place and the length of each cell of a scout's last board.
    pub fn places(&self) -> &[(u32, u16)] {
        self.middle.back.places.as_deref().unwrap_or_default()
    }
}
