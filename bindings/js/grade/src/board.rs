//! A board in the problem's format.
//!
//! The reader of every spelling, with its tables of encodings, would double the page's first load.

use omok::{Board, Color, Labels, Language, Point, Rule, Size};
use omok_explain::{Coordinates, Diagram};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, language};

const SIZE: u8 = 19;

/// Why a text is not a board of the problem.
enum Objection {
    Rows(usize),
    Line(usize),
    Fives(usize),
}

impl Objection {
    fn message(&self, language: Language) -> String {
        match (self, language) {
            (Objection::Rows(rows), Language::Korean) => {
                format!("바둑판은 19줄이어야 하는데 {rows}줄입니다.")
            }
            (Objection::Line(line), Language::Korean) => {
                format!("{line}번째 줄에는 0, 1, 2 중 하나인 숫자가 19개 있어야 합니다.")
            }
            (Objection::Fives(fives), Language::Korean) => {
                format!("이기는 줄이 {fives}개 있습니다. 이 문제의 판에는 많아야 하나입니다.")
            }
            (Objection::Rows(rows), _) => format!("A board has 19 lines, not {rows}."),
            (Objection::Line(line), _) => format!("Line {line} needs 19 numbers, each 0, 1 or 2."),
            (Objection::Fives(fives), _) => {
                format!("This board has {fives} winning lines. The problem's have at most one.")
            }
        }
    }
}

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
    let language = language(lang)?;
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
