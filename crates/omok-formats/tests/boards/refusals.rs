use std::io;

use fastrand::Rng;
use omok::Size;
use omok_formats::boards::{BoardReader, read_board, read_boards};

use crate::{DIGITS, fixtures, random_board, rows};

/// How many boards come before the error, and its message.
fn refusal(text: impl AsRef<[u8]>) -> (usize, String) {
    let mut results = Vec::from_iter(BoardReader::new(text.as_ref()));
    let error = results.pop().unwrap().expect_err("the text should be refused");
    (results.len(), error.to_string())
}

#[test]
fn every_bad_fixture_is_refused_with_its_line_and_cause() {
    for (name, bytes) in fixtures("bad") {
        let (boards, start) = match name.as_str() {
            "count-too-high.txt" => {
                (2, "line 1: the count promises 3 boards, but the input holds 2: `3`")
            }
            "empty.txt" => (0, "no board found"),
            "missing-row.txt" => (0, "line 18: the board from line 1 ends after 18 rows"),
            "short-row.txt" => (0, "line 7: this row has 18 cells"),
            "stone-3.txt" => (0, "line 12: cell 1 is `3`"),
            "too-large.txt" => (0, "line 1: a first row of 30 cells is too long"),
            "typo-in-first-row.txt" => (0, "line 1: cell 2 is `q`"),
            _ => panic!("no expectation for {name}"),
        };
        let found = refusal(bytes);
        assert!(found.0 == boards && found.1.starts_with(start), "{name}: {found:?}");
    }
}

#[test]
fn the_likeliest_reading_gives_the_message() {
    let empty = "0 0 0 0 0\n".repeat(5);
    let mut wrong = Vec::new();
    for (text, boards, start) in [
        ("5 . q . . .\n4 . . . . .\n".to_owned(), 0, "line 1: cell 2 is `q`"),
        ("5 . . . . .\n4 . . q . .\n".to_owned(), 0, "line 2: cell 3 is `q`"),
        (
            "6 . . . . .\n5 . . . . .\n3 . . . . .\n".to_owned(),
            0,
            "line 3: the row label `3` is out of sequence",
        ),
        ("3 0 0 0 0 0\n0 0 0 0 0 0\n".to_owned(), 0, "line 1: cell 1 is `3`"),
        ("0 0 0 0 0\n0 0 10 0\n".to_owned(), 0, "line 2: cell 3 is `10`"),
        (
            "0 2 0 0 0\n0 0 O 0 0\n".to_owned(),
            0,
            "line 2: this board writes white both as `2` and as `o`",
        ),
        ("1,,,,\n,,7,,\n".to_owned(), 0, "line 2: cell 3 is `7`"),
        ("- - - - -\n- - x - -\n".to_owned(), 0, "line 2: the board from line 1 ends after 2 rows"),
        ("9 . . . . .\n8 . . . .\n".to_owned(), 0, "line 2: this row has 4 cells"),
        ("1 . . . . .\n2 . . . .\n".to_owned(), 0, "line 2: this row has 4 cells"),
        ("5 . . . . .\n3 . . . . .\n2 . . . . .\n".to_owned(), 0, "line 2: the row label `3`"),
        ("5 - - - - -\n4 - b q w -\n".to_owned(), 0, "line 2: cell 3 is `q`"),
        (format!("{empty}0 0 0 0 0\n"), 0, "line 6: the board from line 1 has 6 rows"),
        (format!("{empty}0 0 0 0 0\n\n{empty}"), 0, "line 6: the board from line 1 has 6 rows"),
        (
            format!("{}0 0 0 0 0", format!("\n{empty}").repeat(9)),
            8,
            "line 55: the board from line 50 has 6",
        ),
        (format!("{empty}{}", &empty[10..]), 1, "line 9: the board from line 6 ends after 4 rows"),
        (
            format!("{0}   {0}\n", ["0"; 19].join(" ")),
            0,
            "line 1: these look like boards side by side",
        ),
        (
            String::from_iter((1..6).map(|row| format!("{row} . . . . . {row} . . . . .\n"))),
            0,
            "line 1: these look like boards side by side",
        ),
        (
            String::from_iter((0..6).map(|row| format!("{row},0,0,0,0,0\n"))),
            0,
            "line 6: the board from line 1 has 6 rows",
        ),
        ("[[null, black, blakc, white, null]]".to_owned(), 0, "line 1: cell 3 is `blakc`"),
        ("10q0000\n0000000\n".to_owned(), 0, "line 1: cell 3 is `q`"),
        ("0 0 0 0\n".repeat(4), 0, "line 1: a first row of 4 cells is too short"),
        ("0 0 0 0 0\nand so on\n".to_owned(), 0, "line 1: the board from line 1 ends after 1 row,"),
        ("[[0,0,0,0,0],[0,0,0,0],[0,0,0,0,0]]".to_owned(), 0, "line 1: this row has 4 cells"),
        (format!("{empty}0 0"), 1, "line 6: a first row of 2 cells"),
        (
            format!("1\n{empty}{empty}"),
            2,
            "line 1: the count promises 1 board, but the input holds 2",
        ),
        (
            format!("{empty}\n{}\n{empty}", &empty[10..]),
            1,
            "line 10: the board from line 7 ends after 4 rows",
        ),
        (
            "Board,,,,\n,,,,\n,,,,\n1,1,1,1,1\n,,,,\n,,,,\n,,,,\nnote,,,,".to_owned(),
            0,
            "line 7: the board from line 2 has 6 rows",
        ),
        (format!("{empty}+-+-+-+-+\nX-3-X-+-+\n"), 1, "line 7: cell 2 is `3`"),
        (format!("{empty}[\n{}0\n]", "0,\n".repeat(79)), 1, "line 7: this line has 80 cells"),
        (format!("{empty}[\n{}", "0,\n".repeat(70)), 1, "line 7: this line has 70 cells"),
        (
            format!("{empty}[[null,null,1,null,null],"),
            1,
            "line 6: the board from line 6 ends after 1 row",
        ),
        (format!("{empty}□□●§○\n□□□□□\n"), 1, "line 6: cell 4 is `§`"),
        ("1. 1. `. 1. 1.\n".to_owned(), 0, "line 1: cell 3 is ``.`"),
        ("0 0 0 ... 0 0 0\n".to_owned(), 0, "line 1: cell 4 is `...`, so the board was shortened"),
        (
            String::from_iter((5..10).map(|label| format!("{label} 0 0 0 0 0\n"))),
            0,
            "line 5: the row labels count from neither",
        ),
        ("PK\x03\x04\0\0".to_owned(), 0, "line 1: this is binary data"),
    ] {
        let found = refusal(&text);
        if found.0 != boards || !found.1.starts_with(start) {
            wrong.push(format!("{text:?} {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(
        read_board(empty.repeat(2)).unwrap_err().to_string(),
        "found 2 boards where one is expected"
    );
}

#[test]
fn a_slip_anywhere_in_a_grid_is_refused() {
    let mut rng = Rng::with_seed(7);
    for size in Size::all().flat_map(|size| [size; 20]) {
        let separator = [" ", ",", "\t", ""][rng.usize(..4)];
        let mut lines = Vec::from_iter(
            (0..2).flat_map(|_| rows(&random_board(&mut rng, size), DIGITS, separator)),
        );
        let line = rng.usize(..lines.len());
        let at = rng.usize(..usize::from(size.get())) * (1 + separator.len());
        match rng.u8(..4) {
            0 => drop(lines.remove(line)),
            1 => lines[line].insert_str(at, &format!("0{separator}")),
            2 => drop(lines[line].remove(at)),
            _ => lines[line].replace_range(at..=at, ["3", "9", "q", "?", "#", "-"][rng.usize(..6)]),
        }
        let text = lines.join("\n");
        // Where no empty point is written out, a blank cell is one.
        if lines.chunks(size.get().into()).any(|board| !board.concat().contains('0')) {
            continue;
        }
        assert!(read_boards(&text).is_err(), "{text}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = BoardReader::new(io::repeat(b'0')).next().unwrap().unwrap_err();
    assert!(
        error.to_string().starts_with("line 1: the line is longer than the limit of 1 MiB: `000")
    );
}

#[test]
fn messages_hold_no_control_characters() {
    let (_, message) = refusal("0 0 0 0 \x1b7\x07 0\n");
    assert!(message.contains("cell 5") && !message.contains(char::is_control), "{message:?}");
}
