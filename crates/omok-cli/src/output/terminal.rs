//! Messages on standard error, and what may be shown on a terminal.

use std::{
    fmt::Display,
    io::{self, Write},
};

use omok_explain::{Diagram, Language};
pub use omok_formats::cells::harmless;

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
