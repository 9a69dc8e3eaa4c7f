//! Grades wrong solutions in this process, alone and combined.

mod causes;
mod conditions;
mod hints;
mod inputs;
mod program;

use std::collections::BTreeSet;

use omok::{Board, Rule, Size};
use omok_grade::{Ending, Grader, Kind, Report, Run, answer, random_boards, test_set};
use program::{Flaw, Flaw::*, Program, STYLES};

const FLAWS: &[(Kind, &[Flaw])] = &[
    (
        Kind::OverlineWins,
        &[
            AtLeastFive,
            NoLookBack,
            NoLookBackIn(1),
            NoLookBackIn(3),
            OnlySixRefused,
            LookBackStopsAtOne,
            LookBackWrongSign,
            MultipleOfFive,
        ],
    ),
    (
        Kind::OverlineHidesFive,
        &[
            OverlineEndsProgram,
            OverlineClearsAnswer,
            OverlineEndsDirections,
            OverlineEndsRow,
            OverlineMarksVisited,
        ],
    ),
    (Kind::WrongStone, &[TopEnd, LastStone, MiddleStone, LatestStoneSeen]),
    (Kind::SwappedCoordinates, &[Swapped, SwappedIn(1)]),
    (Kind::ZeroBased, &[ZeroBased, ZeroBasedColumn, ZeroBasedIn(0)]),
    (Kind::MissedDirection, &[Skips(0), Skips(1), Skips(2), Skips(3)]),
    (
        Kind::MissedAtEdge,
        &[
            StartsBelow(15),
            StartsBelow(14),
            StartsAtOne,
            SixthMustBeOnBoard,
            LastLineUnread,
            FifteenLines,
        ],
    ),
    (Kind::WrapAround, &[NegativeIndices, FlatArray]),
    (Kind::CrashAtEdge, &[NoFarBound, SixthUnchecked, LookBackUnchecked]),
    (Kind::GapCounted, &[NoBreakInSix, NoBreakAtAll, OnlyOpponentBreaks]),
    (
        Kind::NoWinnerOutput,
        &[
            Nobody(""),
            Nobody("None\n"),
            Nobody("-1\n"),
            Nobody("0\n0 0\n"),
            Nobody("1\n1 1\n"),
            NobodyCrashes,
            NobodyWithLastStone,
        ],
    ),
    (Kind::Timeout, &[LoopsAtEdge, LoopsOnOverline]),
    (Kind::MissedColor, &[BlackOnly]),
    (Kind::WrongWinner, &[AlwaysBlack]),
    (Kind::OutputFormat, &[Twice, ZeroAfterAnswer]),
    (Kind::StrayStones, &[BlockedEndRefused, SharedVisited]),
    (Kind::FalseWin, &[ColourBlind, FourAtEdgeWins]),
];

const VAGUE: [Kind; 3] = [Kind::StrayStones, Kind::FalseWin, Kind::WrongWinner];

fn flaws() -> Vec<(Kind, Flaw)> {
    FLAWS.iter().flat_map(|&(kind, flaws)| flaws.iter().map(move |&flaw| (kind, flaw))).collect()
}

fn assert_valid(board: &Board) {
    let fives = board.judge(Rule::Standard).lines().iter().filter(|line| line.wins()).count();
    assert!(board.size() == Size::NINETEEN && fives <= 1, "{board:?}");
}

/// Grades, and checks what holds for every report.
fn grade(seed: u64, solve: impl Fn(&Board) -> Run) -> Report {
    let mut checked = |board: &Board| {
        assert_valid(board);
        solve(board)
    };
    let report = Grader::new().seed(seed).grade(&mut checked).unwrap();
    for mistake in report.mistakes() {
        assert_eq!(mistake.run(), &solve(mistake.board()));
        assert!(mistake.repeats() && !mistake.run().solves(mistake.board()));
    }
    assert!(report.boards() < 5000, "{} boards", report.boards());
    report
}

fn kinds(report: &Report) -> Vec<Kind> {
    report.mistakes().iter().map(|mistake| mistake.kind()).collect()
}

#[test]
fn correct_solutions_are_accepted() {
    for (seed, style) in (0..).zip(STYLES) {
        let report = grade(seed, |board| Program { style, flaws: vec![] }.run(board));
        assert_eq!(report.mistakes(), []);
        assert!(report.is_complete());
        assert_eq!(report.boards(), Grader::new().seed(seed).boards());
    }
}

#[test]
fn one_flaw_gets_one_kind_on_a_small_board() {
    let mut wrong = Vec::new();
    for seed in 0..3 {
        for (kind, flaw) in flaws() {
            let mut styles = STYLES.into_iter().filter(|&style| flaw.suits(style)).cycle();
            let style = styles.nth(seed as usize).unwrap();
            let program = Program { style, flaws: vec![flaw] };
            let report = grade(seed, |board| program.run(board));
            let most = match (kind, flaw) {
                (Kind::NoWinnerOutput, _) => 0,
                (Kind::OverlineHidesFive, _) => 11,
                (_, MultipleOfFive) => 10,
                (_, OnlySixRefused) => 7,
                _ => 6,
            };
            let stones = report.mistakes().first().map(|m| m.board().occupied().len());
            if kinds(&report) != [kind] || stones > Some(most) {
                wrong.push(format!("{flaw:?} {style:?} {seed}: {:?} {stones:?}", kinds(&report)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Whether, with `cover` in the program too, no board shows `flaw` for what it is.
fn covers(cover: Flaw, flaw: Flaw) -> bool {
    let kind = |flaw| flaws().into_iter().find(|part| part.1 == flaw).unwrap().0;
    let direction = |flaw| match flaw {
        NoLookBackIn(direction) | SwappedIn(direction) | ZeroBasedIn(direction) => Some(direction),
        TopEnd | LookBackWrongSign => Some(3),
        _ => None,
    };
    let is_overline = |flaw| matches!(kind(flaw), Kind::OverlineWins | Kind::OverlineHidesFive);
    match (cover, flaw) {
        (Skips(skipped), _) => direction(flaw) == Some(skipped),
        // Whichever of the two the program does first with an overline, it never gets to the other.
        (_, LoopsOnOverline) => is_overline(cover),
        (LoopsOnOverline | SharedVisited, _) => is_overline(flaw),
        _ if is_overline(cover) && is_overline(flaw) => true,
        (SixthUnchecked | LoopsAtEdge, SixthMustBeOnBoard) | (SixthUnchecked, FlatArray) => true,
        (NoLookBack | LookBackStopsAtOne | StartsAtOne, LookBackUnchecked) => true,
        (LastLineUnread | FifteenLines, NoFarBound) | (NoFarBound, FlatArray) => true,
        // A program that cannot see the first line does not see a sixth stone there either.
        (StartsAtOne, LookBackStopsAtOne) => true,
        _ => false,
    }
}

/// The kinds that are true of a program with both flaws, though of neither alone.
fn side_effects(first: Flaw, second: Flaw) -> &'static [Kind] {
    match (first, second) {
        (FlatArray, NoBreakAtAll | OnlyOpponentBreaks) => &VAGUE,
        (LastLineUnread | FifteenLines, LoopsAtEdge | FourAtEdgeWins) => &[Kind::OverlineWins],
        (SharedVisited, LookBackStopsAtOne | StartsAtOne) => &[Kind::OverlineHidesFive],
        _ if covers(first, second) => &VAGUE,
        _ => &[],
    }
}

/// Grades combinations. None may get a wrong name, and all but `excused` must get each kind.
fn check_combinations(
    combinations: impl Iterator<Item = (usize, Vec<(Kind, Flaw)>)>,
    excused: usize,
) {
    let (mut wrong, mut short, mut count) = (Vec::new(), Vec::new(), 0);
    for (seed, parts) in combinations {
        let flaws: Vec<Flaw> = parts.iter().map(|part| part.1).collect();
        let present = BTreeSet::from_iter(parts.iter().map(|part| part.0));
        let program = Program { style: STYLES[seed % 3], flaws: flaws.clone() };
        let has = |flaw| flaws.contains(&flaw);
        // Counting all the way to the border turns a fault there into one on nearly every board.
        let always_fails =
            (has(NoFarBound) || has(LoopsAtEdge)) && (has(NoBreakAtAll) || has(OnlyOpponentBreaks));
        if present.len() < parts.len()
            || always_fails
            || !flaws.iter().all(|f| f.suits(program.style))
        {
            continue;
        }
        let report = grade(seed as u64 / 40, |board| program.run(board));
        let named = BTreeSet::from_iter(kinds(&report));
        let shows = |part: &&(Kind, Flaw)| !flaws.iter().any(|&f| f != part.1 && covers(f, part.1));
        let due = BTreeSet::from_iter(parts.iter().filter(shows).map(|part| part.0));
        let (mut extra, mut lost) = (&named - &present, &due - &named);
        // These name no cause, so they give way to a kind that does.
        lost.retain(|kind| !VAGUE.contains(kind));
        // A report that timeouts cut short says so, and owes no more.
        lost.retain(|_| report.is_complete() || !named.contains(&Kind::Timeout));
        for (&first, &second) in flaws.iter().flat_map(|a| flaws.iter().map(move |b| (a, b))) {
            extra.retain(|kind| first == second || !side_effects(first, second).contains(kind));
        }
        let name = format!("{flaws:?} {:?}, seed {seed}", program.style);
        wrong.extend(extra.iter().map(|kind| format!("{name}: wrongly named {kind}")));
        short.extend(lost.iter().map(|kind| format!("{name}: not named {kind}")));
        count += 1;
    }
    let passes = count > 30 && wrong.is_empty() && short.len() <= excused;
    assert!(passes, "of {count}:\n{}\n{}", wrong.join("\n"), short.join("\n"));
}

/// Every pair, in the styles by turns.
fn pairs() -> impl Iterator<Item = (usize, Vec<(Kind, Flaw)>)> {
    let flaws = flaws();
    let pairs = (0..flaws.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs.map(move |(i, j)| vec![flaws[i], flaws[j]]).enumerate()
}

fn triples(count: usize) -> impl Iterator<Item = (usize, Vec<(Kind, Flaw)>)> {
    let (flaws, mut rng) = (flaws(), fastrand::Rng::with_seed(3));
    (0..count).map(move |seed| (seed, rng.choose_multiple(flaws.iter().copied(), 3)))
}

#[test]
fn combined_flaws_each_get_their_kind() {
    check_combinations(pairs().step_by(23).chain(triples(30)), 0);
}

#[test]
#[ignore = "takes a minute; .ci/steps/20-grade runs it"]
fn many_pairs_of_flaws_each_get_their_kind() {
    check_combinations(pairs(), 0);
}

#[test]
#[ignore = "takes a minute; .ci/steps/20-grade runs it"]
fn many_triples_of_flaws_each_get_their_kind() {
    // Two flaws together can cover a third in more ways than `covers` lists.
    check_combinations(triples(600), 3);
}

#[test]
fn a_solution_that_fails_everything_gets_one_short_report() {
    let dump = |board: &Board| Run::printed(format!("{board}{}", answer(board)));
    let crash = Ending::Crashed("exit code 1".into());
    type Solve<'a> = &'a dyn Fn(&Board) -> Run;
    let cases: [(Kind, Solve); 9] = [
        (Kind::OutputFormat, &|_| Run::printed("hello")),
        (Kind::OutputFormat, &|_| Run::printed("")),
        (Kind::MissedFive, &|_| Run::printed("0")),
        (Kind::FalseWin, &|_| Run::printed("1\n1 1")),
        (Kind::OutputFormat, &|board| Run::printed(format!("Answer: {}", answer(board)))),
        (Kind::OutputFormat, &dump),
        (Kind::Crash, &|board| Run::new(crash.clone(), answer(board).to_string(), "")),
        (Kind::Timeout, &|_| Run::new(Ending::TimedOut, "", "")),
        (Kind::Timeout, &|_| Run::new(Ending::Flooded, "0\n0\n", "")),
    ];
    for (index, (kind, solve)) in cases.into_iter().enumerate() {
        let report = grade(0, solve);
        assert_eq!(kinds(&report), [kind], "case {index}");
        assert!(!report.is_complete() && report.boards() < 120, "case {index}");
    }
}

#[test]
fn a_failure_that_comes_and_goes_gets_no_name() {
    for period in [2, 3, 7, 50] {
        let mut runs = 0;
        let mut unsteady = |board: &Board| {
            runs += 1;
            if runs % period == 0 { Run::printed("0") } else { Run::printed(answer(board)) }
        };
        let report = Grader::new().grade(&mut unsteady).unwrap();
        assert_eq!(kinds(&report), [Kind::Other], "period {period}");
        assert!(!report.mistakes()[0].repeats());
    }
}

#[test]
fn a_single_blind_spot_is_found() {
    let mut blind = |board: &Board| match answer(board).to_string() {
        text if text.ends_with("\n4 12\n") && board.occupied().len() == 5 => Run::printed("0"),
        text => Run::printed(text),
    };
    assert_eq!(kinds(&Grader::new().grade(&mut blind).unwrap()), [Kind::MissedFive]);
}

#[test]
fn a_thorough_grading_adds_thousands_of_boards() {
    let report = Grader::new().thorough(true).grade(&mut |b: &Board| Run::printed(answer(b)));
    assert!(report.unwrap().boards() > Grader::new().boards() + 9900);
}

#[test]
fn the_designed_boards_of_the_test_set_catch_every_flaw() {
    let set = test_set(0);
    set.iter().for_each(|(_, board)| assert_valid(board));
    for (_, flaw) in flaws() {
        for style in STYLES.into_iter().filter(|&style| flaw.suits(style)) {
            let program = Program { style, flaws: vec![flaw] };
            let mut designed = set.iter().filter(|(name, _)| !name.ends_with("random"));
            assert!(designed.any(|(_, b)| !program.run(b).solves(b)), "{flaw:?} {style:?}");
        }
    }
}

#[test]
fn random_boards_are_valid_and_varied() {
    let boards: Vec<Board> = random_boards(7).take(1500).collect();
    boards.iter().for_each(assert_valid);
    let share = |test: &dyn Fn(&Board) -> bool| boards.iter().filter(|b| test(b)).count() / 15;
    assert!((60..73).contains(&share(&|board| answer(board).0.is_some())));
    assert!(share(&|board| board.occupied().len() < 40) > 10);
    assert!(share(&|board| board.occupied().len() > 250) > 10);
    assert!(random_boards(7).take(5).eq(boards[..5].iter().cloned()));
    assert_ne!(random_boards(8).next().as_ref(), boards.first());
}
