//! Damage costs one game, limits hold, and nothing panics.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use omok_formats::records::{self, ErrorKind, Options, Origin, OutputFormat, Reader};

use crate::{entries, outline, records};

#[test]
fn a_broken_sgf_game_spares_its_neighbours() {
    let cases = [
        ("(;SZ[15];B[aa]", "line 2: the game that starts here has no closing \")\""),
        ("(;SZ[15];B[a", "line 2: the value of `B` has no closing \"]\""),
        ("(;SZ[15]C[cut off", "line 2: the value of `C` has no closing \"]\""),
        ("(;SZ[15];B[aa](;W[bb]", "line 2: the game that starts here has no closing \")\""),
        ("(;SZ[15];B[aa] oops;W[bb])", "line 2: expected text such as B[hh], not `oops;W[bb])`"),
        ("(;SZ[99];B[aa])", "line 2: a board has 5 to 26 points on a side, not `99`"),
        ("(;SZ[15:19];B[aa])", "line 2: the board must be square, not `15:19`"),
        ("(;SZ[15]AB[zz])", "line 2: the set-up stone `zz` is not on the 15x15 board"),
        (
            ";B[aa])",
            "line 2: this input is read as sgf, and `;B[aa])` is no part of that; keep each form in a file of its own",
        ),
    ];
    for (broken, error) in cases {
        let file = format!("(;SZ[15];B[hh])\n{broken}\n(;PB[x]SZ[15];B[ih])\n");
        assert_eq!(outline(file, ""), ["h8", error, "i8"]);
    }
    let bare = outline("(;B[aa]\n(;B[hh])\n(;B[bb]\n(;B[ih])\n", "");
    assert_eq!([&bare[1], &bare[3]], ["h8", "i8"]);
    assert!(bare[0].starts_with("line 1: ") && bare[2].starts_with("line 3: "));
}

#[test]
fn a_line_that_only_just_reads_as_a_move_does_not_stall_the_reader() {
    let file = "Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n+9,7,30\na\nb\nc\n";
    let read = Reader::new(file.as_bytes(), "a.psq", Options::default()).unwrap();
    let [entry, stray] = &Vec::from_iter(read.take(9))[..] else { panic!("there is one game") };
    assert_eq!(crate::moves(entry.record.as_ref().unwrap()), "h8");
    assert_eq!(stray.record.as_ref().unwrap_err().line(), Some(4));
}

#[test]
fn a_tree_on_several_lines_stays_whole_after_an_unclosed_game() {
    assert_eq!(outline("(;B[aa]\n(;B[hh]\n(;W[hg])\n(;W[ig]))\n", "")[1..], ["h8 h9"]);
    assert_eq!(outline("(;B[aa]\n".repeat(50) + "(;B[hh])", "")[50..], ["h8"]);
}

#[test]
fn a_broken_game_in_other_formats_spares_its_neighbours() {
    let psq = |size| format!("Piskvorky {size}, 0:0, 0\n8,8,0\n-1\n");
    let playok = |body| format!("[GameType \"61,15\"]\n\n{body} 1-0\n");
    let files = [
        ("h8h9h10h11\n8,8\nh8h9h10h11\n".to_owned(), 2),
        ("1,a=[b,w,+,88,,]\n1,a=[b,w\n1,a=[b,w,+,88,,]\n".to_owned(), 2),
        ("{\"omok\":1,\"moves\":[]}\n{\"omok\":1,\"mov\n{\"omok\":1,\"moves\":[]}\n".to_owned(), 2),
        (
            "{\"omok\":1,\"moves\":[]}\n{\"omok\":2,\"moves\":[]}\n{\"omok\":1,\"moves\":[]}\n"
                .to_owned(),
            2,
        ),
        ([psq("15x15"), psq("15x20"), psq("15x15")].concat(), 4),
        ([playok("1. h8"), playok("1. h8 black"), playok("1. h8")].concat(), 6),
    ];
    for (file, line) in files {
        let lines: Vec<_> = entries(&file, "")
            .into_iter()
            .map(|entry| entry.record.err().map(|error| error.line()))
            .collect();
        assert_eq!(lines, [None, Some(Some(line)), None], "{file}");
    }
}

#[test]
fn a_record_by_name_only_is_unreadable() {
    for name in ["a.sgf", "a.psq", "a.rec", "a.rif", "a.bdt", "a.pos"] {
        for content in ["", "nothing of the kind\n"] {
            let found = entries(content, name);
            assert_eq!(found.len(), 1, "{name}");
            assert_eq!(found[0].record.as_ref().unwrap_err().kind(), ErrorKind::Malformed);
        }
    }
}

#[test]
fn games_and_lines_are_counted_across_windows() {
    let game = |number: usize| format!("(;GN[{number}]C[{}];B[hh])\n", "x".repeat(number % 700));
    let file = (1..=5000).map(game).collect::<String>() + "(;B[hh] oops)";
    let mut found = entries(file, "");
    assert_eq!(found.pop().unwrap().record.unwrap_err().line(), Some(5001));
    for entry in found {
        assert_eq!(entry.record.unwrap().root().property("GN").unwrap(), entry.game.to_string());
    }
}

#[test]
fn an_endless_source_is_read_lazily() {
    let endless = "(;B[hh])".as_bytes().chain(io::repeat(b' '));
    assert!(Reader::new(endless, "", Options::default()).unwrap().next().unwrap().record.is_ok());
}

#[test]
fn deep_trees_need_no_stack_and_deeper_ones_are_refused() {
    let nested = |depth| format!("(;{}{})", "(;B[aa]".repeat(depth), ")(;W[bb])".repeat(depth));
    let deep = &records(nested(100_000), "")[0];
    assert_eq!(deep.nodes().len(), 200_001);
    assert_eq!(&records(records::write(deep, OutputFormat::Sgf, Origin::Bottom).text, "")[0], deep);

    let too_deep = format!("(;{}", "(".repeat(1_000_001));
    assert!(outline(too_deep, "")[0].contains("nested more than 1000000 deep"));
}

#[test]
fn mutated_fixtures_never_panic_and_what_is_read_can_be_written() {
    let mut rng = fastrand::Rng::with_seed(5);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records/fixtures");
    let files = ["read", "written", "odd"]
        .into_iter()
        .flat_map(|part| fs::read_dir(folder.join(part)).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let original = fs::read(&path).unwrap();
        for _ in 0..300 {
            let mut bytes = original.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..=bytes.len());
                let end = bytes.len().min(at + rng.choice([0, 1, 1, 8, 1000]).unwrap());
                let new = [
                    rng.u8(..),
                    rng.choice(*b"()[];\\,\n<>\"0").unwrap(),
                    original[rng.usize(..original.len())],
                ];
                bytes.splice(at..end, new.into_iter().filter(|_| rng.bool()));
            }
            let Ok(reader) =
                Reader::new(bytes.as_slice(), path.to_str().unwrap(), Options::default())
            else {
                continue;
            };
            for record in
                reader.filter_map(|entry| entry.relying_on(records::Text::All).record.ok())
            {
                let sgf = records::write(&record, OutputFormat::Sgf, Origin::Bottom).text;
                let (again, audit) = (records(&sgf, ""), record.audit(None));
                assert_eq!(
                    (again.len(), again[0].audit(None).status()),
                    (1, audit.status()),
                    "{sgf}"
                );
            }
        }
    }
}
