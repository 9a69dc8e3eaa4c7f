use fastrand::Rng;
use omok::{Board, Size};
use omok_formats::{
    boards::{BoardReader, read_board, read_boards},
    input::Options,
};

use crate::{DIGITS, fixtures, random_board, rows};

#[test]
fn every_typed_fixture_is_the_same_board() {
    let clean = read_board(include_bytes!("typed/clean.txt")).unwrap();
    assert_eq!(clean.to_string(), include_str!("typed/clean.txt"));
    for (name, bytes) in fixtures("typed") {
        assert_eq!(
            read_board(bytes).map_err(|error| error.to_string()),
            Ok(clean.clone()),
            "{name}"
        );
    }
}

/// The board in many spellings. In a row's pattern, `@` is its cells, `#` its number from 1 at the
/// top, `$` from 0, `%` from the bottom, and `&` its letter.
pub fn spellings(board: &Board) -> Vec<String> {
    const MARKS: [&str; 3] = [".", "x", "o"];
    let side = usize::from(board.size().get());
    let letter = |index: usize| char::from(b'A' + index as u8).to_string();
    let letters = |separator| Vec::from_iter((0..side).map(letter)).join(separator);
    let numbers = |from: usize, separator| {
        Vec::from_iter((from..from + side).map(|n| n.to_string())).join(separator)
    };
    let spell = |before: &str, pattern: &str, symbols, separator, between: &str, after: &str| {
        let row = |(index, cells): (usize, String)| {
            let labelled =
                pattern.replace('#', &(index + 1).to_string()).replace('$', &index.to_string());
            labelled
                .replace('%', &format!("{:2}", side - index))
                .replace('&', &letter(index))
                .replace('@', &cells)
        };
        format!(
            "{before}{}{after}\n",
            Vec::from_iter(rows(board, symbols, separator).into_iter().enumerate().map(row))
                .join(between)
        )
    };
    let lines = |pattern, symbols, separator| spell("", pattern, symbols, separator, "\n", "");
    let border = format!("+{}", "---+".repeat(side));
    let frame = "─".repeat(2 * side + 1);
    let mut all = vec![
        lines("@", DIGITS, " "),
        lines("@", DIGITS, ""),
        lines("@", MARKS, ""),
        lines("@", ["+", "X", "O"], " "),
        lines("@", ["+", "x", "o"], "-"),
        lines("@", ["┼", "●", "○"], ""),
        lines("@", ["┼", "●", "○"], "─"),
        lines("@", ["０", "１", "２"], "\u{3000}"),
        lines("@", ["．", "Ｘ", "ｏ"], ""),
        lines("@", ["0.0", "1.0", "-1.0"], ", "),
        lines("@", ["0,0", "1,0", "2,0"], ";"),
        lines("@", ["", "1", "2"], ","),
        lines("@", ["", "x", "o"], "\t"),
        lines("\"@\"", ["", "1", "2"], "\";\""),
        lines("\"@\"", DIGITS, "\",\""),
        lines("\t  @ \t", DIGITS, "  "),
        lines("> @", DIGITS, " "),
        lines("@  // row #", DIGITS, " "),
        lines("# @", DIGITS, " "),
        lines("$ @", DIGITS, " "),
        lines("@ #", DIGITS, " "),
        lines("#: @", DIGITS, " "),
        lines("[#,] @", DIGITS, " "),
        lines("% @ %", MARKS, " "),
        lines("% @", MARKS, ""),
        lines("& @ &", MARKS, " "),
        lines("%|@|", MARKS, " "),
        spell("", "@", DIGITS, " ", "\r", ""),
        spell(
            "Case #1 (19 x 19), 2026-01-02 12:00\nSeed 12001\nSize: 20x20\n0 = empty, 1 = black, 2 = white\n=====\n",
            "@",
            DIGITS,
            " ",
            "\n",
            "\nOutput:\n1\n3 2",
        ),
        spell("Title,,,,,,\n,,,,,,\n", ",@,,", DIGITS, ",", "\n", "\n,,,,,,"),
        spell(&format!(",{}\n", numbers(0, ",")), "$,@", ["", "1", "2"], ",", "\n", ""),
        spell(
            &format!("   {}\n", numbers(1, " ")),
            "# @",
            DIGITS,
            " ",
            "\n",
            &format!("\n   {}", numbers(1, " ")),
        ),
        spell(
            &format!("  {}\n ┌{frame}┐\n", letters(" ")),
            "%│ @ │%",
            MARKS,
            " ",
            "\n",
            &format!("\n └{frame}┘\n  {}", letters(" ")),
        ),
        spell(
            &format!("| | {} |\n|{}\n", letters(" | "), ":-:|".repeat(side + 1)),
            "| # | @ |",
            [" ", "●", "○"],
            " | ",
            "\n",
            "",
        ),
        spell(
            &format!("{border}\n"),
            "| @ |",
            DIGITS,
            " | ",
            &format!("\n{border}\n"),
            &format!("\n{border}"),
        ),
        lines("@", ["+", "●", "○"], ""),
        lines("`@`", DIGITS, " "),
        lines("**#** @", DIGITS, " "),
        lines("@", [".", "\x1b[1;31mX\x1b[0m", "\x1b[34mO\x1b[m"], " "),
        spell(
            "2021. 3. 15. 20:11\nX = 1, O = 2, . = 0\n",
            "@",
            DIGITS,
            " ",
            "\n",
            "\n정답 1 (2, 1)\nans: 1 1 2\nint dx[4] = {0, 1, 1, -1};",
        ),
        spell(&format!("{}\n", &"12345678901234567890123456"[..side]), "@", MARKS, "", "\n", ""),
        spell(
            &format!("{border}\n"),
            "| @ |",
            [" ", "x", "o"],
            " | ",
            &format!("\n{border}\n"),
            &format!("\n{border}"),
        ),
        spell(
            &format!("|{}\n|{}\n", " |".repeat(side), "-|".repeat(side)),
            "|@|",
            [" ", "x", "o"],
            "|",
            "\n",
            "\nWho won?",
        ),
        spell("[", "[@]", ["np.int64(0)", "np.int64(1)", "np.int64(2)"], ", ", ", ", "]"),
        spell("[", "[@]", ["\"\"", "\"X\"", "\"O\""], ",", ",", "]"),
        spell("{\"score\": [1, 0, 2], \"board\": [", "[@]", DIGITS, ",", ",", "]}"),
        spell("text = \"\"\"", "@", DIGITS, " ", "\n", "\"\"\""),
        spell("String text = ", "\"@\\n\"", DIGITS, " ", " +\n", ";"),
        spell("board = [\n", "    [@],", DIGITS, ", ", "\n", "\n]"),
        spell("{\"size\": 19, \"board\": [", "[@]", DIGITS, ",", ",", "]}"),
        spell("[\n", "  [\n    @\n  ]", DIGITS, ",\n    ", ",\n", "\n]"),
        spell("int a[19][19] = {", "{@}", DIGITS, ",", ",\n", "};"),
        spell("int a[361] = {\n", "@,", DIGITS, ", ", "\n", "\n};"),
        spell("int[][] map = new int[][] {\n", "new int[]{@}", DIGITS, ", ", ",\n", "\n};"),
        spell("let b: [[u8; 19]; 19] = [\n", "[@],", ["0u8", "1u8", "2u8"], ", ", "\n", "\n];"),
        spell("val b = arrayOf(\n", "intArrayOf(@)", DIGITS, ", ", ",\n", "\n)"),
        spell("b := [19][19]int{\n", "{@},", DIGITS, ", ", "\n", "\n}"),
        spell("array([", "[@]", ["0.", "1.", "-1."], ", ", ",\n       ", "], dtype=float32)"),
        spell("tensor([", "[@]", ["0.", "1.", "2."], ",\n  ", ",\n", "], device='cuda:0')"),
        spell("B = [", "@", DIGITS, " ", "; ", "];"),
        spell("B = [", "@", DIGITS, " ", "\n     ", "]"),
        spell("(", "('@')", MARKS, "', '", ", ", ")"),
        spell("rows = [", "\"@\"", MARKS, "", ", ", "]"),
        spell("[\n", "  \"@\",", DIGITS, "", "\n", "\n]"),
        spell("[\n", "  \"@\",", DIGITS, " ", "\n", "\n]"),
        // As programs print them.
        spell(
            &format!("Player 1 with X\nPlayer 2 with O\n\n{}\r\n\n", numbers(0, "       ")),
            "   $   @    ",
            ["_", "X", "O"],
            "       ",
            "\r\n\r\n\n",
            "\r\n",
        ),
        spell(
            &format!("{} |\n -----------------------\n", numbers(0, " |")),
            "$ |@ |",
            ["-", "b", "W"],
            " ",
            "\n",
            "\n   -----------------------",
        ),
        spell("B\n", "@", [".", "b", "w"], "", "\n", ""),
        spell(
            "--------Board--------\n",
            "@ # ",
            ["*", "X", "O"],
            " ",
            "\n",
            &format!("\n{} ", letters(" ")),
        ),
        spell(
            &format!("MoveNum: 9 HASH: 0A12\n   {}\n", letters(" ")),
            "% @",
            [". ", "X1", "O "],
            "",
            "\n",
            "",
        ),
        spell("", "@", ["-", "x", "o"], "", "\n", "\n"),
        spell("", "@", ["_", "X", "O"], " ", "\n", ""),
        spell("", "@", ["·", "●", "○"], " ", "\n", ""),
        spell("", "@", [".", "●", "○"], "", "\n", ""),
        spell("", "@", ["➕", "⚫\u{fe0f}", "⚪\u{fe0f}"], "", "\n", ""),
        spell("", "@", ["🟫", "⚫", "⚪"], "", "\n", ""),
        spell("", "@", ["+", "흑", "백"], " ", "\n", ""),
        spell("", "@", ["[ ]", "[X]", "[O]"], "", "\n", ""),
        spell("", "% @", ["( )", "(X)", "(O)"], " ", "\n", ""),
        spell(
            "",
            " @ ",
            [" ", "X", "O"],
            " | ",
            &format!("\n{}\n", vec!["---"; side].join("+")),
            "\n",
        ),
        spell(
            "",
            " @ ",
            [" ", "X", "O"],
            " | ",
            &format!("\n{}\n", vec!["---"; side].join("|")),
            "\n",
        ),
        spell(
            &format!("╔{}═══╗\n", "═══╤".repeat(side - 1)),
            "║ @ ║",
            [" ", "●", "○"],
            " │ ",
            &format!("\n╟{}───╢\n", "───┼".repeat(side - 1)),
            &format!("\n╚{}═══╝", "═══╧".repeat(side - 1)),
        ),
        lines("Row $: @", MARKS, " "),
        lines("Row $: [@]", DIGITS, ", "),
        lines("MESSAGE % @", MARKS, " "),
        lines("#:@", MARKS, ""),
        lines("| **#** | @ |", [" ", "x", "o"], " | "),
        lines("% @ %  WHITE (O) has 0 stones", MARKS, " "),
        lines("#\u{fe0f}\u{20e3} @", ["⬜", "⚫", "⚪"], ""),
        lines("12:00:01 INFO @", MARKS, " "),
        lines("% @ %    White has # stones", MARKS, " "),
        lines("\x1b[2K\x1b[43m@\x1b[0m", ["\x1b[90m+", "\x1b[30m●", "\x1b[97m○"], " "),
        spell(
            &format!("    {}\n", numbers(0, "    ")),
            "$  @",
            ["NaN", "1.0", "2.0"],
            "  ",
            "\n",
            "",
        ),
        spell("[", "[@]", ["null", "\"black\"", "\"white\""], ", ", ", ", "]"),
        spell("[", "[@]", ["None", "Some(Black)", "Some(White)"], ", ", ", ", "]"),
        spell("[", "[@]", ["Stone.EMPTY", "Stone.BLACK", "Stone.WHITE"], ", ", ", ", "]"),
        spell("[", "[@]", [" ", "X", "O"], ", ", ", ", "]"),
        spell("[", "[@]", ["' '", "'X'", "'O'"], " ", "\n ", "]"),
        spell("[", "[@]", [" 0", " 1", "-1"], " ", "\n ", "]"),
        spell("{\"id\": 7, \"board\": [", "[@]", DIGITS, ",", ",", "], \"winner\": null}"),
        spell("", "@", MARKS, "", "/", ""),
    ];
    if side >= 9 {
        all.extend([
            spell("", "@", DIGITS, " ", " ", ""),
            spell("", "@", ["", "1", "2"], ",", ",", ""),
            spell("", "@", MARKS, "", "", "\th8 i9\tnotes"),
            spell("[", "@", DIGITS, ",", ",", "]"),
            spell("17,", "@", ["-", "x", "o"], "", "", ",black"),
            spell("{\"id\": 7, \"board\": \"", "@", MARKS, "", "", "\"}"),
        ]);
    }
    all
}

#[test]
fn every_spelling_reads_back_on_every_size_alone_and_repeated() {
    let mut rng = Rng::with_seed(19);
    let mut wrong = std::collections::BTreeMap::new();
    for size in Size::all().chain([Size::MIN; 25]) {
        let boards = [(); 2].map(|()| random_board(&mut rng, size));
        for (index, (first, second)) in
            spellings(&boards[0]).into_iter().zip(spellings(&boards[1])).enumerate()
        {
            let both = format!("{first}{second}");
            for (text, expected) in
                [(first, &boards[..1]), (format!("2\n{both}"), &boards), (both, &boards)]
            {
                let found = read_boards(&text).map_err(|error| error.to_string());
                // On a crowded board, a margin, a dash or a white square could be an empty point or not.
                let is_crowded = |board: &Board| 3 * board.occupied().len() >= size.area();
                let is_ambiguous = text.contains('⬜')
                    && expected.iter().any(|board| board.occupied().len() < 2)
                    || expected.iter().any(is_crowded)
                        && ["Title", " \t\n", "x-o", "o-x", "⬜"]
                            .iter()
                            .any(|sign| text.contains(sign));
                if found.as_deref() != Ok(expected) && !(is_ambiguous && found.is_err()) {
                    wrong.entry(index).or_insert(format!("{text}{found:?}"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", Vec::from_iter(wrong.into_values()).join("\n\n"));
}

#[test]
fn a_long_count_is_told_from_a_packed_row() {
    let board = read_board("10000\n01000\n00100\n00010\n00001").unwrap();
    assert_eq!(
        read_boards(format!("10000\n{}", board.to_string().repeat(10000))).unwrap().len(),
        10000
    );
}

#[test]
fn korean_windows_diagrams_and_marked_moves_are_read() {
    let expected = read_board("00000\n01000\n00200\n00000\n00000").unwrap();
    let (cp949, ..) =
        encoding_rs::EUC_KR.encode("오목\r\n┌┬┬┬┐\r\n├●┼┼┤\r\n├┼○┼┤\r\n├┼┼┼┤\r\n└┴┴┴┘\r\n");
    let options = Options { encoding: "cp949".parse().ok(), ..Options::default() };
    assert_eq!(BoardReader::new(&*cp949).with_options(options).single().unwrap(), expected);
    assert!(read_board(&cp949).is_err());
    assert_eq!(
        read_board(". . . . .\n. x . . .\n. .(o). .\n. . . . .\n. . . . .").unwrap(),
        expected
    );
}

#[test]
fn the_lines_between_the_rows_of_a_drawing_are_no_rows() {
    let drawn = ["┌─┬─┬─┬─┬─┬─┐", "├─●─┼─┼─┼─┼─┤"]
        .into_iter()
        .chain(["├─┼─┼─┼─┼─┼─┤"; 4])
        .chain(["└─┴─┴─┴─┴─┴─○"]);
    let board = read_board(Vec::from_iter(drawn).join("\n│ │ │ │ │ │ │\n")).unwrap();
    assert_eq!(
        board,
        read_board(format!("0000000\n0100000\n{}0000002", "0000000\n".repeat(4))).unwrap()
    );
}

#[test]
fn the_margins_of_a_full_row_are_no_empty_points() {
    let filled = |rows: u8| {
        let cell = |index: u8| if index / 8 < rows { 1 + index % 2 } else { 0 };
        Board::from_cells(&Vec::from_iter((0..64).map(cell)), Size::new(8).unwrap()).unwrap()
    };
    for (left, between, right, top) in
        [("| ", " | ", " |", 1), ("| ", " | ", " |", 6), ("", ",", ",", 4), ("", " ", "", 6)]
    {
        for empty in ["_", "-", "+"] {
            // If their empty rows passed for borders, the full ones would make one board.
            let boards = [top, 0, 8 - top].map(filled);
            let spell = |board| {
                let rows = rows(board, [empty, "x", "o"], between);
                String::from_iter(rows.iter().map(|row| format!("{left}{row}{right}\n")))
            };
            let text = Vec::from_iter(boards.iter().map(spell)).join("\n");
            let read: Result<Vec<_>, _> = BoardReader::new(text.as_bytes()).collect();
            assert_eq!(read.map_err(|error| error.to_string()), Ok(boards.to_vec()), "{text}");
        }
    }
}
