//! From failing boards to mistakes: shrink each, measure what it depends on, and group them.

use std::collections::BTreeMap;

use omok::Board;

use super::{
    examiner::{Examiner, MOST_FIGURE_STONES, Sign},
    habits::Habits,
    mistake::Mistake,
    places,
    signature::{Cause, Signature},
    symptom::Symptom,
};
use crate::{kind::Kind, shape};

/// How many failures of one outline are followed up.
const SAMPLES: usize = 3;
/// A board with more stones than this may hold several causes.
const MOST_PLAIN_STONES: usize = 12;
const MOST_WITNESSES: usize = 12;

/// A minimal board that shows a mistake.
struct Finding {
    kind: Kind,
    board: Board,
    sign: Sign,
}

impl Examiner {
    /// One mistake for each kind among the boards run so far. If any failed, there is at least one.
    pub async fn mistakes(&mut self) -> Vec<Mistake> {
        let (findings, mut mistakes) = (self.findings().await, Vec::new());
        self.signs = findings.iter().map(|finding| finding.sign).collect();
        for finding in findings {
            mistakes.push(self.describe(finding).await);
        }
        mistakes
    }

    async fn findings(&mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.can_read() {
            for board in Habits::boards() {
                let kinds = self.habits.kinds(&self.lab, &board).into_iter();
                let finding =
                    |kind| Finding { kind, board: board.clone(), sign: Sign::Habit(kind) };
                findings.extend(kinds.map(finding));
            }
            findings.extend(self.follow_up().await);
        }
        if findings.is_empty() {
            findings.extend(self.smallest_failure().await);
        }
        findings.sort_by_key(|finding| (finding.kind, size(&finding.board)));
        findings.dedup_by_key(|finding| finding.kind);
        findings
    }

    /// Shrinks and names a few failures of each outline.
    async fn follow_up(&mut self) -> Vec<Finding> {
        let mut groups: BTreeMap<_, Vec<Board>> = BTreeMap::new();
        for board in self.lab.boards() {
            if let Some(symptom) = self.symptom(board) {
                groups.entry((outline(board), symptom)).or_default().push(board.clone());
            }
        }
        let mut found: Vec<(Signature, Board)> = Vec::new();
        for ((outline, symptom), mut boards) in groups {
            // Crowded boards come last. They cost most, and mix the causes that plain ones show.
            if outline.is_crowded && found.iter().any(|(known, _)| symptom.shrinks_to(known.0)) {
                continue;
            }
            boards.sort_by_cached_key(size);
            let samples = if symptom == Symptom::Time { 1 } else { SAMPLES };
            for board in boards.iter().step_by(boards.len().div_ceil(samples)) {
                let (board, symptom) = self.shrink(board, symptom).await;
                let was_costly = board.occupied().len() > MOST_FIGURE_STONES;
                found.push((self.signature(&board, symptom).await, board));
                if was_costly {
                    break;
                }
            }
        }
        // Of the vague ones, keep the smallest wrong answer and the smallest breakdown, and those only
        // if nothing else accounts for them.
        found.sort_by_key(|(signature, board)| (signature.is_vague(), size(board)));
        let (mut findings, mut symptoms) = (Vec::new(), Vec::<Symptom>::new());
        for (signature @ Signature(symptom, _), board) in found {
            let has_peer = symptoms.iter().any(|known| known.is_answer() == symptom.is_answer());
            if !(signature.is_vague() && has_peer) {
                findings.push(Finding {
                    kind: signature.kind(),
                    board,
                    sign: Sign::Beyond(symptom),
                });
                symptoms.push(symptom);
            }
        }
        findings
    }

    /// For a solution about which no more can be said than how it fails.
    async fn smallest_failure(&mut self) -> Option<Finding> {
        let failures = self.lab.boards().iter();
        let failures = failures.filter_map(|b| Some((Symptom::of(b, self.lab.known(b))?, b)));
        let (symptom, board) = failures.min_by_key(|(_, board)| board.occupied().len())?;
        let mut board = board.clone();
        if !symptom.is_answer() && self.symptom(&board) == Some(symptom) {
            board = self.shrink(&board, symptom).await.0;
        }
        let kind = Signature(symptom, Cause::Unknown).kind();
        Some(Finding { kind, board, sign: Sign::Plain(symptom) })
    }

    /// Varies the finding's board, to say when it fails and what nearby board passes.
    async fn describe(&mut self, Finding { kind, board, sign }: Finding) -> Mistake {
        // The conditions come last, so that they hold for these boards too.
        let passing_board = self.nearest_pass(&board).await;
        let conditions = self.conditions(&board, sign).await;
        let is_witness = |other: &&Board| {
            other.occupied().len() == board.occupied().len()
                && self.shows(sign, other)
                && !self.shows_another(sign, other)
                && outline(other) == outline(&board)
        };
        let all = Vec::from_iter(self.lab.boards().iter().filter(is_witness).cloned());
        let step = all.len().div_ceil(MOST_WITNESSES).max(1);
        let witnesses = all.into_iter().step_by(step).collect();
        Mistake { conditions, passing_board, witnesses, ..Mistake::new(kind, board, &self.lab) }
    }

    /// The nearest board that the solution gets right. Where it can, it keeps the five, since a
    /// board that has lost its five says little about why that was missed.
    async fn nearest_pass(&mut self, board: &Board) -> Option<Board> {
        let (stones, five) = (shape::stones_of(board), shape::five_stones(board));
        let extras = shape::without(&stones, &five);
        let steps = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        let mut near = Vec::from(steps.map(|by| shape::moved(&stones, by)));
        // A run loses a stone at either end, or two where one would leave a second five.
        let cuts =
            (1..=extras.len().min(2)).flat_map(|n| [&extras[..n], &extras[extras.len() - n..]]);
        near.extend(cuts.map(|cut| shape::without(&stones, cut)));
        near.push(shape::recolored(&stones));
        near.extend(places::turns(&stones).into_iter().map(|(_, turned)| turned));
        for near in near.iter().filter_map(|stones| shape::valid_board(stones)) {
            if self.lab.is_out_of_patience() && !self.lab.has_run(&near) {
                continue;
            }
            self.lab.prepare([&near]).await;
            if self.lab.solved(&near) {
                return Some(near);
            }
        }
        let shorter = shape::valid_board(stones.split_last().map_or(&[], |(_, rest)| rest));
        self.lab
            .prepare(shorter.iter().filter(|_| !self.lab.is_out_of_patience()).collect::<Vec<_>>())
            .await;
        let distance = |other: &&Board| {
            let shared =
                stones.iter().filter(|s| s.point().and_then(|at| other.get(at)) == Some(s.color));
            let loses_five = !five.is_empty() && shape::five(other).is_none();
            (loses_five, other.occupied().len() + stones.len() - 2 * shared.count())
        };
        let passes = self.lab.boards().iter().filter(|other| self.lab.solved(other));
        passes.min_by_key(distance).cloned()
    }
}

/// Fewer stones make a plainer counterexample, and then fewer rows, and then a place near the middle.
fn size(board: &Board) -> (usize, i32, i32, usize) {
    let stones = shape::stones_of(board);
    let rows = stones.last().zip(stones.first()).map_or(0, |(last, first)| last.row - first.row);
    (stones.len(), rows, -shape::margin(&stones), board.stones(omok::Color::White).len())
}

/// What can be seen of a board without running anything. Failures that share it tend to share a cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outline {
    is_crowded: bool,
    pieces: usize,
    has_five: bool,
    has_overline: bool,
    has_both_colors: bool,
    is_one_line: bool,
    touches_border: bool,
}

fn outline(board: &Board) -> Outline {
    let stones = shape::stones_of(board);
    let is_one_line = shape::common_line(&stones).is_some();
    let is_crowded = stones.len() > MOST_PLAIN_STONES && !is_one_line;
    let if_plain = |fact| !is_crowded && fact;
    Outline {
        is_crowded,
        pieces: if is_crowded { 0 } else { shape::pieces(&stones).len().min(2) },
        has_five: shape::five(board).is_some(),
        has_overline: if_plain(!shape::overlines(board).is_empty()),
        has_both_colors: if_plain(stones.iter().any(|stone| stone.color != stones[0].color)),
        is_one_line,
        touches_border: if_plain(shape::margin(&stones) == 0),
    }
}
