//! Tells a text's code page by how surprising the text would be in each.
//!
//! Often all there is to go on is two names, which general detectors take for Arabic or Thai.
//! So the candidates are few, and surnames and the game's own words count as likely.
//! A cost is roughly the bits that a character takes to guess.

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252, WINDOWS_1257,
};
use memchr::memchr3_iter;

use super::latin::{self, Alphabet};

const ASCII: u32 = 5;
const MIXED_SCRIPTS: u32 = 8;
const IMPOSSIBLE: u32 = 40;

/// How much less surprising a text must be to overrule the page that was expected.
const FAVOUR: u32 = 8;

/// How much less surprising it must be as Korean to overrule a declaration: five common syllables.
const PLAINLY_KOREAN: u32 = 24;

const COMMON_HAN: &str = "的一是不了在有人我中大上下和子手白黑先后必局棋五四三二六七八九十第年月日点打禁星\
    花直斜平好要可以此也之小天元定式全名世界位本法行出活分南北山海林王李黄周徐朱高何郭胡梁宋唐曹田\
    金江石方明文志建玉春秀英玲芳成安新生家立永清松村川井藤佐木野原岡河西東太郎雄珠公交最形攻防守";
const COMMON_SIMPLIFIED: &str =
    "这个们为来胜负优势变开连锦标赛组轮国选对战张刘陈杨赵吴孙马罗郑谢韩冯邓许伟华军东强丽";
const COMMON_TRADITIONAL: &str =
    "這個們為來勝負優勢變開連錦標賽組輪國選對戰張劉陳楊趙吳孫馬羅鄭謝韓馮鄧許偉華軍強麗黃蔡後點";
const COMMON_HANGUL: &str = "이다는의에가을를은한하고지기로서사리자도대시수인정어나아니습있일해전들국부상주적그\
    게구장제보라소만면여우성과원동화요마오무비유경문연세신조공선내스중치미계모개학회용진위관안방말\
    김박최강윤임권황송류홍양손배허남심노민준현영호희철재석훈혜길순흑백승패목렌금삼돌판둔좋번째착";

/// Stones and the lines of a board, as people draw them.
const DRAWING: &str = "●○◎┼─│┌┐└┘├┤┬┴╋┏┓┗┛┠┨┯┷＋·・";

const CANDIDATES: [&Encoding; 8] =
    [WINDOWS_1252, GBK, EUC_KR, BIG5, SHIFT_JIS, WINDOWS_1251, WINDOWS_1250, WINDOWS_1257];

/// The likeliest code page of some words, none of which is UTF-8.
pub fn guess(sample: &[u8], favourite: Option<&'static Encoding>) -> &'static Encoding {
    let favourite = favourite.filter(|&page| page != UTF_8);
    let surprise = |&page: &&'static Encoding| {
        cost(sample, page) + if Some(page) == favourite { 0 } else { FAVOUR }
    };
    favourite.into_iter().chain(CANDIDATES).min_by_key(surprise).unwrap_or(WINDOWS_1252)
}

/// The declared code page if the words are text in it, else the likeliest.
pub fn believe(sample: &[u8], declared: &'static Encoding) -> &'static Encoding {
    let fits = fits(sample, declared);
    if fits && declared != WINDOWS_1252 {
        // Chinese programs declare GB2312 for any text, and all Korean text fits it.
        let is_korean =
            declared == GBK && cost(sample, EUC_KR) + PLAINLY_KOREAN <= cost(sample, GBK);
        return if is_korean { EUC_KR } else { declared };
    }
    // Any bytes fit Latin-1, and editors declare it unasked. So another script may overrule it.
    let likeliest = guess(sample, Some(declared));
    if fits && !latin::alphabets(likeliest).is_empty() { declared } else { likeliest }
}

/// Whether these bytes decode without a fault. The last character may be cut off.
pub fn fits(bytes: &[u8], page: &'static Encoding) -> bool {
    let text = page.decode_without_bom_handling(bytes).0;
    let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(&text);
    let is_fault =
        |c| matches!(c, '\u{80}'..='\u{9f}' | char::REPLACEMENT_CHARACTER) || is_private(c);
    // These are the first bytes of all such characters.
    !memchr3_iter(0xc2, 0xee, 0xef, text.as_bytes()).any(|at| text[at..].starts_with(is_fault))
}

/// Whether this byte starts a character of two.
pub fn is_lead(byte: u8, page: &'static Encoding) -> bool {
    if page == SHIFT_JIS {
        matches!(byte, 0x81..=0x9f | 0xe0..=0xfc)
    } else {
        matches!(byte, 0x81..=0xfe) && !page.is_single_byte()
    }
}

fn cost(sample: &[u8], page: &'static Encoding) -> u32 {
    let mut characters = vec![(' ', None)];
    let mut rest = sample;
    while let [first, after @ ..] = rest {
        let (bytes, after) =
            rest.split_at(1 + usize::from(is_lead(*first, page) && !after.is_empty()));
        let text = page.decode_without_bom_handling_and_without_replacement(bytes);
        let c = text.and_then(|text| text.chars().next()).unwrap_or(char::REPLACEMENT_CHARACTER);
        characters.push((c, bytes.try_into().ok().map(u16::from_be_bytes)));
        rest = after;
    }
    characters.push((' ', None));
    let total = |alphabet: Option<&Alphabet>| {
        let one = |around: &[(char, Option<u16>)]| {
            let [(before, _), (c, code), (after, _)] = [around[0], around[1], around[2]];
            match code {
                _ if c == char::REPLACEMENT_CHARACTER => IMPOSSIBLE,
                _ if c.is_ascii() => ASCII + mixed_scripts(before, c),
                Some(code) => {
                    let latin = [before, after].into_iter().filter(char::is_ascii_lowercase);
                    double_byte(c, code, page) + latin.count() as u32 * MIXED_SCRIPTS / 2
                }
                None => single_byte([before, c, after], alphabet) + mixed_scripts(before, c),
            }
        };
        characters.windows(3).map(one).sum::<u32>()
    };
    let by_language = latin::alphabets(page).iter().map(|one| one.rarity + total(Some(one)));
    by_language.min().unwrap_or_else(|| total(None))
}

/// National standards put punctuation first, then the common characters, then the rare ones.
fn double_byte(c: char, code: u16, page: &'static Encoding) -> u32 {
    let is_in = |lists: &[&str]| lists.iter().any(|list| list.contains(c));
    let is_euc = code & 0xff >= 0xa1;
    if is_in(&[DRAWING]) {
        6
    } else if page == EUC_KR {
        match code {
            _ if is_in(&[COMMON_HANGUL]) => 8,
            0xa1a1..=0xa1fe | 0xa4a1..=0xa4d3 | 0xb0a1..=0xc8fe if is_euc => 13,
            _ if is_euc && code >= 0xa1a1 => 19,
            _ => 22,
        }
    } else if page == SHIFT_JIS {
        match code {
            0x829f..=0x8396 => 8,
            _ if is_in(&[COMMON_HAN, COMMON_TRADITIONAL]) => 9,
            0x8140..=0x829a | 0x889f..=0x9872 => 13,
            _ => 20,
        }
    } else if page == BIG5 {
        match code {
            _ if is_in(&[COMMON_HAN, COMMON_TRADITIONAL]) && code < 0xc6a1 => 9,
            0xa140..=0xa1fe | 0xa440..=0xc67e => 14,
            0xa240..=0xa3bf | 0xc940..=0xf9d5 => 19,
            _ => 26,
        }
    } else if page == GBK || page == GB18030 {
        match code {
            _ if is_in(&[COMMON_HAN, COMMON_SIMPLIFIED]) => 9,
            _ if is_in(&[COMMON_TRADITIONAL]) => 13,
            0xa1a1..=0xa1fe | 0xa3a1..=0xa3fe | 0xb0a1..=0xd7f9 if is_euc => 13,
            0xa2a1..=0xa9ef | 0xd8a1..=0xf7fe if is_euc && !is_private(c) => 17,
            _ if is_private(c) => 26,
            _ => 20,
        }
    } else {
        14
    }
}

fn is_private(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}')
}

fn is_cyrillic(c: char) -> bool {
    matches!(c, 'А'..='я' | 'Ё' | 'ё')
}

fn single_byte(around @ [before, c, _]: [char; 3], alphabet: Option<&Alphabet>) -> u32 {
    let odd_case = if c.is_uppercase() && before.is_lowercase() { 8 } else { 0 };
    odd_case
        + match c {
            _ if c.is_control() => IMPOSSIBLE,
            // Web pages indent with it.
            '\u{a0}' => 4,
            _ if "оеаинтсрвлк".contains(c) => 4,
            _ if is_cyrillic(c) => 6 + u32::from(c.is_uppercase()),
            'À'..='ɏ' if c.is_alphabetic() => {
                alphabet.map_or(12, |alphabet| alphabet.cost(around))
            }
            _ => 15,
        }
}

fn mixed_scripts(before: char, c: char) -> u32 {
    let is_mixed = |a: char, b: char| is_cyrillic(a) && b.is_ascii_alphabetic();
    if is_mixed(before, c) || is_mixed(c, before) { MIXED_SCRIPTS } else { 0 }
}
