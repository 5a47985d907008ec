//! PBKDF2 (RFC 8018) and scrypt (RFC 7914). They are slow on purpose, and a crate's loops could not be interrupted.

use heddle::*;

use super::algorithm::{Algorithm, Hasher, feed};
use crate::lang::python::binary::Buffer;

const DEFAULT_SCRYPT_MEMORY: u128 = 32 << 20;

/// The two halves of an HMAC, each of which has absorbed the key.
struct Hmac([Box<dyn Hasher>; 2]);

impl Hmac {
    fn new(cx: &Context, algorithm: &Algorithm, key: &[u8]) -> Result<Self> {
        let mut block = vec![0; algorithm.block_size];
        if key.len() > block.len() {
            let mut hasher = (algorithm.start)();
            feed(cx, &mut *hasher, key)?;
            hasher.digest(&mut block[..algorithm.digest_size]);
        } else {
            block[..key.len()].copy_from_slice(key);
        }
        Ok(Self([0x36, 0x5c].map(|pad| {
            let mut hasher = (algorithm.start)();
            hasher.absorb(&block.iter().map(|byte| byte ^ pad).collect::<Vec<u8>>());
            hasher
        })))
    }

    /// Finishes the code of a message that `inner` has absorbed all but the tail of. No tail stands for `code` itself.
    fn finish(&self, inner: &dyn Hasher, tail: Option<&[u8]>, code: &mut [u8]) {
        let (mut inner, mut outer) = (inner.duplicate(), self.0[1].duplicate());
        inner.absorb(tail.unwrap_or(code));
        inner.digest(code);
        outer.absorb(code);
        outer.digest(code);
    }
}

fn pbkdf2(
    cx: &mut Context,
    algorithm: &Algorithm,
    password: &[u8],
    salt: &[u8],
    rounds: i64,
    len: usize,
) -> Result<Vec<u8>> {
    cx.reserve(len, 1)?;
    let (hmac, mut key, mut code) = (Hmac::new(cx, algorithm, password)?, vec![0; len], vec![0; algorithm.digest_size]);
    let mut salted = hmac.0[0].duplicate();
    feed(cx, &mut *salted, salt)?;
    for (block, number) in key.chunks_mut(algorithm.digest_size).zip(1_u32..) {
        for round in 0..rounds {
            cx.poll()?;
            match round {
                0 => hmac.finish(&*salted, Some(&number.to_be_bytes()), &mut code),
                _ => hmac.finish(&*hmac.0[0], None, &mut code),
            }
            block.iter_mut().zip(&code).for_each(|(byte, mask)| *byte ^= mask);
        }
    }
    Ok(key)
}

type Block = [u32; 16];

fn xor(left: &Block, right: &Block) -> Block {
    std::array::from_fn(|index| left[index] ^ right[index])
}

/// The core of Salsa20, with eight rounds.
fn salsa(input: Block) -> Block {
    const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [5, 9, 13, 1], [10, 14, 2, 6], [15, 3, 7, 11]];
    const ROWS: [[usize; 4]; 4] = [[0, 1, 2, 3], [5, 6, 7, 4], [10, 11, 8, 9], [15, 12, 13, 14]];
    let mut words = input;
    for _ in 0..4 {
        for [a, b, c, d] in COLUMNS.into_iter().chain(ROWS) {
            for (target, left, right, turn) in [(b, a, d, 7), (c, b, a, 9), (d, c, b, 13), (a, d, c, 18)] {
                words[target] ^= words[left].wrapping_add(words[right]).rotate_left(turn);
            }
        }
    }
    std::array::from_fn(|index| words[index].wrapping_add(input[index]))
}

/// `scryptBlockMix`, for an even number of blocks.
fn mix_blocks(input: &[Block], output: &mut [Block]) {
    let mut state = input[input.len() - 1];
    for (index, block) in input.iter().enumerate() {
        state = salsa(xor(&state, block));
        output[index / 2 + index % 2 * input.len() / 2] = state;
    }
}

/// `scryptROMix`, for a cost that is a power of two.
fn mix_lane(cx: &mut Context, lane: &mut [u8], cost: usize) -> Result<()> {
    let words: Vec<u32> = lane.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let mut state: Vec<Block> = words.as_chunks().0.to_vec();
    let (len, mut table, mut mixed) = (state.len(), Vec::with_capacity(cost * state.len()), state.clone());
    for step in 0..2 * cost {
        cx.spend(lane.len());
        cx.poll()?;
        if step < cost {
            table.extend_from_slice(&state);
        } else {
            let row = &table[(state[len - 1][0] as usize & (cost - 1)) * len..];
            state.iter_mut().zip(row).for_each(|(block, mask)| *block = xor(block, mask));
        }
        mix_blocks(&state, &mut mixed);
        std::mem::swap(&mut state, &mut mixed);
    }
    lane.as_chunks_mut().0.iter_mut().zip(state.as_flattened()).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    Ok(())
}

#[natives]
impl Derivations {
    /// Derives a key from a password by PBKDF2, with HMAC over a named hash.
    fn pbkdf2_hmac<'v>(
        cx: &mut Context<'v>,
        #[named] hash_name: Str<'v>,
        #[named] password: Buffer<'v>,
        #[named] salt: Buffer<'v>,
        #[named] iterations: i64,
        #[named] dklen: OrNone<i64>,
    ) -> Result<Bytes<'v>> {
        let algorithm = Algorithm::find(cx, &hash_name.to_string())?;
        let len = dklen.0.unwrap_or(algorithm.digest_size as i64);
        if algorithm.digest_size == 0 {
            return Err(cx.value_error(format!("unsupported hash type {hash_name}")));
        } else if iterations < 1 || len < 1 {
            let subject = if iterations < 1 { "iteration value" } else { "key length" };
            return Err(cx.value_error(format!("{subject} must be greater than 0.")));
        }
        let (password, salt) = (password.detached(cx), salt.detached(cx));
        pbkdf2(cx, algorithm, &password, &salt, iterations, len as usize).map(|key| Bytes::new(cx, &key))
    }

    /// Derives a key from a password by scrypt, with the cost `n`, the block size `r` and `p` lanes.
    fn scrypt<'v>(
        cx: &mut Context<'v>,
        #[named] password: Buffer<'v>,
        #[named_only] salt: Buffer<'v>,
        #[named_only] n: i64,
        #[named_only] r: i64,
        #[named_only] p: i64,
        #[named_only] maxmem: Option<i64>,
        #[named_only] dklen: Option<i64>,
    ) -> Result<Bytes<'v>> {
        const MOST: i64 = i32::MAX as i64;
        let (allowed, len) = (maxmem.unwrap_or(0), dklen.unwrap_or(64));
        let complaint = match () {
            () if n < 2 || n & (n - 1) != 0 => Some("n must be a power of 2.".into()),
            () if !(0..=MOST).contains(&allowed) => Some(format!("maxmem must be positive and smaller than {MOST}")),
            () if !(1..=MOST).contains(&len) => Some(format!("dklen must be greater than 0 and smaller than {MOST}")),
            () if r < 1 || p < 1 => Some("r and p must be greater than 0".to_owned()),
            () => None,
        };
        complaint.map_or(Ok(()), |complaint| Err(cx.value_error(complaint)))?;
        let needed = (128 * r as u128).saturating_mul(n as u128 + p as u128 + 2);
        if needed > if allowed == 0 { DEFAULT_SCRYPT_MEMORY } else { allowed as u128 } {
            return Err(cx.value_error("memory limit exceeded"));
        }
        cx.reserve(needed as usize, 1)?;
        let (sha256, password, salt) = (Algorithm::find(cx, "sha256")?, password.detached(cx), salt.detached(cx));
        let mut lanes = pbkdf2(cx, sha256, &password, &salt, 1, (128 * r * p) as usize)?;
        lanes.chunks_mut(128 * r as usize).try_for_each(|lane| mix_lane(cx, lane, n as usize))?;
        pbkdf2(cx, sha256, &password, &lanes, 1, len as usize).map(|key| Bytes::new(cx, &key))
    }
}
