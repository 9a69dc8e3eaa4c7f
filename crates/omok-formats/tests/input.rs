//! Moves as people report them, and archives of boards.

use std::io::{Cursor, Write};

use omok::{Language, Record, Step};
use omok_formats::{
    input::{self, Input},
    records::Options,
};

fn describe(record: &Record) -> String {
    let name = |(_, step)| match step {
        Step::Place(point) => point.notation(record.size()).to_string(),
        Step::Pass => "pass".into(),
        Step::Malformed(text) => format!("?{text}"),
    };
    let stones = record.game(omok::Rule::Freestyle, 0).board().clone();
    let set_up = omok::Color::ALL.into_iter().flat_map(|color| {
        stones.stones(color).iter().map(move |at| format!("{color}:{}", at.notation(record.size())))
    });
    let settings = record
        .rule()
        .map(|rule| rule.to_string())
        .into_iter()
        .chain((record.size().get() != 15).then(|| record.size().to_string()));
    Vec::from_iter(settings.chain(set_up).chain(record.moves().map(name))).join(" ")
}

/// The games, with bars between them, and the warnings; or the error.
fn read(bytes: impl Into<Vec<u8>>) -> (String, String) {
    match input::open(Cursor::new(bytes.into()), "", Options::default()) {
        Ok(Input::Records { entries, .. }) => {
            let entries = Vec::from_iter(*entries);
            let warnings = Vec::from_iter(entries.iter().flat_map(|entry| &entry.warnings));
            assert!(
                warnings
                    .iter()
                    .all(|warning| warning.message(Language::Korean) != warning.to_string())
            );
            let games = entries
                .iter()
                .map(|entry| entry.record.as_ref().map_or("unreadable".into(), describe));
            (
                Vec::from_iter(games).join(" | "),
                String::from_iter(warnings.iter().map(ToString::to_string)),
            )
        }
        Ok(Input::Boards(_)) => ("a board".into(), String::new()),
        Err(error) => ("refused".into(), error.to_string()),
    }
}

/// Each case is the text, what it holds, and a part of the message, which is otherwise empty.
fn check(cases: &[(&str, &str, &str)]) {
    for &(text, games, message) in cases {
        let utf16 =
            Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        for saved in [text.into(), format!("{text}\n\n").replace('\n', "\r\n").into_bytes(), utf16]
        {
            let (found, said) = read(saved);
            assert_eq!(found, games, "{text}: {said}");
            assert!(
                said.contains(message) && said.is_empty() == message.is_empty(),
                "{text}: {said}"
            );
        }
    }
}

#[test]
fn after_a_label() {
    check(&[
        ("Position: h8g6", "h8 g6", ""),
        ("Position: h8", "h8", ""),
        ("Rule: Renju\nPosition: h8g6", "renju h8 g6", ""),
        ("규칙: korean\n수순： H8, G6", "korean h8 g6", ""),
        ("position startpos moves h8 g6 pass", "h8 g6 pass", ""),
        ("Moves = s19 s18\nBoard size: 19x19", "19 s19 s18", ""),
        ("Game 1: h8 g6 i9\nGame 2: a1 a2 a3", "h8 g6 i9 | a1 a2 a3", ""),
        (r#"{"moves": ["h8", "g6"], "rule": "caro", "size": 20}"#, "caro 20 h8 g6", ""),
        ("[\n 'h8',\n 'g6'\n]", "h8 g6", ""),
        ("1. h8 g6\n2. i9 f5\n3. j10", "h8 g6 i9 f5 j10", ""),
        ("1. h8 g6 2. i9 f5\n3. j10 e4 4. k11 1-0", "h8 g6 i9 f5 j10 e4 k11", ""),
        ("1. h8 2. g6 3. i9\n1. a1 2. a2 3. a3", "h8 g6 i9 | a1 a2 a3", ""),
        ("Rule: caro\n1. h8 2. g6 3. i9\n1. a1 2. a2 3. a3", "caro h8 g6 i9 | caro a1 a2 a3", ""),
        ("1. h8 g6\n2. i9 f5\n1. a1 a2\n2. a3", "h8 g6 i9 f5 | a1 a2 a3", ""),
        ("Black: h8\nWhite: g6\nBlack: i9", "h8 g6 i9", ""),
        ("Black: h8 i9\nWhite: g6", "black:i9 black:h8 white:g6", ""),
        ("Position: h8 g6 zz j9", "h8 g6 ?zz j9", ""),
        (
            "Engine: Some 1.0\nPosition: h8g6\nBest move: h9",
            "h8 g6",
            r#"line 1: "Engine: Some 1.0" and 1 more"#,
        ),
        ("Rule: connect6\nPosition: h8g6", "h8 g6", "--rule"),
        ("Size: 15x20\nPosition: h8g6", "refused", "line 1"),
        ("Black: h8 h8\nWhite: g6", "refused", "listed twice"),
        ("Move 1: h8\nMove 2: 6g\nMove 3: i9", "refused", "line 2"),
        ("h8\nh9", "h8 | h9", ""),
        ("Version: v2", "refused", "found no board"),
    ]);
}

#[test]
fn in_a_link() {
    check(&[
        ("https://example.com/#/?pos=h8g6i9", "h8 g6 i9", ""),
        (
            "See <https://example.com/board?size=19&pos=s19%2Cs18&rule=renju#top>.",
            "renju 19 s19 s18",
            "",
        ),
        (
            "https://example.com/omok/#v=1&rule=renju&size=15&moves=h8.pass.g6&later=a1",
            "renju h8 pass g6 a1",
            "",
        ),
        (
            "#v=1&rule=standard&size=9&black=a1.a2&white=b1&turn=white&moves=c3",
            "standard 9 black:a2 black:a1 white:b1 c3",
            "",
        ),
        ("#v=1&rule=standard&size=9&black=a1", "standard 9 black:a1", ""),
        ("Look:\nhttps://example.com/?pos=h8\nhttps://example.com/?pos=a1", "h8 | a1", "line 1"),
        ("#v=2&rule=renju&moves=h8", "refused", "later omok"),
        ("#v=1&size=9&moves=a1.z9", "refused", "z9"),
    ]);
}

#[test]
fn as_pairs_of_numbers() {
    let note = "x,y (column, then row), from 0";
    check(&[
        ("[[7,7],[6,9]]", "h8 g6", note),
        ("[\n [\n  7,\n  7\n ],\n [\n  6,\n  9\n ]\n]", "h8 g6", note),
        ("moves = [(7, 7), (6, 9)]", "h8 g6", note),
        ("(7, 7) -> (6, 9)", "h8 g6", note),
        ("7,7 6,9", "h8 g6", note),
        ("7 7\n6 9\n7 7", "h8 g6 h8", note),
        ("7,7\n6,9\n0,0\n1,1\n2,2\n3,3", "h8 g6 a15 b14 c13 d12", note),
        ("1: 7, 7\n2: 6, 9", "h8 g6", note),
        ("1. 7,7\n2. 6,9", "h8 g6", note),
        ("12:00:01 Black plays (7, 7)\n12:00:05 White plays (6, 9)", "h8 g6", note),
        ("Your move: 7,7\nAI move: 6,9\nGame end.", "h8 g6", "line 3"),
        (r#"[{"x": 7, "y": 7}, {"y": 9, "x": 6}]"#, "h8 g6", note),
        ("x=7, y=7\nx=6, y=9", "h8 g6", note),
        (r#"[{"row": 7, "col": 7}, {"row": 9, "col": 6}]"#, "h8 g6", "rows and columns"),
        ("[[7,7],[6,9]]\n[[0,0],[15,0]]", "h8 g6 | a15 ?15,0", note),
        ("7,7\n6,-9\n8,8", "refused", "line 2"),
        ("NaN,7\n6,9\n8,8", "refused", "line 1"),
        ("7;7\n6;9", "h8 g6", note),
    ]);
    for text in ["1\n3 2", "7 7 6 9", "[7, 7, 6, 9]", "0 0 0 0 0\n0 0\n0 0\n0 0 0 0 0\n0 0 0 0 0"] {
        assert_eq!(read(text).0, "refused", "{text}");
    }
}

#[test]
fn as_a_transcript() {
    check(&[
        (
            "START 20\nOK\nINFO rule 1\nBEGIN\nMESSAGE depth 3, best 1,1\n10,10\nTURN 9,9\n0,0\nEND",
            "standard 20 k10 j11 a20",
            "",
        ),
        ("START 15\nBOARD\n7,7,2\n6,9,1\n0,0,2\nDONE\n1,1", "h8 g6 a15 b14", ""),
        (
            "START 15\nBOARD\n7,7,1\n6,9,2\n0,0,1\n1,1,2\n2,2,1\n3,3,2\nDONE",
            "h8 g6 a15 b14 c13 d12",
            "",
        ),
        (
            "INFO rule 4\nBOARD\n7,7,1\n0,0,1\n6,9,2\n1,1,2\nDONE",
            "renju black:a15 black:h8 white:b14 white:g6",
            "",
        ),
        ("a <- BEGIN\na -> 7,7\nb <- TURN 7,7\nb -> 6,9\na <- TURN 6,9", "h8 g6", ""),
        (
            "[12:00:01] > TURN 7,7\n[12:00:02] < 6,9\n> TAKEBACK 6,9\n> RESTART\n> BEGIN\n< 0,0",
            "h8 | a15",
            "",
        ),
        ("BOARD\n7,7,2\nDONE\n6,9\nBOARD\n7,7,2\n6,9,1\n0,0,2\nDONE", "h8 g6 a15", ""),
        ("SWAP2BOARD\n7,7\n6,9\n0,0\nDONE\n1,1 2,2", "h8 g6 a15 b14 c13", ""),
        ("BOARD\n7,7,1\n0,0,1\nDONE", "black:a15 black:h8", "who is Black"),
        ("INFO rule 6\nTURN 7,7", "h8", "--rule"),
        ("BOARD\n7,7,2", "h8", "no DONE"),
        ("BOARD\n7,7,3\nDONE", "refused", "line 2"),
        ("BOARD\n7,17,1\nDONE", "refused", "--size"),
        ("RECTSTART 30,20\nTURN 7,7", "refused", "square"),
    ]);
}

#[test]
fn a_board_comes_before_the_moves_beside_it() {
    let rows = ". . . . .\n. x . . .\n. . o . .\n. . . . .\n";
    assert_eq!(read(format!("BOARD\n{rows}. . . . .\nPosition: b4c3")).0, "a board");
    assert_eq!(read(format!("{rows}. . . .\nPosition: b4c3")).0, "refused");
}

#[test]
fn only_a_typed_game_has_slips() {
    let slip = |text: &'static str| {
        let Ok(Input::Records { format, mut entries, .. }) =
            input::open(text.as_bytes(), "", Options::default())
        else {
            panic!()
        };
        input::slip(format, &entries.next().unwrap().record.unwrap().audit(None))
            .map(|slip| slip.to_string())
    };
    assert_eq!(slip("h8h8").unwrap(), "move 2: h8 already holds a stone");
    assert_eq!(
        slip("7,7 15,0").unwrap(),
        "move 2: 15,0 is no point of the 15x15 board (see --size)"
    );
    assert_eq!([slip("h8h9"), slip("(;GM[4];B[hh];W[hh])")], [None, None]);
}

#[test]
fn an_archive_may_hold_boards_and_games() {
    let found = |members: &[(&str, &str)]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in members {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        let files = input::files(
            Cursor::new(zip.finish().unwrap().into_inner()),
            "z",
            Options::default(),
            Default::default(),
        );
        Vec::from_iter(files.map(|(name, input)| match input {
            Ok(Input::Boards(boards)) => format!("{name}: {} boards", boards.count()),
            Ok(Input::Records { entries, .. }) => format!("{name}: {} games", entries.count()),
            Err(_) => format!("{name}: refused"),
        }))
    };
    let board = "0 0 0 0 0\n".repeat(5);
    let members = [
        ("1.in", &*board),
        ("1.out", "0\n"),
        ("2.in", &board[..40]),
        ("2.out", "1\n3 2\n"),
        ("3.txt", "h8\nh9"),
    ];
    assert_eq!(found(&members), ["z/1.in: 1 boards", "z/2.in: refused", "z/3.txt: 2 games"]);
    assert_eq!(found(&[("a.txt", "hello")]), ["z: refused"]);
}
