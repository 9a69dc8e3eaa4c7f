use std::fmt;

/// What a wrong solution does wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Does not answer the problem's own input: it uses a file, or is wrong about a count of boards.
    InputOutput,
    /// Counts six or more as a win, at least at one end or for some lengths.
    OverlineWins,
    /// Misses a real five because an overline is on the board.
    OverlineHidesFive,
    /// Names the winner but not the anchor.
    WrongStone,
    /// Prints the column, then the row.
    SwappedCoordinates,
    /// Counts rows or columns from 0.
    ZeroBased,
    /// Does not find fives in some direction.
    MissedDirection,
    /// Misses fives only at some edge or corner.
    MissedAtEdge,
    /// Joins stones across the border.
    WrapAround,
    /// Crashes when stones are near an edge.
    CrashAtEdge,
    /// Lets stones beyond a gap change the count or the anchor.
    GapCounted,
    /// Crashes, or prints nothing or the wrong thing, when nobody has won.
    NoWinnerOutput,
    /// Runs too long, or prints without end.
    Timeout,
    /// Fails in a way that cannot be pinned down, as when the failure comes and goes.
    Other,
    /// Does not find the fives of one colour.
    MissedColor,
    /// Misses a five that is alone on the board, and not for being at an edge.
    MissedFive,
    /// Misses a five because of other stones, which make no overline and lie beyond no gap.
    StrayStones,
    /// Names a winner where there is no five, and no overline, gap or border explains it.
    FalseWin,
    /// Names the wrong colour.
    WrongWinner,
    /// Prints something that is not in the form of an answer.
    OutputFormat,
    /// Crashes, and not for an edge or for want of a winner.
    Crash,
    /// Crashes or hangs where the sanitizers find undefined behaviour.
    UndefinedBehavior,
    /// Uses too much memory.
    OutOfMemory,
    /// Fails only on a board with a great many stones.
    ManyStones,
    /// Is right on each board alone, but not when one input holds several.
    SeveralBoards,
}

impl Kind {
    /// The name in reports, such as `overline-wins`.
    pub const fn name(self) -> &'static str {
        match self {
            Kind::InputOutput => "input-output",
            Kind::OverlineWins => "overline-wins",
            Kind::OverlineHidesFive => "overline-hides-five",
            Kind::WrongStone => "wrong-stone",
            Kind::SwappedCoordinates => "swapped-coordinates",
            Kind::ZeroBased => "zero-based",
            Kind::MissedDirection => "missed-direction",
            Kind::MissedAtEdge => "missed-at-edge",
            Kind::WrapAround => "wrap-around",
            Kind::CrashAtEdge => "crash-at-edge",
            Kind::GapCounted => "gap-counted",
            Kind::NoWinnerOutput => "no-winner-output",
            Kind::Timeout => "timeout",
            Kind::Other => "other",
            Kind::MissedColor => "missed-color",
            Kind::MissedFive => "missed-five",
            Kind::StrayStones => "stray-stones",
            Kind::FalseWin => "false-win",
            Kind::WrongWinner => "wrong-winner",
            Kind::OutputFormat => "output-format",
            Kind::Crash => "crash",
            Kind::UndefinedBehavior => "undefined-behavior",
            Kind::OutOfMemory => "out-of-memory",
            Kind::ManyStones => "many-stones",
            Kind::SeveralBoards => "several-boards",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
