use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::support::{Scratch, project, shared};

const FIVE: &str = ";B[hh];W[hg];B[ih];W[ig];B[jh];W[jg];B[kh];W[kg];B[lh]";

fn field(rows: &[Value], key: &str) -> Vec<String> {
    rows.iter().map(|row| row[key].to_string().replace('"', "").replace("\\\\", "/")).collect()
}

#[test]
fn json_gives_every_game_and_findings_set_the_exit_code() {
    let scratch = Scratch::new();
    scratch.write("a.sgf", format!("(;PB[one]RE[B+]{FIVE})\n(;SZ[3])\n(;RE[W+];B[hh])"));
    let run = scratch.run(&["audit", "--format", "json", "a.sgf"]);
    let rows = run.json_lines();
    assert_eq!(run.code, 1);
    assert_eq!(
        rows[0],
        json!({"file": "a.sgf", "game": 1, "size": 15, "rule": "standard", "moves": 9, "ending": "five",
            "at": 9, "winner": "black", "recorded": "black", "status": "confirmed", "black": "one",
            "white": null, "rule_assumed": true, "explained_by": null, "reason": null,
            "rule_clue": null, "recorded_clue": null, "opening": "D6"})
    );
    assert_eq!(field(&rows, "status"), ["confirmed", "unreadable", "unverifiable"]);
    assert_eq!(rows[1]["reason"], "line 2: a board has 5 to 26 points on a side, not `3`");
    assert_eq!(scratch.pipe(&["audit"], format!("(;RE[B+]{FIVE})(;RE[W+];B[hh])")).code, 0);
}

#[test]
fn a_finding_names_the_rule_that_would_explain_it_in_either_language() {
    let enclosed = "h8 g8 i8 m8 j8 a1 k8 a3 l8 a5";
    let english = Scratch::new().pipe(&["audit"], enclosed).stdout;
    assert_eq!(
        english.lines().next().unwrap(),
        "standard input, game 1, move 9: irregular: Black wins under the standard rule with move 9, l8. \
         The record goes on after the end, to move 10. No rule is stated, so standard was assumed. \
         Under the caro rule the record would be in order."
    );
    assert!(Scratch::new().pipe(&["audit", "--lang", "ko"], enclosed).stdout.contains("10수까지"));
    assert_eq!(Scratch::new().pipe(&["audit", "--rule", "caro"], enclosed).code, 0);
}

#[test]
fn folders_are_walked_in_order_and_other_files_counted() {
    let scratch = Scratch::new();
    let packed =
        fs::read(project("crates/omok-formats/tests/records/fixtures/deflated.zip")).unwrap();
    scratch.write("t/b/2.txt", "h8").write("t/b/1.txt", "h8").write("t/a.zip", &packed);
    scratch
        .write("t/b/1z", &packed)
        .write("t/c.sgf", "(;B[hh])")
        .write("t/notes.txt", "Round one.");
    let run = scratch.run(&["audit", "--format", "json", "t"]);
    assert_eq!(
        field(&run.json_lines(), "file"),
        [
            "t/a.zip/round/3_0_1_1.psq",
            "t/b/1.txt",
            "t/b/1z/round/3_0_1_1.psq",
            "t/b/2.txt",
            "t/c.sgf"
        ]
    );
    let summary = "5 games in 5 files; skipped 1 file that is not a record.";
    assert!(scratch.run(&["audit", "t"]).stdout.contains(summary));
    assert_eq!(
        scratch.pipe(&["audit", "--format", "json"], packed).json_lines()[0]["recorded"],
        "black"
    );
}

#[test]
fn a_named_file_must_be_a_record_but_stops_no_other() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", "Round one.").write("a.txt", "h8");
    let run = scratch.run(&["audit", "--format", "json", "missing.sgf", "notes.txt", "a.txt"]);
    assert_eq!((run.code, run.json_lines().len()), (2, 1));
    assert!(
        run.stderr.contains("cannot open missing.sgf")
            && run.stderr.contains("notes.txt: line 1: no board and no game")
    );
}

#[test]
fn output_does_not_depend_on_threads() {
    let scratch = Scratch::new();
    let game = |number: usize| format!("(;PB[{number}]{})\n", &FIVE[..6 * (number % 10)]);
    scratch.write("t/large.sgf", (0..8000).map(game).collect::<String>());
    for number in 0..150 {
        scratch.write(&format!("t/{number}.sgf"), game(number));
    }
    let [one, four] = ["1", "4"].map(|threads| {
        scratch.run(&["audit", "--format", "csv", "--threads", threads, "t"]).stdout
    });
    assert!(one == four && one.lines().count() == 8151);
    assert!(
        one.lines()
            .last()
            .unwrap()
            .contains("large.sgf,8000,15,standard,9,five,9,black,,confirmed,7999,")
    );
}

#[test]
fn names_stay_text_in_spreadsheets_and_terminals() {
    let sgf = "(;PB[=1+1]PW[a,\"b\"\x1b[2J];B[hh];W[hh])";
    let csv = Scratch::new().pipe(&["audit", "--format", "csv"], sgf).stdout;
    assert!(csv.contains(r#",irregular,'=1+1,"a,""b""\u{1b}[2J",true,"#), "{csv}");
    assert!(!Scratch::new().pipe(&["audit"], sgf).stdout.contains('\x1b'));
}

#[test]
fn size_applies_only_where_the_record_states_none() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "s19").write("b.sgf", "(;SZ[9];B[aa])");
    let run = scratch.run(&["audit", "--size", "19", "--format", "json", "a.txt", "b.sgf"]);
    assert_eq!(
        (run.code, field(&run.json_lines(), "size")),
        (0, vec!["19".to_owned(), "9".to_owned()])
    );
}

#[test]
#[ignore = "needs ../shared"]
fn shared_records_audit_as_expected() {
    let table = fs::read_to_string(shared("records/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let root = shared("records");
    let mut audits = HashMap::new();
    for rule in ["standard", "freestyle", "renju", "caro"] {
        let found =
            Scratch::new().run(&["audit", "--rule", rule, "--format", "json", &root]).json_lines();
        // The table lacks the second game on one line of a .bdt file.
        assert_eq!(found.len(), rows.len() + 1);
        for audit in found {
            let path = audit["file"].as_str().unwrap()[root.len() + 1..].replace('\\', "/");
            audits.insert((path, audit["game"].to_string(), rule), audit);
        }
    }
    for row in rows {
        let [path, game, size, rule, moves, five_by, five_at, foul_at, illegal_at, recorded, _] =
            row[..]
        else {
            panic!("{row:?}")
        };
        let audit = &audits[&(
            path.to_owned(),
            game.to_owned(),
            if rule == "unknown" { "freestyle" } else { rule },
        )];
        let number = |text: &str| text.parse::<u64>().ok();
        let endings = [
            (five_at, "five", Some(five_by)),
            (foul_at, "foul", Some("white")),
            (illegal_at, "illegal", None),
        ];
        let first = endings
            .into_iter()
            .filter_map(|(at, ending, winner)| Some((number(at)?, ending, winner)))
            .min();
        // The table has no column for a full board.
        let is_full = number(moves) == number(size).map(|side| side * side);
        let expected = first.or(number(moves).filter(|_| is_full).map(|at| (at, "draw", None)));
        let found = audit["at"]
            .as_u64()
            .map(|at| (at, audit["ending"].as_str().unwrap(), audit["winner"].as_str()));
        assert_eq!(found, expected, "{row:?}");
        assert_eq!(
            (audit["size"].as_u64(), audit["moves"].as_u64()),
            (number(size), number(moves)),
            "{row:?}"
        );
        assert_eq!(
            audit["recorded"].as_str(),
            Some(recorded).filter(|text| !["-", "other"].contains(text)),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_tournaments_are_not_contradicted_without_flags() {
    let rows = Scratch::new()
        .run(&["audit", "--format", "json", &shared("records/psq"), &shared("records/playok")])
        .json_lines();
    let recorded = rows.iter().filter(|row| !row["recorded"].is_null());
    let statuses = field(&recorded.cloned().collect::<Vec<_>>(), "status");
    assert_eq!(statuses.len(), 695);
    assert!(!statuses.iter().any(|status| status == "contradicted"));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_boards_are_no_records() {
    let run = Scratch::new().run(&[
        "audit",
        "--format",
        "json",
        &shared("boards/public"),
        &shared("boards/typed"),
        &shared("boards/bad"),
        &shared("records/matrix"),
    ]);
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("no game"), "{run:?}");
}

#[test]
fn verbose_names_what_is_passed_over() {
    let scratch = Scratch::new();
    scratch.write("t/game.txt", "h8").write("t/notes.md", "Club night");
    let (quiet, verbose) = (scratch.run(&["audit", "t"]), scratch.run(&["audit", "-v", "t"]));
    assert_eq!((quiet.stderr.as_str(), &quiet.stdout), ("", &verbose.stdout));
    assert!(verbose.stderr.contains("notes.md: line 1: no board and no game"), "{verbose:?}");
    assert_eq!(verbose.stderr.lines().count(), 1);
}

#[test]
fn a_tar_file_is_refused_by_name() {
    let mut tar = vec![0; 512];
    tar[..5].copy_from_slice(b"a.sgf");
    tar[257..263].copy_from_slice(b"ustar\0");
    tar.extend(b"(;GM[4]SZ[15];B[hh])");
    let run = Scratch::new().write("games.tar", tar).run(&["audit", "games.tar"]);
    assert!(run.code == 2 && run.stderr.contains("tar files are not read"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_broken_link_in_a_folder_is_reported_in_the_systems_words() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("gone", scratch.write("t/game.txt", "h8").path("t/link")).unwrap();
    let run = scratch.run(&["audit", "t"]);
    assert!(run.code == 2 && run.stderr.contains("t/link: No such file"), "{run:?}");
}

#[test]
fn a_finding_and_the_summary_say_what_was_inferred() {
    let scratch = Scratch::new();
    scratch.write("a.sgf", format!("(;GN[Freestyle night]RE[W+]{FIVE})"));
    let plain = scratch.run(&["audit", "a.sgf"]).stdout;
    assert!(
        plain.contains("No rule is stated; freestyle was inferred from the game's title."),
        "{plain}"
    );
    assert!(plain.ends_with(
        "The rule of 1 game was inferred from a title or an event's name; --rule sets another.\n"
    ));
    let row = &scratch.run(&["audit", "--format", "json", "a.sgf"]).json_lines()[0];
    assert_eq!([&row["rule_assumed"], &row["rule_clue"]], [&json!(true), &json!("title")]);
}

#[test]
fn errors_and_warnings_follow_the_language_and_repeats_are_counted() {
    let games = "1,a=[b,w,F,88,,]\n".repeat(50) + "1,a=[b\n";
    let english = Scratch::new().pipe(&["audit"], &games);
    assert_eq!(english.stderr.lines().count(), 4);
    assert!(
        english
            .stderr
            .contains("standard input: the same 47 more times, last at line 50: the result"),
        "{english:?}"
    );
    let korean = Scratch::new().pipe(&["audit", "--lang", "ko"], &games);
    assert!(
        korean.stderr.contains("1번째 줄: 결과 표기")
            && korean.stdout.contains("unreadable: 51번째 줄: "),
        "{korean:?}"
    );
}

#[test]
fn findings_set_the_exit_code_even_if_the_reader_leaves_early() {
    let scratch = Scratch::new();
    scratch.write("bad.txt", "h8h8\n".repeat(50_000)).write("good.txt", "h8h9\n".repeat(50_000));
    for (file, format, code) in
        [("bad.txt", "plain", 1), ("bad.txt", "json", 1), ("good.txt", "json", 2)]
    {
        let mut command = scratch.command(&["audit", "--format", format, file]);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn the_partial_file_of_a_killed_run_is_named_and_not_counted() {
    let scratch = Scratch::new();
    let run = scratch.write(".omok-a1B2c3", "h8").write("a.txt", "h8").run(&["audit", "."]);
    assert!(
        run.stdout.contains("1 game in 1 file.")
            && run.stderr.contains(".omok-a1B2c3 is what an interrupted"),
        "{run:?}"
    );
}

/// The first release wrote these files, and audited them so. Never change them.
#[test]
fn files_from_the_first_release_audit_as_they_did() {
    let folder = project("crates/omok-cli/tests/fixtures");
    let mut command = Scratch::new().command(&["audit", "--format", "json", "released"]);
    let output = command.current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let found = String::from_utf8(output.stdout).unwrap().replace("\\\\", "/");
    let pinned = fs::read_to_string(format!("{folder}/released.jsonl")).unwrap();
    assert_eq!(found.lines().count(), pinned.lines().count());
    for (found, pinned) in found.lines().zip(pinned.lines()) {
        let [found, pinned] =
            [found, pinned].map(|line| serde_json::from_str::<Value>(line).unwrap());
        for (key, value) in pinned.as_object().unwrap() {
            match key.as_str() {
                // Its wording is free to change.
                "reason" => assert_eq!(found[key].is_null(), value.is_null(), "{found}"),
                _ => assert_eq!(&found[key], value, "{key} of {pinned}"),
            }
        }
    }
}
