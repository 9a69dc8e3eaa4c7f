//! Records that are made from the lines of another.

use omok::{Board, Color, Node, Record, Setup, Step};

/// A record of the same size and rule that holds only a bare root.
fn empty_like(record: &Record) -> Record {
    let mut empty = Record::new(record.size());
    empty.set_garbled(record.is_garbled());
    match (record.rule(), record.rule_clue()) {
        (Some(rule), Some(clue)) => empty.infer_rule(rule, clue),
        (rule, _) => empty.set_rule(rule),
    }
    empty
}

/// Adds a node at its own depth, without the properties that are `left_out`.
fn copy(node: Node<'_>, to: &mut Record, left_out: &[&str]) {
    if let Some(parent) = node.depth().checked_sub(1) {
        to.branch(parent);
        match node.played() {
            Some((color, step)) => to.push(color, step),
            None => to.push_empty(),
        }
    }
    node.setup().for_each(|setup| to.add_setup(setup));
    let kept = node.properties().filter(|(key, _)| !left_out.contains(key));
    kept.for_each(|(key, value)| to.add_property(key, value));
}

pub fn main_line(record: &Record) -> Record {
    let mut line = empty_like(record);
    match (record.recorded(), record.recorded_clue()) {
        (Some(recorded), Some(clue)) => line.infer_recorded(recorded, clue),
        (recorded, _) => line.set_recorded(recorded),
    }
    if record.has_unclear_result() {
        line.mark_result_unclear();
    }
    record.main_line().for_each(|node| copy(node, &mut line, &[]));
    line
}

/// A line of play that leaves a record's main line.
pub struct Branch {
    /// How many of the record's moves it follows.
    pub after: usize,
    /// The stones that it starts from, if they may differ from the record's at that move.
    pub board: Option<Board>,
    pub turn: Option<Color>,
    pub steps: Vec<Step<'static>>,
}

/// The record with the branch as its main line, and the moves that it replaces as a variation.
/// The recorded result was that of those moves, and is left out.
pub fn with_branch(record: &Record, branch: Branch) -> Record {
    let mut played = 0;
    let shared = record.main_line().take_while(|node| {
        played += usize::from(node.played().is_some());
        played <= branch.after
    });
    let shared = Vec::from_iter(shared);
    let mut tree = empty_like(record);
    shared.iter().for_each(|&node| copy(node, &mut tree, &Record::RESULT_KEYS));

    let (board, usual_turn) = position_after(&shared, Board::new(record.size()));
    let wanted = branch.board.as_ref().unwrap_or(&board);
    let mut turn = branch.turn.unwrap_or(usual_turn);
    // Without a node of its own, an empty branch would leave the old moves as the main line.
    if *wanted != board || turn != usual_turn || branch.steps.is_empty() {
        tree.push_empty();
        let changed = record.size().points().filter(|&point| wanted.get(point) != board.get(point));
        changed.for_each(|point| tree.add_setup(Setup::Stone(point, wanted.get(point))));
        tree.add_setup(Setup::Turn(turn));
    }
    for step in branch.steps {
        tree.push(turn, step);
        turn = !turn;
    }
    record.nodes().skip(shared.len()).for_each(|node| copy(node, &mut tree, &[]));
    tree
}

/// The stones and the side to move after some nodes, whatever any rule would say of them.
fn position_after(nodes: &[Node<'_>], mut board: Board) -> (Board, Color) {
    let mut turn = Color::Black;
    for node in nodes {
        let played = node.played().into_iter().flat_map(|(color, step)| {
            let stone = if let Step::Place(point) = step { Some(point) } else { None };
            stone
                .map(|point| Setup::Stone(point, Some(color)))
                .into_iter()
                .chain([Setup::Turn(!color)])
        });
        for change in played.chain(node.setup()) {
            match change {
                Setup::Stone(point, stone) => {
                    board.set(point, stone).expect("a record holds no point off its board");
                }
                Setup::Turn(color) => turn = color,
            }
        }
    }
    (board, turn)
}
