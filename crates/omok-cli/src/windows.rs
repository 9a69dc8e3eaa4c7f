//! What Windows leaves to a program: expanding wildcards, and keeping its own window open.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    path::Path,
};

use crate::{options::Lang, output::terminal, words};

/// Replaces each argument that has a `*` or a `?` by the paths that it matches, if there are any.
///
/// No file's name has those signs, and a path with spaces needs quotes, so quotes change nothing.
/// What follows `--` may be another program's arguments, and stays as it is.
pub fn expand_wildcards(arguments: Vec<OsString>) -> Vec<OsString> {
    let (mut expanded, mut is_ours) = (Vec::new(), true);
    for argument in arguments {
        is_ours &= argument != "--";
        match argument.to_str().filter(|_| is_ours).and_then(matches) {
            Some(paths) => expanded.extend(paths),
            None => expanded.push(argument),
        }
    }
    expanded
}

fn matches(pattern: &str) -> Option<Vec<OsString>> {
    // A long path starts with `\\?\`.
    if !pattern.contains(['*', '?']) || Path::new(pattern).exists() {
        return None;
    }
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    // Brackets are ordinary letters in a file's name.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
    // A folder that cannot be read is passed on, so that the command reports it.
    let paths = found.map(|path| path.unwrap_or_else(|error| error.path().into()).into());
    Some(Vec::from_iter(paths)).filter(|paths| !paths.is_empty())
}

/// After a double-click, or when a file is dropped on the program, its window would close at once.
/// There, this shows the usage error and what to do instead, and exits when Enter is pressed.
pub fn wait_in_own_window(error: &clap::Error) {
    // A shell would have left its prompt above the cursor.
    let screen = winapi_util::console::screen_buffer_info(winapi_util::HandleRef::stdout());
    let is_new = screen.is_ok_and(|screen| screen.cursor_position() == (0, 0));
    if !(is_new && error.use_stderr() && io::stdin().is_terminal()) {
        return;
    }
    let _ = error.print();
    eprintln!();
    words::windows::own_window(Lang::of_locale()).into_iter().for_each(terminal::note);
    let _ = io::stdin().read_line(&mut String::new());
    std::process::exit(error.exit_code())
}
