/// So many standard errors make a margin of 95%.
pub const Z: f64 = 1.959_963_984_540_054;
/// The scale of normalised Elo.
pub const K: f64 = 800.0 / std::f64::consts::LN_10;

/// How one player's games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Results {
    /// All the games.
    pub const fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts a game in which it had so many half points.
    pub(super) fn add(&mut self, halves: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][halves] += 1;
    }

    /// One point for a win, and half a point for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }
}

/// One player's results against one other, counted by games or by pairs of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    counts: [u64; 5],
    /// How many games each count stands for.
    games_each: usize,
}

impl Score {
    /// From single games: the trinomial.
    pub const fn of_games(Results { wins, draws, losses }: Results) -> Score {
        Score { counts: [losses, draws, wins, 0, 0], games_each: 1 }
    }

    /// From the pairs that scored 0, ½, 1, 1½ and 2 points: the pentanomial.
    pub const fn of_pairs(counts: [u64; 5]) -> Score {
        Score { counts, games_each: 2 }
    }

    /// Three counts of games or five of pairs, from the worst result to the best.
    pub fn counts(&self) -> &[u64] {
        &self.counts[..=2 * self.games_each]
    }

    /// The logistic Elo difference. `None` if one player has all the points.
    pub fn elo(&self) -> Option<f64> {
        elo(self.moments().0)
    }

    /// Half the width of the 95% interval of [`Score::elo`]. `None` if all results are alike, or if the
    /// interval has no end.
    pub fn margin(&self) -> Option<f64> {
        let (mean, error) = (self.moments().0, self.error()?);
        Some((elo(mean + Z * error)? - elo(mean - Z * error)?) / 2.0)
    }

    /// The likelihood of superiority, from 0 to 1. `None` if all results are alike.
    pub fn los(&self) -> Option<f64> {
        Some(libm::erfc((0.5 - self.moments().0) / self.error()? / std::f64::consts::SQRT_2) / 2.0)
    }

    /// The difference in normalised Elo. `None` if all results are alike.
    pub fn normalized_elo(&self) -> Option<f64> {
        let (mean, variance) = self.moments();
        (variance > 0.0).then(|| K * (mean - 0.5) / (self.games_each() * variance).sqrt())
    }

    pub(super) const fn games_each(&self) -> f64 {
        self.games_each as f64
    }

    fn total(&self) -> f64 {
        self.counts.iter().map(|&count| count as f64).sum()
    }

    fn moments(&self) -> (f64, f64) {
        let shares = self.counts.map(|count| count as f64 / self.total());
        moments(&shares[..self.counts().len()])
    }

    fn error(&self) -> Option<f64> {
        let variance = self.moments().1;
        (variance > 0.0).then(|| (variance / self.total()).sqrt())
    }
}

/// The share of the points that the result at this place gets, among so many.
pub(super) fn value(place: usize, places: usize) -> f64 {
    place as f64 / (places - 1) as f64
}

/// The mean and the variance of results that come with these chances.
pub(super) fn moments(shares: &[f64]) -> (f64, f64) {
    let each =
        || shares.iter().enumerate().map(|(place, share)| (value(place, shares.len()), share));
    let mean: f64 = each().map(|(value, share)| share * value).sum();
    (mean, each().map(|(value, share)| share * (value - mean).powi(2)).sum())
}

fn elo(mean: f64) -> Option<f64> {
    (mean > 0.0 && mean < 1.0).then(|| 400.0 * (mean / (1.0 - mean)).log10())
}
