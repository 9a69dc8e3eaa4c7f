//! Join or cut any two files: the games are all there, or an entry says why not.

use std::{fs, path::Path};

use omok::{Color, Record};
use omok_formats::{
    input::Form,
    records::{Entry, Options, Reader},
};

use crate::{entries, moves, outline};

/// What a file gives: its games, and what is said about it.
#[derive(Debug, Default)]
struct Reading {
    games: Vec<String>,
    complaints: usize,
}

fn read(bytes: &[u8]) -> Reading {
    let Ok(reader) = Reader::new(bytes, "", Options::default()) else {
        return Reading { games: Vec::new(), complaints: 1 };
    };
    let mut reading = Reading::default();
    for Entry { record, warnings, .. } in reader {
        reading.complaints += warnings.len() + usize::from(record.is_err());
        reading.games.extend(record.as_ref().ok().map(summary));
    }
    reading.games.sort();
    reading
}

/// Names count by their ASCII only, since a file has one encoding.
fn summary(record: &Record) -> String {
    let players = Color::ALL.map(|color| record.player(color).filter(|name| name.is_ascii()));
    let facts = (record.size(), record.rule(), record.recorded(), record.nodes().len());
    format!("{players:?} {facts:?} {}", moves(record))
}

struct File {
    name: String,
    bytes: Vec<u8>,
    format: Form,
    alone: Reading,
}

/// Every fixture that its content alone shows to be a record.
fn files() -> Vec<File> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/fixtures");
    let paths = ["read", "written", "odd"]
        .into_iter()
        .flat_map(|part| fs::read_dir(folder.join(part)).unwrap());
    let file = |path: std::path::PathBuf| {
        let bytes = fs::read(&path).unwrap();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        Some(File {
            name,
            format: Reader::new(&*bytes, "", Options::default()).ok()?.form(),
            alone: read(&bytes),
            bytes,
        })
    };
    let mut files = Vec::from_iter(paths.filter_map(|path| file(path.unwrap().path())));
    // Nothing shows whether the names above a sheet belong to it or to the game before.
    files.retain(|file| file.format != Form::Sheet);
    files.sort_by(|a, b| a.name.cmp(&b.name));
    assert!(files.len() >= 40);
    files
}

/// A move that a joint or a cut has spoilt is reported by the audit.
fn spoilt(games: &[String]) -> usize {
    games.iter().map(|game| game.matches('!').count()).sum()
}

fn check(failures: Vec<String>) {
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(12)].join("\n")
    );
}

#[test]
fn two_files_that_are_joined_give_all_their_games_or_say_why_not() {
    let (files, mut failures, mut rng) = (files(), Vec::new(), fastrand::Rng::with_seed(13));
    for (a, b) in files.iter().flat_map(|a| files.iter().map(move |b| (a, b))) {
        let mut all = [&a.alone.games[..], &b.alone.games].concat();
        all.sort();
        for glue in ["", rng.choice(["\n", "\r\n\r\n\u{feff}"]).unwrap()] {
            let joined = read(&[&a.bytes, glue.as_bytes(), &b.bytes].concat());
            let says_more = joined.complaints > 0 || spoilt(&joined.games) > spoilt(&all);
            // Whole text files of one form on lines of their own leave no excuse.
            let is_sound = |file: &File| {
                file.alone.complaints == 0
                    && file.format != Form::RenLib
                    && !file.bytes.ends_with(b"\0")
            };
            let must_be_read =
                !glue.is_empty() && a.format == b.format && is_sound(a) && is_sound(b);
            // Any bytes go on with a tree that was cut off.
            if joined.games != all && a.name != "cut.lib" && (must_be_read || !says_more) {
                failures.push(format!("{} + {glue:?} + {}: {joined:?}", a.name, b.name));
            }
        }
    }
    check(failures);
}

#[test]
fn a_file_that_is_cut_anywhere_gives_whole_games_or_says_why_not() {
    let mut failures = Vec::new();
    // Move strings, and moves without a header, have no end that could be missed.
    for file in files().iter().filter(|file| !file.format.is_typed() && file.format != Form::Csv) {
        let whole = outline(&file.bytes, "");
        for length in 0..file.bytes.len() {
            let part = &file.bytes[..length];
            // A library without moves, and a psq file with the end code 0, are whole.
            let is_whole = file.format == Form::RenLib && length == 20 || part.ends_with(b"\n0");
            if read(part).complaints == 0
                && !is_whole
                && spoilt(&outline(part, "")) == 0
                && !whole.starts_with(&outline(part, ""))
            {
                failures.push(format!("{} cut at {length}: {:?}", file.name, outline(part, "")));
            }
        }
    }
    check(failures);
}

#[test]
fn a_file_that_is_joined_to_a_cut_one_gives_all_its_games_or_says_why_not() {
    let (files, mut failures, mut rng) = (files(), Vec::new(), fastrand::Rng::with_seed(14));
    for _ in 0..8000 {
        let [a, b] = [(); 2].map(|()| rng.choice(&files).unwrap());
        let (part, glue) =
            (&a.bytes[..rng.usize(..a.bytes.len())], rng.choice(["", "\n"]).unwrap());
        let joined = read(&[part, glue.as_bytes(), &b.bytes].concat());
        // Text that runs into a name line becomes part of the name.
        let play = |game: &String| game.split_once("] (").unwrap().1.to_owned();
        let is_there = b
            .alone
            .games
            .iter()
            .all(|game| joined.games.iter().any(|other| play(other) == play(game)));
        // These have no sign of their start, and so can run on from a name, a move or a node.
        let runs_on = glue.is_empty() && (b.format.is_typed() || a.name == "link.txt")
            || a.format == Form::RenLib;
        if !is_there && joined.complaints == 0 && spoilt(&joined.games) == 0 && !runs_on {
            let end = String::from_utf8_lossy(&part[part.len().saturating_sub(20)..]);
            failures.push(format!("{} to {end:?} + {glue:?} + {}: {joined:?}", a.name, b.name));
        }
    }
    check(failures);
}

#[test]
fn another_form_is_refused_where_it_starts_and_the_games_before_it_are_read() {
    let parts = [
        "(;B[aa])\n",
        "Piskvorky 15x15, 0:0, 0\n1,1,0\na\nb\n-1\n",
        "a15b14c13\n",
        "1,a=[b,w,+,1F,,]\n",
        "{\"omok\":1,\"moves\":[\"a15\"]}\n",
    ];
    for (first, second) in
        parts.iter().flat_map(|a| parts.iter().filter(move |b| a != *b).map(move |b| (a, b)))
    {
        let found = entries(first.repeat(2) + second, "");
        let lines = Vec::from_iter(
            found.iter().map(|entry| entry.record.as_ref().err().map(|error| error.line())),
        );
        let joint = 2 * first.lines().count() as u64 + 1;
        assert!(
            matches!(lines[..], [None, None, Some(Some(line)), ..] if line == joint),
            "{first}{second}{lines:?}"
        );
    }
}

#[test]
fn words_around_games_accuse_nobody() {
    let games = [
        "(;B[hh])\n",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n",
        "[GameType \"61,15\"]\n\n1. h8 1-0\n",
        "<database><games><game><move>h8</move></game></games></database>\n",
    ];
    for game in games {
        assert_eq!(
            outline(format!("Round one\n{game}Thanks for playing.\nSee you!\n"), ""),
            ["h8"]
        );
    }
}

#[test]
fn another_encoding_after_utf16_is_an_error() {
    let first = Vec::from_iter("\u{feff}(;B[aa])\n".encode_utf16().flat_map(u16::to_le_bytes));
    let second = "\u{feff}(;B[hh];W[ii])\n";
    for second in [second.into(), Vec::from_iter(second.encode_utf16().flat_map(u16::to_be_bytes))]
    {
        let found = outline([&first[..], &second].concat(), "");
        assert!(found.len() == 2 && found[1].starts_with("line 2: "), "{found:?}");
    }
}
