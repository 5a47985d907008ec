//! The 8-byte value.
//!
//! The low 16 bits are the tag:
//!
//! | Tag | The other 48 bits |
//! |---|---|
//! | 0 | An integer. Tagged integers add, subtract and compare as they stand, overflow flag included |
//! | 1 | An object's address |
//! | 2 | A singleton's number |
//! | 7 and up | With the tag, a float's bits rotated left by 16, plus 7 |
//!
//! Tags 0 to 6 take the place of negative NaNs with a payload, which arithmetic never produces
//! from canonical operands. An 8-aligned raw address never has tag 1, so frames can hold them.

use std::fmt;
use std::marker::PhantomData;
use std::ptr::NonNull;

use super::Header;

const OBJECT_TAG: u64 = 1;
const SINGLETON_TAG: u64 = 2;
const FLOAT_BIAS: u64 = 7;

/// A guest value that stays alive for `'v`.
///
/// Either it is rooted in the scope of a `Context<'v>`, or `'v` borrows the context, which keeps
/// the collector from running. It is not `Send`, which keeps it from reaching another VM.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value<'v>(u64, PhantomData<(&'v (), *const ())>);

/// A value inside the heap or a frame, which the collector keeps alive by tracing.
pub(crate) type Raw = Value<'static>;

impl<'v> Value<'v> {
    /// The absent value.
    pub const NONE: Self = Self::singleton(2);
    /// The boolean false.
    pub const FALSE: Self = Self::singleton(0);
    /// The boolean true.
    pub const TRUE: Self = Self::singleton(1);
    /// What an operator method returns to decline its operands.
    pub const NOT_IMPLEMENTED: Self = Self::singleton(3);
    /// The `...` singleton.
    pub const ELLIPSIS: Self = Self::singleton(4);
    /// No value at all: an empty variable, or the end of an iterator. Never hand it to guest code.
    pub const UNBOUND: Self = Self::singleton(5);

    /// Stands for the result of a call that has been staged and not yet run.
    pub(crate) const STAGED: Self = Self::singleton(6);

    const fn singleton(number: u64) -> Self {
        Self::from_bits(number << 16 | SINGLETON_TAG)
    }

    /// Tag 1 may only be given to a live object's address.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    /// A number that no other live value has. It never changes.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A boolean.
    #[inline(always)]
    pub const fn bool(value: bool) -> Self {
        Self::singleton(value as u64)
    }

    /// An integer that is sure to need no allocation.
    #[inline(always)]
    pub const fn int(value: i32) -> Self {
        Self::truncated_int(value as i64)
    }

    /// An integer, if it fits in 48 bits.
    #[inline(always)]
    pub const fn small_int(value: i64) -> Option<Self> {
        if value << 16 >> 16 == value { Some(Self::truncated_int(value)) } else { None }
    }

    /// The low 48 bits of an integer.
    #[inline(always)]
    pub(crate) const fn truncated_int(value: i64) -> Self {
        Self::from_bits((value << 16) as u64)
    }

    /// A float. A NaN keeps its sign and loses its payload.
    #[inline(always)]
    pub const fn float(value: f64) -> Self {
        Self::computed_float(if value.is_nan() { f64::NAN.copysign(value) } else { value })
    }

    /// A float that the processor computed from the floats of values, so that it has no payload.
    #[inline(always)]
    pub(crate) const fn computed_float(value: f64) -> Self {
        Self::from_bits(value.to_bits().rotate_left(16).wrapping_add(FLOAT_BIAS))
    }

    #[inline(always)]
    pub(crate) fn from_object<T>(object: NonNull<T>) -> Self {
        Self::from_bits((object.as_ptr().expose_provenance() as u64) << 16 | OBJECT_TAG)
    }

    /// Whether the two are one object.
    #[inline(always)]
    pub const fn is(self, other: Value<'_>) -> bool {
        self.0 == other.0
    }

    /// Whether this is [`Value::NONE`].
    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.is(Self::NONE)
    }

    /// This value, unless it is [`Value::NONE`].
    #[inline(always)]
    pub const fn some(self) -> Option<Self> {
        if self.is_none() { None } else { Some(self) }
    }

    /// This value, unless it is [`Value::UNBOUND`].
    #[inline(always)]
    pub const fn bound(self) -> Option<Self> {
        if self.is(Self::UNBOUND) { None } else { Some(self) }
    }

    /// The boolean, if this is one.
    #[inline(always)]
    pub const fn as_bool(self) -> Option<bool> {
        if self.0 & !(1 << 16) == SINGLETON_TAG { Some(self.is(Self::TRUE)) } else { None }
    }

    /// The integer, if this is a plain one of at most 48 bits.
    #[inline(always)]
    pub const fn as_small_int(self) -> Option<i64> {
        if self.0 as u16 == 0 { Some(self.0 as i64 >> 16) } else { None }
    }

    /// The float, if this is a plain one.
    #[inline(always)]
    pub const fn as_float(self) -> Option<f64> {
        if self.0 as u16 >= FLOAT_BIAS as u16 { Some(self.assume_float()) } else { None }
    }

    /// The number, if this is a plain float or a small integer, which a float holds exactly.
    #[inline(always)]
    pub fn as_real(self) -> Option<f64> {
        self.as_float().or_else(|| Some(self.as_small_int()? as f64))
    }

    #[inline(always)]
    pub(crate) const fn assume_float(self) -> f64 {
        f64::from_bits(self.0.wrapping_sub(FLOAT_BIAS).rotate_right(16))
    }

    #[inline(always)]
    pub(crate) const fn is_object(self) -> bool {
        self.0 as u16 == OBJECT_TAG as u16
    }

    /// The address, which means something only if this is an object.
    #[inline(always)]
    pub(crate) fn address<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut((self.0 >> 16) as usize)
    }

    #[inline(always)]
    pub(crate) fn header(self) -> Option<&'v Header> {
        // SAFETY: tag 1 marks a live object, and each begins with a header.
        self.is_object().then(|| unsafe {
            std::hint::assert_unchecked(self.0 >> 16 != 0);
            &*self.address()
        })
    }

    /// Drops the lifetime. The caller puts the value where the collector finds it, or is done with
    /// it, before the next safepoint.
    #[inline(always)]
    pub(crate) const fn raw(self) -> Raw {
        Value::from_bits(self.0)
    }

    /// [`Value::raw`] for a slice.
    #[inline(always)]
    pub(crate) fn raw_slice<'a>(values: &'a [Value<'_>]) -> &'a [Raw] {
        // SAFETY: the types differ only in a phantom lifetime.
        unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), values.len()) }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SINGLETONS: [&str; 7] = ["false", "true", "none", "not-implemented", "...", "unbound", "staged"];
        match (self.as_small_int(), self.as_float()) {
            (Some(int), _) => write!(f, "{int}"),
            (_, Some(float)) => write!(f, "{float:?}"),
            _ if self.is_object() => write!(f, "<object {:p}>", self.address::<Header>()),
            _ => f.write_str(SINGLETONS[(self.0 >> 16) as usize]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_integers_stop_at_48_bits() {
        for fits in [0, -1, (1 << 47) - 1, -(1 << 47)] {
            assert_eq!(Value::small_int(fits).and_then(Value::as_small_int), Some(fits));
        }
        assert!(Value::small_int(1 << 47).is_none() && Value::small_int(-(1 << 47) - 1).is_none());
    }

    #[test]
    fn no_float_reads_as_another_type() {
        for high in 0..=u64::from(u16::MAX) {
            let float = f64::from_bits(high << 48 | 0x1234);
            let back = Value::float(float).as_float().expect("a float");
            assert!(back.to_bits() == float.to_bits() || (float.is_nan() && back.is_nan()));
        }
    }
}
