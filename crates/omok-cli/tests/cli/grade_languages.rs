//! `omok grade` with the other toolchains. `.ci/steps/20-grade` installs them and runs these.

use serde_json::Value;

use crate::{
    grade::{Edits, edited, grade, kinds},
    support::{Scratch, project},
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
        ("other", &[("color == 0 ||", "color != 1 ||")]),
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
#[ignore = "needs Python"]
fn the_wrong_example_has_the_mistakes_that_the_guide_shows() {
    let run = Scratch::new().run(&["grade", &project("examples/solutions/wrong.py")]);
    let guide = std::fs::read_to_string(project("docs/grading.md")).unwrap();
    let first_mistake = run.stdout.split("\n2. wrong-stone").next().unwrap();
    assert!(
        run.stdout.starts_with("Wrong: 2 mistakes") && guide.contains(first_mistake),
        "{run:?}"
    );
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
        assert_eq!(grade_edited(example, &[], &["--thorough"])["verdict"], "accepted");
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
    assert_eq!(kinds(&report), ["other"]);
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
