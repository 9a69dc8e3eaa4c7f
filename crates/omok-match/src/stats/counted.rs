/// What became of a record that was offered to [`Standings::add`](crate::Standings::add).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Counted {
    /// It counts.
    Yes,
    /// It does not name two different players.
    NoPlayers,
    /// It has no result.
    NoResult,
    /// It is a copy of a game that has been counted.
    Duplicate,
    /// It is a game of a match that another shard has played too.
    Overlap,
}
