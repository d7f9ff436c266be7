//! Reads the text of a tool's result into its call. The reader of a log first takes off its client's wrapper.

use crate::run::background;
use crate::shell::line::{command_line, dialect};
use crate::tools::{self, Tool};
use crate::{RunKind, Settings, ToolCall, matches, patch, shell};

/// How much of the end of a shell call's output is kept.
const MAX_OUTPUT: usize = 2048;
/// How a result starts when the call made a new file.
const CREATED: &[&str] = &["File created successfully", "Successfully created", "Created file"];
/// How a result starts when an edit was not made, though its client reports the call as a success.
const NOT_MADE: &str = "Applying patch failed";

impl ToolCall {
    /// Whether the tool runs a command line, so that its result has an output and perhaps an exit code.
    pub fn is_shell(&self) -> bool {
        self.is_shell_as(self.built_in_tool())
    }

    /// `ok`, from a client whose success means, of a shell call, only that the command started.
    pub fn ok_if(&self, succeeded: Option<bool>) -> Option<bool> {
        succeeded.filter(|succeeded| !succeeded || !self.is_shell())
    }

    /// Whether the tool asks after a command that runs in the background.
    pub fn awaits(&self) -> bool {
        self.built_in_tool() == Some(Tool::Await)
    }

    /// Whether the tool hands work to a subagent.
    pub fn delegates(&self) -> bool {
        self.built_in_tool() == Some(Tool::Delegate)
    }

    /// Whether [`Self::take_result`] reads the whole text, as it does for a run or a search of contents.
    /// For any other call the first 32 bytes are enough, so a large result need not be decoded.
    pub fn needs_whole_result(&self) -> bool {
        let tool = self.built_in_tool();
        matches!(tool, Some(Tool::Grep | Tool::Await | Tool::Verify(_))) || self.is_shell_as(tool)
    }

    /// Fills in `output`, `paths`, `created`, `run` and `task` from what the tool itself printed, and `ok` for a
    /// patch that says it failed.
    pub fn take_result(&mut self, text: &str) {
        let tool = self.built_in_tool();
        if tool == Some(Tool::Await) {
            // The status and the exit code may be further from the end than `output` reaches.
            self.run = Some([(RunKind::Other, background::read(text))].into());
        } else if self.is_shell_as(tool) || matches!(tool, Some(Tool::Verify(_))) {
            self.task = background::started(text).map(String::from);
            let searches = |line: &str| shell::searches_contents(line, dialect(tool, line), Settings::default());
            if command_line(&self.input).as_deref().is_some_and(searches) {
                self.paths = matches::files(text);
            }
            let end = demur_sanitize::tail(text.trim_end(), MAX_OUTPUT);
            self.output = (!end.is_empty()).then(|| end.into());
        } else if tool == Some(Tool::Grep) {
            self.paths = matches::files(text);
        } else {
            self.created |= CREATED.iter().any(|opening| text.starts_with(opening));
            if tool == Some(Tool::Edit) && text.starts_with(NOT_MADE) {
                self.ok = Some(false);
            }
        }
    }

    /// A log is read before any config applies, so only the built-in names count.
    fn built_in_tool(&self) -> Option<Tool> {
        tools::identify(&self.name, Settings::default())
    }

    /// A tool that is not known to work on files is a shell if it takes a command, as the config may yet say it is.
    fn is_shell_as(&self, tool: Option<Tool>) -> bool {
        match tool {
            Some(Tool::Shell | Tool::PowerShell) => true,
            Some(Tool::Read | Tool::Grep | Tool::Find | Tool::Edit | Tool::Create | Tool::Editor | Tool::Await) => {
                false
            }
            _ => {
                let has_line = self.input.command().is_some_and(|text| !patch::is_enveloped(text));
                (has_line || self.input.argv().is_some()) && self.input.text("path").is_none()
            }
        }
    }
}
