//! Links: the web page's own (`#v=1&moves=h8.i9`), and those with a `pos=` of other sites.

use omok::{Color, Point, Record, Setup, Size, Step};

use super::{Reading, Remark, Report, Topic, line, lines, passed_over, remark::excerpt};
use crate::records::{Options, parse_moves};

pub(super) fn read(text: &str, options: Options) -> Reading {
    let (mut links, mut others) = (Vec::new(), Vec::new());
    for (number, line) in lines(text) {
        let before = links.len();
        links.extend(line.split_whitespace().filter_map(Link::new).map(|link| (number, link)));
        if links.len() == before {
            others.push((number, line));
        }
    }
    let mut remarks = passed_over(&others).filter(|_| !links.is_empty())?;
    let report = |(line, link): (u64, Link)| {
        let (record, doubt) = link.record(options).map_err(|topic| topic.at(line))?;
        remarks.extend(doubt.map(|topic| topic.at(line)));
        Ok::<_, Remark>(Report { record, remarks: std::mem::take(&mut remarks) })
    };
    Some(links.into_iter().map(report).collect())
}

/// The fields of a link's query and fragment.
struct Link(Vec<(String, String)>);

impl Link {
    fn new(word: &str) -> Option<Link> {
        let start = word.find(['?', '#'])?;
        // Prose, Markdown and HTML put such marks after a link.
        let query =
            word[start..].split(['"', '\'', '<', '>', ')', ']']).next()?.replace("&amp;", "&");
        let fields = query
            .split(['?', '#'])
            .flat_map(|part| form_urlencoded::parse(part.as_bytes()).into_owned());
        let link = Link(fields.collect());
        (link.is_ours()
            || link
                .get("pos")
                .is_some_and(|moves| moves.is_empty() || line::starts_with_a_name(moves)))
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

    fn record(&self, options: Options) -> Result<(Record, Option<Topic>), Topic> {
        let size = self.get("size").map(line::size).transpose()?;
        let rule = self.get("rule").map(line::rule).transpose();
        let mut record = match self.get("pos") {
            Some(moves) if !self.is_ours() => {
                let size = size.or(options.size).unwrap_or(Size::FIFTEEN);
                parse_moves(moves, size, options.origin)
                    .map_err(|_| Topic::BadField(excerpt(moves)))?
            }
            _ => self.our_record(size.unwrap_or(Size::FIFTEEN))?,
        };
        record.set_rule(rule.clone().unwrap_or_default());
        Ok((record, rule.err()))
    }

    /// docs/web.md gives the format.
    fn our_record(&self, size: Size) -> Result<Record, Topic> {
        if let Some(version) = self.get("v").filter(|&version| version != "1") {
            return Err(Topic::NewerLink(excerpt(version)));
        }
        let damaged = |text: &str| Topic::BadField(excerpt(text));
        let names =
            |key| self.get(key).unwrap_or_default().split('.').filter(|name| !name.is_empty());
        let point = |name| Point::from_notation(name, size).map_err(|_| damaged(name));
        let (mut record, mut stones) = (Record::new(size), Vec::new());
        for color in Color::ALL {
            for name in names(color.name()) {
                if stones.contains(&point(name)?) {
                    return Err(Topic::ListedTwice(excerpt(name)));
                }
                stones.push(point(name)?);
                record.add_setup(Setup::Stone(point(name)?, Some(color)));
            }
        }
        let mut turn = self
            .get("turn")
            .map_or(Ok(Color::Black), |name| name.parse().map_err(|_| damaged(name)))?;
        if self.get("moves").is_some() && (turn == Color::White || !stones.is_empty()) {
            record.add_setup(Setup::Turn(turn));
        }
        // `later` holds the moves that follow the end of the game.
        for name in names("moves").chain(names("later")) {
            record.push(turn, if name == "pass" { Step::Pass } else { Step::Place(point(name)?) });
            turn = !turn;
        }
        Ok(record)
    }
}
