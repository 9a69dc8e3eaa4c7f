use std::fs::{self, File};

use serde_json::Value;

use crate::support::{Scratch, shared};

const TWO_GAMES: &str = "(;PB[one]PW[two]RE[W+R];B[hh]C[why](;W[hg])(;W[ig]))\n(;RE[B+];B[aa])\n";

#[test]
fn the_extension_chooses_the_format_and_losses_are_named() {
    let scratch = Scratch::new();
    let run = scratch.write("a.sgf", TWO_GAMES).run(&["convert", "a.sgf", "-o", "b.txt"]);
    assert_eq!(
        (run.code, fs::read_to_string(scratch.path("b.txt")).unwrap().as_str()),
        (0, "h8h9\na15\n")
    );
    for lost in [
        "variations",
        "comments",
        "players' names",
        "the result: lost from a.sgf, game 1 and 1 other game",
    ] {
        assert!(run.stderr.contains(&format!("cannot hold {lost}")), "{}", run.stderr);
    }
    assert_eq!(scratch.run(&["convert", "a.sgf"]).stderr, "");
    assert_eq!(scratch.run(&["convert", "a.sgf", "-o", "b.rif"]).code, 2);
}

#[test]
fn rows_can_be_counted_from_the_top_on_either_side() {
    let convert =
        |flag| Scratch::new().pipe(&["convert", "--to", "moves", flag, "top"], "a1 b2").stdout;
    assert_eq!([convert("--origin"), convert("--to-origin")], ["a15b14\n"; 2]);
}

#[test]
fn a_folder_gets_a_psq_file_for_each_game_with_the_winner_in_its_name() {
    let scratch = Scratch::new();
    let args = ["convert", "--to", "psq", "a.sgf", "-o", "out/"];
    assert_eq!(scratch.write("a.sgf", TWO_GAMES).run(&args).code, 0);
    let rows = scratch.run(&["audit", "--format", "json", "out"]).json_lines();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["recorded"])), ["white", "black"]);
    assert!(scratch.run(&args).stderr.contains("is not empty"));
}

#[test]
fn the_input_is_never_overwritten() {
    let scratch = Scratch::new();
    scratch.write("t/a.sgf", TWO_GAMES);
    for input in ["t/a.sgf", "t", "t/../t/a.sgf"] {
        assert!(scratch.run(&["convert", input, "-o", "t/a.sgf"]).stderr.contains("also an input"));
    }
    let file = || File::options().read(true).append(true).open(scratch.path("t/a.sgf")).unwrap();
    let from_stdin = scratch.command(&["convert", "-o", "t/a.sgf"]).stdin(file()).output().unwrap();
    let appended = scratch.command(&["convert", "t"]).stdout(file()).output().unwrap();
    assert_eq!([from_stdin.status.code(), appended.status.code()], [Some(2); 2]);
    assert_eq!(fs::read_to_string(scratch.path("t/a.sgf")).unwrap(), TWO_GAMES);
}

#[test]
fn a_failure_leaves_the_old_output_and_a_broken_game_only_a_gap() {
    let scratch = Scratch::new();
    scratch.write("a.sgf", "(;B[hh])(;SZ[1])(;B[aa])").write("out/b.txt", "old");
    assert_eq!(
        scratch.run(&["convert", "a.sgf", "missing.sgf", "-o", "out/b.txt", "--force"]).code,
        2
    );
    assert_eq!(fs::read_to_string(scratch.path("out/b.txt")).unwrap(), "old");
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);

    let run = scratch.run(&["convert", "a.sgf", "--to", "moves"]);
    assert_eq!((run.code, run.stdout.as_str()), (1, "h8\na15 *\n"));
    assert!(run.stderr.contains("a.sgf, game 2 is left out: line 1: "));
}

#[test]
fn one_game_can_be_picked_and_given_a_rule() {
    let convert =
        |game| Scratch::new().pipe(&["convert", "--game", game, "--rule", "renju"], TWO_GAMES);
    assert_eq!(convert("2").stdout, "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju]RE[B+];B[aa])\n");
    assert_eq!(convert("3").code, 2);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_records_audit_the_same_after_conversion() {
    let scratch = Scratch::new();
    let audit = |args: &[&str]| -> Vec<Value> {
        let mut rows = scratch.run(args).json_lines();
        for row in &mut rows {
            (row["file"], row["game"]) = (Value::Null, Value::Null);
        }
        rows
    };
    // Some names and comments are in encodings that their files do not declare.
    let records = shared("records");
    let audit = |path: &str| {
        audit(&[
            "audit",
            "--format",
            "json",
            "--encoding",
            if path == records { "cp1251" } else { "utf-8" },
            path,
        ])
    };
    let original = audit(&records);
    for output in ["all.sgf", "all.jsonl"] {
        assert_eq!(
            scratch.run(&["convert", "--encoding", "cp1251", &records, "-o", output]).code,
            0
        );
        assert!(audit(output) == original, "{output}");
    }
}

#[test]
fn a_game_beyond_the_damage_is_not_merely_missing() {
    let run = Scratch::new().pipe(&["convert", "--game", "3"], "(;B[hh])(;B[a");
    assert!(
        run.code == 2 && run.stderr.contains("game 2 is damaged: line 1: the value"),
        "{run:?}"
    );
    let run = Scratch::new().pipe(&["convert", "--game", "2"], "(;SZ[1])(;B[aa])(;SZ[1])");
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[test]
fn an_inferred_rule_is_stated_only_by_the_flag() {
    let convert = |args: &[&str]| Scratch::new().pipe(args, "(;GN[Renju night];B[hh])");
    let hinted = convert(&["convert"]);
    assert!(
        !hinted.stdout.contains("RU[") && hinted.stderr.contains("only inferred"),
        "{hinted:?}"
    );
    let stated = convert(&["convert", "--rule", "renju"]);
    assert!(stated.stdout.contains("RU[renju]GN[") && stated.stderr.is_empty(), "{stated:?}");
}

#[test]
fn losses_and_errors_follow_the_language() {
    let run = Scratch::new()
        .pipe(&["convert", "--to", "moves", "--lang", "ko"], "(;PB[a];B[hh])(;SZ[1])");
    assert!(
        run.stderr.contains("담을 수 없는 것: 대국자 이름")
            && run.stderr.contains("2번째 대국을 제외했습니다: 1번째 줄: 판의 크기"),
        "{run:?}"
    );
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let scratch = Scratch::new();
    let path = scratch.write("b.sgf", "old").path("b.sgf");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let run = scratch.pipe(&["convert", "-o", "b.sgf", "--force"], "h8");
    assert!(run.code == 2 && run.stderr.contains("cannot write b.sgf: it is read-only"), "{run:?}");
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_file() {
    use std::{
        process::{Command, Stdio},
        thread,
        time::Duration,
    };

    use rustix::process::{Pid, Signal, kill_process};

    let scratch = Scratch::new();
    let files = || fs::read_dir(scratch.path("")).unwrap().count();
    // A hangup and Ctrl-C are ignored under nohup and in the background. `kill` must clean up there too.
    for setup in ["", "trap '' HUP INT;"] {
        let script = format!("{setup} exec \"$0\" convert -o b.sgf");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_omok")]).current_dir(scratch.path(""));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let _open_input = child.stdin.take();
        while files() == 0 {
            assert!(child.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!((child.wait().unwrap().code(), files()), (Some(130), 0), "{setup}");
    }
}

#[test]
fn a_saved_game_of_a_later_version_is_refused() {
    let game = r#"{"v":3,"rule":"renju","size":15,"turn":"white","moves":["h8"]}"#;
    let run = Scratch::new().pipe(&["convert", "--to", "sgf"], game);
    assert!(run.code != 0 && run.stdout.is_empty() && run.stderr.contains("version"), "{run:?}");
}
