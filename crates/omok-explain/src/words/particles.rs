//! The Korean particles after the name of a point. They follow its last digit as that is read aloud.

fn ends_in(name: &str, digits: &str) -> bool {
    name.chars().rfind(char::is_ascii_digit).is_some_and(|last| digits.contains(last))
}

/// 이, 사, 오 and 구.
const VOWELS: &str = "2459";
/// 일, 칠 and 팔.
const RIEULS: &str = "178";

pub fn topic(name: &str) -> &'static str {
    if ends_in(name, VOWELS) { "는" } else { "은" }
}

pub fn subject(name: &str) -> &'static str {
    if ends_in(name, VOWELS) { "가" } else { "이" }
}

pub fn or(name: &str) -> &'static str {
    if ends_in(name, VOWELS) { "나" } else { "이나" }
}

pub fn instrument(name: &str) -> &'static str {
    if ends_in(name, VOWELS) || ends_in(name, RIEULS) { "로" } else { "으로" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn particles_follow_the_number_as_it_is_read() {
        let all = |particle: fn(&str) -> &'static str| {
            let named = (1..=10).map(|row| format!("h{row}"));
            Vec::from_iter(named.map(|name| format!("{name}{}", particle(&name)))).join(" ")
        };
        assert_eq!(all(topic), "h1은 h2는 h3은 h4는 h5는 h6은 h7은 h8은 h9는 h10은");
        assert_eq!(all(subject), "h1이 h2가 h3이 h4가 h5가 h6이 h7이 h8이 h9가 h10이");
        assert_eq!(all(instrument), "h1로 h2로 h3으로 h4로 h5로 h6으로 h7로 h8로 h9로 h10으로");
        assert_eq!(topic("(3, 12)"), "는");
        assert_eq!(instrument("t20"), "으로");
    }
}
