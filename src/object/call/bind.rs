//! Binding arguments to a guest function's parameters.

use crate::object::*;

/// Joins quoted names as a sentence does.
fn listing(names: &[Name]) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("'{name}'")).collect();
    match &quoted[..] {
        [first, second] => format!("{first} and {second}"),
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => quoted.concat(),
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl<'v> Context<'v> {
    /// Stages a call of a function.
    #[inline]
    pub(crate) fn start_function(
        &mut self,
        function: Function,
        receiver: Option<Value>,
        args: Args,
    ) -> Result<Step<'v>> {
        match self.interop {
            Some(interop) if function.body(self).code.fixed().is_guarded => {
                let function = function.pin(self);
                self.with_pinned(receiver, args, |cx, args| (interop.call_from_outside)(cx, function, args))
            }
            _ => self.start_directly(function, receiver, args),
        }
    }

    /// Runs a hook on the arguments and the receiver, which it may keep across a collection.
    #[inline(never)]
    fn with_pinned<T>(
        &mut self,
        receiver: Option<Value>,
        args: Args,
        hook: impl FnOnce(&mut Self, Args<'_, 'v>) -> T,
    ) -> T {
        let values: Vec<_> = receiver
            .iter()
            .map(|&receiver| self.pin(receiver))
            .chain(args.values.iter().map(|&value| self.pin(value)))
            .collect();
        let names = self.pin(args.names);
        hook(self, Args { values: &values, names })
    }

    /// The same, whatever its convention.
    #[inline]
    pub(super) fn start_directly(
        &mut self,
        function: Function,
        receiver: Option<Value>,
        args: Args,
    ) -> Result<Step<'v>> {
        let mut slots = std::mem::take(&mut self.staged.parameters);
        slots.clear();
        slots.extend(receiver.map(Value::raw));
        slots.extend_from_slice(Value::raw_slice(args.positional()));
        let parameters = function.body(self).code.bytecode().parameters;
        let is_exact = parameters.is_simple() && slots.len() == parameters.count() && args.names.is_none();
        let bound = match self.dialect {
            _ if is_exact => Ok(()),
            None => self.bind(function, &mut slots, args.keywords()),
            Some(dialect) => self.bind_by(dialect, function, receiver, args).map(|bound| slots = bound),
        };
        self.staged.parameters = slots;
        bound.map(|()| self.staged.stage(Target::Call(function.erase())))
    }

    fn bind_by(
        &mut self,
        dialect: &Dialect,
        function: Function,
        receiver: Option<Value>,
        args: Args,
    ) -> Result<Vec<Raw>> {
        let function = function.pin(self);
        let bound = self.with_pinned(receiver, args, |cx, args| (dialect.bind)(cx, function, args))?;
        assert_eq!(bound.len(), function.code(self).bytecode().parameters.count(), "a binder fills each parameter");
        Ok(bound.into_iter().map(Value::raw).collect())
    }

    /// Turns the positional arguments in `slots` into the parameters. Nothing here collects.
    fn bind(&mut self, function: Function, slots: &mut Vec<Raw>, keywords: Keywords) -> Result<()> {
        let code = function.code(self);
        let (parameters, names) = (code.bytecode().parameters, code.parameter_names(self));
        let (positional, given) = (parameters.positional as usize, slots.len());
        let complain = |cx: &mut Context, text: String| cx.refuse_call(function, given, keywords, &text);

        let rest = parameters.rest.then(|| Tuple::new(self, slots.get(positional..).unwrap_or_default()).raw());
        slots.truncate(positional);
        slots.resize(parameters.declared(), Value::UNBOUND);
        let named_rest = parameters.named_rest.then(|| Dict::new(self));
        let nameable = parameters.positional_only as usize;
        for (name, value) in keywords.iter() {
            match (names[nameable..].iter().position(|declared| declared.is(*name)), named_rest) {
                (Some(index), _) if slots[nameable + index].is(Value::UNBOUND) => slots[nameable + index] = value.raw(),
                (Some(_), _) => return Err(complain(self, format!("got multiple values for argument '{name}'"))),
                (None, Some(dict)) => dict.set_name(self, name, value),
                (None, None) => {
                    return Err(complain(self, unexpected_keyword(name, names.split_at(nameable), keywords)));
                }
            }
        }

        let defaults = function.defaults(self).map_or(&[][..], Tuple::items);
        if given > positional && rest.is_none() {
            let named = slots[positional..].iter().filter(|slot| !slot.is(Value::UNBOUND)).count();
            return Err(complain(self, too_many(positional, defaults.len(), given, named)));
        }
        for (slot, default) in slots[..positional].iter_mut().rev().zip(defaults.iter().rev()) {
            *slot = slot.bound().unwrap_or(default.raw());
        }
        if let Some(defaults) = function.keyword_defaults(self) {
            for (slot, &name) in slots.iter_mut().zip(names).skip(positional) {
                *slot =
                    slot.bound().or_else(|| defaults.get_name(self, name).map(Value::raw)).unwrap_or(Value::UNBOUND);
            }
        }
        if let Some(first) = slots.iter().position(|slot| slot.is(Value::UNBOUND)) {
            let (kind, end) =
                if first < positional { ("positional", positional) } else { ("keyword-only", slots.len()) };
            let missing: Vec<_> = (first..end).filter(|&at| slots[at].is(Value::UNBOUND)).map(|at| names[at]).collect();
            let (count, listed) = (missing.len(), listing(&missing));
            return Err(complain(self, format!("missing {count} required {kind} argument{}: {listed}", plural(count))));
        }
        slots.extend(rest.into_iter().chain(named_rest.map(|dict| dict.raw())));
        Ok(())
    }

    /// Raises the error for arguments that do not suit a function, in its language's words.
    #[cold]
    fn refuse_call(&mut self, function: Function, given: usize, keywords: Keywords, complaint: &str) -> Thrown {
        let is_resumable = function.code(self).bytecode().is_resumable;
        let Some(refuse) = self.call_refusal.filter(|_| is_resumable) else {
            return self.type_error(format!("{}() {complaint}", function.qualified_name(self)));
        };
        let (function, named) = (function.pin(self), Dict::new(self));
        keywords.iter().for_each(|(name, value)| named.set_name(self, name, value));
        refuse(self, function, given, named)
    }
}

fn unexpected_keyword(name: Name, (positional_only, nameable): (&[Name], &[Name]), keywords: Keywords) -> String {
    let misused = positional_only.iter().filter(|declared| keywords.iter().any(|(given, _)| given.is(***declared)));
    match misused.map(Name::to_string).collect::<Vec<_>>().join(", ") {
        misused if misused.is_empty() => {
            let guess = spelling::nearest(&name.to_string(), nameable.iter().map(Name::to_string).collect());
            let hint = guess.map_or(String::new(), |guess| format!(". Did you mean '{guess}'?"));
            format!("got an unexpected keyword argument '{name}'{hint}")
        }
        misused => format!("got some positional-only arguments passed as keyword arguments: '{misused}'"),
    }
}

fn too_many(positional: usize, defaults: usize, given: usize, named: usize) -> String {
    let takes = match defaults {
        0 => format!("{positional} positional argument{}", plural(positional)),
        _ => format!("from {} to {positional} positional arguments", positional.saturating_sub(defaults)),
    };
    let also = match named {
        0 => String::new(),
        _ => format!(" positional argument{} (and {named} keyword-only argument{})", plural(given), plural(named)),
    };
    format!("takes {takes} but {given}{also} {} given", if given == 1 && named == 0 { "was" } else { "were" })
}
