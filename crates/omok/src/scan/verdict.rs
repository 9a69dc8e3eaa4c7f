use super::runs::for_each_run;
use crate::{Board, Color, Conflict, Decision, Direction, LineStatus, Point, Rule, Win};

/// An unbroken run of one colour's stones, at least as long as the rule asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Line {
    color: Color,
    anchor: Point,
    direction: Direction,
    length: u8,
    status: LineStatus,
    #[cfg_attr(feature = "serde", serde(skip))]
    is_overline: bool,
}

impl Line {
    /// Whose stones they are.
    pub const fn color(self) -> Color {
        self.color
    }

    /// The left-most stone, or the top one of a vertical line.
    pub const fn anchor(self) -> Point {
        self.anchor
    }

    /// The stone at the other end from the anchor.
    pub const fn end(self) -> Point {
        self.anchor.step_unchecked(self.direction, self.length as i32 - 1)
    }

    /// Which way the line runs.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The number of stones.
    pub const fn length(self) -> u8 {
        self.length
    }

    /// Whether that is more than the rule asks for.
    pub const fn is_overline(self) -> bool {
        self.is_overline
    }

    /// Whether it wins under the rule that it was judged by, and if not, why.
    pub const fn status(self) -> LineStatus {
        self.status
    }

    /// Whether it wins under the rule that it was judged by.
    pub const fn wins(self) -> bool {
        matches!(self.status, LineStatus::Wins)
    }

    /// The stones, from the anchor on.
    pub fn stones(self) -> impl Iterator<Item = Point> {
        (0..i32::from(self.length))
            .map(move |steps| self.anchor.step_unchecked(self.direction, steps))
    }

    /// The run through the stone on `point`, if it is long enough.
    pub(crate) fn through(
        board: &Board,
        rule: Rule,
        point: Point,
        direction: Direction,
    ) -> Option<Line> {
        let stone_at =
            |steps| point.step(direction, steps, board.size()).and_then(|point| board.get(point));
        Line::along(rule, point, direction, stone_at)
    }

    /// The same, where `stone_at` gives the stone that lies so many steps from the point.
    #[inline(always)]
    pub(crate) fn along(
        rule: Rule,
        point: Point,
        direction: Direction,
        stone_at: impl Fn(i32) -> Option<Color>,
    ) -> Option<Line> {
        let color = stone_at(0)?;
        let reach = |sign: i32| {
            let mut steps = 0;
            while stone_at(sign * (steps + 1)) == Some(color) {
                steps += 1;
            }
            steps
        };
        let (before, after, terms) = (reach(-1), reach(1), rule.terms(color));
        let length = Some((before + 1 + after) as u8).filter(|&length| length >= terms.length)?;
        let enclosed = [-before - 1, after + 1].map(stone_at) == [Some(!color); 2];
        Some(Line {
            color,
            anchor: point.step_unchecked(direction, -before),
            direction,
            length,
            status: terms.status(length, enclosed)?,
            is_overline: length > terms.length,
        })
    }
}

/// The judgement of a board: every run that is long enough, and who wins by them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Verdict {
    rule: Rule,
    decision: Decision,
    lines: Vec<Line>,
}

impl Verdict {
    /// The rule that the board was judged by.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// Which colours have a winning line.
    pub const fn decision(&self) -> Decision {
        self.decision
    }

    /// Short for `decision().winner()`.
    pub fn winner(&self) -> Option<Win> {
        self.decision.winner()
    }

    /// Every run that is long enough, winning or not, in the reading order of their anchors.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }
}

impl Board {
    /// Judges the board by its lines alone. A board does not tell its last move, so fouls play no part.
    pub fn judge(&self, rule: Rule) -> Verdict {
        let mut lines = Vec::new();
        for color in Color::ALL {
            for_each_run(self.stones(color), self.size(), rule.length(), |anchor, direction| {
                lines.extend(Line::through(self, rule, anchor, direction));
            });
        }
        lines.sort_unstable_by_key(|line| (line.anchor, line.direction));

        let winning = |color| lines.iter().filter(move |line| line.color == color && line.wins());
        let decision = match Color::ALL.map(|color| winning(color).next().map(|line| line.anchor)) {
            [None, None] => Decision::NoWinner,
            [Some(anchor), None] => Decision::Win(Win { color: Color::Black, anchor }),
            [None, Some(anchor)] => Decision::Win(Win { color: Color::White, anchor }),
            [Some(black), Some(white)] => {
                let counts = Color::ALL.map(|color| winning(color).count() as u16);
                Decision::Conflict(Conflict::new([black, white], counts))
            }
        };
        Verdict { rule, decision, lines }
    }
}
