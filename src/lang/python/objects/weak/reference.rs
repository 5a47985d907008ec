//! `weakref.ref`.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::super::class::full_name;
use super::super::support::{address, find};
use super::super::typing::Subscriptable;
use super::Referrers;

pub static REFERENCE: ClassDef = ClassDef::new("ReferenceType")
    .module("weakref")
    .fields(Reference::FIELDS)
    .members(&[ReferenceMembers::ALL, Subscriptable::ALL]);

#[record(REFERENCE)]
pub struct Reference<'v> {
    target: Weak<'v>,
    callback: Value<'v>,
    /// Kept, so that a dict can find the reference after its target has died.
    hash: Option<i64>,
}

impl<'v> Reference<'v> {
    pub fn take_callback(self, cx: &mut Context<'v>) -> Value<'v> {
        let callback = self.callback(cx);
        self.set_callback(cx, ());
        callback
    }
}

/// What the `repr` of a reference or a proxy says of its target.
pub fn describe(cx: &mut Context, target: Option<Value>) -> Result<String> {
    let Some(target) = target else { return Ok("dead".to_owned()) };
    let class = full_name(cx, cx.class_of(target))?;
    Ok(format!("to '{}' at {}", class.strip_prefix("__main__.").unwrap_or(&class), address(target)))
}

#[natives]
impl ReferenceMembers {
    /// Refers to an object weakly. The callback gets the reference when the object dies.
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        target: Value<'v>,
        callback: OrNone<Value<'v>>,
        _for_init: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        let (referrers, is_shared) =
            (Referrers::get(cx, target)?, callback.0.is_none() && cls.is(*cx.class(&REFERENCE)));
        if let Some(shared) = referrers.shared_reference(cx).and_then(|shared| shared.get(cx)).filter(|_| is_shared) {
            return Ok(shared);
        }
        let reference = Reference::create_as(cx, cls, &[*referrers.target(cx), callback.0.into_value(cx)])?;
        let entry = referrers.add(cx, *reference)?;
        if is_shared {
            referrers.set_shared_reference(cx, entry);
        }
        Ok(*reference)
    }

    fn __init__(_this: Reference, _target: Value, _callback: Option<Value>) {}

    /// Gives the target, or `None` if it has died.
    fn __call__<'v>(cx: &Context<'v>, this: Reference<'v>) -> Option<Value<'v>> {
        this.target(cx).get(cx)
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<i64> {
        if let Some(known) = this.hash(cx) {
            return Ok(known);
        }
        let target = this.target(cx).get(cx).ok_or_else(|| cx.type_error("weak object has gone away"))?;
        cx.hash(target).inspect(|&hash| this.set_hash(cx, hash))
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Reference<'v>, other: Value<'v>) -> Result<Step<'v>> {
        match Reference::of(cx, other).map(|other| this.target(cx).get(cx).zip(other.target(cx).get(cx))) {
            Some(Some((left, right))) => cx.start_compare(CompareOp::Eq, left, right),
            Some(None) => this.is(other).into_step(cx),
            None => Ok(Step::done(Value::NOT_IMPLEMENTED)),
        }
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Reference<'v>) -> Result<String> {
        let target = this.target(cx).get(cx);
        let is_named = |&target: &Value| cx.class_of(target).lookup(cx, cx.name("__name__")).is_some();
        let name = target.filter(is_named).map(|target| find(cx, target, "__name__")).transpose()?.flatten();
        let name = name.and_then(Str::of).map_or(String::new(), |name| format!(" ({name})"));
        Ok(format!("<weakref at {}; {}{name}>", address(*this), describe(cx, target)?))
    }

    #[getter]
    fn __callback__<'v>(cx: &Context<'v>, this: Reference<'v>) -> Value<'v> {
        this.callback(cx)
    }
}
