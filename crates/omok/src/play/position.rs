use super::random::scramble;
use crate::{
    Board, Color, Conflict, Decision, Move, MoveError, Outcome, Point, PointSet, Reason, Rule,
    Ruling, Size,
    foul::{self, Referee, Watch},
    pattern::{Lines, Quiet},
};

/// Stones, a rule and the side to move, with no history. A move that is refused changes nothing.
///
/// It holds nothing on the heap, and playing allocates nothing either, but for the memo of a
/// double-three search that runs to a thousand steps.
#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    lines: Lines,
    /// Of the stones alone.
    key: u64,
    empty_points: u16,
    /// With so few empty points, an ordinary move may end the game. One test then serves for a full board
    /// and for a side without a move.
    last_points: u16,
    has_passes: bool,
    rule: Rule,
    quiet: [Quiet; 2],
    turn: Color,
    outcome: Option<Outcome>,
}

const _: () = assert!(!std::mem::needs_drop::<Position>());

/// What White's turn adds to a key.
const WHITE_TO_MOVE: u64 = scramble(u64::MAX);

/// What a stone adds to a key: random bits for its colour and row, turned by its column. That is as
/// good as bits for every point, from a table that is 26 times smaller.
#[inline(always)]
fn stone_key(point: Point, color: Color) -> u64 {
    static ROWS: [[u64; 32]; 2] = {
        let (mut keys, mut index) = ([[0; 32]; 2], 0);
        while index < 64 {
            keys[index / 32][index % 32] = scramble(index as u64 + 1);
            index += 1;
        }
        keys
    };
    ROWS[color.index()][usize::from(point.row) % 32].rotate_left(point.col.into())
}

impl Position {
    #[inline]
    pub fn new(rule: Rule, size: Size) -> Position {
        Position {
            board: Board::new(size),
            lines: Lines::new(size),
            key: 0,
            empty_points: size.area() as u16,
            last_points: 0,
            has_passes: true,
            rule,
            quiet: Color::ALL.map(|color| Quiet::under(rule.terms(color))),
            turn: Color::Black,
            outcome: None,
        }
    }

    /// It is over at once if the board is full or holds a winning line.
    pub fn set_up(rule: Rule, board: Board, turn: Color) -> Result<Position, Conflict> {
        let empty_points = board.empty_points().len() as u16;
        let outcome = match board.judge(rule).decision() {
            Decision::Conflict(conflict) => return Err(conflict),
            Decision::Win(win) => Some(Outcome::by_line(win.color, rule)),
            Decision::NoWinner => (empty_points == 0).then_some(Outcome::drawn(Reason::FullBoard)),
        };
        let mut key = 0;
        for color in Color::ALL {
            board.stones(color).iter().for_each(|point| key ^= stone_key(point, color));
        }
        let empty = Position::new(rule, board.size());
        Ok(Position { lines: Lines::of(&board), board, key, empty_points, turn, outcome, ..empty })
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    pub const fn turn(&self) -> Color {
        self.turn
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub const fn key(&self) -> u64 {
        self.key ^ (WHITE_TO_MOVE * self.turn.index() as u64)
    }

    pub fn forbidden(&self) -> PointSet {
        match self.outcome {
            Some(_) => PointSet::EMPTY,
            None => foul::forbidden(&self.board, &self.lines, self.rule, self.turn),
        }
    }

    pub fn legal_moves(&self) -> PointSet {
        match self.outcome {
            Some(_) => PointSet::EMPTY,
            None => self.board.empty_points() - self.forbidden(),
        }
    }

    pub fn is_legal(&self, point: Point) -> bool {
        let is_forbidden = || {
            let ruling = Referee::new(&mut self.lines.clone(), self.rule, self.turn).rule_on(point);
            matches!(ruling, Ruling::Forbidden(_))
        };
        self.outcome.is_none()
            && MoveError::check_empty(&self.board, point).is_ok()
            && (!self.rule.restricts(self.turn)
                || Quiet::RESTRICTED.holds(&self.lines, point, self.turn)
                || !is_forbidden())
    }

    pub const fn has_passes(&self) -> bool {
        self.has_passes
    }

    pub fn set_passes(&mut self, has_passes: bool) {
        self.has_passes = has_passes;
        self.last_points = if has_passes || !self.rule.has_fouls() { 0 } else { u16::MAX };
        self.outcome = self.outcome.or_else(|| self.dead_end());
    }

    /// The outcome if the side to move can do nothing. The game must have no other.
    #[inline(always)]
    fn dead_end(&self) -> Option<Outcome> {
        if self.empty_points > self.last_points { None } else { self.look_for_a_move() }
    }

    #[cold]
    fn look_for_a_move(&self) -> Option<Outcome> {
        if self.empty_points == 0 {
            return Some(Outcome::drawn(Reason::FullBoard));
        }
        let can_move = !self.rule.restricts(self.turn)
            || self.board.empty_points().iter().any(|point| self.is_legal(point));
        (!can_move).then_some(Outcome::won(!self.turn, Reason::NoMove))
    }

    /// Ends the game without a move, or with `None` takes that back.
    pub const fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.outcome = outcome;
    }

    pub const fn empty_points(&self) -> usize {
        self.empty_points as usize
    }

    /// Keeps the mover's `watch` up with the stone that has just been played.
    #[inline]
    pub fn notice(&self, stone: Point, watch: &mut Watch) {
        watch.notice(&self.lines, stone, !self.turn);
    }

    /// As [`Position::forbidden`], from the `watch` of the side to move.
    #[inline]
    pub fn watched_forbidden(&mut self, watch: &mut Watch, found: impl FnMut(Point)) {
        watch.forbidden(&self.board, &mut self.lines, self.rule, self.turn, found);
    }

    #[inline(always)]
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        let ruling = self.rule_on(point)?;
        if let Ruling::Forbidden(foul) = ruling {
            return Err(MoveError::Forbidden { point, size: self.board.size(), foul });
        }
        self.place(point, ruling);
        Ok(())
    }

    #[inline(always)]
    pub fn play_allowing_foul(&mut self, point: Point) -> Result<(), MoveError> {
        self.rule_on(point).map(|ruling| self.place(point, ruling))
    }

    /// For a caller who knows that the game goes on, and that the point is empty and on the board.
    #[inline(always)]
    pub fn play_unchecked(&mut self, point: Point) {
        let ruling = self.rule_on_empty(point);
        self.place(point, ruling);
    }

    /// A pass draws the game if the `last` move was one too.
    pub fn pass(&mut self, last: Option<Move>) -> Result<(), MoveError> {
        self.check_unfinished()?;
        if !self.has_passes {
            return Err(MoveError::NoPasses);
        }
        self.outcome = (last == Some(Move::Pass)).then_some(Outcome::drawn(Reason::TwoPasses));
        self.turn = !self.turn;
        Ok(())
    }

    /// `last` must be the move that led here.
    #[inline]
    pub fn take_back(&mut self, last: Move) {
        self.turn = !self.turn;
        self.outcome = None;
        if let Move::Place(point) = last {
            self.board.clear(point);
            self.toggle(point, self.turn);
            self.empty_points += 1;
        } else {
            // That pass was made while it was still allowed.
            self.outcome = self.dead_end();
        }
    }

    #[inline(always)]
    pub fn check_unfinished(&self) -> Result<(), MoveError> {
        self.outcome.map_or(Ok(()), |outcome| Err(MoveError::GameOver { outcome }))
    }

    #[inline(always)]
    fn rule_on(&mut self, point: Point) -> Result<Ruling, MoveError> {
        self.check_unfinished()?;
        MoveError::check_empty(&self.board, point)?;
        Ok(self.rule_on_empty(point))
    }

    #[inline(always)]
    fn rule_on_empty(&mut self, point: Point) -> Ruling {
        if self.quiet[self.turn.index()].holds(&self.lines, point, self.turn) {
            return Ruling::Allowed;
        }
        Referee::new(&mut self.lines, self.rule, self.turn).rule_on(point)
    }

    #[inline(always)]
    fn place(&mut self, point: Point, ruling: Ruling) {
        let mover = self.turn;
        self.board.place(point, mover);
        self.toggle(point, mover);
        self.empty_points -= 1;
        self.turn = !mover;
        self.outcome = match ruling {
            Ruling::Wins => Some(Outcome::by_line(mover, self.rule)),
            Ruling::Forbidden(foul) => Some(Outcome::won(!mover, Reason::Foul(foul))),
            Ruling::Allowed => self.dead_end(),
        };
    }

    /// Adds a stone to the lines and the key, or takes it off again.
    #[inline(always)]
    fn toggle(&mut self, point: Point, color: Color) {
        self.lines.toggle(point, color);
        self.key ^= stone_key(point, color);
    }
}
