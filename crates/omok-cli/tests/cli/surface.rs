//! Pins what programs depend on: flags, JSON keys, CSV columns and exit codes.
//!
//! After adding to any of them, rerun with `OMOK_UPDATE_SNAPSHOTS=1` and review the difference.

use std::{env, fmt::Write, fs};

use crate::support::{Scratch, project};

const COMMANDS: [&str; 13] = [
    "judge",
    "fouls",
    "explain",
    "solve",
    "grade",
    "gen",
    "audit",
    "convert",
    "match",
    "check-engine",
    "rate",
    "completions",
    "man",
];

fn check_snapshot(name: &str, found: &str) {
    let path = project(&format!("crates/omok-cli/tests/snapshots/{name}.txt"));
    if env::var_os("OMOK_UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, found).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap();
    let difference =
        expected.lines().zip(found.lines()).find(|(expected, found)| expected != found);
    assert!(expected == found, "{path} differs: {difference:#?}");
}

#[test]
fn help() {
    let scratch = Scratch::new();
    let help = |args: &[&str]| {
        let output = scratch.command(args).env("COLUMNS", "100").output().unwrap();
        format!("$ omok {}\n{}\n", args.join(" "), String::from_utf8(output.stdout).unwrap())
    };
    check_snapshot(
        "help",
        &(help(&["--help"]) + &COMMANDS.map(|command| help(&[command, "--help"])).concat()),
    );
}

#[test]
fn output_and_exit_codes() {
    let scratch = Scratch::new();
    scratch
        .write("board.txt", fs::read(project("examples/board.txt")).unwrap())
        .write("forks.txt", fs::read(project("examples/forks.txt")).unwrap())
        .write("club.sgf", fs::read(project("examples/games/club.sgf")).unwrap())
        .write("conflict.txt", "11111\n22222\n00000\n00000\n00000\n")
        .write("short.txt", "00000\n00000\n")
        .write("broken.sgf", "(;GM[4]SZ[99];B[aa])");
    let mut transcript = String::new();
    for command in [
        "judge --format json board.txt conflict.txt",
        "judge --format csv board.txt",
        "judge --conflict error conflict.txt",
        "judge short.txt",
        "judge --rule chess board.txt",
        "fouls --format json forks.txt",
        "fouls short.txt",
        "explain --at z99 board.txt",
        "grade --format json -- OMOK judge",
        "grade --format json -- OMOK judge --rule freestyle",
        "grade missing.py",
        "gen --count 1 --seed 7",
        "audit --format json club.sgf broken.sgf",
        "audit --format csv club.sgf",
        "audit --prove --missed --format json club.sgf",
        "audit --prove --format csv club.sgf",
        "audit missing.sgf",
        "convert --to jsonl club.sgf",
        "convert broken.sgf",
    ] {
        let args = Vec::from_iter(
            command
                .split(' ')
                .map(|arg| if arg == "OMOK" { env!("CARGO_BIN_EXE_omok") } else { arg }),
        );
        let run = scratch.run(&args);
        writeln!(transcript, "$ omok {command}\n{}[exit {}]\n", run.stdout, run.code).unwrap();
    }
    check_snapshot("output", &transcript);
}

#[test]
fn completions_and_manual_pages_know_every_command() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = scratch.run(&["completions", shell]).stdout;
        assert!(
            COMMANDS.iter().all(|command| script.contains(command)) && script.contains("conflict"),
            "{shell}"
        );
    }
    assert_eq!(scratch.run(&["man", "--out", "man1"]).code, 0);
    assert_eq!(
        fs::read_to_string(scratch.path("man1/omok.1")).unwrap(),
        scratch.run(&["man"]).stdout
    );
    for command in COMMANDS {
        let page = scratch.run(&["man", command]).stdout;
        assert!(page.contains(&format!(".TH omok-{command} 1")), "{page}");
        assert_eq!(
            fs::read_to_string(scratch.path(&format!("man1/omok-{command}.1"))).unwrap(),
            page
        );
    }
    assert_eq!(scratch.run(&["man", "chess"]).code, 2);
}

#[test]
fn every_command_takes_the_same_flags_for_its_output() {
    for flag in ["-o", "--out", "--output"] {
        let scratch = Scratch::new();
        for (command, out) in
            [("explain", "a.svg"), ("convert", "a.sgf"), ("gen", "tests"), ("man", "pages")]
        {
            let run = scratch.pipe(&[command, flag, out], "h8");
            assert!(run.code == 0 && scratch.path(out).exists(), "{command} {flag}: {run:?}");
        }
    }
}
