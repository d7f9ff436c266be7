//! Words that are secrets by their own shape: an issuer's key, or anything long that looks random.

use std::ops::Range;

use super::site::{REACH, is_word, run};
use crate::tail;

/// How issuers start their keys.
const PREFIXES: &str = "sk-ant- sk-proj- sk-svcacct- sk-or- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ ghp_ gho_ ghu_ \
    ghs_ ghr_ github_pat_ glpat- glrt- xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp- AIza GOCSPX- \
    pypi-Ag dop_v1_ shpat_ lin_api_ sntrys_ tskey- dckr_pat_ AGE-SECRET-KEY- ATATT";
/// The same, where ordinary names may start so too.
const SHORT_PREFIXES: &str = "sk- npm_ hf_ gsk_ xai- pplx- r8_ sbp_ ntn_ nvapi- secret_";
/// Starts of keys that have dots in them. `eyJ` starts a JSON Web Token.
const DOTTED_PREFIXES: &str = "eyJ SG. ya29. hvs.";
/// The shortest word that is judged by its shape.
const SHORTEST: usize = 16;

/// For each letter from `a` to `z`, those that often follow it in English words and in names in code.
#[rustfmt::skip]
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklorstuy", "abdegilorsuy", "abcdefgilmnopqrstvwxy", "aefilnorstuy",
    "aeghilnorsu", "aeimortuy", "abcdefgklmnoprstvxz", "aeosu", "aeis", "adefilopstuy", "abdeilmopsuy",
    "acdefgiklnopstuvy", "abcdfgiklmnoprstuvwx", "adehiloprstuy", "lu", "acdefgiklmnoprstuvy", "acehiklmopqstuwy",
    "acehilmoprstuwxy", "abcdefgilmnprst", "aeio", "aehinors", "ceipt", "elmnopst", "aeio",
];

/// The secret that starts in this word. It may run past the word's end.
pub fn secret_at(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let is_joined = matches!(bytes.get(word.end), Some(b'.' | b'/' | b'+'));
    if (word.len() < SHORTEST && !is_joined) || !bytes[word.start].is_ascii() {
        return None;
    }
    let name = &text[word.clone()];
    let key = key_starts(name).find_map(|offset| {
        let start = word.start + offset;
        Some(start..start + key_length(&text[start..], &name[offset..])?)
    });
    key.or_else(|| base64(bytes, word.start)).or_else(|| random_word(text, word))
}

/// Where in a word a key may start: at its head, or after a colour code's `32m`, a `%20` or a `NAME_`.
fn key_starts(word: &str) -> impl Iterator<Item = usize> {
    let is_joint = |offset: &usize| {
        matches!(word.as_bytes()[..*offset], [] | [b'm'] | [.., b'0'..=b'9', b'm'] | [b'0'..=b'9', _] | [.., b'_'])
    };
    (0..=word.len().saturating_sub(SHORTEST).min(64)).filter(is_joint)
}

/// The length of the issuer's key that `text` starts with. `word` is the first word of `text`.
fn key_length(text: &str, word: &str) -> Option<usize> {
    let starts = |list: &str| list.split_ascii_whitespace().any(|prefix| text.starts_with(prefix));
    if word.len() >= SHORTEST {
        let is_aws =
            word.len() >= 20 && starts("AKIA ASIA") && !word.contains(|c: char| c.is_ascii_lowercase() || c == '_');
        let has_long_part = || word.split(['-', '_']).any(|part| part.len() >= SHORTEST);
        if is_aws || starts(PREFIXES) || (starts(SHORT_PREFIXES) && has_long_part()) {
            return Some(word.len());
        }
    }
    if !matches!(text.as_bytes()[word.len()..], [b'.', b'0'..=b'z' | b'-', ..]) || !starts(DOTTED_PREFIXES) {
        return None;
    }
    let dotted = &text[..run(text.as_bytes(), |byte| is_word(byte) || byte == b'.')];
    let key = dotted.trim_end_matches('.');
    (key.len() >= 30).then_some(key.len())
}

/// Base64, whose `/`, `+`, `-` and `_` may split it into pieces that are too short to judge.
fn base64(bytes: &[u8], start: usize) -> Option<Range<usize>> {
    let belongs = |byte: u8| is_word(byte) || byte == b'/' || byte == b'+';
    if matches!(bytes[..start], [.., before, b'/' | b'+'] if belongs(before))
        || (bytes[..start].ends_with(b".") && bytes[start..].iter().take(2).all(u8::is_ascii_lowercase))
    {
        return None;
    }
    let end = start + run(&bytes[start..], belongs);
    let whole = &bytes[start..end];
    let count = |class: fn(&u8) -> bool| whole.iter().filter(|byte| class(byte)).count();
    let is_mixed = || count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) * 6 >= whole.len();
    let is_in_path = whole.contains(&b'/') && {
        let top = &whole[..run(whole, |byte| byte != b'/')];
        top.len() > 2 && oddness(top) < 30 && (bytes[..start].ends_with(b"/") || top.iter().all(u8::is_ascii_lowercase))
    };
    (whole.len() >= 20 && !is_in_path && is_mixed() && oddness(whole) >= 45).then(|| padded(bytes, start..end))
}

/// A word with a long random part, unless it is a hash or part of a file's path.
fn random_word(text: &str, word: Range<usize>) -> Option<Range<usize>> {
    let before = &text[..word.start];
    let is_random = |part: &str| match part.strip_prefix("0x").unwrap_or(part) {
        number if number.bytes().all(|byte| byte.is_ascii_digit()) => false,
        hex if hex.bytes().all(|byte| byte.is_ascii_hexdigit()) => hex.len() >= 32 && !is_hash(before, hex),
        _ => oddness(part.as_bytes()) >= 34,
    };
    let has_random_part = text[word.clone()].split(['-', '_']).any(|part| part.len() >= SHORTEST && is_random(part));
    (has_random_part && !is_in_path(before, &text[word.end..])).then(|| padded(text.as_bytes(), word))
}

/// A commit's hash has 40 digits. A digest of another length is known from a key only by what it is called.
fn is_hash(before: &str, hex: &str) -> bool {
    let near = tail(before, 24).to_ascii_lowercase();
    hex.len() == 40 || ["sha", "md5", "hash", "sum", "digest", "commit", "id"].iter().any(|name| near.contains(name))
}

/// A URL's path does not count, since a webhook's secret is there.
fn is_in_path(before: &str, after: &str) -> bool {
    let joined = tail(before, REACH).rsplit(|c: char| c.is_whitespace() || "\"'`(=".contains(c)).next().unwrap_or("");
    let top = joined.split('/').next().unwrap_or_default();
    let is_url = joined.contains("://") || (top.contains('.') && !top.starts_with('.'));
    let extension = after.strip_prefix('.').map(|rest| &rest.as_bytes()[..run(rest.as_bytes(), is_word)]);
    let is_file = extension.is_some_and(|end| (1..=5).contains(&end.len()) && end.iter().all(u8::is_ascii_lowercase));
    !is_url && (is_file || (joined.contains(['/', '\\']) && !joined.ends_with("\\n") && !joined.contains('?')))
}

fn padded(bytes: &[u8], span: Range<usize>) -> Range<usize> {
    let padding = run(&bytes[span.end..bytes.len().min(span.end + 3)], |byte| byte == b'=');
    let is_sign = padding > 2 || bytes.get(span.end + padding).is_some_and(|next| is_word(*next));
    span.start..span.end + if is_sign { 0 } else { padding }
}

/// The percentage of neighbouring letters and digits that would be unusual in a name. Random text has about 60.
fn oddness(text: &[u8]) -> usize {
    let (mut pairs, mut odd, mut piece) = (0, 0, 1);
    for pair in text.windows(2) {
        let (left, right) = (pair[0], pair[1]);
        if !left.is_ascii_alphanumeric() || !right.is_ascii_alphanumeric() {
            piece = 1;
            continue;
        }
        let starts_piece = left.is_ascii_digit() != right.is_ascii_digit()
            || (left.is_ascii_lowercase() && right.is_ascii_uppercase());
        pairs += 1;
        odd += usize::from(if starts_piece {
            piece < 3
        } else {
            left.is_ascii_alphabetic()
                && left != right
                && !FOLLOWERS[usize::from(left.to_ascii_lowercase() - b'a')]
                    .as_bytes()
                    .contains(&right.to_ascii_lowercase())
        });
        piece = if starts_piece { 1 } else { piece + 1 };
    }
    (100 * odd).checked_div(pairs).unwrap_or(0)
}
