use std::{io, path::PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::{
    process::{DumpableBehavior, set_dumpable_behavior},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};

/// An older kernel enforces what it knows of this, and the list of calls makes up for the rest.
const WANTED: ABI = ABI::V6;

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// Paths that do not exist are passed over.
pub fn confine_this_thread(readable: &[PathBuf], writable: &[PathBuf]) -> io::Result<()> {
    // The children share this thread's Landlock domain, which would open our memory to them.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    if limit_files(readable, writable).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    super::calls::limit().map_err(io::Error::other)
}

fn limit_files(readable: &[PathBuf], writable: &[PathBuf]) -> Result<RulesetStatus, RulesetError> {
    use AccessFs::*;
    let read = AccessFs::from_read(WANTED);
    // No links and no pipes: we read what a child leaves, and are not confined.
    let write = read | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer;
    let rules = Ruleset::default().handle_access(AccessFs::from_all(WANTED))?;
    let rules = (rules.scope(Scope::Signal)?.create()?)
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, write))?
        .add_rules(path_beneath_rules(DEVICES, ReadFile | WriteFile))?;
    Ok(rules.restrict_self()?.ruleset)
}
