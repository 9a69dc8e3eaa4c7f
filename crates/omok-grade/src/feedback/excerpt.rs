//! Cuts a program's output down to what is worth showing.

use crate::source::fault::is_library_frame;

/// How many lines of a program's output are shown, and how many characters of each.
pub const SHOWN_LINES: usize = 8;
pub const SHOWN_WIDTH: usize = 200;

pub fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

fn lines_of(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| first_chars(line.trim_end(), SHOWN_WIDTH));
    lines.filter(|line| !line.is_empty()).collect()
}

pub fn start_of(text: &str, most_lines: usize) -> Vec<&str> {
    let mut lines = lines_of(text);
    if lines.len() > most_lines {
        lines.splice(most_lines.., ["..."]);
    }
    lines
}

pub fn end_of(stderr: &str) -> Vec<&str> {
    let mut lines = lines_of(stderr);
    // Node.js and Java list their own functions, which would push out the message.
    lines.retain(|line| !is_library_frame(line));
    if lines.len() > SHOWN_LINES {
        lines.splice(..lines.len() - SHOWN_LINES, ["..."]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_java_trace_keeps_its_message_and_the_programs_own_line() {
        let library =
            "\tat java.base/java.nio.file.Files.newByteChannel(Files.java:380)\n".repeat(12);
        let trace =
            format!("NoSuchFileException: input.txt\n{library}\tat Main.main(Main.java:8)\n");
        assert_eq!(
            end_of(&trace),
            ["NoSuchFileException: input.txt", "\tat Main.main(Main.java:8)"]
        );
    }
}
