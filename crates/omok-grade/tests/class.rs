//! Exports as the sites make them, and work as students hand it in.

use std::io::{self, Cursor, Read, Write};

use omok_formats::input::Source;
use omok_grade::{
    Reason,
    class::{Export, Student},
};

const PY: &str = "rows = [input() for _ in range(19)]";
const OTHER_PY: &str = "import sys\nrows = sys.stdin.read()";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { new Board(System.in); } }";
const C: &str = "int main(void) { scanf(\"%d\", &n); }";

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn students(zip: Vec<u8>, encoding: Option<&str>) -> Result<Vec<Student>, Reason> {
    let mut export = Export::new(encoding.map(|name| name.parse().unwrap()));
    export.add_zip("class.zip", Source::bytes(zip, "class.zip"))?;
    export.students()
}

/// The files of the program, from the one that starts it, or why there is none.
fn outcome(student: &Student) -> String {
    match student.program() {
        Ok(program) => {
            let parts = program.source.parts().iter().map(|part| format!(" + {}", part.file()));
            program.path.clone() + &String::from_iter(parts)
        }
        Err(reason) => format!("{reason:?}").replace('"', ""),
    }
}

fn rows(files: &[(&str, &str)]) -> Vec<String> {
    let students = students(zip(files), None).unwrap();
    students.iter().map(|student| format!("{}: {}", student.name(), outcome(student))).collect()
}

fn work(files: &[(&str, impl AsRef<[u8]>)]) -> String {
    let mut export = Export::new(None);
    export.add("z.py", || Ok(io::empty()));
    for (name, content) in files {
        let content = content.as_ref().to_vec();
        export.add(&format!("s/{name}"), move || Ok(Cursor::new(content.clone())));
    }
    let outcome = outcome(&export.students().unwrap()[0]);
    outcome.strip_prefix("s/").unwrap_or(&outcome).into()
}

#[test]
fn moodle_with_folders_or_without() {
    let files = [
        ("Omok/One_11_assignsubmission_file_/Main.java", JAVA),
        ("Omok/One_11_assignsubmission_file_/Board.java", "class Board {}"),
        ("Omok/Two_12_assignsubmission_file/a.py", PY),
        ("Omok/Two_12_assignsubmission_onlinetext/onlinetext.html", "done"),
        ("Omok/Three_13_assignsubmission_file_play.py", "import my_board\ninput()"),
        ("Omok/Three_13_assignsubmission_file_my_board.py", "x = 1"),
        ("Omok/학생_14_assignsubmission_file_/", ""),
        ("__MACOSX/Omok/._Two", ""),
        ("Omok/.DS_Store", ""),
    ];
    let expected = [
        "One_11_assignsubmission_file_: Omok/One_11_assignsubmission_file_/Main.java + Board.java",
        "Three_13: Omok/Three_13_assignsubmission_file_play.py + my_board.py",
        "Two_12: Omok/Two_12_assignsubmission_file/a.py",
        "학생_14_assignsubmission_file_: Empty",
    ];
    assert_eq!(rows(&files), expected);
    assert_eq!(rows(&files[..2]), expected[..1]);
}

#[test]
fn canvas_is_told_from_names_that_look_like_it() {
    let files = [
        ("one_101_9001_play.py", "import board\ninput()"),
        ("one_LATE_101_9002_board-1.py", "x = 1"),
        ("two_102_9003_Main.java", JAVA),
    ];
    let expected = [
        "one_101: one_101_9001_play.py + board.py",
        "two_102_9003_Main.java: two_102_9003_Main.java",
    ];
    assert_eq!(rows(&files), expected);
    for names in [
        ["hw_1_2026001_a.py", "hw_1_2026002_b.py", "hw_2_2026003_c.py"],
        ["boj_2615_01_a.py", "boj_2615_02_b.py", "omok_2615_03_c.py"],
        ["boj_2615_01_a.py", "hw_1_2615_b.py", "hw_1_2615_c.py"],
        ["a_1_7_x.py", "a_1_7_y.py", "b_2_8_z.py"],
        ["1_3_15_a.py", "1_3_16_b.py", "2_4_17_c.py"],
    ] {
        assert_eq!(rows(&names.map(|name| (name, PY))).len(), 3, "{names:?}");
    }
}

#[test]
fn every_entry_below_the_wrapping_folders_is_a_student() {
    let files = [
        ("a\\b\\One - omok.py", PY),
        ("a/b/omok(1).py", PY),
        ("a/b/notes.pdf", ""),
        ("a/b/test/x.c", C),
    ];
    let expected = [
        "One - omok.py: a/b/One - omok.py",
        "notes.pdf: UnknownLanguage([notes.pdf])",
        "omok(1).py: a/b/omok(1).py",
        "test: a/b/test/x.c",
    ];
    assert_eq!(rows(&files), expected);
    assert_eq!(rows(&[("one/main.py", PY)]), ["one: one/main.py"]);
    let repository = [("one/.git/HEAD", ""), ("one/README.md", ""), ("one/src/a.py", PY)];
    assert_eq!(rows(&repository), ["one: one/src/a.py"]);
    assert_eq!(students(zip(&[(".hidden", "")]), None).err(), Some(Reason::Empty));
}

#[test]
fn environments_output_tests_and_chores_are_never_the_program() {
    let clutter = [
        ("venv/bin/activate_this.py", OTHER_PY),
        ("py311/pyvenv.cfg", ""),
        ("py311/bin/main.py", OTHER_PY),
        ("node_modules/x/index.js", "process.stdin"),
        ("build/CMakeFiles/CMakeCCompilerId.c", C),
        ("cmake-build-debug/id.c", C),
        (".github/main.py", OTHER_PY),
        ("tests/run.py", OTHER_PY),
        ("test_main.py", "import hw\nassert input()"),
        ("src/MainTest.java", "class MainTest { @Test void main() { System.in.read(); } }"),
        ("a.test.js", "expect(process.stdin)"),
        ("scripts/clean.py", "import shutil\nshutil.rmtree('build')"),
    ];
    assert_eq!(work(&[&clutter[..], &[("hw.py", PY)]].concat()), "hw.py");
    assert!(work(&clutter).starts_with("NoEntry"));
    assert!(work(&[clutter[11], ("README.md", "")]).starts_with("NoEntry"));
    assert_eq!(work(&[("hw.py", PY), ("tidy.py", "import shutil\ninput('Sure?')")]), "hw.py");
    assert_eq!(work(&[("test.py", PY), ("report.pdf", "")]), "test.py");
}

#[test]
fn the_entry_point_is_found_or_said_to_be_unclear() {
    let guarded = "def read(): return input()\nif __name__ == '__main__': read()";
    let debugged = "class Board { public static void main(String[] a) {} }";
    let cases: [(&[(&str, &str)], &str); 24] = [
        (&[("main.py", "print('Hi, PyCharm')"), ("test.py", PY)], "test.py"),
        (
            &[("test/BoardTest.java", JAVA), ("test/Board.java", "class Board {}")],
            "test/BoardTest.java + test/Board.java",
        ),
        (
            &[("go.py", "import 판\ninput()"), ("\u{1111}\u{1161}\u{11ab}.py", "x = 1")],
            "go.py + 판.py",
        ),
        (&[("go.c", "#include \"Omok.h\"\nint main() {}"), ("omok.h", "")], "go.c + Omok.h"),
        (&[("out/main.c", C)], "NoEntry([out/main.c])"),
        (
            &[
                ("a.ipynb", r#"{"cells": [{"cell_type": "code", "source": "input()"}]}"#),
                ("a.py", "input()\n"),
            ],
            "a.py",
        ),
        (&[("a.py", PY), ("b.py", OTHER_PY)], "Unclear([a.py, b.py])"),
        (&[("main.py", PY), ("main (1).py", OTHER_PY)], "Unclear([main (1).py, main.py])"),
        (&[("main.py", PY), ("main.c", C)], "Unclear([main.c, main.py])"),
        (&[("boj2615.py", PY), ("boj1000.py", OTHER_PY)], "boj2615.py"),
        (&[("main.py", "print('Hi')"), ("hw.py", PY)], "hw.py"),
        (&[("hw.py", "print(0)"), ("report.pdf", "")], "hw.py"),
        (&[("main.py", "import omok"), ("omok.py", guarded)], "main.py + omok.py"),
        (
            &[("go.py", "from p import f"), ("p/__init__.py", "from .q import f"), ("p/q.py", PY)],
            "go.py + p/__init__.py + p/q.py",
        ),
        (
            &[("a.js", "require('./game-logic')"), ("game-logic.js", "process.stdin")],
            "a.js + game-logic.js",
        ),
        (
            &[("x/2615.java", JAVA), ("x/Board.java", debugged), ("x/Draft.java", "class Draft {")],
            "x/2615.java + x/Board.java",
        ),
        (
            &[("Board.java", "class Board {}"), ("Stone.java", "class Stone {}")],
            "NoEntry([Board.java, Stone.java])",
        ),
        (
            &[("src/go.c", C), ("src/b.c", "int f() {}"), ("inc/b.h", "int f();")],
            "src/go.c + inc/b.h + src/b.c",
        ),
        (
            &[("w1/hi.c", "int main() {}"), ("w1/b.c", ""), ("w2/go.c", C), ("w2/b.c", "")],
            "w2/go.c + w2/b.c",
        ),
        (
            &[
                ("src/main.rs", "mod b; fn main() {}"),
                ("src/b.rs", "stdin()"),
                ("build.rs", "fn main() {}"),
            ],
            "src/main.rs + src/b.rs",
        ),
        (
            &[("src/main.rs", "fn main() { hw::run() }"), ("src/lib.rs", "stdin()")],
            "Cargo(src/main.rs)",
        ),
        (
            &[("src/main.rs", "fn main() { hw::solve(stdin()) }"), ("src/lib.rs", "pub fn solve(")],
            "Cargo(src/main.rs)",
        ),
        (&[("main.go", ""), ("plot.py", "print(1)")], "UnknownLanguage([main.go])"),
        (&[("hw.rar", "")], "UnknownLanguage([hw.rar])"),
    ];
    for (files, expected) in cases {
        assert_eq!(work(files), expected);
    }
}

#[test]
fn a_notebook_is_its_code_cells() {
    let notebook = serde_json::json!({ "cells": [
        { "cell_type": "markdown", "source": ["# Omok"] },
        { "cell_type": "code", "source": ["!pip install numpy\n", "%matplotlib inline\n", "x = (1\n", "  % 2)"] },
        { "cell_type": "code", "source": "%%writefile input.txt\n0 0" },
        { "cell_type": "code", "source": "%%time\n%time input()" },
    ] })
    .to_string();
    let source = omok_grade::class::read("a.ipynb", notebook.as_bytes(), None).unwrap();
    assert_eq!(source.text(), "pass\npass\nx = (1\n  % 2)\npass\ninput()\n");
    assert_eq!(work(&[("a.ipynb", &*notebook), ("a.py", PY)]), "a.py");
    assert_eq!(work(&[("a.ipynb", "{")]), "Notebook(a.ipynb)");
    let other = r#"{"metadata": {"kernelspec": {"language": "R"}}, "cells": []}"#;
    assert_eq!(work(&[("a.ipynb", other)]), "UnknownLanguage([a.ipynb (R)])");
}

#[test]
fn an_inner_zip_is_a_folder() {
    let inner = zip(&[("hw/Main.java", JAVA), ("hw/Board.java", "class Board {}")]);
    assert_eq!(work(&[("a.zip", &inner)]), "a.zip/hw/Main.java + a.zip/hw/Board.java");
    assert_eq!(work(&[("a.zip", zip(&[("a.py", PY)])), ("a.py", PY.into())]), "a.py");
    assert!(work(&[("a.zip", "no zip")]).starts_with("Unreadable(a.zip"));
}

#[test]
fn no_name_leads_out() {
    let files = [("c/a.py", PY), ("c/b.py", PY), ("c/../../x.py", PY), ("/tmp/y.py", PY)];
    let expected = [
        "a.py: c/a.py",
        "b.py: c/b.py",
        "c/../../x.py: Outside(c/../../x.py)",
        "/tmp/y.py: Outside(/tmp/y.py)",
    ];
    assert_eq!(rows(&files), expected);
    assert_eq!(work(&[("a.zip", zip(&[("a.c", C), ("..\\b.h", "")]))]), "Outside(..\\\\b.h)");
    assert_eq!(work(&[("a.c", C), ("C:/b.h", "")]), "a.c + C_/b.h");
}

#[test]
fn sizes_are_limited() {
    for (name, limit) in
        [("a.py", "FileTooLarge"), ("a.ipynb", "FileTooLarge"), ("a.zip", "WorkTooLarge")]
    {
        let mut export = Export::new(None);
        export.add(name, || Ok(io::repeat(b' ').take(u64::MAX)));
        assert!(outcome(&export.students().unwrap()[0]).starts_with(limit));
    }
    let names = Vec::from_iter((0..201).map(|number| format!("{number}.py")));
    assert_eq!(work(&Vec::from_iter(names.iter().map(|name| (&**name, "")))), "WorkTooLarge");
    let nested = (0..17).fold(zip(&[("a.py", PY)]), |inner, _| zip(&[("a.zip", inner)]));
    assert_eq!(work(&[("a.zip", nested)]), "WorkTooLarge");
    assert_eq!(
        students(zip(&[(&*"a/".repeat(600), "")]), None).err(),
        Some(Reason::ExportTooLarge)
    );
}

#[test]
fn names_in_a_code_page_stay_apart() {
    let mut bytes = zip(&[("@@/a.py", PY), ("##/a.py", PY)]);
    for at in 0..bytes.len() - 3 {
        match &bytes[at..at + 3] {
            b"@@/" => bytes[at..at + 2].copy_from_slice(b"\xb0\xa1"),
            b"##/" => bytes[at..at + 2].copy_from_slice(b"\xb3\xaa"),
            _ => {}
        }
    }
    let names = |encoding| {
        let students = students(bytes.clone(), encoding).unwrap();
        Vec::from_iter(students.iter().map(|student| student.name().to_owned()))
    };
    assert_eq!(names(Some("cp949")), ["가", "나"]);
    assert_eq!(names(None), ["\u{fffd}B0\u{fffd}A1", "\u{fffd}B3\u{fffd}AA"]);
}

#[test]
fn a_damaged_export_is_read_or_refused() {
    let inner = zip(&[("a.py", PY)]);
    let whole = zip(&[
        ("c/a/Main.java", JAVA.as_bytes()),
        ("c/b.zip", &inner),
        ("c/x_1_2_d.c", C.as_bytes()),
    ]);
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(30), 0);
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        (0..3).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
        let Ok(students) = students(bytes, None) else { continue };
        for program in students.iter().map(Student::program) {
            match program {
                Ok(program) => assert!([JAVA, PY, C, ""].contains(&program.source.text())),
                Err(_) => refusals += 1,
            }
        }
    }
    assert!(refusals > 0);
}
