//! Bradley–Terry ratings for any number of players.

use std::{array, num::NonZero, thread};

use super::{
    laplacian::{Laplacian, Links, dot},
    score::{K, Z},
};

/// A larger group gets no margins, whose cost is its size times its games.
const MOST_WITH_MARGINS: usize = 10_000;
const MOST_ROUNDS: usize = 200;
/// Taking out players with so few opponents adds hardly any links, and with so many it still pays
/// if that takes out all.
const FEW_LINKS: usize = 4;
const MANY_LINKS: usize = 80;
/// How many margins are worked out at once.
const BLOCK: usize = 8;

/// A player's strength among those whom a chain of games links it to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The group's ratings average 0.
    pub elo: f64,
    /// Half the width of the 95% interval. `None` without games, or in a group of over 10,000.
    pub margin: Option<f64>,
    /// The group's number, from 0. Ratings in different groups cannot be compared.
    pub group: usize,
}

/// A player's games against one opponent, with one virtual draw.
#[derive(Clone, Copy)]
struct Meeting {
    opponent: usize,
    won: f64,
    lost: f64,
}

/// `meetings` has two players, and the first one's losses, draws and wins. `None` if the fit does not
/// settle.
pub fn of(
    players: usize,
    meetings: impl Iterator<Item = ([usize; 2], [u64; 3])>,
) -> Option<Vec<Rating>> {
    let mut all = vec![Vec::new(); players];
    for ([first, second], [losses, draws, wins]) in meetings {
        let [won, lost] = [wins, losses].map(|count| count as f64 + (draws + 1) as f64 / 2.0);
        all[first].push(Meeting { opponent: second, won, lost });
        all[second].push(Meeting { opponent: first, won: lost, lost: won });
    }
    // Each player's place in its group.
    let (mut ratings, mut places) = (vec![Rating::default(); players], vec![None; players]);
    let mut groups = 0..;
    for founder in 0..players {
        if places[founder].is_some() {
            continue;
        }
        let (mut members, mut graph) = (vec![founder], Vec::new());
        places[founder] = Some(0);
        while let Some(&member) = members.get(graph.len()) {
            let mut own = std::mem::take(&mut all[member]);
            for Meeting { opponent, .. } in &mut own {
                *opponent = *places[*opponent].get_or_insert_with(|| {
                    members.push(*opponent);
                    members.len() - 1
                });
            }
            own.sort_by_key(|meeting| meeting.opponent);
            graph.push(own);
        }
        let (strengths, group) = (fit(&graph)?, groups.next()?);
        let has_margins = (2..=MOST_WITH_MARGINS).contains(&members.len());
        let variances =
            if has_margins { variances(&information(&graph, &strengths))? } else { Vec::new() };
        for (place, &member) in members.iter().enumerate() {
            let margin = variances.get(place).map(|variance| Z * K / 2.0 * variance.sqrt());
            ratings[member] = Rating { elo: K / 2.0 * strengths[place], margin, group };
        }
    }
    Some(ratings)
}

/// The chance of beating one who is so much weaker.
fn chance(lead: f64) -> f64 {
    (1.0 + (-lead).exp()).recip()
}

fn centred(mut values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}

/// The logarithms of the strengths, by Newton's method.
fn fit(graph: &[Vec<Meeting>]) -> Option<Vec<f64>> {
    let sums = |strengths: &[f64], term: fn(&Meeting, f64) -> f64| {
        let sum = |(own, strength): (&Vec<Meeting>, &f64)| {
            own.iter().map(|met| term(met, strength - strengths[met.opponent])).sum::<f64>()
        };
        Vec::from_iter(graph.iter().zip(strengths).map(sum))
    };
    // Minus the logarithm of the results' likelihood.
    let misfit = |strengths: &[f64]| -> f64 {
        sums(strengths, |met, lead| met.lost * (lead.max(0.0) + (-lead.abs()).exp().ln_1p()))
            .iter()
            .sum()
    };
    let mut strengths = vec![0.0; graph.len()];
    for _ in 0..MOST_ROUNDS {
        let surplus =
            sums(&strengths, |met, lead| met.won * chance(-lead) - met.lost * chance(lead));
        let surplus = centred(surplus).into_iter().map(|points| [points]).collect();
        let step =
            Laplacian::new(&information(graph, &strengths), FEW_LINKS).solve(surplus, 1e-8)?;
        let step = centred(step.into_flattened());
        let moved = |share: f64| {
            Vec::from_iter(strengths.iter().zip(&step).map(|(from, by)| from + share * by))
        };
        if step.iter().all(|by| by.abs() < 1e-6) {
            return Some(moved(1.0));
        }
        // Far from the answer, a whole step can overshoot. Near it, only rounding tells them apart.
        let worst = misfit(&strengths) * (1.0 + 1e-12);
        strengths = (0..100)
            .map(|halvings| moved(0.5_f64.powi(halvings)))
            .find(|next| misfit(next) <= worst)?;
    }
    None
}

/// The weights whose Laplacian is the Fisher information. None is so small that it cuts a link.
fn information(graph: &[Vec<Meeting>], strengths: &[f64]) -> Vec<Links> {
    let links = |(own, strength): (&Vec<Meeting>, &f64)| {
        let link = |met: &Meeting| {
            let upset = chance(-(strength - strengths[met.opponent]).abs());
            (met.opponent, ((met.won + met.lost) * upset * (1.0 - upset)).max(1e-12))
        };
        own.iter().map(link).collect()
    };
    graph.iter().zip(strengths).map(links).collect()
}

/// The diagonal of the pseudo-inverse: b·x for each b that is 1 at one player, less its mean.
fn variances(graph: &[Links]) -> Option<Vec<f64>> {
    let laplacian = Some(Laplacian::new(graph, MANY_LINKS)).filter(Laplacian::is_exact);
    let laplacian = laplacian.unwrap_or_else(|| Laplacian::new(graph, FEW_LINKS));
    let (players, mean) = (graph.len(), (graph.len() as f64).recip());
    let block = |first: usize| {
        let row = |node| array::from_fn(|i| f64::from(node == (first + i) % players) - mean);
        let columns = Vec::<[f64; BLOCK]>::from_iter((0..players).map(row));
        Some(dot(&laplacian.solve(columns.clone(), 1e-7)?, &columns))
    };
    let blocks =
        |firsts: &[usize]| firsts.iter().map(|&first| block(first)).collect::<Option<Vec<_>>>();
    let firsts = Vec::from_iter((0..players).step_by(BLOCK));
    if firsts.len() < 32 {
        return Some(blocks(&firsts)?.into_flattened());
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares = firsts.chunks(firsts.len().div_ceil(threads));
        let running = Vec::from_iter(shares.map(|share| scope.spawn(|| blocks(share))));
        let done = running.into_iter().map(|thread| thread.join().ok().flatten());
        Some(done.collect::<Option<Vec<_>>>()?.concat().into_flattened())
    })
}
