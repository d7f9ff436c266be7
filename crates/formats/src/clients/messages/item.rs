//! The fields of a message, a Responses item, a content block and a call, which the vendors nest in different ways.

use serde::Deserialize;

use crate::json::Raw;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Item<'a> {
    #[serde(borrow)]
    pub r#type: Raw<'a>,
    pub role: Raw<'a>,
    pub content: Raw<'a>,
    pub text: Raw<'a>,
    pub model: Raw<'a>,
    pub timestamp: Raw<'a>,
    pub created_at: Raw<'a>,

    pub id: Raw<'a>,
    pub call_id: Raw<'a>,
    pub tool_calls: Raw<'a>,
    pub function_call: Raw<'a>,
    pub function: Raw<'a>,
    pub custom: Raw<'a>,
    pub name: Raw<'a>,
    pub server_label: Raw<'a>,
    pub server_name: Raw<'a>,
    pub arguments: Raw<'a>,
    pub input: Raw<'a>,
    pub action: Raw<'a>,
    pub operation: Raw<'a>,
    pub queries: Raw<'a>,

    pub tool_call_id: Raw<'a>,
    pub tool_use_id: Raw<'a>,
    pub output: Raw<'a>,
    pub status: Raw<'a>,
    pub is_error: Raw<'a>,
    pub error: Raw<'a>,
}
