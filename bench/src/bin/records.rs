//! Reading and auditing records: beside sgf-parse, across threads, and at a gigabyte.
//!
//! `cargo run --release --manifest-path bench/Cargo.toml --bin records`

use std::{
    fs::{self, File},
    hint::black_box,
    io::{BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
};

use fastrand::Rng;
use omok::{Game, Point, Record, Rule, Size};
use omok_bench::{omok_binary, peak_memory, race, seconds, shared};
use omok_formats::records::{self, Options, Origin, OutputFormat, Reader};

const MEGABYTE: f64 = 1e6;

fn main() {
    let games = generated_games();
    let written = |format| {
        games
            .iter()
            .map(|game| records::write(game, format, Origin::Bottom).text)
            .collect::<String>()
    };
    let real = shared("records/sgf/renju-15x15-iwzq/gomoku_lib.sgf").map(|text| acceptable(&text));
    let sgf = real.clone().unwrap_or_else(|| written(OutputFormat::Sgf));
    let moves = shared("renju/games.txt").unwrap_or_else(|| written(OutputFormat::Moves));
    println!(
        "Input: {} games, under the renju rule\n",
        if real.is_some() { "real" } else { "generated" }
    );

    one_core(&sgf, &moves);
    let (omok, folder) = (omok_binary(), tempfile::tempdir().unwrap());
    let path = |name| folder.path().join(name);
    repeat(&sgf, 100 * MEGABYTE as usize, &path("100MB.sgf"));
    repeat(&moves, 50 * MEGABYTE as usize, &path("50MB.txt"));
    fs::create_dir(path("psq")).unwrap();
    for (number, game) in games.iter().cycle().take(30_000).enumerate() {
        let text = records::write(game, OutputFormat::Psq, Origin::Bottom).text;
        fs::write(path("psq").join(format!("{number}.psq")), text).unwrap();
    }
    for (label, input) in [
        ("100 MB of SGF", "100MB.sgf"),
        ("50 MB of move strings", "50MB.txt"),
        ("30,000 psq files", "psq"),
    ] {
        let run = |threads| audit(&omok, &path(input), threads);
        // Two processes share nothing, so they show what a second core is worth at this moment.
        let mut side_by_side = || {
            thread::scope(|scope| {
                scope.spawn(|| run(1));
                run(1);
            })
        };
        let [one, two, both] = race(15, [&mut || run(1), &mut || run(2), &mut side_by_side]);
        println!(
            "{label}, as JSON: {one:.3} s on one thread, {two:.3} s on two: {:.2}x; two processes gain {:.2}x",
            one / two,
            2.0 * one / both
        );
    }

    repeat(&sgf, 1000 * MEGABYTE as usize, &path("1GB.sgf"));
    let [small, large] = race(
        2,
        [&mut || audit(&omok, &path("100MB.sgf"), 2), &mut || audit(&omok, &path("1GB.sgf"), 2)],
    );
    println!("\n1 GB of SGF: {large:.2} s, which is {:.1}x the time of 100 MB", large / small);
    let memory = |label: &str, arguments: &str, input| {
        let script = format!("'{}' {arguments} '{}'; true", omok.display(), path(input).display());
        let mut peak = None;
        let time = seconds(|| peak = peak_memory(&script));
        let peak =
            peak.map_or("unknown (needs GNU time)".to_owned(), |peak| format!("{peak:.1} MiB"));
        println!("{label}: {time:.2} s, peak memory {peak}");
    };
    memory("1 GB of SGF, audited as JSON", "audit --format json", "1GB.sgf");
    fs::write(path("large.lib"), library()).unwrap();
    memory("A library of 11 million nodes, converted to SGF", "convert", "large.lib");
}

fn one_core(sgf: &str, moves: &str) {
    let (games, _) = read_and_audit(sgf);
    let mut parse = || assert_eq!(sgf_parse::parse(black_box(sgf)).unwrap().len(), games);
    let [ours, theirs] = race(15, [&mut || assert_eq!(read_and_audit(sgf).0, games), &mut parse]);
    let rate = |time: f64| sgf.len() as f64 / MEGABYTE / time;
    println!("SGF, {games} games, {:.1} MB", sgf.len() as f64 / MEGABYTE);
    println!("  omok reads and audits  {:6.1} MB/s", rate(ours));
    println!("  sgf-parse only parses  {:6.1} MB/s: {:.1}x", rate(theirs), theirs / ours);

    let (games, count) = read_and_audit(moves);
    let [time] = race(15, [&mut || assert_eq!(read_and_audit(moves).1, count)]);
    println!(
        "Move strings, {games} games: {:.1} million moves a second\n",
        count as f64 / 1e6 / time
    );
}

/// The numbers of games and of moves.
fn read_and_audit(text: &str) -> (usize, usize) {
    let reader = Reader::new(black_box(text.as_bytes()), "", Options::default()).unwrap();
    let audits = reader.map(|entry| black_box(entry.record.unwrap().audit(Some(Rule::Renju))));
    audits.fold((0, 0), |(games, moves), audit| (games + 1, moves + audit.moves()))
}

/// The games, one a line, that sgf-parse does not reject.
fn acceptable(sgf: &str) -> String {
    sgf.split_inclusive('\n').filter(|game| sgf_parse::parse(game).is_ok()).collect()
}

fn audit(omok: &Path, input: &Path, threads: usize) {
    let mut command = Command::new(omok);
    command.args([
        "audit",
        "--rule",
        "renju",
        "--format",
        "json",
        "--threads",
        &threads.to_string(),
    ]);
    let status = command.arg(input).stdout(Stdio::null()).status().unwrap();
    assert!(matches!(status.code(), Some(0 | 1)));
}

fn repeat(text: &str, bytes: usize, path: &Path) {
    let mut file = BufWriter::new(File::create(path).unwrap());
    for _ in 0..bytes.div_ceil(text.len()) {
        file.write_all(text.as_bytes()).unwrap();
    }
    // Otherwise the system would write it out during the runs.
    file.into_inner().unwrap().sync_all().unwrap();
}

/// Random play near the centre, where stones meet as they do in real games.
fn generated_games() -> Vec<Record> {
    let mut rng = Rng::with_seed(1);
    let game = |_| {
        let mut game = Game::new(Rule::Renju, Size::FIFTEEN);
        while game.outcome().is_none() && game.moves().len() < 60 {
            let _ = game.play(Point::new(rng.u8(3..12), rng.u8(3..12)));
        }
        let mut record = Record::from(&game);
        record.set_rule(None);
        record
    };
    (0..6000).map(game).collect()
}

/// A RenLib tree seven moves deep, with ten replies to every move.
fn library() -> Vec<u8> {
    fn add_replies(depth: u8, bytes: &mut Vec<u8>) {
        for reply in 1..=10 {
            let (has_sibling, is_leaf) = (reply < 10, depth == 6);
            bytes.extend([16 * depth + reply, u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6]);
            if !is_leaf {
                add_replies(depth + 1, bytes);
            }
        }
    }
    let mut bytes = [b"\xffRenLib\xff\x03\x00".as_slice(), &[0xff; 10]].concat();
    add_replies(0, &mut bytes);
    bytes
}
