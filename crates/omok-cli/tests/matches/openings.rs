//! Where games start from.

use std::collections::BTreeSet;

use crate::{Scratch, assert_refused, at_once};

/// The games of a match that is called off after so many stones.
fn starts(scratch: &Scratch, stones: usize, flags: &str) -> Vec<String> {
    let played = scratch.play_and_audit(&["", ""], &format!("--draw-after {stones} {flags}"));
    assert!(played.each("reason").iter().all(|&reason| reason == "draw"), "{:?}", played.games);
    scratch.saved(&["audited.sgf"]).into_iter().map(|game| game.2.replace(" *", "")).collect()
}

#[test]
fn every_kind_of_file_gives_the_same_opening() {
    let utf16 =
        Vec::from_iter("\u{feff}0,0, 1,0, 1,3\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    let cases: [(&str, &[u8], &str); 11] = [
        ("a.txt", b"0,0, 1,0, 1,3", ""),
        ("a.txt", b"\xef\xbb\xbf# three stones\r\n\r\n0,0,1,0,1,3,\r\n", ""),
        ("a.csv", b"\"0\";\"0\";\"1\";\"0\";\"1\";\"3\";;\n;;;\n", ""),
        ("a.txt", &utf16, ""),
        ("a.md", b"```\n[(0.0, 0.0), (1.0, 0), (1e0, +3)]\n```\n", ""),
        ("a.txt", b"h8i8i11\n", ""),
        ("a.pos", b"h8i8i11\n", "--origin top"),
        ("a.txt", b"H8 I8 I5\n", "--origin bottom"),
        ("a.sgf", b"(;GM[4]SZ[15];B[hh];W[ih];B[ik];W[aa])", "--opening-moves 3"),
        ("a.sgf", b"(;GM[4]SZ[15]AB[hh][ik]AW[ih])", ""),
        ("a.psq", b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,8,0\n9,11,0\n-1\n", ""),
    ];
    at_once(&cases, |scratch, (name, content, flags)| {
        scratch.write(name, content);
        assert_eq!(
            starts(scratch, 3, &format!("--openings {name} {flags}")),
            ["h8i8i5"; 2],
            "{name}"
        );
    });
}

#[test]
fn the_log_is_never_an_input_or_the_games() {
    let scratch = Scratch::new();
    scratch.write("b.txt", "h8i8i11\n");
    for flags in
        ["--openings b.txt --log ./b.txt", "--openings b.txt -o b.txt", "-o m.sgf --log m.sgf"]
    {
        assert_eq!(scratch.try_match(&["", ""], flags).code, 2, "{flags}");
    }
    assert_eq!(scratch.read("b.txt"), "h8i8i11\n");
}

#[test]
fn offsets_count_from_the_centre_and_openings_come_round_again() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "0,0\n-10,9\n");
    let expected = ["k10", "k10", "a1", "a1", "k10", "k10"];
    assert_eq!(starts(&scratch, 1, "--size 20 --openings a.txt --games 6"), expected);
}

#[test]
fn coordinates_in_the_place_of_offsets_are_refused() {
    let scratch = Scratch::new();
    let flags = "--openings a.txt --draw-after 2";
    assert_refused(
        &scratch.write("a.txt", "7,7, 6,7\n").try_match(&["", ""], flags),
        "the centre is 0,0",
    );
    assert_eq!(scratch.write("a.txt", "7,7, 0,0\n").try_match(&["", ""], flags).code, 0);
}

#[test]
fn a_seed_makes_openings_or_shuffles_them() {
    let scratch = Scratch::new();
    let seeded = starts(&scratch, 4, "--seed 1 --games 12 --rule renju");
    assert!(seeded.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(BTreeSet::from_iter(&seeded).len(), 6);
    assert_ne!(starts(&scratch, 4, "--seed 2")[0], seeded[0]);
    scratch.write("a.txt", "0,0\n1,1\n2,2\n3,3\n4,4\n");
    let [plain, shuffled] = ["", "--seed 1"]
        .map(|flags| starts(&scratch, 1, &format!("--openings a.txt --games 10 {flags}")));
    assert!(plain != shuffled && BTreeSet::from_iter(plain) == BTreeSet::from_iter(shuffled));
}

#[test]
fn a_bad_opening_is_refused_before_any_game() {
    let scratch = Scratch::new();
    for (content, words) in [
        ("0,0\n0,0, 1\n", "a.txt: line 2: \"0,0, 1\" is not pairs of offsets"),
        ("0,0\n1,1\n1,x\n", "line 3"),
        ("0,0,(2),1", "line 1"),
        ("0,0,,,1,1", "line 1"),
        ("0,0,0.5,1", "line 1"),
        ("0,0\n#REF!,1", "line 2"),
        ("0,0, 8,0", "line 1: the offset 8,0 from the centre is off a 15x15 board"),
        ("0,0, 256,0", "off a 15x15 board"),
        ("0,0, 0,0", "line 1: move 2: h8 already holds a stone"),
        ("h8\nh8z9", "opening 2: \"z9\" is no point of the board"),
        ("h8 pass h9", "with no pass"),
        ("a1b1a2b2a3b3a4b4a5", "move 9: it ends the game; --opening-moves"),
        ("f8a1g8a3h6a5h7a7h8", "move 9: h8 is forbidden"),
        ("(;GM[4]SZ[19];B[aa])", "its board is 19x19"),
        ("# nothing\n", "it holds no opening"),
        ("", "it holds no opening"),
    ] {
        scratch.write("a.txt", content);
        assert_refused(&scratch.try_match(&["", ""], "--openings a.txt --rule renju"), words);
    }
    assert_refused(
        &scratch.try_match(&["", ""], "--openings missing.txt"),
        "cannot read missing.txt",
    );
}

#[test]
fn swap2_gives_each_engine_the_colour_that_it_chose() {
    // The opener's and the other's quirks, who ends up with Black, and the first stones.
    let cases = [
        ("", "", "B", "h8i8j6"),
        ("", "after3=6,6", "A", "h8i8j6g9"),
        ("after5=SWAP", "after3=6,6_5,5", "A", "h8i8j6g9f10"),
        ("after5=4,4", "after3=6,6_5,5", "B", "h8i8j6g9f10e11"),
        ("swap2=grumbles", "swap2=grumbles after3=6,6", "A", "h8i8j6g9"),
        ("", "swap2=owners loses-a-word", "B", "h8i8j6"),
        ("swap2=owners after5=4,4", "swap2=owners after3=6,6_5,5", "B", "h8i8j6g9f10e11"),
    ];
    at_once(&cases, |scratch, &(opener, other, black, stones)| {
        let played = scratch
            .play_and_audit(&[opener, &format!("{other} weak")], "--opening swap2 --games 1");
        assert_eq!(
            (played.each("black"), played.winners()),
            (vec![black], vec!["A"]),
            "{:?}",
            played.games
        );
        assert!(scratch.saved(&["audited.sgf"])[0].2.starts_with(stones));
        assert_eq!(scratch.records("audited.sgf")[0].swapped(), Some(black == "B"));
    });
}

#[test]
fn a_fault_in_swap2_loses() {
    let cases = [
        ("after0=7,7 after3=1,1_2,2_3,3", "protocol"),
        ("after0=7,7_7,7_1,1 after3=7,7", "illegal"),
        ("after0=SWAP after3=1,1_2,2_3,3", "protocol"),
    ];
    at_once(&cases, |scratch, &(quirks, reason)| {
        let played = scratch.play_and_audit(&[quirks, ""], "--opening swap2");
        assert_eq!((played.each("reason"), played.winners()), (vec![reason; 2], vec!["B"; 2]));
    });
}
