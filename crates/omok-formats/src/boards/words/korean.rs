//! No particle follows a symbol or a number, since the right one depends on how that is spoken.

use omok::{Color, Size};

use super::{WHOLE_BOARD_CELLS, is_ellipsis, may_be_size};
use crate::boards::{MAX_LINE_BYTES, error::Fault, general::SHORTEST_BOARD_LINE, warning::Doubt};

fn stone(color: Color) -> &'static str {
    match color {
        Color::Black => "흑돌",
        Color::White => "백돌",
    }
}

pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Io(error) => format!("읽을 수 없습니다: {error}"),
        Fault::NoBoard => "바둑판을 찾지 못했습니다. 입력이 비어 있거나 0, 1, 2로 된 행이 없습니다".into(),
        Fault::SeveralBoards(count) => format!("바둑판이 하나여야 하는데 {count}개 있습니다"),
        Fault::LongLine => format!("줄이 한도({} MiB)보다 깁니다", MAX_LINE_BYTES >> 20),
        Fault::NotText => "텍스트가 아닌 이진 데이터입니다. 바둑판을 텍스트나 CSV로 저장해 주세요".into(),
        Fault::BadCell { position, cell, .. } if is_ellipsis(cell) => {
            format!("{position}번째 칸이 `{cell}`입니다. 바둑판이 출력될 때 일부가 생략되었습니다")
        }
        Fault::BadCell { position, cell, is_given: true } => {
            format!("{position}번째 칸의 `{cell}` 기호는 --stones 옵션으로 지정한 기호가 아닙니다")
        }
        Fault::BadCell { position, cell, is_given: false } => format!(
            "{position}번째 칸의 `{cell}` 기호는 0(빈칸), 1(흑), 2(백) 같은 기호가 아닙니다. 맞게 쓴 것이라면 --stones 옵션으로 기호를 지정해 주세요"
        ),
        Fault::BadLabel(label) if label.is_empty() => "위의 행들과 달리 이 행에는 행 번호가 없습니다".into(),
        Fault::BadLabel(label) => {
            format!("행 번호(`{label}`)가 순서에 맞지 않습니다. 행이 빠졌거나 반복되었습니다")
        }
        Fault::TwoSpellings { color, first, second } => format!(
            "{}을 `{first}`, `{second}` 두 가지로 적었습니다. 서로 다른 뜻이라면 --stones 옵션으로 기호를 지정해 주세요",
            stone(*color)
        ),
        Fault::Zero(stones) => format!(
            "`0`이 돌인지 빈칸인지 알 수 없습니다. 흑과 백의 기호를 지정해 주세요(예: {})",
            stones.flag()
        ),
        Fault::SideBySide => "바둑판 여러 개가 옆으로 나란히 놓인 것 같습니다. 위아래로 놓아 주세요".into(),
        Fault::MixedEmpties => {
            "빈칸을 비워 둔 곳과 기호로 적은 곳이 섞여 있습니다. 그 기호가 돌이라면 --stones 옵션으로 지정해 주세요".into()
        }
        Fault::PartOfBoard => "행 번호가 0, 1, a 중 하나로 시작하지 않습니다. 바둑판의 일부만 입력된 것 같습니다".into(),
        Fault::BadSize(cells @ WHOLE_BOARD_CELLS..) => format!(
            "이 줄은 {cells}칸입니다. 한 줄로 적은 바둑판의 칸 수는 {SHORTEST_BOARD_LINE}부터 {}까지의 제곱수여야 합니다",
            Size::MAX.area()
        ),
        Fault::BadSize(cells) => format!(
            "첫 행이 {cells}칸으로 너무 {}. 바둑판은 {min}x{min}부터 {max}x{max}까지입니다",
            if *cells < usize::from(Size::MIN.get()) { "짧습니다" } else { "깁니다" },
            min = Size::MIN,
            max = Size::MAX,
        ),
        Fault::RowLength { found, size, first_line } => {
            format!("이 행은 {found}칸인데 바둑판의 첫 행({first_line}번째 줄)은 {size}칸입니다")
        }
        Fault::MissingRows { found, size, first_line } => format!(
            "{first_line}번째 줄에서 시작한 바둑판이 {found}행에서 끝납니다. {size}열이므로 {size}행이어야 합니다"
        ),
        Fault::ExtraRows { found, size, first_line } => format!(
            "{first_line}번째 줄에서 시작한 바둑판이 {found}행입니다. {size}열이므로 {size}행이어야 합니다"
        ),
        &Fault::Count { promised, found } => format!(
            "바둑판이 {promised}개라고 적혀 있는데 입력에는 {found}개 있습니다{}",
            if may_be_size(promised, found) { "(바둑판의 크기를 적은 것이라면 지워 주세요)" } else { "" }
        ),
    }
}

pub fn doubt(doubt: &Doubt, flag: &str) -> String {
    match doubt {
        Doubt::Order => format!(
            "O가 X보다 하나 많아 O가 먼저 둔 것 같지만 X를 흑으로 읽었습니다. O가 흑이라면 {flag} 옵션을 쓰세요"
        ),
        Doubt::MinusOne => format!(
            "-1이 바둑판 대부분을 채우고 있지만 백으로 읽었습니다. 빈칸이라면 {flag} 옵션(흑, 백, 빈칸 순)을 쓰세요"
        ),
        Doubt::Crowd(color) => format!(
            "빈칸이 없고 대부분을 {}로 읽었습니다. 그것이 빈칸이라면 {flag} 옵션으로 기호를 지정해 주세요",
            stone(*color)
        ),
        Doubt::Guess { symbol, color: Some(color), .. } => {
            format!(
                "`{symbol}` 기호는 소거법에 따라 {}로 읽었습니다. 맞다면 {flag} 옵션을 쓰세요",
                stone(*color)
            )
        }
        Doubt::Guess { symbol, color: None, .. } => {
            format!("`{symbol}` 기호를 빈칸으로 읽었습니다. 돌이라면 {flag} 옵션을 쓰세요")
        }
    }
}
