//! A class's export, whose files the browser reads only when they are asked for.

use std::{cell::RefCell, collections::HashMap, io::Cursor, rc::Rc};

use omok_formats::input::Source;
use omok_grade::{
    Feedback, Reason, Tally,
    class::{Export, Student},
};
use wasm_bindgen::prelude::*;

use crate::{Result, grading::Submission, in_both_languages, words::Refusal};

/// The files of the student whose turn it is, by number: `None` while one is wanted.
type Shelf = Rc<RefCell<HashMap<usize, Option<Rc<[u8]>>>>>;

#[wasm_bindgen]
pub struct Class {
    export: Export,
    students: Vec<Student>,
    /// The name of the folder or the zip archive, with a slash.
    root: String,
    shelf: Shelf,
    tally: Tally,
}

/// Its message is JSON, with a sentence for each language.
fn refused(reason: Reason) -> JsError {
    JsError::new(&in_both_languages(|language| reason.message(language)))
}

#[wasm_bindgen]
impl Class {
    #[wasm_bindgen(constructor)]
    pub fn new(root: String, encoding: Option<String>) -> Result<Class> {
        let export = Export::new(encoding.map(|name| name.parse()).transpose()?);
        Ok(Class {
            export,
            students: Vec::new(),
            root,
            shelf: Shelf::default(),
            tally: Tally::default(),
        })
    }

    pub fn add_zip(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        self.export.add_zip(name, Source::bytes(bytes, name)).map_err(refused)
    }

    pub fn add(&mut self, path: &str, number: usize) {
        let shelf = Rc::clone(&self.shelf);
        let content =
            move || shelf.borrow_mut().entry(number).or_default().clone().unwrap_or_default();
        self.export.add(path, move || Ok(Cursor::new(content())));
    }

    pub fn csv_header() -> String {
        Feedback::CSV_HEADER.into()
    }

    /// Gives the students' names.
    pub fn split(&mut self) -> Result<Vec<String>> {
        self.students =
            std::mem::replace(&mut self.export, Export::new(None)).students().map_err(refused)?;
        Ok(self.students.iter().map(|student| student.name().into()).collect())
    }

    /// The work of the student of this index, unless files are [wanted](Class::wanted) for it first.
    pub fn submission(&mut self, index: usize) -> Option<Submission> {
        let student = self.students.get(index)?;
        let program = student.program();
        self.wanted().is_empty().then(|| self.shelf.borrow_mut().clear())?;
        let path = program.as_ref().map_or(student.path(), |program| &program.path);
        let file = format!("{}{}", self.root, path.trim_start_matches(['/', '\\']));
        let source = program.map(|program| program.source).map_err(Refusal::Work);
        Some(Submission::of(source, Some((student.name().into(), file))))
    }

    pub fn wanted(&self) -> Vec<usize> {
        self.shelf
            .borrow()
            .iter()
            .filter(|(_, bytes)| bytes.is_none())
            .map(|(&number, _)| number)
            .collect()
    }

    pub fn supply(&mut self, number: usize, bytes: &[u8]) {
        self.shelf.borrow_mut().insert(number, Some(bytes.into()));
    }

    /// Counts a submission, and gives the summary so far in each language, as JSON.
    pub fn count(&mut self, submission: &Submission) -> String {
        self.tally.count(&submission.feedback(omok::Language::English));
        in_both_languages(|language| self.tally.summary(language))
    }
}
