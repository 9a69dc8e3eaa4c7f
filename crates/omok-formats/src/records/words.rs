//! Causes in English and Korean. A language that has no words yet gets English.

use omok::{Language, Size};

#[cfg(feature = "compression")]
use super::cause::Packing;
use super::{cause::Cause, limits};

/// Formats one of two sentences.
macro_rules! say {
    ($language:expr, $english:literal, $korean:literal) => {
        if $language == Language::Korean { format!($korean) } else { format!($english) }
    };
}

pub fn line(number: u64, language: Language) -> String {
    say!(language, "line {number}: ", "{number}번째 줄: ")
}

pub fn byte(offset: usize, language: Language) -> String {
    say!(language, "byte {offset}: ", "{offset}바이트 위치: ")
}

#[rustfmt::skip]
pub fn cause(cause: &Cause, language: Language) -> String {
    match cause {
        Cause::NotARecord => {
            let formats = "SGF, psq, rec, RIF, PlayOK, bdt, RenLib, pos";
            say!(language,
                "not a game record ({formats}, move strings, JSON Lines)",
                "기보 파일({formats}, 수순 문자열, JSON Lines)이 아닙니다")
        }
        Cause::Tar => say!(language,
            "tar files are not read; unpack it, or pack the games as zip",
            "tar 파일은 읽지 않습니다. 압축을 풀거나 zip으로 묶어 주세요"),
        Cause::NoGame { format } => say!(language,
            "no game found, though the name says {format}",
            "파일 이름으로는 {format} 형식이지만 대국이 들어 있지 않습니다"),
        Cause::Stray(text) => say!(language,
            "skipped text that is not a game, starting with {text}",
            "대국이 아닌 텍스트를 건너뛰었습니다. 시작 부분: {text}"),
        Cause::Binary => say!(language,
            "the data from here on is neither text nor a game, and is not read",
            "여기부터는 텍스트도 기보도 아닌 데이터여서 읽지 않았습니다"),
        Cause::OtherEncoding => say!(language,
            "the text from here on is in another encoding, and is not read; keep it in a file of its own",
            "여기부터는 인코딩이 달라서 읽지 않았습니다. 별도의 파일로 나누어 주세요"),
        Cause::EndsEarly { missing } => say!(language,
            "the file ends early, without {missing}; the rest may have been cut off",
            "파일이 {missing} 없이 끝납니다. 뒷부분이 잘렸을 수 있습니다"),
        Cause::Misdeclared { declared, used } => say!(language,
            "the text is not {declared} as declared, so it was read as {used}; --encoding sets another",
            "선언된 인코딩({declared})과 맞지 않아 {used} 인코딩으로 읽었습니다. --encoding으로 바꿀 수 있습니다"),
        Cause::Undecodable { encoding } => say!(language,
            "some bytes are no text in {encoding}, and became \u{fffd}; --encoding sets another",
            "{encoding} 인코딩으로 읽을 수 없는 바이트를 \u{fffd} 기호로 바꾸었습니다. --encoding으로 바꿀 수 있습니다"),

        Cause::Io(detail) => say!(language, "cannot read: {detail}", "읽을 수 없습니다: {detail}"),
        #[cfg(feature = "compression")]
        Cause::Archive(why) => self::cause(&Cause::Io(packing(why, language)), language),

        Cause::TooLong => {
            let limit = limits::GAME_BYTES >> 20;
            say!(language,
                "no game ends within {limit} MiB, which is the limit",
                "대국이 한도인 {limit} MiB 안에서 끝나지 않습니다")
        }
        Cause::TooManyItems => {
            let limit = limits::GAME_ITEMS;
            say!(language,
                "the game holds more than {limit} nodes and properties, which is the limit",
                "대국의 노드와 속성이 한도인 {limit}개를 넘습니다")
        }
        Cause::TooDeep => {
            let limit = limits::NESTING;
            say!(language,
                "variations are nested more than {limit} deep, which is the limit",
                "변화도의 중첩 깊이가 한도인 {limit}단계를 넘습니다")
        }
        Cause::LineTooLong => {
            let limit = limits::JSON_LINE_BYTES >> 20;
            say!(language,
                "the line is longer than {limit} MiB, which is the limit",
                "한 줄이 한도인 {limit} MiB보다 깁니다")
        }

        Cause::Expected { example, found } => say!(language,
            "expected text such as {example}, not {found}",
            "{example} 같은 내용이 와야 합니다. 적힌 내용: {found}"),
        Cause::BadSize(size) => {
            let (least, most) = (Size::MIN, Size::MAX);
            say!(language,
                "a board has {least} to {most} points on a side, not {size}",
                "판의 크기는 {least}줄부터 {most}줄까지입니다. 적힌 값: {size}")
        }
        Cause::NotSquare(shape) => say!(language,
            "the board must be square, not {shape}",
            "판은 정사각형이어야 합니다. 적힌 값: {shape}"),
        Cause::OtherGame(kind) => say!(language,
            "game type {kind} is not five-in-a-row",
            "오목이 아닌 게임입니다. 적힌 게임 종류: {kind}"),
        Cause::UnknownResult(text) => say!(language,
            "the result {text} is not understood, so it is not checked",
            "결과 표기 {text}의 뜻을 알 수 없어 확인하지 않았습니다"),
        Cause::SecondResult(text) => say!(language,
            "a second result, {text}, differs from the first, which is the one that is checked",
            "두 번째 결과 표기 {text}의 내용이 첫 번째와 다릅니다. 첫 번째 결과만 확인했습니다"),
        Cause::BadValue { key, found } => say!(language,
            "{found} is no value for {key}",
            "{key}에 쓸 수 없는 값입니다: {found}"),
        Cause::Unclosed { closer } => say!(language,
            "the game that starts here has no closing {closer}",
            "여기서 시작하는 대국에 닫는 {closer} 표시가 없습니다"),

        Cause::ExpectedProperty(found) => say!(language,
            "expected a property such as B[hh], not {found}",
            "B[hh] 같은 속성이 와야 합니다. 적힌 내용: {found}"),
        Cause::UnclosedValue { key } => say!(language,
            "the value of {key} has no closing \"]\"",
            "{key} 속성의 값에 닫는 \"]\" 표시가 없습니다"),
        Cause::MovesOutsideGame(text) => say!(language,
            "moves outside any game, perhaps for want of \"(\": {text}",
            "대국 밖에 수순이 있습니다. \"(\" 표시가 빠진 듯합니다: {text}"),
        Cause::GameInsideValue(text) => say!(language,
            "{text} inside a value was read as text; if a game starts there, the one before is cut off",
            "값 안의 {text} 부분을 일반 텍스트로 읽었습니다. 거기서 새 대국이 시작한다면 앞 대국이 잘린 것입니다"),
        Cause::SetupOffBoard { point, size } => say!(language,
            "the set-up stone {point} is not on the {size}x{size} board",
            "미리 놓인 돌 {point}의 위치가 {size}x{size} 판 밖입니다"),
        Cause::NotMoves(text) => say!(language,
            "{text} is not a move string such as h8i9j10",
            "h8i9j10 같은 수순 문자열이 아닙니다: {text}"),
        Cause::ChoiceOutOfPlace { stones } => say!(language,
            "a colour is chosen after {stones} stones; Swap2 has one choice, after 3 or 5",
            "{stones}수 뒤에 색을 골랐습니다. 스왑2에서는 3수나 5수 뒤에 한 번만 고릅니다"),
        Cause::SharedLine => say!(language,
            "this game shares its line with another, so it is numbered after those that start a line",
            "이 대국은 다른 대국과 같은 줄에 있어서, 줄 첫머리에서 시작하는 대국들 뒤에 번호를 붙였습니다"),
        Cause::MoveCount { promised, found } => say!(language,
            "the file promises {promised} moves and holds {found}",
            "파일에는 {promised}수라고 적혀 있지만 {found}수가 들어 있습니다"),
        Cause::TreeEndsEarly => say!(language,
            "the file ends early, inside its tree; the rest may have been cut off",
            "파일이 수순 트리 중간에서 끝납니다. 뒷부분이 잘렸을 수 있습니다"),
        Cause::Syntax { language: syntax, detail } => say!(language,
            "broken {syntax}: {detail}",
            "{syntax} 형식이 잘못되었습니다: {detail}"),
        Cause::Version { found, known } => say!(language,
            "the game is in version {found} of the format, and this omok reads version {known}",
            "이 대국의 형식 버전은 {found}입니다. 지금 쓰는 omok은 버전 {known}만 읽습니다"),
        Cause::NotesWithoutMove(number) => say!(language,
            "there are notes for move {number}, but no such move",
            "{number}수의 주석은 있지만 그 수가 없습니다"),
        Cause::UnreadKeys(keys) => say!(language,
            "these keys are not read: {keys}",
            "다음 키는 읽지 않았습니다: {keys}"),

        #[cfg(feature = "compression")]
        Cause::Worded(texts) => {
            let own = texts.iter().find(|(other, _)| *other == language);
            own.map(|(_, text)| text.clone()).unwrap_or_default()
        }
    }
}

#[cfg(feature = "compression")]
#[rustfmt::skip]
pub fn packing(why: &Packing, language: Language) -> String {
    match why {
        Packing::Damaged(detail) => say!(language,
            "the archive is damaged: {detail}",
            "압축 파일이 손상되었습니다({detail})"),
        Packing::Checksum => say!(language,
            "the archive is damaged: a checksum does not match",
            "압축 파일이 손상되었습니다(체크섬 불일치)"),
        Packing::Encrypted => say!(language, "it is encrypted", "암호가 걸려 있습니다"),
        Packing::Method => say!(language,
            "it is packed by another method than deflate",
            "deflate가 아닌 방식으로 압축되어 있습니다"),
        Packing::RepeatedName => say!(language,
            "this name is repeated in the archive, and only its last member is read",
            "압축 파일 안에 같은 이름이 또 있어서 마지막 것만 읽습니다"),
        Packing::Outside { bytes } => say!(language,
            "{bytes} bytes lie outside the archive, as if another file were joined to it",
            "{bytes}바이트가 압축 영역 밖에 있습니다. 다른 파일이 이어 붙은 듯합니다"),
        Packing::TooDeep => {
            let limit = limits::ARCHIVE_NESTING;
            say!(language,
                "archives are nested more than {limit} deep, which is the limit",
                "압축 파일의 중첩 깊이가 한도인 {limit}단계를 넘습니다")
        }
        Packing::TooLarge => {
            let (size, ratio) = (limits::UNPACKED_BYTES >> 30, limits::UNPACKED_RATIO);
            say!(language,
                "it unpacks to more than {size} GiB and {ratio} times its size, which is the limit",
                "압축을 풀면 한도인 {size} GiB와 원래 크기의 {ratio}배를 모두 넘습니다")
        }
        Packing::TooLargeToHold => {
            let limit = limits::GAME_BYTES >> 20;
            say!(language,
                "a zip archive of more than {limit} MiB must be a file of its own",
                "{limit} MiB가 넘는 zip은 파이프나 다른 압축 파일을 거치지 말고 파일로 직접 지정해 주세요")
        }
    }
}
