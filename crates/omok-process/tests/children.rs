//! Real children, written in shell.
#![cfg(unix)]

use std::{process::Stdio, thread, time::Duration};

use omok_process::{End, Launch};

const AMPLE: Duration = Duration::from_secs(60);

fn shell(script: &str) -> Launch {
    Launch::new("sh").args(["-c", script])
}

#[test]
fn a_run_gives_both_outputs_and_the_status() {
    let output = shell("echo $A; echo e >&2; exit 3").env("A", "o").run(Stdio::null(), AMPLE);
    let output = output.unwrap();
    assert!(matches!(output.end, End::Exited(status) if status.code() == Some(3)));
    assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"o\n"[..], &b"e\n"[..]));
}

#[test]
fn time_and_output_are_limited() {
    let slow = shell("sleep 600").run(Stdio::null(), Duration::from_millis(50)).unwrap();
    assert_eq!(slow.end, End::TimedOut);
    let loud = shell("yes").output_limit(100).run(Stdio::null(), AMPLE).unwrap();
    assert_eq!((loud.end, loud.stdout.len()), (End::Flooded, 100));
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_of_a_grandchild_counts() {
    let greedy = shell("head -c 200000000 /dev/zero | tail | sleep 600").memory_limit(20 << 20);
    assert_eq!(greedy.run(Stdio::null(), AMPLE).unwrap().end, End::OutOfMemory);
}

#[test]
fn a_child_answers_lines_and_outlives_the_thread_that_started_it() {
    let echo = shell("read a; printf '%s\\r\\n' \"$a\"; read b; echo last");
    let mut child = thread::spawn(move || echo.start().unwrap()).join().unwrap();
    child.send_line("one").unwrap();
    assert_eq!(child.read_line(AMPLE).unwrap().unwrap(), "one");
    assert_eq!(child.read_line(Duration::from_millis(20)).unwrap(), Err(End::TimedOut));
    child.send_line("two").unwrap();
    assert_eq!(child.read_line(AMPLE).unwrap().unwrap(), "last");
    assert!(matches!(child.read_line(AMPLE).unwrap(), Err(End::Exited(_))));
}
