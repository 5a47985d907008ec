//! The hash functions, behind one interface.

use heddle::*;
use sha2::digest::{ExtendableOutput, FixedOutput, Update};

/// A hash that is under way.
pub(super) trait Hasher: Send {
    fn absorb(&mut self, bytes: &[u8]);

    fn duplicate(&self) -> Box<dyn Hasher>;

    /// Fills a buffer, of the digest's size if it has one, with the digest so far.
    fn digest(&self, out: &mut [u8]);
}

#[derive(Clone, Default)]
struct Fixed<T>(T);

#[derive(Clone, Default)]
struct Extendable<T>(T);

macro_rules! hashers {
    ($([$($generics:tt)*] $type:ty: |$this:ident, $bytes:ident| $absorb:expr, |$out:ident| $digest:expr;)*) => {$(
        impl<$($generics)*> Hasher for $type {
            fn absorb(&mut self, $bytes: &[u8]) {
                let $this = self;
                $absorb;
            }

            fn duplicate(&self) -> Box<dyn Hasher> {
                Box::new(self.clone())
            }

            fn digest(&self, $out: &mut [u8]) {
                let $this = self;
                $digest;
            }
        }
    )*};
}

hashers! {
    [T: FixedOutput + Clone + Send + 'static] Fixed<T>:
        |this, bytes| Update::update(&mut this.0, bytes), |out| out.copy_from_slice(&this.0.clone().finalize_fixed());
    [T: ExtendableOutput + Clone + Send + 'static] Extendable<T>:
        |this, bytes| Update::update(&mut this.0, bytes), |out| this.0.clone().finalize_xof_into(out);
    [] blake2b_simd::State: |this, bytes| this.update(bytes), |out| out.copy_from_slice(this.finalize().as_bytes());
    [] blake2s_simd::State: |this, bytes| this.update(bytes), |out| out.copy_from_slice(this.finalize().as_bytes());
}

pub(super) struct Algorithm {
    pub name: &'static str,
    /// Zero if a digest may have any length.
    pub digest_size: usize,
    pub block_size: usize,
    pub start: fn() -> Box<dyn Hasher>,
}

const fn algorithm<T: Hasher + Default + 'static>(
    name: &'static str,
    digest_size: usize,
    block_size: usize,
) -> Algorithm {
    Algorithm { name, digest_size, block_size, start: || Box::new(T::default()) }
}

pub(super) static ALGORITHMS: &[Algorithm] = &[
    algorithm::<Fixed<md5::Md5>>("md5", 16, 64),
    algorithm::<Fixed<sha1::Sha1>>("sha1", 20, 64),
    algorithm::<Fixed<sha2::Sha224>>("sha224", 28, 64),
    algorithm::<Fixed<sha2::Sha256>>("sha256", 32, 64),
    algorithm::<Fixed<sha2::Sha384>>("sha384", 48, 128),
    algorithm::<Fixed<sha2::Sha512>>("sha512", 64, 128),
    algorithm::<Fixed<sha3::Sha3_224>>("sha3_224", 28, 144),
    algorithm::<Fixed<sha3::Sha3_256>>("sha3_256", 32, 136),
    algorithm::<Fixed<sha3::Sha3_384>>("sha3_384", 48, 104),
    algorithm::<Fixed<sha3::Sha3_512>>("sha3_512", 64, 72),
    algorithm::<Extendable<shake::Shake128>>("shake_128", 0, 168),
    algorithm::<Extendable<shake::Shake256>>("shake_256", 0, 136),
    algorithm::<blake2b_simd::State>("blake2b", 64, 128),
    algorithm::<blake2s_simd::State>("blake2s", 32, 64),
];

impl Algorithm {
    /// The algorithm with a name, in any case and with any dashes.
    pub fn find(cx: &Context, name: &str) -> Result<&'static Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
        }
        let found = ALGORITHMS.iter().find(|known| letters(known.name).eq(letters(name)));
        found.ok_or_else(|| cx.value_error(format!("unsupported hash type {name}")))
    }
}

/// Feeds bytes to a hasher, a piece at a time so that the limits hold.
pub(super) fn feed(cx: &Context, hasher: &mut dyn Hasher, bytes: &[u8]) -> Result<()> {
    cx.spend(bytes.len());
    for (index, piece) in bytes.chunks(1 << 20).enumerate() {
        if index > 0 {
            cx.check_time()?;
        }
        hasher.absorb(piece);
    }
    Ok(())
}
