//! What the commands have in common: exit codes, flags for output, completions and manual pages.

use std::fs;

use crate::support::Scratch;

pub const COMMANDS: [&str; 13] = [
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

#[test]
fn bad_input_exits_with_2_and_says_why() {
    let scratch = Scratch::new();
    scratch
        .write("board.txt", "00000\n".repeat(5))
        .write("short.txt", "00000\n00000\n")
        .write("broken.sgf", "(;GM[4]SZ[99];B[aa])");
    for (command, named) in [
        ("judge short.txt", "short.txt"),
        ("judge --rule chess board.txt", "chess"),
        ("fouls short.txt", "short.txt"),
        ("explain --at z99 board.txt", "z99"),
        ("grade missing.py", "missing.py"),
        ("audit missing.sgf", "missing.sgf"),
        ("convert broken.sgf", "broken.sgf"),
    ] {
        let run = scratch.run(&Vec::from_iter(command.split(' ')));
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{command}");
        assert!(run.stderr.contains(named), "{command}: {}", run.stderr);
    }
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
