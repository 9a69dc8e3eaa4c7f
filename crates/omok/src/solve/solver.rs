//! The questions that the search answers.

use std::fmt;

use super::{
    Conclusion, Defences, Finish, Miss, Mode, Solution, UnsolvedRule, Win,
    search::{Search, Task},
};
use crate::{Color, Game, Move, Point, PointSet, Rule};

/// Searches for forced wins, on one thread and without a clock.
///
/// An answer depends on the position and the settings alone, never on the machine or on earlier
/// questions. Keep a solver for many positions, since it reuses its tables. However long it runs,
/// they stay below about 400 MiB.
pub struct Solver {
    mode: Mode,
    nodes: Option<u64>,
    wants_shortest: bool,
    search: Box<Search>,
}

impl Solver {
    /// The budget of [`Mode::Vct`], unless [`Solver::with_nodes`] sets another.
    pub const DEFAULT_NODES: u64 = 10_000_000;

    /// A solver for [`Mode::Vct`] with the default budget.
    pub fn new() -> Solver {
        let search = Box::new(Search::new());
        Solver { mode: Mode::default(), nodes: None, wants_shortest: false, search }
    }

    /// Whether the solver knows this rule. Under any other, every search is [`Conclusion::Unknown`].
    ///
    /// # Errors
    ///
    /// If it does not.
    pub const fn check_rule(rule: Rule) -> Result<(), UnsolvedRule> {
        if rule.terms(Color::Black).is_local_five() { Ok(()) } else { Err(UnsolvedRule(rule)) }
    }

    /// Looks for this kind of win.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Solver {
        Solver { mode, ..self }
    }

    /// Gives up on a search after about this many [nodes](Solution::nodes). Without it, a search for
    /// a VCF alone runs to its end.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Solver {
        Solver { nodes: Some(nodes), ..self }
    }

    /// Spends the nodes that a win leaves on finding the shortest. [`Win::is_shortest`] tells whether
    /// they were enough.
    #[must_use]
    pub fn with_shortest(self, wants_shortest: bool) -> Solver {
        Solver { wants_shortest, ..self }
    }

    /// Calls `interrupt` every few thousand nodes, and gives up as soon as it returns `true`.
    #[must_use]
    pub fn with_interrupt(mut self, interrupt: impl FnMut() -> bool + Send + 'static) -> Solver {
        self.search.interrupt = Some(Box::new(interrupt));
        self
    }

    /// Looks for a forced win of the side to move. A game that is over has none.
    pub fn solve(&mut self, game: &Game) -> Solution {
        self.solve_for(game, game.turn())
    }

    /// Looks for a forced win of either colour. If the defender is to move, every legal move must
    /// leave one.
    pub fn solve_for(&mut self, game: &Game, attacker: Color) -> Solution {
        self.run(game, &self.task(game, attacker, self.mode))
    }

    /// The forced win of whichever colour has one, as for a game that was resigned here. Each colour's
    /// search has the whole budget. The conclusion is [`Conclusion::NoWin`] only if neither has one.
    pub fn solve_either(&mut self, game: &Game) -> Solution {
        // A VCF is quick to find, and after that most people resign when it is their own move.
        let own = self.task(game, game.turn(), self.mode);
        let quick = self.run(game, &Task { mode: Mode::Vcf, ..own });
        if quick.win().is_some() || self.search.is_interrupted {
            return quick;
        }
        let opponents = self.solve_for(game, !game.turn());
        if opponents.win().is_some() || self.search.is_interrupted {
            return opponents;
        }
        let own = self.run(game, &own);
        let is_open = opponents.conclusion() == Conclusion::Unknown && own.win().is_none();
        if is_open { opponents } else { own }
    }

    /// The moves of a game that gave up a VCF: the mover had one, and after this move the opponent had
    /// a way to stop it. The search goes backwards, so an interrupt leaves the earlier moves out.
    pub fn missed_vcfs(&mut self, game: &Game) -> Vec<Miss> {
        let (mut before, mut misses) = (game.clone(), Vec::new());
        if before.ending().is_some() {
            before.undo();
        }
        loop {
            let after = before.clone();
            if before.undo().is_none() {
                break;
            }
            let mover = before.turn();
            if after.outcome().is_some_and(|outcome| outcome.winner() == Some(mover)) {
                continue;
            }
            let had = self.run(&before, &self.task(&before, mover, Mode::Vcf));
            let solution = match had.conclusion() {
                Conclusion::NoWin => None,
                Conclusion::Unknown => Some(had),
                Conclusion::Win => {
                    let left = self.run(&after, &self.task(&after, mover, Mode::Vcf));
                    match left.conclusion() {
                        Conclusion::Win => None,
                        Conclusion::NoWin => Some(had),
                        Conclusion::Unknown => Some(left),
                    }
                }
            };
            misses.extend(solution.map(|solution| Miss { index: before.moves().len(), solution }));
            if self.search.is_interrupted {
                break;
            }
        }
        misses.reverse();
        misses
    }

    /// Finds out whether the opponent of the side to move threatens a VCF, and every move that stops
    /// it. The mode makes no difference.
    pub fn defences(&mut self, game: &Game) -> Defences {
        let opponent = !game.turn();
        let task = self.task(game, opponent, Mode::Vcf);
        let threat = self.run(game, &Task { turn: opponent, ..task });
        let (stops, delays, is_complete) = match threat.conclusion() {
            Conclusion::Win => self.search.defences(&task),
            Conclusion::NoWin => (PointSet::EMPTY, PointSet::EMPTY, true),
            Conclusion::Unknown => (PointSet::EMPTY, PointSet::EMPTY, false),
        };
        let lost_block = match threat.win().map(Win::finish) {
            Some(&Finish::Five(point)) if stops.is_empty() => self.after_block(game, point),
            _ => None,
        };
        Defences { threat, stops, delays, is_complete, lost_block }
    }

    /// The opponent's VCF after this block, unless that leaves it another five.
    fn after_block(&mut self, game: &Game, block: Point) -> Option<Box<(Point, Solution)>> {
        let mut game = game.clone();
        game.play(block).ok()?;
        let solution = self.run(&game, &self.task(&game, game.turn(), Mode::Vcf));
        (solution.win()?.length() > 0).then(|| Box::new((block, solution)))
    }

    fn task<'a>(&self, game: &'a Game, attacker: Color, mode: Mode) -> Task<'a> {
        let usual = match mode {
            Mode::Vcf => u64::MAX,
            Mode::Vct => Solver::DEFAULT_NODES,
        };
        let (rule, board, turn) = (game.rule(), game.board(), game.turn());
        let (wants_shortest, budget) = (self.wants_shortest, self.nodes.unwrap_or(usual));
        Task { rule, board, turn, attacker, mode, wants_shortest, budget }
    }

    fn run(&mut self, game: &Game, task: &Task<'_>) -> Solution {
        let Task { rule, attacker, mode, .. } = *task;
        // A second pass in a row would draw the game.
        let can_draw = task.turn != attacker && game.moves().last() == Some(&Move::Pass);
        self.search.is_interrupted = false;
        let (found, nodes) = if game.outcome().is_some() || can_draw {
            (Err(Conclusion::NoWin), 0)
        } else if Solver::check_rule(rule).is_err() {
            (Err(Conclusion::Unknown), 0)
        } else {
            self.search.run(task)
        };
        Solution { rule, size: game.size(), attacker, mode, found, nodes }
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("mode", &self.mode)
            .field("nodes", &self.nodes)
            .field("wants_shortest", &self.wants_shortest)
            .finish_non_exhaustive()
    }
}
