//! Holds the vector reader to the general one, and both kernels of the scan to the slow reference.
#![no_main]

use omok::{Board, ConflictPolicy, Rule, Size, judge_batch, judge_batch_portable};
use omok_formats::boards::BoardReader;
use omok_fuzz::reference::Reference;

/// Random bytes seldom make a grid, so most of them become its cells and the rest go in as they are.
fn grids(size: Size, style: u8, bytes: &[u8]) -> Vec<u8> {
    let separator = [" ", ",", "\t", ""][usize::from(style % 4)].as_bytes();
    let ending = ["\n", "\r\n", " \n", "\n  "][usize::from(style / 4 % 4)].as_bytes();
    let width = if style >= 224 { size.area() } else { size.get().into() };
    let (mut text, mut cells) = (Vec::new(), 0);
    let mut bytes = bytes.iter();
    while let Some(&byte) = bytes.next() {
        if byte >= 243 {
            text.extend(bytes.next());
            continue;
        }
        for place in [1, 3, 9, 27, 81] {
            text.push(b'0' + byte / place % 3);
            cells += 1;
            text.extend(if cells % width == 0 { ending } else { separator });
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
        Ok(size) => grids(size, *style, rest),
        Err(_) => rest.to_vec(),
    };
    let outcome = |reader: BoardReader<&[u8]>| {
        Vec::from_iter(reader.map(|board| board.map_err(|error| error.to_string())))
    };
    let boards = outcome(BoardReader::new(&text));
    assert_eq!(boards, outcome(BoardReader::general(&text)));
    for board in boards.iter().flatten() {
        check_scan(board, Rule::ALL[usize::from(*rule) % Rule::ALL.len()]);
    }
});
