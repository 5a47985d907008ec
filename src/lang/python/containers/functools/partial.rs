//! `partial`, and the `Placeholder` that leaves a gap in its arguments.

use heddle::*;

use crate::lang::python::containers::members::{BindsAsFunction, Generic, write_call};
use crate::lang::python::{objects, text};

pub(super) static PLACEHOLDER: ClassDef =
    ClassDef::new("_PlaceholderType").module("functools").members(&[PlaceholderMembers::ALL]).sealed();

pub(super) fn placeholder<'v>(cx: &mut Context<'v>) -> Result<Value<'v>> {
    static INSTANCE: Key = Key::new();
    match cx.stored(&INSTANCE) {
        Some(known) => Ok(known),
        None => cx.new_object(cx.class(&PLACEHOLDER)).map(|made| *made).inspect(|&made| cx.store(&INSTANCE, made)),
    }
}

#[natives]
impl PlaceholderMembers {
    fn __new__<'v>(cx: &mut Context<'v>, _cls: Class<'v>) -> Result<Value<'v>> {
        placeholder(cx)
    }

    fn __repr__(_this: Value) -> &'static str {
        "Placeholder"
    }

    fn __reduce__(_this: Value) -> &'static str {
        "Placeholder"
    }
}

#[record(PARTIAL)]
pub(crate) struct Partial<'v> {
    #[read_only]
    func: Value<'v>,
    #[read_only]
    args: Tuple<'v>,
    #[read_only]
    keywords: Dict<'v>,
    /// How many of the arguments are placeholders.
    gaps: usize,
}

pub(crate) static PARTIAL: ClassDef = ClassDef::new("partial")
    .module("functools")
    .fields(Partial::FIELDS)
    .members(&[PartialMembers::ALL, BindsAsFunction::ALL, Generic::ALL, objects::AttributeDict::ALL])
    .with_attributes();

impl Partial<'_> {
    /// Has `call` start its function, with its own arguments and some more.
    #[inline]
    pub(crate) fn start_with<'v>(
        self,
        cx: &mut Context<'v>,
        args: Args<'_, 'v>,
        call: impl FnOnce(&mut Context<'v>, Value, Args) -> Result<Step<'v>>,
    ) -> Result<Step<'v>> {
        let (function, gaps, given) = (self.func(cx), self.gaps(cx), args.positional().len());
        if gaps == 0 && self.keywords(cx).len(cx) == 0 {
            return args.prepended(self.args(cx).items(), |args| call(cx, function, args));
        } else if given < gaps {
            return Err(cx.type_error(format!(
                "missing positional arguments in 'partial' call; expected at least {gaps}, got {given}"
            )));
        }
        let positional = self.positional_with(cx, args.positional())?;
        let named = if args.keywords().is_empty() { self.keywords(cx) } else { self.named_with(cx, args.keywords())? };
        cx.spread(&positional, Some(named), |cx, args| call(cx, function, args))
    }

    /// What it is made from: its function in front of its positional arguments, and its named ones.
    pub(crate) fn operands<'v>(self, cx: &Context<'v>) -> (Tuple<'v>, Dict<'v>) {
        (Tuple::joined(cx, &[self.func(cx)], self.args(cx).items()), self.keywords(cx))
    }

    /// Its positional arguments with more of them, which first fill the gaps.
    fn positional_with<'v>(self, cx: &mut Context<'v>, more: &[Value<'v>]) -> Result<Vec<Value<'v>>> {
        let (gap, mut more) = (placeholder(cx)?, more.iter().copied());
        let own = self.args(cx).items().iter();
        let mut all: Vec<_> = own.map(|&own| if own.is(gap) { more.next().unwrap_or(gap) } else { own }).collect();
        all.extend(more);
        Ok(all)
    }

    /// A new dict of its named arguments and some more.
    fn named_with<'v>(self, cx: &mut Context<'v>, more: Keywords<'_, 'v>) -> Result<Dict<'v>> {
        let all = self.keywords(cx).copy(cx)?;
        more.iter().for_each(|(name, value)| all.set_name(cx, name, value));
        Ok(all)
    }
}

fn count_gaps(cx: &mut Context, arguments: &[Value]) -> Result<usize> {
    let gap = placeholder(cx)?;
    if arguments.last().is_some_and(|last| last.is(gap)) {
        return Err(cx.type_error("trailing Placeholders are not allowed"));
    }
    Ok(arguments.iter().filter(|argument| argument.is(gap)).count())
}

#[natives]
impl PartialMembers {
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, args: Args<'_, 'v>) -> Result<Partial<'v>> {
        let Some((&function, given)) = args.positional().split_first() else {
            return Err(cx.type_error("type 'partial' takes at least one argument"));
        };
        let gap = placeholder(cx)?;
        if !cx.is_callable(function) {
            return Err(cx.type_error("the first argument must be callable"));
        } else if args.keywords().iter().any(|(_, value)| value.is(gap)) {
            return Err(cx.type_error("Placeholder cannot be passed as a keyword argument"));
        }
        count_gaps(cx, given)?;
        let own_call = cx.class(cls.native_base(cx)).lookup(cx, cx.special(Special::Call)).map(Value::bits);
        let inner = Partial::of(cx, function).filter(|inner| {
            cx.lookup_special(function, Special::Call).map(Value::bits) == own_call
                && inner.instance().attributes(cx).is_empty()
        });
        let (function, positional, named) = match inner {
            Some(inner) => (inner.func(cx), inner.positional_with(cx, given)?, inner.named_with(cx, args.keywords())?),
            None => (function, given.to_vec(), args.keywords().to_dict(cx)),
        };
        cx.reserve(positional.len(), size_of::<Value>())?;
        let gaps = count_gaps(cx, &positional)?.into_value(cx);
        Partial::create_as(cx, cls, &[function, *Tuple::new(cx, &positional), *named, gaps])
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: Partial<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        this.start_with(cx, args, Context::start_call)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Result<Str<'v>> {
        let name = objects::full_name(cx, cx.class_of(*this))?;
        let (positional, named) = this.operands(cx);
        text::guarded_repr(cx, *this, "...", |cx, out| write_call(cx, out, &name, *positional, Some(named)))
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: Partial<'v>) -> Value<'v> {
        let attributes = (!this.instance().attributes(cx).is_empty()).then(|| this.instance().dict(cx));
        (cx.class_of(*this), (this.func(cx),), (this.func(cx), this.args(cx), this.keywords(cx), attributes))
            .into_value(cx)
    }

    fn __setstate__<'v>(cx: &mut Context<'v>, this: Partial<'v>, state: Value<'v>) -> Result<()> {
        let as_dict = |value: Value<'v>| value.some().map_or_else(|| Some(Dict::new(cx)), Dict::of);
        let (function, positional, named, attributes) = match Tuple::of(state).map(Tuple::items) {
            Some(&[function, positional, named, attributes])
                if let (Some(positional), Some(named), Some(attributes)) =
                    (Tuple::of(positional), as_dict(named), as_dict(attributes))
                    && cx.is_callable(function) =>
            {
                (function, positional, named, attributes)
            }
            _ => return Err(cx.type_error("invalid partial state")),
        };
        let gaps = count_gaps(cx, positional.items())?;
        this.set_func(cx, function);
        this.set_args(cx, positional);
        this.set_keywords(cx, named);
        this.set_gaps(cx, gaps);
        this.instance().set_dict(cx, Original(attributes, *attributes));
        Ok(())
    }
}
