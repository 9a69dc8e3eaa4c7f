//! What a record shows of its opening, and whether that keeps an opening rule.

use std::str::FromStr;

use crate::{
    Choice, Color, Move, Node, Opening, OpeningError, OpeningPattern, OpeningRule, ParseNameError,
    Point, Record, Rule, Seat, Step, Task,
};

/// The property that holds an opening rule's name.
const RULE: &str = "OPENINGRULE";

/// Which opening rule an audit holds a record to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpeningCheck {
    /// This one.
    Rule(OpeningRule),
    /// `recorded`: the record's own. A record that states none is not checked.
    Recorded,
}

impl OpeningCheck {
    /// The rule that this record is held to.
    pub fn rule_for(self, record: &Record) -> Option<OpeningRule> {
        match self {
            OpeningCheck::Rule(rule) => Some(rule),
            OpeningCheck::Recorded => record.opening_rule(),
        }
    }
}

/// Takes the name of an opening rule, or `recorded`.
impl FromStr for OpeningCheck {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<OpeningCheck, ParseNameError> {
        if name.eq_ignore_ascii_case("recorded") {
            Ok(OpeningCheck::Recorded)
        } else {
            name.parse().map(OpeningCheck::Rule)
        }
    }
}

impl Record {
    /// The opening rule that the record states: by [`Record::set_opening_rule`], or in the name of
    /// its rule, as in `RU[Renju (Taraguchi-10)]`.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        let name = self.stated(RULE).or_else(|| self.stated("RU"))?.to_lowercase();
        let name = name.replace("soosorv", "soosyrv").replace("soosõrv", "soosyrv");
        // RenjuNet's name for it, and a wider variant that is not ours.
        if name.trim() == "classic" || name.contains("(classic)") {
            return Some(OpeningRule::Rif);
        } else if name.contains("super") {
            return None;
        }
        let words = Vec::from_iter(
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
        );
        (0..words.len()).find_map(|start| {
            OpeningRule::ALL.iter().copied().find(|&rule| starts_with_name(&words[start..], rule))
        })
    }

    /// The first node of the main line that gives this property some text. Programs put what they
    /// know of the opening on the root, or on the move that it concerns.
    pub(super) fn node_stating(&self, key: &str) -> Option<Node<'_>> {
        self.main_line().find(|node| {
            node.properties().any(|(other, text)| other == key && !text.trim().is_empty())
        })
    }

    fn stated(&self, key: &str) -> Option<&str> {
        self.node_stating(key)?.property(key)
    }

    /// States the opening rule, on the latest node.
    pub fn set_opening_rule(&mut self, rule: OpeningRule) {
        self.add_property(RULE, rule.name());
    }

    /// States an opening's rule, its offers and whether its seats swapped, on the latest node.
    pub fn set_opening(&mut self, opening: &Opening) {
        self.set_opening_rule(opening.opening_rule());
        self.set_swapped(opening.seat_of(Color::Black) == Seat::Second);
        // Half an offer would read as too small a one.
        if opening.game().moves().len() >= 5 && !opening.offers().is_empty() {
            self.set_offers(opening.offers());
        }
    }

    /// Whether the players ended up with the other colours than they began with, if the record says.
    pub fn swapped(&self) -> Option<bool> {
        match self.stated("SW")?.trim().to_ascii_lowercase().as_str() {
            "true" => Some(true),
            "false" => Some(false),
            // RenjuNet has a letter for each chance to swap.
            chances if chances.chars().all(|c| matches!(c, 'r' | '-')) => {
                Some(chances.matches('r').count() % 2 == 1)
            }
            _ => None,
        }
    }

    /// States whether they did, on the latest node.
    pub fn set_swapped(&mut self, swapped: bool) {
        self.add_property("SW", if swapped { "True" } else { "False" });
    }

    /// The named pattern of the first three moves, if they make one.
    pub fn opening_pattern(&self) -> Option<OpeningPattern> {
        let mut stones = self.opening_steps().map_while(Move::point);
        OpeningPattern::of([stones.next()?, stones.next()?, stones.next()?], self.size())
    }

    /// The moves from the empty board, for as long as they are points or passes in turn.
    pub(super) fn opening_steps(&self) -> impl Iterator<Item = Move> {
        let nodes = self.main_line().take_while(|node| node.setup().next().is_none());
        nodes.filter_map(|node| node.played()).zip(Color::ALL.into_iter().cycle()).map_while(
            |((color, step), turn)| match step {
                Step::Place(point) if color == turn => Some(Move::Place(point)),
                Step::Pass if color == turn => Some(Move::Pass),
                Step::Place(_) | Step::Pass | Step::Malformed(_) => None,
            },
        )
    }

    /// The first move that breaks the rule, and how. A swap leaves no trace on the board, so nobody
    /// swaps here. Offers in free text are a breach only if every reading of them is.
    pub(super) fn breach(&self, rule: OpeningRule) -> Option<(usize, OpeningError)> {
        let readings = self.offer_readings();
        let mut breaches = readings.iter().map(|offers| self.replay_opening(rule, offers).err());
        match breaches.next() {
            Some(first) => first.filter(|_| breaches.all(|other| other.is_some())),
            None => self.replay_opening(rule, &[]).err(),
        }
    }

    fn replay_opening(
        &self,
        rule: OpeningRule,
        offers: &[Point],
    ) -> Result<(), (usize, OpeningError)> {
        let mut opening =
            Opening::new(rule, Rule::Freestyle, self.size()).map_err(|error| (0, error))?;
        let (mut steps, found) = (self.opening_steps(), offers.len());
        while let Some((_, task)) = opening.task() {
            let miscounted = |wanted| (5, OpeningError::OfferCount { found, wanted });
            let choice = match task {
                Task::Swap | Task::SwapOrAddTwo => Choice::Stay,
                Task::Announce(most) => Choice::Announce(found.clamp(1, most.into()) as u16),
                // One fifth move is no offer at all.
                Task::SwapOrOffer(_) if found == 1 => Choice::Stay,
                Task::Offer(_) | Task::SwapOrOffer(_) if found == 0 => break,
                Task::Offer(left) | Task::SwapOrOffer(left) => {
                    match offers.get(opening.offers().len()..) {
                        Some(rest) if rest.len() == left.into() => Choice::Offer(rest[0]),
                        _ => return Err(miscounted(left)),
                    }
                }
                Task::Place(..) => match steps.next() {
                    // The audit itself reports a stone on another.
                    Some(step)
                        if step
                            .point()
                            .is_none_or(|point| opening.game().board().get(point).is_none()) =>
                    {
                        Choice::Move(step)
                    }
                    Some(_) | None => break,
                },
                Task::Keep | Task::Play => break,
            };
            let number = opening.game().moves().len() + 1;
            opening.choose(choice).map_err(|error| (number, error))?;
        }
        Ok(())
    }
}

/// Whether the words begin with the rule's whole name, written as one word or as two. So `Taraguchi`
/// alone and `Soosyrv-4` are other rules than ours.
fn starts_with_name(words: &[&str], rule: OpeningRule) -> bool {
    let name = rule.name().replace('-', "");
    // The federation of that name also gives it to its rules of play.
    let is_federation =
        rule == OpeningRule::Rif && words.get(1).is_some_and(|&next| next != "opening");
    !is_federation
        && (1..=2).any(|count| words.get(..count).is_some_and(|first| first.concat() == name))
}

impl From<&Opening> for Record {
    /// The game, with its opening rule, its offers, and whether the seats swapped.
    fn from(opening: &Opening) -> Record {
        let game = opening.game();
        let mut record = Record::new(game.size());
        record.set_rule(Some(game.rule()));
        record.set_recorded(game.outcome().map(Into::into));
        record.set_opening(opening);
        for (played, color) in game.moves().iter().zip(Color::ALL.into_iter().cycle()) {
            record.push(color, played.point().map_or(Step::Pass, Step::Place));
        }
        record
    }
}
