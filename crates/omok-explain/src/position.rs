use std::collections::BTreeMap;

use omok::{
    Analysis, Audit, Board, Color, Conflict, Decision, Game, Illegal, Labels, OffBoardError,
    Opening, OpeningPattern, Outcome, Point, Record, Rule, Ruling, Size, Task, Verdict,
};

use crate::{
    Diagram, Explanation, Language, Mark,
    reasons::{Detail, Draft, mark_of},
    words::{OpeningPhrase, Phrase},
};

/// What there is to explain: a board under a rule and, for a game, how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    rule: Rule,
    labels: Option<Labels>,
    /// The move that placed each stone. Set-up stones have none.
    numbers: BTreeMap<Point, usize>,
    progress: Progress,
    /// For a record that has been played as far as it goes.
    audit: Option<Audit>,
    pattern: Option<OpeningPattern>,
    opening: Option<Box<Opening>>,
    game: Option<Box<Game>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// A bare board, which does not tell its last move.
    Unknown,
    ToMove(Color),
    /// `number` is that of the move that ended the game.
    Over {
        outcome: Outcome,
        number: usize,
    },
}

impl Position {
    /// A board whose history is unknown. It is judged by its lines alone.
    pub fn from_board(board: &Board, rule: Rule) -> Position {
        Position {
            board: board.clone(),
            rule,
            labels: None,
            numbers: BTreeMap::new(),
            progress: Progress::Unknown,
            audit: None,
            pattern: None,
            opening: None,
            game: None,
        }
    }

    /// A game as it stands, with move numbers.
    pub fn from_game(game: &Game) -> Position {
        Position::after(game, game.moves().len())
    }

    /// A game under an opening rule. Its words say which seat must do what, and its picture shades
    /// where the next stone may go and marks the offers.
    pub fn from_opening(opening: &Opening) -> Position {
        Position { opening: Some(Box::new(opening.clone())), ..Position::from_game(opening.game()) }
    }

    /// A record after so many `moves` of its main line; `usize::MAX` gives the final position.
    ///
    /// The rule is `rule`, else the record's own, else [`Rule::Standard`]. Play stops at the end of
    /// the game or before an illegal move, and the words then say what the audit found.
    pub fn from_record(record: &Record, rule: Option<Rule>, moves: usize) -> Position {
        let audit = record.audit(rule);
        let last = audit.at().unwrap_or(audit.moves());
        let is_refused = audit.illegal().is_some_and(|illegal| *illegal != Illegal::Conflict);
        let played = moves.min(last - usize::from(is_refused));
        // An ending off the board follows the last move.
        let game = record.game(audit.rule(), if moves >= last { usize::MAX } else { moves });
        let position = Position::after(&game, played);
        Position { audit: (moves >= last).then_some(audit), ..position }
    }

    /// `played` is the number of the game's last move, which set-up stones may have preceded.
    fn after(game: &Game, played: usize) -> Position {
        let moves = game.moves().iter().rev().zip((1..=played).rev());
        let first = game
            .moves()
            .first_chunk::<3>()
            .filter(|_| game.start() == (Board::new(game.size()), Color::Black));
        Position {
            pattern: first.and_then(|[a, b, c]| {
                OpeningPattern::of([a.point()?, b.point()?, c.point()?], game.size())
            }),
            numbers: moves.filter_map(|(step, number)| Some((step.point()?, number))).collect(),
            progress: match game.outcome() {
                Some(outcome) => Progress::Over { outcome, number: played },
                None => Progress::ToMove(game.turn()),
            },
            game: Some(Box::new(game.clone())),
            ..Position::from_board(game.board(), game.rule())
        }
    }

    /// Names points by these labels, unless they are those of another size of board.
    ///
    /// The default is the players' notation, except that [`explain`](Position::explain) speaks of a
    /// bare board in rows and columns, as the problem does, if its rule forbids nothing.
    #[must_use]
    pub fn with_labels(self, labels: Labels) -> Position {
        let fitting = Some(labels).filter(|labels| labels.size() == self.board.size());
        Position { labels: fitting.or(self.labels), ..self }
    }

    /// The stones.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The rule that they are judged by.
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The game that goes on from here. On a bare board, White is to move if Black has more stones.
    ///
    /// # Errors
    ///
    /// If both colours have a winning line on a bare board.
    pub fn game(&self) -> Result<Game, Conflict> {
        match &self.game {
            Some(game) => Ok(Game::clone(game)),
            None => Game::from_position(self.rule, self.board.clone(), self.board.turn_by_count()),
        }
    }

    pub(crate) const fn labels(&self) -> Option<Labels> {
        self.labels
    }

    /// Who has won and why, every run of five or more, and the points that are or seem forbidden.
    pub fn explain(&self, language: Language) -> Explanation {
        let is_problem = self.progress == Progress::Unknown && self.restricted().next().is_none();
        let usual = if is_problem { Labels::row_col } else { Labels::notation };
        let verdict = self.board.judge(self.rule);
        let mut draft = Draft::new(self.diagram(usual).with_lines(verdict.lines()), language);

        let summary = self.summary(&verdict);
        if let Some(audit) = &self.audit {
            note_findings(&mut draft, audit);
        }
        if let Phrase::LosesByFoul { point, color, .. } = summary {
            let analysis = self.analyze(point, color);
            draft.reasons(0, &analysis, Detail::Full);
            draft.draw(&analysis);
        } else {
            self.note_lines(&mut draft, &verdict);
        }
        let is_opening = matches!(summary, Phrase::Opening(_));
        let is_open = !matches!(self.progress, Progress::Over { .. }) && !is_opening;
        if is_open || matches!(summary, Phrase::NoMove(_)) {
            self.restricted().for_each(|color| self.note_fouls(&mut draft, color));
        }
        if let Some(opening) = &self.opening {
            note_opening(&mut draft, opening);
        }
        if let Some(pattern) = self.pattern {
            draft.note(0, Phrase::Opening(OpeningPhrase::Pattern(pattern)));
        }
        draft.finish(summary)
    }

    /// What a stone on one point makes, and why it wins, is forbidden or is allowed.
    ///
    /// Without a `color`, an empty point is explained for whichever colours it matters to. A stone
    /// that is already there is judged as it was played or, on a bare board, as the last move.
    ///
    /// # Errors
    ///
    /// If the point is off the board.
    pub fn explain_at(
        &self,
        point: Point,
        color: Option<Color>,
        language: Language,
    ) -> Result<Explanation, OffBoardError> {
        self.board.clone().set(point, None)?;
        let mut draft = Draft::new(self.diagram(Labels::notation), language);
        if let Some(color) = self.board.get(point) {
            let analysis = self.analyze(point, color);
            draft.note(0, Phrase::Ruling(&analysis));
            draft.reasons(1, &analysis, Detail::Full);
            draft.draw(&analysis);
            return Ok(draft.finish(Phrase::Holds(
                point,
                color,
                self.numbers.get(&point).copied(),
            )));
        }

        let first = match self.progress {
            Progress::ToMove(turn) if self.rule.restricts(turn) == self.rule.restricts(!turn) => {
                turn
            }
            Progress::Unknown | Progress::ToMove(_) | Progress::Over { .. } => Color::Black,
        };
        let colors = color.map_or(vec![first, !first], |color| vec![color]);
        let mut analyses: Vec<_> = colors.iter().map(|&color| self.analyze(point, color)).collect();
        let matters = |analysis: &Analysis| {
            analysis.ruling() == Ruling::Wins
                || !analysis.lines().is_empty()
                || mark_of(analysis).is_some()
        };
        let weight = |analysis: &Analysis| (mark_of(analysis).is_some(), matters(analysis));
        if analyses.last().map(weight) > analyses.first().map(weight) {
            analyses.reverse();
        }
        draft.reasons(0, &analyses[0], Detail::Full);
        draft.draw(&analyses[0]);
        for other in analyses[1..].iter().filter(|other| matters(other)) {
            draft.note(0, Phrase::Ruling(other));
            draft.reasons(1, other, Detail::Full);
        }
        Ok(draft.finish(Phrase::Ruling(&analyses[0])))
    }

    fn restricted(&self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&color| self.rule.restricts(color))
    }

    fn diagram(&self, usual: fn(Size) -> Labels) -> Diagram {
        let labels = self.labels.unwrap_or_else(|| usual(self.board.size()));
        let bare = Diagram::new(&self.board).with_labels(labels);
        self.numbers
            .iter()
            .fold(bare, |diagram, (&point, &number)| diagram.with_number(point, number))
    }

    /// Analyses a point of the board, after taking back its stone and the moves since.
    fn analyze(&self, point: Point, color: Color) -> Analysis {
        let since = self.numbers.get(&point).copied().unwrap_or(usize::MAX);
        let later = self.numbers.iter().filter(|&(_, &number)| number > since).map(|(&at, _)| at);
        let mut board = self.board.clone();
        for stone in later.chain([point]) {
            board.set(stone, None).expect("the point is on the board");
        }
        board.analyze(self.rule, color, point).expect("the point is empty")
    }

    fn summary(&self, verdict: &Verdict) -> Phrase<'static> {
        let rule = self.rule;
        if let Some(opening) = &self.opening
            && let Some((seat, task)) = opening.task().filter(|&(_, task)| task != Task::Play)
        {
            return Phrase::Opening(OpeningPhrase::Asked(seat, opening.color_of(seat), task));
        }
        match self.progress {
            Progress::Unknown => match verdict.decision() {
                Decision::NoWinner => Phrase::NoWinner(rule),
                Decision::Win(win) => Phrase::Wins(win.color, rule),
                Decision::Conflict(_) => Phrase::BothWin(rule),
            },
            Progress::ToMove(color) => Phrase::ToMove(color, rule),
            Progress::Over { outcome, number } => {
                let last = self.numbers.iter().find(|&(_, &other)| other == number);
                Phrase::ending(outcome, rule, last.map(|(&point, _)| (number, point)))
            }
        }
    }

    fn note_lines(&self, draft: &mut Draft, verdict: &Verdict) {
        verdict.lines().iter().for_each(|&line| draft.note(0, Phrase::Line(line)));
        if self.progress != Progress::Unknown {
            return;
        }
        if verdict.lines().is_empty() {
            draft.note(0, Phrase::NoLines(self.rule));
        }
        if let Decision::Conflict(conflict) = verdict.decision() {
            draft.note(0, Phrase::Settled(conflict));
        }
        let winner = verdict.winner().map(|win| win.color);
        let first = verdict.lines().iter().find(|line| line.wins() && Some(line.color()) == winner);
        if let Some(&line) = first
            && *draft.diagram.names().0 == Labels::row_col(self.board.size())
        {
            draft.note(0, Phrase::Anchor(line));
        }
    }

    fn note_fouls(&self, draft: &mut Draft, color: Color) {
        let forbidden = self.board.forbidden(self.rule, color);
        if forbidden.is_empty() {
            draft.note(0, Phrase::NoneForbidden(color));
        }
        for point in forbidden.iter().chain(self.board.apparent_fouls(self.rule, color)) {
            let analysis = self.analyze(point, color);
            draft.note(0, Phrase::Ruling(&analysis));
            draft.reasons(1, &analysis, Detail::Brief);
            if let Some(mark) = mark_of(&analysis) {
                draft.diagram.mark(point, mark);
            }
        }
    }
}

fn note_findings(draft: &mut Draft, audit: &Audit) {
    crate::audit::findings(audit).for_each(|phrase| draft.note(0, phrase));
    if let Some(&Illegal::Occupied(point)) = audit.illegal() {
        draft.diagram.mark(point, Mark::Focus);
    }
    if let Some(rule) = audit.explained_by() {
        draft.note(0, Phrase::ExplainedBy(rule));
    }
}

fn note_opening(draft: &mut Draft, opening: &Opening) {
    let task = opening.task().map_or(Task::Play, |(_, task)| task);
    if let Task::Place(_, zone) = task {
        draft.diagram.zone = zone;
    }
    if matches!(task, Task::Offer(_) | Task::Keep) {
        opening.offers().iter().for_each(|&offer| draft.diagram.mark(offer, Mark::Offered));
    }
    let phrases = [
        opening.winner().map(OpeningPhrase::Winner),
        (task == Task::Play).then(|| OpeningPhrase::Seats(opening.seat_of(Color::Black))),
        (!opening.offers().is_empty()).then(|| OpeningPhrase::Offers(opening.offers())),
    ];
    phrases.into_iter().flatten().for_each(|phrase| draft.note(0, Phrase::Opening(phrase)));
}
