use omok::{Game, Move, Reason, Win};
use wasm_bindgen::prelude::*;

use super::{action, actions, board, json, named, point};
use crate::Result;

/// Stands for a pass among actions.
const PASS: i16 = -1;

#[wasm_bindgen]
pub struct RawGame(pub(crate) Game);

impl RawGame {
    fn number(&self, played: Move) -> i16 {
        played.point().map_or(PASS, |point| action(point, self.0.size()).cast_signed())
    }

    fn played(&self, number: i16) -> Result<Move> {
        u32::try_from(number)
            .map_or(Ok(Move::Pass), |action| point(action, self.0.size()).map(Move::Place))
    }
}

#[wasm_bindgen]
impl RawGame {
    #[wasm_bindgen(constructor)]
    pub fn new(cells: &[i8], rule: &str, turn: &str) -> Result<RawGame> {
        let board = board::board(cells)?;
        let turn = if turn == "count" { board.turn_by_count() } else { named(turn)? };
        Ok(RawGame(Game::from_position(named(rule)?, board, turn)?))
    }

    pub fn copy(&self) -> RawGame {
        RawGame(self.0.clone())
    }

    pub fn rule(&self) -> String {
        self.0.rule().name().into()
    }

    pub fn size(&self) -> u8 {
        self.0.size().get()
    }

    pub fn turn(&self) -> String {
        self.0.turn().name().into()
    }

    pub fn key(&self) -> u64 {
        self.0.key()
    }

    pub fn cells(&self) -> Vec<i8> {
        board::cells(self.0.board())
    }

    pub fn start_cells(&self) -> Vec<i8> {
        board::cells(&self.0.start().0)
    }

    pub fn start_turn(&self) -> String {
        self.0.start().1.name().into()
    }

    pub fn moves(&self) -> Vec<i16> {
        self.0.moves().iter().map(|&played| self.number(played)).collect()
    }

    /// As JSON, if the game is over.
    pub fn outcome(&self) -> Option<String> {
        self.0.outcome().map(|outcome| json::outcome(Some(outcome)))
    }

    /// The verdict, if a forbidden move has lost the game.
    pub fn foul_verdict(&self) -> Option<String> {
        let outcome = self.0.outcome().filter(|one| matches!(one.reason(), Reason::Foul(_)))?;
        let win = Win { color: outcome.winner()?, anchor: self.0.moves().last()?.point()? };
        Some(json::verdict(&self.0.board().judge(self.0.rule()), self.0.size(), Some(win)))
    }

    pub fn forbidden(&self) -> Vec<u16> {
        actions(self.0.forbidden(), self.0.size())
    }

    pub fn legal_actions(&self) -> Vec<u16> {
        actions(self.0.legal_moves(), self.0.size())
    }

    pub fn is_legal(&self, number: i16) -> Result<bool> {
        Ok(self.0.is_legal(self.played(number)?))
    }

    pub fn play(&mut self, number: i16, allow_foul: bool) -> Result<()> {
        match self.played(number)? {
            Move::Place(point) if allow_foul => self.0.play_allowing_foul(point)?,
            played => self.0.play_move(played)?,
        };
        Ok(())
    }

    pub fn undo(&mut self) -> Option<i16> {
        self.0.undo().map(|played| self.number(played))
    }
}
