//! The Mersenne Twister, MT19937. `getstate` shows its words, which no crate's generator does.

use heddle::Opaque;

pub(super) const WORDS: usize = 624;
/// How far ahead the word lies that each new one is mixed with.
const REACH: usize = 397;

pub(super) struct Twister {
    pub words: [u32; WORDS],
    /// How many of the words have been used.
    pub position: usize,
}

impl Opaque for Twister {}

fn fold(word: u32) -> u32 {
    word ^ word >> 30
}

impl Twister {
    /// The generator for a key of at least one word.
    pub fn new(key: &[u32]) -> Self {
        let mut words = [19_650_218_u32; WORDS];
        for index in 1..WORDS {
            words[index] = fold(words[index - 1]).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        let mut index = 1;
        let mut stir = |factor: u32, addend: &dyn Fn(u32) -> u32| {
            words[index] =
                (words[index] ^ fold(words[index - 1]).wrapping_mul(factor)).wrapping_add(addend(index as u32));
            index += 1;
            if index == WORDS {
                (words[0], index) = (words[WORDS - 1], 1);
            }
        };
        for (place, word) in (0..).zip(key).cycle().take(key.len().max(WORDS)) {
            stir(1_664_525, &|_| word.wrapping_add(place));
        }
        for _ in 1..WORDS {
            stir(1_566_083_941, &u32::wrapping_neg);
        }
        words[0] = 1 << 31;
        Self { words, position: WORDS }
    }

    #[cold]
    fn refill(&mut self) {
        let wrap = |index: usize| if index < WORDS { index } else { index - WORDS };
        for index in 0..WORDS {
            let joined = self.words[index] & 1 << 31 | self.words[wrap(index + 1)] & u32::MAX >> 1;
            self.words[index] = self.words[wrap(index + REACH)] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        }
        self.position = 0;
    }

    #[inline]
    fn word(&mut self) -> u32 {
        if self.position >= WORDS {
            self.refill();
        }
        let mut word = self.words[self.position];
        self.position += 1;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    /// Up to 64 bits. The first word is the low one, and a partial word gives its high bits.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        match count {
            0 => 0,
            1..=32 => (self.word() >> (32 - count)).into(),
            _ => u64::from(self.word()) | u64::from(self.word() >> (64 - count)) << 32,
        }
    }

    /// A multiple of 2^-53 from zero up to one.
    #[inline]
    pub fn float(&mut self) -> f64 {
        (self.bits(27) << 26 | self.bits(26)) as f64 / (1_u64 << 53) as f64
    }
}
