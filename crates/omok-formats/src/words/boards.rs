use omok::{Language, Size, say};

use crate::cause::BoardCause::{self, *};

pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[rustfmt::skip]
pub fn cause(cause: &BoardCause, language: Language) -> String {
    let (min, max) = (Size::MIN, Size::MAX);
    match cause {
        NoBoard => say!(language,
            "no board found: the input has no rows of 0, 1 and 2 or the like",
            "바둑판을 찾지 못했습니다. 0, 1, 2 같은 기호로 된 행이 없습니다"),
        Several(count) => say!(language,
            "found {count} boards where one is expected",
            "바둑판이 하나여야 하는데 {count}개 있습니다"),
        Count { promised, found } => {
            let boards = counted(promised, "board");
            let hint = if *found == 1 && Size::new(*promised as usize).is_ok() {
                say!(language, " (if this is the board's size, leave it out)", "(바둑판의 크기를 적은 것이라면 지워 주세요)")
            } else {
                String::new()
            };
            say!(language,
                "the count promises {boards}, but the input holds {found}{hint}",
                "바둑판이 {promised}개라고 적혀 있는데 입력에는 {found}개 있습니다{hint}")
        }
        Width(cells) => say!(language,
            "this line has {cells} cells, but a row has {min} to {max}, and a board on one line has a square number from 81",
            "이 줄은 {cells}칸입니다. 한 행은 {min}칸부터 {max}칸까지이고, 한 줄로 적은 바둑판의 칸 수는 81 이상의 제곱수여야 합니다"),
        RowLength { found, wanted } => {
            let cells = counted(found, "cell");
            say!(language,
                "this row has {cells}, but the board's other rows have {wanted}",
                "이 행은 {found}칸인데 바둑판의 다른 행은 {wanted}칸입니다")
        }
        Rows { found, size, first_line } if *found < size.get().into() => {
            let rows = counted(found, "row");
            say!(language,
                "the board from line {first_line} ends after {rows}, but its {size} columns need {size} rows",
                "{first_line}번째 줄에서 시작한 바둑판이 {found}행에서 끝납니다. {size}열이므로 {size}행이어야 합니다")
        }
        Rows { found, size, first_line } => say!(language,
            "there are {found} rows from line {first_line} to here, but a board of {size} columns needs {size} rows, so one is missing or repeated",
            "{first_line}번째 줄부터 여기까지 {found}행입니다. {size}열인 바둑판은 {size}행이어야 하므로 빠졌거나 반복된 행이 있습니다"),
        LastColumnBlank { rows } => say!(language,
            "this table has {rows} rows and one column more, which is blank: either a row is missing, or each row ends in a separator",
            "이 표는 {rows}행이고 그보다 하나 많은 마지막 열이 비어 있습니다. 행이 하나 빠졌거나 행마다 끝에 구분 기호가 붙은 것입니다"),
        SideBySide => say!(language,
            "these look like boards side by side; put one under the other",
            "바둑판 여러 개가 옆으로 나란히 놓인 것 같습니다. 위아래로 놓아 주세요"),
        Shortened => say!(language,
            "`...` shows that the board was shortened when it was printed",
            "`...` 표시가 있습니다. 바둑판이 출력될 때 일부가 생략되었습니다"),
        Unclosed => say!(language,
            "these cells lack their closing bracket, so the rest of them may be cut off",
            "닫는 괄호가 없습니다. 뒷부분이 잘렸을 수 있습니다"),
        Label(label) => say!(language,
            "the row label {label} is out of sequence, so a row is missing or repeated",
            "행 번호({label})가 순서에 맞지 않습니다. 행이 빠졌거나 반복되었습니다"),
        ColumnLabels { found, size } => say!(language,
            "there are labels for {found} columns, but the rows have {size} cells",
            "열 이름은 {found}개인데 행은 {size}칸입니다"),
        PartOfBoard => say!(language,
            "the row labels count from neither 0, 1 nor a, so this is only part of a board",
            "행 번호가 0, 1, a 중 하나로 시작하지 않습니다. 바둑판의 일부만 입력된 것 같습니다"),
        Cell { position, cell } => say!(language,
            "cell {position} is {cell}, which is none of this board's symbols for Black, White and empty",
            "{position}번째 칸({cell})은 이 바둑판의 흑, 백, 빈칸 기호가 아닙니다"),
        Ahead { white, black, .. } => say!(language,
            "{white} has one stone more than {black}, as if it had moved first, so either could be Black",
            "{white} 돌이 {black} 돌보다 하나 많아 먼저 둔 것처럼 보입니다. 어느 쪽이 흑인지 알 수 없습니다"),
        Crowd { symbol, .. } => say!(language,
            "{symbol} fills more than half the board, so it could be a stone or an empty point",
            "{symbol} 기호가 바둑판의 절반을 넘게 채우고 있어 돌인지 빈칸인지 알 수 없습니다"),
        Zero { .. } => say!(language,
            "`0` could be a player or an empty point here",
            "`0`이 돌인지 빈칸인지 알 수 없습니다"),
    }
}
