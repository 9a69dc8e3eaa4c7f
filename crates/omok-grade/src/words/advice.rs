//! Chooses the words for a mistake. Anything said beyond its kind needs evidence of its own.

use omok::{Direction, Language, say};

use super::kinds;
use crate::{
    Ending, Kind, Run,
    SourceLanguage::{C, Cpp, Python},
    diagnosis::{Company, Condition, Relation, Reply},
    evidence::Evidence,
    shape,
    source::fault::Flavor,
};

/// What the program does wrong.
pub fn summary(evidence: &Evidence, language: Language) -> String {
    let is_undefined = evidence.mistake.kind() == Kind::UndefinedBehavior;
    match evidence.flavor().filter(|_| is_undefined) {
        Some(Flavor::Empty(method)) => say!(
            language,
            "The program calls {method}() on an empty vector or other container.",
            "비어 있는 컨테이너에서 {method}() 함수를 호출합니다."
        ),
        Some(Flavor::Index) => {
            say!(
                language,
                "The program reads or writes outside an array.",
                "배열 범위 밖을 읽거나 씁니다."
            )
        }
        Some(Flavor::NoReturn) => say!(
            language,
            "A function that should return a value lacks its return.",
            "값을 반환해야 하는 함수에 return이 없습니다."
        ),
        Some(Flavor::Recursion) => say!(language, "The stack overflows.", "스택이 넘칩니다."),
        _ if evidence.has_no_cause() => {
            let what = evidence.particular(language).0;
            say!(language, "{what} The cause is unknown.", "{what} 원인은 알아내지 못했습니다.")
        }
        _ => evidence.particular(language).0,
    }
}

/// What to check.
pub fn advice(evidence: &Evidence, language: Language) -> String {
    let kind = evidence.mistake.kind();
    let usual = evidence.particular(language).1;
    let is_erratic = evidence.mistake.is_erratic();
    match evidence.flavor() {
        _ if kind == Kind::InputOutput => usual,
        Some(Flavor::Index) if kind == Kind::CrashAtEdge => usual,
        Some(flavor) if is_erratic => for_flavor(flavor, language),
        flavor => {
            let last = flavor.map(|flavor| for_flavor(flavor, language));
            let parts = [evidence.hint(language), Some(usual), last];
            Vec::from_iter(parts.into_iter().flatten()).join(" ")
        }
    }
}

impl Evidence<'_> {
    fn flavor(&self) -> Option<Flavor> {
        // A fault that is gone once the stack is clear was only an effect of what lay on it.
        if self.mistake.is_uninitialised && self.mistake.inspection.is_none() {
            return None;
        }
        let fault = self.fault.as_ref().map(|fault| fault.message.as_str());
        fault.or(self.warnings.first().map(|&(text, _)| text)).and_then(Flavor::of)
    }

    /// Whether the experiments showed only what goes wrong, and nothing else tells why.
    fn has_no_cause(&self) -> bool {
        match self.mistake.kind() {
            Kind::StrayStones => !self.is_blocked_at_an_end(),
            Kind::MissedFive | Kind::FalseWin => true,
            _ => false,
        }
    }

    fn is_blocked_at_an_end(&self) -> bool {
        self.company().is_some_and(|Company { is_own, relation, .. }| {
            is_own == Some(false)
                && matches!(relation, Relation::AtStart | Relation::AtEnd | Relation::AtBothEnds)
        })
    }

    fn company(&self) -> Option<Company> {
        self.mistake.conditions.iter().find_map(|condition| {
            if let Condition::With(company) = condition { Some(*company) } else { None }
        })
    }

    /// A sentence that goes before the advice for the kind.
    fn hint(&self, language: Language) -> Option<String> {
        let direction = shape::five(self.mistake.board()).map(|five| five.direction());
        let is_at_one_place = |condition: &Condition| matches!(condition, Condition::Places(_));
        Some(match (self.mistake.kind(), self.source_language) {
            (Kind::WrapAround, Some(Python)) => say!(
                language,
                "In Python, index -1 is the last item, and no error.",
                "파이썬에서 인덱스 -1은 오류가 아니라 마지막 원소입니다."
            ),
            (Kind::WrapAround, Some(C | Cpp)) => say!(
                language,
                "In memory, one row of an array runs on into the next.",
                "2차원 배열은 메모리에서 한 행의 끝이 다음 행의 처음으로 이어집니다."
            ),
            (Kind::WrongStone, _) if self.company().is_some() => say!(
                language,
                "Another stone changes the point that is printed, so that point is not taken from the \
                 five alone. Check where it is stored, and whether it is set again for each run.",
                "오목과 상관없는 돌이 출력 좌표를 바꿉니다. 좌표를 어디서 저장하는지, 새 줄을 셀 때마다 다시 \
                 저장하는지 확인하세요."
            ),
            (Kind::WrongStone, _) if direction == Some(Direction::AntiDiagonal) => say!(
                language,
                "The left-most stone of a / diagonal is its bottom end.",
                "/ 대각선에서 가장 왼쪽 돌은 맨 아래 돌입니다."
            ),
            (Kind::MissedFive, _) if self.mistake.conditions.iter().any(is_at_one_place) => say!(
                language,
                "The same five is found elsewhere, so look at each test of a row or column number.",
                "같은 오목을 다른 위치에서는 찾으므로, 행이나 열 번호를 비교하는 조건부터 살펴보세요."
            ),
            _ => return None,
        })
    }

    /// The summary and the advice: those of the kind, unless others fit better.
    fn particular(&self, language: Language) -> (String, String) {
        let (kind, board, run) = (self.mistake.kind(), self.mistake.board(), self.mistake.run());
        let (summary, advice) = (kinds::summary(kind, language), kinds::advice(kind, language));
        match kind {
            Kind::InputOutput if self.is_alone => (
                say!(
                    language,
                    "{summary} Its logic is right: given the boards in its own way, it solves them all.",
                    "{summary} 풀이 논리는 맞습니다. 프로그램의 방식대로 넣어 주면 모든 바둑판을 맞게 풉니다."
                ),
                advice,
            ),
            Kind::InputOutput => (
                say!(
                    language,
                    "{summary} Its logic is wrong too: the other mistakes show when it is given the \
                     boards in its own way.",
                    "{summary} 풀이 논리도 틀립니다. 나머지 실수는 프로그램의 방식대로 바둑판을 넣어 찾은 것입니다."
                ),
                advice,
            ),
            Kind::UndefinedBehavior if self.mistake.is_uninitialised => (
                say!(
                    language,
                    "The program reads uninitialised memory: it is right on this board if its local \
                     variables happen to start as 0.",
                    "초기화하지 않은 메모리를 읽습니다. 지역 변수가 우연히 0으로 시작하면 이 반례도 맞게 풉니다."
                ),
                say!(
                    language,
                    "A variable or an array inside a function starts with whatever was there before. \
                     Give it a value, also in any border around the board.",
                    "함수 안에서 선언한 변수와 배열에는 쓰레기 값이 들어 있습니다. 바둑판 둘레의 여분 칸까지 \
                     모두 초기화하세요."
                ),
            ),
            Kind::Other if matches!(self.source_language, Some(C | Cpp)) => (
                summary,
                say!(
                    language,
                    "That points to an uninitialised variable or a read outside an array.",
                    "초기화하지 않은 변수나 배열 범위 밖 접근을 의심해 보세요."
                ),
            ),
            Kind::Timeout if !self.mistake.repeats() => (
                say!(
                    language,
                    "The program ran out of time, but not on every try.",
                    "같은 바둑판에서 시간 초과가 날 때도, 안 날 때도 있습니다."
                ),
                say!(
                    language,
                    "If the computer was busy, grade again, or raise the time limit.",
                    "컴퓨터가 바빴다면 다시 채점하거나 제한 시간을 늘려 보세요."
                ),
            ),
            Kind::Timeout if *run.ending() == Ending::Flooded => (
                say!(language, "The program prints without end.", "출력이 끝나지 않습니다."),
                say!(
                    language,
                    "Look for a loop that prints and never ends, also at the end of the input.",
                    "출력하면서 끝나지 않는 반복문을 찾아보세요. 입력이 끝났을 때도 빠져나와야 합니다."
                ),
            ),
            Kind::Crash | Kind::NoWinnerOutput
                if run.crashed()
                    && self.fault.is_none()
                    && Run::printed(run.stdout()).solves(board) =>
            {
                (
                    say!(
                        language,
                        "The output is right, but the program then fails.",
                        "출력은 맞지만 프로그램이 비정상 종료합니다."
                    ),
                    say!(
                        language,
                        "A judge calls any exit code but 0 a runtime error. Check how the program ends \
                         once it has printed the answer.",
                        "종료 코드가 0이 아니면 런타임 에러입니다. 답을 출력한 뒤 프로그램이 어떻게 끝나는지 확인하세요."
                    ),
                )
            }
            Kind::NoWinnerOutput if run.crashed() => (
                say!(
                    language,
                    "The program crashes when nobody has won.",
                    "승부가 나지 않으면 런타임 에러가 납니다."
                ),
                say!(
                    language,
                    "Follow what it does after a search that finds no five. It should print 0.",
                    "오목을 찾지 못하고 탐색이 끝난 뒤의 코드를 따라가 보세요. 0을 출력해야 합니다."
                ),
            ),
            Kind::MissedAtEdge if shape::five(board).is_none() => (
                say!(
                    language,
                    "A stone at the edge is not seen, so a longer run counts as a five.",
                    "가장자리의 돌을 보지 못해 장목을 오목으로 판정합니다."
                ),
                advice,
            ),
            Kind::StrayStones if self.is_blocked_at_an_end() => (
                summary,
                say!(
                    language,
                    "A stone of the other colour ends a line just as an empty point does. Compare the \
                     points before and after the five with its colour, not with 0.",
                    "상대 돌은 빈칸과 똑같이 줄을 끊을 뿐입니다. 오목의 앞뒤 칸을 0이 아니라 오목의 색과 비교하세요."
                ),
            ),
            Kind::OutputFormat => self.form(summary, advice, language),
            _ => (summary, advice),
        }
    }

    /// What is wrong with the form of the output.
    fn form(&self, summary: String, advice: String, language: Language) -> (String, String) {
        let (run, answer) = (self.mistake.run(), self.mistake.expected().to_string());
        let (expected, got) =
            (Vec::from_iter(answer.split_whitespace()), Vec::from_iter(run.tokens()));
        let has_answer = got.windows(expected.len()).any(|part| part == expected);
        let is_answers = got.iter().all(|token| *token == "0" || expected.contains(token));
        if got.is_empty() {
            (say!(language, "The program prints nothing.", "아무것도 출력하지 않습니다."), advice)
        } else if got == expected[..1] {
            (
                say!(
                    language,
                    "The winner is printed, but the second line, with its stone, is missing.",
                    "승자만 출력하고, 돌의 위치를 적는 둘째 줄이 없습니다."
                ),
                advice,
            )
        } else if has_answer && is_answers {
            (
                say!(language, "More than one answer is printed.", "답을 두 번 이상 출력합니다."),
                say!(
                    language,
                    "Print once, and end the program there: break leaves only the innermost loop.",
                    "답은 한 번만 출력하고 바로 프로그램을 끝내세요. break는 가장 안쪽 반복문만 빠져나갑니다."
                ),
            )
        } else if has_answer {
            (
                say!(
                    language,
                    "The output has more in it than the answer.",
                    "정답 말고 다른 것도 함께 출력합니다."
                ),
                say!(
                    language,
                    "Remove prompts, labels and debugging output.",
                    "안내 문구와 디버깅용 출력을 지우세요."
                ),
            )
        } else if !Reply::of(run).claims.is_empty() && run.stdout().contains(['(', '[', ',', '.']) {
            (
                say!(
                    language,
                    "The numbers are printed with brackets, commas or points.",
                    "숫자에 괄호나 쉼표, 소수점을 붙여 출력합니다."
                ),
                say!(
                    language,
                    "Print the row and the column as two whole numbers, with only a space between them.",
                    "행과 열은 정수 두 개로, 공백 하나만 사이에 두고 출력하세요."
                ),
            )
        } else {
            (summary, advice)
        }
    }
}

fn for_flavor(flavor: Flavor, language: Language) -> String {
    match flavor {
        Flavor::Index => say!(
            language,
            "An index is out of range on the line shown. Check its value before it is used.",
            "위에 나온 줄에서 인덱스가 범위를 벗어납니다. 쓰기 전에 범위부터 검사하세요."
        ),
        Flavor::Empty(_) => say!(
            language,
            "Check empty() first: a board may have no stones of a colour, or none at all.",
            "먼저 empty()로 비어 있는지 확인하세요. 어느 한 색의 돌이 하나도 없는 바둑판도 있습니다."
        ),
        Flavor::NoReturn => say!(
            language,
            "Return a value on every path through that function, or make it void. Optimised code may \
             otherwise crash or never end.",
            "그 함수의 모든 경로에서 값을 반환하거나 반환형을 void로 바꾸세요. 그러지 않으면 최적화된 코드가 \
             비정상 종료하거나 끝나지 않을 수 있습니다."
        ),
        Flavor::Name => say!(
            language,
            "That name has no value when the line is reached. Check its spelling, and that it is set \
             on every path there.",
            "그 줄에서 정의되지 않은 이름을 씁니다. 철자가 맞는지, 어떤 경우에도 값이 먼저 들어가는지 확인하세요."
        ),
        Flavor::Module => say!(
            language,
            "That module is not installed here. Check its spelling; most judges have only the standard \
             library.",
            "그 모듈을 찾을 수 없습니다. 철자를 확인하세요. 채점 사이트에는 대개 표준 라이브러리만 있습니다."
        ),
        Flavor::Input => say!(
            language,
            "Check how you read the input: it is 19 lines of 19 numbers with spaces between them, and \
             nothing else.",
            "입력을 읽는 부분을 확인하세요. 입력은 공백으로 구분한 숫자 19개씩 19줄이 전부입니다."
        ),
        Flavor::File => say!(
            language,
            "Read the board from standard input, not from a file.",
            "바둑판은 파일이 아니라 표준 입력에서 읽으세요."
        ),
        Flavor::Recursion => say!(
            language,
            "Look for a function that calls itself without end, or for a huge local array.",
            "끝없이 자기 자신을 부르는 함수나 지나치게 큰 지역 배열이 있는지 찾아보세요."
        ),
    }
}
