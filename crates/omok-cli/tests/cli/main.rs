//! Runs the real binary in a scratch folder. One module for each command.

mod support;
