//! Finds the one position that the arguments ask about.

use std::{
    io::{Cursor, Read},
    num::NonZero,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::{Board, Labels, Language};
use omok_explain::Position;
use omok_formats::{
    input::{self, Input},
    records::{Entry, Format},
};

use super::Args;
use crate::{files, status::Status, terminal};

pub struct Subject {
    pub position: Position,
    /// Those that a board was printed with.
    pub labels: Option<Labels>,
    /// A finding if the position is the end of a bad record.
    pub status: Status,
}

/// One board or game of the input.
struct Item {
    file: String,
    content: Content,
}

enum Content {
    Board {
        board: Box<Board>,
        labels: Option<Labels>,
        warnings: Vec<String>,
    },
    Game(Box<Entry>, Option<Format>),
    /// A fault that ends its file.
    Fault(String),
}

pub fn read(args: &Args, language: Language) -> Result<Subject> {
    let (options, stones) = (args.reading.options(), args.symbols.stones());
    let archive = args.input.ancestors().skip(1).find(|ancestor| ancestor.is_file());
    let (name, source): (_, Box<dyn Read + Send>) =
        match files::typed(&args.input, options, &stones) {
            Some(text) => ("argument".to_owned(), Box::new(Cursor::new(text.to_owned()))),
            None => open(archive.unwrap_or(&args.input))?,
        };
    // An audit names a member of an archive by a path such as `games.zip/round/1.sgf`.
    let inputs = input::files(source, &name, options, stones)
        .filter(|(file, _)| archive.is_none() || Path::new(file) == args.input);
    let label = if archive.is_some() {
        args.input.display().to_string()
    } else {
        files::label(&name).to_owned()
    };
    let items = inputs.flat_map(|(file, input)| {
        items(file, input.map_err(|error| error.message(language)), language)
    });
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

fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    let mut source = files::Input::open(path)?;
    if !source.is_terminal() {
        return Ok((source.name, Box::new(source.file)));
    }
    let end = terminal::END_OF_INPUT;
    terminal::note(format_args!("paste a board or a move string, then press {end}"));
    // A terminal reports its end only once, and the readers may ask again.
    let mut typed = Vec::new();
    source.file.read_to_end(&mut typed).context("cannot read standard input")?;
    Ok((source.name, Box::new(Cursor::new(typed))))
}

fn items(
    file: String,
    input: Result<Input, String>,
    language: Language,
) -> impl Iterator<Item = Item> {
    let contents: Box<dyn Iterator<Item = Content>> = match input {
        Err(message) => Box::new(std::iter::once(Content::Fault(message))),
        Ok(Input::Records { format, entries, .. }) => {
            Box::new(entries.map(move |entry| Content::Game(Box::new(entry), format)))
        }
        Ok(Input::Boards(mut boards)) => {
            // A reader warns once, so a later board needs the warnings of the earlier ones.
            let mut warnings = Vec::new();
            Box::new(std::iter::from_fn(move || {
                let read = boards.next()?;
                warnings
                    .extend(boards.take_warnings().iter().map(|warning| warning.message(language)));
                Some(match read {
                    Ok(board) => Content::Board {
                        board: Box::new(board),
                        labels: boards.labels(),
                        warnings: warnings.clone(),
                    },
                    Err(error) => Content::Fault(error.message(language)),
                })
            }))
        }
    };
    contents.map(move |content| Item { file: file.clone(), content })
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
