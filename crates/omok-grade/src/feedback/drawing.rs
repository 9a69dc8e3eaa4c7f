//! Boards side by side, cut down to the rows and columns around their stones.

use omok::{Board, Color, Point};

use super::layout::{TEXT_WIDTH, padded};
use crate::shape::{self, Axis, LAST, Stone};

/// The boards under their captions, side by side if they fit.
pub fn boards(panels: &[(String, &Board)]) -> Vec<String> {
    let stones = Vec::from_iter(panels.iter().flat_map(|(_, board)| shape::stones_of(board)));
    let [rows, cols] = Axis::ALL.map(|axis| window(axis, &stones));
    let drawn = Vec::from_iter(panels.iter().map(|(caption, board)| {
        [vec![format!("    {caption}")], draw(board, &rows, &cols)].concat()
    }));
    let width = (3 * cols.len() + 6).max(28);
    match &drawn[..] {
        [left, right] if 2 * width <= TEXT_WIDTH + 6 => {
            left.iter().zip(right).map(|(left, right)| padded(left, width) + right).collect()
        }
        _ => drawn.join(&String::new()),
    }
}

/// The lines with a stone and those next to them. `None` stands for several that are left out.
fn window(axis: Axis, stones: &[Stone]) -> Vec<Option<i32>> {
    let is_near = |index: i32| stones.iter().any(|&stone| (axis.of(stone) - index).abs() <= 1);
    let is_shown = |index| is_near(index) || is_near(index - 1) && is_near(index + 1);
    let mut lines = Vec::from_iter((0..=LAST).map(|index| is_shown(index).then_some(index)));
    lines.dedup();
    let first = lines.iter().position(Option::is_some).unwrap_or(0);
    let last = lines.iter().rposition(Option::is_some).unwrap_or(0);
    lines[first..=last].to_vec()
}

fn draw(board: &Board, rows: &[Option<i32>], cols: &[Option<i32>]) -> Vec<String> {
    let label = |index: Option<i32>| index.map_or("~".into(), |index| (index + 1).to_string());
    let mark = |row: Option<i32>, col: Option<i32>| {
        row.zip(col).map_or(' ', |(row, col)| match board.get(Point::new(row as u8, col as u8)) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '.',
        })
    };
    let head = String::from_iter(cols.iter().map(|&col| format!("{:>3}", label(col))));
    let body = rows.iter().map(|&row| {
        let cells = String::from_iter(cols.iter().map(|&col| format!("{:>3}", mark(row, col))));
        format!("{:>2}{}", label(row), cells.trim_end())
    });
    [format!("  {head}")].into_iter().chain(body).collect()
}
