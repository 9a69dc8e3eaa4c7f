//! Messages on standard error, and what may be shown on a terminal.

use std::{
    borrow::Cow,
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use anstream::AutoStream;
use omok_explain::{Diagram, Language};

/// The keys that end what is typed or pasted.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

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

/// Whether to write colours to this stream. Write them through [`stdout`].
pub fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Standard output for text that may have colours, which a Windows console does not show unasked.
pub fn stdout() -> AutoStream<io::Stdout> {
    let out = io::stdout();
    if wants_color(&out) { AutoStream::always(out) } else { AutoStream::always_ansi(out) }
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

/// Whether the reader of standard output has gone, which ends a command quietly.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = |cause: &(dyn std::error::Error + 'static)| match cause
        .downcast_ref::<serde_json::Error>()
    {
        Some(error) => error.io_error_kind(),
        None => cause.downcast_ref::<io::Error>().map(io::Error::kind),
    };
    error.chain().any(|cause| kind(cause) == Some(io::ErrorKind::BrokenPipe))
}
