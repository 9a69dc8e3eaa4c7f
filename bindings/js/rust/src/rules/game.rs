use omok::{Color, Game, Move, Outcome, Reason, Win};
use wasm_bindgen::prelude::*;

use super::{actions, board, json, named, played};
use crate::{Result, error::Error};

#[wasm_bindgen]
pub struct RawGame(pub(crate) Game);

impl RawGame {
    fn number(&self, played: Move) -> u16 {
        played.index(self.0.size()).expect("the point is on the board") as u16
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

    pub fn moves(&self) -> Vec<u16> {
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
        self.0.legal_actions().into_iter().map(|action| action as u16).collect()
    }

    pub fn is_legal(&self, number: u32) -> Result<bool> {
        Ok(self.0.is_legal(played(number, self.0.size())?))
    }

    pub fn play(&mut self, number: u32, allow_foul: bool) -> Result<()> {
        match played(number, self.0.size())? {
            Move::Place(point) if allow_foul => self.0.play_allowing_foul(point)?,
            played => self.0.play_move(played)?,
        };
        Ok(())
    }

    pub fn has_passes(&self) -> bool {
        self.0.has_passes()
    }

    pub fn forbid_passes(&mut self) {
        self.0 = self.0.clone().without_passes();
    }

    /// As JSON, if the game has ended off the board.
    pub fn ending(&self) -> Option<String> {
        self.0.ending().and(self.outcome())
    }

    /// `color` is the loser's if it `has_lost`, and else the winner's.
    pub fn end(&mut self, reason: &str, color: Option<String>, has_lost: bool) -> Result<()> {
        let color: Option<Color> = color.as_deref().map(named).transpose()?;
        let outcome =
            Outcome::off_board(reason, color.map(|color| if has_lost { !color } else { color }));
        self.0.end(outcome.ok_or_else(|| Error::new("bad-json", "no game has that ending"))?)?;
        Ok(())
    }

    pub fn undo(&mut self) -> Option<u16> {
        self.0.undo().map(|played| self.number(played))
    }
}
