use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use omok::Color;
use omok_formats::records::{Options, Reader};

use crate::records;

#[test]
fn two_names_tell_the_code_page_whatever_is_declared() {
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
        for declared in
            ["", "CA[UTF-8]", "CA[gb2312]", "CA[ISO-8859-1]", &format!("CA[{}]", page.name())]
        {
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
