//! Commands and patches, as both a rollout and a stream report them.

use demur_calls::patch_outline;
use demur_core::{ToolCall, ToolInput};

use crate::json::Raw;

pub(super) const SHELL: &str = "exec_command";
pub(super) const PATCH: &str = "apply_patch";

pub(super) fn command_result(call: &mut ToolCall, output: Raw, exit_code: Raw, status: Raw) {
    call.take_result(&output.prose());
    call.ok = exit_code.integer().map(|code| code == 0);
    if matches!(status.tag(), "failed" | "declined") {
        call.ok = Some(false);
    }
}

/// The outline of a patch, from each file's path and kind of change.
pub(super) fn patch_input<'a>(changes: impl Iterator<Item = (Raw<'a>, Raw<'a>)>) -> ToolInput {
    let mut headers = String::from("*** Begin Patch\n");
    for (path, kind) in changes {
        let verb = match kind.tag() {
            "add" => "Add",
            "delete" => "Delete",
            _ => "Update",
        };
        headers.extend(["*** ", verb, " File: ", &path.prose(), "\n"]);
    }
    ToolInput::of("command", patch_outline(&headers))
}

/// The call is a patch that applied, and every file in it is new.
pub(super) fn only_adds(call: &ToolCall) -> bool {
    let patch = call.input.command().filter(|_| call.name == PATCH && call.ok == Some(true)).unwrap_or_default();
    let mut headers = patch.lines().filter(|line| !line.ends_with(" Patch")).peekable();
    headers.peek().is_some() && headers.all(|header| header.starts_with("*** Add File: "))
}
