//! VCF and VCT straight from their definitions, through `Game` alone.

use std::collections::HashMap;

use omok::{Board, Color, Direction, Game, Move, Point};

/// The search gave up, as it does on a position with many fours.
pub struct TooSlow;

pub fn winning_points(game: &Game, color: Color) -> Vec<Point> {
    let mut game = Game::from_position(game.rule(), game.board().clone(), color).unwrap();
    game.board().empty_points().iter().filter(|&point| wins_at(&mut game, point)).collect()
}

/// For the side to move.
fn wins_at(game: &mut Game, point: Point) -> bool {
    let mover = game.turn();
    let Ok(outcome) = game.play(point) else { return false };
    game.undo();
    outcome.is_some_and(|outcome| outcome.winner() == Some(mover))
}

pub struct Naive {
    lengths: HashMap<Board, Option<usize>>,
    vcts: HashMap<Board, bool>,
    patience: usize,
}

/// One of these serves one attacker under one rule, who must be the side to move.
impl Naive {
    pub fn new(patience: usize) -> Naive {
        Naive { lengths: HashMap::new(), vcts: HashMap::new(), patience }
    }

    /// The length of a shortest VCF.
    pub fn vcf(&mut self, game: &mut Game) -> Result<Option<usize>, TooSlow> {
        if game.outcome().is_some() {
            return Ok(None);
        } else if let Some(&length) = self.lengths.get(game.board()) {
            return Ok(length);
        } else if !winning_points(game, game.turn()).is_empty() {
            return Ok(Some(0));
        }
        self.patience = self.patience.checked_sub(1).ok_or(TooSlow)?;
        let mut lengths = Vec::new();
        for point in game.legal_moves() {
            game.play(point).unwrap();
            let length = self.after_four(game, point);
            game.undo();
            lengths.extend(length?);
        }
        let shortest = lengths.into_iter().min();
        self.lengths.insert(game.board().clone(), shortest);
        Ok(shortest)
    }

    /// `None` if the stone that has just been played is no four, or has a stop that holds.
    fn after_four(&mut self, game: &mut Game, stone: Point) -> Result<Option<usize>, TooSlow> {
        if game.pass().is_err() {
            return Ok(None);
        }
        let size = game.size();
        let lines = Direction::ALL.into_iter();
        let near = lines.flat_map(|line| (-4..=4).filter_map(move |n| stone.step(line, n, size)));
        let winning = Vec::from_iter(near.filter(|&point| wins_at(game, point)));
        game.undo();
        if winning.is_empty() || !winning_points(game, game.turn()).is_empty() {
            return Ok(None);
        }
        let mut longest = 0;
        for reply in game.legal_moves() {
            game.play(reply).unwrap();
            let is_stop = !winning.iter().any(|&point| wins_at(game, point));
            let length = if is_stop { self.vcf(game) } else { Ok(Some(0)) };
            game.undo();
            let Some(length) = length? else { return Ok(None) };
            longest = longest.max(length);
        }
        Ok(Some(longest + 1))
    }

    pub fn vct(&mut self, game: &mut Game) -> Result<bool, TooSlow> {
        if game.outcome().is_some() {
            return Ok(false);
        } else if let Some(&wins) = self.vcts.get(game.board()) {
            return Ok(wins);
        }
        let mut wins = self.vcf(game)?.is_some();
        for point in game.legal_moves() {
            if !wins {
                let mut next = game.clone();
                next.play(point).unwrap();
                let mut passed = next.clone();
                wins = passed.pass().is_ok()
                    && self.vcf(&mut passed)?.is_some()
                    && self.after_every_reply(&next, Naive::vct)?;
            }
        }
        self.vcts.insert(game.board().clone(), wins);
        Ok(wins)
    }

    pub fn has_vcf(&mut self, game: &mut Game) -> Result<bool, TooSlow> {
        Ok(self.vcf(game)?.is_some())
    }

    /// Here the defender is to move.
    pub fn after_every_reply(
        &mut self,
        game: &Game,
        wins: fn(&mut Naive, &mut Game) -> Result<bool, TooSlow>,
    ) -> Result<bool, TooSlow> {
        for reply in [Move::Pass].into_iter().chain(game.legal_moves().iter().map(Move::Place)) {
            let mut next = game.clone();
            next.play_move(reply).unwrap();
            if !wins(self, &mut next)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
