//! The checker: slow and obvious. It knows no shapes, and asks a [`Game`] about every legal reply.

use std::collections::HashSet;

use super::{ProofError, ProofFault, tree::Branches};
use crate::{Board, Color, Game, Move, Point};

pub(super) fn check(
    game: Game,
    attacker: Color,
    tree: Branches<'_>,
    interrupt: &mut dyn FnMut() -> bool,
) -> Result<(), ProofError> {
    let mut checker =
        Checker { game, attacker, proved: HashSet::new(), last_five: None, interrupt };
    if checker.game.turn() == attacker {
        checker.attack(tree, Purpose::Own)
    } else {
        checker.defend(tree, Purpose::Own)
    }
}

/// Why a part of the tree is being walked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// For the position that it was written for, where every move of it must be right.
    Own,
    /// It follows a pass, and stands in for the answer to a reply that the tree leaves out.
    StandIn,
}

struct Checker<'a> {
    game: Game,
    attacker: Color,
    /// Positions that are won with the attacker to move.
    proved: HashSet<Board>,
    /// Where to look first for a five.
    last_five: Option<Point>,
    interrupt: &'a mut dyn FnMut() -> bool,
}

impl Checker<'_> {
    /// The attacker is to move, and the game goes on.
    fn attack(&mut self, mut moves: Branches<'_>, purpose: Purpose) -> Result<(), ProofError> {
        if (self.interrupt)() {
            return Err(self.error(ProofFault::Interrupted, None));
        }
        let Some((played, replies)) = moves.next() else {
            let is_won = self.can_win_at_once() || self.proved.contains(self.game.board());
            return if is_won { Ok(()) } else { Err(self.error(ProofFault::Unanswered, None)) };
        };
        if let Some((second, _)) = moves.next() {
            return Err(self.error(ProofFault::ExtraMove, Some(second)));
        } else if played == Move::Pass {
            return Err(self.error(ProofFault::IllegalMove, Some(played)));
        }
        self.after(played, |checker| match (checker.game.outcome(), replies.clone().next()) {
            (None, _) => checker.defend(replies, purpose),
            (Some(_), Some((late, _))) => Err(checker.error(ProofFault::ExtraMove, Some(late))),
            (Some(_), None) if checker.has_won() => Ok(()),
            (Some(_), None) => Err(checker.error(ProofFault::GameOver, None)),
        })?;
        if purpose == Purpose::Own {
            self.proved.insert(self.game.board().clone());
        }
        Ok(())
    }

    /// The defender is to move, and the game goes on.
    fn defend(&mut self, listed: Branches<'_>, purpose: Purpose) -> Result<(), ProofError> {
        let mut others = self.game.legal_moves();
        let mut after_pass = None;
        for (reply, answer) in listed {
            let is_new = match reply {
                Move::Place(point) => others.remove(point),
                Move::Pass => after_pass.replace(answer).is_none(),
            };
            match purpose {
                Purpose::Own if !is_new && self.game.is_legal(reply) => {
                    return Err(self.error(ProofFault::ExtraMove, Some(reply)));
                }
                Purpose::Own => self.reply(reply, |checker| checker.attack(answer, purpose))?,
                Purpose::StandIn if is_new => self.stand_in(reply, Some(answer))?,
                Purpose::StandIn => {}
            }
        }
        let pass = after_pass.is_none().then_some(Move::Pass);
        // A stand-in has no stand-ins of its own, or checking could take for ever.
        let answer = after_pass.filter(|_| purpose == Purpose::Own);
        others
            .iter()
            .map(Move::Place)
            .chain(pass)
            .try_for_each(|reply| self.stand_in(reply, answer))
    }

    /// After this reply the attacker must win at once, or by an answer that was written for another.
    fn stand_in(&mut self, reply: Move, answer: Option<Branches<'_>>) -> Result<(), ProofError> {
        self.reply(reply, |checker| {
            match answer.map(|answer| checker.attack(answer, Purpose::StandIn)) {
                Some(Ok(())) => Ok(()),
                Some(Err(error)) if error.fault() == ProofFault::Interrupted => Err(error),
                Some(Err(_)) | None if checker.can_win_at_once() => Ok(()),
                Some(Err(_)) | None => Err(checker.error(ProofFault::Unanswered, None)),
            }
        })
    }

    fn reply(
        &mut self,
        reply: Move,
        answer: impl FnOnce(&mut Self) -> Result<(), ProofError>,
    ) -> Result<(), ProofError> {
        self.after(reply, |checker| match checker.game.outcome() {
            None => answer(checker),
            Some(_) => Err(checker.error(ProofFault::GameOver, None)),
        })
    }

    fn after(
        &mut self,
        played: Move,
        go_on: impl FnOnce(&mut Self) -> Result<(), ProofError>,
    ) -> Result<(), ProofError> {
        if self.game.play_move(played).is_err() {
            return Err(self.error(ProofFault::IllegalMove, Some(played)));
        }
        let result = go_on(self);
        self.game.undo();
        result
    }

    fn can_win_at_once(&mut self) -> bool {
        if !self.last_five.is_some_and(|point| self.wins_with(point)) {
            self.last_five = self.game.board().empty_points().iter().find(|&at| self.wins_with(at));
        }
        self.last_five.is_some()
    }

    fn wins_with(&mut self, point: Point) -> bool {
        self.game.play(point).is_ok() && {
            let has_won = self.has_won();
            self.game.undo();
            has_won
        }
    }

    fn has_won(&self) -> bool {
        self.game.outcome().is_some_and(|outcome| outcome.winner() == Some(self.attacker))
    }

    #[cold]
    fn error(&self, fault: ProofFault, last: Option<Move>) -> ProofError {
        let line = Vec::from_iter(self.game.moves().iter().copied().chain(last));
        ProofError::new(fault, self.game.size(), &line)
    }
}
