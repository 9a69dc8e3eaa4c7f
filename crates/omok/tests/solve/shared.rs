//! Positions from real games, with answers on which other solvers agree.

use omok::{Game, solve::Solver};

use crate::{played, vcf_solver, verify};

/// Each row's game, and its columns from the answer on.
fn rows(name: &str) -> Vec<(Game, Vec<String>)> {
    let path = format!("{}/../../../shared/proofs/{name}", env!("CARGO_MANIFEST_DIR"));
    let row = |row: &str| {
        let mut columns = row.split('\t');
        let game = played(columns.next().unwrap().parse().unwrap(), columns.next().unwrap());
        (game, columns.map(String::from).collect())
    };
    std::fs::read_to_string(path).unwrap().lines().map(row).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_vcf_answers_and_lengths() {
    let (mut any, mut shortest) = (vcf_solver(), vcf_solver().with_shortest(true));
    let rows = rows("vcf.tsv");
    assert_eq!(rows.len(), 2800);
    for (game, columns) in rows {
        let solutions = [any.solve(&game), shortest.solve(&game)];
        for solution in &solutions {
            assert_eq!(solution.conclusion().name(), columns[0], "{game}");
            verify(&game, solution);
        }
        assert_eq!(solutions[1].win().map(|win| win.length()), columns[1].parse().ok(), "{game}");
    }
}

/// Checking the larger proofs too takes minutes, even in a release build. `OMOK_CHECK_EVERY_PROOF=1`
/// asks for that.
#[test]
#[ignore = "needs ../shared"]
fn shared_vct_rows_are_proved() {
    let most_nodes = std::env::var_os("OMOK_CHECK_EVERY_PROOF").map_or(1000, |_| usize::MAX);
    let (mut solver, rows, mut checked) = (Solver::new(), rows("vct.tsv"), 0);
    assert_eq!(rows.len(), 279);
    for (game, _) in rows {
        let solution = solver.solve(&game);
        let win = solution.win().unwrap_or_else(|| panic!("{game}"));
        assert!(!win.is_vcf(), "{game}");
        if win.proof().to_record().nodes().len() <= most_nodes {
            verify(&game, &solution);
            checked += 1;
        }
    }
    assert!(checked >= 200, "{checked}");
}
