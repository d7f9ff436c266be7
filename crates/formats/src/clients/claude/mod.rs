//! Claude Code.

pub(crate) mod hook;
mod logs;
pub(crate) mod transcript;

use demur_core::ToolCall;

use crate::client::{Adapter, Home, Spec};
use crate::json::{Index, Value};
use crate::result;

pub(crate) struct Claude;

impl Adapter for Claude {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec {
            id: "claude",
            title: "Claude Code",
            home: Home::new(".claude", Some("CLAUDE_CONFIG_DIR")),
            logs: &[logs::PROJECTS],
        };
        &SPEC
    }
}

/// Fills in a call's result from the JSON text of a hook's `tool_response`.
pub fn absorb_response(call: &mut ToolCall, json: &str) {
    let mut index = Index::default();
    let Ok(response) = index.scan(json.as_bytes()) else { return };
    if !response.is_object() {
        return result::absorb_value(call, response);
    }
    if result::is_shell(call) {
        let [stdout, stderr] = ["stdout", "stderr"].map(|stream| response.get(stream).prose());
        result::absorb_output(call, [stdout, stderr].join("\n").trim_start_matches('\n'));
    } else {
        result::absorb_value(call, response.get("content").or(response.get("filenames")));
    }
    absorb_details(call, response);
}

/// What only the structured result says. A transcript has it as `toolUseResult`.
fn absorb_details(call: &mut ToolCall, details: Value) {
    call.created |= details.get("type").tag() == b"create";
    if details.get("interrupted").is_true() {
        call.ok = Some(false);
    } else if details.get("backgroundTaskId").exists() {
        call.ok = None;
    }
}
