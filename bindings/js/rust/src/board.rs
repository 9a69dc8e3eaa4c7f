//! What boards and games offer beyond the rules: names, reasons and pictures.

use omok::{Labels, Size, Step};
use omok_explain::{Diagram, Position};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

pub use crate::rules::board::{board, cells};
use crate::{
    Result,
    options::{EXPLAINING, Options},
    results,
    rules::{self, game::RawGame},
};

/// As the `Labels` of `types.ts`.
pub fn labels(labels: Labels) -> Value {
    let indices = || 0..labels.size().get();
    json!({
        "rows": Vec::from_iter(indices().map(|row| labels.row(row))),
        "cols": Vec::from_iter(indices().map(|col| labels.col(col))),
    })
}

#[wasm_bindgen]
pub fn board_turn_by_count(of: &[i8]) -> Result<String> {
    Ok(board(of)?.turn_by_count().name().into())
}

#[wasm_bindgen]
pub fn board_names(of: &[i8], options: &str) -> Result<String> {
    let size = board(of)?.size();
    let labels = Options::read(options, &["coordinates"])?.labels(size)?;
    let labels = labels.unwrap_or_else(|| Labels::notation(size));
    Ok(Value::from_iter(size.points().map(|point| labels.name(point))).to_string())
}

#[wasm_bindgen]
pub fn board_find(size: usize, options: &str) -> Result<String> {
    let options = Options::read(options, &["coordinates", "at"])?;
    Ok(rules::json::point(options.point(Size::new(size)?)?))
}

#[wasm_bindgen]
pub fn board_draw(of: &[i8], actions: &[u32], options: &str) -> Result<String> {
    let (board, options) = (board(of)?, Options::read(options, &["coordinates"])?);
    let mut diagram = Diagram::new(&board);
    if let Some(labels) = options.labels(board.size())? {
        diagram = diagram.with_labels(labels);
    }
    for (number, step) in (1..).zip(steps(actions, board.size())?) {
        if let Step::Place(point) = step {
            diagram = diagram.with_number(point, number);
        }
    }
    Ok(diagram.svg())
}

pub fn steps(actions: &[u32], size: Size) -> Result<Vec<Step<'static>>> {
    let step = |&action| Ok(rules::played(action, size)?.point().map_or(Step::Pass, Step::Place));
    actions.iter().map(step).collect()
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
