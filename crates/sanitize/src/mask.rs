//! Hides keys, tokens and passwords in text that is stored or shown.
//!
//! A secret is known by its shape or by the name before it, never by looking random: commit hashes and ids stay.

use std::borrow::Cow;
use std::ops::Range;

use crate::tail;

/// What stands in for a secret.
pub const MASK: &str = "[masked]";

/// How issuers start their keys.
const PREFIXES: &[&str] = &[
    "sk-ant-",
    "sk-proj-",
    "sk-svcacct-",
    "sk-or-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "rk_test_",
    "whsec_",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "glrt-",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xoxr-",
    "xoxs-",
    "xoxe-",
    "xapp-",
    "AIza",
    "GOCSPX-",
    "pypi-Ag",
    "dop_v1_",
    "shpat_",
    "lin_api_",
    "sntrys_",
    "tskey-",
    "dckr_pat_",
    "AGE-SECRET-KEY-",
    "ATATT",
];
/// The same, where ordinary names may start so too.
const SHORT_PREFIXES: &[&str] =
    &["sk-", "npm_", "hf_", "gsk_", "xai-", "pplx-", "r8_", "sbp_", "ntn_", "nvapi-", "secret_"];
/// Starts of keys that have dots in them. `eyJ` starts a JSON Web Token.
const DOTTED_PREFIXES: &[&str] = &["eyJ", "SG.", "ya29.", "hvs."];
const SECRET_ENDINGS: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "credential",
    "credentials",
    "authorization",
    "cookie",
    "_pass",
    "_pwd",
    "_auth",
    "_pat",
];
/// What makes a name that ends in `key` a secret's.
const KEY_KINDS: &[&str] = &[
    "api",
    "secret",
    "access",
    "private",
    "auth",
    "signing",
    "encryption",
    "master",
    "account",
    "license",
    "subscription",
];
const SCHEMES: &[&str] = &["bearer", "basic", "token", "digest"];
/// Longer than any real value.
const MAX_VALUE: usize = 4096;

/// `text` with each secret replaced by [`MASK`]. Masking twice changes nothing more.
///
/// ```
/// let masked = demur_sanitize::mask::secrets("API_TOKEN=4f9a2c ./deploy 1b2c3d4");
/// assert_eq!(masked, "API_TOKEN=[masked] ./deploy 1b2c3d4");
/// ```
pub fn secrets(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let (mut masked, mut copied, mut at) = (String::new(), 0, 0);
    while at < bytes.len() {
        let end = at + run(&bytes[at..], is_word);
        if end == at {
            // The `n` of an escaped line break doesn't start a word.
            at += if matches!(bytes[at..], [b'\\', b'n', ..]) { 2 } else { 1 };
        } else if let Some(secret) = secret_at(text, at..end, copied) {
            masked.extend([&text[copied..secret.start], MASK]);
            (copied, at) = (secret.end, secret.end.max(end));
        } else {
            at = end;
        }
    }
    if masked.is_empty() { Cow::Borrowed(text) } else { Cow::Owned(masked + &text[copied..]) }
}

/// The secret that a word is or announces. None starts before `floor`.
fn secret_at(text: &str, word: Range<usize>, floor: usize) -> Option<Range<usize>> {
    let (before, name, after) = (&text[..word.start], &text[word.clone()], &text.as_bytes()[word.end..]);
    let shifted = |span: Range<usize>| word.end + span.start..word.end + span.end;
    for offset in key_starts(name) {
        let start = word.start + offset;
        if let Some(length) = key_length(&text[start..], &name[offset..]) {
            return Some(start..start + length);
        }
    }
    // MySQL's clients take the password joined to `-p`.
    if name.len() > 2
        && name.starts_with("-p")
        && tail(before, 80)
            .rsplit_once([';', '|', '&', '\n'])
            .map_or(tail(before, 80), |(_, command)| command)
            .contains("mysql")
    {
        return Some(word.start + 2..word.end + run(after, is_bare));
    }
    if name.starts_with("KEY") && before.ends_with("PRIVATE ") {
        return private_key(text.as_bytes(), word, floor);
    }
    // A lookahead that finds nothing is bounded, which keeps masking linear.
    let after = &after[..after.len().min(MAX_VALUE)];
    let span = match after {
        [b':', b'/', b'/', ..] => url_password(after),
        [b' ', ..] if name.ends_with("_KEY") => Some(1..1 + run(&after[1..], is_token))
            .filter(|span| span.len() >= 20 && is_encoded(&after[span.clone()]))
            .or_else(|| named_value(before, name, after)),
        [b' ', ..] if name == "-u" || name == "--user" => user_password(after),
        [b' ', ..] if name.starts_with(['b', 'B']) && has_any_case(&["bearer", "basic"], name) => {
            Some(1..1 + run(&after[1..], is_token)).filter(|span| span.len() >= 12 && is_encoded(&after[span.clone()]))
        }
        // Prose is dismissed here, before any name is looked up.
        [b' ', next, ..] if !b" :=i".contains(next) && !name.starts_with("--") => None,
        [b' ' | b':' | b'=' | b'"' | b'\'' | b'\\', ..] if is_secret_name(name) => named_value(before, name, after),
        _ => None,
    };
    span.filter(|span| !span.is_empty()).map(shifted).filter(|span| text.is_char_boundary(span.end))
}

fn run(bytes: &[u8], belongs: fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

fn has_any_case(list: &[&str], word: &str) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

fn is_token(byte: u8) -> bool {
    is_word(byte) || b".+/=~".contains(&byte)
}

/// Part of a value that has no quotes. What a shell or a URL would end the value at is left alone.
fn is_bare(byte: u8) -> bool {
    byte > b' ' && !b"\"'`\\;&|<>(){}[],$".contains(&byte)
}

/// Tells `dXNlcjpwdw==` and `a1b2c3` from a word of prose.
fn is_encoded(value: &[u8]) -> bool {
    value.iter().any(|byte| byte.is_ascii_digit() || b"=!@#%^*+".contains(byte))
        || value.windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count() > 3
        || value.split(|byte| !byte.is_ascii_alphabetic()).any(|letters| letters.len() >= 24)
}

/// Where in a word a key may start: at its head, or after a colour code's `32m`, a `%20` or a `NAME_`.
fn key_starts(word: &str) -> impl Iterator<Item = usize> {
    let is_joint = |offset: &usize| {
        matches!(word.as_bytes()[..*offset], [] | [b'm'] | [.., b'0'..=b'9', b'm'] | [b'0'..=b'9', _] | [.., b'_'])
    };
    (0..=word.len().saturating_sub(16).min(64)).filter(is_joint)
}

/// The length of the key that `text` starts with, going by its shape. `word` is the first word of `text`.
fn key_length(text: &str, word: &str) -> Option<usize> {
    let starts = |list: &[&str]| list.iter().any(|prefix| text.starts_with(prefix));
    if word.len() >= 16 {
        let is_aws = starts(&["AKIA", "ASIA"])
            && word.len() >= 20
            && !word.contains(|c: char| c.is_ascii_lowercase() || c == '_');
        let is_random = || word.split(['-', '_']).any(|part| part.len() >= 16);
        if is_aws || starts(PREFIXES) || (starts(SHORT_PREFIXES) && is_random()) {
            return Some(word.len());
        }
    }
    if !matches!(text.as_bytes()[word.len()..], [b'.', b'0'..=b'z' | b'-', ..]) || !starts(DOTTED_PREFIXES) {
        return None;
    }
    let key = text[..run(text.as_bytes(), |byte| is_word(byte) || byte == b'.')].trim_end_matches('.');
    (key.len() >= 30).then_some(key.len())
}

fn is_secret_name(name: &str) -> bool {
    let ends_with = |text: &str, list: &[&str]| {
        let tail = |length: usize| text.get(text.len().wrapping_sub(length)..);
        list.iter().any(|ending| tail(ending.len()).is_some_and(|tail| tail.eq_ignore_ascii_case(ending)))
    };
    // Most words are dismissed by their length or their last letter.
    match name.as_bytes() {
        [_, _, _, .., b'y' | b'Y'] if ends_with(name, &["key"]) => {
            name.ends_with("_KEY") || ends_with(name[..name.len() - 3].trim_end_matches(['_', '-']), KEY_KINDS)
        }
        [_, _, _, _, .., last] => b"detnlsh".contains(&last.to_ascii_lowercase()) && ends_with(name, SECRET_ENDINGS),
        _ => false,
    }
}

/// The value in `NAME=value`, `"name": "value"`, `--name value` or "the password is value", as a span of `after`.
fn named_value(before: &str, name: &str, after: &[u8]) -> Option<Range<usize>> {
    let spaces = |at: usize| at + run(&after[at..], |byte| byte == b' ');
    let closing = run(after, |byte| b"\\\"'".contains(&byte));
    let sign = spaces(closing);
    let start = spaces(match &after[sign..] {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        // `auth/token:12` is a place in a file.
        [b':', ..] if before.ends_with('/') => return None,
        [b':', b'=', ..] | [b'=', b'>', ..] | [b'i', b's', b' ', ..] => sign + 2,
        [b':' | b'=', ..] => sign + 1,
        _ if name.starts_with("--") && closing == 0 && !name.starts_with("--no-") && name != "--with-token" => sign,
        _ => return None,
    });
    let is_assignment = (start == 1 && after[0] == b'=') || (start == sign && after.get(start) != Some(&b'-'));
    let opening = run(&after[start..], |byte| byte == b'\\');
    if let Some(quote @ (b'"' | b'\'')) = after.get(start + opening) {
        // In `grep "token=" a.txt`, the quote closes a string.
        let closes = closing == 0 && before.as_bytes().last() == Some(quote);
        return quoted_value(after, start + opening + 1, *quote).filter(|_| !closes);
    }
    if after[..start].ends_with(b"= ") && sign == 0 {
        return None;
    }
    let mut value = start..start + run(&after[start..], is_bare);
    let word = std::str::from_utf8(&after[value.clone()]).ok()?;
    if has_any_case(SCHEMES, word) && after.get(value.end) == Some(&b' ') {
        value = value.end + 1..value.end + 1 + run(&after[value.end + 1..], is_token);
        return Some(value).filter(|value| is_encoded(&after[value.clone()]) || name.ends_with("uthorization"));
    }
    let is_code = matches!(after.get(value.end), Some(b'(' | b'['))
        || has_any_case(&["true", "false", "null", "none", "nil"], word);
    let is_path = word.starts_with("./") || word.starts_with("~/");
    let is_setting = name.contains(['_', '-']) && after.get(sign) == Some(&b':') && word.len() >= 12;
    let is_secret = is_assignment || is_setting || (word.len() >= 6 && is_encoded(word.as_bytes()));
    (is_secret && !is_code && !is_path).then_some(value)
}

fn quoted_value(text: &[u8], start: usize, quote: u8) -> Option<Range<usize>> {
    let rest = &text[start..];
    let length = rest.iter().position(|byte| *byte == quote || *byte == b'\n').unwrap_or(0);
    let escapes = rest[..length].iter().rev().take_while(|byte| **byte == b'\\').count();
    let value = &rest[..length - escapes];
    let is_syntax = value.first().is_none_or(|first| b" $<{|;&)".contains(first))
        || rest[length] != quote
        || value.ends_with(MASK.as_bytes())
        || value.contains(&b'`')
        || value.windows(2).any(|pair| pair == b"$(" || pair == b"${");
    (!is_syntax).then_some(start..start + value.len())
}

/// The password in `://user:password@host`, or a user's name so long that it must be a token.
fn url_password(after: &[u8]) -> Option<Range<usize>> {
    let authority = &after[3..];
    let authority = &authority[..run(authority, |byte| is_bare(byte) && byte != b'/')];
    let end = authority.iter().rposition(|byte| *byte == b'@')?;
    match authority[..end].iter().position(|byte| *byte == b':') {
        Some(colon) => Some(4 + colon..3 + end),
        None => (end >= 20).then_some(3..3 + end),
    }
}

/// The password in `curl -u user:password`, which `docker -u 1000:1000` and `git push -u origin a:b` don't have.
fn user_password(after: &[u8]) -> Option<Range<usize>> {
    let start = 1 + usize::from(matches!(after.get(1), Some(b'"' | b'\'')));
    let pair = &after[start..start + run(&after[start..], is_bare)];
    let colon = pair.iter().position(|byte| *byte == b':')?;
    let password = &pair[colon + 1..];
    let is_other = password.iter().all(u8::is_ascii_digit) || password.starts_with(b"//");
    (!is_other).then_some(start + colon + 1..start + pair.len())
}

/// The body of a PEM block, from the `KEY` of its first line or, if the start was cut off, of its last.
fn private_key(text: &[u8], word: Range<usize>, floor: usize) -> Option<Range<usize>> {
    let is_body = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=\\\r\n".contains(&byte);
    let line_start = word.start.saturating_sub(32).max(floor);
    let dashes = text[line_start..word.start].windows(5).rposition(|five| five == b"-----").map(|at| line_start + at);
    if let Some(dashes) = dashes.filter(|at| text[*at..].starts_with(b"-----END")) {
        let length = text[floor..dashes].iter().rev().take_while(|byte| is_body(**byte)).count();
        return (length >= 40).then_some(dashes - length..dashes);
    }
    let label = ["KEY-----", "KEY BLOCK-----"].iter().find(|label| text[word.start..].starts_with(label.as_bytes()))?;
    let start = word.start + label.len();
    // A whole block may have headers and indentation. One that was cut short ends with its base64.
    let rest = &text[start..];
    let ends = |pair: &[u8]| pair == b"--" || !(is_token(pair[0]) || b"\\\r\n\t :,".contains(&pair[0]));
    let whole = rest.windows(2).position(ends).filter(|end| rest[*end..].starts_with(b"-----END"));
    let length = whole.unwrap_or_else(|| run(rest, is_body));
    (length >= 8).then_some(start..start + length)
}
