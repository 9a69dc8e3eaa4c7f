//! Which engine played, as a record says it. The properties and the digests are a stored form.

use std::{
    env, fmt,
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use omok::{Color, Record};

use crate::stamp::digest;

const KEYS: [[&str; 3]; 2] =
    [["BENGINE", "BVERSION", "BPROGRAM"], ["WENGINE", "WVERSION", "WPROGRAM"]];

/// Two engines are one player only if all of this is the same, whatever they are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub command: String,
    /// As it answers `ABOUT`, or else empty.
    pub version: String,
    /// The digest of its [`Program`].
    pub program: String,
}

impl Identity {
    pub fn write(&self, record: &mut Record, color: Color) {
        let values = [&self.command, &self.version, &self.program];
        for (key, value) in KEYS[color as usize].into_iter().zip(values) {
            if !value.is_empty() {
                record.add_property(key, value);
            }
        }
    }

    pub fn read(record: &Record, color: Color) -> Option<Identity> {
        let [command, version, program] =
            KEYS[color as usize].map(|key| record.root().property(key).map(str::to_owned));
        let [version, program] = [version, program].map(Option::unwrap_or_default);
        Some(Identity { command: command?, version, program })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [("version", &self.version), ("program", &self.program)];
        let mut facts = facts.iter().filter(|(_, value)| !value.is_empty());
        f.write_str(&self.command)?;
        facts.try_for_each(|(name, value)| write!(f, ", {name} {value}"))
    }
}

pub fn is_script(word: &str) -> bool {
    [".py", ".js", ".mjs", ".jar", ".sh", ".exe"].iter().any(|end| word.ends_with(end))
}

/// A command and its settings for a file that may be published. Nothing tells a password from another
/// word, so only the names of files and options, and short numbers, stay as they are.
pub fn publishable(
    words: &[String],
    runs_in: &Path,
    folder: Option<&Path>,
    variables: &[(String, String)],
    options: &[(String, String)],
) -> String {
    let hidden = |text: &str| format!("#{}", digest(text.bytes()));
    let value = |text: &str| {
        if text.len() < 6 && text.parse::<f64>().is_ok() { text.to_owned() } else { hidden(text) }
    };
    // The way to a file may name its owner.
    let path = |text: &str| match text.rsplit_once(path::is_separator) {
        Some((way, name)) if Path::new(text).has_root() || way.starts_with("..") => {
            format!("{}/{name}", hidden(way))
        }
        _ => text.to_owned(),
    };
    let argument = |word: &String| match word.split_once('=') {
        _ if is_script(word) && runs_in.join(word).is_file() => path(word),
        Some((name, text)) if word.starts_with("--") => format!("{name}={}", value(text)),
        None if word.starts_with("--") || word.starts_with('-') && word.len() == 2 => word.clone(),
        _ => value(word),
    };
    let mut parts = vec![path(&words[0])];
    parts.extend(words[1..].iter().map(argument));
    parts.extend(folder.map(|folder| format!("folder={}", path(&folder.to_string_lossy()))));
    let settings = parts.len();
    parts.extend(variables.iter().map(|(name, text)| format!("env.{name}={}", hidden(text))));
    parts.extend(options.iter().map(|(key, text)| format!("info.{key}={}", value(text))));
    parts[settings..].sort();
    parts.join(" ").replace(char::is_control, " ")
}

/// The files that an engine is built into.
#[derive(Clone, Debug)]
pub struct Program {
    files: Vec<PathBuf>,
    changed: Vec<Option<SystemTime>>,
    /// The CRC-32 of their bytes, or empty if one cannot be read.
    pub digest: String,
}

impl Program {
    pub fn find(
        program: &Path,
        arguments: &[String],
        folder: &Path,
        variables: &[(String, String)],
    ) -> Program {
        let paths = variables.iter().find(|(name, _)| name == "PATH");
        let paths = paths.map(|(_, paths)| paths.into()).or_else(|| env::var_os("PATH"));
        let (mut files, mut before) = (Vec::new(), &*program.to_string_lossy());
        let mut awaits_script = is_interpreter(before);
        let mut is_interpreted = false;
        for word in arguments {
            let path = folder.join(word);
            if awaits_script && before == "-m" {
                files.extend(python_module(&folder.join(word.replace('.', "/"))));
            } else if path.is_file() {
                // Data that follows an option may well be a log, which changes while the engine does not.
                let is_data = !before.starts_with('-') && !word.ends_with(".log");
                files.extend((awaits_script || is_data || is_code(&path)).then_some(path));
            }
            is_interpreted |= !files.is_empty() && (awaits_script || is_script(word));
            awaits_script = files.is_empty() && (awaits_script || is_interpreter(word));
            before = word;
        }
        // An interpreter differs from one machine to the next, and is not the engine.
        if program.has_root() || !is_interpreted {
            files.extend(which::which_in(program, paths, folder));
        }
        files.extend(Vec::from_iter(files.iter().flat_map(|file| wrapped_by(file, folder))));
        Program { changed: changed(&files), digest: checksum(&files).unwrap_or_default(), files }
    }

    /// The file by which a process that started now would be another build.
    pub fn rebuilt_file(&self) -> Option<&Path> {
        let place = changed(&self.files).iter().zip(&self.changed).position(|(a, b)| a != b)?;
        (checksum(&self.files).unwrap_or_default() != self.digest).then(|| &*self.files[place])
    }
}

fn is_interpreter(word: &str) -> bool {
    let name = Path::new(word).file_stem().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ["python", "pypy", "py", "node", "ruby", "perl", "lua", "sh", "bash"].contains(&name)
}

fn is_code(path: &Path) -> bool {
    path.is_file() && (is_script(&path.to_string_lossy()) || which::which(path).is_ok())
}

/// The sources that `python -m` runs.
fn python_module(path: &Path) -> Vec<PathBuf> {
    let package = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files = Vec::from_iter(package.chain([path.with_extension("py")]));
    files.retain(|path| is_code(path));
    files.sort();
    files
}

/// The programs that a shell script names, apart from the system's own.
fn wrapped_by(script: &Path, folder: &Path) -> Vec<PathBuf> {
    let is_short = fs::metadata(script).is_ok_and(|file| file.len() < 1 << 16);
    let text = is_short.then(|| fs::read_to_string(script).ok()).flatten().unwrap_or_default();
    let first = text.lines().next().unwrap_or_default();
    if !(first.starts_with("#!") && first.ends_with("sh")
        || script.extension() == Some("sh".as_ref()))
    {
        return Vec::new();
    }
    let words = text.split(|letter: char| letter.is_whitespace() || "\"';".contains(letter));
    let words = words.filter(|word| !word.starts_with("/usr/") && !word.starts_with("/bin/"));
    let beside = |word: &str| script.with_file_name(word.rsplit('/').next().unwrap_or_default());
    words
        .filter_map(|word| [folder.join(word), beside(word)].into_iter().find(|path| is_code(path)))
        .collect()
}

fn changed(files: &[PathBuf]) -> Vec<Option<SystemTime>> {
    files.iter().map(|path| fs::metadata(path).and_then(|file| file.modified()).ok()).collect()
}

fn checksum(files: &[PathBuf]) -> io::Result<String> {
    let mut sum = crc32fast::Hasher::new();
    for path in files {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        while !file.fill_buf()?.is_empty() {
            sum.update(file.buffer());
            file.consume(file.buffer().len());
        }
    }
    Ok(format!("{:08x}", sum.finalize()))
}
