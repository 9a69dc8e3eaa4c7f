//! Whatever an engine does wrong costs it that game, for a stated reason, and the match goes on.

use crate::{Scratch, assert_refused, at_once, mock};

/// A's quirks, more flags, and the reason and the words that each of its two forfeits must have.
fn check_forfeits(cases: &[(&str, &str, &str, &[&str])]) {
    at_once(cases, |scratch, &(quirks, flags, reason, words)| {
        let played = scratch.play_and_audit(&[quirks, ""], flags);
        assert_eq!(played.each("reason"), [reason; 2], "{quirks}: {:?}", played.games);
        assert_eq!(played.winners(), ["B"; 2], "{quirks}");
        assert_eq!(played.summary["players"][1]["forfeits"], 2);
        for detail in played.each("detail") {
            assert!(words.iter().all(|word| detail.contains(word)), "{quirks}: {detail}");
            assert!(
                detail.starts_with("A ")
                    && detail.len() < 1500
                    && !detail.contains(char::is_control)
            );
        }
    });
}

const SHORT: &str = "--set 1:move-time=0.2 --set 1:tolerance=0.1 --concurrency 2";
/// Long enough for a line to arrive on a busy machine.
const LONGER: &str = "--set 1:move-time=3 --concurrency 2";

#[test]
fn a_point_that_is_taken_or_off_the_board_loses() {
    check_forfeits(&[
        ("plays=0,0_0,0", "", "illegal", &["\"0,0\"", "a15 already holds a stone"]),
        ("says=15,3", "", "illegal", &["\"15,3\"", "off the 15x15 board", "my last thought"]),
        ("says=3,39", "", "illegal", &["\"3,39\""]),
        ("says=263,7", "", "illegal", &["\"263,7\""]),
        ("says=-1,7 at=3", "", "illegal", &["\"-1,7\""]),
        ("says=99999999999,1", "", "illegal", &["\"99999999999,1\""]),
        ("says=SUGGEST_20,20", "", "illegal", &["SUGGEST 20,20"]),
    ]);
}

#[test]
fn an_answer_that_is_no_move_loses() {
    check_forfeits(&[
        ("says=,", LONGER, "protocol", &["its last line was \",\""]),
        ("says=ERROR_no_idea", LONGER, "protocol", &["\"ERROR no idea\"", "my last thought"]),
        ("says=UNKNOWN", LONGER, "protocol", &["\"UNKNOWN\""]),
        ("says=1,1_2,2", "", "protocol", &["\"1,1 2,2\"", "one point"]),
        ("suggests=14,14 plays=0,0", "", "protocol", &["\"14,14\"", "suggested"]),
        ("fault=unended", LONGER, "time", &["\"7,7\" with no line end"]),
    ]);
}

#[test]
fn a_crash_loses_and_shows_the_status_and_the_end_of_standard_error() {
    check_forfeits(&[
        ("fault=exit at=2", "", "crash", &["status 3", "assertion failed", "depth > 0"]),
        ("fault=exit child=pulse", "", "crash", &["status 3"]),
        #[cfg(unix)]
        ("fault=abort", "", "crash", &["SIGABRT"]),
        #[cfg(unix)]
        ("fault=close-input", "", "crash", &["closed its input"]),
        #[cfg(unix)]
        ("fault=close-output", "", "crash", &["closed its output"]),
    ]);
}

#[test]
fn a_hang_or_a_flood_loses_on_time_also_in_the_last_game() {
    check_forfeits(&[
        ("fault=hang", SHORT, "time", &["no move in 0.2 s, plus the 0.1 s"]),
        ("fault=flood", SHORT, "time", &[]),
        ("fault=endless-line", SHORT, "time", &[]),
        ("fault=flood-errors", SHORT, "time", &[]),
    ]);
}

#[test]
fn neither_the_tolerance_nor_the_game_clock_renews() {
    // Each move alone is within the limit and the tolerance.
    let slow = "thinks=300 peaceful";
    let cases = [
        ("--set 1:move-time=0.1 --tolerance 0.5", 5),
        ("--set 1:game-time=1 --tolerance 0.4", 9),
        ("--set 1:game-time=0.5 --set 1:increment=0.1 --tolerance 0.4", 9),
    ];
    at_once(&cases, |scratch, (flags, most_moves)| {
        let played = scratch.play_and_audit(&[slow, "peaceful"], &format!("--games 1 {flags}"));
        assert_eq!((played.each("reason"), played.winners()), (vec!["time"], vec!["B"]));
        assert!(
            played.games[0]["moves"].as_u64().unwrap() < *most_moves,
            "{flags}: {:?}",
            played.games
        );
    });
}

#[test]
fn the_start_counts_against_the_game_clock_and_not_the_move_limit() {
    let flags = "--games 1 --set 1:game-time=0.5 --tolerance 0.2";
    assert_eq!(Scratch::new().play(&["slow-start=900", ""], flags).each("reason"), ["time"]);
    let flags = "--games 1 --move-time 3 --tolerance 0 --draw-after 2";
    assert_eq!(Scratch::new().play(&["slow-start=3100", ""], flags).each("reason"), ["draw"]);
}

#[test]
fn too_much_memory_loses() {
    check_forfeits(&[(
        "hoards=150",
        "--memory 100",
        "memory",
        &["MiB of memory, and the limit is 100"],
    )]);
}

#[test]
fn a_foul_loses_and_is_on_the_board() {
    let (black, white) = ("plays=5,7_6,7_7,5_7,6_7,7", "plays=0,0_2,0_4,0_6,0");
    let played = Scratch::new().play_and_audit(&[black, white], "--games 1 --rule renju");
    assert_eq!((played.each("reason"), played.winners()), (vec!["foul"], vec!["B"]));
    assert_eq!(played.each("detail"), ["A played h8, a forbidden double-three"]);
}

#[test]
fn an_engine_that_cannot_start_is_an_error_and_no_score() {
    let cases = [
        ("dies-at-once", "", "; its standard error ends with \"weights.bin not found\""),
        ("refuses-start", "", "answered START 15 with \"ERROR unsupported size or rule\""),
        ("lacks-rule=8", "--rule caro-overline", "said \"ERROR unsupported rule\""),
        (
            "ignores-start",
            "--set 2:start-time=0.3",
            "OK in 0.3 s (does it flush its output? --start-time allows more)",
        ),
        ("swap2=UNKNOWN", "--opening swap2", "cannot play Swap2: it answered SWAP2BOARD with"),
        ("swap2=", "--opening swap2 --set 2:move-time=0.1", "cannot play Swap2: it gave no answer"),
        (
            "after5=",
            "--opening swap2 --set 2:move-time=0.1",
            "cannot play Swap2: it gave no answer",
        ),
        ("allocates=3000", "--set 2:start-time=1", "did not answer START 15 with OK in 1 s"),
    ];
    at_once(&cases, |scratch, (quirks, flags, words)| {
        assert_refused(&scratch.try_match(&["", quirks], &format!("{flags} -o games.sgf")), words);
        assert_eq!(scratch.read("games.sgf"), "");
    });
    let run = Scratch::new().run(&["match", "--engine", &mock(""), "--engine", "./missing --fast"]);
    assert_refused(&run, "cannot run engine \"./missing --fast\"");
}

#[test]
fn an_engine_that_cannot_start_again_stops_the_match_and_its_games_stay() {
    let scratch = Scratch::new();
    let run =
        scratch.try_match(&["", "starts-once=flag restart=UNKNOWN"], "--games 4 -o games.sgf");
    assert!(run.code == 2 && run.stderr.contains("did not start"), "{run:?}");
    assert_eq!(scratch.records("games.sgf").len(), 1);
}

#[test]
fn an_engine_that_never_reads_cannot_block_the_referee() {
    // The option is larger than a pipe, and the engine stops reading before it comes.
    let scratch = Scratch::new();
    scratch.write("big.toml", format!("[info]\nbig = \"{}\"", "x".repeat(500_000)));
    let played = scratch.play(&["deaf", ""], &format!("--config big.toml --start-time 8 {SHORT}"));
    assert_eq!((played.each("reason"), played.winners()), (vec!["time"; 2], vec!["B"; 2]));
}
