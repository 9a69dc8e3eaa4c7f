use crate::{Board, Color, Game, MoveError, Node, OpeningError, Point, Record, Rule, Setup, Step};

/// Why a record cannot be replayed any further.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Illegal {
    /// This text names no point of the board.
    Malformed(String),
    /// The point holds a stone.
    Occupied(Point),
    /// This colour moved when it was the other's turn.
    OutOfTurn(Color),
    /// Set-up stones give both colours a winning line.
    Conflict,
    /// The move breaks the opening rule. Only [`Audit::with_opening`](crate::Audit::with_opening) finds this.
    Opening(OpeningError),
}

/// How far the main line could be played.
pub(crate) struct Replay {
    pub game: Game,
    /// The moves tried, an illegal last one included.
    pub moves: usize,
    /// The nodes that those moves span.
    pub nodes: usize,
    pub illegal: Option<Illegal>,
}

impl Record {
    /// The game after the first `moves` moves of the main line. It stops earlier at the end of the
    /// game or before an illegal move, so `usize::MAX` gives the final position.
    ///
    /// Set-up stones among the moves start the game afresh, and so empty [`Game::moves`].
    ///
    /// If the record was made from a game with an [ending](Game::ending), that follows its last move.
    pub fn game(&self, rule: Rule, moves: usize) -> Game {
        let Replay { mut game, moves: played, illegal, .. } = self.replay(rule, moves);
        if let Some(ending) = self.ending().filter(|_| moves > played && illegal.is_none()) {
            // Under another rule, the game may be over already.
            _ = game.end(ending);
        }
        game
    }

    /// Sets up each stone of a board in the last node.
    pub fn add_stones(&mut self, board: &Board) {
        for color in Color::ALL {
            board
                .stones(color)
                .iter()
                .for_each(|point| self.add_setup(Setup::Stone(point, Some(color))));
        }
    }

    /// The stones that are set up before the first move, even if no game can start from them.
    pub fn start(&self) -> Board {
        let mut board = Board::new(self.size);
        for setup in
            self.main_line().take_while(|node| node.played().is_none()).flat_map(Node::setup)
        {
            setup.apply(&mut board);
        }
        board
    }

    pub(crate) fn replay(&self, rule: Rule, limit: usize) -> Replay {
        let mut replay =
            Replay { game: Game::new(rule, self.size), moves: 0, nodes: 0, illegal: None };
        let mut setup_nodes = self.setup.chunk_by(|a, b| a.0 == b.0).map(|group| group[0].0);
        let mut next_setup = setup_nodes.next();
        for (index, node) in self.main_line().enumerate() {
            if let Some((color, step)) = node.played() {
                if replay.moves == limit {
                    break;
                }
                replay.moves += 1;
                replay.nodes = index + 1;
                if let Err(illegal) = play(&mut replay.game, color, step) {
                    replay.illegal = Some(illegal);
                    break;
                }
                if replay.game.outcome().is_some() {
                    break;
                }
            }
            if next_setup == Some(index) {
                next_setup = setup_nodes.next();
                let until =
                    next_setup.map_or(self.main_nodes, |next| self.main_nodes.min(next + 1));
                let next_move = (index + 1..until).find_map(|later| self.nodes[later].played);
                replay.illegal =
                    set_up(&mut replay.game, node, next_move.map(|(color, _)| color)).err();
                if replay.illegal.is_some() || replay.game.outcome().is_some() {
                    break;
                }
            }
        }
        if !self.has_passes() && replay.illegal.is_none() {
            replay.game = replay.game.without_passes();
        }
        replay
    }
}

/// Plays in a game that is not over.
#[inline(always)]
fn play(game: &mut Game, color: Color, step: Step<'_>) -> Result<(), Illegal> {
    let played = match step {
        Step::Malformed(text) => return Err(Illegal::Malformed(text.to_owned())),
        Step::Place(_) | Step::Pass if color != game.turn() => {
            return Err(Illegal::OutOfTurn(color));
        }
        Step::Place(point) => game.play_allowing_foul(point),
        Step::Pass => game.pass(),
    };
    played.map(drop).map_err(why_illegal)
}

#[cold]
fn why_illegal(refusal: MoveError) -> Illegal {
    match refusal {
        MoveError::Occupied { point, .. } => Illegal::Occupied(point),
        MoveError::OffBoard { point, size } => Illegal::Malformed(point.notation(size).to_string()),
        MoveError::Forbidden { .. } | MoveError::GameOver { .. } | MoveError::NoPasses => {
            unreachable!(
                "a replay lets a foul lose and a player pass, and stops when the game is over"
            )
        }
    }
}

#[cold]
fn set_up(game: &mut Game, node: Node<'_>, next_mover: Option<Color>) -> Result<(), Illegal> {
    let (mut board, mut turn) = (game.board().clone(), next_mover);
    for setup in node.setup() {
        turn = setup.apply(&mut board).or(turn);
    }
    let turn = turn.unwrap_or_else(|| board.turn_by_count());
    if (&board, turn) != (game.board(), game.turn()) {
        *game = Game::from_position(game.rule(), board, turn).map_err(|_| Illegal::Conflict)?;
    }
    Ok(())
}

impl Setup {
    /// Changes a board of its record's size, or returns the side to move.
    pub fn apply(self, board: &mut Board) -> Option<Color> {
        match self {
            Setup::Stone(point, stone) => {
                // A record holds no point off its board.
                board.set(point, stone).unwrap_or_default();
                None
            }
            Setup::Turn(color) => Some(color),
        }
    }
}
