//! The referee's own CPU time a move beside a bare ping-pong over pipes, and its memory over a long
//! match; with `rate`, the time to rate many players. Linux only. `OMOK` may name a built binary.
//!
//! This program is also the instant engine and the bare referee. Both referees make as many moves
//! with the same two engines, so only their own work differs.

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const ROUNDS: usize = 9;
const GAMES: usize = 1000;
/// Every game is called off after so many stones, which is about the length of a real one.
const MOVES: usize = 60;
const LONG_GAMES: usize = 100_000;
const LONG_MOVES: usize = 10;

fn main() -> io::Result<()> {
    match env::args().nth(1).as_deref() {
        Some("engine") => return engine(),
        Some("ping-pong") => return ping_pong(),
        _ => {}
    }
    let omok = env::var_os("OMOK").map_or_else(omok_bench::omok_binary, PathBuf::from);
    let (own, folder) = (env::current_exe()?, tempfile::tempdir()?);
    let file = folder.path().join("games.sgf");
    if env::args().nth(1).as_deref() == Some("rate") {
        return rate(&omok, &file);
    }
    let mut ratios = [const { Vec::new() }; 2];
    let mut bare_times = Vec::new();
    for _ in 0..ROUNDS {
        let bare = own_seconds(Command::new(&own).arg("ping-pong"))?;
        ratios[0].push(own_seconds(&mut referee(&omok, &own, GAMES, MOVES))? / bare);
        let mut full = referee(&omok, &own, GAMES, MOVES);
        full.args(["--game-time", "600", "--memory", "350", "-o"]).arg(&file);
        ratios[1].push(own_seconds(&mut full)? / bare);
        let saved = fs::read_to_string(&file)?;
        assert_eq!(saved.matches("MS[").count(), GAMES * MOVES, "every move was played");
        fs::remove_file(&file)?;
        bare_times.push(bare * 1e6 / (GAMES * MOVES) as f64);
    }
    println!(
        "The referee's own CPU a move: the median of {ROUNDS} rounds, and the range. Target: 1.5x."
    );
    println!("| Bare ping-pong, in microseconds | {} |", spread(&mut bare_times));
    println!("| omok match, as a ratio | {} |", spread(&mut ratios[0]));
    println!("| The same with -o, a game clock and a memory limit | {} |", spread(&mut ratios[1]));

    let mut long = referee(&omok, &own, LONG_GAMES, LONG_MOVES);
    long.args(["--concurrency", "2", "-o"]).arg(&file).stdout(Stdio::piped());
    let mut child = long.spawn()?;
    let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
    // The pipe holds about a thousand lines, so the last look comes while the referee is still there.
    for (games, _) in
        (1..).zip(lines).filter(|(games, _)| [1000, 10_000, LONG_GAMES - 2000].contains(games))
    {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
        println!("| Peak memory after {games} of {LONG_GAMES} games | {} |", peak.trim());
    }
    assert!(child.wait()?.success());
    Ok(())
}

/// Each player has ten games as Black, against someone at most so many places further on.
fn rate(omok: &Path, file: &Path) -> io::Result<()> {
    println!("| Opponents | 300 players | 3,000 players | Ratio |");
    for (opponents, reach) in
        [("The next", 1), ("Within 20", 20), ("Within 100", 100), ("Anyone", usize::MAX)]
    {
        let mut best = [f64::MAX; 2];
        for (players, best) in [300, 3000].into_iter().zip(&mut best) {
            let mut dice = fastrand::Rng::with_seed(1);
            let game = |game: usize| {
                let black = game / 10;
                let white = if reach > players {
                    dice.usize(..players)
                } else {
                    black + dice.usize(1..=reach)
                };
                let winner = if (black < white) == (dice.u8(..10) < 8) { 'B' } else { 'W' };
                format!("(;GM[4]PB[{black}]PW[{white}]RE[{winner}+R];B[hh])\n")
            };
            fs::write(file, String::from_iter((0..10 * players).map(game)))?;
            for _ in 0..5 {
                let start = Instant::now();
                assert!(Command::new(omok).arg("rate").arg(file).output()?.status.success());
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
        println!(
            "| {opponents} | {:.3} s | {:.3} s | {:.0} |",
            best[0],
            best[1],
            best[1] / best[0]
        );
    }
    Ok(())
}

fn referee(omok: &Path, own: &Path, games: usize, moves: usize) -> Command {
    let (mut command, engine) = (Command::new(omok), format!("'{}' engine", own.display()));
    command.args(["match", "--engine", &engine, "--engine", &engine, "--move-time", "60"]);
    command.args(["--games", &games.to_string(), "--draw-after", &moves.to_string()]);
    command
}

fn spread(values: &mut [f64]) -> String {
    values.sort_by(f64::total_cmp);
    format!("{:.2} ({:.2} to {:.2})", values[values.len() / 2], values[0], values[values.len() - 1])
}

/// The CPU time of all of a command's threads, without its children's. The system keeps it until the
/// process is waited for.
fn own_seconds(command: &mut Command) -> io::Result<f64> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    loop {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id()))?;
        let fields = Vec::from_iter(stat.rsplit(") ").next().unwrap_or_default().split(' '));
        if fields[0] == "Z" {
            assert!(child.wait()?.success());
            let ticks = fields[11..13].iter().map(|ticks| ticks.parse::<f64>().expect("a number"));
            return Ok(ticks.sum::<f64>() / 100.0);
        }
        thread::sleep(Duration::from_millis(50));
    }
}

/// Answers at once, and never makes a line.
fn engine() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let (mut line, mut stones) = (String::new(), 0);
    while input.read_line(&mut line)? > 0 {
        match line.split_ascii_whitespace().next() {
            Some("START" | "RESTART") => {
                stones = 0;
                output.write_all(b"OK\n")?;
            }
            Some(request @ ("BEGIN" | "TURN")) => {
                stones += usize::from(request == "TURN");
                // Rows of 12 in pairs of one colour, shifted from row to row.
                let (row, place) = (stones / 12, stones % 12);
                let col = (place / 4 * 4 + [0, 2, 1, 3][place % 4]) ^ (row % 2 * 2);
                output.write_all(format!("{col},{row}\n").as_bytes())?;
                stones += 1;
            }
            Some("END") => break,
            _ => {}
        }
        line.clear();
    }
    Ok(())
}

/// The least that a referee can do: one write and one blocking read a move, with no look at either.
fn ping_pong() -> io::Result<()> {
    let own = env::current_exe()?;
    let start =
        || Command::new(&own).arg("engine").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let (mut engines, mut buffer) = ([start()?, start()?], [0; 64]);
    for turn in 0..GAMES * MOVES {
        let engine = &mut engines[turn % 2];
        engine
            .stdin
            .as_mut()
            .expect("it is piped")
            .write_all(b"INFO time_left 2147483647\r\nTURN 7,7\r\n")?;
        assert!(engine.stdout.as_mut().expect("it is piped").read(&mut buffer)? > 0);
    }
    engines.iter_mut().try_for_each(|engine| engine.wait().map(drop))
}
