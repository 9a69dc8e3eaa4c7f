use omok::{
    Color, Game, Labels, Rule, Size,
    solve::{Mode, Solution, Solver},
};
use omok_explain::{
    Language::{English, Korean},
    Position, SolveReport, describe_defences, describe_solution,
};

use crate::{board, game};

fn position(rule: Rule, black: &str, white: &str, turn: Color) -> Game {
    Game::from_position(rule, board(black, white), turn).unwrap()
}

fn trap(turn: Color) -> Game {
    position(Rule::Renju, "f8 g8 h10 m3 m9", "j6 k5 l4 j9 k9 l9", turn)
}

fn vcf(game: &Game) -> Solution {
    Solver::new().with_mode(Mode::Vcf).with_shortest(true).solve(game)
}

fn said(solution: &Solution) -> [String; 2] {
    let labels = Labels::notation(Size::FIFTEEN);
    [English, Korean].map(|language| describe_solution(solution, &labels, language))
}

#[test]
fn each_kind_of_answer_has_a_sentence() {
    let black = |black, white| position(Rule::Standard, black, white, Color::Black);
    let quiet = black("h8 i8 g9 g10", "a1 a2");
    let cases = [
        (
            vcf(&trap(Color::White)),
            "White wins in two fours: the last block, h8, is forbidden to Black.",
            "백이 4를 두 번 연달아 두어 이깁니다. 마지막 4를 막을 자리인 h8은 흑의 삼삼 금수입니다.",
        ),
        (
            vcf(&black("f8 g8 h8", "d8")),
            "Black wins with one four: it leaves two winning points, e8 and j8.",
            "흑이 4를 한 번 두어 이깁니다. 이 4로 이기는 자리가 e8, j8 두 곳 생깁니다.",
        ),
        (
            vcf(&black("e8 f8 g8 h8", "d8")),
            "Black wins at once, at i8.",
            "흑이 i8에 두어 바로 이깁니다.",
        ),
        (
            vcf(&quiet),
            "Black has no win by fours alone.",
            "흑이 4만 연달아 두어 이기는 수순은 없습니다.",
        ),
        (
            Solver::new().solve(&black("h8", "a1")),
            "Black has no win by fours and threats.",
            "흑이 4와 위협을 연달아 두어 이기는 수순은 없습니다.",
        ),
        (
            Solver::new().with_nodes(1).solve(&quiet),
            "The search stopped before it found a forced win for Black.",
            "흑의 필승 수순을 찾기 전에 탐색이 멈췄습니다.",
        ),
    ];
    for (solution, english, korean) in cases {
        assert_eq!(said(&solution), [english, korean]);
    }

    let by_threats = Solver::new().solve(&quiet);
    assert!(said(&by_threats)[0].contains(" forcing moves: the last leaves two winning points, "));
    let text = Position::from_game(&quiet).explain_solution(&by_threats, usize::MAX, English);
    assert!(text.to_string().contains("\n- 1. Black makes a threat at "), "{text}");
    assert!(text.to_string().ends_with("answers every other defence too.\n"), "{text}");
}

#[test]
fn the_line_is_numbered_from_one_as_far_as_it_is_asked_for() {
    let game = game(Rule::Renju, "f8 j6 g8 k5 h10 l4 m3 j9 m9 k9 a1 l9 a3");
    let (position, solution) = (Position::from_game(&game), vcf(&game));
    let whole = position.explain_solution(&solution, usize::MAX, English);
    assert_eq!(
        whole.to_string(),
        "White wins in two fours: the last block, h8, is forbidden to Black.
- 1. White makes a four at i9.
- 2. Black blocks at h9.
- 3. White makes a four at i7.
- h8 is forbidden to Black: it makes a double-three.
  - The three f8-g8-h8 in row 8 is live: e8 or i8 makes it a straight four.
  - The three h10-h9-h8 in column h is live: h11 or h7 makes it a straight four.
"
    );
    let marks = |moves| {
        let text = position.explain_solution(&solution, moves, Korean).diagram().to_string();
        let is_mark = |word: &&str| *word == "#" || word.len() == 2 && word.starts_with(['X', 'O']);
        Vec::from_iter(text.split_whitespace().filter(is_mark)).join(" ")
    };
    assert_eq!([0, 1, 2, 3].map(marks), ["", "O1", "X2 O1", "X2 O1 # O3"]);

    let report = SolveReport::new(&solution, &Labels::row_col(Size::FIFTEEN));
    assert_eq!((report.attacker, report.result, report.length), ("white", "win", Some(2)));
    assert_eq!(report.line.unwrap(), ["7,9", "7,8", "9,9"]);
}

#[test]
fn defences_are_listed_and_marked() {
    let cases = [
        ("f8 g8 h8", "d8", "White stops it at e8, i8 or j8.", 3, 0),
        ("e8 f8 g8 h8", "d8", "Only i8 stops it.", 1, 0),
        ("e8 f8 g8 h8", "a1", "White loses after any move.", 0, 0),
        (
            "e8 f8 g8 h8 f3 g3 h3",
            "d8 d3",
            "White can block at i8, but then Black wins with one four: it leaves two winning points, e3 and j3.",
            0,
            0,
        ),
        (
            "f8 g8 h8 a2",
            "a3 a4 a5",
            "or i8. After a four at a7 or a6 and its block, the threat is still there.",
            2,
            2,
        ),
    ];
    for (black, white, words, ticks, delays) in cases {
        let game = position(Rule::Standard, black, white, Color::White);
        let defences = Solver::new().defences(&game);
        let said = describe_defences(&defences, &Labels::notation(Size::FIFTEEN), English);
        assert!(said.starts_with("Black threatens to win "), "{said}");
        assert!(said.ends_with(words), "{said}");
        let svg = Position::from_game(&game).explain_defences(&defences, Korean).diagram().svg();
        let count = |class| svg.matches(&format!("class=\"{class}\"")).count();
        assert_eq!([count("defence"), count("delay")], [ticks, delays], "{said}");
    }
    let calm = Solver::new().defences(&game(Rule::Standard, "h8"));
    let said = describe_defences(&calm, &Labels::notation(Size::FIFTEEN), English);
    assert_eq!(said, "Black is not threatening a win by fours alone.");
}

#[test]
fn a_finished_game_has_nothing_to_prove() {
    let fouled = game(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 a7 h8");
    let position = Position::from_game(&fouled);
    let solution = vcf(&position.game().unwrap());
    assert_eq!(
        position.explain_solution(&solution, usize::MAX, English).to_string(),
        "The game is over, so there is nothing to prove.
- White wins: Black's move 9, h8, is a forbidden double-three.
"
    );
}

#[test]
fn a_bare_board_moves_by_its_count_and_another_size_does_no_harm() {
    let bare = Position::from_board(&board("h8 h9", "a1"), Rule::Caro).game().unwrap();
    assert_eq!((bare.rule(), bare.turn()), (Rule::Caro, Color::White));

    let solution = vcf(&trap(Color::White));
    let small = Position::from_game(&Game::new(Rule::Renju, Size::MIN));
    assert!(small.explain_solution(&solution, usize::MAX, English).summary().contains("h8"));
}
