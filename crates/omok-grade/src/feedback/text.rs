use omok::Language;

use super::{
    drawing,
    excerpt::{self, SHOWN_LINES, SHOWN_WIDTH},
    layout::{padded, wrapped},
    outcome::{Feedback, Outcome},
};
use crate::{
    Kind, Mistake,
    evidence::Evidence,
    words::{self, Label},
};

const LABEL_WIDTH: usize = 10;
const SHOWN_COMPILER_LINES: usize = 60;

impl Feedback {
    /// The verdict as a sentence.
    pub fn headline(&self, language: Language) -> String {
        match &self.outcome {
            Outcome::Graded(report) => words::verdict(report, language),
            Outcome::CompileError(_) => Label::CompileError.say(language),
            Outcome::Error(reason) => reason.clone(),
        }
    }

    /// The whole report, but for the [repairs](crate::Source::repairs). It quotes the solution's
    /// output as it is, so escape that for a terminal or a page.
    pub fn text(&self, language: Language) -> String {
        let mut head = vec![self.headline(language)];
        if let Outcome::CompileError(message) = &self.outcome {
            head.extend(
                excerpt::start_of(message, SHOWN_COMPILER_LINES).into_iter().map(String::from),
            );
        }
        let mut blocks = vec![head];
        for note in self.remarks() {
            let label = Label::Note.say(language);
            blocks.push(wrapped(&format!("{label} {}.", words::note(&note, language)), "", ""));
        }
        let mut is_glossed = false;
        for (number, mistake) in (1..).zip(self.mistakes()) {
            let evidence = self.evidence(mistake);
            let plain = words::summary(&evidence, language);
            let summary = if is_glossed { plain.clone() } else { words::with_gloss(&plain) };
            is_glossed |= summary != plain;
            let title = mistake.kind().heading(language);
            blocks.push([vec![format!("{number}. {title}")], wrapped(&summary, "", "")].concat());
            blocks.push(conditions(mistake, language));
            blocks.push(picture(mistake, language));
            blocks.push(self.facts(&evidence, language));
            blocks.push(wrapped(&words::advice(&evidence, language), "", ""));
            blocks.push(self.hint(mistake, language));
            let lines = mistake.input().lines().map(String::from);
            blocks.push([Label::PasteThis.say(language)].into_iter().chain(lines).collect());
        }
        if self.report().is_some_and(|report| !report.is_complete()) {
            blocks.push(wrapped(&Label::StoppedEarly.say(language), "", ""));
        }
        blocks.retain(|block| !block.is_empty());
        Vec::from_iter(blocks.iter().map(|block| block.join("\n") + "\n")).join("\n")
    }

    fn hint(&self, mistake: &Mistake, language: Language) -> Vec<String> {
        let (lines, source) = (mistake.suspect_lines(), self.source.as_ref());
        let quoted = lines.iter().map(|&line| {
            let code = source.and_then(|source| source.line(line)).unwrap_or_default();
            format!("  {}", words::at_line(line, excerpt::first_chars(code, SHOWN_WIDTH), language))
        });
        let heading = lines.first().map(|_| words::hint(lines.len(), language));
        heading.iter().flat_map(|heading| wrapped(heading, "", "")).chain(quoted).collect()
    }

    /// The right output, the solution's, and its error.
    fn facts(&self, evidence: &Evidence, language: Language) -> Vec<String> {
        let (run, expected) = (evidence.mistake.run(), evidence.mistake.output());
        let owned = |lines: Vec<&str>| Vec::from_iter(lines.into_iter().map(String::from));
        let mut got = owned(excerpt::start_of(run.stdout(), SHOWN_LINES));
        if got.is_empty() {
            got.push(Label::Nothing.say(language));
        }
        got.extend(
            words::ending(run.ending(), self.time_limit, language).map(|e| format!("({e})")),
        );
        let quoted = |message: &str, line: Option<usize>| {
            let code = line.zip(self.source.as_ref()).and_then(|(line, source)| {
                Some(words::at_line(line, source.line(line)?, language))
            });
            let lines = [message].into_iter().chain(code.as_deref());
            owned(lines.map(|line| excerpt::first_chars(line, SHOWN_WIDTH)).collect())
        };
        let mut rows = vec![
            (Label::Expected.say(language), owned(expected.lines().collect())),
            (Label::Got.say(language), got),
            match &evidence.fault {
                Some(fault) => (Label::Error.say(language), quoted(&fault.message, fault.line)),
                None => (Label::Stderr.say(language), owned(excerpt::end_of(run.stderr()))),
            },
        ];
        let blamed = evidence.fault.as_ref().and_then(|fault| fault.line);
        for &(warning, line) in &evidence.warnings {
            let message = warning.rsplit("warning: ").next().unwrap_or(warning);
            rows.push((
                Label::Warning.say(language),
                quoted(message, line.filter(|&line| Some(line) != blamed)),
            ));
        }
        let labelled = |(label, lines): (String, Vec<String>)| {
            let labels = [label].into_iter().chain(std::iter::repeat(String::new()));
            labels.zip(lines).map(|(label, line)| padded(&label, LABEL_WIDTH) + &line)
        };
        rows.into_iter().flat_map(labelled).collect()
    }
}

fn conditions(mistake: &Mistake, language: Language) -> Vec<String> {
    let conditions = words::conditions(mistake, language);
    let heading = conditions.first().map(|_| Label::Conditions.say(language));
    heading.into_iter().chain(conditions.iter().flat_map(|c| wrapped(c, "  - ", "    "))).collect()
}

fn picture(mistake: &Mistake, language: Language) -> Vec<String> {
    // The stones of one board have no part in these.
    if matches!(mistake.kind(), Kind::InputOutput | Kind::SeveralBoards) {
        return Vec::new();
    } else if mistake.board().occupied().is_empty() {
        return vec![Label::EmptyBoard.say(language)];
    }
    let mut panels = vec![(Label::Fails.say(language), mistake.board())];
    panels.extend(mistake.passing_board().map(|board| (Label::Passes.say(language), board)));
    [drawing::boards(&panels), vec![Label::Legend.say(language)]].concat()
}
