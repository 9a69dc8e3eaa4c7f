//! Sets text in columns.

/// Sentences are wrapped to this many columns.
pub const TEXT_WIDTH: usize = 78;

/// In our own sentences, whatever is not ASCII is two columns wide.
fn width(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum()
}

pub fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// Breaks a sentence at spaces, with one prefix for the first line and another for the rest.
pub fn wrapped(text: &str, first: &str, rest: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= TEXT_WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{rest}{word}")),
            None => lines.push(format!("{first}{word}")),
        }
    }
    lines
}
