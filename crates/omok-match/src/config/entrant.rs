//! An engine with every setting resolved.

use std::{
    env,
    path::{self, Path, PathBuf},
    time::Duration,
};

use omok::{Rule, Size};
use omok_formats::protocol::rule_number;
use omok_process::Launch;

use super::{
    engine::{Listed, Pairs},
    settings::Config,
};
use crate::{
    Error,
    clock::Clock,
    error::quoted,
    identity::{Program, is_script, publishable},
};

/// For a move, when no limit at all is given.
const MOVE_TIME: Duration = Duration::from_secs(1);
const TOLERANCE: Duration = Duration::from_secs(1);
const START_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Debug)]
pub struct Entrant {
    /// The command, for messages.
    pub command: String,
    /// The same with its folder, its environment and its options, and nothing private.
    pub public_command: String,
    pub name: Option<String>,
    /// For an engine that has no name and tells none.
    pub file_name: String,
    pub launch: Launch,
    pub program: Program,
    pub size: Size,
    pub clock: Clock,
    pub start_time: Duration,
    pub memory_limit: Option<u64>,
    /// Every `INFO` key but `time_left`, the protocol's own first.
    pub info: Pairs,
    /// Whether the user has set any of them.
    pub has_options: bool,
    /// How it is launched, as text that does not depend on where we run. Saved matches hold its digest.
    pub launch_terms: String,
    /// Whether its `SWAP2BOARD` stones need owners.
    pub needs_owners: bool,
}

impl Entrant {
    pub fn all(config: &Config) -> Result<Vec<Entrant>, Error> {
        config.engines.iter().map(|engine| Entrant::new(engine, config)).collect()
    }

    fn new(listed: &Listed, config: &Config) -> Result<Entrant, Error> {
        let (Listed { words, home, .. }, mut own) = (listed, config.each.clone());
        own.overlay(listed.own.clone());
        let command = words.join(" ");
        let refuse = |why: String| Error::new(why).at(format_args!("engine {}", quoted(&command)));
        let game_time = own.game_time.filter(|time| !time.is_zero());
        let clock = Clock {
            move_time: own.move_time.or(game_time.is_none().then_some(MOVE_TIME)),
            game_time,
            increment: own.increment.unwrap_or_default(),
            tolerance: own.tolerance.unwrap_or(TOLERANCE),
        };
        if game_time.is_none() && !clock.increment.is_zero() {
            return Err(refuse("an increment needs a game-time to be added to".into()));
        }
        let (bytes, rule) = (u64::from(own.memory.unwrap_or(0)) << 20, config.rule());
        // The nearest to the Korean rule is "exactly five".
        let number = rule_number(if rule == Rule::Korean { Rule::Standard } else { rule });
        let number = number.ok_or_else(|| {
            Error::new(format!(
                "the protocol has no number for the {rule} rule, so engines cannot be told of it"
            ))
        })?;
        let mut info = Pairs::default();
        info.set("timeout_turn", &clock.timeout_turn().to_string());
        info.set("timeout_match", &clock.timeout_match().to_string());
        info.set("max_memory", &bytes.to_string());
        info.set("game_type", "1");
        info.set("rule", number);
        info.overlay(&own.info);

        let given = own.folder.as_ref().map(|folder| own.base.join(folder));
        let folder = Some(given.as_ref().unwrap_or(home)).filter(|path| path != &Path::new(""));
        let folder = folder.map_or_else(env::current_dir, path::absolute)?;
        if !folder.is_dir() {
            return Err(refuse(format!("there is no folder {}", folder.display())));
        }
        let variables = &own.env.0;
        let program = locate(&words[0], &folder, home);
        let launch = Launch::new(&program).args(&words[1..]).current_dir(&folder);
        let folder_name = given.as_deref().and_then(Path::file_name).unwrap_or_default();
        let mut terms = [&words[..], &[folder_name.to_string_lossy().into_owned()]].concat();
        terms.extend(variables.iter().map(|(name, value)| format!("{name}={value}")));
        Ok(Entrant {
            public_command: publishable(
                words,
                &folder,
                own.folder.as_deref(),
                variables,
                &own.info.0,
            ),
            name: listed.name.clone(),
            file_name: file_name(words),
            launch: variables.iter().fold(launch, |launch, (name, value)| launch.env(name, value)),
            program: Program::find(&program, &words[1..], &folder, variables),
            size: config.size(),
            clock,
            start_time: own.start_time.unwrap_or(START_TIME),
            memory_limit: (bytes > 0).then_some(bytes),
            launch_terms: terms.join("\n"),
            needs_owners: false,
            has_options: !own.info.0.is_empty(),
            info,
            command,
        })
    }
}

/// Systems disagree on where a relative path starts when the child gets another folder, so it is
/// settled here: in that folder, else where it was written. A bare name is left to `PATH`.
fn locate(program: &str, folder: &Path, home: &Path) -> PathBuf {
    // Windows, unlike the others, also looks for a bare name in the current folder.
    let is_path = cfg!(windows) || program.contains(path::is_separator);
    let exists = |path: &PathBuf| {
        path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file()
    };
    let places = [folder, home].into_iter().filter(|_| is_path);
    let mut paths = places.filter_map(|place| path::absolute(place.join(program)).ok());
    paths.find(exists).unwrap_or_else(|| program.into())
}

/// The script's name if an interpreter runs one, else the program's.
fn file_name(words: &[String]) -> String {
    let stem = match words.iter().find(|word| is_script(word)) {
        Some(script) => Path::new(script).file_stem(),
        None => Path::new(&words[0]).file_name(),
    };
    let name = stem.unwrap_or_default().to_string_lossy().replace(char::is_control, "");
    if name.trim().is_empty() { "engine".to_owned() } else { name.trim().to_owned() }
}
