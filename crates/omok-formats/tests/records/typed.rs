//! Moves as people type and report them.

use omok::{Color, Language, Record, Rule};
use omok_formats::{
    input::{self, Input, Source},
    records::{Entry, Options},
};

use crate::moves;

fn describe(record: &Record) -> String {
    let stones = record.game(Rule::Freestyle, 0).board().clone();
    let set_up = Color::ALL.into_iter().flat_map(|color| {
        stones.stones(color).iter().map(move |at| format!("{color}:{}", at.notation(record.size())))
    });
    let size = (record.size().get() != 15).then(|| record.size().to_string());
    let settings = record.rule().map(|rule| rule.to_string()).into_iter().chain(size);
    Vec::from_iter(settings.chain(set_up).chain([moves(record)])).join(" ").trim().to_owned()
}

/// The games and the errors, with bars between them.
fn read(bytes: Vec<u8>) -> String {
    let said = |error: input::ReadError| {
        assert!(error.message(Language::Korean).contains(|c| ('가'..='힣').contains(&c)));
        error.to_string()
    };
    let game = |entry: Entry| {
        let impossible =
            entry.record.as_ref().ok().and_then(|record| entry.impossible(&record.audit(None)));
        impossible.map_or(entry.record, Err).map_or_else(said, |record| describe(&record))
    };
    match input::files(Source::bytes(bytes, ""), Options::default()).next().unwrap().input {
        Ok(Input::Records { entries }) => Vec::from_iter(entries.map(game)).join(" | "),
        Ok(Input::Boards(mut boards)) => {
            boards.find_map(Result::err).map_or("a board".into(), said)
        }
        Err(error) => said(error),
    }
}

/// In what each text is expected to hold, `…` stands for any text.
fn check(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, expected) in cases {
        let utf16 =
            Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        let saved = [text.into(), format!("{text}\n\n").replace('\n', "\r\n").into_bytes(), utf16];
        let differs = |found: &String| match expected.split_once('…') {
            Some((start, part)) => {
                !found.strip_prefix(start).is_some_and(|rest| rest.contains(part))
            }
            None => found != expected,
        };
        wrong.extend(
            saved.map(read).into_iter().find(differs).map(|found| format!("{text:?}: {found}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn one_game_on_each_line() {
    check(&[
        ("h8g6\nh8 i9 j10\nH8-G6_i9", "h8 g6 | h8 i9 j10 | h8 g6 i9"),
        ("Position: h8g6", "h8 g6"),
        ("Position: h8", "h8"),
        ("Rule: Renju\nPosition: h8g6", "renju h8 g6"),
        ("규칙: korean\n수순： H8, G6", "korean h8 g6"),
        ("Moves = s19 s18\nBoard size: 19x19", "19 s19 s18"),
        ("Game 1: h8 g6 i9\nGame 2: a1 a2 a3", "h8 g6 i9 | a1 a2 a3"),
        ("1. h8h9i8\n2. a1a2a3", "h8 h9 i8 | a1 a2 a3"),
        ("h8 *\nh9 *\n-", "h8 | h9 | "),
        ("Position: h8 g6 zz j9", "line 1: move 3: `zz` is not a move…"),
        ("Engine: Some 1.0\nPosition: h8g6\nBest move: h9", "h8 g6 | line 3: …"),
        ("Rule: connect6\nPosition: h8g6", "line …Options::rule"),
        ("Size: 15x20\nPosition: h8g6", "line 1: …square"),
        ("h8h8", "line 1: move 2: h8 already holds a stone"),
        ("h8s19", "line 1: move 2: …Options::size"),
        ("h8 g6 i9\nj10 f5 k11", "line 2: …Options::form"),
        ("Hello there", "line 1: no board and no game…`Hello there`"),
    ]);
}

#[test]
fn one_game_over_many_lines() {
    check(&[
        ("h8\nh9", "h8 h9"),
        ("1. h8 g6\n2. i9 f5\n3. j10", "h8 g6 i9 f5 j10"),
        ("1. h8 g6 2. i9 f5\n3. j10 e4 4. k11 1-0", "h8 g6 i9 f5 j10 e4 k11"),
        ("1. h8 2. g6 3. i9\n1. a1 2. a2 3. a3", "h8 g6 i9 | a1 a2 a3"),
        ("Rule: caro\n1. h8 2. g6 3. i9\n1. a1 2. a2 3. a3", "caro h8 g6 i9 | caro a1 a2 a3"),
        ("1. h8 g6\n2. i9 f5\n1. a1 a2\n2. a3", "h8 g6 i9 f5 | a1 a2 a3"),
        ("1) h8 h9 # usual\n\n2) i8\n1) a1 a2\n2) a3 a4", "h8 h9 i8 | a1 a2 a3 a4"),
        ("Black: h8\nWhite: g6\nBlack: i9", "h8 g6 i9"),
        ("No,Black,White\n1,h8,g6\n2,i9,", "h8 g6 i9"),
        ("Black: h8\nBlack: i9\nWhite: g6", "line 2: move 2 is Black's, but it is White's turn"),
        ("Move 1: h8\nMove 2: 6g\nMove 3: i9", "line 2: …"),
        ("1. h8 g6\n3. i9 f5", "line 2: the number 3 stands where 2 is due…"),
        ("h8 g6\ni9\nj10 f5\nk11 a1", "line 2: this row has 1 move…"),
        ("h8\ng6\ni9\n8 8", "line 4: move 4: …"),
    ]);
}

#[test]
fn in_a_link() {
    check(&[
        ("https://example.com/#/?pos=h8g6i9", "h8 g6 i9"),
        ("https://example.com/#/h8g6i9", "h8 g6 i9"),
        (
            "See <https://example.com/board?size=19&pos=s19%2Cs18&rule=renju#top>.",
            "renju 19 s19 s18",
        ),
        (
            "https://example.com/omok/#v=1&rule=renju&size=15&moves=h8.pass.g6&later=a1",
            "renju h8 pass g6 a1",
        ),
        (
            "#v=1&rule=standard&size=9&black=a1.a2&white=b1&turn=white&moves=c3",
            "standard 9 black:a2 black:a1 white:b1 c3",
        ),
        ("#v=1&rule=standard&size=9&black=a1", "standard 9 black:a1"),
        ("Look:\nhttps://example.com/?pos=h8\nhttps://example.com/?pos=a1", "h8 | a1"),
        ("#v=2&rule=renju&moves=h8", "line 1: …later omok"),
        ("#v=1&size=9&moves=a1.z9", "line 1: …z9"),
        ("#v=1&opening=rif&choices=h8.h9.h10.swap&moves=h8.h9.i9", "line 1: …choices"),
        ("#v=1&opening=pro&moves=h8.h9.h10", "line 1: …h10"),
    ]);
}

#[test]
fn a_link_brings_its_opening() {
    let link = "#v=1&rule=renju&moves=h8.h9.h10.h7.g8.a1&opening=rif\
        &choices=h8.h9.h10.swap.h7.offer%3Ag9.offer%3Ag8.keep%3Ag8";
    let mut games = omok_formats::records::Reader::new(link.as_bytes(), "", Default::default());
    let record = games.as_mut().unwrap().next().unwrap().record.unwrap();
    assert_eq!(
        (record.opening_rule(), record.swapped()),
        (Some(omok::OpeningRule::Rif), Some(true))
    );
    assert_eq!((record.offers().unwrap().len(), record.moves().count()), (2, 6));
}

#[test]
fn as_pairs_of_numbers() {
    check(&[
        ("moves = [(7, 7), (6, 9)]", "h8 g6"),
        ("(7, 7) -> (6, 9)", "h8 g6"),
        ("7,7 6,9", "h8 g6"),
        ("7 7\n6 9\n8 8", "h8 g6 i7"),
        ("7,7\n6,9\n0,0\n1,1\n2,2\n3,3", "h8 g6 a15 b14 c13 d12"),
        ("1: 7, 7\n2: 6, 9", "h8 g6"),
        ("1. 7,7\n2. 6,9", "h8 g6"),
        ("7;7\n6;9", "h8 g6"),
        ("row,col\n7,7\n9,6", "h8 g6"),
        ("7,7\n6,-9\n8,8", "line 2: …"),
        ("NaN,7\n6,9\n8,8", "line 1: …"),
        ("1\n3 2", "line 1: …"),
        ("7 7 6 9", "line 1: …"),
        ("[7, 7, 6, 9]", "line 1: …"),
        ("0 0 0 0 0\n0 0\n0 0\n0 0 0 0 0\n0 0 0 0 0", "line 2: this row has 2 cells…"),
    ]);
}

#[test]
fn as_json_or_a_table() {
    check(&[
        ("[[7,7],[6,9]]", "h8 g6"),
        ("[\n [\n  7,\n  7\n ],\n [\n  6,\n  9\n ]\n]", "h8 g6"),
        ("[[7,7],[6,9]]\n[[0,0],[15,0]]", "h8 g6 | line 2: move 2: `15,0` is no point…"),
        (r#"[{"x": 7, "y": 7}, {"y": 9, "x": 6}]"#, "h8 g6"),
        ("[\n null,\n {\n  \"x\": 7.0,\n  \"y\": \"7\"\n }\n]", "h8"),
        (r#"[{"row": 7, "col": 7}, {"row": 9, "col": 6}]"#, "h8 g6"),
        (r#"{"moves": ["h8", "g6"], "rule": "caro", "size": 20}"#, "caro 20 h8 g6"),
        (r#"[{"moves": "h8g6"}, {"board_size": 9, "moves": ["e5"]}]"#, "h8 g6 | 9 e5"),
        (
            r#"{"v": "2", "turn": "black", "moves": ["e5"], "ending": {}}"#,
            "line 1: …no value for v",
        ),
        (r#"{"v": 2, "turn": "b1ack", "moves": ["e5"], "ending": {}}"#, "line 1: …for turn"),
        (r#"{"moves": ["e5"], "rules": {"rule": "renju"}}"#, "line 1: …is no value for rules"),
        (
            r#"{"position": "h8", "moves": [{"at": "h9"}]}"#,
            "this JSON has neither…`moves`, `position`",
        ),
        ("{\"moves\": [\"h8\",\n\"g6\"", "line …broken JSON"),
        ("Rule,Moves,SIZE\nrenju,\"h8,g6\",19\n,a1a2,", "renju 19 h8 g6 | a1 a2"),
        (
            "black;moves\nkim;h8 g6;x\nlee;a1",
            "line 2: this row has 3 cells, but the header has 2 | a1",
        ),
    ]);
}

#[test]
fn as_a_transcript() {
    check(&[
        (
            "START 20\nOK\nINFO rule 1\nBEGIN\nMESSAGE depth 3, best 1,1\n10,10\nTURN 9,9\n0,0\nEND",
            "standard 20 k10 j11 a20",
        ),
        ("START 15\nBOARD\n7,7,2\n6,9,1\n0,0,2\nDONE\n1,1", "h8 g6 a15 b14"),
        (
            "START 15\nBOARD\n7,7,1\n6,9,2\n0,0,1\n1,1,2\n2,2,1\n3,3,2\nDONE",
            "h8 g6 a15 b14 c13 d12",
        ),
        (
            "INFO rule 4\nBOARD\n7,7,1\n0,0,1\n6,9,2\n1,1,2\nDONE",
            "renju black:a15 black:h8 white:b14 white:g6",
        ),
        ("a <- BEGIN\na -> 7,7\nb <- TURN 7,7\nb -> 6,9\na <- TURN 6,9", "h8 g6"),
        (
            "[12:00:01] > TURN 7,7\n[12:00:02] < 6,9\n> TAKEBACK 6,9\n> RESTART\n> BEGIN\n< 0,0",
            "h8 | a15",
        ),
        ("BOARD\n7,7,2\nDONE\n6,9\nBOARD\n7,7,2\n6,9,1\n0,0,2\nDONE", "h8 g6 a15"),
        ("SWAP2BOARD\n7,7\n6,9\n0,0\nDONE\n1,1 2,2", "h8 g6 a15 b14 c13"),
        ("BOARD\n7,7,1\n0,0,1\nDONE", "line 4: …which side is Black"),
        ("INFO rule 6\nTURN 7,7", "line …Options::rule"),
        ("BOARD\n7,7,2", "line …without DONE"),
        ("BOARD\n7,7,1\n7,8,3\nDONE", "line 3: …"),
        ("BOARD\n7,17,2\nDONE", "line …Options::size"),
        ("RECTSTART 30,20\nTURN 7,7", "line 1: …square"),
    ]);
}

#[test]
fn a_board_comes_before_the_moves_beside_it() {
    let rows = ". . . . .\n. x . . .\n. . o . .\n. . . . .\n";
    check(&[
        (&format!("BOARD\n{rows}. . . . .\nPosition: b4c3"), "a board"),
        (&format!("{rows}. . . .\nPosition: b4c3"), "line 5: this row has 4 cells…"),
    ]);
}
