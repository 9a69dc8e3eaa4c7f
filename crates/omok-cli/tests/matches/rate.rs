//! `omok rate`. The statistics themselves are tested in their own crate.

use serde_json::Value;

use crate::{Scratch, assert_refused, support::shared};

fn games(black: &str, white: &str, result: &str, count: usize) -> String {
    format!("(;GM[4]PB[{black}]PW[{white}]RE[{result}];B[hh])\n").repeat(count)
}

fn rate(content: &str, flags: &[&str]) -> Value {
    let run = Scratch::new().pipe(&[&["rate", "--format", "json"], flags].concat(), content);
    assert_eq!((run.code, &*run.stderr), (0, ""));
    run.json_lines().remove(0)
}

#[track_caller]
fn assert_near(found: &Value, expected: &[(&str, f64)]) {
    for (key, value) in expected {
        assert!((found[key].as_f64().unwrap() - value).abs() < 0.0051, "{key}: {found}");
    }
}

#[test]
fn two_players_are_rated_for_black_of_the_first_game() {
    let content =
        games("z", "a", "W+", 40) + &games("a", "z", "0", 20) + &games("a", "z", "W+R", 60);
    let rated = rate(&content, &["--sprt", "0,10"]);
    assert_near(&rated, &[("elo", 58.45), ("margin", 57.96), ("los", 0.979), ("llr", 0.631)]);
    assert_near(&rated["players"][0], &[("games", 120.0), ("score", 70.0)]);
    assert_near(
        &rate(&content, &["--sprt", "0,10", "--sprt-model", "normalized"]),
        &[("llr", 0.581)],
    );
}

#[test]
fn pairs_shrink_the_margin() {
    let pairs = |first, second, count| {
        (games("a", "b", first, 1) + &games("b", "a", second, 1)).repeat(count)
    };
    let content = pairs("W+", "B+", 10) + &pairs("B+", "B+", 470) + &pairs("B+", "W+", 20);
    assert_near(
        &rate(&content, &["--sprt", "0,10"]),
        &[("elo", 6.95), ("margin", 21.57), ("llr", 0.161)],
    );
    assert_near(
        &rate(&content, &["--sprt", "0,10", "--pairs"]),
        &[("elo", 6.95), ("margin", 7.44), ("llr", 1.387)],
    );
}

#[test]
fn many_players_get_standings_and_a_cross_table() {
    let meeting = |first, second, wins| {
        games(first, second, "B+", wins) + &games(first, second, "W+", 20 - wins)
    };
    let content = meeting("B", "C", 11) + &meeting("A", "B", 12) + &meeting("A", "C", 15);
    assert_eq!(
        Scratch::new().pipe(&["rate"], &content).stdout,
        "#  Player  Games  Won  Drawn  Lost  Forfeits  Score    Elo  Margin\n\
         1  A          40   27      0    13         0   27.0  +80.8    74.6\n\
         2  B          40   19      0    21         0   19.0  -11.6    71.8\n\
         3  C          40   14      0    26         0   14.0  -69.2    73.8\n\
         \n\
         #  Points against     1     2     3\n\
         1  A                  .  12-8  15-5\n\
         2  B               8-12     .  11-9\n\
         3  C               5-15  9-11     .\n"
    );
    let rated = rate(&content, &[]);
    for (place, (elo, margin)) in
        [(80.81, 74.56), (-11.56, 71.77), (-69.25, 73.76)].into_iter().enumerate()
    {
        assert_near(&rated["players"][place], &[("elo", elo), ("margin", margin)]);
    }
    assert_refused(
        &Scratch::new().pipe(&["rate", "--sprt", "0,5"], &content),
        "these games have 3",
    );
}

#[test]
fn nothing_is_left_out_in_silence() {
    let five = "(;GM[4]PB[c]PW[d];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])\n";
    let content = games("a", "b", "B+", 1)
        + &games("a", "a", "B+", 2)
        + &games("a", "b", "?", 1)
        + five
        + "(;GM[4]SZ[99])";
    let run = Scratch::new().pipe(&["rate"], content);
    for words in [
        "2 games left out for not naming two players",
        "1 game left out for having no result",
        "1 game decided by the board",
        "1 game left out for being unreadable",
        "2 groups that no game links",
    ] {
        assert!(run.code == 1 && run.stderr.contains(words), "{words}: {run:?}");
    }
    let contradicted = Scratch::new()
        .pipe(&["rate", "--format", "json"], five.to_owned() + &five.replace("GM[4]", "RE[W+]"));
    assert!(
        contradicted.code == 1
            && contradicted.stderr.contains("1 game left out for a recorded result"),
        "{contradicted:?}"
    );
    assert_eq!(contradicted.json_lines()[0]["games"], 1);
    assert_refused(&Scratch::new().pipe(&["rate"], "h8h9\n"), "no game names two players");
}

#[test]
#[ignore = "reads the shared data"]
fn shared_gomocup_folder_is_rated_as_its_results_say() {
    let folder = "psq/renju-15x15-gomocup2021-group1";
    let table = std::fs::read_to_string(shared("records/expected.tsv")).unwrap();
    let games = table.lines().filter(|line| line.contains(folder)).count();
    let run =
        Scratch::new().run(&["rate", "--format", "json", &shared(&format!("records/{folder}"))]);
    let players = run.json_lines()[0]["players"].take().as_array().unwrap().clone();
    let sum = |key: &str| players.iter().map(|player| player[key].as_f64().unwrap()).sum::<f64>();
    assert_eq!((sum("games"), sum("score")), (2.0 * games as f64, games as f64));
    assert!(sum("elo").abs() < 1e-6);
}

#[test]
fn a_copy_counts_once_and_a_game_that_was_played_again_counts_again() {
    let scratch = Scratch::new();
    let five = "(;GM[4]PB[a]PW[b]RE[B+];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])\n";
    let with = |facts: &str| five.replace("RE[", &format!("{facts}RE["));
    let bare = "(;GM[4]PB[a]PW[b]RE[B+])";
    scratch
        .write("twice.sgf", five.repeat(2))
        .write("once.sgf", five)
        .write("may.sgf", with("DT[2026-05-01]"))
        .write("june.sgf", with("DT[2026-06-01]"))
        .write("week1.sgf", bare)
        .write("week2.sgf", bare);
    scratch.play(&["thinks=2", "weak"], "--games 4 --size 7 --seed 1 -o match.sgf");
    scratch.play(&["thinks=2", "weak"], "--games 4 --size 7 --seed 1 -o again.sgf");
    for (from, to) in
        [("twice.sgf", "twice.jsonl"), ("match.sgf", "match.jsonl"), ("match.sgf", "psq/")]
    {
        let format = if to == "psq/" { "psq" } else { "jsonl" };
        assert_eq!(scratch.run(&["convert", from, "--to", format, "-o", to]).code, 0);
    }
    for (files, counted, left_out) in [
        ("twice.sgf", 2, 0),
        ("twice.sgf twice.sgf twice.jsonl", 2, 4),
        ("once.sgf twice.sgf once.sgf", 2, 2),
        ("may.sgf june.sgf", 2, 0),
        ("may.sgf once.sgf", 1, 1),
        ("week1.sgf week2.sgf week1.sgf", 2, 1),
        ("match.sgf match.jsonl psq", 4, 8),
        ("psq match.sgf", 4, 4),
        ("match.sgf again.sgf", 8, 0),
    ] {
        let run = scratch
            .run(&Vec::from_iter(["rate", "--format", "json"].into_iter().chain(files.split(' '))));
        let rated = run.json_lines().remove(0);
        assert!(
            run.code == 0 && rated["games"] == counted && rated["left_out"] == left_out,
            "{files}: {run:?}"
        );
    }
}

#[test]
fn rules_are_pooled_only_when_asked() {
    let under = |rule| games("a", "b", "B+R", 2).replace("GM[4]", &format!("GM[4]RU[{rule}]"));
    let content = under("renju") + &under("freestyle") + &games("a", "b", "W+R", 1);
    assert_refused(
        &Scratch::new().pipe(&["rate"], &content),
        "different rules (2 freestyle, 2 renju)",
    );
    assert_eq!(rate(&content, &["--mix-rules"])["games"], 5);
}

#[test]
fn renjunets_players_are_known_by_id() {
    let export = |players: [(u32, &str); 2], game: u32| {
        let [black, white] = players.map(|(id, _)| id);
        let players =
            players.map(|(id, name)| format!("<player id=\"{id}\" name=\"{name}\"/>\n")).concat();
        format!(
            "<?xml version=\"1.0\"?>\n<database>\n<players>\n{players}</players>\n<games>\n\
             <game id=\"{game}\" black=\"{black}\" white=\"{white}\" bresult=\"1\"><move>h8 h9</move></game>\n\
             </games>\n</database>\n"
        )
    };
    let scratch = Scratch::new();
    scratch
        .write("1.rif", export([(1, "a"), (2, "b")], 1))
        .write("2.rif", export([(1, "renamed"), (3, "b")], 2));
    let rated = scratch.run(&["rate", "--format", "json", "1.rif", "2.rif"]).json_lines().remove(0);
    let rows = rated["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}", row["name"], row["games"]));
    assert_eq!(Vec::from_iter(rows), ["\"a\" 2", "\"b\" 1", "\"b #2\" 1"]);
}
