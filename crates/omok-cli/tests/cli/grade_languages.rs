//! `omok grade` with the other toolchains. `.ci/steps/20-grade` installs them and runs these.

use serde_json::{Value, json};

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
    scratch.write(name, encoding_rs::EUC_KR.encode(source).0);
    let report = grade(&scratch, &["--encoding", "cp949", name]);
    assert!(report["notes"][0].as_str().unwrap().contains("converted to UTF-8"), "{report}");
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
    let notes = report["notes"].to_string();
    assert!(notes.contains("called Correct") && notes.contains("package line"), "{notes}");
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

fn is_accepted(report: &Value) -> bool {
    report["verdict"] == "accepted" && report["boards"] == omok_grade::Grader::new().boards()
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
    assert!(is_accepted(&grade_edited("correct.py", &edits, &[])));
}

#[test]
#[ignore = "needs Python"]
fn a_failure_that_only_the_warm_process_causes_is_not_reported() {
    // Under the server there are more frames than the script's own.
    let ending =
        "import sys\nassert any(map(any, board)) or not sys._getframe().f_back\nprint('x')";
    let report = grade_edited("correct.py", &[("print(solve())", ending)], &[]);
    assert_eq!(
        (kinds(&report), &report["mistakes"][0]["got"]),
        (vec!["output-format"], &json!("x\n"))
    );
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_fresh_statics_and_the_judges_properties_and_may_call_exit() {
    let edits = [
        (
            "public static void main",
            "static int runs; static long big = 1L << 40; public static void main",
        ),
        ("class Correct", "class Main"),
        ("Scanner in", "if (runs++ > 0) return; Scanner in"),
        (
            "Scanner in",
            "if (Integer.getInteger(\"ONLINE_JUDGE\") + Integer.getInteger(\"BOJ\") != 2) return; Scanner in",
        ),
        (
            "return;\n                    }",
            "try { System.exit(0); } finally { System.out.println(7); } }",
        ),
    ];
    let report = grade_edited("Correct.java", &edits, &[]);
    assert!(is_accepted(&report) && report["notes"] == json!([]), "{report}");
}

#[test]
#[ignore = "needs a Kotlin compiler"]
fn kotlin() {
    let edits = [("const val", "package boj\nconst val"), ("length == 5", "length >= 5")];
    assert_eq!(kinds(&grade_edited("correct.kt", &edits, &[])), ["overline-wins"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn files_and_a_count_are_wrong_and_the_logic_is_still_graded() {
    let opening = r#"int main(void) { int t; freopen("C:\\me\\in.txt", "r", stdin);
        freopen("../answer.txt", "w", stdout); scanf("%d", &t);"#;
    let report =
        grade_edited("correct.c", &[("int main(void) {", opening), ("d < 4", "d < 3")], &[]);
    assert_eq!(kinds(&report), ["input-output", "missed-direction"]);
    let notes = report["notes"].to_string();
    assert!(["count", "in.txt", "answer.txt"].iter().all(|word| notes.contains(word)), "{notes}");
}

#[test]
#[ignore = "needs Python"]
fn the_kattis_solution_is_right_and_its_validator_strict() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["gen", "--layout", "kattis", "--count", "9", "-o", "omok"]).code, 0);
    let python = |script: &str, input: &str| {
        let input = std::fs::File::open(scratch.write("input", input).path("input")).unwrap();
        let mut python = std::process::Command::new("python3");
        python.arg(scratch.path("omok").join(script)).stdin(input).output().unwrap()
    };
    let validate = |input: &str| python("input_validators/validate.py", input).status.code();
    for board in omok_grade::random_boards(0).take(9) {
        let printed = python("submissions/accepted/solution.py", &board.to_string()).stdout;
        assert_eq!(printed, omok_grade::answer(&board).to_string().as_bytes());
        assert_eq!(validate(&board.to_string()), Some(42));
    }
    let empty = format!("{}0\n", "0 ".repeat(18)).repeat(19);
    let two_fives = empty.replacen("0 0 0 0 0 0", "1 1 1 1 1 2", 2);
    for bad in [two_fives, empty.replacen('0', "3", 1), empty.trim().into(), empty + "\n"] {
        assert_eq!(validate(&bad), Some(43), "{bad}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn poj_1970_has_a_count_and_several_boards() {
    let edits = [("int main(void) {", "int main(void) { scanf(\"%*d\");")];
    let scratch = Scratch::new();
    scratch.write("a.c", edited("correct.c", &edits));
    let report = grade(&scratch, &["--problem", "poj-1970", "--save", "found", "a.c"]);
    assert_eq!(kinds(&report), ["several-boards"]);
    let saved = std::fs::read_to_string(scratch.path("found/several-boards.in")).unwrap();
    assert!(saved.starts_with("2\n") && saved == report["mistakes"][0]["input"], "{saved}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_command_gets_the_same_boards_as_a_source_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let blind = "if (length == 5 && (row != 3 || col != 11 || d != 2))";
    scratch.write("a.c", edited("correct.c", &[("if (length == 5)", blind)]));
    let mut gcc = std::process::Command::new("gcc");
    assert!(
        gcc.arg(scratch.path("a.c")).arg("-o").arg(scratch.path("a")).status().unwrap().success()
    );
    let source = grade(&scratch, &["--threads", "1", "a.c"]);
    let command = grade(&scratch, &["--threads", "3", "--", "./a"]);
    assert_eq!(kinds(&source), ["missed-five"]);
    assert_eq!(
        (&source["boards"], &source["mistakes"]),
        (&command["boards"], &command["mistakes"])
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn a_count_that_is_never_initialised_is_named() {
    let edits = [("    puts(\"0\");", "    volatile int wins[600];\n    printf(\"%d\", wins[0]);")];
    let report = grade_edited("correct.c", &edits, &[]);
    assert_eq!(kinds(&report), ["undefined-behavior"]);
    assert!(report["mistakes"][0]["summary"].as_str().unwrap().contains("uninitialised"));
}

/// The source is nearly all in a file or a string that no edit touches, so that few are tried.
#[test]
#[ignore = "needs Python, Node.js, a JDK and a C compiler"]
fn a_hint_names_the_line_with_each_way_of_building_an_edit() {
    let scratch = Scratch::new();
    let hidden = |name, edit| edited(name, &[edit]).replace('"', "'");
    let python = hidden("correct.py", ("print(solve())", "print(solve(), end='?' * slip)"));
    let script = hidden("correct.js", ("log(solve())", "log(solve() + '?'.repeat(slip))"));
    let own = edited("correct.c", &[("int main(", "int solve(")]);
    scratch.write("class/c/own.h", own).write("class/z.txt", "");
    // Java reads an escape as the character itself, and no edit does.
    let escaped = |text: &str| String::from_iter(text.bytes().map(|c| format!("\\u{c:04x}")));
    let java = edited("Correct.java", &[("class Correct", "class Main")]);
    let (before, after) = java.split_at(java.find("Scanner in").unwrap());
    let (before, after) = (escaped(before), escaped(after));
    for (name, source) in [
        ("a.py", format!("\nslip = 1\nexec({python:?})")),
        ("a.js", format!("\nconst slip = 1;\neval({script:?});")),
        ("a.java", format!("{before}\nif (true) return;\n{after}")),
    ] {
        let report = grade(scratch.write(name, source), &["--hint", name]);
        assert_eq!(report["suspect_lines"], json!([2]), "{name}: {report}");
    }
    let text = scratch.run(&["grade", "--hint", "a.py"]).stdout;
    assert!(text.contains("cures the mistake.\n  line 2: slip = 1"), "{text}");
    scratch.write("class/c/a.c", "#include \"own.h\"\nint main() { return solve() + 1; }");
    let text = scratch.run(&["grade", "--hint", "class"]).stdout;
    assert!(text.contains("suspect lines: 2\n"), "{text}");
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
        ("reads_file.py", "input-output", "Its logic is right"),
        ("freopen_in.cpp", "input-output", "input.txt"),
        ("freopen_out.cpp", "input-output", "output.txt"),
        ("poj_count.cpp", "input-output", "POJ 1970"),
        ("one_line.py", "", "two lines"),
        ("scanf_s.cpp", "", "Visual Studio"),
        ("../grading/debug_prints.py", "output-format", "more in it than the answer"),
        ("../grading/few_stones.c", "many-stones", "more than 200 stones"),
        ("../grading/uninitialised.cpp", "undefined-behavior", "uninitialised"),
    ] {
        let report =
            grade(&Scratch::new(), &["--time-limit", "2", &shared(&format!("solutions/{file}"))]);
        assert!(
            kinds(&report).concat() == kind && report.to_string().contains(text),
            "{file}: {report}"
        );
    }
}
