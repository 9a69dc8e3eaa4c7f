//! The report's sentences, in English and Korean.

use std::time::Duration;

use omok_explain::Language;
use omok_grade::{Ending, Kind, Mistake};

use super::{clue::Clue, process::OUTPUT_CAP, source::Repair};

pub fn pick<T>(language: Language, english: T, korean: T) -> T {
    if language == Language::Korean { korean } else { english }
}

pub fn repair(repair: Repair, language: Language) -> String {
    let [english, korean] = match repair {
        Repair::Encoding(name) => [
            format!("the source is in {name}; the temporary copy was converted to UTF-8"),
            format!("소스의 인코딩이 {name}입니다. 임시 복사본을 UTF-8로 바꾸었습니다"),
        ],
        Repair::ByteOrderMark => [
            "the source starts with a byte order mark (BOM); it was left out of the temporary copy",
            "소스가 BOM으로 시작합니다. 임시 복사본에서는 BOM을 뺐습니다",
        ]
        .map(String::from),
        Repair::Spaces => [
            "the source has no-break or other unusual spaces, as code pasted from a web page does; \
             the temporary copy has plain ones, but a judge may refuse the original",
            "소스에 줄 바꿈 없는 공백(NBSP) 같은 특수 공백이 있습니다. 임시 복사본에서는 보통 공백으로 \
             바꾸었지만, 원본은 채점 사이트에서 컴파일되지 않을 수 있습니다",
        ]
        .map(String::from),
    };
    pick(language, english, korean)
}

pub fn accepted(boards: usize, language: Language) -> String {
    pick(
        language,
        format!("Accepted: right on all {boards} boards."),
        format!("맞았습니다: 바둑판 {boards}개에서 모두 정답입니다."),
    )
}

pub fn wrong(mistakes: usize, language: Language) -> String {
    let plural = if mistakes == 1 { "" } else { "s" };
    pick(
        language,
        format!("Wrong: {mistakes} mistake{plural} found."),
        format!("틀렸습니다: 실수 {mistakes}가지를 찾았습니다."),
    )
}

pub fn compile_error(language: Language) -> &'static str {
    pick(language, "Compile error:", "컴파일 에러:")
}

pub fn stopped_early(language: Language) -> &'static str {
    pick(
        language,
        "Grading stopped early, as too many boards fail. Fix this and grade again.",
        "실패하는 바둑판이 너무 많아 채점을 일찍 멈추었습니다. 고친 뒤 다시 채점해 보세요.",
    )
}

pub fn empty_board(language: Language) -> &'static str {
    pick(language, "The board is empty.", "돌이 하나도 없는 바둑판입니다.")
}

pub fn does_not_repeat(language: Language) -> &'static str {
    pick(
        language,
        "This failure does not repeat: the same board gave different results.\n\
         That points to an uninitialised variable or a read outside an array. For C and C++, try --sanitize.",
        "이 실패는 매번 되풀이되지 않습니다. 같은 바둑판에서 결과가 달라졌습니다.\n\
         초기화하지 않은 변수나 배열 범위 밖 접근을 의심해 보세요. C와 C++이라면 --sanitize를 써 보세요.",
    )
}

/// How a run ended, unless it just finished.
pub fn ending(ending: &Ending, limit: Duration, language: Language) -> Option<String> {
    let (seconds, mebibytes) = (limit.as_secs_f64(), OUTPUT_CAP >> 20);
    let [english, korean] = match ending {
        Ending::Crashed(how) => [format!("crashed, {how}"), format!("런타임 에러, {how}")],
        Ending::TimedOut => {
            [format!("stopped after {seconds} s"), format!("{seconds}초가 지나 중단")]
        }
        Ending::Flooded => [
            format!("stopped after printing {mebibytes} MiB"),
            format!("출력이 {mebibytes} MiB를 넘어 중단"),
        ],
        _ => return None,
    };
    Some(pick(language, english, korean))
}

/// What the program does wrong, and the usual cause.
pub fn mistake(mistake: &Mistake, language: Language) -> [&'static str; 2] {
    Clue::of(mistake).map_or_else(|| of_kind(mistake.kind(), language), |c| of_clue(c, language))
}

fn of_clue(clue: Clue, language: Language) -> [&'static str; 2] {
    let (english, korean) = match clue {
        Clue::ExitCode => (
            [
                "The output is right, but the program then fails.",
                "A judge calls any exit code but 0 a runtime error. Look for exit(1), return 1 in \
                 main, or an error after the answer is printed.",
            ],
            [
                "출력은 맞지만 프로그램이 비정상 종료합니다.",
                "종료 코드가 0이 아니면 런타임 에러입니다. exit(1), main의 return 1, 답을 출력한 뒤에 \
                 나는 오류를 찾아보세요.",
            ],
        ),
        Clue::CrashWithoutStones => (
            [
                "The program crashes even on the empty board.",
                "Check how it reads: the input is 19 lines of 19 numbers on standard input, with no \
                 size before them. Remove any line that opens a file such as input.txt.",
            ],
            [
                "빈 바둑판에서도 런타임 에러가 납니다.",
                "입력을 읽는 부분부터 확인하세요. 입력은 크기 없이 숫자 19개씩 19줄이고, 표준 입력으로 \
                 들어옵니다. input.txt 같은 파일을 여는 줄은 지우세요.",
            ],
        ),
        Clue::ExtraOutput => (
            [
                "The output has more in it than the answer.",
                "Remove prompts and debugging output, and end the program once the answer is printed: \
                 break leaves only the innermost loop.",
            ],
            [
                "정답 말고도 다른 것을 출력합니다.",
                "안내 문구와 디버깅 출력을 지우고, 답을 출력하면 프로그램을 끝내세요. break는 가장 안쪽 \
                 반복문만 빠져나갑니다.",
            ],
        ),
        Clue::OtherColor => (
            [
                "A stone of the other colour changes the result.",
                "It should end a line just as an empty point does. Compare each point with the \
                 line's colour, not with 0, also before and after the five.",
            ],
            [
                "다른 색 돌 때문에 결과가 달라집니다.",
                "다른 색 돌은 빈칸과 똑같이 줄을 끊어야 합니다. 오목의 앞뒤 칸까지, 각 칸을 0이 아니라 그 \
                 줄의 색과 비교하세요.",
            ],
        ),
        Clue::StonesBesideFive => (
            [
                "Stones that are not part of the five change the result.",
                "Usually one direction spoils the next: the count is not reset, the visited marks are \
                 shared, or break stands where continue should.",
            ],
            [
                "오목에 속하지 않는 돌 때문에 결과가 달라집니다.",
                "방향마다 카운트를 초기화하지 않았거나, 방문 배열을 여러 방향이 함께 쓰거나, continue 자리에 \
                 break를 쓴 경우가 많습니다.",
            ],
        ),
        Clue::LoneFiveMissed => (
            [
                "A five is missed although nothing else is on the board.",
                "Check that the board is read correctly, that the first stone is counted exactly \
                 once, and that both colours are searched.",
            ],
            [
                "바둑판에 오목 하나만 있어도 찾지 못합니다.",
                "바둑판을 제대로 읽는지, 첫 돌을 정확히 한 번 세는지, 두 색을 모두 찾는지 확인하세요.",
            ],
        ),
    };
    pick(language, english, korean)
}

fn of_kind(kind: Kind, language: Language) -> [&'static str; 2] {
    let (english, korean) = match kind {
        Kind::OverlineWins => (
            [
                "Six or more in a row count as a win.",
                "Only exactly five wins. Check the point before the first stone and the point after \
                 the fifth, in all four directions and next to the edges too.",
            ],
            [
                "여섯 알 이상(육목)을 승리로 셉니다.",
                "정확히 다섯 알이어야 이깁니다. 첫 돌의 앞 칸과 다섯째 돌의 다음 칸을 모두, 네 방향과 \
                 가장자리에서 빠짐없이 확인하세요.",
            ],
        ),
        Kind::OverlineHidesFive => (
            [
                "A real five is missed when six or more in a row are on the board too.",
                "Usually the search stops at the long line (return, break or exit), or its stones are \
                 marked as visited. Skip that one line and keep looking.",
            ],
            [
                "육목이 함께 있으면 진짜 오목을 놓칩니다.",
                "육목을 만나 탐색을 끝내거나(return, break, exit) 그 돌을 방문 처리한 경우가 많습니다. \
                 그 줄만 건너뛰고 계속 찾으세요.",
            ],
        ),
        Kind::WrongStone => (
            [
                "The winner is right, but the stone is not.",
                "Print the left-most stone, or the top one of a vertical five. For a / diagonal, \
                 that is the bottom end.",
            ],
            [
                "승자는 맞지만 출력한 돌의 위치가 틀립니다.",
                "가장 왼쪽 돌을, 세로 줄이면 가장 위의 돌을 출력해야 합니다. / 대각선에서는 맨 아래 돌입니다.",
            ],
        ),
        Kind::SwappedCoordinates => (
            [
                "The column is printed before the row.",
                "Print the row (from the top), then the column (from the left). Check what x and y \
                 mean where you read the board and where you print.",
            ],
            [
                "행과 열을 바꾸어 출력합니다.",
                "가로줄 번호(행)가 먼저, 세로줄 번호(열)가 나중입니다. 입력과 출력에서 x와 y의 뜻이 \
                 같은지 확인하세요.",
            ],
        ),
        Kind::ZeroBased => (
            [
                "Coordinates count from 0.",
                "Rows and columns count from 1. Add 1 to both indices when you print.",
            ],
            [
                "좌표를 0부터 셉니다.",
                "행과 열은 1부터 셉니다. 출력할 때 두 인덱스에 모두 1을 더하세요.",
            ],
        ),
        Kind::MissedDirection => (
            [
                "Fives in this direction are not found, even in the middle of the board.",
                "There are four directions: right, down, down-right and up-right. Check your table \
                 of steps and the loop over it.",
            ],
            [
                "이 방향의 오목은 바둑판 가운데에 있어도 찾지 못합니다.",
                "방향은 오른쪽, 아래, 오른쪽 아래, 오른쪽 위의 네 가지입니다. dx, dy 배열과 그 반복문을 확인하세요.",
            ],
        ),
        Kind::MissedAtEdge => (
            [
                "This five is missed, but the same five away from the edge is found.",
                "Usually a loop or a bounds check stops short, as range(15) does when it is used for \
                 both axes, or the five is dropped when the point after it is off the board.",
            ],
            [
                "가운데에서는 찾는 오목을 가장자리에서는 놓칩니다.",
                "range(15)를 두 축에 모두 쓰는 것처럼 반복문이나 범위 검사가 모자라거나, 다음 칸이 바둑판 \
                 밖이면 오목을 버리는 경우가 많습니다.",
            ],
        ),
        Kind::WrapAround => (
            [
                "Stones are joined across the border.",
                "Index -1 is the last item in Python, and one row runs on into the next in a C array or \
                 in a count that is not reset. Check that both indices are from 0 to 18.",
            ],
            [
                "바둑판 경계를 넘어 반대쪽 돌과 이어서 셉니다.",
                "파이썬에서 인덱스 -1은 마지막 원소이고, C 배열이나 초기화하지 않은 카운트는 다음 줄로 \
                 이어집니다. 두 인덱스가 모두 0부터 18 사이인지 확인하세요.",
            ],
        ),
        Kind::CrashAtEdge => (
            [
                "The program crashes when stones are near an edge.",
                "An index leaves the board. Check the bounds before each read, also for the points \
                 before and after the five.",
            ],
            [
                "돌이 가장자리 근처에 있으면 런타임 에러가 납니다.",
                "인덱스가 바둑판을 벗어납니다. 오목의 앞뒤 칸까지 포함해, 배열을 읽기 전에 범위부터 검사하세요.",
            ],
        ),
        Kind::GapCounted => (
            [
                "A stone beyond a gap changes the result.",
                "Only stones that touch make a line. Stop counting (break), or reset the count, at the \
                 first point that is empty or has the other colour.",
            ],
            [
                "떨어져 있는 돌까지 이어진 것으로 셉니다.",
                "연속으로 놓인 돌만 한 줄입니다. 빈칸이나 다른 색 돌을 만나면 바로 멈추거나(break) 카운트를 초기화하세요.",
            ],
        ),
        Kind::NoWinnerOutput => (
            [
                "The output is wrong when nobody has won.",
                "Print 0 once and nothing else: no coordinates. Check that the variables you print \
                 are set even if no five is found.",
            ],
            [
                "승부가 나지 않았을 때의 출력이 틀립니다.",
                "좌표 없이 0만 한 번 출력해야 합니다. 오목을 찾지 못해도 출력할 변수에 값이 있는지 확인하세요.",
            ],
        ),
        Kind::Timeout => (
            [
                "The program does not finish.",
                "Usually a loop never moves on or never ends, or waits for more input than the 19 \
                 rows. On a slow machine, raise --time-limit.",
            ],
            [
                "프로그램이 끝나지 않습니다.",
                "반복문이 다음 칸으로 나아가지 않거나 19줄보다 많은 입력을 기다리는 경우가 많습니다. \
                 컴퓨터가 느리다면 --time-limit을 늘리세요.",
            ],
        ),
        _ => (
            [
                "The result is wrong for a reason that the probes cannot pin down.",
                "Trace your program on this board. It must read standard input, print nothing but the \
                 answer, treat both colours alike and exit with code 0.",
            ],
            [
                "결과가 틀리지만 원인을 하나로 짚을 수 없습니다.",
                "이 바둑판으로 프로그램을 따라가 보세요. 표준 입력을 읽고, 답만 출력하고, 두 색을 똑같이 \
                 다루고, 종료 코드 0으로 끝나야 합니다.",
            ],
        ),
    };
    pick(language, english, korean)
}
