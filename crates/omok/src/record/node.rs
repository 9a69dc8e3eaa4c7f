use std::fmt;

use crate::{Color, Point, Record};

/// A move as a record gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    /// A stone on this point of the board.
    Place(Point),
    /// No stone.
    Pass,
    /// Text in the place of a move that names no point of the board.
    Malformed(&'a str),
}

/// A change of position that is not a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setup {
    /// Puts a stone on a point or, with `None`, clears it.
    Stone(Point, Option<Color>),
    /// Says who moves next. Without it, either colour may follow set-up stones.
    Turn(Color),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StoredNode {
    pub depth: u32,
    pub played: Option<(Color, Played)>,
}

/// A [`Step`] without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Played {
    Place(Point),
    Pass,
    Malformed,
}

/// A key and a value in [`Record::text`]. The key starts where the property before ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Property {
    pub node: usize,
    pub key_end: usize,
    pub end: usize,
}

impl Property {
    /// The hidden key under which a malformed move keeps its text.
    pub const MALFORMED_TEXT: &str = "";
}

/// One node of a [`Record`]: at most one move, then any set-up, and properties.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    record: &'a Record,
    index: usize,
}

impl<'a> Node<'a> {
    pub(super) const fn new(record: &'a Record, index: usize) -> Node<'a> {
        Node { record, index }
    }

    /// How many nodes lie above it. Its parent is the nearest earlier node that is less deep.
    #[inline]
    pub fn depth(self) -> usize {
        self.record.nodes[self.index].depth as usize
    }

    /// Its move, and whose it is.
    #[inline(always)]
    pub fn played(self) -> Option<(Color, Step<'a>)> {
        let (color, played) = self.record.nodes[self.index].played?;
        let step = match played {
            Played::Place(point) => Step::Place(point),
            Played::Pass => Step::Pass,
            Played::Malformed => Step::Malformed(self.malformed_text()),
        };
        Some((color, step))
    }

    #[cold]
    fn malformed_text(self) -> &'a str {
        self.stored().next().map_or("", |(_, text)| text)
    }

    /// Its changes of position, in order.
    pub fn setup(self) -> impl Iterator<Item = Setup> + 'a {
        let all = &self.record.setup;
        all[all.partition_point(|&(node, _)| node < self.index)..]
            .iter()
            .take_while(move |&&(node, _)| node == self.index)
            .map(|&(_, setup)| setup)
    }

    /// Its keys and values, in order. A key comes once for each of its values.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.stored().filter(|&(key, _)| key != Property::MALFORMED_TEXT)
    }

    /// The first value of a property.
    pub fn property(self, key: &str) -> Option<&'a str> {
        self.properties().find(|&(other, _)| other == key).map(|(_, value)| value)
    }

    fn stored(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let Record { properties, text, .. } = self.record;
        let first = properties.partition_point(|property| property.node < self.index);
        let mut start = first.checked_sub(1).map_or(0, |before| properties[before].end);
        properties[first..].iter().take_while(move |property| property.node == self.index).map(
            move |&Property { key_end, end, .. }| {
                let key = &text[start..key_end];
                start = end;
                (key, &text[key_end..end])
            },
        )
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("depth", &self.depth())
            .field("played", &self.played())
            .field("setup", &Vec::from_iter(self.setup()))
            .field("properties", &Vec::from_iter(self.properties()))
            .finish()
    }
}
