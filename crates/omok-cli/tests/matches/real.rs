//! Real engines, and the examples. `.ci/steps/35-match` installs what these need.

use std::{env, process::Command};

use crate::{Scratch, assert_refused, mock, support::project};

/// Both versions call their program `pbrain-figrid`.
fn figrid(version: &str) -> String {
    format!("'{}'", project(&format!("target/figrid-{version}/bin/pbrain-figrid")))
}

fn tiny() -> String {
    format!("python3 '{}'", project("examples/engines/tiny.py"))
}

/// Version 1.2.0 then searches two moves deep, whatever its clock says.
const QUICK: &str = "--set env.NORU_PBRAIN_FIXED_DEPTH=1 --set env.NORU_PBRAIN_MAX_DEPTH=2 \
    --move-time 0.05 --tolerance 600 --start-time 100";

fn run(scratch: &Scratch, start: &[&str], flags: &str) -> crate::Run {
    let flags = QUICK.split_whitespace().chain(flags.split_whitespace());
    scratch.run(&Vec::from_iter(start.iter().copied().chain(flags)))
}

#[test]
#[ignore = "needs figrid and Python"]
fn real_engines_play_games_that_the_audit_confirms() {
    let (new, old) = (figrid("1.2.0"), figrid("0.3.2"));
    for (other, rule, games) in [(&new, "renju", 4), (&tiny(), "freestyle", 4), (&old, "caro", 2)] {
        let scratch = Scratch::new();
        let flags = format!(
            "--rule {rule} --games {games} --seed 1 --concurrency 2 --draw-after 60 -o games.sgf"
        );
        let played = run(
            &scratch,
            &["match", "--format", "json", "--engine", &new, "--engine", other],
            &flags,
        );
        assert_eq!((played.code, played.json_lines().len()), (0, games + 1), "{played:?}");
        let records = scratch.records("games.sgf");
        for record in &records {
            let (audit, reason) = (record.audit(None), record.root().property("REASON").unwrap());
            let status = if reason == "draw" { "unverifiable" } else { "confirmed" };
            assert_eq!(audit.status().name(), status, "{played:?}");
        }
        assert!(records.len() == games && records.iter().all(|record| record.moves().count() >= 9));
    }
}

#[test]
#[ignore = "needs figrid and Python"]
fn real_engines_pass_the_check() {
    for (engine, rule) in [(figrid("1.2.0"), "renju"), (tiny(), "standard"), (tiny(), "freestyle")]
    {
        let checked = run(&Scratch::new(), &["check-engine", "--rule", rule, &engine], "");
        assert_eq!(checked.code, 0, "{checked:?}");
    }
}

#[test]
#[ignore = "needs figrid"]
fn real_refusals_are_errors() {
    let engine = figrid("1.2.0");
    let cases = [
        ("--rule caro-overline", "unsupported rule"),
        ("--size 20", "board size"),
        ("--opening swap2", "cannot play Swap2"),
    ];
    crate::at_once(&cases, |scratch, (flags, words)| {
        let flags = &format!("{flags} --set tolerance=1");
        assert_refused(
            &run(scratch, &["match", "--engine", &engine, "--engine", &engine], flags),
            words,
        );
    });
}

#[test]
#[ignore = "needs Python"]
fn real_example_of_a_file_of_settings() {
    let config = project("examples/engines/match.toml");
    let played = run(&Scratch::new(), &["match", "--config", &config], "");
    assert!(played.code == 0 && played.stdout.contains("Game 8, old v new"), "{played:?}");
    assert!(!played.stdout.contains("forfeit"), "{played:?}");
}

#[test]
#[ignore = "needs Python and Dask"]
fn real_dask_workers_play_the_games_that_one_run_plays() {
    let (scratch, flags) = (Scratch::new(), "--games 20 --size 9 --seed 4");
    scratch.play(&["", ""], &format!("{flags} -o whole.sgf"));
    let with_dask = || {
        let output = Command::new("python3")
            .arg(project("examples/engines/match_with_dask.py"))
            .args(["--shards", "3", "--omok", env!("CARGO_BIN_EXE_omok"), "--"])
            .args(["--engine", &mock("name=A"), "--engine", &mock("name=B"), "--move-time", "100"])
            .args(flags.split(' '))
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let files = ["shards/1-of-3.sgf", "shards/2-of-3.sgf", "shards/3-of-3.sgf"];
    let untimed = |summary: &str| summary.split_once("Mean ms").unwrap().0.to_owned();
    assert_eq!(untimed(&with_dask()), untimed(&scratch.run(&["rate", "whole.sgf"]).stdout));
    // As if a worker had died in the middle of its shard.
    scratch.write(files[1], &scratch.read(files[1])[..1500]);
    with_dask();
    assert_eq!(scratch.saved(&files), scratch.saved(&["whole.sgf"]));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn real_children_count_shared_memory_once_and_their_own_in_full() {
    let scratch = Scratch::new();
    let tiny = project("examples/engines/tiny.py");
    for (in_child, reason) in [("pass", "draw"), ("own = b'y' * (80 << 20)", "memory")] {
        let script = format!(
            "import os, runpy, time\ntable = b'x' * (80 << 20)\n\
             for _ in range(4):\n    if os.fork() == 0:\n        time.sleep(0.5)\n        {in_child}\n        time.sleep(60)\n\
             import sys\nsys.setprofile(lambda frame, event, _: event == 'call' and frame.f_code.co_name == 'move' and time.sleep(2))\n\
             runpy.run_path({tiny:?}, run_name='__main__')\n"
        );
        scratch.write("forks.py", script);
        let start =
            ["match", "--format", "json", "--engine", "python3 forks.py", "--engine", &mock("")];
        let played = run(&scratch, &start, "--games 1 --draw-after 2 --set 1:memory=200");
        assert_eq!(played.json_lines()[0]["reason"], reason, "{played:?}");
    }
}
