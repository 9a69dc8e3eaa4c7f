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
#[ignore = "needs Python"]
fn python_gets_each_kind() {
    let bounds = "0 <= row < SIZE and 0 <= col < SIZE";
    let count = "while stone(row + length * down, col + length * right) == color:\n                    length += 1";
    let unbroken =
        "for k in range(1, 6): length += stone(row + k * down, col + k * right) == color";
    let gives_up = "if length > 5: return \"0\"\n                if length == 5:";
    let loops = "while length == 7: pass\n                if length == 5:";
    let cases: [(&str, Edits); 13] = [
        ("overline-wins", &[(" or stone(row - down, col - right) == color", "")]),
        ("overline-hides-five", &[("if length == 5:", gives_up)]),
        ("wrong-stone", &[("(-1, 1)]", "(1, -1)]")]),
        ("swapped-coordinates", &[("{row + 1} {col + 1}", "{col + 1} {row + 1}")]),
        ("zero-based", &[("{row + 1} {col + 1}", "{row} {col}")]),
        ("missed-direction", &[(", (-1, 1)]", "]")]),
        ("missed-at-edge", &[("for col in range(SIZE)", "for col in range(15)")]),
        ("wrap-around", &[(bounds, "row < SIZE and col < SIZE")]),
        ("crash-at-edge", &[(bounds, "0 <= row and 0 <= col")]),
        ("gap-counted", &[(count, unbroken)]),
        ("no-winner-output", &[("return \"0\"", "return None")]),
        ("timeout", &[("if length == 5:", loops)]),
        ("other", &[("color == 0 or", "color != 1 or")]),
    ];
    for (kind, edits) in cases {
        assert_eq!(kinds(&grade_edited("correct.py", edits, &["--time-limit", "2"])), [kind]);
    }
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
    let report = grade_edited("correct.js", &[(BOUNDS, "true")], &[]);
    assert_eq!(kinds(&report), ["crash-at-edge"]);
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
