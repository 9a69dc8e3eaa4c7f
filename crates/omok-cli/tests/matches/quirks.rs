//! Untidy but honest engines play the very games that a tidy one does.

use crate::{Scratch, at_once};

const FLAGS: &str = "--games 4 --size 9 --seed 1 --opening-moves 3";

fn check_same_games(cases: &[&str]) {
    let tidy = Scratch::new();
    tidy.play(&["", "weak"], &format!("{FLAGS} -o games.sgf"));
    let moves = |scratch: &Scratch| {
        Vec::from_iter(scratch.saved(&["games.sgf"]).into_iter().map(|game| game.2))
    };
    at_once(cases, |scratch, quirks| {
        let played = scratch.play(
            &[quirks, "weak"],
            &format!("{FLAGS} -o games.sgf --set 1:name=A --set info.own=1"),
        );
        assert_eq!(moves(scratch), moves(&tidy), "{quirks}: {:?}", played.games);
        assert_eq!(played.each("reason"), ["five"; 4], "{quirks}");
    });
}

#[test]
fn any_line_end_and_any_spacing_will_do() {
    check_same_games(&["ends=cr", "ends=lf", "ends=spaces", "spaced", "byte-by-byte"]);
}

#[test]
fn remarks_errors_stray_bytes_and_long_lines_are_passed_over() {
    check_same_games(&[
        "chatty",
        "speaks-first",
        "objects-to-keys",
        "loses-a-word",
        "repeats",
        "suggests",
    ]);
}

#[test]
fn about_may_get_any_answer_or_none() {
    check_same_games(&["about=", "about=An_old_engine", "about=UNKNOWN", "about=ERROR_what?"]);
}

#[test]
fn an_engine_without_restart_is_launched_again() {
    check_same_games(&[
        "restart=UNKNOWN",
        "restart=",
        "restart=ERROR",
        "restart=exit",
        "exits-after-game",
        "ignores-end",
    ]);
}

#[test]
fn an_engine_that_falls_back_to_another_rule_gets_a_warning() {
    let played = Scratch::new().play(&["lacks-rule=9 falls-back", "weak"], "--rule caro");
    assert!(
        played.stderr.contains("A said \"ERROR unsupported rule\" as it started"),
        "{}",
        played.stderr
    );
}

#[test]
fn the_log_keeps_the_whole_talk() {
    let scratch = Scratch::new();
    let flags = "--rule renju --move-time 50 --tolerance 50 --memory 350 --set 1:info.max_depth=3 --log talk.log";
    scratch.play(&["plays=7,7_8,8", "says=7,7 at=2 plays=0,1"], flags);
    let log = scratch.read("talk.log");
    let talk = |speaker: &str| {
        let lines = log.lines().filter_map(|line| line.split_once(' ')?.1.strip_prefix(speaker));
        Vec::from_iter(lines.filter(|line| !line.contains("running 1 test"))).join("|")
    };
    let about = "> name=\"A\", version=\"1\"";
    assert_eq!(
        talk("start engine 1 "),
        format!(
            "< ABOUT|< INFO timeout_turn 50000|< INFO timeout_match 0|< INFO max_memory 367001600|\
             < INFO game_type 1|< INFO rule 4|< INFO max_depth 3|< ABOUT|< START 15|{about}|{about}|> OK"
        )
    );
    let time = "< INFO time_left 2147483647";
    let settings =
        "< INFO timeout_turn 50000|< INFO timeout_match 0|< INFO game_type 1|< INFO rule 4";
    assert_eq!(
        talk("game 1 A "),
        format!(
            "{time}|{settings}|< INFO max_depth 3|< ABOUT|{about}|{time}|< BEGIN|> 7,7|{time}|< TURN 0,1|> 8,8"
        )
    );
    assert!(talk("game 1 B ").contains(&format!("{settings}|{time}|< TURN 7,7|> 0,1")));
    assert!(
        talk("game 1 B ").contains("! my last thought")
            && talk("game 1 = ").starts_with("illegal: B")
    );
    assert!(
        talk("game 2 A ").starts_with(&format!("{time}|< RESTART|> OK"))
            && talk("game 2 A ").ends_with("< END")
    );
}

#[test]
fn names_and_output_stay_text() {
    let scratch = Scratch::new();
    let name = "흑\\]);B[aa]\u{202e}\"";
    let played = scratch.play_and_audit(&["fault=exit", "weak"], &format!("--set 1:name={name}"));
    assert_eq!(played.each("black")[0], name);
    let run = scratch.try_match(
        &["fault=exit", "name=\x1b[2JB"],
        &format!("--set 1:name={name} --log talk.log"),
    );
    for text in [run.stdout, scratch.run(&["rate", "audited.sgf"]).stdout] {
        assert!(text.contains("흑") && !text.contains(['\x1b', '\u{202e}']), "{text}");
    }
    assert!(!scratch.read("talk.log").contains('\x1b'));
}
