//! Who plays whom: round robins, gauntlets, shards and tests.

use serde_json::json;

use crate::{Scratch, at_once, untimed};

#[test]
fn a_round_robin_and_a_gauntlet() {
    let scratch = Scratch::new();
    let meetings = |flags| {
        let played = scratch.play_and_audit(&["", "weak", "says=99,1"], flags);
        let names = played.each("black").into_iter().zip(played.each("white"));
        Vec::from_iter(names.map(|(black, white)| format!("{black}{white}"))).join(" ")
    };
    assert_eq!(meetings("--games 4 --concurrency 4"), "AB BA AC CA BC CB AB BA AC CA BC CB");
    assert_eq!(meetings("--gauntlet"), "AB BA AC CA");
}

#[test]
fn every_rule_is_played_on_any_size() {
    let cases = Vec::from_iter(omok::Rule::ALL.iter().zip([5, 26, 15, 9, 20, 12]));
    at_once(&cases, |scratch, (rule, size)| {
        let told = if **rule == omok::Rule::Korean { "--set info.rule=16" } else { "" };
        let played = scratch
            .play_and_audit(&["", "weak"], &format!("--rule {rule} --size {size} --seed 2 {told}"));
        assert!(
            played.each("reason").iter().all(|reason| ["five", "draw"].contains(reason)),
            "{:?}",
            played.games
        );
        let record = &scratch.records("audited.sgf")[0];
        assert_eq!((record.rule(), record.size().get()), (Some(**rule), *size));
        let timed = record.main_line().filter(|node| node.property("MS").is_some()).count();
        assert_eq!(timed, record.moves().count() - 4, "all but the opening has times");
    });
}

#[test]
fn a_full_board_draws_and_so_do_200_stones_if_asked() {
    let scratch = Scratch::new();
    for (flags, moves) in [("", 225), ("--draw-after 200", 200)] {
        let played = scratch.play_and_audit(&["peaceful"; 2], &format!("--games 1 {flags}"));
        assert_eq!(
            (played.each("reason"), &played.games[0]["moves"]),
            (vec!["draw"], &moves.into())
        );
    }
    let last_stone_wins = ["plays=0,0_1,0_2,0_3,0_4,0", "plays=0,5_1,5_2,5_3,5"];
    assert_eq!(scratch.play(&last_stone_wins, "--games 1 --draw-after 9").each("reason"), ["five"]);
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let (scratch, flags) = (Scratch::new(), "--games 14 --size 8 --seed 3");
    let whole = scratch.play(&["", ""], &format!("{flags} -o whole.sgf"));
    let files = ["1.sgf", "2.jsonl", "3.sgf"];
    for (index, file) in (1..).zip(files) {
        let games = scratch
            .play(&["", ""], &format!("{flags} --shard {index}/3 -o {file} --concurrency 2"))
            .games;
        assert_eq!(games.len(), if index == 1 { 6 } else { 4 });
    }
    assert_eq!(scratch.saved(&files), scratch.saved(&["whole.sgf"]));
    let rated = scratch.run(&["rate", "--format", "json", "3.sgf", "1.sgf", "2.jsonl", "1.sgf"]);
    let mut summary = untimed(&rated.json_lines()[0]);
    assert_eq!(std::mem::replace(&mut summary["left_out"], 0.into()), 6);
    assert_eq!(summary, whole.summary);
    assert!(rated.stderr.contains("6 games left out for being given twice"), "{rated:?}");
    assert!(!rated.stderr.contains("overlap"), "{rated:?}");
    for files in [["whole.sgf", "3.sgf"], ["3.sgf", "whole.sgf"]] {
        let run = scratch.run(&["rate", files[0], files[1]]);
        assert!(
            run.stderr.contains("4 games left out for being in shards that overlap"),
            "{run:?}"
        );
        assert!(run.stdout.ends_with("14 games counted, and 4 left out\n"), "{run:?}");
    }
    let empty = scratch.play(&["", ""], "--shard 2/2");
    assert!(empty.summary["games"] == 0 && empty.stderr.contains("this shard has no games"));

    assert_eq!(scratch.run(&["rate", "1.sgf", "2.jsonl", "3.sgf"]).stderr, "");
    let short = scratch.run(&["rate", "1.sgf", "3.sgf"]).stderr;
    assert!(short.contains("has 3 shards, and no game is from shard 2\n"), "{short}");
    scratch.play(&["", ""], "--size 9 --seed 4 -o other.sgf");
    let mixed = scratch.run(&["rate", "whole.sgf", "other.sgf"]).stderr;
    assert!(mixed.contains("different settings (size)"), "{mixed}");
}

#[test]
fn a_test_stops_the_match_with_whole_pairs_and_the_verdict_of_its_file() {
    at_once(&[(["", "weak"], "H1"), (["weak", ""], "H0")], |scratch, (engines, verdict)| {
        let flags = "--size 9 --seed 1 --sprt 0,50 --concurrency 3 -o games.sgf --resume";
        let played = scratch.play(engines, flags);
        assert_eq!(played.summary["accepted"], *verdict);
        assert!(played.summary["llr"].as_f64().unwrap().abs() > 2.944);
        assert!(played.games.len() % 2 == 0 && played.games.len() < 200, "{}", played.games.len());
        let rated = scratch.run(&["rate", "--sprt", "0,50", "--format", "json", "games.sgf"]);
        assert_eq!(rated.json_lines()[0], played.timed);
        let again = scratch.play(engines, flags);
        assert_eq!((again.games.len(), again.summary), (0, played.summary));
    });
    let undecided = Scratch::new().play(&["", ""], "--sprt -5,5 --games 2 --size 7").summary;
    assert_eq!((&undecided["games"], &undecided["accepted"]), (&json!(2), &json!(null)));
}

#[test]
fn what_a_match_prints() {
    let scratch = Scratch::new();
    let engines = ["plays=0,0_1,0_2,0_3,0_4,0", "plays=0,5_1,5_2,5_3,5_0,5"];
    let printed = scratch.try_match(&engines, "--sprt 0,10 --games 2").stdout;
    let (printed, times) = printed
        .split_once("\n#  Player  As Black  As White  Mean ms  Longest ms  Overruns\n")
        .unwrap();
    assert!(
        times.starts_with("1  A       +1 =0 -0  +1 =0 -0  ") && times.ends_with("  0\n"),
        "{times}"
    );
    assert_eq!(
        printed,
        "Game 1, A v B: A won with five at move 9\n\
         Game 2, B v A: A won by forfeit (illegal) at move 9: B answered \"0,5\", and a10 already holds a stone\n\
         \n\
         #  Player  Games  Won  Drawn  Lost  Forfeits  Score\n\
         1  A           2    2      0     0         0    2.0\n\
         2  B           2    0      0     2         1    0.0\n\
         \n\
         A against B: no Elo, as one has every point\n\
         Pairs with 0, 0.5, 1, 1.5 and 2 points: 0, 0, 0, 0, 1\n\
         SPRT: LLR 0.03, bounds -2.94 and 2.94; undecided\n"
    );
    let json = scratch.try_match(&engines, "--format json").stdout;
    let first = r#"{"game":1,"black":"A","white":"B","winner":"black","reason":"five","moves":9,"detail":null}"#;
    assert_eq!(json.lines().next(), Some(first));
}
