//! Runs every `console` block of the manual, and follows its links.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{Scratch, project};

fn pages() -> Vec<PathBuf> {
    let files = ["", "docs"].into_iter().flat_map(|folder| fs::read_dir(project(folder)).unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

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

/// Whether the command grades a source file, and so needs that language's tools.
fn needs_toolchain(command: &str) -> bool {
    command.starts_with("omok grade") && !command.contains(" -- omok ")
}

/// Checks each block that needs another toolchain, or each that does not, and counts its commands.
fn check_examples(with_toolchain: bool) -> usize {
    let mut commands = 0;
    for page in pages() {
        let scratch = Scratch::new();
        copy_into(&scratch, "examples");
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```console").skip(1) {
            let examples = block[..block.find("```").unwrap()].split("\n$ ").skip(1);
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
fn grading_examples_print_what_they_show() {
    let commands = check_examples(true);
    assert!(commands >= 3, "only {commands} examples were found");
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
