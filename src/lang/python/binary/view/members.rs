//! The methods and attributes of `memoryview`.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::attributes::Items;
use super::*;
use crate::lang::python::binary::buffer::{find_index, position};
use crate::lang::python::binary::element::{Kind, Misfit};
use crate::lang::python::binary::hex;

const MAX_DIMENSIONS: usize = 64;

fn not_implemented(cx: &Context, message: &str) -> Thrown {
    cx.error(&classes::NOT_IMPLEMENTED_ERROR, message)
}

impl<'v> View<'v> {
    /// The type of the items, if they can be read one by one.
    #[inline]
    fn element(self, cx: &Context) -> Result<Element> {
        match self.layout(cx)?.element {
            Element { kind: Kind::CodePoint, .. } => Err(not_implemented(cx, "memoryview: format w not supported")),
            element => Ok(element),
        }
    }

    /// The offset of the item with an index in each dimension.
    #[inline]
    fn locate(self, cx: &Context, indices: &[i64]) -> Result<usize> {
        let layout = self.layout(cx)?;
        let within = |dimension: usize, len| {
            let refusal =
                || cx.error(&classes::INDEX_ERROR, format!("index out of bounds on dimension {}", dimension + 1));
            position(indices[dimension], len).ok_or_else(refusal)
        };
        let (given, wanted) = (indices.len(), 1 + layout.row_shape.len());
        let rows = match layout.rows {
            None if given == 0 => return Ok(layout.start),
            None => return Err(cx.type_error("invalid indexing of 0-dim memory")),
            Some(_) if given < wanted => {
                return Err(not_implemented(cx, "multi-dimensional sub-views are not implemented"));
            }
            Some(rows) if given == wanted => rows,
            Some(_) => {
                return Err(cx.type_error(format!("cannot index {wanted}-dimension view with {given}-element tuple")));
            }
        };
        let (row, mut item) = (within(0, rows)?, 0);
        for (dimension, &len) in layout.row_shape.iter().enumerate() {
            item = item * len + within(dimension + 1, len)?;
        }
        Ok(layout.row_start(row) + item * layout.element.size)
    }

    #[inline]
    pub(super) fn item<'w>(self, cx: &Context<'w>, indices: &[i64]) -> Result<Value<'w>> {
        let offset = self.locate(cx, indices)?;
        self.element(cx)?.read(cx, &self.stored_bytes(cx)[offset..])
    }

    /// The offset of the item that a subscript, which is no slice, picks.
    #[inline]
    fn locate_key(self, cx: &mut Context, key: Value) -> Result<usize> {
        if let Some(index) = cx.try_subscript(key)? {
            return self.locate(cx, &[index]);
        }
        let invalid = |cx: &Context| cx.type_error("memoryview: invalid slice key");
        let keys = Tuple::of(key).ok_or_else(|| invalid(cx))?.items();
        if !keys.is_empty() && keys.iter().all(|&key| Slice::of(cx, key).is_some()) {
            return Err(not_implemented(cx, "multi-dimensional slicing is not implemented"));
        }
        let indices = keys.iter().map(|&key| cx.try_subscript(key)?.ok_or_else(|| invalid(cx)));
        let indices = indices.collect::<Result<Vec<_>>>()?;
        self.locate(cx, &indices)
    }

    fn slice_layout(self, cx: &mut Context, slice: Slice) -> Result<Layout> {
        let bounds = slice.bounds(cx)?;
        let layout = self.layout(cx)?;
        let rows = layout.rows.ok_or_else(|| cx.type_error("invalid indexing of 0-dim memory"))?;
        Ok(layout.sliced(bounds.select(rows)))
    }

    /// The layout of any object's buffer, and a copy of its bytes.
    fn snapshot(cx: &mut Context<'v>, buffer: Buffer<'v>, object: Value<'v>) -> Result<(Layout, Cow<'v, [u8]>)> {
        let view = if let Buffer::Viewed(view) = buffer { view } else { Self::over(cx, object)? };
        Ok((view.layout(cx)?.clone(), buffer.detached(cx)))
    }

    fn assign_slice(self, cx: &mut Context<'v>, slice: Slice, value: Value<'v>) -> Result<()> {
        let buffer = Buffer::required(cx, value)?;
        let (source, bytes) = Self::snapshot(cx, buffer, value)?;
        let target = self.slice_layout(cx, slice)?;
        if !target.row_shape.is_empty() {
            return Err(not_implemented(cx, "memoryview slice assignments are currently restricted to ndim = 1"));
        } else if source.element != target.element || source.shape() != target.shape() {
            return Err(cx.value_error("memoryview assignment: lvalue and rvalue have different structures"));
        }
        let stored = self.writable(cx)?.bytes_mut(cx);
        match target.contiguous() {
            Some(range) => stored[range].copy_from_slice(&bytes),
            None => {
                let items = target.row_ranges().zip(bytes.chunks(target.element.size));
                items.for_each(|(range, item)| stored[range].copy_from_slice(item));
            }
        }
        Ok(())
    }

    fn equals(self, cx: &mut Context<'v>, other: Value<'v>) -> Result<Option<bool>> {
        let is_released = |view: Self| view.arrangement(cx).is_none();
        if is_released(self) || Self::of(cx, other).is_some_and(is_released) {
            return Ok(Some(self.is(other)));
        }
        let Some(buffer) = Buffer::of(cx, other)? else { return Ok(None) };
        let (right, right_bytes) = Self::snapshot(cx, buffer, other)?;
        let (left, left_bytes) = Self::snapshot(cx, Buffer::Viewed(self), *self)?;
        let (left_type, right_type) = (left.element, right.element);
        if left.shape() != right.shape() {
            return Ok(Some(false));
        } else if left_type == right_type && !matches!(left_type.kind, Kind::Float | Kind::Bool) {
            return Ok(Some(left_bytes == right_bytes));
        }
        for (left, right) in left_bytes.chunks(left_type.size).zip(right_bytes.chunks(right_type.size)) {
            cx.poll()?;
            if !cx.scope(|cx| cx.compare(CompareOp::Eq, left_type.read(cx, left)?, right_type.read(cx, right)?))? {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    }
}

/// The items as lists, nested as deep as the shape is long.
fn nested<'v>(cx: &mut Context<'v>, element: Element, shape: &[usize], bytes: &[u8]) -> Result<Value<'v>> {
    match *shape {
        [] => element.read(cx, bytes),
        [_] | [0, ..] => Ok(*element.list(cx, bytes)?),
        [len, ref inner @ ..] => {
            let list = List::new(cx, &[]);
            for part in bytes.chunks((bytes.len() / len).max(1)) {
                cx.scope(|cx| nested(cx, element, inner, part).and_then(|part| list.push(cx, part)))?;
            }
            Ok(*list)
        }
    }
}

/// The bytes with the first index changing fastest.
fn transposed(layout: &Layout, bytes: &[u8]) -> Vec<u8> {
    let (shape, size) = (layout.shape(), layout.element.size);
    let source = |position| shape.iter().fold((0, position), |(at, rest), len| (at * len + rest % len, rest / len)).0;
    (0..bytes.len() / size).flat_map(|position| &bytes[source(position) * size..][..size]).copied().collect()
}

fn read_shape(cx: &mut Context, shape: Value) -> Result<Vec<usize>> {
    if List::of(shape).is_none() && Tuple::of(shape).is_none() {
        return Err(cx.type_error("shape must be a list or a tuple"));
    }
    let lens = cx.tuple_of(shape)?.items();
    if lens.len() > MAX_DIMENSIONS {
        return Err(cx.value_error(format!("memoryview: number of dimensions must not exceed {MAX_DIMENSIONS}")));
    }
    let read = |&len| match Int::of(len).map(Int::saturate) {
        Some(len @ 1..) => Ok(len as usize),
        Some(_) => Err(cx.value_error("memoryview.cast(): elements of shape must be integers > 0")),
        None => Err(cx.type_error("memoryview.cast(): elements of shape must be integers")),
    };
    lens.iter().map(read).collect()
}

fn is_byte_sized(element: Element) -> bool {
    matches!(element.code, b'b' | b'B' | b'c')
}

#[natives]
impl ViewMembers {
    /// Shows the buffer of an object without copying it.
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, #[named] object: Value<'v>) -> Result<Value<'v>> {
        memory_view(cx, object)
    }

    fn __len__(cx: &Context, this: View) -> Result<usize> {
        this.layout(cx)?.rows.ok_or_else(|| cx.type_error("0-dim memory has no length"))
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: View<'v>, key: Value<'v>) -> Result<Value<'v>> {
        if let Some(slice) = Slice::of(cx, key) {
            return this.slice_layout(cx, slice).map(|layout| *this.derive(cx, layout));
        } else if key.is(Value::ELLIPSIS) && this.layout(cx)?.rows.is_none() {
            return Ok(*this);
        }
        let offset = this.locate_key(cx, key)?;
        this.element(cx)?.read(cx, &this.stored_bytes(cx)[offset..])
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: View<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        this.writable(cx)?;
        if let Some(slice) = Slice::of(cx, key) {
            return this.assign_slice(cx, slice, value);
        }
        let (element, offset) = (this.element(cx)?, this.locate_key(cx, key)?);
        let encoded = element.encode(cx, value)?.map_err(|misfit| {
            let code = char::from(element.code);
            match misfit {
                Misfit::Type => cx.type_error(format!("memoryview: invalid type for format '{code}'")),
                _ => cx.value_error(format!("memoryview: invalid value for format '{code}'")),
            }
        })?;
        this.writable(cx)?.bytes_mut(cx)[offset..][..element.size].copy_from_slice(&encoded[..element.size]);
        Ok(())
    }

    fn __delitem__<'v>(cx: &Context<'v>, this: View<'v>, _key: Value<'v>) -> Result<()> {
        this.writable(cx).and_then(|_| Err(cx.type_error("cannot delete memory")))
    }

    fn __iter__<'v>(cx: &Context<'v>, this: View<'v>) -> Result<Items<'v>> {
        this.layout(cx)?.rows.ok_or_else(|| cx.type_error("invalid indexing of 0-dim memory"))?;
        Ok(Items::create(cx, &[*this, Value::int(0)]))
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: View<'v>, other: Value<'v>) -> Result<Value<'v>> {
        Ok(this.equals(cx, other)?.map_or(Value::NOT_IMPLEMENTED, Value::bool))
    }

    fn __hash__(cx: &Context, this: View) -> Result<i64> {
        let layout = this.layout(cx)?;
        if !layout.is_read_only {
            return Err(cx.value_error("cannot hash writable memoryview object"));
        } else if !is_byte_sized(layout.element) {
            return Err(cx.value_error("memoryview: hashing is restricted to formats 'B', 'b' or 'c'"));
        } else if Bytes::exact(this.storage(cx)).is_none() {
            return Err(cx.type_error(format!("unhashable type: '{}'", cx.type_name(this.exporter(cx)))));
        }
        cx.spend(layout.size());
        Ok(Bytes::hash(&this.bytes(cx)))
    }

    fn __repr__(cx: &Context, this: View) -> String {
        format!("<{}memory at {:#x}>", if this.arrangement(cx).is_some() { "" } else { "released " }, this.bits())
    }

    fn __enter__<'v>(cx: &mut Context<'v>, this: View<'v>) -> Result<View<'v>> {
        this.layout(cx)?;
        this.hold(cx, true);
        Ok(this)
    }

    fn __exit__<'v>(cx: &mut Context<'v>, this: View<'v>, _details: &[Value<'v>]) -> Result<()> {
        Self::release(cx, this)
    }

    fn __release_buffer__<'v>(cx: &mut Context<'v>, _this: View<'v>, buffer: View<'v>) -> Result<()> {
        Self::release(cx, buffer)
    }

    /// Ends the view, so that the object behind it can change length again.
    fn release<'v>(cx: &mut Context<'v>, this: View<'v>) -> Result<()> {
        this.hold(cx, false);
        let (exporter, borrowed) = (this.exporter(cx), this.borrowed(cx));
        (0..View::FIELDS.len()).for_each(|field| this.instance().set_slot(cx, field, Value::NONE));
        if let Some((borrowed, method)) = borrowed.zip(guest_method(cx, exporter, "__release_buffer__")) {
            let step = cx.start_member(method, exporter, Args::new(&[*borrowed]))?;
            cx.finish(step)?;
        }
        Ok(())
    }

    /// Gives a copy of the bytes, in the order 'C', 'F' or 'A'.
    fn tobytes<'v>(cx: &Context<'v>, this: View<'v>, #[named] order: OrNone<Str<'v>>) -> Result<Bytes<'v>> {
        let layout = this.layout(cx)?;
        cx.spend(layout.size());
        match order.0.map(|order| order.text().as_bytes()) {
            None | Some(b"C" | b"A") => Ok(Bytes::new(cx, &this.bytes(cx))),
            Some(b"F") => Ok(Bytes::new(cx, &transposed(layout, &this.bytes(cx)))),
            Some(_) => Err(cx.value_error("order must be 'C', 'F' or 'A'")),
        }
    }

    /// Gives the items as a list, or as lists of lists.
    fn tolist<'v>(cx: &mut Context<'v>, this: View<'v>) -> Result<Value<'v>> {
        let (element, shape, bytes) = (this.element(cx)?, this.layout(cx)?.shape(), this.bytes(cx).into_owned());
        nested(cx, element, &shape, &bytes)
    }

    /// Gives two hexadecimal digits for each byte, with a separator every `bytes_per_sep` bytes.
    fn hex<'v>(
        cx: &mut Context<'v>,
        this: View<'v>,
        #[named] sep: Option<Value<'v>>,
        #[named] bytes_per_sep: Option<i64>,
    ) -> Result<String> {
        this.layout(cx)?;
        hex::spell(cx, Buffer::Viewed(this), sep, bytes_per_sep)
    }

    /// Gives a view of the same bytes that cannot change them.
    fn toreadonly<'v>(cx: &Context<'v>, this: View<'v>) -> Result<View<'v>> {
        Ok(this.derive(cx, Layout { is_read_only: true, ..this.layout(cx)?.clone() }))
    }

    /// Gives a view of the same bytes with another format or shape.
    fn cast<'v>(
        cx: &mut Context<'v>,
        this: View<'v>,
        #[named] format: Str<'v>,
        #[named] shape: Option<Value<'v>>,
    ) -> Result<View<'v>> {
        let shape = shape.map(|shape| read_shape(cx, shape)).transpose()?;
        let (old, format) = (this.layout(cx)?, format.text().as_bytes());
        let element = match format {
            [code] | [b'@', code] => Element::native(*code).filter(|element| element.kind != Kind::CodePoint),
            _ => None,
        };
        let is_flat = old.rows.is_some() && old.row_shape.is_empty();
        let refusal = match element {
            _ if old.contiguous().is_none() => "casts are restricted to C-contiguous views",
            _ if old.size() == 0 && (shape.is_some() || !is_flat) => "cannot cast view with zeros in shape or strides",
            _ if !is_flat && shape.as_ref().is_some_and(|shape| shape.len() != 1) => {
                "cast must be 1D -> ND or ND -> 1D"
            }
            None => {
                let wanted = "a native single character format prefixed with an optional '@'";
                return Err(cx.value_error(format!("memoryview: destination format must be {wanted}")));
            }
            Some(element) if !is_byte_sized(element) && !is_byte_sized(old.element) => {
                "cannot cast between two non-byte formats"
            }
            Some(element) if old.size() % element.size != 0 => "length is not a multiple of itemsize",
            Some(element) => {
                let shape = shape.unwrap_or_else(|| vec![old.size() / element.size]);
                if shape.iter().try_fold(element.size, |size, &len| size.checked_mul(len)) == Some(old.size()) {
                    let (rows, row_shape) = (shape.first().copied(), shape.get(1..).unwrap_or_default().to_vec());
                    let new = Layout { element, is_marked_native: format.len() == 2, rows, row_shape, ..old.clone() };
                    return Ok(this.derive(cx, Layout { stride: new.row_size() as isize, ..new }));
                }
                "product(shape) * itemsize != buffer size"
            }
        };
        Err(cx.type_error(format!("memoryview: {refusal}")))
    }

    /// Counts the items that equal a value.
    fn count<'v>(cx: &mut Context<'v>, this: View<'v>, value: Value<'v>) -> Result<usize> {
        let mut count = 0;
        cx.for_each(*this, |cx, item| cx.same_or_equal(item, value).map(|is_equal| count += usize::from(is_equal)))?;
        Ok(count)
    }

    /// Gives the first index of a value, or raises ValueError.
    fn index<'v>(
        cx: &mut Context<'v>,
        this: View<'v>,
        value: Value<'v>,
        start: Option<Clamped>,
        stop: Option<Clamped>,
    ) -> Result<usize> {
        find_index(cx, Self::__len__(cx, this)?, [start, stop], |cx, index| {
            cx.same_or_equal(this.item(cx, &[index as i64])?, value)
        })?
        .ok_or_else(|| cx.value_error("memoryview.index(x): x not found"))
    }
}
