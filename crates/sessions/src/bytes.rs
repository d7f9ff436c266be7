//! A log's bytes in order, unpacked if a client has packed the file with Zstandard.

use std::io::{self, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::Host;

const ZSTANDARD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

#[derive(Default)]
pub(crate) struct Bytes {
    /// The place in the file as it is stored.
    offset: u64,
    decoder: Option<Box<FrameDecoder>>,
}

impl Bytes {
    pub fn at(offset: u64) -> Self {
        Self { offset, decoder: None }
    }

    /// Fills the start of `buffer`, and says how much of it. Zero means that the log ends here.
    pub fn read(&mut self, host: &dyn Host, path: &str, grows: bool, buffer: &mut [u8]) -> io::Result<usize> {
        let is_first = self.offset == 0;
        let mut file = File { host, path, offset: &mut self.offset };
        if let Some(decoder) = &mut self.decoder {
            return unpack(decoder, &mut file, buffer);
        }
        let length = file.read(buffer)?;
        if !is_first || !buffer[..length].starts_with(&ZSTANDARD_MAGIC) {
            return Ok(length);
        }
        // Following a log needs places in the stored file, and no client writes to a log that it has packed.
        if grows {
            return Err(io::Error::other("a packed log cannot be followed"));
        }
        *file.offset = 0;
        unpack(self.decoder.insert(Box::default()), &mut file, buffer)
    }
}

struct File<'a> {
    host: &'a dyn Host,
    path: &'a str,
    offset: &'a mut u64,
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.host.read(self.path, *self.offset, buffer)?;
        *self.offset += length as u64;
        Ok(length)
    }
}

/// A file may hold several frames, and frames that are not part of its contents.
fn unpack(decoder: &mut FrameDecoder, file: &mut File, buffer: &mut [u8]) -> io::Result<usize> {
    let damaged = || io::Error::other("its Zstandard data is damaged or cut off");
    loop {
        if let length @ 1.. = decoder.read(buffer)? {
            return Ok(length);
        }
        if !decoder.is_finished() {
            decoder.decode_blocks(&mut *file, BlockDecodingStrategy::UptoBlocks(1)).map_err(|_| damaged())?;
        } else if decoder.get_checksum_from_data().is_some_and(|sum| Some(sum) != decoder.get_calculated_checksum()) {
            return Err(damaged());
        } else if file.host.read(file.path, *file.offset, &mut [0])? == 0 {
            return Ok(0);
        } else {
            match decoder.reset(&mut *file) {
                Ok(()) => {}
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                    *file.offset += u64::from(length);
                }
                Err(error @ FrameDecoderError::WindowSizeTooBig { .. }) => return Err(io::Error::other(error)),
                Err(_) => return Err(damaged()),
            }
        }
    }
}
