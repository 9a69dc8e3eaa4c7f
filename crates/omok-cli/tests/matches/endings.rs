//! No process outlives the run, however that ends.

use std::{
    fs,
    process::{Child, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::{Scratch, arguments, strs};

const STUBBORN: &str = "outlives-input ignores-end pulse=engine child=helper";

pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came to this: {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn spawn(scratch: &Scratch, engines: &[&str], flags: &str) -> Child {
    let mut command = scratch.command(&strs(&arguments(engines, flags)));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A process that lives keeps its file growing, for five minutes.
fn assert_all_have_ended(scratch: &Scratch) {
    let sizes = || ["engine", "helper"].map(|name| fs::metadata(scratch.path(name)).unwrap().len());
    wait_until("the engine and its child have ended", || {
        let before = sizes();
        thread::sleep(Duration::from_millis(700));
        sizes() == before
    });
}

/// Leaves a referee in its second game, in which B hangs.
fn stuck_referee(scratch: &Scratch, quirks: &str) -> Child {
    let engine = format!("{STUBBORN} {quirks} fault=hang");
    let referee =
        spawn(scratch, &["says=99,99", &engine], "--log talk.log -o games.sgf --format json");
    wait_until("the second game has begun", || {
        fs::read_to_string(scratch.path("talk.log"))
            .is_ok_and(|log| log.contains("game 2 B < BEGIN"))
    });
    referee
}

#[test]
fn an_engine_and_its_child_end_with_the_match() {
    let scratch = Scratch::new();
    scratch.play(&[STUBBORN, "weak"], "");
    assert_all_have_ended(&scratch);
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn a_child_that_left_its_group_and_outlived_its_parent_ends_too() {
    let scratch = Scratch::new();
    scratch.play(&["pulse=engine child=helper detached fault=exit", "weak"], "");
    assert_all_have_ended(&scratch);
}

#[test]
fn engines_end_when_the_referee_is_killed_outright() {
    let scratch = Scratch::new();
    let mut referee = stuck_referee(&scratch, "");
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_all_have_ended(&scratch);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_engines_and_sums_up_what_was_played() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = Scratch::new();
        let referee =
            stuck_referee(&scratch, if cfg!(target_os = "linux") { "detached" } else { "" });
        kill_process(Pid::from_child(&referee), signal).unwrap();
        let output = referee.wait_with_output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(
            stdout.lines().nth(1).unwrap().starts_with("{\"summary\":{\"games\":1,"),
            "{stdout}"
        );
        assert_eq!(scratch.records("games.sgf").len(), 1);
        assert_all_have_ended(&scratch);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_is_heard_while_nobody_reads_the_output() {
    let scratch = Scratch::new();
    let flags =
        format!("--games 1000000 --draw-after 1 -o games.sgf --set 1:name={}", "A".repeat(30_000));
    let mut referee = spawn(&scratch, &[STUBBORN, ""], &flags);
    // Three such lines are more than a pipe holds.
    wait_until("the pipe is full", || {
        fs::metadata(scratch.path("games.sgf")).is_ok_and(|file| file.len() > 90_000)
    });
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&referee),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(referee.wait().unwrap().code(), Some(130));
    assert_all_have_ended(&scratch);
}

#[test]
fn a_reader_that_leaves_ends_the_match_quietly_and_unfinished() {
    let scratch = Scratch::new();
    let mut referee = spawn(&scratch, &[STUBBORN, "weak"], "--games 1000000 --seed 1");
    drop(referee.stdout.take());
    let output = referee.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(2), &b""[..]));
    assert_all_have_ended(&scratch);
}

#[test]
fn a_match_that_is_saved_goes_on_when_its_reader_leaves() {
    let scratch = Scratch::new();
    let mut referee = spawn(&scratch, &["", "weak"], "--games 20 --seed 1 -o m.sgf");
    drop(referee.stdout.take());
    assert_eq!((referee.wait().unwrap().code(), scratch.records("m.sgf").len()), (Some(0), 20));
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_costs_bounded_memory() {
    crate::at_once(
        &["fault=flood", "fault=endless-line", "fault=flood-errors"],
        |scratch, quirks| {
            let mut referee = spawn(scratch, &[quirks, ""], "");
            wait_until("64 MiB have been read", || scratch.path("flooded").exists());
            let status = fs::read_to_string(format!("/proc/{}/status", referee.id())).unwrap();
            let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next();
            let peak: u64 = peak.unwrap().parse().unwrap();
            referee.kill().unwrap();
            referee.wait().unwrap();
            assert!(peak < 32 << 10, "{quirks}: {peak} KiB");
        },
    );
}
