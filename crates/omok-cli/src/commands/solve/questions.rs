//! The positions that the arguments ask about.

use std::{iter, path::PathBuf, slice};

use anyhow::{Context, Result, anyhow, bail, ensure};
use omok::{Board, Game, Labels, Language, Rule, solve::Proof};
use omok_formats::{input::Form, records::Entry};

use super::args::Args;
use crate::{
    input::items::{self, Content},
    words::{games, input, solve as words},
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

pub fn read(args: &Args, language: Language) -> impl Iterator<Item = Job> {
    // --game counts within each argument, unless they are the moves of one game.
    let are_files = args.game.is_some() && args.inputs.iter().any(|input| input.exists());
    let groups = if are_files {
        args.inputs.iter().map(slice::from_ref).collect()
    } else {
        vec![&args.inputs[..]]
    };
    groups.into_iter().flat_map(move |inputs| jobs(inputs, args, language))
}

fn jobs(inputs: &[PathBuf], args: &Args, language: Language) -> impl Iterator<Item = Job> {
    let items = items::read(inputs, args.reading.options(args.rule), language);
    let (mut items, mut count, mut has_answered) = (items.peekable(), 0, false);
    let mut file = File::new(String::new(), args, language);
    iter::from_fn(move || {
        while !(has_answered && args.game.is_some()) {
            let Some(item) = items.next() else { break };
            if item.file != file.name
                || matches!(&item.content, Content::Game(entry) if entry.game == 1)
            {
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
            Some(wanted) => anyhow!(
                "{}: there is no position {wanted}; the last is {count}",
                games::label(&file.name)
            ),
            None => anyhow!(input::nothing_found(language)),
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
    warnings: Vec<String>,
}

impl File<'_> {
    fn new(name: String, args: &Args, language: Language) -> File<'_> {
        let (said, warnings) = Default::default();
        File { name, number: 0, args, language, said, warnings }
    }

    /// `is_only` tells whether the arguments hold nothing else.
    fn job(&mut self, content: Content, is_only: bool) -> Job {
        let read = match content {
            Content::Fault(message) => {
                return Job { warnings: Vec::new(), question: Err(anyhow!(message)) };
            }
            Content::Game(entry) => self.game(&entry),
            Content::Board(board, labels, rule) => self.board(*board, labels, rule),
        };
        let warnings = std::mem::take(&mut self.warnings);
        let place = || match is_only {
            true => games::label(&self.name).to_owned(),
            false => words::place(&self.name, self.number, self.language),
        };
        let is_alone = is_only || self.args.game.is_some() && self.args.inputs.len() <= 1;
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

    fn board(
        &mut self,
        board: Board,
        own: Option<Labels>,
        rule: Option<Rule>,
    ) -> Result<(Game, Labels)> {
        let (args, labels) =
            (self.args, self.args.labels.unwrap_or_default().labels(own, board.size()));
        ensure!(args.moves.is_none(), "this is a board, which has no moves for --move");
        if let (None, Some(warning)) = (args.turn, words::turn_guessed(&board, self.language)) {
            self.warn_once(warning);
        }
        let turn = args.turn.unwrap_or(board.turn_by_count());
        let game = Game::from_position(args.rule.or(rule).unwrap_or_default(), board, turn)?;
        Ok((game, labels))
    }

    fn game(&mut self, entry: &Entry) -> Result<(Game, Labels)> {
        let (args, language) = (self.args, self.language);
        entry.warnings.iter().for_each(|warning| self.warn_once(input::error(warning, language)));
        let record =
            entry.record.as_ref().map_err(|error| anyhow!(input::error(error, language)))?;
        let audit = record.audit(args.rule);
        // A bare list of moves has no place for a rule, so the default can surprise nobody there.
        if args.rule.or(record.rule()).is_none() && !entry.form.is_some_and(Form::is_typed) {
            self.warn_once(words::rule_assumed(audit.rule(), language));
        }
        if args.moves.is_none() && Proof::from_record(record).is_ok() {
            self.warn_once(words::is_proof(language));
        }
        let moves = args.moves.unwrap_or(audit.moves());
        ensure!(moves <= audit.moves(), "there is no move {moves}; the last is {}", audit.moves());
        if moves >= audit.at().unwrap_or(audit.moves()) {
            if let Some(error) = entry.impossible(&audit) {
                bail!(input::error(&error, language));
            }
            self.warnings.extend(
                audit.at().filter(|_| audit.played_on()).map(|at| games::played_on(at, language)),
            );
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
