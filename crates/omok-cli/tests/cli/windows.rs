//! What Windows leaves to the program.
#![cfg(windows)]

use std::fs;

use crate::support::{Scratch, project};

fn boards() -> Scratch {
    let scratch = Scratch::new();
    let board = fs::read_to_string(project("examples/board.txt")).unwrap().replace('\n', "\r\n");
    scratch.write("내 판 [1]/a.txt", &board).write("내 판 [1]/B.TXT", board.replace('1', "0"));
    scratch.write("내 판 [1]/c.md", "no board").write("d.txt", board);
    scratch
}

#[test]
fn wildcards_are_expanded_in_order_and_in_any_case() {
    let scratch = boards();
    let files = |pattern: &str| {
        let run = scratch.run(&["judge", "--format", "json", pattern]);
        assert_eq!(run.code, 0, "{run:?}");
        let names = run.json_lines().into_iter().map(|line| line["file"].as_str().unwrap().into());
        Vec::<String>::from_iter(names)
    };
    assert_eq!(files("*.txt"), ["d.txt"]);
    for pattern in [r"내 판 [1]\*.txt", "내 판 [1]/?.txt", r"*\*.txt"] {
        assert_eq!(files(pattern), [r"내 판 [1]\B.TXT", r"내 판 [1]\a.txt"]);
    }
    assert_eq!(files(&scratch.path("*.txt").display().to_string()).len(), 1);
    let long = fs::canonicalize(scratch.path("d.txt")).unwrap().display().to_string();
    assert_eq!(files(&long), [long]);
}

#[test]
fn a_pattern_without_a_match_is_said_to_have_none() {
    let scratch = boards();
    for args in [["judge", "*.sgf"], ["audit", "*.sgf"], ["grade", "*.py"]] {
        let run = scratch.run(&args);
        assert!(run.code == 2 && run.stderr.contains("no file matches it"), "{run:?}");
    }
}

#[test]
fn stars_as_stones_and_another_programs_arguments_stay() {
    let scratch = boards();
    let board = "* * * * * .\no o o o . .\n".to_owned() + &". . . . . .\n".repeat(4);
    assert_eq!(scratch.pipe(&["judge", "--stones", "*,o"], board).stdout, "1\n1 1\n");
    let run = scratch.run(&["grade", "--", "*.txt"]);
    assert!(run.stderr.contains("cannot run *.txt"), "{run:?}");
}
