//! Odd records: no guess passes for a fact, and no text is lost.

use std::io::{self, Read};

use encoding_rs::{BIG5, SHIFT_JIS};
use omok::{Clue, Color, Language, Record, Rule};
use omok_formats::records::{self, Entry, Loss, Options, Origin, OutputFormat, Reader};

use crate::{entries, fixture, outline, records};

/// Rule, result, Black and status, then any warnings. An inferred value is followed by its clue.
fn describe(entry: &Entry) -> String {
    let record = match &entry.record {
        Ok(record) => record,
        Err(error) => return error.to_string(),
    };
    let with = |name: Option<&str>, clue: Option<Clue>| {
        name.unwrap_or_default().to_owned()
            + &clue.map(|clue| format!("?{}", clue.name())).unwrap_or_default()
    };
    let facts = [
        with(record.rule().map(Rule::name), record.rule_clue()),
        with(record.recorded().map(|recorded| recorded.name()), record.recorded_clue()),
        record.player(Color::Black).unwrap_or_default().to_owned(),
        record.audit(None).status().to_string(),
    ];
    Vec::from_iter(facts.into_iter().chain(entry.warnings.iter().map(ToString::to_string)))
        .join("|")
}

fn one(text: impl AsRef<[u8]>, name: &str) -> String {
    Vec::from_iter(entries(text, name).iter().map(describe)).join("\n")
}

fn written(record: &Record, format: OutputFormat) -> String {
    records::write(record, format, Origin::Bottom).text
}

#[test]
fn each_odd_file_reads_as_described() {
    let files: &[(&str, &[&str])] = &[
        ("gn-free.sgf", &["renju?title|white|alpha|confirmed"]),
        ("gn-event.sgf", &["|black|alpha|unverifiable"]),
        ("category.rif", &["renju|white|alpha bot|confirmed"; 2]),
        ("category-free.rif", &["renju|white|alpha bot|confirmed"]),
        ("2024_05_17_2.psq", &["|||confirmed"]),
        ("0102albe02.rec", &["||beta|confirmed"]),
        (
            "forfeit.bdt",
            &[
                "||alpha|unverifiable|line 1: the result `F` is not understood, so it cannot be confirmed",
                "||beta|unverifiable|line 2: the result `f` is not understood, so it cannot be confirmed",
                "|black|alpha|unverifiable",
            ],
        ),
        ("result-words.sgf", &["|white||contradicted"; 3]),
        ("late-result.sgf", &["renju|black||unverifiable"]),
        ("comment.sgf", &["||alpha|unverifiable"]),
        ("othello.sgf", &["line 1: game type GM[2] is not five-in-a-row"]),
        ("declared-euckr.sgf", &["||金石|unverifiable"]),
        (
            "cut.lib",
            &[
                "|||unverifiable|byte 24: the file ends early, inside its tree; the rest may have been cut off",
            ],
        ),
        (
            "cut.rif",
            &[
                "renju|black|alpha bot|confirmed|line 7: the file ends early, without </database>; the rest may have been cut off",
            ],
        ),
        ("joined.rif", &["renju|black|alpha bot|confirmed", "standard|black|gamma bot|confirmed"]),
    ];
    let mut wrong = Vec::new();
    for (name, games) in files {
        let found = one(fixture(&format!("odd/{name}")), name);
        wrong.extend((found != games.join("\n")).then_some((name, found)));
    }
    assert_eq!(wrong, []);
    for name in ["joined-sgf-psq.txt", "joined-utf16.sgf"] {
        let found = one(fixture(&format!("odd/{name}")), name);
        assert!(
            found.starts_with("||alpha|unverifiable\nline 2: this input is read as sgf"),
            "{found}"
        );
    }
}

#[test]
fn text_survives_conversion() {
    for (name, text) in [
        ("late-result.sgf", "RU[Renju Yamaguchi]RE[B+Resign];B[hh];W[ii];B[jj])"),
        ("big5-escaped.sgf", "的原因，白棋應該先防守];W[ii])"),
        ("old-comment.lib", "C[Black wins]"),
        ("comment.sgf", "C[better is (;W\\[jj];W[aa];B[ih])"),
        ("category.rif", "RU[renju (Jonsson)]"),
    ] {
        let sgf = written(&records(fixture(&format!("odd/{name}")), name)[0], OutputFormat::Sgf);
        assert!(sgf.contains(text), "{sgf}");
    }
}

#[test]
fn a_second_byte_that_looks_like_syntax_may_be_escaped_or_not() {
    // The second bytes of 因 and 功, and of ゾ and 表, are a bracket and a backslash.
    for (page, texts) in [
        (BIG5, ["原因", "成功", "因此成功了", "功因功"]),
        (SHIFT_JIS, ["ゾ", "代表", "ゾーンの表示", "表ゾ"]),
    ] {
        for (text, is_escaped) in texts.into_iter().flat_map(|text| [(text, false), (text, true)]) {
            let escape = |&byte: &u8| {
                (is_escaped && b"]\\".contains(&byte)).then_some(b'\\').into_iter().chain([byte])
            };
            let value = Vec::from_iter(page.encode(text).0.iter().flat_map(escape));
            let head = format!("(;CA[{}]PB[", page.name());
            let game = [head.as_bytes(), &value, b"]PW[x];B[hh]C[", &value, b"])\n"].concat();
            let found = records(game.repeat(2), "");
            assert_eq!(found.len(), 2);
            assert_eq!(
                (found[1].player(Color::Black), found[1].comment(1).as_deref()),
                (Some(text), Some(text)),
                "{is_escaped}"
            );
        }
    }
}

#[test]
fn a_title_hints_at_a_rule_only_by_words_that_mean_nothing_else() {
    for (title, rule) in [
        ("Korean Open", ""),
        ("Caro vs Yamaguchi", ""),
        ("Free game", ""),
        ("Standard Chartered Cup", ""),
        ("gomoku fan vs b", ""),
        ("gomoku fan vs b: Renju (Teach)", "renju?title"),
        ("a vs b: Gomoku (Free)", "standard?title"),
        ("a vs b: Sakata (Rated)", "renju?title"),
        ("Korean Renju Open", "renju?title"),
        ("Club night, Korean rules", "korean?title"),
    ] {
        assert_eq!(
            one(format!("(;GN[{title}]PB[Gomoku Fan])"), ""),
            format!("{rule}||Gomoku Fan|unverifiable"),
            "{title}"
        );
    }
}

#[test]
fn a_psq_name_or_trailer_counts_only_as_far_as_the_content_bears_it_out() {
    let psq =
        |levels, trailer| format!("Piskvorky 15x15, {levels}, 0\n8,8,0\na\nb\n-1\n{trailer}\n");
    for (name, levels, trailer, facts) in [
        ("3_1_2_2.psq", "11:11", "1,Renju", "renju|white?file-name"),
        ("3_1_2_2.psq", "11:11", "0,Korean Open", "|draw"),
        ("3_1_2_2.psq", "11:11", "1,Spring Renju Cup", "renju?event|white?file-name"),
        ("2024_11_17_2.psq", "11:11", "", "|"),
        ("24_05_17_2.psq", "11:11", "", "|"),
        ("3_1_2_2.psq", "7:7", "", "|"),
        ("000001_0_1_2.psq", "0:0", "2,", "|white"),
    ] {
        assert_eq!(
            one(psq(levels, trailer), name),
            format!("{facts}|a|unverifiable"),
            "{name} {trailer}"
        );
    }
    let rec = |name| one("a\nb\n7,7,0\n", name);
    assert_eq!(
        ["0102abcd01.rec", "0102abcd10.rec", "2024051702.rec"].map(rec),
        ["a", "b", "a"].map(|black| format!("||{black}|unverifiable"))
    );
}

#[test]
fn an_inference_is_never_written_as_a_statement() {
    let sources = [
        records(fixture("odd/gn-free.sgf"), "").remove(0),
        records(fixture("read/3_0_1_1.psq"), "3_0_1_1.psq").remove(0),
        records(b"\x01\x70", "7#rule#a#b#0#2.pos").remove(0),
        records(b"\x01\x70", "7#rule#a#b#0#3.pos").remove(0),
    ];
    for (source, &format) in sources
        .iter()
        .flat_map(|source| OutputFormat::ALL.iter().map(move |format| (source, format)))
    {
        let (file, ending) = records::write_file(source, format, Origin::Bottom);
        let again = &records(&file.text, &format!("1{ending}"))[0];
        let rule = |record: &Record| record.rule().map(|rule| (rule, record.rule_clue()));
        let result =
            |record: &Record| record.recorded().map(|result| (result, record.recorded_clue()));
        assert_eq!(
            rule(again),
            rule(source).filter(|_| !file.losses.contains(&Loss::Rule)),
            "{}",
            file.text
        );
        assert_eq!(
            result(again),
            result(source).filter(|_| !file.losses.contains(&Loss::Result)),
            "{}",
            file.text
        );
    }
    assert!(!written(&sources[0], OutputFormat::Sgf).contains("RU["));
    assert!(!written(&sources[1], OutputFormat::Sgf).contains("RE["));
    assert!(written(&sources[0], OutputFormat::JsonLines).contains("\"rule\":null"));
}

#[test]
fn a_result_is_understood_or_warned_of() {
    let meanings = [
        (
            "black",
            "B+3,1-0,1:0,Black won by resignation,White resigned,white lost on time,黑中盘胜,白方认输,黒勝ち,흑 불계승,백 기권패",
        ),
        ("white", "W+T,0 - 1,Winner: White,黑超时负,白超时胜,победа белых"),
        ("draw", "1/2-1/2,½-½,Draw by agreement,Jigo,和局,무승부"),
        ("", "?,*,Void,其他"),
    ];
    for (meaning, words) in meanings {
        for word in words.split(',') {
            assert_eq!(
                one(format!("(;RE[{word}])"), ""),
                format!("|{meaning}||unverifiable"),
                "{word}"
            );
        }
    }
    for word in ["alpha won", "Black did not win", "Black beat White", "2"] {
        let warning =
            format!("line 1: the result `{word}` is not understood, so it cannot be confirmed");
        for game in [
            format!("(;RE[{word}])"),
            format!("1,a=[,,{word},,,]"),
            format!("[GameType \"61,15\"]\n[Result \"{word}\"]\n*").replacen('\n', "\r", 1),
            format!("<database><games><game bresult=\"{word}\"/></games></database>"),
        ] {
            assert!(one(&game, "").ends_with(&warning), "{game}: {}", one(&game, ""));
        }
    }
    assert!(
        one("(;RE[B+];B[hh]RE[W+])", "").contains("|black||unverifiable|line 1: a second result")
    );
}

#[test]
fn a_late_rule_or_result_is_not_hidden_by_one_that_is_not_understood() {
    for game in
        ["(;;B[hh]RE[x]RU[x]RE[B+];W[aa]RU[renju])", "(;RE[x]RU[x];B[hh]RE[y]RU[y]RE[B+]RU[renju])"]
    {
        assert!(one(game, "").starts_with("renju|black|"), "{game}: {}", one(game, ""));
        let saved = written(&records(game, "")[0], OutputFormat::Sgf);
        assert!(one(&saved, "").starts_with("renju|black|"), "{saved}");
    }
}

#[test]
fn fences_and_comments_are_neither_games_nor_moves() {
    let moves = |text: &str| {
        assert_eq!(one(text, ""), "|||unverifiable", "{text}");
        written(&records(text, "")[0], OutputFormat::Moves)
    };
    assert_eq!(moves("# A long title\n```text\nh8i9 # better than j10\n```\n"), "h8i9\n");
    assert_eq!(moves("```json\n{\"moves\":[\"h8\",\"i9\"]}\n```\n"), "h8i9\n");
}

#[test]
fn a_score_after_the_moves_is_the_recorded_result() {
    let five = "1. h8 h9 2. i8 i9\n3. j8 j9 4. k8 k9 5. l8";
    assert_eq!(one(format!("{five} 1-0\n"), ""), "|black||confirmed");
    assert_eq!(one(format!("{five}\n0-1"), ""), "|white||contradicted");
    assert_eq!(one("h8h9 1/2-1/2 \n", ""), "|draw||unverifiable");
    assert!(one("h8h9i1-0", "").starts_with("line 1: "));
}

#[test]
fn piskvork_takes_no_person_and_no_trailer_for_an_engine() {
    let tail = |sgf: &str| {
        let record = &records(sgf, "")[0];
        let psq = written(record, OutputFormat::Psq);
        let players =
            |record: &Record| Color::ALL.map(|color| record.player(color).map(str::to_owned));
        assert_eq!(players(&records(&psq, "")[0]), players(record));
        Vec::from_iter(psq.lines().skip(1)).join("|")
    };
    assert_eq!(tail("(;PB[a]PW[1,2])"), "homo-a|homo-1,2|-1");
    assert_eq!(tail("(;RU[renju])"), "homo-|homo-|-1|-1,renju");
    assert_eq!(tail("(;PB[homo-a])"), "homo-homo-a|homo-|-1");
    assert_eq!(tail("(;LEVELS[0:7]PB[a]PW[pbrain-b.exe])"), "homo-a|pbrain-b.exe|-1");
    assert_eq!(tail("Piskvorky 15x15, 0:7, 1\nhomo-a\npbrain-b.exe\n0\n"), "pbrain-b.exe|homo-a|0");
}

#[test]
fn an_unclosed_sgf_game_is_refused_within_a_few_megabytes() {
    struct Cycle(&'static [u8], usize);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            for byte in buffer.iter_mut() {
                (*byte, self.1) = (self.0[self.1 % self.0.len()], self.1 + 1);
            }
            Ok(buffer.len())
        }
    }
    for (start, more) in [
        ("(;SZ[15];B[aa]\n", "(;B[hh];W[ii])\n"),
        ("(;SZ[15]\n", "(;PB[a];B[hh];W[ii])\n"),
        ("(;SZ[15]\n;B[aa](;W[bb]\n", "(;B[hh];W[ii])\n"),
        ("(;SZ[15];B[aa]\n", "(;B[hh];W[ii];B[jj];W[kk]\n"),
        ("(;SZ[15];B[aa]\n", "h8h9i8\n"),
        ("(;SZ[15];B[aa]", ";W[bb];B[cc]"),
        ("(;SZ[15]C[", "x"),
        ("(;SZ[15]", " "),
    ] {
        let mut rest = Cycle(more.as_bytes(), 0);
        let first =
            Reader::new(start.as_bytes().chain(&mut rest), "", Options::default()).unwrap().next();
        assert!(
            first.unwrap().record.unwrap_err().to_string().contains("no closing"),
            "{start}{more}"
        );
        assert!(rest.1 <= 17 << 20, "{start}{more}: {}", rest.1);
    }
    let swallowed = outline("(;SZ[15]\n;B[aa]\n".to_owned() + &"(;B[hh])\n".repeat(2000), "");
    assert_eq!((swallowed.len(), swallowed[1].as_str()), (2001, "h8"));
}

#[test]
fn errors_warnings_and_losses_speak_korean() {
    let is_korean = |text: String| text.contains(|c| ('가'..='힣').contains(&c));
    let found = entries("Round one\n(;RE[so-so])\n(;SZ[99])\n\x01\x02", "");
    let said = Vec::from_iter(
        found.iter().flat_map(|entry| entry.warnings.iter().chain(entry.record.as_ref().err())),
    );
    assert_eq!(Vec::from_iter(said.iter().map(|error| error.line().unwrap())), [2, 3, 4]);
    assert_eq!(
        said[1].message(Language::Korean),
        "3번째 줄: 판의 크기는 5줄부터 26줄까지입니다. 적힌 값: `99`"
    );
    for error in said {
        assert_eq!(error.message(Language::English), error.to_string());
        assert!(is_korean(error.message(Language::Korean).split_once(": ").unwrap().1.to_owned()));
    }
    assert!(is_korean(Loss::Variations.message(Language::Korean)));
}

#[test]
fn a_file_that_ends_early_is_damaged_in_every_format() {
    for name in ["cut.lib", "cut.rif"] {
        let bytes = fixture(&format!("odd/{name}"));
        let last = records::open(io::Cursor::new(bytes), name, Options::default()).entries().last();
        let damage = last.unwrap().damage().map(ToString::to_string);
        assert!(damage.is_some_and(|damage| damage.contains("ends early")), "{name}");
    }
}
