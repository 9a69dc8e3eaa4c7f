use std::{io::Write, path::PathBuf};

use anyhow::Result;
use omok::Rule;
use omok_match::{Check, Config, Mark};

use super::setup::{self, Format};
use crate::{
    options::rule_parser,
    output::{self, terminal::harmless},
    status::Status,
    words::engines::flags,
};

/// Test an engine against the Gomocup protocol, and against the rule that it accepts
///
/// Says, point by point, whether the engine starts, answers in time, handles BOARD, RESTART and END,
/// takes a win in one, blocks a four, avoids a foul and knows an overline. The exit code is 1 if it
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
    #[arg(long, value_parser = rule_parser(), default_value = "standard")]
    rule: Rule,
    /// The board's size, from 15 [default: 15]
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// Seconds for one move [default: 1]
    #[arg(long, value_name = "S")]
    move_time: Option<String>,
    /// Seconds by which a move may be late [default: 1]
    #[arg(long, value_name = "S")]
    tolerance: Option<String>,
    /// Seconds that the engine may take to start [default: 15]
    #[arg(long, value_name = "S")]
    start_time: Option<String>,
    /// Any other setting of an engine, as for omok match, such as info.max_depth=4
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Add every line that is sent or heard to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut config = Config::default();
    config.add_engine(&args.command)?;
    config.set("rule", args.rule.name())?;
    let Args { size, move_time, tolerance, start_time, .. } = args;
    setup::apply(
        &mut config,
        &[
            ("size", size),
            ("move-time", move_time),
            ("tolerance", tolerance),
            ("start-time", start_time),
        ],
    )?;
    setup::apply_sets(&mut config, &args.set)?;
    setup::open_log(&mut config, args.log.as_deref())?;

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
            0 => writeln!(output::stdout(), "\nThe engine is fit to play {}.", args.rule),
            _ => writeln!(
                output::stdout(),
                "\nThe engine failed {failures} of {points} points under {}.",
                args.rule
            ),
        };
    }
    printed?;
    Ok(if failures > 0 { Status::Finding } else { Status::Done })
}
