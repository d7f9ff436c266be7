//! Cursor. Only its hooks are read.

pub(crate) mod hook;

use crate::client::{Adapter, Home, Logs, Spec};

pub(crate) struct Cursor;

impl Adapter for Cursor {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec { id: "cursor", title: "Cursor", home: Home::new(".cursor", None), logs: &[] };
        &SPEC
    }
}

impl Logs for Cursor {}
