//! `omok solve --check`: saved proofs, checked again.

use std::{
    io::{self, Write},
    ops::ControlFlow,
};

use anyhow::{Result, anyhow};
use omok::{
    Language,
    solve::{Proof, ProofFault},
};
use omok_formats::records::Entry;
use serde::Serialize;

use super::{Args, Format, words};
use crate::{
    files, parallel,
    positions::{self, Content, Item},
    status::Status,
    stream, terminal,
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
    let items = files::Input::paths(&args.inputs).into_iter().flat_map(|path| {
        let read = positions::read(path, args.reading.options(), args.symbols.stones(), language);
        let items: Box<dyn Iterator<Item = Result<Item>> + Send> = match read {
            Ok((label, items)) => {
                let mut items = items.map(Ok).peekable();
                let is_empty = items.peek().is_none();
                let nothing =
                    is_empty.then(|| Err(anyhow!("{label}: there is no file of that name")));
                Box::new(items.chain(nothing))
            }
            Err(error) => Box::new([Err(error)].into_iter()),
        };
        items
    });
    let work = |(): &mut (), item: Result<Item>| match item? {
        Item { content: Content::Game(entry, _), file } => {
            check(file, *entry, args.format, language)
        }
        Item { content: Content::Fault(why), file } => {
            Err(anyhow!("{}: {why}", files::label(&file)))
        }
        Item { file, .. } => Err(anyhow!("{}: this is a board, not a proof", files::label(&file))),
    };
    let mut status = Status::Done;
    let end = parallel::in_order(args.threads.count(), items, work, |checked| {
        let Checked { warnings, text, status: own } = checked.unwrap_or_else(|error| {
            terminal::error(format_args!("{error:#}"));
            Checked { warnings: Vec::new(), text: Vec::new(), status: Status::Trouble }
        });
        warnings.into_iter().for_each(terminal::warn);
        status = status.max(own);
        io::stdout().write_all(&text).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    match end.break_value() {
        // A proof that has not been checked must not pass for one that holds.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Status::Trouble),
        Some(error) => Err(error.into()),
        None => Ok(status),
    }
}

fn check(file: String, entry: Entry, format: Format, language: Language) -> Result<Checked> {
    let place = words::place(&file, entry.game as usize, language);
    let warnings = entry.warnings.iter().map(|warning| warning.message(language));
    let warnings = warnings.map(|warning| format!("{place}: {warning}")).collect();
    let record = entry.record.map_err(|error| anyhow!("{place}: {}", error.message(language)))?;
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
        stream::write_json_line(&row, &mut text);
    } else {
        writeln!(text, "{}: {}", terminal::harmless(&place), words::verdict(&verdict, language))?;
    }
    Ok(Checked { warnings, text, status })
}
