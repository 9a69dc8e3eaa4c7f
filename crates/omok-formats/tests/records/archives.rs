use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use omok_formats::records::{self, Options};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{fixture, moves};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn list(bytes: Vec<u8>, name: &str) -> Vec<String> {
    let entries = records::open(Cursor::new(bytes), name, Options::default()).entries();
    let line = |entry: records::Entry| {
        let game = entry.record.map_or_else(|error| error.to_string(), |record| moves(&record));
        format!("{} {}: {game}", entry.file, entry.game)
    };
    entries.map(line).collect()
}

#[test]
fn members_come_in_the_order_of_their_names_and_others_are_passed_over() {
    let inner = zip(&[("c.txt", b"c3")]);
    let archive = zip(&[
        ("b.gz", &gzip(b"b1 *\nb2 *")),
        ("readme", b"Some games."),
        ("in.zip", &inner),
        ("a/1.sgf", b"(;B[aa])"),
    ]);
    assert_eq!(
        list(archive, "z"),
        ["z/a/1.sgf 1: a15", "z/b.gz 1: b1", "z/b.gz 2: b2", "z/in.zip/c.txt 1: c3"]
    );
    assert!(
        list(zip(&[("readme", b"No games.")]), "z")[0]
            .starts_with("z 1: the archive holds no file")
    );
}

#[test]
fn deflated_members_and_gzip_files_keep_the_result_in_their_names() {
    let packed = [
        (fixture("deflated.zip"), "a.zip"),
        (gzip(&fixture("read/3_0_1_1.psq")), "3_0_1_1.psq.gz"),
    ];
    for (bytes, name) in packed {
        let entry =
            records::open(Cursor::new(bytes), name, Options::default()).entries().next().unwrap();
        assert_eq!(entry.record.unwrap().recorded().unwrap().name(), "black");
    }
}

#[test]
fn damage_is_reported_after_the_games_before_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    let text: String =
        (0..5000).map(|_| format!("h8{}{}\n", rng.char('a'..='g'), rng.u8(1..=15))).collect();
    let mut cut = gzip(text.as_bytes());
    cut.truncate(cut.len() / 2);
    let found = list(cut, "cut.gz");
    assert!(found.len() > 1000 && found.last().unwrap().contains("damaged"));

    let mut flipped = zip(&[("a.txt", b"h8h9h10"), ("b.txt", b"a1")]);
    let at = flipped.windows(3).position(|window| window == b"h10").unwrap();
    flipped[at] = b'i';
    let found = list(flipped, "z");
    assert!(
        found
            .iter()
            .any(|line| line.starts_with("z/a.txt") && line.contains("the archive is damaged")),
        "{found:?}"
    );
    assert_eq!(found.last().unwrap(), "z/b.txt 1: a1");
}

#[test]
fn bombs_are_refused_before_they_are_unpacked() {
    let nested = (0..4).fold(b"h8".to_vec(), |bytes, _| gzip(&bytes));
    assert!(list(nested, "z")[0].contains("nested more than 3 deep"));

    let mut boastful = zip(&[("a.txt", b"h8")]);
    let directory = boastful.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    boastful[directory + 24..directory + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert!(list(boastful, "z")[0].contains("more than 2 GiB and 100 times its size"));
}

#[test]
fn zeros_may_pad_a_gzip_file_and_whatever_else_follows_it_is_damage() {
    assert_eq!(list(fixture("odd/padded.sgf.gz"), "z"), ["z 1: h8 i7"]);
    let joined =
        [gzip(b"a1a2\n"), vec![0; 100_000], gzip(b"b1b2\n"), b"(;B[hh])".to_vec()].concat();
    let found = list(joined, "z");
    assert!(
        found[..2] == ["z 1: a1 a2", "z 2: b1 b2"] && found[2].contains("damaged"),
        "{found:?}"
    );
}

#[test]
fn members_of_one_name_are_both_read_and_bytes_outside_the_archive_are_reported() {
    let found = list(fixture("odd/duplicate-names.zip"), "z");
    assert!(
        found.len() == 2
            && found[0] != found[1]
            && found.iter().all(|game| game.starts_with("z/game.sgf 1: h8")),
        "{found:?}"
    );

    let [one, two] = [zip(&[("a.txt", b"a1")]), zip(&[("b.txt", b"b1")])];
    for joined in [[&one[..], &two].concat(), [&one[..], b"(;B[hh])"].concat()] {
        let found = list(joined, "z");
        assert!(
            found.iter().any(|line| line.contains("bytes lie outside") || line.contains("damaged")),
            "{found:?}"
        );
    }
}

#[test]
fn damage_to_one_member_never_costs_the_others() {
    let archive = zip(&[("a.txt", b"a1"), ("b.txt", b"b1b2b3"), ("c.txt", b"c1")]);
    let headers =
        Vec::from_iter((0..archive.len()).filter(|&at| archive[at..].starts_with(b"PK\x03\x04")));
    for at in headers[1]..headers[2] {
        let mut damaged = archive.clone();
        damaged[at] ^= 0x55;
        let found = list(damaged, "z");
        assert_eq!([&found[0], &found[2]], ["z/a.txt 1: a1", "z/c.txt 1: c1"], "{at}");
        assert!(
            found[1] == "z/b.txt 1: b1 b2 b3"
                || found[1].starts_with("z/b.txt 1: the archive is damaged"),
            "{found:?}"
        );
    }
}

#[test]
fn a_cut_archive_always_says_so() {
    for whole in [gzip(&b"h8h9\n".repeat(200)), zip(&[("a.txt", b"a1"), ("b.txt", b"b1")])] {
        for length in 4..whole.len() {
            let found = list(whole[..length].to_vec(), "z");
            assert!(found.last().unwrap().contains("damaged"), "{length}: {:?}", found.last());
        }
    }
}
