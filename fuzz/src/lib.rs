//! What the fuzz targets share.

#[path = "../../crates/omok/tests/rules/reference.rs"]
pub mod reference;

use omok::Record;
use omok_explain::{Language, describe_audit};
use omok_formats::records::{self, Entry, Options, Origin, OutputFormat, Reader, Text};

/// Checks that a game can be audited and described, and that what is written of it opens again.
pub fn check_entry(entry: Entry) {
    let record = match entry.relying_on(Text::All).record {
        Ok(record) => record,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let audit = record.audit(None);
    for &language in Language::ALL {
        assert!(!describe_audit(&audit, language).is_empty());
    }
    for &format in OutputFormat::ALL {
        let written = records::write(&record, format, Origin::Bottom);
        if written.losses.is_empty()
            && matches!(format, OutputFormat::Sgf | OutputFormat::JsonLines)
        {
            let again = read_one(&written.text).audit(None);
            let summary =
                |audit: &omok::Audit| (audit.status(), audit.moves(), audit.at(), audit.recorded());
            assert_eq!(summary(&again), summary(&audit), "{}", written.text);
        }
    }
}

fn read_one(text: &str) -> Record {
    let mut entries =
        Vec::from_iter(Reader::new(text.as_bytes(), "", Options::default()).expect(text));
    assert_eq!(entries.len(), 1, "{text}");
    entries.remove(0).record.expect(text)
}
