//! One fixture for each habit of the programs that write records.

use omok::{Color, Size};
use omok_formats::{
    input::Form,
    records::{self, Entry, Options, Origin, OutputFormat, Reader},
};

use crate::{entries, fixture, moves, outline, records};

/// Size, rule, Black, White, result, status and moves, with `FIVE` for the usual winning line.
const GAMES: &[(&str, &[&str])] = &[
    ("3_0_1_1.psq", &["15|freestyle|engine-a.zip|engine-b.zip|black|confirmed|FIVE"]),
    ("seat-only.psq", &["15|renju|engine-a.zip|engine-b.zip||confirmed|FIVE"]),
    ("draw.psq", &["15|caro|engine-a.zip|engine-b.zip|draw|unverifiable|h8 h9 i8 i9"]),
    ("0_1_0_2.psq", &["15|standard|engine-a.zip|engine-b.zip|white|irregular|h8 h9 i8 i9 h8"]),
    ("no-times.psq", &["20|||||unverifiable|h8 h9 i8"]),
    ("second-moved-first.psq", &["15||engine-b.zip|engine-a.zip||unverifiable|h8 h9"]),
    ("no-header.psq", &["15|||||unverifiable|h8 h9 i8"]),
    ("zero-based.psq", &["15|||||irregular|g9 !0,14 h8"]),
    ("game.rec", &["15||engine-a|engine-b||confirmed|FIVE"]),
    ("large-no-code.rec", &["20||engine-a|engine-b||unverifiable|j11 r18"]),
    ("cli.sgf", &["15|renju|engine-a|engine-b|black|confirmed|FIVE"]),
    (
        "brackets.sgf",
        &[
            "15||[a][b]black|[club]white|white|unverifiable|h8 h9",
            "15||name[club]|||irregular|h8 !b0 !k",
            "15||||draw|unverifiable|h8",
        ],
    ),
    ("draw-as-win.sgf", &["15|renju|||draw|unverifiable|h8 pass"]),
    ("closing-pass.sgf", &["15||||black|confirmed|FIVE pass"]),
    ("tt-is-a-point.sgf", &["20|||||unverifiable|t1 pass"]),
    ("quest.sgf", &["15|||||unverifiable|h8 h9 j10 i9 a15"]),
    ("moves-in-root.sgf", &["15||Black player||white|unverifiable|h8 h9 i8"]),
    ("setup.sgf", &["15||||black|confirmed|d15 l8"]),
    ("variations.sgf", &["15|||||unverifiable|h8 h9 i8"]),
    ("old-names.sgf", &["15||Black player|||unverifiable|h8 h9"]),
    ("backslash-byte.sgf", &["15||黒の代表|白のゾ||unverifiable|h8", "15||ソ|||unverifiable|a15"]),
    (
        "swap2.txt",
        &[
            "15|standard|first|second|black|unverifiable|h8 h9 i8 i9",
            "15|standard|second|first|white|unverifiable|h8 h9 i8 i9",
            "15|standard|first|second|white|unverifiable|h8 h9 i8 i9 j8 j9",
            "15|standard|second|first|black|unverifiable|h8 h9 i8 i9 j8 j9 k8",
            "15|standard|first|second|black|unverifiable|h8 h9 i8",
            "15|standard||||unverifiable|h8 h9 i8 i9 j8 j9",
            "15||first|second|white|unverifiable|h8 h9",
        ],
    ),
    ("link.txt", &["15|||||unverifiable|h8 h9 i8"]),
    (
        "strings.txt",
        &[
            "15|||||unverifiable|h8 h9 i8",
            "15|||||unverifiable|h8 h9 i8",
            "15|||||irregular|h8 pass !z99 i9",
        ],
    ),
    (
        "games.bdt",
        &[
            "15||joué|white|black|unverifiable|h8 h9 i8 i9 i10 j8",
            "15||black|white|draw|unverifiable|",
            "15||black|white|white|irregular|h8 pass !8",
            "15||a|b|black|unverifiable|h8",
            "15||c|d|white|unverifiable|g7",
        ],
    ),
    ("ccgc.txt", &["15||甲队|乙队|black|confirmed|e5 f5 f6 g6 g7 c3 h8 b9 d4"]),
    ("yixin.sav", &["15|||||confirmed|c5 d9 d5 e9 e5 m2 f5 m4 g5"]),
    (
        "games.csv",
        &[
            "15||north|south|black|confirmed|FIVE",
            "15||south|north|white|confirmed|h8 h9 i8 i9 j8 j9 k8 k9 a1 l9",
        ],
    ),
    ("moveobjects.json", &["15|||||confirmed|c12 d11 b2 e11 n3 f11 k6 c11 m14 g11"]),
    ("sheet-names.txt", &["15||north|south|black|confirmed|FIVE"]),
    ("katagomo.sgf", &["15|renju|net-new|net-old|black|contradicted|d6 o1 f6 o3 e5 o5 e7 o7 e6"]),
    ("rifalt.rif", &["15|renju|||black|confirmed|h8 h9 i8 g9 j8 f10 k8 a1 g8"]),
    ("pass.pos", &["15|||||unverifiable|h8 h9 pass a15"]),
    ("7#rule#black#white#0#5.pos", &["15||black|white|black|unverifiable|h8 h9"]),
    ("version-3.0.lib", &["15|||||unverifiable|h8 h9 i8"]),
    ("version-3.4.lib", &["15|||||unverifiable|a15 pass o1"]),
    ("no-header.lib", &["15|||||unverifiable|h8 h9"]),
    (
        "database.rif",
        &[
            "15|renju|Black & player é|White &big;|black|confirmed|FIVE",
            "15|standard|White &big;||draw|unverifiable|",
            "15|renju|||white|irregular|h8 h8",
            "line 22: the game that starts here has no closing </game>",
            "15|||||unverifiable|",
        ],
    ),
];

fn describe(entry: Entry) -> String {
    let record = match entry.record {
        Ok(record) => record,
        Err(error) => return error.to_string(),
    };
    [
        record.size().to_string().as_str(),
        record.rule().map_or("", |rule| rule.name()),
        record.player(Color::Black).unwrap_or_default(),
        record.player(Color::White).unwrap_or_default(),
        record.recorded().map_or("", |recorded| recorded.name()),
        record.audit(None).status().name(),
        &moves(&record).replace("h8 h9 i8 i9 j8 j9 k8 k9 l8", "FIVE"),
    ]
    .join("|")
}

fn read(name: &str) -> Vec<u8> {
    fixture(&format!("read/{name}"))
}

fn in_own_encoding(name: &str) -> Vec<Entry> {
    let encoding = match name {
        "version-3.0.lib" | "ccgc.txt" => "gbk",
        "backslash-byte.sgf" => "shift_jis",
        "games.bdt" => "cp1252",
        _ => return entries(read(name), name),
    };
    let options = Options { encoding: encoding.parse().ok(), ..Options::default() };
    Reader::new(&read(name)[..], name, options).unwrap().collect()
}

#[test]
fn every_fixture_reads_as_described() {
    let mut wrong = Vec::new();
    for &(name, games) in GAMES {
        let found: Vec<String> = in_own_encoding(name).into_iter().map(describe).collect();
        wrong.extend((found != games).then_some((name, found)));
    }
    assert_eq!(wrong, []);
}

fn form(bytes: &[u8], name: &str) -> Option<Form> {
    Some(Reader::new(bytes, name, Options::default()).ok()?.form())
}

#[test]
fn the_extension_tells_the_form_and_else_the_start_does() {
    let has_no_sign = |name: &str| {
        name.starts_with("no-header") || name.ends_with(".rec") || name.ends_with(".pos")
    };
    for &(name, _) in GAMES.iter().filter(|(name, _)| !has_no_sign(name)) {
        let own = form(&read(name), name);
        assert!(own.is_some(), "{name}");
        assert_eq!([form(&read(name), ""), form(&read(name), "game.txt")], [own; 2], "{name}");
        assert_eq!(form(&read(name), "game.sgf"), Some(Form::Sgf));
    }
}

#[test]
fn lookalikes_are_no_records() {
    let board = "0 1 2 0 0\n".repeat(5);
    let labelled =
        "   a b c d e\n 5 . x o . .\n 4 . x o . .\n 3 . . . . .\n 2 . . . . .\n 1 . . . . .\n";
    let files: [(&str, &[u8]); 11] = [
        ("board.txt", board.as_bytes()),
        ("board.txt", labelled.as_bytes()),
        ("board.txt", b"xo000\n0x000\n00x00\n000o0\n00000\n"),
        ("board.csv", b"0,1,2,0,0\n0,1,2,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n"),
        ("empty.txt", b""),
        ("state.txt", b"(0, 1, 0)\t1\t0\t100\t200\t10\t9\n"),
        ("result.pgn", b"[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n1. d4 d5 1-0\n"),
        ("kernel.lib", b"!<arch>\n/               0           0"),
        ("audit.jsonl", b"{\"file\":\"a.sgf\",\"game\":1,\"moves\":33}\n"),
        ("notes.md", b"# Notes\nThe game opened on h8, as usual.\n"),
        ("._game.sgf", b"\0\x05\x16\x07\0\x02\0\0Mac OS X"),
    ];
    for (name, bytes) in files {
        assert_eq!(form(bytes, name), None, "{name}");
    }
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    for name in
        ["3_0_1_1.psq", "game.rec", "brackets.sgf", "variations.sgf", "swap2.txt", "strings.txt"]
    {
        let clean = String::from_utf8(read(name)).unwrap().replace("\r\n", "\n");
        let utf16 =
            |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
        for saved in [
            format!("\u{feff}{clean}").into_bytes(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\n\n{}\n\x1a", clean.replace('\n', " \t\n\n")).into_bytes(),
            utf16(&format!("\u{feff}{clean}")),
        ] {
            assert_eq!(records(saved, name), records(&clean, name), "{name}");
        }
    }
}

#[test]
fn a_library_becomes_an_sgf_tree() {
    let as_sgf = |name| {
        let record = in_own_encoding(name).remove(0).record.unwrap();
        let text = records::write(&record, OutputFormat::Sgf, Origin::Bottom).text;
        text.strip_prefix("(;FF[4]GM[4]CA[UTF-8]SZ[15]").unwrap().to_owned()
    };
    assert_eq!(
        as_sgf("version-3.0.lib"),
        ";B[hh]LB[hg:A][ig:优]C[标题\n黑必胜\n第二行]\n(;W[hg];B[ih]HO[1])\n(;W[ig]))\n"
    );
    assert_eq!(as_sgf("version-3.4.lib"), "C[root]\n(;B[aa]START[1];W[];B[oo])\n(;B[hh]))\n");
}

#[test]
fn a_second_bdt_game_on_a_line_leaves_the_others_their_numbers() {
    let file = "1,a=[b,w,+,11,,]1,b=[b,w,+,22,,] 1,c=[b,w,+,33,,]\n1,d=[b,w,+,44,,,see [1]2]\n";
    assert_eq!(outline(file, ""), ["a1", "d4", "b2", "c3"]);
    assert_eq!(entries(file, "")[2].warnings[0].line(), Some(1));
    assert_eq!(outline(file.repeat(3000), "").len(), 12_000);
}

#[test]
fn move_strings_follow_the_size_and_the_origin() {
    let parse =
        |text, size, origin| records::parse_moves(text, size, origin).map(|record| moves(&record));
    assert_eq!(parse("a1s19t1", Size::NINETEEN, Origin::Bottom).unwrap(), "a1 s19 !t1");
    assert_eq!(parse("a1b15", Size::FIFTEEN, Origin::Top).unwrap(), "a15 b1");
    assert!(parse("h8jj9k9", Size::FIFTEEN, Origin::Bottom).is_err());
    assert!(parse("no moves here", Size::FIFTEEN, Origin::Bottom).is_err());
}

#[test]
fn playok_files_may_be_joined_without_a_line_end() {
    let game = |body| format!("[Event \"?\"]\n[GameType \"61,15\"]\n\n{body}");
    for glue in ["", " ", "\u{feff}"] {
        let joined = [game("1. h8 h9 1-0"), game("1. a1"), game("1. b2 0-1")].join(glue);
        assert_eq!(outline(joined, ""), ["h8 h9", "a1", "b2"]);
    }
}

#[test]
fn a_playok_tag_with_a_name_of_sgf_states_no_result() {
    let text = "[Event \"?\"]\n[GameType \"60,15\"]\n[Re \"0-1\"]\n[Time \"9\"]\n\n1. h8 h9 *\n";
    let mut reader = Reader::new(text.as_bytes(), "", Options::default()).into_iter().flatten();
    let record = reader.next().unwrap().record.unwrap();
    let properties = Vec::from_iter(record.root().properties());
    assert_eq!(properties, [("XRE", "0-1"), ("TIME", "9")]);
}
