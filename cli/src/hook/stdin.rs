//! Reads one payload, without waiting for a pipe that its writer forgot to close.

use std::io::{self, BufRead, BufReader, Read};

use demur_core::json::MAX_BYTES;
use serde::de::IgnoredAny;

/// The size of a pipe's buffer.
const CHUNK: usize = 64 * 1024;
const MAX_LENGTH: usize = MAX_BYTES + "\r\n".len();
/// How much of an oversized payload is read and dropped, so that its writer sees no broken pipe.
const DRAIN: u64 = 4 * MAX_BYTES as u64;

/// The bytes up to the end of input, or up to the end of a JSON object that nothing follows yet.
pub fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut input = BufReader::with_capacity(CHUNK, input);
    let mut bytes = Vec::new();
    loop {
        let chunk = input.fill_buf()?;
        let length = chunk.len();
        if bytes.len() + length > MAX_LENGTH {
            drop(bytes);
            io::copy(&mut input.take(DRAIN), &mut io::sink())?;
            return Err(io::Error::other(format!("the payload is larger than {} MiB", MAX_BYTES >> 20)));
        }
        if bytes.len() + length > bytes.capacity() {
            // Doubles, but never past the limit.
            bytes.try_reserve_exact(bytes.len().max(length).min(MAX_LENGTH - bytes.len()))?;
        }
        bytes.extend_from_slice(chunk);
        // Only a read that ends in a brace can have ended the object, so a long payload is seldom scanned twice.
        if length == 0 || (chunk.trim_ascii_end().ends_with(b"}") && is_one_value(&bytes)) {
            return Ok(bytes);
        }
        input.consume(length);
    }
}

fn is_one_value(bytes: &[u8]) -> bool {
    let mut text = bytes;
    while let Some(rest) = text.strip_prefix("\u{feff}".as_bytes()) {
        text = rest;
    }
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    matches!((values.next(), values.next()), (Some(Ok(_)), None))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is read when the input comes in two parts, and more could follow them.
    fn read_in_two(first: &[u8], second: &[u8]) -> Vec<u8> {
        read(first.chain(second).chain(&b"more"[..])).unwrap()
    }

    #[test]
    fn only_the_last_brace_ends_a_payload_wherever_the_reads_fall() {
        let payload = [b"\xef\xbb\xbf\xef\xbb\xbf", &br#"{"a":"}\"}\\\ud83d","b":[{"c":"]"}]}"#[..]].concat();
        for cut in 0..payload.len() {
            assert_eq!(read_in_two(&payload[..cut], &payload[cut..]), payload, "cut at {cut}");
        }
    }

    #[test]
    fn a_second_object_or_utf16_is_read_to_the_end() {
        assert_eq!(read_in_two(b"{}\n{", b"}"), b"{}\n{}more");
        assert_eq!(read_in_two(b"\xfe\xff\0{", b"\0}"), b"\xfe\xff\0{\0}more");
    }
}
