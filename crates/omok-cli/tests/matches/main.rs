//! `omok match`, `check-engine` and `rate`, with real processes. This program is also the mock engine.

mod believing;
mod check;
mod endings;
mod faults;
mod mock;
mod openings;
mod quirks;
mod rate;
mod real;
mod resume;
mod schedules;
mod settings;
#[path = "../cli/support.rs"]
#[allow(dead_code)]
mod support;

use std::{env, fs, thread};

use serde_json::Value;
use support::{Run, Scratch};

/// The command for a mock engine with these quirks, which `mock.rs` lists.
fn mock(quirks: &str) -> String {
    let program = env::current_exe().unwrap();
    format!("'{}' -q --nocapture --exact {} as-engine {quirks}", program.display(), mock::ENTRY)
}

/// The arguments of a match between mocks called A, B and so on. Unless `flags` say otherwise, they
/// have so much time that no busy machine makes them late.
fn arguments(engines: &[&str], flags: &str) -> Vec<String> {
    let mut args = vec!["match".to_owned()];
    for (name, quirks) in ('A'..).zip(engines) {
        let name = if quirks.starts_with("name=") { String::new() } else { format!("name={name}") };
        args.extend(["--engine".to_owned(), mock(&format!("{name} {quirks}"))]);
    }
    for flag in ["--move-time", "--start-time"].into_iter().filter(|flag| !flags.contains(flag)) {
        args.extend([flag.to_owned(), "100".to_owned()]);
    }
    args.extend(flags.split_whitespace().map(String::from));
    args
}

fn strs(args: &[String]) -> Vec<&str> {
    args.iter().map(String::as_str).collect()
}

struct Played {
    games: Vec<Value>,
    /// Without the times, so that two runs have the same.
    summary: Value,
    timed: Value,
    stderr: String,
}

fn untimed(summary: &Value) -> Value {
    let mut summary = summary.clone();
    for player in summary["players"].as_array_mut().unwrap() {
        (player["mean_ms"], player["longest_ms"]) = (Value::Null, Value::Null);
    }
    summary
}

impl Scratch {
    fn try_match(&self, engines: &[&str], flags: &str) -> Run {
        self.run(&strs(&arguments(engines, flags)))
    }

    /// Plays a match that must go through.
    fn play(&self, engines: &[&str], flags: &str) -> Played {
        let run = self.try_match(engines, &format!("{flags} --format json"));
        assert_eq!(run.code, 0, "{engines:?} {flags}: {run:?}");
        let mut games = run.json_lines();
        let timed = games.pop().unwrap()["summary"].take();
        Played { games, summary: untimed(&timed), timed, stderr: run.stderr }
    }

    /// Plays and saves a match, and sees that the audit and `rate` find the same results in the file.
    fn play_and_audit(&self, engines: &[&str], flags: &str) -> Played {
        let _ = fs::remove_file(self.path("audited.sgf"));
        let played = self.play(engines, &format!("{flags} -o audited.sgf"));
        let audit =
            self.run(&["audit", "--opening", "recorded", "--format", "json", "audited.sgf"]);
        assert_eq!((audit.code, audit.json_lines().len()), (0, played.games.len()), "{audit:?}");
        for (saved, record) in audit.json_lines().iter().zip(self.records("audited.sgf")) {
            let game = played.games.iter().find(|game| game["game"] == number(&record)).unwrap();
            for key in ["black", "white", "moves"] {
                assert_eq!(saved[key], game[key], "{saved} {game}");
            }
            assert_eq!(
                saved["recorded"],
                game["winner"].as_str().unwrap_or("draw"),
                "{saved} {game}"
            );
            assert_eq!(record.root().property("REASON"), game["reason"].as_str());
            if game["reason"] == "five" || game["reason"] == "foul" {
                assert_eq!(
                    (&saved["ending"], &saved["winner"]),
                    (&game["reason"], &game["winner"])
                );
            }
        }
        let rated = self.run(&["rate", "--format", "json", "audited.sgf"]).json_lines().remove(0);
        for key in ["games", "player", "elo", "pentanomial"] {
            assert_eq!(rated[key], played.summary[key], "{key}");
        }
        for player in rated["players"].as_array().unwrap() {
            let mut own = played.timed["players"].as_array().unwrap().iter();
            let own = own.find(|own| own["name"] == player["name"]).unwrap();
            for key in ["identity", "black", "white", "mean_ms", "longest_ms", "overruns"] {
                assert_eq!(player[key], own[key], "{key}");
            }
        }
        played
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn records(&self, name: &str) -> Vec<omok::Record> {
        let file = fs::File::open(self.path(name)).unwrap();
        let entries = omok_formats::records::open(file, name, Default::default()).entries();
        entries.map(|entry| entry.record.unwrap()).collect()
    }

    /// The number, Black and moves of each saved game, in the order of the numbers.
    fn saved(&self, names: &[&str]) -> Vec<(u64, String, String)> {
        let records = names.iter().flat_map(|name| self.records(name));
        let black = |record: &omok::Record| record.player(omok::Color::Black).unwrap().to_owned();
        let mut games =
            Vec::from_iter(records.map(|record| (number(&record), black(&record), moves(&record))));
        games.sort();
        games
    }
}

fn number(record: &omok::Record) -> u64 {
    record.root().property("GAME").unwrap().parse().unwrap()
}

fn moves(record: &omok::Record) -> String {
    use omok_formats::records::{Origin, OutputFormat, write};
    write(record, OutputFormat::Moves, Origin::Bottom).text.trim().to_owned()
}

impl Played {
    fn each(&self, key: &str) -> Vec<&str> {
        self.games.iter().map(|game| game[key].as_str().unwrap_or("null")).collect()
    }

    /// The names of the winners.
    fn winners(&self) -> Vec<&str> {
        fn winner(game: &Value) -> Option<&str> {
            game[game["winner"].as_str()?].as_str()
        }
        self.games.iter().map(|game| winner(game).unwrap_or("nobody")).collect()
    }
}

/// Runs cases side by side, since most of their time is spent waiting.
fn at_once<T: Sync>(cases: &[T], check: impl Fn(&Scratch, &T) + Sync) {
    for cases in cases.chunks(6) {
        thread::scope(|scope| {
            cases.iter().for_each(|case| _ = scope.spawn(|| check(&Scratch::new(), case)))
        });
    }
}

#[track_caller]
fn assert_refused(run: &Run, words: &str) {
    assert!(
        run.code == 2 && run.stdout.is_empty() && run.stderr.contains(words),
        "{words}: {run:?}"
    );
}
