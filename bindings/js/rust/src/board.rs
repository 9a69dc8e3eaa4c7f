//! What boards and games offer beyond the rules: text in, and reasons and pictures out.

use omok_explain::Position;
use wasm_bindgen::prelude::*;

pub use crate::rules::board::{board, cells};
use crate::{
    Result,
    options::{EXPLAINING, Options},
    results,
    rules::game::RawGame,
};

#[wasm_bindgen]
pub fn board_parse(text: &[u8]) -> Result<Vec<i8>> {
    Ok(cells(&omok_formats::boards::read_board(text)?))
}

#[wasm_bindgen]
pub fn board_apparent_fouls(of: &[i8], options: &str) -> Result<String> {
    let (rule, color) = Options::read(options, &["rule", "color"])?.restriction();
    Ok(results::points(board(of)?.apparent_fouls(rule, color)))
}

#[wasm_bindgen]
pub fn board_analyze(of: &[i8], options: &str) -> Result<String> {
    let (board, options) = (board(of)?, Options::read(options, &["rule", "color", "at"])?);
    let (rule, color) = options.restriction();
    Ok(results::analysis(&board.analyze(rule, color, options.point(board.size())?)?).to_string())
}

#[wasm_bindgen]
pub fn board_explain(of: &[i8], options: &str) -> Result<String> {
    let options = Options::read(options, &[EXPLAINING, &["rule"]].concat())?;
    let rule = options.rule().unwrap_or_default();
    results::explanation(Position::from_board(&board(of)?, rule), &options)
}

#[wasm_bindgen]
pub fn game_explain(game: &RawGame, options: &str) -> Result<String> {
    results::explanation(Position::from_game(&game.0), &Options::read(options, EXPLAINING)?)
}
