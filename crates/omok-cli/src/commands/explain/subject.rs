//! Finds the one position that the arguments ask about.

use std::{
    convert::Infallible,
    io::{Cursor, Read},
    num::NonZero,
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use omok::{Illegal, Record};
use omok_explain::Position;
use omok_formats::{
    input::{self, Input},
    records::{Entry, Format},
};

use super::Args;
use crate::{files, status::Status, terminal};

/// The position, and [`Status::Finding`] if it is the end of a bad record.
pub fn read(args: &Args) -> Result<(Position, Status)> {
    let options = args.reading.options();
    let archive = archive_around(&args.input);
    let (label, input) = match move_string(&args.input) {
        Some(moves) => {
            ("the move string".to_owned(), input::open(Cursor::new(moves.to_owned()), "", options))
        }
        None => {
            let mut source = files::Input::open(archive.unwrap_or(&args.input))?;
            let label = source.label().to_owned();
            if source.is_terminal() {
                let end = terminal::END_OF_INPUT;
                terminal::note(format_args!("paste a board or a move string, then press {end}"));
                // A terminal reports its end only once, and the readers may ask again.
                let mut typed = Vec::new();
                source.file.read_to_end(&mut typed).context("cannot read standard input")?;
                (label, input::open(Cursor::new(typed), "", options))
            } else {
                (label, input::open(source.file, &source.name, options))
            }
        }
    };
    let label = if archive.is_some() { args.input.display().to_string() } else { label };
    input
        .map_err(Into::into)
        .and_then(|input| choose(input, archive.is_some(), &label, args))
        .context(label)
}

/// The file that a path such as `games.zip/round/1.sgf` leads into. An audit names members so.
fn archive_around(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|ancestor| ancestor.is_file())
}

/// The argument itself, if it names no file and reads as moves. `a1.txt` is a missing file.
fn move_string(argument: &Path) -> Option<&str> {
    let text = argument.to_str().filter(|text| *text != "-" && !text.contains(['/', '\\']))?;
    let extension = argument.extension().and_then(|extension| extension.to_str());
    let has_extension = extension.is_some_and(|end| end.chars().all(|c| c.is_ascii_alphabetic()));
    let reads_as_moves = Format::detect(text.as_bytes(), "") == Some(Format::Moves);
    (reads_as_moves && !has_extension && !argument.exists()).then_some(text)
}

fn choose(input: Input, is_member: bool, label: &str, args: &Args) -> Result<(Position, Status)> {
    match input {
        Input::Boards(mut boards) => {
            ensure!(!is_member, "the path leads into a file that is no archive");
            ensure!(args.moves.is_none(), "this is a board, which has no moves for --move");
            let board = nth(&mut boards, "board", label, args)?;
            if args.game.is_none() {
                boards.try_for_each(|later| later.map(drop))?;
            }
            Ok((Position::from_board(&board, args.rule.unwrap_or_default()), Status::Done))
        }
        Input::Records { format, entries, .. } => {
            let is_wanted = |entry: &Entry| !is_member || Path::new(&*entry.file) == args.input;
            let mut entries = entries.filter(is_wanted).peekable();
            ensure!(entries.peek().is_some(), "the archive holds no record of that name");
            let entry = nth(entries.map(Ok::<_, Infallible>), "game", label, args)?;
            // --game counts through a whole archive, and an audit within each member.
            if format.is_none() && files::label(&entry.file) != label && !is_member {
                terminal::note(format_args!("this is {}, game {}", entry.file, entry.game));
            }
            if let Some(warning) = entry.warning {
                terminal::warn(format_args!("{label}: {warning}"));
            }
            from_record(&entry.record?, format == Some(Format::Moves) && args.game.is_none(), args)
        }
    }
}

/// The item of `--game`. An error on the way to it is passed on.
fn nth<T, E: Into<anyhow::Error>>(
    items: impl Iterator<Item = Result<T, E>>,
    noun: &str,
    label: &str,
    args: &Args,
) -> Result<T> {
    let wanted = args.game.map_or(1, NonZero::get);
    let (mut items, mut passed) = (items.map(|item| item.map_err(Into::into)), 0);
    while let Some(item) = items.next().transpose()? {
        passed += 1;
        if passed == wanted {
            if args.game.is_none() && items.next().transpose()?.is_some() {
                terminal::note(format_args!(
                    "{label} holds more than one {noun}; this is the first, and --{noun} N picks another"
                ));
            }
            return Ok(item);
        }
    }
    bail!("there is no {noun} {wanted}; the last is {passed}")
}

/// In a move string that was typed, an impossible move is a slip to mend rather than a finding.
fn from_record(record: &Record, is_typed: bool, args: &Args) -> Result<(Position, Status)> {
    let audit = record.audit(args.rule);
    let moves = args.moves.unwrap_or(audit.moves());
    ensure!(moves <= audit.moves(), "there is no move {moves}; the last is {}", audit.moves());
    let is_at_end = audit.at().is_some_and(|at| moves >= at);
    if let (Some(illegal), Some(at), true) = (audit.illegal(), audit.at(), is_typed && is_at_end) {
        let size = record.size();
        match illegal {
            Illegal::Occupied(point) => {
                bail!("move {at}: {} already holds a stone", point.notation(size))
            }
            Illegal::Malformed(text) => {
                bail!("move {at}: {text:.40} is no point of the {size}x{size} board (see --size)")
            }
            _ => {}
        }
    }
    let is_finding = is_at_end && audit.status().is_finding();
    let status = if is_finding { Status::Finding } else { Status::Done };
    Ok((Position::from_record(record, args.rule, moves), status))
}
