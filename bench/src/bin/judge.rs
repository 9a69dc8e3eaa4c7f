//! The batch call beside the cell-by-cell scan, and `omok judge` beside `wc -l` and `cat`.

use std::{
    fs::{self, File},
    hint::black_box,
    io::{self, BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
};

use fastrand::Rng;
use omok::{Board, ConflictPolicy, Rule, Size, judge_batch, judge_batch_portable};
use omok_bench::{generate, omok_binary, peak_memory, project, race, seconds};

const SIZE: Size = Size::NINETEEN;
const SIDE: i32 = 19;
const BATCH_BOARDS: usize = 100_000;
const FILE_BOARDS: usize = 1_000_000;

/// The usual solution: from each stone, count in four directions, and stop at the first five.
fn cell_by_cell(cells: &[u8]) -> Option<(u8, u8, u8)> {
    let get = |row: i32, col: i32| {
        if (0..SIDE).contains(&row) && (0..SIDE).contains(&col) {
            cells[(row * SIDE + col) as usize]
        } else {
            0
        }
    };
    for row in 0..SIDE {
        for col in 0..SIDE {
            let color = get(row, col);
            if color == 0 {
                continue;
            }
            for (down, right) in [(0, 1), (1, 0), (1, 1), (-1, 1)] {
                let mut length = 1;
                while get(row + down * length, col + right * length) == color {
                    length += 1;
                }
                if length == 5 && get(row - down, col - right) != color {
                    return Some((color, row as u8, col as u8));
                }
            }
        }
    }
    None
}

fn batch(boards: &[Board]) {
    let cells = Vec::from_iter(boards.iter().flat_map(Board::to_cells));
    let (mut slow, mut vector, mut portable) = (Vec::new(), Vec::new(), Vec::new());
    let times = race(
        7,
        [
            &mut || slow = Vec::from_iter(black_box(&cells).chunks(SIZE.area()).map(cell_by_cell)),
            &mut || {
                vector.clear();
                judge_batch(black_box(&cells), SIZE, Rule::Standard, &mut vector).unwrap();
            },
            &mut || {
                portable.clear();
                judge_batch_portable(black_box(&cells), SIZE, Rule::Standard, &mut portable)
                    .unwrap();
            },
        ],
    );
    let firsts = vector.iter().map(|decision| decision.settle(ConflictPolicy::First));
    assert!(
        firsts
            .map(|win| win.map(|win| (win.color.number(), win.anchor.row, win.anchor.col)))
            .eq(slow.iter().copied())
    );
    assert_eq!(vector, portable);

    let won = 100 * slow.iter().flatten().count() / boards.len();
    println!("{} boards of 19x19, 5-50% full, {won}% with a five; one core", boards.len());
    let report = |name: &str, time: f64| {
        println!(
            "  {name:<28}{:>8.1} ns a board {:>6.1}x",
            time * 1e9 / boards.len() as f64,
            times[0] / time
        )
    };
    for (name, time) in
        ["cell by cell", "judge_batch", "judge_batch, portable"].into_iter().zip(times)
    {
        report(name, time);
    }
    let rules: [Rule; 8] = Rule::ALL[1..].try_into().expect("eight rules besides the standard one");
    let mut others = rules.map(|rule| {
        let (cells, mut decisions) = (&cells, Vec::new());
        move || {
            decisions.clear();
            judge_batch(black_box(cells), SIZE, rule, &mut decisions).unwrap();
        }
    });
    let times = race(21, others.each_mut().map(|judge| judge as &mut dyn FnMut()));
    for (rule, time) in rules.into_iter().zip(times) {
        report(&format!("judge_batch, {rule}"), time);
    }
    beside_one_pass(&cells);
    beside_one_pass(&cells.repeat(FILE_BOARDS / boards.len()));
}

/// Nothing that looks at every cell can be faster than a pass that only reads them.
fn beside_one_pass(cells: &[u8]) {
    let (boards, mut decisions) = (cells.len() / SIZE.area(), Vec::new());
    let [pass, judge] = race(
        15,
        [
            &mut || _ = black_box(black_box(cells).iter().fold(0, |all, cell| all | cell)),
            &mut || {
                decisions.clear();
                judge_batch(black_box(cells), SIZE, Rule::Standard, &mut decisions).unwrap();
            },
        ],
    );
    let each = 1e9 / boards as f64;
    println!(
        "  {boards} boards: one pass over the bytes {:.1} ns, judge_batch {:.1} ns, {:.2}x",
        pass * each,
        judge * each,
        judge / pass
    );
}

fn write_boards(path: &Path, boards: &[Board], line_end: &str) -> io::Result<()> {
    let text = String::from_iter(boards.iter().map(Board::to_string)).replace('\n', line_end);
    let mut file = BufWriter::new(File::create(path)?);
    for _ in 0..FILE_BOARDS / boards.len() {
        file.write_all(text.as_bytes())?;
    }
    file.into_inner()?.sync_all()
}

/// Runs a command with its output going to a file.
fn run(program: impl AsRef<Path>, args: &[&str], input: &Path, output: &Path) {
    // Some file systems write a file to the disk at once if it has been emptied and filled again.
    let _ = fs::remove_file(output);
    let mut command = Command::new(program.as_ref());
    command.args(args).arg(input).stdout(File::create(output).unwrap()).stderr(Stdio::null());
    assert!(command.status().unwrap().success());
}

fn files(omok: &Path, boards: &[Board]) -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let [clean, crlf, trailing, out, count] =
        ["clean", "crlf", "trailing", "out", "count"].map(|name| folder.path().join(name));
    for (path, line_end) in [(&clean, "\n"), (&crlf, "\r\n"), (&trailing, " \n")] {
        write_boards(path, boards, line_end)?;
    }
    let times = race(
        9,
        [
            &mut || run("wc", &["-l"], &clean, &count),
            &mut || run(omok, &["judge", "--threads", "1"], &clean, &out),
            &mut || run(omok, &["judge"], &crlf, &out),
            &mut || run(omok, &["judge"], &trailing, &out),
            &mut || run(omok, &["judge"], &clean, &out),
        ],
    );
    let answers = String::from_iter(
        boards.iter().map(|board| omok::Answer(board.judge(Rule::Standard).winner()).to_string()),
    );
    assert!(fs::read_to_string(&out)? == answers.repeat(FILE_BOARDS / boards.len()));

    println!(
        "{FILE_BOARDS} boards, {} MB, cached; wall time",
        fs::metadata(&clean)?.len() / 1_000_000
    );
    let names = [
        "wc -l",
        "omok judge --threads 1",
        "omok judge, CRLF",
        "omok judge, trailing spaces",
        "omok judge",
    ];
    for (name, time) in names.into_iter().zip(times) {
        println!(
            "  {name:<28}{:>8.1} ms {:>6.2} of wc -l {:>6.2} of the clean file",
            time * 1e3,
            time / times[0],
            time / times[4]
        );
    }

    let (omok, clean) = (omok.display(), clean.display());
    for (name, script) in [
        ("file", format!("'{omok}' judge '{clean}'")),
        ("pipe", format!("cat '{clean}' | '{omok}' judge")),
    ] {
        match peak_memory(&script) {
            Some(peak) => println!("  peak memory from a {name}: {peak:.1} MiB"),
            None => println!("  peak memory needs GNU time"),
        }
    }
    Ok(())
}

/// Each row, with these symbols for empty, Black and White.
fn rows(board: &Board, symbols: [&str; 3], separator: &str) -> Vec<String> {
    let row = |cells: &[u8]| {
        Vec::from_iter(cells.iter().map(|&cell| symbols[usize::from(cell)])).join(separator)
    };
    board.to_cells().chunks(SIDE as usize).map(row).collect()
}

fn diagram(board: &Board, symbols: [&str; 3]) -> String {
    let rows = (1..=SIDE).rev().zip(rows(board, symbols, " "));
    let rows = String::from_iter(rows.map(|(label, row)| format!("{label:2} {row}\n")));
    format!("   a b c d e f g h i j k l m n o p q r s\n{rows}\n")
}

/// Other layouts beside the digit grid, in files of about the same length.
fn layouts(omok: &Path, boards: &[Board]) -> io::Result<()> {
    const FILE_BYTES: usize = 150_000_000;
    const DIGITS: [&str; 3] = ["0", "1", "2"];
    const MARKS: [&str; 3] = [".", "x", "o"];
    type Layout = fn(&Board, usize) -> String;
    let layouts: [(&str, Layout); 11] = [
        ("labelled diagrams", |board, _| diagram(board, MARKS)),
        ("diagrams with titles", |board, number| {
            format!("Case {number}:\n{}", diagram(board, MARKS))
        }),
        ("one line a board", |board, _| rows(board, MARKS, "").concat() + "\n"),
        ("one line with notes", |board, number| {
            format!("{}\t{}k9\tdepth2\n", rows(board, MARKS, "").concat(), "h8 ".repeat(number % 5))
        }),
        ("JSON arrays", |board, _| format!("[[{}]]\n", rows(board, DIGITS, ", ").join("], ["))),
        ("CSV", |board, _| rows(board, MARKS, ",").join("\r\n") + "\r\n"),
        ("round stones", |board, _| diagram(board, ["·", "●", "○"])),
        ("NumPy with -1", |board, _| {
            format!("[[{}]]\n", rows(board, [" 0", " 1", "-1"], " ").join("]\n ["))
        }),
        ("JSON with null", |board, _| {
            format!("[[{}]]\n", rows(board, ["null", "\"black\"", "\"white\""], ", ").join("], ["))
        }),
        ("terminal colours", |board, _| {
            diagram(board, [".", "\x1b[31mX\x1b[0m", "\x1b[34mO\x1b[0m"])
        }),
        // The general reader takes every one of these.
        ("a marked last move", |board, number| {
            let (mut text, at) =
                (diagram(board, MARKS), 41 * (1 + number % 19) + 2 + 2 * (number % 17));
            text.replace_range(at..at + 3, &format!("({})", &text[at + 1..at + 2]));
            text
        }),
    ];
    let (folder, boards) = (tempfile::tempdir()?, &boards[..10_000]);
    let [digits, other, out] = ["digits", "other", "out"].map(|name| folder.path().join(name));
    let write = |path: &Path, layout: Layout| {
        let text =
            String::from_iter(boards.iter().zip(1..).map(|(board, number)| layout(board, number)));
        let copies = FILE_BYTES / text.len();
        fs::write(path, text.repeat(copies)).map(|()| (copies, (copies * text.len()) as f64))
    };
    let answers = String::from_iter(
        boards.iter().map(|board| omok::Answer(board.judge(Rule::Standard).winner()).to_string()),
    );
    let (_, digit_bytes) = write(&digits, |board, _| board.to_string())?;
    println!(
        "layouts: time a board on one thread; time a byte beside the digit grid, on one thread and all"
    );
    for (name, layout) in layouts {
        let (copies, bytes) = write(&other, layout)?;
        let [digits_alone, alone, digits_shared, shared] = race(
            3,
            [
                &mut || run(omok, &["judge", "--threads", "1"], &digits, &out),
                &mut || run(omok, &["judge", "--threads", "1"], &other, &out),
                &mut || run(omok, &["judge"], &digits, &out),
                &mut || run(omok, &["judge"], &other, &out),
            ],
        );
        assert!(fs::read_to_string(&out)? == answers.repeat(copies));
        println!(
            "  {name:<28}{:>8.2} µs {:>6.2}x {:>6.2}x",
            alone * 1e6 / (copies * boards.len()) as f64,
            alone / bytes / (digits_alone / digit_bytes),
            shared / bytes / (digits_shared / digit_bytes),
        );
    }
    Ok(())
}

fn one_board(omok: &Path) {
    let board = project("examples/board.txt");
    let once = |command: &mut Command| {
        seconds(|| assert!(command.arg(&board).stdout(Stdio::null()).status().unwrap().success()))
    };
    let runs = Vec::from_iter(
        (0..1001).map(|_| [once(&mut Command::new("cat")), once(Command::new(omok).arg("judge"))]),
    );
    let [cat, judge] = [0, 1].map(|index| {
        let mut times = Vec::from_iter(runs.iter().map(|pair| pair[index]));
        times.sort_by(f64::total_cmp);
        times[times.len() / 2] * 1e3
    });
    println!("one board, whole process; median of {}", runs.len());
    println!("  cat {cat:.2} ms, omok judge {judge:.2} ms, {:.2} of cat", judge / cat);
}

fn main() -> io::Result<()> {
    let mut rng = Rng::with_seed(2615);
    let boards = Vec::from_iter((0..BATCH_BOARDS).map(|_| {
        let each = (0.05 + 0.45 * rng.f64()) / 2.0;
        generate::scattered(&mut rng, SIZE, each, each)
    }));
    batch(&boards);
    if std::env::args().any(|arg| arg == "--batch-only") {
        return Ok(());
    }
    let omok = omok_binary();
    one_board(&omok);
    files(&omok, &boards)?;
    layouts(&omok, &boards)
}
