//! What a report says of solutions that miss one narrow sort of five.

use omok::{Board, Color, Direction, Language, Line, Point, Rule};
use omok_grade::{Feedback, Grader, Kind, Run, Source, SourceLanguage, Step, answer};

type Blind = fn(Line, &Board) -> bool;

fn feedback(is_missed: Blind) -> Feedback {
    let mut solution = |board: &Board| {
        let verdict = board.judge(Rule::Standard);
        let is_blind = verdict.lines().iter().any(|&line| line.wins() && is_missed(line, board));
        if is_blind { Run::printed(0) } else { Run::printed(answer(board)) }
    };
    let report = Grader::new().grade(&mut solution).unwrap();
    for mistake in report.mistakes() {
        let passing = mistake.passing_board().unwrap();
        assert!(solution(passing).solves(passing) && answer(passing).0.is_some());
    }
    Feedback::graded(report)
}

/// The stone this many steps from the five's anchor.
fn along(five: Line, steps: i32, board: &Board) -> Option<Color> {
    let ((down, right), anchor) = (five.direction().delta(), five.anchor());
    let index =
        |from: u8, by: i32| u8::try_from(i32::from(from) + by * steps).ok().filter(|&i| i < 19);
    board.get(Point::new(index(anchor.row, down)?, index(anchor.col, right)?))
}

#[test]
fn a_narrow_miss_is_found_and_said_exactly() {
    let cases: [(Blind, Kind, &[&str]); 6] = [
        (
            |five, _| {
                (five.color(), five.direction(), five.anchor().row)
                    == (Color::White, Direction::AntiDiagonal, 18)
            },
            Kind::MissedAtEdge,
            &["Only for White.", "Only on rising diagonals (/).", "Only touching row 19."],
        ),
        (
            |five, _| five.direction() == Direction::Vertical && five.anchor().col == 11,
            Kind::MissedFive,
            &["Only on vertical lines.", "Only starting in column 12."],
        ),
        (
            |five, _| five.direction() == Direction::Horizontal && five.anchor().row > 14,
            Kind::MissedAtEdge,
            &["Only on horizontal lines.", "Only starting in rows 16 to 19."],
        ),
        (|five, _| five.color() == Color::White, Kind::MissedColor, &["Only for White."]),
        (
            |five, board| {
                five.direction() == Direction::Diagonal
                    && [-1, 5].iter().all(|&at| along(five, at, board) == Some(!five.color()))
            },
            Kind::StrayStones,
            &[
                "Only on falling diagonals (\\).",
                "Only when the five has other stones of the other colour at both its ends.",
            ],
        ),
        (
            |five, board| (5..12).all(|at| along(five, at, board) == Some(!five.color())),
            Kind::OverlineHidesFive,
            &[
                "Only when the five has other stones of the other colour right after its last stone.",
                "Only when the long run has 7 or more stones.",
            ],
        ),
    ];
    for (is_missed, kind, conditions) in cases {
        let json = feedback(is_missed).json(Language::English);
        let report: serde_json::Value = serde_json::from_str(&json).unwrap();
        let mistakes = report["mistakes"].as_array().unwrap().iter();
        let found = Vec::from_iter(mistakes.map(|m| (m["kind"].clone(), m["conditions"].clone())));
        assert_eq!(found, [(kind.name().into(), conditions.into())]);
    }
}

#[test]
fn a_korean_report_has_no_english() {
    let feedback = feedback(|five, _| five.color() == Color::White && five.anchor().row == 18);
    let text = feedback.text(Language::Korean);
    assert!(text.contains("백일 때만") && text.contains("19행에 닿을 때만"), "{text}");
    assert!(!text.contains(|c: char| c.is_ascii_lowercase()), "{text}");
}

#[test]
fn a_slip_that_a_count_would_offset_is_still_a_mistake() {
    // It reads 361 numbers whatever comes first, and forgets to add 1 to the column.
    let run = |input: String| {
        let cells = input.split_whitespace().take(361).map(|cell| cell.parse::<u8>().unwrap());
        let board = Board::from_cells(&Vec::from_iter(cells), omok::Size::NINETEEN).unwrap();
        let numbers = answer(&board).to_string();
        match Vec::from_iter(numbers.split_whitespace().map(|n| n.parse::<i32>().unwrap()))[..] {
            [color, row, col] => Run::printed(format!("{color}\n{row} {}", col - 1)),
            _ => Run::printed(0),
        }
    };
    let mut grading = Grader::new().start(Some(&Source::new("", SourceLanguage::Python)));
    assert!(grading.submit(Vec::new()).is_err());
    let report = loop {
        match grading.step() {
            Step::Run(batch) => grading.submit(batch.inputs().map(run).collect()).unwrap(),
            Step::Done(report) => break report,
        }
    };
    assert_eq!(crate::kinds(&report), [Kind::ZeroBased]);
    assert_eq!(Feedback::graded(report).notes(Language::English), [""; 0]);
}
