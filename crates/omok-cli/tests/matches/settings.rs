//! Flags, `--set` and the TOML file.

use crate::{Scratch, assert_refused, mock};

#[test]
fn a_file_gives_each_engine_its_own_name_clock_folder_environment_and_options() {
    let scratch = Scratch::new();
    let toml = format!(
        "rule = 'renju'\r\ngames = 4\r\nmove_time = 70\r\nstart-time = 100\r\nopenings = 'book.txt'\r\n\
         info.thread_num = 2\r\n\
         [[engine]]\r\ncommand = \"{}\"\r\nenv.MOCK_NAME = '새 엔진'\r\nfolder = 'home'\r\n\
         [[engine]]\r\nname = 'old'\r\ncommand = \"{}\"\r\ngame-time = 90.5\r\ninfo = {{ thread_num = 1 }}\r\n",
        mock("pulse=first").replace('\\', "\\\\"),
        mock("pulse=second weak").replace('\\', "\\\\"),
    );
    scratch
        .write("setup/match.toml", format!("\u{feff}{toml}"))
        .write("setup/book.txt", "1,1")
        .write("setup/home/.keep", "");
    let run = scratch.run(&[
        "match",
        "--config",
        "setup/match.toml",
        "--games",
        "2",
        "--log",
        "talk.log",
    ]);
    assert!(
        run.code == 0
            && run.stdout.contains("Game 2, old v 새 엔진")
            && !run.stdout.contains("Game 3"),
        "{run:?}"
    );
    assert!(scratch.path("setup/home/first").exists() && scratch.path("setup/second").exists());
    let log = scratch.read("talk.log");
    for line in [
        "새 엔진 < INFO timeout_turn 70000",
        "새 엔진 < INFO timeout_match 0",
        "새 엔진 < INFO thread_num 2",
        "old < INFO timeout_match 90500",
        "old < INFO thread_num 1",
        "old < INFO rule 4",
        "old < TURN 8,8",
    ] {
        assert!(log.contains(line), "{line}");
    }
}

#[test]
fn engines_of_one_name_are_told_apart() {
    let scratch = Scratch::new();
    let names = |engines: &[&str]| scratch.play(engines, "--draw-after 1").each("black").join("|");
    assert_eq!(names(&["", "name=A"]), "A|A #2");
    assert_eq!(names(&["", "name=A version=2.1"]), "A 1|A 2.1");
    assert!(names(&["about=", ""]).starts_with("matches-"), "it goes by its file");
}

#[test]
fn bad_flags_are_refused_with_the_cause() {
    let scratch = Scratch::new();
    for (flags, words) in [
        ("--games 0", "'--games <N>': \"0\" is not a number from 1"),
        ("--move-time 0", "0 is too short"),
        ("--move-time nan", "is not a time"),
        ("--game-time 1e30", "is not a time"),
        ("--increment 1", "needs a game-time"),
        ("--rule 2", "--rule"),
        ("--rule six-in-a-row", "the protocol has no number for the six-in-a-row rule"),
        ("--size 4", "--size"),
        ("--shard 0/2", "is not a number from 1 to 2"),
        ("--shard 3", "is not like 1/4"),
        ("--sprt 10,0", "the lower first"),
        ("--sprt 0,5 --shard 1/2", "give --sprt to omok rate"),
        ("--alpha 0.1", "need sprt, such as --sprt 0,10"),
        ("--opening rif", "only for swap2; give such openings in a file, with --openings"),
        ("--opening swap2 --seed 1", "leave out openings and seed"),
        ("--set 3:name=C", "--set 3:name=C: there is no such engine"),
        ("--set 2:depth=1", "\"depth\" is not a setting here"),
        ("--set 1:name=C --set 2:name=C", "two engines have the name C"),
        ("--set 1:folder=missing", "there is no folder"),
        ("-o games.psq", "saved as .sgf or .jsonl"),
        ("-o same --log same", "name the same file"),
    ] {
        assert_refused(&scratch.try_match(&["", ""], flags), words);
    }
    assert_refused(&scratch.try_match(&[""], ""), "two engines or more");
    assert_refused(&scratch.try_match(&[""; 3], "--sprt 0,5"), "compares two engines");
    assert_refused(&scratch.run(&["match", "--engine", "a 'b"]), "a quote that is not closed");
    assert_refused(&scratch.run(&["match", "--set", "info.a=1\nEND"]), "a value on one line");
}

#[test]
fn a_bad_file_is_refused_with_the_line() {
    let scratch = Scratch::new();
    for (content, words) in [
        ("games = 2\nrule = renju", "a.toml: line 2: this is not TOML"),
        ("\n\ngame = 2", "line 3: \"game\" is not a setting here"),
        ("games = 2.5", "line 1: games: \"2.5\" is not a number"),
        ("games = [2]", "line 1: games: this must be text"),
        ("[engine]\ncommand = 'a'", "needs a heading [[engine]]"),
        ("[[engines]]\ncommand = 'a'", "line 1: each engine needs a heading [[engine]]"),
        ("[[engine]]\nname = 'a'", "and a command under it"),
        ("[[engine]]\ncommand = 'a'\nrule = 'renju'", "line 3: \"rule\" is not a setting here"),
    ] {
        scratch.write("a.toml", content);
        assert_refused(&scratch.run(&["match", "--config", "a.toml"]), words);
    }
}

#[test]
fn gomocups_numbers_name_rules() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "rule = 9");
    for (flags, rule) in
        [("--rule 0", "freestyle"), ("--rule 4", "renju"), ("--config a.toml", "caro")]
    {
        scratch.play_and_audit(&["", ""], &format!("--draw-after 1 {flags}"));
        assert_eq!(scratch.records("audited.sgf")[0].rule().unwrap().name(), rule);
    }
}

/// A setting that a layer forgot to carry over would be dropped in silence.
#[test]
fn every_setting_comes_through_serde_a_file_and_an_overlay() {
    use omok_match::Config;
    let settings = serde_json::json!({
        "rule": 4, "size": 19, "games": 6, "gauntlet": true, "concurrency": 2, "shard": "1/2", "draw-after": 9,
        "openings": "book", "opening": "swap2", "seed": 5, "opening-moves": 3, "origin": "top", "folder": "in",
        "move-time": 0.25, "game-time": "90s", "increment": "5ms", "tolerance": 0, "start-time": 9, "memory": 7,
        "sprt": "0,5", "sprt-model": "normalized", "alpha": 0.1, "beta": 0.2,
    });
    let direct = format!("{:?}", serde_json::from_value::<Config>(settings.clone()).unwrap());
    assert_eq!(direct.matches("None").count(), 1, "only the log is unset: {direct}");
    let lines =
        settings.as_object().unwrap().iter().map(|(key, value)| format!("{key} = {value}\n"));
    let from_file =
        Config::from_toml(String::from_iter(lines).as_bytes(), "a.toml".as_ref()).unwrap();
    assert_eq!(format!("{from_file:?}"), direct);
    assert!(serde_json::from_str::<Config>(r#"{"game": 2}"#).is_err());
}
