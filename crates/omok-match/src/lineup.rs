//! What the records of a match say of its engines and its settings.

use omok_formats::protocol::rule_number;

use crate::{
    Config, Error, Sprt, config::Entrant, engine::Greeting, identity::Identity, openings::Openings,
    stamp::digest,
};

/// An identity of its own for each engine.
pub fn identities(entrants: &[Entrant], greetings: &[Greeting]) -> Vec<Identity> {
    let limits = |entrant: &Entrant| (entrant.clock, entrant.memory_limit);
    let has_odds = entrants.iter().any(|entrant| limits(entrant) != limits(&entrants[0]));
    let mut all = Vec::from_iter(entrants.iter().zip(greetings).map(|(entrant, greeting)| {
        let mut command = entrant.public_command.clone();
        // An engine that plays itself with more time is another player.
        if has_odds {
            let memory = entrant.memory_limit.map(|bytes| format!(", {} MiB", bytes >> 20));
            command += &format!(" ({}{})", entrant.clock, memory.unwrap_or_default());
        }
        let version = greeting.version.clone().unwrap_or_default();
        Identity { command, version, program: entrant.program.digest.clone() }
    }));
    for place in (0..all.len()).rev() {
        let copies = all[..place].iter().filter(|&other| *other == all[place]).count();
        all[place].command.extend((copies > 0).then(|| format!(" (copy {})", copies + 1)));
    }
    all
}

/// A name of its own for each engine: the user's, else its own, else its file's.
pub fn names(entrants: &[Entrant], greetings: &[Greeting]) -> Result<Vec<String>, Error> {
    let name = |(entrant, greeting): (&Entrant, &Greeting)| {
        entrant
            .name
            .clone()
            .or_else(|| greeting.name.clone())
            .unwrap_or_else(|| entrant.file_name.clone())
    };
    let plain = Vec::from_iter(entrants.iter().zip(greetings).map(name));
    let mut names: Vec<String> = Vec::new();
    for (index, own) in plain.iter().enumerate() {
        let mut namesakes = (0..plain.len()).filter(|&other| plain[other] == *own);
        let is_chosen =
            |name: &String| entrants.iter().any(|entrant| entrant.name.as_ref() == Some(name));
        let name = match (&entrants[index].name, &greetings[index].version) {
            (Some(name), _) if names.contains(name) => {
                return Err(Error::new(format!("two engines have the name {name}")));
            }
            (Some(name), _) => {
                names.push(name.clone());
                continue;
            }
            (None, Some(version))
                if namesakes.any(|other| greetings[other].version.as_ref() != Some(version)) =>
            {
                format!("{own} {version}")
            }
            (None, _) => own.clone(),
        };
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|count| format!("{name} #{count}")));
        let free = candidates.find(|name| !names.contains(name) && !is_chosen(name));
        names.extend(free);
    }
    Ok(names)
}

/// All that a resumed run must share with the first. The number of games may grow.
pub fn settings(
    config: &Config,
    entrants: &[Entrant],
    names: &[String],
    openings: &Openings,
    sprt: Option<Sprt>,
) -> String {
    let of_each = |text: &dyn Fn(&Entrant) -> String| {
        digest(entrants.iter().flat_map(|entrant| (text(entrant) + "\0").into_bytes()))
    };
    let clock = |entrant: &Entrant| {
        let clock = entrant.clock;
        let times =
            [clock.move_time, clock.game_time, Some(clock.increment), Some(clock.tolerance)];
        times.map(|time| time.unwrap_or_default().as_micros().to_string()).join(" ")
    };
    let options = |entrant: &Entrant| {
        let is_said_elsewhere = |key: &str, value: &str| match key {
            "timeout_turn" => value == entrant.clock.timeout_turn().to_string(),
            "timeout_match" => value == entrant.clock.timeout_match().to_string(),
            "rule" => value == rule_number(config.rule()).unwrap_or("1"),
            _ => false,
        };
        let own = entrant.info.0.iter().filter(|(key, value)| !is_said_elsewhere(key, value));
        own.map(|(key, value)| format!("{key} {value}\n")).collect()
    };
    let mut words = vec![
        format!("rule={}", config.rule()),
        format!("size={}", config.size()),
        format!("engines={}", of_each(&|entrant| entrant.launch_terms.clone())),
        format!("names={}", digest(names.join("\n").into_bytes())),
        format!("clocks={}", of_each(&clock)),
        format!("options={}", of_each(&options)),
    ];
    words.extend(match openings {
        Openings::Empty => None,
        Openings::Swap2 => Some("openings=swap2".to_owned()),
        Openings::Seeded { seed, moves } => Some(format!("openings=seed-{seed}-{moves}")),
        Openings::Listed(list) => {
            let points = list.iter().flat_map(|line| {
                line.iter().flat_map(|point| [point.row, point.col]).chain([u8::MAX])
            });
            Some(format!("openings={}", digest(points)))
        }
    });
    words.extend((config.gauntlet == Some(true)).then(|| "gauntlet=true".to_owned()));
    words.extend(config.draw_after.map(|stones| format!("draw-after={stones}")));
    words.extend(sprt.map(|sprt| format!("sprt={}", sprt.terms())));
    let shard = config.shard.unwrap_or_default();
    words.extend((shard.count > 1).then(|| format!("shard={}/{}", shard.index + 1, shard.count)));
    words.join(" ")
}
