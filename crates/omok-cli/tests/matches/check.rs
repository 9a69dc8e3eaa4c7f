//! `omok check-engine`.

use crate::{Scratch, assert_refused, at_once, mock};

/// The points that were not passed, and the exit code.
fn findings(scratch: &Scratch, quirks: &str, flags: &str) -> (String, i32) {
    let command = mock(&format!("name=A {quirks}"));
    let args = ["check-engine", &command, "--format", "json", "--start-time", "100"];
    let flags = if flags.contains("--move-time") {
        flags.to_owned()
    } else {
        format!("{flags} --move-time 100 --tolerance 3")
    };
    let run = scratch.run(&Vec::from_iter(args.into_iter().chain(flags.split_whitespace())));
    let lines = run.json_lines();
    let findings = lines.iter().filter(|line| line["result"] != "pass");
    let words = findings.map(|line| {
        format!("{}:{}", line["check"].as_str().unwrap(), line["result"].as_str().unwrap())
    });
    (Vec::from_iter(words).join(" "), run.code)
}

#[test]
fn a_good_engine_passes_under_every_rule() {
    at_once(&omok::Rule::ALL[..6], |scratch, rule| {
        let told = if *rule == omok::Rule::Korean { "--set info.rule=16" } else { "" };
        assert_eq!(
            findings(scratch, "", &format!("--rule {rule} {told}")),
            (String::new(), 0),
            "{rule}"
        );
    });
}

#[test]
fn each_fault_shows_under_its_own_point() {
    let cases = [
        ("refuses-start", "", "start:fail", 1),
        ("about= restart=UNKNOWN", "", "about:note restart:note", 0),
        ("swap2=owners", "--opening swap2", "", 0),
        ("swap2=UNKNOWN", "", "swap2:note", 0),
        ("after3=7,7", "--opening swap2", "swap2:fail", 1),
        ("after5=1,1_2,2", "--opening swap2", "swap2:fail", 1),
        ("restart=stale", "", "restart:fail", 1),
        ("ignores-end", "", "end:fail", 1),
        ("fault=exit at=3", "", "time:fail restart:fail", 1),
        ("ignores-rule", "--rule standard", "overline:fail overline:fail", 1),
        ("ignores-rule", "--rule renju", "foul:fail foul:fail overline:fail", 1),
        ("ignores-rule", "--rule caro-overline", "enclosed:fail enclosed:fail", 1),
        ("", "--rule freestyle --set info.rule=1", "overline:fail overline:fail", 1),
        ("weak", "", "win:fail win:fail block:fail block:fail overline:fail overline:fail", 1),
    ];
    at_once(&cases, |scratch, &(quirks, flags, expected, code)| {
        assert_eq!(
            findings(scratch, quirks, flags),
            (expected.to_owned(), code),
            "{quirks} {flags}"
        );
    });
}

#[test]
fn a_late_engine_and_one_that_skips_the_board_fail() {
    let scratch = Scratch::new();
    assert!(
        findings(&scratch, "fault=hang", "--move-time 0.05 --tolerance 0")
            .0
            .starts_with("time:fail")
    );
    assert!(findings(&scratch, "ignores-board plays=7,7", "").0.contains("board:fail"));
}

#[test]
fn a_failure_in_a_position_names_the_command_and_the_colour() {
    let engine = mock("ignores-board plays=7,7");
    let run = Scratch::new().run(&["check-engine", &engine, "--tolerance", "100"]);
    let expected = "fail  board     It was sent a BOARD with black to move, and answered";
    assert!(run.stdout.contains(expected), "{run:?}");
}

#[test]
fn a_missing_program_is_an_error() {
    assert_refused(&Scratch::new().run(&["check-engine", "./missing"]), "cannot run engine");
}
