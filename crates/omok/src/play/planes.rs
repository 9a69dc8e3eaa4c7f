//! Positions as the input of a neural network.

use crate::{Color, Game, Size};

/// Fills four planes. `stones` writes the mask of one colour, and `last` is the last move's index.
#[inline]
pub(super) fn write<T: From<bool>>(
    planes: &mut [T],
    size: Size,
    (turn, last): (Color, Option<usize>),
    stones: impl Fn(Color, &mut [T]),
) {
    assert_eq!(planes.len(), 4 * size.area(), "there are four planes");
    let (both, rest) = planes.split_at_mut(2 * size.area());
    both.chunks_mut(size.area()).zip([turn, !turn]).for_each(|(plane, color)| stones(color, plane));
    let (latest, mover) = rest.split_at_mut(size.area());
    latest.fill_with(|| false.into());
    last.into_iter().for_each(|index| latest[index] = true.into());
    mover.fill_with(|| (turn == Color::Black).into());
}

impl Game {
    /// Fills the four planes that AlphaZero-style networks take, each in reading order: the stones
    /// of the side to move, the opponent's stones, the last move, and all ones if Black is to move.
    ///
    /// # Panics
    ///
    /// If `planes` does not have four elements for each point of the board.
    pub fn write_planes<T: From<bool>>(&self, planes: &mut [T]) {
        let (size, board) = (self.size(), self.board());
        let last = self.moves().last().and_then(|last| last.point()?.index(size));
        write(planes, size, (self.turn(), last), |color, plane| {
            board.stones(color).write_mask(size, plane);
        });
    }

    /// [`Game::write_planes`] for the position before each move, one after another.
    ///
    /// # Panics
    ///
    /// If `planes` does not have four elements for each point and each move.
    pub fn write_earlier_planes<T: From<bool> + Copy>(&self, planes: &mut [T]) {
        let ((board, mut turn), size) = (self.start(), self.size());
        assert_eq!(planes.len(), 4 * size.area() * self.moves().len(), "each move has four planes");
        let mut masks = Color::ALL.map(|color| {
            let mut mask = vec![T::from(false); size.area()];
            board.stones(color).write_mask(size, &mut mask);
            mask
        });
        let mut last = None;
        for (played, planes) in self.moves().iter().zip(planes.chunks_mut(4 * size.area())) {
            write(planes, size, (turn, last), |color, plane| {
                plane.copy_from_slice(&masks[color.index()])
            });
            last = played.point().and_then(|point| point.index(size));
            last.into_iter().for_each(|index| masks[turn.index()][index] = true.into());
            turn = !turn;
        }
    }
}
