//! No file and no game is lost, and half the work is no success.

use std::fs::{self, File};

use crate::support::Scratch;

const FIVE: &str = ";B[hh];W[hg];B[ih];W[ig];B[jh];W[jg];B[kh];W[kg];B[lh]";
/// Black wins by force.
const THREE: &str = "(;GM[4]SZ[15]RU[standard];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])";

impl Scratch {
    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn a_file_that_exists_is_replaced_only_with_force() {
    for (command, name) in [
        ("convert in.sgf -o out.sgf", "out.sgf"),
        ("solve in.sgf -o out.sgf", "out.sgf"),
        ("audit in.sgf -o out.csv", "out.csv"),
        ("gen --count 2 --out out.zip", "out.zip"),
        ("gen --count 2 --layout numbered --out set", "set/2.in"),
        ("gen --layout kattis --out set", "set/problem.yaml"),
    ] {
        let (scratch, args) = (Scratch::new(), Vec::from_iter(command.split(' ')));
        let refused = scratch.write("in.sgf", THREE).write(name, "mine").run(&args);
        assert!(
            refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains("--force"),
            "{refused:?}"
        );
        assert_eq!(scratch.text(name), "mine");
        let folder = scratch.path(name).parent().unwrap().read_dir().unwrap();
        assert_eq!(folder.count(), if name.contains('/') { 1 } else { 2 }, "{command}");
        assert_eq!(scratch.run(&[&args[..], &["--force"]].concat()).code, 0, "{command}");
        assert_ne!(fs::read(scratch.path(name)).unwrap(), b"mine");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let scratch = Scratch::new();
    scratch.write("notes.sgf", THREE);
    for command in ["solve", "convert"] {
        let args = [command, "--force", "-o", "notes.sgf"];
        let piped =
            scratch.command(&args).stdin(File::open(scratch.path("notes.sgf")).unwrap()).output();
        let named = scratch.run(&[&args[..], &["."]].concat());
        assert_eq!([piped.unwrap().status.code(), Some(named.code)], [Some(2); 2], "{command}");
        assert_eq!(scratch.text("notes.sgf"), THREE);
    }
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let scratch = Scratch::new();
    scratch.write("notes.svg", "mine");
    for (name, code) in [("a.svg", 0), ("a.svg", 0), ("a.png", 0), ("a.png", 0), ("notes.svg", 2)] {
        assert_eq!(scratch.run(&["explain", "h8", "-o", name]).code, code, "{name}");
    }
    assert_eq!(scratch.text("notes.svg"), "mine");
}

#[cfg(unix)]
#[test]
fn an_interrupted_test_set_does_not_appear() {
    let scratch = Scratch::new();
    let files = || fs::read_dir(scratch.path("")).unwrap().count();
    let mut child = scratch.command(&["gen", "--count", "100000", "--out", "set"]).spawn().unwrap();
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::TERM,
    )
    .unwrap();
    assert!(!child.wait().unwrap().success());
    assert!(!scratch.path("set").exists());
}

#[test]
fn a_game_is_written_whole_or_left_out() {
    let scratch = Scratch::new();
    scratch
        .write("pass.sgf", "(;B[hh];W[];B[ih];W[aa])")
        .write("handicap.sgf", "(;B[hh];B[ih];W[aa])");
    scratch.write("good.sgf", "(;B[hh];W[aa])");
    for (file, out) in
        [("pass.sgf", "a.psq"), ("handicap.sgf", "a.jsonl"), ("handicap.sgf", "a.txt")]
    {
        let alone = scratch.run(&["convert", file, "-o", out]);
        assert!(
            alone.code == 1 && alone.stderr.contains("left out") && !scratch.path(out).exists(),
            "{alone:?}"
        );
        assert_eq!(scratch.run(&["convert", file, "good.sgf", "-o", out]).code, 1);
        assert_eq!(scratch.run(&["convert", "--to", "moves", out]).stdout, "h8a15\n");
    }
}

#[test]
fn games_of_one_move_read_back_as_so_many_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let game = |index| {
            format!("(;B[a{}]{})", char::from(b'a' + index), [";W[hh]", "", ""][rng.usize(..3)])
        };
        let games = String::from_iter((0..6).map(game));
        let moves = Scratch::new().pipe(&["convert", "--to", "moves"], &games).stdout;
        let [before, after] =
            [&games, &moves].map(|text| Scratch::new().pipe(&["convert"], text).stdout);
        assert_eq!(before, after, "{moves}");
    }
}

#[test]
fn a_wrong_or_unclear_result_is_never_passed_over() {
    let wrong = Scratch::new().pipe(&["audit"], format!("(;RE[W+]{FIVE};W[aa])"));
    let sentence = wrong.stdout.lines().next().unwrap();
    for part in ["contradicted", "goes on after the end", "White"] {
        assert!(wrong.code == 1 && sentence.contains(part), "{wrong:?}");
    }
    let unclear = Scratch::new().pipe(&["audit"], format!("(;RE[alpha won]{FIVE})"));
    for part in ["confirmed     0", "unverifiable  1", "not understood"] {
        assert!(unclear.stdout.contains(part), "{unclear:?}");
    }
}

#[test]
fn a_board_on_which_both_have_five_loads_back() {
    let sgf = "(;GM[4]SZ[5]AB[aa:ea]AW[ac:ec][ae:ee])";
    let run = |args: &[&str]| Scratch::new().pipe(args, sgf).stdout;
    assert_eq!(run(&["judge"]), "2\n3 1\n");
    assert_eq!(run(&["explain"]).matches("[O]").count(), 10);
}

#[test]
fn a_saved_table_is_marked_for_excel_and_a_printed_one_is_plain() {
    let scratch = Scratch::new();
    scratch.write("a.sgf", "(;PB[흑];B[hh])");
    let printed = scratch.run(&["audit", "--format", "csv", "a.sgf"]).stdout;
    assert_eq!(scratch.run(&["audit", "a.sgf", "-o", "a.csv"]).code, 0);
    assert!(printed.starts_with("file,") && printed.contains(",흑,"));
    assert_eq!(scratch.text("a.csv"), format!("\u{feff}{printed}"));
}

#[cfg(unix)]
#[test]
fn escapes_in_a_files_name_stay_text() {
    let scratch = Scratch::new();
    let name = "a\x1b[2J.txt";
    scratch.write(name, "h8h9");
    for args in [
        &["judge", "--format", "csv"][..],
        &["audit", "--format", "csv"],
        &["solve", "--mode", "vcf", "h8i9"],
    ] {
        let run = scratch.run(&[args, &[name]].concat());
        assert!(run.stdout.contains("[2J.txt") && !run.stdout.contains('\x1b'), "{run:?}");
    }
}
