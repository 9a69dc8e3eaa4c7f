//! A proof, and its stored form: a record with variations.

use super::{
    ProofError, ProofFault, check,
    tree::{Branches, Tree},
};
use crate::{Board, Color, Game, Move, Record, Rule, Setup, Step};

/// The root's property that marks a proof. Its value is the version, a colon and the attacker.
const KEY: &str = "OMOKPROOF";
/// Rises whenever a stored proof would be read differently.
const VERSION: &str = "1";

/// The claim that one colour wins a position by force, with a tree of moves that shows how. Only
/// [`Proof::check`] tells whether it holds.
///
/// The tree gives one move wherever the attacker is to move, and some of the defender's replies.
///
/// - A reply that is left out loses to a five at once, or to the fours that follow the defender's pass.
/// - A line may end on a reply if an earlier line has proved the same position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    rule: Rule,
    board: Box<Board>,
    turn: Color,
    attacker: Color,
    tree: Tree,
}

impl Proof {
    pub(super) fn new(rule: Rule, board: Board, turn: Color, attacker: Color, tree: Tree) -> Proof {
        Proof { rule, board: Box::new(board), turn, attacker, tree }
    }

    /// The rule that it is checked under.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The position that it starts from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move there.
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The colour that is said to win.
    pub const fn attacker(&self) -> Color {
        self.attacker
    }

    /// Verifies the proof by trying every legal reply, through [`Game`] alone. This takes far longer
    /// than the search.
    ///
    /// # Errors
    ///
    /// At the first line in which the attacker is not shown to win.
    pub fn check(&self) -> Result<(), ProofError> {
        self.check_with_interrupt(|| false)
    }

    /// As [`Proof::check`], but calls `interrupt` before each of the attacker's moves.
    ///
    /// # Errors
    ///
    /// Also with [`ProofFault::Interrupted`], as soon as `interrupt` returns `true`.
    pub fn check_with_interrupt(
        &self,
        mut interrupt: impl FnMut() -> bool,
    ) -> Result<(), ProofError> {
        let game = Game::from_position(self.rule, (*self.board).clone(), self.turn).ok();
        let game = game.filter(|game| game.outcome().is_none());
        let game =
            game.ok_or_else(|| ProofError::new(ProofFault::GameOver, self.board.size(), &[]))?;
        check::check(game, self.attacker, self.tree.branches(), &mut interrupt)
    }

    /// The position as set-up stones, and the tree as variations, which SGF can store.
    pub fn to_record(&self) -> Record {
        let mut record = Record::new(self.board.size());
        record.set_rule(Some(self.rule));
        record.add_property(KEY, &format!("{VERSION}:{}", self.attacker.name()));
        record.add_stones(&self.board);
        record.add_setup(Setup::Turn(self.turn));
        write(&mut record, self.tree.branches(), 0, self.turn);
        record
    }

    /// Reads what [`Proof::to_record`] wrote. Comments and marks make no difference. The proof is not
    /// checked yet.
    ///
    /// # Errors
    ///
    /// If the record is no proof, is one of a later version, or is not a tree of moves by turns.
    pub fn from_record(record: &Record) -> Result<Proof, ProofError> {
        let refuse = |fault, line: &[Move]| ProofError::new(fault, record.size(), line);
        let (rule, attacker) = claim(record).map_err(|fault| refuse(fault, &[]))?;
        let (mut board, mut turn) = (Board::new(record.size()), Color::Black);
        for setup in record.root().setup() {
            turn = setup.apply(&mut board).unwrap_or(turn);
        }

        let (mut tree, mut open, mut line) = (Tree::default(), Vec::new(), Vec::new());
        for node in record.nodes().skip(1) {
            open.drain(node.depth() - 1..).for_each(|opened| tree.close(opened));
            line.truncate(open.len());
            let mover = if line.len().is_multiple_of(2) { turn } else { !turn };
            let step = node.played().filter(|&(color, _)| color == mover);
            let played = match step.filter(|_| node.setup().next().is_none()) {
                Some((_, Step::Place(point))) => Move::Place(point),
                Some((_, Step::Pass)) => Move::Pass,
                Some((_, Step::Malformed(_))) | None => {
                    return Err(refuse(ProofFault::NotAMove, &line));
                }
            };
            line.push(played);
            // Each of the attacker's moves fills a point.
            if line.len() > 2 * record.size().area() {
                return Err(refuse(ProofFault::IllegalMove, &line));
            }
            open.push(tree.open(played));
        }
        open.into_iter().for_each(|opened| tree.close(opened));
        Ok(Proof::new(rule, board, turn, attacker, tree))
    }
}

fn claim(record: &Record) -> Result<(Rule, Color), ProofFault> {
    let mark = record.root().property(KEY).and_then(|mark| mark.split_once(':'));
    let (version, attacker) = mark.ok_or(ProofFault::NotAProof)?;
    if version != VERSION {
        return Err(ProofFault::OtherVersion);
    }
    let rule = record.rule().filter(|_| record.rule_clue().is_none());
    rule.zip(attacker.parse().ok()).ok_or(ProofFault::NotAProof)
}

fn write(record: &mut Record, branches: Branches<'_>, depth: usize, color: Color) {
    for (played, below) in branches {
        record.branch(depth);
        record.push(color, played.into());
        write(record, below, depth + 1, !color);
    }
}
