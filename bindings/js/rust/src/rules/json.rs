//! Results in the shapes that `types.ts` describes. No text of a user's passes through here, so
//! nothing needs escaping.

use omok::{Answer, Line, LineStatus, Outcome, Point, Reason, Size, Verdict, Win};

pub fn name(name: Option<&'static str>) -> String {
    name.map_or("null".into(), |name| format!("\"{name}\""))
}

pub fn point(Point { row, col }: Point) -> String {
    format!(r#"{{"row":{row},"col":{col}}}"#)
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

pub fn lines(lines: &[Line]) -> String {
    list(lines.iter().map(|line| {
        let status = match line.status() {
            LineStatus::Wins => "wins",
            LineStatus::TooLong => "too-long",
            LineStatus::Enclosed => "enclosed",
        };
        let (color, direction, length) = (line.color(), line.direction(), line.length());
        let (anchor, stones) = (point(line.anchor()), list(line.stones().map(point)));
        format!(r#"{{"color":"{color}","anchor":{anchor},"direction":"{direction}","length":{length},"status":"{status}","stones":{stones}}}"#)
    }))
}

pub fn verdict(verdict: &Verdict, size: Size, win: Option<Win>) -> String {
    let (rule, conflict, lines) =
        (verdict.rule(), verdict.decision().is_conflict(), lines(verdict.lines()));
    let winner = name(win.map(|win| win.color.name()));
    let anchor = win.map_or("null".into(), |win| point(win.anchor));
    let has_five =
        |win: Win| verdict.lines().iter().any(|line| line.wins() && line.color() == win.color);
    let reason = name(win.map(|win| if has_five(win) { "five" } else { "foul" }));
    let answer = Answer(win).to_string().replace('\n', "\\n");
    format!(
        r#"{{"size":{size},"rule":"{rule}","winner":{winner},"anchor":{anchor},"reason":{reason},"conflict":{conflict},"lines":{lines},"answer":"{answer}"}}"#
    )
}

pub fn outcome(outcome: Option<Outcome>) -> String {
    outcome.map_or("null".into(), |outcome| {
        let foul = if let Reason::Foul(foul) = outcome.reason() { Some(foul.name()) } else { None };
        let (winner, reason) =
            (name(outcome.winner().map(|color| color.name())), outcome.reason().name());
        format!(r#"{{"winner":{winner},"reason":"{reason}","foul":{}}}"#, name(foul))
    })
}
