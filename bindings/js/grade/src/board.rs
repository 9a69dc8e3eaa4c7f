//! A board in the problem's format.
//!
//! The reader of every spelling would take the page's first load past its limit.

use omok::{Board, Color, Labels, Language, Point, Rule, Size};
use omok_explain::{Coordinates, Diagram};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, words::Objection};

const SIZE: u8 = 19;

pub fn read(text: &str, language: Language) -> Result<Board> {
    let refuse = |objection: Objection| Err(JsError::new(&objection.message(language)));
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    let rows =
        Vec::from_iter((1..).zip(text.lines()).filter(|(_, row)| !row.chars().all(is_blank)));
    if rows.len() != usize::from(SIZE) {
        return refuse(Objection::Rows(rows.len()));
    }
    let mut board = Board::new(Size::try_from(usize::from(SIZE))?);
    for (row, (line, text)) in (0..SIZE).zip(rows) {
        let cells = Vec::from_iter(text.split(is_blank).filter(|cell| !cell.is_empty()));
        if cells.len() != usize::from(SIZE) {
            return refuse(Objection::Line(line));
        }
        for (col, cell) in (0..SIZE).zip(cells) {
            let stone = match cell {
                "0" => None,
                "1" => Some(Color::Black),
                "2" => Some(Color::White),
                _ => return refuse(Objection::Line(line)),
            };
            board.set(Point::new(row, col), stone)?;
        }
    }
    match board.judge(Rule::Standard).lines().iter().filter(|line| line.wins()).count() {
        0 | 1 => Ok(board),
        fives => refuse(Objection::Fives(fives)),
    }
}

/// The board as input, its answer, its picture and its stones, as JSON.
#[wasm_bindgen]
pub fn describe(text: &str, lang: &str) -> Result<String> {
    let language = lang.parse::<Language>()?;
    let board = read(text, language)?;
    let labels = Labels::notation(board.size());
    let stones = |color| Vec::from_iter(board.stones(color).iter().map(|point| labels.name(point)));
    let diagram = Diagram::new(&board)
        .with_coordinates(Coordinates::RowCol)
        .with_lines(board.judge(Rule::Standard).lines());
    let description = json!({
        "input": board.to_string(),
        "expected": omok_grade::answer(&board).to_string(),
        "svg": diagram.svg(),
        "black": stones(Color::Black),
        "white": stones(Color::White),
    });
    Ok(description.to_string())
}
