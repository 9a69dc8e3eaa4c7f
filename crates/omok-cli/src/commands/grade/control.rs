//! Before a solution is blamed for not building or running at all, one that is right has to.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use omok_grade::{Ending, Source, SourceLanguage};

use super::{
    runner::{Limits, Runner},
    toolchain::{Build, Builder},
};
use crate::words::trouble::Trouble;

/// The user's own limits may be too tight for any program.
const LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 1 << 30, threads: 1 };
const SHOWN_LINES: usize = 3;

/// For each language that has been tried, what went wrong.
#[derive(Default)]
pub struct Controls(Mutex<HashMap<SourceLanguage, Option<String>>>);

impl Controls {
    /// Tries the language of the builder's source, in the builder's folder.
    pub fn check(&self, builder: Builder) -> Result<(), Trouble> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let language = builder.source.language();
        let complaint = known.get(&language).cloned().map_or_else(|| complaint(builder), Ok)?;
        known.insert(language, complaint.clone());
        let is_confined = builder.isolation.is_confined();
        complaint.map_or(Ok(()), |message| Err(Trouble::Toolchain { is_confined, message }))
    }
}

fn complaint(builder: Builder) -> Result<Option<String>, Trouble> {
    let language = builder.source.language();
    let code = match language {
        SourceLanguage::Python => "print(0)",
        SourceLanguage::Java => {
            "class Main { public static void main(String[] a) { System.out.println(0); } }"
        }
        SourceLanguage::Kotlin => "fun main(a: Array<String>) = println(0)",
        SourceLanguage::C => "#include <stdio.h>\nint main(void) { puts(\"0\"); }",
        SourceLanguage::Cpp => "#include <iostream>\nint main() { std::cout << 0; }",
        SourceLanguage::JavaScript => "console.log(0)",
        SourceLanguage::Rust => "fn main() { println!(\"0\") }",
    };
    let source = &Source::new(code, language);
    let message = match (Builder { source, memory_limit: LIMITS.memory, ..builder }).build()? {
        Build::Failed(message) => message,
        Build::Ready(program) => {
            let run = Runner::new(&program, &builder.folder.join("runs"), LIMITS).run_once()?;
            match run.ending() {
                Ending::Finished if run.stdout().trim() == "0" => return Ok(None),
                Ending::Crashed(how) => format!("{how}\n{}{}", run.stderr(), run.stdout()),
                _ => [run.stderr(), run.stdout()].concat(),
            }
        }
    };
    let lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(Some(Vec::from_iter(lines.take(SHOWN_LINES)).join("; ")))
}
