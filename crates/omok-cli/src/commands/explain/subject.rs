//! Finds the one position that the arguments ask about.

use std::num::NonZero;

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::{Labels, Language};
use omok_explain::Position;
use omok_formats::input::Form;

use super::args::Args;
use crate::{
    input::items::{self, Content, Item},
    output::terminal,
    status::Status,
    words::{games::label, input as words, solve::turn_guessed},
};

pub struct Subject {
    pub position: Position,
    /// Those that a board was printed with.
    pub labels: Option<Labels>,
    /// A finding if the position is the end of a bad record.
    pub status: Status,
}

pub fn read(args: &Args, language: Language) -> Result<Subject> {
    let items = items::read(&args.inputs, args.reading.options(args.rule), language);
    let Item { file, content } = choose(items, args, language)?;
    let place = label(&file).to_owned();
    // --game counts through a whole folder or archive, and an audit within each file.
    let is_named = ["-", "argument"].contains(&&*file)
        || args.inputs.iter().any(|input| input.as_os_str() == &*file);
    match content {
        Content::Fault(message) => bail!(message),
        Content::Game(ref entry) if !is_named => {
            terminal::note(format_args!("this is {place}, game {}", entry.game))
        }
        Content::Board(..) if !is_named => {
            terminal::note(format_args!("this is a board of {place}"))
        }
        Content::Game(_) | Content::Board(..) => {}
    }
    subject(content, &place, args, language).context(place)
}

/// The item of `--game`. If the input breaks off before it, the damage is the error.
fn choose(mut items: impl Iterator<Item = Item>, args: &Args, language: Language) -> Result<Item> {
    let wanted = args.game.map_or(1, NonZero::get);
    let Some((passed, item)) = (1..=wanted).zip(items.by_ref()).last() else {
        bail!(words::nothing_found(language))
    };
    let (noun, damage) = match &item.content {
        Content::Fault(_) => return Ok(item),
        Content::Board(..) => ("board", None),
        Content::Game(entry) => ("game", entry.damage()),
    };
    let label = label(&item.file);
    if passed < wanted {
        let damage =
            damage.map(|error| format!(", and is damaged: {}", words::error(error, language)));
        bail!(
            "{label}: there is no {noun} {wanted}; the last is {passed}{}",
            damage.unwrap_or_default()
        );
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
                "the input holds more than one {noun}; this is the first, and --{noun} N picks another"
            ));
        }
    }
    Ok(item)
}

fn subject(content: Content, place: &str, args: &Args, language: Language) -> Result<Subject> {
    let warn = |warning: String| terminal::warn(format_args!("{place}: {warning}"));
    let entry = match content {
        Content::Fault(message) => bail!(message),
        Content::Game(entry) => entry,
        Content::Board(board, labels, rule) => {
            ensure!(args.moves.is_none(), "this is a board, which has no moves for --move");
            if (args.solve || args.defences) && args.turn.is_none() {
                turn_guessed(&board, language).into_iter().for_each(warn);
            }
            let position = Position::from_board(&board, args.rule.or(rule).unwrap_or_default());
            return Ok(Subject { position, labels, status: Status::Done });
        }
    };
    entry.warnings.iter().for_each(|warning| warn(words::error(warning, language)));
    let record = entry.record.as_ref().map_err(|error| anyhow!(words::error(error, language)))?;
    let audit = record.audit(args.rule);
    let moves = args.moves.unwrap_or(audit.moves());
    ensure!(moves <= audit.moves(), "there is no move {moves}; the last is {}", audit.moves());
    let is_at_end = audit.at().is_some_and(|at| moves >= at);
    let is_typed = entry.form.is_some_and(Form::is_typed) && args.game.is_none();
    if let Some(slip) = entry.impossible(&audit).filter(|_| is_at_end && is_typed) {
        bail!(words::error(&slip, language));
    }
    let status =
        if is_at_end && audit.status().is_finding() { Status::Finding } else { Status::Done };
    Ok(Subject { position: Position::from_record(record, args.rule, moves), labels: None, status })
}
