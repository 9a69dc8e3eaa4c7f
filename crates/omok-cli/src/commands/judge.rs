use crate::status::Status;

/// Print the winner of each board
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<Status> {
    anyhow::bail!("no board reader is built in yet")
}
