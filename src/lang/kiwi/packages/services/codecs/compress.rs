//! Deflate, gzip, Brotli and Zstandard. Output is taken a piece at a time, so the limits stop a bomb.

use std::io::Read;

use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use flate2::read::{DeflateEncoder, GzEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::encoding::CompressionLevel;

use super::*;

/// The quality that .NET uses, and so upstream.
const BROTLI_QUALITY: i32 = 4;
/// The first byte of a stream in Brotli's non-standard form, whose window may take a gigabyte.
const LARGE_WINDOW_BROTLI: u8 = 0x11;
/// The Zstandard window that every decoder is expected to allow.
const ZSTD_WINDOW: u64 = 8 << 20;

/// An encoder's input, which polls as it is read. Not every encoder passes errors on, so it just ends early.
struct Polled<'a, 'v> {
    cx: &'a mut Context<'v>,
    rest: &'a [u8],
    outcome: Result<()>,
}

impl Read for Polled<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.outcome.is_err() {
            return Ok(0);
        }
        self.cx.spend(buffer.len());
        self.outcome = self.cx.poll();
        self.rest.read(buffer)
    }
}

fn pack(
    cx: &mut Context,
    data: &[u8],
    encode: impl FnOnce(&mut dyn Read, &mut Vec<u8>) -> io::Result<usize>,
) -> Result<Binary<'static>> {
    cx.reserve(data.len(), 1)?;
    let (mut input, mut output) = (Polled { cx, rest: data, outcome: Ok(()) }, Vec::new());
    let encoded = encode(&mut input, &mut output);
    input.outcome?;
    encoded.or_fail_to(cx, "compress")?;
    Ok(output.into())
}

pub(super) fn unpacked<T>(cx: &Context, format: &str, attempt: Attempt<T>) -> Result<T> {
    attempt.or_raise(cx, "InvalidOperationError", |error| format!("Invalid {format} data: {error}"))
}

fn unpack(cx: &mut Context, format: &str, mut decoder: impl Read) -> Result<Binary<'static>> {
    let attempt = read_all(cx, &mut decoder);
    unpacked(cx, format, attempt).map(Binary::from)
}

fn zstd_frames(cx: &mut Context, mut rest: &[u8]) -> Attempt<Vec<u8>> {
    let (mut output, mut window) = (Vec::new(), ZSTD_WINDOW);
    while !rest.is_empty() {
        cx.poll()?;
        match StreamingDecoder::new_with_max_window_size(rest, window) {
            Ok(mut frame) => {
                read_pieces(cx, &mut frame, |cx, piece| Ok(extend(cx, &mut output, piece)?))?;
                let (after, decoder) = frame.into_parts();
                if decoder.get_checksum_from_data().is_some_and(|sum| Some(sum) != decoder.get_calculated_checksum()) {
                    return Err(io::Error::other("the checksum does not match").into());
                }
                rest = after;
            }
            Err(FrameDecoderError::WindowSizeTooBig { requested, .. }) if requested > window => {
                cx.reserve(usize::try_from(requested).unwrap_or(usize::MAX), 2)?;
                window = requested;
            }
            Err(error) => return Err(io::Error::other(error).into()),
        }
    }
    Ok(output)
}

#[natives]
impl Compress {
    fn deflate(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        pack(cx, &data, |input, output| DeflateEncoder::new(input, Compression::default()).read_to_end(output))
    }

    fn inflate(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        unpack(cx, "deflate", DeflateDecoder::new(&*data))
    }

    fn gzip(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        pack(cx, &data, |input, output| GzEncoder::new(input, Compression::default()).read_to_end(output))
    }

    fn gunzip(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        unpack(cx, "gzip", MultiGzDecoder::new(&*data))
    }

    fn brotli(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        let parameters = BrotliEncoderParams { quality: BROTLI_QUALITY, ..BrotliEncoderParams::default() };
        pack(cx, &data, |mut input, output| brotli::BrotliCompress(&mut input, output, &parameters))
    }

    fn unbrotli(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        if data.first() == Some(&LARGE_WINDOW_BROTLI) {
            return unpacked(cx, "Brotli", Err(io::Error::other("the window is too large").into()));
        }
        unpack(cx, "Brotli", brotli::Decompressor::new(&*data, PIECE_BYTES))
    }

    /// The encoder has one level.
    fn zstd(cx: &mut Context, data: Binary, _level: OrNone<Integer>) -> Result<Binary<'static>> {
        pack(cx, &data, |input, output| {
            ruzstd::encoding::compress(input, &mut *output, CompressionLevel::Fastest);
            Ok(output.len())
        })
    }

    fn unzstd(cx: &mut Context, data: Binary) -> Result<Binary<'static>> {
        let attempt = zstd_frames(cx, &data);
        unpacked(cx, "Zstandard", attempt).map(Binary::from)
    }
}
