//! Finds the files that a source names, as a solution copied out of an IDE often does.

const EXTENSIONS: [&str; 6] = [".txt", ".in", ".inp", ".out", ".dat", ".ans"];
/// The ends of calls whose first argument is a file's name.
const OPENERS: [&str; 6] = ["open(", "File(", "FileReader(", "FileWriter(", "Stream(", "FileSync("];
/// What a statement that opens a file for writing has in it, in lower case.
const WRITING: [&str; 7] = ["\"w", "'w", "\"a\"", "'a'", "ofstream", "write", "create("];

/// The plain names of the files, without folders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    pub read: Vec<String>,
    pub written: Vec<String>,
}

impl Files {
    pub fn extend(&mut self, more: &Files) {
        for (own, more) in [(&mut self.read, &more.read), (&mut self.written, &more.written)] {
            own.extend(Vec::from_iter(more.iter().filter(|name| !own.contains(name)).cloned()));
        }
    }
}

/// The source with each file's path cut down to its name, and those names. A path on the author's
/// own computer would not exist here, or must not be touched.
pub fn localize(source: &str) -> (String, Files) {
    let (mut text, mut files) = (String::new(), Files::default());
    for line in source.split_inclusive('\n') {
        let is_comment = ["#", "//"].iter().any(|start| line.trim_start().starts_with(start))
            && !line.contains("define");
        let mut rest = line;
        while let Some((before, literal, after)) = first_literal(rest).filter(|_| !is_comment) {
            let name = literal.rsplit(['/', '\\']).next().unwrap_or_default();
            let call = before[..before.len() - 1].trim_end_matches(['r', ' ']);
            text.push_str(before);
            let is_stream = literal.starts_with("/dev/") || literal.starts_with("/proc/");
            let is_command = literal.contains(['<', '>', '|', ';']) || call.ends_with("system(");
            if !is_stream && !is_command && is_file_name(name, call) {
                // `__dirname + "/input.txt"` needs its slash.
                text.push_str(if literal.strip_prefix('/') == Some(name) { literal } else { name });
                let statement = [call, after].map(str::to_lowercase);
                let around =
                    [statement[0].rsplit(';').next(), statement[1].split([';', ')']).next()];
                let is_written = name.to_lowercase().contains("out")
                    || around.iter().flatten().any(|part| WRITING.iter().any(|w| part.contains(w)));
                let names = if is_written { &mut files.written } else { &mut files.read };
                names.extend((!names.iter().any(|known| known == name)).then(|| name.to_owned()));
            } else {
                text.push_str(literal);
            }
            text.push_str(&after[..1]);
            rest = &after[1..];
        }
        text.push_str(rest);
    }
    (text, files)
}

/// The line up to and with an opening quote, what is quoted, and the rest from the closing quote.
fn first_literal(line: &str) -> Option<(&str, &str, &str)> {
    let start = line.find(['"', '\'', '`'])?;
    let (before, rest) = line.split_at(start + 1);
    let (literal, after) = rest.split_at(rest.find(&before[start..])?);
    Some((before, literal, after))
}

fn is_file_name(name: &str, call: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || " ._-()".contains(c);
    let has_extension = EXTENSIONS.iter().any(|end| name.to_lowercase().ends_with(end));
    name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.len() < 200
        && name.chars().all(is_plain)
        && !name.starts_with("main.")
        && (has_extension || OPENERS.iter().any(|opener| call.ends_with(opener)))
}

#[cfg(test)]
mod tests {
    use super::localize;

    #[test]
    fn paths_become_names() {
        for (source, copy, read, written) in [
            (r"open(r'C:\me\입력 1.txt')", "open(r'입력 1.txt')", "입력 1.txt", ""),
            (r#"new File("src\\in")"#, r#"new File("in")"#, "in", ""),
            ("__dirname + '/a.txt'", "__dirname + '/a.txt'", "a.txt", ""),
            (
                r#"f("../a.in","r"); f("b.txt","w");"#,
                r#"f("a.in","r"); f("b.txt","w");"#,
                "a.in",
                "b.txt",
            ),
            (
                "open('a.txt'), open('b.txt', 'w')",
                "open('a.txt'), open('b.txt', 'w')",
                "a.txt",
                "b.txt",
            ),
            ("open('/dev/stdin') # it's", "open('/dev/stdin') # it's", "", ""),
            ("system('cat x/a.txt')", "system('cat x/a.txt')", "", ""),
            ("# open('x/a.txt')", "# open('x/a.txt')", "", ""),
            ("open('..') + 'a/b'", "open('..') + 'a/b'", "", ""),
        ] {
            let (text, files) = localize(source);
            assert_eq!(
                (&*text, &*files.read.concat(), &*files.written.concat()),
                (copy, read, written)
            );
        }
    }
}
