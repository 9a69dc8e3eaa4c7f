use std::fmt;

use omok::{Color, Language, Size, say};

use super::boards::counted;
use crate::{
    cause::GameCause::{self, *},
    limits::{GAME_ITEMS, NESTING},
    loss::Loss,
};

#[rustfmt::skip]
pub fn cause(cause: &GameCause, language: Language) -> String {
    let (min, max) = (Size::MIN, Size::MAX);
    match cause {
        NoGame(form) => say!(language,
            "this input is read as {form}, and holds no game",
            "{form} 형식으로 읽었지만 대국이 들어 있지 않습니다"),
        EndsEarly { missing } => say!(language,
            "the file ends early, without {missing}; the rest may have been cut off",
            "파일이 {missing} 없이 끝납니다. 뒷부분이 잘렸을 수 있습니다"),
        Undecodable { encoding } => say!(language,
            "some of the game's text is not {encoding}",
            "대국의 일부 글자를 {encoding} 인코딩으로 읽을 수 없습니다"),
        TooManyItems => say!(language,
            "the game holds more than {GAME_ITEMS} nodes and properties, which is the limit",
            "대국의 노드와 속성이 한도인 {GAME_ITEMS}개를 넘습니다"),
        TooDeep => say!(language,
            "variations are nested more than {NESTING} deep, which is the limit",
            "변화도의 중첩 깊이가 한도인 {NESTING}단계를 넘습니다"),
        Expected { example, found } => say!(language,
            "expected text such as {example}, not {found}",
            "{example} 같은 내용이 와야 합니다. 적힌 내용: {found}"),
        BadSize(size) => say!(language,
            "a board has {min} to {max} points on a side, not {size}",
            "판의 크기는 {min}줄부터 {max}줄까지입니다. 적힌 값: {size}"),
        NotSquare(shape) => say!(language,
            "the board must be square, not {shape}",
            "판은 정사각형이어야 합니다. 적힌 값: {shape}"),
        OtherGame(kind) => say!(language,
            "game type {kind} is not five-in-a-row",
            "오목이 아닌 게임입니다. 적힌 게임 종류: {kind}"),
        UnknownRule(name) => say!(language, "the rule {name} is not understood", "알 수 없는 규칙입니다({name})"),
        UnknownResult(text) => say!(language,
            "the result {text} is not understood, so it cannot be confirmed",
            "결과 표기 {text}의 뜻을 알 수 없어 확인할 수 없습니다"),
        SecondResult(text) => say!(language,
            "a second result, {text}, differs from the first",
            "두 번째 결과 표기 {text}의 내용이 첫 번째와 다릅니다"),
        BadValue { key, found } => say!(language, "{found} is no value for {key}", "{key}에 쓸 수 없는 값입니다: {found}"),
        Unclosed { closer } => say!(language,
            "the game that starts here has no closing {closer}",
            "여기서 시작하는 대국에 닫는 {closer} 표시가 없습니다"),
        Version { found } => say!(language,
            "version {found} of this format needs a later omok",
            "이 형식의 버전({found})을 읽으려면 최신 버전의 omok이 필요합니다"),
        MoveCount { promised, found } => say!(language,
            "the file promises {promised} moves and holds {found}",
            "파일에는 {promised}수라고 적혀 있지만 {found}수가 들어 있습니다"),

        NoPoint { at, text, size } => say!(language,
            "move {at}: {text} is no point of the {size}x{size} board",
            "{at}수째({text}): {size}x{size} 판에 없는 자리입니다"),
        Taken { at, point } => say!(language,
            "move {at}: {point} already holds a stone",
            "{at}수째: {point}에는 이미 돌이 있습니다"),
        OutOfTurn { at, color: Color::Black } => say!(language,
            "move {at} is Black's, but it is White's turn",
            "{at}수째: 백의 차례인데 흑이 두었습니다"),
        OutOfTurn { at, color: Color::White } => say!(language,
            "move {at} is White's, but it is Black's turn",
            "{at}수째: 흑의 차례인데 백이 두었습니다"),
        BothHaveFive => say!(language,
            "the set-up stones give both colours a winning line, so no move can follow",
            "미리 놓인 돌에 흑과 백 모두 이기는 줄이 있어 수를 둘 수 없습니다"),

        NotAMove { at, text } => say!(language,
            "move {at}: {text} is not a move such as h8",
            "{at}수째({text}): h8 같은 착수 표기가 아닙니다"),
        Number { found: Some(found), wanted } => say!(language,
            "the number {found} stands where {wanted} is due, so moves are missing or repeated",
            "번호 {wanted}의 자리에 적힌 번호는 {found}입니다. 수가 빠졌거나 반복되었습니다"),
        Number { found: None, wanted } => say!(language, "the number {wanted} is missing", "번호({wanted})가 빠졌습니다"),
        Round { found, wanted } => {
            let moves = counted(found, "move");
            say!(language,
                "this row has {moves}, but a row of this sheet has {wanted}",
                "이 행에는 {found}수가 적혀 있는데 이 기보의 한 행은 {wanted}수입니다")
        }
        OneOrSeveral => say!(language,
            "this line could go on with the game above (the form `sheet`) or start another (`moves`)",
            "이 줄이 앞 대국의 계속인지(`sheet` 형식) 새 대국인지(`moves` 형식) 알 수 없습니다"),
        OtherLabel { found, first } => say!(language,
            "the games of this input follow the label {first}, and what follows {found} may be something else",
            "이 입력의 대국은 {first} 뒤에 적혀 있습니다. {found} 뒤의 내용은 대국인지 알 수 없습니다"),
        Columns { found, wanted } => say!(language,
            "this row has {found} cells, but the header has {wanted}",
            "이 행은 {found}칸인데 머리글은 {wanted}칸입니다"),
        WhoIsBlack => say!(language,
            "the numbers of stones do not tell which side is Black",
            "돌의 개수로는 어느 쪽이 흑인지 알 수 없습니다"),

        UnclosedValue { key } => say!(language,
            "the value of {key} has no closing \"]\"",
            "{key} 속성의 값에 닫는 \"]\" 표시가 없습니다"),
        GameInsideValue(text) => say!(language,
            "{text} inside a value was read as text; if a game starts there, the one before is cut off",
            "값 안의 {text} 부분을 일반 텍스트로 읽었습니다. 거기서 새 대국이 시작한다면 앞 대국이 잘린 것입니다"),
        SetupOffBoard { point, size } => say!(language,
            "the set-up stone {point} is not on the {size}x{size} board",
            "미리 놓인 돌 {point}의 위치가 {size}x{size} 판 밖입니다"),
        ChoiceOutOfPlace { stones } => say!(language,
            "a colour is chosen after {stones} stones; Swap2 has one choice, after 3 or 5",
            "{stones}수 뒤에 색을 골랐습니다. 스왑2에서는 3수나 5수 뒤에 한 번만 고릅니다"),
        SharedLine => say!(language,
            "this game shares its line with another, so it is numbered after those that start a line",
            "이 대국은 다른 대국과 같은 줄에 있어서, 줄 첫머리에서 시작하는 대국들 뒤에 번호를 붙였습니다"),
        TreeEndsEarly => say!(language,
            "the file ends early, inside its tree; the rest may have been cut off",
            "파일이 수순 트리 중간에서 끝납니다. 뒷부분이 잘렸을 수 있습니다"),
        NotesWithoutMove(number) => say!(language,
            "there are notes for move {number}, but no such move",
            "{number}수의 주석은 있지만 그 수가 없습니다"),
    }
}

impl Loss {
    /// That this format cannot hold it.
    pub fn refusal(self, format: impl std::fmt::Display, language: Language) -> String {
        let loss = self.message(language);
        say!(language, "{format} cannot hold {loss}", "{format} 형식에 담을 수 없는 것: {loss}")
    }

    /// What is lost, such as "variations".
    #[rustfmt::skip]
    pub fn message(self, language: Language) -> String {
        match self {
            Loss::Game => say!(language,
                "a set-up position that alternating moves cannot reach",
                "번갈아 두어서는 만들 수 없는 배치"),
            Loss::Moves => say!(language,
                "a pass, a move out of turn, or stones that are set up after a move",
                "패스, 차례가 아닌 수, 대국 도중에 배치한 돌"),
            Loss::Garbled => say!(language,
                "text that was read in the wrong encoding",
                "잘못된 인코딩으로 읽은 글자"),
            Loss::Setup => say!(language,
                "set-up stones as such (they became the first moves)",
                "미리 놓인 돌과 착수의 구분(처음 몇 수로 바뀜)"),
            Loss::Variations => say!(language, "variations", "변화도"),
            Loss::Size => say!(language, "the board's size", "판의 크기"),
            Loss::Rule => say!(language, "the rule", "규칙"),
            Loss::Result => say!(language, "the result", "결과"),
            Loss::Players => say!(language, "players' names", "대국자 이름"),
            Loss::Comments => say!(language, "comments", "주석"),
            Loss::Labels => say!(language, "labels", "판 위의 글자 표시"),
            Loss::Properties => say!(language,
                "other properties, such as the event, the date or times",
                "대회, 날짜, 시간 같은 그 밖의 속성"),
            Loss::PropertyNames => say!(language,
                "the names of some properties (they now start with X)",
                "일부 속성의 이름(X로 시작하게 바뀜)"),
            Loss::MalformedText => say!(language, "the spelling of malformed moves", "잘못 적힌 수의 원래 표기"),
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message(Language::English))
    }
}
