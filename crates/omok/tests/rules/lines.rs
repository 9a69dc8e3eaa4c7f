use fastrand::Rng;
use omok::*;

use crate::{at, generate, position, reference::Reference};

/// The decision on one board, which every path must agree on.
fn decide(board: &Board, rule: Rule) -> Decision {
    let mut decisions = vec![board.judge(rule).decision()];
    judge_batch(&board.to_cells(), board.size(), rule, &mut decisions).unwrap();
    judge_batch_portable(&board.to_cells(), board.size(), rule, &mut decisions).unwrap();
    assert_eq!(decisions, [decisions[0]; 3], "{board:?}");
    decisions[0]
}

#[test]
fn every_five_wins_and_no_overline_does_on_19x19() {
    let size = Size::NINETEEN;
    for color in Color::ALL {
        let mut fives = 0;
        for (anchor, direction) in
            size.points().flat_map(|point| Direction::ALL.map(|direction| (point, direction)))
        {
            let mut board = Board::new(size);
            for (length, point) in
                (1..).zip((0..).map_while(|steps| anchor.step(direction, steps, size)))
            {
                board.set(point, Some(color)).unwrap();
                let win = Some(Win { color, anchor });
                assert_eq!(decide(&board, Rule::Standard).winner(), win.filter(|_| length == 5));
                assert_eq!(decide(&board, Rule::Freestyle).winner(), win.filter(|_| length >= 5));
                fives += usize::from(length == 5);
            }
        }
        assert_eq!(fives, 1020);
    }
}

#[test]
fn verdicts_match_the_reference_on_every_size_rule_and_symmetry() {
    let mut rng = Rng::with_seed(2615);
    let mut conflicts = 0;
    for size in Size::all() {
        for &rule in Rule::ALL {
            let originals = Vec::from_iter((0..9).map(|_| generate::with_runs(&mut rng, size)));
            let boards = Vec::from_iter(
                originals
                    .iter()
                    .flat_map(|board| Symmetry::ALL.map(|symmetry| board.transformed(symmetry))),
            );
            for board in &boards {
                let expected = Reference::new(&board.to_cells(), rule).runs();
                let verdict = board.judge(rule);
                let found = verdict.lines().iter().map(|line| crate::reference::Run {
                    color: line.color().number(),
                    anchor: (line.anchor().row.into(), line.anchor().col.into()),
                    direction: line.direction().delta(),
                    length: line.length().into(),
                    wins: line.wins(),
                });
                assert_eq!(Vec::from_iter(found), expected, "{rule} {board:?}");

                let wins = |color| {
                    Vec::from_iter(expected.iter().filter(|run| run.wins && run.color == color))
                };
                let (black, white) = (wins(1), wins(2));
                let leader = if black.len() == white.len() {
                    None
                } else {
                    std::cmp::max_by_key(&black, &white, |runs| runs.len()).first().copied()
                };
                let plain = |win: Option<Win>| {
                    win.map(|win| {
                        (win.color.number(), (win.anchor.row.into(), win.anchor.col.into()))
                    })
                };
                assert_eq!(plain(verdict.winner()), leader.map(|run| (run.color, run.anchor)));
                assert_eq!(
                    plain(verdict.decision().settle(ConflictPolicy::First)),
                    expected.iter().find(|run| run.wins).map(|run| (run.color, run.anchor))
                );
                assert_eq!(
                    verdict.decision().is_conflict(),
                    !black.is_empty() && !white.is_empty()
                );
                conflicts += usize::from(verdict.decision().is_conflict());
            }

            // Boxed, so that the last board ends exactly where its allocation does.
            let unsigned: Box<[u8]> = boards.iter().flat_map(Board::to_cells).collect();
            let signed: Box<[i8]> = unsigned
                .iter()
                .map(|&cell| if cell == 2 && rng.bool() { -1 } else { cell as i8 })
                .collect();
            let expected = Vec::from_iter(boards.iter().map(|board| board.judge(rule).decision()));
            let mut decisions = Vec::new();
            judge_batch(&unsigned, size, rule, &mut decisions).unwrap();
            judge_batch(&signed, size, rule, &mut decisions).unwrap();
            judge_batch_portable(&unsigned, size, rule, &mut decisions).unwrap();
            judge_batch_portable(&signed, size, rule, &mut decisions).unwrap();
            assert_eq!(decisions, expected.repeat(4), "{rule} on {size}");
        }
    }
    assert!(conflicts > 500, "only {conflicts} conflicts were tried");
}

/// A batch lays its rows end to end, where a line could seem to leave one side and enter the other.
#[test]
fn crowded_boards_are_judged_alike_in_batches_of_any_length() {
    let mut rng = Rng::with_seed(4);
    for (size, count) in Size::all().zip(1..) {
        for [black, white] in [[0.9, 0.1], [0.5, 0.5], [0.3, 0.6], [0.0, 1.0]] {
            let boards = (0..count).map(|_| generate::scattered(&mut rng, size, black, white));
            let boards = Vec::from_iter(boards);
            let cells = Vec::from_iter(boards.iter().flat_map(Board::to_cells));
            let text = String::from_iter(boards.iter().map(Board::to_string)).into_bytes();
            for &rule in Rule::ALL {
                let right = Vec::from_iter(boards.iter().map(|board| board.judge(rule).decision()));
                let mut decisions = Vec::new();
                judge_batch(&cells, size, rule, &mut decisions).unwrap();
                judge_batch_portable(&cells, size, rule, &mut decisions).unwrap();
                assert_eq!(decisions, right.repeat(2), "{rule} on {size}");
                let is_scanned = Rule::ALL[..6].contains(&rule);
                assert_eq!(judge_text(&text, size, rule, &mut decisions), is_scanned);
                assert_eq!(
                    decisions,
                    right.repeat(2 + usize::from(is_scanned)),
                    "{rule} on {size}"
                );
            }
            for stray in [b'3', b'4', b'p', b'\t', b'!', b'\r', 0, 0xb1] {
                let (mut damaged, mut decisions) = (text.clone(), Vec::new());
                *rng.choice(&mut damaged).unwrap() = stray;
                assert!(!judge_text(&damaged, size, Rule::Standard, &mut decisions));
                assert!(
                    !judge_text(&text[1..], size, Rule::Standard, &mut decisions)
                        && decisions.is_empty()
                );
            }
        }
    }
}

#[test]
fn a_bad_cell_is_located_and_the_boards_before_it_are_judged() {
    let mut rng = Rng::with_seed(3);
    for size in Size::all() {
        let boards = Vec::from_iter((0..20).map(|_| generate::with_runs(&mut rng, size)));
        let right = Vec::from_iter(boards.iter().map(|board| decide(board, Rule::Standard)));
        for value in [3, 4, 48, 127, 128, 253, 254, 255] {
            let (board, point) = (rng.usize(..20), generate::point(&mut rng, size));
            let mut cells = Vec::from_iter(boards.iter().flat_map(Board::to_cells));
            cells[board * size.area()
                + usize::from(point.row) * usize::from(size.get())
                + usize::from(point.col)] = value;
            for judge in [judge_batch, judge_batch_portable] {
                let mut decisions = Vec::new();
                let error = judge(&cells, size, Rule::Standard, &mut decisions);
                assert_eq!(error, Err(CellsError::Value { board, point, value: value.into() }));
                assert_eq!(decisions, right[..board]);
            }
            assert_eq!(
                Board::from_cells(&cells[board * size.area()..][..size.area()], size),
                Err(CellsError::Value { board: 0, point, value: value.into() })
            );
            let signed = Vec::from_iter(cells.iter().map(|&cell| cell as i8));
            for judge in [judge_batch, judge_batch_portable] {
                assert_eq!(
                    judge(&signed, size, Rule::Standard, &mut Vec::new()).is_ok(),
                    value == 255
                );
            }
        }
    }
}

#[test]
fn a_batch_is_a_whole_number_of_boards() {
    let size = Size::MIN;
    assert_eq!(judge_batch::<u8>(&[], size, Rule::Standard, &mut Vec::new()), Ok(()));
    assert_eq!(
        judge_batch(&[0_u8; 26], size, Rule::Standard, &mut Vec::new()),
        Err(CellsError::Length { length: 26, size })
    );
}

#[test]
fn caro_is_blocked_only_by_stones_that_touch_both_ends() {
    for (black, white, exact, with_overlines) in [
        ("c8 d8 e8 f8 g8", "b8", true, true),
        ("c8 d8 e8 f8 g8", "b8 i8", true, true),
        ("a8 b8 c8 d8 e8", "f8", true, true),
        ("c8 d8 e8 f8 g8", "b8 h8", false, false),
        ("c8 d8 e8 f8 g8 h8", "", false, true),
        ("c8 d8 e8 f8 g8 h8", "b8 i8", false, true),
    ] {
        let board = position(black, white);
        let win = Some(Win { color: Color::Black, anchor: at(&black[..2]) });
        assert_eq!(decide(&board, Rule::Caro).winner(), win.filter(|_| exact));
        assert_eq!(decide(&board, Rule::CaroOverline).winner(), win.filter(|_| with_overlines));
    }
    let enclosed = position("c8 d8 e8 f8 g8", "b8 h8").judge(Rule::Caro);
    assert_eq!(enclosed.lines()[0].status(), LineStatus::Enclosed);
}
