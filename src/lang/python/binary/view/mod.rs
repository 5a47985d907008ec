//! `memoryview`.

mod attributes;
mod members;

use std::borrow::Cow;
use std::ops::Range;

use heddle::*;

use super::Buffer;
use super::array::Array;
use super::element::Element;
use crate::lang::python::objects::Subscriptable;

/// The flags of a request for any buffer, `inspect.BufferFlags.FULL_RO`.
const ANY_BUFFER: i32 = 0x11c;

#[record(MEMORY_VIEW)]
pub(crate) struct View<'v> {
    /// The object that it was made from.
    exporter: Value<'v>,
    /// The plain `bytes` or `bytearray` that holds the bytes.
    storage: Value<'v>,
    /// None once it is released.
    arrangement: Option<Data<'v, Layout>>,
    /// What a guest's `__buffer__` returned, to hand back on release.
    borrowed: Option<View<'v>>,
    /// Whether a `with` block holds it, and it is counted in the storage's [`Loans`].
    is_entered: bool,
}

pub(super) static MEMORY_VIEW: ClassDef = ClassDef::new("memoryview")
    .fields(View::FIELDS)
    .members(&[members::ViewMembers::ALL, attributes::Attributes::ALL, Exporter::ALL, Subscriptable::ALL])
    .sealed();

/// Where a view's items lie. Slicing touches only the first dimension, so each row is contiguous.
#[derive(Clone)]
pub(crate) struct Layout {
    element: Element,
    /// Whether the format starts with `@`.
    is_marked_native: bool,
    /// The offset of the first row.
    start: usize,
    /// None if there are no dimensions, and just one item.
    rows: Option<usize>,
    /// The distance between rows.
    stride: isize,
    /// The other dimensions.
    row_shape: Vec<usize>,
    is_read_only: bool,
}

impl Opaque for Layout {}

impl Layout {
    fn row_count(&self) -> usize {
        self.rows.unwrap_or(1)
    }

    fn row_size(&self) -> usize {
        self.element.size * self.row_shape.iter().product::<usize>()
    }

    fn size(&self) -> usize {
        self.row_count() * self.row_size()
    }

    fn shape(&self) -> Vec<usize> {
        self.rows.into_iter().chain(self.row_shape.iter().copied()).collect()
    }

    #[inline]
    fn row_start(&self, row: usize) -> usize {
        self.start.wrapping_add_signed(self.stride.wrapping_mul(row as isize))
    }

    fn row_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let size = self.row_size();
        (0..self.row_count()).map(move |row| self.row_start(row)..self.row_start(row) + size)
    }

    /// The bytes, if they are in order and have no gaps.
    fn contiguous(&self) -> Option<Range<usize>> {
        (self.row_count() <= 1 || self.stride == self.row_size() as isize).then(|| self.start..self.start + self.size())
    }

    /// How long the storage has to be.
    #[inline]
    fn extent(&self) -> usize {
        self.row_count().checked_sub(1).map_or(0, |last| self.start.max(self.row_start(last)) + self.row_size())
    }

    fn format(&self) -> String {
        format!("{}{}", if self.is_marked_native { "@" } else { "" }, char::from(self.element.code))
    }

    fn sliced(&self, selection: Selection) -> Self {
        let start = if selection.count == 0 { 0 } else { self.row_start(selection.start) };
        Self { start, rows: Some(selection.count), stride: self.stride.wrapping_mul(selection.step), ..self.clone() }
    }
}

impl<'v> View<'v> {
    /// A view of all that a built-in object holds.
    fn over(cx: &mut Context<'v>, exporter: Value<'v>) -> Result<Self> {
        if let Some(view) = Self::of(cx, exporter) {
            return Ok(view.derive(cx, view.layout(cx)?.clone()));
        }
        let storage = match Buffer::stored_in(cx, exporter) {
            Some(Buffer::Fixed(bytes)) => *bytes,
            Some(Buffer::Mutable(array)) => {
                array.loans_mut(cx).has_others = true;
                *array
            }
            _ => {
                let found = cx.type_name(exporter);
                return Err(cx.type_error(format!("memoryview: a bytes-like object is required, not '{found}'")));
            }
        };
        let element = Array::of(cx, exporter).map_or(Element::BYTE, |array| array.element(cx));
        let layout = Layout {
            element: Element { code: if element.code == b'u' { b'w' } else { element.code }, ..element },
            is_marked_native: false,
            start: 0,
            rows: cx.primitive_len(storage).map(|len| len / element.size),
            stride: element.size as isize,
            row_shape: Vec::new(),
            is_read_only: Bytes::exact(storage).is_some(),
        };
        Ok(Self::create(cx, &[exporter, storage, *Data::new(cx, layout)]))
    }

    /// Notes that a `with` block has begun or ceased to hold the view.
    fn hold(self, cx: &mut Context, is_held: bool) {
        if let Some(array) = ByteArray::exact(self.storage(cx)).filter(|_| self.is_entered(cx) != is_held) {
            let loans = array.loans_mut(cx);
            loans.held = loans.held.saturating_add_signed(if is_held { 1 } else { -1 });
            self.set_is_entered(cx, is_held);
        }
    }

    /// Another view of the same storage.
    fn derive<'w>(self, cx: &Context<'w>, layout: Layout) -> View<'w> {
        View::create(cx, &[self.exporter(cx), self.storage(cx), *Data::new(cx, layout)])
    }

    #[inline]
    fn stored_bytes<'a>(self, cx: &'a Context) -> &'a [u8] {
        let storage = self.storage(cx);
        ByteArray::exact(storage)
            .map_or_else(|| Bytes::exact(storage).map_or(&[][..], Bytes::bytes), |array| array.bytes(cx))
    }

    /// The layout, unless the view is released. It lies within the storage until guest code next runs.
    #[inline]
    pub(super) fn layout<'a>(self, cx: &'a Context) -> Result<&'a Layout> {
        let released = || cx.value_error("operation forbidden on released memoryview object");
        let layout = self.arrangement(cx).ok_or_else(released)?.get(cx);
        if layout.extent() > self.stored_bytes(cx).len() {
            return Err(cx.error(&classes::BUFFER_ERROR, "the object behind the memoryview has shrunk"));
        }
        Ok(layout)
    }

    /// The items' bytes in order, or none if the view has become unusable.
    pub(super) fn bytes<'a>(self, cx: &'a Context) -> Cow<'a, [u8]> {
        let (layout, stored) = (self.arrangement(cx).map(|layout| layout.get(cx)), self.stored_bytes(cx));
        let Some(layout) = layout.filter(|layout| layout.extent() <= stored.len()) else { return Cow::default() };
        match layout.contiguous() {
            Some(range) => Cow::Borrowed(&stored[range]),
            None => layout.row_ranges().flat_map(|row| &stored[row]).copied().collect(),
        }
    }

    /// The storage, if the view may change it.
    #[inline]
    fn writable<'w>(self, cx: &Context<'w>) -> Result<ByteArray<'w>> {
        let is_read_only = self.layout(cx)?.is_read_only;
        let storage = ByteArray::exact(self.storage(cx)).filter(|_| !is_read_only);
        storage.ok_or_else(|| cx.type_error("cannot modify read-only memory"))
    }

    pub(super) fn bytes_mut<'a>(self, cx: &'a mut Context) -> Result<&'a mut [u8]> {
        let (storage, range) = (self.writable(cx)?, self.layout(cx)?.contiguous());
        let refusal = || cx.error(&classes::BUFFER_ERROR, "memoryview: underlying buffer is not C-contiguous");
        let range = range.ok_or_else(refusal)?;
        Ok(&mut storage.bytes_mut(cx)[range])
    }
}

/// A method that guest code has given an object's class.
fn guest_method<'v>(cx: &Context<'v>, object: Value, name: &str) -> Option<Value<'v>> {
    Instance::exact(object)?;
    cx.class_of(object).lookup(cx, cx.name(name))?.some().filter(|&method| Native::exact(method).is_none())
}

/// What an object's own `__buffer__` gives, if it has one.
pub(super) fn ask_guest<'v>(cx: &mut Context<'v>, object: Value) -> Result<Option<View<'v>>> {
    let Some(method) = guest_method(cx, object, "__buffer__") else { return Ok(None) };
    let step = cx.start_member(method, object, Args::new(&[Value::int(ANY_BUFFER)]))?;
    let view = cx.finish(step)?;
    let view = View::of(cx, view).ok_or_else(|| cx.type_error("__buffer__ returned non-memoryview object"))?;
    view.layout(cx).map(|_| Some(view))
}

/// `memoryview(object)`.
pub(crate) fn memory_view<'v>(cx: &mut Context<'v>, object: Value<'v>) -> Result<Value<'v>> {
    let Some(borrowed) = ask_guest(cx, object)? else { return Ok(*View::over(cx, object)?) };
    let view = View::over(cx, *borrowed)?;
    view.set_exporter(cx, object);
    view.set_borrowed(cx, borrowed);
    Ok(*view)
}

/// For each built-in class that has a buffer.
#[natives]
impl Exporter {
    /// Gives a view of the bytes.
    fn __buffer__<'v>(cx: &mut Context<'v>, this: Value<'v>, flags: i64) -> Result<View<'v>> {
        const WRITABLE: i64 = 1;
        let view = View::over(cx, this)?;
        if flags & WRITABLE != 0 && view.layout(cx)?.is_read_only {
            return Err(cx.error(&classes::BUFFER_ERROR, "Object is not writable."));
        }
        Ok(view)
    }
}
