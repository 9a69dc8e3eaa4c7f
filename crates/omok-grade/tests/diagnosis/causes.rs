//! Faults that look like a well-known mistake, and are not.

use omok::{Board, Color, Direction, Language, Line, Point, Rule};
use omok_grade::{Feedback, Grader, Kind, Run, answer};

/// The one mistake of a solution that is right unless `fault` says what it prints for a five.
fn mistake(fault: impl Fn(Line, &Board) -> Option<String>) -> serde_json::Value {
    let mut solution = |board: &Board| {
        let five = board.judge(Rule::Standard).lines().iter().copied().find(|line| line.wins());
        let wrong = five.and_then(|five| fault(five, board));
        Run::printed(wrong.unwrap_or_else(|| answer(board).to_string()))
    };
    let json =
        Feedback::graded(Grader::new().grade(&mut solution).unwrap()).json(Language::English);
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["mistakes"].as_array().unwrap().len(), 1, "{report}");
    report["mistakes"][0].clone()
}

fn missing(is_missed: impl Fn(Line, &Board) -> bool) -> serde_json::Value {
    mistake(|five, board| is_missed(five, board).then(|| "0".into()))
}

fn has_no_cause(mistake: &serde_json::Value) -> bool {
    mistake["summary"].as_str().unwrap().ends_with("The cause is unknown.")
}

#[test]
fn the_number_of_stones_is_named_and_not_the_overlines_among_them() {
    let before = |five: Line, board: &Board| {
        board.occupied().iter().take_while(|&point| point != five.anchor()).count()
    };
    for (found, condition) in [
        (missing(|five, board| before(five, board) >= 200), "Only with more than 200 stones."),
        (missing(|_, board| board.occupied().len() == 361), "Only when the board is full."),
        (
            missing(|five, board| board.stones(five.color()).len() > 300),
            "Only with more than 300 stones.",
        ),
    ] {
        assert_eq!(found["kind"], Kind::ManyStones.name());
        assert_eq!(found["conditions"], serde_json::json!([condition]));
    }
}

#[test]
fn two_points_that_share_a_key_are_not_a_wrap_around() {
    // Both are at a border, as with the key "111" for row 1, column 11 and for row 11, column 1.
    let found =
        missing(|five, board| five.anchor().row == 0 && board.get(Point::new(10, 0)).is_some());
    assert!(found["kind"] == Kind::StrayStones.name() && has_no_cause(&found), "{found}");
}

#[test]
fn half_of_the_rising_diagonals_is_not_the_edge() {
    for is_lower in [false, true] {
        let found = missing(|five, _| {
            let Point { row, col } = five.anchor();
            five.direction() == Direction::AntiDiagonal && (row + col > 18) == is_lower
        });
        assert!(found["kind"] == Kind::MissedFive.name() && has_no_cause(&found), "{found}");
        assert_eq!(found["conditions"][0], "Only on rising diagonals (/).");
    }
}

#[test]
fn a_five_that_changes_the_output_was_not_missed() {
    type Print = fn(&str) -> String;
    let cases: [(Print, Kind); 3] = [
        (|point| format!("0\n{point}"), Kind::WrongWinner),
        (|_| "0\n0 0".into(), Kind::OutputFormat),
        (|_| String::new(), Kind::OutputFormat),
    ];
    for (print, kind) in cases {
        let found = mistake(|five, board| {
            (five.color() == Color::White).then(|| print(&answer(board).to_string()[2..]))
        });
        assert_eq!(found["kind"], kind.name());
        assert_eq!(found["conditions"], serde_json::json!(["Only for White."]));
    }
}

#[test]
fn no_direction_that_fails_is_said_to_pass() {
    // The stones are sorted as text, where 10 comes before 9.
    let found = mistake(|five, board| {
        let first = five.stones().min_by_key(|at| format!("{},{}", at.col + 1, at.row + 1))?;
        let color = &answer(board).to_string()[..1];
        Some(format!("{color}\n{} {}", first.row + 1, first.col + 1))
    });
    let condition = "Only starting in columns 6 to 9, or starting in rows 6 to 9.";
    assert_eq!(found["conditions"], serde_json::json!([condition]));
}
