use std::fs;

use crate::support::Scratch;

#[test]
fn streamed_boards_are_valid_and_follow_the_seed() {
    let scratch = Scratch::new();
    let stream = |seed| scratch.run(&["gen", "--count", "30", "--seed", seed]).stdout;
    let judged = scratch.pipe(&["judge", "--format", "json"], stream("5")).json_lines();
    assert_eq!(judged.len(), 30);
    assert!(judged.iter().all(|board| board["size"] == 19 && board["conflict"] == false));
    // A seed gives these boards in every release.
    let cells = stream("5").into_bytes().into_iter().filter(u8::is_ascii_digit);
    let digest = cells.fold(0_u64, |sum, cell| sum.wrapping_mul(31).wrapping_add(cell.into()));
    assert_eq!(digest, 4_026_531_220_251_676_916);
    assert_ne!(stream("5"), stream("6"));
    assert_eq!(scratch.run(&["gen"]).stdout.lines().count(), 19);
}

#[test]
fn the_test_set_pairs_each_board_with_its_answer() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["gen", "--out", "new/tests"]).code, 0);
    let files = fs::read_dir(scratch.path("new/tests")).unwrap().map(|file| file.unwrap().path());
    let (mut inputs, outputs): (Vec<_>, Vec<_>) =
        files.partition(|path| path.extension().unwrap() == "in");
    assert_eq!((inputs.len(), outputs.len()), (300, 300));
    inputs.sort();
    let joined = |extension| -> String {
        inputs
            .iter()
            .map(|path| fs::read_to_string(path.with_extension(extension)).unwrap())
            .collect()
    };
    assert_eq!(scratch.pipe(&["judge"], joined("in")).stdout, joined("out"));
}

#[test]
fn a_count_writes_that_many_random_boards() {
    let scratch = Scratch::new();
    scratch.run(&["gen", "--count", "2", "--out", "tests"]);
    assert_eq!(fs::read_dir(scratch.path("tests")).unwrap().count(), 4);
    let first = fs::read_to_string(scratch.path("tests/001-random.in")).unwrap();
    assert_eq!(first, scratch.run(&["gen"]).stdout);
}

#[test]
fn a_file_in_the_way_is_an_error() {
    let scratch = Scratch::new();
    let run = scratch.write("taken", "mine").run(&["gen", "--out", "taken"]);
    assert!(run.code == 2 && run.stderr.contains("folder taken: a file has that name"), "{run:?}");
    assert_eq!(fs::read_to_string(scratch.path("taken")).unwrap(), "mine");
}

#[test]
fn a_missing_folder_is_named() {
    let run = Scratch::new().run(&["gen", "--count", "1", "--out", "no/x.zip"]);
    assert!(run.code == 2 && run.stderr.contains("no/x.zip: there is no folder no\n"), "{run:?}");
}

#[test]
fn layouts_arrange_the_same_boards() {
    let scratch = Scratch::new();
    let read = |name: &str| fs::read_to_string(scratch.path(name)).unwrap();
    for layout in ["oj", "numbered", "kattis"] {
        assert_eq!(scratch.run(&["gen", "--layout", layout, "--out", layout]).code, 0);
    }
    assert_eq!(read("numbered/300.in"), read("oj/300-random.in"));
    assert_eq!(read("numbered/300.out"), read("kattis/data/secret/300-random.ans"));
    assert_eq!(fs::read_dir(scratch.path("kattis/data/sample")).unwrap().count(), 4);
    assert!(read("kattis/problem.yaml").starts_with("name:"));

    scratch.run(&["gen", "--layout", "kattis", "--out", "set.zip"]);
    let mut zip = zip::ZipArchive::new(fs::File::open(scratch.path("set.zip")).unwrap()).unwrap();
    let name = "data/secret/300-random.in";
    let zipped = std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    assert_eq!((zip.len(), zipped), (604, read(&format!("kattis/{name}"))));
}

#[test]
fn a_limit_gives_a_few_boards_of_both_outcomes() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["gen", "--layout", "numbered", "--limit", "5", "-o", "few"]).code, 0);
    assert_eq!(fs::read_dir(scratch.path("few")).unwrap().count(), 10);
    let read = |number| fs::read_to_string(scratch.path(&format!("few/{number}.out"))).unwrap();
    assert!((1..5).contains(&(1..=5).filter(|&number| read(number) == "0\n").count()));
    for args in [&["--limit", "5"][..], &["--limit", "0", "-o", "none"]] {
        assert_eq!(scratch.run(&[&["gen"], args].concat()).code, 2);
    }
}

#[test]
fn old_pairs_get_a_warning_and_stay() {
    let scratch = Scratch::new();
    let write = |count| scratch.run(&["gen", "--count", count, "--out", "tests", "--force"]).stderr;
    assert!(!write("2").contains("warning") && !write("3").contains("warning"));
    let stderr = write("1");
    assert!(stderr.contains("2 old pairs") && stderr.contains("002-random.in"), "{stderr}");
    assert!(scratch.path("tests/003-random.out").exists());
}
