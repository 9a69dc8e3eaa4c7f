use std::fs;

use resvg::tiny_skia::Pixmap;

use crate::support::{Scratch, project, shared};

const DOUBLE_THREE: &str = "g8a1i8a3h7a5h9a7";
const BOARD: &str = "1 1 1 1 1\n0 0 0 0 0\n2 2 2 2 0\n0 0 0 0 0\n0 0 0 0 0\n";

#[test]
fn moves_may_come_from_an_argument_a_file_or_a_pipe() {
    let scratch = Scratch::new();
    scratch.write("moves.txt", "\u{feff}G8 A1 I8 A3 H7 A5 H9 A7 \r\n\r\n");
    let run = scratch.run(&["explain", "--rule", "renju", DOUBLE_THREE]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains(" X1  # X3") && run.stdout.contains("# forbidden"), "{run:?}");
    assert!(run.stdout.contains("h8 is forbidden to Black") && !run.stdout.contains('\x1b'));
    assert_eq!(scratch.run(&["explain", "--rule", "renju", "moves.txt"]).stdout, run.stdout);
    assert_eq!(scratch.pipe(&["explain", "--rule", "renju"], DOUBLE_THREE).stdout, run.stdout);
    let flipped =
        scratch.run(&["explain", "--rule", "renju", "--origin", "top", "g8a15i8a13h9a11h7a9"]);
    assert_eq!(flipped.stdout, run.stdout);
}

#[test]
fn a_forced_win_is_drawn_as_numbered_stones() {
    let scratch = Scratch::new();
    let solve =
        ["explain", "--rule", "renju", "--solve", "--shortest", "f8j6g8k5h10l4m3j9m9k9a1l9a3"];
    let run = scratch.run(&solve);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains("X2 O1  O  O  O  X") && run.stdout.contains(" # "), "{run:?}");
    assert!(run.stdout.contains("White wins in two fours: the last block, h8, is forbidden"));

    let run = scratch.run(&["explain", "--defences", "f8d8g8a1h8"]);
    assert!(run.stdout.contains("O  @  X  X  X  @  @"), "{run:?}");
    let run = scratch.pipe(&["explain", "--solve"], BOARD);
    assert!(run.code == 0 && run.stdout.contains("nothing to prove"), "{run:?}");

    for flags in [&["--shortest"][..], &["--solve", "--defences"], &["--solve", "--at", "a1"]] {
        assert_eq!(scratch.run(&[&["explain", "h8"], flags].concat()).code, 2, "{flags:?}");
    }
}

#[test]
fn a_file_comes_before_moves_of_the_same_name() {
    let scratch = Scratch::new();
    scratch.write("h8", BOARD).write("h8.i9", BOARD);
    for name in ["h8", "h8.i9"] {
        assert!(
            scratch.run(&["explain", name]).stdout.contains("Black wins under the standard rule.")
        );
    }
}

#[test]
fn a_point_may_be_given_either_way() {
    let scratch = Scratch::new();
    let at =
        |point| scratch.run(&["explain", "--rule", "renju", "--at", point, DOUBLE_THREE]).stdout;
    assert!(at("H8").contains("\nh8 is forbidden to Black"));
    assert!(at("8,8").contains("\n(8, 8) is forbidden to Black"));
}

#[test]
fn the_language_follows_the_locale_unless_it_is_given() {
    let scratch = Scratch::new();
    assert!(scratch.pipe(&["explain", "--lang", "ko"], BOARD).stdout.contains("흑이 이겼습니다"));
    if cfg!(target_os = "linux") {
        let output = scratch.command(&["explain", "h8"]).env("LC_ALL", "ko_KR.UTF-8").output();
        assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains("백이 둘 차례입니다"));
    }
}

#[test]
fn any_move_of_any_game_can_be_drawn() {
    let scratch = Scratch::new();
    scratch.write("games.sgf", "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[9]RU[Renju];B[ee];W[ef];B[ee])");
    let first = scratch.run(&["explain", "games.sgf"]);
    assert!(first.stderr.contains("--game N") && first.stdout.contains("X1"), "{first:?}");
    let early = scratch.run(&["explain", "games.sgf", "--game", "2", "--move", "1"]);
    assert_eq!((early.code, early.stderr.as_str()), (0, ""));
    assert!(early.stdout.contains("renju rule. White is to move") && !early.stdout.contains("O2"));
    let end = scratch.run(&["explain", "games.sgf", "--game", "2"]);
    assert_eq!(end.code, 1);
    assert!(end.stdout.contains("move 3 is illegal: e5 already holds a stone"), "{end:?}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    scratch.write("board.txt", BOARD).write("board.svg", BOARD).write("prose.txt", "hello\n");
    scratch.write("short.txt", BOARD.replace("2 2 2 2 0", "2 2 2 2"));
    for (args, cause) in [
        (&["short.txt"][..], "short.txt: line 3"),
        (&["prose.txt"], "no board and no game"),
        (&["h8i9j10.txt"], "cannot open h8i9j10.txt"),
        (&["h8i9h8"], "move 3: h8 already holds a stone"),
        (&["h8s19"], "move 2: `s19` is no point of the 15x15 board"),
        (&["h8", "--move", "2"], "no move 2; the last is 1"),
        (&["h8", "--game", "2"], "no game 2; the last is 1"),
        (&["board.txt", "--move", "1"], "no moves"),
        (&["board.txt", "--at", "h8"], "h8 is off the 5x5 board"),
        (&["board.txt", "--at", "0,1"], "from 1 to 5"),
        (&["board.txt", "-o", "out.jpg"], ".svg or .png"),
        (&["board.txt", "-o", "missing/out.svg"], "cannot write"),
        (&["board.svg", "-o", "board.svg"], "also an input"),
    ] {
        let run = scratch.run(&[&["explain"], args].concat());
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{args:?}");
        assert!(run.stderr.contains(cause), "{args:?}: {}", run.stderr);
    }
    assert_eq!(scratch.run(&["explain", "--size", "19", "h8s19"]).code, 0);
}

#[test]
fn pictures_have_labels_without_any_font() {
    let scratch = Scratch::new();
    for name in ["out.svg", "out.PNG"] {
        let run = scratch.pipe(&["explain", "-o", name], BOARD);
        assert!(run.stdout.starts_with("Black wins"), "{run:?}");
    }
    assert!(fs::read_to_string(scratch.path("out.svg")).unwrap().contains("<title>Black wins"));
    let png = Pixmap::load_png(scratch.path("out.PNG")).unwrap();
    assert_eq!((png.width(), png.height()), (528, 528));
    let ink = |x: u32| {
        (20..52)
            .flat_map(|y| (x - 16..x + 16).map(move |x| (x, y)))
            .filter(|&(x, y)| png.pixel(x, y).unwrap().red() < 120)
            .count()
    };
    assert!(ink(2 * 92) > 40, "the second column has a label");
    assert_eq!(ink(2 * 112), 0, "the wood beside it is bare");
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let scratch = Scratch::new();
    let moves = project("examples/false-three.txt");
    scratch.run(&["explain", "--rule", "renju", "--at", "j8", "-o", "new.png", &moves]);
    let new = Pixmap::load_png(scratch.path("new.png")).unwrap();
    let old = Pixmap::load_png(project("docs/images/explain.png")).unwrap();
    // Processors round shades differently.
    let changed = new.data().iter().zip(old.data()).filter(|(new, old)| new.abs_diff(**old) > 32);
    assert!(
        new.width() == old.width() && changed.count() < 100,
        "remake it as docs/explain.md says"
    );
}

#[test]
#[ignore = "reads the data beside the repository"]
fn shared_boards_are_explained_or_refused() {
    let scratch = Scratch::new();
    let explain_all = |folder: &str| {
        let files = fs::read_dir(shared(&format!("boards/{folder}"))).unwrap();
        let paths = Vec::from_iter(files.map(|file| file.unwrap().path().display().to_string()));
        assert!(!paths.is_empty(), "{folder}");
        paths
            .into_iter()
            .map(|path| (scratch.run(&["explain", "--coordinates", "row-col", &path]), path))
    };
    for (run, path) in explain_all("typed") {
        assert!(run.code == 0 && run.stdout.contains("is in row 19, column 6."), "{path}: {run:?}");
    }
    for (run, path) in explain_all("bad") {
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{path}");
        assert!(run.stderr.starts_with(&format!("omok: error: {path}: ")), "{run:?}");
    }
}

#[test]
fn a_member_of_an_archive_is_named_as_an_audit_names_it() {
    let scratch = Scratch::new();
    let packed = project("crates/omok-cli/tests/fixtures/rounds.zip");
    scratch.write("a.zip", fs::read(packed).unwrap());
    let games = scratch.run(&["audit", "--format", "json", "a.zip"]).json_lines();
    assert_ne!(games[0]["file"], games.last().unwrap()["file"]);
    for (count, game) in (1..).zip(&games) {
        let (file, number) = (game["file"].as_str().unwrap(), game["game"].to_string());
        let by_name = scratch.run(&["explain", file, "--game", &number]);
        let by_count = scratch.run(&["explain", "a.zip", "--game", &format!("{count}")]);
        assert_eq!((by_name.code, &by_name.stdout), (by_count.code, &by_count.stdout));
        assert!(
            by_count.stderr.contains(&format!("this is {file}, game {number}")),
            "{by_count:?}"
        );
    }
    let missing = scratch.run(&["explain", "a.zip/none.sgf"]);
    assert!(missing.code == 2 && missing.stderr.contains("no file of that name"), "{missing:?}");
    assert_eq!(scratch.write("board", BOARD).run(&["explain", "board/x"]).code, 2);
}

#[test]
fn a_board_is_explained_in_its_own_labels() {
    let scratch = Scratch::new();
    let rows = ["..X..", ".X.X.", "..X..", ".....", "....."].map(|row| format!("..{row}."));
    let rows = ["........", "........"]
        .into_iter()
        .chain(rows.iter().map(String::as_str))
        .chain(["........"]);
    let spaced = Vec::from_iter(rows.map(|row| row.replace("", " ")));
    let print = |cols: &str, first: usize| {
        format!(
            "  {cols}\n{}",
            String::from_iter((first..).zip(&spaced).map(|(label, row)| format!("{label}{row}\n")))
        )
    };
    scratch
        .write("top.txt", print("A B C D E F G H", 1))
        .write("zero.txt", print("0 1 2 3 4 5 6 7", 0));
    let say = |args: &[&str]| scratch.run(&[&["explain", "--rule", "renju"], args].concat());
    for (args, words) in [
        (&["top.txt", "--at", "e4"][..], "e4 is forbidden to Black"),
        (&["top.txt"], "The three d4-e4-f4 in row 4"),
        (&["top.txt", "--at", "4,5"], "(4, 5) is forbidden to Black"),
        (&["top.txt", "--coordinates", "notation", "--at", "e5"], "e5 is forbidden to Black"),
        (&["zero.txt", "--at", "3,4"], "(3, 4) is forbidden to Black"),
        (
            &["top.txt", "--stones", "o,x", "--at", "e4", "--color", "white"],
            "e4 is an ordinary move for White",
        ),
    ] {
        let run = say(args);
        assert!(run.code == 0 && run.stdout.contains(words), "{args:?}: {run:?}");
    }
    let off = say(&["zero.txt", "--at", "8,1"]);
    assert!(off.code == 2 && off.stderr.contains("own labels, 0,0 to 7,7"), "{off:?}");
}

#[test]
fn every_command_takes_reported_moves_as_an_argument() {
    let scratch = Scratch::new();
    for text in [
        "https://example.com/omok/#v=1&rule=renju&size=15&moves=g8.a1.i8.a3.h7.a5.h9.a7",
        "https://example.com/?pos=g8a1i8a3h7a5h9a7",
        "Position: g8a1i8a3h7a5h9a7",
        "6,7 0,14 8,7 0,12 7,8 0,10 7,6 0,8",
    ] {
        assert_eq!(scratch.run(&["fouls", text]).stdout, "h8\n", "{text}");
        assert_eq!(scratch.pipe(&["judge"], text).stdout, "0\n", "{text}");
        assert!(
            scratch.run(&["explain", "--rule", "renju", text]).stdout.contains("h8 is forbidden"),
            "{text}"
        );
    }
    for command in ["judge", "fouls", "explain"] {
        for run in [
            scratch.run(&[command, "#v=1&moves=h8.z99"]),
            scratch.pipe(&[command], "#v=1&moves=h8.z99"),
        ] {
            assert!(run.code == 2 && run.stderr.contains("`z99` is no value"), "{run:?}");
        }
    }
}
