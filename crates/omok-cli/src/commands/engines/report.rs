//! Standings as tables and as JSON, for `match` and `rate` alike.

use std::fmt::Write;

use omok_match::{Hypothesis, Score, Sprt, Standings};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::{output::terminal::harmless, words::games::count};

/// A cross table of more players fits no screen.
const MOST_IN_CROSS_TABLE: usize = 30;

#[derive(Serialize)]
pub struct Report<'a> {
    games: u64,
    /// The strongest first.
    players: Vec<Row<'a>>,
    /// The one of two players whom the following keys describe.
    player: Option<&'a str>,
    elo: Option<f64>,
    margin: Option<f64>,
    normalized_elo: Option<f64>,
    los: Option<f64>,
    pentanomial: Option<Vec<u64>>,
    llr: Option<f64>,
    accepted: Option<&'static str>,
    #[serde(skip)]
    standings: &'a Standings,
    #[serde(skip)]
    sprt: Option<Sprt>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    games: u64,
    score: f64,
    elo: Option<f64>,
    margin: Option<f64>,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    /// From 1.
    group: Option<usize>,
    #[serde(skip)]
    index: usize,
}

impl<'a> Report<'a> {
    pub fn new(standings: &'a Standings, sprt: Option<Sprt>) -> Report<'a> {
        let rated = standings.players().iter().zip(standings.ratings()).enumerate();
        let mut players = Vec::from_iter(rated.map(|(index, (player, rating))| Row {
            name: &player.name,
            games: player.results.games(),
            score: player.results.points(),
            elo: (player.results.games() > 0).then_some(rating.elo),
            margin: rating.margin,
            wins: player.results.wins,
            draws: player.results.draws,
            losses: player.results.losses,
            forfeits: player.forfeits,
            group: (player.results.games() > 0).then_some(rating.group + 1),
            index,
        }));
        // Rounding keeps equal players in their order, whatever the last bits say.
        players.sort_by_key(|row| {
            (row.group.unwrap_or(usize::MAX), (row.elo.unwrap_or(0.0) * -1e4).round() as i64)
        });
        let score = standings.score();
        let test = sprt.zip(score);
        Report {
            games: standings.games(),
            players,
            player: score.map(|_| &*standings.players()[0].name),
            elo: score.and_then(|score| score.elo()),
            margin: score.and_then(|score| score.margin()),
            normalized_elo: score.and_then(|score| score.normalized_elo()),
            los: score.and_then(|score| score.los()),
            pentanomial: score
                .map(|score| score.counts().to_vec())
                .filter(|counts| counts.len() == 5),
            llr: test.map(|(sprt, score)| sprt.llr(&score)),
            accepted: test.and_then(|(sprt, score)| sprt.verdict(&score)).map(|verdict| {
                match verdict {
                    Hypothesis::H0 => "H0",
                    Hypothesis::H1 => "H1",
                }
            }),
            standings,
            sprt,
        }
    }

    /// How many groups of players there are that no game links.
    pub fn groups(&self) -> usize {
        self.players
            .chunk_by(|a, b| a.group == b.group)
            .filter(|rows| rows[0].group.is_some())
            .count()
    }

    /// The standings, and for two players the difference between them.
    pub fn brief(&self) -> String {
        let duel = self.standings.score().map(|score| self.duel(&score));
        self.table() + &duel.unwrap_or_default()
    }

    /// As [`Report::brief`], with a cross table.
    pub fn text(&self) -> String {
        match self.players.len() {
            3..=MOST_IN_CROSS_TABLE => self.brief() + "\n" + &self.cross_table(),
            _ => self.brief(),
        }
    }

    fn table(&self) -> String {
        let heads = [
            "#", "Player", "Games", "Won", "Drawn", "Lost", "Forfeits", "Score", "Elo", "Margin",
            "Group",
        ];
        // For two players, the difference below the table says it better.
        let columns =
            heads.len() - if self.players.len() == 2 { 3 } else { usize::from(self.groups() < 2) };
        let mut rows = vec![Vec::from_iter(heads.map(String::from))];
        for (rank, row) in (1_u64..).zip(&self.players) {
            let mut cells = vec![rank.to_string(), harmless(row.name).replace('\t', " ")];
            cells.extend(
                [row.games, row.wins, row.draws, row.losses, row.forfeits]
                    .map(|count| count.to_string()),
            );
            cells.push(format!("{:.1}", row.score));
            cells.push(row.elo.map_or("-".into(), signed));
            cells.push(row.margin.map_or("-".into(), |margin| format!("{margin:.1}")));
            cells.push(row.group.map_or("-".into(), |group| group.to_string()));
            rows.push(cells);
        }
        rows.iter_mut().for_each(|row| row.truncate(columns));
        aligned(&rows)
    }

    /// Each cell has the points of the row's player, and then of the column's.
    fn cross_table(&self) -> String {
        let ranks = (1..=self.players.len()).map(|rank| rank.to_string());
        let mut rows = vec![Vec::from_iter(
            ["#".to_owned(), "Points against".to_owned()].into_iter().chain(ranks),
        )];
        for (rank, row) in (1_u64..).zip(&self.players) {
            let cell = |other: &Row<'_>| {
                let own = self.standings.between(row.index, other.index);
                match own.games() {
                    0 => ".".to_owned(),
                    games => format!("{}-{}", own.points(), games as f64 - own.points()),
                }
            };
            let name = harmless(row.name).replace('\t', " ");
            rows.push(
                [rank.to_string(), name].into_iter().chain(self.players.iter().map(cell)).collect(),
            );
        }
        aligned(&rows)
    }

    fn duel(&self, score: &Score) -> String {
        let [first, second] = [0, 1].map(|index| harmless(&self.standings.players()[index].name));
        let mut text = format!("\n{first} against {second}: ");
        let _ = match (self.elo, self.margin) {
            (Some(elo), Some(margin)) => write!(text, "Elo {} +/- {margin:.1}", signed(elo)),
            (Some(elo), None) => write!(text, "Elo {}, with no margin", signed(elo)),
            (None, _) => write!(text, "no Elo, as one has every point"),
        };
        text.extend(self.los.map(|los| format!(", LOS {:.1}%", los * 100.0)));
        text.push('\n');
        if let counts @ [zero, half, one, more, two] = score.counts() {
            let _ = write!(
                text,
                "Pairs with 0, 0.5, 1, 1.5 and 2 points: {zero}, {half}, {one}, {more}, {two}"
            );
            let loose = self.games - 2 * counts.iter().sum::<u64>();
            text.extend((loose > 0).then(|| format!(" (and {} in no pair)", count(loose, "game"))));
            text.push('\n');
        }
        if let Some((sprt, llr)) = self.sprt.zip(self.llr) {
            let [low, high] =
                [Hypothesis::H0, Hypothesis::H1].map(|hypothesis| sprt.bound(hypothesis));
            let verdict = match sprt.verdict(score) {
                Some(Hypothesis::H0) => {
                    format!("H0 is accepted: it is not {} Elo stronger", sprt.elo(Hypothesis::H1))
                }
                Some(Hypothesis::H1) => format!(
                    "H1 is accepted: it is more than {} Elo stronger",
                    sprt.elo(Hypothesis::H0)
                ),
                None => "undecided".to_owned(),
            };
            let _ = writeln!(text, "SPRT: LLR {llr:.2}, bounds {low:.2} and {high:.2}; {verdict}");
        }
        text
    }
}

/// With its sign, and never `-0.0`.
fn signed(elo: f64) -> String {
    format!("{:+.1}", (elo * 10.0).round() / 10.0 + 0.0)
}

/// The second column goes to the left, and the others to the right.
fn aligned(rows: &[Vec<String>]) -> String {
    let widths = Vec::from_iter(
        (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col].width()).max().unwrap_or(0)),
    );
    let line = |row: &Vec<String>| {
        let cell = |(col, cell): (usize, &String)| {
            let gap = " ".repeat(widths[col] - cell.width());
            if col == 1 { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        };
        Vec::from_iter(row.iter().enumerate().map(cell)).join("  ") + "\n"
    };
    rows.iter().map(line).collect()
}
