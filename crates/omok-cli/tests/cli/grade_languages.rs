//! `omok grade` with the other toolchains. `.ci/steps/20-grade` installs them and runs these.

use serde_json::Value;

use crate::{
    grade::{Edits, edited, grade, kinds},
    support::{Scratch, shared},
};

const BOUNDS: &str = "0 <= row && row < SIZE && 0 <= col && col < SIZE";

fn grade_edited(example: &str, edits: Edits, flags: &[&str]) -> Value {
    let scratch = Scratch::new();
    grade(scratch.write(example, edited(example, edits)), &[flags, &[example]].concat())
}

fn grade_in_cp949(name: &str, source: &str) -> Value {
    let scratch = Scratch::new();
    let report = grade(scratch.write(name, encoding_rs::EUC_KR.encode(source).0), &[name]);
    assert!(report["notes"][0].as_str().unwrap().contains("CP949"));
    report
}

#[test]
#[ignore = "needs a C compiler"]
fn c_gets_each_kind() {
    let count = "while (stone(row + length * DOWN[d], col + length * RIGHT[d]) == color) length++;";
    let unbroken = "for (int k = 1; k < 6; k++) length += stone(row + k * DOWN[d], col + k * RIGHT[d]) == color;";
    let (wins, point) = ("if (length == 5)", "row + 1, col + 1");
    let cases: [(&str, Edits); 13] = [
        ("overline-wins", &[(" || stone(row - DOWN[d], col - RIGHT[d]) == color", "")]),
        (
            "overline-hides-five",
            &[(wins, "if (length > 5) return puts(\"0\") < 0; if (length == 5)")],
        ),
        ("wrong-stone", &[("1, -1}, RIGHT[] = {1, 0, 1, 1}", "1, 1}, RIGHT[] = {1, 0, 1, -1}")]),
        ("swapped-coordinates", &[(point, "col + 1, row + 1")]),
        ("zero-based", &[(point, "row, col")]),
        ("missed-direction", &[("d < 4", "d < 3")]),
        ("missed-at-edge", &[("0 <= row &&", "0 < row &&")]),
        ("wrap-around", &[("return 0 <= row", "col += col < 0 ? SIZE : 0; return 0 <= row")]),
        (
            "crash-at-edge",
            &[("return 0 <= row", "if (row == SIZE) __builtin_trap(); return 0 <= row")],
        ),
        ("gap-counted", &[(count, unbroken)]),
        ("no-winner-output", &[("puts(\"0\");", "")]),
        ("timeout", &[(wins, "if (length == 7) for (;;); if (length == 5)")]),
        ("missed-color", &[("color == 0 ||", "color != 1 ||")]),
    ];
    for (kind, edits) in cases {
        assert_eq!(kinds(&grade_edited("correct.c", edits, &["--time-limit", "2"])), [kind]);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_without_bounds_checks_or_a_zero() {
    let edits = [("0 <= row < SIZE and 0 <= col < SIZE", "True"), ("return \"0\"", "return None")];
    let report = grade_edited("correct.py", &edits, &[]);
    assert_eq!(kinds(&report), ["wrap-around", "crash-at-edge", "no-winner-output"]);
}

#[test]
#[ignore = "needs Python"]
fn python_may_be_in_cp949_and_say_so() {
    let source = format!("# -*- coding: cp949 -*-\n이름 = '오목'\n{}", edited("correct.py", &[]));
    assert_eq!(grade_in_cp949("random.py", &source)["verdict"], "accepted");
}

#[test]
#[ignore = "needs a JDK"]
fn java_may_have_any_name_and_a_package() {
    let edits = [("import", "package boj.silver;\n// 오목\nimport")];
    let report = grade_in_cp949("2615 오목.java", &edited("Correct.java", &edits));
    assert_eq!(report["verdict"], "accepted");
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_two_mistakes() {
    let edits = [(BOUNDS, "0 <= row && row < SIZE && col < SIZE"), ("length == 5", "length >= 5")];
    let report = grade_edited("Correct.java", &edits, &[]);
    assert_eq!(kinds(&report), ["overline-wins", "crash-at-edge"]);
    assert!(report["mistakes"][1]["stderr"].as_str().unwrap().contains("IndexOutOfBounds"));
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn c_and_cpp() {
    for example in ["correct.c", "correct.cpp"] {
        assert_eq!(grade_edited(example, &[], &[])["verdict"], "accepted");
        let flat =
            "0 <= row * SIZE + col && row * SIZE + col < 361 ? ((int *)board)[row * SIZE + col]";
        let edits = [(&*format!("{BOUNDS} ? board[row][col]"), flat), ("row + 1", "row")];
        assert_eq!(kinds(&grade_edited(example, &edits, &[])), ["zero-based", "wrap-around"]);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_sanitizers_show_a_read_outside_the_board() {
    let report = grade_edited("correct.cpp", &[("row < SIZE &&", "")], &["--sanitize"]);
    assert_eq!(kinds(&report), ["crash-at-edge"]);
    assert!(report["mistakes"][0]["stderr"].as_str().unwrap().contains("index 19 out of bounds"));
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let edits =
        [("readFileSync(0", "readFileSync(process.platform === 'win32' ? 0 : '/dev/stdin'")];
    assert_eq!(grade_edited("correct.js", &edits, &[])["verdict"], "accepted");
    let report = grade_edited("correct.js", &[(".map(Number)", ".mop(Number)")], &[]);
    assert_eq!((kinds(&report), &report["mistakes"][0]["line"]), (vec!["crash"], &7.into()));
    assert!(report["mistakes"][0]["stderr"].as_str().unwrap().contains("TypeError"));
}

#[test]
#[ignore = "needs every toolchain"]
fn a_syntax_error_is_a_compile_error_in_every_language() {
    let scratch = Scratch::new();
    for name in ["a.py", "a.java", "a.c", "a.cpp", "a.js"] {
        let report = grade(scratch.write(name, "not a ) program\n"), &[name]);
        assert_eq!(report["verdict"], "compile-error", "{name}");
        assert!(report["compiler_message"].as_str().unwrap().contains("not a )"), "{report}");
    }
}

/// Whether the solution was accepted on every placement, which only warm runs are quick enough for.
fn is_accepted_warm(report: &Value) -> bool {
    report["verdict"] == "accepted" && report["boards"].as_u64() > Some(2040)
}

#[test]
#[ignore = "needs Python"]
fn python_may_use_threads_and_exit_handlers_and_leave_its_output_open() {
    let ending = "import atexit, threading\nout = open(1, 'w')\natexit.register(out.write, '')\n\
        threading.Thread(target=lambda: out.write(solve())).start()\nexit()";
    let edits = [
        ("input().split()", "next(lines).split()"),
        ("SIZE = 19", "SIZE = 19; lines = open(0)"),
        ("print(solve())", ending),
    ];
    assert!(is_accepted_warm(&grade_edited("correct.py", &edits, &[])));
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_only_the_warm_process_breaks_is_accepted() {
    // Under the server there are more frames than the script's own.
    let ending = "import sys\nprint(0 if sys._getframe().f_back and board[0][0] == 1 and not any(board[9]) else solve())";
    let report = grade_edited("correct.py", &[("print(solve())", ending)], &[]);
    assert!(report["verdict"] == "accepted" && !is_accepted_warm(&report), "{report}");
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_fresh_statics_and_may_call_exit() {
    let edits = [
        (
            "public static void main",
            "static int runs; static long big = 1L << 40; public static void main",
        ),
        ("Scanner in", "if (runs++ > 0) return; Scanner in"),
        (
            "return;\n                    }",
            "try { System.exit(0); } finally { System.out.println(7); } }",
        ),
    ];
    assert!(is_accepted_warm(&grade_edited("Correct.java", &edits, &[])));
}

#[test]
#[ignore = "needs a Kotlin compiler"]
fn kotlin() {
    let edits = [("const val", "package boj\nconst val"), ("length == 5", "length >= 5")];
    assert_eq!(kinds(&grade_edited("correct.kt", &edits, &[])), ["overline-wins"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn files_and_a_count_are_allowed_for_and_the_logic_is_graded() {
    let opening = r#"int main(void) { int t; freopen("C:\\me\\in.txt", "r", stdin);
        freopen("../answer.txt", "w", stdout); scanf("%d", &t);"#;
    let report =
        grade_edited("correct.c", &[("int main(void) {", opening), ("d < 4", "d < 3")], &[]);
    assert_eq!(kinds(&report), ["missed-direction"]);
    let notes = report["notes"].to_string();
    assert!(["count", "in.txt", "answer.txt"].iter().all(|word| notes.contains(word)), "{notes}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_crash_is_run_again_under_the_sanitizers() {
    let edits = [(
        "#include",
        "#include <vector>\nstd::vector<int> none;\nvolatile int top = none.back();\n#include",
    )];
    let report = grade_edited("correct.cpp", &edits, &[]);
    let mistake = &report["mistakes"][0];
    assert_eq!((kinds(&report), &mistake["line"]), (vec!["undefined-behavior"], &4.into()));
    assert!(mistake["summary"].as_str().unwrap().contains("back()"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_sandbox_has_no_network_and_only_its_own_folder_is_writable() {
    let scratch = Scratch::new();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, outside) = (listener.local_addr().unwrap().port(), scratch.path("outside"));
    let source = format!(
        "import socket\nopen('own', mode='w').close()\nprint(socket.socket().connect_ex(('127.0.0.1', {port})) == 0)\n\
         path = {outside:?}; open(path, mode='x')\n"
    );
    let report = grade(scratch.write("a.py", source), &["--sandbox", "a.py"]);
    let mistake = &report["mistakes"][0];
    assert!(mistake["got"] == "False\n" && mistake["line"] == 4 && !outside.exists(), "{report}");
    assert!(is_accepted_warm(&grade_edited("correct.py", &[], &["--sandbox"])));
}

#[test]
#[ignore = "reads ../shared, and needs Python and C and C++ compilers"]
fn shared_solutions_get_the_right_report() {
    for (file, kind, text) in [
        ("overline_marks_next.py", "overline-hides-five", "right before its first stone"),
        ("one_in_from_edge.c", "missed-at-edge", "starting in column 14"),
        ("oob_no_winner.cpp", "undefined-behavior", "outside an array"),
        ("oob_empty.cpp", "undefined-behavior", "front()"),
        ("no_return.cpp", "undefined-behavior", "-Wreturn-type"),
        ("stale_anchor.c", "wrong-stone", "earlier in its row"),
        ("winner_only.py", "output-format", "second line"),
        ("tuple_out.py", "output-format", "brackets"),
        ("name_typo.py", "crash", "\"line\":16"),
        ("no_module.py", "crash", "\"line\":1,"),
        ("reads_file.py", "", "input.txt"),
        ("freopen_in.cpp", "", "input.txt"),
        ("freopen_out.cpp", "", "output.txt"),
        ("poj_count.cpp", "", "POJ 1970"),
        ("one_line.py", "", "two lines"),
        ("scanf_s.cpp", "", "Visual Studio"),
    ] {
        let report =
            grade(&Scratch::new(), &["--time-limit", "2", &shared(&format!("solutions/{file}"))]);
        assert!(
            kinds(&report).concat() == kind && report.to_string().contains(text),
            "{file}: {report}"
        );
    }
}
