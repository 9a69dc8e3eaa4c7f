//! `omok audit --opening`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::{Scratch, shared};

fn audit(scratch: &Scratch, opening: &str, path: &str) -> Vec<Value> {
    scratch.run(&["audit", "--format", "json", "--opening", opening, path]).json_lines()
}

/// Each game's breach, or nothing.
fn breaches(rows: &[Value]) -> Vec<&str> {
    let reasons = rows.iter().map(|row| row["reason"].as_str().unwrap_or_default());
    reasons.map(|reason| reason.split_once("the opening rule: ").unwrap_or_default().1).collect()
}

#[test]
fn offers_are_read_from_every_format_and_survive_conversion() {
    let scratch = Scratch::new();
    let rif =
        |alt| format!(r#"<game rule="1" alt="{alt}" swap="R"><move>h8 h9 h10 h7 g9</move></game>"#);
    let rules = r#"<rules><rule id="1" name="Soosyrv-8"/></rules>"#;
    scratch
        .write(
            "a.rif",
            format!("<database>{rules}<games>{}{}</games></database>", rif("i8"), rif("i8 i9")),
        )
        .write("a.bdt", "2002,e=[a,b,+,88898A8779,J8,-]\n2002,e=[a,b,+,88898A8779,J9,R]\n")
        .write(
            "a.sgf",
            ["ih", "ig"]
                .map(|offer| format!("(;GM[4]5A[{offer}];B[hh];W[hg];B[hf];W[hi];B[gg])"))
                .concat(),
        )
        .write(
            "on-move.sgf",
            ["ih", "ig"]
                .map(|offer| format!("(;GM[4];B[hh];W[hg];B[hf];W[hi];B[gg]5A[{offer}])"))
                .concat(),
        );
    for name in ["a.rif", "a.bdt", "a.sgf", "on-move.sgf"] {
        assert_eq!(scratch.run(&["audit", name]).code, 0);
        scratch.run(&["convert", name, "-o", "b.sgf"]);
        scratch.run(&["convert", name, "-o", "b.jsonl"]);
        for name in [name, "b.sgf", "b.jsonl"] {
            let rows = audit(&scratch, "yamaguchi", name);
            assert_eq!(breaches(&rows), ["", "the offers g9 and i9 are symmetric."], "{name}");
            assert_eq!([&rows[1]["status"], &rows[1]["opening"]], ["irregular", "D1"]);
            assert_eq!(rows[1]["at"], 5);
        }
    }
    assert_eq!(
        breaches(&audit(&scratch, "recorded", "a.rif"))[1],
        "the offers g9 and i9 are symmetric."
    );
    let unstated = scratch.run(&["audit", "--opening", "recorded", "a.bdt"]);
    assert!(
        unstated.code == 0 && unstated.stdout.contains("opening of 2 games was not checked"),
        "{unstated:?}"
    );
    let korean = scratch.run(&["audit", "--lang", "ko", "--opening", "rif", "a.bdt"]);
    assert!(korean.code == 1 && korean.stdout.contains("후보 g9, i9는 서로 대칭"), "{korean:?}");
}

#[test]
fn a_board_that_is_too_small_is_no_move_s_fault() {
    let run = Scratch::new().pipe(&["audit", "--opening", "rif"], "(;GM[4]SZ[7];B[dd])");
    assert_eq!(run.code, 1);
    assert!(run.stdout.starts_with("standard input, game 1: irregular: "), "{run:?}");
    assert!(run.stdout.contains("9x9"), "{run:?}");
}

#[test]
#[ignore = "reads ../shared"]
fn shared_real_games_break_their_openings_only_by_first_stones_and_symmetric_offers() {
    let scratch = Scratch::new();
    for (opening, folder, by_move, patterns) in [
        ("rif", "bdt/renju-15x15", &[(1, 147), (2, 5), (3, 15)][..], 26),
        ("yamaguchi", "sgf/renju-15x15-iwzq", &[(1, 19), (2, 1), (3, 4), (5, 8)], 26),
        ("recorded", "playok", &[], 11),
    ] {
        let rows = audit(&scratch, opening, &shared(&format!("records/{folder}")));
        let mut found = BTreeMap::new();
        for (row, _) in rows.iter().zip(breaches(&rows)).filter(|(_, breach)| !breach.is_empty()) {
            let is_symmetric = row["reason"].as_str().unwrap().ends_with("are symmetric.");
            assert_eq!(row["opening"].is_null(), !is_symmetric, "{row}");
            *found.entry(row["at"].as_u64().unwrap()).or_default() += 1;
        }
        assert_eq!(Vec::from_iter(found), by_move, "{folder}");
        assert_eq!(
            BTreeSet::from_iter(rows.iter().filter_map(|row| row["opening"].as_str())).len(),
            patterns
        );
    }
}
