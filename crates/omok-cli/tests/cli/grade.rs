//! `omok grade` with Rust solutions, which need no other toolchain.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, project};

pub type Edits<'a> = &'a [(&'a str, &'a str)];

/// An example solution, with each edit made once.
pub fn edited(example: &str, edits: Edits) -> String {
    let source = fs::read_to_string(project(&format!("examples/solutions/{example}"))).unwrap();
    edits.iter().fold(source, |source, (old, new)| {
        assert!(source.contains(old), "{example} has no {old:?}");
        source.replacen(old, new, 1)
    })
}

/// The JSON report, once its verdict is seen to agree with the exit code.
pub fn grade(scratch: &Scratch, args: &[&str]) -> Value {
    let run = scratch.run(&[&["grade", "--format", "json"], args].concat());
    let [report] = &run.json_lines()[..] else { panic!("{run:?}") };
    assert_eq!(run.code, i32::from(report["verdict"] != "accepted"), "{run:?}");
    report.clone()
}

pub fn kinds(report: &Value) -> Vec<&str> {
    let mistakes = report["mistakes"].as_array().unwrap();
    mistakes.iter().map(|mistake| mistake["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_command_is_graded_as_it_is() {
    let scratch = Scratch::new();
    let omok = env!("CARGO_BIN_EXE_omok");
    let freestyle = ["--", omok, "judge", "--rule", "freestyle"];
    let korean = scratch.run(&[&["grade", "--lang", "ko"], &freestyle[..]].concat()).stdout;
    assert!(korean.contains("X  X  X  X  X  X") && korean.contains("이 반례를 넣고"), "{korean}");
    assert_eq!(korean.matches("장목(육목)").count(), 1);
    assert!(!korean.contains(|c: char| c.is_ascii_lowercase()), "{korean}");
    assert!(korean.contains("실수 1가지") && korean.ends_with("0 0 0\n"), "{korean}");
}

#[test]
fn bad_usage_names_its_cause() {
    let scratch = Scratch::new();
    scratch.write("main.rb", "").write("main.py", "").write("big.py", vec![b' '; 2 << 20]);
    scratch.write("class.zip", "");
    for (args, cause) in [
        (&["main.rb"][..], "cannot tell the language of main.rb"),
        (&["class.zip"], "class.zip: the archive is damaged"),
        (&["absent.py"], "cannot open absent.py"),
        (&["big.py"], "larger than 1 MiB"),
        (&["--sanitize", "main.py"], "for C and C++"),
        (&["--time-limit", "0", "main.py"], "seconds"),
        (&["--hint", "--", "true"], "--hint"),
        (&["--problem", "1970", "main.py"], "poj-1970"),
        (&["--save", "main.rb", "main.py"], "needs a folder"),
        (&["--", "./absent"], "cannot run ./absent"),
        (&[], "<SOURCE>"),
    ] {
        let run = scratch.run(&[&["grade"], args].concat());
        assert!(run.code == 2 && run.stderr.contains(cause) && run.stdout.is_empty(), "{run:?}");
    }
    let run = scratch
        .write("a.cpp", "")
        .command(&["grade", "a.cpp"])
        .env("PATH", scratch.path("none"))
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&run.stderr).contains("needs a C++ compiler"));
}

#[test]
fn set_up_errors_are_in_korean_too() {
    let scratch = Scratch::new();
    scratch.write("a.rb", "").write("empty/.keep", "");
    for args in [&["a.rb"][..], &["absent.py"], &["empty"], &["--", "./absent"]] {
        let mut command = scratch.command(&[&["grade", "--lang", "ko"], args].concat());
        let output = command.env("PATH", scratch.path("none")).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.starts_with("omok: 오류: "), "{stderr}");
        assert!(!stderr.contains("cannot") && !stderr.contains("error"), "{stderr}");
    }
}

#[test]
fn endless_printing_is_cut_off() {
    let endless = ["--", env!("CARGO_BIN_EXE_omok"), "gen", "--count", "1000000000"];
    let report = grade(&Scratch::new(), &[&["--time-limit", "100"], &endless[..]].concat());
    assert_eq!(kinds(&report), ["timeout"]);
    assert_eq!(report["mistakes"][0]["ending"], "flooded");
    assert!(report.to_string().len() < 20_000);
}

/// These need `rustc`, which a run under Wine lacks.
mod rust {
    use super::*;

    #[test]
    fn three_mistakes_are_named_and_saved_with_their_answers() {
        let scratch = Scratch::new();
        let edits =
            [("length == 5", "length >= 5"), ("(-1, 1)]", "(1, -1)]"), ("println!(\"0\");", "")];
        scratch.write("a b.rs", edited("correct.rs", &edits));
        let report = grade(&scratch, &["--save", "found", "a b.rs"]);
        assert_eq!(kinds(&report), ["overline-wins", "wrong-stone", "no-winner-output"]);
        for (mistake, stones) in report["mistakes"].as_array().unwrap().iter().zip([6, 5, 0]) {
            let text = |key: &str| mistake[key].as_str().unwrap();
            let saved =
                |end| fs::read_to_string(scratch.path(&format!("found/{}.{end}", text("kind"))));
            assert_eq!(text("board").matches(['1', '2']).count(), stones);
            assert_eq!(
                [saved("in").unwrap(), saved("out").unwrap()],
                [text("board"), text("expected")]
            );
            assert_eq!(scratch.pipe(&["judge"], text("board")).stdout, text("expected"));
            assert_ne!(text("got"), text("expected"));
        }
    }

    #[test]
    fn a_pasted_source_is_repaired_in_the_copy_only() {
        let scratch = Scratch::new();
        let pasted = format!("\u{feff}{}", edited("correct.rs", &[]).replace("  ", "\u{a0}\u{a0}"));
        let run = scratch.write("main.rs", &pasted).run(&["grade", "main.rs"]);
        assert!(
            run.code == 0 && run.stderr.contains("BOM") && run.stderr.contains("no-break"),
            "{run:?}"
        );
        assert_eq!(fs::read_to_string(scratch.path("main.rs")).unwrap(), pasted);
    }

    #[test]
    fn a_crash_shows_its_message_as_text_and_its_line() {
        let scratch = Scratch::new();
        let source =
            r#"fn main() { for i in 0..99 { eprintln!("line {i}") } panic!("\x1b[2Jboom") }"#;
        let run = scratch.write("main.rs", source).run(&["grade", "main.rs"]);
        let has = |text| run.stdout.contains(text);
        assert!(has("1 mistake ") && has("exit code 101") && has("\\u{1b}[2Jboom"), "{run:?}");
        assert!(has("line 1: fn main()") && !has("line 50"), "{run:?}");
        let korean = scratch.run(&["grade", "--lang", "ko", "main.rs"]).stdout;
        assert!(korean.contains("종료 코드 101") && korean.contains("1번째 줄"), "{korean}");
    }

    #[test]
    fn a_failed_build_shows_the_message() {
        let scratch = Scratch::new();
        let report = grade(scratch.write("main.rs", "fn main() { missing(); }"), &["main.rs"]);
        assert_eq!(report["verdict"], "compile-error");
        assert!(report["compiler_message"].as_str().unwrap().contains("`missing`"));
    }
}

#[cfg(unix)]
mod processes {
    use std::{
        process::{Command, Stdio},
        thread,
        time::Duration,
    };

    use super::*;

    /// A solution whose child would write `survived` once `go` appears.
    const LEAVES_A_CHILD: &str =
        "(until [ -e go ]; do sleep 0.1; done; touch survived) & touch started; sleep 60";

    fn assert_nothing_is_left(scratch: &Scratch) {
        scratch.write("go", "");
        thread::sleep(Duration::from_secs(1));
        assert!(!scratch.path("survived").exists());
        assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
    }

    fn command(scratch: &Scratch, limit: &str) -> Command {
        fs::create_dir(scratch.path("tmp")).unwrap();
        let mut command =
            scratch.command(&["grade", "--time-limit", limit, "--", "sh", "-c", LEAVES_A_CHILD]);
        command.env("TMPDIR", scratch.path("tmp")).stderr(Stdio::null());
        command
    }

    #[test]
    fn a_timeout_ends_the_whole_group() {
        let scratch = Scratch::new();
        let output = command(&scratch, "0.3").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1. timeout"));
        assert_nothing_is_left(&scratch);
    }

    fn send(signal: &str, id: u32) {
        Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status().unwrap();
    }

    fn wait_until(is_so: impl Fn() -> bool) {
        let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
        assert!(tries.any(|_| is_so()));
    }

    #[test]
    fn ctrl_c_and_ctrl_backslash_end_the_whole_group() {
        for signal in ["INT", "QUIT"] {
            let scratch = Scratch::new();
            let mut omok = command(&scratch, "30").spawn().unwrap();
            wait_until(|| scratch.path("started").exists());
            send(signal, omok.id());
            assert_eq!(omok.wait().unwrap().code(), Some(130));
            assert_nothing_is_left(&scratch);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn ctrl_z_suspends_the_solution_too() {
        let scratch = Scratch::new();
        let script = "echo $$ > part; mv part id; exec sleep 600";
        let args = ["grade", "--threads", "1", "--time-limit", "600", "--", "sh", "-c", script];
        let mut omok = scratch.command(&args).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| scratch.path("id").exists());
        let solution: u32 = fs::read_to_string(scratch.path("id")).unwrap().trim().parse().unwrap();
        let is_stopped =
            |id| fs::read_to_string(format!("/proc/{id}/stat")).unwrap().contains(") T ");
        send("TSTP", omok.id());
        wait_until(|| is_stopped(solution) && is_stopped(omok.id()));
        send("CONT", omok.id());
        wait_until(|| !is_stopped(solution));
        send("INT", omok.id());
        assert_eq!(omok.wait().unwrap().code(), Some(130));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn memory_is_limited() {
        let greedy = "head -c 100000000 /dev/zero | tail | sleep 600";
        let args = ["--memory-limit", "16", "--time-limit", "60", "--", "sh", "-c", greedy];
        assert_eq!(kinds(&grade(&Scratch::new(), &args)), ["out-of-memory"]);
    }

    #[test]
    fn a_solution_may_open_dev_stdin_and_leave_a_child_behind() {
        // The extra word ends the grading after its first boards.
        let script = "sleep 60 & \"$0\" judge /dev/stdin; echo end";
        let args = ["--", "sh", "-c", script, env!("CARGO_BIN_EXE_omok")];
        let mistake = &grade(&Scratch::new(), &args)["mistakes"][0];
        assert_eq!(mistake["got"], format!("{}end\n", mistake["expected"].as_str().unwrap()));
    }
}
