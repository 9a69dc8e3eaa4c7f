use std::fmt;

use omok::{Language, Node, Record};

/// Something in a record that a format cannot hold. It displays as what is lost, such as "variations".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The whole game: alternating moves cannot reach its set-up position. Nothing was written.
    Game,
    /// The moves from a pass, a move out of turn or later set-up stones on.
    Moves,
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
    /// What is lost, such as "variations".
    pub fn message(self, language: Language) -> String {
        let (english, korean) = match self {
            Loss::Game => (
                "a set-up position that alternating moves cannot reach",
                "번갈아 두어서는 만들 수 없는 배치",
            ),
            Loss::Moves => (
                "a pass, a move out of turn or late set-up stones, nor the moves after",
                "패스, 차례가 아닌 수, 대국 도중에 배치한 돌과 그 뒤의 수",
            ),
            Loss::Setup => (
                "set-up stones as such (they became the first moves)",
                "미리 놓인 돌과 착수의 구분(처음 몇 수로 바뀜)",
            ),
            Loss::Variations => ("variations", "변화도"),
            Loss::Size => ("the board's size", "판의 크기"),
            Loss::Rule => ("the rule", "규칙"),
            Loss::Result => ("the result", "결과"),
            Loss::Players => ("players' names", "대국자 이름"),
            Loss::Comments => ("comments", "주석"),
            Loss::Labels => ("labels", "판 위의 글자 표시"),
            Loss::Properties => (
                "other properties, such as the event, the date or times",
                "대회, 날짜, 시간 같은 그 밖의 속성",
            ),
            Loss::PropertyNames => (
                "the names of some properties (they now start with X)",
                "일부 속성의 이름(X로 시작하게 바뀜)",
            ),
            Loss::MalformedText => ("the spelling of malformed moves", "잘못 적힌 수의 원래 표기"),
        };
        if language == Language::Korean { korean } else { english }.to_owned()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message(Language::English))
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
                    "RE" | "RESULT" | "SEATRESULT" => Loss::Result,
                    "C" => Loss::Comments,
                    "LB" => Loss::Labels,
                    _ => Loss::Properties,
                };
                self.add_if(!value.trim().is_empty() && !is_kept(node, key), loss);
            }
        }
    }
}
