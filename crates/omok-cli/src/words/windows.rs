use omok::{Language, say};

/// The lines for someone who has started the program with a double-click.
pub fn own_window(language: Language) -> [String; 2] {
    [
        say!(
            language,
            "This program runs in a terminal. Open PowerShell in its folder, and type .\\omok --help",
            "이 프로그램은 터미널에서 실행합니다. 이 폴더에서 PowerShell을 열고 .\\omok --help 를 입력하세요."
        ),
        say!(language, "Press Enter to close this window.", "Enter 키를 누르면 창이 닫힙니다."),
    ]
}
