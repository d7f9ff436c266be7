//! The words that may announce a secret. This runs on every word, so it compiles and allocates nothing.

use std::ops::Range;

use super::site::{Keyword, Telling, is_among};
use crate::tail;

/// "Password", where it is not written in ASCII.
const FOREIGN: &[&str] =
    &["пароль", "Пароль", "密码", "密碼", "パスワード", "비밀번호", "şifre", "Şifre", "ña", "ẩu", "رمز"];
/// Longer than any name.
const LONGEST: usize = 64;

/// The length of the keyword that `text` starts with, or 0. The keywords "contraseña" and "mật khẩu"
/// are found by their ends, which start at a letter outside ASCII.
pub fn foreign_length(text: &str) -> usize {
    FOREIGN.iter().find(|word| text.starts_with(**word)).map_or(0, |word| word.len())
}

pub fn of(text: &str, word: Range<usize>) -> Option<Keyword> {
    let (before, name, after) = (&text[..word.start], &text[word.clone()], &text.as_bytes()[word.end..]);
    if after.starts_with(b"://") {
        return Some(Keyword::Scheme);
    }
    let known = match name {
        "mysql" | "mysqldump" | "mysqladmin" | "mariadb" | "7z" | "7za" | "rar" | "unrar" => "mysql",
        "login" | "Login" => "login",
        "ssh-keygen" | "openssl" => "openssl",
        "net" if after.starts_with(b" user ") => "net",
        "--from-literal" => "literal",
        "INSERT" | "insert" => "insert",
        "sshpass" | "mongo" | "mongosh" | "mongodump" | "mongorestore" | "cqlsh" => "sshpass",
        "sqlcmd" | "bcp" | "zip" | "unzip" | "mosquitto_pub" | "mosquitto_sub" | "ipmitool" => "sqlcmd",
        "redis-cli" | "valkey-cli" => "redis-cli",
        "ldapsearch" | "ldapadd" | "ldapmodify" | "add-generic-password" => "ldapsearch",
        "-u" | "-U" | "--user" | "--proxy-user" | "--auth" | "-a" => "-u",
        "-b" => "-b",
        "gh" => "gh",
        "htpasswd" => "htpasswd",
        "sqlplus" => "sqlplus",
        "echo" | "printf" => "echo",
        "ConvertTo-SecureString" => "securestring",
        "IDENTIFIED" | "identified" => "identified",
        "Bearer" | "bearer" => "bearer",
        "Basic" => "basic",
        "HTTPBasicAuth" | "basicAuth" | "NetworkCredential" => "pair",
        "auth" if after.starts_with(b"=(") => "pair",
        "BEGIN" | "-----BEGIN" => "begin",
        "PASS" if after.starts_with(b": ") => return None,
        "pass" if before.ends_with("-passin ") || before.ends_with("-passout ") => {
            return Some(Keyword::Name(Telling::Password));
        }
        "code" | "session" if after.starts_with(b"=") => return Some(Keyword::Name(Telling::Faint)),
        "pin" | "PIN" if after.iter().take(8).filter(|byte| byte.is_ascii_digit()).count() >= 4 => {
            return Some(Keyword::Name(Telling::Password));
        }
        "phrase" if before.ends_with("seed ") || before.ends_with("recovery ") => {
            return Some(Keyword::Name(Telling::Password));
        }
        "ña" if !before.ends_with("ontrase") => return None,
        "ẩu" if !before.ends_with("t kh") => return None,
        _ if !name.is_ascii() => return Some(Keyword::Name(Telling::Password)),
        _ if name.ends_with("-----BEGIN") => "begin",
        _ => {
            let is_user = matches!(after, [b':', next, ..] if next.is_ascii_graphic());
            return named(before, name).or(is_user.then_some(Keyword::User));
        }
    };
    Some(Keyword::Word(known))
}

/// Judges a name by its last telling part, so that `PROD_API_KEY_2` counts and `token_count` does not.
fn named(before: &str, name: &str) -> Option<Keyword> {
    let mut buffer = [0; LONGEST];
    let lower = buffer.get_mut(..name.len()).filter(|_| name.len() > 1)?;
    lower.copy_from_slice(name.as_bytes());
    lower.make_ascii_lowercase();
    let is_capitals = || !name.contains(|c: char| c.is_ascii_lowercase());

    let (mut found, mut previous): (Option<Telling>, &[u8]) = (None, b"");
    for part in parts(name.as_bytes()).map(|part| &lower[part]) {
        let is_compound = !previous.is_empty();
        found = match part {
            b"authorization" if lower.ends_with(part) => return Some(Keyword::Authorization),
            b"cookie" | b"cookies" if lower.ends_with(part) => return Some(Keyword::Cookie),
            b"passphrase" | b"mnemonic" | b"passcode" | b"passwort" | b"kennwort" | b"senha" | b"requirepass"
            | b"storepass" | b"keypass" | b"sshpass" | b"pgpass" | b"dbpass" | b"masterauth" => Some(Telling::Password),
            [.., b'd'] if part.ends_with(b"password") || part.ends_with(b"passwd") => Some(Telling::Password),
            b"passe" if before.ends_with("ot de ") => Some(Telling::Password),
            b"pass" | b"pwd" | b"pw" | b"psk" if is_compound && (is_capitals() || is_account(previous)) => {
                Some(Telling::Password)
            }
            b"pwd" | b"pw" | b"psk" | b"credential" | b"credentials" | b"creds" => Some(Telling::Common),
            b"apikey" | b"secretkey" | b"accesskey" | b"privatekey" | b"authkey" => Some(Telling::Sure),
            b"key" if is_key_kind(previous) || (!is_compound && follows_key_kind(before)) => Some(Telling::Sure),
            b"key" | b"auth" | b"pat" | b"salt" | b"pin" if is_compound && is_capitals() => Some(Telling::Sure),
            b"key" | b"keys" | b"auth" | b"pass" | b"pat" | b"salt" | b"sig" | b"signature" | b"hmac" | b"sid"
            | b"sessionid" | b"jsessionid" | b"phpsessid" | b"otp" | b"jwt" | b"secrets" | b"passwords" => {
                found.or(Some(Telling::Faint))
            }
            [.., b't' | b'n'] if part.ends_with(b"secret") || part.ends_with(b"token") => {
                Some(if is_compound || is_capitals() { Telling::Sure } else { Telling::Common })
            }
            _ if found.is_none() => None,
            _ if is_about_a_secret(part) => None,
            _ if is_capitals() || is_variant(part) => found,
            _ => Some(Telling::Faint),
        };
        previous = part;
    }
    found.map(Keyword::Name)
}

/// The runs of letters in `snake_case`, `kebab-case` or `camelCase`.
fn parts(name: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..name.len()).find(|&at| name[at].is_ascii_alphabetic())?;
        let ends = |&at: &usize| {
            !name[at].is_ascii_alphabetic() || (name[at].is_ascii_uppercase() && name[at - 1].is_ascii_lowercase())
        };
        end = (start + 1..name.len()).find(ends).unwrap_or(name.len());
        Some(start..end)
    })
}

fn is_key_kind(part: &[u8]) -> bool {
    let kinds = "api secret access private auth signing encryption master account license licence subscription app \
                 client service admin shared";
    is_among(part, kinds)
}

/// As in "API key" and `api.key`.
fn follows_key_kind(before: &str) -> bool {
    let words = tail(before, 16).strip_suffix([' ', '.']).unwrap_or_default();
    words.rsplit(|c: char| !c.is_ascii_alphabetic()).next().is_some_and(|word| is_key_kind(word.as_bytes()))
}

fn is_account(part: &[u8]) -> bool {
    is_among(part, "db database user admin root smtp mail ftp ssh redis mysql proxy auth wpa")
}

/// A suffix that says which of several secrets this is.
fn is_variant(part: &[u8]) -> bool {
    is_among(part, "prod production dev staging test live local old new base value data confirmation v")
}

/// A suffix that makes the name one of something harmless.
fn is_about_a_secret(part: &[u8]) -> bool {
    let suffixes = "file path dir url uri endpoint name id type kind count length len min max limit size budget usage \
                    expiry expires ttl timeout header field env prefix stdin enabled required mode provider method";
    is_among(part, suffixes)
}
