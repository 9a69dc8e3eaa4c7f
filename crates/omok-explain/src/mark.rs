/// Something to point out on a [`Diagram`](crate::Diagram). Each has a shape of its own, in text and in SVG.
///
/// In text, a point shows one pair of brackets and one symbol; the mark listed first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// `<X>`, a heavy ring: the point in question.
    Focus,
    /// `[X]`, a solid outline: a stone of a winning line.
    Winning,
    /// `(X)`, a dashed outline: a stone of a line that does not win.
    NotWinning,
    /// `{X}`, a thin ring: a stone of a three or a four.
    Involved,
    /// `#`, a cross: a forbidden point.
    Forbidden,
    /// `?`, a diamond: a point that looks forbidden and is not.
    ApparentFoul,
    /// `*`, a small square: a point that extends a three or completes a four.
    Extension,
    /// `!`, a crossed square: a point that would extend a three, but makes a foul or a five.
    RuledOut,
    /// `*`, a hollow stone: a point that is offered for the fifth move.
    Offered,
    /// `$`, a star: an empty point where a stone would win.
    WinningPoint,
    /// `@`, a tick: a move that stops a forced win.
    Defence,
    /// `~`, a triangle: a four after whose block a forced win is still there.
    Delay,
}
