use std::fmt;

use crate::{
    Board, Color, Conflict, Decision, MoveError, Outcome, Point, PointSet, Reason, Rule, Ruling,
    Size,
    foul::{self, Referee},
    lines::Lines,
};

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone went, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

/// A game under one rule, move by move. A move that is refused changes nothing.
///
/// Opening rules, such as a first stone on the centre, are not enforced.
#[derive(Clone)]
pub struct Game {
    board: Board,
    lines: Lines,
    moves: Vec<Move>,
    empty_points: u16,
    rule: Rule,
    turn: Color,
    outcome: Option<Outcome>,
}

impl Game {
    /// Room for most games, so that the list of moves is allocated once.
    const USUAL_MOVES: usize = 128;

    /// A game on an empty board, with Black to move.
    #[inline]
    pub fn new(rule: Rule, size: Size) -> Game {
        Game {
            board: Board::new(size),
            lines: Lines::new(size),
            moves: Vec::with_capacity(Game::USUAL_MOVES),
            empty_points: size.area() as u16,
            rule,
            turn: Color::Black,
            outcome: None,
        }
    }

    /// A game from a set-up position. It is over at once if the board is full or holds a winning line.
    ///
    /// # Errors
    ///
    /// If both colours have a winning line.
    pub fn from_position(rule: Rule, board: Board, turn: Color) -> Result<Game, Conflict> {
        let empty_points = board.empty_points().len() as u16;
        let outcome = match board.judge(rule).decision() {
            Decision::Conflict(conflict) => return Err(conflict),
            Decision::Win(win) => Some(Outcome::won(win.color, Reason::Five)),
            Decision::NoWinner => (empty_points == 0).then_some(Outcome::drawn(Reason::FullBoard)),
        };
        Ok(Game {
            lines: Lines::of(&board),
            board,
            moves: Vec::new(),
            empty_points,
            rule,
            turn,
            outcome,
        })
    }

    /// The rule in force.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.board.size()
    }

    /// The stones as they stand.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The moves so far, without set-up stones.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, or `None` while it goes on.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The board and the side to move before the first move.
    pub fn start(&self) -> (Board, Color) {
        let mut board = self.board.clone();
        self.moves.iter().filter_map(|played| played.point()).for_each(|point| board.clear(point));
        (board, if self.moves.len().is_multiple_of(2) { self.turn } else { !self.turn })
    }

    /// The points forbidden to the side to move; none once the game is over.
    pub fn forbidden(&self) -> PointSet {
        match self.outcome {
            Some(_) => PointSet::EMPTY,
            None => foul::forbidden(&self.board, &self.lines, self.rule, self.turn),
        }
    }

    /// The points that [`Game::play`] accepts. Until the game is over, a pass is legal too.
    pub fn legal_moves(&self) -> PointSet {
        match self.outcome {
            Some(_) => PointSet::EMPTY,
            None => self.board.empty_points() - self.forbidden(),
        }
    }

    /// Plays a stone for the side to move, and returns the outcome if that ends the game.
    ///
    /// # Errors
    ///
    /// If the game is over, or the point is off the board, taken or forbidden.
    #[inline]
    pub fn play(&mut self, point: Point) -> Result<Option<Outcome>, MoveError> {
        match self.rule_on(point)? {
            Ruling::Forbidden(foul) => Err(MoveError::Forbidden { point, size: self.size(), foul }),
            ruling => Ok(self.place(point, ruling)),
        }
    }

    /// As [`Game::play`], but a forbidden move is played and loses, as in a tournament.
    ///
    /// # Errors
    ///
    /// If the game is over, or the point is off the board or taken.
    #[inline]
    pub fn play_allowing_foul(&mut self, point: Point) -> Result<Option<Outcome>, MoveError> {
        let ruling = self.rule_on(point)?;
        Ok(self.place(point, ruling))
    }

    /// Gives up the turn, and returns the outcome if this is the second pass in succession.
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn pass(&mut self) -> Result<Option<Outcome>, MoveError> {
        self.check_unfinished()?;
        self.outcome =
            (self.moves.last() == Some(&Move::Pass)).then_some(Outcome::drawn(Reason::TwoPasses));
        self.moves.push(Move::Pass);
        self.turn = !self.turn;
        Ok(self.outcome)
    }

    /// Takes back the last move and returns it. Set-up stones stay.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.turn = !self.turn;
        self.outcome = None;
        if let Move::Place(point) = last {
            self.board.clear(point);
            self.lines.toggle(point, self.turn);
            self.empty_points += 1;
        }
        Some(last)
    }

    #[inline(always)]
    fn check_unfinished(&self) -> Result<(), MoveError> {
        self.outcome.map_or(Ok(()), |outcome| Err(MoveError::GameOver { outcome }))
    }

    #[inline(always)]
    fn rule_on(&mut self, point: Point) -> Result<Ruling, MoveError> {
        self.check_unfinished()?;
        MoveError::check_empty(&self.board, point)?;
        if foul::is_quiet(&self.lines, point, self.turn, self.rule.restricts(self.turn)) {
            return Ok(Ruling::Allowed);
        }
        Ok(Referee::new(&mut self.lines, self.rule, self.turn).rule_on(point))
    }

    #[inline(always)]
    fn place(&mut self, point: Point, ruling: Ruling) -> Option<Outcome> {
        let mover = self.turn;
        self.board.place(point, mover);
        self.lines.toggle(point, mover);
        self.moves.push(Move::Place(point));
        self.empty_points -= 1;
        self.turn = !mover;
        self.outcome = match ruling {
            Ruling::Wins => Some(Outcome::won(mover, Reason::Five)),
            Ruling::Forbidden(foul) => Some(Outcome::won(!mover, Reason::Foul(foul))),
            Ruling::Allowed => {
                (self.empty_points == 0).then_some(Outcome::drawn(Reason::FullBoard))
            }
        };
        self.outcome
    }
}

/// Games are equal if they have the same rule, start and moves.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        (self.rule, self.turn, &self.board, &self.moves)
            == (other.rule, other.turn, &other.board, &other.moves)
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rule", &self.rule)
            .field("turn", &self.turn)
            .field("outcome", &self.outcome)
            .field("moves", &self.moves)
            .field("board", &self.board)
            .finish()
    }
}
