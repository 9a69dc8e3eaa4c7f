//! Splits code into tokens, in any of the languages, as far as small edits need it.

use super::language::SourceLanguage::{self, *};

/// Marks of more than one character, from the longest.
const MARKS: [&str; 19] = [
    "===", "!==", "..=", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "<<", ">>",
    "->", "=>", "::", "..",
];

/// A word, a number or a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl Token<'_> {
    pub const fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Comments are left out. So are strings, but for the code in their braces, and a number that is
/// all of one, as in `"0\n"`.
pub fn tokens(code: &str, language: SourceLanguage) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    scan(code, 0, language, &mut tokens);
    tokens
}

fn scan<'a>(code: &'a str, mut at: usize, language: SourceLanguage, tokens: &mut Vec<Token<'a>>) {
    while let Some(first) = code[at..].chars().next() {
        let rest = &code[at..];
        let until = |end: &str| rest.find(end).map_or(rest.len(), |found| found + end.len());
        at += if first.is_whitespace() {
            first.len_utf8()
        } else if rest.starts_with(if language == Python { "#" } else { "//" }) {
            until("\n")
        } else if language != Python && rest.starts_with("/*") {
            until("*/")
        } else if let Some(quote) = quote(rest, language) {
            let inside = quoted(&rest[quote.len()..], quote);
            let has_code = match language {
                Python => code[..at].ends_with(['f', 'F']),
                JavaScript => quote == "`",
                _ => matches!(language, Kotlin | Rust),
            };
            scan_string(&code[..at + quote.len() + inside.len()], inside, has_code, tokens);
            (inside.len() + 2 * quote.len()).min(rest.len())
        } else {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let mark = MARKS.iter().find(|&&mark| rest.starts_with(mark)).map(|mark| mark.len());
            let length = mark.unwrap_or(word.max(first.len_utf8()));
            tokens.push(Token { text: &rest[..length], start: at });
            length
        };
    }
}

/// `inside` is the end of `code`.
fn scan_string<'a>(code: &'a str, inside: &'a str, has_code: bool, tokens: &mut Vec<Token<'a>>) {
    let (start, number) = (code.len() - inside.len(), inside.trim_end_matches("\\n"));
    if number.parse::<u8>().is_ok() {
        tokens.push(Token { text: number, start });
    }
    let mut from = start;
    while let Some((before, rest)) = code[from..].split_once('{').filter(|_| has_code) {
        let open = from + before.len() + 1;
        from = open + rest.find('}').unwrap_or(rest.len());
        // As C, whose strings hold no code, so that nesting ends here.
        scan(&code[..from], open, C, tokens);
    }
}

/// The quote that opens a string here. In Rust, a lone `'` begins a label or a lifetime.
fn quote(rest: &str, language: SourceLanguage) -> Option<&'static str> {
    let is_label =
        language == Rust && !rest.starts_with("'\\") && rest.chars().nth(2) != Some('\'');
    let quotes = ["\"\"\"", "\'\'\'", "\"", "'", "`"].into_iter();
    quotes.filter(|&quote| quote != "'" || !is_label).find(|quote| rest.starts_with(quote))
}

/// The text up to the closing quote.
fn quoted<'a>(rest: &'a str, quote: &str) -> &'a str {
    let mut chars = rest.chars();
    while !chars.as_str().is_empty() && !chars.as_str().starts_with(quote) {
        if chars.next() == Some('\\') {
            chars.next();
        }
    }
    &rest[..rest.len() - chars.as_str().len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_text_are_left_out() {
        for (language, code, expected) in [
            (Python, "a//2 # b's\nf'{r+1} c' '가\\'' \"\"\"x\ny\"\"\"", "a / / 2 f r + 1"),
            (Cpp, "/* a */ i<=5&&'1' // b\nputs(\"0\\n\")", "i <= 5 && 1 puts ( 0 )"),
            (JavaScript, "x===`${y} z` '{w}'", "x === y"),
            (Rust, "'a: for 0..=4 'b'", "' a : for 0 ..= 4"),
            (Java, "a \"unclosed\\", "a"),
        ] {
            let tokens = tokens(code, language);
            assert!(tokens.iter().all(|token| &code[token.start..token.end()] == token.text));
            assert_eq!(Vec::from_iter(tokens.iter().map(|token| token.text)).join(" "), expected);
        }
    }
}
