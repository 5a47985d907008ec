//! The refs that stand for something other than a place: a constant, or calls of functions.

use heddle::*;

pub static CONSTANT_REF: ClassDef = ClassDef::new("ConstantRef")
    .module("koskari.lib")
    .extends(&REFERENCE)
    .members(&[ConstantMembers::ALL, Unchangeable::ALL]);
pub static DYNAMIC_REF: ClassDef = ClassDef::new("DynamicRef")
    .module("koskari.lib")
    .extends(&REFERENCE)
    .fields(DynamicRef::FIELDS)
    .members(&[DynamicMembers::ALL]);
pub static MEMOIZED_REF: ClassDef = ClassDef::new("MemoizedRef")
    .module("koskari.lib")
    .extends(&REFERENCE)
    .fields(MemoizedRef::FIELDS)
    .members(&[MemoizedMembers::ALL, Unchangeable::ALL]);

#[record(DYNAMIC_REF)]
struct DynamicRef<'v> {
    getter: Option<Value<'v>>,
    setter: Option<Value<'v>>,
    clearer: Option<Value<'v>>,
    /// Tells whether it is empty.
    tester: Option<Value<'v>>,
}

#[record(MEMOIZED_REF)]
struct MemoizedRef<'v> {
    compute: Value<'v>,
}

#[natives]
impl Unchangeable {
    /// Refuses to change the ref.
    fn store(cx: &Context, this: Reference, _value: Value) -> Result<()> {
        Err(cx.value_error(format!("Cannot modify value of {} {}", cx.type_name(*this), this.name(cx))))
    }
}

#[natives]
impl ConstantMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, name: Value<'v>, value: Value<'v>) -> Result<Reference<'v>> {
        cls.check_layout(cx, &CONSTANT_REF)?;
        Reference::with_variable(cx, cls, name, Some(value))
    }

    /// Refuses to change the ref.
    fn clear(cx: &Context, this: Reference) -> Result<()> {
        Err(cx.value_error(format!("Cannot modify value of ConstantRef {}", this.name(cx))))
    }
}

fn start_handler<'v>(
    cx: &mut Context<'v>,
    this: DynamicRef,
    handler: Option<Value>,
    purpose: &str,
    args: &[Value],
) -> Result<Step<'v>> {
    let Some(handler) = handler else {
        let name = Reference::from_slot(*this).name(cx);
        return Err(cx.error(&classes::ATTRIBUTE_ERROR, format!("Dynamic reference {name} has no {purpose} handler")));
    };
    cx.start_resumable_call(handler, Args::new(args))
}

#[natives]
impl DynamicMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        getter: Value<'v>,
        setter: Option<Value<'v>>,
        clearer: Option<Value<'v>>,
        tester: Option<Value<'v>>,
    ) -> Result<DynamicRef<'v>> {
        cls.check_layout(cx, &DYNAMIC_REF)?;
        let this = DynamicRef::from_slot(*Reference::with_variable(cx, cls, name, None)?);
        this.set_getter(cx, getter);
        this.set_setter(cx, setter);
        this.set_clearer(cx, clearer);
        this.set_tester(cx, tester);
        Ok(this)
    }

    /// Calls the function that reads.
    fn deref<'v>(cx: &mut Context<'v>, this: DynamicRef<'v>) -> Result<Step<'v>> {
        start_handler(cx, this, this.getter(cx), "deref", &[])
    }

    /// Calls the function that stores.
    fn store<'v>(cx: &mut Context<'v>, this: DynamicRef<'v>, value: Value<'v>) -> Result<Step<'v>> {
        start_handler(cx, this, this.setter(cx), "store", &[value])
    }

    /// Calls the function that clears.
    fn clear<'v>(cx: &mut Context<'v>, this: DynamicRef<'v>) -> Result<Step<'v>> {
        start_handler(cx, this, this.clearer(cx), "clear", &[])
    }

    /// What the function that tests says, or else false.
    #[getter]
    fn empty<'v>(cx: &mut Context<'v>, this: DynamicRef<'v>) -> Result<Step<'v>> {
        this.tester(cx).map_or(Ok(Step::done(Value::FALSE)), |tester| cx.start_resumable_call(tester, Args::new(&[])))
    }
}

#[natives]
impl MemoizedMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        name: Value<'v>,
        compute: Value<'v>,
    ) -> Result<MemoizedRef<'v>> {
        cls.check_layout(cx, &MEMOIZED_REF)?;
        let this = MemoizedRef::from_slot(*Reference::with_variable(cx, cls, name, None)?);
        this.set_compute(cx, compute);
        Ok(this)
    }

    /// Returns the value, which it computes the first time and after each `clear`.
    fn deref<'v>(cx: &mut Context<'v>, this: MemoizedRef<'v>) -> Result<Step<'v>> {
        let memo = Cell::from_slot(Reference::from_slot(*this).holder(cx));
        if let Some(known) = memo.get(cx) {
            return Ok(Step::done(known));
        }
        cx.start_resumable_call(this.compute(cx), Args::new(&[])).then(cx, &[*memo], |cx, value, [memo, ..]| {
            value.inspect(|&value| Cell::from_slot(memo).set(cx, Some(value))).map(Step::done)
        })
    }
}
