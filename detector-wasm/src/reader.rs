//! The `LogReader` class.

use demur_formats::Batch;
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, parsed, text_option, thrown};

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

    /// Says that a live log has been quiet for a moment, which in some formats is the only sign that a turn has ended.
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

    #[wasm_bindgen(getter, unchecked_return_type = "LogHead['format'] | undefined")]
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
