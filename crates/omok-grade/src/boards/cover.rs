//! Boards that cover every row, column and relation between them, with many figures to a board.

use std::iter;

use omok::{Board, Color, Direction};

use super::{
    crowds::FILLS,
    dice::Dice,
    figure::{Figure, cases, origin},
    relations::{self, NEAR_FIVES},
    specimens,
};
use crate::shape::{self, Stone};

const TEST_SET_SIZE: usize = 300;
/// More figures on a board would leave no run with open space around it.
const MOST_FIGURES: usize = 16;

/// 300 boards that catch every [`Kind`](crate::Kind) of mistake, with names such as `017-five`
/// that sort in order. The seed chooses where each figure lies, and the random boards at the end.
pub fn test_set(seed: u64) -> Vec<(String, Board)> {
    let mut dice = Dice::new(seed);
    let mut set = Vec::from_iter(specimens::quiet_boards().map(|board| ("no-winner", board)));
    set.extend(without_fives(&mut dice).iter().map(|figure| ("no-winner", figure.board())));
    for (direction, color) in cases() {
        let fives = fives_in_company(direction, color, &mut dice);
        set.extend(fives.iter().map(|figure| ("five", figure.board())));
    }
    // Each five comes last in a scan, and each fill in both colours.
    for (index, &fill) in FILLS[..3].iter().flat_map(|fill| [fill; 2]).enumerate() {
        let (direction, color) = (Direction::ALL[index % 4], Color::ALL[index % 2]);
        let five = last(&anchors(direction, 5, color)).run(direction, 5);
        set.push(("crowded", dice.crowd(&five, color, fill)));
    }
    set.push(("crowded", dice.crowd(&[], Color::Black, FILLS[0])));
    let wraps = relations::wraps(1, 5).chain(relations::wraps(5, 1));
    set.extend(wraps.map(|figure| ("wrap-around", figure.board())));
    let random = iter::from_fn(|| dice.board_of_runs()).map(|board| ("random", board));
    let named = (1..=TEST_SET_SIZE).zip(set.into_iter().chain(random));
    named.map(|(number, (family, board))| (format!("{number:03}-{family}"), board)).collect()
}

/// What a grading adds to the test set: a five in each of its 1,020 placements, alone in one colour
/// and in company in the other, with every crossing run in both colours. Then come crowded boards.
pub fn wide_set(seed: u64) -> Vec<Board> {
    let (mut dice, mut boards) = (Dice::new(!seed), Vec::new());
    for (direction, color) in cases() {
        let all = anchors(direction, 5, color);
        let is_alone = |at: &Stone| Color::ALL[(at.row + at.col) as usize % 2] == color;
        let (alone, mut others): (Vec<_>, Vec<_>) = all.iter().copied().partition(is_alone);
        boards.extend(alone.into_iter().map(|at| Figure::five(at, direction).board()));

        // A board takes one figure from each list. Two runs through one stone could hide each
        // other's effect on it.
        let mut lists = Vec::from_iter((0..5).map(|at| relations::crossings(direction, color, at)));
        lists.push(relations::neighbours(direction, color, &[0, 1, 2, 3, 4]));
        let mut lists =
            Vec::from_iter(lists.into_iter().map(|list| longest_first(list, &mut dice)));
        others = dice.shuffled(others);
        while let Some(at) = others.pop().or_else(|| {
            let waiting = lists.iter().find_map(|list| list.first())?;
            dice.shuffled(all.clone()).into_iter().find(|&at| waiting.has_room_at(at))
        }) {
            let mut five = Figure::five(at, direction);
            for list in &mut lists {
                let taken = list.iter().position(|figure| take(&mut five, at, figure));
                taken.map(|index| list.remove(index));
            }
            boards.push(five.board());
        }

        for (index, fill) in FILLS.into_iter().enumerate() {
            let other = if index % 2 == 0 { all[0] } else { dice.pick(&all) };
            boards.extend(
                [last(&all), other].map(|at| dice.crowd(&at.run(direction, 5), color, fill)),
            );
        }
    }
    boards.extend(FILLS.map(|fill| dice.crowd(&[], Color::Black, fill)));
    boards
}

fn last(anchors: &[Stone]) -> Stone {
    anchors[anchors.len() - 1]
}

/// Adds a figure, which is drawn for a five at the origin, to the five at this anchor if it fits.
fn take(five: &mut Figure, at: Stone, figure: &Figure) -> bool {
    figure.has_room_at(at) && five.absorb(&figure.moved((at.row, at.col)))
}

/// The long ones fit in the fewest places, so they choose first.
fn longest_first(figures: Vec<Figure>, dice: &mut Dice) -> Vec<Figure> {
    let mut figures = dice.shuffled(figures);
    figures.sort_by_key(|figure| std::cmp::Reverse(figure.stones.len()));
    figures
}

/// The company that the test set gives the fives of one direction and colour. Scans begin at a
/// five's ends, so those get every crossing run, shared between the colours.
fn company(direction: Direction, color: Color) -> Vec<Figure> {
    let mut figures = relations::neighbours(direction, color, &[0, 2, 4]);
    for (index, step) in [(0, 2), (2, 6), (4, 2)] {
        let crossings = relations::crossings(direction, color, index).into_iter();
        figures.extend(crossings.skip(usize::from(color == Color::White)).step_by(step));
    }
    figures
}

/// Every first stone of a run that fits on the board, in reading order.
fn anchors(direction: Direction, length: i32, color: Color) -> Vec<Stone> {
    let stones = shape::SIZE.points().map(|point| Stone::at(point, color));
    stones.filter(|stone| stone.step(direction, length - 1).margin() >= 0).collect()
}

/// Few anchors, among which are every possible row, every possible column and the four corners.
fn covering(direction: Direction, length: i32, color: Color, dice: &mut Dice) -> Vec<Stone> {
    let all = anchors(direction, length, color);
    let (first, last) = (all[0], last(&all));
    let corners = [first.row, last.row].map(|row| [(row, first.col), (row, last.col)]).concat();
    let rows = dice.shuffled(first.row..=last.row);
    let cols = dice.shuffled(first.col..=last.col);
    let lines =
        (0..rows.len().max(cols.len())).map(|i| (rows[i % rows.len()], cols[i % cols.len()]));
    // A line that a corner covers is tried away from the corner too.
    let places = lines.filter(|place| !corners.contains(place)).chain(corners.clone());
    places.map(|(row, col)| Stone { row, col, color }).collect()
}

/// Fives that cover the rows, columns and diagonals, and between them have every neighbour.
fn fives_in_company(direction: Direction, color: Color, dice: &mut Dice) -> Vec<Figure> {
    let mut waiting = longest_first(company(direction, color), dice);
    let mut planned = covering(direction, 5, color, dice);
    // Each diagonal gets a five too. The colours take them by turns.
    let (down, right) = direction.delta();
    let line = |at: &Stone| at.row * right - at.col * down;
    for at in dice.shuffled(anchors(direction, 5, color)) {
        let is_own = Color::ALL[line(&at).rem_euclid(2) as usize] == color;
        planned
            .extend((is_own && planned.iter().all(|known| line(known) != line(&at))).then_some(at));
    }
    let mut planned = planned.into_iter();
    let mut fives = Vec::new();
    loop {
        let anchor = planned.next().or_else(|| {
            let first = waiting.first()?;
            let places = dice.shuffled(anchors(direction, 5, color));
            let places = places.into_iter().filter(|&at| first.has_room_at(at));
            places.max_by_key(|&at| waiting.iter().filter(|figure| figure.has_room_at(at)).count())
        });
        let Some(anchor) = anchor else { return fives };
        let mut five = Figure::five(anchor, direction);
        waiting.retain(|figure| !take(&mut five, anchor, figure));
        fives.push(five);
    }
}

/// Fours and sixes in every row and column, overlines of every length, and other near misses.
fn without_fives(dice: &mut Dice) -> Vec<Figure> {
    let mut figures = Vec::from_iter(relations::wraps(4, 1).chain(relations::wraps(1, 4)));
    for (direction, color) in cases() {
        for length in [4, 6] {
            let starts = covering(direction, length, color, dice).into_iter();
            figures.extend(starts.map(|start| Figure::run(start, direction, length)));
        }
        let long =
            (7..=19).filter(|&n| n < 11 || Color::ALL[n % 2] == color).map(|n| "X".repeat(n));
        for text in long.chain(NEAR_FIVES.map(String::from)) {
            let start = dice.pick(&anchors(direction, text.len() as i32, color));
            let line =
                Figure::line(origin(color).step(direction, -1), direction, &format!(".{text}."));
            figures.push(line.moved((start.row, start.col)));
        }
    }
    let mut boards: Vec<(Figure, usize)> = Vec::new();
    for figure in dice.shuffled(figures) {
        let mut open = boards.iter_mut().filter(|(_, count)| *count < MOST_FIGURES);
        match open.find_map(|(board, count)| board.absorb(&figure).then_some(count)) {
            Some(count) => *count += 1,
            None => boards.push((figure, 1)),
        }
    }
    boards.into_iter().map(|(board, _)| board).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_test_set_has_room_for_its_design_and_for_random_boards() {
        for seed in 0..20 {
            let set = test_set(seed);
            let random = set.iter().filter(|(name, _)| name.ends_with("random")).count();
            assert!(set.len() == TEST_SET_SIZE && random >= 8, "seed {seed}: {random}");
        }
    }

    #[test]
    fn the_test_set_has_every_row_column_neighbour_and_length() {
        let set = Vec::from_iter(test_set(3).into_iter().map(|(_, board)| board));
        for (direction, color) in cases() {
            let fives = set.iter().filter_map(|board| Some((shape::five(board)?, board)));
            let fives =
                fives.filter(|(five, _)| (five.direction(), five.color()) == (direction, color));
            let fives =
                Vec::from_iter(fives.map(|(five, board)| {
                    (Stone::at(five.anchor(), color), shape::stones_of(board))
                }));
            for wanted in anchors(direction, 5, color) {
                assert!(fives.iter().any(|(anchor, _)| anchor.row == wanted.row));
                assert!(fives.iter().any(|(anchor, _)| anchor.col == wanted.col));
            }
            for figure in company(direction, color) {
                assert!(fives.iter().any(|(at, stones)| {
                    shape::without(&figure.moved((at.row, at.col)).stones, stones).is_empty()
                }));
            }
        }
        let lengths = set.iter().flat_map(shape::overlines).map(|line| line.length());
        assert_eq!(HashSet::<u8>::from_iter(lengths), (6..=19).collect());
    }

    #[test]
    fn another_seed_changes_most_boards() {
        let first = HashSet::<Board>::from_iter(test_set(0).into_iter().map(|(_, board)| board));
        assert!(test_set(1).iter().filter(|(_, board)| first.contains(board)).count() < 60);
    }

    #[test]
    fn every_crossing_run_comes_in_both_colours_on_every_seed() {
        for seed in 0..5 {
            let mut seen = HashSet::new();
            for board in wide_set(seed).iter().filter(|board| board.occupied().len() < 60) {
                let Some(five) = shape::five(board) else { continue };
                let stones = shape::stones_of(board);
                for (index, stone) in shape::line_stones(five).into_iter().enumerate() {
                    for across in Direction::ALL.into_iter().filter(|&d| d != five.direction()) {
                        let [behind, ahead] = [-1, 1].map(|sign| {
                            (1..)
                                .take_while(|n| stones.contains(&stone.step(across, sign * n)))
                                .count()
                        });
                        if matches!(behind + 1 + ahead, 2..=4 | 6..=8) {
                            seen.insert((
                                five.color(),
                                five.direction(),
                                index,
                                across,
                                behind,
                                ahead,
                            ));
                        }
                    }
                }
            }
            assert_eq!(seen.len(), 2 * 4 * 5 * 3 * (2 + 3 + 4 + 6 + 7 + 8), "seed {seed}");
        }
    }

    #[test]
    fn every_placement_comes_in_both_colours() {
        let fives = wide_set(0).into_iter().filter_map(|board| shape::five(&board));
        let places = fives.map(|five| (five.anchor(), five.direction(), five.color()));
        assert_eq!(HashSet::<_>::from_iter(places).len(), 2 * 1020);
    }
}
