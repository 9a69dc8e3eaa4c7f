use std::{io::Write, path::PathBuf};

use anyhow::Result;
use omok::{OpeningRule, Rule, Size};
use omok_match::{Check, Config, EngineSettings, Mark};

use super::setup::{self, Format};
use crate::{
    options::{engine_rule_parser, one_of},
    output::{self, terminal::harmless},
    status::Status,
    words::engines::flags,
};

/// Test an engine against the Gomocup protocol, and against the rule that it accepts
///
/// Says, point by point, whether the engine starts, answers in time, handles BOARD, RESTART, END and
/// Swap2, takes a win in one, blocks a four, avoids a foul and knows an overline. The exit code is 1 if it
/// fails a point.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  omok check-engine ./pbrain-mine
  omok check-engine --rule renju \"python3 engine.py\"")]
pub struct Args {
    /// The engine. It is split into words as a shell would, and no shell runs it
    #[arg(value_name = "COMMAND")]
    command: String,
    /// The rule to test
    #[arg(long, value_parser = engine_rule_parser(), default_value = "standard")]
    rule: Rule,
    /// The board's size, from 15 [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Fail an engine that cannot play this opening rule, which otherwise gets a note
    #[arg(long, value_name = "NAME", value_parser = one_of::<OpeningRule>(["swap2"]))]
    opening: Option<OpeningRule>,
    /// Any other setting of an engine, as for omok match, such as info.max_depth=4
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Add every line that is sent or heard to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
    #[command(flatten)]
    limits: EngineSettings,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut config = Config::default();
    config.add_engine(&args.command)?;
    (config.rule, config.size, config.opening) = (Some(args.rule), args.size, args.opening);
    config.each = args.limits.clone();
    setup::apply_sets(&mut config, &args.set)?;
    setup::open_log(&mut config, args.log.as_deref())?;

    let rule = config.rule.unwrap_or_default();
    let (mut points, mut failures, mut printed) = (0, 0, Ok(()));
    let report = |Check { name, result, detail, .. }| {
        points += 1;
        failures += usize::from(result == Mark::Fail);
        let (mark, detail) = (result.name(), detail.with_hint(flags));
        let line = match args.format {
            Format::Plain => format!("{mark}  {name:<8}  It {}.", harmless(&detail)),
            Format::Json => {
                serde_json::json!({ "check": name, "result": mark, "detail": detail }).to_string()
            }
        };
        printed = writeln!(output::stdout(), "{line}");
    };
    setup::with_children(|| Ok(omok_match::check_engine(&config, report)?))?;
    if args.format == Format::Plain {
        printed = match failures {
            0 => writeln!(output::stdout(), "\nThe engine is fit to play {rule}."),
            _ => writeln!(
                output::stdout(),
                "\nThe engine failed {failures} of {points} points under {rule}."
            ),
        };
    }
    printed?;
    Ok(if failures > 0 { Status::Finding } else { Status::Done })
}
