//! Cursor. Only its hooks are read.

pub(crate) mod hook;
