use fastrand::Rng;
use omok::{Color, Point, Record, Recorded, Rule, Setup, Size, Step};
use omok_formats::records::{self, Loss, Options, Origin, OutputFormat, Reader};

use crate::{fixture, moves, records};

fn write(record: &Record, format: OutputFormat) -> records::Written {
    records::write(record, format, Origin::Bottom)
}

fn text(rng: &mut Rng) -> String {
    let pieces =
        ["a", "b c", "]", "[", "\\", ":", "(;B[", ")", "\n", "\"", "오목", "é", "1,2", "GM[4]"];
    format!("<{}>", (0..rng.usize(..6)).map(|_| rng.choice(pieces).unwrap()).collect::<String>())
}

fn point(rng: &mut Rng, size: Size) -> Point {
    Point::new(rng.u8(..size.get()), rng.u8(..size.get()))
}

/// With `rich`, also whatever only SGF holds.
fn random_record(rng: &mut Rng, rich: bool) -> Record {
    let size = Size::new(rng.usize(5..=26)).unwrap();
    let mut record = Record::new(size);
    record.set_rule(rng.choice(Rule::ALL).copied().filter(|_| rng.bool()));
    let results = [Recorded::Draw, Recorded::Win(Color::Black), Recorded::Win(Color::White)];
    record.set_recorded(rng.choice(results).filter(|_| rng.bool()));
    for key in ["PB", "PW", "C", "UNKNOWN"] {
        if rng.bool() {
            record.add_property(key, &text(rng));
        }
    }
    let mut color = Color::Black;
    if rng.u8(..4) == 0 {
        color = rng.choice(Color::ALL).unwrap();
        record.add_setup(Setup::Stone(point(rng, size), Some(Color::Black)));
        record.add_setup(Setup::Turn(color));
    }
    for _ in 0..rng.usize(..30) {
        if rich && rng.u8(..5) == 0 {
            record.branch(rng.usize(..10));
            color = rng.choice(Color::ALL).unwrap();
        }
        match rng.u8(..40) {
            0 => record.push(color, Step::Pass),
            1 => record.push(color, Step::Malformed(&text(rng))),
            2 | 3 if rich => {
                record.push_empty();
                record.add_setup(Setup::Stone(
                    point(rng, size),
                    rng.choice(Color::ALL).filter(|_| rng.bool()),
                ));
            }
            _ => record.push(color, Step::Place(point(rng, size))),
        }
        color = !color;
        if rng.u8(..8) == 0 {
            record.add_property("C", &text(rng));
            (0..rng.usize(..3))
                .for_each(|_| record.add_property("LB", &format!("aa:{}", text(rng))));
        }
    }
    record
}

#[test]
fn sgf_and_json_lines_hold_all_that_they_claim_to() {
    let mut rng = Rng::with_seed(1);
    for format in [OutputFormat::Sgf, OutputFormat::JsonLines] {
        let originals: Vec<Record> =
            (0..2000).map(|_| random_record(&mut rng, format == OutputFormat::Sgf)).collect();
        let written: Vec<_> = originals.iter().map(|record| write(record, format)).collect();
        assert!(written.iter().all(|written| written.losses.is_empty()));
        let again =
            records(written.iter().map(|written| written.text.as_str()).collect::<String>(), "");
        assert_eq!(again.len(), originals.len());
        for ((again, original), written) in again.iter().zip(&originals).zip(&written) {
            assert!(again == original, "{}", written.text);
        }
    }
}

#[test]
fn whatever_changes_in_a_round_trip_is_reported_as_lost() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let rich = rng.bool();
        let (record, origin) = (random_record(&mut rng, rich), rng.choice(Origin::ALL).unwrap());
        for &format in OutputFormat::ALL {
            let records::Written { text, losses, .. } = records::write(&record, format, origin);
            let lost = |kinds: &[Loss]| kinds.iter().any(|kind| losses.contains(kind));
            assert_eq!(text.is_empty(), lost(&[Loss::Game, Loss::Moves]));
            if text.is_empty() {
                continue;
            }
            let size = lost(&[Loss::Size]).then_some(record.size());
            let options = Options { origin, size, ..Options::default() };
            let found: Vec<_> =
                Reader::new(text.as_bytes(), &format!("a.{format}"), options).unwrap().collect();
            let [entry] = &found[..] else { panic!("{text}") };
            let again = entry.record.as_ref().unwrap();
            let players =
                |record: &Record| Color::ALL.map(|color| record.player(color).map(str::to_owned));
            let has_variations = |record: &Record| record.nodes().len() > record.main_line().len();
            assert_eq!(again.size(), record.size());
            assert!(
                moves(again) == moves(&record) || lost(&[Loss::Setup, Loss::MalformedText]),
                "{text}"
            );
            assert_eq!(again.rule() != record.rule(), lost(&[Loss::Rule]), "{text}");
            assert_eq!(again.recorded() != record.recorded(), lost(&[Loss::Result]), "{text}");
            assert_eq!(players(again) != players(&record), lost(&[Loss::Players]), "{text}");
            assert_eq!(has_variations(again) != has_variations(&record), lost(&[Loss::Variations]));
        }
    }
}

#[test]
fn whatever_is_written_reads_back_as_the_same_stones() {
    let (mut rng, mut whole) = (Rng::with_seed(28), 0);
    for _ in 0..1500 {
        let size = Size::new(rng.usize(5..=9)).unwrap();
        let mut points = Vec::from_iter(
            (0..size.area() as u8).map(|at| Point::new(at / size.get(), at % size.get())),
        );
        rng.shuffle(&mut points);
        // Crowded set-ups have a five of one colour or of both.
        let (set_up, moves) = points.split_at([0, 0, 3, 4, size.area() - 1][rng.usize(..5)]);
        let mut record = Record::new(size);
        for &point in set_up {
            let color =
                Color::ALL[usize::from(if rng.u8(..9) == 0 { point.col } else { point.row }) % 2];
            record.add_setup(Setup::Stone(point, Some(color)));
        }
        for (&point, color) in
            moves.iter().take(rng.usize(..12)).zip(Color::ALL.into_iter().cycle())
        {
            record.push(color, if rng.u8(..30) == 0 { Step::Pass } else { Step::Place(point) });
        }
        let stones = |record: &Record| {
            let last = record.game(Rule::Freestyle, usize::MAX).board().clone();
            if last.occupied().is_empty() { record.start() } else { last }
        };
        assert!(set_up.iter().all(|&point| stones(&record).occupied().contains(point)));
        for &format in OutputFormat::ALL {
            let written = write(&record, format);
            if written.losses.iter().any(|loss| loss.is_fatal()) {
                assert!(written.text.is_empty() && format != OutputFormat::Sgf);
                continue;
            }
            let options = Options { size: Some(size), ..Options::default() };
            let mut games = Reader::new(written.text.as_bytes(), "", options).unwrap();
            assert_eq!(
                stones(&games.next().unwrap().record.unwrap()),
                stones(&record),
                "{}",
                written.text
            );
            whole += 1;
        }
    }
    assert!(whole > 4000, "{whole}");
}

#[test]
fn sgf_parse_accepts_our_sgf_and_finds_the_same_tree() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let record = random_record(&mut rng, true);
        let text = write(&record, OutputFormat::Sgf).text;
        let [sgf_parse::GameTree::Unknown(root)] = &sgf_parse::parse(&text).unwrap()[..] else {
            panic!("{text}")
        };
        let (mut depths, mut stack) = (Vec::new(), vec![(root, 0)]);
        while let Some((node, depth)) = stack.pop() {
            depths.push(depth);
            stack.extend(node.children.iter().rev().map(|child| (child, depth + 1)));
        }
        assert_eq!(depths, Vec::from_iter(record.nodes().map(|node| node.depth())), "{text}");
    }
}

#[test]
fn properties_that_would_change_the_game_are_renamed() {
    let mut record = Record::new(Size::FIFTEEN);
    for key in ["B", "SZ", "a)1"] {
        record.add_property(key, "aa");
    }
    let written = write(&record, OutputFormat::Sgf);
    assert_eq!(written.text, "(;FF[4]GM[4]CA[UTF-8]SZ[15]XB[aa]XSZ[aa]XAJB[aa])\n");
    assert_eq!(written.losses, [Loss::PropertyNames]);
}

#[test]
fn a_psq_file_of_its_own_keeps_the_winner_and_the_times() {
    let original = fixture("read/3_0_1_1.psq");
    let (written, ending) = records::write_file(
        &records(&original, "3_0_1_1.psq")[0],
        OutputFormat::Psq,
        Origin::Bottom,
    );
    assert_eq!((written.losses, ending.as_str()), (vec![], "_0_1_1.psq"));
    assert_eq!(written.text.replace('\n', "\r\n").into_bytes(), original);
}

/// Users keep these files. Add new ones when a format grows, and never change the old.
#[test]
fn files_from_the_first_release_still_open() {
    for &format in OutputFormat::ALL {
        let pinned = String::from_utf8(fixture(&format!("written/first.{format}"))).unwrap();
        let record = &records(&pinned, "")[0];
        let game = record.game(Rule::Renju, 4);
        assert_eq!(game.board().occupied().len(), 4, "{format}");
        assert!(moves(record).ends_with("i8 i9 a15 o1"), "{format}");
        if format != OutputFormat::Moves {
            assert_eq!(
                (record.rule(), record.player(Color::Black)),
                (Some(Rule::Renju), Some("흑 [1]"))
            );
        }
        assert_eq!(&records(write(record, format).text, "")[0], record);
    }
}
