//! The command lines that run the hook, and how to know them again.
//!
//! Each is silent and exits 0 when the program is gone, since a client may take a failed hook for an order to block.

use super::machine::Machine;

/// The program in a team's files, where no path of this machine may appear.
pub const FROM_PATH: &str = "demur";

/// What a set of hooks runs.
pub enum Launch {
    /// A program on this machine, by its absolute path.
    Local(String),
    /// Whatever `demur` is on a teammate's PATH, on any system.
    Shared,
}

impl Launch {
    pub(crate) fn program(&self) -> &str {
        if let Self::Local(program) = self { program } else { FROM_PATH }
    }

    /// Whether the hooks will run on Windows and nowhere else.
    pub(crate) fn is_for_windows(&self, machine: &dyn Machine) -> bool {
        matches!(self, Self::Local(_)) && machine.is_windows()
    }

    /// `arguments` are those that follow `demur hook`.
    pub(crate) fn line(&self, form: Form, arguments: &str) -> String {
        form.line(self.program(), arguments)
    }

    /// The line for a field that only Windows reads, unless the hooks are for a machine that is not Windows.
    pub(crate) fn windows_line(&self, arguments: &str, machine: &dyn Machine) -> Option<String> {
        (matches!(self, Self::Shared) || machine.is_windows()).then(|| self.line(Form::PowerShell, arguments))
    }
}

/// demur knows its own lines only by their form. To change one, add a form and keep the old one in [`Form::ALL`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Posix,
    /// For a client that has only stderr for messages. It looks for the program, so that a missing one is silent.
    PosixWithStderr,
    PowerShell,
    /// For a shared file with room for one line, which runs in either shell.
    EitherShell,
    /// For a client that makes the line part of its own PowerShell pipeline, and ignores a failure.
    PipelineStage,
}

impl Form {
    const ALL: [Self; 5] =
        [Self::Posix, Self::PosixWithStderr, Self::PowerShell, Self::EitherShell, Self::PipelineStage];

    /// The text before and after the call.
    pub(super) fn around(self) -> (&'static str, &'static str) {
        match self {
            // A client may append the payload as a here-document, even to another's hooks. The braces pass it to demur.
            Self::Posix => ("{ ", " 2>/dev/null || true; }"),
            Self::PosixWithStderr => ("{ command -v ", " || true; }"),
            Self::PowerShell => ("try { & ", " } catch {}; exit 0"),
            // To PowerShell, `<# … #>` is a comment. To a POSIX shell, the backquotes hold one and `#>` starts another.
            Self::EitherShell => ("echo `# <#` >/dev/null; ", " #> >$null; "),
            Self::PipelineStage => ("", ""),
        }
    }

    fn line(self, program: &str, arguments: &str) -> String {
        let (before, after) = self.around();
        match self {
            Self::EitherShell => {
                let [posix, powershell] = [Self::Posix, Self::PowerShell].map(|form| form.line(program, arguments));
                format!("{before}{posix}{after}{powershell}")
            }
            Self::PosixWithStderr => {
                format!("{before}{word}{IF_FOUND}{word} hook {arguments}{after}", word = Self::Posix.quote(program))
            }
            _ => format!("{before}{} hook {arguments}{after}", self.quote(program)),
        }
    }

    pub(super) fn quote(self, program: &str) -> String {
        let is_plain = |extra: &str| program.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c));
        match self {
            Self::Posix if is_plain("/._-:") => program.to_owned(),
            // A client may expand `$NAME` in its settings before any shell sees it, so a `$` ends the quoted run.
            Self::Posix => format!("'{}'", program.replace('\'', r"'\''").replace('$', "$''")),
            _ if is_plain(r"/._-:\") => program.to_owned(),
            _ => format!(
                "'{}'",
                POWERSHELL_QUOTES.iter().fold(program.to_owned(), |text, q| text.replace(q, &q.repeat(2)))
            ),
        }
    }

    pub(super) fn unquote(self, word: &str) -> String {
        let Some(inner) = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) else {
            return word.to_owned();
        };
        match self {
            Self::Posix => inner.replace("$''", "$").replace(r"'\''", "'"),
            _ => POWERSHELL_QUOTES.iter().fold(inner.to_owned(), |text, q| text.replace(&q.repeat(2), q)),
        }
    }

    /// The program in a line that this form would write.
    fn program(self, line: &str) -> Option<String> {
        let (before, after) = self.around();
        let call = line.strip_prefix(before)?;
        let (program, arguments) =
            if self == Self::EitherShell { Self::Posix.parts(call.split_once(after)?.0)? } else { self.parts(line)? };
        let is_ours = self.line(&program, arguments) == line
            && arguments.chars().all(|c| c.is_ascii_alphabetic() || c == ' ' || c == '-')
            // With nothing around it, a call that names no .exe is one that a person wrote.
            && (self != Self::PipelineStage || program.ends_with(".exe"));
        is_ours.then_some(program)
    }

    fn parts(self, line: &str) -> Option<(String, &str)> {
        let (before, after) = self.around();
        let (word, arguments) = line.strip_prefix(before)?.strip_suffix(after)?.rsplit_once(" hook ")?;
        if self == Self::PosixWithStderr {
            let first = word.get(..word.len().checked_sub(IF_FOUND.len())? / 2)?;
            return Some((Self::Posix.unquote(first), arguments));
        }
        Some((self.unquote(word), arguments))
    }
}

/// Stands between the two mentions of the program in [`Form::PosixWithStderr`].
const IF_FOUND: &str = " >/dev/null && ";

/// PowerShell ends a single-quoted string at a typographic quote too.
const POWERSHELL_QUOTES: [&str; 5] = ["'", "\u{2018}", "\u{2019}", "\u{201a}", "\u{201b}"];

/// The program that a line runs, if the line has one of demur's forms.
pub(super) fn program_in(line: &str) -> Option<String> {
    Form::ALL.into_iter().find_map(|form| form.program(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_back_its_program() {
        let folders =
            ["/usr/bin", "C:/Program Files", "/it's", "/a$HOME'$''", "/d\u{2019}or \"x\"", "/a hook b", "/`x`"];
        for folder in folders {
            let program = format!("{folder}/demur.exe");
            for form in Form::ALL {
                assert_eq!(program_in(&form.line(&program, "copilot --event agentStop")), Some(program.clone()));
            }
        }
    }

    #[test]
    fn other_peoples_lines_are_not_claimed() {
        for line in [
            "demur hook claude",
            "{ nice /bin/demur hook claude 2>/dev/null || true; }",
            "{ demur hook claude | tee log 2>/dev/null || true; }",
        ] {
            assert_eq!(program_in(line), None, "{line}");
        }
    }

    #[test]
    fn powershell_gets_a_call_operator_and_doubled_quotes() {
        assert_eq!(
            Form::PowerShell.line("C:/Users/O'Neil \u{2019}/demur.exe", "codex"),
            "try { & 'C:/Users/O''Neil \u{2019}\u{2019}/demur.exe' hook codex } catch {}; exit 0"
        );
    }
}
