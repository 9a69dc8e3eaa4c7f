//! An opening in words. The core's own messages serve for much of the English.

use omok::{
    Color, Language, MoveError, OpeningError, OpeningPattern, Point, Seat, Task, Zone, say,
};

use super::{
    particles,
    terms::{a_foul, side},
};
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
    pub(super) fn say(self, language: Language, names: Names) -> String {
        let player = |seat| match seat {
            Seat::First => say!(language, "{seat}", "첫째 대국자"),
            Seat::Second => say!(language, "{seat}", "둘째 대국자"),
        };
        match self {
            OpeningPhrase::Asked(seat, color, task) => {
                let (seat, side, task) =
                    (player(seat), side(color, language), order(task, language));
                say!(
                    language,
                    "The {seat} player, now {side}, must {task}.",
                    "{seat}(지금 {side})가 {task} 차례입니다."
                )
            }
            OpeningPhrase::Seats(black) => {
                let (black, white) = (player(black), player(!black));
                say!(
                    language,
                    "The {black} player has Black, and the {white} has White.",
                    "{black}가 흑, {white}가 백입니다."
                )
            }
            OpeningPhrase::Winner(seat) => {
                let seat = player(seat);
                say!(language, "The {seat} player is the winner.", "승자는 {seat}입니다.")
            }
            OpeningPhrase::Offers(points) => {
                let points = names.join(points, ", ");
                say!(language, "Offered for move 5: {points}.", "5수 후보는 {points}입니다.")
            }
            OpeningPhrase::Pattern(pattern) => {
                let (name, characters) = (pattern.name(language), pattern.characters());
                say!(
                    language,
                    "The opening is {pattern}, {name} ({characters}).",
                    "주형은 {pattern} {name}({characters})입니다."
                )
            }
        }
    }
}

fn place(zone: Zone, language: Language) -> String {
    match zone {
        Zone::Anywhere => say!(language, "{zone}", "원하는 곳에"),
        Zone::Inside(1) => say!(language, "{zone}", "한가운데(천원)에"),
        Zone::Inside(side) => say!(language, "{zone}", "가운데 {side}x{side} 안에"),
        Zone::Outside(side) => say!(language, "{zone}", "가운데 {side}x{side} 밖에"),
    }
}

/// The Korean is in the form that goes before 차례.
fn order(task: Task, language: Language) -> String {
    match task {
        Task::Place(color, zone) => {
            let (place, side) = (place(zone, language), side(color, language));
            say!(language, "{task}", "{place} {side}돌을 놓을")
        }
        Task::Swap => say!(language, "{task}", "흑백을 바꿀지(스왑) 정할"),
        Task::SwapOrAddTwo => {
            say!(language, "{task}", "흑백을 바꿀지(스왑), 그대로 둘지, 두 수를 더 놓을지 정할")
        }
        Task::SwapOrOffer(count) => say!(
            language,
            "{task}",
            "흑백을 바꿀지(스왑), 그대로 둘지, 5수 후보 {count}곳을 제시할지 정할"
        ),
        Task::Announce(most) => say!(language, "{task}", "5수 후보의 개수(1~{most})를 정할"),
        Task::Offer(left) => say!(language, "{task}", "5수 후보를 {left}곳 더 제시할"),
        Task::Keep => say!(language, "{task}", "후보 가운데 5수 하나를 고를"),
        Task::Play => say!(language, "{task}", "둘"),
    }
}

/// Why a choice is refused, without a full stop.
pub(crate) fn refusal(error: OpeningError, language: Language) -> String {
    let as_topic = |point: Point, size| {
        let name = point.notation(size).to_string();
        format!("{name}{}", particles::topic(&name))
    };
    match error {
        OpeningError::TooSmall { rule, .. } => {
            say!(language, "{error}", "{rule} 오프닝에는 9x9 이상의 판이 필요합니다")
        }
        OpeningError::Unexpected { choice, task, size, .. } => {
            let (task, choice) = (order(task, language), choice.notation(size));
            say!(language, "{error}", "지금은 {task} 차례여서 할 수 없는 선택입니다({choice})")
        }
        OpeningError::OutsideZone { point, zone, size, .. } => {
            let (place, point) = (place(zone, language), point.notation(size));
            say!(language, "{error}", "이 돌은 {place} 놓아야 해서 {point}에는 놓을 수 없습니다")
        }
        OpeningError::Symmetric { point, other, size, .. } => {
            let (is_same, point, other) =
                (point == other, as_topic(point, size), other.notation(size));
            match is_same {
                true => say!(language, "{error}", "{point} 이미 제시한 후보입니다"),
                false => say!(language, "{error}", "후보 {other}, {point} 서로 대칭입니다"),
            }
        }
        OpeningError::NotOffered { point, size, .. } => {
            let point = as_topic(point, size);
            say!(language, "{error}", "{point} 후보가 아닙니다")
        }
        OpeningError::OfferCount { found, wanted, .. } => {
            let limit = if found > wanted.into() {
                "까지만 허용합니다"
            } else {
                "을 요구합니다"
            };
            say!(language, "{error}", "기보의 5수 후보는 {found}곳인데 규칙은 {wanted}곳{limit}")
        }
        OpeningError::Move(MoveError::Occupied { point, size, .. }) => {
            let point = point.notation(size);
            say!(language, "{error}", "{point}에는 이미 돌이 있습니다")
        }
        OpeningError::Move(MoveError::Forbidden { point, size, foul, .. }) => {
            let (point, foul) = (as_topic(point, size), a_foul(foul, language));
            say!(language, "{error}", "{point} {foul} 금수입니다")
        }
        OpeningError::Move(MoveError::GameOver { .. }) => {
            say!(language, "{error}", "대국이 이미 끝났습니다")
        }
        OpeningError::Move(_) => say!(language, "{error}", "둘 수 없는 자리입니다"),
    }
}
