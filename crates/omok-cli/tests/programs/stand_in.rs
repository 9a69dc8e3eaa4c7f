//! What this program does when it is started under another name.

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
    process::{self, Command},
    thread,
    time::Duration,
};

use omok::{Answer, Rule};
use omok_formats::boards::BoardReader;

/// Returns if the name is none of the stand-ins'.
pub fn act_by_name() {
    let own = env::current_exe().unwrap();
    let folder = own.parent().unwrap();
    let arguments = Vec::from_iter(env::args().skip(1));
    match own.file_stem().unwrap().to_str().unwrap() {
        "right" => answer(Rule::Standard),
        "overline" => answer(Rule::Freestyle),
        "abort" => process::abort(),
        "parent" => {
            Command::new(folder.join("child")).spawn().unwrap().wait().unwrap();
        }
        "child" => outlive(folder),
        "javac" | "java" | "python" | "python3" => tool(&own, &arguments),
        _ => return,
    }
    process::exit(0)
}

/// With the line ends that a C program has on Windows.
fn answer(rule: Rule) {
    let board = BoardReader::new(io::stdin()).next().unwrap().unwrap();
    print!("{}", Answer(board.judge(rule).winner()).to_string().replace('\n', "\r\n"));
}

/// Leaves a sign if it is still alive when the test writes `go`.
fn outlive(folder: &Path) {
    fs::write(folder.join("started"), "").unwrap();
    for _ in 0..1200 {
        if folder.join("go").exists() {
            return fs::write(folder.join("survived"), "").unwrap();
        }
        thread::sleep(Duration::from_millis(50));
    }
}

/// Passes a probe and notes it. Any build fails with a message that names the tool's folder.
fn tool(own: &Path, arguments: &[String]) {
    let folder = own.parent().unwrap();
    if folder.ends_with("WindowsApps") {
        eprintln!(
            "Python was not found; run without arguments to install from the Microsoft Store"
        );
        process::exit(9009);
    }
    if arguments.last().unwrap().ends_with("-version") || arguments[0] == "-c" {
        let log = fs::File::options().create(true).append(true).open(own.with_extension("probes"));
        return log.unwrap().write_all(b".").unwrap();
    }
    eprintln!("built in {}", folder.display().to_string().replace('\\', "/"));
    process::exit(1);
}
