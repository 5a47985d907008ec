//! Digests and HMACs, in lower-case hexadecimal.

use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::{Digest, FixedOutput};
use hmac::{KeyInit, SimpleHmac};
use md5::Md5;
use sha1::Sha1;
use sha2::{Sha224, Sha256, Sha384, Sha512};

use super::encode::hex;
use super::*;

fn finish(cx: &mut Context, mut state: impl FixedOutput, input: &[u8]) -> Result<String> {
    for piece in input.chunks(PIECE_BYTES) {
        state.update(piece);
        cx.spend(piece.len());
        cx.poll()?;
    }
    Ok(hex(&state.finalize_fixed()))
}

fn digest<D: Default + FixedOutput>(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
    finish(cx, D::default(), &input.0.unwrap_or_default())
}

fn authenticate<D: Digest + BlockSizeUser>(cx: &mut Context, key: &[u8], input: &[u8]) -> Result<String> {
    finish(cx, SimpleHmac::<D>::new_from_slice(key).expect("an HMAC takes a key of any length"), input)
}

#[natives]
impl Crypto {
    /// Appends in place, which no method of bytes does.
    fn _extend(cx: &mut Context, input: ByteArray, more: Binary) -> Result<()> {
        input.extend(cx, &more)
    }

    fn md5_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Md5>(cx, input)
    }

    fn sha1_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Sha1>(cx, input)
    }

    fn sha224_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Sha224>(cx, input)
    }

    fn sha256_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Sha256>(cx, input)
    }

    fn sha384_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Sha384>(cx, input)
    }

    fn sha512_hash(cx: &mut Context, input: OrNone<Binary>) -> Result<String> {
        digest::<Sha512>(cx, input)
    }

    fn hmac_md5(cx: &mut Context, key: Binary, input: Binary) -> Result<String> {
        authenticate::<Md5>(cx, &key, &input)
    }

    fn hmac_sha256(cx: &mut Context, key: Binary, input: Binary) -> Result<String> {
        authenticate::<Sha256>(cx, &key, &input)
    }

    fn hmac_sha512(cx: &mut Context, key: Binary, input: Binary) -> Result<String> {
        authenticate::<Sha512>(cx, &key, &input)
    }

    fn hmac(cx: &mut Context, algorithm: Utf8, key: Binary, input: Binary) -> Result<String> {
        match algorithm.to_ascii_uppercase().as_str() {
            "MD5" => Self::hmac_md5(cx, key, input),
            "SHA256" => Self::hmac_sha256(cx, key, input),
            "SHA512" => Self::hmac_sha512(cx, key, input),
            _ => {
                let message =
                    format!("crypto::hmac: unsupported algorithm '{}'. Use MD5, SHA256, or SHA512.", algorithm.0);
                Err(raise(cx, "KiwiError", message))
            }
        }
    }
}
