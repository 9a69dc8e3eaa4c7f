use omok::{Board, Color, Direction};

use super::dice::Dice;
use crate::shape::{self, LAST, Stone};

/// An endless supply of boards that the problem allows: 19x19, with at most one five.
///
/// They range from a dozen stones to a full board, and about two in three have a winner. A seed
/// gives the same boards on every platform.
pub fn random_boards(seed: u64) -> impl Iterator<Item = Board> {
    let mut dice = Dice::new(seed);
    std::iter::from_fn(move || {
        let mut stones = dice.scatter();
        for _ in 0..dice.below(4) {
            let length = 3 + dice.below(6);
            stones.extend(dice.line(length).0);
        }
        dice.finish(stones)
    })
}

/// The boards that a thorough grading adds: scattered stones and runs by turns.
pub fn many_random_boards(seed: u64) -> Vec<Board> {
    let mut dice = Dice::new(seed.rotate_left(32) ^ 1);
    let of_runs = std::iter::from_fn(|| dice.board_of_runs());
    random_boards(seed).zip(of_runs).take(5000).flat_map(<[Board; 2]>::from).collect()
}

impl Dice {
    /// A board made of runs. Half of them start at or next to a stone of an earlier one.
    pub(super) fn board_of_runs(&mut self) -> Option<Board> {
        let mut stones: Vec<Stone> = Vec::new();
        for _ in 0..self.pick(&[4, 8, 16, 32, 64, 128]) {
            let length = self.pick(&[1, 2, 3, 4, 4, 4, 6, 6, 7, 9]);
            let (mut run, direction) = self.line(length);
            if !stones.is_empty() && self.below(2) == 0 {
                let start = Stone { color: run[0].color, ..self.pick(&stones) };
                let steps = self.pick(&[0, 1, 2, 1 - length, -length, -length - 1]);
                run = shape::pushed_in(&start.step(direction, steps).run(direction, length), 0);
            }
            stones.extend(run);
        }
        self.finish(stones)
    }

    /// Gives two boards in three a five, and breaks every other five.
    fn finish(&mut self, mut stones: Vec<Stone>) -> Option<Board> {
        let mut winner = Vec::new();
        if self.below(3) > 0 {
            let (five, direction) = self.line(5);
            for end in [-1, 5].map(|steps| five[0].step(direction, steps)) {
                stones.retain(|&stone| stone != end);
            }
            stones.extend(&five);
            winner = five;
        }
        let mut board = shape::board_of(&stones)?;
        // Taking a stone out of one five can cut a crossing overline down to a new one.
        loop {
            let fives = shape::fives(&board).into_iter().map(shape::line_stones);
            let spare = fives.map(|five| shape::without(&five, &winner)).find(|s| !s.is_empty());
            let Some(spare) = spare else { return Some(board) };
            let stone = spare[self.below(spare.len() as i32) as usize];
            board.set(stone.point()?, None).ok()?;
        }
    }

    fn scatter(&mut self) -> Vec<Stone> {
        // Percentages of stones, in the middle and along the border, and of Black among them.
        let (middle, border) =
            self.pick(&[(3, 3), (10, 10), (30, 30), (60, 60), (85, 85), (100, 100), (0, 70)]);
        let black = self.pick(&[50, 50, 25, 75]);
        let mut stones = Vec::new();
        for point in shape::SIZE.points() {
            let color = if self.below(100) < black { Color::Black } else { Color::White };
            let stone = Stone::at(point, color);
            if self.below(100) < if stone.margin() < 4 { border } else { middle } {
                stones.push(stone);
            }
        }
        stones
    }

    /// A run anywhere. One that would stick out is pushed back in, which favours the edges.
    fn line(&mut self, length: i32) -> (Vec<Stone>, Direction) {
        let (row, col) = (self.below(LAST + 1), self.below(LAST + 1));
        let middle = Stone { row, col, color: self.pick(&Color::ALL) };
        let direction = self.pick(&Direction::ALL);
        let run = middle.step(direction, -length / 2).run(direction, length);
        (shape::pushed_in(&run, 0), direction)
    }
}
