//! Guest functions, their cells, and methods bound to a receiver.

use crate::object::*;

/// The captured cells are the tail.
#[repr(C)]
pub(crate) struct FunctionBody {
    pub code: Code<'static>,
    /// A tuple, or none.
    pub defaults: Raw,
    /// A tuple with a place for each `Extra`, or none while all of them are none.
    extras: Raw,
}

#[derive(Clone, Copy)]
enum Extra {
    KeywordDefaults,
    Attributes,
    Annex,
    /// By their addresses, the codes that it had before. Calls that are under way may still run them.
    FormerCodes,
}

impl Body for FunctionBody {
    fn trace(&self, object: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&[*self.code, self.defaults, self.extras]);
        Function(object).cells().iter().for_each(|cell| marker.mark(**cell));
    }
}

handle! {
    /// Code with its defaults and the cells that it captured.
    Function(FunctionBody) = "function"
}

impl<'v> Function<'v> {
    /// A function with no defaults. It needs one cell for each that the code captures.
    pub fn new(cx: &Context<'v>, code: Code, cells: &[Cell]) -> Result<Self> {
        let count = Self::check_captures(cx, code, cells.len())?;
        let body = FunctionBody { code: code.erase(), defaults: Value::NONE, extras: Value::NONE };
        let function = cx.allocate_with_tail(ShapeId::FUNCTION, count, size_of_val(cells), body);
        // SAFETY: the tail has room for the cells.
        unsafe { function.tail::<FunctionBody, Cell>().copy_from_nonoverlapping(cells.as_ptr(), cells.len()) };
        Ok(Self(cx.pin(function)))
    }

    /// [`Function::new`] for fast paths. The result is not rooted.
    ///
    /// # Safety
    /// The code captures `count` cells, and `defaults` is a tuple or none.
    #[inline(always)]
    pub(crate) unsafe fn try_new(
        cx: &Context,
        code: Code,
        defaults: Raw,
        count: u16,
        cell: impl Fn(usize) -> Cell<'static>,
    ) -> Option<Raw> {
        let body = || FunctionBody { code: code.erase(), defaults, extras: Value::NONE };
        let function = cx.try_allocate(ShapeId::FUNCTION, count, usize::from(count) * size_of::<Raw>(), body)?;
        for index in 0..count.into() {
            // SAFETY: the tail has room for the cells.
            unsafe { function.tail::<FunctionBody, Cell>().add(index).write_volatile(cell(index)) };
        }
        Some(function)
    }

    /// A copy that runs other code from the same bytecode.
    pub(super) fn with_code<'w>(self, cx: &mut Context<'w>, code: Code) -> Function<'w> {
        let copy = Function::new(cx, code, self.cells()).expect("the code captures the same cells");
        let FunctionBody { defaults, extras, .. } = *self.body(cx);
        *copy.body_mut(cx) = FunctionBody { code: code.erase(), defaults, extras };
        copy
    }

    fn check_captures(cx: &Context, code: Code, given: usize) -> Result<u16> {
        let (name, wanted) = (&code.bytecode().name, code.bytecode().captures().count());
        if wanted != given {
            return Err(cx.value_error(format!("{name} requires closure of length {wanted}, not {given}")));
        }
        given.try_into().map_err(|_| cx.value_error(format!("{name} captures more than {} variables", u16::MAX)))
    }

    /// The cells that it captured.
    #[inline(always)]
    pub fn cells(self) -> &'v [Cell<'v>] {
        let count = self.header().map_or(0, |header| header.capacity.into());
        // SAFETY: the tail holds that many cells, and never changes.
        unsafe { std::slice::from_raw_parts(self.0.tail::<FunctionBody, Cell>(), count) }
    }

    /// Its code.
    #[inline]
    pub fn code<'w>(self, cx: &Context<'w>) -> Code<'w> {
        self.body(cx).code.pin(cx)
    }

    /// Replaces its code with some that captures as many cells. Calls under way keep the old code.
    pub fn set_code(self, cx: &mut Context, code: Code) -> Result<()> {
        Self::check_captures(cx, code, self.cells().len())?;
        let former = self.code(cx);
        self.extra_or_new(cx, Extra::FormerCodes).insert(
            cx,
            Value::truncated_int(former.bits() as i64 >> 16),
            *former,
        )?;

        self.body_mut(cx).code = code.erase();
        cx.engine.forget_shared_lookups();
        cx.changed(*self);
        Ok(())
    }

    /// The codes that it had before.
    pub(crate) fn former_codes(self, cx: &Context) -> Vec<Code<'static>> {
        let former = Tuple::exact(self.body(cx).extras)
            .and_then(|extras| Dict::exact(extras.items()[Extra::FormerCodes as usize]));
        former.iter().flat_map(|former| former.entries(cx)).map(|(_, code)| Code::from_slot(code).erase()).collect()
    }

    /// The defaults of its last positional parameters.
    pub fn defaults<'w>(self, cx: &Context<'w>) -> Option<Tuple<'w>> {
        Tuple::exact(cx.pin(self.body(cx).defaults))
    }

    /// Replaces those defaults.
    pub fn set_defaults(self, cx: &mut Context, defaults: Option<Tuple>) {
        self.body_mut(cx).defaults = defaults.map_or(Value::NONE, |defaults| defaults.raw());
        cx.changed(*self);
    }

    fn extra<'w>(self, cx: &Context<'w>, which: Extra) -> Option<Dict<'w>> {
        Dict::exact(cx.pin(Tuple::exact(self.body(cx).extras)?.items()[which as usize]))
    }

    fn set_extra(self, cx: &mut Context, which: Extra, dict: Option<Dict>) {
        let mut extras = [Value::NONE; 4];
        Tuple::exact(self.body(cx).extras).inspect(|old| extras.copy_from_slice(old.items()));
        extras[which as usize] = dict.map_or(Value::NONE, |dict| dict.raw());
        self.body_mut(cx).extras = Tuple::new(cx, &extras).raw();
    }

    fn extra_or_new<'w>(self, cx: &mut Context<'w>, which: Extra) -> Dict<'w> {
        self.extra(cx, which).unwrap_or_else(|| {
            let dict = Dict::new(cx);
            self.set_extra(cx, which, Some(dict));
            dict
        })
    }

    /// The defaults of its keyword-only parameters.
    pub fn keyword_defaults<'w>(self, cx: &Context<'w>) -> Option<Dict<'w>> {
        self.extra(cx, Extra::KeywordDefaults)
    }

    /// Replaces those defaults.
    pub fn set_keyword_defaults(self, cx: &mut Context, defaults: Option<Dict>) {
        self.set_extra(cx, Extra::KeywordDefaults, defaults);
        cx.changed(*self);
    }

    pub(crate) fn existing_attributes<'w>(self, cx: &Context<'w>) -> Option<Dict<'w>> {
        self.extra(cx, Extra::Attributes)
    }

    /// The attributes that have been stored on it.
    pub fn attributes<'w>(self, cx: &mut Context<'w>) -> Dict<'w> {
        self.extra_or_new(cx, Extra::Attributes)
    }

    /// Replaces those attributes.
    pub fn set_attributes(self, cx: &mut Context, attributes: Dict) {
        self.set_extra(cx, Extra::Attributes, Some(attributes));
    }

    /// What messages call it: the `__qualname__` in its annex, or else the name of its code.
    pub fn qualified_name<'w>(self, cx: &Context<'w>) -> Str<'w> {
        let assigned = self.existing_annex(cx).and_then(|annex| annex.get_str(cx, "__qualname__")).and_then(Str::of);
        assigned.unwrap_or_else(|| cx.name(&self.code(cx).bytecode().qualified_name).as_str())
    }

    /// The [annex](Function::annex), if anything has asked for one.
    pub fn existing_annex<'w>(self, cx: &Context<'w>) -> Option<Dict<'w>> {
        self.extra(cx, Extra::Annex)
    }

    /// A dict for whatever else the language keeps about it.
    pub fn annex<'w>(self, cx: &mut Context<'w>) -> Dict<'w> {
        self.extra_or_new(cx, Extra::Annex)
    }
}

pub(crate) struct CellBody {
    pub value: Raw,
}

impl Body for CellBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark(self.value);
    }
}

handle! {
    /// A variable that closures share.
    Cell(CellBody) = "cell"
}

impl<'v> Cell<'v> {
    /// A cell, empty or not.
    pub fn new(cx: &Context<'v>, value: Option<Value>) -> Self {
        Self(cx.pin(cx.allocate(ShapeId::CELL, CellBody { value: value.map_or(Value::UNBOUND, Value::raw) })))
    }

    /// What it holds.
    pub fn get<'w>(self, cx: &Context<'w>) -> Option<Value<'w>> {
        cx.pin(self.body(cx).value).bound()
    }

    /// Fills or empties it.
    pub fn set(self, cx: &mut Context, value: Option<Value>) {
        self.body_mut(cx).value = value.map_or(Value::UNBOUND, Value::raw);
    }
}

pub(crate) struct MethodBody {
    pub function: Raw,
    pub receiver: Raw,
}

impl Body for MethodBody {
    fn trace(&self, _: Raw, _: &Context, marker: &mut Marker) {
        marker.mark_all(&[self.function, self.receiver]);
    }
}

handle! {
    /// A callable with its first argument fixed. It never changes.
    Method(MethodBody) = "method"
}

impl<'v> Method<'v> {
    /// Binds a callable to a receiver.
    pub fn new(cx: &Context<'v>, function: Value, receiver: Value) -> Self {
        Self(cx.pin(cx.allocate(ShapeId::METHOD, MethodBody { function: function.raw(), receiver: receiver.raw() })))
    }

    /// The callable.
    pub fn function(self, cx: &Context) -> Value<'v> {
        self.body(cx).function
    }

    /// The receiver.
    pub fn receiver(self, cx: &Context) -> Value<'v> {
        self.body(cx).receiver
    }
}
