//! Finds the one position that the arguments ask about.

use std::num::NonZero;

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::{Labels, Language};
use omok_explain::Position;
use omok_formats::input;

use super::Args;
use crate::{
    commands::solve::words::turn_guessed,
    files,
    positions::{self, Content, Item},
    status::Status,
    terminal,
};

pub struct Subject {
    pub position: Position,
    /// Those that a board was printed with.
    pub labels: Option<Labels>,
    /// A finding if the position is the end of a bad record.
    pub status: Status,
}

pub fn read(args: &Args, language: Language) -> Result<Subject> {
    let (label, items) =
        positions::read(&args.input, args.reading.options(), args.symbols.stones(), language)?;
    let Item { file, content } = choose(items, &label, args).context(label.clone())?;
    let place = files::label(&file).to_owned();
    match &content {
        // --game counts through a whole archive, and an audit within each member.
        Content::Game(entry, _) if place != label => {
            terminal::note(format_args!("this is {place}, game {}", entry.game))
        }
        Content::Board { .. } if place != label => {
            terminal::note(format_args!("this is a board of {place}"))
        }
        Content::Game(..) | Content::Board { .. } | Content::Fault(_) => {}
    }
    subject(content, &place, args, language).context(place)
}

/// The item of `--game`. If the input breaks off before it, the damage is the error.
fn choose(mut items: impl Iterator<Item = Item>, label: &str, args: &Args) -> Result<Item> {
    let wanted = args.game.map_or(1, NonZero::get);
    let Some((passed, item)) = (1..=wanted).zip(items.by_ref()).last() else {
        bail!("there is no board or record of that name")
    };
    let (noun, damage) = match &item.content {
        Content::Fault(_) => return Ok(item),
        Content::Board { .. } => ("board", None),
        Content::Game(entry, _) => ("game", entry.damage()),
    };
    if passed < wanted {
        let damage = damage
            .map(|error| format!(", and is damaged: {}", error.message(args.lang.language())));
        bail!("there is no {noun} {wanted}; the last is {passed}{}", damage.unwrap_or_default());
    }
    if args.game.is_none() {
        let mut later = items.peekable();
        let has_more = later.peek().is_some();
        // A later line may show that the first board was misread.
        let mut same_file = later.take_while(|other| noun == "board" && other.file == item.file);
        if let Some(fault) = same_file.find(|other| matches!(other.content, Content::Fault(_))) {
            return Ok(fault);
        } else if has_more {
            terminal::note(format_args!(
                "{label} holds more than one {noun}; this is the first, and --{noun} N picks another"
            ));
        }
    }
    Ok(item)
}

fn subject(content: Content, place: &str, args: &Args, language: Language) -> Result<Subject> {
    let warn = |warning: String| terminal::warn(format_args!("{place}: {warning}"));
    let (entry, format) = match content {
        Content::Fault(message) => bail!(message),
        Content::Game(entry, format) => (entry, format),
        Content::Board { board, labels, warnings } => {
            ensure!(args.moves.is_none(), "this is a board, which has no moves for --move");
            warnings.into_iter().for_each(warn);
            if (args.solve || args.defences) && args.turn.is_none() {
                turn_guessed(&board, language).into_iter().for_each(warn);
            }
            let position = Position::from_board(&board, args.rule.unwrap_or_default());
            return Ok(Subject { position, labels, status: Status::Done });
        }
    };
    entry.warnings.iter().for_each(|warning| warn(warning.message(language)));
    let record = entry.record.map_err(|error| anyhow!(error.message(language)))?;
    let audit = record.audit(args.rule);
    let moves = args.moves.unwrap_or(audit.moves());
    ensure!(moves <= audit.moves(), "there is no move {moves}; the last is {}", audit.moves());
    let is_at_end = audit.at().is_some_and(|at| moves >= at);
    if let Some(slip) = input::slip(format, &audit).filter(|_| is_at_end && args.game.is_none()) {
        bail!(slip.message(language));
    }
    let status =
        if is_at_end && audit.status().is_finding() { Status::Finding } else { Status::Done };
    Ok(Subject { position: Position::from_record(&record, args.rule, moves), labels: None, status })
}
