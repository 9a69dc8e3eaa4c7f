use omok::{Answer, Board};

use super::conditions::Condition;
use crate::{
    kind::Kind,
    running::{Lab, Run},
    shape::answer,
};

/// A mistake, and a minimal board that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(crate) kind: Kind,
    pub(crate) board: Board,
    /// The boards that come before it in the input.
    pub(crate) earlier: Vec<Board>,
    pub(crate) input: String,
    pub(crate) run: Run,
    pub(crate) repeats: bool,
    /// What must hold of the board's figure for the mistake to show.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) passing_board: Option<Board>,
    /// What the sanitizers said of the board, if that bears on the mistake.
    pub(crate) inspection: Option<String>,
    /// Whether the board was solved once the stack started as zeros.
    pub(crate) is_uninitialised: bool,
    /// Other plain boards that show this mistake and no other.
    pub(crate) witnesses: Vec<Board>,
    pub(crate) suspect_lines: Vec<usize>,
}

impl Mistake {
    /// Whether the run crashed, was stopped or does not repeat, rather than just answering wrongly.
    pub(crate) fn is_erratic(&self) -> bool {
        self.run.crashed() || self.run.was_stopped() || !self.repeats
    }

    /// On a board that the lab has run.
    pub(crate) fn new(kind: Kind, board: Board, lab: &Lab) -> Mistake {
        Mistake {
            kind,
            earlier: Vec::new(),
            input: lab.convention.input(&[], &board),
            run: lab.known(&board).clone(),
            board,
            repeats: true,
            conditions: Vec::new(),
            is_uninitialised: false,
            witnesses: Vec::new(),
            suspect_lines: Vec::new(),
            passing_board: None,
            inspection: None,
        }
    }

    /// What is wrong.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// A 19x19 board with at most one five.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The nearest board on which the solution is right, if one was found.
    pub const fn passing_board(&self) -> Option<&Board> {
        self.passing_board.as_ref()
    }

    /// The right output for the board.
    pub fn expected(&self) -> Answer {
        answer(&self.board)
    }

    /// All that the solution was given: the board, after any count and any earlier boards.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The right output for all of that [input](Mistake::input).
    pub fn output(&self) -> String {
        self.earlier.iter().chain([&self.board]).map(|board| answer(board).to_string()).collect()
    }

    /// The lines of the source, from 1, on which a small edit cures it, likeliest first. It is empty
    /// until a [`Hunt`](crate::Hunt) has found one.
    pub fn suspect_lines(&self) -> &[usize] {
        &self.suspect_lines
    }

    /// What the solution did on the board.
    pub const fn run(&self) -> &Run {
        &self.run
    }

    /// Whether the solution failed in the same way each time that the board was tried again.
    pub const fn repeats(&self) -> bool {
        self.repeats
    }
}
