//! The positions that the arguments ask about.

use std::iter;

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::{Board, Game, Labels, Language, solve::Proof};
use omok_formats::{
    input,
    records::{Entry, Format, ReadError},
};

use super::{Args, words};
use crate::{
    files,
    options::Naming,
    positions::{self, Content, Item},
    stream,
};

pub struct Question {
    pub file: String,
    /// In its file, from 1.
    pub number: usize,
    /// Whether there is no other question.
    pub is_alone: bool,
    pub game: Game,
    pub labels: Labels,
}

pub struct Job {
    pub warnings: Vec<String>,
    pub question: Result<Question>,
}

/// A warning is said once a file, of however many positions it is true. This bounds the memory for that.
const MOST_REMEMBERED: usize = 64;

pub fn read(args: &Args, language: Language) -> impl Iterator<Item = Job> + Send {
    let refusal = |error| Job { warnings: Vec::new(), question: Err(error) };
    files::Input::paths(&args.inputs).into_iter().flat_map(move |path| {
        let jobs: Box<dyn Iterator<Item = Job> + Send> =
            match positions::read(path, args.reading.options(), args.symbols.stones(), language) {
                Ok((label, items)) => Box::new(jobs(label, items, args, language)),
                Err(error) => Box::new(iter::once(refusal(error))),
            };
        jobs
    })
}

fn jobs(
    label: String,
    items: impl Iterator<Item = Item>,
    args: &Args,
    language: Language,
) -> impl Iterator<Item = Job> {
    let (mut items, mut count, mut has_answered) = (items.peekable(), 0, false);
    let mut file = File::new(String::new(), args, language);
    iter::from_fn(move || {
        while !(has_answered && args.game.is_some()) {
            let Some(item) = items.next() else { break };
            if item.file != file.name {
                file = File::new(item.file, args, language);
            }
            (count, file.number) = (count + 1, file.number + 1);
            let is_wanted = args.game.is_none_or(|wanted| wanted.get() == count);
            if is_wanted || matches!(item.content, Content::Fault(_)) {
                has_answered |= is_wanted;
                let is_only = count == 1 && args.game.is_none() && items.peek().is_none();
                return Some(file.job(item.content, is_only));
            }
        }
        let error = match args.game {
            _ if std::mem::replace(&mut has_answered, true) => return None,
            Some(wanted) => anyhow!("{label}: there is no position {wanted}; the last is {count}"),
            None => anyhow!("{label}: there is no board or record of that name"),
        };
        Some(Job { warnings: Vec::new(), question: Err(error) })
    })
}

/// The file that is being read.
struct File<'a> {
    name: String,
    number: usize,
    args: &'a Args,
    language: Language,
    said: Vec<String>,
    said_of_games: Vec<ReadError>,
    warnings: Vec<String>,
}

impl File<'_> {
    fn new(name: String, args: &Args, language: Language) -> File<'_> {
        let (said, said_of_games, warnings) = Default::default();
        File { name, number: 0, args, language, said, said_of_games, warnings }
    }

    /// `is_only` tells whether the argument holds nothing else.
    fn job(&mut self, content: Content, is_only: bool) -> Job {
        let has_number = !is_only && !matches!(content, Content::Fault(_));
        let read = match content {
            Content::Fault(message) => Err(anyhow!(message)),
            Content::Game(entry, format) => self.game(*entry, format, is_only),
            Content::Board { board, labels, warnings } => {
                warnings.into_iter().for_each(|warning| self.warn_once(warning));
                self.board(*board, labels)
            }
        };
        let warnings = std::mem::take(&mut self.warnings);
        let place = || match has_number {
            true => words::place(&self.name, self.number, self.language),
            false => files::label(&self.name).to_owned(),
        };
        let is_alone = (is_only || self.args.game.is_some()) && self.args.inputs.len() <= 1;
        Job {
            warnings: warnings.iter().map(|warning| format!("{}: {warning}", place())).collect(),
            question: read.with_context(place).map(|(game, labels)| Question {
                file: self.name.clone(),
                number: self.number,
                is_alone,
                game,
                labels,
            }),
        }
    }

    fn warn_once(&mut self, warning: String) {
        if !self.said.contains(&warning) && self.said.len() < MOST_REMEMBERED {
            self.said.push(warning.clone());
            self.warnings.push(warning);
        }
    }

    fn board(&mut self, board: Board, own: Option<Labels>) -> Result<(Game, Labels)> {
        let (args, notation) = (self.args, Labels::notation(board.size()));
        ensure!(args.moves.is_none(), "this is a board, which has no moves for --move");
        if args.labels.is_none() && own.is_some_and(|own| own != notation) {
            self.warn_once(Naming::caution(self.language));
        }
        if let (None, Some(warning)) = (args.turn, words::turn_guessed(&board, self.language)) {
            self.warn_once(warning);
        }
        let turn = args.turn.unwrap_or(board.turn_by_count());
        let game = Game::from_position(args.rule.unwrap_or_default(), board, turn)?;
        Ok((game, own.filter(|_| args.labels == Some(Naming::Own)).unwrap_or(notation)))
    }

    /// In moves that were typed and stand alone, an impossible one is a slip.
    fn game(
        &mut self,
        entry: Entry,
        format: Option<Format>,
        is_only: bool,
    ) -> Result<(Game, Labels)> {
        let (args, language) = (self.args, self.language);
        for warning in entry.warnings {
            if !self.said_of_games.iter().any(|said| warning.has_same_cause(said)) {
                self.warnings.push(warning.message(language));
                self.said_of_games.push(warning);
                self.said_of_games.truncate(MOST_REMEMBERED);
            }
        }
        let record = entry.record.map_err(|error| anyhow!(error.message(language)))?;
        let audit = record.audit(args.rule);
        // A bare list of moves has no place for a rule, so the default can surprise nobody there.
        if args.rule.or(record.rule()).is_none()
            && format.is_some_and(|format| format != Format::Moves)
        {
            self.warn_once(words::rule_assumed(audit.rule(), language));
        }
        if args.moves.is_none() && Proof::from_record(&record).is_ok() {
            self.warn_once(words::is_proof(language));
        }
        let moves = args.moves.unwrap_or(audit.moves());
        ensure!(moves <= audit.moves(), "there is no move {moves}; the last is {}", audit.moves());
        if audit.at().is_some_and(|at| moves >= at) {
            if let Some(slip) = input::slip(format.filter(|_| is_only), &audit) {
                bail!(slip.message(language));
            }
            self.warnings.extend(stream::early_end(&audit, language));
        }
        let mut game = record.game(audit.rule(), moves);
        if let Some(turn) =
            args.turn.filter(|&turn| turn != game.turn() && game.outcome().is_none())
        {
            game = Game::from_position(game.rule(), game.board().clone(), turn)?;
        }
        Ok((game, Labels::notation(record.size())))
    }
}
