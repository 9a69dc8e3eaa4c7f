//! The rules, cell by cell and word for word. It shares no code with the crate.

use omok::{Foul, Rule, Ruling};

pub const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (-1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub color: u8,
    pub anchor: (i32, i32),
    pub direction: (i32, i32),
    pub length: usize,
    pub wins: bool,
}

pub struct Reference {
    pub cells: Vec<u8>,
    pub side: i32,
    pub rule: Rule,
}

type At = (i32, i32);

fn step((row, col): At, (down, right): At, steps: i32) -> At {
    (row + down * steps, col + right * steps)
}

impl Reference {
    pub fn new(cells: &[u8], rule: Rule) -> Reference {
        Reference { cells: cells.to_vec(), side: cells.len().isqrt() as i32, rule }
    }

    fn get(&self, (row, col): At) -> Option<u8> {
        let is_on_board = (0..self.side).contains(&row) && (0..self.side).contains(&col);
        is_on_board.then(|| self.cells[(row * self.side + col) as usize])
    }

    fn with<T>(&mut self, (row, col): At, color: u8, look: impl FnOnce(&mut Reference) -> T) -> T {
        let index = (row * self.side + col) as usize;
        self.cells[index] = color;
        let seen = look(self);
        self.cells[index] = 0;
        seen
    }

    /// The steps from `at` to the first and last stone of its run.
    fn span(&self, at: At, direction: At) -> (i32, i32) {
        let (mut first, mut last) = (0, 0);
        while self.get(step(at, direction, first - 1)) == self.get(at) {
            first -= 1;
        }
        while self.get(step(at, direction, last + 1)) == self.get(at) {
            last += 1;
        }
        (first, last)
    }

    fn run(&self, at: At, direction: At) -> Run {
        let color = self.get(at).unwrap();
        let (first, last) = self.span(at, direction);
        let length = (last - first + 1) as usize;
        let is_enclosed = [first - 1, last + 1]
            .iter()
            .all(|&end| self.get(step(at, direction, end)) == Some(3 - color));
        let wins = match self.rule {
            Rule::Standard | Rule::Korean => length == 5,
            Rule::Freestyle => length >= 5,
            Rule::Renju => length == 5 || length > 5 && color == 2,
            Rule::Caro => length == 5 && !is_enclosed,
            Rule::CaroOverline => length > 5 || length == 5 && !is_enclosed,
            Rule::CaroBlocked => length >= 5 && !is_enclosed,
            Rule::FourInARow => length >= 4,
            Rule::SixInARow => length >= 6,
        };
        Run { color, anchor: step(at, direction, first), direction, length, wins }
    }

    /// Every run that is long enough to win, in reading order.
    pub fn runs(&self) -> Vec<Run> {
        let least = match self.rule {
            Rule::FourInARow => 4,
            Rule::SixInARow => 6,
            _ => 5,
        };
        let points = (0..self.side).flat_map(|row| (0..self.side).map(move |col| (row, col)));
        let stones = points.filter(|&at| self.get(at) != Some(0));
        let runs = stones.flat_map(|at| DIRECTIONS.map(|direction| (at, self.run(at, direction))));
        runs.filter(|(at, run)| run.anchor == *at && run.length >= least)
            .map(|(_, run)| run)
            .collect()
    }

    /// The stones of each four through `at`, once for each point that completes it.
    fn fours(&mut self, at: At, direction: At) -> Vec<Vec<i32>> {
        let color = self.get(at).unwrap();
        let mut fours = Vec::new();
        for gap in -4..=4 {
            if self.get(step(at, direction, gap)) == Some(0) {
                let (first, last) =
                    self.with(step(at, direction, gap), color, |board| board.span(at, direction));
                if last - first == 4 && (first..=last).contains(&gap) {
                    fours.push((first..=last).filter(|&steps| steps != gap).collect());
                }
            }
        }
        fours
    }

    /// The points that make a straight four through `at`.
    fn extensions(&mut self, at: At, direction: At) -> Vec<At> {
        let color = self.get(at).unwrap();
        let mut extensions = Vec::new();
        for gap in -4..=4 {
            let extension = step(at, direction, gap);
            if self.get(extension) == Some(0) {
                let fours = self.with(extension, color, |board| board.fours(at, direction));
                if fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&gap) {
                    extensions.push(extension);
                }
            }
        }
        extensions
    }

    /// The ruling on a stone at an empty point.
    pub fn ruling(&mut self, at: At, color: u8) -> Ruling {
        let is_renju_black = self.rule == Rule::Renju && color == 1;
        self.with(at, color, |board| {
            let runs = DIRECTIONS.map(|direction| board.run(at, direction));
            if runs.iter().any(|run| run.wins) {
                return Ruling::Wins;
            }
            if !is_renju_black && board.rule != Rule::Korean {
                return Ruling::Allowed;
            }
            if is_renju_black && runs.iter().any(|run| run.length > 5) {
                return Ruling::Forbidden(Foul::Overline);
            }
            let distinct_fours = DIRECTIONS.map(|direction| {
                let mut fours = board.fours(at, direction);
                fours.dedup();
                fours.len()
            });
            if is_renju_black && distinct_fours.iter().sum::<usize>() >= 2 {
                return Ruling::Forbidden(Foul::DoubleFour);
            }
            let mut threes = Vec::from(DIRECTIONS.map(|direction| board.extensions(at, direction)));
            threes.retain(|extensions| !extensions.is_empty());
            if threes.len() >= 2 {
                threes.retain(|extensions| {
                    extensions
                        .iter()
                        .any(|&extension| board.ruling(extension, color) == Ruling::Allowed)
                });
            }
            if threes.len() >= 2 { Ruling::Forbidden(Foul::DoubleThree) } else { Ruling::Allowed }
        })
    }
}
