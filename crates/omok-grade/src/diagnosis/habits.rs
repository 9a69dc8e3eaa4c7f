//! How a program answers the plainest boards, and how to read its other output in that light.
//!
//! A program that counts from 0 is wrong on every five. Allowing for that habit leaves only the
//! failures that have another cause.

use std::collections::BTreeMap;

use omok::{Board, Color, Direction, Line};

use super::{
    reply::{Claim, Reply},
    symptom::Symptom,
};
use crate::{
    boards::specimens::{cases, plain_fives, quiet_boards},
    kind::Kind,
    running::{Lab, Run},
    shape,
};

/// What the program does with the plain fives of one direction and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    /// Names this colour, and a point by this rule if there is one.
    Finds(Color, Option<Aim>),
    Misses,
    /// Prints something that is no answer.
    Garbles,
    /// Crashes or times out, which shrinking will explain better.
    Breaks,
}

/// How the printed point follows from the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Aim {
    swapped: bool,
    /// In rows and columns, from the right answer.
    offset: (i32, i32),
}

impl Aim {
    const TRUE: Aim = Aim { swapped: false, offset: (0, 0) };

    fn of(five: Line, (first, second): (i32, i32), swapped: bool) -> Aim {
        let (row, col) = if swapped { (second, first) } else { (first, second) };
        let anchor = five.anchor();
        Aim { swapped, offset: (row - 1 - i32::from(anchor.row), col - 1 - i32::from(anchor.col)) }
    }

    fn explains(self, five: Line, claim: Claim) -> bool {
        self == Aim::of(five, claim.point, self.swapped)
    }
}

#[derive(Debug)]
pub struct Habits {
    /// The runs on the quiet boards.
    quiet: Vec<Run>,
    manners: BTreeMap<(Direction, Color), Manner>,
    /// A plain five that was answered with something extra.
    untidy: Option<Board>,
    /// Whether it fails the quiet boards, so that output without a claim may stand for `0`.
    fails_quiet: bool,
    /// Whether it names a winner for a single stone, so that false claims mean nothing.
    claims_freely: bool,
}

impl Habits {
    /// The boards that [`Habits::learn`] runs, from the smallest.
    pub fn boards() -> Vec<Board> {
        let fives = cases().flat_map(|(direction, color)| plain_fives(direction, color));
        quiet_boards().into_iter().chain(fives).collect()
    }

    pub async fn learn(lab: &mut Lab) -> Habits {
        lab.prepare(&Habits::boards()).await;
        let (mut quiet, mut fails_quiet) = (Vec::new(), false);
        for board in quiet_boards() {
            let run = lab.known(&board);
            fails_quiet |= !run.solves(&board) && !run.was_stopped();
            quiet.push(run.clone());
        }
        let claims = |run: &Run| Reply::of(run).claims;
        let claims_freely = !claims(&quiet[1]).is_empty() && claims(&quiet[1]) != claims(&quiet[0]);
        let mut habits =
            Habits { quiet, manners: BTreeMap::new(), untidy: None, fails_quiet, claims_freely };
        for (direction, color) in cases() {
            let manner = habits.learn_manner(lab, &plain_fives(direction, color));
            habits.manners.insert((direction, color), manner);
        }
        habits
    }

    fn learn_manner(&mut self, lab: &Lab, boards: &[Board; 2]) -> Manner {
        let (mut found, mut missed) = (Vec::new(), 0);
        for (board, five) in boards.iter().filter_map(|board| Some((board, shape::five(board)?))) {
            let run = lab.known(board);
            let reply = Reply::of(run);
            let is_true = |claim: &&Claim| Aim::TRUE.explains(five, **claim);
            let only = reply.claims.first().filter(|_| reply.claims.len() == 1);
            if run.was_stopped() || run.crashed() && !self.is_as_when_quiet(run) {
                return Manner::Breaks;
            } else if self.says_nobody(run, &reply) {
                missed += 1;
            } else if let Some(&claim) = reply.claims.iter().find(is_true).or(only) {
                if !reply.is_tidy {
                    self.untidy.get_or_insert_with(|| board.clone());
                }
                found.push((five, claim));
            }
        }
        match found[..] {
            [(five, claim), (other_five, other_claim)] if claim.color == other_claim.color => {
                let aims = [false, true].map(|swapped| Aim::of(five, claim.point, swapped));
                let aim = aims.into_iter().find(|aim| aim.explains(other_five, other_claim));
                // One right point shows that the other is a slip in that place, and no habit.
                let is_true = |&(five, claim): &(Line, Claim)| Aim::TRUE.explains(five, claim);
                Manner::Finds(claim.color, aim.or(found.iter().any(is_true).then_some(Aim::TRUE)))
            }
            [(five, claim), ..] => {
                Manner::Finds(five.color(), Some(Aim::TRUE).filter(|aim| aim.explains(five, claim)))
            }
            [] if missed == boards.len() => Manner::Misses,
            [] => Manner::Garbles,
        }
    }

    /// Whether enough works for one board's result to be contrasted with another's.
    pub fn can_be_read(&self, lab: &Lab) -> bool {
        let is_wordy = |board| self.fails_quiet && Reply::of(lab.known(board)).is_wordy;
        let finds = self.manners.values().any(|manner| matches!(manner, Manner::Finds(..)));
        !self.untidy.as_ref().is_some_and(is_wordy)
            && (self.aims().next().is_some() || finds && !self.fails_quiet)
    }

    /// The habits that make the solution fail this board, which it has been run on.
    pub fn kinds(&self, lab: &Lab, board: &Board) -> Vec<Kind> {
        let run = lab.known(board);
        if lab.solved(board) {
            return Vec::new();
        }
        let Some(five) = shape::five(board) else {
            let is_habit = self.fails_quiet && self.is_as_when_quiet(run) && !run.was_stopped();
            let is_own = is_habit && !self.is_untidy_alike(lab);
            return Vec::from_iter(is_own.then_some(Kind::NoWinnerOutput));
        };
        let (direction, color) = (five.direction(), five.color());
        let finds = |case| matches!(self.manners[&case], Manner::Finds(..));
        let reply = Reply::of(run);
        match self.manners[&(direction, color)] {
            Manner::Finds(..) | Manner::Breaks if self.says_nobody(run, &reply) => Vec::new(),
            Manner::Finds(named, aim) => {
                let mut kinds = aim.map_or(vec![Kind::WrongStone], |aim| {
                    self.misaimed(aim, direction, self.origin())
                });
                kinds.extend((named != color).then_some(Kind::WrongWinner));
                let is_untidy = self.untidy.is_some() && !reply.is_tidy;
                kinds.extend(is_untidy.then_some(Kind::OutputFormat));
                kinds
            }
            Manner::Misses if Direction::ALL.into_iter().any(|other| finds((other, color))) => {
                vec![Kind::MissedDirection]
            }
            Manner::Misses if finds((direction, !color)) => vec![Kind::MissedColor],
            Manner::Misses => vec![Kind::MissedDirection],
            Manner::Garbles if has_true_point(run, board) => vec![Kind::WrongWinner],
            Manner::Garbles => vec![Kind::OutputFormat],
            Manner::Breaks => Vec::new(),
        }
    }

    /// Whether the quiet boards get the same extra output as fives do, which makes it one mistake.
    fn is_untidy_alike(&self, lab: &Lab) -> bool {
        let Some(five) = self.untidy.as_ref().map(|board| lab.known(board)) else { return false };
        let (zeros, tokens) = (self.quiet[0].tokens().count(), five.tokens().count());
        let only_zeros = zeros > 1 && self.quiet[0].tokens().all(|token| token == "0");
        let zeros_by_five = five.tokens().filter(|&token| token == "0").count();
        only_zeros && (tokens == 3 * zeros || zeros_by_five + 1 == zeros)
    }

    fn aims(&self) -> impl Iterator<Item = (Direction, Aim)> {
        self.manners.iter().filter_map(|(&(direction, _), manner)| match *manner {
            Manner::Finds(_, aim) => Some((direction, aim?)),
            _ => None,
        })
    }

    /// The shift of all coordinates that leaves the least to explain. Along `\` alone, counting
    /// from 0 looks like naming a neighbouring stone, so every direction has a say.
    fn origin(&self) -> (i32, i32) {
        let oddness = |origin: &(i32, i32)| -> u32 {
            let odd = |(direction, aim)| match steps_from_anchor(aim, direction, *origin) {
                Some(0) => 0,
                Some(1..=4) => 1,
                Some(_) => 3,
                None => 8,
            };
            self.aims().map(odd).sum()
        };
        [(0, 0), (-1, -1), (-1, 0), (0, -1)].into_iter().min_by_key(oddness).unwrap_or_default()
    }

    fn misaimed(&self, aim: Aim, direction: Direction, origin: (i32, i32)) -> Vec<Kind> {
        let mut kinds = Vec::from_iter(aim.swapped.then_some(Kind::SwappedCoordinates));
        // Programs with a loop for each direction forget the `+ 1` in just some of them.
        if self.aims().all(|(_, aim)| matches!(aim.offset, (0, 0) | (-1, -1))) {
            kinds.extend((aim.offset != (0, 0)).then_some(Kind::ZeroBased));
        } else if aim.offset != (0, 0) {
            let fit = |origin| Some((origin, steps_from_anchor(aim, direction, origin)?));
            let fit = fit(origin).or(fit((-1, -1)).filter(|(_, steps)| (0..5).contains(steps)));
            kinds.extend(fit.filter(|&(origin, _)| origin != (0, 0)).map(|_| Kind::ZeroBased));
            kinds.extend(fit.is_none_or(|(_, steps)| steps != 0).then_some(Kind::WrongStone));
        }
        kinds
    }

    /// Whether the run is just like one on a quiet board, be that a crash.
    fn is_as_when_quiet(&self, run: &Run) -> bool {
        // Line numbers tell two crashes apart, unless numbers vary even between the quiet boards.
        let exact = self.quiet[0].stderr() == self.quiet[1].stderr();
        let message = |run: &Run| -> Vec<String> {
            let words = run.stderr().split_whitespace();
            let steady = words.filter(|word| exact || !word.contains(|c: char| c.is_ascii_digit()));
            steady.map(str::to_owned).collect()
        };
        self.quiet.iter().any(|quiet| {
            quiet.ending() == run.ending()
                && quiet.tokens().eq(run.tokens())
                && (!run.crashed() || message(quiet) == message(run))
        })
    }

    /// Output that differs from that for a quiet board shows that the five was seen.
    fn says_nobody(&self, run: &Run, reply: &Reply) -> bool {
        let is_zero = reply.claims.is_empty() && run.tokens().next().is_none_or(|t| t == "0");
        self.is_as_when_quiet(run) || is_zero && (self.fails_quiet || reply.is_tidy)
    }

    /// `None` if the run is right, or no more wrong than the habits predict.
    pub fn symptom(&self, board: &Board, run: &Run) -> Option<Symptom> {
        let plain = Symptom::of(board, run)?;
        if run.was_stopped() || run.crashed() && !self.is_as_when_quiet(run) {
            return Some(plain);
        }
        let reply = Reply::of(run);
        let claimed = |symptom| (!self.claims_freely).then_some(symptom);
        let Some(five) = shape::five(board) else {
            return match reply.claims[..] {
                _ if self.is_as_when_quiet(run) => None,
                [] => (!self.fails_quiet).then_some(Symptom::Form),
                _ => claimed(Symptom::FalseWin),
            };
        };
        let (color, aim) = match self.manners[&(five.direction(), five.color())] {
            Manner::Finds(color, aim) => (color, aim),
            Manner::Misses | Manner::Garbles | Manner::Breaks => return None,
        };
        let is_usual = |claim: &Claim| {
            claim.color == color && aim.is_none_or(|aim| aim.explains(five, *claim))
        };
        let is_aimed = aim.is_some() && !run.crashed() && reply.claims.iter().any(is_usual);
        if !is_aimed && self.says_nobody(run, &reply) || self.fails_quiet && reply.claims.is_empty()
        {
            Some(Symptom::Miss)
        } else if reply.claims.is_empty() {
            Some(Symptom::Form)
        } else if reply.claims.iter().all(|claim| claim.color != color) {
            claimed(Symptom::WrongWinner)
        } else if !reply.claims.iter().any(is_usual) {
            claimed(Symptom::WrongPoint)
        } else if reply.is_tidy || self.untidy.is_some() {
            None
        } else if reply.claims.len() > 1 {
            claimed(Symptom::WrongPoint)
        } else {
            Some(Symptom::Form)
        }
    }
}

/// Whether the output is the five's own point, after a number that is not its colour.
fn has_true_point(run: &Run, board: &Board) -> bool {
    let answer = shape::answer(board).to_string();
    run.tokens().next().is_some_and(|first| first.parse::<i32>().is_ok())
        && run.tokens().skip(1).eq(answer.split_whitespace().skip(1))
}

/// Which point of the five's line the aim names, from just before the five to just after it.
fn steps_from_anchor(aim: Aim, direction: Direction, origin: (i32, i32)) -> Option<i32> {
    let (down, right) = direction.delta();
    (-1..=5).find(|steps| aim.offset == (origin.0 + steps * down, origin.1 + steps * right))
}
