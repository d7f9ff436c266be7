//! How words and cue patterns are encoded. The build script includes this file too.

/// A folded word: a 26-bit hash, then two bits for its ending.
pub type Word = u32;
pub const WORD_BITS: u32 = 28;

/// A word's place, from 1, among the sorted words of all cue files. Any other word is [`UNKNOWN`].
pub type Id = u16;
pub const LAST_ID: Id = (op::ALL << OPERAND_BITS) - 1;
/// The index also keeps under this id the patterns that any word can open. They are tried at each clause's start.
pub const UNKNOWN: Id = 0;
/// The vocabulary is indexed by this many of a word's top bits.
pub const BUCKET_BITS: u32 = 11;

/// Bits of an instruction that hold its operand; the rest hold its [`op`].
pub const OPERAND_BITS: u32 = 12;
pub const OPERAND: u16 = (1 << OPERAND_BITS) - 1;

/// The bits that tell -s (1), -ed (2) and -ing (3), which is all the grammar that an unknown word shows.
pub const ENDING: u32 = 3;

/// Hashes a spelling with FNV-1a, ignoring ASCII case and the kind of apostrophe.
pub const fn word(spelling: &str) -> Word {
    let bytes = spelling.as_bytes();
    let mut hash: u32 = 0x811c_9dc5;
    let mut at = 0;
    let mut last = [0; 5];
    while at < bytes.len() {
        let mut byte = bytes[at].to_ascii_lowercase();
        if byte == 0xe2 && at + 2 < bytes.len() && bytes[at + 1] == 0x80 && bytes[at + 2] == 0x99 {
            byte = b'\'';
            at += 2;
        }
        hash = (hash ^ byte as u32).wrapping_mul(0x0100_0193);
        last = [last[1], last[2], last[3], last[4], byte];
        at += 1;
    }
    let ending = match last {
        [.., b's' | b'u' | b'i' | b'\'', b's'] => 0,
        [_, 1..=255, _, _, b's'] => 1,
        [_, 1..=255, _, b'e', b'd'] => 2,
        [1..=255, _, b'i', b'n', b'g'] => 3,
        _ => 0,
    };
    (hash ^ (hash >> WORD_BITS)) & ((1 << WORD_BITS) - 1) & !ENDING | ending
}

/// Like [`word`], for a spelling in any script. Letters that keyboards mix up are read as one.
pub fn folded_word(spelling: &str) -> Word {
    if spelling.is_ascii() {
        return word(spelling);
    }
    let fold = |letter: char| match letter {
        'ı' => Some('i'),
        'ي' => Some('ی'),
        'ك' => Some('ک'),
        // The dot that is left of a Turkish capital İ, and the Arabic script's optional vowel marks.
        '\u{307}' | '\u{64b}'..='\u{652}' => None,
        letter => Some(letter),
    };
    word(&spelling.chars().flat_map(char::to_lowercase).filter_map(fold).collect::<String>())
}

/// Chinese and Japanese have no spaces, and Korean joins its endings to its words, so there each character is a word.
pub fn stands_alone(letter: char) -> bool {
    matches!(letter, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// Stands between two clauses of a sentence.
pub const BREAK: Word = word(",");
/// Ends a sentence that has a question mark.
pub const QUESTION: Word = word("?");

/// Instructions of a compiled pattern, in prefix order. One that is at most [`LAST_ID`] is that word.
pub mod op {
    /// Every part in the next `operand` instructions, in order.
    pub const ALL: u16 = 8;
    /// Any part in the next `operand` instructions.
    pub const ANY: u16 = 9;
    /// Any of the next `operand` words, which are sorted.
    pub const SET: u16 = 10;
    /// No words, where the part in the next `operand` instructions does not match.
    pub const NOT: u16 = 11;
    /// The part at the address in the operand.
    pub const CALL: u16 = 12;
    /// Up to `operand` words of the same clause.
    pub const GAP: u16 = 13;
    /// Exactly one word of the same clause, with the ending in the operand unless that is 0.
    pub const ONE: u16 = 14;
    /// The start of a clause if the operand is 0, and otherwise its end.
    pub const EDGE: u16 = 15;
}
