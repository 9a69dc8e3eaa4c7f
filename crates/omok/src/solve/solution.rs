//! What a search found.

use std::fmt;

use super::{Mode, Proof};
use crate::{Color, Foul, Move, Point, PointSet, Rule, Size};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conclusion {
    /// The attacker has a forced win.
    Win,
    /// There is no win of the kind that was sought. That says nothing about who wins the game.
    NoWin,
    /// The search ran out of nodes or memory, or was interrupted.
    Unknown,
}

impl Conclusion {
    /// `"win"`, `"none"` or `"unknown"`.
    pub const fn name(self) -> &'static str {
        match self {
            Conclusion::Win => "win",
            Conclusion::NoWin => "none",
            Conclusion::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The answer to whether one colour has a forced win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) attacker: Color,
    pub(super) mode: Mode,
    pub(super) found: Result<Win, Conclusion>,
    pub(super) nodes: u64,
}

impl Solution {
    /// The game's rule.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The colour whose win was sought.
    pub const fn attacker(&self) -> Color {
        self.attacker
    }

    /// The kind of win that was sought.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// How the search ended.
    pub const fn conclusion(&self) -> Conclusion {
        match self.found {
            Ok(_) => Conclusion::Win,
            Err(conclusion) => conclusion,
        }
    }

    /// The win, if one was proved.
    pub fn win(&self) -> Option<&Win> {
        self.found.as_ref().ok()
    }

    /// The work that the search took, of which each stone that it tries is one node. It is the same on
    /// every machine, but may change between versions.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A forced win: one line to read, and a proof that covers all the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    pub(super) line: Vec<Ply>,
    pub(super) finish: Finish,
    pub(super) proof: Proof,
    pub(super) is_shortest: Option<bool>,
}

impl Win {
    /// The attacker's moves in the [line](Win::line), without a five. So it is 0 if the attacker can
    /// win at once.
    pub fn length(&self) -> usize {
        self.line.iter().filter(|ply| matches!(ply.role, Role::Four | Role::Threat)).count()
    }

    /// Whether the search showed that no win of its [`Mode`] is shorter, which it may lack the nodes
    /// for. `None` unless it was [asked to](super::Solver::with_shortest).
    pub const fn is_shortest(&self) -> Option<bool> {
        self.is_shortest
    }

    /// Whether every attack in the line is a four.
    pub fn is_vcf(&self) -> bool {
        self.line.iter().all(|ply| ply.role != Role::Threat)
    }

    /// The moves of both sides, up to the four that cannot be stopped. The defender holds out for as
    /// long as the proof allows, but makes no four that only puts the loss off. If the attacker needs
    /// no four, the line ends with the five.
    pub fn line(&self) -> &[Ply] {
        &self.line
    }

    /// Why the defender is lost at the end of the line.
    pub const fn finish(&self) -> &Finish {
        &self.finish
    }

    /// The answer to every defence.
    pub const fn proof(&self) -> &Proof {
        &self.proof
    }
}

/// One move of a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ply {
    /// Whose move it is.
    pub color: Color,
    /// The move. The defender passes only where no legal move would change anything.
    pub played: Move,
    /// What it does.
    pub role: Role,
}

/// What a move does in a winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The attacker wins.
    Five,
    /// The attacker makes a winning point.
    Four,
    /// The attacker threatens a VCF, as an open three does.
    Threat,
    /// The defender replies.
    Defence,
    /// The defender replies with a four, which the attacker must stop.
    CounterFour,
}

/// How a winning line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// The line's last move, on this point, wins.
    Five(Point),
    /// The attacker has these winning points and perhaps more, and no move stops them all.
    TwoPoints(Point, Point),
    /// The attacker's only winning point is forbidden to the defender.
    ForbiddenBlock(Point, Foul),
}

/// A move that gave up a VCF, or that the budget was too small to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miss {
    /// The move's index in [`Game::moves`](crate::Game::moves).
    pub index: usize,
    /// The VCF that the mover had, or else the search that ended as [`Conclusion::Unknown`].
    pub solution: Solution,
}

/// What the side to move can do about its opponent's VCF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defences {
    pub(super) threat: Solution,
    pub(super) stops: PointSet,
    pub(super) delays: PointSet,
    pub(super) is_complete: bool,
    pub(super) lost_block: Option<Box<(Point, Solution)>>,
}

impl Defences {
    /// The search for the opponent's VCF, as if the side to move had passed.
    pub const fn threat(&self) -> &Solution {
        &self.threat
    }

    /// Every legal move after which the opponent has no VCF. It is empty if there is no threat.
    pub const fn stops(&self) -> &PointSet {
        &self.stops
    }

    /// Those of the [stops](Defences::stops) that are fours, after whose block the opponent threatens
    /// a VCF again.
    pub const fn delays(&self) -> &PointSet {
        &self.delays
    }

    /// If the opponent threatens to win at once and nothing [stops](Defences::stops) a VCF: the move
    /// that blocks that five, if one does, and the VCF that follows it.
    pub fn lost_block(&self) -> Option<(Point, &Solution)> {
        self.lost_block.as_deref().map(|(point, solution)| (*point, solution))
    }

    /// Whether every move was tried. If the search was cut short, there may be more stops.
    pub const fn is_complete(&self) -> bool {
        self.is_complete
    }
}
