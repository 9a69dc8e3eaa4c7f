//! What 0.2.0 stored opens whole, and a doubt in a record survives a conversion.

use crate::support::{Scratch, project};

fn column(scratch: &Scratch, file: &str, key: &str) -> Vec<String> {
    let rows = scratch.run(&["audit", "--format", "json", file]).json_lines();
    rows.iter().map(|row| row[key].as_str().unwrap_or("null").to_owned()).collect()
}

#[test]
fn new_rules_and_endings_off_the_board_open() {
    let (scratch, folder) = (Scratch::new(), project("crates/omok-cli/tests/fixtures/0.2.0"));
    for name in ["endings.sgf", "endings.jsonl"] {
        let file = format!("{folder}/{name}");
        assert_eq!(
            column(&scratch, &file, "rule"),
            ["renju", "caro-blocked", "six-in-a-row", "four-in-a-row"]
        );
        assert_eq!(column(&scratch, &file, "recorded"), ["black", "white", "draw", "black"]);
        assert_eq!(column(&scratch, &file, "white"), ["이"; 4]);
        let copy = scratch.run(&["convert", "--to", "sgf", &file]).stdout;
        assert!(
            ["RE[B+R]", "RE[W+T]", "WITHOUT[passes]"].iter().all(|part| copy.contains(part)),
            "{copy}"
        );
    }
    let copy = scratch.run(&["convert", "--to", "sgf", &format!("{folder}/game-2.json")]).stdout;
    assert!(
        ["RU[caro-blocked]", "RE[W+T]", "WITHOUT[passes]"].iter().all(|part| copy.contains(part)),
        "{copy}"
    );
}

#[test]
fn results_that_disagree_confirm_nothing_even_in_a_copy() {
    let scratch = Scratch::new();
    let five = "h8 a1 h9 a2 h10 a3 h11 a4 h12";
    scratch
        .write(
            "two.sgf",
            "(;GM[4]RE[B+]RE[W+];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])",
        )
        .write("two.csv", format!("moves,winner,result\n{five},white,1-0\n"))
        .write("same.csv", format!("moves,winner,result\n{five},black,1-0\n"));
    assert_eq!(column(&scratch, "same.csv", "status"), ["confirmed"]);
    for file in ["two.sgf", "two.csv"] {
        assert_eq!(column(&scratch, file, "status"), ["unverifiable"], "{file}");
        for format in ["sgf", "jsonl"] {
            let copy = format!("copy.{format}");
            scratch.run(&["convert", file, "--force", "-o", &copy]);
            assert_eq!(column(&scratch, &copy, "status"), ["unverifiable"], "{file} as {format}");
        }
    }
}

#[test]
fn a_log_keeps_the_games_around_a_start_of_no_size() {
    let scratch = Scratch::new();
    let game = "TURN 7,7\n8,8\n";
    scratch.write(
        "talk.txt",
        format!("START 15\n{game}START 30\nBEGIN\n1,1\nTURN 2,2\nSTART 15\n{game}"),
    );
    assert_eq!(
        column(&scratch, "talk.txt", "status"),
        ["unverifiable", "unreadable", "unverifiable"]
    );
}
