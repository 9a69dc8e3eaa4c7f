//! Every command takes input through one path.

use std::{fs, io::Write};

use crate::support::{Scratch, shared};

const SHEET: &str =
    "Black: alpha\nWhite: beta\n1. h8 h9\n2. i8 i9\n3. j8 j9\n4. k8 k9\n5. l8\n1-0\n";

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in members {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, stored).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_command_reads_a_game_from_a_file_a_folder_an_archive_a_pipe_and_an_argument() {
    let scratch = Scratch::new();
    scratch.write("club/game.txt", SHEET).write("club/notes.md", "Club night");
    scratch.write("club.zip", zip(&[("game.txt", SHEET), ("notes.md", "Club night")]));
    for (command, words) in [
        ("judge", "1\n8 8\n"),
        ("fouls", "g8 m8\n"),
        ("explain", "Black wins"),
        ("solve", "over"),
        ("audit", "confirmed     1"),
        ("convert", "PB[alpha]PW[beta]"),
        ("rate", "alpha"),
    ] {
        let runs = ["club/game.txt", "club", "club.zip", "club.zip/game.txt", SHEET]
            .map(|source| scratch.run(&[command, source]));
        for run in runs.into_iter().chain([scratch.pipe(&[command], SHEET)]) {
            assert!(run.code == 0 && run.stdout.contains(words), "{command}: {run:?}");
        }
    }
    assert_eq!(
        scratch.run(&["judge", "h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "l8"]).stdout,
        "1\n8 8\n"
    );
}

#[test]
fn a_test_set_is_judged_without_its_answers() {
    let board = "1 1 1 1 1\n".to_owned() + &"0 0 0 0 0\n".repeat(4);
    let set =
        zip(&[("1.in", &board), ("1.out", "1\n1 1\n"), ("2.in", &board[..40]), ("2.out", "0\n")]);
    let run = Scratch::new().write("set.zip", set).run(&["judge", "set.zip"]);
    assert_eq!((run.code, &*run.stdout, run.stderr.lines().count()), (2, "1\n1 1\n", 1), "{run:?}");
    assert!(run.stderr.contains("set.zip/2.in: line 4: "), "{run:?}");
}

#[test]
fn a_refusal_names_the_flag_that_mends_it() {
    let korean = [&b". . \xc8\xe6 . .\n"[..], &b". . . . .\n".repeat(4)].concat();
    let cases: [(Vec<u8>, &str, &str, &str); 5] = [
        ("h8 h9 i8 i9\nj8 j9 k8 k9 l8\n".into(), "--from", "sheet", "1\n8 8\n"),
        ("(;RU[connect6];B[hh])".into(), "--rule", "renju", "0\n"),
        ("h8s19".into(), "--size", "19", "0\n"),
        (format!("1,1,1,1,1,\n{}", ",,,,,\n".repeat(4)).into(), "--size", "5", "1\n1 1\n"),
        (korean, "--encoding", "cp949", "0\n"),
    ];
    for (text, flag, value, answer) in cases {
        let refused = Scratch::new().pipe(&["judge"], &text);
        assert!(
            refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains(flag),
            "{refused:?}"
        );
        assert_eq!(Scratch::new().pipe(&["judge", flag, value], &text).stdout, answer, "{flag}");
    }
}

#[test]
fn names_that_do_not_decode_are_judged_shown_and_never_saved_or_compared() {
    let games = b"(;PB[\xc8\xe6]PW[\xb9\xe9]RE[B+];B[hh])\n".repeat(3);
    let run = |args: &[&str]| Scratch::new().pipe(args, &games);
    let judged = run(&["judge"]);
    assert_eq!((judged.code, &*judged.stdout, &*judged.stderr), (0, "0\n0\n0\n", ""));
    let audited = run(&["audit", "--format", "csv"]);
    assert!(audited.code == 0 && audited.stdout.contains('\u{fffd}'), "{audited:?}");
    assert_eq!(audited.stderr.matches("--encoding").count(), 1);
    for command in ["convert", "rate"] {
        let refused = run(&[command]);
        assert!(
            refused.code != 0
                && !refused.stdout.contains('\u{fffd}')
                && refused.stderr.contains("--encoding"),
            "{refused:?}"
        );
        assert!(run(&[command, "--encoding", "cp949"]).stdout.contains('흑'));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_inputs_are_read_or_refused_as_expected() {
    let table = fs::read_to_string(shared("inputs/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, command, output, refusal] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}")
        };
        let path = shared(&format!("inputs/{file}"));
        let run =
            Scratch::new().run(&Vec::from_iter(command.split(' ').chain(["--lang", "en", &path])));
        let printed = run.stdout.trim_end().replace('\n', "|");
        let is_read = run.code == 0
            && output.strip_prefix('~').map_or(printed == output, |part| printed.contains(part));
        let is_refused = run.code != 0 && refusal != "-" && run.stderr.contains(refusal);
        assert!(is_read && output != "-" || is_refused, "{row}: {run:?}");
    }
}
