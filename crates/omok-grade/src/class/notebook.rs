//! The script that a Jupyter notebook stands for.

use serde_json::Value;

use crate::{reason::Reason, source::path::stem_and_extension};

/// Its code cells in order, with IPython's own commands blanked.
pub fn script(name: &str, json: &str) -> Result<String, Reason> {
    let damaged = || Reason::Notebook(name.into());
    let notebook: Value = serde_json::from_str(json).map_err(|_| damaged())?;
    let kernel = notebook["metadata"]["kernelspec"]["language"].as_str();
    if let Some(kernel) = kernel.filter(|kernel| !kernel.to_lowercase().starts_with("python")) {
        return Err(Reason::UnknownLanguage(vec![format!("{name} ({kernel})")]));
    }
    let cells = notebook["cells"].as_array().ok_or_else(damaged)?;
    let mut script = String::new();
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let code = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().ok_or_else(damaged)?.to_owned(),
        };
        if is_python(&code) {
            script.extend(code.lines().map(|line| without_command(line) + "\n"));
        }
    }
    Ok(script)
}

/// A first line such as `%%bash` gives the whole cell to something else.
fn is_python(cell: &str) -> bool {
    let first = cell.trim_start().lines().next().unwrap_or_default();
    match Vec::from_iter(first.split_whitespace())[..] {
        ["%%writefile" | "%%file", .., file] => stem_and_extension(file).1 == "py",
        ["%%time" | "%%timeit" | "%%capture", ..] => true,
        _ => !first.starts_with("%%"),
    }
}

fn without_command(line: &str) -> String {
    let (code, indent) = (line.trim_start(), line.len() - line.trim_start().len());
    // `% 2` and `!= 0` go on from the line before.
    let command = code.strip_prefix(['%', '!']).map(|rest| rest.trim_start_matches('%'));
    match command.filter(|command| command.starts_with(|c: char| c.is_alphabetic() || c == '.')) {
        None => line.into(),
        Some(command) => {
            line[..indent].to_owned() + command.strip_prefix("time ").unwrap_or("pass")
        }
    }
}
