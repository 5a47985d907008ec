//! Drawing integers, from the generator or from what a subclass puts in its place.

use dashu_int::UBig;
use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::{GENERATOR, Generator};

/// Where a class gets its integers from: the method that it overrides nearest to itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Twister,
    Below,
    Bits,
    Floats,
}

impl Source {
    pub const ALL: [Self; 4] = [Self::Twister, Self::Below, Self::Bits, Self::Floats];

    pub fn of(cx: &Context, class: Class) -> Self {
        let methods = [("_randbelow", Self::Below), ("getrandbits", Self::Bits), ("random", Self::Floats)];
        let overridden = |class: Class| methods.iter().find(|(name, _)| class.own_member(cx, cx.name(name)).is_some());
        let mut subclasses = class.ancestry(cx).take_while(|class| class.definition(cx) != Some(&GENERATOR));
        subclasses.find_map(overridden).map_or(Self::Twister, |&(_, source)| source)
    }
}

impl Generator<'_> {
    pub(super) fn own_bits<'w>(self, cx: &mut Context<'w>, count: usize) -> Result<Int<'w>> {
        let twister = self.twister(cx);
        if count <= 64 {
            let bits = twister.get_mut(cx).bits(count as u32);
            return Ok(cx.int(bits));
        }
        cx.reserve(count / 8, 2)?;
        let mut bytes = Vec::with_capacity(count / 8 + 8);
        for done in (0..count).step_by(64) {
            cx.poll()?;
            bytes.extend(twister.get_mut(cx).bits((count - done).min(64) as u32).to_le_bytes());
        }
        Ok(cx.big_int(UBig::from_le_bytes(&bytes).into()))
    }

    /// An integer from `start` up to `stop`, if there is one. Both are plain integers.
    #[inline]
    pub(super) fn between<'w>(self, cx: &mut Context<'w>, start: Value, stop: Value) -> Result<Option<Value<'w>>> {
        let width = Int::from_slot(cx.binary(BinaryOp::Sub, stop, start)?);
        if width.saturate() <= 0 {
            return Ok(None);
        }
        let offset = self.below(cx, width)?;
        cx.binary(BinaryOp::Add, start, offset).map(Some)
    }

    /// An integer from zero up to a positive bound.
    #[inline]
    pub(super) fn below<'w>(self, cx: &mut Context<'w>, bound: Int) -> Result<Value<'w>> {
        match Source::ALL[self.source(cx)] {
            Source::Below => cx.call_method(*self, "_randbelow", &[*bound]),
            _ => self.below_unless_overridden(cx, bound),
        }
    }

    /// Draws as many bits as the bound has until they fall below it.
    pub(super) fn below_unless_overridden<'w>(self, cx: &mut Context<'w>, bound: Int) -> Result<Value<'w>> {
        let source = Source::ALL[self.source(cx)];
        if let (Source::Twister, Some(bound)) = (source, bound.to_i64()) {
            let twister = self.twister(cx);
            loop {
                match twister.get_mut(cx).bits(bound.ilog2() + 1) {
                    drawn if drawn < bound.unsigned_abs() => return Ok(*cx.int(drawn)),
                    _ => cx.poll()?,
                }
            }
        } else if source == Source::Floats {
            return self.below_by_floats(cx, bound);
        }
        let (count, drawn) = (big::bits(&bound.to_big()), cx.root(Value::NONE));
        let draw = |cx: &mut Context| {
            let bits = match source {
                Source::Twister => *self.own_bits(cx, count)?,
                _ => cx.call_method(*self, "getrandbits", &[*cx.int(count as u64)])?,
            };
            drawn.set(cx, bits);
            cx.compare(CompareOp::Ge, bits, *bound)
        };
        while cx.scope(|cx| draw(cx))? {
            cx.poll()?;
        }
        Ok(drawn.get(cx))
    }

    /// Rejects the floats past the last whole multiple of the bound, which would favour low results.
    fn below_by_floats<'w>(self, cx: &mut Context<'w>, bound: Int) -> Result<Value<'w>> {
        const FLOATS: i64 = 1 << f64::MANTISSA_DIGITS;
        let draw =
            |cx: &mut Context| cx.scope(|cx| cx.call_method(*self, "random", &[]).and_then(|float| cx.real(float)));
        let Some(bound) = bound.to_i64().filter(|&bound| bound < FLOATS) else {
            let scaled = draw(cx)? * cx.int_to_float(bound)?;
            return super::super::float_to_int(cx, scaled.floor()).map(|int| *int);
        };
        loop {
            cx.poll()?;
            let scaled = (draw(cx)? * FLOATS as f64).floor() as i64;
            if scaled < FLOATS - FLOATS % bound {
                return Ok(*cx.int(scaled.rem_euclid(bound)));
            }
        }
    }
}
