//! Messages on standard error, and what may be shown on a terminal.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Write},
};

use omok_explain::{Diagram, Language};

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    let line = format!("omok: {}\n", harmless(&message.to_string()));
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Escapes whatever in one line of users' text a terminal would obey rather than show.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| {
        c.is_control() && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_command) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_command(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// A board as text, its legend and an empty line.
pub fn print_diagram(
    diagram: &Diagram,
    language: Language,
    has_color: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let text = if has_color { diagram.colored() } else { diagram.to_string() };
    let legend = diagram.legend(language).into_iter();
    let legend: Vec<_> = legend.map(|(symbol, meaning)| format!("{symbol} {meaning}")).collect();
    writeln!(out, "{text}")?;
    legend.chunks(4).try_for_each(|line| writeln!(out, "{}", line.join("   ")))?;
    writeln!(out)
}
