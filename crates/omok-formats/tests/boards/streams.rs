use std::io::{self, Cursor, Read};

use fastrand::Rng;
use omok::{Board, Size};
use omok_formats::boards::{Batch, BoardReader};

use crate::{DIGITS, random_board, rows};

/// Gives its bytes a few at a time, as a pipe may.
struct Dribble<'a>(&'a [u8], Rng);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1.u64(1..3000)).read(buffer)
    }
}

type Outcome = Vec<Result<Board, String>>;

fn outcome(reader: BoardReader<impl Read>) -> Outcome {
    reader.map(|board| board.map_err(|error| error.to_string())).collect()
}

/// Reads as a threaded caller does: ahead of the reader, whenever it offers.
fn outcome_reading_ahead(text: &[u8]) -> Outcome {
    let (mut reader, mut batch, mut found) =
        (BoardReader::new(Cursor::new(text)), Batch::default(), Vec::new());
    loop {
        match reader.read_batch(&mut batch) {
            Ok(true) => found.extend(batch.boards().map(Ok)),
            Ok(false) => return found,
            Err(error) => found.push(Err(error.to_string())),
        }
        let ahead = reader.read_ahead(|grid, offset| {
            grid.decode(&text[offset as usize..], &mut batch);
            found.extend(batch.boards().map(Ok));
            batch.len() as u64
        });
        ahead.unwrap();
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
    let text = boards
        .iter()
        .map(|board| {
            format!("{indent}{}{ending}{gap}", rows(board, DIGITS, separator).join(&between))
        })
        .collect();
    (boards, text)
}

#[test]
fn the_vector_path_means_what_the_general_reader_means() {
    let mut rng = Rng::with_seed(722);
    for size in Size::all().flat_map(|size| [size; 6]) {
        let other = Size::new(rng.usize(5..=26)).unwrap();
        let runs = [size, size, other].map(|size| regular_run(&mut rng, size));
        let expected =
            Vec::from_iter(runs.iter().flat_map(|(boards, _)| boards.iter().cloned().map(Ok)));
        let mut text = String::from_iter(runs.map(|(_, text)| text)).into_bytes();
        assert_eq!(outcome(BoardReader::general(&text[..])), expected);

        for _ in 0..3 {
            let general = outcome(BoardReader::general(&text[..]));
            assert_eq!(outcome(BoardReader::new(&text[..])), general);
            assert_eq!(outcome(BoardReader::new(Dribble(&text, rng.fork()))), general);
            assert_eq!(outcome_reading_ahead(&text), general);
            let at = rng.usize(..text.len());
            text[at] = *rng.choice(b"0123 ,\n\r\0x\xff").unwrap();
        }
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
    ] {
        let twice = text.repeat(2);
        assert_eq!(BoardReader::new(twice.as_bytes().chain(Silent)).take(2).flatten().count(), 2);
    }
}

/// CI runs this under valgrind, which reports any read past the end.
#[test]
fn boards_that_end_with_their_buffer_are_decoded() {
    let mut rng = Rng::with_seed(64);
    for (size, separator) in Size::all().flat_map(|size| [(size, " "), (size, "")]) {
        let boards = [Board::new(size), random_board(&mut rng, size)];
        let [empty, last] =
            boards.each_ref().map(|board| rows(board, DIGITS, separator).join("\n") + "\n");
        let (mut reader, mut batch) =
            (BoardReader::new(Cursor::new(empty.repeat(2))), Batch::default());
        while reader.read_batch(&mut batch).unwrap() {
            let ahead = reader.read_ahead(|grid, _| {
                grid.decode(&Box::<[u8]>::from((empty.clone() + &last).as_bytes()), &mut batch);
                0
            });
            ahead.unwrap();
            if batch.len() == 2 {
                break;
            }
        }
        assert_eq!(Vec::from_iter(batch.boards()), boards);
    }
}
