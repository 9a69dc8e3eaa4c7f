//! Bradley–Terry ratings for any number of players.

use super::{K, Z};

/// A larger group gets no margins, whose cost grows with the cube of its size.
const MOST_WITH_MARGINS: usize = 3000;

/// A player's strength among those whom a chain of games links it to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The group's ratings average 0.
    pub elo: f64,
    /// Half the width of the 95% interval. `None` without games, or in a group of over 3,000.
    pub margin: Option<f64>,
    /// The group's number, from 0. Ratings in different groups cannot be compared.
    pub group: usize,
}

/// A player's games against one opponent, with one virtual draw.
#[derive(Clone, Copy)]
struct Link {
    opponent: usize,
    won: f64,
    lost: f64,
}

/// `meetings` has two players, and the first one's losses, draws and wins.
pub fn of(players: usize, meetings: impl Iterator<Item = ([usize; 2], [u64; 3])>) -> Vec<Rating> {
    let mut links = vec![Vec::new(); players];
    for ([first, second], [losses, draws, wins]) in meetings {
        let [won, lost] = [wins, losses].map(|count| count as f64 + (draws + 1) as f64 / 2.0);
        links[first].push(Link { opponent: second, won, lost });
        links[second].push(Link { opponent: first, won: lost, lost: won });
    }
    let (mut ratings, mut strengths) = (vec![Rating::default(); players], vec![1.0; players]);
    // Each player's place in its group.
    let (mut places, mut group) = (vec![usize::MAX; players], 0);
    for founder in 0..players {
        if places[founder] != usize::MAX {
            continue;
        }
        let (mut members, mut next) = (vec![founder], 0);
        places[founder] = 0;
        while let Some(&member) = members.get(next) {
            for link in &links[member] {
                if places[link.opponent] == usize::MAX {
                    places[link.opponent] = members.len();
                    members.push(link.opponent);
                }
            }
            next += 1;
        }
        let mut variances = Vec::new();
        if members.len() > 1 {
            fit(&members, &links, &mut strengths);
            if members.len() <= MOST_WITH_MARGINS {
                variances =
                    pseudo_inverse_diagonal(information(&members, &places, &links, &strengths));
            }
        }
        for (place, &member) in members.iter().enumerate() {
            let margin = variances.get(place).map(|variance| Z * K / 2.0 * variance.sqrt());
            ratings[member] = Rating { elo: 400.0 * strengths[member].log10(), margin, group };
        }
        group += 1;
    }
    ratings
}

/// Newman's iteration, which has the same fixed point as Zermelo's and needs far fewer rounds.
fn fit(members: &[usize], links: &[Vec<Link>], strengths: &mut [f64]) {
    for _ in 0..100_000 {
        let mut change: f64 = 0.0;
        for &member in members {
            let (own, mut above, mut below) = (strengths[member], 0.0, 0.0);
            for link in &links[member] {
                let other = strengths[link.opponent];
                above += link.won * other / (own + other);
                below += link.lost / (own + other);
            }
            strengths[member] = above / below;
            change = change.max((strengths[member] / own - 1.0).abs());
        }
        let logs: f64 = members.iter().map(|&member| strengths[member].ln()).sum();
        let centre = (logs / members.len() as f64).exp();
        members.iter().for_each(|&member| strengths[member] /= centre);
        if change < 1e-11 {
            break;
        }
    }
}

/// The lower triangle of the Fisher information, whose rows sum to zero.
fn information(
    members: &[usize],
    places: &[usize],
    links: &[Vec<Link>],
    strengths: &[f64],
) -> Vec<Vec<f64>> {
    let row = |(place, &member): (usize, &usize)| {
        let mut row = vec![0.0; place + 1];
        for link in &links[member] {
            let (own, other) = (strengths[member], strengths[link.opponent]);
            let weight = (link.won + link.lost) * own * other / (own + other).powi(2);
            row[place] += weight;
            row.get_mut(places[link.opponent]).into_iter().for_each(|cell| *cell -= weight);
        }
        row
    };
    members.iter().enumerate().map(row).collect()
}

/// With J all ones, H⁺ = (H + J/n)⁻¹ − J/n, and H + J/n has a Cholesky factor.
fn pseudo_inverse_diagonal(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let shift = 1.0 / rows.len() as f64;
    for index in 0..rows.len() {
        let (above, rest) = rows.split_at_mut(index);
        let row = &mut rest[0];
        for (col, other) in above.iter().enumerate() {
            row[col] = (row[col] + shift - dot(&row[..col], other)) / other[col];
        }
        row[index] = (row[index] + shift - dot(&row[..index], row)).sqrt();
    }
    let variance = |col: usize| {
        let mut solved = vec![1.0 / rows[col][col]];
        for (index, row) in rows.iter().enumerate().skip(col + 1) {
            solved.push(-dot(&row[col..], &solved) / row[index]);
        }
        dot(&solved, &solved) - shift
    };
    (0..rows.len()).map(variance).collect()
}
