//! The match file: `--resume`, and the stored form.

use std::{fs, thread, time::Duration};

use crate::{
    Scratch, assert_refused, at_once,
    endings::{spawn, wait_until},
    support::project,
};

const ENGINES: [&str; 2] = ["", "weak"];

#[test]
fn killing_the_referee_at_random_moments_loses_no_game_and_counts_none_twice() {
    let flags = "--games 240 --size 7 --seed 5";
    let whole = Scratch::new();
    let expected = whole.play(&["", ""], &format!("{flags} -o games.sgf"));
    at_once(&["games.sgf", "games.jsonl"], |scratch, name| {
        let flags = format!("{flags} --concurrency 3 -o {name} --resume");
        let (mut dice, mut kills, mut kept) =
            (fastrand::Rng::with_seed(name.len() as u64), 0, Vec::new());
        let content = || fs::read(scratch.path(name)).unwrap_or_default();
        let lines = || content().iter().filter(|&&byte| byte == b'\n').count();
        while lines() < 180 {
            let (mut referee, goal) =
                (spawn(scratch, &["", ""], &flags), lines() + dice.usize(..12));
            wait_until("more games are saved", || lines() >= goal);
            thread::sleep(Duration::from_micros(dice.u64(..20_000)));
            referee.kill().unwrap();
            referee.wait().unwrap();
            kills += 1;
            let mut saved = content();
            assert!(saved.starts_with(&kept), "a saved game has changed");
            // A kill can hardly tear one write, but a full disk or a power cut can.
            if dice.bool() && saved.len() > kept.len() {
                saved.truncate(saved.len() - dice.usize(1..200));
                scratch.write(name, &saved);
            }
            saved.truncate(saved.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
            kept = saved;
        }
        assert_eq!(
            scratch.play(&["", ""], &flags).summary,
            expected.summary,
            "after {kills} kills"
        );
        assert_eq!(scratch.saved(&[name]), whole.saved(&["games.sgf"]));
    });
}

#[test]
fn a_file_that_is_cut_anywhere_is_made_whole() {
    let scratch = Scratch::new();
    let flags = "--games 2 --size 7 -o games.sgf --resume";
    let (summary, whole) = (scratch.play(&ENGINES, flags).summary, scratch.read("games.sgf"));
    let (games, first) = (scratch.saved(&["games.sgf"]), whole.find('\n').unwrap());
    for length in [
        0,
        1,
        9,
        first - 1,
        first,
        first + 1,
        first + 2,
        whole.len() - 2,
        whole.len() - 1,
        whole.len(),
    ] {
        scratch.write("games.sgf", &whole[..length]);
        assert_eq!(scratch.play(&ENGINES, flags).summary, summary, "{length}");
        assert_eq!(scratch.saved(&["games.sgf"]), games, "{length}");
    }
}

#[test]
fn only_the_missing_games_are_played_and_a_match_may_grow() {
    let scratch = Scratch::new();
    scratch.play(&ENGINES, "--games 4 --seed 1 -o games.sgf");
    let whole = scratch.read("games.sgf");
    let lines = Vec::from_iter(whole.lines());
    scratch.write("games.sgf", format!("{}\r\n\r\n{}\r\n", lines[3], lines[0]));
    let played = scratch.play(&ENGINES, "--games 6 --seed 1 -o games.sgf --resume --concurrency 2");
    assert_eq!(Vec::from_iter(played.games.iter().map(|game| game["game"].clone())), [2, 3, 5, 6]);
    assert_eq!(played.summary["pentanomial"], serde_json::json!([0, 0, 0, 0, 3]));
}

#[test]
fn other_settings_and_other_files_are_refused_and_nothing_is_changed() {
    let scratch = Scratch::new();
    scratch.play(&ENGINES, "--games 4 -o games.sgf");
    let whole = scratch.read("games.sgf");
    assert_refused(&scratch.try_match(&ENGINES, "--games 4 -o games.sgf"), "give --resume");
    for (flags, words) in [
        ("--rule renju", "(rule)"),
        ("--size 19", "(size)"),
        ("--move-time 99", "(clocks)"),
        ("--set 2:tolerance=2", "(clocks)"),
        ("--seed 1", "(openings)"),
        ("--opening swap2", "(openings)"),
        ("--draw-after 200", "(draw-after)"),
        ("--set 1:info.max_depth=1", "(options)"),
        ("--memory 500", "(options)"),
        ("--set 1:env.X=1", "(engines)"),
        ("--set 1:name=C", "(names)"),
        ("--shard 1/2", "(shard)"),
        ("--sprt 0,5", "(sprt)"),
        ("--games 2", "line 3: this match has no such game 3"),
    ] {
        assert_refused(
            &scratch.try_match(&ENGINES, &format!("{flags} -o games.sgf --resume")),
            words,
        );
    }
    assert_refused(&scratch.try_match(&["", ""], "-o games.sgf --resume"), "(engines)");
    assert_eq!(scratch.read("games.sgf"), whole);
    for (content, words) in [
        (whole.repeat(2), "line 5: game 1 is there twice"),
        (whole.replace("MATCH[1]", "MATCH[2]"), "version \"2\""),
        (whole.replacen("RE[B+]", "RE[W+]", 1), "line 1: its result is missing or wrong"),
        (whole.replacen(")\n", "\n", 1), "line 1"),
        ("(;FF[4]GM[4];B[hh])".to_owned(), "omok match did not save this game"),
        ("My notes".to_owned(), "line 1"),
    ] {
        scratch.write("other.sgf", &content);
        assert_refused(&scratch.try_match(&ENGINES, "--games 4 -o other.sgf --resume"), words);
        assert_eq!(scratch.read("other.sgf"), content);
    }
}

#[test]
fn two_runs_cannot_share_a_file() {
    let (scratch, engines) = (Scratch::new(), ["fault=hang pulse=engine", ""]);
    let mut first = spawn(&scratch, &engines, "-o games.sgf --resume");
    wait_until("the first run has begun", || scratch.path("engine").exists());
    let second = scratch.try_match(&engines, "-o games.sgf --resume");
    first.kill().unwrap();
    first.wait().unwrap();
    assert_refused(&second, "cannot write games.sgf");
}

/// The files were saved by the first release. They must resume for good, which also pins the seeded
/// openings and the digests of the settings.
#[test]
fn files_of_version_1_resume() {
    let scratch = Scratch::new();
    let program = std::env::current_exe().unwrap();
    let copy = scratch.path(&format!("mock{}", std::env::consts::EXE_SUFFIX));
    // A link, where it can be made, cannot be busy being written when it is run.
    #[cfg(unix)]
    std::os::unix::fs::symlink(program, copy).unwrap();
    #[cfg(not(unix))]
    fs::copy(program, copy).unwrap();
    for name in ["match-1.sgf", "match-1.jsonl"] {
        let fixture = project(&format!("crates/omok-cli/tests/fixtures/matches/{name}"));
        let engine = |quirks| {
            format!("./mock -q --nocapture --exact {} as-engine {quirks}", crate::mock::ENTRY)
        };
        let (first, second) = (engine("name=A"), engine("name=B weak says=9,9 at=5"));
        let flags = "--size 9 --seed 7 --game-time 100 --increment 1 --start-time 100 --resume --format json";
        let run = |games| {
            let args =
                ["match", "--engine", &first, "--engine", &second, "-o", name, "--games", games];
            scratch.run(&Vec::from_iter(args.into_iter().chain(flags.split(' '))))
        };
        scratch.write(name, fs::read(fixture).unwrap());
        let run = run("4");
        let lines = run.json_lines();
        assert_eq!((lines.len(), &lines[0]["game"]), (2, &4.into()), "{run:?}");
        assert_eq!(lines[1]["summary"]["pentanomial"], serde_json::json!([0, 0, 0, 0, 2]));
        let games = scratch.saved(&[name]);
        assert_eq!(games[2].2[..8], games[3].2[..8], "the pair has one opening");
    }
}

/// A new match must describe an engine as the saved one does, or it would be another player.
#[test]
fn files_that_name_their_engines_keep_their_meaning() {
    let (scratch, file) =
        (Scratch::new(), project("crates/omok-cli/tests/fixtures/matches/match-1-engines.sgf"));
    let second =
        scratch.run(&["rate", "--format", "json", &file]).json_lines()[0]["players"][1].take();
    let settings = "env.KEY=#1c2dd9d91907 info.max_depth=4";
    let identity =
        format!("python3 examples/engines/tiny.py {settings}, version 1, program d6686f8f");
    assert_eq!((&second["identity"], &second["longest_ms"]), (&identity.into(), &1.617.into()));
    let played =
        scratch.play(&ENGINES, "--draw-after 1 --set info.max_depth=4 --set env.KEY=private");
    assert!(played.summary["players"][0]["identity"].as_str().unwrap().contains(settings));
}
