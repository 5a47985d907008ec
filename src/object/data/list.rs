//! Lists.

use crate::object::*;

pub(crate) struct ListBody {
    pub items: Vec<Raw>,
}

impl Body for ListBody {
    #[inline(always)]
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.count(self.items.capacity() * size_of::<Raw>());
        marker.mark_all(&self.items);
    }
}

handle! {
    /// A mutable sequence.
    List(ListBody) = "list"
}

impl<'v> List<'v> {
    /// A list of these items.
    #[inline]
    pub fn new(cx: &Context<'v>, items: &[Value]) -> Self {
        Self::from_vec(cx, items.to_vec())
    }

    /// A list that takes these items over.
    #[inline]
    pub fn from_vec(cx: &Context<'v>, items: Vec<Value>) -> Self {
        // SAFETY: the types differ only in a phantom lifetime.
        let items = unsafe { std::mem::transmute::<Vec<Value>, Vec<Raw>>(items) };
        Self(cx.pin(Self::unrooted(cx, items)))
    }

    #[inline(always)]
    pub(crate) fn unrooted(cx: &Context, items: Vec<Raw>) -> Raw {
        cx.heap.charge(items.capacity() * size_of::<Raw>());
        cx.allocate(ShapeId::LIST, ListBody { items })
    }

    /// The items. Pin one to keep it past the borrow.
    #[inline(always)]
    pub fn items<'a>(self, cx: &'a Context) -> &'a [Value<'a>] {
        &self.body(cx).items
    }

    /// The items, to change. Call [`List::reserve`] before adding any.
    #[inline(always)]
    pub fn items_mut<'a>(self, cx: &'a mut Context) -> &'a mut Vec<Value<'a>> {
        // SAFETY: the types differ only in a phantom lifetime. What goes in is traced from then on,
        // and what comes out cannot outlive the borrow.
        unsafe { &mut *std::ptr::from_mut(&mut self.body_mut(cx).items).cast() }
    }

    /// The number of items.
    #[inline(always)]
    pub fn len(self, cx: &Context) -> usize {
        self.items(cx).len()
    }

    /// The item at an index.
    #[inline]
    pub fn get<'w>(self, cx: &Context<'w>, index: usize) -> Option<Value<'w>> {
        self.items(cx).get(index).map(|&item| cx.pin(item))
    }

    /// Makes room for more items, within the memory limit.
    #[inline]
    pub fn reserve(self, cx: &mut Context, additional: usize) -> Result<()> {
        let items = &self.body(cx).items;
        if items.capacity() - items.len() < additional { self.grow(cx, additional) } else { Ok(()) }
    }

    fn grow(self, cx: &mut Context, additional: usize) -> Result<()> {
        let (len, old) = (self.len(cx), self.body(cx).items.capacity());
        // Small lists double, and large ones waste less.
        let capacity = len.saturating_add(additional).max(if len < 1024 { 2 * len } else { len + len / 2 }).max(4);
        cx.reserve(capacity, size_of::<Raw>())?;
        cx.heap.charge((capacity - old) * size_of::<Raw>());
        self.body_mut(cx).items.reserve_exact(capacity - len);
        Ok(())
    }

    /// Appends an item.
    #[inline]
    pub fn push(self, cx: &mut Context, item: Value) -> Result<()> {
        self.reserve(cx, 1)?;
        self.body_mut(cx).items.push(item.raw());
        Ok(())
    }

    /// Takes out the item at an index.
    pub fn remove<'w>(self, cx: &mut Context<'w>, index: usize) -> Option<Value<'w>> {
        let item = self.get(cx, index)?;
        cx.spend(self.len(cx) - index);
        self.body_mut(cx).items.remove(index);
        Some(item)
    }
}
