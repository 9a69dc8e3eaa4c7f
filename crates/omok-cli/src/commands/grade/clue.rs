//! What the board and the run of an unnamed mistake still show.

use omok::{Color, Rule};
use omok_grade::{Ending, Kind, Mistake, Run};

/// A fact about a mistake of the kind `other`, which chooses the advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The output is right, and only the exit code is not.
    ExitCode,
    /// The program crashes on a board without stones.
    CrashWithoutStones,
    /// The right answer is printed, with something before or after it.
    ExtraOutput,
    /// The minimal board has both colours.
    OtherColor,
    /// The minimal board has a five, and more stones of its colour.
    StonesBesideFive,
    /// A five alone on the board is missed.
    LoneFiveMissed,
}

impl Clue {
    pub fn of(mistake: &Mistake) -> Option<Clue> {
        if mistake.kind() != Kind::Other || !mistake.repeats() {
            return None;
        }
        let (board, run) = (mistake.board(), mistake.run());
        let stones = board.occupied().len();
        if *run.ending() != Ending::Finished {
            return if Run::printed(run.stdout()).solves(board) {
                Some(Clue::ExitCode)
            } else {
                (stones == 0).then_some(Clue::CrashWithoutStones)
            };
        }
        let answer = mistake.expected().to_string();
        let [expected, got] =
            [&answer, run.stdout()].map(|text| Vec::from_iter(text.split_ascii_whitespace()));
        let has_five = board.judge(Rule::Standard).winner().is_some();
        // A false win may have a 0 among its coordinates.
        let is_one_win = matches!(got[..], ["1" | "2", _, _]);
        if !is_one_win && got.windows(expected.len()).any(|part| part == expected) {
            Some(Clue::ExtraOutput)
        } else if Color::ALL.into_iter().all(|color| !board.stones(color).is_empty()) {
            Some(Clue::OtherColor)
        } else if has_five && stones > 5 {
            Some(Clue::StonesBesideFive)
        } else {
            (has_five && got == ["0"]).then_some(Clue::LoneFiveMissed)
        }
    }
}

#[cfg(test)]
mod tests {
    use omok::Board;
    use omok_grade::{Grader, answer};

    use super::*;

    fn clues(mut solution: impl FnMut(&Board) -> Run) -> Vec<Option<Clue>> {
        Grader::new().grade(&mut solution).unwrap().mistakes().iter().map(Clue::of).collect()
    }

    /// A solution that is right, except that it prints 0 for some boards.
    fn blind_to(is_missed: fn(&Board) -> bool) -> Vec<Option<Clue>> {
        clues(|board| if is_missed(board) { Run::printed(0) } else { Run::printed(answer(board)) })
    }

    #[test]
    fn each_clue_comes_from_its_own_fault() {
        let crash = |stdout: String| Run::new(Ending::Crashed("exit code 1".into()), stdout, "");
        assert_eq!(clues(|board| crash(answer(board).to_string())), [Some(Clue::ExitCode)]);
        assert_eq!(clues(|_| crash(String::new())), [Some(Clue::CrashWithoutStones)]);
        let prompted = |board: &Board| Run::printed(format!("Board? {}", answer(board)));
        assert_eq!(clues(prompted), [Some(Clue::ExtraOutput)]);
        let is_mixed = |board: &Board| Color::ALL.iter().all(|&c| !board.stones(c).is_empty());
        assert_eq!(blind_to(is_mixed), [Some(Clue::OtherColor)]);
        let is_crowded = |board: &Board| board.stones(Color::Black).len() > 5;
        assert!(blind_to(is_crowded).contains(&Some(Clue::StonesBesideFive)));
        assert_eq!(blind_to(|_| true), [Some(Clue::LoneFiveMissed)]);
    }

    #[test]
    fn a_named_mistake_needs_no_clue() {
        let freestyle = |board: &Board| omok::Answer(board.judge(Rule::Freestyle).winner());
        assert_eq!(clues(|board| Run::printed(freestyle(board))), [None]);
    }
}
