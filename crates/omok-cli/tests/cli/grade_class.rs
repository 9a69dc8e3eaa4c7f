//! `omok grade` on a class's export, and what a submission can reach.

use std::{fs, io::Write};

use serde_json::Value;

use crate::{
    grade::{edited, grade, kinds},
    support::Scratch,
};

const BROKEN: &str = "fn main( {";

fn write_zip(scratch: &Scratch, name: &str, files: &[(&str, String)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(scratch.path(name)).unwrap());
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

fn column<'a>(rows: &'a [Value], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str().unwrap_or("-")).collect()
}

/// Gives `omok` what a class needs on a system without a sandbox.
fn class(scratch: &Scratch, args: &[&str]) -> crate::support::Run {
    let consent = (!cfg!(target_os = "linux")).then_some("--no-sandbox");
    scratch.run(&[&["grade"], consent.as_slice(), args].concat())
}

#[test]
fn a_student_without_a_program_has_a_row_with_the_reason() {
    let scratch = Scratch::new();
    scratch.write("class/=1,2/a.hwp", "").write("class/b.py", vec![b' '; 2 << 20]);
    scratch.write("class/c/a.py", "input()").write("class/c/b.py", "input( )");
    fs::create_dir(scratch.path("class/d")).unwrap();
    let run = class(&scratch, &["--format", "json", "class"]);
    let rows = run.json_lines();
    assert_eq!((run.code, column(&rows, "student")), (2, vec!["=1,2", "b.py", "c", "d"]));
    for (reason, cause) in
        column(&rows, "reason").iter().zip(["a.hwp", "1 MiB", "a.py, b.py", "empty"])
    {
        assert!(reason.contains(cause), "{reason}");
    }
    // The second time, the table is itself in the folder.
    for _ in 0..2 {
        assert_eq!(class(&scratch, &["-o", "class/all.csv", "--force", "class"]).code, 2);
        let csv = fs::read_to_string(scratch.path("class/all.csv")).unwrap();
        assert!(
            csv.starts_with("\u{feff}file,verdict,boards,mistakes,notes,student,reason\n"),
            "{csv}"
        );
        assert!(csv.lines().count() == 5 && csv.contains(",error,0,,,\"'=1,2\","), "{csv}");
    }
    assert_eq!(class(&scratch, &["-o", "class/c/a.py", "--force", "class"]).code, 2);
    assert_eq!(fs::read_to_string(scratch.path("class/c/a.py")).unwrap(), "input()");
}

#[test]
#[cfg(unix)]
fn no_link_is_followed() {
    let scratch = Scratch::new();
    scratch
        .write("secret.rs", "the answers")
        .write("class/a/notes", "")
        .write("class/b/main.rs", BROKEN);
    std::os::unix::fs::symlink("../../secret.rs", scratch.path("class/a/main.rs")).unwrap();
    std::os::unix::fs::symlink("..", scratch.path("class/b/up")).unwrap();
    let run = class(&scratch, &["--format", "json", "class"]);
    assert_eq!(column(&run.json_lines(), "verdict"), ["error", "compile-error"]);
    assert!(run.stdout.contains("main.rs is a link") && !run.stdout.contains("answers"), "{run:?}");
}

/// These need `rustc`, which a run under Wine lacks.
mod rust {
    use super::*;

    #[test]
    fn a_class_gets_a_row_each_whatever_is_broken() {
        let scratch = Scratch::new();
        let silent = "fn main() { println!(\"0\") }";
        write_zip(&scratch, "class.zip", &[("a.rs", BROKEN.into()), ("b/c.rs", silent.into())]);
        let run = class(&scratch, &["--save", "found", "class.zip", "absent.c"]);
        let summary = "3 submissions: 1 wrong, 1 compile-error, 1 error.\n    1  missed-five\n";
        assert!(run.code == 2 && run.stdout.ends_with(summary), "{run:?}");
        assert!(
            run.stdout.starts_with("Student ") && run.stdout.contains("\nb         wrong"),
            "{run:?}"
        );
        assert!(scratch.path("found/class.zip/b/missed-five.in").exists());
    }

    #[test]
    #[cfg(unix)]
    fn a_toolchain_that_fails_on_any_program_is_not_the_students_fault() {
        let scratch = Scratch::new();
        // It finds no linker.
        let mut command =
            scratch.write("a.rs", edited("correct.rs", &[])).command(&["grade", "a.rs"]);
        let rustc =
            std::process::Command::new("rustc").args(["--print", "sysroot"]).output().unwrap();
        let bin = format!("{}/bin", String::from_utf8(rustc.stdout).unwrap().trim());
        let output = command.env("PATH", bin).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && stderr.contains("that is right"), "{stderr}");
    }
}

#[test]
#[ignore = "needs every toolchain"]
fn programs_of_several_files_are_built_in_every_language() {
    let scratch = Scratch::new();
    let python = edited("correct.py", &[("print(solve())", "")]);
    let script = edited("correct.js", &[("console.log(solve())", "module.exports = solve")]);
    let c = edited("correct.c", &[("int main(", "int solve(")]);
    let java =
        edited("Correct.java", &[("import", "package 오목;\nimport"), ("void main(", "void go(")]);
    let kotlin = edited("correct.kt", &[("fun main(", "fun go(")]);
    let cell = serde_json::json!({ "cell_type": "code", "source": edited("correct.py", &[]) });
    let files = [
        ("c/-go.c", "#include \"solve.h\"\nint main(void) { return solve(); }".into()),
        ("c/include/solve.h", "int solve(void);".into()),
        ("c/src/solve.c", c.clone()),
        ("draft/main.cpp", "#include \"solve.cpp\"\nint main() { return solve(); }".into()),
        ("draft/solve.cpp", c),
        ("draft/notes.cpp", "not ) code".into()),
        (
            "java/src/Go.java",
            "class Go { public static void main(String[] a) { 오목.Correct.go(a); } }".into(),
        ),
        ("java/src/오목/Correct(1).java", java),
        ("js/app.js", "console.log(require('./lib/solve')())".into()),
        ("js/lib/solve.js", script),
        ("kotlin/2615 go.kt", "fun main(a: Array<String>) = go()".into()),
        ("kotlin/Solve.kt", kotlin),
        ("notebook/a.ipynb", serde_json::json!({ "cells": [cell] }).to_string()),
        ("package/omok/__main__.py", "from .queue import solve\nprint(solve())".into()),
        ("package/omok/queue.py", python.clone()),
        ("python/go.py", "from heapq import solve\nprint(solve())".into()),
        ("python/heapq.py", python),
        ("python/py_compile.py", "raise SystemExit(1)".into()),
        ("rust/src/main.rs", "mod solve;\nfn main() { solve::go() }".into()),
        ("rust/src/solve.rs", edited("correct.rs", &[("fn main(", "pub fn go(")])),
    ];
    write_zip(&scratch, "class.zip", &files);
    let run = class(&scratch, &["--format", "json", "class.zip"]);
    assert_eq!(column(&run.json_lines(), "verdict"), ["accepted"; 9], "{run:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_program_may_empty_its_folders_and_read_a_file_beside_itself() {
    let scratch = Scratch::new();
    let start = "import os, shutil, sys\nassert os.listdir() in ([], ['in.txt'])\n\
        sys.stdin = open(os.path.join(os.path.dirname(__file__), 'in.txt'))\nhere = os.getcwd()\n\
        shutil.rmtree(os.path.dirname(__file__))\nshutil.rmtree(here)\n";
    let report =
        grade(scratch.write("a.py", format!("{start}{}", edited("correct.py", &[]))), &["a.py"]);
    assert_eq!(kinds(&report), ["input-output"]);
    assert_eq!(report["complete"], true);
}

#[test]
#[ignore = "needs a JDK"]
fn names_that_do_not_decode_are_no_compile_error() {
    let scratch = Scratch::new();
    let run = scratch.write("A.java", b"class A { int \xb5\xb9; }").run(&["grade", "A.java"]);
    assert!(run.code == 2 && run.stderr.contains("--encoding"), "{run:?}");
}

#[cfg(target_os = "linux")]
mod sandbox {
    use std::{net, os::unix, process::Output, thread};

    use super::*;

    fn printed(output: &Output) -> String {
        String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
    }

    /// Runs `work` as on a kernel without Landlock.
    fn without_landlock(work: impl FnOnce() + Send) {
        use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
        let (create_ruleset, no_such_call) = (444, SeccompAction::Errno(38));
        let arch = std::env::consts::ARCH.try_into().unwrap();
        let rules = [(create_ruleset, Vec::new())].into();
        let filter = SeccompFilter::new(rules, SeccompAction::Allow, no_such_call, arch).unwrap();
        let filter = BpfProgram::try_from(filter).unwrap();
        thread::scope(|scope| {
            scope.spawn(|| seccompiler::apply_filter(&filter).map(|()| work()).unwrap());
        });
    }

    #[test]
    fn without_one_a_class_is_refused_and_one_file_gets_a_clean_environment() {
        let scratch = Scratch::new();
        let source = "fn main() { println!(\"{:?} {:?}\", std::env::var(\"KEY\").ok(), option_env!(\"KEY\")) }";
        scratch.write("class/a.rs", source);
        let run = |args: &[&str]| {
            let output =
                scratch.command(&[&["grade"], args].concat()).env("KEY", "1").output().unwrap();
            (output.status.code().unwrap(), printed(&output))
        };
        without_landlock(|| {
            for args in [&["class"][..], &["--sandbox", "class/a.rs"], &["--sandbox", "--", "true"]]
            {
                let (code, text) = run(args);
                assert!(
                    code == 2 && text.contains("web page") && text.contains("--no-sandbox"),
                    "{text}"
                );
            }
            assert!(run(&["class/a.rs"]).1.contains("None None"));
            assert!(run(&["--no-sandbox", "class"]).1.contains("1 wrong"));
        });
    }

    #[test]
    fn a_build_cannot_read_our_files_wherever_the_temporary_folder_is() {
        let scratch = Scratch::new();
        let secret = scratch.write("secret", "the answers").path("secret");
        scratch.write("a.rs", format!("fn main() {{ compile_error!(include_str!({secret:?})) }}"));
        assert!(!grade(&scratch, &["a.rs"]).to_string().contains("the answers"));
        assert!(grade(&scratch, &["--no-sandbox", "a.rs"]).to_string().contains("the answers"));
        let mut command = scratch.write("b.rs", "fn main() {}").command(&["grade", "b.rs"]);
        let text = printed(&command.env("TMPDIR", "/dev/shm").output().unwrap());
        // Some systems let nothing be started there.
        assert!(text.starts_with("Wrong") || text.contains("cannot run"), "{text}");
    }

    #[test]
    fn a_command_in_it_reads_the_current_folder_and_writes_nothing() {
        let scratch = Scratch::new();
        let report = grade(
            scratch.write("own", "x"),
            &["--sandbox", "--", "sh", "-c", "cat own; rm own; exit 0"],
        );
        assert!(report["mistakes"][0]["got"] == "x" && scratch.path("own").exists(), "{report}");
    }

    #[test]
    #[ignore = "needs Python"]
    fn a_run_reaches_nothing_of_ours() {
        let scratch = Scratch::new();
        let tcp = net::TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let _local = unix::net::UnixListener::bind(scratch.path("socket")).unwrap();
        let (tcp, udp) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
        let attempts = [
            "open(os.path.join(HOME, 'own')).read()",
            "os.listdir(HOME)",
            "open(os.path.join(HOME, 'own'), 'a')",
            "os.truncate(os.path.join(HOME, 'own'), 0)",
            "os.chmod(os.path.join(HOME, 'own'), 0o644)",
            "os.utime(os.path.join(HOME, 'own'))",
            "os.remove(tempfile.mkstemp(dir=HOME)[1])",
            "os.symlink(HOME, 'link')",
            "os.link(os.path.join(HOME, 'own'), 'hard')",
            "open(f'/proc/{os.getppid()}/environ').read()",
            "os.kill(os.getppid(), 0)",
            "socket.create_connection(('127.0.0.1', TCP))",
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', UDP))",
            "socket.socket(socket.AF_UNIX).connect(os.path.join(HOME, 'socket'))",
        ];
        let home = Vec::from_iter(
            scratch.write("own", "x").path("").as_os_str().as_encoded_bytes().to_vec(),
        );
        let source = format!(
            "import os, socket, tempfile\nHOME, TCP, UDP = bytes({home:?}).decode(), {tcp}, {udp}\n\
             open('made', 'x').close()\nfor attempt in bytes({:?}).decode().splitlines():\n  \
             try: eval(attempt); print('yes')\n  except OSError: print('no')\n",
            attempts.join("\n").as_bytes()
        );
        scratch.write("a.py", source);
        for (flags, answer) in [(&["a.py"][..], "no\n"), (&["--no-sandbox", "a.py"], "yes\n")] {
            assert_eq!(grade(&scratch, flags)["mistakes"][0]["got"], answer.repeat(attempts.len()));
        }
    }

    #[test]
    #[ignore = "needs a C compiler"]
    fn a_process_that_leaves_its_group_is_ended() {
        let scratch = Scratch::new();
        let name = format!("stray{}", std::process::id());
        let source = format!(
            "#include <sys/prctl.h>\n#include <unistd.h>\nint main(void) {{ int ready[2]; char c; pipe(ready);\n\
             if (fork() == 0) {{ setpgid(0, 0); prctl(PR_SET_NAME, \"{name}\"); close(1); close(2);\n\
             write(ready[1], \"\", 1); sleep(60); }} else read(ready[0], &c, 1); return 1; }}"
        );
        assert_eq!(kinds(&grade(scratch.write("a.c", source), &["a.c"])), ["crash"]);
        let names = fs::read_dir("/proc")
            .unwrap()
            .flat_map(|at| fs::read_to_string(at?.path().join("comm")));
        assert!(!Vec::from_iter(names).contains(&format!("{name}\n")));
    }
}
