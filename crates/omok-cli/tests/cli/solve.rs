use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, project};

/// White wins under Renju, since the block at h8 would be a double-three.
const FOUL: &str = "f8j6g8k5h9l4h10a1m3";
/// Black has an open three, and White is to move.
const THREE: &str = "h8a1i8a3j8";
/// Black wins with a double-three.
const FORK: &str = "f8a1g8a15h9o1h10o15";

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

fn json_rows(scratch: &Scratch, args: &[&str]) -> Vec<Value> {
    let run = scratch.run(&[&["solve", "--format", "json"], args].concat());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.json_lines()
}

#[test]
fn each_position_gets_one_row_whatever_the_threads() {
    let scratch = Scratch::new();
    scratch.write("games.txt", format!("{FOUL}\nh8\n{FORK}\n").repeat(20));
    let rows = json_rows(&scratch, &["--rule", "renju", "--mode", "vcf", "games.txt"]);
    let mut first = rows[0].clone();
    assert!(first["nodes"].take().as_u64() > Some(0));
    let expected = json!({
        "file": "games.txt", "position": 1, "rule": "renju", "attacker": "white",
        "result": "win", "length": 1, "line": ["i7"], "nodes": null,
    });
    assert_eq!(first, expected);
    assert_eq!(column(&rows[..3], "result"), json!(["win", "none", "none"]));
    assert_eq!(column(&rows[58..], "position"), json!([59, 60]));
    assert_eq!([&rows[1]["length"], &rows[1]["line"]], [&Value::Null; 2]);

    let with =
        |threads| json_rows(&scratch, &["--nodes", "9000", "--threads", threads, "games.txt"]);
    assert_eq!(with("1"), with("5"));
    assert_eq!(with("1")[2]["result"], "win");
    assert_eq!(json_rows(&scratch, &["--nodes", "1", FORK])[0]["result"], "unknown");
}

#[test]
fn flags_choose_the_position_and_the_attacker() {
    let scratch = Scratch::new();
    scratch.write("games.txt", format!("h8\n{THREE}a5o15\n"));
    let answer = |args: &[&str]| {
        let rows = json_rows(&scratch, &[&["--mode", "vcf"], args].concat());
        json!([rows.len(), rows[0]["position"], rows[0]["attacker"], rows[0]["result"]])
    };
    assert_eq!(answer(&["--game", "2", "--move", "6", "games.txt"]), json!([1, 2, "black", "win"]));
    assert_eq!(answer(&["--turn", "black", THREE]), json!([1, 1, "black", "win"]));
    assert_eq!(answer(&["--attacker", "black", THREE]), json!([1, 1, "black", "none"]));
    assert_eq!(answer(&["--attacker", "black", "h8a1i8a3j8a5k8"]), json!([1, 1, "black", "win"]));
    assert_eq!(answer(&["--size", "19", "r8a1r9a3r10a5"]), json!([1, 1, "black", "win"]));
}

#[test]
fn a_board_keeps_its_own_symbols_and_labels() {
    let board = "  A B C D E F\n1 . . . . . .\n2 . o o o . .\n3 . . . . . .\n4 . . . . . .\n5 . . . . . .\n6 x . x . . x\n";
    let scratch = Scratch::new();
    scratch.write("board.txt", board);
    let rows = json_rows(&scratch, &["--stones", "o,x", "board.txt"]);
    assert_eq!([&rows[0]["attacker"], &rows[0]["line"]], [&json!("black"), &json!(["e2"])]);
    let rows = json_rows(&scratch, &["--stones", "o,x", "--labels", "notation", "board.txt"]);
    assert_eq!(rows[0]["line"], json!(["e5"]));

    let uneven = scratch.pipe(&["solve"], "11100\n00000\n00000\n00000\n00000\n");
    assert!(uneven.code == 0 && uneven.stderr.contains("--turn"), "{uneven:?}");
}

#[test]
fn nothing_that_changes_the_answer_is_assumed_in_silence() {
    let scratch = Scratch::new();
    scratch.write("game.sgf", "(;GM[4]SZ[15];B[hh])");
    let warnings =
        |args: &[&str]| scratch.run(&[&["solve", "--mode", "vcf"], args].concat()).stderr;
    assert!(warnings(&["game.sgf"]).contains("standard is assumed; --rule"));
    assert_eq!(warnings(&["--rule", "renju", "game.sgf"]), "");
    assert!(
        warnings(&[&project("crates/omok-cli/tests/fixtures/proofs/fork.sgf")]).contains("--check")
    );

    let board = "011100\n000000\n000000\n000000\n000000\n000000\n";
    let guessed = scratch.pipe(&["explain", "--solve"], board);
    assert!(
        guessed.stderr.contains("--turn") && !guessed.stdout.contains("Black wins"),
        "{guessed:?}"
    );
    let told = scratch.pipe(&["explain", "--solve", "--turn", "black"], board);
    assert!(told.stderr.is_empty() && told.stdout.contains("Black wins"), "{told:?}");
}

#[test]
fn the_defences_are_listed() {
    let scratch = Scratch::new();
    let row = &json_rows(&scratch, &["--mode", "vcf", "--defences", THREE])[0];
    assert_eq!(
        json!([row["stops"], row["delays"], row["complete"]]),
        json!([["g8", "k8"], [], true])
    );
    assert_eq!(row["threat"].as_array().unwrap().len(), 1);
    let plain = scratch.run(&["solve", THREE]).stdout;
    assert!(plain.contains("White stops it at g8 or k8."), "{plain}");
}

#[test]
fn bad_input_is_reported_and_stops_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("both.txt", "11111\n22222\n00000\n00000\n00000\n").write("good.txt", FOUL);
    scratch.write("empty.txt", "").write("taken.txt", "h8h8");
    for (args, cause) in [
        (&["both.txt"][..], "both.txt"),
        (&["missing.txt"], "cannot open missing.txt"),
        (&["empty.txt"], "empty.txt"),
        (&["taken.txt"], "h8"),
        (&["--move", "3", "h8i9"], "there is no move 3"),
    ] {
        let run = scratch.run(&[&["solve", "--mode", "vcf"], args, &["good.txt"]].concat());
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
        assert!(run.stdout.starts_with("good.txt, position 1: "), "{run:?}");
    }
    assert_eq!(scratch.run(&["solve", "--game", "2", "good.txt"]).code, 2);
    assert_eq!(scratch.run(&["solve", "-o", "good.txt", "good.txt"]).code, 2);
    assert_eq!(scratch.run(&["solve", "--check", "good.txt"]).code, 2);
}

#[test]
fn a_saved_proof_is_checked_again() {
    let scratch = Scratch::new();
    scratch.write("games.txt", format!("{FORK}\nh8\n{THREE}a5\n")).write("kept.sgf", "kept");
    assert_eq!(scratch.run(&["solve", "-o", "proofs.sgf", "games.txt"]).code, 0);
    let rows = json_rows(&scratch, &["--check", "proofs.sgf"]);
    assert_eq!(column(&rows, "holds"), json!([true, true]));
    assert_eq!(scratch.run(&["audit", "proofs.sgf"]).code, 0);

    let run = scratch.run(&["solve", "-o", "kept.sgf", "--force", "h8"]);
    assert!(run.code == 0 && run.stderr.contains("no win was proved"), "{run:?}");
    assert_eq!(fs::read_to_string(scratch.path("kept.sgf")).unwrap(), "kept");
}

#[test]
fn proofs_of_version_1_hold_unless_they_are_changed() {
    let scratch = Scratch::new();
    let read = |name| {
        fs::read_to_string(project(&format!("crates/omok-cli/tests/fixtures/proofs/{name}.sgf")))
    };
    for (name, from, to, code) in [
        ("fork", "", "", 0),
        ("foul", "", "", 0),
        ("defender", "", "", 0),
        ("fork", ";B[hh]", ";B[hh]C[A comment.]", 0),
        ("fork", "RU[standard]", "RU[renju]", 1),
        ("fork", "PL[B]", "PL[W]", 1),
        ("fork", "1:black", "1:white", 1),
        ("fork", "AW[", "AW[he][", 1),
        ("fork", ";W[];", ";W[aa];", 1),
        ("foul", "RU[renju]", "RU[standard]", 1),
        ("foul", "1:white", "2:white", 2),
        ("foul", "RU[renju]", "", 2),
    ] {
        let proof = read(name).unwrap();
        assert!(proof.contains(from), "{name} has no {from}");
        let run = scratch.pipe(&["solve", "--check"], proof.replacen(from, to, 1));
        assert_eq!(run.code, code, "{name} with {to}: {run:?}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_answers_and_saves_no_proofs() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    // Fifteen closed threes, whose fours can be played in any order and lead nowhere.
    let (threes, empty) = ("21110000021110000021110000\n", "0".repeat(26) + "\n");
    let board = [threes; 5].join(&empty.repeat(5)) + &empty;
    let scratch = Scratch::new();
    scratch.write("hard.txt", board.replace('0', "0 ").replace('1', "1 ").replace('2', "2 "));
    let args = ["solve", "--mode", "vcf", "--turn", "black", "-o", "out.sgf", THREE, "hard.txt"];
    let mut child = scratch.command(&args).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains("Black wins"), "{first}");
    // A shell starts a background job with SIGINT ignored, so the signal may have to be a harder one.
    let signals = format!("kill -INT {0} && kill -TERM {0}", child.id());
    assert!(Command::new("sh").args(["-c", &signals]).status().unwrap().success());
    let status = child.wait().unwrap();
    assert!(!status.success());
    assert!(!scratch.path("out.sgf").exists());
}

#[test]
fn an_audit_proves_results_and_keeps_its_statuses() {
    let game = |moves: &str, recorded| {
        let moves = Vec::from_iter(moves.split(' '));
        json!({"omok": 1, "size": 15, "rule": "standard", "recorded": recorded, "moves": moves})
            .to_string()
    };
    let games = [
        game("h8 a1 i8 a3 j8 a5 k8", "black"),
        game("f8 a1 g8 a15 h9 o1 h10 o15 h8", "black"),
        game("h8 a1 i8 a3 j8 a5", "white"),
        game("h8 a1", "black"),
        game("h8 a1 i8 a3 j8 a5 o15 a7 k8 g8 l8", "black"),
    ];
    let scratch = Scratch::new();
    scratch.write("games.jsonl", games.join("\n"));
    let audit = |flags: &[&str]| scratch.run(&[&["audit", "games.jsonl"], flags].concat());
    let before = audit(&["--format", "json"]).json_lines();
    let run = audit(&["--format", "json", "--prove", "--missed", "--nodes", "20000"]);
    let rows = run.json_lines();
    assert_eq!(column(&rows, "proved"), json!(["black", "black", "black", null, null]));
    assert_eq!((run.code, column(&rows, "status")), (0, column(&before, "status")));
    assert!(before[0].get("proved").is_none());
    assert_eq!((&rows[0]["missed"], &rows[4]["missed"][0]["at"]), (&json!([]), &json!(7)));

    let plain = audit(&["--prove", "--missed", "--nodes", "20000"]).stdout;
    for sentence in [
        "game 3: Black is recorded as the loser, but had a forced win",
        "game 5, move 7: Black missed a win by fours",
        "Of 4 games won off the board, 2 (50%) ended in a forced win for the winner, 1 in one for the loser",
    ] {
        assert!(plain.contains(sentence), "{plain}");
    }
}

#[test]
fn each_command_refuses_a_rule_that_the_solver_does_not_know() {
    for command in [&["solve"][..], &["explain", "--solve"], &["audit", "--prove"]] {
        let run = Scratch::new().run(&[command, &["--rule", "six-in-a-row", "h8i9"]].concat());
        assert!(run.code == 2 && run.stderr.contains("under the six-in-a-row rule"), "{run:?}");
    }
}
