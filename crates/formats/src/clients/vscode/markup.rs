//! What the editor says to the agent in the person's place.

use demur_core::ToolCall;

/// The call that brings a background command's result, if the message is the editor's news of one.
pub(super) fn terminal_notice(message: &str) -> Option<ToolCall> {
    message.strip_prefix("[Terminal ")?.lines().next()?.split_once(" notification: ")?;
    let mut call = ToolCall { name: "TaskNotification".into(), ..ToolCall::default() };
    call.take_result(message);
    Some(call)
}
