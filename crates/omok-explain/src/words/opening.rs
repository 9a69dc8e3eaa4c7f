//! An opening in words, in both languages. The core's own messages serve for English.

use omok::{Color, Language, OpeningError, OpeningPattern, Point, Seat, Task, Zone};

use super::{english, korean};
use crate::coordinates::Names;

#[derive(Clone, Copy, Debug)]
pub(crate) enum OpeningPhrase<'a> {
    /// The seat that acts, the colour that it holds, and what it has to do.
    Asked(Seat, Color, Task),
    /// The seat that holds Black.
    Seats(Seat),
    Winner(Seat),
    Offers(&'a [Point]),
    Pattern(OpeningPattern),
}

impl OpeningPhrase<'_> {
    pub(super) fn english(self, names: Names) -> String {
        match self {
            OpeningPhrase::Asked(seat, color, task) => {
                format!("The {seat} player, now {}, must {task}.", english::side(color))
            }
            OpeningPhrase::Seats(black) => {
                format!("The {black} player has Black, and the {} has White.", !black)
            }
            OpeningPhrase::Winner(seat) => format!("The {seat} player is the winner."),
            OpeningPhrase::Offers(points) => {
                format!("Offered for move 5: {}.", names.join(points, ", "))
            }
            OpeningPhrase::Pattern(pattern) => {
                format!(
                    "The opening is {pattern}, {} ({}).",
                    pattern.name(Language::English),
                    pattern.characters()
                )
            }
        }
    }

    pub(super) fn korean(self, names: Names) -> String {
        match self {
            OpeningPhrase::Asked(seat, color, task) => {
                format!(
                    "{}(지금 {})가 {} 차례입니다.",
                    player(seat),
                    korean::side(color),
                    order(task)
                )
            }
            OpeningPhrase::Seats(black) => {
                format!("{}가 흑, {}가 백입니다.", player(black), player(!black))
            }
            OpeningPhrase::Winner(seat) => format!("승자는 {}입니다.", player(seat)),
            OpeningPhrase::Offers(points) => {
                format!("5수 후보는 {}입니다.", names.join(points, ", "))
            }
            OpeningPhrase::Pattern(pattern) => {
                format!(
                    "주형은 {pattern} {}({})입니다.",
                    pattern.name(Language::Korean),
                    pattern.characters()
                )
            }
        }
    }
}

fn player(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "첫째 대국자",
        Seat::Second => "둘째 대국자",
    }
}

fn place(zone: Zone) -> String {
    match zone {
        Zone::Anywhere => "원하는 곳에".into(),
        Zone::Inside(1) => "한가운데(천원)에".into(),
        Zone::Inside(side) => format!("가운데 {side}x{side} 안에"),
        Zone::Outside(side) => format!("가운데 {side}x{side} 밖에"),
    }
}

/// In the form that goes before 차례.
fn order(task: Task) -> String {
    match task {
        Task::Place(color, zone) => format!("{} {}돌을 놓을", place(zone), korean::side(color)),
        Task::Swap => "흑백을 바꿀지(스왑) 정할".into(),
        Task::SwapOrAddTwo => "흑백을 바꿀지(스왑), 그대로 둘지, 두 수를 더 놓을지 정할".into(),
        Task::SwapOrOffer(count) => {
            format!("흑백을 바꿀지(스왑), 그대로 둘지, 5수 후보 {count}곳을 제시할지 정할")
        }
        Task::Announce(most) => format!("5수 후보의 개수(1~{most})를 정할"),
        Task::Offer(left) => format!("5수 후보를 {left}곳 더 제시할"),
        Task::Keep => "후보 가운데 5수 하나를 고를".into(),
        Task::Play => "둘".into(),
    }
}

/// Why a choice is refused, without a full stop.
pub(crate) fn refusal(error: OpeningError, language: Language) -> String {
    if language != Language::Korean {
        return error.to_string();
    }
    let name = |point: Point, size| point.notation(size).to_string();
    match error {
        OpeningError::TooSmall { rule, .. } => {
            format!("{rule} 오프닝에는 9x9 이상의 판이 필요합니다")
        }
        OpeningError::Unexpected { choice, task, size, .. } => {
            format!(
                "지금은 {} 차례여서 할 수 없는 선택입니다({})",
                order(task),
                choice.notation(size)
            )
        }
        OpeningError::OutsideZone { point, zone, size, .. } => {
            format!(
                "이 돌은 {} 놓아야 해서 {}에는 놓을 수 없습니다",
                place(zone),
                name(point, size)
            )
        }
        OpeningError::Symmetric { point, other, size, .. } if point == other => {
            format!("{} 이미 제시한 후보입니다", korean::topic(&name(point, size)))
        }
        OpeningError::Symmetric { point, other, size, .. } => {
            format!(
                "후보 {}, {} 서로 대칭입니다",
                name(other, size),
                korean::topic(&name(point, size))
            )
        }
        OpeningError::NotOffered { point, size, .. } => {
            format!("{} 후보가 아닙니다", korean::topic(&name(point, size)))
        }
        OpeningError::OfferCount { found, wanted, .. } => {
            let limit = if found > wanted.into() {
                "까지만 허용합니다"
            } else {
                "을 요구합니다"
            };
            format!("기보의 5수 후보는 {found}곳인데 규칙은 {wanted}곳{limit}")
        }
        OpeningError::Move(omok::MoveError::Occupied { point, size, .. }) => {
            format!("{}에는 이미 돌이 있습니다", name(point, size))
        }
        OpeningError::Move(omok::MoveError::Forbidden { point, size, foul, .. }) => {
            format!("{} {} 금수입니다", korean::topic(&name(point, size)), korean::foul_name(foul))
        }
        OpeningError::Move(omok::MoveError::GameOver { .. }) => "대국이 이미 끝났습니다".into(),
        OpeningError::Move(_) => "둘 수 없는 자리입니다".into(),
    }
}
