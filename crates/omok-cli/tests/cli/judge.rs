use std::{
    io::{BufRead, BufReader, Read, Write},
    process::Stdio,
    thread,
    time::Duration,
};

use fastrand::Rng;
use omok::{Answer, Board, Rule, Size};
use serde_json::json;

use crate::support::{Scratch, project, shared};

const NOBODY: &str = "00000\n00000\n00000\n00000\n00000\n";
const BLACK: &str = "00000\n11111\n00000\n00000\n00000\n";
/// White's five comes first, and Black has two.
const CONFLICT: &str = "22222\n11111\n00000\n11111\n00000\n";
const TIE: &str = "00000\n11111\n00000\n22222\n00000\n";
const SIX: &str = "000000\n000000\n222222\n000000\n000000\n000000\n";

#[test]
fn prints_the_problems_output_and_nothing_else() {
    let run = Scratch::new().run(&["judge", &project("examples/board.txt")]);
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, "1\n8 6\n", ""));
    assert_eq!(
        Scratch::new().pipe(&["judge"], format!("3\n{NOBODY}{BLACK}{SIX}")).stdout,
        "0\n1\n2 1\n0\n"
    );
    assert_eq!(Scratch::new().pipe(&["judge", "--rule", "renju", "-"], SIX).stdout, "2\n3 1\n");
}

#[test]
fn conflicts_are_settled_as_asked() {
    let judge = |policy| {
        Scratch::new().pipe(&["judge", "--conflict", policy], format!("{BLACK}{CONFLICT}{TIE}"))
    };
    let (count, first, error) = (judge("count"), judge("first"), judge("error"));
    assert_eq!((count.code, count.stdout.as_str()), (0, "1\n2 1\n1\n2 1\n0\n"));
    assert_eq!((first.code, first.stdout.as_str()), (0, "1\n2 1\n2\n1 1\n1\n2 1\n"));
    assert_eq!((error.code, error.stdout.as_str()), (1, "1\n2 1\n0\n0\n"));
    assert!(
        count.stderr.lines().count() == 1
            && count.stderr.contains("2 boards (first: board 2 of standard input)")
    );
    assert!(
        error.stderr.contains("board 2: conflict") && error.stderr.contains("board 3: conflict")
    );
}

#[test]
fn json_and_csv_list_every_run() {
    let scratch = Scratch::new();
    scratch.write("=a,b.txt", format!("{SIX}{TIE}{NOBODY}"));
    let boards =
        scratch.run(&["judge", "--format", "json", "--conflict", "first", "=a,b.txt"]).json_lines();
    let line = |color, row, length, wins| json!({"color": color, "row": row, "col": 1, "direction": "horizontal", "length": length, "wins": wins});
    assert_eq!(
        boards[..2],
        [
            json!({"file": "=a,b.txt", "board": 1, "size": 6, "rule": "standard", "winner": null, "row": null, "col": null, "reason": null, "conflict": false, "lines": [line("white", 3, 6, false)]}),
            json!({"file": "=a,b.txt", "board": 2, "size": 5, "rule": "standard", "winner": "black", "row": 2, "col": 1, "reason": "five", "conflict": true, "lines": [line("black", 2, 5, true), line("white", 4, 5, true)]}),
        ]
    );
    assert_eq!(
        scratch.run(&["judge", "--format", "csv", "--conflict", "first", "=a,b.txt"]).stdout,
        "file,board,size,rule,winner,row,col,conflict,line_color,line_row,line_col,line_direction,line_length,line_wins\n\
         \"'=a,b.txt\",1,6,standard,,,,false,white,3,1,horizontal,6,false\n\
         \"'=a,b.txt\",2,5,standard,black,2,1,true,black,2,1,horizontal,5,true\n\
         \"'=a,b.txt\",2,5,standard,black,2,1,true,white,4,1,horizontal,5,true\n\
         \"'=a,b.txt\",3,5,standard,,,,false,,,,,,\n"
    );
}

#[test]
fn a_bad_file_loses_neither_its_earlier_boards_nor_the_other_files() {
    let scratch = Scratch::new();
    scratch
        .write("bad.txt", format!("{BLACK}\n{}", BLACK.replace("11111", "00300")))
        .write("folder/good.txt", NOBODY);
    let run = scratch.run(&["judge", "bad.txt", "missing.txt", "folder", "folder/good.txt"]);
    assert_eq!((run.code, run.stdout.as_str()), (2, "1\n2 1\n0\n0\n"));
    for part in ["bad.txt: line 8: cell 3 is `3`", "`00300`", "cannot open missing.txt"] {
        assert!(run.stderr.contains(part), "{}", run.stderr);
    }
}

/// `expected.tsv` gives the command, exit code, output and a part of the message for each file.
#[test]
fn boards_and_moves_are_read_as_programs_print_them() {
    let path = |name: &str| project(&format!("crates/omok-cli/tests/printed/{name}"));
    let mut wrong = Vec::new();
    for case in std::fs::read_to_string(path("expected.tsv")).unwrap().lines().skip(1) {
        let [file, command, code, output, message] = Vec::from_iter(case.split('\t'))[..] else {
            panic!("{case}")
        };
        let (file, args) = (path(file), Vec::from_iter(command.split(' ')));
        let piped = Scratch::new().pipe(&args, std::fs::read(&file).unwrap());
        for run in [Scratch::new().run(&[&args[..], &[&file]].concat()), piped] {
            let is_right = run.code.to_string() == code
                && (output == "*" || run.stdout.trim_end().replace('\n', "|") == output)
                && if message == "-" {
                    run.stderr.is_empty()
                } else {
                    run.stderr.contains(message)
                };
            if !is_right {
                wrong.push(format!("{case}: {} {:?} {}", run.code, run.stdout, run.stderr));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_game_is_judged_by_its_own_rule_unless_one_is_given() {
    // Black's last move makes six in a row.
    let moves = "B[aa];W[ac];B[ba];W[cc];B[ca];W[ec];B[da];W[gc];B[fa];W[ic];B[ea]";
    let games = format!("(;GM[4]SZ[9]RU[freestyle];{moves})\n(;GM[4]SZ[9]RU[standard];{moves})\n");
    let judge = |args: &[&str], text: &str| Scratch::new().pipe(&[&["judge"], args].concat(), text);
    assert_eq!(judge(&[], &games).stdout, "1\n1 1\n0\n");
    // More than is kept to tell games from boards.
    assert!(judge(&[], &games.repeat(900)).stdout == "1\n1 1\n0\n".repeat(900));
    let renju = judge(&["--rule", "renju"], &games);
    assert_eq!((renju.code, &*renju.stdout, &*renju.stderr), (0, "2\n1 5\n2\n1 5\n", ""));
    let rows = judge(&["--rule", "renju", "--format", "json"], &games).json_lines();
    assert_eq!([&rows[0]["winner"], &rows[0]["reason"]], ["white", "foul"]);
}

#[test]
fn an_argument_may_be_moves_or_a_board() {
    let judge = |args: &[&str]| Scratch::new().run(&[&["judge"], args].concat());
    assert_eq!(judge(&["--size", "9", "c7c3d7d3e7e3f7h1g7", BLACK]).stdout, "1\n3 3\n1\n2 1\n");
    assert_eq!(judge(&[&format!("xxxxx{}", ".".repeat(76))]).stdout, "1\n1 1\n");
    for (argument, message) in
        [("h8h8", "h8 already holds a stone"), ("a1.txt", "cannot open a1.txt")]
    {
        let run = judge(&[argument]);
        assert!(
            run.code == 2 && run.stdout.is_empty() && run.stderr.contains(message),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_doubt_is_refused_with_the_flag_that_settles_it_in_either_language() {
    let board = "o....\n.x...\n..o..\n.....\n.....\n";
    for (language, words) in
        [("en", "line 1: `o` has one stone more"), ("ko", "1번째 줄: `o` 돌이")]
    {
        let run = Scratch::new().pipe(&["judge", "--lang", language], board);
        assert!(run.code == 2 && run.stdout.is_empty(), "{run:?}");
        assert!(run.stderr.contains(words) && run.stderr.contains("--stones o,x"), "{run:?}");
    }
    assert_eq!(Scratch::new().pipe(&["judge", "--stones", "x,o"], board).stdout, "0\n");
    let settled =
        Scratch::new().pipe(&["judge"], format!("x....\n{}\n{board}", ".....\n".repeat(4)));
    assert_eq!((settled.code, &*settled.stdout), (0, "0\n0\n"));
}

#[test]
fn threads_number_the_boards_of_a_file_with_titles_and_notes() {
    let mut rng = Rng::with_seed(3);
    let size = Size::new(9).unwrap();
    let boards = Vec::from_iter((0..16_000).map(|_| {
        Board::from_cells(&Vec::from_iter((0..size.area()).map(|_| rng.u8(..3))), size).unwrap()
    }));
    let winners = Vec::from_iter(
        boards.iter().map(|board| board.judge(Rule::Standard).winner().map(|win| win.color.name())),
    );
    type Layout = fn((&Board, usize)) -> String;
    let layouts: [Layout; 2] = [
        |(board, number)| format!("Case {number}\n{board}"),
        |(board, number)| {
            format!(
                "{}\t{}\n",
                board.to_string().replace([' ', '\n'], ""),
                "h8 ".repeat(1 + number % 9)
            )
        },
    ];
    for layout in layouts {
        let scratch = Scratch::new();
        scratch.write(
            "many.txt",
            String::from_iter(boards.iter().zip(1..).map(layout))
                + "\n"
                + &BLACK.replace("11111", "00700"),
        );
        let run = scratch.run(&["judge", "--threads", "3", "--format", "json", "many.txt"]);
        let (found, lines) =
            (run.json_lines(), boards.len() * layout((&boards[0], 1)).lines().count());
        assert!(found.iter().map(|board| board["board"].as_u64().unwrap()).eq(1..=16_000));
        assert!(found.iter().map(|board| board["winner"].as_str()).eq(winners.iter().copied()));
        assert!(run.stderr.contains(&format!("line {}: cell 3", lines + 3)), "{}", run.stderr);
    }
}

/// Large enough for threads, with changes of layout and a fault that they must hand back.
#[test]
fn threads_change_neither_the_output_nor_the_line_of_an_error() {
    let mut rng = Rng::with_seed(2);
    let size = Size::NINETEEN;
    let boards = Vec::from_iter((0..97).map(|_| {
        Board::from_cells(&Vec::from_iter((0..size.area()).map(|_| rng.u8(..3))), size).unwrap()
    }));
    let block = String::from_iter(boards.iter().map(Board::to_string));
    let answers = String::from_iter(
        boards.iter().map(|board| Answer(board.judge(Rule::Standard).winner()).to_string()),
    );
    let text = format!(
        "{}Second part\n{}{}{}",
        block.repeat(40),
        block.replace('\n', "\r\n").repeat(40),
        "0 0 7".to_owned() + &" 0".repeat(16) + "\n",
        &block.repeat(2)[38..]
    );
    let scratch = Scratch::new();
    scratch.write("many.txt", &text);
    for threads in ["1", "2", "5"] {
        let run = scratch.run(&["judge", "--threads", threads, "many.txt"]);
        assert!(run.code == 2 && run.stdout == answers.repeat(80));
        assert!(
            run.stderr.contains(&format!("line {}: cell 3 is `7`", 80 * 97 * 19 + 2)),
            "{}",
            run.stderr
        );
    }
    assert!(scratch.pipe(&["judge"], &text).stdout == answers.repeat(80));
    let numbers =
        scratch.run(&["judge", "--threads", "3", "--format", "json", "many.txt"]).json_lines();
    assert!(numbers.iter().map(|board| board["board"].as_u64().unwrap()).eq(1..=80 * 97));
}

#[test]
fn answers_before_the_input_ends_and_stops_quietly_when_nobody_reads() {
    let scratch = Scratch::new();
    let mut child = scratch
        .command(&["judge"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    stdin.write_all(NOBODY.as_bytes()).unwrap();
    assert_eq!(BufReader::new(stdout).lines().next().unwrap().unwrap(), "0");
    while stdin.write_all(NOBODY.as_bytes()).is_ok() {}
    let mut errors = String::new();
    child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
    assert_eq!((child.wait().unwrap().code(), errors.as_str()), (Some(0), ""));
}

#[test]
#[ignore = "reads ../shared"]
fn shared_public_boards() {
    for name in ["sample", "haka913", "sw133v"] {
        let expected =
            std::fs::read_to_string(shared(&format!("boards/public/{name}.out"))).unwrap();
        assert_eq!(
            Scratch::new().run(&["judge", &shared(&format!("boards/public/{name}.in"))]).stdout,
            expected
        );
    }
}

#[test]
fn a_diagram_in_a_record_s_comment_is_not_judged() {
    let sgf = format!("(;GM[4]C[see\nx x x x x\n{}];B[hh])", ". . . . .\n".repeat(4));
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe(&["judge"], &sgf).stdout, "0\n");
    assert_eq!(scratch.write("a.sgf", &sgf).run(&["judge", "a.sgf"]).stdout, "0\n");
}

#[test]
fn a_log_of_moves_may_come_down_a_pipe_line_by_line() {
    let (scratch, log) = (Scratch::new(), project("crates/omok-cli/tests/printed/move-log.txt"));
    let mut command = scratch.command(&["judge"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for line in std::fs::read_to_string(&log).unwrap().lines() {
        stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(40));
    }
    drop(stdin);
    let printed = child.wait_with_output().unwrap().stdout;
    assert!(printed.starts_with(b"1\n"));
    assert_eq!(printed, scratch.run(&["judge", &log]).stdout.as_bytes());
}
