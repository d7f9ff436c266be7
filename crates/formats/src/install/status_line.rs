//! The command lines that show demur in a client's status line, and how to know them again.
//!
//! A client has room for one command. The person's own stays in the line word for word and is run by the shell, so it
//! outlives demur, and uninstall needs no record of it.

use super::command::{Form, Launch};

/// Ends a line whose refresh interval is demur's to take away. It is a comment in both shells.
const ADDED_REFRESH: &str = " # demur set the refresh interval";

/// A client's setting for its status line: an object with a `type`, a `command` and a refresh interval in seconds.
pub struct StatusSetting {
    pub key: &'static str,
    pub refresh_key: &'static str,
    /// The shell that the client runs the command in.
    pub(crate) form: Form,
}

impl StatusSetting {
    pub fn line(&self, launch: &Launch, added_refresh: bool) -> StatusLine {
        StatusLine { form: self.form, program: launch.program().to_owned(), added_refresh }
    }
}

/// demur's part of a status line's command.
#[derive(Debug, PartialEq)]
pub struct StatusLine {
    form: Form,
    pub program: String,
    /// The person's setting had no refresh interval.
    pub added_refresh: bool,
}

impl StatusLine {
    /// The command where the person has none.
    pub fn alone(&self) -> String {
        let (before, after) = self.form.around();
        format!("{before}{} statusline{after}", self.form.quote(&self.program))
    }

    /// The text before and after the person's own command. Both commands get the input, and each prints its own row.
    pub fn around(&self) -> (&'static str, String) {
        let (before, between) = frame(self.form);
        let mark = if self.added_refresh { ADDED_REFRESH } else { "" };
        let (open, close) = self.form.around();
        let input = if self.form == Form::PowerShell { "$json | & " } else { "printf %s \"${json%.}\" | " };
        let (open, program) = (open.trim_end_matches("& "), self.form.quote(&self.program));
        (before, format!("{between}{open}{input}{program} statusline{close}{mark}"))
    }

    /// Reads a command that demur wrote. The person's own command comes second, if it holds one.
    pub fn read(command: &str) -> Option<(Self, Option<&str>)> {
        [Form::Posix, Form::PowerShell].into_iter().find_map(|form| {
            let (before, between) = frame(form);
            let wrapped = command.strip_prefix(before).and_then(|rest| rest.rsplit_once(between));
            let call = wrapped.map_or(command, |(_, call)| call).rsplit_once(" statusline")?.0;
            let start = if wrapped.is_some() { call.split_once("| ")?.1 } else { call.split_once("{ ")?.1 };
            let program = form.unquote(start.trim_start_matches("& "));
            let line = Self { form, program, added_refresh: command.ends_with(ADDED_REFRESH) };
            let own = wrapped.map(|(own, _)| own);
            let written = own.map_or_else(|| line.alone(), |own| format!("{before}{own}{}", line.around().1));
            (written == command).then_some((line, own))
        })
    }
}

/// What stands before the person's command, and between it and demur's. It has lines to itself, since it may end in
/// a comment, and a process to itself, since it may exit.
fn frame(form: Form) -> (&'static str, &'static str) {
    if form == Form::PowerShell {
        return (
            "$own = {\n",
            "\n}; $OutputEncoding = [Console]::InputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new(); \
             $json = [Console]::In.ReadToEnd(); $own = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes($own)); \
             $json | & (Get-Process -Id $PID).Path -NoProfile -OutputFormat Text -EncodedCommand $own | Write-Output; ",
        );
    }
    // The dot keeps the input's last line break, which `$(…)` would drop.
    (
        "own() { :\n",
        "\n}; json=$(cat; echo .); row=$(printf %s \"${json%.}\" | own); [ -z \"$row\" ] || printf '%s\\n' \"$row\"; ",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_gives_back_its_parts() {
        for form in [Form::Posix, Form::PowerShell] {
            for program in ["demur", "/it's a | b/{ $x statusline/demur"] {
                let line = |added_refresh| StatusLine { form, program: program.into(), added_refresh };
                assert_eq!(StatusLine::read(&line(false).alone()), Some((line(false), None)));
                for (own, added_refresh) in [("", false), ("ccusage statusline | cut -c 1-9 # mine", true)] {
                    let (before, after) = line(added_refresh).around();
                    let command = format!("{before}{own}{after}");
                    assert_eq!(StatusLine::read(&command), Some((line(added_refresh), Some(own))));
                }
            }
        }
        assert_eq!(StatusLine::read("{ nice demur statusline 2>/dev/null || true; }"), None);
    }
}
