//! The `LogReader` class.

use demur_core::json;
use demur_formats::Batch;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, field, thrown};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type LogFormat = "demur" | "claude" | "codex" | "gemini" | "copilot";

export interface LogReaderOptions {
  /** The log's path. Some logs name their session only there. */
  name?: string;
  /** What an earlier reader's `cursor()` returned. Push the log's bytes from `offset`. */
  cursor?: string | null;
}

/** Whose log it is. In a subagent's, `agent` is set and `session` is the parent's. */
export interface LogHead {
  format: LogFormat;
  session?: string;
  cwd?: string;
  agent?: string;
  agent_type?: string;
  /** The first time in the log, in epoch milliseconds. */
  started?: number;
}

export interface LogEntry {
  line: number;
  event: Event & { session: string; client: string; at?: number };
  /** What the hook concluded at the time. Only demur's own logs have this, `advised` and `delivered`. */
  outcome?: Outcome;
  advised?: boolean;
  delivered?: string;
  /** History that the client copied here from the log of an earlier session. */
  copied?: boolean;
}

/** A line that was skipped, and why. */
export interface LogProblem {
  line: number;
  message: string;
}

export interface Batch {
  entries: LogEntry[];
  problems: LogProblem[];
}
"#;

/// Turns the bytes of one agent log, in any supported format, into events.
#[wasm_bindgen]
pub struct LogReader(demur_formats::LogReader);

#[wasm_bindgen]
impl LogReader {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_optional_param_type = "LogReaderOptions")] options: &JsValue) -> Thrown<Self> {
        Ok(Self(match text_option(options, "cursor")? {
            Some(cursor) => demur_formats::LogReader::resume(&cursor).map_err(thrown)?,
            None => demur_formats::LogReader::new(&text_option(options, "name")?.unwrap_or_default()),
        }))
    }

    /// Reads the next bytes. A line that has not ended yet is kept for the next call.
    #[wasm_bindgen(unchecked_return_type = "Batch")]
    pub fn push(&mut self, #[wasm_bindgen(unchecked_param_type = "Uint8Array")] bytes: &JsValue) -> Thrown<JsValue> {
        // A piece at a time: it stays in the processor's cache, and the module's memory, which never shrinks, stays small.
        const PIECE: u32 = 64 << 10;
        let bytes: &js_sys::Uint8Array = bytes.dyn_ref().ok_or_else(|| thrown("`bytes` must be a Uint8Array"))?;
        let (mut batch, length) = (Batch::default(), bytes.length());
        for start in (0..length).step_by(PIECE as usize) {
            self.0.push(&bytes.subarray(start, length.min(start.saturating_add(PIECE))).to_vec(), &mut batch);
        }
        parsed(&batch)
    }

    /// Ends a log that will not grow. Throws if nothing in it was recognised.
    #[wasm_bindgen(unchecked_return_type = "Batch")]
    pub fn finish(&mut self) -> Thrown<JsValue> {
        let mut batch = Batch::default();
        self.0.finish(&mut batch).map_err(thrown)?;
        parsed(&batch)
    }

    /// Says that a live log has been quiet for a moment, which is the only sign that a turn of Gemini's has ended.
    #[wasm_bindgen(unchecked_return_type = "Batch")]
    pub fn settle(&mut self) -> Thrown<JsValue> {
        let mut batch = Batch::default();
        self.0.settle(&mut batch);
        parsed(&batch)
    }

    /// The reader's state, to store and to give to a later one.
    pub fn cursor(&self) -> String {
        self.0.cursor()
    }

    /// The byte from which a reader made from the cursor must be fed.
    #[wasm_bindgen(getter)]
    pub fn offset(&self) -> f64 {
        self.0.offset() as f64
    }

    #[wasm_bindgen(getter, unchecked_return_type = "LogFormat | undefined")]
    pub fn format(&self) -> Option<String> {
        self.0.format().map(|format| format.format_name().into())
    }

    #[wasm_bindgen(getter, unchecked_return_type = "LogHead | undefined")]
    pub fn head(&self) -> Thrown<JsValue> {
        self.0.format().map_or(Ok(JsValue::UNDEFINED), |_| parsed(self.0.head()))
    }

    /// Jumps to `offset`, from where you push next. The line that it falls in is dropped.
    #[wasm_bindgen(js_name = skipTo)]
    pub fn skip_to(&mut self, offset: f64) -> Thrown<()> {
        if !(0.0..=js_sys::Number::MAX_SAFE_INTEGER).contains(&offset) {
            return Err(thrown("`offset` must be a position in the file"));
        }
        self.0.skip_to(offset as u64);
        Ok(())
    }

    /// The bytes that `continues` needs to see.
    #[wasm_bindgen(getter, unchecked_return_type = "{ start: number; end: number }")]
    pub fn anchor(&self) -> Thrown<JsValue> {
        parsed(&self.0.anchor())
    }

    /// Given what the file now has in the `anchor` range: is it still the file that was being read?
    pub fn continues(&self, bytes: &[u8]) -> bool {
        self.0.continues(bytes)
    }

    /// Starts again at the first byte of a file that was truncated or replaced. Events are not given a second time.
    pub fn rewind(&mut self) {
        self.0.rewind();
    }

    /// Drops the history that the reader with this cursor has given, if this log turns out to open with a copy of it.
    pub fn exclude(&mut self, cursor: &str) -> Thrown<()> {
        self.0.exclude(&demur_formats::LogReader::resume(cursor).map_err(thrown)?);
        Ok(())
    }
}

fn text_option(options: &JsValue, name: &str) -> Thrown<Option<String>> {
    let value = field(options, name)?;
    if value.is_null_or_undefined() {
        return Ok(None);
    }
    value.as_string().map(Some).ok_or_else(|| thrown(format!("`{name}` must be a string")))
}

/// One string across the boundary is far quicker than building each object through it.
fn parsed(value: &impl Serialize) -> Thrown<JsValue> {
    js_sys::JSON::parse(&only_ascii(&json::to_string(value)))
}

/// The same JSON, with other characters escaped. A single one would put the engine's decoder and parser on their
/// slower, two-byte paths for the whole text.
fn only_ascii(json: &str) -> String {
    let (mut ascii, mut rest) = (String::with_capacity(json.len() + json.len() / 8), json);
    loop {
        let blocks = rest.as_bytes().as_chunks::<8>().0.iter();
        let skipped = 8 * blocks.take_while(|block| u64::from_le_bytes(**block) & 0x8080_8080_8080_8080 == 0).count();
        let (plain, others) = rest.split_at(skipped + rest[skipped..].bytes().take_while(u8::is_ascii).count());
        ascii.push_str(plain);
        let mut others = others.chars();
        let Some(other) = others.next() else { return ascii };
        for unit in other.encode_utf16(&mut [0; 2]) {
            ascii.push_str(&format!("\\u{unit:04x}"));
        }
        rest = others.as_str();
    }
}
