//! Links: the web page's own (`#v=1&moves=h8.i9`), those with a `pos=`, PlayOK's and gomocalc's.

use omok::{Color, Record};

use super::tokens::{self, Word};
use crate::{
    cause::{GameCause, excerpt},
    games::facts::{Facts, Key},
    lines,
    options::Options,
    share::{Fields, Shared},
};

/// The fields of a link's query and fragment.
#[derive(Clone, Debug)]
pub struct Link(Fields);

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
        let link = Link(Fields(Vec::from_iter(fields.map(|(key, value)| {
            match (key.strip_prefix('/'), value.strip_prefix("gm ")) {
                (Some(moves), _) if is_moves(moves) => ("pos".to_owned(), moves.to_owned()),
                (_, Some(moves)) if key == "g" => ("pos".to_owned(), moves.to_owned()),
                _ => (key, value),
            }
        }))));
        (link.is_ours()
            || link.0.get("pos").is_some_and(|moves| moves.is_empty() || is_moves(moves)))
        .then_some(link)
    }

    fn is_ours(&self) -> bool {
        self.0.get("v").is_some_and(|version| version.parse::<u32>().is_ok())
            && ["rule", "size", "black", "white", "moves"]
                .iter()
                .any(|key| self.0.get(key).is_some())
    }

    pub fn record(&self, facts: &Facts, options: &Options) -> Result<Record, GameCause> {
        let shared = self.is_ours().then(|| Shared::of(&self.0)).transpose()?;
        let mut facts = facts.clone();
        facts
            .set(Key::Size, self.0.get("size").unwrap_or(if self.is_ours() { "15" } else { "" }))?;
        facts.set(Key::Rule, self.0.get("rule").unwrap_or_default())?;
        let mut record = facts.record(options);
        if let Some(shared) = shared {
            shared.add_to(&mut record);
            return Ok(record);
        }
        for (index, token) in tokens::tokens(self.0.get("pos").unwrap_or_default()).enumerate() {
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
}
