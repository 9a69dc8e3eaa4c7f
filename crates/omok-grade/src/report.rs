use omok::{Answer, Board};

use crate::{Kind, Run, answer, diagnosis::Condition, note::Note};

/// The result of grading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) mistakes: Vec<Mistake>,
    pub(crate) boards: usize,
    pub(crate) complete: bool,
    pub(crate) notes: Vec<Note>,
}

impl Report {
    /// One entry for each kind of mistake, in the order of [`Kind::ALL`]. Empty for a correct solution.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// How many different boards the solution ran on.
    pub const fn boards(&self) -> usize {
        self.boards
    }

    /// False if grading stopped early, because the solution found no plain five or kept timing out.
    pub const fn is_complete(&self) -> bool {
        self.complete
    }
}

/// A mistake, and a minimal board that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(crate) kind: Kind,
    pub(crate) board: Board,
    pub(crate) run: Run,
    pub(crate) repeats: bool,
    /// What must hold of the board's figure for the mistake to show.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) passing_board: Option<Board>,
    /// What the sanitizers said of the board, if that bears on the mistake.
    pub(crate) inspection: Option<String>,
}

impl Mistake {
    /// Whether the run crashed, was stopped or does not repeat, rather than just answering wrongly.
    pub(crate) fn is_erratic(&self) -> bool {
        self.run.crashed() || self.run.was_stopped() || !self.repeats
    }

    pub(crate) const fn new(kind: Kind, board: Board, run: Run) -> Mistake {
        let conditions = Vec::new();
        Mistake {
            kind,
            board,
            run,
            repeats: true,
            conditions,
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

    /// What the solution did on the board.
    pub const fn run(&self) -> &Run {
        &self.run
    }

    /// Whether the solution failed in the same way each time that the board was tried again.
    pub const fn repeats(&self) -> bool {
        self.repeats
    }
}
