//! Standings as tables and as JSON, for `match` and `rate` alike.

use std::{collections::HashSet, fmt::Write, time::Duration};

use omok_match::{Error, Hypothesis, Results, Score, Sprt, Standings};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::{output::terminal::harmless, words::games::count};

/// A cross table of more players fits no screen.
const MOST_IN_CROSS_TABLE: usize = 30;

#[derive(Serialize)]
pub struct Report<'a> {
    games: u64,
    left_out: u64,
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
    #[serde(skip)]
    verdict: Result<Option<Hypothesis>, Error>,
    #[serde(skip)]
    unrated: Option<Error>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    identity: Option<&'a str>,
    games: u64,
    score: f64,
    elo: Option<f64>,
    margin: Option<f64>,
    #[serde(flatten, with = "Tally")]
    results: Results,
    forfeits: u64,
    #[serde(with = "Tally")]
    black: Results,
    #[serde(with = "Tally")]
    white: Results,
    mean_ms: Option<f64>,
    longest_ms: Option<f64>,
    overruns: Option<u32>,
    /// From 1.
    group: Option<usize>,
    #[serde(skip)]
    index: usize,
}

#[derive(Serialize)]
#[serde(remote = "Results")]
struct Tally {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl<'a> Report<'a> {
    pub fn new(standings: &'a Standings, sprt: Option<Sprt>) -> Report<'a> {
        let ratings = standings.ratings();
        let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
        let mut players =
            Vec::from_iter(standings.players().iter().enumerate().map(|(index, player)| {
                let rating = ratings
                    .as_ref()
                    .ok()
                    .map(|all| all[index])
                    .filter(|_| player.results.games() > 0);
                let timing = Some(player.timing).filter(|timing| timing.moves > 0);
                Row {
                    name: &player.name,
                    identity: player.identity.as_deref(),
                    games: player.results.games(),
                    score: player.results.points(),
                    elo: rating.map(|rating| rating.elo),
                    margin: rating.and_then(|rating| rating.margin),
                    results: player.results,
                    forfeits: player.forfeits,
                    black: player.by_color[0],
                    white: player.by_color[1],
                    mean_ms: player.timing.mean().map(ms),
                    longest_ms: timing.map(|timing| ms(timing.longest)),
                    overruns: timing.map(|timing| timing.overruns),
                    group: rating.map(|rating| rating.group + 1),
                    index,
                }
            }));
        // Rounding keeps equal players in their order, whatever the last bits say.
        players.sort_by_key(|row| {
            (row.group.unwrap_or(usize::MAX), (row.elo.unwrap_or(0.0) * -1e4).round() as i64)
        });
        let score = standings.score();
        let verdict = sprt.map_or(Ok(None), |sprt| standings.verdict(&sprt));
        Report {
            games: standings.games(),
            left_out: 0,
            players,
            player: score.map(|_| &*standings.players()[0].name),
            elo: score.and_then(|score| score.elo()),
            margin: score.and_then(|score| score.margin()),
            normalized_elo: score.and_then(|score| score.normalized_elo()),
            los: score.and_then(|score| score.los()),
            pentanomial: score
                .map(|score| score.counts().to_vec())
                .filter(|counts| counts.len() == 5),
            llr: sprt.zip(score).map(|(sprt, score)| sprt.llr(&score)),
            accepted: match verdict {
                Ok(Some(Hypothesis::H0)) => Some("H0"),
                Ok(Some(Hypothesis::H1)) => Some("H1"),
                Ok(None) | Err(_) => None,
            },
            standings,
            sprt,
            verdict,
            unrated: ratings.err(),
        }
    }

    pub fn leaving_out(self, left_out: u64) -> Report<'a> {
        Report { left_out, ..self }
    }

    /// Why it lacks its ratings or its verdict, if it does.
    pub fn into_result(self) -> Result<(), Error> {
        self.unrated.map_or(self.verdict.map(drop), Err)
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

    /// As [`Report::brief`], with the engines' colours and times, and a cross table.
    pub fn text(&self) -> String {
        let mut parts = vec![self.brief()];
        if self.players.iter().any(|row| row.overruns.is_some()) {
            parts.push(self.times_table());
        }
        if (3..=MOST_IN_CROSS_TABLE).contains(&self.players.len()) {
            parts.push(self.cross_table());
        }
        if self.left_out > 0 {
            parts.push(format!(
                "{} counted, and {} left out\n",
                count(self.games, "game"),
                self.left_out
            ));
        }
        parts.join("\n")
    }

    /// Who is who among the players that only a number tells apart.
    pub fn legend(&self) -> String {
        let stem = |name: &'a str| name.rsplit_once(" #").map(|(stem, _)| stem);
        let shared =
            HashSet::<&str>::from_iter(self.players.iter().filter_map(|row| stem(row.name)));
        let rows =
            self.players.iter().filter(|row| shared.contains(stem(row.name).unwrap_or(row.name)));
        let lines = rows.filter_map(|row| {
            Some(harmless(&format!("{} is {}", row.name, row.identity?)).into_owned())
        });
        let text = String::from_iter(lines.map(|line| line + "\n"));
        if text.is_empty() { text } else { format!("\n{text}") }
    }

    /// Each player's rank and name, and then these cells, below these heads.
    fn ranked(&self, heads: Vec<String>, cells: impl Fn(&Row<'_>) -> Vec<String>) -> String {
        let mut rows = vec![[vec!["#".to_owned()], heads].concat()];
        for (rank, row) in (1_u64..).zip(&self.players) {
            let mut own =
                [vec![rank.to_string(), harmless(row.name).replace('\t', " ")], cells(row)]
                    .concat();
            own.truncate(rows[0].len());
            rows.push(own);
        }
        aligned(&rows)
    }

    fn table(&self) -> String {
        let heads = [
            "Player", "Games", "Won", "Drawn", "Lost", "Forfeits", "Score", "Elo", "Margin",
            "Group",
        ];
        // For two players, the difference below the table says it better.
        let columns =
            heads.len() - if self.players.len() == 2 { 3 } else { usize::from(self.groups() < 2) };
        self.ranked(heads.map(String::from)[..columns].to_vec(), |row| {
            let Results { wins, draws, losses } = row.results;
            let counts =
                [row.games, wins, draws, losses, row.forfeits].map(|count| count.to_string());
            let group = row.group.map_or("-".into(), |group| group.to_string());
            let rest = [
                tenths(Some(row.score)),
                row.elo.map_or("-".into(), signed),
                tenths(row.margin),
                group,
            ];
            counts.into_iter().chain(rest).collect()
        })
    }

    fn times_table(&self) -> String {
        let heads = ["Player", "As Black", "As White", "Mean ms", "Longest ms", "Overruns"];
        self.ranked(heads.map(String::from).into(), |row| {
            let tally = |Results { wins, draws, losses }| format!("+{wins} ={draws} -{losses}");
            let overruns = row.overruns.map_or("-".into(), |count| count.to_string());
            vec![
                tally(row.black),
                tally(row.white),
                tenths(row.mean_ms),
                tenths(row.longest_ms),
                overruns,
            ]
        })
    }

    /// Each cell has the points of the row's player, and then of the column's.
    fn cross_table(&self) -> String {
        let ranks = (1..=self.players.len()).map(|rank| rank.to_string());
        self.ranked(["Points against".to_owned()].into_iter().chain(ranks).collect(), |row| {
            let cell = |other: &Row<'_>| {
                let own = self.standings.between(row.index, other.index);
                match own.games() {
                    0 => ".".to_owned(),
                    games => format!("{}-{}", own.points(), games as f64 - own.points()),
                }
            };
            self.players.iter().map(cell).collect()
        })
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
            let verdict = match self.verdict {
                Ok(Some(Hypothesis::H0)) => {
                    format!("H0 is accepted: it is not {} Elo stronger", sprt.elo(Hypothesis::H1))
                }
                Ok(Some(Hypothesis::H1)) => format!(
                    "H1 is accepted: it is more than {} Elo stronger",
                    sprt.elo(Hypothesis::H0)
                ),
                Ok(None) => "undecided".to_owned(),
                Err(_) => "these games can give no verdict".to_owned(),
            };
            let _ = writeln!(text, "SPRT: LLR {llr:.2}, bounds {low:.2} and {high:.2}; {verdict}");
        }
        text
    }
}

fn tenths(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.1}"))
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
