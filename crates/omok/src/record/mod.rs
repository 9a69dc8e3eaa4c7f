//! Games as files hold them: unchecked, with variations and notes.

mod audit;
mod clue;
mod ending;
mod node;
mod offers;
mod opening;
mod replay;

pub use audit::{Audit, AuditStatus, Ending};
pub use clue::Clue;
pub use node::{Node, Setup, Step};
pub use opening::OpeningCheck;
pub use replay::Illegal;

use crate::{Color, Game, Move, Outcome, Point, Rule, Size};
use node::{Played, Property, StoredNode};

/// The result that a record claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recorded {
    /// This colour won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl Recorded {
    /// `"black"`, `"white"` or `"draw"`.
    pub const fn name(self) -> &'static str {
        match self {
            Recorded::Win(color) => color.name(),
            Recorded::Draw => "draw",
        }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Recorded::Win(color) => Some(color),
            Recorded::Draw => None,
        }
    }
}

impl From<Outcome> for Recorded {
    fn from(outcome: Outcome) -> Recorded {
        outcome.winner().map_or(Recorded::Draw, Recorded::Win)
    }
}

/// A game as it was written down. Nothing in it need be legal: [`Record::audit`] tells.
///
/// It is a tree of [`Node`]s, kept depth first in a flat list, so no operation recurses. The root
/// holds no move. The *main line* runs from the root through each first child.
///
/// Whatever the rules do not need is a *property* of a node, under its SGF name: `PB` and `PW` for
/// the players, `EV` for the event, `DT` for the date, `C` for a comment, `LB` for a label.
///
/// ```
/// use omok::{AuditStatus, Color, Point, Record, Recorded, Size, Step};
///
/// let mut record = Record::new(Size::FIFTEEN);
/// record.add_property("PB", "engine-a");
/// record.set_recorded(Some(Recorded::Win(Color::White)));
/// for col in 0..5 {
///     record.push(Color::Black, Step::Place(Point::new(7, col)));
///     record.push(Color::White, Step::Pass);
/// }
///
/// let audit = record.audit(None);
/// assert_eq!((audit.winner(), audit.at()), (Some(Color::Black), Some(9)));
/// assert_eq!(audit.status(), AuditStatus::Contradicted);
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    size: Size,
    rule: Option<Rule>,
    rule_clue: Option<Clue>,
    recorded: Option<Recorded>,
    recorded_clue: Option<Clue>,
    has_unclear_result: bool,
    is_garbled: bool,
    nodes: Vec<StoredNode>,
    /// Depth first, the main line is the first so many nodes.
    main_nodes: usize,
    /// The depth that the next node will have.
    next_depth: u32,
    /// In the order of the nodes, whose indices they hold. So are `properties`.
    setup: Vec<(usize, Setup)>,
    properties: Vec<Property>,
    /// The keys and values of `properties`, end to end.
    text: String,
}

impl Record {
    /// Room for most games, so that each list is allocated once.
    const USUAL_NODES: usize = 96;
    const USUAL_PROPERTIES: usize = 12;
    const USUAL_TEXT: usize = 256;

    /// A record that holds only its root.
    pub fn new(size: Size) -> Record {
        let mut nodes = Vec::with_capacity(Record::USUAL_NODES);
        nodes.push(StoredNode { depth: 0, played: None });
        Record {
            size,
            rule: None,
            rule_clue: None,
            recorded: None,
            recorded_clue: None,
            has_unclear_result: false,
            is_garbled: false,
            nodes,
            main_nodes: 1,
            next_depth: 1,
            setup: Vec::new(),
            properties: Vec::new(),
            text: String::new(),
        }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The rule that the record states or hints at. [`Record::rule_clue`] tells which.
    pub const fn rule(&self) -> Option<Rule> {
        self.rule
    }

    /// States the rule.
    pub const fn set_rule(&mut self, rule: Option<Rule>) {
        (self.rule, self.rule_clue) = (rule, None);
    }

    /// Sets a rule that the record only hints at.
    pub const fn infer_rule(&mut self, rule: Rule, clue: Clue) {
        (self.rule, self.rule_clue) = (Some(rule), Some(clue));
    }

    /// What the rule was inferred from; `None` if it is stated, or if there is none.
    pub const fn rule_clue(&self) -> Option<Clue> {
        self.rule_clue
    }

    /// The result that the record claims; `None` if it names no colour and no draw.
    pub const fn recorded(&self) -> Option<Recorded> {
        self.recorded
    }

    /// States the result.
    pub const fn set_recorded(&mut self, recorded: Option<Recorded>) {
        (self.recorded, self.recorded_clue) = (recorded, None);
    }

    /// Sets a result that the record only hints at.
    pub const fn infer_recorded(&mut self, recorded: Recorded, clue: Clue) {
        (self.recorded, self.recorded_clue) = (Some(recorded), Some(clue));
    }

    /// What the result was inferred from; `None` if it is stated, or if there is none.
    pub const fn recorded_clue(&self) -> Option<Clue> {
        self.recorded_clue
    }

    /// Whether the record states a result that is not understood, or two that differ. Its audit is
    /// then never confirmed.
    pub const fn has_unclear_result(&self) -> bool {
        self.has_unclear_result
    }

    /// Says that it does.
    pub const fn mark_result_unclear(&mut self) {
        self.has_unclear_result = true;
    }

    /// Whether some of its text did not decode, and has U+FFFD in the place of what was written.
    pub const fn is_garbled(&self) -> bool {
        self.is_garbled
    }

    /// Says whether that is so.
    pub const fn set_garbled(&mut self, is_garbled: bool) {
        self.is_garbled = is_garbled;
    }

    /// The name of whoever played this colour.
    pub fn player(&self, color: Color) -> Option<&str> {
        let key = match color {
            Color::Black => "PB",
            Color::White => "PW",
        };
        self.root().property(key).map(str::trim).filter(|name| !name.is_empty())
    }

    /// The node before the first move, whose properties describe the whole game.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, 0)
    }

    /// Every node, depth first, from the root.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> + DoubleEndedIterator {
        (0..self.nodes.len()).map(|index| Node::new(self, index))
    }

    /// The nodes of the main line, from the root.
    pub fn main_line(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.nodes().take(self.main_nodes)
    }

    /// The moves of the main line, passes and illegal ones included.
    pub fn moves(&self) -> impl Iterator<Item = (Color, Step<'_>)> {
        self.main_line().filter_map(Node::played)
    }

    /// The comments on a move of the main line, one a line. Move 0 is all that precedes the first.
    pub fn comment(&self, number: usize) -> Option<String> {
        let mut played = 0;
        let nodes = self.main_line().filter(|node| {
            played += usize::from(node.played().is_some());
            played == number
        });
        let comments = Vec::from_iter(nodes.filter_map(|node| node.property("C")));
        (!comments.is_empty()).then(|| comments.join("\n"))
    }

    /// Adds a node with a move after the latest node. A point off the board becomes
    /// [`Step::Malformed`].
    #[inline(always)]
    pub fn push(&mut self, color: Color, step: Step<'_>) {
        match step {
            Step::Place(point) if self.size.contains(point) => {
                self.push_node(Some((color, Played::Place(point))));
            }
            Step::Place(point) => self.push_off_board(color, point),
            Step::Pass => self.push_node(Some((color, Played::Pass))),
            Step::Malformed(text) => self.push_malformed(color, text),
        }
    }

    /// Adds a node without a move after the latest node.
    pub fn push_empty(&mut self) {
        self.push_node(None);
    }

    /// Starts a variation: the next node will be a child of the node at `depth` on the latest line.
    /// Nothing happens if that line is not so long.
    pub fn branch(&mut self, depth: usize) {
        if depth < self.next_depth as usize {
            self.next_depth = depth as u32 + 1;
        }
    }

    /// Adds one value of a property to the latest node. An empty key is ignored.
    pub fn add_property(&mut self, key: &str, value: &str) {
        if !key.is_empty() {
            self.store(key, value);
        }
    }

    /// Gives a property of the whole game these values, in place of those that it has.
    pub fn set_property(&mut self, key: &str, values: &[&str]) {
        let (old, text) = (std::mem::take(&mut self.properties), std::mem::take(&mut self.text));
        let starts = [0].into_iter().chain(old.iter().map(|property| property.end));
        let all = old.iter().zip(starts).map(|(&Property { node, key_end, end }, start)| {
            (node, &text[start..key_end], &text[key_end..end])
        });
        let kept = all.clone().filter(|&(node, other, _)| node == 0 && other != key);
        let new = values.iter().filter(|_| !key.is_empty()).map(|&value| (0, key, value));
        for (node, key, value) in kept.chain(new).chain(all.filter(|&(node, ..)| node > 0)) {
            self.store_at(node, key, value);
        }
    }

    /// Adds a change of position to the latest node, to follow its move if it has one.
    /// A point off the board is ignored.
    pub fn add_setup(&mut self, setup: Setup) {
        if !matches!(setup, Setup::Stone(point, _) if !self.size.contains(point)) {
            self.setup.push((self.nodes.len() - 1, setup));
        }
    }

    #[inline(always)]
    fn push_node(&mut self, played: Option<(Color, Played)>) {
        let depth = self.next_depth;
        self.main_nodes += usize::from(depth as usize == self.nodes.len());
        self.nodes.push(StoredNode { depth, played });
        self.next_depth = depth.saturating_add(1);
    }

    #[cold]
    fn push_off_board(&mut self, color: Color, point: Point) {
        self.push_malformed(color, &point.notation(self.size).to_string());
    }

    #[cold]
    fn push_malformed(&mut self, color: Color, text: &str) {
        self.push_node(Some((color, Played::Malformed)));
        self.store(Property::MALFORMED_TEXT, text);
    }

    fn store(&mut self, key: &str, value: &str) {
        self.store_at(self.nodes.len() - 1, key, value);
    }

    fn store_at(&mut self, node: usize, key: &str, value: &str) {
        if self.properties.is_empty() {
            // Growing step by step would make threads queue for the allocator's lock.
            self.properties.reserve(Record::USUAL_PROPERTIES);
            self.text.reserve(Record::USUAL_TEXT);
        }
        self.text.push_str(key);
        let key_end = self.text.len();
        self.text.push_str(value);
        self.properties.push(Property { node, key_end, end: self.text.len() });
    }
}

/// Records are equal if they hold the same, wherever their next node would go.
impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        (self.size, self.rule, self.recorded) == (other.size, other.rule, other.recorded)
            && (self.rule_clue, self.recorded_clue) == (other.rule_clue, other.recorded_clue)
            && (&self.nodes, &self.setup) == (&other.nodes, &other.setup)
            && (&self.properties, &self.text) == (&other.properties, &other.text)
    }
}

impl Eq for Record {}

impl From<Move> for Step<'_> {
    fn from(played: Move) -> Self {
        played.point().map_or(Step::Pass, Step::Place)
    }
}

/// The game's rule, start and moves, and its outcome as the recorded result.
impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let mut record = Record::new(game.size());
        record.rule = Some(game.rule());
        game.outcome().into_iter().for_each(|outcome| record.set_ending(outcome));
        if !game.has_passes() {
            record.add_property(Record::WITHOUT_PASSES.0, Record::WITHOUT_PASSES.1);
        }
        let (board, mut turn) = game.start();
        record.add_stones(&board);
        if turn == Color::White || !record.setup.is_empty() {
            record.add_setup(Setup::Turn(turn));
        }
        for played in game.moves() {
            record.push(turn, (*played).into());
            turn = !turn;
        }
        record
    }
}
