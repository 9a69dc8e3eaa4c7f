//! A byte order mark, else the caller's encoding, else the declared one, else UTF-8.

use encoding_rs::{BIG5, EUC_KR, GBK, WINDOWS_1251, WINDOWS_1252};
use omok::Color;
use omok_formats::{
    input::Setting,
    records::{self, Loss, Options, Origin, OutputFormat, Reader, Text},
    text,
};

use crate::{entries, moves, records};

#[test]
fn a_mark_overrules_the_option_and_the_option_a_declaration() {
    let read = |bytes: &[u8], encoding: &str| {
        let options = Options { encoding: Some(encoding.parse().unwrap()), ..Options::default() };
        let record = Reader::new(bytes, "", options).unwrap().next().unwrap().record.unwrap();
        record.player(Color::Black).unwrap().to_owned()
    };
    assert_eq!(read(b"(;CA[gb2312]PB[\xb0\xa1])", "cp949"), "가");
    assert_eq!(read(b"(;PB[\xb0\xa1])", "GBK"), "啊");
    assert_eq!(read("(;PB[é])".as_bytes(), "cp1251"), "Г©");
    assert_eq!(read("\u{feff}(;PB[é])".as_bytes(), "cp1251"), "é");
    let unmarked: Vec<u8> = "제목\n(;PB[흑])".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(&unmarked, "utf-16be"), "흑");
}

#[test]
fn each_game_is_read_in_the_encoding_that_it_declares() {
    let games = [
        (EUC_KR, "EUC-KR", "金石"),
        (GBK, "gb2312", "谢毛"),
        (BIG5, "Big5", "丁"),
        (WINDOWS_1252, "ISO-8859-1", "Dvoøák"),
        (WINDOWS_1251, "windows-1251", "Ян"),
    ];
    let mut file = Vec::new();
    for (page, label, name) in games {
        file.extend(page.encode(&format!("(;CA[{label}]PB[{name}] ;B[hh])\n")).0.iter());
    }
    let records = records(file, "");
    let found = Vec::from_iter(records.iter().map(|record| record.player(Color::Black).unwrap()));
    assert_eq!(found, games.map(|(.., name)| name));
}

#[test]
fn text_that_does_not_decode_is_refused_only_where_it_is_relied_on() {
    let uses = [Text::None, Text::Result, Text::Names, Text::All];
    for (property, harmless) in [("C", 3), ("PB", 2), ("RE", 1)] {
        let sgf = format!("(;{property}[흑 불계승];B[hh])");
        let entry = entries(EUC_KR.encode(&sgf).0, "").remove(0);
        let record = entry.record.as_ref().unwrap();
        assert_eq!(moves(record), "h8");
        let written = records::write(record, OutputFormat::Sgf, Origin::Bottom);
        assert!(written.text.is_empty() && written.losses.contains(&Loss::Garbled));
        for (index, text) in uses.into_iter().enumerate() {
            let refusal = entry.clone().relying_on(text).record.err().map(|error| error.setting());
            assert_eq!(
                refusal,
                (index >= harmless).then_some(Some(Setting::Encoding)),
                "{property} {text:?}"
            );
        }
    }
}

#[test]
fn no_code_page_is_guessed() {
    let wide: Vec<u8> = "\u{feff}오목".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&wide[..], "\u{feff}오목".as_bytes(), "오목".as_bytes()] {
        assert_eq!(text::decode(bytes).text, "오목");
    }
    assert!(text::decode(&EUC_KR.encode("오목").0).is_garbled);
}
