//! Runs the manual's `console` and `sh` blocks, sees that something runs its other examples, and
//! follows its links.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{Scratch, project};

fn pages() -> Vec<PathBuf> {
    let folders = ["", "docs", "bindings/js", "bindings/python"];
    let files = folders.into_iter().flat_map(|folder| fs::read_dir(project(folder)).unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// The pages whose examples are promised to work.
fn manual() -> impl Iterator<Item = PathBuf> {
    let others = ["CHANGELOG.md", "CONTRIBUTING.md"];
    pages().into_iter().filter(move |page| !others.iter().any(|other| page.ends_with(other)))
}

/// The language and the text of each fenced block.
fn blocks(page: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    blocks.map(|(language, text)| (language.into(), text.into())).collect()
}

#[test]
fn every_block_is_of_a_kind_that_some_test_runs() {
    for page in manual() {
        for (language, text) in blocks(&page) {
            let is_run = match language.as_str() {
                // Here, by the Python package's tests and by the JavaScript package's. Text is no code.
                "console" | "sh" | "pycon" | "js" | "text" => true,
                // As a doctest of the crate `omok`.
                "rust" => page == Path::new(&project("README.md")),
                // By tests/matches/real.rs.
                "toml" => {
                    text == fs::read_to_string(project("examples/engines/match.toml")).unwrap()
                }
                "powershell" => page.ends_with(INSTALLING),
                _ => false,
            };
            assert!(is_run, "{}: nothing runs this `{language}` block:\n{text}", page.display());
        }
    }
}

/// Its examples need the release files, which `.ci/release` builds and tries.
const INSTALLING: &str = "install.md";

fn copy_into(scratch: &Scratch, name: &str) {
    match fs::read_dir(project(name)) {
        Ok(files) => files.for_each(|file| {
            copy_into(scratch, &format!("{name}/{}", file.unwrap().file_name().display()))
        }),
        Err(_) => _ = scratch.write(name, fs::read(project(name)).unwrap()),
    }
}

/// Splits at spaces, except within quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split(['"', '\'']).enumerate();
    parts
        .flat_map(
            |(index, part)| {
                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}

/// Runs `omok ...`, `omok ... < FILE`, `omok ... | omok ...` or `echo TEXT | omok ...`.
fn output_of(scratch: &Scratch, command: &str) -> String {
    let mut words = words(command);
    // A command to grade may be omok itself, which need not be on the PATH.
    if let Some(at) = words.windows(2).position(|pair| pair == ["--", "omok"]) {
        words[at + 1] = env!("CARGO_BIN_EXE_omok");
    }
    let run = match words[..] {
        ["omok", ref args @ .., "<", file] => {
            scratch.pipe(args, fs::read(scratch.path(file)).unwrap())
        }
        ["omok", ref args @ ..] => match args.windows(2).position(|pair| pair == ["|", "omok"]) {
            Some(bar) => scratch.pipe(&args[bar + 2..], scratch.run(&args[..bar]).stdout),
            None => scratch.run(args),
        },
        ["echo", ref rest @ ..] => {
            let bar = rest.windows(2).position(|pair| pair == ["|", "omok"]).expect(command);
            scratch.pipe(&rest[bar + 2..], rest[..bar].join(" ") + "\n")
        }
        _ => panic!("a console block can only run omok: {command}"),
    };
    assert!(run.code < 2, "{command}: {}", run.stderr);
    run.stdout
}

/// An expected line `...` stands for any lines.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        ([line, rest @ ..], [other, others @ ..]) => {
            line.trim_end() == other.trim_end() && matches(rest, others)
        }
        _ => expected.is_empty() && found.is_empty(),
    }
}

/// Whether the command grades a source file or starts Python, and so needs that language's tools.
fn needs_toolchain(command: &str) -> bool {
    command.starts_with("omok grade") && !command.contains(" -- omok ")
        || command.contains("python3")
}

/// Checks each block that needs another toolchain, or each that does not, and counts its commands.
fn check_examples(with_toolchain: bool) -> usize {
    let mut commands = 0;
    for page in manual() {
        let scratch = Scratch::new();
        copy_into(&scratch, "examples");
        for (_, block) in blocks(&page).into_iter().filter(|(language, _)| language == "console") {
            let block = block.replace("\\\n", "");
            let examples = block.strip_prefix("$ ").expect(&block).split("\n$ ");
            if examples.clone().any(|example| example.lines().take(1).any(needs_toolchain))
                != with_toolchain
            {
                continue;
            }
            for example in examples {
                let lines = Vec::from_iter(example.lines());
                let found = output_of(&scratch, lines[0]);
                assert!(
                    matches(&lines[1..], &Vec::from_iter(found.lines())),
                    "{}: {}\n{found}",
                    page.display(),
                    lines[0]
                );
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn console_examples_print_what_they_show() {
    let commands = check_examples(false);
    assert!(commands >= 5, "only {commands} examples were found");
}

#[test]
#[ignore = "needs Python"]
fn examples_with_python_print_what_they_show() {
    let commands = check_examples(true);
    assert!(commands >= 3, "only {commands} examples were found");
}

/// What the `sh` blocks take for granted: the reader's own files, and stand-ins for others' programs.
#[cfg(unix)]
fn reader_s_folder() -> Scratch {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    copy_into(&scratch, "examples");
    copy_into(&scratch, "docs/images");
    for (name, source) in [
        ("main.py", "solutions/correct.py"),
        ("class/kim.py", "solutions/correct.py"),
        ("openings.txt", "engines/openings.txt"),
        ("match.toml", "engines/match.toml"),
        ("tiny.py", "engines/tiny.py"),
    ] {
        scratch.write(name, fs::read(project(&format!("examples/{source}"))).unwrap());
    }
    // A test has no verdict from a book so short that its games repeat.
    let opening =
        |index: i32| format!("{},{}, {},3\n", index % 5 - 2, index / 5 % 5 - 2, index / 25 - 5);
    scratch.write("book.txt", String::from_iter((0..275).map(opening)));
    for (name, script) in [
        ("new", "exec python3 tiny.py"),
        // It is much weaker, so that a test between the two soon ends.
        ("old", r#"exec python3 -c "$(sed 's/= max(/= min(/' tiny.py)""#),
        ("bin/ruby", "exec omok judge"),
        (
            "bin/oj",
            r#"for board in "$3"/001*.in; do $5 <"$board" | cmp - "${board%.in}.out"; done"#,
        ),
        ("bin/sbatch", r#"for id in 1 2; do SLURM_ARRAY_TASK_ID=$id sh -c "$3"; done"#),
    ] {
        scratch.write(name, format!("#!/bin/sh -e\n{script}\n"));
        fs::set_permissions(scratch.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_omok"), scratch.path("bin/omok")).unwrap();
    scratch
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python and Dask"]
fn shell_examples_succeed() {
    // These install or build. The steps of `.ci/run` run the manual's `cargo run` and `cargo test`.
    let builds = ["cargo ", "pip install ", "npm ", "web/build"];
    let mut commands = 0;
    for page in manual().filter(|page| !page.ends_with(INSTALLING)) {
        let scratch = reader_s_folder();
        let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
        for (_, block) in blocks(&page).into_iter().filter(|(language, _)| language == "sh") {
            let block = block.replace("\\\n", "");
            for line in block.lines().filter(|line| !builds.iter().any(|word| line.contains(word)))
            {
                let output = std::process::Command::new("bash")
                    .args(["-o", "pipefail", "-c", line])
                    .current_dir(scratch.path(""))
                    .env("PATH", &path)
                    .output()
                    .unwrap();
                let said = [output.stdout, output.stderr].concat();
                let said = String::from_utf8_lossy(&said);
                assert!(output.status.success(), "{}: {line}\n{said}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands >= 10, "only {commands} examples were found");
}

/// They name files that only the reader has, so they are read as far as a `--help` at their end.
#[test]
fn the_examples_in_help_have_flags_that_exist() {
    let (scratch, mut examples) = (Scratch::new(), 0);
    for command in crate::commands::COMMANDS {
        let help = scratch.command(&[command, "--help"]).env("COLUMNS", "200").output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        for example in help.lines().filter_map(|line| line.strip_prefix("  omok ")) {
            let words =
                words(example).into_iter().take_while(|word| ![">", "|", "--"].contains(word));
            let run = scratch.run(&Vec::from_iter(words.chain(["--help"])));
            assert_eq!(run.code, 0, "omok {example}: {}", run.stderr);
            examples += 1;
        }
    }
    assert!(examples >= 10, "only {examples} examples were found");
}

/// The part after `#` that leads to each heading of a page, as GitHub makes it.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    let is_dropped = |c: char| !c.is_alphanumeric() && !"-_ ".contains(c);
    headings.map(|(_, title)| title.replace(is_dropped, "").replace(' ', "-")).collect()
}

#[test]
fn links_lead_to_files_and_headings() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(
                target.exists()
                    && (anchor.is_empty() || anchors(&target).iter().any(|other| other == anchor)),
                "{}: {link}",
                page.display()
            );
        }
    }
}
