//! The table of patterns. Each is compiled when its keyword and its sign are first seen together.

use std::ops::Range;
use std::sync::OnceLock;

use regex_lite::Regex;

use super::site::{Keyword, Site, Syntax, Telling};
use super::value::{self, Extent, Proof};

/// Whose pattern it is.
#[derive(Clone, Copy)]
enum After {
    /// A telling name, a cookie's included.
    Name,
    /// The same, as a flag.
    Flag,
    Only(Keyword),
}

/// What must be there for the pattern to be worth compiling.
#[derive(Clone, Copy)]
enum Sign {
    /// One of these characters is the next but for spaces.
    Next(&'static str),
    /// One of these is within reach.
    Near(&'static [&'static str]),
    /// This comes straight after the keyword.
    Leads(&'static str),
    /// This comes before the next space.
    Joined(&'static str),
    /// One of the next few words could be a secret.
    OddWord,
}

/// The expression starts at the end of the keyword. It ends where the value starts, or else captures the value.
struct Pattern(After, Sign, &'static str, Extent, Proof);

const fn word(name: &'static str) -> After {
    After::Only(Keyword::Word(name))
}

const SIGNS: &str = ":=：\\\"'`*]";

/// For one keyword, the first pattern that finds a secret wins.
#[rustfmt::skip]
const PATTERNS: &[Pattern] = {
    use {After::*, Extent::*, Keyword::{Authorization, Cookie, Scheme, User}, Proof::*, Sign::*};
    &[
        // Headers. The scheme stays readable.
        Pattern(Only(Authorization), Next(SIGNS), r#"[\\"'`*\]]* *[:=,]\** *[\\"'`]*(?:[A-Z][A-Za-z]{1,14}|[A-Z0-9]+(?:-\w+)+|bearer|basic|token|api-?key) +"#, Header, Any),
        Pattern(Only(Authorization), Next(SIGNS), r#"[\\"'`*\]]* *[:=]\** *(?:[a-z]+ )?"#, Header, Odd),
        Pattern(Only(Cookie), Next(SIGNS), r#"[\\"'`*\]]* *[:=]\** *"#, Header, Pair),
        Pattern(word("-b"), Near(&["="]), " +", Bare, Pair),
        Pattern(word("bearer"), OddWord, " +", Bare, Odd),
        Pattern(word("basic"), Near(&["="]), " ([A-Za-z0-9+/]{8,}=+)", Captured, Any),
        // URLs and DSNs. A port and a path with an `@` in it are no password.
        Pattern(Only(Scheme), Joined("@"), r#"://[^\s/:"']*:(\d*(?:[^\s\d/?"'](?:[^\s"']|["'][^\s,:])*)?|[/?]\S*|\d+/[^\s/?]+)@[\w\[$<{/]"#, Captured, Any),
        Pattern(Only(Scheme), Joined("@"), r"://([\w%-]{20,})@", Captured, Any),
        Pattern(Only(Scheme), Joined("@"), r"://([\w%-]{12,})@", Captured, Odd),
        Pattern(Only(User), Joined("@"), r":(\S+)@(?:tcp\(|unix\(|[\w.-]+:\d)", Captured, Any),
        Pattern(Only(User), Joined("5432:"), r":5432:[\w*-]+:[\w*-]+:", Bare, Any),
        Pattern(word("sqlplus"), Near(&["/"]), r" +(?:-\w+ +)*\w+/([^\s@]+)", Captured, Any),
        // Flags.
        Pattern(word("-u"), Near(&[":", "%"]), r#"[ =]['"]?(?::|\w[\w.@+\\-]*[:%])"#, Bare, NoNumber),
        Pattern(word("mysql"), Near(&[" -p"]), r"(?: [^\n;|&]*?)? -p", Bare, Any),
        Pattern(word("sshpass"), Near(&[" -p"]), r"(?: [^\n;|&]*?)?? -p *", Bare, Any),
        Pattern(word("login"), Near(&[" -p"]), r"(?: [^\n;|&]*?)?? -p *", Bare, Any),
        Pattern(word("login"), OddWord, r"(?:(?::| with| as| is)? \S+ ?[/:])? *", Bare, Odd),
        Pattern(word("openssl"), Near(&[" -N ", " -k "]), r"(?: [^\n;|&]*?)? -[Nk] +", Bare, Any),
        Pattern(word("net"), OddWord, r" user \S+ ", Bare, Odd),
        Pattern(word("literal"), Near(&["="]), r#"[ =]['"]?[\w.-]+="#, Bare, Any),
        Pattern(word("sqlcmd"), Near(&[" -P"]), r"(?: [^\n;|&]*?)? -P *", Bare, Any),
        Pattern(word("redis-cli"), Near(&[" -a "]), r"(?: [^\n;|&]*?)? -a +", Bare, Any),
        Pattern(word("ldapsearch"), Near(&[" -w "]), r"(?: [^\n;|&]*?)? -w +", Bare, Any),
        Pattern(word("htpasswd"), Near(&[" -"]), r" +(?:-\w*n\w*b\w* +|-\w*b\w*n\w* +|-\w*b\w* +\S+ +)\S+ +", Bare, Any),
        Pattern(word("gh"), Near(&[" secret set "]), r" secret set [^\n;|&]*?(?:-b|--body)[ =]*", Bare, Any),
        Pattern(word("securestring"), Next("\"'-"), r" +(?:-String +)?", Quoted, Any),
        Pattern(word("echo"), Near(&["sudo -S", "-stdin", "chpasswd", "--with-token"]), r#" +(?:-n +)?['"]?([^\n|]+?)['"]? *\|[^\n|;&]*(?:sudo -S|-stdin|chpasswd|--with-token)"#, Captured, Any),
        Pattern(Flag, Leads(" "), " +", Bare, Argument),
        // SQL, code and key files.
        Pattern(word("identified"), Near(&["BY ", "by "]), r"(?i) (?:with \w+ )?by +(?:password +)?", Bare, Argument),
        Pattern(Name, Leads(" FOR "), r" FOR \S+ = ", Quoted, Setting),
        Pattern(word("insert"), Near(&["password", "token", "secret"]), r"(?i) into [^;]*?(?:password|token|secret)[^;]*?values\s*\(([^;\n]*'[^;\n]*)\)", Captured, Any),
        Pattern(word("pair"), Next("=("), r#"=?\(['"][^'"\n]*['"], *"#, Quoted, Any),
        Pattern(word("begin"), Near(&["PRIVATE KEY"]), r" [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----", Block, Any),
        // A telling name in a shell's default, a typed declaration, a YAML block, and any other assignment.
        Pattern(Name, Joined(":-"), r":-([^\s}]+)\}", Captured, Setting),
        Pattern(Name, Near(&[" = \"", " = '"]), r"(?::? [\w&<>\[\]' ]+|\[\]) = ", Quoted, Setting),
        Pattern(Name, Joined("={"), r"=\{([^}\n]+)\};", Captured, Setting),
        Pattern(Name, Leads(" for "), r" for [^\s:]+: ", Bare, Said),
        Pattern(Name, Near(&[": |", ": >"]), r": [|>][-+]?\r?\n +", Indented, Setting),
        Pattern(Name, Next(SIGNS), r#"[\\"'`*\]]*[ \t]*(?::=|=>|[:=：])(?:\*\* )?[ \t]*"#, Assigned, Setting),
        // The same as an XML element, beside a `value`, as a call's argument, in a table, and above its value.
        Pattern(Name, Near(&["</"]), r#"(?: \w+="[^"]*")*(?:</key>\s*<string)?>\s*(?:<!\[CDATA\[(.+?)\]\]>|([^<\n]+?))\s*</"#, Captured, Setting),
        Pattern(Name, Near(&["value", "Value"]), r#"(?:["']?,?\s+["']?[vV]alue["']? *[:=] *|["']>([^<\n]+)</)"#, Phrase, Setting),
        Pattern(Name, Next("\"'("), r#"(?:["'], *|\()"#, Quoted, Named),
        Pattern(Name, Next("|`*"), r"[`*]* +\| +", Cell, Odd),
        Pattern(Name, Next(":"), r":\**[ \t]*\r?\n\s*(?:```\w*\s+)?", Bare, Odd),
        // The same in a sentence.
        Pattern(Name, OddWord, r"[`*]*(?: [^\s,;]*[^\s,;.?!]){0,5}?(?: (?:is|are|was|to|be|es|ist|est|é|là|-|—|->)(?: now| still| just)?:? |: |'s |%3D| ?[是为は는] ?)", Bare, Said),
        Pattern(Name, OddWord, r"[ \t]+", Bare, Named),
    ]
};

static COMPILED: [OnceLock<Regex>; PATTERNS.len()] = [const { OnceLock::new() }; PATTERNS.len()];

/// The secret that a keyword announces.
pub fn secret_after(site: &Site) -> Option<Range<usize>> {
    let after = site.after();
    PATTERNS.iter().zip(&COMPILED).find_map(|(&Pattern(owner, sign, expression, extent, proof), compiled)| {
        if !owner.is(site) || !sign.is_in(after, site) {
            return None;
        }
        let regex = compiled.get_or_init(|| Regex::new(&format!("^(?:{expression})")).expect("a tested pattern"));
        let captures = regex.captures(after)?;
        let start = site.word.end;
        match captures.iter().skip(1).flatten().next() {
            Some(found) => value::captured(site, start + found.start()..start + found.end(), proof),
            None => value::starting_at(site, start + captures[0].len(), extent, proof),
        }
    })
}

impl After {
    fn is(self, site: &Site) -> bool {
        let is_name = matches!(site.keyword, Keyword::Name(_) | Keyword::Cookie);
        match self {
            Self::Name => is_name,
            Self::Flag => {
                let is_switch = ["--no-", "--with-", "--ask-", "--show-"].iter().any(|on| site.name().starts_with(on));
                is_name && site.name().starts_with('-') && !is_switch
            }
            Self::Only(keyword) => keyword == site.keyword,
        }
    }
}

impl Sign {
    fn is_in(self, after: &str, site: &Site) -> bool {
        match self {
            Self::Next(signs) => after.trim_start_matches([' ', '\t']).starts_with(|c| signs.contains(c)),
            Self::Near(signs) => signs.iter().any(|sign| after.contains(sign)),
            Self::Leads(sign) => after.starts_with(sign),
            Self::Joined(sign) => after.split(char::is_whitespace).next().is_some_and(|joined| joined.contains(sign)),
            Self::OddWord => {
                // A person's password may be any word, but only a sentence says so.
                let is_password = site.telling() == Telling::Password;
                let is_said = |word: &str| word == "is" && site.quoting.syntax == Syntax::Text;
                let mut words = after.lines().next().unwrap_or_default().split([' ', '\t']).take(9);
                site.is_declared()
                    || words.any(|word| {
                        value::is_odd(word)
                            || (is_password && (is_said(word) || word.starts_with(['"', '\'', '`', '“'])))
                    })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The only test here that masks, since what is compiled is shared by the whole process.
    #[test]
    fn ordinary_text_compiles_no_pattern() {
        for text in [
            "You're right, the token expires too early. The key point is in src/auth.rs:12.",
            "git log --oneline | head -5 && echo done; curl https://example.com/a?page=2",
        ] {
            assert_eq!(crate::mask::secrets(text), text);
        }
        assert!(COMPILED.iter().all(|compiled| compiled.get().is_none()));
    }

    #[test]
    fn every_pattern_compiles() {
        for Pattern(_, _, expression, ..) in PATTERNS {
            assert!(Regex::new(expression).is_ok(), "{expression}");
        }
    }
}
