//! The settings of one engine.

use std::{
    env,
    path::{self, Path, PathBuf},
    time::Duration,
};

use omok::{Rule, Size};
use omok_process::Launch;

use super::values::{number, time};
use crate::{Error, clock::Clock, error::quoted, protocol::rule_number};

const KEYS: &str =
    "move-time, game-time, increment, tolerance, start-time, memory, folder, env.NAME, info.KEY";

/// For a move, when no limit at all is given.
const MOVE_TIME: Duration = Duration::from_secs(1);
const TOLERANCE: Duration = Duration::from_secs(1);
const START_TIME: Duration = Duration::from_secs(15);

/// As it was given.
#[derive(Clone, Debug, Default)]
pub struct PlayerConfig {
    words: Vec<String>,
    name: Option<String>,
    move_time: Option<Duration>,
    game_time: Option<Duration>,
    increment: Option<Duration>,
    tolerance: Option<Duration>,
    start_time: Option<Duration>,
    mebibytes: Option<u64>,
    pub(super) folder: Option<PathBuf>,
    /// The folder of the file that names this engine. It runs there, unless it has a folder.
    pub(super) home: Option<PathBuf>,
    env: Vec<(String, String)>,
    info: Vec<(String, String)>,
}

impl PlayerConfig {
    pub(super) fn of(command: &str) -> Result<PlayerConfig, Error> {
        let refuse = |why: &str| Error::new(format!("the command {} {why}", quoted(command)));
        // On Windows a backslash is part of a path, and escapes nothing.
        let stand_in = if cfg!(windows) { "\0" } else { "\\" };
        let words = shell_words::split(&command.replace('\\', stand_in));
        let words = words.map_err(|_| refuse("has a quote that is not closed"))?;
        let words = Vec::from_iter(words.iter().map(|word| word.replace(stand_in, "\\")));
        if words.first().is_none_or(String::is_empty) {
            return Err(refuse("names no program"));
        }
        Ok(PlayerConfig { words, ..PlayerConfig::default() })
    }

    /// `other_keys` are those that the caller has tried, for the refusal.
    pub(super) fn set(&mut self, key: &str, value: &str, other_keys: &str) -> Result<(), Error> {
        if self.set_own(key, value).map_err(|error| error.at(key.escape_debug()))? {
            return Ok(());
        }
        let first = if other_keys.is_empty() { "name" } else { other_keys };
        Err(Error::new(format!(
            "{} is not a setting here; use one of {first}, {KEYS}",
            quoted(key)
        )))
    }

    fn set_own(&mut self, key: &str, value: &str) -> Result<bool, Error> {
        let positive = |value| match time(value)? {
            Duration::ZERO => {
                Err(Error::new("0 is too short; leave the setting out or give a time"))
            }
            time => Ok(Some(time)),
        };
        match key.split_once('.').unwrap_or((key, "")) {
            ("name", "") if value.trim().is_empty() || value.contains(char::is_control) => {
                return Err(Error::new("a name is one line of text"));
            }
            ("name", "") => self.name = Some(value.trim().to_owned()),
            ("move-time", "") => self.move_time = positive(value)?,
            ("game-time", "") => self.game_time = Some(time(value)?),
            ("increment", "") => self.increment = Some(time(value)?),
            ("tolerance", "") => self.tolerance = Some(time(value)?),
            ("start-time", "") => self.start_time = positive(value)?,
            ("memory", "") => self.mebibytes = Some(number(value, 0..=16 << 20)?),
            ("folder", "") => self.folder = Some(value.into()),
            ("env" | "info", "") => return Ok(false),
            ("env", name) if name.contains(['=', '\0']) || value.contains('\0') => {
                return Err(Error::new("the system cannot hold this variable"));
            }
            ("env", name) => self.env.push((name.to_owned(), value.to_owned())),
            // A line end would let an option pass for a command.
            ("info", name)
                if name.contains(|c: char| c <= ' ') || value.contains(char::is_control) =>
            {
                return Err(Error::new("an option is one word, and a value on one line"));
            }
            ("info", name) => self.info.push((name.to_owned(), value.to_owned())),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// An engine with every setting resolved.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// The command, for messages.
    pub command: String,
    pub name: Option<String>,
    /// For an engine that has no name and tells none.
    pub file_name: String,
    pub launch: Launch,
    pub size: Size,
    pub clock: Clock,
    pub start_time: Duration,
    pub memory_limit: Option<u64>,
    /// Every `INFO` key but `time_left`, the protocol's own first.
    pub info: Vec<(String, String)>,
    /// Whatever else could change its play, as text that does not depend on where we run.
    pub identity: String,
}

impl Entrant {
    pub(super) fn new(
        own: &PlayerConfig,
        shared: &PlayerConfig,
        rule: Rule,
        size: Size,
    ) -> Result<Entrant, Error> {
        let command = own.words.join(" ");
        let refuse = |why: String| Error::new(why).at(format_args!("engine {}", quoted(&command)));
        let game_time = own.game_time.or(shared.game_time).filter(|time| !time.is_zero());
        let clock = Clock {
            move_time: own
                .move_time
                .or(shared.move_time)
                .or(game_time.is_none().then_some(MOVE_TIME)),
            game_time,
            increment: own.increment.or(shared.increment).unwrap_or_default(),
            tolerance: own.tolerance.or(shared.tolerance).unwrap_or(TOLERANCE),
        };
        if game_time.is_none() && !clock.increment.is_zero() {
            return Err(refuse("an increment needs a game-time to be added to".into()));
        }
        let bytes = own.mebibytes.or(shared.mebibytes).unwrap_or(0) << 20;
        let number = match rule_number(rule) {
            // The nearest to the Korean rule is "exactly five".
            None if rule == Rule::Korean => 1,
            number => number.ok_or_else(|| {
                refuse(format!("the protocol has no number for the {rule} rule, so engines cannot be told of it"))
            })?,
        };
        let usual: [(&str, u64); 5] = [
            ("timeout_turn", clock.timeout_turn().into()),
            ("timeout_match", clock.timeout_match().into()),
            ("max_memory", bytes),
            ("game_type", 1),
            ("rule", number.into()),
        ];
        let usual = usual.map(|(key, value)| (key.to_owned(), value.to_string()));
        let info = merged([&usual, &shared.info, &own.info]);
        let variables = merged([&shared.env, &own.env]);

        let folder = [&own.folder, &shared.folder, &own.home].into_iter().flatten().next();
        let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.map_or_else(env::current_dir, path::absolute)?;
        if !folder.is_dir() {
            return Err(refuse(format!("there is no folder {}", folder.display())));
        }
        let launch = Launch::new(locate(&own.words[0], &folder, own.home.as_deref()));
        let launch = launch.args(&own.words[1..]).current_dir(&folder);
        Ok(Entrant {
            name: own.name.clone(),
            file_name: file_name(&own.words),
            launch: variables.iter().fold(launch, |launch, (name, value)| launch.env(name, value)),
            size,
            clock,
            start_time: own.start_time.or(shared.start_time).unwrap_or(START_TIME),
            memory_limit: (bytes > 0).then_some(bytes),
            identity: identity(own, shared, &variables),
            info,
            command,
        })
    }
}

fn identity(own: &PlayerConfig, shared: &PlayerConfig, variables: &[(String, String)]) -> String {
    let folder = own.folder.as_deref().or(shared.folder.as_deref()).and_then(Path::file_name);
    let mut parts = own.words.clone();
    parts.push(folder.unwrap_or_default().to_string_lossy().into_owned());
    parts.extend(variables.iter().map(|(name, value)| format!("{name}={value}")));
    parts.join("\n")
}

/// Each key once, in its first place and with its last value.
fn merged<const N: usize>(lists: [&[(String, String)]; N]) -> Vec<(String, String)> {
    let mut merged: Vec<(String, String)> = Vec::new();
    for (key, value) in lists.into_iter().flatten() {
        match merged.iter_mut().find(|(other, _)| other == key) {
            Some((_, old)) => old.clone_from(value),
            None => merged.push((key.clone(), value.clone())),
        }
    }
    merged
}

/// Systems disagree on where a relative path starts when the child gets another folder, so it is
/// settled here: in that folder, else where it was written. A bare name is left to `PATH`.
fn locate(program: &str, folder: &Path, home: Option<&Path>) -> PathBuf {
    // Windows, unlike the others, also looks for a bare name in the current folder.
    let is_path = cfg!(windows) || program.contains(path::is_separator);
    let exists = |path: &PathBuf| {
        path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file()
    };
    let places = [folder, home.unwrap_or(Path::new(""))].into_iter().filter(|_| is_path);
    let mut paths = places.filter_map(|place| path::absolute(place.join(program)).ok());
    paths.find(exists).unwrap_or_else(|| program.into())
}

/// The script's name if an interpreter runs one, else the program's.
fn file_name(words: &[String]) -> String {
    let is_script = |word: &&String| {
        [".py", ".js", ".mjs", ".jar", ".sh", ".exe"].iter().any(|end| word.ends_with(end))
    };
    let path = Path::new(words.iter().find(is_script).unwrap_or(&words[0]));
    let stem =
        if words.iter().any(|word| is_script(&word)) { path.file_stem() } else { path.file_name() };
    let name = stem.unwrap_or_default().to_string_lossy().replace(char::is_control, "");
    if name.trim().is_empty() { "engine".to_owned() } else { name.trim().to_owned() }
}
