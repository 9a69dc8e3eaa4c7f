//! The statistics against values that were worked out elsewhere, and against simulated matches.

use std::collections::HashMap;

use omok::{Color, Record, Recorded, Size};
use omok_match::{Hypothesis, Results, Score, Sprt, Standings};

type Measure = fn(&Score) -> Option<f64>;

fn score(counts: &[u64]) -> Score {
    match *counts {
        [losses, draws, wins] => Score::of_games(Results { wins, draws, losses }),
        _ => Score::of_pairs(counts.try_into().unwrap()),
    }
}

/// Each LLR is also what fishtest gives.
#[test]
fn worked_values() {
    let logistic: Sprt = "0,10".parse().unwrap();
    let shown = |value: Option<f64>| value.map_or("-".to_owned(), |value| format!("{value:.2}"));
    for (counts, expected) in [
        (&[40, 20, 60][..], "58.45 57.96 64.52 97.90 0.631 0.581"),
        (&[490, 0, 510], "6.95 21.57 6.95 73.65 0.161 0.162"),
        (&[10, 0, 470, 0, 20], "6.95 7.44 20.13 96.65 1.387 1.259"),
        (&[40, 32, 69, 18, 36], "-19.62 32.94 -20.64 12.03 -0.867 -0.824"),
        (&[0, 0, 50, 0, 0], "0.00 - - - -1.452 -0.078"),
        (&[1, 0, 19], "511.50 - 717.36 100.00 0.510 0.510"),
    ] {
        let score = score(counts);
        let los = score.los().map(|los| los * 100.0);
        let estimates = [score.elo(), score.margin(), score.normalized_elo(), los].map(shown);
        let [first, second] =
            [logistic, logistic.normalized().unwrap()].map(|sprt| sprt.llr(&score));
        assert_eq!(format!("{} {first:.3} {second:.3}", estimates.join(" ")), expected);
    }
    assert_eq!(format!("{:.3}", logistic.bound(Hypothesis::H1)), "2.944");
}

#[test]
fn the_llr_is_a_number_for_any_counts_and_bounds() {
    let mut dice = fastrand::Rng::with_seed(1);
    for bounds in ["-1000,1000", "999,1000", "-200,200", "199,200", "0,0.001"] {
        let logistic: Sprt = bounds.parse().unwrap();
        for sprt in [Ok(logistic), logistic.normalized()].into_iter().flatten() {
            for _ in 0..200 {
                let counts = [0; 5].map(|_| [0, 0, 1, 30, 500_000_000][dice.usize(..5)]);
                for score in [score(&counts), score(&counts[..3])] {
                    assert!(sprt.llr(&score).is_finite(), "{sprt:?} {score:?}");
                }
            }
        }
    }
}

/// The chances of the five results of a pair, when openings favour one colour and a fifth of the games
/// are drawn, for a true difference that `measure` finds to be `elo`.
fn chances(elo: f64, measure: Measure) -> [f64; 5] {
    let with_lead = |lead: f64| {
        let game = |bias: f64| {
            let share = 1.0 / (1.0 + (-lead - bias).exp());
            [0.8 * (1.0 - share), 0.2, 0.8 * share]
        };
        let mut pairs = [0.0; 5];
        (0..9).for_each(|case| {
            pairs[case / 3 + case % 3] += game(0.7)[case / 3] * game(-0.7)[case % 3]
        });
        pairs
    };
    let (mut low, mut high) = (-3.0, 3.0_f64);
    for _ in 0..50 {
        let middle = high.midpoint(low);
        let found =
            measure(&Score::of_pairs(with_lead(middle).map(|chance| (chance * 1e12) as u64)));
        if found.unwrap() < elo { low = middle } else { high = middle }
    }
    with_lead(low)
}

/// How often a test that is looked at after every pair, as a match does, accepts the false hypothesis.
fn error_rate(sprt: Sprt, truth: Hypothesis, measure: Measure, tests: u32) -> f64 {
    let (chances, mut dice) = (chances(sprt.elo(truth), measure), fastrand::Rng::with_seed(19));
    let mut verdicts = HashMap::new();
    let is_wrong = |_: &u32| {
        let mut counts = [0; 5];
        loop {
            let mut roll = dice.f64();
            let result = chances.iter().position(|chance| {
                roll -= chance;
                roll < 0.0
            });
            counts[result.unwrap_or(4)] += 1;
            if let Some(verdict) =
                *verdicts.entry(counts).or_insert_with(|| sprt.verdict(&Score::of_pairs(counts)))
            {
                return verdict != truth;
            }
        }
    };
    (0..tests).filter(is_wrong).count() as f64 / f64::from(tests)
}

#[test]
fn simulated_tests_err_as_often_as_they_claim() {
    let usual: Sprt = "0,40".parse().unwrap();
    let uneven = "-20,20".parse::<Sprt>().unwrap().with_error_rates(0.02, 0.2).unwrap();
    let normalized = "0,60".parse::<Sprt>().unwrap().normalized().unwrap();
    for (sprt, measure, claims, tests) in [
        (usual, Score::elo as Measure, [0.05, 0.05], 2000),
        (uneven, Score::elo, [0.02, 0.2], 2000),
        (normalized, Score::normalized_elo, [0.05, 0.05], 1000),
    ] {
        for (truth, claim) in [Hypothesis::H0, Hypothesis::H1].into_iter().zip(claims) {
            let rate = error_rate(sprt, truth, measure, tests);
            println!("{sprt:?}, {truth:?} true: {rate}");
            // The last pair overshoots the bound, so a short test errs a little less than it may.
            let noise = 2.5 * (claim * (1.0 - claim) / f64::from(tests)).sqrt();
            assert!(
                (0.85 * claim - noise..claim + noise).contains(&rate),
                "{sprt:?} {truth:?}: {rate}"
            );
        }
    }
}

/// Each meeting has two players, and the first one's wins and losses.
fn standings(meetings: impl IntoIterator<Item = (usize, usize, usize, usize)>) -> Standings {
    let mut standings = Standings::new();
    for (black, white, wins, losses) in meetings {
        let mut record = Record::new(Size::FIFTEEN);
        record.add_property("PB", &black.to_string());
        record.add_property("PW", &white.to_string());
        for (winner, games) in Color::ALL.into_iter().zip([wins, losses]) {
            record.set_recorded(Some(Recorded::Win(winner)));
            (0..games).for_each(|_| _ = standings.add(&record));
        }
    }
    standings
}

/// With J all ones, the pseudo-inverse is (H + J/n)⁻¹ − J/n. This inverts by Gauss and Jordan.
fn slow_variances(information: Vec<Vec<f64>>) -> Vec<f64> {
    let n = information.len();
    let mut rows = information;
    for (index, row) in rows.iter_mut().enumerate() {
        row.iter_mut().for_each(|cell| *cell += 1.0 / n as f64);
        row.extend((0..n).map(|col| f64::from(col == index)));
    }
    for index in 0..n {
        let pivot = Vec::from_iter(rows[index].iter().map(|cell| cell / rows[index][index]));
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(cell, by)| *cell -= factor * by);
        }
        rows[index] = pivot;
    }
    (0..n).map(|index| rows[index][n + index] - 1.0 / n as f64).collect()
}

/// The slow reference is the definition: at the best ratings, each player's expected points are its own.
#[test]
fn ratings_explain_every_player_s_points_and_margins_are_those_of_the_whole_table() {
    type Opponent = fn(usize, &mut fastrand::Rng) -> usize;
    let shapes: [(&str, usize, usize, Opponent); 6] = [
        ("a ladder", 60, 1, |own, _| own + 1),
        ("a ring", 80, 1, |own, _| (own + 1) % 80),
        ("a gauntlet", 40, 1, |_, _| 40),
        ("neighbours", 90, 6, |own, dice| own + dice.usize(1..9)),
        ("anyone", 270, 25, |_, dice| dice.usize(..270)),
        ("two clubs and a bridge", 300, 70, |own, dice| {
            if own == 0 { dice.usize(..300) } else { own / 150 * 150 + dice.usize(..150) }
        }),
    ];
    let mut dice = fastrand::Rng::with_seed(3);
    for (shape, players, each, opponent) in shapes {
        let all = (0..players * each).map(|game| {
            (game / each, opponent(game / each, &mut dice), dice.usize(1..6), dice.usize(..2))
        });
        let standings = standings(all);
        let ratings = standings.ratings().unwrap();
        let mut information = vec![vec![0.0; ratings.len()]; ratings.len()];
        for (player, own) in ratings.iter().enumerate() {
            let mut surplus = 0.0;
            for (opponent, other) in ratings.iter().enumerate() {
                let results = standings.between(player, opponent);
                if results.games() > 0 {
                    let games = results.games() as f64 + 1.0;
                    let expected = 1.0 / (1.0 + 10_f64.powf((other.elo - own.elo) / 400.0));
                    surplus += results.points() + 0.5 - games * expected;
                    information[player][player] += games * expected * (1.0 - expected);
                    information[player][opponent] -= games * expected * (1.0 - expected);
                }
            }
            assert!(surplus.abs() < 1e-6 && own.group == 0, "{shape}: {surplus}");
        }
        assert!(ratings.iter().map(|rating| rating.elo).sum::<f64>().abs() < 1e-6);
        for (rating, variance) in ratings.iter().zip(slow_variances(information)) {
            let margin = 1.959_964 * 400.0 / 10_f64.ln() * variance.sqrt();
            assert!(
                (rating.margin.unwrap() - margin).abs() < 0.005,
                "{shape}: {rating:?} {margin}"
            );
        }
    }
}

/// Each rung is 400 log₁₀(10.5 / 0.5) above the next, far past what a strength itself can hold.
#[test]
fn a_long_ladder_gets_its_exact_ratings_with_or_without_an_upset() {
    let rungs = || (0..999).map(|player| (player, player + 1, 10, 0));
    let ratings = standings(rungs()).ratings().unwrap();
    assert!((ratings[0].elo - 499.5 * 400.0 * 21_f64.log10()).abs() < 1e-3, "{:?}", ratings[0]);
    let variance = 999.0 * 1999.0 / 6000.0 / (10.5 * 0.5 / 11.0);
    assert!(
        (ratings[0].margin.unwrap() - 1.959_964 * 400.0 / 10_f64.ln() * f64::sqrt(variance)).abs()
            < 0.01
    );
    // The last beats the first, whose 1.5 points of surplus then run down the whole ladder.
    let ratings = standings(rungs().chain([(999, 0, 1, 0)])).ratings().unwrap();
    assert!(
        (ratings[0].elo - 499.5 * 400.0 * (9.0_f64 / 2.0).log10()).abs() < 1e-3,
        "{:?}",
        ratings[0]
    );
}
