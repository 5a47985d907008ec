//! The iterators over the core's containers. A cursor's shape says what it walks.

use crate::object::*;

pub(crate) struct CursorBody {
    /// The container, or none once it is exhausted.
    pub source: Raw,
    /// The next index, byte offset or number.
    pub position: i64,
    /// For a range, the number to stop at. For a dict or a set, the size that it must keep.
    pub limit: i64,
    pub step: i64,
}

impl Body for CursorBody {
    const GROWS: bool = false;

    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark(self.source);
    }
}

handle! {
    /// An iterator that runs no guest code.
    Cursor(CursorBody) = "iterator"
}

/// What a cursor over a dict gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DictPart {
    /// Each key.
    Keys,
    /// Each value.
    Values,
    /// A tuple of each key and its value.
    Items,
}

impl CursorBody {
    #[inline(always)]
    pub fn over(source: Value, limit: usize) -> Self {
        Self { source: source.raw(), position: 0, limit: limit as i64, step: 1 }
    }

    #[inline(always)]
    pub fn counting((start, step, len): (i64, i64, i64)) -> Self {
        Self { source: Value::NONE, position: start, limit: start + len * step, step }
    }
}

impl<'v> Cursor<'v> {
    fn new(cx: &Context<'v>, shape: ShapeId, body: CursorBody) -> Self {
        Self(cx.pin(cx.allocate(shape, body)))
    }

    /// [`Cursor::over`] for fast paths. The result is not rooted.
    #[inline(always)]
    pub(crate) fn try_over(cx: &Context, shape: ShapeId, source: Value, size: usize) -> Option<Raw> {
        cx.try_allocate(shape, 0, 0, || CursorBody::over(source, size))
    }

    /// The same for the parts of a [small](Range::small) range.
    #[inline(always)]
    pub(crate) fn try_counting(cx: &Context, range: (i64, i64, i64)) -> Option<Raw> {
        cx.try_allocate(ShapeId::RANGE_CURSOR, 0, 0, || CursorBody::counting(range))
    }

    /// A cursor over a plain list, tuple, string, dict, set, sequence of bytes or [small](Range::small) range.
    pub fn over(cx: &Context<'v>, source: Value) -> Option<Self> {
        let (shape, size) = match source.kind() {
            Kind::List => (ShapeId::LIST_CURSOR, 0),
            Kind::Tuple => (ShapeId::TUPLE_CURSOR, 0),
            Kind::Str => (ShapeId::STR_CURSOR, 0),
            Kind::Bytes => (ShapeId::BYTES_CURSOR, 0),
            Kind::ByteArray => (ShapeId::BYTE_ARRAY_CURSOR, 0),
            Kind::Dict => (ShapeId::KEY_CURSOR, Dict::exact(source)?.len(cx)),
            Kind::Set => (ShapeId::SET_CURSOR, Set::exact(source)?.len(cx)),
            _ => {
                return Some(Self::new(
                    cx,
                    ShapeId::RANGE_CURSOR,
                    CursorBody::counting(Range::exact(source)?.small(cx)?),
                ));
            }
        };
        Some(Self::new(cx, shape, CursorBody::over(source, size)))
    }

    /// A cursor that counts up or down from one small integer to another, both included.
    #[inline]
    pub fn between(cx: &Context<'v>, first: Value, last: Value) -> Option<Self> {
        let (first, last) = (first.as_small_int()?, last.as_small_int()?);
        let step = if last < first { -1 } else { 1 };
        Some(Self::new(cx, ShapeId::RANGE_CURSOR, CursorBody::counting((first, step, (last - first).abs() + 1))))
    }

    /// A cursor over a dict, from either end.
    pub fn over_dict(cx: &Context<'v>, dict: Dict, part: DictPart, reversed: bool) -> Self {
        let mut body = CursorBody::over(*dict, dict.len(cx));
        if reversed {
            (body.position, body.step) = (dict.body(cx).entries.len() as i64 - 1, -1);
        }
        Self::new(cx, [ShapeId::KEY_CURSOR, ShapeId::VALUE_CURSOR, ShapeId::ITEM_CURSOR][part as usize], body)
    }

    /// A cursor over a list, from its end.
    pub fn over_reversed(cx: &Context<'v>, list: List) -> Self {
        let body = CursorBody { source: list.raw(), position: list.len(cx) as i64 - 1, limit: 0, step: -1 };
        Self::new(cx, ShapeId::REVERSED_LIST_CURSOR, body)
    }

    /// The next item.
    #[inline]
    pub fn next<'w>(self, cx: &mut Context<'w>) -> Result<Option<Value<'w>>> {
        let CursorBody { source, position, step, .. } = *self.body(cx);
        let Some(item) = List::exact(source).and_then(|list| list.get(cx, position as usize)) else {
            return self.next_of_any(cx);
        };
        self.body_mut(cx).position += step;
        Ok(Some(item))
    }

    fn next_of_any<'w>(self, cx: &mut Context<'w>) -> Result<Option<Value<'w>>> {
        let CursorBody { source, position, limit, step } = *self.body(cx);
        let index = position as usize;
        let byte = |bytes: &[u8]| bytes.get(index).map(|&byte| Value::int(byte.into()));
        let (item, position) = if self.shape() == ShapeId::RANGE_CURSOR {
            if position == limit { (None, limit) } else { (Some(Value::truncated_int(position)), position + step) }
        } else if let Some(list) = List::exact(source) {
            (list.get(cx, index), position + step)
        } else if let Some(tuple) = Tuple::exact(source) {
            (tuple.items().get(index).map(|&item| cx.pin(item)), position + 1)
        } else if let Some(string) = Str::exact(source) {
            let mut points = string.text().slice(index..).code_points();
            (points.next().map(|point| *cx.character(point)), (string.text().len() - points.rest().len()) as i64)
        } else if let Some(dict) = Dict::exact(source) {
            self.check_size(cx, dict.len(cx), "dictionary changed size during iteration")?;
            self.next_of_dict(cx, dict)
        } else if let Some(set) = Set::exact(source) {
            self.check_size(cx, set.len(cx), "Set changed size during iteration")?;
            let mut index = index;
            (set.next_entry(cx, &mut index).map(|(key, _)| key), index as i64)
        } else if let Some(bytes) = Bytes::exact(source) {
            (byte(bytes.bytes()), position + 1)
        } else {
            (ByteArray::exact(source).and_then(|array| byte(array.bytes(cx))), position + 1)
        };
        let body = self.body_mut(cx);
        body.position = position;
        if item.is_none() {
            body.source = Value::NONE;
        }
        Ok(item)
    }

    fn check_size(self, cx: &Context, size: usize, message: &str) -> Result<()> {
        if size as i64 == self.body(cx).limit { Ok(()) } else { Err(cx.error(&classes::RUNTIME_ERROR, message)) }
    }

    fn next_of_dict<'w>(self, cx: &Context<'w>, dict: Dict) -> (Option<Value<'w>>, i64) {
        let (table, CursorBody { position, step, .. }) = (dict.body(cx), self.body(cx));
        let found = match step {
            1 => table.next_live(*position as usize),
            _ => table.entries.iter().take((position + 1) as usize).rposition(|entry| !entry.key.is(Value::UNBOUND)),
        };
        let Some(found) = found else { return (None, 0) };
        let entry = table.entries[found];
        let item = match self.shape() {
            ShapeId::KEY_CURSOR => cx.pin(entry.key),
            ShapeId::VALUE_CURSOR => cx.pin(entry.value),
            _ => *Tuple::new(cx, &[entry.key, entry.value]),
        };
        (Some(item), found as i64 + step)
    }

    /// A cursor that stands where this one does.
    pub fn fork<'w>(self, cx: &Context<'w>) -> Cursor<'w> {
        Cursor::new(cx, self.shape(), CursorBody { ..*self.body(cx) })
    }

    /// The container, unless it is a range or has been exhausted.
    pub fn source<'w>(self, cx: &Context<'w>) -> Option<Value<'w>> {
        cx.pin(self.body(cx).source).some()
    }

    /// The numbers that are left, if it counts through a range.
    pub fn rest_of_range<'w>(self, cx: &Context<'w>) -> Option<Range<'w>> {
        let CursorBody { position, limit, step, .. } = *self.body(cx);
        let counts = self.shape() == ShapeId::RANGE_CURSOR;
        counts.then(|| Range::new(cx, cx.int(position), cx.int(limit), cx.int(step)).ok())?
    }

    /// The index of the next item of a sequence.
    pub fn index(self, cx: &Context) -> i64 {
        let CursorBody { source, position, .. } = *self.body(cx);
        match Str::exact(source) {
            Some(string) if !string.is_ascii() => {
                cx.spend(position as usize);
                string.text().slice(..position as usize).count() as i64
            }
            _ => position,
        }
    }

    /// Moves to an index of a sequence, or that far on in a range, as far as there are items.
    pub fn seek(self, cx: &mut Context, index: i64) {
        let CursorBody { source, position, step, .. } = *self.body(cx);
        let len = cx.primitive_len(source).unwrap_or(0) as i64;
        self.body_mut(cx).position = match source.kind() {
            _ if self.shape() == ShapeId::RANGE_CURSOR => position + index.clamp(0, self.remaining(cx) as i64) * step,
            Kind::Dict | Kind::Set => position,
            Kind::Str => Str::from_slot(source).offset_of(index.max(0) as usize) as i64,
            _ if step < 0 => index.clamp(-1, len - 1),
            _ => index.clamp(0, len),
        };
    }

    /// How many items are left. Partway through a dict, a set or a string, it takes linear time.
    pub fn remaining(self, cx: &Context) -> usize {
        let CursorBody { source, position, limit, step } = *self.body(cx);
        let len = cx.primitive_len(source).unwrap_or(0) as i64;
        let count_live = |keys: &mut dyn ExactSizeIterator<Item = Raw>| {
            cx.spend(keys.len());
            keys.filter(|key| !key.is(Value::UNBOUND)).count() as i64
        };
        let (skipped, taken) = if step > 0 { (position as usize, usize::MAX) } else { (0, (position + 1) as usize) };
        let left = match (Dict::exact(source), Set::exact(source)) {
            _ if self.shape() == ShapeId::RANGE_CURSOR => (limit - position) / step,
            (Some(_), _) | (_, Some(_)) if len != limit => 0,
            _ if position == 0 && step > 0 => len,
            (Some(dict), _) => count_live(&mut dict.body(cx).entries.iter().skip(skipped).take(taken).map(|it| it.key)),
            (_, Some(set)) => count_live(&mut set.body(cx).slots.iter().skip(skipped).map(|slot| slot.key)),
            _ if step < 0 => (position + 1) * i64::from(position < len),
            _ => len - self.index(cx),
        };
        left.max(0) as usize
    }
}
