//! `omok audit --prove`: who had a forced win when a game stopped, and who missed one before.

use omok::{
    Audit, Color, Labels, Language, Record, Recorded,
    solve::{Miss, Solution, Solver, UnsolvedRule},
};
use omok_explain::SolveReport;
use serde::Serialize;

use crate::words::{games::side, proofs as words};

/// The keys and columns that `--prove` and `--missed` add.
pub const KEYS: [&str; 2] = ["proved", "missed"];

#[derive(Clone, Copy, Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Try to prove who had a forced win in each game that does not end on the board. This changes no
    /// status and no exit code
    #[arg(long)]
    prove: bool,
    /// With --prove, also point out each move that gave up a win by fours alone
    #[arg(long, requires = "prove")]
    missed: bool,
    /// With --prove, give up on a search after this many nodes
    #[arg(long, value_name = "N", requires = "prove", default_value_t = 1_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

/// What the search found in one game.
pub struct Proved {
    /// Whether the game was legal and stopped with nothing decided on the board.
    is_open: bool,
    recorded: Option<Color>,
    win: Option<Solution>,
    pub missed: Option<Vec<Missed>>,
    /// The moves of which the search could not tell whether they missed a win.
    unjudged: usize,
    unsolved: Option<UnsolvedRule>,
}

#[derive(Serialize)]
pub struct Missed {
    /// The number of the move that was played instead.
    pub at: usize,
    attacker: &'static str,
    length: Option<usize>,
    line: Vec<String>,
    #[serde(skip)]
    color: Color,
}

impl Args {
    pub const fn is_wanted(self) -> bool {
        self.prove
    }

    pub fn keys(self) -> &'static [&'static str] {
        &KEYS[..usize::from(self.prove) + usize::from(self.missed)]
    }

    pub fn solver(self) -> Solver {
        Solver::new().with_nodes(self.nodes)
    }

    /// Searches a game, if it could be read.
    pub fn search(self, solver: &mut Solver, read: Option<(&Record, &Audit)>) -> Proved {
        let missed = self.missed.then(Vec::new);
        let unsolved = read.and_then(|(_, audit)| Solver::check_rule(audit.rule()).err());
        let Some((record, audit)) = read.filter(|_| unsolved.is_none()) else {
            return Proved {
                is_open: false,
                recorded: None,
                win: None,
                missed,
                unjudged: 0,
                unsolved,
            };
        };
        let played = match audit.at() {
            Some(at) if audit.illegal().is_some() => at.saturating_sub(1),
            at => at.unwrap_or(audit.moves()),
        };
        let (game, is_open) = (record.game(audit.rule(), played), audit.at().is_none());
        // Set-up stones among the moves start the game afresh.
        let earlier = played.saturating_sub(game.moves().len());
        let describe = |Miss { index, solution: vcf, .. }| {
            let SolveReport { attacker, length, line, .. } = report(&vcf);
            let (at, line) = (earlier + index + 1, line.unwrap_or_default());
            Missed { at, attacker, length, line, color: vcf.attacker() }
        };
        let win = is_open.then(|| solver.solve_either(&game));
        let misses = if self.missed { solver.missed_vcfs(&game) } else { Vec::new() };
        let (misses, unjudged): (Vec<_>, Vec<_>) =
            misses.into_iter().partition(|miss| miss.solution.win().is_some());
        Proved {
            is_open,
            recorded: audit.recorded().and_then(Recorded::winner),
            win: win.filter(|solution| solution.win().is_some()),
            missed: missed.map(|_| misses.into_iter().map(describe).collect()),
            unjudged: unjudged.len(),
            unsolved,
        }
    }
}

fn report(solution: &Solution) -> SolveReport {
    SolveReport::new(solution, &Labels::notation(solution.size()))
}

impl Proved {
    pub fn winner(&self) -> Option<Color> {
        self.win.as_ref().map(Solution::attacker)
    }

    fn losers_win(&self) -> Option<&Solution> {
        self.win.as_ref().filter(|win| self.recorded == Some(!win.attacker()))
    }

    /// A sentence for each win that was not used, with the number of its move if it has one; or why
    /// there was no search.
    pub fn remarks(&self, language: Language) -> impl Iterator<Item = (Option<usize>, String)> {
        let missed = self.missed.iter().flatten().map(move |missed| {
            let (side, line) = (side(missed.color, language), missed.line.join(" "));
            let remark = words::missed(&side, &line, language);
            (Some(missed.at), remark)
        });
        let unsolved = self.unsolved.map(|unsolved| (None, unsolved.message(language)));
        missed.chain(unsolved).chain(self.losers_win().map(|win| {
            let side = side(win.attacker(), language);
            let line = report(win).line.unwrap_or_default().join(" ");
            let remark = words::loser_had_a_win(&side, &line, language);
            (None, remark)
        }))
    }
}

/// Counts of games, which are all 0 without `--prove`.
#[derive(Default)]
pub struct Tally {
    searched: u64,
    /// Those that are open, with a recorded winner.
    won: u64,
    for_winner: u64,
    for_loser: u64,
    /// Those that are open, and drawn or without a result.
    undecided: u64,
    for_either: u64,
    searched_for_misses: u64,
    with_misses: u64,
    misses: u64,
    unjudged: u64,
}

impl Tally {
    pub fn count(&mut self, game: &Proved) {
        let misses = game.missed.as_ref().map_or(0, Vec::len) as u64;
        let (has_winner, is_proved) = (game.recorded.is_some(), game.win.is_some());
        self.add(&Tally {
            searched: 1,
            won: u64::from(game.is_open && has_winner),
            for_winner: u64::from(is_proved && game.winner() == game.recorded),
            for_loser: u64::from(game.losers_win().is_some()),
            undecided: u64::from(game.is_open && !has_winner),
            for_either: u64::from(is_proved && !has_winner),
            searched_for_misses: u64::from(game.missed.is_some()),
            with_misses: u64::from(misses > 0),
            misses,
            unjudged: game.unjudged as u64,
        });
    }

    pub fn add(&mut self, other: &Tally) {
        self.searched += other.searched;
        self.won += other.won;
        self.for_winner += other.for_winner;
        self.for_loser += other.for_loser;
        self.undecided += other.undecided;
        self.for_either += other.for_either;
        self.searched_for_misses += other.searched_for_misses;
        self.with_misses += other.with_misses;
        self.misses += other.misses;
        self.unjudged += other.unjudged;
    }

    pub const fn has_remarks(&self) -> bool {
        self.for_loser + self.misses > 0
    }

    pub fn sentences(&self, language: Language) -> impl Iterator<Item = String> {
        let Tally {
            won,
            for_winner,
            for_loser,
            undecided,
            for_either,
            with_misses,
            misses,
            unjudged,
            ..
        } = *self;
        let sentences = [
            (won > 0).then(|| words::won_off_the_board(won, for_winner, for_loser, language)),
            (undecided > 0).then(|| words::undecided(undecided, for_either, language)),
            (self.searched > 0 && won + undecided == 0).then(|| words::nothing_to_prove(language)),
            (self.searched_for_misses > 0 && misses == 0).then(|| words::no_misses(language)),
            (misses > 0).then(|| words::misses(misses, with_misses, language)),
            (unjudged > 0).then(|| words::unjudged(unjudged, language)),
        ];
        sentences.into_iter().flatten()
    }
}
