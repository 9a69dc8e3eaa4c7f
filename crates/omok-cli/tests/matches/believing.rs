//! What keeps a result true: who played, what is charged to whom, and when there is no verdict.

use crate::{Scratch, assert_refused, at_once, mock};

#[test]
fn taking_in_the_settings_is_charged_to_no_move_and_no_game() {
    let tight = "--draw-after 4 --memory 500 --tolerance 0 --set 1:move-time=1.5";
    let cases = [
        ("", "--set 1:game-time=1.5"),
        ("restart=UNKNOWN", ""),
        ("about=", "--set 1:game-time=1.5"),
        ("", "--set 1:info.hash_size=1 --games 1"),
    ];
    at_once(&cases, |scratch, (quirks, flags)| {
        let played =
            scratch.play(&[&format!("allocates=2000 {quirks}"), ""], &format!("{tight} {flags}"));
        assert!(played.each("reason").iter().all(|&reason| reason == "draw"), "{quirks} {flags}");
    });
}

#[test]
fn two_builds_of_one_name_keep_their_results_in_either_order() {
    let cases = [
        (["name=X", "name=X weak"], ["", ""]),
        (
            ["name=X fault=hang at=3", "name=X fault=hang at=3"],
            [
                "--set 2:move-time=0.05 --set 1:move-time=0.06",
                "--set 1:move-time=0.05 --set 2:move-time=0.06",
            ],
        ),
        (["name=X", "name=X"], ["--set 1:info.depth=1", "--set 2:info.depth=1"]),
    ];
    at_once(&cases, |scratch, ([first, second], flags)| {
        let played = [([*first, *second], 0), ([*second, *first], 1)].map(|(engines, run)| {
            scratch.play(
                &engines,
                &format!("--size 9 --seed {run} --tolerance 0.5 {} -o {run}.sgf", flags[run]),
            )
        });
        let rated =
            scratch.run(&["rate", "--format", "json", "0.sgf", "1.sgf"]).json_lines().remove(0);
        let score = |summary: &serde_json::Value, key: &str, value: &serde_json::Value| {
            let mut players = summary["players"].as_array().unwrap().iter();
            players.find(|player| player[key] == *value).unwrap().clone()
        };
        let one = score(&played[0].summary, "name", &"X".into());
        let again = score(&played[1].summary, "name", &"X #2".into());
        assert_eq!(one["identity"], again["identity"]);
        assert_eq!(rated["players"].as_array().unwrap().len(), 2);
        let sum = one["score"].as_f64().unwrap() + again["score"].as_f64().unwrap();
        assert_eq!(score(&rated, "identity", &one["identity"])["score"], sum);
    });
}

#[test]
fn a_record_says_who_played_when_and_how_and_nothing_private() {
    let scratch = Scratch::new();
    let flags = "--games 1 --game-time 90 --increment 0.5 --set 2:move-time=7 \
        --set env.TOKEN=secret-1 --set info.key=secret-2 --set info.max_depth=4";
    scratch.play_and_audit(&["reports version=2.1 -- --password=secret-3 secret-4", "weak"], flags);
    let (text, record) = (scratch.read("audited.sgf"), scratch.records("audited.sgf").remove(0));
    let folder = std::env::current_exe().unwrap().parent().unwrap().display().to_string();
    assert!(!text.contains("secret") && !text.contains(&folder), "{text}");
    let fact = |key| record.root().property(key).unwrap();
    for part in ["/matches-", "--password=#", "env.TOKEN=#", "info.max_depth=4"] {
        assert!(fact("BENGINE").contains(part), "{text}");
    }
    assert_eq!((fact("BVERSION"), fact("BPROGRAM").len(), fact("DT").len()), ("2.1", 8, 10));
    let control = |limit| {
        format!("90 s a game, 0.5 s added a move, {limit} s a move, 1 s of tolerance a game")
    };
    assert_eq!(fact("OT"), format!("Black: {}; White: {}", control(100), control(7)));
    let comments = [1, 2, 3].map(|number| record.comment(number));
    assert_eq!(comments, [Some("move 1]".into()), None, Some("move 2]".into())]);
}

/// A script that runs a mock stands for a program, since a line added to it is a rebuild.
#[cfg(unix)]
#[test]
fn a_rebuilt_engine_neither_resumes_nor_plays_on() {
    let scratch = Scratch::new();
    let script = format!("exec {}\n", mock("name=A restart=UNKNOWN"));
    let other = mock("name=B weak");
    let run = |games| {
        let flags = [
            "--move-time",
            "100",
            "--start-time",
            "100",
            "-o",
            "games.sgf",
            "--resume",
            "--games",
            games,
        ];
        scratch
            .run(&[&["match", "--engine", "sh engine.sh", "--engine", &other], &flags[..]].concat())
    };
    scratch.write("engine.sh", &script);
    assert_eq!(run("2").code, 0);
    let saved = scratch.read("games.sgf");
    scratch.write("engine.sh", format!("{script}# rebuilt\n"));
    assert_refused(&run("4"), "line 1: A has been rebuilt");
    assert_eq!(scratch.read("games.sgf"), saved);
    scratch.write("engine.sh", &script);
    assert_eq!(run("4").code, 0, "the same build, made again");

    std::fs::remove_file(scratch.path("games.sgf")).unwrap();
    scratch.write("engine.sh", format!("sleep 0.1; echo >> engine.sh; {script}"));
    let stopped = run("4");
    assert!(
        stopped.code == 2 && stopped.stderr.contains("rebuilt during the match"),
        "{stopped:?}"
    );
    assert_eq!(scratch.records("games.sgf").len(), 1);
}

#[cfg(unix)]
#[test]
fn a_rebuild_is_seen_behind_options_and_wrappers_and_a_log_is_none() {
    use std::{fs, os::unix::fs::PermissionsExt};

    at_once(
        &["sh -e bot", "env -u UNSET ./bot", "sh wrapper.sh", "./bot bot.log"],
        |scratch, command| {
            let (script, other) = (
                format!("#!/bin/sh\necho >> bot.log\nexec {}\n", mock("name=A")),
                mock("name=B weak"),
            );
            scratch
                .write("bot", &script)
                .write("wrapper.sh", "exec \"$(dirname \"$0\")/bot\"")
                .write("bot.log", "");
            fs::set_permissions(scratch.path("bot"), fs::Permissions::from_mode(0o755)).unwrap();
            let run = |games| {
                let flags = format!(
                    "--move-time 100 --start-time 100 -o games.sgf --resume --games {games}"
                );
                scratch.run(&Vec::from_iter(
                    ["match", "--engine", command, "--engine", &other]
                        .into_iter()
                        .chain(flags.split(' ')),
                ))
            };
            assert_eq!([run(2).code, run(4).code], [0; 2], "{command}");
            scratch.write("bot", format!("{script}# rebuilt\n"));
            assert_refused(&run(6), "A has been rebuilt");
        },
    );
}

#[test]
fn a_converted_copy_never_takes_the_place_of_the_match_file() {
    let scratch = Scratch::new();
    scratch.play(&["", "weak crashes-with=4"], "--games 4 --size 9 --seed 1 -o match.sgf");
    assert_eq!(scratch.run(&["convert", "match.sgf", "--to", "psq", "-o", "copy/"]).code, 0);
    let [alone, both] = [&["match.sgf"][..], &["copy", "match.sgf"]].map(|files| {
        scratch.run(&[&["rate", "--format", "json"], files].concat()).json_lines().remove(0)
    });
    assert_eq!((&both["players"], &both["left_out"]), (&alone["players"], &4.into()));
    assert_eq!(both["players"][1]["forfeits"], 2);
    assert!(!scratch.read("match.sgf").contains("standard error"));
}

#[test]
fn forfeits_and_repeats_give_a_test_no_verdict() {
    let cases = [
        (["", "fault=exit"], "--seed 1", "0,10", "B has forfeited"),
        (["", "weak crashes-with=4"], "--seed 1", "0,10", "10 of the 20 games were forfeits"),
        (
            ["", "weak crashes-with=4"],
            "--seed 1",
            "0,900",
            "games were forfeits; in the last forfeit, B exited",
        ),
        (["", "weak"], "", "0,10", "only 2 of the 12 games differ"),
        (["", "weak"], "--openings book.txt", "0,10", "only 8 of the 18 games differ"),
    ];
    at_once(&cases, |scratch, (engines, flags, bounds, cause)| {
        scratch.write("book.txt", "0,0\n1,1\n0,2\n2,1\n");
        let flags = format!("--size 9 --sprt {bounds} {flags} -o games.sgf --resume --format json");
        let played = scratch.try_match(engines, &flags);
        let saved = scratch.read("games.sgf");
        let rated = scratch.run(&["rate", "--sprt", bounds, "--format", "json", "games.sgf"]);
        for run in [played, rated, scratch.try_match(engines, &flags)] {
            assert!(run.code == 2 && run.stderr.contains(cause), "{cause}: {run:?}");
            assert!(run.stdout.contains("\"accepted\":null"), "{run:?}");
        }
        assert_eq!(scratch.read("games.sgf"), saved, "resuming plays no more of them");
        assert_eq!(scratch.run(&["rate", "games.sgf"]).code, 0);
    });
}

#[test]
fn an_engine_that_only_ever_forfeits_stops_any_match() {
    let scratch = Scratch::new();
    let run = scratch.try_match(&["", "weak", "fault=exit"], "--games 100 --size 7 --seed 1");
    assert!(run.code == 2 && run.stderr.contains("C has forfeited all of its 10 games"), "{run:?}");
    let halfway = scratch.play(&["", "weak crashes-with=4"], "--games 24 --size 7 --seed 1");
    assert_eq!(halfway.summary["players"][1]["forfeits"], 12);
}

#[test]
fn the_summary_shows_who_was_late() {
    let flags = "--draw-after 6 --set 1:move-time=20ms --tolerance 50";
    let played = Scratch::new().play_and_audit(&["thinks=80", ""], flags);
    let [late, punctual] = [0, 1].map(|place| &played.timed["players"][place]);
    assert_eq!((&late["overruns"], &punctual["overruns"]), (&6.into(), &0.into()));
    let [mean, longest] = ["mean_ms", "longest_ms"].map(|key| late[key].as_f64().unwrap());
    assert!(80.0 <= mean && mean <= longest, "{late}");
    assert_eq!(late["white"], serde_json::json!({ "wins": 0, "draws": 1, "losses": 0 }));
}
