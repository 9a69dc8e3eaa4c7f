use std::fmt;

use super::position::Position;
use crate::{
    Board, Color, Conflict, Labels, Move, MoveError, Outcome, Point, PointSet, Reason, Rule, Size,
};

/// A game under one rule, move by move. A move that is refused changes nothing.
///
/// Its first stones may go anywhere. An [`Opening`](crate::Opening) holds them to a rule.
#[derive(Clone)]
pub struct Game {
    position: Position,
    moves: Vec<Move>,
}

impl Game {
    /// Room for most games, so that the list of moves is allocated once.
    const USUAL_MOVES: usize = 128;

    /// A game on an empty board, with Black to move.
    #[inline]
    pub fn new(rule: Rule, size: Size) -> Game {
        let moves = Vec::with_capacity(Game::USUAL_MOVES);
        Game { position: Position::new(rule, size), moves }
    }

    /// A game from a set-up position. It is over at once if the board is full or holds a winning line.
    ///
    /// # Errors
    ///
    /// If both colours have a winning line.
    pub fn from_position(rule: Rule, board: Board, turn: Color) -> Result<Game, Conflict> {
        Ok(Game { position: Position::set_up(rule, board, turn)?, moves: Vec::new() })
    }

    /// This game, in which nobody may pass from here on. A side that has only forbidden points left
    /// then loses, by [`Reason::NoMove`].
    #[must_use]
    pub fn without_passes(mut self) -> Game {
        self.set_passes(false);
        self
    }

    /// Whether a player may pass.
    pub const fn has_passes(&self) -> bool {
        self.position.has_passes()
    }

    /// The rule in force.
    pub const fn rule(&self) -> Rule {
        self.position.rule()
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.board().size()
    }

    /// The stones as they stand.
    pub const fn board(&self) -> &Board {
        self.position.board()
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.position.turn()
    }

    /// The moves so far, without set-up stones.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, or `None` while it goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// A hash of the stones and the side to move, for transposition tables. It is kept up to date
    /// move by move, so asking costs nothing. Its values may change between versions: do not store them.
    pub const fn key(&self) -> u64 {
        self.position.key()
    }

    /// The board and the side to move before the first move.
    pub fn start(&self) -> (Board, Color) {
        let mut board = self.board().clone();
        self.moves.iter().filter_map(|played| played.point()).for_each(|point| board.clear(point));
        (board, if self.moves.len().is_multiple_of(2) { self.turn() } else { !self.turn() })
    }

    /// The points forbidden to the side to move; none once the game is over.
    pub fn forbidden(&self) -> PointSet {
        self.position.forbidden()
    }

    /// The points that [`Game::play`] accepts. A pass may be legal too.
    pub fn legal_moves(&self) -> PointSet {
        self.position.legal_moves()
    }

    /// The [indices](Move::index) of those points, or that of the pass if nothing else is left. There is
    /// at least one until the game is over.
    pub fn legal_actions(&self) -> Vec<usize> {
        let (points, size) = (self.legal_moves(), self.size());
        if points.is_empty() && self.is_legal(Move::Pass) {
            return vec![size.area()];
        }
        points.iter().map(|point| point.index_unchecked(size)).collect()
    }

    /// Whether [`Game::play_move`] would accept this point or [`Move`].
    pub fn is_legal(&self, played: impl Into<Move>) -> bool {
        match played.into() {
            Move::Place(point) => self.position.is_legal(point),
            Move::Pass => self.has_passes() && self.outcome().is_none(),
        }
    }

    /// [`Game::play`] or [`Game::pass`], as the move says.
    ///
    /// # Errors
    ///
    /// As for those.
    #[inline]
    pub fn play_move(&mut self, played: Move) -> Result<Option<Outcome>, MoveError> {
        match played {
            Move::Place(point) => self.play(point),
            Move::Pass => self.pass(),
        }
    }

    /// Plays a stone for the side to move, and returns the outcome if that ends the game.
    ///
    /// # Errors
    ///
    /// If the game is over, or the point is off the board, taken or forbidden.
    #[inline]
    pub fn play(&mut self, point: Point) -> Result<Option<Outcome>, MoveError> {
        self.position.play(point)?;
        Ok(self.note(Move::Place(point)))
    }

    /// As [`Game::play`], but a forbidden move is played and loses, as in a tournament.
    ///
    /// # Errors
    ///
    /// If the game is over, or the point is off the board or taken.
    #[inline]
    pub fn play_allowing_foul(&mut self, point: Point) -> Result<Option<Outcome>, MoveError> {
        self.position.play_allowing_foul(point)?;
        Ok(self.note(Move::Place(point)))
    }

    /// Gives up the turn, and returns the outcome if this is the second pass in succession.
    ///
    /// # Errors
    ///
    /// If the game is over, or has no passes.
    pub fn pass(&mut self) -> Result<Option<Outcome>, MoveError> {
        self.position.pass(self.moves.last().copied())?;
        Ok(self.note(Move::Pass))
    }

    /// Ends the game as a loss for this colour, whoever is to move.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn resign(&mut self, color: Color) -> Result<Outcome, MoveError> {
        self.end(Outcome::won(!color, Reason::Resignation))
    }

    /// Ends the game because this colour's time is up.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn forfeit(&mut self, color: Color) -> Result<Outcome, MoveError> {
        self.end(Outcome::won(!color, Reason::Time))
    }

    /// Ends the game as a draw by agreement.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn agree_draw(&mut self) -> Result<Outcome, MoveError> {
        self.end(Outcome::drawn(Reason::Agreement))
    }

    /// Any of those three, from [`Outcome::off_board`].
    ///
    /// # Errors
    ///
    /// If the game is over.
    ///
    /// # Panics
    ///
    /// If the outcome is one that only a move can give.
    pub fn end(&mut self, outcome: Outcome) -> Result<Outcome, MoveError> {
        assert!(outcome.is_off_board(), "only a move ends a game by {}", outcome.reason().name());
        self.position.check_unfinished()?;
        self.position.set_outcome(Some(outcome));
        Ok(outcome)
    }

    /// The outcome, if the game has ended [off the board](Outcome::is_off_board).
    #[inline]
    pub fn ending(&self) -> Option<Outcome> {
        self.outcome().filter(|outcome| outcome.is_off_board())
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    ///
    /// If the game has an [ending](Game::ending), this takes back only that, and so returns no move.
    pub fn undo(&mut self) -> Option<Move> {
        if self.ending().is_some() {
            self.position.set_outcome(None);
            return None;
        }
        let last = self.moves.pop()?;
        self.position.take_back(last);
        Some(last)
    }

    pub(super) const fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn reserve(&mut self, moves: usize) {
        self.moves.reserve(moves);
    }

    pub(super) fn set_passes(&mut self, has_passes: bool) {
        self.position.set_passes(has_passes);
    }

    #[inline(always)]
    fn note(&mut self, played: Move) -> Option<Outcome> {
        self.moves.push(played);
        self.outcome()
    }
}

/// Games are equal if they have the same rule, start, moves and outcome. Whether they allow passes does
/// not count, so a game from a `VectorEnv` equals the same one played by hand.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.rule(), self.turn(), self.board(), self.moves(), self.outcome())
            == (other.rule(), other.turn(), other.board(), other.moves(), other.outcome())
    }
}

impl Eq for Game {}

/// A diagram in the players' notation, with `X` for Black and `O` for White, and then who is to move
/// or how the game ended.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (labels, side) = (Labels::notation(self.size()), self.size().get());
        f.write_str("  ")?;
        (0..side).try_for_each(|col| write!(f, " {}", labels.col(col)))?;
        for row in 0..side {
            write!(f, "\n{:>2}", labels.row(row))?;
            for col in 0..side {
                let stone = self.board().get(Point::new(row, col));
                f.write_str(stone.map_or(" .", |color| [" X", " O"][color.index()]))?;
            }
        }
        self.board().legend().iter().try_for_each(|legend| write!(f, "\n{legend}"))?;
        match self.outcome() {
            Some(outcome) => writeln!(f, "\n{outcome}"),
            None => writeln!(f, "\n{} to move", self.turn()),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rule", &self.rule())
            .field("turn", &self.turn())
            .field("outcome", &self.outcome())
            .field("moves", &self.moves)
            .field("board", self.board())
            .finish()
    }
}
