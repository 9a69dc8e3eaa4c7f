//! Designed boards. Most hold one shape and nothing else, so that a failure has one cause.

use omok::{
    Board,
    Color::{self, Black, White},
    Direction::{self, AntiDiagonal, Diagonal, Horizontal, Vertical},
};

use crate::{
    random_boards,
    shape::{self, LAST, SIZE, Stone},
};

/// How many random boards follow the designed ones in a grading.
const RANDOM_PROBES: usize = 24;
const TEST_SET_SIZE: usize = 100;

/// What a probe is there to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    NoWinner,
    Five,
    Overline,
    FiveAndOverline,
    Gap,
    Wrap,
    Random,
}

impl Family {
    const fn name(self) -> &'static str {
        match self {
            Family::NoWinner => "no-winner",
            Family::Five => "five",
            Family::Overline => "overline",
            Family::FiveAndOverline => "five-and-overline",
            Family::Gap => "gap",
            Family::Wrap => "wrap-around",
            Family::Random => "random",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Probe {
    pub family: Family,
    pub board: Board,
    /// Whether it belongs in the [`test_set`].
    essential: bool,
}

/// A hundred boards that catch every [`Kind`](crate::Kind) of mistake, with names such as
/// `017-five` that sort in order. The seed chooses the random boards at the end.
pub fn test_set(seed: u64) -> Vec<(String, Board)> {
    let essential = survey(seed, false).into_iter().filter(|probe| probe.essential);
    let name = |(number, probe): (usize, Probe)| {
        (format!("{number:03}-{}", probe.family.name()), probe.board)
    };
    (1..=TEST_SET_SIZE).zip(essential).map(name).collect()
}

/// The boards that nobody could think won: the empty one, and one with a single stone.
pub fn quiet_boards() -> [Board; 2] {
    [Board::new(SIZE), designed(&[Stone { row: 8, col: 10, color: Black }])]
}

/// Two lone fives far from the border, on either side of the long diagonal that they run along.
/// The step between them differs in rows and columns, which tells a swap from an offset.
pub fn plain_fives(direction: Direction, color: Color) -> [Board; 2] {
    let anchors = match direction {
        Horizontal => [(6, 8), (11, 5)],
        Vertical => [(5, 11), (8, 6)],
        Diagonal => [(5, 8), (9, 6)],
        AntiDiagonal => [(10, 5), (13, 9)],
    };
    anchors.map(|(row, col)| designed(&Stone { row, col, color }.run(direction, 5)))
}

/// Every board that a correct solution is tried on, by family.
pub fn survey(seed: u64, thorough: bool) -> Vec<Probe> {
    let mut probes = Probes(Vec::new());
    for (index, board) in quiet_boards().into_iter().enumerate() {
        probes.push(Family::NoWinner, index == 0, board);
    }
    for (turn, direction) in Direction::ALL.into_iter().enumerate() {
        probes.short_runs(turn, direction);
        probes.fives(turn, direction);
        probes.overlines(turn, direction);
        probes.five_beside_overline(turn, direction);
        probes.five_across_overline(turn, direction);
        probes.gaps(turn, direction);
    }
    probes.wraps();
    if thorough {
        probes.every_five();
    }
    for board in random_boards(seed).take(RANDOM_PROBES) {
        probes.push(Family::Random, true, board);
    }
    probes.0.sort_by_key(|probe| probe.family);
    probes.0
}

fn designed(stones: &[Stone]) -> Board {
    shape::valid_board(stones).expect("a designed board is one that the problem allows")
}

const fn alternate(turn: usize) -> Color {
    Color::ALL[turn % 2]
}

/// A run that starts at the origin, to be moved into place.
fn run(direction: Direction, length: i32, color: Color) -> Vec<Stone> {
    Stone { row: 0, col: 0, color }.run(direction, length)
}

/// The shape in nine places, in reading order: the corners have even indices, and the middle is 4.
fn around_the_board(stones: &[Stone]) -> impl Iterator<Item = (usize, Vec<Stone>)> + use<> {
    let middle = shape::centred(stones);
    (0..9).map(move |place| {
        let outwards = (LAST * (place / 3 - 1), LAST * (place % 3 - 1));
        (place as usize, shape::pushed_in(&shape::moved(&middle, outwards), 0))
    })
}

/// The two corners in which a run has an end.
fn is_end_corner(place: usize, direction: Direction) -> bool {
    if direction == AntiDiagonal { matches!(place, 2 | 6) } else { matches!(place, 0 | 8) }
}

/// A line in the middle of the board: `X` is a stone, `O` the opponent's and `.` a gap.
fn pattern(text: &str, direction: Direction, color: Color) -> Vec<Stone> {
    let stones = run(direction, text.len() as i32, color).into_iter().zip(text.chars());
    let stones = stones.filter_map(|(stone, mark)| match mark {
        'X' => Some(stone),
        'O' => Some(Stone { color: !color, ..stone }),
        _ => None,
    });
    shape::centred(&stones.collect::<Vec<_>>())
}

struct Probes(Vec<Probe>);

impl Probes {
    fn push(&mut self, family: Family, essential: bool, board: Board) {
        match self.0.iter_mut().find(|probe| probe.board == board) {
            Some(twin) => twin.essential |= essential,
            None => self.0.push(Probe { family, board, essential }),
        }
    }

    fn add(&mut self, family: Family, essential: bool, stones: &[Stone]) {
        self.push(family, essential, designed(stones));
    }

    fn short_runs(&mut self, turn: usize, direction: Direction) {
        for (length, color) in [(4, alternate(turn)), (2, alternate(turn + 1))] {
            let runs = around_the_board(&run(direction, length, color)).flat_map(|(_, run)| run);
            self.add(Family::NoWinner, length == 4, &runs.collect::<Vec<_>>());
        }
    }

    fn fives(&mut self, turn: usize, direction: Direction) {
        for color in Color::ALL {
            for board in plain_fives(direction, color) {
                self.push(Family::Five, false, board);
            }
            for (place, five) in around_the_board(&run(direction, 5, color)) {
                let is_corner = place % 2 == 0 && place != 4;
                let has_turn = color == alternate(turn + place / 3 + place / 6);
                if is_end_corner(place, direction) || has_turn && place != 4 {
                    self.add(Family::Five, is_corner && has_turn, &five);
                }
            }
        }
    }

    fn every_five(&mut self) {
        for (turn, direction) in Direction::ALL.into_iter().enumerate() {
            for (index, point) in SIZE.points().enumerate() {
                let five = Stone::at(point, alternate(turn + index)).run(direction, 5);
                if let Some(board) = shape::board_of(&five) {
                    self.push(Family::Five, false, board);
                }
            }
        }
    }

    fn overlines(&mut self, turn: usize, direction: Direction) {
        let mut add = |essential, length, color| {
            self.add(Family::Overline, essential, &shape::centred(&run(direction, length, color)));
        };
        for color in Color::ALL {
            add(false, 6, color);
        }
        add(true, 7, alternate(turn));
        for length in (8 + turn as i32..19).step_by(4).chain([19]) {
            add(length == 10 || length == 19 && turn == 0, length, alternate(length as usize / 4));
        }
        for place in (0..9).filter(|&place| place != 4) {
            let six = run(direction, 6, alternate(turn + place / 2 + place / 6));
            if let Some((_, six)) = around_the_board(&six).nth(place) {
                self.add(Family::Overline, is_end_corner(place, direction), &six);
            }
        }
    }

    /// An overline in this direction that a scan meets before the five, or after it.
    fn five_beside_overline(&mut self, turn: usize, direction: Direction) {
        for variant in 0..4 {
            let (color, side) = (alternate(turn + variant), if variant < 2 { -4 } else { 4 });
            let five = run(Direction::ALL[(turn + variant) % 4], 5, alternate(turn));
            let overline = run(direction, [6, 7, 7, 6][variant], color);
            let stones = [
                shape::moved(&shape::centred(&overline), (side, side)),
                shape::moved(&shape::centred(&five), (-side, -side)),
            ];
            let essential = variant == 0 || variant == 3 && turn == 0;
            self.add(Family::FiveAndOverline, essential, &stones.concat());
        }
        for (index, text) in ["XXXXXX.XXXXX", "XXXXX.XXXXXX"].into_iter().enumerate() {
            let stones = pattern(text, direction, alternate(turn + index));
            self.add(Family::FiveAndOverline, index == 0 && turn < 2, &stones);
        }
    }

    /// A five in this direction that shares a stone with an overline.
    fn five_across_overline(&mut self, turn: usize, direction: Direction) {
        let top = |direction, length| if direction == AntiDiagonal { length - 1 } else { 0 };
        for (other_turn, across) in Direction::ALL.into_iter().enumerate() {
            if across == direction {
                continue;
            }
            // Which stone of the five is which of the overline: where scans start, and the middles.
            let mut shared = vec![(0, 0), (top(direction, 5), top(across, 6)), (0, 2)];
            shared.push(if other_turn > turn { (2, 3) } else { (top(direction, 5), 2) });
            for (index, (in_five, in_overline)) in shared.into_iter().enumerate() {
                let origin = Stone { row: 0, col: 0, color: alternate(turn + other_turn) };
                let five = origin.step(direction, -in_five).run(direction, 5);
                let overline = origin.step(across, -in_overline).run(across, 6);
                let essential = match index {
                    0 => turn + other_turn == 1 || turn + other_turn == 5,
                    _ => index == 2 && turn + other_turn == 3 && turn > 1,
                };
                let stones = shape::centred(&[five, overline].concat());
                self.add(Family::FiveAndOverline, essential, &stones);
            }
        }
    }

    fn gaps(&mut self, turn: usize, direction: Direction) {
        let texts =
            ["X.XXXXX", "XXXXX.X", "XXXX.X", "X.XXXX", "XX..XXX", "XXOXXX", "XOXXXXXOX", "XXOXX"];
        for (index, text) in texts.into_iter().enumerate() {
            let essential = index < 2 || index == 2 + turn || index == 6 && turn == 0;
            // The opponent's stones act alike in every direction, so those patterns take turns.
            if !text.contains('O') || (turn + index).is_multiple_of(2) {
                self.add(
                    Family::Gap,
                    essential,
                    &pattern(text, direction, alternate(turn + index)),
                );
            }
        }
    }

    /// Two runs that would be one if a step off the board came back in elsewhere.
    fn wraps(&mut self) {
        // The last stone before the border, and the first after it.
        let joins = [
            // Indices that count from the other end when they are negative.
            (Horizontal, (9, 18), (9, 0)),
            (Vertical, (18, 9), (0, 9)),
            (Diagonal, (18, 8), (0, 9)),
            (AntiDiagonal, (0, 8), (18, 9)),
            (AntiDiagonal, (9, 18), (8, 0)),
            (Diagonal, (8, 18), (9, 0)),
            // Rows, or columns, that follow one another in memory or in a running count.
            (Horizontal, (8, 18), (9, 0)),
            (Diagonal, (7, 18), (9, 0)),
            (AntiDiagonal, (9, 18), (9, 0)),
            (Vertical, (18, 8), (0, 9)),
            // Both indices at once.
            (Diagonal, (18, 18), (0, 0)),
            (AntiDiagonal, (0, 18), (18, 0)),
        ];
        for (turn, (direction, last, first)) in joins.into_iter().enumerate() {
            for (index, (before, after)) in [(1, 5), (5, 1), (4, 1), (1, 4)].into_iter().enumerate()
            {
                let stone =
                    |(row, col)| Stone { row, col, color: [Black, White][(turn + index) % 2] };
                let stones = [
                    stone(last).step(direction, 1 - before).run(direction, before),
                    stone(first).run(direction, after),
                ];
                let essential = match index {
                    0 => turn < 10,
                    1 => matches!(turn, 3 | 4 | 6),
                    _ => matches!((turn, index), (3 | 6 | 9, 2) | (4, 3)),
                };
                self.add(Family::Wrap, essential, &stones.concat());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_survey_covers_every_length_and_with_thorough_every_placement() {
        let lines = |thorough| {
            let designed = survey(0, thorough).into_iter().filter(|p| p.family != Family::Random);
            designed.flat_map(|p| [shape::fives(&p.board), shape::overlines(&p.board)].concat())
        };
        let lengths: HashSet<u8> = lines(false).map(|line| line.length()).collect();
        assert_eq!(lengths, (5..=19).collect());
        let fives = lines(true).filter(|line| line.wins());
        let places: HashSet<_> = fives.map(|line| (line.anchor(), line.direction())).collect();
        assert_eq!(places.len(), 1020);
    }

    #[test]
    fn the_test_set_has_room_for_every_essential_probe_and_some_random_boards() {
        let set = test_set(0);
        assert_eq!(set.len(), TEST_SET_SIZE);
        assert!(set.iter().filter(|(name, _)| name.ends_with("random")).count() >= 8);
    }
}
