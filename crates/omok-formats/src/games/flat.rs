//! A record as the formats without variations need it.

use omok::{Board, Color, Game, Node, Record, Rule, Step};

use crate::loss::{Loss, Losses};

/// A start, and the main line for as long as the colours simply alternate from it.
pub struct Flat<'a> {
    pub start: Board,
    pub turn: Color,
    rule: Rule,
    pub moves: Vec<(Step<'a>, Node<'a>)>,
}

impl<'a> Flat<'a> {
    pub fn new(record: &'a Record, losses: &mut Losses) -> Flat<'a> {
        losses.add_if(record.nodes().len() > record.main_line().len(), Loss::Variations);
        let (mut start, mut turn, mut is_set_up) = (Board::new(record.size()), None, false);
        let mut moves = Vec::new();
        for node in record.main_line() {
            if let Some((color, step)) = node.played() {
                let first = *turn.get_or_insert(if is_set_up { color } else { Color::Black });
                if color != if moves.len().is_multiple_of(2) { first } else { !first } {
                    losses.add(Loss::Moves);
                    break;
                }
                moves.push((step, node));
            }
            if !moves.is_empty() && node.setup().next().is_some() {
                losses.add(Loss::Moves);
                break;
            }
            for setup in node.setup() {
                is_set_up = true;
                turn = setup.apply(&mut start).or(turn);
            }
        }
        let turn = turn.unwrap_or_else(|| record.game(Rule::Standard, 0).turn());
        Flat { start, turn, rule: record.rule().unwrap_or(Rule::Freestyle), moves }
    }

    /// The moves from an empty board, with any set-up stones played first. `None` if alternating
    /// moves cannot reach the start.
    pub fn steps_from_empty_board(
        self,
        losses: &mut Losses,
    ) -> Option<Vec<(Step<'a>, Option<Node<'a>>)>> {
        let [black, white] = Color::ALL.map(|color| self.start.stones(color));
        let mut replies = white.into_iter();
        let opening = Vec::from_iter(
            black.into_iter().flat_map(|point| [Some(point), replies.next()]).flatten(),
        );
        // A five or a foul on the way would end the game before all its stones were placed.
        let mut game = Game::new(self.rule, self.start.size());
        if black.len() != white.len() + usize::from(self.turn == Color::White)
            || opening.iter().any(|&point| game.play(point).is_err())
        {
            *losses = Losses::default();
            losses.add(Loss::Game);
            return None;
        }
        losses.add_if(!black.is_empty(), Loss::Setup);
        let opening = opening.into_iter().map(|point| (Step::Place(point), None));
        Some(opening.chain(self.moves.into_iter().map(|(step, node)| (step, Some(node)))).collect())
    }
}
