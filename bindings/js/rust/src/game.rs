use omok::{Color, Game};
use omok_explain::Position;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    Result, board,
    options::{EXPLAINING, Named, Options},
    results,
};

#[wasm_bindgen]
pub struct RawGame(pub(crate) Game);

#[wasm_bindgen]
impl RawGame {
    #[wasm_bindgen(constructor)]
    pub fn new(cells: Option<Vec<i8>>, options: &str) -> Result<RawGame> {
        let options = Options::read(options, &["rule", "size", "board", "turn"])?;
        let board = match cells {
            Some(cells) => board::board(&cells)?,
            None => omok::Board::new(options.size()?),
        };
        if options.size.is_some() && options.size()? != board.size() {
            return Err(JsError::new(&format!(
                "the board is {0}x{0}; leave size out",
                board.size()
            )));
        }
        let turn = options.turn.map_or(Color::Black, |Named(color)| color);
        Ok(RawGame(Game::from_position(options.rule().unwrap_or_default(), board, turn)?))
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

    pub fn cells(&self) -> Vec<i8> {
        board::cells(self.0.board())
    }

    pub fn moves(&self) -> String {
        json!(Vec::from_iter(self.0.moves().iter().map(|played| played.point()))).to_string()
    }

    pub fn outcome(&self) -> String {
        results::outcome(self.0.outcome()).to_string()
    }

    pub fn forbidden(&self) -> String {
        results::points(self.0.forbidden())
    }

    pub fn legal_moves(&self) -> String {
        results::points(self.0.legal_moves())
    }

    pub fn play(&mut self, options: &str) -> Result<()> {
        let options = Options::read(options, &["at", "allowFoul"])?;
        let play = if options.allow_foul { Game::play_allowing_foul } else { Game::play };
        let point = options.point(self.0.size())?;
        play(&mut self.0, point)?;
        Ok(())
    }

    pub fn pass(&mut self) -> Result<()> {
        self.0.pass()?;
        Ok(())
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|played| json!(played.point()).to_string())
    }

    pub fn explain(&self, options: &str) -> Result<String> {
        results::explanation(Position::from_game(&self.0), &Options::read(options, EXPLAINING)?)
    }
}
