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
        ("b.gz", &gzip(b"b1\nb2")),
        ("readme", b"Some games."),
        ("in.zip", &inner),
        ("a/1.sgf", b"(;B[aa])"),
    ]);
    assert_eq!(
        list(archive, "z"),
        ["z/a/1.sgf 1: a15", "z/b.gz 1: b1", "z/b.gz 2: b2", "z/in.zip/c.txt 1: c3"]
    );
    assert!(list(zip(&[("readme", b"No games.")]), "z")[0].starts_with("z 1: not a game record"));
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
    assert!(found.len() > 1000 && found.last().unwrap().contains("cannot read"));

    let mut flipped = zip(&[("a.txt", b"h8h9h10"), ("b.txt", b"a1")]);
    let at = flipped.windows(3).position(|window| window == b"h10").unwrap();
    flipped[at] = b'i';
    assert_eq!(
        list(flipped, "z"),
        [
            "z/a.txt 1: cannot read: the archive is damaged: a checksum does not match",
            "z/b.txt 1: a1"
        ]
    );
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
