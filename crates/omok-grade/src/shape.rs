//! Stones as shapes that can be built, measured and moved on the problem's board.

use omok::{Answer, Board, Color, Direction, Line, Point, Rule, Size};

pub const SIZE: Size = Size::NINETEEN;
/// The index of the last row and column.
pub const LAST: i32 = 18;
/// From this far inside the border, neither a five nor the point after it can leave the board.
pub const INLAND: i32 = 5;

/// The output that the problem wants for a board.
pub fn answer(board: &Board) -> Answer {
    Answer(board.judge(Rule::Standard).winner())
}

/// A stone that may lie off the board while its shape is being moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    pub row: i32,
    pub col: i32,
    pub color: Color,
}

impl Stone {
    pub fn at(point: Point, color: Color) -> Stone {
        Stone { row: point.row.into(), col: point.col.into(), color }
    }

    pub const fn moved(self, (down, right): (i32, i32)) -> Stone {
        Stone { row: self.row + down, col: self.col + right, color: self.color }
    }

    pub const fn step(self, direction: Direction, steps: i32) -> Stone {
        let (down, right) = direction.delta();
        self.moved((down * steps, right * steps))
    }

    /// `length` stones in a line, from this one on.
    pub fn run(self, direction: Direction, length: i32) -> Vec<Stone> {
        (0..length).map(|steps| self.step(direction, steps)).collect()
    }

    /// How many points lie between the stone and the nearest border; negative off the board.
    pub fn margin(self) -> i32 {
        self.row.min(self.col).min(LAST - self.row).min(LAST - self.col)
    }

    /// How many king's moves away the other stone is.
    pub fn distance(self, other: Stone) -> i32 {
        (self.row - other.row).abs().max((self.col - other.col).abs())
    }

    pub fn point(self) -> Option<Point> {
        (self.margin() >= 0).then(|| Point::new(self.row as u8, self.col as u8))
    }
}

/// The board with these stones, of which later ones replace earlier ones; `None` if one is off it.
pub fn board_of(stones: &[Stone]) -> Option<Board> {
    let mut board = Board::new(SIZE);
    for stone in stones {
        board.set(stone.point()?, Some(stone.color)).ok()?;
    }
    Some(board)
}

/// [`board_of`], if the problem allows the board: it has at most one five.
pub fn valid_board(stones: &[Stone]) -> Option<Board> {
    board_of(stones).filter(|board| fives(board).len() <= 1)
}

/// In reading order.
pub fn stones_of(board: &Board) -> Vec<Stone> {
    board.occupied().iter().filter_map(|point| Some(Stone::at(point, board.get(point)?))).collect()
}

pub fn line_stones(line: Line) -> Vec<Stone> {
    line.stones().map(|point| Stone::at(point, line.color())).collect()
}

pub fn fives(board: &Board) -> Vec<Line> {
    board.judge(Rule::Standard).lines().iter().copied().filter(|line| line.wins()).collect()
}

pub fn five(board: &Board) -> Option<Line> {
    fives(board).first().copied()
}

/// The stones of the board's five, if it has one.
pub fn five_stones(board: &Board) -> Vec<Stone> {
    five(board).map(line_stones).unwrap_or_default()
}

pub fn overlines(board: &Board) -> Vec<Line> {
    board.judge(Rule::Standard).lines().iter().copied().filter(|line| !line.wins()).collect()
}

/// The overline, if the board holds nothing else.
pub fn lone_overline(board: &Board) -> Option<Line> {
    let is_alone = |line: &Line| usize::from(line.length()) == board.occupied().len();
    overlines(board).into_iter().find(is_alone)
}

pub fn without(stones: &[Stone], gone: &[Stone]) -> Vec<Stone> {
    stones.iter().copied().filter(|stone| !gone.contains(stone)).collect()
}

pub fn moved(stones: &[Stone], by: (i32, i32)) -> Vec<Stone> {
    stones.iter().map(|stone| stone.moved(by)).collect()
}

/// The least margin of any stone.
pub fn margin(stones: &[Stone]) -> i32 {
    stones.iter().map(|stone| stone.margin()).min().unwrap_or(LAST)
}

/// Moves a shape along each axis by what `shift` makes of its first and last index there.
pub fn slid(stones: &[Stone], shift: impl Fn(i32, i32) -> i32) -> Vec<Stone> {
    let along = |index: fn(&Stone) -> i32| {
        let indices = || stones.iter().map(index);
        indices().min().zip(indices().max()).map_or(0, |(first, last)| shift(first, last))
    };
    moved(stones, (along(|stone| stone.row), along(|stone| stone.col)))
}

pub fn centred(stones: &[Stone]) -> Vec<Stone> {
    slid(stones, |first, last| (LAST - first - last).div_euclid(2))
}

/// The shape after the shortest move that leaves it this margin.
pub fn pushed_in(stones: &[Stone], margin: i32) -> Vec<Stone> {
    slid(stones, |first, last| (margin - first).max(0) + (LAST - margin - last).min(0))
}

/// The direction of the line that two or more stones all lie on.
pub fn common_line(stones: &[Stone]) -> Option<Direction> {
    let [first, _, ..] = stones else { return None };
    Direction::ALL.into_iter().find(|direction| {
        let (down, right) = direction.delta();
        stones.iter().all(|stone| (stone.row - first.row) * right == (stone.col - first.col) * down)
    })
}

/// The groups of stones that touch, also at a corner, from the smallest.
pub fn pieces(stones: &[Stone]) -> Vec<Vec<Stone>> {
    let mut pieces: Vec<Vec<Stone>> = Vec::new();
    for &stone in stones {
        let (touching, apart): (Vec<_>, Vec<_>) = pieces
            .into_iter()
            .partition(|piece| piece.iter().any(|other| other.distance(stone) == 1));
        pieces = apart;
        pieces.push([touching.concat(), vec![stone]].concat());
    }
    pieces.sort_by_key(Vec::len);
    pieces
}

/// The shape in the corners, at the sides and in the middle, in reading order.
pub fn around(stones: &[Stone]) -> Vec<Vec<Stone>> {
    let middle = centred(stones);
    let outwards = (0..9).map(|place| (LAST * (place / 3 - 1), LAST * (place % 3 - 1)));
    outwards.map(|by| pushed_in(&moved(&middle, by), 0)).collect()
}

pub fn recolored(stones: &[Stone]) -> Vec<Stone> {
    stones.iter().map(|&stone| Stone { color: !stone.color, ..stone }).collect()
}

/// Rows or columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const ALL: [Axis; 2] = [Axis::Row, Axis::Column];

    pub const fn of(self, stone: Stone) -> i32 {
        match self {
            Axis::Row => stone.row,
            Axis::Column => stone.col,
        }
    }

    /// The shape in every place that moving along this axis gives it, from the first line to the last.
    pub fn slides(self, stones: &[Stone]) -> Vec<Vec<Stone>> {
        let step = |by| if self == Axis::Row { (by, 0) } else { (0, by) };
        (-LAST..=LAST).map(|by| moved(stones, step(by))).filter(|to| margin(to) >= 0).collect()
    }
}

/// The shape moved off a line of this direction, to each side on which the board has room.
pub fn aside(stones: &[Stone], direction: Direction, distance: i32) -> Vec<Vec<Stone>> {
    let step = |by| if direction == Direction::Horizontal { (by, 0) } else { (0, by) };
    let sides = [distance, -distance].map(|by| moved(stones, step(by)));
    sides.into_iter().filter(|side| margin(side) >= 0).collect()
}
