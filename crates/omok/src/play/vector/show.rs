//! The games as arrays. An array that showed them earlier has only what differs written again.

use super::{Round, VectorEnv};
use crate::{Color, Size, board, play::planes};

/// How far an array has followed each game of one [`VectorEnv`]. The default is for a new array.
#[derive(Clone, Debug, Default)]
pub struct Shown(Vec<(u32, u16)>);

/// Where a [`VectorEnv`] shows its games: one board after another, each in reading order.
#[derive(Debug)]
pub struct VectorArrays<'a> {
    /// 0 for empty, 1 for Black and 2 for White.
    pub boards: &'a mut [u8],
    /// Whether the side to move may play on the point.
    pub legal: &'a mut [bool],
}

/// Writes each bit of some bytes as one element.
#[inline(always)]
fn spread<T: From<bool>>(bytes: impl Iterator<Item = u8>, out: &mut [T]) {
    let mut flags = [[false; 8]; Size::MAX.area().div_ceil(8)];
    flags.iter_mut().zip(bytes).for_each(|(flags, byte)| *flags = board::flags(byte));
    out.iter_mut().zip(flags.as_flattened()).for_each(|(element, &flag)| *element = flag.into());
}

impl VectorEnv {
    /// Fills the arrays afresh.
    ///
    /// # Panics
    ///
    /// If an array does not have one element for each point of each game.
    pub fn write(&self, arrays: VectorArrays<'_>) {
        self.show_boards(arrays.boards, &mut Shown::default());
        self.show_legal(arrays.legal, &mut Shown::default());
    }

    /// What an array shows that is up to date.
    pub(super) fn shown(&self) -> Shown {
        Shown(self.rounds.iter().map(|round| (round.revision, round.moves)).collect())
    }

    /// Brings [`VectorArrays::legal`] up to date, however many steps ago `shown` last saw it.
    ///
    /// # Panics
    ///
    /// As [`VectorEnv::write`].
    pub fn show_legal(&self, legal: &mut [bool], shown: &mut Shown) {
        self.show(
            legal,
            shown,
            |_| false,
            |game, mask| {
                let [black, white] = Color::ALL.map(|color| self.stones.of_color(game, color));
                spread(black.iter().zip(white).map(|(black, white)| !(black | white)), mask);
                if self.rounds[game].has_forbidden {
                    self.fouls[game]
                        .points
                        .iter()
                        .for_each(|point| mask[point.index_unchecked(self.size)] = false);
                }
            },
        );
    }

    /// The same for [`VectorArrays::boards`].
    ///
    /// # Panics
    ///
    /// As [`VectorEnv::write`].
    pub fn show_boards(&self, boards: &mut [u8], shown: &mut Shown) {
        let mut white = vec![0_u8; self.size.area()];
        self.show(boards, shown, Color::number, |game, cells| {
            spread(self.stones.of_color(game, Color::Black).iter().copied(), cells);
            spread(self.stones.of_color(game, Color::White).iter().copied(), &mut white);
            cells.iter_mut().zip(&white).for_each(|(cell, white)| *cell += 2 * white);
        });
    }

    /// `stone` gives the element for a new stone, and `afresh` writes the whole of one game.
    #[inline(always)]
    fn show<T>(
        &self,
        array: &mut [T],
        shown: &mut Shown,
        stone: impl Fn(Color) -> T,
        mut afresh: impl FnMut(usize, &mut [T]),
    ) {
        let area = self.size.area();
        assert_eq!(
            array.len(),
            self.count() * area,
            "an array has an element for each point of each game"
        );
        shown.0.resize(self.count(), (0, u16::MAX));
        let games = self.rounds.iter().zip(&mut shown.0).zip(array.chunks_exact_mut(area));
        for (game, ((round, seen), board)) in games.enumerate() {
            let Round { revision, moves, turn, recent, .. } = *round;
            let (then, before) = std::mem::replace(seen, (revision, moves));
            if then != revision || moves.checked_sub(before).is_none_or(|new| new > Round::RECENT) {
                afresh(game, board);
                continue;
            }
            let (mut color, mut recent) = (turn, recent);
            for _ in before..moves {
                color = !color;
                board[usize::from(recent as u16)] = stone(color);
                recent >>= 16;
            }
        }
    }

    /// [`Game::write_planes`](crate::Game::write_planes) for one game after another.
    ///
    /// # Panics
    ///
    /// If `planes` does not have four elements for each point of each game.
    pub fn write_planes<T: From<bool>>(&self, planes: &mut [T]) {
        let size = self.size;
        assert_eq!(planes.len(), 4 * self.count() * size.area(), "each game has four planes");
        for (game, (round, planes)) in
            self.rounds.iter().zip(planes.chunks_mut(4 * size.area())).enumerate()
        {
            let last = match round.moves {
                0 => self.starts[round.start as usize].last,
                _ => Some(usize::from(round.recent as u16)),
            };
            planes::write(planes, size, (round.turn, last), |color, plane| {
                spread(self.stones.of_color(game, color).iter().copied(), plane);
            });
        }
    }
}
