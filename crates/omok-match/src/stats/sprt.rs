//! The generalised sequential probability ratio test.

use std::str::FromStr;

use super::score::{K, Score, moments, value};
use crate::{Error, error::quoted};

/// Stands in for a count of zero, which would make some results impossible.
const NEARLY_NONE: f64 = 0.001;
/// No test needs more, and far beyond it the equations have no solution.
const MOST_ELO: f64 = 1000.0;
const MOST_NORMALIZED_ELO: f64 = 200.0;

/// Which of a test's two Elo differences the games support.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hypothesis {
    /// The lower one.
    H0,
    /// The higher one.
    H1,
}

/// A test of one Elo difference against a higher one, to be looked at after every pair.
///
/// ```
/// use omok_match::{Hypothesis, Score, Sprt};
///
/// let sprt = Sprt::new(0.0, 10.0)?;
/// assert_eq!(sprt.verdict(&Score::of_pairs([10, 0, 470, 0, 20])), None);
/// assert_eq!(sprt.verdict(&Score::of_pairs([30, 0, 1410, 0, 60])), Some(Hypothesis::H1));
/// # Ok::<(), omok_match::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elos: [f64; 2],
    is_normalized: bool,
    alpha: f64,
    beta: f64,
}

impl Sprt {
    pub(crate) const USUAL_RATE: f64 = 0.05;

    /// A test of these two differences in logistic Elo, with error rates of 5%.
    ///
    /// # Errors
    ///
    /// Unless `low` is below `high`, and both are within ±1000.
    pub fn new(low: f64, high: f64) -> Result<Sprt, Error> {
        if !(-MOST_ELO <= low && low < high && high <= MOST_ELO) {
            return Err(Error::new(format!(
                "a test needs two Elo differences within {MOST_ELO} of 0, the lower first"
            )));
        }
        let (alpha, beta) = (Sprt::USUAL_RATE, Sprt::USUAL_RATE);
        Ok(Sprt { elos: [low, high], is_normalized: false, alpha, beta })
    }

    /// The same test with its differences in normalised Elo, not logistic Elo.
    ///
    /// # Errors
    ///
    /// If one of them is beyond ±200.
    pub fn normalized(self) -> Result<Sprt, Error> {
        if self.elos.iter().any(|elo| elo.abs() > MOST_NORMALIZED_ELO) {
            return Err(Error::new(format!(
                "normalized bounds lie within {MOST_NORMALIZED_ELO} of 0"
            )));
        }
        Ok(Sprt { is_normalized: true, ..self })
    }

    /// The same test with other chances than 5% of wrongly accepting H1 (`alpha`) and H0 (`beta`).
    ///
    /// # Errors
    ///
    /// Unless both lie between 0 and ½.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Sprt, Error> {
        if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(Error::new("alpha and beta lie between 0 and 0.5"));
        }
        Ok(Sprt { alpha, beta, ..self })
    }

    /// The Elo difference that a hypothesis claims.
    pub const fn elo(&self, hypothesis: Hypothesis) -> f64 {
        self.elos[hypothesis as usize]
    }

    /// The value of [`Sprt::llr`] at which a hypothesis is accepted.
    pub fn bound(&self, hypothesis: Hypothesis) -> f64 {
        match hypothesis {
            Hypothesis::H0 => (self.beta / (1.0 - self.alpha)).ln(),
            Hypothesis::H1 => ((1.0 - self.beta) / self.alpha).ln(),
        }
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, score: &Score) -> f64 {
        let counts =
            Vec::from_iter(score.counts().iter().map(|&count| (count as f64).max(NEARLY_NONE)));
        let total: f64 = counts.iter().sum();
        let seen = Vec::from_iter(counts.iter().map(|count| count / total));
        let [low, high] = self.elos.map(|elo| self.likeliest(&seen, elo, score.games_each()));
        (0..counts.len()).map(|place| counts[place] * (high[place] / low[place]).ln()).sum()
    }

    /// The hypothesis whose bound the score has reached.
    pub fn verdict(&self, score: &Score) -> Option<Hypothesis> {
        match self.llr(score) {
            llr if llr <= self.bound(Hypothesis::H0) => Some(Hypothesis::H0),
            llr if llr >= self.bound(Hypothesis::H1) => Some(Hypothesis::H1),
            _ => None,
        }
    }

    /// All of it as one word, for a saved game.
    pub(crate) fn terms(&self) -> String {
        let model = if self.is_normalized { "normalized" } else { "logistic" };
        format!("{},{},{model},{},{}", self.elos[0], self.elos[1], self.alpha, self.beta)
    }

    /// Of all chances with this Elo difference, those under which what was seen is likeliest.
    fn likeliest(&self, seen: &[f64], elo: f64, games_each: f64) -> Vec<f64> {
        let values = (0..seen.len()).map(|place| value(place, seen.len()));
        if !self.is_normalized {
            let expected = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return tilted(seen, &Vec::from_iter(values.map(|value| value - expected)));
        }
        let t = elo * games_each.sqrt() / K;
        (0..10).fold(vec![1.0 / seen.len() as f64; seen.len()], |chances, _| {
            let (mean, variance) = moments(&chances);
            let excess = |value: f64| {
                value - 0.5 - 0.5 * t * variance.sqrt() * (1.0 + (value - mean).powi(2) / variance)
            };
            tilted(seen, &Vec::from_iter(values.clone().map(excess)))
        })
    }
}

/// The chances nearest to those seen under which `excess` averages zero.
fn tilted(seen: &[f64], excess: &[f64]) -> Vec<f64> {
    let at = |theta: f64| {
        seen.iter().zip(excess).map(move |(share, excess)| share / (1.0 + theta * excess))
    };
    let mut low = -1.0 / excess.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / excess.iter().copied().fold(f64::MAX, f64::min);
    // The average falls as theta rises.
    for _ in 0..60 {
        let middle = low.midpoint(high);
        let average: f64 = at(middle).zip(excess).map(|(chance, excess)| chance * excess).sum();
        if average > 0.0 { low = middle } else { high = middle }
    }
    at(low.midpoint(high)).collect()
}

/// Reads `E0,E1`, the two numbers of [`Sprt::new`].
impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sprt, Error> {
        let elo = |text: &str| text.trim().parse::<f64>().ok();
        let sprt =
            text.split_once(',').and_then(|(low, high)| Sprt::new(elo(low)?, elo(high)?).ok());
        sprt.ok_or_else(|| Error::new(format!(
                "{} is not two Elo differences within {MOST_ELO} of 0, the lower first, such as 0,10",
                quoted(text)
            )))
    }
}
