use omok::{Node, Record};

/// Something in a record that a format cannot hold. It displays as what is lost, such as "variations".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Loss {
    /// A set-up position that alternating moves cannot reach.
    Game,
    /// A pass, a move out of turn, or stones that are set up after a move.
    Moves,
    /// Text that did not [decode](Record::is_garbled) when the game was read.
    Garbled,
    /// The difference between set-up stones and moves: they became the first moves.
    Setup,
    /// Every line but the main one.
    Variations,
    /// The board's size.
    Size,
    /// The rule.
    Rule,
    /// The result.
    Result,
    /// The players' names, or their exact spelling.
    Players,
    /// Comments.
    Comments,
    /// Labels on the board.
    Labels,
    /// Other properties, such as the event and the date.
    Properties,
    /// The name of a property that SGF does not allow. Its values are kept under another.
    PropertyNames,
    /// The text of a malformed move. Another malformed move stands in its place.
    MalformedText,
}

impl Loss {
    /// Whether the game could not be written with its whole main line, so that nothing of it was.
    pub const fn is_fatal(self) -> bool {
        matches!(self, Loss::Game | Loss::Moves | Loss::Garbled)
    }
}

/// A sorted set.
#[derive(Default)]
pub struct Losses(pub Vec<Loss>);

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        if let Err(place) = self.0.binary_search(&loss) {
            self.0.insert(place, loss);
        }
    }

    pub fn add_if(&mut self, is_lost: bool, loss: Loss) {
        if is_lost {
            self.add(loss);
        }
    }

    /// Adds the properties of the main line, but for those that the format keeps.
    pub fn add_properties(&mut self, record: &Record, is_kept: impl Fn(Node<'_>, &str) -> bool) {
        for node in record.main_line() {
            for (key, value) in node.properties() {
                let loss = match key {
                    "PB" | "PW" => Loss::Players,
                    _ if Record::RESULT_KEYS.contains(&key) => Loss::Result,
                    // The moves show that nobody passed.
                    _ if (key, value) == Record::WITHOUT_PASSES => continue,
                    "C" => Loss::Comments,
                    "LB" => Loss::Labels,
                    _ => Loss::Properties,
                };
                self.add_if(!value.trim().is_empty() && !is_kept(node, key), loss);
            }
        }
    }
}
