use encoding_rs::{
    BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1257,
};
use omok::Color;
use omok_formats::{
    records::{Options, Reader},
    text,
};

use crate::records;

#[test]
fn two_names_tell_the_code_page_unless_another_that_fits_is_declared() {
    let players = [
        (GBK, "黑方选手", "白方选手"),
        (GBK, "天元", "斜月"),
        (BIG5, "黑方選手", "白方許功蓋"),
        (EUC_KR, "흑 선수", "백 선수"),
        (EUC_KR, "첫째 대국자", "똠방각하"),
        (SHIFT_JIS, "黒の代表", "白ソフト"),
        (WINDOWS_1251, "Чёрные", "Белые"),
        (WINDOWS_1251, "ПЕРВЫЙ игрок", "Второй игрок"),
        (WINDOWS_1252, "première", "zweiter Spieler ü"),
    ];
    for (page, black, white) in players {
        for declared in ["", "CA[UTF-8]", "CA[ISO-8859-1]", &format!("CA[{}]", page.name())] {
            let sgf = format!("(;{declared}PB[{black}]PW[{white}];B[hh])");
            let psq = format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{black}\n{white}\n-1\n");
            for text in [sgf, psq] {
                let record = &records(page.encode(&text).0, "")[0];
                let found = Color::ALL.map(|color| record.player(color).unwrap_or_default());
                assert_eq!(found, [black, white], "{} {declared}", page.name());
            }
        }
    }
}

#[test]
fn plain_korean_overrules_a_declaration_of_gb2312() {
    let cases = [
        (EUC_KR, "흑 선수 백 선수", 1),
        (EUC_KR, "김민준 이영희", 1),
        (GBK, "急荐", 0),
        (GBK, "全国五子棋锦标赛 谢毛 對 鄭龍飛", 0),
    ];
    for (page, name, warnings) in cases {
        let sgf = format!("(;CA[gb2312]PB[{name}];B[hh])");
        let bytes = page.encode(&sgf).0;
        let entry = Reader::new(&*bytes, "", Options::default()).unwrap().next().unwrap();
        assert_eq!(entry.record.unwrap().player(Color::Black), Some(name));
        assert_eq!(entry.warnings.len(), warnings, "{name}");
    }
}

#[test]
fn a_code_page_that_first_shows_late_is_still_found() {
    let mut file = "(;PB[plain];B[hh])\n".repeat(20_000).into_bytes();
    file.extend(SHIFT_JIS.encode("(;PB[黒の代表];B[hh])(;PB[last];B[hh])").0.iter());
    let records = records(file, "");
    assert_eq!(records[20_000].player(Color::Black), Some("黒の代表"));
    assert_eq!(records.len(), 20_002);
}

#[test]
fn the_option_overrules_detection() {
    let read = |bytes: &[u8], encoding: &str| {
        let mut options = Options::default();
        options.encoding = Some(encoding.parse().unwrap());
        let record = Reader::new(bytes, "", options).unwrap().next().unwrap().record.unwrap();
        record.player(Color::Black).unwrap().to_owned()
    };
    assert_eq!(read(b"(;PB[\xb0\xa1])", "cp949"), "가");
    assert_eq!(read(b"(;PB[\xb0\xa1])", "GBK"), "啊");
    assert_eq!(read("(;PB[é])".as_bytes(), "cp1251"), "Г©");
    assert_eq!(read("\u{feff}(;PB[é])".as_bytes(), "cp1251"), "é");
    let unmarked: Vec<u8> = "제목\n(;PB[흑])".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(&unmarked, "utf-16be"), "흑");
}

#[test]
fn one_name_tells_the_latin_code_pages_apart() {
    let names = [
        (
            WINDOWS_1250,
            "Dvořák,Jiří Němec,Štěpán,Vlček,Růžička,Černý,Michał Żak,Wałęsa,Gergő,Kovář",
        ),
        (WINDOWS_1257, "Tõnu Šults,Maša,Anžela Väli,Jānis Bērziņš,Šarūnas,Jüri Põld"),
        (WINDOWS_1252, "Søren,Bjørn,François,Hélène,Åsa Sjöberg,Muñoz,João,Niccolò,Müller,Tõnu"),
    ];
    for (page, names) in names {
        for name in names.split(',') {
            let record = &records(page.encode(&format!("(;PB[{name}];B[hh])")).0, "")[0];
            assert_eq!(record.player(Color::Black), Some(name));
        }
    }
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
fn boards_and_sources_are_decoded_whole() {
    let texts = [
        (EUC_KR, "CP949", "x = 1 # 오목\n"),
        (EUC_KR, "CP949", "// 가로"),
        (EUC_KR, "CP949", "├●┼○┤"),
        (EUC_KR, "CP949", "흑"),
        (GBK, "GBK", "├●┼○┤"),
        (GBK, "GBK", "// 判断黑方是否连成五子"),
        (SHIFT_JIS, "Shift_JIS", "├●┼○┤"),
        (WINDOWS_1252, "CP1252", "\u{a0}\u{a0}y"),
        (WINDOWS_1252, "CP1252", "0\u{a0}1\u{a0}2"),
        (WINDOWS_1252, "CP1252", "# vérifie la première ligne"),
        (encoding_rs::UTF_8, "UTF-8", "오목"),
    ];
    for (page, name, plain) in texts {
        let bytes = page.encode(plain).0;
        let decoded = text::decode(&bytes);
        assert_eq!((&*decoded.text, decoded.encoding, decoded.has_bom), (plain, name, false));
    }
    let wide: Vec<u8> = "\u{feff}오목".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, name) in [(&wide[..], "UTF-16LE"), ("\u{feff}오목".as_bytes(), "UTF-8")] {
        let decoded = text::decode(bytes);
        assert_eq!((&*decoded.text, decoded.encoding, decoded.has_bom), ("오목", name, true));
    }
}
