//! What the primitive sequences share: lists, tuples, strings and sequences of bytes.

use crate::bytecode::BinaryOp;
use crate::object::*;
use crate::text::TextBuf;

/// The items of what is known to be a plain list or tuple.
#[inline(always)]
pub(super) fn items_of<'a>(cx: &'a Context, sequence: Value<'a>) -> &'a [Value<'a>] {
    cx.stored_items(sequence).unwrap_or_default()
}

/// The bytes of a plain string or sequence of bytes.
#[inline(always)]
pub(super) fn bytes_of<'a>(cx: &'a Context, sequence: Value<'a>) -> &'a [u8] {
    match (Str::exact(sequence), Bytes::exact(sequence)) {
        (Some(string), _) => string.text().as_bytes(),
        (_, Some(bytes)) => bytes.bytes(),
        _ => ByteArray::exact(sequence).map_or(&[], |array| array.bytes(cx)),
    }
}

fn is_sequence(kind: Kind) -> bool {
    matches!(kind, Kind::List | Kind::Tuple | Kind::Str | Kind::Bytes | Kind::ByteArray)
}

fn is_mutable(kind: Kind) -> bool {
    matches!(kind, Kind::List | Kind::ByteArray)
}

impl<'v> Context<'v> {
    /// The items of a plain list or tuple, which can be read with no iterator while no guest code runs.
    #[inline(always)]
    pub fn stored_items<'a>(&'a self, sequence: Value<'a>) -> Option<&'a [Value<'a>]> {
        List::exact(sequence).map(|list| list.items(self)).or_else(|| Tuple::exact(sequence).map(Tuple::items))
    }

    /// Concatenation of two plain sequences, or repetition of one by an integer on either side.
    pub fn primitive_sequence_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        match (op, Int::of(left), Int::of(right)) {
            (BinaryOp::Add, ..) => self.concatenate(left, right),
            (BinaryOp::Mul, _, Some(count)) if is_sequence(left.kind()) => self.repeat(left, count).map(Some),
            (BinaryOp::Mul, Some(count), _) if is_sequence(right.kind()) => self.repeat(right, count).map(Some),
            _ => Ok(None),
        }
    }

    fn concatenate(&mut self, left: Value, right: Value) -> Result<Option<Value<'v>>> {
        Ok(Some(match (left.kind(), right.kind()) {
            (Kind::Str, Kind::Str) => *Str::from_slot(left).concat(self, Str::from_slot(right))?,
            (Kind::List, Kind::List) | (Kind::Tuple, Kind::Tuple) => {
                self.prepare_copy(items_of(self, left).len() + items_of(self, right).len(), size_of::<Raw>())?;
                let parts = [items_of(self, left), items_of(self, right)];
                match left.kind() {
                    Kind::List => *List::from_vec(self, parts.concat()),
                    _ => *Tuple::joined(self, parts[0], parts[1]),
                }
            }
            (Kind::Bytes | Kind::ByteArray, Kind::Bytes | Kind::ByteArray) => {
                self.prepare_copy(bytes_of(self, left).len() + bytes_of(self, right).len(), 1)?;
                self.bytes_like(left, [bytes_of(self, left), bytes_of(self, right)].concat())
            }
            _ => return Ok(None),
        }))
    }

    fn repeat(&mut self, sequence: Value, count: Int) -> Result<Value<'v>> {
        let (count, kind) = (self.index_i64(*count)?.max(0) as usize, sequence.kind());
        if count == 1 && !is_mutable(kind) {
            return Ok(self.pin(sequence));
        } else if matches!(kind, Kind::List | Kind::Tuple) {
            self.prepare_copy(items_of(self, sequence).len().saturating_mul(count), size_of::<Raw>())?;
            return Ok(self.items_like(sequence, items_of(self, sequence).repeat(count)));
        }
        let len = bytes_of(self, sequence).len().saturating_mul(count);
        if len > isize::MAX as usize && kind != Kind::ByteArray {
            let subject = if kind == Kind::Str { "string is" } else { "bytes are" };
            return Err(self.error(&classes::OVERFLOW_ERROR, format!("repeated {subject} too long")));
        }
        self.prepare_copy(len, 1)?;
        Ok(match Str::exact(sequence) {
            Some(string) => *self.string(string.text().repeat(count)),
            None => self.bytes_like(sequence, bytes_of(self, sequence).repeat(count)),
        })
    }

    #[inline]
    fn prepare_copy(&mut self, count: usize, size: usize) -> Result<()> {
        self.spend(count);
        self.reserve(count, size)
    }

    fn items_like(&self, model: Value, items: Vec<Value>) -> Value<'v> {
        if model.kind() == Kind::List { *List::from_vec(self, items) } else { *Tuple::new(self, &items) }
    }

    fn bytes_like(&self, model: Value, bytes: Vec<u8>) -> Value<'v> {
        if model.kind() == Kind::Bytes { *Bytes::new(self, &bytes) } else { *ByteArray::new(self, bytes) }
    }

    /// The integer that a subscript stands for, if it is one or has `__index__`.
    #[inline]
    pub fn try_subscript(&mut self, key: Value) -> Result<Option<i64>> {
        if let Some(small) = key.as_small_int() {
            return Ok(Some(small));
        }
        let Some(index) = self.try_index(key)? else { return Ok(None) };
        let refusal = || format!("cannot fit '{}' into an index-sized integer", self.type_name(key));
        index.to_i64().ok_or_else(|| self.error(&classes::INDEX_ERROR, refusal())).map(Some)
    }

    /// `sequence[key]`, by index or by slice, if it is a plain sequence or a range.
    pub fn primitive_get_item(&mut self, sequence: Value, key: Value) -> Result<Option<Value<'v>>> {
        let kind = sequence.kind();
        if !is_sequence(kind) && kind != Kind::Range {
            return Ok(None);
        } else if key.is_object()
            && let Some(slice) = Slice::of(self, key)
        {
            return self.primitive_slice(sequence, [slice.start(self), slice.stop(self), slice.step(self)]);
        }
        let item = if let Some(range) = Range::exact(sequence) {
            let index = self.try_index(key)?.ok_or_else(|| self.wrong_subscript(sequence, key))?;
            range.get(self, index)?.map(|item| *item)
        } else {
            let index = self.try_subscript(key)?.ok_or_else(|| self.wrong_subscript(sequence, key))?;
            self.item_at(sequence, index)
        };
        item.map(Some).ok_or_else(|| {
            let subject = match kind {
                Kind::Str => "string ".to_owned(),
                Kind::Bytes => String::new(),
                Kind::Range => "range object ".to_owned(),
                _ => format!("{} ", self.type_name(sequence)),
            };
            self.error(&classes::INDEX_ERROR, subject + "index out of range")
        })
    }

    fn item_at(&self, sequence: Value, index: i64) -> Option<Value<'v>> {
        let index =
            usize::try_from(if index < 0 { index + self.primitive_len(sequence)? as i64 } else { index }).ok()?;
        match sequence.kind() {
            Kind::Str => Str::exact(sequence)?.code_point(index).map(|point| *self.character(point)),
            Kind::List | Kind::Tuple => items_of(self, sequence).get(index).map(|&item| self.pin(item)),
            _ => bytes_of(self, sequence).get(index).map(|&byte| Value::int(byte.into())),
        }
    }

    /// Raises the error for a subscript of a plain sequence that is neither an index nor a slice.
    #[cold]
    pub fn wrong_subscript(&self, sequence: Value, key: Value) -> Thrown {
        let found = self.type_name(key);
        self.type_error(match sequence.kind() {
            Kind::Str => format!("string indices must be integers, not '{found}'"),
            Kind::Bytes => format!("byte indices must be integers or slices, not {found}"),
            _ => format!("{} indices must be integers or slices, not {found}", self.type_name(sequence)),
        })
    }

    /// `sequence[start:stop:step]`, if it is a plain sequence or a range.
    pub fn primitive_slice(&mut self, sequence: Value, bounds: [Value; 3]) -> Result<Option<Value<'v>>> {
        let kind = sequence.kind();
        if !is_sequence(kind) {
            return Range::exact(sequence).map(|range| Ok(*range.slice(self, bounds)?)).transpose();
        }
        let bounds = SliceBounds::new(self, bounds)?;
        let len = self.primitive_len(sequence).unwrap_or(0);
        let selection = bounds.select(len);
        if selection.count == len && selection.step == 1 && !is_mutable(kind) {
            return Ok(Some(self.pin(sequence)));
        }
        let holds_values = matches!(kind, Kind::List | Kind::Tuple);
        self.prepare_copy(selection.count, if holds_values { size_of::<Raw>() } else { 1 })?;
        Ok(Some(match (kind, selection.contiguous()) {
            (Kind::Str, Some(range)) => *self.str(Str::from_slot(sequence).part(range.start, range.end)),
            (Kind::Str, None) => *self.string(pick_text(Str::from_slot(sequence), selection)),
            (Kind::Tuple, Some(range)) => *Tuple::new(self, &items_of(self, sequence)[range]),
            (Kind::Bytes, Some(range)) => *Bytes::new(self, &bytes_of(self, sequence)[range]),
            _ if holds_values => self.items_like(sequence, selection.pick(items_of(self, sequence))),
            _ => self.bytes_like(sequence, selection.pick(bytes_of(self, sequence))),
        }))
    }

    /// `item in sequence`, if it is a plain list or tuple, or both are plain strings or sequences
    /// of bytes, or the item is a plain integer that a range or a sequence of bytes could hold.
    pub fn primitive_contains(&mut self, sequence: Value, item: Value) -> Result<Option<bool>> {
        let (haystack, byte) = (bytes_of(self, sequence), item.as_small_int().and_then(|int| u8::try_from(int).ok()));
        self.spend(haystack.len());
        Ok(match (sequence.kind(), item.kind()) {
            (Kind::List | Kind::Tuple, _) => Some(self.find_item(sequence, item, 0..usize::MAX)?.is_some()),
            (Kind::Str, Kind::Str) | (Kind::Bytes | Kind::ByteArray, Kind::Bytes | Kind::ByteArray) => {
                Some(match bytes_of(self, item) {
                    &[byte] => memchr::memchr(byte, haystack).is_some(),
                    needle => memchr::memmem::find(haystack, needle).is_some(),
                })
            }
            (Kind::Bytes | Kind::ByteArray, _) => byte.map(|byte| memchr::memchr(byte, haystack).is_some()),
            (Kind::Range, _) if let Some(int) = Int::exact(item) => {
                Some(Range::from_slot(sequence).position(self, int)?.is_some())
            }
            _ => None,
        })
    }

    /// The first index among these at which a plain list or tuple holds an item, or one equal to it.
    pub fn find_item(&mut self, sequence: Value, item: Value, among: std::ops::Range<usize>) -> Result<Option<usize>> {
        let mut index = among.start;
        let found = loop {
            let items = items_of(self, sequence);
            let rest = items.get(index..among.end.min(items.len())).unwrap_or_default();
            if item.as_small_int().is_some() {
                index += rest.iter().take_while(|other| other.as_small_int().is_some() && !other.is(item)).count();
            }
            match items.get(index).filter(|_| index < among.end).map(|candidate| candidate.raw()) {
                None => break None,
                Some(candidate) if self.scanned_equal(candidate, item.raw())? => break Some(index),
                Some(_) => index += 1,
            }
        };
        self.spend(index - among.start);
        Ok(found)
    }
}

/// The code points that an extended slice picks.
fn pick_text(string: Str, selection: Selection) -> TextBuf {
    let (text, mut picked) = (string.text(), TextBuf::with_capacity(selection.count));
    let push = |point| picked.push_code_point(point);
    match selection.step {
        _ if string.is_ascii() => selection.indices().map(|index| text.as_bytes()[index].into()).for_each(push),
        -1 => string.part(0, selection.start + 1).code_points().rev().take(selection.count).for_each(push),
        _ => selection.indices().filter_map(|index| string.code_point(index)).for_each(push),
    }
    picked
}
