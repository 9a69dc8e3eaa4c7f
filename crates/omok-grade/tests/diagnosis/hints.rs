//! Which edits earn a hint. Each line of the source is a number that turns flaws on or off.

use omok::Board;
use omok_grade::{Grader, Source, SourceLanguage};

use crate::program::{Flaw, Flaw::*, Program, Style};

type Flaws = fn(&[&str]) -> Vec<Flaw>;

/// The suspect lines of each mistake. The edits may be built with other flaws than the solution was.
fn suspects(code: &str, as_graded: Flaws, as_edited: Flaws) -> Vec<Vec<usize>> {
    let program = |flaws: Flaws, source: &Source| Program {
        style: Style::Rightwards,
        flaws: flaws(&Vec::from_iter(source.text().lines())),
    };
    let source = Source::new(code, SourceLanguage::Python);
    let graded = program(as_graded, &source);
    let mut report = Grader::new().grade(&mut |board: &Board| graded.run(board)).unwrap();
    let mut attempts = Vec::from_iter(report.hunt(&source));
    for attempt in &mut attempts {
        let edited = program(as_edited, attempt.source());
        while let Some(batch) = attempt.batch() {
            attempt.submit(&Vec::from_iter(batch.boards().iter().map(|board| edited.run(board))));
        }
    }
    report.note_attempts(&attempts);
    report.mistakes().iter().map(|mistake| mistake.suspect_lines().to_vec()).collect()
}

fn unless(is_cured: bool, flaw: Flaw) -> Vec<Flaw> {
    Vec::from_iter((!is_cured).then_some(flaw))
}

#[test]
fn each_of_two_mistakes_gets_its_own_line() {
    let flaws: Flaws =
        |l| [unless(l[2] == "8", Nobody("")), unless(l[0] == "8", Skips(1))].concat();
    assert_eq!(suspects("7\n7\n7", flaws, flaws), [[1], [3]]);
}

#[test]
fn an_edit_that_breaks_something_or_cures_a_part_earns_none() {
    let cases: [Flaws; 3] = [
        |l| if l[0] == "8" { vec![Skips(0)] } else { vec![AtLeastFive] },
        |l| if l[0] == "8" { vec![NoLookBackIn(3)] } else { vec![NoLookBack] },
        |_| vec![AtLeastFive],
    ];
    for flaws in cases {
        assert_eq!(suspects("7", flaws, flaws), [[0; 0]]);
    }
}

#[test]
fn a_mistake_that_the_edits_own_build_hides_earns_none() {
    assert_eq!(suspects("7\n7", |_| vec![AtLeastFive], |_| vec![]), [[0; 0]]);
}

#[test]
fn the_likelier_slip_comes_first() {
    let flaws: Flaws = |l| unless(l[0] == "8" || l[1] == "19", Skips(0));
    assert_eq!(suspects("7\n18", flaws, flaws), [[2, 1]]);
}
