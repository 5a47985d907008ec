//! The attributes of `memoryview`, and its iterator.

use heddle::*;

use super::{Layout, View};

fn sizes<'v>(cx: &Context<'v>, sizes: impl Iterator<Item = isize>) -> Tuple<'v> {
    Tuple::new(cx, &sizes.map(|size| size.into_value(cx)).collect::<Vec<_>>())
}

#[natives]
impl Attributes {
    #[getter]
    fn obj<'v>(cx: &Context<'v>, this: View<'v>) -> Result<Value<'v>> {
        this.layout(cx).map(|_| this.exporter(cx))
    }

    #[getter]
    fn nbytes(cx: &Context, this: View) -> Result<usize> {
        this.layout(cx).map(Layout::size)
    }

    #[getter]
    fn readonly(cx: &Context, this: View) -> Result<bool> {
        Ok(this.layout(cx)?.is_read_only)
    }

    #[getter]
    fn format(cx: &Context, this: View) -> Result<String> {
        this.layout(cx).map(Layout::format)
    }

    #[getter]
    fn itemsize(cx: &Context, this: View) -> Result<usize> {
        Ok(this.layout(cx)?.element.size)
    }

    #[getter]
    fn ndim(cx: &Context, this: View) -> Result<usize> {
        Ok(this.layout(cx)?.shape().len())
    }

    #[getter]
    fn shape<'v>(cx: &Context<'v>, this: View<'v>) -> Result<Tuple<'v>> {
        Ok(sizes(cx, this.layout(cx)?.shape().into_iter().map(|len| len as isize)))
    }

    #[getter]
    fn strides<'v>(cx: &Context<'v>, this: View<'v>) -> Result<Tuple<'v>> {
        let layout = this.layout(cx)?;
        let inner = layout.row_shape.iter().scan(layout.row_size(), |size, len| {
            *size /= len;
            Some(*size as isize)
        });
        Ok(sizes(cx, layout.rows.map(|_| layout.stride).into_iter().chain(inner)))
    }

    #[getter]
    fn suboffsets<'v>(cx: &Context<'v>, this: View<'v>) -> Result<Tuple<'v>> {
        this.layout(cx).map(|_| Tuple::new(cx, &[]))
    }

    #[getter]
    fn contiguous(cx: &Context, this: View) -> Result<bool> {
        Ok(this.layout(cx)?.contiguous().is_some())
    }

    #[getter]
    fn c_contiguous(cx: &Context, this: View) -> Result<bool> {
        Self::contiguous(cx, this)
    }

    #[getter]
    fn f_contiguous(cx: &Context, this: View) -> Result<bool> {
        Ok(Self::contiguous(cx, this)? && this.layout(cx)?.shape().iter().filter(|&&len| len > 1).count() <= 1)
    }
}

#[record(ITEMS)]
pub(super) struct Items<'v> {
    view: View<'v>,
    index: usize,
}

static ITEMS: ClassDef = ClassDef::new("memory_iterator").fields(Items::FIELDS).members(&[ItemsMembers::ALL]).sealed();

#[natives]
impl ItemsMembers {
    fn __iter__<'v>(this: Items<'v>) -> Items<'v> {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Items<'v>) -> Result<Value<'v>> {
        let (view, index) = (this.view(cx), this.index(cx));
        if index >= view.layout(cx)?.row_count() {
            return Ok(Value::UNBOUND);
        }
        this.set_index(cx, index + 1);
        view.item(cx, &[index as i64])
    }
}
