use std::io;

use fastrand::Rng;
use omok::Size;
use omok_formats::boards::{BoardReader, read_board, read_boards};

use crate::{DIGITS, fixtures, random_board, rows};

/// How many boards come before the error, and its message.
fn refusal(text: impl AsRef<[u8]>) -> (usize, String) {
    let mut results = Vec::from_iter(BoardReader::new(text.as_ref()));
    let error = results.pop_if(|last| last.is_err()).and_then(Result::err);
    (results.len(), error.map_or("not refused".into(), |error| error.to_string()))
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
            "too-large.txt" => (0, "line 1: this line has 30 cells, but a row has 5 to 26"),
            "typo-in-first-row.txt" => (0, "line 1: cell 2 is `q`"),
            _ => panic!("no expectation for {name}"),
        };
        let found = refusal(bytes);
        assert!(found.0 == boards && found.1.starts_with(start), "{name}: {found:?}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let empty = "0 0 0 0 0\n".repeat(5);
    let above =
        |rows: &str, plain: &str| format!("{rows}{}", plain.repeat(5 - rows.lines().count()));
    let labelled = |labels: [u8; 5], second: &str| {
        let row =
            |(index, label)| format!("{label} {}\n", if index == 1 { second } else { ". x . o ." });
        String::from_iter(labels.into_iter().enumerate().map(row))
    };
    let mut wrong = Vec::new();
    for (text, boards, start) in [
        (labelled([5, 4, 3, 2, 1], ". . q . ."), 0, "line 2: cell 3 is `q`"),
        (labelled([5, 4, 3, 2, 1], ". . . ."), 0, "line 2: this row has 4 cells"),
        (labelled([6, 5, 4, 2, 1], ". . . . ."), 0, "line 4: the row label `2` is out of sequence"),
        (labelled([5, 6, 7, 8, 9], ". . . . ."), 0, "line 1: the row labels count from neither"),
        (above("3 0 0 0 0\n", "0 0 0 0 0\n"), 0, "line 1: cell 1 is `3`"),
        (above("0 0 0 0 0\n0 0 10 0\n", "0 0 0 0 0\n"), 0, "line 2: this row has 4 cells"),
        (above("0 2 0 0 0\n0 0 O 0 0\n", "0 2 0 0 0\n"), 0, "line 2: cell 3 is `O`"),
        (above("1,,,,\n,,7,,\n", ",,,,\n"), 0, "line 2: cell 3 is `7`"),
        (above("10q00\n", "00000\n"), 0, "line 1: cell 3 is `q`"),
        (above("o o . . x\n", ". . . . .\n"), 0, "line 1: `o` has one stone more than `x`"),
        (above("0 1 -1 -1 -1\n", "-1 -1 -1 -1 -1\n"), 0, "line 1: `-1` fills more than half"),
        (above("0 1 . . 0\n", ". . . . .\n"), 0, "line 1: `0` could be a player"),
        ("- - - - -\n- - x - -\n".to_owned(), 0, "line 2: the board from line 1 ends after 2 rows"),
        (format!("{empty}0 0 0 0 0\n"), 0, "line 6: there are 6 rows from line 1"),
        (format!("{empty}0 0 0 0 0\n\n{empty}"), 0, "line 6: there are 6 rows from line 1"),
        (
            format!("{}0 0 0 0 0", format!("\n{empty}").repeat(9)),
            8,
            "line 55: there are 6 rows from line 50",
        ),
        (format!("{empty}{}", &empty[10..]), 0, "line 9: there are 9 rows from line 1"),
        (
            format!("{empty}\n{}\n{empty}", &empty[10..]),
            1,
            "line 10: the board from line 7 ends after 4 rows",
        ),
        (
            format!("{0}   {0}\n", ["0"; 19].join(" ")),
            0,
            "line 1: these look like boards side by side",
        ),
        (String::from_iter((0..6).map(|row| format!("{row},0,0,0,0,0\n"))), 0, "line 6: "),
        ("0 0 0 0\n".repeat(4), 0, "line 1: this line has 4 cells, but a row has 5 to 26"),
        ("0 0 0 0 0\nand so on\n".to_owned(), 0, "line 1: the board from line 1 ends after 1 row,"),
        ("[[0,0,0,0,0],[0,0,0,0],[0,0,0,0,0]]".to_owned(), 0, "line 1: this row has 4 cells"),
        (format!("{empty}0 0"), 1, "line 6: this line has 2 cells"),
        (
            format!("1\n{empty}{empty}"),
            2,
            "line 1: the count promises 1 board, but the input holds 2",
        ),
        (format!("{empty}\n[\n{}0\n]", "0,\n".repeat(79)), 1, "line 8: "),
        (format!("{empty}\n(;B[hh])\n"), 1, "line 7: this input is read as grid"),
        ("0 0 0 ... 0 0 0\n".to_owned(), 0, "line 1: `...` shows that the board was shortened"),
        ("PK\x03\x04\0\0".to_owned(), 0, "line 1: this is binary data"),
    ] {
        let found = refusal(&text);
        if found.0 != boards || !found.1.starts_with(start) {
            wrong.push(format!("{found:?} {text:?}"));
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
        error
            .to_string()
            .starts_with("line 1: the line or the game is longer than the limit of 1 MiB")
    );
}

#[test]
fn messages_hold_no_control_characters() {
    let (_, message) = refusal("0 0 0 0 0 0\n".repeat(5) + "0 0 0 0 0 \x1b7\x07\n");
    assert!(message.contains("cell 6") && !message.contains(char::is_control), "{message:?}");
}
