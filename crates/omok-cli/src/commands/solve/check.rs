//! `omok solve --check`: saved proofs, checked again.

use std::{io::Write, ops::ControlFlow};

use anyhow::{Result, anyhow, ensure};
use omok::{
    Language,
    solve::{Proof, ProofFault},
};
use omok_formats::records::Entry;
use serde::Serialize;

use super::args::{Args, Format};
use crate::{
    input::items::{self, Content, Item},
    output::{self, terminal},
    status::Status,
    words::{games::label, input, solve as words},
};

#[derive(Serialize)]
struct Row {
    file: String,
    position: u64,
    rule: Option<&'static str>,
    attacker: Option<&'static str>,
    holds: bool,
    reason: Option<String>,
}

/// What there is to say of one proof.
struct Checked {
    warnings: Vec<String>,
    text: Vec<u8>,
    status: Status,
}

pub fn run(args: &Args, language: Language) -> Result<Status> {
    let mut items = items::read(&args.inputs, args.reading.options(None), language).peekable();
    ensure!(items.peek().is_some(), input::nothing_found(language));
    let work = |(): &mut (), Item { file, content }| match content {
        Content::Game(entry) => check(file, *entry, args.format, language),
        Content::Fault(why) => Err(anyhow!(why)),
        Content::Board(..) => Err(anyhow!("{}: this is a board, not a proof", label(&file))),
    };
    let mut status = Status::Done;
    let end = output::in_order(args.threads.count(), items, work, |checked| {
        let Checked { warnings, text, status: own } = checked.unwrap_or_else(|error| {
            terminal::error(format_args!("{error:#}"));
            Checked { warnings: Vec::new(), text: Vec::new(), status: Status::Trouble }
        });
        warnings.into_iter().for_each(terminal::warn);
        status = status.max(own);
        output::stdout().write_all(&text).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    end.break_value().map_or(Ok(status), |error| Err(error.into()))
}

fn check(file: String, entry: Entry, format: Format, language: Language) -> Result<Checked> {
    let place = words::place(&file, entry.game as usize, language);
    let warnings = entry.warnings.iter().map(|warning| input::error(warning, language));
    let warnings = warnings.map(|warning| format!("{place}: {warning}")).collect();
    let record =
        entry.record.map_err(|error| anyhow!("{place}: {}", input::error(&error, language)))?;
    let read = Proof::from_record(&record);
    let verdict =
        read.as_ref().map_err(Clone::clone).and_then(|proof| proof.check().map(|()| proof));
    let status = match &verdict {
        Ok(_) => Status::Done,
        Err(error) if matches!(error.fault(), ProofFault::NotAProof | ProofFault::OtherVersion) => {
            return Err(anyhow!("{place}: {}", error.message(language)));
        }
        Err(_) => Status::Finding,
    };

    let mut text = Vec::new();
    if format == Format::Json {
        let proof = read.as_ref().ok();
        let row = Row {
            file,
            position: entry.game,
            rule: proof.map(|proof| proof.rule().name()),
            attacker: proof.map(|proof| proof.attacker().name()),
            holds: verdict.is_ok(),
            reason: verdict.err().map(|error| error.message(language)),
        };
        output::json_line(&row, &mut text);
    } else {
        writeln!(text, "{}: {}", terminal::harmless(&place), words::verdict(&verdict, language))?;
    }
    Ok(Checked { warnings, text, status })
}
