//! `omok grade` on small native programs, which need no shell or compiler, and so run on any system.

mod stand_in;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::PathBuf,
    thread,
    time::Duration,
};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use support::Scratch;

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() {
    stand_in::act_by_name();
    let mut trials = trials![
        a_program_may_print_crlf,
        a_crash_is_a_verdict,
        a_timeout_ends_the_children_too,
        a_jdk_is_found_on_the_path_then_by_java_home_then_where_ides_put_it,
        a_class_probes_each_tool_once,
    ];
    if cfg!(windows) {
        trials.extend(trials![the_stores_python_is_named_and_passed_over]);
    }
    // A file that one thread is copying cannot be started while another's child has it open.
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials)
        .exit()
}

/// Puts a stand-in at this path.
fn install(scratch: &Scratch, name: &str) -> String {
    let path = scratch.path(&format!("{name}{EXE_SUFFIX}"));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::copy(env::current_exe().unwrap(), &path).unwrap();
    path.display().to_string()
}

fn grade(scratch: &Scratch, limit: &str, program: &str) -> Value {
    let program = install(scratch, program);
    let run = scratch.run(&["grade", "--format", "json", "--time-limit", limit, "--", &program]);
    let [report] = &run.json_lines()[..] else { panic!("{run:?}") };
    report.clone()
}

/// What `omok grade` prints where only these folders of the scratch folder hold any tools.
fn with_tools(scratch: &Scratch, sources: &[&str], path: &[&str], java_home: &str) -> String {
    let mut command =
        scratch.command(&[&["grade", "--no-sandbox", "--format", "json"], sources].concat());
    for name in ["HOME", "USERPROFILE", "ProgramFiles", "LOCALAPPDATA"] {
        command.env(name, scratch.path("내 [home]"));
    }
    let folders = ["none"].iter().chain(path).map(|name| scratch.path(name));
    command.env("PATH", env::join_paths(folders).unwrap());
    let output = command.env("JAVA_HOME", scratch.path(java_home)).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn install_jdk(scratch: &Scratch, home: &str, version: &str) -> PathBuf {
    install(scratch, &format!("{home}/bin/javac"));
    install(scratch, &format!("{home}/bin/java"));
    scratch.write(&format!("{home}/release"), format!("JAVA_VERSION=\"{version}\"\r\n"));
    scratch.path(home).join("bin")
}

fn a_program_may_print_crlf() {
    let scratch = Scratch::new();
    let report = grade(&scratch, "60", "내 풀이/right");
    assert!(report["verdict"] == "accepted" && report["notes"][0].is_null(), "{report}");
    let report = grade(&scratch, "60", "overline");
    assert_eq!(report["mistakes"][0]["kind"], "overline-wins");
    assert!(report["mistakes"][1].is_null(), "{report}");
}

fn a_crash_is_a_verdict() {
    let mistake = &grade(&Scratch::new(), "60", "abort")["mistakes"][0];
    assert!(mistake["kind"] == "crash" && mistake["ending"] == "crashed", "{mistake}");
}

fn a_timeout_ends_the_children_too() {
    let scratch = Scratch::new();
    install(&scratch, "child");
    // On a busy machine, a short limit may pass before the child has started.
    let has_started = ["0.3", "2", "10"].iter().any(|limit| {
        assert_eq!(grade(&scratch, limit, "parent")["mistakes"][0]["kind"], "timeout");
        scratch.path("started").exists()
    });
    scratch.write("go", "");
    thread::sleep(Duration::from_secs(1));
    assert!(has_started && !scratch.path("survived").exists());
}

fn a_jdk_is_found_on_the_path_then_by_java_home_then_where_ides_put_it() {
    let scratch = Scratch::new();
    scratch.write("A.java", "");
    let expect = |text: &str| {
        let printed = with_tools(&scratch, &["A.java"], &["old", "path/bin"], "java home");
        assert!(printed.contains(text), "{text}: {printed}");
    };
    install(&scratch, "old/java");
    // The other systems have a place for programs that no variable moves.
    if cfg!(target_os = "linux") {
        expect("or set JAVA_HOME");
    }
    for (home, version) in [
        ("내 [home]/.jdks/openjdk-99", "99.0.4"),
        ("내 [home]/.p2/pool/plugins/org.eclipse.justj.openjdk.hotspot.jre.full/jre", "100"),
        ("내 [home]/Programs/Eclipse Adoptium/jdk-101", "101.0.2"),
        ("내 [home]/Programs/IntelliJ IDEA/jbr", "102"),
        ("java home", "17"),
        ("path", "1.8.0_402"),
    ] {
        install_jdk(&scratch, home, version);
        expect(&format!("{home}/bin"));
    }
    // Each compiler's own runtime was taken, though another comes first on the PATH.
    assert!(!scratch.path("old/java.probes").exists());
}

fn a_class_probes_each_tool_once() {
    let scratch = Scratch::new();
    let bin = install_jdk(&scratch, "jdk", "21");
    scratch.write("class/A.java", "").write("class/B.java", "");
    assert!(with_tools(&scratch, &["class"], &[], "jdk").contains("2 error"));
    for name in ["javac.probes", "java.probes"] {
        assert_eq!(fs::read(bin.join(name)).unwrap().len(), 1);
    }
}

fn the_stores_python_is_named_and_passed_over() {
    let scratch = Scratch::new();
    install(scratch.write("a.py", ""), "WindowsApps/python");
    install(&scratch, "WindowsApps/python3");
    let grade = || with_tools(&scratch, &["a.py"], &["WindowsApps", "later"], "none");
    assert!(grade().contains("only opens the Microsoft Store"), "{}", grade());
    for folder in ["내 [home]/Programs/Python/Python313", "later"] {
        install(&scratch, &format!("{folder}/python"));
        assert!(grade().contains(folder), "{}", grade());
    }
}
