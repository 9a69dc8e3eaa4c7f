//! What a match prints: its games in the order of their numbers, and on a terminal a live table below.

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use omok::Color;
use omok_match::{FinishedGame, Match, Reason, Sprt, Standings};
use serde::Serialize;

use super::{report::Report, setup::Format};
use crate::output::{self, terminal::harmless};

/// How often the live table is drawn, at most.
const REFRESH: Duration = Duration::from_millis(200);

#[derive(Serialize)]
struct Line<'a> {
    game: u64,
    black: &'a str,
    white: &'a str,
    winner: Option<&'static str>,
    reason: &'static str,
    moves: usize,
    detail: Option<&'a str>,
}

#[derive(Serialize)]
struct Summary<'a> {
    summary: Report<'a>,
}

pub struct Screen {
    format: Format,
    sprt: Option<Sprt>,
    /// The lines of games that finished before an earlier one.
    waiting: BTreeMap<u64, String>,
    /// The table, and when it is next due.
    live: Option<(ProgressBar, Instant)>,
}

impl Screen {
    pub fn new(format: Format, sprt: Option<Sprt>, contest: &Match) -> Screen {
        let live = io::stderr().is_terminal().then(|| {
            let (bar, count) = match contest.total_games() {
                Some(games) => (ProgressBar::new(games), "{pos} of {len} games"),
                None => (ProgressBar::no_length(), "{pos} games"),
            };
            let style = ProgressStyle::with_template(&format!(
                "\n{{msg}}\n{{spinner}} {count}, {{elapsed}}"
            ));
            let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
            bar.enable_steady_tick(REFRESH);
            (bar.with_finish(ProgressFinish::AndClear), Instant::now())
        });
        let mut screen = Screen { format, sprt, waiting: BTreeMap::new(), live };
        screen.draw(contest.standings());
        screen
    }

    pub fn show(
        &mut self,
        game: &FinishedGame,
        standings: &Standings,
        earliest_unfinished: Option<u64>,
    ) -> io::Result<()> {
        let line = match self.format {
            Format::Plain => sentence(game),
            Format::Json => serde_json::to_string(&Line {
                game: game.number(),
                black: game.player(Color::Black),
                white: game.player(Color::White),
                winner: game.winner().map(Color::name),
                reason: game.reason().name(),
                moves: moves(game),
                detail: game.detail(),
            })?,
        };
        self.waiting.insert(game.number(), line);
        self.draw(standings);
        self.print_below(earliest_unfinished.unwrap_or(u64::MAX))
    }

    pub fn finish(mut self, standings: &Standings, is_complete: bool) -> io::Result<()> {
        self.live.take().into_iter().for_each(|(bar, _)| bar.finish_and_clear());
        self.print_below(u64::MAX)?;
        let report = Report::new(standings, self.sprt);
        match self.format {
            _ if !is_complete && standings.games() == 0 => Ok(()),
            Format::Plain => write!(output::stdout(), "\n{}", report.text()),
            Format::Json => {
                writeln!(
                    output::stdout(),
                    "{}",
                    serde_json::to_string(&Summary { summary: report })?
                )
            }
        }
    }

    fn draw(&mut self, standings: &Standings) {
        let Some((bar, due)) = &mut self.live else { return };
        bar.set_position(standings.games());
        if Instant::now() >= *due {
            bar.set_message(Report::new(standings, self.sprt).brief());
            // Games that end together must not leave the table stale, so only a costly one waits.
            *due = Instant::now()
                + REFRESH * u32::from(standings.games() > 10 * bar.elapsed().as_secs() + 100);
        }
    }

    fn print_below(&mut self, number: u64) -> io::Result<()> {
        let mut text = String::new();
        while let Some(line) = self.waiting.first_entry().filter(|line| *line.key() < number) {
            text += &line.remove();
            text.push('\n');
        }
        let print = || output::stdout().write_all(text.as_bytes());
        match &self.live {
            Some((bar, _)) if io::stdout().is_terminal() => bar.suspend(print),
            _ => print(),
        }
    }
}

fn moves(game: &FinishedGame) -> usize {
    game.record().main_line().len() - 1
}

fn sentence(game: &FinishedGame) -> String {
    let (black, white) = (game.player(Color::Black), game.player(Color::White));
    let (number, moves, detail) = (game.number(), moves(game), game.detail().unwrap_or_default());
    let ending = match (game.winner().map(|color| game.player(color)), game.reason()) {
        (None, _) => format!("drawn, as {detail}"),
        (Some(winner), Reason::Five) => format!("{winner} won with five at move {moves}"),
        (Some(winner), Reason::Foul) => format!("{winner} won by a foul at move {moves}: {detail}"),
        (Some(winner), reason) => {
            format!("{winner} won by forfeit ({}) at move {}: {detail}", reason.name(), moves + 1)
        }
    };
    harmless(&format!("Game {number}, {black} v {white}: {ending}")).into_owned()
}
