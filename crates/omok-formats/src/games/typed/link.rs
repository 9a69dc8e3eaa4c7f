//! Links: the web page's own (`#v=1&moves=h8.i9`), those with a `pos=`, PlayOK's and gomocalc's.

use omok::{Color, Point, Record, Setup, Step};

use super::tokens::{self, Word};
use crate::{
    cause::{GameCause, excerpt},
    games::facts::{Facts, Key},
    lines,
    options::Options,
};

/// The fields of a link's query and fragment.
#[derive(Clone, Debug)]
pub struct Link(Vec<(String, String)>);

impl Link {
    /// The link in a line, if it has exactly one.
    pub fn find(line: &str) -> Option<Link> {
        let mut links = line.split_whitespace().filter_map(Link::new);
        links.next().filter(|_| links.next().is_none())
    }

    fn new(word: &str) -> Option<Link> {
        let start = word.find(['?', '#'])?;
        // Prose, Markdown and HTML put such marks after a link.
        let query =
            word[start..].split(['"', '\'', '<', '>', ')', ']']).next()?.replace("&amp;", "&");
        let fields = query
            .split(['?', '#'])
            .flat_map(|part| form_urlencoded::parse(part.as_bytes()).into_owned());
        let is_moves = |text: &str| lines::joined_points(text.as_bytes()) > 0;
        let link = Link(Vec::from_iter(fields.map(|(key, value)| {
            match (key.strip_prefix('/'), value.strip_prefix("gm ")) {
                (Some(moves), _) if is_moves(moves) => ("pos".to_owned(), moves.to_owned()),
                (_, Some(moves)) if key == "g" => ("pos".to_owned(), moves.to_owned()),
                _ => (key, value),
            }
        })));
        (link.is_ours() || link.get("pos").is_some_and(|moves| moves.is_empty() || is_moves(moves)))
            .then_some(link)
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(other, _)| other == key)
            .map(|(_, value)| value.trim_end_matches(['.', ',']))
    }

    fn is_ours(&self) -> bool {
        self.get("v").is_some_and(|version| version.parse::<u32>().is_ok())
            && ["rule", "size", "black", "white", "moves"].iter().any(|key| self.get(key).is_some())
    }

    pub fn record(&self, facts: &Facts, options: &Options) -> Result<Record, GameCause> {
        let mut facts = facts.clone();
        facts.set(Key::Size, self.get("size").unwrap_or(if self.is_ours() { "15" } else { "" }))?;
        facts.set(Key::Rule, self.get("rule").unwrap_or_default())?;
        let mut record = facts.record(options);
        if self.is_ours() {
            return self.add_ours(&mut record).map(|()| record);
        }
        for (index, token) in tokens::tokens(self.get("pos").unwrap_or_default()).enumerate() {
            if !matches!(token.word, Word::Move(_)) {
                return Err(GameCause::NotAMove { at: index + 1, text: excerpt(token.text) });
            }
            record.push(
                Color::ALL[index % 2],
                tokens::step(token.text, record.size(), options.origin),
            );
        }
        Ok(record)
    }

    /// docs/web.md gives the format.
    fn add_ours(&self, record: &mut Record) -> Result<(), GameCause> {
        if let Some(version) = self.get("v").filter(|&version| version != "1") {
            return Err(GameCause::Version { found: excerpt(version) });
        }
        let (size, mut stones) = (record.size(), Vec::new());
        let damaged = |key, text: &str| GameCause::BadValue { key, found: excerpt(text) };
        let names =
            |key| self.get(key).unwrap_or_default().split('.').filter(|name| !name.is_empty());
        let point = |key, name| Point::from_notation(name, size).map_err(|_| damaged(key, name));
        for color in Color::ALL {
            for name in names(color.name()) {
                let point =
                    Some(point(color.name(), name)?).filter(|point| !stones.contains(point));
                stones.push(point.ok_or_else(|| damaged(color.name(), name))?);
                record.add_setup(Setup::Stone(stones[stones.len() - 1], Some(color)));
            }
        }
        let stated = self
            .get("turn")
            .map(|name| name.parse().map_err(|_| damaged("turn", name)))
            .transpose()?;
        let mut turn = stated.unwrap_or(Color::Black);
        if self
            .get("moves")
            .map_or(stated.is_some(), |_| turn == Color::White || !stones.is_empty())
        {
            record.add_setup(Setup::Turn(turn));
        }
        // `later` holds the moves that follow the end of the game.
        for name in names("moves").chain(names("later")) {
            record.push(
                turn,
                if name == "pass" { Step::Pass } else { Step::Place(point("moves", name)?) },
            );
            turn = !turn;
        }
        Ok(())
    }
}
