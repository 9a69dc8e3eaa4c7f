use std::io::{self, Cursor, Read};

use fastrand::Rng;
use omok::{Board, Size};
use omok_formats::boards::{Batch, BoardReader};

use crate::{DIGITS, random_board, rows, spellings::spellings};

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

/// Whether two outcomes are the same, but for a board that one reader let go because the rows that
/// spoil it had not arrived.
fn agree<T: PartialEq>(a: &[Result<T, String>], b: &[Result<T, String>]) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let is_spoilt = |error: &String| error.contains(" rows, but its");
    a == b
        || matches!(short, [boards @ .., Err(error)]
            if is_spoilt(error) && long.len() == short.len() + 1 && long.starts_with(boards) && long[short.len()].is_err())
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
            assert!(agree(&outcome(BoardReader::new(&text[..])), &general));
            assert!(agree(&outcome(BoardReader::new(Dribble(&text, rng.fork()))), &general));
            assert!(agree(&outcome_reading_ahead(&text), &general));
            let at = rng.usize(..text.len());
            text[at] = *rng.choice(b"0123 ,\n\r\0x\xff").unwrap();
        }
    }
}

#[test]
fn both_readers_agree_on_the_boards_labels_warnings_and_errors_of_every_spelling() {
    let told = |mut reader: BoardReader<&[u8]>| {
        Vec::from_iter(std::iter::from_fn(|| {
            let board = reader.next()?.map_err(|error| error.to_string());
            Some(board.map(|board| (board, reader.labels(), reader.take_warnings())))
        }))
    };
    let mut rng = Rng::with_seed(13);
    let mut wrong = std::collections::BTreeMap::new();
    for side in [5, 9, 10] {
        let size = Size::new(side).unwrap();
        let boards = Vec::from_iter((0..12).map(|_| spellings(&random_board(&mut rng, size))));
        for index in 0..boards[0].len() {
            let mut text = String::from_iter(boards.iter().map(|all| &all[index][..])).into_bytes();
            for _ in 0..3 {
                let (fast, general) =
                    (told(BoardReader::new(&text)), told(BoardReader::general(&text)));
                if !agree(&fast, &general) {
                    let pair = fast.iter().zip(&general).enumerate().find(|(_, (a, b))| a != b);
                    wrong.entry(index).or_insert(format!("{}{pair:?}", boards[0][index]));
                }
                *rng.choice(&mut text).unwrap() = *rng.choice(b"0123 ,\n\r\0x.-[#\xff").unwrap();
            }
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n\n"));
}

#[test]
fn repeated_layouts_are_offered_to_threads() {
    let mut rng = Rng::with_seed(2);
    let marks = |board: &Board, separator| rows(board, [".", "x", "o"], separator);
    type Layout<'a> = &'a dyn Fn(&Board, usize) -> String;
    let layouts: [Layout<'_>; 13] = [
        &|board, _| rows(board, ["·", "●", "○"], " ").join("\n") + "\n\n",
        &|board, _| format!("[[{}]]\n", rows(board, [" 0", " 1", "-1"], " ").join("]\n [")),
        &|board, _| {
            format!("[[{}]]\n", rows(board, ["null", "\"black\"", "\"white\""], ", ").join("], ["))
        },
        &|board, _| rows(board, ["", "1", "2"], ",").join("\n") + "\n\n",
        &|board, _| {
            rows(board, [".", "\x1b[31mX\x1b[0m", "\x1b[1;34mO\x1b[0m"], " ").join("\n") + "\n"
        },
        &|board, _| {
            String::from_iter(
                marks(board, " ")
                    .iter()
                    .enumerate()
                    .map(|(row, cells)| format!("{} | {cells} |\n", 9 - row)),
            ) + "    a b c d e f g h i\n\n"
        },
        &|board, number| format!("Case {number}:\n{board}"),
        &|board, number| {
            format!("{}\t{}\tnote\n", marks(board, "").concat(), "h8 ".repeat(number % 7))
        },
        &|board, number| format!("{number},{}\r\n", marks(board, "").concat()),
        &|board, _| format!("[[{}]]\n", rows(board, DIGITS, ", ").join("], [")),
        &|board, number| {
            format!(
                "{{\"id\": {number}, \"board\": [[{}]], \"turn\": {number}}}\n",
                rows(board, DIGITS, ",").join("],[")
            )
        },
        &|board, _| rows(board, ["0.0", "1.0", "2.0"], ",").join("\n") + "\n",
        &|board, _| format!("| {} |\n\n", rows(board, [" ", "X", "O"], " | ").join(" |\n| ")),
    ];
    for layout in layouts {
        let cells =
            |rng: &mut Rng| Vec::from_iter((0..81).map(|_| [0_u8, 0, 1, 2][rng.usize(..4)]));
        let boards = Vec::from_iter(
            (0..1000).map(|_| Board::from_cells(&cells(&mut rng), Size::new(9).unwrap()).unwrap()),
        );
        let text =
            String::from_iter(boards.iter().zip(1..).map(|(board, number)| layout(board, number)));
        let (mut reader, mut batch) = (BoardReader::new(Cursor::new(&text)), Batch::default());
        let (mut found, mut ahead) = (Vec::new(), 0);
        while reader.read_batch(&mut batch).unwrap() {
            found.extend(batch.boards());
            let read = |grid: &omok_formats::boards::Grid, offset| {
                let span = grid.decode_stripe(
                    &text.as_bytes()[offset as usize..],
                    0..usize::MAX,
                    &mut batch,
                );
                found.extend(batch.boards());
                ahead += batch.len();
                (batch.len() as u64, span.end as u64)
            };
            reader.read_stripes(read).unwrap();
        }
        assert!(found == boards && ahead > 700, "{ahead} of {}", layout(&boards[0], 1));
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

/// CI runs this under valgrind, which reports any read past the end.
#[test]
fn boards_that_end_with_their_buffer_are_decoded() {
    let mut rng = Rng::with_seed(64);
    for (size, separator) in Size::all().flat_map(|size| [(size, " "), (size, "")]) {
        let boards = [Board::new(size), random_board(&mut rng, size)];
        let [empty, last] =
            boards.each_ref().map(|board| rows(board, DIGITS, separator).join("\n") + "\n");
        let (mut reader, mut batch) =
            (BoardReader::new(Cursor::new(empty.repeat(30))), Batch::default());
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
