//! `mappingproxy`: a read-only view of a mapping, or of a class's members.

use heddle::bytecode::{BinaryOp, CompareOp};
use heddle::*;

use super::typing::Subscriptable;
use crate::lang::python::text::{repr, to_str};

pub static MAPPING_PROXY: ClassDef =
    ClassDef::new("mappingproxy").fields(Proxy::FIELDS).members(&[ProxyMembers::ALL, Subscriptable::ALL]).sealed();

#[record(MAPPING_PROXY)]
struct Proxy<'v> {
    source: Value<'v>,
    /// Whether the source is a class whose members are meant.
    shows_members: bool,
}

/// A read-only view of a mapping.
pub fn mapping_proxy<'v>(cx: &mut Context<'v>, mapping: Value<'v>) -> Value<'v> {
    *Proxy::create(cx, &[mapping, Value::FALSE])
}

/// A class's `__dict__`.
pub fn members_proxy<'v>(cx: &Context<'v>, class: Class) -> Value<'v> {
    *Proxy::create(cx, &[*class, Value::TRUE])
}

impl<'v> Proxy<'v> {
    fn class(self, cx: &Context<'v>) -> Option<Class<'v>> {
        Class::exact(self.source(cx)).filter(|_| self.shows_members(cx))
    }

    /// The mapping. A class gives a copy, since operators hand it to guest code that could change it.
    fn mapping(self, cx: &mut Context<'v>) -> Result<Value<'v>> {
        self.class(cx).map_or(Ok(self.source(cx)), |class| class.copy_members(cx).map(|copy| *copy))
    }

    /// Looks a name up among a class's members without copying them, if that is what is asked.
    fn member(self, cx: &Context<'v>, key: Value) -> Option<Option<Value<'v>>> {
        Some(self.class(cx)?.own_member(cx, cx.intern(Str::exact(key)?)))
    }

    fn forward(self, cx: &mut Context<'v>, method: &str, args: &[Value]) -> Result<Value<'v>> {
        let mapping = self.mapping(cx)?;
        cx.call_method(mapping, method, args)
    }

    /// Starts an operation on the mapping.
    fn start(
        self,
        cx: &mut Context<'v>,
        operation: impl FnOnce(&mut Context<'v>, Value<'v>) -> Result<Step<'v>>,
    ) -> Result<Step<'v>> {
        let mapping = self.mapping(cx)?;
        operation(cx, mapping)
    }
}

#[natives]
impl ProxyMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>, #[named] mapping: Value<'v>) -> Result<Value<'v>> {
        let is_sequence = List::of(mapping).is_some() || Tuple::of(mapping).is_some();
        if is_sequence || cx.lookup_special(mapping, Special::GetItem).is_none() {
            let found = cx.type_name(mapping);
            return Err(cx.type_error(format!("mappingproxy() argument must be a mapping, not {found}")));
        }
        Ok(mapping_proxy(cx, mapping))
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Proxy<'v>, key: Value<'v>) -> Result<Step<'v>> {
        match this.member(cx, key) {
            Some(member) => member.map(Step::done).ok_or_else(|| cx.key_error(key)),
            None => this.start(cx, |cx, mapping| cx.start_get_item(mapping, key)),
        }
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Proxy<'v>, key: Value<'v>) -> Result<Step<'v>> {
        match this.member(cx, key) {
            Some(member) => member.is_some().into_step(cx),
            None => this.start(cx, |cx, mapping| cx.start_contains(mapping, key)),
        }
    }

    /// Gives the value of a key, or the default.
    fn get<'v>(cx: &mut Context<'v>, this: Proxy<'v>, key: Value<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
        let default = default.unwrap_or(Value::NONE);
        match this.member(cx, key) {
            Some(member) => Ok(member.unwrap_or(default)),
            None => this.forward(cx, "get", &[key, default]),
        }
    }

    /// Gives a view of the keys.
    fn keys<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Value<'v>> {
        this.forward(cx, "keys", &[])
    }

    /// Gives a view of the values.
    fn values<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Value<'v>> {
        this.forward(cx, "values", &[])
    }

    /// Gives a view of the pairs.
    fn items<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Value<'v>> {
        this.forward(cx, "items", &[])
    }

    /// Gives a shallow copy of the mapping.
    fn copy<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Value<'v>> {
        this.forward(cx, "copy", &[])
    }

    fn __reversed__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Value<'v>> {
        this.forward(cx, "__reversed__", &[])
    }

    fn __len__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.start_len(mapping))
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.start_iter(mapping))
    }

    fn __eq__<'v>(cx: &mut Context<'v>, this: Proxy<'v>, other: Value<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.start_compare(CompareOp::Eq, mapping, other))
    }

    fn __hash__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.hash(mapping).into_step(cx))
    }

    fn __or__<'v>(cx: &mut Context<'v>, this: Proxy<'v>, other: Value<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.start_binary(BinaryOp::Or, mapping, other))
    }

    fn __ror__<'v>(cx: &mut Context<'v>, this: Proxy<'v>, other: Value<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| cx.start_binary(BinaryOp::Or, other, mapping))
    }

    fn __ior__(cx: &Context, _this: Proxy, _other: Value) -> Result<()> {
        Err(cx.type_error("'|=' is not supported by mappingproxy; use '|' instead"))
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| to_str(cx, mapping).into_step(cx))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<Step<'v>> {
        this.start(cx, |cx, mapping| format!("mappingproxy({})", repr(cx, mapping)?).into_step(cx))
    }
}
