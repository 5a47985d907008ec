//! Turning any value into a truth, a length, an integer or a float.

use crate::object::*;

impl<'v> Context<'v> {
    /// The length of a primitive container. A range must be [small](Range::small).
    #[inline(always)]
    pub fn primitive_len(&self, value: Value) -> Option<usize> {
        // SAFETY: each arm has checked the kind.
        Some(unsafe {
            match value.kind() {
                Kind::List => List::assume(value).len(self),
                Kind::Str => Str::assume(value).count(),
                Kind::Tuple => Tuple::assume(value).items().len(),
                Kind::Dict => Dict::assume(value).len(self),
                Kind::Set => Set::assume(value).body(self).live as usize,
                Kind::Bytes => Bytes::assume(value).bytes().len(),
                Kind::ByteArray => ByteArray::assume(value).bytes(self).len(),
                Kind::Range => Range::assume(value).small(self)?.2 as usize,
                _ => return None,
            }
        })
    }

    /// Starts `len(value)`, which gives an integer from 0 to `i64::MAX`.
    pub fn start_len(&mut self, value: Value) -> Result<Step<'v>> {
        if let Some(len) = self.primitive_len(self.stand_in(value, Special::Len)) {
            return len.into_step(self);
        }
        let step = self.start_special(value, Special::Len, &[])?;
        let step =
            step.ok_or_else(|| self.type_error(format!("object of type '{}' has no len()", self.type_name(value))));
        step.then(self, &[], |cx, len, _| match cx.index(len?)? {
            len if len.is_negative() => Err(cx.value_error("__len__() should return >= 0")),
            len => cx.index_i64(*len).into_step(cx),
        })
    }

    /// `len(value)`.
    pub fn len(&mut self, value: Value) -> Result<usize> {
        let step = self.start_len(value)?;
        self.finish(step).map(usize::from_slot)
    }

    #[inline(always)]
    pub(crate) fn primitive_truth(&self, value: Value) -> Option<bool> {
        if value.is_object() {
            return self.primitive_len(value).map(|len| len > 0);
        }
        let is_false =
            value.is(Value::FALSE) || value.is_none() || value.is(Value::int(0)) || value.as_float() == Some(0.0);
        (!value.is(Value::NOT_IMPLEMENTED)).then_some(!is_false)
    }

    /// Starts `bool(value)`.
    pub fn start_truth(&mut self, value: Value) -> Result<Step<'v>> {
        if let Some(truth) = self.primitive_truth(value) {
            return truth.into_step(self);
        }
        if let Some(step) = self.start_special(value, Special::Bool, &[])? {
            return Ok(step).then(self, &[], |cx, truth, _| match truth? {
                truth if truth.as_bool().is_some() => Ok(Step::done(truth)),
                other => Err(cx.type_error(format!("__bool__ should return bool, returned {}", cx.type_name(other)))),
            });
        }
        match self.lookup_special(value, Special::Len) {
            Some(_) => self.start_len(value).then(self, &[], |cx, len, _| (!len?.is(Value::int(0))).into_step(cx)),
            None => Ok(Step::done(Value::TRUE)),
        }
    }

    /// `bool(value)`.
    #[inline]
    pub fn is_true(&mut self, value: Value) -> Result<bool> {
        value.as_bool().map_or_else(|| self.scope(|cx| cx.ask_truth(value)), Ok)
    }

    fn ask_truth(&mut self, value: Value) -> Result<bool> {
        let step = self.start_truth(value)?;
        Ok(self.finish(step)?.is(Value::TRUE))
    }

    /// The integer that a value stands for, if it is one or has `__index__`.
    #[inline]
    pub fn try_index(&mut self, value: Value) -> Result<Option<Int<'v>>> {
        if let Some(int) = Int::of(self.pin(value)) {
            return Ok(Some(int));
        }
        let Some(result) = self.call_special(value, Special::Index, &[])? else { return Ok(None) };
        let refusal = || self.type_error(format!("__index__ returned non-int (type {})", self.type_name(result)));
        Int::of(result).ok_or_else(refusal).map(Some)
    }

    /// The integer that a value stands for.
    #[inline]
    pub fn index(&mut self, value: Value) -> Result<Int<'v>> {
        self.try_index(value)?.ok_or_else(|| {
            self.type_error(format!("'{}' object cannot be interpreted as an integer", self.type_name(value)))
        })
    }

    /// [`Context::index`], which has to fit 64 bits.
    #[inline]
    pub fn index_i64(&mut self, value: Value) -> Result<i64> {
        match value.as_small_int() {
            Some(small) => Ok(small),
            None => self
                .index(value)?
                .to_i64()
                .ok_or_else(|| self.error(&classes::OVERFLOW_ERROR, "cannot fit 'int' into an index-sized integer")),
        }
    }

    /// The float that a value stands for, if it is a real number or has `__float__` or `__index__`.
    pub fn try_real(&mut self, value: Value) -> Result<Option<f64>> {
        if let Some(float) = value.as_real().or(value.payload().as_float()) {
            return Ok(Some(float));
        }
        if Int::exact(value).is_none()
            && let Some(result) = self.call_special(value, Special::Float, &[])?
        {
            let (class, found) = (self.type_name(value), self.type_name(result));
            let refusal = || self.type_error(format!("{class}.__float__ returned non-float (type {found})"));
            return result.payload().as_float().ok_or_else(refusal).map(Some);
        }
        self.try_index(value)?.map(|int| self.int_to_float(int)).transpose()
    }

    /// The float that a value stands for.
    #[inline]
    pub fn real(&mut self, value: Value) -> Result<f64> {
        match value.as_float() {
            Some(float) => Ok(float),
            None => self
                .try_real(value)?
                .ok_or_else(|| self.type_error(format!("must be real number, not {}", self.type_name(value)))),
        }
    }
}
