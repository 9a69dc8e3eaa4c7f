use std::io::{self, Read, Seek, Write};

use fastrand::Rng;
use omok::{Board, Labels, Size};
use omok_formats::{
    boards::{Batch, BoardReader},
    input::{self, Input, Options, Source},
};

use crate::{DIGITS, board_of, random_board, rows, spellings::spellings};

/// The boards with their labels, and the error that ends them.
type Outcome = (Vec<(Board, Option<Labels>)>, Option<String>);

/// Reads as a threaded caller does, and also tells how many boards came in stripes.
fn outcome(mut reader: BoardReader<impl Read>) -> (Outcome, usize) {
    let (mut batch, mut found, mut striped) = (Batch::default(), Vec::new(), 0);
    let mut keep =
        |batch: &Batch| found.extend(batch.boards().map(|board| (board, batch.labels())));
    let error = loop {
        match reader.read_batch(&mut batch) {
            Ok(true) => keep(&batch),
            end => break end.err().map(|error| error.to_string()),
        }
        let Some(stripes) = reader.stripes() else { continue };
        let before = striped;
        for stripe in 0.. {
            let mut room = Vec::new();
            let text = stripes.read(stripe, &mut room);
            stripes.decode(text, &mut batch);
            if let Some(decisions) = stripes.judge(text, omok::Rule::Standard) {
                assert!(
                    batch
                        .boards()
                        .map(|board| board.judge(omok::Rule::Standard).decision())
                        .eq(decisions)
                );
            }
            keep(&batch);
            striped += batch.len();
            if batch.len() < stripes.boards_in_each() {
                break;
            }
        }
        reader.skip_stripes(&stripes, (striped - before) as u64).unwrap();
    };
    ((found, error), striped)
}

fn of_source(source: Source) -> (Outcome, usize) {
    match input::files(source, Options::default()).next().unwrap().input {
        Ok(Input::Boards(reader)) => outcome(*reader),
        other => {
            ((Vec::new(), Some(other.err().map(|error| error.to_string()).unwrap_or_default())), 0)
        }
    }
}

fn of_file(text: &[u8]) -> (Outcome, usize) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).and_then(|()| file.rewind()).unwrap();
    of_source(Source::file(file, ""))
}

/// The slow reference. Its lines end in LF or CRLF by the Thue-Morse sequence, in which nothing comes
/// three times in a row, so the vector path never starts.
fn of_general_reader(text: &[u8]) -> Outcome {
    let line = |(index, line): (usize, &[u8])| match line.strip_suffix(b"\n") {
        Some(bare) => {
            let ending = ["\n", "\r\n"][index.count_ones() as usize % 2];
            [bare.strip_suffix(b"\r").unwrap_or(bare), ending.as_bytes()].concat()
        }
        None => line.to_vec(),
    };
    let lines = text.split_inclusive(|&byte| byte == b'\n').enumerate();
    let (outcome, striped) = of_file(&Vec::from_iter(lines.flat_map(line)));
    assert_eq!(striped, 0);
    outcome
}

/// Where the two differ, if they do. Each may hold back boards that its error casts doubt on, as far as
/// it has not yet handed them over.
fn difference((fast, fast_error): &Outcome, (slow, slow_error): &Outcome) -> Option<String> {
    let is_run = fast_error.as_ref().is_some_and(|error| error.contains("rows from line"));
    let at = fast.iter().zip(slow).position(|(fast, slow)| fast != slow);
    (at.is_some() || fast_error != slow_error || fast.len() != slow.len() && !is_run).then(|| {
        format!(
            "board {at:?}; {} and {fast_error:?} against {} and {slow_error:?}",
            fast.len(),
            slow.len()
        )
    })
}

/// Gives its bytes a few at a time, as a pipe may.
struct Dribble<'a>(&'a [u8], Rng);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1.u64(1..3000)).read(buffer)
    }
}

fn regular_run(rng: &mut Rng, size: Size) -> (Vec<Board>, String) {
    let separator = [" ", ",", "\t", ";", ""][rng.usize(..5)];
    let (indent, ending, gap) = (
        ["", "  "][rng.usize(..2)],
        ["\n", "\r\n", " \n", "  \r\n"][rng.usize(..4)],
        ["", "", "\n", "Next\n"][rng.usize(..4)],
    );
    let is_one_line = size.get() >= 9 && rng.u8(..4) == 0;
    let boards = Vec::from_iter((0..rng.usize(1..12)).map(|_| random_board(rng, size)));
    let between = if is_one_line { separator.to_owned() } else { format!("{ending}{indent}") };
    let spell =
        |board| format!("{indent}{}{ending}{gap}", rows(board, DIGITS, separator).join(&between));
    let text = boards.iter().map(spell).collect();
    (boards, text)
}

#[test]
fn the_vector_path_means_what_the_general_reader_means() {
    let mut rng = Rng::with_seed(722);
    for size in Size::all().flat_map(|size| [size; 6]) {
        let other = Size::new(rng.usize(5..=26)).unwrap();
        let runs = [size, size, other].map(|size| regular_run(&mut rng, size));
        let boards =
            runs.iter().flat_map(|(boards, _)| boards.iter().map(|board| (board.clone(), None)));
        let expected = (boards.collect(), None);
        let mut text = String::from_iter(runs.map(|(_, text)| text)).into_bytes();
        let shown = |text: &[u8]| String::from_utf8_lossy(text).into_owned();
        let piped = outcome(BoardReader::new(Dribble(&text, rng.fork()))).0;
        assert_eq!(difference(&piped, &expected), None, "{}", shown(&text));
        assert_eq!(difference(&of_general_reader(&text), &expected), None, "{}", shown(&text));
        for _ in 0..3 {
            assert_eq!(
                difference(&of_file(&text).0, &of_general_reader(&text)),
                None,
                "{}",
                shown(&text)
            );
            let bytes = text.iter_mut().filter(|byte| !b"\r\n".contains(byte));
            *rng.choice(Vec::from_iter(bytes)).unwrap() = *rng.choice(b"0123 ,\n\0x\xff").unwrap();
        }
    }
}

#[test]
fn both_readers_agree_on_the_boards_labels_and_errors_of_every_spelling() {
    let mut rng = Rng::with_seed(13);
    let mut wrong = std::collections::BTreeMap::new();
    for side in [7, 9, 10] {
        let size = Size::new(side).unwrap();
        let boards = Vec::from_iter(
            (0..12).map(|number| spellings(&board_of(&mut rng, size, side + number))),
        );
        for index in 0..boards[0].len() {
            let mut text = String::from_iter(boards.iter().map(|all| &all[index][..])).into_bytes();
            for _ in 0..3 {
                if let Some(difference) = difference(&of_file(&text).0, &of_general_reader(&text)) {
                    wrong.entry(index).or_insert(format!("{}{difference}", boards[0][index]));
                }
                let bytes = text.iter_mut().filter(|byte| !b"\r\n".contains(byte));
                *rng.choice(Vec::from_iter(bytes)).unwrap() =
                    *rng.choice(b"0123 ,\0x.-[#\xff").unwrap();
            }
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n\n"));
}

#[test]
fn bytes_that_do_not_decode_do_not_shift_the_cells_of_a_layout() {
    let (mut rng, size) = (Rng::with_seed(5), Size::new(6).unwrap());
    // The layout is learnt from an early board, and on an empty one any place holds the right digit.
    let boards = Vec::from_iter((0..40).map(|number| board_of(&mut rng, size, number / 20 * 9)));
    for stray in 1..20 {
        let spell = |board| {
            let rows = rows(board, ["0.0", "1.0", "2.0"], " | ").join(" |\n| ");
            [vec![0xf8; stray], format!("'| {rows} |\n\n").into_bytes()].concat()
        };
        let text = Vec::from_iter(boards.iter().flat_map(spell));
        assert_eq!(difference(&of_file(&text).0, &of_general_reader(&text)), None, "{stray}");
    }
}

#[test]
fn repeated_layouts_of_one_byte_cells_are_offered_to_threads() {
    let mut rng = Rng::with_seed(2);
    let marks = |board: &Board, separator| rows(board, [".", "x", "o"], separator);
    type Layout<'a> = &'a dyn Fn(&Board, usize) -> String;
    let layouts: [Layout<'_>; 8] = [
        &|board, _| board.to_string(),
        &|board, _| {
            let row = |(row, cells)| format!("{} | {cells} |\n", 9 - row);
            String::from_iter(marks(board, " ").iter().enumerate().map(row))
                + "    a b c d e f g h i\n\n"
        },
        &|board, number| format!("Case {number:04}:\n{board}"),
        &|board, number| format!("{},{}\r\n", 1000 + number, marks(board, "").concat()),
        &|board, _| format!("[[{}]]\n", rows(board, DIGITS, ", ").join("], [")),
        &|board, _| format!("{{\"board\": [[{}]]}}\n", rows(board, DIGITS, ",").join("],[")),
        &|board, _| rows(board, ["0.0", "1.0", "2.0"], ",").join("\n") + "\n",
        &|board, _| format!("| {} |\n\n", marks(board, " | ").join(" |\n| ")),
    ];
    for layout in layouts {
        let boards =
            Vec::from_iter((0..3000).map(|_| board_of(&mut rng, Size::new(9).unwrap(), 21)));
        let text =
            String::from_iter(boards.iter().zip(1..).map(|(board, number)| layout(board, number)));
        let ((found, error), striped) = of_file(text.as_bytes());
        let is_same = found.iter().map(|(board, _)| board).eq(&boards);
        assert!(is_same && striped > 1500, "{striped}, {error:?}: {}", layout(&boards[0], 1));
    }
}

/// A terminal gives nothing more until the user has seen the answer.
#[test]
fn a_board_is_handed_over_without_waiting_for_more() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited");
        }
    }
    for text in [
        include_str!("typed/clean.txt"),
        include_str!("typed/diagram.txt"),
        include_str!("typed/numpy-print.txt"),
        "-----\n-x---\n-----\n-----\n-----\n-----------\n",
    ] {
        for (boards, prompt) in [(1, ""), (2, ""), (40, ""), (40, "Your move: ")] {
            let text = text.repeat(boards) + prompt;
            let reader = BoardReader::new(text.as_bytes().chain(Silent));
            assert_eq!(reader.take(boards).flatten().count(), boards);
        }
    }
}

/// A stripe's last board ends with its buffer. A release runs this under valgrind, which reports any
/// read past the end.
#[test]
fn boards_that_end_with_their_buffer_are_decoded() {
    let mut rng = Rng::with_seed(64);
    for (size, separator) in Size::all().flat_map(|size| [(size, " "), (size, "")]) {
        let board = board_of(&mut rng, size, 9);
        let text = (rows(&board, DIGITS, separator).join("\n") + "\n").repeat(2000);
        let ((found, error), striped) = of_file(text.as_bytes());
        assert!(error.is_none() && striped > 512, "{error:?} {striped}");
        assert!(found == vec![(board, None); 2000]);
    }
}
