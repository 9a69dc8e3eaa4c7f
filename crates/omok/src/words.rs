//! What the core says in both English and Korean.

use crate::{
    Language, Move, OpeningPattern, say,
    solve::{ProofError, ProofFault, UnsolvedRule},
};

/// D1 to D13 and then I1 to I13: as Japanese reads each, as Korean does, and its characters.
#[rustfmt::skip]
const PATTERN_NAMES: [[&str; 3]; 26] = [
    ["Kansei", "한성", "寒星"], ["Keigetsu", "계월", "溪月"], ["Sosei", "소성", "疎星"],
    ["Kagetsu", "화월", "花月"], ["Zangetsu", "잔월", "残月"], ["Ugetsu", "우월", "雨月"],
    ["Kinsei", "금성", "金星"], ["Shōgetsu", "송월", "松月"], ["Kyūgetsu", "구월", "丘月"],
    ["Shingetsu", "신월", "新月"], ["Zuisei", "서성", "瑞星"], ["Sangetsu", "산월", "山月"],
    ["Yūsei", "유성", "遊星"],
    ["Chōsei", "장성", "長星"], ["Kyōgetsu", "협월", "峡月"], ["Kōsei", "항성", "恒星"],
    ["Suigetsu", "수월", "水月"], ["Ryūsei", "유성", "流星"], ["Ungetsu", "운월", "雲月"],
    ["Hogetsu", "포월", "浦月"], ["Rangetsu", "남월", "嵐月"], ["Gingetsu", "은월", "銀月"],
    ["Myōjō", "명성", "明星"], ["Shagetsu", "사월", "斜月"], ["Meigetsu", "명월", "名月"],
    ["Suisei", "혜성", "彗星"],
];

impl OpeningPattern {
    /// The traditional name as that language reads it, such as `Kagetsu` or `화월`.
    pub const fn name(self, language: Language) -> &'static str {
        let [japanese, korean, _] = PATTERN_NAMES[self.0 as usize];
        match language {
            Language::English => japanese,
            Language::Korean => korean,
        }
    }

    /// The name in Chinese characters, such as `花月`.
    pub const fn characters(self) -> &'static str {
        PATTERN_NAMES[self.0 as usize][2]
    }
}

impl UnsolvedRule {
    /// As a clause without a full stop.
    pub fn message(self, language: Language) -> String {
        let rule = self.0;
        say!(
            language,
            "omok cannot search for forced wins under the {rule} rule",
            "{rule} 규칙에서는 필승 수순을 찾을 수 없습니다"
        )
    }
}

impl ProofError {
    /// The fault and its line, as a clause without a full stop.
    pub fn message(&self, language: Language) -> String {
        let fault = match self.fault() {
            ProofFault::NotAProof => say!(
                language,
                "this is not a proof that names its attacker and its rule",
                "공격하는 쪽과 규칙이 적힌 증명이 아닙니다"
            ),
            ProofFault::OtherVersion => say!(
                language,
                "this proof needs a later version of omok",
                "더 새로운 omok이 필요한 증명입니다"
            ),
            ProofFault::NotAMove => say!(
                language,
                "the next node is not a move of the side to move",
                "다음 노드가 둘 차례인 쪽의 수가 아닙니다"
            ),
            ProofFault::IllegalMove => {
                say!(language, "the last move is not allowed", "마지막 수는 둘 수 없습니다")
            }
            ProofFault::ExtraMove => say!(
                language,
                "the last move is one too many",
                "마지막 수는 증명에 들어갈 수 없는 수입니다"
            ),
            ProofFault::GameOver => say!(
                language,
                "the game is over, and no move of the proof has won it",
                "증명의 수로 이기지 못한 채 대국이 끝납니다"
            ),
            ProofFault::Unanswered => {
                say!(language, "the proof shows no win", "이기는 수순이 증명에 없습니다")
            }
            ProofFault::Interrupted => {
                say!(language, "the check was interrupted", "검사가 중단되었습니다")
            }
        };
        let name = |played: &Move| {
            played.point().map_or("pass".to_owned(), |point| point.notation(self.size).to_string())
        };
        let line = Vec::from_iter(self.line().iter().map(name)).join(" ");
        if line.is_empty() {
            fault
        } else {
            say!(language, "after {line}, {fault}", "{line} 수순에서 {fault}")
        }
    }
}
