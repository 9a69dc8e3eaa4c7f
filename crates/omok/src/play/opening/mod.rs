//! A game between two seats, led through its opening rule.

mod choice;
mod error;
mod pattern;
mod rule;
mod symmetries;

pub use choice::{Choice, Seat, Task};
pub use error::OpeningError;
pub use pattern::OpeningPattern;
use rule::Stage;
pub use rule::{OpeningRule, Zone};
use symmetries::Symmetries;

use crate::{Color, Game, Move, MoveError, Outcome, Point, PointSet, Rule, Size};

/// A game between two [`Seat`]s under an [`OpeningRule`], from its first stone to its end. A choice
/// that is refused changes nothing.
///
/// ```
/// use omok::{Choice, Color, Opening, OpeningRule, Rule, Seat, Size, Task};
///
/// let size = Size::FIFTEEN;
/// let mut opening = Opening::new(OpeningRule::Rif, Rule::Renju, size)?;
/// for text in ["h8", "h9", "h10", "swap", "h7", "offer:g9"] {
///     opening.choose(Choice::from_notation(text, size)?)?;
/// }
/// assert_eq!(opening.task(), Some((Seat::Second, Task::Offer(1))));
/// assert_eq!(opening.seat_of(Color::Black), Seat::Second);
///
/// let refusal = opening.choose(Choice::from_notation("offer:i9", size)?).unwrap_err();
/// assert_eq!(refusal.to_string(), "the offers g9 and i9 are symmetric");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    game: Game,
    state: State,
    choices: Vec<Choice>,
    /// The state before each choice.
    earlier: Vec<State>,
    offers: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    /// What is still to happen.
    script: &'static [Stage],
    black: Seat,
    announced: Option<u16>,
}

impl Opening {
    /// An empty board, on which the first seat holds Black.
    ///
    /// # Errors
    ///
    /// If the board is smaller than 9x9, unless the opening rule is Swap2.
    pub fn new(opening: OpeningRule, rule: Rule, size: Size) -> Result<Opening, OpeningError> {
        if !opening.fits(size) {
            return Err(OpeningError::TooSmall { rule: opening });
        }
        let state = State { script: opening.script(), black: Seat::First, announced: None };
        let (choices, earlier, offers) = Default::default();
        Ok(Opening { rule: opening, game: Game::new(rule, size), state, choices, earlier, offers })
    }

    /// The opening rule. The rule of play is that of the [`game`](Opening::game).
    pub const fn opening_rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Offers are not among them.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Everything that has been chosen, in order.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The fifth moves that have been offered, in order. They stay listed after one is kept.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The seat that holds a colour now.
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.state.black } else { !self.state.black }
    }

    /// The colour that a seat holds now.
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.state.black { Color::Black } else { Color::White }
    }

    /// The seat that has won. The game's [`outcome`](Game::outcome) gives its colour, and the reason.
    pub fn winner(&self) -> Option<Seat> {
        self.game.outcome()?.winner().map(|color| self.seat_of(color))
    }

    /// Which seat acts, and what it has to do; `None` once the game is over.
    pub fn task(&self) -> Option<(Seat, Task)> {
        self.task_under(Symmetries::OfStones)
    }

    fn task_under(&self, symmetries: Symmetries) -> Option<(Seat, Task)> {
        let offers = |count: Option<u16>| {
            count.or(self.state.announced).unwrap_or_default() - self.offers.len() as u16
        };
        let (color, task) = match self.state.script.first().copied() {
            None => (self.game.turn(), Task::Play),
            Some(Stage::Place(color, zone)) => (color, Task::Place(self.game.turn(), zone)),
            Some(Stage::Swap(color, [])) => (color, Task::Swap),
            Some(Stage::Swap(color, &[Stage::Offer(count), ..])) => {
                (color, Task::SwapOrOffer(offers(count)))
            }
            Some(Stage::Swap(color, _)) => (color, Task::SwapOrAddTwo),
            Some(Stage::Announce(color, most)) => {
                (color, Task::Announce(most.min(symmetries.surely_distinct(self.game.size()))))
            }
            Some(Stage::Offer(count)) => (Color::Black, Task::Offer(offers(count))),
            Some(Stage::Keep) => (Color::White, Task::Keep),
        };
        self.game.outcome().is_none().then(|| (self.seat_of(color), task))
    }

    fn choice_at(&self, point: Point) -> Choice {
        match self.task().map(|(_, task)| task) {
            Some(Task::SwapOrOffer(_) | Task::Offer(_)) => Choice::Offer(point),
            Some(Task::Keep) => Choice::Keep(point),
            Some(
                Task::Place(..) | Task::Play | Task::Swap | Task::SwapOrAddTwo | Task::Announce(_),
            )
            | None => point.into(),
        }
    }

    /// Takes a bare point as a click on it would be meant: as an offer, or as the offer to keep,
    /// where that is the task. Any other choice stays as it is.
    pub fn resolve(&self, choice: Choice) -> Choice {
        if let Choice::Move(Move::Place(point)) = choice { self.choice_at(point) } else { choice }
    }

    /// The points that may be played, offered or kept now.
    pub fn points(&self) -> PointSet {
        let legal = self.game.legal_moves();
        if self.state.script.is_empty() {
            return legal;
        }
        legal
            .iter()
            .filter(|&point| self.next(self.choice_at(point), Symmetries::OfStones).is_ok())
            .collect()
    }

    /// Every choice that [`Opening::choose`] accepts: those without a point first.
    pub fn legal_choices(&self) -> Vec<Choice> {
        let most = self.task().and_then(|(_, task)| task.count()).unwrap_or_default();
        let words =
            [Choice::Swap, Choice::Stay, Choice::AddTwo, Choice::Move(Move::Pass)].into_iter();
        let words = words
            .chain((1..=most).map(Choice::Announce))
            .filter(|&choice| self.next(choice, Symmetries::OfStones).is_ok());
        words.chain(self.points().iter().map(|point| self.choice_at(point))).collect()
    }

    /// Makes a choice for the seat that acts, and returns the outcome if that ends the game.
    ///
    /// # Errors
    ///
    /// If the opening rule or the game does not allow it.
    pub fn choose(&mut self, choice: impl Into<Choice>) -> Result<Option<Outcome>, OpeningError> {
        self.apply(choice.into(), Symmetries::OfStones, Game::play)
    }

    /// As [`Opening::choose`], but a forbidden move is played and loses, as in a tournament.
    ///
    /// # Errors
    ///
    /// As for that, but for fouls.
    pub fn choose_allowing_foul(
        &mut self,
        choice: impl Into<Choice>,
    ) -> Result<Option<Outcome>, OpeningError> {
        self.apply(choice.into(), Symmetries::OfStones, Game::play_allowing_foul)
    }

    /// As [`Opening::choose_allowing_foul`], for a choice that was stored. Stored offers need only
    /// differ under the symmetries of the whole board, as some referees have it.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn restore(&mut self, choice: Choice) -> Result<Option<Outcome>, OpeningError> {
        self.apply(choice, Symmetries::OfBoard, Game::play_allowing_foul)
    }

    /// Takes back the last choice and returns it.
    pub fn undo(&mut self) -> Option<Choice> {
        let (choice, state) = self.choices.pop().zip(self.earlier.pop())?;
        match choice {
            Choice::Move(_) | Choice::Keep(_) => _ = self.game.undo(),
            Choice::Offer(_) => _ = self.offers.pop(),
            Choice::Swap | Choice::Stay | Choice::AddTwo | Choice::Announce(_) => {}
        }
        self.state = state;
        Some(choice)
    }

    fn apply(
        &mut self,
        choice: Choice,
        symmetries: Symmetries,
        play: fn(&mut Game, Point) -> Result<Option<Outcome>, MoveError>,
    ) -> Result<Option<Outcome>, OpeningError> {
        let next = self.next(choice, symmetries)?;
        match choice {
            Choice::Move(Move::Place(point)) | Choice::Keep(point) => {
                _ = play(&mut self.game, point)?
            }
            Choice::Move(Move::Pass) => _ = self.game.pass()?,
            Choice::Offer(point) => self.offers.push(point),
            Choice::Swap | Choice::Stay | Choice::AddTwo | Choice::Announce(_) => {}
        }
        self.choices.push(choice);
        self.earlier.push(std::mem::replace(&mut self.state, next));
        Ok(self.game.outcome())
    }

    /// The machine: the state after a choice, if the opening rule allows it. Fouls are the game's affair.
    fn next(&self, choice: Choice, symmetries: Symmetries) -> Result<State, OpeningError> {
        if let Some(outcome) = self.game.outcome() {
            return Err(MoveError::GameOver { outcome }.into());
        }
        let (size, board) = (self.game.size(), self.game.board());
        let task = self.task_under(symmetries).map_or(Task::Play, |(_, task)| task);
        let State { script, black, announced } = self.state;
        let (other_way, rest) = match script {
            [Stage::Swap(_, other_way), rest @ ..] => (*other_way, rest),
            _ => (script, script.get(1..).unwrap_or_default()),
        };
        let state = |script| State { script, black, announced };
        match (task, choice) {
            (Task::Play, Choice::Move(_)) => Ok(self.state),
            (Task::Place(_, zone), Choice::Move(Move::Place(point))) => {
                MoveError::check_empty(self.game.board(), point)?;
                zone.contains(point, size).then(|| state(rest)).ok_or(OpeningError::OutsideZone {
                    point,
                    zone,
                    size,
                })
            }
            (Task::Swap | Task::SwapOrAddTwo | Task::SwapOrOffer(_), Choice::Swap) => {
                Ok(State { black: !black, ..state(rest) })
            }
            (Task::Swap | Task::SwapOrAddTwo | Task::SwapOrOffer(_), Choice::Stay) => {
                Ok(state(rest))
            }
            (Task::SwapOrAddTwo, Choice::AddTwo) => Ok(state(other_way)),
            (Task::Announce(most), Choice::Announce(count)) if (1..=most).contains(&count) => {
                Ok(State { announced: Some(count), ..state(rest) })
            }
            (Task::Offer(left) | Task::SwapOrOffer(left), Choice::Offer(point)) => {
                MoveError::check_empty(self.game.board(), point)?;
                match self.offers.iter().find(|&&other| symmetries.relate(board, point, other)) {
                    Some(&other) => Err(OpeningError::Symmetric { point, other, size }),
                    None => Ok(state(&other_way[usize::from(left == 1)..])),
                }
            }
            (Task::Keep, Choice::Keep(point)) => self
                .offers
                .contains(&point)
                .then(|| state(rest))
                .ok_or(OpeningError::NotOffered { point, size }),
            _ => Err(OpeningError::Unexpected { choice, task, size }),
        }
    }
}
