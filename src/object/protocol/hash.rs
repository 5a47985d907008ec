//! Hashing, and the equality of keys. Numbers hash to their value modulo 2^61 - 1, so that equal
//! numbers of any type agree. No hash is -1.

use dashu_base::UnsignedAbs;

use super::operator::is_primitive;
use crate::object::*;

const MODULUS: u64 = (1 << 61) - 1;

#[inline(always)]
fn signed(magnitude: u64, is_negative: bool) -> i64 {
    if is_negative { (-(magnitude as i64)).min(-2 * i64::from(magnitude != 0)) } else { magnitude as i64 }
}

fn hash_float(float: f64) -> i64 {
    if !float.is_finite() {
        return if float.is_nan() { 0 } else { signed(314_159, float < 0.0) };
    }
    // Multiplying by a power of two, modulo 2^61 - 1, is a rotation of 61 bits.
    let (fraction, exponent) = (float.to_bits() & ((1 << 52) - 1), (float.to_bits() >> 52 & 0x7ff) as i32);
    let (mantissa, turn) = (fraction | u64::from(exponent != 0) << 52, (exponent.max(1) - 1075).rem_euclid(61));
    signed(mantissa << turn & MODULUS | mantissa >> (61 - turn), float < 0.0)
}

fn hash_wide(int: i128) -> i64 {
    let (magnitude, modulus) = (int.unsigned_abs(), u128::from(MODULUS));
    let folded = (magnitude & modulus) + (magnitude >> 61 & modulus) + (magnitude >> 122);
    signed(folded as u64 % MODULUS, int < 0)
}

/// The xxHash rounds that CPython gives a tuple, since the order of a set of tuples shows them.
struct TupleHasher(u64);

impl TupleHasher {
    const PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
    const START: Self = Self(Self::PRIMES[2]);

    #[inline(always)]
    fn add(self, hash: i64) -> Self {
        Self(
            self.0
                .wrapping_add((hash as u64).wrapping_mul(Self::PRIMES[1]))
                .rotate_left(31)
                .wrapping_mul(Self::PRIMES[0]),
        )
    }

    #[inline(always)]
    fn finish(self, len: usize) -> i64 {
        match self.0.wrapping_add(len as u64 ^ Self::PRIMES[2] ^ 3_527_539) as i64 {
            -1 => 1_546_275_796,
            hash => hash,
        }
    }
}

/// The hash of a small integer, or of a string that has been hashed before. It makes no call.
#[inline(always)]
pub(crate) fn plain_hash(value: Value) -> Option<i64> {
    match value.as_small_int() {
        Some(int) => Some(int - i64::from(int == -1)),
        None => Some(Str::exact(value)?.sizes().hash.get().into()).filter(|&hash| hash != 0),
    }
}

#[inline(always)]
fn atom_hash(value: Value) -> Option<i64> {
    plain_hash(value).or_else(|| Str::exact(value).map(Str::hash)).or_else(|| match value.shape() {
        ShapeId::TYPE | ShapeId::NONE_TYPE => Some(Context::identity_hash(value)),
        ShapeId::BOOL => Some(value.is(Value::TRUE).into()),
        ShapeId::FLOAT => value.as_float().map(hash_float),
        ShapeId::INT => value.as_i128().map(hash_wide),
        _ => few_bytes(value).map(Bytes::hash),
    })
}

#[inline(always)]
fn few_bytes(value: Value<'_>) -> Option<&[u8]> {
    Bytes::exact(value).map(Bytes::bytes).filter(|bytes| bytes.len() <= 64)
}

/// The hash of none, a boolean, a number of at most 128 bits, a string, a few bytes, a plain class, a tuple that knows it, or a short
/// tuple of those. It cannot fail or poll.
#[inline]
pub(crate) fn flat_hash(value: Value) -> Option<i64> {
    let Some(tuple) = Tuple::exact(value) else { return atom_hash(value) };
    tuple.known_hash().or_else(|| {
        let items = Some(tuple.items()).filter(|items| items.len() <= 8)?;
        let item_hash = |item| atom_hash(item).or_else(|| Tuple::exact(item)?.known_hash());
        let hasher = items.iter().try_fold(TupleHasher::START, |hasher, &item| Some(hasher.add(item_hash(item)?)))?;
        Some(hasher.finish(items.len())).inspect(|&hash| _ = tuple.keep_hash(hash))
    })
}

/// Whether two values are one object or equal, where that is cheap to tell.
#[inline]
pub(crate) fn plain_equal(left: Value, right: Value) -> Option<bool> {
    if left.is(right) {
        return Some(true);
    }
    match (Tuple::exact(left), Tuple::exact(right)) {
        (Some(left), Some(right)) if left.items().len() == right.items().len() && left.items().len() <= 8 => {
            let mut answers = left.items().iter().zip(right.items()).map(|(&left, &right)| atoms_equal(left, right));
            answers.find(|answer| *answer != Some(true)).unwrap_or(Some(true))
        }
        _ => atoms_equal(left, right),
    }
}

#[inline(always)]
pub(super) fn atoms_equal(left: Value, right: Value) -> Option<bool> {
    if left.is(right) {
        return Some(true);
    }
    match (Str::exact(left), Str::exact(right)) {
        (Some(left), Some(right)) => Some(same_bytes(left.text().as_bytes(), right.text().as_bytes())),
        _ if left.as_small_int().and(right.as_small_int()).is_some() => Some(false),
        _ if let (Some(left), Some(right)) = (left.as_float(), right.as_float()) => Some(left == right),
        _ if let (Some(left), Some(right)) = (left.as_i128(), right.as_i128()) => Some(left == right),
        _ if left.shape() == ShapeId::TYPE && right.shape() == ShapeId::TYPE => Some(false),
        _ => Some(same_bytes(few_bytes(left)?, few_bytes(right)?)),
    }
}

impl Context<'_> {
    /// The hash of an object that is equal only to itself.
    pub fn identity_hash(value: Value) -> i64 {
        if value.is_none() {
            // CPython's constant, which shows in the order of a set.
            return 0xfca8_6420;
        }
        (value.bits() >> if value.is_object() { 20 } else { 1 }) as i64
    }

    /// The hash of a primitive number, string, tuple or immutable sequence of bytes.
    pub fn primitive_hash(&mut self, value: Value) -> Result<Option<i64>> {
        Ok(Some(if let Some(string) = Str::exact(value) {
            string.hash()
        } else if let Some(tuple) = Tuple::exact(value) {
            self.hash_tuple(tuple)?
        } else if let Some(float) = value.as_float() {
            hash_float(float)
        } else if let Some(int) = Int::of(value).filter(|_| is_primitive(value)) {
            int.to_i128().map(hash_wide).unwrap_or_else(|| {
                self.spend(size_of_val(int.to_big().as_sign_words().1));
                signed((&*int.to_big()).unsigned_abs() % MODULUS, int.is_negative())
            })
        } else if let Some(bytes) = Bytes::exact(value) {
            self.spend(bytes.bytes().len());
            Bytes::hash(bytes.bytes())
        } else {
            return Ok(None);
        }))
    }

    /// A tuple keeps its hash, as in CPython. So parts that are shared are hashed once, and need no poll.
    #[inline(always)]
    fn hash_tuple(&mut self, tuple: Tuple) -> Result<i64> {
        tuple.known_hash().map_or_else(|| self.hash_items(tuple), Ok)
    }

    fn hash_items(&mut self, tuple: Tuple) -> Result<i64> {
        self.check_depth()?;
        let mut hasher = TupleHasher::START;
        for &item in tuple.items() {
            hasher = hasher.add(self.hash(item)?);
        }
        self.spend(tuple.items().len());
        let hash = hasher.finish(tuple.items().len());
        if tuple.keep_hash(hash) { Ok(hash) } else { self.poll().map(|()| hash) }
    }

    /// `hash(value)`.
    #[inline]
    pub fn hash(&mut self, value: Value) -> Result<i64> {
        match plain_hash(value) {
            Some(hash) => Ok(hash),
            None => self.hash_object(value),
        }
    }

    fn hash_object(&mut self, value: Value) -> Result<i64> {
        match self.plain_tuple(value) {
            Some(tuple) => self.hash_tuple(tuple),
            None => atom_hash(value).map_or_else(|| self.scope(|cx| cx.compute_hash(value)), Ok),
        }
    }

    fn compute_hash(&mut self, value: Value) -> Result<i64> {
        if let Some(hash) = self.primitive_hash(value)? {
            return Ok(hash);
        }
        let Some(method) = self.overridden(value, Special::Hash) else { return Ok(Self::identity_hash(value)) };
        if method.is_none() {
            return Err(self.type_error(format!("unhashable type: '{}'", self.type_name(value))));
        }
        let step = self.start_member(method, value, Args::new(&[]))?;
        let hash =
            Int::of(self.finish(step)?).ok_or_else(|| self.type_error("__hash__ method should return an integer"))?;
        hash.to_i64().map_or_else(|| self.hash(*hash), |hash| Ok(hash - i64::from(hash == -1)))
    }

    /// [`Context::hash`], with a `TypeError` that says what the value was to be used as.
    #[inline]
    pub fn hash_key(&mut self, key: Value, role: &str) -> Result<i64> {
        self.hash(key).map_err(|thrown| self.explain_unhashable(thrown, key, role))
    }

    #[cold]
    fn explain_unhashable(&mut self, thrown: Thrown, key: Value, role: &str) -> Thrown {
        let error = match self.catch(thrown, &classes::TYPE_ERROR) {
            Ok(error) => error,
            Err(other) => return other,
        };
        match error.arguments(self).items() {
            [reason]
                if let Some(reason) = Str::exact(*reason)
                    && self.class_of(*error).definition(self).is_some() =>
            {
                self.type_error(format!("cannot use '{}' as a {role} ({reason})", self.type_name(key)))
            }
            _ => self.reraise(error),
        }
    }
}
