//! The diagram as text. It is all ASCII, because terminals disagree on the width of `●`.

use omok::{Color, Point};

use super::{Diagram, Mark};

/// Parameters of the terminal's "select graphic rendition" code, from the 256-colour palette.
type Style = &'static str;
const LABEL: Style = "";
const WOOD: Style = "38;5;94;48;5;180";
const BLACK: Style = "1;38;5;231;48;5;16";
const WHITE: Style = "1;38;5;16;48;5;231";
const RED: Style = "1;38;5;124;48;5;180";
const GREEN: Style = "1;38;5;22;48;5;180";
const BLUE: Style = "1;38;5;19;48;5;180";

/// Room for a row's label and the first point's bracket.
const MARGIN: usize = 3;

pub(super) fn stone(color: Color) -> &'static str {
    match color {
        Color::Black => "X",
        Color::White => "O",
    }
}

/// A mark's one symbol, or its two brackets around a space.
pub(super) fn sample(mark: Mark) -> &'static str {
    match mark {
        Mark::Focus => "< >",
        Mark::Winning => "[ ]",
        Mark::NotWinning => "( )",
        Mark::Involved => "{ }",
        Mark::Forbidden => "#",
        Mark::ApparentFoul => "?",
        Mark::Extension | Mark::Offered => "*",
        Mark::RuledOut => "!",
        Mark::WinningPoint => "$",
        Mark::Defence => "@",
        Mark::Delay => "~",
    }
}

fn style(mark: Mark) -> Style {
    match mark {
        Mark::Winning | Mark::WinningPoint | Mark::Defence => GREEN,
        Mark::NotWinning | Mark::Forbidden | Mark::RuledOut => RED,
        Mark::Focus
        | Mark::Involved
        | Mark::ApparentFoul
        | Mark::Extension
        | Mark::Offered
        | Mark::Delay => BLUE,
    }
}

/// The marks that a point has room for: its brackets, and its symbol if it is empty.
pub(super) fn shown(diagram: &Diagram, point: Point) -> [Option<Mark>; 2] {
    let lines = diagram.lines.iter().filter(|line| line.stones().any(|stone| stone == point));
    let marks = diagram.marks.range((point, Mark::Focus)..).take_while(|(at, _)| *at == point);
    let all = marks
        .map(|&(_, mark)| mark)
        .chain(lines.map(|line| if line.wins() { Mark::Winning } else { Mark::NotWinning }));
    let first = |length| all.clone().filter(|&mark| sample(mark).len() == length).min();
    [first(3), first(1).filter(|_| diagram.board.get(point).is_none())]
}

pub(super) fn draw(diagram: &Diagram, colored: bool) -> String {
    let (names, side) = (diagram.names(), diagram.board.size().get());
    let digits = diagram.numbers.values().max().map_or(0, |number| number.to_string().len());
    let pitch = (digits + 2).max(3);
    // Everything in a column ends just before this place.
    let end = |col: u8| MARGIN + (usize::from(col) + 1) * pitch - 1;
    let width = end(side - 1) + 1;

    let mut labels = Row(vec![(b' ', LABEL); width]);
    (0..side).for_each(|col| labels.write(end(col), names.col(col), LABEL));
    let mut text = labels.render(colored);
    for row in 0..side {
        let mut cells = Row(vec![(b' ', WOOD); width]);
        cells.write(MARGIN - 1, &format!("{:>2}", names.row(row)), LABEL);
        for col in 0..side {
            let point = Point::new(row, col);
            let [brackets, symbol] = shown(diagram, point);
            let (body, body_style) = body(diagram, point, symbol);
            cells.write(end(col), &body, body_style);
            if let Some(mark) = brackets {
                cells.bracket(end(col) - body.len() - 1, end(col), mark);
            }
        }
        text += &cells.render(colored);
    }
    if diagram.labels.is_lettered() {
        text += &labels.render(colored);
    }
    if let Some(legend) = diagram.board.legend() {
        text = text + legend + "\n";
    }
    text
}

fn body(diagram: &Diagram, point: Point, symbol: Option<Mark>) -> (String, Style) {
    match (diagram.board.get(point), symbol) {
        (Some(color), _) => {
            let number = diagram.numbers.get(&point).map(usize::to_string).unwrap_or_default();
            (format!("{}{number}", stone(color)), if color == Color::Black { BLACK } else { WHITE })
        }
        (None, Some(mark)) => (sample(mark).into(), style(mark)),
        (None, None) => (if diagram.is_star(point) { "+" } else { "." }.into(), WOOD),
    }
}

struct Row(Vec<(u8, Style)>);

impl Row {
    fn write(&mut self, end: usize, text: &str, style: Style) {
        for (cell, byte) in self.0[end - text.len()..].iter_mut().zip(text.bytes()) {
            *cell = (byte, style);
        }
    }

    /// Numbered neighbours have one space between them: like brackets merge, and unlike share a bar.
    fn bracket(&mut self, left: usize, right: usize, mark: Mark) {
        let pair = sample(mark).as_bytes();
        let opening = match self.0[left].0 {
            b' ' => pair[0],
            closing if closing == pair[2] => b' ',
            _ => b'|',
        };
        self.0[left] = (opening, style(mark));
        self.0[right] = (pair[2], style(mark));
    }

    fn render(&self, colored: bool) -> String {
        let mut text = String::new();
        for run in self.0.chunk_by(|a, b| a.1 == b.1) {
            let (style, part) = (run[0].1, String::from_iter(run.iter().map(|c| char::from(c.0))));
            if colored && style != LABEL {
                text += &format!("\x1b[{style}m{part}\x1b[0m");
            } else {
                text += &part;
            }
        }
        format!("{}\n", text.trim_end())
    }
}
