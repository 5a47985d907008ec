//! Weak references.

use crate::object::*;

pub(crate) struct WeakBody {
    /// Not traced. Unbound once the target has died.
    pub target: Raw,
    notice: Raw,
}

impl Body for WeakBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark(self.notice);
    }
}

handle! {
    /// A reference that does not keep its target alive. Keep it in a record's field.
    Weak(WeakBody) = "weak reference"
}

impl<'v> Weak<'v> {
    /// Refers to a target. If that dies first, `notice` is passed to [`Language::finalize`].
    pub fn new(cx: &Context<'v>, target: Value, notice: Option<Value>) -> Self {
        let body = WeakBody { target: target.raw(), notice: notice.map_or(Value::UNBOUND, Value::raw) };
        let weak = Weak(cx.allocate(ShapeId::OBJECT, body));
        cx.collection.weak_references.borrow_mut().push(weak);
        weak.pin(cx)
    }

    /// The target, if it is alive.
    pub fn get<'w>(self, cx: &Context<'w>) -> Option<Value<'w>> {
        cx.pin(self.body(cx).target).bound()
    }

    /// Forgets the target, and returns the notice.
    pub(crate) fn clear(self, cx: &mut Context) -> Option<Raw> {
        let cleared = WeakBody { target: Value::UNBOUND, notice: Value::UNBOUND };
        std::mem::replace(self.body_mut(cx), cleared).notice.bound()
    }
}
