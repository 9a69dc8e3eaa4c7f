use omok::{Answer, Board, Decision, Rule, Size};
use omok_explain::Position;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{
    Result,
    options::{Conflict, EXPLAINING, Options},
    results,
};

/// The board whose cells these are. Their count gives its size.
pub fn board(cells: &[i8]) -> Result<Board> {
    let side = cells.len().isqrt();
    if side * side != cells.len() {
        return Err(JsError::new(&format!("{} cells do not make a square board", cells.len())));
    }
    Ok(Board::from_cells(cells, Size::new(side)?)?)
}

pub fn cells(board: &Board) -> Vec<i8> {
    board.to_cells().into_iter().map(u8::cast_signed).collect()
}

#[wasm_bindgen]
pub fn rules() -> String {
    json!(Rule::ALL).to_string()
}

#[wasm_bindgen]
pub fn sizes() -> Vec<u8> {
    Size::all().map(Size::get).collect()
}

/// A point of the board, and its name.
#[wasm_bindgen]
pub fn locate(options: &str) -> Result<String> {
    let options = Options::read(options, &["at", "size"])?;
    let size = options.size()?;
    let point = options.point(size)?;
    Board::new(size).set(point, None)?;
    Ok(json!([point, point.notation(size).to_string()]).to_string())
}

#[wasm_bindgen]
pub fn board_new(options: &str) -> Result<Vec<i8>> {
    Ok(cells(&Board::new(Options::read(options, &["size"])?.size()?)))
}

#[wasm_bindgen]
pub fn board_parse(text: &[u8]) -> Result<Vec<i8>> {
    Ok(cells(&omok_formats::boards::read_board(text)?))
}

#[wasm_bindgen]
pub fn board_check(of: &[i8]) -> Result<Vec<i8>> {
    Ok(cells(&board(of)?))
}

#[wasm_bindgen]
pub fn board_set(of: &[i8], options: &str) -> Result<Vec<i8>> {
    let (mut board, options) = (board(of)?, Options::read(options, &["at", "color"])?);
    board.set(options.point(board.size())?, options.color())?;
    Ok(cells(&board))
}

#[wasm_bindgen]
pub fn board_text(of: &[i8]) -> Result<String> {
    Ok(board(of)?.to_string())
}

#[wasm_bindgen]
pub fn board_judge(of: &[i8], options: &str) -> Result<String> {
    let (board, options) = (board(of)?, Options::read(options, &["rule", "conflict"])?);
    let verdict = board.judge(options.rule().unwrap_or_default());
    if let (Decision::Conflict(conflict), Conflict::Error) = (verdict.decision(), options.conflict)
    {
        return Err(conflict.into());
    }
    let win = verdict.decision().settle(options.policy());
    let json = json!({
        "size": board.size().get(),
        "rule": verdict.rule(),
        "winner": win.map(|win| win.color),
        "anchor": win.map(|win| win.anchor),
        "conflict": verdict.decision().is_conflict(),
        "lines": results::lines(verdict.lines()),
        "answer": Answer(win).to_string(),
    });
    Ok(json.to_string())
}

#[wasm_bindgen]
pub fn board_forbidden(of: &[i8], options: &str) -> Result<String> {
    let (rule, color) = Options::read(options, &["rule", "color"])?.restriction();
    Ok(results::points(board(of)?.forbidden(rule, color)))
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
