//! The result of `omok grade`, as text or JSON.

use std::{io::Write, time::Duration};

use anyhow::Result;
use omok::Rule;
use omok_explain::{Coordinates, Diagram, Language};
use omok_grade::{Ending, Mistake, Report};
use serde::Serialize;

use super::{source::Repair, words};
use crate::terminal::harmless;

/// How many lines of a program's output are shown, and how many characters of each.
const SHOWN_LINES: usize = 8;
const SHOWN_WIDTH: usize = 200;
const SHOWN_COMPILER_LINES: usize = 60;
/// How many characters of a program's output the JSON holds.
const JSON_CHARS: usize = 4096;
/// Sentences are wrapped to this many columns.
const TEXT_WIDTH: usize = 78;

pub enum Outcome {
    /// With the compiler's message.
    CompileError(String),
    Graded(Report),
}

pub struct Grading {
    pub outcome: Outcome,
    pub repairs: Vec<Repair>,
    pub language: Language,
    pub seed: u64,
    pub time_limit: Duration,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    verdict: &'static str,
    mistakes: Vec<JsonMistake<'a>>,
    boards: usize,
    complete: bool,
    seed: u64,
    notes: Vec<String>,
    compiler_message: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonMistake<'a> {
    kind: &'static str,
    board: String,
    expected: String,
    got: &'a str,
    stderr: String,
    ending: &'static str,
    repeats: bool,
    explanation: String,
}

impl Grading {
    fn report(&self) -> Option<&Report> {
        match &self.outcome {
            Outcome::Graded(report) => Some(report),
            Outcome::CompileError(_) => None,
        }
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.report().map_or(&[], Report::mistakes)
    }

    pub fn is_accepted(&self) -> bool {
        self.report().is_some_and(|report| report.mistakes().is_empty())
    }

    pub fn write_json(&self, out: &mut impl Write) -> Result<()> {
        let (verdict, compiler_message) = match &self.outcome {
            Outcome::CompileError(message) => ("compile-error", Some(message.as_str())),
            Outcome::Graded(_) => (if self.is_accepted() { "accepted" } else { "wrong" }, None),
        };
        let mistakes = self.mistakes().iter().map(|mistake| JsonMistake {
            kind: mistake.kind().name(),
            board: mistake.board().to_string(),
            expected: mistake.expected().to_string(),
            got: first_chars(mistake.run().stdout(), JSON_CHARS),
            stderr: end_of(mistake.run().stderr()).join("\n"),
            ending: match mistake.run().ending() {
                Ending::Finished => "finished",
                Ending::TimedOut => "timed-out",
                Ending::Flooded => "flooded",
                _ => "crashed",
            },
            repeats: mistake.repeats(),
            explanation: words::mistake(mistake, self.language).join(" "),
        });
        let report = JsonReport {
            verdict,
            mistakes: mistakes.collect(),
            boards: self.report().map_or(0, Report::boards),
            complete: self.report().is_some_and(Report::is_complete),
            seed: self.seed,
            notes: self
                .repairs
                .iter()
                .map(|&repair| words::repair(repair, self.language))
                .collect(),
            compiler_message,
        };
        serde_json::to_writer(&mut *out, &report)?;
        Ok(writeln!(out)?)
    }

    pub fn write_plain(&self, out: &mut impl Write, colored: bool) -> Result<()> {
        let language = self.language;
        let report = match &self.outcome {
            Outcome::Graded(report) => report,
            Outcome::CompileError(message) => {
                writeln!(out, "{}", words::compile_error(language))?;
                for line in start_of(message, SHOWN_COMPILER_LINES) {
                    writeln!(out, "{}", harmless(line))?;
                }
                return Ok(());
            }
        };
        if self.is_accepted() {
            return Ok(writeln!(out, "{}", words::accepted(report.boards(), language))?);
        }
        writeln!(out, "{}", words::wrong(report.mistakes().len(), language))?;
        for (number, mistake) in (1..).zip(report.mistakes()) {
            let (bold, normal) = if colored { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
            writeln!(out, "\n{bold}{number}. {}{normal}", mistake.kind())?;
            self.write_mistake(out, mistake, colored)?;
        }
        if !report.is_complete() {
            writeln!(out, "\n{}", words::stopped_early(language))?;
        }
        Ok(())
    }

    fn write_mistake(&self, out: &mut impl Write, mistake: &Mistake, colored: bool) -> Result<()> {
        let (language, board, run) = (self.language, mistake.board(), mistake.run());
        let [what, cause] = words::mistake(mistake, language);
        writeln!(out, "{}\n", wrapped(what))?;
        if board.occupied().is_empty() {
            writeln!(out, "{}\n", words::empty_board(language))?;
        } else {
            let diagram = Diagram::new(board)
                .with_coordinates(Coordinates::RowCol)
                .with_lines(board.judge(Rule::Standard).lines());
            let legend = diagram.legend(language).into_iter();
            let legend: Vec<_> =
                legend.map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
            let text = if colored { diagram.colored() } else { diagram.to_string() };
            writeln!(out, "{text}    {}\n", legend.join("   "))?;
        }

        let mut got: Vec<String> =
            start_of(run.stdout(), SHOWN_LINES).into_iter().map(String::from).collect();
        if got.is_empty() {
            got.push(words::pick(language, "(nothing)", "(출력 없음)").into());
        }
        got.extend(
            words::ending(run.ending(), self.time_limit, language).map(|e| format!("({e})")),
        );
        let expected = mistake.expected().to_string();
        // All labels are ten columns wide.
        let labels = words::pick(
            language,
            ["Expected: ", "Got:      ", "Stderr:   "],
            ["정답:     ", "출력:     ", "오류:     "],
        );
        let got = got.iter().map(String::as_str).collect();
        let blocks = [expected.lines().collect(), got, end_of(run.stderr())];
        for (label, lines) in labels.into_iter().zip(blocks) {
            for (index, line) in lines.into_iter().enumerate() {
                writeln!(
                    out,
                    "{}{}",
                    if index == 0 { label } else { "          " },
                    harmless(line)
                )?;
            }
        }
        let advice = if mistake.repeats() { cause } else { words::does_not_repeat(language) };
        Ok(writeln!(out, "\n{}", wrapped(advice))?)
    }
}

fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

fn lines_of(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| first_chars(line.trim_end(), SHOWN_WIDTH));
    lines.filter(|line| !line.is_empty()).collect()
}

fn start_of(text: &str, most_lines: usize) -> Vec<&str> {
    let mut lines = lines_of(text);
    if lines.len() > most_lines {
        lines.splice(most_lines.., ["..."]);
    }
    lines
}

fn end_of(stderr: &str) -> Vec<&str> {
    let mut lines = lines_of(stderr);
    // Node.js and Java list their own functions, which would push out the message.
    let is_runtime = |place: &str| place.contains("node:") || place.starts_with("java.base/");
    lines.retain(|line| !line.trim_start().strip_prefix("at ").is_some_and(is_runtime));
    if lines.len() > SHOWN_LINES {
        lines.splice(..lines.len() - SHOWN_LINES, ["..."]);
    }
    lines
}

/// Breaks our own sentences at spaces. In them, whatever is not ASCII is two columns wide.
fn wrapped(text: &str) -> String {
    let (mut lines, mut used) = (String::new(), 0);
    for word in text.split_whitespace() {
        let width: usize = word.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
        if used > 0 {
            let fits = used + 1 + width <= TEXT_WIDTH;
            lines.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        lines.push_str(word);
        used += width;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_java_trace_keeps_its_message_and_the_programs_own_line() {
        let library =
            "\tat java.base/java.nio.file.Files.newByteChannel(Files.java:380)\n".repeat(12);
        let trace =
            format!("NoSuchFileException: input.txt\n{library}\tat Main.main(Main.java:8)\n");
        assert_eq!(
            end_of(&trace),
            ["NoSuchFileException: input.txt", "\tat Main.main(Main.java:8)"]
        );
    }
}
