//! The code pages of Latin letters share most bytes, and differ in a few accents. What tells them
//! apart is that one language's accents come together, and that vowels and consonants alternate.

use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1252, WINDOWS_1257};

/// The accented letters of a language.
pub struct Alphabet {
    /// How unlikely the language is among players, in bits.
    pub rarity: u32,
    common: &'static str,
    rare: &'static str,
}

const fn alphabet(rarity: u32, common: &'static str, rare: &'static str) -> Alphabet {
    Alphabet { rarity, common, rare }
}

const WESTERN: &[Alphabet] = &[
    alphabet(0, "äöüõ", "ßšžé"),       // German, Estonian, Finnish
    alphabet(0, "åäöé", "ü"),          // Swedish
    alphabet(0, "éèàçê", "âëîïôùûüœ"), // French
    alphabet(0, "áéíóúñ", "üç"),       // Spanish
    alphabet(1, "áãçéêíó", "àâôõú"),   // Portuguese
    alphabet(1, "åæø", "é"),           // Danish, Norwegian
    alphabet(1, "àèéò", "ìù"),         // Italian
    alphabet(4, "áðéíóúþæö", "ý"),     // Icelandic
];
const CENTRAL: &[Alphabet] = &[
    alphabet(1, "áčéěířšůýž", "ďňóťúöü"), // Czech
    alphabet(2, "áčéíľšúýž", "äďĺňóôŕť"), // Slovak
    alphabet(1, "ąćęłńóśż", "ź"),         // Polish
    alphabet(1, "áéíóöőü", "úű"),         // Hungarian
    alphabet(4, "čćšž", "đ"),             // Croatian, Slovene
    alphabet(4, "ăâîşţ", ""),             // Romanian
];
const BALTIC: &[Alphabet] = &[
    alphabet(1, "äöüõšž", ""),      // Estonian
    alphabet(3, "āēīšņ", "čģķļūž"), // Latvian
    alphabet(3, "čėšūž", "ąęįų"),   // Lithuanian
];

/// The languages that are written in a code page; none if its letters are not Latin.
pub fn alphabets(page: &'static Encoding) -> &'static [Alphabet] {
    let pages = [(WINDOWS_1252, WESTERN), (WINDOWS_1250, CENTRAL), (WINDOWS_1257, BALTIC)];
    pages.into_iter().find(|&(other, _)| other == page).map_or(&[], |(_, alphabets)| alphabets)
}

impl Alphabet {
    /// The bits that an accented letter takes to guess between its neighbours.
    pub fn cost(&self, [before, letter, after]: [char; 3]) -> u32 {
        let letter = lower(letter);
        let own = match letter {
            _ if self.common.contains(letter) => 6,
            _ if self.rare.contains(letter) => 9,
            _ => 13,
        };
        let is_alike = |other: char| other.is_alphabetic() && is_vowel(other) == is_vowel(letter);
        // No word ends in õ, but Hungarian ones end in the ő that has the same byte.
        let is_misplaced = letter == 'õ' && !after.is_alphabetic();
        // Accents are scattered among plain letters.
        let is_crowded = !before.is_ascii();
        own + u32::from(is_alike(before))
            + 3 * u32::from(is_alike(after))
            + 4 * u32::from(is_misplaced)
            + 4 * u32::from(is_crowded)
    }
}

fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

fn is_vowel(letter: char) -> bool {
    "aeiouyàáâãäåæāăąèéêëēėęěìíîïīįòóôõöøőœùúûüūůűųý".contains(lower(letter))
}
