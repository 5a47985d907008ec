//! Calling any value.

use crate::object::*;

impl<'v> Context<'v> {
    /// Starts a call.
    #[inline]
    pub fn start_call(&mut self, callee: Value, args: Args) -> Result<Step<'v>> {
        self.start_call_on(callee, None, args)
    }

    /// Starts a call that may have one more argument in front.
    pub fn start_call_on(&mut self, callee: Value, receiver: Option<Value>, args: Args) -> Result<Step<'v>> {
        if let Some(function) = Function::exact(callee) {
            return self.start_function(function, receiver, args);
        }
        self.check_depth()?;
        if let Some(receiver) = receiver {
            return args.prepended(&[receiver], |args| self.start_call(callee, args));
        }
        if let Some(native) = Native::exact(callee) {
            let step = self.start_native(native, args);
            return match native.definition().intrinsic {
                Some(Intrinsic::Next) => step.then(self, &[], |cx, item, _| cx.item_or_stop(item?).map(Step::done)),
                _ => step,
            };
        }
        if let Some(method) = Method::exact(callee) {
            return self.start_method(method, args);
        }
        if let Some(continuation) = Continuation::exact(callee) {
            return continuation.start_call(self, args);
        }
        match (self.overridden(callee, Special::Call), Class::exact(callee)) {
            (Some(call), _) => self.start_member(call, callee, args),
            (None, Some(class)) => self.start_construct(class, args),
            (None, None) => Err(self.type_error(format!("'{}' object is not callable", self.type_name(callee)))),
        }
    }

    /// A method of a method is unwrapped in one pass, since each level would copy the arguments again.
    fn start_method(&mut self, method: Method, args: Args) -> Result<Step<'v>> {
        let mut callee = method.function(self);
        if Method::exact(callee).is_none() {
            return self.start_call_on(callee, Some(method.receiver(self)), args);
        }
        let mut receivers = vec![method.receiver(self)];
        while let Some(inner) = Method::exact(callee) {
            receivers.push(inner.receiver(self));
            callee = inner.function(self);
        }
        receivers.reverse();
        self.spend(receivers.len());
        args.prepended(&receivers, |args| self.start_call(callee, args))
    }

    /// Calls a native, and lets go of the values that it was handed.
    #[inline]
    pub(crate) fn start_native(&mut self, native: Native, args: Args) -> Result<Step<'v>> {
        let (entry, args) =
            (native.definition().entry, Args { values: Value::raw_slice(args.values), names: args.names.raw() });
        let result = self.scope_value(|cx| match native.erase().receiver() {
            None => entry(cx, args).map(|step| step.0),
            Some(receiver) => args.prepended(&[receiver], |args| entry(cx, args)).map(|step| step.0),
        });
        result.map(Step)
    }

    /// Starts a call of something that was found on an object's class, bound to the object.
    pub fn start_member(&mut self, member: Value, object: Value, args: Args) -> Result<Step<'v>> {
        if let (Some(native), ShapeId::NATIVE_METHOD, ..=2) = (Native::exact(member), member.shape(), args.values.len())
            && native.definition().intrinsic != Some(Intrinsic::Next)
        {
            let argument = |index: usize| args.values.get(index).copied().unwrap_or(Value::NONE);
            self.check_depth()?;
            return self.start_native(
                native,
                Args { values: &[object, argument(0), argument(1)][..=args.values.len()], ..args },
            );
        } else if matches!(member.shape(), ShapeId::FUNCTION | ShapeId::NATIVE_METHOD) {
            return self.start_call_on(member, Some(object), args);
        }
        self.check_depth()?;
        let bound = self.start_bind(member, Some(object), self.class_of(object))?;
        let bound = self.finish(bound)?;
        self.start_call(bound, args)
    }

    /// Starts a call of a special method, if the object's class has it.
    #[inline]
    pub fn start_special(&mut self, object: Value, special: Special, args: &[Value]) -> Result<Option<Step<'v>>> {
        self.lookup_special(object, special)
            .map(|member| self.start_member(member, object, Args::new(args)))
            .transpose()
    }

    /// Starts a call with the items of a list or tuple, and the entries of a dict.
    pub fn start_spread(&mut self, callee: Value, positional: &[Value], named: Option<Dict>) -> Result<Step<'v>> {
        self.spread(positional, named, |cx, args| cx.start_call(callee, args))
    }

    /// Makes arguments of the items of a list or tuple, and the entries of a dict.
    #[inline]
    pub fn spread<T>(
        &mut self,
        positional: &[Value],
        named: Option<Dict>,
        call: impl FnOnce(&mut Self, Args) -> Result<T>,
    ) -> Result<T> {
        let Some(named) = named.filter(|named| named.len(self) > 0) else { return call(self, Args::new(positional)) };
        let (mut values, mut names) = (Value::raw_slice(positional).to_vec(), Vec::new());
        for (key, value) in named.entries(self) {
            names.push(self.intern(Str::of(key).ok_or_else(|| self.type_error("keywords must be strings"))?));
            values.push(self.pin(value).raw());
        }
        let args = Args::with_names(self, &values, &names);
        call(self, args)
    }

    /// Calls a value with positional arguments.
    #[inline]
    pub fn call(&mut self, callee: Value, args: &[Value]) -> Result<Value<'v>> {
        self.call_with(callee, Args::new(args))
    }

    /// Calls a value.
    #[inline]
    pub fn call_with(&mut self, callee: Value, args: Args) -> Result<Value<'v>> {
        let step = self.start_call(callee, args)?;
        self.finish(step)
    }

    /// Calls an attribute of an object.
    pub fn call_method(&mut self, object: Value, name: &str, args: &[Value]) -> Result<Value<'v>> {
        let method = self.get_attr(object, self.name(name))?;
        self.call(method, args)
    }

    /// Calls a special method, if the object's class has it.
    pub fn call_special(&mut self, object: Value, special: Special, args: &[Value]) -> Result<Option<Value<'v>>> {
        self.start_special(object, special, args)?.map(|step| self.finish(step)).transpose()
    }

    /// Whether a value can be called.
    pub fn is_callable(&self, value: Value) -> bool {
        matches!(value.kind(), Kind::Function | Kind::Native | Kind::Method | Kind::Class | Kind::Continuation)
            || self.lookup_special(value, Special::Call).is_some()
    }

    /// Starts what calling a class does unless its metaclass says otherwise: `__new__`, then `__init__`.
    pub fn start_construct(&mut self, class: Class, args: Args) -> Result<Step<'v>> {
        let Some(new) = class.overridden(self, Special::New) else {
            let object = *self.new_object(class)?;
            if !args.is_empty() && class.overridden(self, Special::Init).is_none() {
                return Err(self.type_error(format!("{}() takes no arguments", class.name(self))));
            }
            return self.start_initialize(object, args);
        };
        let step = match Native::exact(new).filter(|_| new.shape() == ShapeId::NATIVE) {
            Some(native) => args.prepended(&[*class], |args| self.start_native(native, args))?,
            None => {
                let new = self.start_bind(new, None, class)?;
                let new = self.finish(new)?;
                self.start_call_on(new, Some(*class), args)?
            }
        };
        self.start_after_new(step, class, args)
    }

    /// Goes on from the step of a class's `__new__`.
    #[inline]
    pub(crate) fn start_after_new(&mut self, step: Step<'v>, class: Class, args: Args) -> Result<Step<'v>> {
        match step.value() {
            Some(object) if self.is_instance(object, class) && !self.is_type_query(class, args) => {
                self.start_initialize(object, args)
            }
            Some(_) => Ok(step),
            None => {
                let [values, names] =
                    Args { values: Value::raw_slice(args.values), names: args.names.raw() }.pack(self);
                Ok(step).then(self, &[*class, values, names], |cx, object, [class, values, names]| match object? {
                    object if cx.is_instance(object, Class::from_slot(class)) => {
                        cx.start_initialize(object, Args::unpack([values, names]))
                    }
                    object => Ok(Step::done(object)),
                })
            }
        }
    }

    /// `type(x)` gives a class that exists already.
    fn is_type_query(&self, class: Class, args: Args) -> bool {
        args.values.len() == 1 && class.is(self.classes.core(ShapeId::TYPE).raw())
    }

    fn start_initialize(&mut self, object: Value<'v>, args: Args) -> Result<Step<'v>> {
        let Some(init) = self.overridden(object, Special::Init) else { return Ok(Step::done(object)) };
        self.start_member(init, object, args).then(self, &[object], |cx, result, [object, ..]| match result?.some() {
            None => Ok(Step::done(object)),
            Some(result) => Err(cx.initializer_returned(result)),
        })
    }

    pub(crate) fn initializer_returned(&self, result: Value) -> Thrown {
        self.type_error(format!("__init__() should return None, not '{}'", self.type_name(result)))
    }
}
