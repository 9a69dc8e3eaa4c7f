//! Solutions that read their input in another way than the problem gives it.

use omok::{Board, Language, Size};
use omok_grade::{Feedback, Grader, Kind, Problem, Report, Run, Step, answer};

use crate::kinds;

/// The solution gets the numbers of its input.
fn grade(problem: Problem, solve: impl Fn(&[u8]) -> String) -> Report {
    let run = |input: String| {
        Run::printed(solve(&Vec::from_iter(input.split_whitespace().map(|n| n.parse().unwrap()))))
    };
    let mut grading = Grader::new().problem(problem).start(None);
    loop {
        match grading.step() {
            Step::Run(batch) => grading.submit(batch.inputs().map(run).collect()).unwrap(),
            Step::Done(report) => return report,
        }
    }
}

fn solve(cells: &[u8]) -> String {
    answer(&Board::from_cells(&cells[..361], Size::NINETEEN).unwrap()).to_string()
}

/// The answers to as many boards as the first number says.
fn answers(numbers: &[u8]) -> Vec<String> {
    numbers[1..].chunks_exact(361).take(numbers[0].into()).map(solve).collect()
}

fn text(report: Report) -> String {
    Feedback::graded(report).text(Language::English).replace('\n', " ")
}

#[test]
fn a_count_is_right_for_one_problem_and_wrong_for_the_other() {
    let counting = |numbers: &[u8]| answers(numbers).concat();
    assert_eq!(kinds(&grade(Problem::Poj1970, counting)), []);
    for (report, note) in [
        (grade(Problem::Baekjoon2615, counting), "reads a count"),
        (grade(Problem::Poj1970, solve), "reads no count"),
    ] {
        assert_eq!(kinds(&report), [Kind::InputOutput]);
        let text = text(report);
        assert!(text.contains(note) && text.contains("Its logic is right"), "{text}");
    }
}

#[test]
fn each_mistake_has_the_input_that_gave_its_output() {
    let black_only = |numbers: &[u8]| {
        answers(numbers)
            .into_iter()
            .map(|a| if a.starts_with('2') { "0".into() } else { a })
            .collect()
    };
    let report = grade(Problem::Baekjoon2615, black_only);
    assert_eq!(kinds(&report), [Kind::InputOutput, Kind::MissedColor]);
    let lines = report.mistakes().iter().map(|mistake| mistake.input().lines().count());
    assert_eq!(Vec::from_iter(lines), [19, 20]);
    assert!(text(report).contains("Its logic is wrong too"));
}

#[test]
fn debugging_output_that_a_count_turns_into_an_answer_is_no_sign_of_one() {
    let listing = |numbers: &[u8]| {
        let stones = (0..361).filter(|&at| numbers[at] == 1);
        String::from_iter(stones.map(|at| format!("({}, {})\n", at / 19 + 1, at % 19 + 1)))
            + "end\n0"
    };
    let report = grade(Problem::Baekjoon2615, listing);
    assert_eq!(kinds(&report), [Kind::OutputFormat]);
    assert!(!text(report).contains("count"));
}

#[test]
fn every_board_of_an_input_must_be_answered_afresh() {
    type Join = fn(Vec<String>) -> String;
    let cases: [(Join, usize); 3] = [
        (|all| all[0].clone(), 2),
        // The winner is not reset.
        (|all| all.iter().map(|a| if a == "0\n" { &*all[0] } else { a }).collect(), 2),
        (|all| all[..all.len().min(10)].concat(), 11),
    ];
    for (join, boards) in cases {
        let report = grade(Problem::Poj1970, |numbers| join(answers(numbers)));
        assert_eq!(kinds(&report), [Kind::SeveralBoards]);
        assert_eq!(report.mistakes()[0].input().lines().count(), 1 + 19 * boards);
    }
}
