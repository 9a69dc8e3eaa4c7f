//! Whether a record is legal, and whether its result is true.

use std::fmt;

use crate::{
    Clue, Color, Illegal, OpeningCheck, Outcome, Point, Reason, Record, Recorded, Rule, Size, Step,
};

/// What an audit makes of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AuditStatus {
    /// The ending agrees with the recorded result, or decides a game that records none.
    Confirmed,
    /// Legal, with no ending on the board: resignation, time, agreement, or a foul left out. Or the
    /// recorded result is [unclear](Record::has_unclear_result).
    Unverifiable,
    /// The ending and the recorded result disagree, whether or not play went on.
    Contradicted,
    /// An illegal move, or play after the end.
    Irregular,
    /// The game could not be parsed. Only a reader can say so: [`Record::audit`] never does.
    Unreadable,
}

impl AuditStatus {
    /// Every status, from the best.
    pub const ALL: [AuditStatus; 5] = [
        AuditStatus::Confirmed,
        AuditStatus::Unverifiable,
        AuditStatus::Contradicted,
        AuditStatus::Irregular,
        AuditStatus::Unreadable,
    ];

    /// The status in lower case, such as `"confirmed"`.
    pub const fn name(self) -> &'static str {
        match self {
            AuditStatus::Confirmed => "confirmed",
            AuditStatus::Unverifiable => "unverifiable",
            AuditStatus::Contradicted => "contradicted",
            AuditStatus::Irregular => "irregular",
            AuditStatus::Unreadable => "unreadable",
        }
    }

    /// Whether something is wrong with the record.
    pub const fn is_finding(self) -> bool {
        !matches!(self, AuditStatus::Confirmed | AuditStatus::Unverifiable)
    }
}

impl fmt::Display for AuditStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What stopped the replay of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// A winning line.
    Five,
    /// A forbidden move.
    Foul,
    /// A move that cannot be played. It names no winner.
    Illegal,
    /// A full board, or two passes.
    Draw,
    /// Only forbidden points were left, in a game without passes.
    NoMove,
}

impl Ending {
    /// `"five"`, `"foul"`, `"illegal"`, `"draw"` or `"no-move"`.
    pub const fn name(self) -> &'static str {
        match self {
            Ending::Five => "five",
            Ending::Foul => "foul",
            Ending::Illegal => "illegal",
            Ending::Draw => "draw",
            Ending::NoMove => "no-move",
        }
    }
}

/// The replay of a record's main line, set against what the record claims. See [`Record::audit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    size: Size,
    rule: Rule,
    rule_assumed: bool,
    rule_clue: Option<Clue>,
    moves: usize,
    replayed: usize,
    last_point: Option<Point>,
    outcome: Option<Outcome>,
    illegal: Option<Illegal>,
    played_on: bool,
    recorded: Option<Recorded>,
    recorded_clue: Option<Clue>,
    has_unclear_result: bool,
    explained_by: Option<Rule>,
}

impl Record {
    /// Replays the main line under `rule`, else the record's own rule, else [`Rule::Standard`].
    pub fn audit(&self, rule: Option<Rule>) -> Audit {
        let known = rule.or(self.rule());
        let mut audit = Audit::under(self, known.unwrap_or_default());
        audit.rule_clue = self.rule_clue().filter(|_| rule.is_none());
        audit.rule_assumed = known.is_none() || audit.rule_clue.is_some();
        if audit.status().is_finding() {
            // A longer line would explain away any five.
            let others = Rule::ALL.iter().filter(|other| other.length() == audit.rule.length());
            audit.explained_by = others
                .map(|&other| (Audit::under(self, other).status(), other))
                .filter(|(status, _)| !status.is_finding())
                .min()
                .map(|(_, other)| other);
        }
        audit
    }
}

impl Audit {
    /// Also holds the first stones and the offers of `record`, the one audited, to an opening rule.
    /// A breach is an [illegal](Illegal::Opening) move. Set-up stones have no order, so they are
    /// never one.
    #[must_use]
    pub fn with_opening(self, record: &Record, check: Option<OpeningCheck>) -> Audit {
        match check.and_then(|check| record.breach(check.rule_for(record)?)) {
            None => self,
            Some((replayed, error)) => Audit {
                replayed,
                illegal: Some(Illegal::Opening(error)),
                outcome: None,
                played_on: false,
                explained_by: None,
                ..self
            },
        }
    }

    fn under(record: &Record, rule: Rule) -> Audit {
        let replay = record.replay(rule, usize::MAX);
        let (mut moves, mut played_on) = (replay.moves, false);
        for (_, step) in record.main_line().skip(replay.nodes).filter_map(|node| node.played()) {
            moves += 1;
            // Some servers close every game with a pass.
            played_on |= step != Step::Pass;
        }
        let outcome = replay.game.outcome();
        Audit {
            size: record.size(),
            rule,
            rule_assumed: false,
            rule_clue: None,
            moves,
            replayed: replay.moves,
            last_point: replay.game.moves().last().and_then(|last| last.point()),
            outcome,
            illegal: replay.illegal,
            played_on: played_on && outcome.is_some(),
            recorded: record.recorded(),
            recorded_clue: record.recorded_clue(),
            has_unclear_result: record.has_unclear_result(),
            explained_by: None,
        }
    }

    /// The verdict on the record.
    pub fn status(&self) -> AuditStatus {
        match (self.outcome, self.recorded) {
            (Some(outcome), Some(recorded)) if outcome.winner() != recorded.winner() => {
                AuditStatus::Contradicted
            }
            _ if self.illegal.is_some() || self.played_on => AuditStatus::Irregular,
            (Some(_), _) if !self.has_unclear_result => AuditStatus::Confirmed,
            _ => AuditStatus::Unverifiable,
        }
    }

    /// As [`Record::has_unclear_result`].
    pub const fn has_unclear_result(&self) -> bool {
        self.has_unclear_result
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The rule of the replay.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether neither the caller nor the record stated a rule: it is inferred, or the default.
    pub const fn rule_assumed(&self) -> bool {
        self.rule_assumed
    }

    /// What the rule of the replay was inferred from, if it was.
    pub const fn rule_clue(&self) -> Option<Clue> {
        self.rule_clue
    }

    /// The moves of the main line: passes, illegal moves and those after the end included.
    pub const fn moves(&self) -> usize {
        self.moves
    }

    /// The first five, foul, illegal move or draw by rule.
    pub fn ending(&self) -> Option<Ending> {
        match self.outcome.map(Outcome::reason) {
            None => self.illegal.is_some().then_some(Ending::Illegal),
            Some(Reason::Five) => Some(Ending::Five),
            Some(Reason::Foul(_)) => Some(Ending::Foul),
            Some(Reason::FullBoard | Reason::TwoPasses) => Some(Ending::Draw),
            Some(Reason::NoMove) => Some(Ending::NoMove),
            Some(Reason::Resignation | Reason::Time | Reason::Agreement) => None,
        }
    }

    /// The number of the ending's move, from 1; 0 if it comes before any move, from set-up stones or
    /// from a board that is too small for the opening rule.
    pub fn at(&self) -> Option<usize> {
        self.ending().map(|_| self.replayed)
    }

    /// The stone that gave the game its [`outcome`](Audit::outcome).
    pub fn point(&self) -> Option<Point> {
        self.outcome.and(self.last_point)
    }

    /// How the game ended on the board, unless by an illegal move.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The winner by the ending.
    pub fn winner(&self) -> Option<Color> {
        self.outcome.and_then(Outcome::winner)
    }

    /// The result that can be relied on: that of the board, or else the recorded one. A game that is
    /// illegal, contradicted or unclear has none.
    pub fn result(&self) -> Option<Recorded> {
        let on_board = self.outcome.map(Recorded::from);
        let is_sound = self.illegal.is_none() && self.status() != AuditStatus::Contradicted;
        on_board.or(self.recorded).filter(|_| is_sound && !self.has_unclear_result)
    }

    /// What is wrong, if the ending is [`Ending::Illegal`].
    pub const fn illegal(&self) -> Option<&Illegal> {
        self.illegal.as_ref()
    }

    /// Whether anything but passes follows the [`outcome`](Audit::outcome).
    pub const fn played_on(&self) -> bool {
        self.played_on
    }

    /// The result that the record claims.
    pub const fn recorded(&self) -> Option<Recorded> {
        self.recorded
    }

    /// What that result was inferred from, if the record does not state it.
    pub const fn recorded_clue(&self) -> Option<Clue> {
        self.recorded_clue
    }

    /// For a finding, another rule under which it would be none. One that confirms the game comes first.
    pub const fn explained_by(&self) -> Option<Rule> {
        self.explained_by
    }
}
