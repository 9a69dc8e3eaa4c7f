use serde_json::json;

use crate::support::{Scratch, project, shared};

const FORKS: &str = "\
.........
.........
..x......
.x.x.....
..x...o..
.....o.o.
......o..
.........
.........
";

fn check_table(path: &str) {
    let table = std::fs::read_to_string(path).unwrap();
    let expected = String::from_iter(
        table.lines().map(|line| format!("{}\n", line.split('\t').nth(1).unwrap())),
    );
    let run = Scratch::new().run(&["fouls", path]);
    assert!(run.code == 0 && run.stdout == expected, "{}", run.stderr);
}

#[test]
fn prints_one_line_a_board() {
    check_table(&project("crates/omok/tests/data/minimal.tsv"));
}

#[test]
#[ignore = "reads ../shared"]
fn shared_forbidden_points() {
    check_table(&shared("renju/forbidden.tsv"));
}

#[test]
fn the_rule_and_colour_can_be_chosen() {
    let fouls = |args: &[&str]| Scratch::new().pipe(&[&["fouls"], args].concat(), FORKS);
    assert_eq!(fouls(&[]).stdout, "c6\n");
    assert_eq!(fouls(&["--color", "white"]).stdout, "-\n");
    assert_eq!(fouls(&["--rule", "standard"]).code, 2);
    assert_eq!(
        fouls(&["--rule", "korean", "--color", "white", "--format", "json"]).json_lines(),
        [json!({"file": "-", "board": 1, "size": 9, "rule": "korean", "color": "white",
                "forbidden": [{"point": "g4", "row": 6, "col": 7, "foul": "double-three"}]})]
    );
}

#[test]
fn points_are_named_by_the_boards_own_labels() {
    let rows =
        String::from_iter(FORKS.lines().enumerate().map(|(row, cells)| format!("{row} {cells}\n")));
    let text = format!("  012345678\n{rows}\n").repeat(30);
    let fouls = |args: &[&str]| {
        let run = Scratch::new().pipe(&[&["fouls"], args].concat(), &text);
        run.stdout + &run.stderr
    };
    assert_eq!([fouls(&[]), fouls(&["--labels", "own"])], ["3,2\n".repeat(30), "3,2\n".repeat(30)]);
    assert_eq!(fouls(&["--labels", "notation"]), "c6\n".repeat(30));
}

#[test]
fn a_game_whose_rule_forbids_nothing_is_told_so() {
    let game = "(;GM[4]SZ[9]RU[standard];B[cb];W[ii];B[bc];W[gi];B[dc];W[ei];B[cd];W[ai])";
    let run = Scratch::new().pipe(&["fouls"], game);
    assert!(run.stdout == "-\n" && run.stderr.contains("forbids nothing"), "{}", run.stderr);
    assert_eq!(Scratch::new().pipe(&["fouls", "--rule", "renju"], game).stdout, "c7\n");
}
