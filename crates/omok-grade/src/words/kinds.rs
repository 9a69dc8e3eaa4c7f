//! What is true of every mistake of a kind.

use omok::{Language, say};

use crate::Kind;

impl Kind {
    /// A few words for a heading or a table.
    pub fn title(self, language: Language) -> String {
        match self {
            Kind::OverlineWins => say!(language, "An overline wins", "장목을 승리로 판정"),
            Kind::OverlineHidesFive => {
                say!(language, "An overline hides a five", "장목 때문에 오목을 놓침")
            }
            Kind::WrongStone => say!(language, "The wrong stone", "돌의 위치가 틀림"),
            Kind::SwappedCoordinates => say!(language, "Row and column swapped", "행과 열이 바뀜"),
            Kind::ZeroBased => say!(language, "Counting from 0", "좌표를 0부터 셈"),
            Kind::MissedDirection => {
                say!(language, "A direction is missed", "특정 방향의 오목을 놓침")
            }
            Kind::MissedAtEdge => say!(language, "Missed at the edge", "가장자리의 오목을 놓침"),
            Kind::WrapAround => {
                say!(language, "Joined across the border", "반대쪽 가장자리의 돌까지 셈")
            }
            Kind::CrashAtEdge => say!(language, "A crash at the edge", "가장자리에서 런타임 에러"),
            Kind::GapCounted => say!(language, "Counting past a gap", "떨어진 돌까지 셈"),
            Kind::NoWinnerOutput => {
                say!(language, "Wrong when nobody has won", "승부가 나지 않았을 때의 처리")
            }
            Kind::Timeout => say!(language, "No end", "시간 초과"),
            Kind::Other => say!(language, "An unsteady result", "실행할 때마다 다른 결과"),
            Kind::MissedColor => {
                say!(language, "One colour never wins", "한 색의 승리를 출력하지 않음")
            }
            Kind::MissedFive => say!(language, "A five is missed", "오목을 놓침"),
            Kind::StrayStones => {
                say!(language, "Other stones hide a five", "다른 돌 때문에 오목을 놓침")
            }
            Kind::FalseWin => say!(language, "A win without a five", "오목이 없는데 승리로 판정"),
            Kind::WrongWinner => say!(language, "The wrong winner", "승자가 틀림"),
            Kind::OutputFormat => say!(language, "The form of the output", "출력 형식"),
            Kind::Crash => say!(language, "A crash", "런타임 에러"),
            Kind::UndefinedBehavior => say!(language, "Undefined behaviour", "정의되지 않은 동작"),
            Kind::OutOfMemory => say!(language, "Too much memory", "메모리 초과"),
            Kind::InputOutput => {
                say!(language, "Not the problem's input or output", "문제와 다른 입출력 방식")
            }
            Kind::ManyStones => say!(language, "Wrong with many stones", "돌이 많으면 틀림"),
            Kind::SeveralBoards => {
                say!(language, "Wrong with several boards", "테스트 케이스가 여러 개면 틀림")
            }
        }
    }

    /// What a report calls it: in English its [`name`](Kind::name), and in Korean its title.
    pub fn heading(self, language: Language) -> String {
        let (name, title) = (self.name(), self.title(language));
        say!(language, "{name}", "{title}")
    }
}

/// What the program does wrong.
pub fn summary(kind: Kind, language: Language) -> String {
    match kind {
        Kind::OverlineWins => say!(
            language,
            "Six or more in a row count as a win.",
            "여섯 알 이상 이어진 장목도 승리로 판정합니다."
        ),
        Kind::OverlineHidesFive => say!(
            language,
            "A real five is missed when six or more in a row are on the board too.",
            "바둑판에 장목이 함께 있으면 진짜 오목을 놓칩니다."
        ),
        Kind::WrongStone => say!(
            language,
            "The winner is right, but the stone is not.",
            "승자는 맞지만 출력한 돌의 위치가 틀립니다."
        ),
        Kind::SwappedCoordinates => {
            say!(language, "The column is printed before the row.", "행과 열을 바꿔서 출력합니다.")
        }
        Kind::ZeroBased => say!(language, "Coordinates count from 0.", "좌표를 0부터 셉니다."),
        Kind::MissedDirection => say!(
            language,
            "Fives in this direction are not found, even in the middle of the board.",
            "이 방향의 오목은 바둑판 가운데에 있어도 찾지 못합니다."
        ),
        Kind::MissedAtEdge => say!(
            language,
            "A five is missed near the edge, but the same five in the middle is found.",
            "가운데에서는 찾는 오목을 가장자리 근처에서는 놓칩니다."
        ),
        Kind::WrapAround => say!(
            language,
            "Stones are joined across the border.",
            "바둑판 경계를 넘어 반대쪽 돌까지 이어서 셉니다."
        ),
        Kind::CrashAtEdge => say!(
            language,
            "The program crashes when stones are near an edge.",
            "돌이 가장자리 근처에 있으면 런타임 에러가 납니다."
        ),
        Kind::GapCounted => say!(
            language,
            "A stone beyond a gap changes the result.",
            "같은 줄에 떨어져 있는 돌 때문에 결과가 달라집니다."
        ),
        Kind::NoWinnerOutput => say!(
            language,
            "The output is wrong when nobody has won.",
            "승부가 나지 않았을 때의 출력이 틀립니다."
        ),
        Kind::Timeout => say!(
            language,
            "The program does not finish in time.",
            "프로그램이 제한 시간 안에 끝나지 않습니다."
        ),
        Kind::Other => say!(
            language,
            "The same board gave different results.",
            "같은 바둑판인데 실행할 때마다 결과가 달라집니다."
        ),
        Kind::MissedColor => say!(
            language,
            "For the fives of one colour, the output is as if nobody had won.",
            "한쪽 색의 오목에는 승부가 나지 않은 것처럼 출력합니다."
        ),
        Kind::MissedFive => say!(
            language,
            "A five is missed although nothing else is on the board.",
            "바둑판에 오목 하나만 있는데도 찾지 못합니다."
        ),
        Kind::StrayStones => say!(
            language,
            "A five is missed because of stones that are not part of it.",
            "오목에 속하지 않는 돌 때문에 오목을 놓칩니다."
        ),
        Kind::FalseWin => say!(
            language,
            "A winner is named although there is no five.",
            "오목이 없는데 승자가 있다고 출력합니다."
        ),
        Kind::WrongWinner => say!(
            language,
            "The number that is printed for the winner is wrong.",
            "승자의 번호를 잘못 출력합니다."
        ),
        Kind::OutputFormat => say!(
            language,
            "The output is not in the form of an answer.",
            "출력 형식이 문제와 다릅니다."
        ),
        Kind::Crash => say!(language, "The program crashes.", "런타임 에러가 납니다."),
        Kind::UndefinedBehavior => say!(
            language,
            "The program does something that the language leaves undefined.",
            "언어가 결과를 보장하지 않는 동작(정의되지 않은 동작)을 합니다."
        ),
        Kind::OutOfMemory => {
            say!(language, "The program uses too much memory.", "메모리를 너무 많이 씁니다.")
        }
        Kind::InputOutput => say!(
            language,
            "The program does not answer the input as a judge gives it.",
            "채점 사이트가 주는 입력에는 정답을 출력하지 못합니다."
        ),
        Kind::ManyStones => say!(
            language,
            "The program fails when the board holds a great many stones.",
            "바둑판에 돌이 아주 많으면 틀립니다."
        ),
        Kind::SeveralBoards => say!(
            language,
            "Each of these boards is solved alone, but not when one input holds them all.",
            "하나씩 넣으면 맞게 푸는 바둑판을 한 입력에 이어서 넣으면 틀립니다."
        ),
    }
}

/// What to check, in any programming language.
pub fn advice(kind: Kind, language: Language) -> String {
    match kind {
        Kind::OverlineWins => say!(
            language,
            "Only exactly five wins. Check the point before the first stone and the point after \
                 the fifth, in all four directions and next to the edges too.",
            "정확히 다섯 알이어야 이깁니다. 첫 돌의 앞 칸과 다섯째 돌의 다음 칸을 모두 확인하세요. 네 \
                 방향과 가장자리에서도 마찬가지입니다."
        ),
        Kind::OverlineHidesFive => say!(
            language,
            "Look at what happens after the long run is found: the search must go on, and no \
                 stone may be ruled out for another line. Skip that one run and keep looking.",
            "장목을 찾은 다음의 동작을 살펴보세요. 탐색을 끝내거나, 다른 줄에 쓰일 돌까지 방문 처리하면 안 \
                 됩니다. 그 줄만 건너뛰고 계속 찾으세요."
        ),
        Kind::WrongStone => say!(
            language,
            "Print the left-most stone of the five, or the top one if it is vertical.",
            "오목에서 가장 왼쪽 돌을, 세로 오목이면 가장 위의 돌을 출력해야 합니다."
        ),
        Kind::SwappedCoordinates => say!(
            language,
            "Print the row (from the top), then the column (from the left). Check what x and y \
                 mean where you read the board and where you print.",
            "가로줄 번호(행)가 먼저, 세로줄 번호(열)가 나중입니다. 입력받을 때와 출력할 때 x, y를 같은 \
                 뜻으로 쓰는지 확인하세요."
        ),
        Kind::ZeroBased => say!(
            language,
            "Rows and columns both count from 1. Add 1 to an index when you print it.",
            "행과 열은 모두 1부터 셉니다. 출력할 때 인덱스에 1을 더하세요."
        ),
        Kind::MissedDirection => say!(
            language,
            "There are four directions: right, down, down-right and up-right. Check the steps \
                 and the loop for this one.",
            "방향은 오른쪽, 아래, 오른쪽 아래, 오른쪽 위의 네 가지입니다. 이 방향의 dx, dy 값과 반복문을 \
                 확인하세요."
        ),
        Kind::MissedAtEdge => say!(
            language,
            "Check the limits of your loops and bounds checks for these rows and columns. A five \
                 still counts when the point before or after it is off the board.",
            "반복문과 범위 검사가 이 행과 열까지 포함하는지 확인하세요. 앞 칸이나 다음 칸이 바둑판 밖이어도 \
                 오목은 오목입니다."
        ),
        Kind::WrapAround => say!(
            language,
            "Check both the row and the column against both borders before each read, and start \
                 the count again on each new line.",
            "칸을 읽기 전에 행과 열이 모두 바둑판 안인지 검사하고, 줄이 바뀌면 개수를 처음부터 다시 세세요."
        ),
        Kind::CrashAtEdge => say!(
            language,
            "Check the bounds before each read, also for the points before and after the five.",
            "배열을 읽기 전에 범위부터 검사하세요. 오목의 앞뒤 칸을 볼 때도 마찬가지입니다."
        ),
        Kind::GapCounted => say!(
            language,
            "Only stones that touch make a line. Stop counting, or reset the count, at the first \
                 point that is empty or has the other colour.",
            "연속으로 놓인 돌만 한 줄입니다. 빈칸이나 상대 돌을 만나면 바로 멈추거나 개수를 초기화하세요."
        ),
        Kind::NoWinnerOutput => say!(
            language,
            "Print 0 once and nothing else: no coordinates.",
            "좌표 없이 0만 한 번 출력해야 합니다."
        ),
        Kind::Timeout => say!(
            language,
            "Look for a loop whose condition stays true on this board. If the program is only \
                 slow on this computer, raise the time limit.",
            "이 반례에서 조건이 계속 참인 반복문이 있는지 찾아보세요. 컴퓨터가 느린 탓이라면 제한 시간을 \
                 늘리세요."
        ),
        Kind::Other => say!(
            language,
            "Look for whatever differs from run to run: threads, random numbers, the clock, or the \
                 order of a set.",
            "스레드, 난수, 현재 시각, 집합의 순회 순서처럼 실행할 때마다 달라지는 것을 찾아보세요."
        ),
        Kind::MissedColor => say!(
            language,
            "Check that both colours are searched for, and that what is found for each is what gets \
             printed: 1 is Black and 2 is White.",
            "흑(1)과 백(2)을 모두 탐색하는지, 찾은 결과를 담은 변수를 그대로 출력하는지 확인하세요."
        ),
        Kind::MissedFive => say!(
            language,
            "Check that the board is read as 19 rows of 19 numbers, that the search reaches this \
                 five, and that each of its stones is counted once.",
            "숫자 19개씩 19줄을 제대로 읽는지, 탐색이 이 오목까지 오는지, 돌을 한 번씩만 세는지 확인하세요."
        ),
        Kind::StrayStones => say!(
            language,
            "Follow what your program does at the other stones, and what it keeps from them: counts, \
             marks, and loops that it leaves.",
            "오목이 아닌 돌을 만났을 때 프로그램이 무엇을 하는지 따라가 보세요. 그때 바뀌는 개수와 방문 표시, \
             빠져나가는 반복문을 살펴보세요."
        ),
        Kind::FalseWin => say!(
            language,
            "A five is exactly five stones of one colour, next to each other on one straight \
                 line. Check which points your program counts here.",
            "같은 색 돌 다섯 알이 한 직선 위에 연속으로 놓여야 오목입니다. 이 반례에서 어느 칸들을 세는지 \
                 확인하세요."
        ),
        Kind::WrongWinner => say!(
            language,
            "Print the number on the five's own stones: 1 for Black and 2 for White.",
            "오목을 이룬 돌의 번호를 출력하세요. 흑은 1, 백은 2입니다."
        ),
        Kind::OutputFormat => say!(
            language,
            "Print 1 or 2, then on a second line the row and the column with a space between them. \
                 If nobody has won, print only 0.",
            "첫째 줄에 1 또는 2를, 둘째 줄에 행과 열을 공백으로 구분해 출력하세요. 승부가 나지 않았으면 0만 \
                 출력합니다."
        ),
        Kind::Crash => say!(
            language,
            "Find the statement at which it stops on this board, and check the values that it uses.",
            "이 반례에서 프로그램이 멈추는 곳을 찾아, 그때 쓰는 값들을 확인하세요."
        ),
        Kind::UndefinedBehavior => say!(
            language,
            "Such a program may work with one compiler and fail with another. Fix the line shown.",
            "이런 코드는 내 컴퓨터에서 돌아가도 채점 사이트에서는 틀릴 수 있습니다. 위에 나온 줄을 고치세요."
        ),
        Kind::InputOutput => say!(
            language,
            "Read just what the problem gives from standard input, and print to standard output.",
            "문제에서 주는 것만 표준 입력으로 읽고, 답은 표준 출력에 쓰세요."
        ),
        Kind::ManyStones => say!(
            language,
            "All 361 points may hold a stone, even of one colour, and such a board may have a winner. \
             Check the sizes of your lists, and any test of the number of stones.",
            "361칸이 모두, 그것도 한 색으로 찰 수 있고 그때도 승자가 있을 수 있습니다. 배열의 크기와 돌의 \
             개수를 보는 조건을 확인하세요."
        ),
        Kind::SeveralBoards => say!(
            language,
            "Answer every board, end each answer with a line break, and reset all variables in between.",
            "모든 테스트 케이스에 답하고, 답마다 줄을 바꾸고, 다음 케이스 전에 변수를 모두 초기화하세요."
        ),
        Kind::OutOfMemory => say!(
            language,
            "Look for a list or a queue that grows without end on this board, or for a huge array.",
            "이 반례에서 끝없이 커지는 리스트나 큐, 또는 지나치게 큰 배열이 있는지 찾아보세요."
        ),
    }
}
