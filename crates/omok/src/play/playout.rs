//! Games played to their end at random.

use super::random::{SplitMix, scramble};
use crate::{Game, Point};

impl Game {
    /// Endless copies of this game, each played to its end by legal stones that are all equally
    /// likely. A seed always gives the same games.
    ///
    /// They are games [without passes](Game::without_passes).
    ///
    /// ```
    /// use omok::{Color, Game, Rule, Size};
    ///
    /// let game = Game::new(Rule::Renju, Size::FIFTEEN);
    /// let winners = game.playouts(7).take(100).filter_map(|ended| ended.outcome()?.winner());
    /// assert!((25..75).contains(&winners.filter(|&color| color == Color::Black).count()));
    /// ```
    pub fn playouts(&self, seed: u64) -> impl Iterator<Item = Game> + use<> {
        let (mut start, mut random) = (self.clone(), SplitMix(scramble(seed)));
        // That spares each move a look ahead. A playout finds a side without a move by itself.
        start.set_passes(true);
        let mut empty = Vec::from_iter(self.board().empty_points());
        std::iter::repeat_with(move || {
            let mut game = start.clone();
            game.reserve(empty.len());
            play_out(&mut game, &mut empty, &mut random);
            game.set_passes(false);
            game
        })
    }
}

/// Shuffles the `empty` points as it goes: first come those not tried for this move, then those
/// that are forbidden, then those that are taken.
fn play_out(game: &mut Game, empty: &mut [Point], random: &mut SplitMix) {
    let (mut untried, mut left) = (empty.len(), empty.len());
    while game.outcome().is_none() && untried > 0 {
        let pick = random.scaled_to(untried);
        untried -= 1;
        empty.swap(pick, untried);
        if game.play(empty[untried]).is_ok() {
            left -= 1;
            empty.swap(untried, left);
            untried = left;
        }
    }
}
