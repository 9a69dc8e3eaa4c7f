//! Each form's sign and cutter. A new form needs a line in each list.

use super::{
    bdt, ccgc, csv, cut::Cutter, json, playok, pos, psq, rec, renlib, rif, sav, sgf, typed,
};
use crate::{error::ReadError, lines, options::Form};

/// The form that is not text, if a file with this start and extension has one.
pub fn binary_form(head: &[u8], extension: &str) -> Option<Form> {
    // Linkers have libraries too.
    if renlib::has_header(head) || extension == "lib" && renlib::is_headerless(head) {
        return Some(Form::RenLib);
    }
    // Match runners give this extension to move strings.
    let is_text = lines::joined_points(head) > 0 && head.len() != 1 + usize::from(head[0]);
    (extension == "pos" && !is_text).then_some(Form::Pos)
}

/// The form whose sign starts this text.
pub fn form_by_sign(text: &[u8]) -> Option<Form> {
    type Sign = fn(&[u8]) -> bool;
    let signs: [(Sign, Form); 7] = [
        (sgf::starts_game, Form::Sgf),
        (psq::starts_game, Form::Psq),
        (rif::starts_database, Form::Rif),
        (playok::starts_game, Form::PlayOk),
        (bdt::starts_game, Form::Bdt),
        (ccgc::starts_game, Form::Ccgc),
        (sav::starts_game, Form::Sav),
    ];
    signs.into_iter().find(|(starts, _)| starts(text)).map(|(_, form)| form)
}

/// `head` is the start of the input. `is_given` says that the caller chose the form.
pub fn cutter(
    form: Form,
    head: &str,
    is_given: bool,
    options: &crate::options::Options,
) -> Result<Box<dyn Cutter>, ReadError> {
    Ok(match form {
        Form::Grid | Form::Array => {
            return Err(ReadError::anywhere(crate::cause::SourceCause::NotGames));
        }
        Form::Moves | Form::Sheet | Form::Pairs => typed::cutter(form, head, is_given, options)?,
        Form::Json | Form::JsonLines => Box::new(json::Games::default()),
        Form::Csv => Box::new(csv::Table::default()),
        Form::Sgf => Box::new(sgf::Framer::default()),
        Form::Psq => Box::new(psq::Games::default()),
        Form::Rif => Box::new(rif::Database::default()),
        Form::RenLib => Box::new(renlib::Library::default()),
        Form::Rec => Box::new(rec::cut),
        Form::PlayOk => Box::new(playok::cut),
        Form::Bdt => Box::new(bdt::cut),
        Form::Pos => Box::new(pos::cut),
        Form::Sav => Box::new(sav::cut),
        Form::Ccgc => Box::new(ccgc::cut),
    })
}
