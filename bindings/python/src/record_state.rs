//! A record as plain tuples, for pickles. Even SGF cannot spell all that a reader may find.

use omok::{Clue, Color, Node, Point, Record, Setup, Size, Step};
use pyo3::prelude::*;

use crate::{
    arguments::{self, named},
    errors,
};

/// Rises whenever the tuples change. Version 1 is a [`State`], version 2 adds the two clues, and
/// version 3 puts those beside whether the result is unclear and the text garbled.
pub const VERSION: u32 = 3;

pub fn restore(version: u32, state: &Bound<'_, PyAny>) -> PyResult<Record> {
    let later = || errors::RecordError::new_err("this pickle needs a later omok_referee");
    let (state, rule_clue, recorded_clue): (State, Option<String>, Option<String>) = match version {
        1 => (state.extract()?, None, None),
        2 => state.extract()?,
        3 => {
            let (rest, is_unclear, is_garbled) =
                state.extract::<(Bound<'_, PyAny>, bool, bool)>()?;
            let mut record = restore(2, &rest)?;
            record.set_garbled(is_garbled);
            if is_unclear {
                record.mark_result_unclear();
            }
            return Ok(record);
        }
        _ => return Err(later()),
    };
    let clue = |name: Option<String>| {
        name.map(|name| Clue::from_name(&name).ok_or_else(later)).transpose()
    };
    let mut record = state.restore()?;
    if let Some((rule, clue)) = record.rule().zip(clue(rule_clue)?) {
        record.set_rule(None);
        record.infer_rule(rule, clue);
    }
    if let Some((recorded, clue)) = record.recorded().zip(clue(recorded_clue)?) {
        record.set_recorded(None);
        record.infer_recorded(recorded, clue);
    }
    Ok(record)
}

type Pair = (u8, u8);

/// The size, the rule, the recorded result and the nodes, depth first.
#[derive(FromPyObject, IntoPyObject)]
pub struct State(usize, Option<String>, Option<String>, Vec<NodeState>);

/// The depth, the move, the set-up and the properties.
#[derive(FromPyObject, IntoPyObject)]
struct NodeState(usize, Option<MoveState>, Vec<SetupState>, Vec<(String, String)>);

/// Whether it is Black's, then its point or its malformed text. A pass has neither.
#[derive(FromPyObject, IntoPyObject)]
struct MoveState(bool, Option<Pair>, Option<String>);

/// A point and whether its stone, if any, is black. Without a point, whether Black moves next.
#[derive(FromPyObject, IntoPyObject)]
struct SetupState(Option<Pair>, Option<bool>);

fn is_black(color: Color) -> bool {
    color == Color::Black
}

fn color(is_black: bool) -> Color {
    if is_black { Color::Black } else { Color::White }
}

impl State {
    pub fn of(record: &Record) -> State {
        State(
            record.size().get().into(),
            record.rule().map(|rule| rule.name().to_owned()),
            record.recorded().map(|recorded| recorded.name().to_owned()),
            record.nodes().map(NodeState::of).collect(),
        )
    }

    /// Adds a property to the root.
    pub fn restore(self) -> PyResult<Record> {
        let State(size, rule, recorded, nodes) = self;
        let mut record = Record::new(Size::new(size).map_err(errors::option)?);
        record.set_rule(rule.as_deref().map(named).transpose()?);
        record.set_recorded(recorded.as_deref().map(arguments::recorded).transpose()?);
        nodes.into_iter().for_each(|node| node.add_to(&mut record));
        Ok(record)
    }
}

impl NodeState {
    fn of(node: Node<'_>) -> NodeState {
        let played = node.played().map(|(color, step)| match step {
            Step::Place(at) => MoveState(is_black(color), Some((at.row, at.col)), None),
            Step::Pass => MoveState(is_black(color), None, None),
            Step::Malformed(text) => MoveState(is_black(color), None, Some(text.to_owned())),
        });
        let setup = node.setup().map(|setup| match setup {
            Setup::Stone(at, stone) => SetupState(Some((at.row, at.col)), stone.map(is_black)),
            Setup::Turn(turn) => SetupState(None, Some(is_black(turn))),
        });
        let properties = node.properties().map(|(key, value)| (key.to_owned(), value.to_owned()));
        NodeState(node.depth(), played, setup.collect(), properties.collect())
    }

    fn add_to(self, record: &mut Record) {
        let NodeState(depth, played, setup, properties) = self;
        // A new record has its root already.
        if let Some(parent) = depth.checked_sub(1) {
            record.branch(parent);
            match played {
                None => record.push_empty(),
                Some(MoveState(black, point, text)) => {
                    let place = point.map(|(row, col)| Step::Place(Point::new(row, col)));
                    let step = place.or(text.as_deref().map(Step::Malformed));
                    record.push(color(black), step.unwrap_or(Step::Pass));
                }
            }
        }
        for SetupState(point, black) in setup {
            record.add_setup(match point {
                Some((row, col)) => Setup::Stone(Point::new(row, col), black.map(color)),
                None => Setup::Turn(color(black.unwrap_or(true))),
            });
        }
        properties.iter().for_each(|(key, value)| record.add_property(key, value));
    }
}
