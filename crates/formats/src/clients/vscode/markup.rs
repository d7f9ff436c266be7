//! What the editor says to the agent in the person's place.

use demur_core::ToolCall;

use crate::log::Conversation;

/// The call that brings a background command's result, if the message is the editor's news of one.
pub(super) fn terminal_notice(message: &str) -> Option<ToolCall> {
    message.strip_prefix("[Terminal ")?.lines().next()?.split_once(" notification: ")?;
    let mut call = ToolCall { name: "TaskNotification".into(), ..ToolCall::default() };
    call.take_result(message);
    Some(call)
}

/// Reports a call that came with its result.
pub(super) fn report(id: Option<String>, call: &ToolCall, log: &mut Conversation) {
    log.call(id.clone(), &call.name, call.input.clone());
    log.result(id.as_deref(), &mut |waiting| waiting.clone_from(call));
}
