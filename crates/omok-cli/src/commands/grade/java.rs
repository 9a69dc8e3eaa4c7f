//! Finds what a Java file must be called, and which class starts it or a Kotlin file.

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// `javac` wants the file named after its public class.
    pub file: String,
    /// With its package, as `java` wants it.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // One entry for each open brace: the type's name if it opens a type.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] if scopes.is_empty() => {
                package = tokens[at + 1..].iter().take_while(|&&t| t != ";").copied().collect();
                package.push('.');
            }
            ["public", ..] if scopes.is_empty() => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..] if name.starts_with(is_word) => {
                declared = Some(name);
                public = public.or(declared.filter(|_| is_public && scopes.is_empty()));
            }
            ["void", "main", "(", ..] => {
                mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            ["{", ..] => {
                scopes.push(declared.take());
                is_public = false;
            }
            ["}", ..] => drop(scopes.pop()),
            _ => {}
        }
    }
    let file = public.unwrap_or("Main");
    // A `main` outside any class, as Java 25 allows, belongs to a class named after the file.
    mains.retain(|name| !name.is_empty());
    let main = mains.iter().find(|&name| name == file).or(mains.first()).map_or(file, |name| name);
    Names { file: format!("{file}.java"), main_class: format!("{package}{main}") }
}

/// The class that starts a Kotlin file called `main.kt`.
pub fn kotlin_main_class(source: &str) -> String {
    let package = source.lines().find_map(|line| line.trim().strip_prefix("package "));
    let package = package.and_then(|rest| rest.split([';', '/']).next());
    package.map_or("MainKt".into(), |name| format!("{}.MainKt", name.trim().replace('`', "")))
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and punctuation, without comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let (mut tokens, mut rest) = (Vec::new(), source.trim_start());
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().starts_with(close) {
                match inside.next() {
                    Some('\\') if open == close => drop(inside.next()),
                    Some(_) => {}
                    None => return tokens,
                }
            }
            rest = &inside.as_str()[close.len()..];
        } else {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        rest = rest.trim_start();
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn the_file_and_the_main_class_are_found_among_decoys() {
        let main = "public static void main(String[] a) { char c = '{'; String s = \"\\\"}\"; }";
        let cases = [
            (format!("class Main {{ {main} }}"), "Main.java", "Main"),
            (
                format!("package a . b; public final class 오목 {{ {main} }}"),
                "오목.java",
                "a.b.오목",
            ),
            (
                format!("// package x;\n/* public class Y {{ */ class Z {{ {main} }}"),
                "Main.java",
                "Z",
            ),
            (format!("class P {{ public int x; }} public class Q {{ {main} }}"), "Q.java", "Q"),
            (format!("public class P {{ }} class Q {{ {main} }}"), "P.java", "Q"),
            (format!("public class P {{ static class Q {{ {main} }} }}"), "P.java", "P$Q"),
            (format!("class Old {{ {main} }} public class New {{ {main} }}"), "New.java", "New"),
            (format!("class A {{ Object o = A.class; enum E {{ }} {main} }}"), "Main.java", "A"),
            ("void main() { \"unclosed".into(), "Main.java", "Main"),
        ];
        for (source, file, main_class) in cases {
            let names = names(&source);
            assert_eq!((&*names.file, &*names.main_class), (file, main_class), "{source}");
        }
    }
}
