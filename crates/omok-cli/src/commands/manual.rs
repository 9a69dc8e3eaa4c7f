//! `omok completions` and `omok man`, both made from the argument definitions.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, anyhow};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{
    output::{self, Replace},
    status::Status,
};

/// How every manual page starts.
const ROFF: &[u8] = b".ie \\n(.g";

/// Print a script that completes omok's commands in a shell
///
/// For bash, add `source <(omok completions bash)` to ~/.bashrc. For PowerShell, add
/// `omok completions powershell | Out-String | Invoke-Expression` to your profile.
#[derive(Debug, clap::Args)]
pub struct CompletionsArgs {
    /// The shell to write the script for
    shell: Shell,
}

/// Print the manual page, in roff
///
/// Read it with `omok man | man -l -`, or install every page with `--out ~/.local/share/man/man1`.
#[derive(Debug, clap::Args)]
pub struct ManArgs {
    /// Print this command's page instead of the overview
    command: Option<String>,

    /// Write every page into this folder
    #[arg(short, long, alias = "output", value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut omok: Command) -> Result<Status> {
    // The generator panics if it cannot write, so it never gets the output itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut omok, "omok", &mut script);
    output::stdout().write_all(&script)?;
    Ok(Status::Done)
}

pub fn man(args: &ManArgs, omok: Command) -> Result<Status> {
    let mut omok = omok.disable_help_subcommand(true);
    omok.build();
    let page = |command: &Command| {
        Man::new(command.clone()).source(concat!("omok ", env!("CARGO_PKG_VERSION")))
    };
    match (&args.out, &args.command) {
        (Some(folder), _) => output::write_folder(folder, Replace::OwnKind(&[ROFF]), |add| {
            omok.get_subcommands().chain([&omok]).map(page).try_for_each(|page| {
                let mut roff = Vec::new();
                page.render(&mut roff)?;
                add(&page.get_filename(), &roff)
            })
        })?,
        (None, Some(name)) => {
            let command = omok
                .find_subcommand(name)
                .ok_or_else(|| anyhow!("{name:?} is not a command; `omok --help` lists them"))?;
            page(command).render(&mut output::stdout())?;
        }
        (None, None) => page(&omok).render(&mut output::stdout())?,
    }
    Ok(Status::Done)
}
