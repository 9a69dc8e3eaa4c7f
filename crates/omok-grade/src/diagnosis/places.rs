//! Turns, moves and recolours a figure, to find where it fails.

use omok::{Board, Direction};

use super::{
    conditions::{Condition, Lines},
    examiner::{Examiner, Sign},
};
use crate::shape::{self, Axis, LAST, Stone};

/// A longer list of regions would explain nothing.
const MOST_REGIONS: usize = 4;

/// The rows and the columns of the first stone that make a figure fail.
struct Region {
    indices: [Vec<i32>; 2],
    /// For each axis that matters.
    lines: Vec<Lines>,
}

impl Region {
    fn contains(&self, first: Stone) -> bool {
        Axis::ALL.iter().zip(&self.indices).all(|(axis, indices)| indices.contains(&axis.of(first)))
    }
}

/// The stones, with the five's anchor first, or else the left-most stone.
pub fn in_order(board: &Board) -> Vec<Stone> {
    let five = shape::five_stones(board);
    let mut rest = shape::without(&shape::stones_of(board), &five);
    rest.sort_by_key(|stone| (stone.col, stone.row));
    [five, rest].concat()
}

/// Stones on one line, turned about the first into each other direction.
pub fn turns(stones: &[Stone]) -> Vec<(Direction, Vec<Stone>)> {
    let Some(own) = shape::common_line(stones) else { return Vec::new() };
    let along = if own == Direction::Vertical { Axis::Row } else { Axis::Column };
    let turned = |direction| {
        let turn = |&stone: &Stone| {
            Stone { color: stone.color, ..stones[0] }
                .step(direction, along.of(stone) - along.of(stones[0]))
        };
        (direction, shape::pushed_in(&Vec::from_iter(stones.iter().map(turn)), 0))
    };
    Direction::ALL.into_iter().filter(|&direction| direction != own).map(turned).collect()
}

impl Examiner {
    /// Runs the shapes that make valid boards, and returns those that count against the sign.
    pub(super) async fn failing(&mut self, sign: Sign, shapes: &[Vec<Stone>]) -> Vec<Vec<Stone>> {
        let boards = Vec::from_iter(shapes.iter().map(|stones| shape::valid_board(stones)));
        self.lab.prepare(boards.iter().flatten()).await;
        let shows =
            |board: &Option<Board>| board.as_ref().is_some_and(|b| self.counts_against(sign, b));
        shapes
            .iter()
            .zip(&boards)
            .filter(|(_, board)| shows(board))
            .map(|(s, _)| s.clone())
            .collect()
    }

    /// The places of the shape that have been run already.
    pub(super) fn known_places(&self, stones: &[Stone]) -> Vec<Vec<Stone>> {
        let first = |stones: &[Stone]| stones.iter().map(|stone| (stone.row, stone.col)).min();
        let Some((row, col)) = first(stones) else { return Vec::new() };
        let place = |board: &Board| {
            let point = board.occupied().iter().next()?;
            let place =
                shape::moved(stones, (i32::from(point.row) - row, i32::from(point.col) - col));
            place
                .iter()
                .all(|s| s.point().and_then(|at| board.get(at)) == Some(s.color))
                .then_some(place)
        };
        let alike = self.lab.boards().iter().filter(|board| board.occupied().len() == stones.len());
        alike.filter_map(place).collect()
    }

    /// The conditions on colour, direction and place.
    pub(super) async fn place_conditions(&mut self, board: &Board, sign: Sign) -> Vec<Condition> {
        let stones = in_order(board);
        // Each failure may take as long as the time limit, so ask less.
        let is_costly = self.lab.known(board).was_stopped();
        let mut forms = Vec::from_iter(turns(&stones).into_iter().map(|(d, form)| (Some(d), form)));
        forms.insert(0, (shape::common_line(&stones), stones.clone()));

        let (mut directions, mut fails_recolored) = (Vec::new(), false);
        let (mut is_anywhere, mut is_mapped, mut regions) = (false, !is_costly, Vec::new());
        for (direction, form) in &forms {
            let mirrored = (form[0].col - form[0].row, form[0].row - form[0].col);
            let mut places = vec![form.clone(), shape::pushed_in(&shape::moved(form, mirrored), 0)];
            places.extend(if is_costly { vec![shape::centred(form)] } else { shape::around(form) });
            places.extend(self.known_places(form));
            let mut failing = self.failing(sign, &places).await;
            let is_everywhere = failing.len() == places.len();
            let recolored = failing.iter().take(if is_costly { 1 } else { 4 });
            let mut recolored = Vec::from_iter(recolored.map(|at| shape::recolored(at)));
            recolored.extend(self.known_places(&shape::recolored(form)));
            let failing_recolored = self.failing(sign, &recolored).await;
            fails_recolored |= !failing_recolored.is_empty();
            failing.extend(failing_recolored);
            directions.extend(direction.filter(|_| !failing.is_empty()));
            is_anywhere |= is_everywhere;
            if is_mapped && !is_anywhere {
                match self.regions(sign, failing).await {
                    Some(found) => regions.extend(found),
                    None => is_mapped = false,
                }
            }
        }

        let mut conditions = Vec::new();
        let is_one_color = stones.iter().all(|stone| stone.color == stones[0].color);
        if !fails_recolored && (is_one_color || shape::five(board).is_some()) {
            conditions.push(Condition::Color(stones[0].color));
        }
        if (1..Direction::ALL.len()).contains(&directions.len()) {
            directions.sort();
            conditions.push(Condition::Directions(directions));
        }
        if !is_anywhere && regions.iter().all(|region: &Region| !region.lines.is_empty()) {
            let mut places: Vec<Vec<Lines>> = Vec::new();
            for region in regions {
                places.extend(Some(region.lines).filter(|lines| !places.contains(lines)));
            }
            let is_short = is_mapped && places.len() <= MOST_REGIONS;
            conditions.push(if is_short {
                Condition::Places(places)
            } else {
                Condition::Somewhere
            });
        }
        conditions
    }

    /// A few regions that hold all these places of one figure, if a few are enough.
    async fn regions(&mut self, sign: Sign, mut failing: Vec<Vec<Stone>>) -> Option<Vec<Region>> {
        // A corner lies in the regions of both its sides, so begin far from corners.
        let off_centre = |at: &Vec<Stone>| {
            let (first, centred) = (at[0], shape::centred(at)[0]);
            (first.row - centred.row).abs() + (first.col - centred.col).abs()
        };
        failing.sort_by_key(off_centre);
        let mut regions: Vec<Region> = Vec::new();
        for place in failing {
            if regions.iter().any(|region| region.contains(place[0])) {
                continue;
            } else if regions.len() == MOST_REGIONS {
                return None;
            }
            let mut region = Region { indices: Default::default(), lines: Vec::new() };
            for (axis, indices) in Axis::ALL.into_iter().zip(&mut region.indices) {
                let slides = axis.slides(&place);
                let failing = self.failing(sign, &slides).await;
                indices.extend(failing.iter().map(|at| axis.of(at[0])));
                let border = |at: &Vec<Stone>| {
                    let touches = |&line: &i32| at.iter().any(|&stone| axis.of(stone) == line);
                    [0, LAST].into_iter().find(touches).map(|line| line + 1)
                };
                if failing.len() < slides.len() {
                    region.lines.push(match failing.iter().map(border).collect() {
                        Some(borders) => Lines::Touching(axis, borders),
                        None => Lines::Starting(axis, indices.iter().map(|i| i + 1).collect()),
                    });
                }
            }
            regions.push(region);
        }
        Some(regions)
    }
}
