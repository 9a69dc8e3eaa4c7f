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
