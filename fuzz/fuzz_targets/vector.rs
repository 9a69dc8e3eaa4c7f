//! Holds the vector reader to the general one, and both kernels of the scan to the slow reference.
#![no_main]

use omok::{Board, ConflictPolicy, Rule, Size, judge_batch, judge_batch_portable};
use omok_formats::boards::BoardReader;
use omok_fuzz::reference::Reference;

/// What stands before a board, before a row, between cells, after a row and after a board. `#` is
/// the number of the board or the row.
const LAYOUTS: [[&str; 5]; 12] = [
    ["", "", " ", "\n", ""],
    ["", "", ",", "\r\n", ""],
    ["", "  ", "\t", " \n", "\n"],
    ["", "", "", "\n", ""],
    ["", "", "", "", "\n"],
    ["#,", "", "", "", "\th8 #\tnote\n"],
    ["Case #:\n", "", " ", "\n", ""],
    ["+-----+\n", "# | ", " ", " |\n", "+-----+\n\n"],
    ["", "| ", " | ", " |\n", "\n"],
    ["[", "[", ", ", "],", "]\n"],
    ["[", "[", " ", "]\n", "]\n"],
    ["{\"id\": #, \"board\": [", "[", ",", "],", "], \"turn\": #}\n"],
];

/// Empty, Black and White.
const ALPHABETS: [[&str; 3]; 8] = [
    ["0", "1", "2"],
    [".", "x", "o"],
    ["_", "b", "W"],
    [" ", "X", "O"],
    ["0.0", "1.0", "2.0"],
    [" 0", " 1", "-1"],
    ["·", "●", "○"],
    ["+", "\x1b[31mX\x1b[0m", "\x1b[34mO\x1b[0m"],
];

/// Random bytes seldom make a board, so most of them become its cells and the rest go in as they are.
fn boards(size: Size, style: u8, bytes: &[u8]) -> Vec<u8> {
    let [head, left, between, right, tail] = LAYOUTS[usize::from(style) % LAYOUTS.len()];
    let alphabet = ALPHABETS[usize::from(style) / LAYOUTS.len() % ALPHABETS.len()];
    let (side, area) = (usize::from(size.get()), size.area());
    let (mut text, mut cells) = (Vec::new(), 0);
    let mut bytes = bytes.iter();
    while let Some(&byte) = bytes.next() {
        if byte >= 243 {
            text.extend(bytes.next());
            continue;
        }
        for place in [1, 3, 9, 27, 81] {
            let (board, row) = (cells / area, cells % area / side);
            let mut write = |is_due: bool, part: &str, number: usize| {
                if is_due {
                    text.extend(part.replace('#', &number.to_string()).bytes());
                }
            };
            write(cells % area == 0, head, board);
            write(cells % side == 0, left, row);
            write(true, alphabet[usize::from(byte / place % 3)], 0);
            cells += 1;
            write(true, if cells % side == 0 { right } else { between }, 0);
            write(cells % area == 0, tail, board);
        }
    }
    text
}

fn check_scan(board: &Board, rule: Rule) {
    let cells = board.to_cells().into_boxed_slice();
    let mut decisions = vec![board.judge(rule).decision()];
    judge_batch(&cells, board.size(), rule, &mut decisions).unwrap();
    judge_batch_portable(&cells, board.size(), rule, &mut decisions).unwrap();
    assert_eq!(decisions, [decisions[0]; 3]);

    let runs = Reference::new(&cells, rule).runs();
    let first = decisions[0].settle(ConflictPolicy::First);
    assert_eq!(board.judge(rule).lines().len(), runs.len());
    assert_eq!(
        first.map(|win| (win.color.number(), (win.anchor.row.into(), win.anchor.col.into()))),
        runs.iter().find(|run| run.wins).map(|run| (run.color, run.anchor))
    );
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [side, style, rule, rest @ ..] = bytes else { return };
    let text = match Size::new(usize::from(side % 32)) {
        Ok(size) => boards(size, *style, rest),
        Err(_) => rest.to_vec(),
    };
    // Line endings that follow the Thue-Morse sequence never repeat enough for the vector path.
    let text = Vec::from_iter(text.into_iter().filter(|&byte| byte != b'\r'));
    let ended = |(index, line): (usize, &[u8])| match line.strip_suffix(b"\n") {
        Some(bare) if index.count_ones() % 2 == 1 => [bare, b"\r\n"].concat(),
        _ => line.to_vec(),
    };
    let slow =
        Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n').enumerate().flat_map(ended));
    let [fast, slow] = [text, slow].map(|text| {
        let mut reader = BoardReader::new(&text[..]);
        Vec::from_iter(std::iter::from_fn(|| {
            Some(reader.next()?.map(|board| (board, reader.labels())))
        }))
    });
    // Either may refuse a row that only its neighbours make clear, but no board is read in two ways.
    for (fast, slow) in fast.iter().zip(&slow) {
        assert!(fast == slow || fast.is_err() || slow.is_err());
    }
    let is_whole = |boards: &[Result<_, _>]| boards.iter().all(Result::is_ok);
    assert!(fast.len() == slow.len() || !is_whole(&fast) || !is_whole(&slow));
    for (board, _) in fast.iter().flatten() {
        check_scan(board, Rule::ALL[usize::from(*rule) % Rule::ALL.len()]);
    }
});
