//! The small edits that undo a slip. They know no grammar, so some will not compile.

use std::{collections::HashSet, ops::Range};

use crate::source::{
    Source,
    tokens::{Token, tokens},
};

/// How rarely an edit is the one needed, from 0 for the commonest.
type Rarity = u8;

/// What may have been meant by a mark or a keyword.
const MEANT: [(&str, &[(&str, Rarity)]); 28] = [
    ("<", &[("<=", 1), (">", 4), (">=", 5), ("!=", 4), ("==", 5)]),
    ("<=", &[("<", 1), (">=", 4), (">", 5), ("==", 4)]),
    (">", &[(">=", 1), ("<", 4), ("==", 3), ("!=", 4), ("<=", 5)]),
    (">=", &[("==", 0), (">", 1), ("<=", 4), ("<", 5)]),
    ("==", &[("!=", 2), (">=", 4), ("<=", 5), (">", 5)]),
    ("!=", &[("==", 2), (">", 5), ("<", 5)]),
    ("===", &[("!==", 2), (">=", 4), ("<=", 5), (">", 5)]),
    ("!==", &[("===", 2), (">", 5), ("<", 5)]),
    ("..", &[("..=", 1)]),
    ("..=", &[("..", 1)]),
    ("+", &[("-", 2)]),
    ("-", &[("+", 2)]),
    ("+=", &[("-=", 2)]),
    ("-=", &[("+=", 2)]),
    ("++", &[("--", 4)]),
    ("--", &[("++", 2)]),
    ("&&", &[("||", 2)]),
    ("||", &[("&&", 2)]),
    ("and", &[("or", 2)]),
    ("or", &[("and", 2)]),
    ("break", &[("continue", 1)]),
    ("continue", &[("break", 2)]),
    ("true", &[("false", 3)]),
    ("false", &[("true", 3)]),
    ("True", &[("False", 3)]),
    ("False", &[("True", 3)]),
    ("not", &[("", 3)]),
    ("!", &[("", 3)]),
];

/// The numbers of the problem. Near misses of them are likely slips, and they themselves are not.
const LANDMARKS: [i32; 2] = [5, 19];
/// Parts of names that tell rows from columns.
const TWINS: [(&str, &str); 7] =
    [("x", "y"), ("X", "Y"), ("i", "j"), ("r", "c"), ("R", "C"), ("row", "col"), ("Row", "Col")];
/// Words that may stand before an operand, and are none themselves.
const KEYWORDS: [&str; 16] = [
    "if", "elif", "else", "while", "for", "in", "of", "is", "not", "and", "or", "return", "as",
    "break", "continue", "f",
];
const DIRECTIVES: [&str; 6] = ["#include", "import ", "from ", "package ", "use ", "using "];

#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub place: Range<usize>,
    text: String,
    rarity: Rarity,
}

impl Edit {
    pub fn apply(&self, code: &str) -> String {
        [&code[..self.place.start], &self.text, &code[self.place.end..]].concat()
    }
}

/// Every edit of the source, from the likeliest. Each stays within one line.
pub fn all(source: &Source) -> Vec<Edit> {
    let (code, mut edits) = (source.text(), Vec::new());
    let tokens = tokens(code, source.language());
    let names = HashSet::from_iter(tokens.iter().map(|token| token.text));
    for line in tokens.chunk_by(|a, b| !code[a.start..b.start].contains('\n')) {
        if !DIRECTIVES.iter().any(|word| code[line[0].start..].starts_with(word)) {
            let line = Line { code, tokens: line };
            for at in 0..line.tokens.len() {
                edits.extend(line.replacements(at, &names));
            }
            edits.extend(line.swaps());
        }
    }
    edits.sort_by_key(|edit| edit.rarity);
    edits
}

struct Line<'a> {
    code: &'a str,
    tokens: &'a [Token<'a>],
}

impl<'a> Line<'a> {
    /// The token this many places from another, or nothing beyond the line's ends.
    fn near(&self, at: usize, by: isize) -> &'a str {
        at.checked_add_signed(by).and_then(|at| self.tokens.get(at)).map_or("", |token| token.text)
    }

    fn replacements(&self, at: usize, names: &HashSet<&str>) -> Vec<Edit> {
        let token = self.tokens[at];
        let meant: Vec<(String, Rarity)> = if let Some(number) = self.number(at) {
            let others = numbers(number, self.is_listed(at), self.near(at, -1)).into_iter();
            others.map(|(other, rarity)| (other.to_string(), rarity)).collect()
        } else if self.is_sign(at) {
            Vec::from_iter(self.number(at + 1).is_none().then(|| (String::new(), 2)))
        } else if self.is_variable(at) {
            twins(token.text).filter(|twin| names.contains(&**twin)).map(|twin| (twin, 4)).collect()
        } else {
            let known = MEANT.iter().filter(|(own, _)| *own == token.text && !self.is_generic(at));
            known
                .flat_map(|(_, meant)| *meant)
                .map(|&(text, rarity)| (text.into(), rarity))
                .collect()
        };
        meant
            .into_iter()
            .map(|(text, rarity)| Edit { place: self.span(at), text, rarity })
            .collect()
    }

    /// Swaps each variable with the next, and each number of a list with the next.
    fn swaps(&self) -> Vec<Edit> {
        let all = 0..self.tokens.len();
        let mut pairs = Vec::new();
        // Arrays pair with arrays, and plain variables with their like.
        for is_array in [false, true] {
            let is_alike =
                |&at: &usize| self.is_variable(at) && (self.near(at, 1) == "[") == is_array;
            let variables = Vec::from_iter(all.clone().filter(is_alike));
            pairs.extend(variables.windows(2).map(|pair| (pair[0], pair[1])));
        }
        for at in all.filter(|&at| self.number(at).is_some() && self.near(at, 1) == ",") {
            let next = at + 2 + usize::from(self.near(at, 2) == "-");
            pairs.extend(self.number(next).map(|_| (at, next)));
        }
        let swap = |(first, second)| {
            let (a, b) = (self.span(first), self.span(second));
            let parts = [b.clone(), a.end..b.start, a.clone()].map(|part| &self.code[part]);
            let is_twin = twins(parts[0]).any(|twin| twin == parts[2]);
            let rarity = if is_twin || self.number(first).is_some() { 3 } else { 5 };
            (parts[0] != parts[2]).then(|| Edit {
                place: a.start..b.end,
                text: parts.concat(),
                rarity,
            })
        };
        pairs.into_iter().filter_map(swap).collect()
    }

    /// The whole number here, with its sign.
    fn number(&self, at: usize) -> Option<i32> {
        let number = i32::from(self.near(at, 0).parse::<u16>().ok()?);
        Some(if at > 0 && self.is_sign(at - 1) { -number } else { number })
    }

    /// The bytes of a token, which for a number include its sign.
    fn span(&self, at: usize) -> Range<usize> {
        let is_signed = at > 0 && self.is_sign(at - 1) && self.number(at).is_some();
        self.tokens[at - usize::from(is_signed)].start..self.tokens[at].end()
    }

    /// Whether this is a minus with nothing to subtract from.
    fn is_sign(&self, at: usize) -> bool {
        let before = self.near(at, -1);
        let is_operand = before.ends_with(|c: char| c.is_alphanumeric() || ")]_".contains(c));
        self.near(at, 0) == "-" && (!is_operand || KEYWORDS.contains(&before))
    }

    /// Whether this is an item of a list, as in a table of steps.
    fn is_listed(&self, at: usize) -> bool {
        let before = self.near(at, if self.near(at, -1) == "-" { -2 } else { -1 });
        before == "," || self.near(at, 1) == "," && matches!(before, "(" | "[" | "{")
    }

    /// Whether this is the use of a variable, and no call, member, type or declaration.
    fn is_variable(&self, at: usize) -> bool {
        let is_name =
            |text: &str| text.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&text);
        let [before, own, after] = [-1, 0, 1].map(|by| self.near(at, by));
        // A string may lie between two names, as in a template.
        let joins =
            |a: usize| self.code[self.tokens[a].end()..self.tokens[a + 1].start].trim().is_empty();
        is_name(own)
            && MEANT.iter().all(|(word, _)| *word != own)
            && !(is_name(before) && joins(at - 1) || is_name(after) && joins(at))
            && !matches!(after, "(" | "." | "::" | "!")
            && !matches!(before, "::")
            && !(after == "<" && self.is_generic(at + 1))
            && !matches!(own, "cin" | "cout" | "endl" | "int")
    }

    /// Whether this is a bracket of a type such as `pair<int, int>`.
    fn is_generic(&self, at: usize) -> bool {
        let is_part = |text: &&str| {
            text.starts_with(char::is_alphabetic) && !KEYWORDS.contains(text)
                || matches!(*text, "," | "::" | "[" | "]" | "_")
        };
        let beyond = |step: isize| (1..).map(|n| self.near(at, n * step)).find(|t| !is_part(t));
        match self.near(at, 0) {
            "<" => matches!(beyond(1), Some(">" | ">>")) || self.near(at, -1) == "vector",
            ">" => beyond(-1) == Some("<"),
            _ => false,
        }
    }
}

/// What may have been meant by a number.
fn numbers(number: i32, is_listed: bool, before: &str) -> Vec<(i32, Rarity)> {
    let mut others = vec![number + 1, number - 1];
    others.retain(|&other| other >= 0 || is_listed || number < 0);
    others.extend((number < 0 || number > 0 && number < 2 && is_listed).then_some(-number));
    others.extend((matches!(number, 10..18 | 21)).then_some(19));
    let rarity = |other: i32| match () {
        // A loop to 4 is as common as one to 5: there are four directions.
        _ if LANDMARKS.contains(&other) && !matches!((number, before), (4, "<" | "(")) => 0,
        _ if LANDMARKS.contains(&number) => 3,
        _ if number == 1 && other == 2 => 4,
        _ if number.abs() == 2 && other.abs() == 1 => 1,
        _ => 2,
    };
    others.into_iter().map(|other| (other, rarity(other))).collect()
}

/// The names that would mean the column where this means the row, or the other way round.
fn twins(name: &str) -> impl Iterator<Item = String> {
    let both_ways = TWINS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.filter_map(move |(own, other)| {
        let as_end = name.strip_suffix(own).map(|stem| format!("{stem}{other}"));
        as_end.or_else(|| name.strip_prefix(own).map(|rest| format!("{other}{rest}")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceLanguage::{self, Cpp, JavaScript, Python};

    fn edited(code: &str, language: SourceLanguage) -> Vec<String> {
        all(&Source::new(code, language)).iter().map(|edit| edit.apply(code)).collect()
    }

    #[test]
    fn each_sort_of_slip_can_be_undone() {
        for (language, slip, meant) in [
            (Python, "range(18)", "range(19)"),
            (Python, "range(15)", "range(19)"),
            (Python, "d = [0, 1, 1]", "d = [0, 1, -1]"),
            (Python, "d = [(1, -1)]", "d = [(-1, 1)]"),
            (Python, "at(r, -dr)", "at(r, dr)"),
            (Python, "a or b", "a and b"),
            (Python, "print(f'{c+1} {r+1}')", "print(f'{r+1} {c+1}')"),
            (Cpp, "if (n >= 5) break;", "if (n == 5) break;"),
            (Cpp, "if (n >= 5) break;", "if (n >= 5) continue;"),
            (Cpp, "x + dx[d]", "x - dx[d]"),
            (Cpp, "b[y][x]", "b[x][y]"),
            (Cpp, "dy; ny += dx[d];", "dy; ny += dy[d];"),
            (JavaScript, "cell === '2'", "cell === '1'"),
        ] {
            assert!(edited(slip, language).contains(&meant.into()), "{slip}");
        }
    }

    #[test]
    fn comments_text_and_types_are_left_alone() {
        let code = "#include <vector>\n// 1 < 2\nvector<pair<int, int>> v; puts(\"a + 1\");";
        assert_eq!(edited(code, Cpp), [""; 0]);
    }
}
