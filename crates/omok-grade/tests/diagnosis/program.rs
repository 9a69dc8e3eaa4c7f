//! Solutions as learners write them, with any set of flaws. They share no code with the grader.

use omok::Board;
use omok_grade::{Ending, Run};

/// The three usual ways to solve the problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// From each stone, count on to the right (or down), and look at the point before.
    Rightwards,
    /// The same, but `/` is followed downwards and its other end is printed.
    Downwards,
    /// From each stone, count both ways.
    BothWays,
}

pub const STYLES: [Style; 3] = [Style::Rightwards, Style::Downwards, Style::BothWays];

/// Directions are 0 to 3: across, down, `\` and `/`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    AtLeastFive,
    NoLookBack,
    NoLookBackIn(usize),
    OnlySixRefused,
    LookBackStopsAtOne,
    LookBackWrongSign,
    MultipleOfFive,
    OverlineEndsProgram,
    OverlineClearsAnswer,
    OverlineEndsDirections,
    OverlineEndsRow,
    OverlineMarksVisited,
    TopEnd,
    LastStone,
    MiddleStone,
    LatestStoneSeen,
    Swapped,
    SwappedIn(usize),
    ZeroBased,
    ZeroBasedColumn,
    ZeroBasedIn(usize),
    Skips(usize),
    StartsBelow(i32),
    StartsAtOne,
    SixthMustBeOnBoard,
    LastLineUnread,
    FifteenLines,
    NegativeIndices,
    FlatArray,
    NoFarBound,
    SixthUnchecked,
    LookBackUnchecked,
    NoBreakInSix,
    NoBreakAtAll,
    OnlyOpponentBreaks,
    Nobody(&'static str),
    NobodyCrashes,
    NobodyWithLastStone,
    LoopsAtEdge,
    LoopsOnOverline,
    BlackOnly,
    AlwaysBlack,
    Twice,
    ZeroAfterAnswer,
    BlockedEndRefused,
    ColourBlind,
    FourAtEdgeWins,
    SharedVisited,
}

use Flaw::*;

impl Flaw {
    /// A program that finds a five from each of its stones is all but immune to skipping some.
    pub fn suits(self, style: Style) -> bool {
        style != Style::BothWays
            || !matches!(self, OverlineEndsDirections | OverlineMarksVisited | SharedVisited)
    }
}

pub struct Program {
    pub style: Style,
    pub flaws: Vec<Flaw>,
}

type Cell = (i32, i32);

fn crash(message: &str) -> Run {
    Run::new(Ending::Crashed("exit code 1".into()), "", message)
}

impl Program {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }

    pub fn run(&self, board: &Board) -> Run {
        self.solve(&board.to_cells()).unwrap_or_else(|abrupt| abrupt)
    }

    /// The stone on a point, or `None` if the program knows that it is off the board.
    fn read(&self, cells: &[u8], (row, col): Cell, checked: bool) -> Result<Option<u8>, Run> {
        let side =
            if self.has(FifteenLines) { 15 } else { 19 - i32::from(self.has(LastLineUnread)) };
        let on = |index| (0..side).contains(&index);
        let (too_far, negative) = (row > 18 || col > 18, row < 0 || col < 0);
        Ok(if on(row) && on(col) {
            Some(cells[(row * 19 + col) as usize])
        } else if (too_far || negative) && !checked || too_far && self.has(NoFarBound) {
            return Err(crash("IndexError: list index out of range"));
        } else if self.has(NegativeIndices) && negative && !too_far && row.min(col) >= -19 {
            Some(cells[(row.rem_euclid(19) * 19 + col.rem_euclid(19)) as usize])
        } else if self.has(FlatArray) && (too_far || negative) {
            cells.get((row * 19 + col) as usize).copied()
        } else {
            None
        })
    }

    /// The stones that the program counts after `from`, and what stopped it.
    fn walk(&self, cells: &[u8], from: Cell, step: Cell) -> Result<(Vec<Cell>, Option<u8>), Run> {
        let color = cells[(from.0 * 19 + from.1) as usize];
        let (mut stones, mut first_stop) = (Vec::new(), None);
        for distance in 1..40 {
            let at = (from.0 + step.0 * distance, from.1 + step.1 * distance);
            let is_sixth = distance == 5 && stones.len() == 4;
            let seen = self.read(cells, at, !(is_sixth && self.has(SixthUnchecked)))?;
            match seen {
                Some(stone) if stone == color || stone != 0 && self.has(ColourBlind) => {
                    stones.push(at);
                    continue;
                }
                None if self.has(LoopsAtEdge) && stones.len() == 1 => {
                    return Err(Run::new(Ending::TimedOut, "", ""));
                }
                _ => first_stop.get_or_insert(seen),
            };
            let goes_on = self.has(NoBreakAtAll)
                || self.has(NoBreakInSix) && distance < 5
                || self.has(OnlyOpponentBreaks) && seen == Some(0);
            if seen.is_none() || !goes_on {
                break;
            }
        }
        Ok((stones, first_stop.flatten()))
    }

    fn solve(&self, cells: &[u8]) -> Result<Run, Run> {
        let slash = if self.style == Style::Downwards { (1, -1) } else { (-1, 1) };
        let limit =
            self.flaws.iter().find_map(|f| if let StartsBelow(n) = f { Some(*n) } else { None });
        let range = i32::from(self.has(StartsAtOne))..limit.unwrap_or(19);
        let scans_on = [OverlineClearsAnswer, LatestStoneSeen].iter().any(|&flaw| self.has(flaw));
        let (mut answer, mut latest, mut visited) = (None, (0, 0), [false; 361]);
        'scan: for row in range.clone() {
            'row: for col in range.clone() {
                let color = self.read(cells, (row, col), true)?.unwrap_or(0);
                if color == 0 || color == 2 && self.has(BlackOnly) {
                    continue;
                }
                latest = (row, col);
                if visited[(row * 19 + col) as usize] {
                    continue;
                }
                for (direction, step) in [(0, 1), (1, 0), (1, 1), slash].into_iter().enumerate() {
                    if self.has(Skips(direction)) {
                        continue;
                    }
                    let Some(line) = self.count(cells, (row, col), direction, step)? else {
                        continue;
                    };
                    if self.has(SharedVisited) || line.len() > 5 && self.has(OverlineMarksVisited) {
                        for (row, col) in &line {
                            visited[(row * 19 + col).rem_euclid(361) as usize] = true;
                        }
                    }
                    if self.wins(line.len()) {
                        answer = answer.or(Some((color, direction, line)));
                        if !scans_on {
                            break 'scan;
                        }
                    } else if line.len() > 5 {
                        if self.has(LoopsOnOverline) {
                            return Err(Run::new(Ending::TimedOut, "", ""));
                        } else if self.has(OverlineEndsProgram) {
                            break 'scan;
                        } else if self.has(OverlineEndsRow) {
                            break 'row;
                        } else if self.has(OverlineEndsDirections) {
                            break;
                        } else if self.has(OverlineClearsAnswer) {
                            answer = None;
                        }
                    }
                }
            }
        }
        Ok(match answer {
            Some((color, direction, line)) => self.print(color, direction, line, latest),
            None => self.print_nobody(latest),
        })
    }

    /// The run that the program sees at a stone, unless it passes over it.
    fn count(
        &self,
        cells: &[u8],
        at: Cell,
        direction: usize,
        step: Cell,
    ) -> Result<Option<Vec<Cell>>, Run> {
        let color = cells[(at.0 * 19 + at.1) as usize];
        let (ahead, stop) = self.walk(cells, at, step)?;
        let mut line = [vec![at], ahead].concat();
        let sign = if direction == 3 && self.has(LookBackWrongSign) { 1 } else { -1 };
        let before = (at.0 + sign * step.0, at.1 - step.1);
        let looks_back = !(self.has(NoLookBack)
            || self.has(NoLookBackIn(direction))
            || self.has(LookBackStopsAtOne) && before.0.min(before.1) <= 0);
        let checked = line.len() != 5 || !self.has(LookBackUnchecked);
        if looks_back && self.read(cells, before, checked)? == Some(color) {
            if self.style != Style::BothWays || sign == 1 {
                return Ok(None);
            }
            let behind = self.walk(cells, at, (-step.0, -step.1))?.0;
            line = behind.into_iter().rev().chain(line).collect();
        }
        if self.has(FourAtEdgeWins) && line.len() == 4 && stop.is_none() {
            line.push(line[3]);
        }
        let is_refused = self.has(SixthMustBeOnBoard) && stop.is_none()
            || self.has(BlockedEndRefused) && stop == Some(3 - color);
        if step == (1, -1) {
            line.reverse();
        }
        Ok((!is_refused).then_some(line))
    }

    fn wins(&self, length: usize) -> bool {
        length == 5
            || self.has(AtLeastFive) && length > 5
            || self.has(OnlySixRefused) && length > 6
            || self.has(MultipleOfFive) && length.is_multiple_of(5)
    }

    fn print(&self, color: u8, direction: usize, line: Vec<Cell>, latest: Cell) -> Run {
        let (mut row, mut col) = match () {
            _ if self.has(LatestStoneSeen) => latest,
            _ if self.has(LastStone) || self.has(TopEnd) && direction == 3 => line[4],
            _ if self.has(MiddleStone) => line[2],
            _ => line[0],
        };
        if !self.has(ZeroBased) && !self.has(ZeroBasedIn(direction)) {
            (row, col) = (row + 1, col + i32::from(!self.has(ZeroBasedColumn)));
        }
        if self.has(Swapped) || self.has(SwappedIn(direction)) {
            (row, col) = (col, row);
        }
        let color = if self.has(AlwaysBlack) { 1 } else { color };
        let text = format!("{color}\n{row} {col}\n").repeat(1 + usize::from(self.has(Twice)));
        Run::printed(text + if self.has(ZeroAfterAnswer) { "0\n" } else { "" })
    }

    fn print_nobody(&self, latest: Cell) -> Run {
        let run = self.flaws.iter().find_map(|flaw| match flaw {
            Nobody(text) => Some(Run::printed(text)),
            NobodyCrashes => Some(crash("NameError: name 'winner' is not defined")),
            NobodyWithLastStone => Some(Run::printed(format!("0\n{} {}\n", latest.0, latest.1))),
            _ => None,
        });
        run.unwrap_or_else(|| Run::printed("0\n"))
    }
}
